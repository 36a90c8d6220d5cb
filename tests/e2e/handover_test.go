package e2e

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"mochi/tests/internal/rig"
)

// wantOnlyAt requires each frame to show one whole creature and nothing else. It may
// stay, or go on to a later place, but is never seen at an earlier one again.
func wantOnlyAt(t *testing.T, d *rig.Desktop, frames []*rig.Shot, places ...rig.Sight) {
	t.Helper()
	t.Logf("%d frames", len(frames))
	for i, frame := range frames {
		at := slices.IndexFunc(places, func(place rig.Sight) bool { return d.ShowsOnly(frame, place) })
		if at < 0 {
			d.KeepShot(fmt.Sprint("frame", i), frame)
			t.Fatalf("frame %d of %d has %v drawn; want just the creature, as one of %v", i, len(frames), frame.Drawn(), places)
		}
		places = places[at:]
	}
	if len(places) > 1 {
		t.Errorf("the film ends before it has reached %v", places[1:])
	}
}

// handled is Mochi at a place, at rest or in the hand.
func handled(feet image.Point) rig.Sight {
	return rig.Sight{Pack: "mochi", Feet: feet, Clips: []string{
		"idle", "blink", "gaze", "press", "pickup", "held", "held_left", "held_right", "put_down", "fall", "land",
	}}
}

func TestHandOverShowsInNoFrame(t *testing.T) {
	d := desktop(t, rig.Options{})
	proxy := d.StartProxy()
	m, pet := startInMiddle(d, "WAYLAND_DISPLAY="+proxy.Display)
	staged := func() bool { return proxy.Objects()["wl_subsurface"] > 0 }
	nested := func() {
		d.WaitFor("the stage to go", func() bool { return !staged() })
		pet.SeenAlone()
	}
	output := d.Outputs()[0]
	floor := image.Pt(600, output.Bounds.Max.Y)
	above := floor.Sub(image.Pt(0, 120))

	nested()
	film := d.StartFilm(output)
	hand := pet.Grab()
	hand.Carry(above)
	d.WaitFor("a stage for the drag", staged)
	hand.Drop()
	pet.Expect("put_down", "idle")
	nested()
	wantOnlyAt(t, d, film.Stop(), handled(middle), handled(middle.Sub(image.Pt(0, 8))), handled(above))

	film = d.StartFilm(output)
	m.Run("set", "gravity", "on")
	pet.Await("falling", "idle")
	nested()
	falling := handled(floor.Sub(image.Pt(0, 60)))
	falling.Reach.Y = 59
	wantOnlyAt(t, d, film.Stop(), handled(above), falling, handled(floor))
}
