package perform

import (
	"fmt"
	"image"
	"strings"

	"mochi/behavior/clock"
	"mochi/behavior/mind"
	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Start starts the routine that was asked for, the one for being thrown, or one of its own choice.
func (p *Performer) Start(why mind.Intent, throw terrain.Vec) bool {
	m := p.mind
	if !p.readyRunner(throw) {
		return false
	}
	switch set := p.figure.Art.Routines; {
	case why.Aim == mind.PlayRoutine && p.runner.Start(why.Routine):
		p.graceEnds = p.figure.Clock.Now + routineGrace
		if why.Routine.Scene {
			p.graceEnds = p.figure.Clock.Now + sceneGrace
		}
	case why.Aim == mind.PlayScene && p.runner.StartScene(why.Routine):
		p.graceEnds = clock.Never
	case why.Aim == mind.PlayTogether && p.runner.StartScene(why.Routine):
		p.graceEnds = clock.Never
		if why.Priority > mind.AmbientPriority { // it was asked for
			p.graceEnds = p.figure.Clock.Now + sceneGrace
		} else if why.Routine.Gap > 0 {
			p.noteRun(why.Routine)
		}
	case why.Aim == mind.BeThrown && set.Thrown != "" && p.runner.Start(set.Find(set.Thrown)):
		p.graceEnds = clock.Never
	case why.Aim == mind.OwnRoutine && (!p.figure.Tucked() || p.figure.CanShrink()) && p.runner.Draw(m.Habits.Freedom()):
		p.graceEnds = clock.Never
		if p.host.Senses.Ambient == mind.Lively {
			m.Travel.Forget() // it is at home anywhere
		}
		if r := p.runner.Running(); r.Gap > 0 {
			p.noteRun(r)
		}
	default:
		return false
	}
	p.landBy, p.sleepy = clock.Never, m.Agenda.Sleep
	p.takeStep(why, false)
	return true
}

// Order has a routine start on request. For one that begins on a wall or a ceiling, it goes there first.
func (p *Performer) Order(r *routine.Routine) (err error) {
	f, m := p.figure, p.host.Think()
	_, seesPointer := p.host.Pointer()
	switch side := r.Needs(); {
	case m.Unseen && f.Placed():
		err = fmt.Errorf("%s is hidden or covered; it does %s only while you can see it", p.name, r.Name)
	case r.Invites():
		return m.Pair.Order(r)
	case r.Scene && side == routine.Floor && (f.Edge.Side != terrain.Below || f.Edge.Owner == terrain.Bar):
		err = m.OrderJourney(terrain.HoldFloor)
	case !f.Placed() || f.Edge.Owner == terrain.Bar:
		err = fmt.Errorf("%s has no room for %s; it must be on a screen, and out of the bar", p.name, r.Name)
	case side == routine.Ceiling && f.Edge.Side != terrain.Above:
		err = m.OrderJourney(terrain.HoldCeiling)
	case side == routine.Wall && !f.Edge.Side.IsWall() && 2*f.At.X < float64(f.Output.Bounds.Min.X+f.Output.Bounds.Max.X):
		err = m.OrderJourney(terrain.HoldLeft)
	case side == routine.Wall && !f.Edge.Side.IsWall():
		err = m.OrderJourney(terrain.HoldRight)
	case p.state.Moves || m.Agenda.Place.Aim != mind.Nothing || p.readyRunner(terrain.Vec{}) && p.runner.CanStart(r):
	case r.Chases() && !seesPointer:
		err = fmt.Errorf("%s has not seen the pointer yet, and %s follows the pointer; move the pointer over the companion first", p.name, r.Name)
	default:
		err = fmt.Errorf("%s cannot do %s where it is", p.name, r.Name)
	}
	if err == nil {
		m.Agenda.Act = mind.Intent{Aim: mind.PlayRoutine, Cause: species.Manual, Routine: r, Priority: mind.EmotePriority, Keep: place.AsPlace}
	}
	return err
}

// Hotspot gives the routine that a click at that point starts, or nil.
func (p *Performer) Hotspot(at image.Point) *routine.Routine {
	f := p.figure
	if p.runner == nil || f.Tucked() || f.Edge.Owner == terrain.Bar {
		return nil
	}
	click := terrain.VecOf(at).Sub(f.Contact())
	if f.Posture.WallLeft || f.FacesLeft && !f.Edge.Side.IsWall() {
		click.X = -click.X
	}
	return f.Art.Routines.Hotspot(strings.TrimSuffix(f.Play.Clip.Name, species.LeftSuffix), f.Zoom(), click)
}
