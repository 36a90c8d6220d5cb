//go:build matrix

package e2e

import (
	"fmt"
	"image"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

// floatOnHyprland opens a terminal of 400x200 with its top left corner at a point.
func floatOnHyprland(d *rig.Desktop, corner image.Point) *rig.Process {
	foot := footOnHyprland(d, "ledge")
	tellHyprland(d, "dispatch setfloating class:ledge", `dispatch hl.dsp.window.float({ action = "on", window = "class:ledge" })`)
	d.Eventually(func() error {
		tellHyprland(d, "dispatch resizewindowpixel exact 400 200, class:ledge", `dispatch hl.dsp.window.resize({ x = 400, y = 200, window = "class:ledge" })`)
		moveLedge(d, corner)
		if frame := hyprlandFrame(d, "ledge"); frame != image.Rect(0, 0, 400, 200).Add(corner) {
			return fmt.Errorf("foot is at %v", frame)
		}
		return nil
	})
	return foot
}

func moveLedge(d *rig.Desktop, corner image.Point) {
	tellHyprland(d, "dispatch movewindowpixel exact %d %d, class:ledge",
		`dispatch hl.dsp.window.move({ x = %d, y = %d, window = "class:ledge" })`, corner.X, corner.Y)
}

func TestHyprlandPerchRidesAndFalls(t *testing.T) {
	d, m, ember := emberSession(t, "")
	const border = 3 // drawn outside the window, and stood on
	setGeneral(t, d, "border_size", border)
	foot := floatOnHyprland(d, image.Pt(100, 300))
	dropFrom(d, ember, image.Pt(250, 230))
	waitPerched(d, ember, image.Pt(250, 300-border))
	d.Keep("perched")

	moveLedge(d, image.Pt(300, 250)) // which sends no event
	waitPerched(d, ember, image.Pt(450, 250-border))
	ember.Settle()
	m.Run("do", "walk")
	if s := ember.Await("walking", "idle"); !s.Perched || s.Y != 250-border || s.X == 450 {
		t.Fatalf("a walk along the edge ended as %+v", s)
	}

	foot.Stop(syscall.SIGTERM)
	waitFallen(ember, 600)
}

func TestHyprlandNoticesACursorNearby(t *testing.T) {
	d, _, ember := emberSession(t, "")
	d.Pointer.Do(rig.To(image.Pt(20, 20)))
	s := ember.Settle()
	d.Throughout(5*time.Second, staysIn(ember, "idle"))

	// Beside its canvas, where no Wayland event tells of the pointer.
	d.Pointer.Do(rig.To(image.Pt(s.Canvas().Max.X+30, s.Y-40)))
	ember.Expect("reacting/happy", "idle")
}
