package install

import (
	"encoding/json"
	"image"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

// livesOnSway requires a binary to be a whole Mochi, for a user who has nothing else.
func (s sandbox) livesOnSway(t *testing.T, binary string) {
	t.Helper()
	d := rig.Start(t, rig.Options{})
	if got, want := d.Output(binary, "--version"), "mochi "+s.version+"\n"; got != want {
		t.Errorf("the version is %q, want %q", got, want)
	}

	mochi := d.Spawn(binary)
	waitSeen(t, d, binary, "mochi")
	d.Output(binary, "summon", "ember")
	d.Output(binary, "dismiss", "mochi")
	waitSeen(t, d, binary, "ember")

	mochi.Signal(syscall.SIGHUP) // as the unit's reload does
	d.Output(binary, "quit")
	if got := mochi.Wait(); got.Code != 0 || got.Stderr != "" {
		t.Errorf("got %v; want exit status 0 and no complaint", got)
	}
}

// waitSeen waits until the screen shows a creature where its status says.
func waitSeen(t *testing.T, d *rig.Desktop, binary, id string) {
	t.Helper()
	d.WaitFor(id+" to be on the screen", func() bool {
		status := d.Exec(binary, "status", "--json")
		if status.Code != 0 {
			return false
		}
		var report rig.Report
		must(t, json.Unmarshal([]byte(status.Stdout), &report))
		for _, c := range report.Companions {
			if c.ID == id {
				_, seen := d.Spot(rig.Sight{Pack: id, Clips: []string{"idle"}, Feet: c.Feet(), Reach: image.Pt(2, 2)})
				return seen
			}
		}
		return false
	})
}

func TestGoInstall(t *testing.T) {
	s := newSandbox(t)
	// With -trimpath the build cache serves every clone, wherever it is.
	run(t, []string{"GOBIN=" + s.path("bin"), "GOFLAGS=-trimpath"}, "go", "-C", s.source, "install", "./cmd/mochi")
	s.removeSource(t)
	s.livesOnSway(t, s.path("bin/mochi"))
}
