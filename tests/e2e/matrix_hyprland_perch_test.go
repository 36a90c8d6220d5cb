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
	type client struct {
		Mapped   bool
		At, Size [2]int
	}
	foot := d.Spawn("foot", "--app-id", "ledge", "--override", "colors.background=102818", "--override", "resize-by-cells=no", "sleep", "infinity")
	d.WaitFor("foot's window", func() bool {
		clients := rig.AskHyprland[[]client](d, "clients")
		return len(clients) == 1 && clients[0].Mapped
	})
	d.Hyprland("dispatch setfloating class:ledge")
	d.Eventually(func() error {
		d.Hyprland("dispatch resizewindowpixel exact 400 200, class:ledge")
		moveLedge(d, corner)
		if c := rig.AskHyprland[[]client](d, "clients")[0]; c.At != [2]int{corner.X, corner.Y} || c.Size != [2]int{400, 200} {
			return fmt.Errorf("foot is at %+v", c)
		}
		return nil
	})
	return foot
}

func moveLedge(d *rig.Desktop, corner image.Point) {
	d.Hyprland("dispatch movewindowpixel exact %d %d, class:ledge", corner.X, corner.Y)
}

func TestHyprlandPerchRidesAndFalls(t *testing.T) {
	d, m, ember := emberSession(t, "")
	const border = 3 // drawn outside the window, and stood on
	setKeyword(t, d, "general:border_size", fmt.Sprint(border), "0")
	t.Cleanup(func() { d.Hyprland("dispatch workspace 1") })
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

	d.Hyprland("dispatch workspace 7")
	waitFallen(ember, 600)
	d.Hyprland("dispatch workspace 1")
	d.Eventually(func() error { // it may be greeting the workspace
		m.Run("move", "450", "200")
		if s := ember.Settle(); !s.Perched {
			return fmt.Errorf("it is not perched: %+v", s)
		}
		return nil
	})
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
