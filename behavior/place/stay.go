package place

import (
	"mochi/behavior/figure"
	"mochi/behavior/terrain"
)

// Stay is where a creature belongs. Only the user and its own travels change that, never the desktop.
type Stay struct {
	// Place is where it stays, and Home where the user last put it.
	Place, Home Site
	Settled     bool   // it has not moved since it was put at its place
	Displaced   bool   // its place's output, window or bar has gone, and it returns with that
	Followed    string // the output to which the focus has taken it
	Unsaved     bool   // the place or the home has changed

	Config  Home
	Gravity bool
	Passing bool // it is on its way, so others need not keep clear of it

	figure *figure.Figure
	crowd  *Crowd
}

// Keep says what the spot where a walk or a fall ends becomes.
type Keep int

// The ways to keep a spot.
const (
	InPassing Keep = iota
	AsPlace
	AsHome
)

// New gives the stay of a figure. The caller adds it to the crowd, and then calls Recall.
func New(f *figure.Figure, crowd *Crowd) *Stay { return &Stay{figure: f, crowd: crowd} }

// Recall takes up what was saved. Either may be nil, for the configured home.
func (s *Stay) Recall(place, home *Place) {
	s.Place = s.ConfiguredHome()
	s.Home, s.Displaced = s.Place, true
	if place != nil {
		s.Place = Site{Place: *place}
	}
	if home != nil {
		s.Home = Site{Place: *home}
	}
}

// Set makes a site its place. It is not there yet.
func (s *Stay) Set(place Site) {
	s.Place, s.Settled, s.Displaced, s.Unsaved = place, false, false, true
}

// Settle keeps the spot where it is. One who falls keeps the ground beneath, until it has landed.
func (s *Stay) Settle(as Keep, falls bool) {
	if as == InPassing || !s.figure.Placed() {
		return
	}
	s.Set(s.Here())
	s.Settled, s.Followed = !falls, ""
	if falls {
		s.Place = s.SiteOf(s.figure.Ground.Below(s.figure.At, 0))
	}
	if as == AsHome {
		s.Home = s.Place
	}
}

// Ride keeps its place, and a home in the same spot, with the window that it is on.
func (s *Stay) Ride() {
	if !s.Settled || s.figure.Edge.Owner != terrain.Frame {
		return
	}
	if s.Home == s.Place {
		s.Home = s.Here()
	}
	s.Place = s.Here()
}

// AdoptOutput makes the output to which the user's choice has taken it that of its place.
func (s *Stay) AdoptOutput(falls bool) {
	output := s.figure.Output.Name
	switch _, connected := terrain.FindOutput(s.figure.Ground.Outputs, s.Place.Output); {
	case !connected || s.Place.Output == output:
	case s.Place.Configured:
		s.Place.Output = output
	default:
		s.Settle(AsPlace, falls)
	}
}

// Returns reports that its place had gone, and is back.
func (s *Stay) Returns() bool {
	_, _, back := s.findPlace()
	return back && s.Displaced
}

func (s *Stay) findPlace() (to terrain.Spot, found, back bool) {
	if s.Place.Configured && s.Place.Output == "" {
		s.Place.Output = s.outputFor(s.Place).Name
		s.Home = s.Place
	}
	to, found = s.Find(s.Place)
	_, connected := terrain.FindOutput(s.figure.Ground.Outputs, s.Place.Output)
	return to, found, found && (connected || s.Followed != "")
}

// Refind gives its spot on the desktop as that is now: its place if it was there or returns to it, and else where it is.
func (s *Stay) Refind(returns bool) (to terrain.Spot, found, atPlace bool) {
	to, found, back := s.findPlace()
	atPlace = returns || !s.figure.Placed() || found && s.Settled
	s.Settled, s.Displaced = atPlace && found, !back || s.Displaced && !returns
	if !atPlace {
		to, found = s.Find(s.Here())
	}
	return to, found, atPlace
}

// AfterLoss says what the spot becomes where it lands, once its hold has gone. If its place cannot come back, that is the new one.
func (s *Stay) AfterLoss() Keep {
	switch closed := s.Place.Window != 0 && !s.figure.Ground.Layout.Has(s.Place.Window); {
	case !closed && s.Place.Hold != terrain.HoldNothing:
		return InPassing
	case s.Home == s.Place:
		return AsHome
	}
	return AsPlace
}

// Follow takes its place over to another output, and gives its spot there.
func (s *Stay) Follow(output terrain.Output) terrain.Spot {
	s.Followed = output.Name
	to, found := s.Find(s.Place)
	s.Settled, s.Displaced = found && s.figure.Ground.OutputAt(to.At) == output, false
	if !s.Settled {
		return s.findHome(output, s.Place.slot)
	}
	return to
}
