//go:build matrix

package e2e

import (
	"fmt"
	"image"
	"strconv"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
	"mochi/wl/wltest"
)

func TestWlrootsFractionalScalesAreCrisp(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		mode  string
		scale float64
	}{{"1600x900", 1.25}, {"1920x1080", 1.5}, {"2560x1440", 1.5}, {"1366x768", 1.25}, {"1920x1080", 2}} {
		t.Run(fmt.Sprint(c.mode, "@", c.scale), func(t *testing.T) {
			d := desktop(t, rig.Options{})
			d.Output("wlr-randr", "--output", d.Outputs()[0].Name, "--custom-mode", c.mode, "--scale", fmt.Sprint(c.scale))
			// Each remainder of a position by the scale's step, and both far edges.
			checkCrisp(t, d, c.scale, image.Pt(401, 233), image.Pt(402, 234), image.Pt(403, 235), screen(d).Max.Sub(image.Pt(64, 0)))
		})
	}
}

// checkCrisp compares the first output, pixel for pixel, with the pack's art and
// with the menu as Mochi paints it.
func checkCrisp(t *testing.T, d *rig.Desktop, scale float64, places ...image.Point) {
	t.Helper()
	output, start := d.Outputs()[0], image.Pt(201, 163)
	if got := d.Still(output).Scale(); got != scale {
		t.Fatalf("the output's scale is %v, want %v", got, scale)
	}
	painted := paintedMenu(t, d, wltest.Output{Name: output.Name, Bounds: output.Bounds, Scale: scale}, start)

	m := d.StartMochi()
	pet := m.Pet("mochi")
	crisp := func() {
		d.Eventually(func() error {
			if s := pet.Status(); !d.ShowsOnly(d.Still(output), rig.Sight{Pack: "mochi", Clips: []string{s.Pose}, Feet: s.Feet()}) {
				return fmt.Errorf("the screen does not show just %+v", s)
			}
			return nil
		})
	}
	pet.UntilAt("idle", start)
	crisp()
	d.Pointer.Click(pet.Status().Body(), rig.Right)
	d.Eventually(func() error { return matchOpaque(d.Still(output).Image, painted) })
	d.Keep("menu")
	d.Keyboard.Type(rig.KeyEscape)
	crisp()

	hand := pet.Grab()
	for _, feet := range places {
		hand.Carry(feet)
		crisp()
	}
	hand.Drop()
	pet.Expect("put_down", "idle")
	waitSettled(d, pet)
	crisp()
}

// paintedMenu runs Mochi on a scripted twin of an output, which keeps buffers as
// they are, and gives that screen with just the menu on it. It leaves the creature at feet.
func paintedMenu(t *testing.T, d *rig.Desktop, twin wltest.Output, feet image.Point) *image.RGBA {
	t.Helper()
	server := wltest.Start(t, wltest.Options{Outputs: []wltest.Output{twin}})
	m := d.StartMochi("WAYLAND_DISPLAY="+server.Socket(), "SWAYSOCK=", "HYPRLAND_INSTANCE_SIGNATURE=")
	m.Run("move", "--", strconv.Itoa(feet.X), strconv.Itoa(feet.Y))
	body := m.Pet("mochi").UntilAt("idle", feet).Body()
	d.WaitFor("its body to take input", func() bool { return server.TakesInput(body) })
	server.MovePointer(body)
	server.Press(wltest.Right)
	server.Release(wltest.Right)
	var box image.Rectangle
	d.WaitFor("the twin's menu", func() bool {
		popups := server.Surfaces(wltest.Popup)
		if len(popups) == 0 || !popups[0].Painted {
			return false
		}
		box = popups[0].Box.Sub(twin.Bounds.Min)
		return true
	})
	shot := server.Screenshot(twin.Name)
	wantCleanExit(t, m.Stop(syscall.SIGTERM))
	if list := server.Blemishes(); len(list) > 0 {
		t.Fatalf("on the twin: %q", list)
	}
	device := func(p image.Point) image.Point {
		return image.Pt(int(float64(p.X)*twin.Scale), int(float64(p.Y)*twin.Scale))
	}
	return shot.SubImage(image.Rectangle{Min: device(box.Min), Max: device(box.Max)}).(*image.RGBA)
}

// matchOpaque compares the opaque pixels of want, but for the row of portraits,
// which a menu that has just opened may still lack.
func matchOpaque(got, want *image.RGBA) error {
	portraits := image.Rect(0, want.Rect.Dy()*7/10, want.Rect.Dx(), want.Rect.Dy()*19/20).Add(want.Rect.Min)
	compared := 0
	for y := want.Rect.Min.Y; y < want.Rect.Max.Y; y++ {
		for x := want.Rect.Min.X; x < want.Rect.Max.X; x++ {
			if c := want.RGBAAt(x, y); c.A == 0xff && !image.Pt(x, y).In(portraits) {
				if compared++; got.RGBAAt(x, y) != c {
					return fmt.Errorf("the menu at %v has %v at %d,%d, want %v", want.Rect, got.RGBAAt(x, y), x, y, c)
				}
			}
		}
	}
	if compared < want.Rect.Dx()*want.Rect.Dy()/2 {
		return fmt.Errorf("only %d pixels of the menu at %v are opaque", compared, want.Rect)
	}
	return nil
}

// waitSettled outlasts the hand-over from the sprite to the nest, which no status tells of.
func waitSettled(d *rig.Desktop, pet *rig.Pet) {
	d.Throughout(4*time.Second, staysIn(pet, "idle"))
}
