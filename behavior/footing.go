package behavior

import (
	"slices"
	"time"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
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

// stay is where a companion belongs. Only the user and its own travels change that, never the desktop.
type stay struct {
	place, home site
	settled     bool   // it has not moved since it was put at its place
	displaced   bool   // its place's output, window or bar has gone, and it returns with that
	followed    string // the output to which the focus has taken it
}

// keep says what the spot where a walk or a fall ends becomes.
type keep int

const (
	inPassing keep = iota
	asPlace
	asHome
)

func (c *Companion) settle(as keep) {
	if as == inPassing || !c.placed() {
		return
	}
	s := &c.stay
	s.place, s.settled, s.displaced, s.followed = c.here(), true, false, ""
	if c.node.airborne { // until it has landed
		s.place, s.settled = c.siteOf(c.groundBelow(c.at, 0)), false
	}
	if as == asHome {
		s.home = s.place
		c.tuck.relax()
	}
	c.world.revision++
}

// adoptOutput makes the output to which the user's choice has taken it that of its place.
func (c *Companion) adoptOutput() {
	_, connected := findOutput(c.world.outputs, c.stay.place.Output)
	switch {
	case !connected || c.stay.place.Output == c.output.Name:
	case c.stay.place.configured:
		c.stay.place.Output = c.output.Name
	default:
		c.settle(asPlace)
	}
}

// SetOutputs replaces the monitors. A companion whose own has gone moves to another, and returns with it.
func (w *World) SetOutputs(outputs []terrain.Output) {
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(o terrain.Output) bool { return o.Bounds.Empty() })
	for _, c := range w.companions {
		if _, alive := findOutput(outputs, c.output.Name); !alive {
			w.letGo(c)
		}
	}
	for name := range w.unseen {
		if _, alive := findOutput(outputs, name); !alive {
			delete(w.unseen, name)
		}
	}
	w.outputs = outputs
	w.rebuild()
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
	for _, c := range w.companions {
		before := c.edge.Window
		if i := slices.IndexFunc(layout.Windows, func(now terrain.Window) bool { return now.ID == before.ID }); i >= 0 {
			if now := layout.Windows[i]; now.Frame != before.Frame {
				change = PerchMoved
			} else if now.Focused && !before.Focused {
				change = max(change, PerchFocused)
			}
		}
	}
	moved := layout.FocusedOutput != w.layout.FocusedOutput
	if w.layout, w.focused = layout, layout.Focused(); moved {
		w.timeFollow()
	}
	w.rebuild()
	return change
}

func (w *World) rebuild() {
	w.edges = terrain.Edges(w.edges[:0], w.outputs, w.layout)
	for _, c := range w.companions {
		c.keepFooting()
	}
	w.reconsider()
}

// keepFooting fits a companion to the desktop as it is now. Its spot is kept,
// moves with its edge, passes to an edge in the same spot, or is lost.
func (c *Companion) keepFooting() {
	w, s := c.world, &c.stay
	if len(w.outputs) == 0 {
		c.output, c.edge, s.displaced = terrain.Output{}, terrain.Edge{}, true
		c.send(relocate, resting)
		return
	}
	if c.node.carried {
		c.carryTo(c.at)
		return
	}
	if s.place.configured && s.place.Output == "" {
		s.place.Output = c.outputFor(s.place).Name
		s.home = s.place
	}
	sameOutput := slices.Contains(c.allowed(), c.output)
	if sameOutput && (c.node.final || c.edge.Owner == terrain.Frame && c.paused()) {
		return // its window is only covered for now, and will be there again afterwards
	}
	to, found := c.find(s.place)
	_, connected := findOutput(w.outputs, s.place.Output)
	back := found && (connected || s.followed != "")
	returns := back && s.displaced && !c.holdsStill() && c.agenda.place.aim == nothing
	if sameOutput && (c.node.airborne || c.node.ownFooting && (found || !s.settled)) && !returns {
		c.slideTo(spot{at: c.confine(c.at)}) // it may have grown
		c.state.groundChanged(c)
		return
	}
	if returns || !c.placed() || found && s.settled {
		s.settled = found
		c.agenda.outing = outing{}
	} else {
		s.settled = false
		to, found = c.find(c.here())
	}
	s.displaced = !back || s.displaced && !returns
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
func (c *Companion) shiftTo(to spot) {
	before, distance := c.edge, to.at.sub(c.at).length()
	if holdOf(to.edge) != holdOf(before) || to.edge.Window.ID != before.Window.ID || c.nearestOutput(to.at) != c.output && before.Window.ID == 0 {
		if distance > holdRange || c.postureOn(to.edge) != c.postureOn(before) {
			c.setDown(to, returnTime)
			return
		}
	}
	if distance < 1 {
		to.at = c.at // a walk may be between two pixels
	}
	if c.slideTo(to); distance >= 1 && distance < rideStep && before.Window.Floating {
		c.slide.lasts = rideTime
	}
	if s := &c.stay; s.settled && to.edge.Owner == terrain.Frame {
		if s.home == s.place {
			s.home = c.here()
		}
		s.place = c.here()
	}
	if now := to.edge.Window; now.ID == before.Window.ID && now.Focused && !before.Window.Focused {
		c.feel(species.SurfaceAction, emotePriority)
	}
}

// loseHold lets go of what is no longer there. If that cannot come back, where it lands is its place.
func (c *Companion) loseHold() {
	s, lands := &c.stay, inPassing
	if place := s.place; place.Hold == HoldNothing || place.Hold == "" && !place.configured || place.window != 0 && !c.world.layout.Has(place.window) {
		if lands = asPlace; s.home == place {
			lands = asHome
		}
	}
	if on, found := c.edgeAt(c.at, travelPosture(c.edge)); found {
		c.comeUp()
		c.slideTo(on)
		c.settle(lands)
		return
	}
	c.turnHome(false)
	c.fall(lands)
}

// appearAt puts it on an output that is new or has changed, where no slide would make sense.
func (c *Companion) appearAt(to spot, holds bool) {
	before := c.output.Name
	if !holds {
		to = c.groundBelow(to.at, 0)
	}
	c.comeUp()
	c.moveTo(to)
	c.turnHome(false)
	if posture := c.postureOn(to.edge); posture != c.posture {
		c.posture = posture
		c.redraw()
	}
	c.send(relocate, resting)
	c.slide, c.squeeze = slide{}, squeeze{}
	c.tuck.surface()
	if c.output.Name != before {
		c.appear()
	}
}

// timeFollow starts the wait for the focus to stay on its output.
func (w *World) timeFollow() {
	if w.followAt = never; slices.ContainsFunc(w.companions, func(c *Companion) bool { return c.choices.Follow }) {
		w.followAt = w.now + followAfter
	}
}

// follow takes those who follow the focus to its output, and to their place there.
func (w *World) follow() {
	w.followAt = never
	for _, c := range w.companions {
		output, allowed := findOutput(c.allowed(), w.layout.FocusedOutput)
		switch {
		case !c.choices.Follow || !allowed || output == c.output:
		case c.holdsStill() || c.node.airborne || c.agenda.place.aim != nothing:
			w.timeFollow()
		default:
			c.stay.followed, c.agenda.outing = output.Name, outing{}
			to, found := c.find(c.stay.place)
			if !found || c.nearestOutput(to.at) != output {
				to, found = c.findHome(output, c.stay.place.slot), false
			}
			c.setDown(to, returnTime)
			c.stay.settled, c.stay.displaced = found, false
		}
	}
	w.reconsider()
}
