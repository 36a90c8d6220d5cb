//go:build !matrix

package e2e

import (
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

// oldDesktop has the files of a user of an earlier version, and the screen that they were saved on.
// packs gives the folder in the home for each fixture of a pack.
func oldDesktop(t *testing.T, version, state string, packs map[string]string) *rig.Desktop {
	d := desktop(t, rig.Options{})
	output := d.Outputs()[0].Name
	d.Sway("output %s mode 1920x1080", output)
	install := func(from, to string) {
		check(t, filepath.WalkDir(from, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := os.ReadFile(name)
			d.WriteFile(to+strings.TrimPrefix(name, from), strings.ReplaceAll(string(data), `"DP-1"`, `"`+output+`"`))
			return err
		}))
	}
	install("../../cmd/mochi/internal/state/testdata/"+state, rig.StateFile)
	install("testdata/"+version, ".")
	install("testdata/"+version+"/config.toml", rig.ConfigFile)
	for fixture, name := range packs {
		install("../../assets/testdata/"+fixture, name)
	}
	return d
}

// runOldScript runs the version's script, which ends by quitting Mochi.
func runOldScript(t *testing.T, d *rig.Desktop, m *rig.Mochi) {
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
}

func TestSwayKeepsThePromisesOfVersion01(t *testing.T) {
	d := oldDesktop(t, "0.1", "format-1.json", map[string]string{"format1": "block"})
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

	runOldScript(t, d, m)

	m = d.StartMochi("--config", d.Path("config.toml"), "--pet", "block", "--pet", "ember")
	m.WaitOut("block", "ember")
	wantCleanExit(t, m.Stop(syscall.SIGINT))
}

func TestSwayKeepsThePromisesOfVersion02(t *testing.T) {
	d := oldDesktop(t, "0.2", "format-2.json", map[string]string{"format2": "two", "format2/idle.png": "every/idle.png"})
	m := d.StartMochi()
	m.WaitOut("ember", "ember:2", "mochi")
	if s := m.Pet("ember").Status(); s.Size != 192 || s.Bond != 3 || s.Gravity || !s.StayPut || s.ClickThrough {
		t.Errorf("the state of format 2 gives %+v", s)
	}
	if s := m.Pet("ember:2").Status(); s.On != "wall" || s.Y != 500 || s.Size != 96 || s.Bond != 3 || !s.ClickThrough {
		t.Errorf("the state of format 2 gives %+v", s)
	}
	runOldScript(t, d, m)
	if state := d.ReadFile(rig.StateFile); !rig.ContainsAll(state, `"/home/u/talk.toml"`, `"hold": "bar"`) {
		t.Errorf("the state has lost something: %s", state)
	}
}
