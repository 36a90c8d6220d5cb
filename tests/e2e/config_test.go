package e2e

import (
	"fmt"
	"image"
	"os"
	"strings"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

func sized(size int) string { return fmt.Sprintf("%ssize = %d\n", quiet, size) }

func waitSize(pet *rig.Pet, size int) {
	pet.Until(fmt.Sprint("of size ", size), func(s rig.Status) bool { return s.Size == size })
	pet.Seen()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestConfigReloadsHoweverItIsSaved(t *testing.T) {
	d, m, pet := session(t)
	config := d.Path(rig.ConfigFile)
	d.WriteFile(config, sized(192))
	waitSize(pet, 192)

	check(t, os.Rename(d.WriteFile(config+"~", sized(64)), config))
	waitSize(pet, 64)

	dotfile := d.WriteFile("dotfiles/mochi.toml", sized(256))
	check(t, os.Remove(config))
	check(t, os.Symlink(dotfile, config))
	waitSize(pet, 256)
	check(t, os.Rename(d.WriteFile(dotfile+"~", "\ufeff"+strings.ReplaceAll(sized(130), "\n", "\r\n")), dotfile))
	waitSize(pet, 130)

	// A write through a hard link in another folder is one that no watcher of names sees.
	elsewhere := d.Path("elsewhere")
	check(t, os.Link(dotfile, elsewhere))
	d.WriteFile(elsewhere, sized(190))
	m.Signal(syscall.SIGHUP)
	waitSize(pet, 190)
	wantCleanExit(t, m.Stop(syscall.SIGTERM))
}

func TestConfigThatAppearsLater(t *testing.T) {
	t.Parallel()
	d := rig.Start(t, rig.Options{})
	m := d.StartMochi()
	d.WriteFile(rig.ConfigFile, quiet+"pets = [\"ember\"]\n[pet.ember]\nsize = 192\ngravity = false\n")
	m.WaitOut("ember")
	ember := m.Pet("ember")
	ember.Await("idle")
	if s := ember.SeenAlone(); s.Size != 192 || s.Gravity {
		t.Errorf("status is %+v", s)
	}
}

func TestConfigMistakesKeepTheLastGoodSettings(t *testing.T) {
	d := desktop(t, rig.Options{})
	custom := d.WriteFile("custom.toml", quiet+"\nsize = \"huge\"\n")
	m := d.StartMochi("--config", custom)
	pet := m.Pet("mochi")
	m.WaitStderr("custom.toml:3", "size", "64", "384")
	waitSize(pet, 128)

	d.WriteFile(custom, sized(192)+"gravty = true\nnotifycations = true\n")
	m.WaitStderr("custom.toml:4", "notifycations", "notifications")
	waitSize(pet, 192)

	d.WriteFile(custom, sized(64)+"tray = = true\n")
	m.WaitStderr("custom.toml:3", "tray")
	if s := pet.Seen(); s.Size != 192 {
		t.Errorf("a broken config changed the size to %d", s.Size)
	}
	if got, want := d.ReadFile(custom), sized(64)+"tray = = true\n"; got != want {
		t.Errorf("the config was rewritten to %q", got)
	}
}

func TestTheLatestChangeWins(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, sized(192))
	m := d.StartMochi()
	waitSize(m.Pet("mochi"), 192)
	m.Run("size", "64")

	d.WriteFile(rig.ConfigFile, sized(192)+"[pet.mochi]\nstay_put = true\n")
	if s := m.Pet("mochi").Until("staying put", func(s rig.Status) bool { return s.StayPut }); s.Size != 64 {
		t.Errorf("editing another key reset the size to %d", s.Size)
	}
	m.Stop(syscall.SIGTERM)
	m = d.StartMochi()
	waitSize(m.Pet("mochi"), 64)

	d.WriteFile(rig.ConfigFile, sized(256))
	waitSize(m.Pet("mochi"), 256)
	m.Run("size", "64")
	m.Stop(syscall.SIGTERM)

	d.WriteFile(rig.ConfigFile, sized(128)) // while it does not run
	waitSize(d.StartMochi().Pet("mochi"), 128)
}

func TestTheLatestHomeWins(t *testing.T) {
	d := desktop(t, rig.Options{})
	homeAt := func(share string) { d.WriteFile(rig.ConfigFile, quiet+"home = 'bottom-left'\nhome_at = "+share) }
	var m *rig.Mochi
	restart := func() {
		wantCleanExit(t, m.Stop(syscall.SIGTERM))
		m = d.StartMochi()
	}
	standsAt := func(x int) {
		t.Helper()
		m.Pet("mochi").Until(fmt.Sprint("on the floor at ", x), func(s rig.Status) bool {
			return s.Is("idle") && s.On == "floor" && max(s.X-x, x-s.X) <= 40
		})
	}
	homeAt("0.5")
	m = d.StartMochi()
	half := centre(screen(d)).X
	standsAt(half)

	chosen := image.Pt(half-100, screen(d).Max.Y-60)
	m.Pet("mochi").Place(chosen)
	m.Run("go", "floor")
	standsAt(chosen.X)
	restart()
	standsAt(chosen.X)
	if state := d.ReadFile(rig.StateFile); !strings.Contains(state, fmt.Sprint(`"y": `, chosen.Y)) {
		t.Errorf("its own travel cost it the chosen home: %s", state)
	}

	homeAt("0.51")
	standsAt(half)
	restart()
	standsAt(half)
}
