package graph

import (
	"math"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/motion"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	maxArc = 120.0
	// A clip that joins two edges holds on to each for this share of its time, and moves only in between.
	gripShare = 1.0 / 3
	// letGoTime is how long its paws stay on an edge when it lets go, or takes hold, in a hurry.
	letGoTime = 2 * figure.HurriedHold
)

var (
	// jumping plays a clip over an arc, which ends where it began unless it is a pounce.
	jumping = &Node{Name: "jumping", Reports: Jumping, Moves: true}
	// turning takes it from one edge to another: round a corner, in a hop, or failing those in a leap.
	turning = &Node{Name: "turning", Reports: Walking, Moves: true, Travels: true}
	// leaping is a routine's jump to a target.
	leaping = &Node{Name: "leaping", Reports: Jumping, Moves: true, Airborne: true}
)

// arc plays its clips while the body makes a leap.
type arc struct {
	twoClips
	ends  time.Duration
	still bool // only the posture changes
	lands bool // it is set down afterwards
}

func (a *arc) deadline(*Machine) time.Duration { return a.ends }
func (a *arc) glides() bool                    { return !a.still }
func (*arc) yield(*Machine, mind.Priority)     {}

func (a *arc) nextFrame(m *Machine) {
	if !a.goOn(m.f) {
		m.f.Play.Until = clock.Never // the last frame stays until it is across
	}
}

func (a *arc) advance(m *Machine) {
	m.Ended = true
	if a.lands {
		m.putDown(setDown, m.f.Spot, m.Doing.Priority, motion.SlideTime)
	}
}

// jump keeps the first and the last of three frames or more on the ground: the crouch and the landing.
func (m *Machine) jump(plan mind.Plan) {
	f, now := m.f, m.now()
	m.change(jump, plan.Intent, func() state {
		if !plan.To.InAir() {
			f.FacesLeft = plan.To.At.X < f.At.X || plan.To.At.X == f.At.X && f.FacesLeft
			f.MoveTo(plan.To)
		}
		play := m.clipFor(plan)
		// As long as a real throw to that height would take, and a little floatier.
		flight := clock.Seconds(2.3 * math.Sqrt(2*plan.Height/motion.Gravity))
		aloft, ends := clock.Passage{Began: now, Until: now + flight}, now+flight
		if first, last := play.Clip.Shown(); plan.Clip != species.ClipIdle && last-first >= 2 {
			frames := play.Clip.Frames
			middle := species.Length(frames[first+1 : last])
			aloft.Began += frames[first].Hold
			aloft.Until = aloft.Began + min(max(flight, middle), 2*flight)
			ends = aloft.Began + max(flight, middle) + frames[last].Hold
			play.LingerOn, play.Linger = last-1, max(flight-middle, 0)
		}
		f.Leap = motion.Leap{Passage: aloft, Back: m.from.Sub(f.At), Arc: min(plan.Height*f.Art.Pace(), f.Headroom(f.At.Y))}
		f.Show(play)
		return &arc{ends: ends}
	})
}

func (m *Machine) turn(plan mind.Plan) {
	f, now := m.f, m.now()
	m.change(turn, plan.Intent, func() state {
		way, before, height := plan.To.At.Sub(m.from), f.Posture, f.Box().Height
		if way.X != 0 && !f.Edge.Side.IsWall() {
			f.FacesLeft = way.X < 0
		}
		anchor := f.Anchor()
		f.MoveTo(plan.To)
		shift := f.Anchor().Sub(anchor) // a small one has further to go
		f.Posture = f.Art.PostureOn(&f.Edge)

		first, second := f.Joins(before, f.Posture)
		var grip time.Duration
		if second.Clip == nil {
			grip = time.Duration(gripShare * float64(first.Length()))
		}
		letGo := f.Own(before, species.ClipPutDown)
		if takeHold := f.Own(f.Posture, species.ClipPutDown); second.Clip != nil && letGo.Clip != nil && takeHold.Clip != nil {
			// Two joins meet in the standing pose, and between these edges there is nothing to stand on.
			first, second = letGo.As(first.Role).Reversed().InAHurry(), takeHold.As(second.Role).InAHurry()
			grip = min(letGoTime, first.Length(), second.Length())
		}
		// As long as a fall over that distance would take.
		flight := clock.Seconds(math.Sqrt(2.5 * way.Length() / motion.Gravity))
		a := &arc{ends: now + max(flight, first.Length()+second.Length(), 2*grip+motion.SlideTime), still: way.Add(shift) == terrain.Vec{}}
		a.lands = way.Length() > terrain.HopReach*height || first.Clip == nil && way.Length() > motion.HoldRange
		aloft := clock.Passage{Began: now + grip, Until: a.ends - grip, SpeedsUp: way.Y >= 0}
		if a.lands {
			f.Posture, aloft.Began = figure.Standing, now
			first, second = f.ForRole(species.ClipPickup).InAHurry(), f.ForRole(species.ClipFall).Forever()
			if letGo.Clip != nil {
				first, aloft.Began = letGo.As(species.ClipPickup).Reversed().InAHurry(), now+letGoTime
			}
			aloft.Until, a.ends = aloft.Began+flight, aloft.Began+flight
		} else if first.Clip == nil {
			first = f.ForRole(species.RoleIn)
		}
		f.SqueezeDuring(aloft) // or it would be too large for where it is, by the screen's edge
		// The arc stays on screen, also at its higher end.
		f.Leap = motion.Leap{Passage: aloft, Back: way.Add(shift).Times(-1), Arc: min(math.Abs(way.X)/3, f.Headroom(min(m.from.Y, f.At.Y)), maxArc)}
		a.second = second
		f.Show(first)
		return a
	})
}
