//go:build matrix

package e2e

import (
	"fmt"
	"image"
	"testing"

	"mochi/tests/internal/rig"
)

func TestHyprlandRotatedOutputAtANegativeOriginBeyondAGap(t *testing.T) {
	d := desktop(t, rig.Options{})
	first := d.Outputs()[0]
	second := plugSecondAs(t, d, monitorRule{mode: "480x400", position: "-600x-100", scale: 1, transform: 1}, image.Rect(-600, -100, -200, 380))
	m, pet := startInMiddle(d)
	carry := func(feet image.Point, output rig.Output) {
		hand := pet.Grab()
		hand.Carry(pet.Status().Feet().Add(image.Pt(-20, 0))) // on an empty workspace it must move before it crosses
		hand.Carry(feet)
		hand.Drop()
		pet.Expect("put_down", "idle")
		if s := pet.SeenAlone(); s.Feet() != feet || s.Output != output.Name {
			t.Fatalf("it rests as %+v, want %v on %s", s, feet, output.Name)
		}
	}
	carry(image.Pt(-411, 57), second)
	waitNest(d, pet)
	d.Keep("rotated")
	carry(middle, first)

	m.Run("move", "--", "-150", "300")
	pet.UntilAt("idle", image.Pt(-264, 300))
	pet.SeenAlone()
}

// The emulated screen keeps its mode, which 1.5 does not divide and which at 2 has no room for the menu.
func TestHyprlandLargerScalesAreCrisp(t *testing.T) {
	t.Parallel()
	const name = "Scaled" // the first by name
	for scale, mode := range map[float64]string{1.5: "840x900", 2: "1120x1200"} {
		t.Run(fmt.Sprint(scale), func(t *testing.T) {
			d := desktop(t, rig.Options{})
			usual := d.Outputs()[0].Name
			setMonitor(d, usual, monitorRule{mode: "800x600", position: "560x0", scale: 1})
			t.Cleanup(func() { setMonitor(d, usual, usualMonitor) })
			plug(t, d, rig.Output{Name: name, Bounds: image.Rect(0, 0, 560, 600)}, monitorRule{mode: mode, position: "0x0", scale: scale})
			checkCrisp(t, d, scale, image.Pt(401, 233), image.Pt(496, 600))
		})
	}
}

func TestHyprlandOutputGoesUnderTheMenu(t *testing.T) {
	d := desktop(t, rig.Options{})
	first, second := d.Outputs()[0], plugSecond(t, d)
	_, pet := startInMiddle(d)
	home := image.Pt(900, 300)
	pet.Place(home)
	pet.OpenMenu()
	unplug(d, second.Name)
	waitOn(pet, first.Name)

	plugSecond(t, d)
	if s := waitOn(pet, second.Name); s.Feet() != home {
		t.Errorf("it came back to %v, want %v", s.Feet(), home)
	}
	pet.Place(middle)
	pet.Responds()
}

func TestHyprlandSleepsWhileTheUserIsAway(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, quiet+"away = false\n") // or it could be asleep before it is followed
	pet := d.StartMochi("MOCHI_AWAY_AFTER=8s").Pet("mochi")
	d.WriteFile(rig.ConfigFile, quiet)
	pet.Await("falling_asleep", "sleeping")
	pet.SeenAlone("sleep")
	d.Pointer.Do(rig.To(image.Pt(10, 100)), rig.By(5, 5))
	pet.Expect("waking", "idle")
}
