package graph

import (
	"cmp"
	"math"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/motion"
	"mochi/behavior/routine"
	"mochi/behavior/terrain"
)

const (
	// routineSpeed is in body heights a second, for a clip that has no speed.
	routineSpeed = 0.55
	// windDownTime is how long the clip of a routine that has been ended may take to play out.
	windDownTime = 400 * time.Millisecond
	// A scene has longer, so that its prop does not vanish.
	sceneWindDownTime = 4 * time.Second
)

// posing holds a routine's pose or loop, until the routine goes on.
var posing = &Node{Name: "posing", Reports: Idle}

var stepEvents = map[routine.Kind]event{
	routine.Stay: pose, routine.Look: pose, routine.Play: react, routine.Move: walk, routine.Jump: leap, routine.Fall: drop,
}

// Pause puts it on a spot between two steps, with the picture as it is. The caller goes on in the same instant.
func (m *Machine) Pause(at terrain.Spot) {
	m.change(step, m.Doing, func() state {
		m.f.MoveTo(at)
		return atRest{}
	})
}

// Step carries out a routine's act. One that goes on with another goal or clip keeps its frame and its speed.
func (m *Machine) Step(act routine.Act, why mind.Intent, goesOn bool) {
	f, before := m.f, m.f.Play
	if goesOn {
		_, act.Launch = m.Course()
	}
	m.Doing = why
	m.Pause(act.From)
	on := stepEvents[act.Kind]
	if act.Velocity != nil {
		on = walk
	}
	m.change(on, why, func() state {
		f.FacesLeft = !act.Right
		if act.Kind == routine.Look {
			f.Play.Until = clock.Never
			return oneShot{}
		}
		f.Posture = f.Art.PostureOn(&f.Edge)
		play := f.Named(act.Clip)
		if act.Kind != routine.Play {
			play = play.Forever()
		}
		if act.Velocity != nil {
			play.LoopUntil = max(play.LoopUntil-1, 0) // not for ever, or it would stay on a still picture's first velocity
		}
		f.Show(play)
		if goesOn && before.Clip == play.Clip {
			f.Play.Frame, f.Play.Until = before.Frame, before.Until
		}
		return m.move(&act)
	})
}

// stepStates are used again for each step. A chase changes its goal often, and must not allocate for that.
type stepStates struct {
	flight flight
	arc    arc
	paced  paced
}

// move gives the state that moves the body as an act says.
func (m *Machine) move(act *routine.Act) state {
	f, s, now := m.f, &m.steps, m.now()
	switch {
	case act.Kind == routine.Fall:
		physics := motion.Physics{Gravity: act.Gravity, MaxFall: routine.TopSpeed, Drag: act.Drag, Grips: true, Window: act.Window}
		s.flight = flight{Flight: motion.Flight{Physics: physics, Velocity: act.Launch, Reached: now}}
		return &s.flight
	case act.Kind == routine.Jump:
		way := act.To.At.Sub(f.At)
		headroom := min(f.At.Y, act.To.At.Y) - f.Box().Height - float64(f.Ground.Room(f.Output).Min.Y)
		height := terrain.Clamp(math.Abs(way.X)/6, 0, max(headroom, 0))
		aloft := clock.Passage{Began: now, Until: now + max(clock.Seconds((way.Length()+height/2)/act.Speed), motionTick), SpeedsUp: way.Y >= 0}
		f.MoveTo(act.To)
		f.Leap = motion.Leap{Passage: aloft, Back: way.Times(-1), Arc: height}
		s.arc = arc{ends: aloft.Until}
		return &s.arc
	case act.Kind == routine.Move || act.Velocity != nil:
		way := act.To.At.Sub(f.At)
		s.paced = paced{act: *act, direction: way.Times(1 / max(way.Length(), 0.01)), left: way.Length(), moved: now}
		s.paced.stepped = act.Velocity == nil && f.Play.Clip.Steps() > 0
		s.paced.schedule(m)
		return &s.paced
	}
	return oneShot{}
}

// paced is a routine's walk at the pace of its clip's velocities. It moves a few pixels at a time,
// which looks the same as a glide and wakes less. With no goal it drifts, and turns back where its way ends.
type paced struct {
	oneShot
	act          routine.Act
	direction    terrain.Vec
	left         float64 // the distance still to go
	moved, until time.Duration
	stepped      bool // it moves only with its frames, by their steps
}

func (p *paced) velocity(frame int) terrain.Vec {
	if p.act.Velocity == nil {
		return terrain.Vec{}
	}
	return p.act.Velocity[frame%len(p.act.Velocity)].Times(p.act.Unit).AtMost(routine.TopSpeed)
}

// pace gives the speed of the frame on screen. The velocities give the pace and the goal the direction, so it always gets there.
func (p *paced) pace(f *figure.Figure) float64 {
	var stride terrain.Vec
	for frame, to := f.Play.Clip.Loop(); frame < to; frame++ {
		stride = stride.Add(p.velocity(frame).Times(f.Play.Clip.Frames[frame].Hold.Seconds()))
	}
	if stride != (terrain.Vec{}) {
		return p.velocity(f.Play.Frame).Dot(stride) / stride.Length()
	}
	return min(cmp.Or(p.act.Speed, speedOf(f, f.Play.Clip, routineSpeed*f.Box().Height)), routine.TopSpeed)
}

func (p *paced) schedule(m *Machine) {
	const leastWay, fastestTick = 4, 40 * time.Millisecond
	speed := p.velocity(m.f.Play.Frame).Length()
	if p.act.Kind == routine.Move {
		speed = math.Abs(p.pace(m.f))
	}
	p.until = clock.Never
	speed *= m.f.Shrunk()
	if speed > 0 && !p.stepped {
		tick, left := max(clock.Seconds(min(leastWay/speed, 1)), fastestTick), min(m.f.Play.Until-m.now(), time.Minute)
		p.until = m.now() + left/time.Duration(max(math.Floor(float64(left)/float64(tick)+0.01), 1))
	}
}

func (p *paced) deadline(*Machine) time.Duration { return p.until }
func (p *paced) nextFrame(m *Machine)            { p.advance(m) }

func (p *paced) advance(m *Machine) {
	f, now := m.f, m.now()
	seconds := (now - p.moved).Seconds() * f.Shrunk() // a small one takes small steps
	p.moved = now
	switch {
	case p.stepped:
		f.Play.Advance(now)
		m.Ended = p.arrives(f, float64(f.Play.Current().Step)*f.Zoom())
	case p.act.Kind == routine.Move:
		m.Ended = p.arrives(f, p.pace(f)*seconds)
	default:
		p.drift(f, p.velocity(f.Play.Frame).Times(seconds))
	}
	if !m.Ended && f.Play.Until <= now {
		m.Ended = !f.Play.Advance(now)
	}
	p.schedule(m)
}

// arrives goes that far toward its goal, and reports whether it is there or can get no further.
func (p *paced) arrives(f *figure.Figure, far float64) bool {
	far = min(far, p.left)
	went := f.Follow(p.direction, far)
	p.left -= went
	return p.left < 0.001 || went < far-0.001
}

func (p *paced) drift(f *figure.Figure, way terrain.Vec) {
	forward := terrain.Vec{X: 1}
	if f.FacesLeft {
		forward.X = -1
	}
	stopped := false
	switch {
	case f.Edge.Side.IsWall():
		f.Follow(terrain.Vec{Y: 1}, way.Y)
	case f.InAir():
		free := f.At.Add(terrain.Vec{X: forward.X * way.X, Y: way.Y})
		f.At = f.Ground.Inside(free, f.Output, f.Ground.Room(f.Output))
		stopped = f.At.X != free.X
	default:
		stopped = f.Follow(forward, way.X) != way.X
	}
	if stopped {
		f.FacesLeft = !f.FacesLeft
		turned := f.Named(p.act.Clip)
		f.Play.Clip, f.Play.Mirror, f.Play.Frame = turned.Clip, turned.Mirror, min(f.Play.Frame, len(turned.Clip.Frames)-1)
	}
}

// EndRoutine leaves it at rest on a spot. If asked, it first hurries through the rest of its clip,
// which may lead back to the resting pose.
func (m *Machine) EndRoutine(at terrain.Spot, playOut bool) {
	f, play, why := m.f, m.f.Play, mind.Intent{Priority: m.Doing.Priority, Discreet: m.Doing.Discreet && m.f.Small()}
	until := m.now() + windDownTime
	if m.Doing.Routine.Scene {
		until, why.Discreet = m.now()+sceneWindDownTime, m.Doing.Discreet
	}
	playOut = playOut && !m.Moves && !m.Free && !m.Ended && play.Frame < len(play.Clip.Frames)-1
	m.change(step, mind.Resting, func() state {
		f.MoveTo(at)
		f.Posture = f.Art.PostureOn(&f.Edge)
		return m.rest()
	})
	if playOut {
		m.change(react, why, func() state {
			f.Play = play
			f.Play.Hurry(m.now())
			return &windDown{until: until}
		})
	}
}

type windDown struct {
	oneShot
	until time.Duration
}

func (w *windDown) deadline(*Machine) time.Duration { return w.until }
func (*windDown) yield(m *Machine, p mind.Priority) { m.Ended = p == mind.DirectPriority }
