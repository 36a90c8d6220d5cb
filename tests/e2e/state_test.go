package e2e

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

func TestKillLeavesTheOldStateOrTheNew(t *testing.T) {
	d, m, _ := session(t)
	service := d.DialBus().Object(busName, busPath)
	for round := range 4 {
		m.Run("size", "100")
		d.WaitFor("the first save", func() bool { return strings.Contains(d.ReadFile(rig.StateFile), `"size": 100`) })
		for size := range 5 + 20*round {
			check(t, service.Call(busName+".Size", 0, int32(101+size%20), "").Err)
		}
		m.Kill()

		m = d.StartMochi()
		if s := m.Pet("mochi").SeenAlone(); s.Size < 100 || s.Size > 120 || s.Feet() != middle || m.Stderr() != "" {
			t.Fatalf("after a kill it is %+v, and says %q", s, m.Stderr())
		}
	}
}

func TestCorruptStateIsMovedAside(t *testing.T) {
	d := desktop(t, rig.Options{})
	const damaged = `{"format": 1, "pets": {"mochi": {"si`
	path := d.WriteFile(rig.StateFile, damaged)
	m, _ := startInMiddle(d)
	wantOneLine(t, m.Stop(syscall.SIGTERM), 0, "state.json", "moved")
	if kept, _ := filepath.Glob(path + ".*"); len(kept) != 1 || d.ReadFile(kept[0]) != damaged {
		t.Errorf("beside the state are %q, want just the damaged file", kept)
	}
	d.StartMochi().Pet("mochi").UntilAt("idle", middle)
}

func TestNewerStateIsLeftUntouched(t *testing.T) {
	d := desktop(t, rig.Options{})
	const newer = `{"format": 99, "herd": ["mochi"]}`
	d.WriteFile(rig.StateFile, newer)
	m, _ := startInMiddle(d)
	m.Run("size", "64")
	wantOneLine(t, m.Stop(syscall.SIGTERM), 0, "state.json", "99")
	if got := d.ReadFile(rig.StateFile); got != newer {
		t.Errorf("the file is now %q", got)
	}
}

func TestReadOnlyStateWarnsOnce(t *testing.T) {
	d := desktop(t, rig.Options{})
	check(t, os.Chmod(filepath.Dir(d.WriteFile(rig.StateFile, `{"format": 1}`)), 0o500))
	m, pet := startInMiddle(d)
	m.WaitStderr("state.json")
	pet.Place(image.Pt(200, 200))
	m.Run("size", "64")
	pet.SeenAlone()
	wantOneLine(t, m.Stop(syscall.SIGTERM), 0, "state.json", "permission")
}

func TestNoWritesWhileNothingChanges(t *testing.T) {
	d, m, pet := session(t)
	m.Run("size", "130")
	d.WaitFor("the save", func() bool { return strings.Contains(d.ReadFile(rig.StateFile), fmt.Sprint(`"size": `, 130)) })
	before, err := os.Stat(d.Path(rig.StateFile))
	check(t, err)
	pet.Click()
	pet.Expect("reacting", "idle")
	d.Throughout(3*time.Second, func() error {
		now, err := os.Stat(d.Path(rig.StateFile))
		if err == nil && !now.ModTime().Equal(before.ModTime()) {
			return errors.New("the state was written again")
		}
		return err
	})
}

func TestAStartDuringAQuitTakesOver(t *testing.T) {
	d, m, _ := session(t)
	m.Run("size", "200")
	check(t, d.DialBus().Object(busName, busPath).Call(busName+".Quit", 0).Err)
	next := d.SpawnMochi()
	wantCleanExit(t, m.Wait())
	d.WaitFor("the next Mochi", func() bool { return next.Exited() || strings.Contains(d.CLI("status").Stdout, "200") })
	wantCleanExit(t, next.Stop(syscall.SIGTERM))
	if said := next.Stdout(); said != "" {
		t.Errorf("the start said %q", said)
	}
}

func TestARunWithoutTheConfigClearsNothing(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, sized(192)+"pets = ['ember']\n")
	m := d.StartMochi()
	m.Run("summon", "mochi")
	m.Run("size", "64")
	for _, args := range [][]string{{"--config", os.DevNull}, nil} {
		wantCleanExit(t, m.Stop(syscall.SIGTERM))
		m = d.StartMochi(args...)
		if r := m.Report(); len(r.Companions) != 2 || r.Companions[0].Size != 64 {
			t.Fatalf("with %q: %+v", args, r)
		}
	}
}

func TestSwayDisplaysShareTheState(t *testing.T) {
	d, m, _ := session(t)
	there := rig.Start(t, rig.Options{})
	there.WriteFile(rig.ConfigFile, quiet)
	there.Setenv("XDG_STATE_HOME", d.Path(".local/state"))
	other := there.StartMochi()
	m.Run("size", "200")
	other.Run("summon", "ember")
	other.Run("set", "stay-put", "on")
	wantCleanExit(t, m.Stop(syscall.SIGTERM))
	wantCleanExit(t, other.Stop(syscall.SIGTERM))

	m = d.StartMochi()
	m.WaitOut("ember", "mochi")
	if s := m.Pet("mochi").Status(); s.Size != 200 || !s.StayPut || s.Feet() != middle {
		t.Errorf("after both have quit it is %+v", s)
	}
}
