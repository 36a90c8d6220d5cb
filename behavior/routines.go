package behavior

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	// A routine that was asked for runs this long before work or manners may end it.
	routineGrace, sceneGrace = 10 * time.Second, 20 * time.Second
	// One that must end has this long to come down.
	landingTime = 1500 * time.Millisecond
)

// life is what a companion keeps for its routines. The runner chooses the steps, and the states carry them out.
type life struct {
	runner *routine.Runner // nil for a species without any
	born   bool            // a routine brought it out
	stale  bool            // something has changed that the step's conditions may read
	sleepy bool            // the user's Sleep stood before the routine began

	graceEnds time.Duration
	landBy    time.Duration // Never, unless it is to end once it is down
}

// beginLife readies the runner, and has a newcomer start as its parent's routine says.
func (c *Companion) beginLife(memory Memory) {
	w, art := c.world, &c.figure.Art
	c.life.runner = nil
	if art.Routines != nil {
		c.life.runner = routine.NewRunner(art.ID, art.Routines, w.clock, w.budget)
	}
	c.mind.Pair.Open(&c.state.Doing, c.life.runner, func() bool { return c.readyRunner(terrain.Vec{}) })
	if c.mind.Scenes.Open(memory.Diary) {
		w.revision++
	}
	if birth := memory.Birth; birth != nil {
		c.life.born, c.figure.FacesLeft = true, birth.Left
		if first := art.Routines.Find(birth.Routine); first != nil {
			c.mind.Agenda.Act = mind.Intent{Aim: mind.PlayRoutine, Routine: first, Priority: mind.EmotePriority}
		}
	}
}

func (c *Companion) performs() bool { return c.state.Doing.Routine != nil }

// keepGrips lets it hold on to any edge while a routine runs, which brings its own clips for that.
func (c *Companion) keepGrips() {
	if f := c.figure; c.life.runner != nil && !c.performs() {
		f.Ground.Grips = f.Art.Grips()
	}
}

// situation gives how things stand, for the runner.
func (c *Companion) situation() routine.Situation {
	w, f := c.world, c.figure
	f.Ground.Grips = [4]bool{true, true, true, true}
	s := routine.Situation{Ground: &f.Ground, Output: f.Output, Right: !f.FacesLeft, Zoom: f.FullZoom(), Floats: !c.choices.Gravity}
	s.Date, s.Diary = w.host.Date(), c.mind.Scenes.Saved()
	s.Others, s.Partner = c.mind.Pair.Describe()
	s.Spot, s.Velocity = c.state.Course()
	s.Pointer, s.PointerKnown = c.pointerSeen()
	if c.performs() {
		s.Throw = c.life.runner.Situation.Throw
	}
	born := 0
	for _, other := range w.companions {
		if other.figure.Art.ID == f.Art.ID && !other.mind.Agenda.Leaving() {
			s.Count++
			if other.life.born {
				born++
			}
		}
	}
	s.MayMultiply = born < c.choices.Multiply && len(w.companions) < MaxCompanions
	return s
}

// pointerSeen gives where the pointer was last seen, if that was on the companion's output.
func (c *Companion) pointerSeen() (terrain.Vec, bool) {
	if p := &c.world.pointer; p.known && p.seen.In(c.figure.Output.Bounds) {
		return terrain.VecOf(p.seen), true
	}
	return terrain.Vec{}, false
}

// readyRunner shows the runner the situation. It reports false where no routine can run.
func (c *Companion) readyRunner(throw terrain.Vec) bool {
	r := c.life.runner
	if r == nil || !c.figure.Placed() || c.figure.Edge.Owner == terrain.Bar {
		return false
	}
	if situation := c.situation(); c.performs() {
		r.See(situation)
	} else {
		situation.Throw = throw
		r.Reset(situation)
	}
	return true
}

// startRoutine starts the routine that was asked for, the one for being thrown, or one of its own choice.
func (c *Companion) startRoutine(why mind.Intent, throw terrain.Vec) bool {
	l, m := &c.life, c.mind
	if !c.readyRunner(throw) {
		return false
	}
	switch set := c.figure.Art.Routines; {
	case why.Aim == mind.PlayRoutine && l.runner.Start(why.Routine):
		l.graceEnds = c.world.clock.Now + routineGrace
		if why.Routine.Scene {
			l.graceEnds = c.world.clock.Now + sceneGrace
		}
	case why.Aim == mind.PlayScene && l.runner.StartScene(why.Routine):
		l.graceEnds = clock.Never
	case why.Aim == mind.PlayTogether && l.runner.StartScene(why.Routine):
		l.graceEnds = clock.Never
		if why.Priority > mind.AmbientPriority { // it was asked for
			l.graceEnds = c.world.clock.Now + sceneGrace
		} else if why.Routine.Gap > 0 {
			c.noteRun(why.Routine)
		}
	case why.Aim == mind.BeThrown && set.Thrown != "" && l.runner.Start(set.Find(set.Thrown)):
		l.graceEnds = clock.Never
	case why.Aim == mind.OwnRoutine && (!c.figure.Tucked() || c.figure.CanShrink()) && l.runner.Draw(m.Habits.Freedom()):
		l.graceEnds = clock.Never
		if c.world.senses.Ambient == mind.Lively {
			m.Travel.Forget() // it is at home anywhere
		}
		if r := l.runner.Running(); r.Gap > 0 {
			c.noteRun(r)
		}
	default:
		return false
	}
	l.landBy, l.sleepy = clock.Never, m.Agenda.Sleep
	c.takeStep(why, false)
	return true
}

// offerScene puts a scene on the agenda, if this is a moment for one.
func (c *Companion) offerScene(atRest bool) {
	if m := c.mind; m.Scenes.Due(atRest) && c.readyRunner(terrain.Vec{}) {
		m.Scenes.Offer(c.life.runner.DrawScene(m.Habits.Freedom()))
	}
}

func (c *Companion) noteRun(r *routine.Routine) {
	c.mind.Scenes.Diary.Note(r, c.world.host.Date())
	c.world.revision++
}

// takeStep has the states carry out the runner's act.
func (c *Companion) takeStep(why mind.Intent, goesOn bool) {
	r, s, before := c.life.runner, c.state, c.figure.At
	why.Routine, c.life.stale = r.Running(), false
	c.mind.Pair.Stepped(&why)
	s.Step(r.Act(), why, goesOn)
	if s.Moves || c.figure.At != before {
		c.stay.Settled = false
	}
	if why.Aim != mind.PlayRoutine && !s.Moves && why.Keep != place.InPassing {
		c.arriveByRoutine(why.Keep) // it was thrown or fell, and has come down
		s.Doing.Keep = place.InPassing
	}
	c.giveBirth()
}

func (c *Companion) giveBirth() {
	r, output := c.life.runner, c.figure.Output
	if birth := r.Birth; birth != nil {
		r.Birth = nil
		at := &place.Place{Output: output.Name, Feet: birth.At.Point().Sub(output.Bounds.Min), Extent: output.Bounds.Size(), Hold: terrain.HoldNothing}
		c.world.host.Multiply(c.id, Memory{Place: at, Birth: birth})
	}
}

func (c *Companion) arriveByRoutine(keep place.Keep) {
	c.mind.Settle(keep, false)
	c.think().Travel.NoteCrowding()
}

// tumble has the pack's own fall take over from a routine whose edge has gone, and reports whether it does.
func (c *Companion) tumble(keep place.Keep) bool {
	why := c.state.Doing
	why.Keep = max(why.Keep, keep)
	if !c.readyRunner(terrain.Vec{}) || !c.life.runner.LoseGround() {
		return false
	}
	c.takeStep(why, false)
	return true
}

// nextStep goes on after an act: to the next one, or to another routine unless anything else is due.
// A stop at idle would show its pose between the two.
func (c *Companion) nextStep(reached bool) {
	r, m, f := c.life.runner, c.think(), c.figure
	r.See(c.situation())
	if c.life.landBy != clock.Never {
		c.endRoutine()
		return
	}
	if r.Next(reached) {
		c.takeStep(c.state.Doing, false)
		return
	}
	c.giveBirth()
	m.Pair.Finished()
	if doing := c.state.Doing; doing.Aim == mind.PlayScene && doing.Routine.Scene {
		c.noteRun(doing.Routine) // only now, since one that is cut short is to come again
	}
	rest, right := r.Rest()
	c.state.Pause(rest)
	f.FacesLeft = !right
	if !rest.InAir() || !c.choices.Gravity {
		c.arriveByRoutine(c.state.Doing.Keep)
	}
	c.offerScene(true)
	if m.Next().Aim != mind.Nothing || m.Held || m.Habits.InterruptRoutines() || !c.startRoutine(mind.OwnRoutines.Intent, terrain.Vec{}) {
		c.endRoutine()
	}
}

// steerRoutine checks the act under way against what else is wanted, and against its own conditions.
// It reports whether anything changed.
func (c *Companion) steerRoutine(next mind.Intent) bool {
	l, s, now := &c.life, c.state, c.world.clock.Now
	if l.graceEnds <= now {
		l.graceEnds, s.Doing.Priority = clock.Never, mind.AmbientPriority
	}
	if (next.Aim == mind.PlayRoutine || next.Aim == mind.PlayTogether) && !s.Airborne && !c.mind.Held {
		c.start(c.mind.Take(next)) // it goes from one pose to the next, as it does by itself
		return true
	}
	if c.mustEndRoutine(next) {
		l.landBy = min(l.landBy, now+landingTime)
	}
	if l.landBy <= now || l.landBy != clock.Never && (!s.Airborne || !c.choices.Gravity) {
		c.endRoutine()
		return true
	}
	pointer, _ := c.pointerSeen()
	if !l.stale && (!s.Doing.Routine.Watches() || pointer == l.runner.Situation.Pointer) {
		return false
	}
	l.stale = false
	l.runner.See(c.situation())
	switch verdict := l.runner.Check(); {
	case verdict == routine.Going:
		return false
	case verdict == routine.Changed:
		c.takeStep(s.Doing, true)
	case verdict == routine.Cut || l.runner.Act().Kind != routine.Stay || !c.figure.Play.LeadOut(now):
		c.nextStep(false)
	}
	return true
}

func (c *Companion) mustEndRoutine(next mind.Intent) bool {
	s, m := c.state, c.mind
	if s.Doing.Aim == mind.PlayScene && next.WaitsForScene() {
		next = mind.Intent{}
	}
	switch {
	case c.life.runner.Forsaken:
		return true
	case m.Held: // it keeps a pose, so that a click can find its hotspot
		return s.Moves
	case next.Aim == mind.PlayRoutine:
		return false
	case next.Priority > mind.StandingPriority, m.Agenda.Sleep && !c.life.sleepy, m.Unseen:
		return true
	case c.life.graceEnds != clock.Never:
		return false
	case next.Priority > mind.AmbientPriority:
		return true
	case next.Priority == mind.AmbientPriority || c.ducks() && (!s.Doing.Discreet || !c.figure.CanShrink()):
		return s.Doing.Aim != mind.PlayRoutine || !s.Moves // it may get to where it was sent
	}
	return (s.Doing.Aim == mind.OwnRoutine || s.Doing.Aim == mind.PlayScene) && !m.Habits.Freedom().Allows(s.Doing.Routine)
}

// endRoutine hands the companion back: to its edge, on which its clip plays out, or else to a fall.
func (c *Companion) endRoutine() {
	s, f, keep := c.state, c.figure, c.state.Doing.Keep
	spot, velocity := s.Course()
	f.Ground.Grips = f.Art.Grips()
	to := f.Ground.SpotAt(f.Ground.Confine(spot.At), terrain.Below)
	if track, fits := f.Ground.Track(&spot.Edge); fits {
		to = track.Spot(spot.At)
	}
	if to.InAir() && (c.choices.Gravity || f.Posture != figure.Standing) {
		c.stay.Settled = false
		s.Fall(graph.Drop{From: to.At, Velocity: velocity, Keep: keep, ByGravity: c.choices.Gravity})
		return
	}
	s.EndRoutine(to, !c.mind.Unseen && c.mind.Next().Priority < mind.DirectPriority)
	c.arriveByRoutine(keep)
	c.cameToRest = true
}

func (c *Companion) routineDeadline() time.Duration {
	if !c.performs() {
		return clock.Never
	}
	return min(c.life.runner.Deadline(), c.life.graceEnds, c.life.landBy)
}

// orderRoutine has a routine start on request. For one that begins on a wall or a ceiling, it goes there first.
func (c *Companion) orderRoutine(r *routine.Routine) (err error) {
	f, m := c.figure, c.think()
	_, seesPointer := c.pointerSeen()
	switch side := r.Needs(); {
	case m.Unseen && f.Placed():
		err = fmt.Errorf("%s is hidden or covered, and does %s only where it can be seen", c.id, r.Name)
	case r.Invites():
		return m.Pair.Order(r)
	case r.Scene && side == routine.Floor && (f.Edge.Side != terrain.Below || f.Edge.Owner == terrain.Bar):
		err = m.OrderJourney(terrain.HoldFloor)
	case !f.Placed() || f.Edge.Owner == terrain.Bar:
		err = fmt.Errorf("%s has no room for %s; it must be on a screen, and out of the bar", c.id, r.Name)
	case side == routine.Ceiling && f.Edge.Side != terrain.Above:
		err = m.OrderJourney(terrain.HoldCeiling)
	case side == routine.Wall && !f.Edge.Side.IsWall() && 2*f.At.X < float64(f.Output.Bounds.Min.X+f.Output.Bounds.Max.X):
		err = m.OrderJourney(terrain.HoldLeft)
	case side == routine.Wall && !f.Edge.Side.IsWall():
		err = m.OrderJourney(terrain.HoldRight)
	case c.state.Moves || m.Agenda.Place.Aim != mind.Nothing || c.readyRunner(terrain.Vec{}) && c.life.runner.CanStart(r):
	case r.Chases() && !seesPointer:
		err = fmt.Errorf("%s has not seen the pointer yet, and %s goes after it", c.id, r.Name)
	default:
		err = fmt.Errorf("%s cannot do %s where it is", c.id, r.Name)
	}
	if err == nil {
		m.Agenda.Act = mind.Intent{Aim: mind.PlayRoutine, Cause: species.Manual, Routine: r, Priority: mind.EmotePriority, Keep: place.AsPlace}
	}
	return err
}

// hotspot gives the routine that a click at that point starts, or nil.
func (c *Companion) hotspot(at image.Point) *routine.Routine {
	f := c.figure
	if c.life.runner == nil || f.Tucked() || f.Edge.Owner == terrain.Bar {
		return nil
	}
	click := terrain.VecOf(at).Sub(f.Contact())
	if f.Posture.WallLeft || f.FacesLeft && !f.Edge.Side.IsWall() {
		click.X = -click.X
	}
	return f.Art.Routines.Hotspot(strings.TrimSuffix(f.Play.Clip.Name, species.LeftSuffix), f.Zoom(), click)
}

// watchesPointer reports whether its routines need to know where the pointer is. One look serves a chase that is only ever asked for.
func (c *Companion) watchesPointer() bool {
	return c.performs() && c.state.Doing.Routine.Watches() || c.life.runner != nil && slices.ContainsFunc(c.figure.Art.Routines.Routines, func(r *routine.Routine) bool {
		return r.Chases() && (!c.world.pointer.known || r.Weight > 0 && c.mind.Habits.Freedom().Allows(r))
	})
}
