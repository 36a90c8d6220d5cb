package behavior

import (
	"slices"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/motion"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

const (
	// A window that is being dragged is seen in small steps, which the picture must
	// make up before the next one, or it would trail behind.
	rideStep = 60
	rideTime = 30 * time.Millisecond
	// returnTime is how long it takes to get back to a place that has returned, or over to another output.
	returnTime = 400 * time.Millisecond
	// followAfter is how long the focus must stay on an output for those who follow it.
	followAfter = 8 * time.Second
)

// SetOutputs replaces the monitors. A companion whose own has gone moves to another, and returns with it.
func (w *World) SetOutputs(outputs []terrain.Output) {
	defer w.decide()
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(o terrain.Output) bool { return o.Bounds.Empty() })
	for _, c := range w.companions {
		if _, alive := terrain.FindOutput(outputs, c.figure.Output.Name); !alive {
			w.letGo(c)
		}
	}
	for name := range w.sight.unseen {
		if _, alive := terrain.FindOutput(outputs, name); !alive {
			delete(w.sight.unseen, name)
		}
	}
	w.setDesktop(outputs, w.desktop.Layout)
}

// PerchChange is the most that has happened to any window that a companion holds on to.
type PerchChange int

// The degrees of PerchChange.
const (
	PerchUnchanged PerchChange = iota
	PerchFocused
	PerchMoved
)

// SetLayout replaces what is known of windows and bars.
func (w *World) SetLayout(layout terrain.Layout) (change PerchChange) {
	defer w.decide()
	for _, c := range w.companions {
		for _, now := range layout.Windows {
			switch before := c.figure.Edge.Window; {
			case now.ID != before.ID:
			case now.Frame != before.Frame:
				change = PerchMoved
			case now.Focused && !before.Focused:
				change = max(change, PerchFocused)
			}
		}
	}
	if layout.FocusedOutput != w.desktop.Layout.FocusedOutput {
		w.timeFollow()
	}
	w.setDesktop(w.desktop.Outputs, layout)
	return change
}

func (w *World) setDesktop(outputs []terrain.Output, layout terrain.Layout) {
	w.desktop.Set(outputs, layout)
	if ball := w.senses.Ball; ball != nil {
		ball.Refit()
	}
	for _, c := range w.companions {
		c.keepFooting()
	}
}

// keepFooting fits a companion to the desktop as it is now. Its spot is kept,
// moves with its edge, passes to an edge in the same spot, or is lost.
func (c *Companion) keepFooting() {
	f, s := c.figure, c.state
	f.Ground.Fit(c.choices.Output)
	c.performer.Stale = true
	sameOutput := slices.Contains(f.Ground.Allowed, f.Output)
	switch {
	case len(f.Ground.Outputs) == 0:
		f.Output, f.Edge, c.stay.Displaced = terrain.Output{}, terrain.Edge{}, true
		s.Relocate()
		return
	case s.Carried:
		c.carryTo(f.At)
		return
	case s.Gone, sameOutput && s.Final:
		return
	}
	// Its window is only covered for now, and will be there again afterwards. Its size may have changed.
	if track, fits := f.Ground.Track(&f.Edge); fits && sameOutput && f.Edge.Owner == terrain.Frame && c.paused() {
		f.SlideTo(track.Spot(f.At))
		return
	}
	returns := c.stay.Returns() && !c.holdsStill() && c.mind.Agenda.Place.Aim == mind.Nothing
	if sameOutput && f.InAir() && (s.Airborne || c.performer.Performs()) && !returns {
		f.SlideTo(terrain.Spot{At: f.Ground.Confine(f.At)}) // it may have grown
		s.GroundChanged(c.choices.Gravity)
		return
	}
	to, found, atPlace := c.stay.Refind(returns)
	if atPlace && !c.performer.Performs() {
		c.mind.Travel.Forget()
	}
	switch {
	case !sameOutput:
		c.appearAt(to, found)
	case found:
		c.shiftTo(to)
	default:
		c.loseHold()
	}
}

// shiftTo follows its edge, or returns to one that is back.
func (c *Companion) shiftTo(to terrain.Spot) {
	f := c.figure
	before, distance := f.Edge, to.At.Sub(f.At).Length()
	sameEdge := to.Edge.Hold() == before.Hold() && to.Edge.Window.ID == before.Window.ID && (f.Ground.OutputAt(to.At) == f.Output || before.Window.ID != 0)
	if !sameEdge && (distance > motion.HoldRange || f.Art.PostureOn(&to.Edge) != f.Art.PostureOn(&before)) {
		c.state.SetDown(to, returnTime)
		return
	}
	if distance < 1 {
		to.At = f.At // a walk may be between two pixels
	}
	f.SlideTo(to)
	if distance >= 1 && distance < rideStep && before.Window.Floating {
		f.SlideFor(rideTime)
	}
	c.stay.Ride()
	if now := to.Edge.Window; now.ID == before.Window.ID && now.Focused && !before.Window.Focused {
		c.think().Moves.Notice(species.SurfaceAction, mind.EmotePriority)
	}
}

// loseHold lets go of what is no longer there, unless another edge is in the same spot.
func (c *Companion) loseHold() {
	f, keep := c.figure, c.stay.AfterLoss()
	if on := f.Ground.SpotAt(f.At, f.Edge.Side); !on.InAir() {
		f.ComeUp()
		f.SlideTo(on)
		c.mind.Settle(keep, false)
		return
	}
	c.mind.Travel.TurnHome(false)
	if !c.performer.Performs() || !c.performer.Tumble(keep) {
		c.state.Fall(graph.Drop{From: f.Ground.Confine(f.Feet()), Keep: keep, ByGravity: c.choices.Gravity})
	}
}

// appearAt puts it on an output that is new or has changed.
func (c *Companion) appearAt(to terrain.Spot, holds bool) {
	f, before := c.figure, c.figure.Output.Name
	if !holds {
		to = f.Ground.Below(to.At, 0)
	}
	c.mind.Travel.TurnHome(false)
	stops := c.state.Relocate()
	f.AppearAt(to)
	if stops {
		c.tell()
	}
	if f.Output.Name != before {
		c.appear()
	}
}

// timeFollow starts the wait for the focus to stay on its output.
func (w *World) timeFollow() {
	w.followAt = clock.Never
	if slices.ContainsFunc(w.companions, func(c *Companion) bool { return c.choices.Follow || c.visits || c.comesOver() }) {
		w.followAt = w.clock.Now + followAfter
	}
}

// comesOver reports that it follows the focus for as long as work waits.
func (c *Companion) comesOver() bool {
	w := c.world
	return c == w.companions[0] && w.senses.Work.Live == work.Waiting && c.choices.Output == "" && w.senses.Ambient != mind.AmbientOff &&
		c.think().Travel.MayRoam() && !c.mind.Agenda.Sleep && w.shows(w.desktop.Layout.FocusedOutput)
}

// followFocus takes those who follow the focus to its output, and to their place there. It takes a visitor back.
func (w *World) followFocus() {
	w.followAt = clock.Never
	for _, c := range w.companions {
		follows, name := c.choices.Follow || c.comesOver(), w.desktop.Layout.FocusedOutput
		if !follows {
			name = c.stay.Place.Output
		}
		switch output, allowed := terrain.FindOutput(c.figure.Ground.Allowed, name); {
		case !follows && !c.visits || c.state.Final:
			continue
		case !allowed || output == c.figure.Output:
		case c.holdsStill() || c.state.Airborne || c.mind.Agenda.Place.Aim != mind.Nothing:
			w.timeFollow()
			continue
		default:
			c.mind.Travel.Forget()
			c.state.SetDown(c.stay.Follow(output), returnTime)
		}
		c.visits = follows && !c.choices.Follow && c.stay.Followed != ""
		if !follows {
			c.stay.Followed = ""
		}
	}
}
