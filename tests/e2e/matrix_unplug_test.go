//go:build matrix

package e2e

import (
	"fmt"
	"image"
	"testing"

	"mochi/tests/internal/rig"
)

// switchOutput turns an output off, or on again at its old place and under its old name.
func switchOutput(d *rig.Desktop, o rig.Output, on bool) {
	count := len(d.Outputs())
	switch {
	case d.Getenv("SWAYSOCK") != "" && on:
		d.Sway("output %s enable position %d %d", o.Name, o.Bounds.Min.X, o.Bounds.Min.Y)
	case d.Getenv("SWAYSOCK") != "":
		d.Sway("output %s disable", o.Name)
	case on:
		d.Output("wlr-randr", "--output", o.Name, "--on", "--pos", fmt.Sprintf("%d,%d", o.Bounds.Min.X, o.Bounds.Min.Y),
			"--custom-mode", fmt.Sprintf("%dx%d", o.Bounds.Dx(), o.Bounds.Dy()))
	default:
		d.Output("wlr-randr", "--output", o.Name, "--off")
	}
	d.WaitFor("the outputs to change", func() bool { return len(d.Outputs()) != count })
}

// leftAndRight gives the two outputs of a desktop.
func leftAndRight(d *rig.Desktop) (left, right rig.Output) {
	outputs := d.Outputs()
	if outputs[0].Bounds.Min.X > outputs[1].Bounds.Min.X {
		return outputs[1], outputs[0]
	}
	return outputs[0], outputs[1]
}

func waitOn(pet *rig.Pet, output string) rig.Status {
	pet.Until("idle on "+output, func(s rig.Status) bool { return s.Is("idle") && s.Output == output && !s.Paused })
	return pet.SeenAlone()
}

// awkwardMoments are what the user is doing when an output goes. Each gives its own end.
var awkwardMoments = map[string]func(*rig.Desktop, *rig.Pet) (end func()){
	"at rest": func(d *rig.Desktop, pet *rig.Pet) func() {
		waitSettled(d, pet)
		return func() {}
	},
	"mid-drag": func(d *rig.Desktop, pet *rig.Pet) func() {
		feet := pet.Status().Feet()
		pet.Grab().Carry(feet)
		return func() { d.Pointer.Do(rig.By(-3, 0), rig.Up(rig.Left)) }
	},
	"with the menu open": func(_ *rig.Desktop, pet *rig.Pet) func() {
		pet.OpenMenu()
		return func() {}
	},
}

func TestWlrootsOutputGoesAndComesBack(t *testing.T) {
	t.Parallel()
	for name, begin := range awkwardMoments {
		t.Run(name, func(t *testing.T) {
			d := desktop(t, rig.Options{Outputs: 2})
			left, right := leftAndRight(d)
			home := right.Bounds.Min.Add(image.Pt(700, 300))
			pet := d.StartMochi().Pet("mochi")
			pet.Place(home)
			end := begin(d, pet)
			switchOutput(d, right, false)
			end()
			waitOn(pet, left.Name)

			switchOutput(d, right, true)
			if s := waitOn(pet, right.Name); s.Feet() != home {
				t.Errorf("it came back to %v, want %v", s.Feet(), home)
			}
			pet.Responds()
		})
	}
}

func TestNewSwayOnlyOutputIsUnpluggedAndAnotherCreated(t *testing.T) {
	t.Parallel()
	for name, begin := range awkwardMoments {
		t.Run(name, func(t *testing.T) {
			d, _, pet := session(t)
			end := begin(d, pet)
			d.Sway("output %s unplug", d.Outputs()[0].Name)
			pet.Until("waiting", func(s rig.Status) bool { return s.Paused })

			d.Sway("create_output")
			d.WaitFor("a new output", func() bool { return len(d.Outputs()) == 1 })
			end()
			waitOn(pet, d.Outputs()[0].Name)
			pet.Responds()
		})
	}
}

func TestNewSwayOtherOutputIsUnplugged(t *testing.T) {
	d := desktop(t, rig.Options{Outputs: 2})
	left, right := leftAndRight(d)
	_, pet := startInMiddle(d)
	hand := pet.Grab()
	hand.Carry(right.Bounds.Min.Add(middle))
	d.Sway("output %s unplug", right.Name) // under the creature, but not where the press was
	waitOn(pet, left.Name)
	d.Pointer.Do(rig.Up(rig.Left))

	d.Sway("create_output")
	d.WaitFor("a new output", func() bool { return len(d.Outputs()) == 2 })
	_, right = leftAndRight(d)
	pet.Settle()
	dragTo(t, pet, right.Bounds.Min.Add(middle), right)
	dragTo(t, pet, middle, left)
	menu := pet.OpenMenu()
	d.Sway("output %s unplug", right.Name)
	menu.Choose(rig.EntrySleepOrWake)
	pet.Await("sleeping")
}

func TestNewSwayDragBetweenFractionalScales(t *testing.T) {
	d := desktop(t, rig.Options{Outputs: 2})
	outputs := arrange(d, "mode 1600x900 scale 1.25 position 0 0", "mode 1920x1080 scale 1.5 position 1280 0")
	_, pet := startInMiddle(d)
	hand := pet.Grab()
	hand.Carry(image.Pt(1281, 301))
	pet.SeenAlone("held")
	d.Keep("seam")
	hand.Drop()
	pet.Expect("put_down", "idle")
	dragTo(t, pet, image.Pt(1777, 403), outputs[1])

	pet.Grab()
	arrange(d, "scale 1.25", "mode 1600x900 scale 1.25")
	d.Pointer.Do(rig.Up(rig.Left))
	waitOn(pet, outputs[1].Name)
	pet.Responds()
}

// labwc 0.8 tells a client nothing when the mouse goes, so there the next click ends the drag.
func TestLabwcLostPointerEndsTheDragByTheNextClick(t *testing.T) {
	d, _, pet := session(t)
	pet.Grab().Carry(middle.Add(image.Pt(90, 60)))
	d.Pointer.Unplug()
	d.Pointer.Plug()
	d.Pointer.Do(rig.Down(rig.Left), rig.Up(rig.Left))
	pet.Await("put_down", "idle")
	clickThrough(d, d.OpenWindow(), image.Pt(40, 100))
	pet.Responds()
}
