package behavior

import (
	"image"
	"math"

	"mochi/behavior/terrain"
)

// Hold is what a companion holds on to, as it is saved. The zero Hold is not known.
type Hold string

// The holds. Left and right are the side of the companion on which the wall is.
const (
	HoldNothing     Hold = "air"
	HoldFloor       Hold = "floor"
	HoldCeiling     Hold = "ceiling"
	HoldLeft        Hold = "left"
	HoldRight       Hold = "right"
	HoldBar         Hold = "bar"
	HoldWindowTop   Hold = "window"
	HoldWindowLeft  Hold = "window-on-left"
	HoldWindowRight Hold = "window-on-right"
	HoldWindowAbove Hold = "window-above"
)

var holds = [...][4]Hold{
	terrain.Nobody: {HoldNothing},
	terrain.Screen: {terrain.Below: HoldFloor, terrain.Above: HoldCeiling, terrain.Left: HoldLeft, terrain.Right: HoldRight},
	terrain.Bar:    {HoldBar},
	terrain.Frame:  {terrain.Below: HoldWindowTop, terrain.Above: HoldWindowAbove, terrain.Left: HoldWindowLeft, terrain.Right: HoldWindowRight},
}

func holdOf(edge terrain.Edge) Hold { return holds[edge.Owner][edge.Side] }

func (h Hold) onWindow() bool {
	return h == HoldWindowTop || h == HoldWindowLeft || h == HoldWindowRight || h == HoldWindowAbove
}

// State format 1 saved no hold, and its default place was this far above the floor.
const formerLift = 12

// Place is a position that outlives a change of monitors.
type Place struct {
	Output string
	Feet   image.Point // from the output's top left corner
	Extent image.Point // the output's size at the time
	Hold   Hold
}

// site is a spot as it is remembered: it can be found again after outputs, bars and windows have changed.
type site struct {
	Place
	window uint64 // 0 after a restart, when any window in that spot will do
	frame  image.Rectangle
	// The configured home has only an Output, and a slot that sets it apart from the others'.
	configured bool
	slot       int
}

func (c *Companion) here() site { return c.siteOf(c.spot) }

func (c *Companion) siteOf(s spot) site {
	output := s.edge.Output
	if s == c.spot {
		output = c.output
	}
	return site{
		Place:  Place{Output: output.Name, Feet: s.at.point().Sub(output.Bounds.Min), Extent: output.Bounds.Size(), Hold: holdOf(s.edge)},
		window: s.edge.Window.ID, frame: s.edge.Window.Frame,
	}
}

// outputFor gives the output on which a site is sought.
func (c *Companion) outputFor(s site) terrain.Output {
	return c.preferred(c.stay.followed, s.Output, c.output.Name, c.world.layout.FocusedOutput)
}

// find gives where a site is now. If what it holds on to is not there, it gives the mere point, and false.
func (c *Companion) find(s site) (spot, bool) {
	if len(c.world.outputs) == 0 {
		return spot{}, false
	}
	output := c.outputFor(s)
	if s.configured || s.Extent.X <= 0 || s.Extent.Y <= 0 {
		return c.findHome(output, s.slot), true
	}
	size := vecOf(output.Bounds.Size())
	at := vecOf(output.Bounds.Min).add(vec{
		x: math.Round(float64(s.Feet.X) * size.x / float64(s.Extent.X)),
		y: math.Round(float64(s.Feet.Y) * size.y / float64(s.Extent.Y)),
	})
	inAir := spot{at: at}
	if !c.fits(at, output) || c.nearestOutput(at) != output {
		inAir.at = c.within(at, output)
	}
	switch {
	case s.Hold.onWindow():
		if on, found := c.findOnWindow(s, at); found {
			return on, true
		}
	case s.Hold == HoldNothing || s.Hold == "":
		on := c.spotAt(inAir.at)
		if lowered := c.spotAt(inAir.at.add(vec{y: formerLift})); s.Hold == "" && holdOf(lowered.edge) == HoldFloor {
			on = lowered
		}
		return on, !c.choices.Gravity || on.edge.Owner != terrain.Nobody
	default:
		if track, found := c.trackNear(s.Hold, output, at); found {
			return spot{vecOf(track.Nearest(at.point())), track.Edge}, true
		}
	}
	return inAir, false
}

// findOnWindow follows a window that has moved, and stays where it is on one that has been resized.
func (c *Companion) findOnWindow(s site, at vec) (spot, bool) {
	for _, edge := range c.world.edges {
		if holdOf(edge) != s.Hold || s.window != 0 && edge.Window.ID != s.window {
			continue
		}
		want := at.point()
		if now := edge.Window.Frame; s.window != 0 {
			if output, ok := findOutput(c.world.outputs, s.Output); ok {
				want = output.Bounds.Min.Add(s.Feet)
			}
			if wall := edge.Side.IsWall(); wall && now.Dy() == s.frame.Dy() || !wall && now.Dx() == s.frame.Dx() {
				want = want.Add(now.Min.Sub(s.frame.Min))
			}
		}
		track, fits := c.track(edge)
		on := track.Nearest(want)
		off := vecOf(on.Sub(want)).length()
		if s.window != 0 {
			off = math.Abs(float64(edge.Side.Along(on.Sub(want))))
		}
		if fits && off <= holdRange {
			return spot{vecOf(on), edge}, true
		}
	}
	return spot{}, false
}
