//go:build matrix

package e2e

import (
	"image"
	"testing"

	"mochi/tests/internal/rig"
)

// Without IPC the floor is the bottom of the screen, where the bar then is.
func TestWlrootsLateBarDoesNotCoverItWithoutIPC(t *testing.T) {
	d := desktop(t, rig.Options{})
	pet := d.StartMochi("SWAYSOCK=", "HYPRLAND_INSTANCE_SIGNATURE=").Pet("mochi")
	s := pet.SeenAlone()
	d.OpenBar(rig.Bottom)
	inFrontOfBar(d, image.Pt(s.X, s.Y-rig.BarHeight/2))
	pet.Seen()
}

func TestSwayBarsAreMeasuredOnAScaledAndTurnedOutput(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.Sway("gaps inner all set 30")
	d.OpenBar(rig.Top)
	d.OpenPlainBar(rig.Shape{Side: rig.Bottom, Thickness: 20})
	pet := d.StartMochi().Pet("mochi")
	for _, change := range []string{"scale 1.25", "transform 90", "position -700 333", "scale 1"} {
		before := screen(d)
		d.Sway("output %s %s", d.Outputs()[0].Name, change)
		d.WaitFor(change, func() bool { return screen(d) != before })
		floor := screen(d).Max.Y - 20
		pet.Until("on the bar after "+change, func(s rig.Status) bool { return s.Is("idle") && s.Y == floor })
	}
}
