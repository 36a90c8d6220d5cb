package behavior

import (
	"image"
	"slices"

	"mochi/behavior/terrain"
)

const (
	homeInset   = 130 // of the feet from the corner
	homeSpacing = 220 // between those who share a home
	barShare    = 0.7 // most bars have their modules at the ends and in the middle
)

// homes gives each spot's hold, and where along it the home is unless home_at says.
var homes = map[Spot]struct {
	hold  Hold
	share float64
}{
	"": {HoldFloor, 1}, BottomRight: {HoldFloor, 1}, BottomLeft: {HoldFloor, 0},
	TopLeft: {HoldCeiling, 0}, TopRight: {HoldCeiling, 1},
	LeftSide: {HoldLeft, 0.5}, RightSide: {HoldRight, 0.5}, InTheBar: {HoldBar, barShare},
}

// configuredHome gives the site of the configured home, in the first slot that is clear of the others.
func (c *Companion) configuredHome() site {
	home := site{configured: true}
	if len(c.world.outputs) == 0 {
		home.slot = max(slices.Index(c.world.companions, c), 0)
		return home
	}
	output := c.preferred(c.world.layout.FocusedOutput, c.output.Name)
	home.Output = output.Name
	for ; home.slot < len(c.world.companions)-1; home.slot++ {
		at := c.findHome(output, home.slot)
		if !slices.ContainsFunc(c.world.companions, func(other *Companion) bool {
			if other == c || !other.placed() {
				return false
			}
			if other.stay.place.configured && other.stay.place.Output == home.Output && other.choices.Home == c.choices.Home {
				return other.stay.place.slot == home.slot
			}
			return other.outline().Overlaps(c.canvas(at.at, output))
		}) {
			break
		}
	}
	return home
}

// findHome gives the configured home on an output. Without the art or the bar for it, that is on the floor.
func (c *Companion) findHome(output terrain.Output, slot int) spot {
	choice := c.choices.Home
	home := homes[choice.Spot]
	toward := func(share float64) vec { return vecOf(output.Bounds.Min).add(vecOf(output.Bounds.Size()).times(share)) }
	track, found := c.trackFor(home.hold, output, toward(home.share))
	if !found {
		if home.share = 1; choice.Spot == LeftSide || choice.Spot == TopLeft {
			home.share = 0
		}
		track, _ = c.trackFor(HoldFloor, output, toward(home.share))
		choice.HasAt = false
	}
	side := track.Edge.Side
	if track.Edge.InSideBar() {
		side = terrain.Left
	}
	from, to := side.Along(track.From), side.Along(track.To)
	along, spacing := side.Along(track.At(home.share)), homeSpacing
	switch {
	case choice.HasAt:
		along, home.share = side.Along(track.At(choice.At)), choice.At
	case home.share == 0:
		along = min(max(from, track.Edge.From+homeInset), to)
	case home.share == 1:
		along = max(min(to, track.Edge.To-homeInset), from)
	}
	if track.Edge.Owner == terrain.Bar {
		spacing /= 3
	}
	if home.share >= 0.5 {
		spacing = -spacing
	}
	// A full row is shared: each further one comes round again between the others.
	length := to - from + 1
	along = from + ((along-from+slot*spacing)%length+length)%length
	return spot{vecOf(track.Nearest(image.Pt(along, along))), track.Edge}
}

// forgetHome makes the configured home its home again, and has it go there.
func (c *Companion) forgetHome() {
	c.endJourney()
	home := c.configuredHome()
	c.stay = stay{place: home, home: home}
	c.agenda.place = intent{aim: putThere, priority: transitionPriority, goal: home}
	c.world.revision++
}
