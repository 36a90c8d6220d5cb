//go:build matrix

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"mochi/tests/internal/rig"
)

// waitDrawn waits until the box around all that is neither background nor bar passes a check.
func waitDrawn(d *rig.Desktop, what string, good func(image.Rectangle) bool) (box image.Rectangle) {
	d.Eventually(func() error {
		shot := d.Shot()
		background := shot.Background()
		box = shot.Where(shot.Output.Bounds, func(c color.RGBA) bool { return c != background && c != rig.BarColor })
		if box.Empty() || !good(box) {
			return fmt.Errorf("it is drawn at %v, which is not %s", box, what)
		}
		return nil
	})
	return box
}

func waitHolding(pet *rig.Pet, on string) rig.Status {
	return pet.Until("idle on the "+on, func(s rig.Status) bool { return s.Is("idle") && s.On == on })
}

// touches allows for the clear margin of a frame.
func touches(side, edge int) bool { return max(side-edge, edge-side) <= 8 }

func TestItGoesToEachEdge(t *testing.T) {
	d := desktop(t, rig.Options{})
	area := screen(d)
	if d.Getenv("SWAYSOCK")+d.Getenv("HYPRLAND_INSTANCE_SIGNATURE") != "" { // only IPC tells of a bar
		area.Min.Y = d.OpenBar(rig.Top).Box.Max.Y
	}
	m := d.StartMochi()
	pet := m.Pet("mochi")
	home := waitHolding(pet, "floor").Feet()
	for _, step := range []struct {
		place, on string
		drawn     func(image.Rectangle) bool
	}{
		{"right", "wall", func(r image.Rectangle) bool { return touches(r.Max.X, area.Max.X) }},
		{"ceiling", "ceiling", func(r image.Rectangle) bool { return touches(r.Min.Y, area.Min.Y) }},
		{"bar", "bar", func(r image.Rectangle) bool { return r.Max.Y <= area.Min.Y }},
		{"left", "wall", func(r image.Rectangle) bool { return touches(r.Min.X, area.Min.X) }},
		{"floor", "floor", func(r image.Rectangle) bool { return touches(r.Max.Y, area.Max.Y) }},
		{"home", "floor", func(r image.Rectangle) bool { return home.Sub(image.Pt(0, 20)).In(r) }},
	} {
		if step.place == "bar" && area == screen(d) {
			continue
		}
		m.Run("go", step.place)
		waitHolding(pet, step.on)
		waitDrawn(d, "at "+step.place, step.drawn)
		d.Keep(step.place)
	}
	pet.UntilAt("idle", home)
}

func TestHyprlandDropIntoTheBar(t *testing.T) {
	d := desktop(t, rig.Options{})
	bar := d.OpenBar(rig.Top)
	_, pet := startInMiddle(d)
	hand := pet.Grab()
	d.Pointer.Do(rig.To(image.Pt(500, rig.BarHeight/2)))
	hand.Drop()
	waitHolding(pet, "bar")
	d.Pointer.Do(rig.To(image.Pt(2, 300)))
	inBar := func(r image.Rectangle) bool { return r.In(bar.Box) && r.Dy() > rig.BarHeight/3 }
	waitDrawn(d, "in the bar", inBar)

	// It is in front of a bar that starts again, also once it has settled.
	waitSettled(d, pet)
	bar.Close()
	d.WaitFor("the bar to go", func() bool { return d.Shot().At(image.Pt(5, 5)) != rig.BarColor })
	d.OpenBar(rig.Top)
	waitHolding(pet, "bar")
	waitSettled(d, pet)
	box := waitDrawn(d, "in the bar", inBar)
	d.Keep("bar")

	d.Pointer.Do(rig.To(centre(box)), rig.Down(rig.Left), rig.By(0, 8))
	pet.Await("held")
	d.Pointer.Do(rig.To(middle))
	waitDrawn(d, "its full size", func(r image.Rectangle) bool { return r.Dy() > 2*rig.BarHeight })
	d.Pointer.Do(rig.Up(rig.Left))
}

func TestHyprlandDucksAndComesUp(t *testing.T) {
	d := desktop(t, rig.Options{})
	t.Cleanup(func() { showWorkspace(d, "1") })
	d.WriteFile(rig.ConfigFile, quiet+"manners = true\n")
	pet := d.StartMochi().Pet("mochi")
	feet := waitHolding(pet, "floor").Feet()
	whole := waitDrawn(d, "on the floor", func(r image.Rectangle) bool { return touches(r.Max.Y, 600) })
	w := d.OpenWindow()
	typeUntil := func(what string, tucked bool) {
		pet.Until(what, func(s rig.Status) bool {
			d.Keyboard.Type(rig.KeyA)
			return s.Tucked == tucked && s.Feet() == feet
		})
	}
	ducked := func(r image.Rectangle) bool { return r.Dy() < whole.Dy()*2/3 }
	up := func(r image.Rectangle) bool { return r.Dy() > whole.Dy()*4/5 }

	typeUntil("tucked", true)
	waitDrawn(d, "ducked", ducked)
	d.Keep("ducked")
	clickThrough(d, w, image.Pt(feet.X, whole.Min.Y+12)) // where its head was

	showWorkspace(d, "7")
	typeUntil("up with no window beneath", false)
	waitDrawn(d, "up", up)

	showWorkspace(d, "1")
	typeUntil("tucked", true)
	d.Pointer.Do(rig.To(centre(waitDrawn(d, "ducked", ducked))), rig.By(1, 1))
	pet.Until("up under the pointer", func(s rig.Status) bool { return !s.Tucked })
	waitDrawn(d, "up", up)
	d.Keep("up")
}

func TestHyprlandPerchOutlastsAWorkspaceSwitch(t *testing.T) {
	d, _, ember := emberSession(t, "")
	t.Cleanup(func() { showWorkspace(d, "1") })
	floatOnHyprland(d, image.Pt(100, 300))
	dropFrom(d, ember, image.Pt(250, 230))
	waitPerched(d, ember, image.Pt(250, 300))

	showWorkspace(d, "7")
	ember.Until("off its window", func(s rig.Status) bool { return s.Is("idle") && s.On != "window" })
	d.Keep("away")
	showWorkspace(d, "1")
	waitPerched(d, ember, image.Pt(250, 300))
	d.Keep("back")
}
