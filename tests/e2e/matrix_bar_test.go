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
