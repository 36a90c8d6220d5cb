package e2e

import (
	"fmt"
	"image"
	"image/color"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

func TestSwayLateBottomBarLiftsIt(t *testing.T) {
	d := desktop(t, rig.Options{})
	pet := d.StartMochi().Pet("mochi")
	floor := pet.Seen().Feet()
	bar := d.OpenBar(rig.Bottom)
	pet.UntilAt("idle", image.Pt(floor.X, bar.Box.Min.Y))
	pet.Seen()
	bar.Close()
	pet.UntilAt("idle", floor)
	pet.SeenAlone()
}

// inFrontOfBar requires that the bar does not show at a pixel of the creature.
func inFrontOfBar(d *rig.Desktop, at image.Point) {
	look := func() error {
		if d.Shot().At(at) == rig.BarColor {
			return fmt.Errorf("the bar shows at %v", at)
		}
		return nil
	}
	d.Eventually(look)
	d.Throughout(time.Second, look) // which outlasts the hand-over to the nest
}

func TestSwayItStaysInFrontOfALateBar(t *testing.T) {
	d, _, pet := session(t)
	bar := d.OpenBar(rig.Top)
	hand := pet.Grab()
	d.Pointer.Do(rig.To(image.Pt(400, rig.BarHeight/2)))
	hand.Drop()
	inBar := func(s rig.Status) bool { return s.On == "bar" && s.Is("idle") }
	body := image.Pt(pet.Until("in the bar", inBar).X, rig.BarHeight*2/3)
	d.Pointer.Do(rig.To(middle))
	inFrontOfBar(d, body)

	bar.Close()
	pet.Until("out of the bar", func(s rig.Status) bool { return s.On != "bar" })
	d.OpenBar(rig.Top)
	pet.Until("back in the bar", inBar)
	inFrontOfBar(d, body)
	d.Keep("in the bar")
	d.Pointer.Click(body, rig.Right)
	d.WaitMenu()
	d.Keep("its menu")
}

func TestSwayOnlyWhatShowsOfATuckedOneTakesInput(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, quiet+"manners = true\n")
	w := d.OpenWindow()
	bar := d.OpenBar(rig.Bottom)
	pet := d.StartMochi().Pet("mochi")
	s := pet.Until("tucked", func(s rig.Status) bool {
		d.Keyboard.Type(rig.KeyA)
		return s.Tucked
	})
	// Its lower half is behind the bar's edge, and where its head was the window shows.
	head := image.Pt(s.X, s.Y-s.Size*7/16)
	d.WaitFor("it to have ducked", func() bool {
		shot := d.Shot()
		return shot.At(head) == shot.Background() && shot.Where(bar.Box, func(c color.RGBA) bool { return c != rig.BarColor }).Empty()
	})
	d.Keep("tucked")
	clickThrough(d, w, head)
	d.Pointer.Click(image.Pt(s.X, s.Y+4), rig.Left)
	d.Throughout(300*time.Millisecond, func() error {
		if s := pet.Status(); !s.Tucked {
			return fmt.Errorf("a click beside what shows raised it: %+v", s)
		}
		return nil
	})
	d.Pointer.Do(rig.To(image.Pt(s.X, s.Y-4)))
	pet.Until("up", func(s rig.Status) bool { return !s.Tucked })
}
