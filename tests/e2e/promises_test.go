//go:build !matrix

package e2e

import (
	"image"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

// oldDesktop has the files of a user of version 0.1, and the screen that they were saved on.
func oldDesktop(t *testing.T) *rig.Desktop {
	d := desktop(t, rig.Options{})
	output := d.Outputs()[0].Name
	d.Sway("output %s mode 1920x1080", output)
	install := func(from, to string) {
		data, err := os.ReadFile(from)
		check(t, err)
		d.WriteFile(to, strings.ReplaceAll(string(data), `"DP-1"`, `"`+output+`"`))
	}
	install("../../cmd/mochi/internal/state/testdata/format-1.json", rig.StateFile)
	install("testdata/0.1/config.toml", "config.toml")
	install("testdata/0.1/config.toml", rig.ConfigFile)
	install("testdata/0.1/script.sh", "script.sh")
	const pack = "../../assets/testdata/format1"
	check(t, fs.WalkDir(os.DirFS(pack), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			install(pack+"/"+name, "block/"+name)
		}
		return err
	}))
	return d
}

func TestSwayKeepsThePromisesOfVersion01(t *testing.T) {
	d := oldDesktop(t)
	m := d.StartMochi("--debug")
	m.WaitOut("ember", "mochi")
	s := m.Pet("ember").UntilAt("idle", image.Pt(1700, 1050))
	if s.Size != 192 || s.Bond != 3 || s.Gravity || !s.StayPut || s.ClickThrough {
		t.Errorf("the state of format 1 gives %+v", s)
	}
	m.Signal(syscall.SIGHUP)
	m.Signal(syscall.SIGUSR1)
	m.WaitStderr("goroutines")
	m.Signal(syscall.SIGUSR2)
	m.WaitStderr("allocations")

	script := d.Spawn("sh", d.Path("script.sh"), d.Binary())
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(script.Stdout())
		}
	})
	// Each step has the timeout to itself.
	over := func() bool { return script.Exited() || strings.HasSuffix(script.Stdout(), "quitting\n") }
	for !over() {
		said := script.Stdout()
		d.WaitFor("the script to go on", func() bool { return over() || script.Stdout() != said })
	}
	if got := script.Wait(); got.Code != 0 {
		t.Fatalf("the script: %s", got.Stderr)
	}
	if got := m.Wait(); got.Code != 0 || strings.Contains(got.Stderr, "config.toml") || strings.Contains(got.Stderr, "state.json") {
		t.Errorf("Mochi ended with %v", got)
	}
	if state := d.ReadFile(rig.StateFile); !rig.ContainsAll(state, `"uninstalled"`, `"bond_points": 500`) {
		t.Errorf("the state has lost something: %s", state)
	}

	m = d.StartMochi("--config", d.Path("config.toml"), "--pet", "block", "--pet", "ember")
	m.WaitOut("block", "ember")
	wantCleanExit(t, m.Stop(syscall.SIGINT))
}
