package e2e

import (
	"fmt"
	"image"
	"os"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

// arrange gives the outputs, in order, these sway settings.
func arrange(d *rig.Desktop, settings ...string) []rig.Output {
	for i, setting := range settings {
		d.Sway("output %s %s", d.Outputs()[i].Name, setting)
	}
	return d.Outputs()
}

// dragTo drags it, requires it to rest at a point on an output, and checks every screen.
func dragTo(t *testing.T, pet *rig.Pet, feet image.Point, output rig.Output) {
	t.Helper()
	hand := pet.Grab()
	hand.Carry(feet)
	pet.SeenAlone()
	hand.Drop()
	pet.Expect("put_down", "idle")
	if s := pet.SeenAlone(); s.Feet() != feet || s.Output != output.Name {
		t.Fatalf("it rests as %+v, want %v on %s", s, feet, output.Name)
	}
}

func TestDragAcrossASeam(t *testing.T) {
	d := desktop(t, rig.Options{Outputs: 2})
	outputs := d.Outputs()
	if len(outputs) != 2 {
		t.Fatalf("this scenario needs two outputs, not %v", outputs)
	}
	left, right := outputs[0], outputs[1]
	if left.Bounds.Min.X > right.Bounds.Min.X {
		left, right = right, left
	}
	m, pet := startInMiddle(d)
	seam := image.Pt(right.Bounds.Min.X, 300)
	hand := pet.Grab()
	d.Pointer.Glide(hand.Pointer(seam), 300*time.Millisecond)
	hand.Carry(seam)
	pet.SeenAlone("held") // half on each side
	hand.Drop()
	pet.Expect("put_down", "idle")

	dragTo(t, pet, seam.Add(image.Pt(5, 0)), right)
	dragTo(t, pet, seam.Add(image.Pt(333, 111)), right)
	pet.Responds()
	home := pet.Status().Feet()
	m.Stop(syscall.SIGTERM)
	pet = d.StartMochi().Pet("mochi")
	pet.UntilAt("idle", home)
	pet.SeenAlone()
	dragTo(t, pet, middle, left)
}

func TestSwayNegativeOriginsAndAGap(t *testing.T) {
	d := desktop(t, rig.Options{Outputs: 2})
	outputs := arrange(d, "position 0 0", "position -1700 -300")
	m, pet := startInMiddle(d)
	dragTo(t, pet, image.Pt(-1111, -57), outputs[1])
	pet.Responds()
	dragTo(t, pet, middle, outputs[0])

	// The gap runs from -420 to 0. A pointer cannot stay in it, but the feet can be sent there.
	m.Run("move", "--", "-100", "300")
	pet.UntilAt("idle", image.Pt(64, 300))
	pet.SeenAlone()
	m.Run("move", "--", "-350", "300")
	pet.UntilAt("idle", image.Pt(-484, 300))
	pet.Settle()
	hand := pet.Grab()
	d.Pointer.Do(rig.To(image.Pt(-400, 200)))
	hand.Drop()
	if s := pet.Expect("put_down", "idle"); s.X != -484 || s.Output != outputs[1].Name {
		t.Errorf("a drop at the gap ended as %+v", s)
	}
	pet.SeenAlone()
}

func TestSwayRotatedOutput(t *testing.T) {
	d := desktop(t, rig.Options{Outputs: 2})
	outputs := arrange(d, "transform 180", "transform 90")
	_, pet := startInMiddle(d)
	dragTo(t, pet, image.Pt(1280+360, 1200), outputs[1])
	pet.Responds()
	arrange(d, "transform normal", "transform flipped-270")
	pet.SeenAlone()
}

func TestSwayScaleTwoIsCrisp(t *testing.T) {
	d := desktop(t, rig.Options{Outputs: 2})
	// With a linear filter only a buffer at the output's own scale comes out crisp.
	outputs := arrange(d, "position 0 0", "mode 1600x1200 scale 2 scale_filter linear")
	m, pet := startInMiddle(d)
	plain := pet.OpenMenu()
	d.Keyboard.Type(rig.KeyEscape)
	d.WaitNoMenu()

	dragTo(t, pet, image.Pt(1283, 301), outputs[1])
	dragTo(t, pet, image.Pt(1601, 211), outputs[1])
	menu := pet.OpenMenu()
	d.Keep("menu")
	if short := plain.Box.Size().Sub(menu.Box.Size()); max(short.X, -short.X, short.Y, -short.Y) > 4 {
		t.Errorf("the menu is %v at scale 1 and %v at scale 2", plain.Box.Size(), menu.Box.Size())
	}
	// A stretched buffer would blend its border into the background.
	shot := d.Shots()[1]
	row := shot.Device(centre(menu.Box).Add(image.Pt(0, menu.Box.Dy()/4))).Y
	changes, from := 0, shot.Device(menu.Box.Max).X-4
	for x := from; x < from+24; x++ {
		if x%2 == 1 && shot.Image.RGBAAt(x, row) != shot.Image.RGBAAt(x-1, row) {
			changes++
		}
	}
	if changes > 0 {
		t.Errorf("the menu's border is blurred in row %d", row)
	}
	d.Keyboard.Type(rig.KeyEscape)

	m.Run("size", "96") // three device pixels to an art pixel
	pet.SeenAlone()
	arrange(d, "position 0 0", "scale 1")
	pet.SeenAlone()
}

func TestSwayOutputChangesAtAwkwardMoments(t *testing.T) {
	d, _, pet := session(t)
	hand := pet.Grab()
	hand.Carry(image.Pt(1100, 650))
	arrange(d, "mode 800x600")
	d.Pointer.Do(rig.To(hand.Pointer(image.Pt(500, 400))))
	d.Pointer.Do(rig.Up(rig.Left))
	pet.Await("put_down", "idle")
	if s := pet.SeenAlone(); !s.Canvas().In(screen(d)) {
		t.Fatalf("after a change of mode in a drag it is at %v", s.Feet())
	}
	pet.Responds()

	pet.OpenMenu()
	arrange(d, "mode 1920x1200 scale 2")
	d.Keyboard.Type(rig.KeyEscape)
	pet.SeenAlone()
	pet.Responds()

	// Its place is relative to its output.
	before := pet.Status().Feet()
	arrange(d, "position -500 2000")
	pet.UntilAt("idle", before.Add(image.Pt(-500, 2000)))
	pet.SeenAlone()
	pet.Responds()
}

func TestSwayOutputThatComesLater(t *testing.T) {
	d, _, pet := session(t)
	d.Sway("create_output")
	outputs := arrange(d, "position 0 0", "mode 800x600 position 1280 0")
	pet.SeenAlone()
	dragTo(t, pet, image.Pt(1700, 400), outputs[1])
	pet.Responds()
}

func TestSwayConfigKeepsItOnOneOutput(t *testing.T) {
	d := desktop(t, rig.Options{Outputs: 2})
	outputs := d.Outputs()
	d.WriteFile(rig.ConfigFile, fmt.Sprintf("%soutput = %q\n", quiet, outputs[1].Name))
	pet := d.StartMochi().Pet("mochi")
	pet.SeenAlone()
	hand := pet.Grab()
	d.Pointer.Do(rig.To(middle))
	hand.Drop()
	if s := pet.Expect("put_down", "idle"); s.Output != outputs[1].Name || s.X != 1280+64 {
		t.Errorf("dragged to the other output, it rests as %+v", s)
	}
	pet.SeenAlone()

	d.WriteFile(rig.ConfigFile, fmt.Sprintf("%soutput = %q\n", quiet, outputs[0].Name))
	pet.Until("on the first output", func(s rig.Status) bool { return s.Output == outputs[0].Name })
	pet.SeenAlone()
}

func TestSwayStartsOnTheFocusedOutput(t *testing.T) {
	d := desktop(t, rig.Options{Outputs: 2})
	second := d.Outputs()[1].Name
	d.Sway("focus output %s", second)
	// It does not wait long for sway's answer, so a starved first start is repeated.
	d.WaitFor("a first start on "+second, func() bool {
		m := d.StartMochi()
		output := m.Pet("mochi").SeenAlone().Output
		m.Stop(syscall.SIGTERM)
		check(t, os.RemoveAll(d.Path(rig.StateFile)))
		return output == second
	})
}

func TestSwayFullscreenPausesOnThatOutputOnly(t *testing.T) {
	d := desktop(t, rig.Options{Outputs: 2})
	proxy := d.StartProxy()
	w := d.OpenWindow()
	m, mochi := startInMiddle(d, "WAYLAND_DISPLAY="+proxy.Display)
	w.SetFullscreen(true)
	mochi.Until("paused", func(s rig.Status) bool { return s.Paused })
	d.WaitBare()
	clickThrough(d, w, mochi.Status().Body())
	// Longer than a whole breath without one frame.
	d.WaitFor("drawing to stop", func() bool {
		before := proxy.Requests()["wl_surface.commit"]
		d.Throughout(3500*time.Millisecond, staysIn(mochi, "idle"))
		return before > 0 && proxy.Requests()["wl_surface.commit"] == before
	})

	m.Run("summon", "ember")
	ember := m.Pet("ember")
	ember.Await("idle")
	if s := ember.Place(image.Pt(1800, 720)); s.Paused || !mochi.Status().Paused {
		t.Errorf("with fullscreen on the first output: %+v", m.Report())
	}
	m.Run("dismiss", "ember")

	w.SetFullscreen(false)
	mochi.Until("running", func(s rig.Status) bool { return !s.Paused })
	mochi.SeenAlone()
	mochi.Responds()
}

// Until frames stop it would take 15 s, and its surfaces would stay.
func TestWlrootsFullscreenIsNoticedWithoutIPC(t *testing.T) {
	d := desktop(t, rig.Options{})
	proxy := d.StartProxy()
	w := d.OpenWindow()
	_, pet := startInMiddle(d, "WAYLAND_DISPLAY="+proxy.Display, "SWAYSOCK=", "HYPRLAND_INSTANCE_SIGNATURE=")
	w.SetFullscreen(true)
	d.WaitFor("its surfaces to go", func() bool { return proxy.Objects()["zwlr_layer_surface_v1"] == 0 })
	pet.Until("paused", func(s rig.Status) bool { return s.Paused })
	w.SetFullscreen(false)
	pet.Until("running", func(s rig.Status) bool { return !s.Paused })
	pet.SeenAlone()
}

func TestFullscreenCanBeToldToKeepItInView(t *testing.T) {
	d, _, pet := session(t)
	w := d.OpenWindow()
	w.SetFullscreen(true)
	d.WaitBare()
	d.WriteFile(rig.ConfigFile, quiet+"hide_on_fullscreen = false\n")
	pet.SeenAlone()
	pet.Responds()
	d.WriteFile(rig.ConfigFile, quiet)
	d.WaitBare()
}
