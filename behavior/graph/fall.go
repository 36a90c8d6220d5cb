package graph

import (
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/motion"
	"mochi/behavior/place"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Speeds are per second, at the default size.
const (
	maxFall    = 1100.0
	maxThrow   = 1800.0
	airDrag    = 0.8
	edgeBounce = 0.4
	smoulder   = 2 * time.Second
)

var (
	falling = &Node{Name: "falling", Reports: Falling, Moves: true, Airborne: true}
	// puffed is the end of a fatal fall, and the return from it.
	puffed = &Node{Name: "puffed", Reports: Puffed}
)

// Drop is how a fall begins.
type Drop struct {
	From, Velocity terrain.Vec
	Keep           place.Keep // what the spot where it lands becomes
	Fatal          bool
	ByGravity      bool // else it has lost its hold, and falls without
}

// Fall lets go of whatever it holds.
func (m *Machine) Fall(d Drop) {
	f, pace := m.f, m.f.Art.Pace()
	why := mind.Intent{Priority: mind.TransitionPriority, Keep: d.Keep, Discreet: f.Small() && d.Keep == place.InPassing}
	m.change(drop, why, func() state {
		letGo, then := f.LetGo(species.ClipFall), figure.Playback{}
		f.MoveTo(terrain.Spot{At: d.From})
		f.Posture = figure.Standing
		play := f.ForRole(species.ClipFall)
		if d.Fatal {
			play = f.ForRole(species.ClipCry)
		}
		if f.Play.Clip == play.Clip {
			play.Frame = f.Play.Frame
		}
		play = play.Forever()
		if letGo.Clip != nil {
			play, then = letGo, play
		}
		f.Show(play)
		physics := motion.Physics{Gravity: motion.Gravity * pace, MaxFall: maxFall * pace, Drag: terrain.Vec{X: airDrag}, Bounce: edgeBounce}
		return &flight{twoClips: twoClips{second: then}, Flight: motion.Flight{Physics: physics, Velocity: d.Velocity.AtMost(maxThrow * pace), Reached: m.now()}, drop: d}
	})
}

type flight struct {
	twoClips
	motion.Flight
	drop Drop
	hit  terrain.Spot
}

func (*flight) yield(*Machine, mind.Priority)      {}
func (*flight) glides() bool                       { return true }
func (s *flight) flow(m *Machine, _ time.Duration) { s.hit, m.Ended = s.Fly(&m.f.Body) }

func (*flight) join(f *figure.Figure, role string) (first, second figure.Playback) {
	if role == species.ClipPickup { // caught in the air, it is off its feet already
		first = f.ForRole(role).InAHurry()
		_, first.Frame = first.Clip.Shown()
	}
	return first, second
}

// GroundChanged tells one who falls that the edges, or its gravity, are not what they were.
func (m *Machine) GroundChanged(gravity bool) {
	f := m.f
	s, falls := m.state.(*flight)
	switch ground := f.Ground.Below(f.At, motion.LedgeSnap); {
	case !falls:
	case s.drop.ByGravity && !gravity:
		s.hit, m.Ended = f.Ground.SpotAt(f.Ground.Confine(terrain.VecOf(f.At.Point())), terrain.Below), true
	case ground.Edge.Owner == terrain.Frame && ground.At.Y < f.At.Y && s.Velocity.Y >= 0:
		f.SlideTo(terrain.Spot{At: ground.At}) // it passed a window's top before that was known
	}
}

// Course gives where it is and how fast it flies. A fall that has ended is at what it hit.
func (m *Machine) Course() (terrain.Spot, terrain.Vec) {
	const moment = 10 * time.Millisecond
	f := m.f
	switch s, falls := m.state.(*flight); {
	case falls && m.Ended:
		return s.hit, terrain.Vec{}
	case falls:
		return f.Spot, s.Velocity
	case m.Airborne && !m.Ended:
		return terrain.Spot{At: f.Feet()}, f.Leap.Offset(m.now() + moment).Sub(f.Leap.Offset(m.now())).Times(1 / moment.Seconds())
	}
	return f.Spot, terrain.Vec{}
}

// Land follows a fall that has ended. With gravity, a fatal one ends in a puff.
func (m *Machine) Land(gravity bool) {
	f := m.f
	on, _ := m.Course()
	if s, falls := m.state.(*flight); !falls || !s.drop.Fatal || !gravity {
		m.putDown(land, on, mind.TransitionPriority, motion.SlideTime)
		return
	}
	m.change(burn, mind.Intent{Priority: mind.TransitionPriority}, func() state {
		f.MoveTo(on)
		puff, rekindle := f.ForRole(species.ClipPuff), f.ForRole(species.ClipRekindle)
		_, puff.LingerOn = puff.Clip.Shown()
		puff.Linger = max(smoulder-puff.Clip.Length()-rekindle.Clip.Length(), 0)
		f.Show(puff)
		return &twoClips{second: rekindle}
	})
}
