package behavior

import (
	"errors"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/gesture"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/perform"
	"mochi/behavior/place"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// No chain of decisions in one instant is longer than this, unless Mochi has a fault.
const maxRounds = 64

// Companion is one creature: its parts, and the one place where it decides.
type Companion struct {
	world   *World
	id      string
	markID  string // of the view of its mark
	choices Choices
	born    bool // a routine brought it out

	figure    *figure.Figure
	state     *graph.Machine
	mind      *mind.Mind
	stay      *place.Stay
	performer *perform.Performer
	voice     graph.Voice

	hover   gesture.Hover
	cursor  terrain.Vec // where it last saw the pointer
	friends map[*Companion]friendship

	// waited is what came next when the state was chosen. That does not cut the state short.
	waited     mind.Intent
	cameToRest bool
	visits     bool // it has come over to the focused output for a wait
	told       told
}

// Choices are the user's choices for one companion.
type Choices struct {
	Size         int
	Output       string // keeps it on that output while there is one
	Gravity      bool
	StayPut      bool
	ClickThrough bool
	Home         place.Home
	Follow       bool // go to the focused output
	Multiply     int  // how many more of its kind its routines may bring out
}

// think gives its mind, with the situation as it is now.
func (c *Companion) think() *mind.Mind {
	c.mind.Situation = mind.Situation{
		Doing: c.state.Doing, Moving: c.state.Moves, Asleep: c.state.Asleep, Dreams: c.state.Dreams() && !c.frozen(), Held: c.holdsStill(), Unseen: c.paused(),
		UnderPointer: c.underPointer(), StayPut: c.choices.StayPut, Cursor: c.cursor,
	}
	return c.mind
}

// deadline gives when the companion next needs the loop. It changes nothing.
func (c *Companion) deadline() time.Duration {
	if c.frozen() {
		return c.mind.Agenda.LeaveBy
	}
	return c.state.OnBeat(min(c.state.Deadline(), c.mind.Deadline(), c.figure.Deadline(), c.hover.Deadline(), c.habitDeadline(), c.performer.Deadline()))
}

func (c *Companion) habitDeadline() time.Duration {
	if !c.state.Free || c.holdsStill() {
		return clock.Never
	}
	return c.mind.Habits.Deadline()
}

// tick moves its parts on. What follows from that is decided afterwards.
func (c *Companion) tick() {
	c.figure.Advance()
	if c.hover.Deadline() <= c.world.clock.Now {
		c.hover.Cancel()
		c.mind.Habits.PutOff()
		c.think().Moves.Notice(species.CursorNearby, mind.EmotePriority)
	}
	c.state.Advance()
	c.performer.Stale = true
}

// frozen reports that it rests where nobody watches. Its clock then stands still.
func (c *Companion) frozen() bool {
	return c.state.Rests && c.figure.Play.LoopUntil == clock.Never && (c.paused() || c.world.awayFor() >= stillAfter)
}

// holdsStill reports a button down on it, a click pending or its menu open.
func (c *Companion) holdsStill() bool { return c.world.hand.Target == c.id || c.world.menuOwner == c }

// decide brings its state and its picture in line with what is wanted of it. It reports whether anything happened.
func (c *Companion) decide() (stirred bool) {
	f := c.figure
	f.Pointed = c.world.pointer.over == c || c.holdsStill()
	for round := 0; ; round++ {
		c.tell()
		c.sound()
		c.stay.Passing = c.mind.Agenda.Leaving() || c.state.Moves && f.Feet() == f.At
		if round == maxRounds {
			c.state.Refused = errors.New("internal error: a companion keeps changing its state")
			return false
		}
		if c.state.Gone || !c.decideOnce() {
			break
		}
		stirred = true
	}
	if c.ducks() && c.state.Doing.Discreet {
		f.Duck(c.state.NeedsBody() || c.mind.Travel.Out())
	} else {
		f.ComeUp()
	}
	if c.stay.Unsaved || c.performer.Unsaved || c.mind.Moves.Bond.Unsaved {
		c.stay.Unsaved, c.performer.Unsaved, c.mind.Moves.Bond.Unsaved = false, false, false
		c.world.revision++
	}
	return stirred
}

func (c *Companion) sound() {
	if sound := c.voice.Follow(c.state); sound != (graph.Sound{}) && !c.mind.Agenda.Sleep && !c.paused() && c.world.host.Sound != nil {
		c.world.host.Sound(c.id, sound)
	}
}

func (c *Companion) ducks() bool {
	return (c.mind.Manners.Ducks() || c.mind.Pair.Small()) && !c.holdsStill() && c.figure.Placed()
}

// decideOnce takes one decision, and reports whether there was one to take.
func (c *Companion) decideOnce() bool {
	s, m, changes := c.state, c.think(), c.state.Changes
	c.performer.KeepGrips()
	m.Advance()
	c.performer.OfferScene(m.Doing == mind.Resting)
	switch next := m.Next(); {
	case s.Ended:
		c.afterState()
	case s.Final:
	case m.Agenda.LeaveBy <= c.world.clock.Now:
		s.HurryOut(m.Agenda.StartGoodbye())
	case next.Aim == mind.PutThere && !m.Held:
		m.Agenda.Place = mind.Intent{}
		c.put(next)
		return true
	case c.performer.Performs() && (next.Aim == mind.PlayRoutine || next.Aim == mind.PlayTogether) && !s.Airborne && !m.Held:
		c.start(m.Take(next)) // it goes from one pose to the next, as it does by itself
		return true
	case c.performer.Performs():
		changed := c.performer.Steer(next)
		c.cameToRest = c.cameToRest || !c.performer.Performs()
		return changed
	case m.Held:
		s.Halt()
	case next.Continues(&s.Doing):
	case s.Asleep:
		c.start(m.WakeFor(next))
	case next.Aim == mind.AnswerClick && s.BreakOff():
		c.told = told{}
		c.start(c.think().Take(next))
	case s.Free:
		return c.startFromRest(next)
	default:
		c.makeWay(next)
	}
	return s.Changes != changes || s.Ended
}

// makeWay has the state yield to what waits, or to manners.
func (c *Companion) makeWay(next mind.Intent) {
	switch s := c.state; {
	case s.Doing.Lasts(): // what it follows has ended or been outranked, whatever comes next
		s.Yield(max(next.Priority, s.Doing.Priority))
	case next != c.waited:
		s.Yield(next.Priority)
	}
	if s := c.state; c.ducks() && !s.Doing.Discreet && s.Doing.Priority == mind.AmbientPriority {
		s.Yield(mind.AmbientPriority)
	}
}

// startFromRest starts the highest intent, by way of the posture that it needs, or else a habit.
func (c *Companion) startFromRest(next mind.Intent) bool {
	s, m := c.state, c.mind
	habitsDue := s.CameRound || c.habitDeadline() <= c.world.clock.Now && !c.frozen()
	s.CameRound = false
	switch posture := m.PostureFor(&next); {
	case posture != c.figure.Posture:
		s.Shift(posture, next.Priority)
	case next.Aim != mind.Nothing:
		c.start(m.Take(next))
	case c.cameToRest:
		c.cameToRest = false
		c.noticeFriends()
	case habitsDue:
		for plan := range m.Habits.Due {
			if c.start(plan) {
				break
			}
		}
	default:
		return false
	}
	return true
}

// start carries out a plan, and reports whether anything came of it.
func (c *Companion) start(plan mind.Plan) bool {
	started := c.state.Start(plan) || plan.Action == mind.Perform && c.performer.Start(plan.Intent, terrain.Vec{})
	if plan.Aim == mind.ShowDone || plan.Aim == mind.ShowFailed {
		c.world.work.Shown(max(c.world.clock.Now+c.figure.Play.Length(), plan.Until))
	}
	c.waited = c.think().Next()
	return started
}

// afterState picks what follows a state that has run its course.
func (c *Companion) afterState() {
	s, m := c.state, c.mind
	c.waited = mind.Intent{}
	switch {
	case c.performer.Performs():
		c.performer.NextStep(true)
		c.cameToRest = c.cameToRest || !c.performer.Performs()
	case s.Final:
		s.Vanish()
	case s.Airborne:
		keep := s.Doing.Keep
		s.Land(c.choices.Gravity)
		m.Settle(keep, false)
		c.think().Travel.NoteCrowding()
	case s.Travels && s.Start(m.Travel.AfterLeg()):
	default:
		s.Finish()
		c.cameToRest = true
	}
}

func (c *Companion) view() figure.View {
	w := c.world
	v := c.state.View(w.hand.Target == c.id && !w.hand.Dragging(), !w.senses.ReducedMotion)
	v.ID, v.First, v.ClickThrough = c.id, c == w.companions[0], c.choices.ClickThrough || c.mind.Agenda.Leaving()
	return v
}
