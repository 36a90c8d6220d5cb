package perform

import (
	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/terrain"
)

// takeStep has the states carry out the runner's act.
func (p *Performer) takeStep(why mind.Intent, goesOn bool) {
	r, s, before := p.runner, p.state, p.figure.At
	why.Routine, p.Stale = r.Running(), false
	p.mind.Pair.Stepped(&why)
	s.Step(r.Act(), why, goesOn)
	if s.Moves || p.figure.At != before {
		p.stay.Settled = false
	}
	if why.Aim != mind.PlayRoutine && !s.Moves && why.Keep != place.InPassing {
		p.arrive(why.Keep) // it was thrown or fell, and has come down
		s.Doing.Keep = place.InPassing
	}
	p.giveBirth()
}

func (p *Performer) arrive(keep place.Keep) {
	p.mind.Settle(keep, false)
	p.host.Think().Travel.NoteCrowding()
}

// Tumble has the pack's own fall take over from a routine whose edge has gone, and reports whether it does.
func (p *Performer) Tumble(keep place.Keep) bool {
	why := p.state.Doing
	why.Keep = max(why.Keep, keep)
	if !p.readyRunner(terrain.Vec{}) || !p.runner.LoseGround() {
		return false
	}
	p.takeStep(why, false)
	return true
}

// NextStep goes on after an act: to the next one, or to another routine unless anything else is due.
// A stop at idle would show its pose between the two.
func (p *Performer) NextStep(reached bool) {
	r, m, f := p.runner, p.host.Think(), p.figure
	r.See(p.situation())
	if p.landBy != clock.Never {
		p.end()
		return
	}
	if r.Next(reached) {
		p.takeStep(p.state.Doing, false)
		return
	}
	p.giveBirth()
	m.Pair.Finished()
	if doing := p.state.Doing; doing.Aim == mind.PlayScene && doing.Routine.Scene {
		p.noteRun(doing.Routine) // only now, since one that is cut short is to come again
	}
	rest, right := r.Rest()
	p.state.Pause(rest)
	f.FacesLeft = !right
	if !rest.InAir() || !p.stay.Gravity {
		p.arrive(p.state.Doing.Keep)
	}
	p.OfferScene(true)
	if m.Next().Aim != mind.Nothing || m.Held || m.Habits.InterruptRoutines() || !p.Start(mind.OwnRoutines.Intent, terrain.Vec{}) {
		p.end()
	}
}

// Steer checks the act under way against what else is wanted, and against its own conditions.
// It reports whether anything changed.
func (p *Performer) Steer(next mind.Intent) bool {
	s, now := p.state, p.figure.Clock.Now
	if p.graceEnds <= now {
		p.graceEnds, s.Doing.Priority = clock.Never, mind.AmbientPriority
	}
	if p.mustEnd(next) {
		p.landBy = min(p.landBy, now+landingTime)
	}
	if p.landBy <= now || p.landBy != clock.Never && (!s.Airborne || !p.stay.Gravity) {
		p.end()
		return true
	}
	pointer, _ := p.host.Pointer()
	if !p.Stale && (!s.Doing.Routine.Watches() || pointer == p.runner.Situation.Pointer) {
		return false
	}
	p.Stale = false
	p.runner.See(p.situation())
	switch verdict := p.runner.Check(); {
	case verdict == routine.Going:
		return false
	case verdict == routine.Changed:
		p.takeStep(s.Doing, true)
	case verdict == routine.Cut || p.runner.Act().Kind != routine.Stay || !p.figure.Play.LeadOut(now):
		p.NextStep(false)
	}
	return true
}

func (p *Performer) mustEnd(next mind.Intent) bool {
	s, m := p.state, p.mind
	if s.Doing.Aim == mind.PlayScene && next.WaitsForScene() {
		next = mind.Intent{}
	}
	switch {
	case p.runner.Forsaken:
		return true
	case m.Held: // it keeps a pose, so that a click can find its hotspot
		return s.Moves
	case next.Aim == mind.PlayRoutine:
		return false
	case next.Priority > mind.StandingPriority, m.Agenda.Sleep && !p.sleepy, m.Unseen:
		return true
	case p.graceEnds != clock.Never:
		return false
	case next.Priority > mind.AmbientPriority:
		return true
	case next.Priority == mind.AmbientPriority || p.host.Ducks() && (!s.Doing.Discreet || !p.figure.CanShrink()):
		return s.Doing.Aim != mind.PlayRoutine || !s.Moves // it may get to where it was sent
	}
	return (s.Doing.Aim == mind.OwnRoutine || s.Doing.Aim == mind.PlayScene) && !m.Habits.Freedom().Allows(s.Doing.Routine)
}

// end hands the companion back: to its edge, on which its clip plays out, or else to a fall.
func (p *Performer) end() {
	s, f, keep := p.state, p.figure, p.state.Doing.Keep
	spot, velocity := s.Course()
	f.Ground.Grips = f.Art.Grips()
	to := f.Ground.SpotAt(f.Ground.Confine(spot.At), terrain.Below)
	if track, fits := f.Ground.Track(&spot.Edge); fits {
		to = track.Spot(spot.At)
	}
	if to.InAir() && (p.stay.Gravity || f.Posture != figure.Standing) {
		p.stay.Settled = false
		s.Fall(graph.Drop{From: to.At, Velocity: velocity, Keep: keep, ByGravity: p.stay.Gravity})
		return
	}
	s.EndRoutine(to, !p.mind.Unseen && p.mind.Next().Priority < mind.DirectPriority)
	p.arrive(keep)
}

func (p *Performer) giveBirth() {
	r, output := p.runner, p.figure.Output
	if birth := r.Birth; birth != nil {
		r.Birth = nil
		feet := birth.At.Point().Sub(output.Bounds.Min)
		p.host.Multiply(&place.Place{Output: output.Name, Feet: feet, Extent: output.Bounds.Size(), Hold: terrain.HoldNothing}, birth)
	}
}
