package e2e

import (
	"fmt"
	"image"
	"image/color"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

// Waybars stand in for the shapes of Quickshell desktops.

// sendTo has the creature go to an edge, and gives its state there.
func sendTo(m *rig.Mochi, pet *rig.Pet, place, on string) rig.Status {
	m.Run("go", place)
	return pet.Until("on the "+on, func(s rig.Status) bool { return s.On == on && s.Is("idle") })
}

func TestSwayFrameIsToldFromGaps(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.Sway("gaps inner all set 12; gaps bottom all set 50; gaps top all set -12")
	d.OpenWindow()
	shell := d.OpenShell(rig.Shape{Side: rig.Top, Thickness: 40}, rig.Shape{Side: rig.Bottom, Thickness: 16},
		rig.Shape{Side: rig.LeftSide, Thickness: 16}, rig.Shape{Side: rig.RightSide, Thickness: 16})
	m := d.StartMochi()
	pet := m.Pet("mochi")
	first := pet.Seen()
	d.Keep("on the frame")
	for _, s := range pet.History() {
		if s.Y != 720-16 {
			t.Fatalf("it does not start on the frame: %+v", s)
		}
	}
	shell.Signal(syscall.SIGUSR1)
	pet.UntilAt("idle", image.Pt(first.X+16, 720)) // its home is measured from the right
	shell.Signal(syscall.SIGUSR1)
	pet.UntilAt("idle", first.Feet())

	hand := pet.Grab()
	d.Pointer.Do(rig.To(image.Pt(400, 36)))
	hand.Drop()
	if s := pet.Until("in the bar", func(s rig.Status) bool { return s.On == "bar" && s.Is("idle") }); s.Y != 40 {
		t.Errorf("the bar ends at %d, want 40", s.Y)
	}
	inFrontOfBar(d, image.Pt(pet.Status().X, 32))
	d.Keep("in the bar")
}

func TestSwayItLivesInASideBarAndNotInAThinStrip(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.OpenShell(rig.Shape{Side: rig.LeftSide, Thickness: 48}, rig.Shape{Side: rig.Top, Thickness: 10},
		rig.Shape{Side: rig.Bottom, Thickness: 10}, rig.Shape{Side: rig.RightSide, Thickness: 10})
	m := d.StartMochi()
	pet := m.Pet("mochi")
	pet.Place(image.Pt(130, 710))
	s := sendTo(m, pet, "bar", "bar")
	if s.X != 24 {
		t.Errorf("it is not in the middle of the side bar: %+v", s)
	}
	inFrontOfBar(d, s.Feet().Sub(image.Pt(0, 8)))
	d.Keep("in the side bar")
}

// Up to 1.9 sway draws the older surface of a layer in front.
func TestSwayALauncherOpensInFrontOfIt(t *testing.T) {
	d, _, pet := session(t)
	s := pet.SeenAlone()
	for range 2 {
		launcher := d.OpenSquare(s.Canvas().Inset(-20))
		waitCovered(d, s.Canvas())
		launcher.Close()
		pet.SeenAlone()
	}
	pet.Responds()
}

// waitCovered waits until a box is all of one colour, which is not the background.
func waitCovered(d *rig.Desktop, box image.Rectangle) {
	d.WaitFor(fmt.Sprint("a launcher to cover ", box), func() bool { return covered(d.Shot(), box) })
}

func covered(shot *rig.Shot, box image.Rectangle) bool {
	cover := shot.At(box.Min)
	return cover != shot.Background() && shot.Where(box, func(c color.RGBA) bool { return c != cover }).Empty()
}

func TestSwayAClimbOnASecondOutputLeavesNothingBehind(t *testing.T) {
	d := desktop(t, rig.Options{Outputs: 2})
	m := d.StartMochi()
	pet := m.Pet("mochi")
	second := d.Outputs()[1].Bounds
	pet.Place(image.Pt(second.Min.X+100, second.Max.Y))
	sendTo(m, pet, "left", "wall")
	d.Keep("after the climb")
	pet.SeenAlone()
}
