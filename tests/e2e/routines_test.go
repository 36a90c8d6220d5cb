package e2e

import (
	"fmt"
	"image"
	"strings"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

// blobWith makes the pack blob, with those routines.
func blobWith(d *rig.Desktop, routines string) {
	d.Output(d.Binary(), "pack", "new", "blob")
	d.WriteFile(rig.PacksDir+"/blob/routines.toml", routines)
}

func TestARoutineThatTakesTooMuchWorkIsDropped(t *testing.T) {
	d := desktop(t, rig.Options{})
	turn := fmt.Sprintf("{ turn = 'around', if = '%s1' },\n", strings.Repeat("x+", 127))
	blobWith(d, "[[routines]]\nname = 'Hog'\nsteps = [{ loop = true, sequence = [\n"+strings.Repeat(turn, 500)+"{ stay = 'idle', for = 0.001 }] }]\n")
	ids := []string{"blob"}
	for n := 2; n <= 16; n++ {
		ids = append(ids, fmt.Sprint("blob:", n))
	}
	d.WriteFile(rig.ConfigFile, "ambient = 'lively'\npets = ['"+strings.Join(ids, "', '")+"']\n")
	m := d.StartMochi()
	m.WaitStderr("blob", `"Hog" is turned off`)
	m.WaitOut(ids...)
	d.Throughout(time.Second, func() error {
		if status := d.CLI("status"); status.Code != 0 {
			return fmt.Errorf("%v", status)
		}
		return nil
	})
	if result := m.Stop(syscall.SIGTERM); strings.Count(result.Stderr, "\n") != 1 {
		t.Errorf("want one warning: %v", result)
	}
}

func TestSwayRoutineAimsAtAFloatingWindowWhereItIsNow(t *testing.T) {
	d := desktop(t, rig.Options{})
	blobWith(d, "[[routines]]\nname = 'Hop'\nsteps = [{ jump = 'idle', on = 'floor', x = 'window.left + window.width / 2', y = 'window.top' }]\n")
	d.WriteFile(rig.ConfigFile, quiet+"pets = ['blob']\n")
	floatFoot(d, "ledge", image.Pt(100, 350))
	m := d.StartMochi()
	blob := m.Pet("blob")
	blob.Seen()
	d.Sway("[app_id=ledge] move absolute position 600 450") // which sends no event
	frame := d.SwayFrame("ledge")
	m.Run("play", "hop")
	blob.Await("jumping")
	if s := blob.Settle(); !s.Perched || s.Feet() != image.Pt((frame.Min.X+frame.Max.X)/2, 450) {
		t.Errorf("with the window at %v, it ends as %+v", frame, s)
	}
}
