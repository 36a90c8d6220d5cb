// Package e2e plays Mochi's user on a real compositor, and checks both the state
// that the program reports and the pixels on the screen.
//
// Tests named TestSway… need sway's IPC, or a compositor of their own. Those
// named TestScripted… use a scripted one, and TestWlroots… need sway or labwc. The
// rest run on any that the rig can drive.
//
// The files matrix_*_test.go need a newer compositor, and only tests/matrix builds them.
package e2e

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"mochi/tests/internal/rig"
)

func TestMain(m *testing.M) {
	if os.Getuid() == 0 {
		_ = os.Unsetenv("TMPDIR") // root's own may be closed to the session's user
	}
	defer rig.RemoveBinary()
	m.Run()
}

// quiet keeps the creatures from doing anything unasked.
const quiet = "ambient = \"off\"\n"

// middle leaves room on every side, on a screen as small as 800x600.
var middle = image.Pt(400, 330)

// desktop starts a session with a quiet config, in which Mochi does not run yet.
func desktop(t *testing.T, o rig.Options) *rig.Desktop {
	t.Helper()
	t.Parallel()
	d := rig.Start(t, o)
	d.WriteFile(rig.ConfigFile, quiet)
	return d
}

// session is the usual start: a quiet Mochi, idle in the middle of one screen.
func session(t *testing.T) (*rig.Desktop, *rig.Mochi, *rig.Pet) {
	t.Helper()
	d := desktop(t, rig.Options{})
	m, pet := startInMiddle(d)
	return d, m, pet
}

func startInMiddle(d *rig.Desktop, args ...string) (*rig.Mochi, *rig.Pet) {
	m := d.StartMochi(args...)
	pet := m.Pet("mochi")
	pet.Place(middle)
	return m, pet
}

func screen(d *rig.Desktop) image.Rectangle { return d.Outputs()[0].Bounds }

func centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// nearFirstPlace looks for an idle Mochi near its first place.
func nearFirstPlace(d *rig.Desktop) rig.Sight {
	return rig.Sight{Pack: "mochi", Clips: []string{"idle"}, Feet: screen(d).Max.Sub(image.Pt(130, 20)), Reach: image.Pt(70, 20)}
}

// wantOneLine requires a failure to be one plain line on stderr that holds the given words.
func wantOneLine(t *testing.T, got rig.Result, code int, words ...string) {
	t.Helper()
	if got.Code != code || strings.Count(got.Stderr, "\n") != 1 || len(got.Stderr) > 600 || !rig.ContainsAll(got.Stderr, words...) {
		t.Errorf("got %v; want exit status %d and one line with %q", got, code, words)
	}
}

func wantCleanExit(t *testing.T, got rig.Result) {
	t.Helper()
	if got.Code != 0 || got.Stderr != "" {
		t.Fatalf("got %v; want exit status 0 and no complaint", got)
	}
}

// staysIn is a check for [rig.Desktop.Throughout].
func staysIn(pet *rig.Pet, pattern string) func() error {
	return func() error {
		if s := pet.Status(); !s.Is(pattern) {
			return fmt.Errorf("it left %s: %+v", pattern, s)
		}
		return nil
	}
}

// waitPress waits until the window has had n presses.
func waitPress(d *rig.Desktop, w *rig.Window, n int) {
	d.Eventually(func() error {
		if presses := w.Input().Presses; len(presses) != n {
			return fmt.Errorf("after a click at %v the window has had presses at %v, want %d", d.Pointer.At(), presses, n)
		}
		return nil
	})
}

// clickThrough clicks until the window gets it: an input region changes a moment after a state.
func clickThrough(d *rig.Desktop, w *rig.Window, at image.Point) {
	before := len(w.Input().Presses)
	d.WaitFor(fmt.Sprintf("a click at %v to reach the window", at), func() bool {
		d.Pointer.Do(rig.To(at.Add(image.Pt(1, 0))), rig.To(at), rig.Down(rig.Middle), rig.Up(rig.Middle))
		return len(w.Input().Presses) > before
	})
}
