// Package place is where a creature belongs: its home and its place, remembered
// and found again when the desktop changes.
package place

import (
	"image"
	"math"

	"mochi/behavior/motion"
	"mochi/behavior/terrain"
)

// Place is a position that outlives a change of monitors.
type Place struct {
	Output string
	Feet   image.Point // from the output's top left corner
	Extent image.Point // the output's size at the time
	Hold   terrain.Hold
}

// Site is a spot as it is remembered: it can be found again after outputs, bars and windows have changed.
type Site struct {
	Place
	Window uint64 // 0 after a restart, when any window in that spot will do
	frame  image.Rectangle
	// The configured home has only an Output, and a slot that sets it apart from the others'.
	Configured bool
	slot       int
}

// Saved gives what to save of a site: nil for the configured home.
func (s Site) Saved() *Place {
	if s.Configured {
		return nil
	}
	return &s.Place
}

// Here gives the site of where it is.
func (s *Stay) Here() Site { return s.SiteOf(s.figure.Spot) }

// SiteOf remembers a spot.
func (s *Stay) SiteOf(spot terrain.Spot) Site {
	output := spot.Edge.Output
	if spot.InAir() {
		output = s.figure.Ground.OutputAt(spot.At)
	}
	if spot == s.figure.Spot {
		output = s.figure.Output
	}
	return Site{
		Place:  Place{Output: output.Name, Feet: spot.At.Point().Sub(output.Bounds.Min), Extent: output.Bounds.Size(), Hold: spot.Edge.Hold()},
		Window: spot.Edge.Window.ID, frame: spot.Edge.Window.Frame,
	}
}

// outputFor gives the output on which a site is sought.
func (s *Stay) outputFor(site Site) terrain.Output {
	ground := &s.figure.Ground
	return ground.Preferred(s.Followed, site.Output, s.figure.Output.Name, ground.Layout.FocusedOutput)
}

// Find gives where a site is now. If what it holds on to is not there, it gives the mere point, and false.
func (s *Stay) Find(site Site) (terrain.Spot, bool) {
	ground := &s.figure.Ground
	if len(ground.Outputs) == 0 {
		return terrain.Spot{}, false
	}
	output := s.outputFor(site)
	if site.Configured || site.Extent.X <= 0 || site.Extent.Y <= 0 {
		return s.findHome(output, site.slot), true
	}
	size := terrain.VecOf(output.Bounds.Size())
	at := terrain.VecOf(output.Bounds.Min).Add(terrain.Vec{
		X: math.Round(float64(site.Feet.X) * size.X / float64(site.Extent.X)),
		Y: math.Round(float64(site.Feet.Y) * size.Y / float64(site.Extent.Y)),
	})
	inAir := terrain.Spot{At: at}
	if ground.OutputAt(at) != output || !ground.Fits(at) {
		inAir.At = ground.Inside(at, output, output.Bounds)
	}
	switch {
	case site.Hold.OnWindow():
		if on, found := findOnWindow(ground, site, at); found {
			return on, true
		}
	case site.Hold == terrain.HoldNothing:
		on := ground.SpotAt(inAir.At, terrain.Below)
		return on, !s.Gravity || !on.InAir()
	default:
		if track, found := ground.TrackNear(site.Hold, output, at); found {
			return track.Spot(at), true
		}
	}
	return inAir, false
}

// findOnWindow follows a window that has moved, and stays where it is on one that has been resized.
func findOnWindow(ground *terrain.Ground, site Site, at terrain.Vec) (terrain.Spot, bool) {
	known := site.Window != 0
	if output, ok := terrain.FindOutput(ground.Outputs, site.Output); ok && known {
		at = terrain.VecOf(output.Bounds.Min.Add(site.Feet))
	}
	for track := range ground.Tracks {
		edge, want := &track.Edge, at
		if edge.Hold() != site.Hold || known && edge.Window.ID != site.Window {
			continue
		}
		if now := edge.Window.Frame; known && edge.Side.Along(now.Size()) == edge.Side.Along(site.frame.Size()) {
			want = want.Add(terrain.VecOf(now.Min.Sub(site.frame.Min)))
		}
		on := track.Spot(want)
		off := on.At.Sub(want).Length()
		if known {
			off = math.Abs(on.At.Sub(want).Dot(edge.Along()))
		}
		if off <= motion.HoldRange {
			return on, true
		}
	}
	return terrain.Spot{}, false
}
