//go:build matrix

package e2e

import (
	"image"
	"strconv"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

func TestHyprlandDockIsALedge(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.OpenPlainBar(rig.Shape{Side: rig.Bottom, Thickness: 64, Length: 300})
	m := d.StartMochi()
	pet := m.Pet("mochi")
	if s := pet.Settle(); s.Y != 600 || s.On != "floor" {
		t.Errorf("its first place is not on the floor beside the dock: %+v", s)
	}
	pet.Seen()
	d.Keep("beside the dock")
	if s := pet.Place(image.Pt(400, 536)); s.On != "floor" {
		t.Errorf("the dock is no ledge: %+v", s)
	}
	pet.Seen()
	d.Keep("on the dock")
	if s := sendTo(m, pet, "bar", "bar"); !s.Body().In(image.Rect(250, 536, 550, 600)) {
		t.Errorf("it is not in the dock: %+v", s)
	}
	inFrontOfBar(d, pet.Status().Feet().Sub(image.Pt(0, 8)))
	d.Keep("in the dock")
}

// The bar stays mapped, so Hyprland sends no event, and a creature on the floor does not poll.
func TestHyprlandFollowsAToggledBar(t *testing.T) {
	d := desktop(t, rig.Options{})
	bar := d.OpenPlainBar(rig.Shape{Side: rig.Bottom, Thickness: 40})
	pet := d.StartMochi().Pet("mochi")
	pet.Settle()
	waitNest(d, pet)
	for _, strip := range []int{0, 40} {
		bar.Reserve(strip)
		d.WaitFor("the toggle", func() bool {
			return rig.AskHyprland[[]struct{ Reserved [4]int }](d, "monitors")[0].Reserved[3] == strip
		})
		start := time.Now()
		pet.Until("on the new floor", func(s rig.Status) bool { return s.Y == 600-strip })
		t.Log("it followed in", time.Since(start))
		pet.Settle()
	}
}

// moveUnseen is [rig.Pet.Place] for a spot that is covered. It waits for the nest there.
func moveUnseen(d *rig.Desktop, m *rig.Mochi, pet *rig.Pet, feet image.Point) {
	pet.Settle()
	m.Run("move", strconv.Itoa(feet.X), strconv.Itoa(feet.Y))
	pet.UntilAt("idle", feet)
	waitNest(d, pet)
}

func TestHyprlandItStaysBehindALauncher(t *testing.T) {
	d, m, pet := session(t)
	waitNest(d, pet)
	box := image.Rect(200, 150, 600, 450)
	launcher := d.OpenSquare(box)
	waitCovered(d, box)
	moveUnseen(d, m, pet, middle.Add(image.Pt(60, 40)))
	if !covered(d.Shot(), box) {
		t.Error("it has come in front of the launcher")
	}
	launcher.Close()
	pet.SeenAlone()
}

// A shell's panels may be parts of a surface that is older than Mochi's.
func TestHyprlandTheDocumentedRulePutsItBehindAnOlderSurface(t *testing.T) {
	d := desktop(t, rig.Options{})
	box := image.Rect(200, 150, 600, 450)
	canvas := d.OpenSquare(box)
	setOrder := func(order int) {
		tellHyprland(d, "keyword layerrule order %d, match:namespace mochi", `eval hl.layer_rule({ match = { namespace = "mochi" }, order = %d })`, order)
	}
	setOrder(1)
	t.Cleanup(func() { setOrder(0) }) // a reload would also turn on the outputs that other scenarios have turned off
	m := d.StartMochi()
	pet := m.Pet("mochi")
	moveUnseen(d, m, pet, middle)
	waitCovered(d, box)
	canvas.Close()
	pet.SeenAlone()
}
