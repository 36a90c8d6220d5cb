package place

import (
	"image"

	"mochi/behavior/terrain"
)

const (
	homeInset   = 130 // of the feet from the corner
	homeSpacing = 220 // between those who share a home
	barShare    = 0.7 // most bars have their modules at the ends and in the middle
)

// Home is where the config says that a creature lives, until the user puts it elsewhere.
// The zero Home is the bottom right.
type Home struct {
	Name HomeName
	// At is a share of the way along the home's edge, from the left or the top. It counts if HasAt.
	At    float64
	HasAt bool
}

// HomeName is a home as the config spells it.
type HomeName string

// The homes.
const (
	BottomLeft  HomeName = "bottom-left"
	BottomRight HomeName = "bottom-right"
	TopLeft     HomeName = "top-left"
	TopRight    HomeName = "top-right"
	LeftSide    HomeName = "left"
	RightSide   HomeName = "right"
	InTheBar    HomeName = "bar"
)

// HomeNames lists every HomeName.
func HomeNames() []HomeName {
	return []HomeName{BottomLeft, BottomRight, TopLeft, TopRight, LeftSide, RightSide, InTheBar}
}

// homes gives each home's hold, and where along it the home is unless the config says.
var homes = map[HomeName]struct {
	hold  terrain.Hold
	share float64
}{
	"": {terrain.HoldFloor, 1}, BottomRight: {terrain.HoldFloor, 1}, BottomLeft: {terrain.HoldFloor, 0},
	TopLeft: {terrain.HoldCeiling, 0}, TopRight: {terrain.HoldCeiling, 1},
	LeftSide: {terrain.HoldLeft, 0.5}, RightSide: {terrain.HoldRight, 0.5}, InTheBar: {terrain.HoldBar, barShare},
}

// ConfiguredHome gives the site of the configured home, in the first slot that is clear of the others.
func (s *Stay) ConfiguredHome() Site {
	home, ground := Site{Configured: true}, &s.figure.Ground
	if len(ground.Outputs) == 0 {
		home.slot = s.crowd.index(s)
		return home
	}
	output := ground.Preferred(ground.Layout.FocusedOutput, s.figure.Output.Name)
	home.Output = output.Name
	for home.slot < len(*s.crowd)-1 && s.slotIsTaken(home, ground.Bounds(s.findHome(output, home.slot).At, output)) {
		home.slot++
	}
	return home
}

func (s *Stay) slotIsTaken(home Site, box image.Rectangle) bool {
	for _, other := range *s.crowd {
		shares := other.Place.Configured && other.Place.Output == home.Output && other.Config == s.Config
		if other != s && other.figure.Placed() && (shares && other.Place.slot == home.slot || !shares && other.figure.Outline().Overlaps(box)) {
			return true
		}
	}
	return false
}

// mainTrack gives an edge that it has the art to rest on. While a routine runs, the ground has more than those.
func (s *Stay) mainTrack(hold terrain.Hold, output terrain.Output, near terrain.Vec) (terrain.Track, bool) {
	track, found := s.figure.Ground.MainTrack(hold, output, near)
	return track, found && s.figure.Art.Grips()[track.Edge.Side]
}

// findHome gives the configured home on an output. Without the art or the bar for it, that is on the floor.
func (s *Stay) findHome(output terrain.Output, slot int) terrain.Spot {
	choice, home := s.Config, homes[s.Config.Name]
	mainTrack := func() (terrain.Track, bool) {
		toward := terrain.VecOf(output.Bounds.Min).Add(terrain.VecOf(output.Bounds.Size()).Times(home.share))
		return s.mainTrack(home.hold, output, toward)
	}
	track, found := mainTrack()
	if !found {
		home, choice.HasAt = homes[BottomRight], false
		if choice.Name == LeftSide || choice.Name == TopLeft {
			home = homes[BottomLeft]
		}
		track, _ = mainTrack()
	}
	along := func(p image.Point) int { return int(terrain.VecOf(p).Dot(track.Edge.Along())) }
	from, to := along(track.From), along(track.To)
	at, spacing := along(track.At(home.share)), homeSpacing
	switch {
	case choice.HasAt:
		at, home.share = along(track.At(choice.At)), choice.At
	case home.share == 0:
		at = min(max(from, track.Edge.From+homeInset), to)
	case home.share == 1:
		at = max(min(to, track.Edge.To-homeInset), from)
	}
	if track.Edge.Owner == terrain.Bar {
		spacing /= 3
	}
	if home.share >= 0.5 {
		spacing = -spacing
	}
	// A full row is shared: each further one comes round again between the others.
	length := to - from + 1
	at = from + ((at-from+slot*spacing)%length+length)%length
	return track.Spot(terrain.VecOf(image.Pt(at, at)))
}

// Goal gives where on its output it goes when it is sent to that kind of edge, if there is one.
func (s *Stay) Goal(hold terrain.Hold) (Site, bool) {
	f := s.figure
	track, found := s.mainTrack(hold, f.Output, f.At)
	to := f.At
	switch {
	case !found:
		return Site{}, false
	case f.Edge.Hold() == hold:
	case track.Edge.Side.IsWall():
		to = terrain.VecOf(track.At(0.5))
	case hold == terrain.HoldBar:
		to = terrain.VecOf(track.At(barShare))
	default: // not in the corner
		to.X = terrain.Clamp(to.X, float64(track.From.X+homeInset/2), float64(track.To.X-homeInset/2))
	}
	return s.SiteOf(s.clearOfPlaces(track.Spot(to))), true
}
