package graph

import (
	"fmt"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/motion"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// While it moves by itself it asks for a tick this often, so that it lands and settles even if no frame is ever drawn.
const motionTick = 50 * time.Millisecond

// Machine is a figure in one state. When the state has run its course it says so, and the caller picks the next.
type Machine struct {
	*Node
	Doing mind.Intent // why it is in that state
	Ended bool
	// CameRound says that its rest has just reached the pose from which habits start.
	CameRound bool
	// Changes counts the changes of state. Refused is one that the table does not have, which is a fault in the caller.
	Changes int
	Refused error

	f       *figure.Figure
	state   state
	from    terrain.Vec   // where the feet were as the state began
	behind  time.Duration // the time that the state has yet to flow through
	steps   stepStates
	swing   motion.Swing
	tooHigh bool // to be dropped
}

// state is a node's data and conduct.
type state interface {
	// deadline gives when it next needs the loop, apart from its clip's frames. It changes nothing.
	deadline(*Machine) time.Duration
	// advance is called at that deadline, and must move it or end.
	advance(*Machine)
	// flow moves it through a stretch of time in which nothing was due.
	flow(m *Machine, elapsed time.Duration)
	// nextFrame is called when the frame on screen has had its time.
	nextFrame(*Machine)
	// yield says that something of that priority waits. It gets out without a pop, or not yet.
	yield(*Machine, mind.Priority)
	// halt asks it to stop moving as soon as it can.
	halt(*Machine)
	// join gives its own way from the pose on screen into a role, in up to two clips, if it has one.
	join(f *figure.Figure, role string) (first, second figure.Playback)
	// glides reports motion that is computed from time, and so needs every frame.
	glides() bool
}

// New gives a machine at rest.
func New(f *figure.Figure) *Machine {
	m := &Machine{Node: idle, Doing: mind.Resting, f: f}
	m.state = m.rest()
	return m
}

// change is the only way into a state. While enter starts the new one's clip, the machine is still in the old one.
func (m *Machine) change(on event, why mind.Intent, enter func() state) {
	f, to := m.f, m.next(on)
	if to == nil {
		m.Refused = fmt.Errorf("the state graph has no way from %s on %q", m.Name, on)
		return
	}
	if m.Node == burrowing {
		f.Surface()
	}
	if !why.Discreet {
		f.ComeUp()
	} else if f.Tucked() && (to.Moves || why.Routine != nil) {
		f.Duck(true) // before the state measures its steps
	}
	drawn, seat := f.Drawn(), f.Seat()
	m.from, f.Leap = f.Feet(), motion.Leap{}
	m.state = enter()
	m.Node, m.Doing, m.Ended, m.behind = to, why, false, 0
	m.Changes++
	if !to.Moves {
		f.AwaitRise()
	}
	if f.Play.Posture != figure.Dangling {
		drawn = drawn.Add(seat)
	}
	f.Slide(drawn.Sub(f.Drawn()))
}

// Start carries out a plan, and reports whether there was one. Routines start by Step.
func (m *Machine) Start(plan mind.Plan) bool {
	switch plan.Action {
	case mind.React:
		m.react(plan)
	case mind.Jump:
		m.jump(plan)
	case mind.Type:
		m.typeOn(plan.Intent)
	case mind.Walk:
		m.walk(plan)
	case mind.Turn:
		m.turn(plan)
	case mind.Burrow:
		m.burrow(plan)
	case mind.Doze:
		m.doze(plan.Intent)
	case mind.Wake:
		m.wake(plan.Intent)
	case mind.Work:
		m.work(plan.Intent)
	case mind.Wait:
		m.wait(plan.Intent)
	case mind.Land:
		m.SetDown(m.f.Spot, motion.SlideTime)
	case mind.Leave:
		m.sayGoodbye(leave, plan.Until)
	default:
		return false
	}
	return true
}

// Deadline gives when Advance is next needed. It changes nothing.
func (m *Machine) Deadline() time.Duration {
	due := min(m.f.Play.Until, m.state.deadline(m))
	if m.stepsOnBeat() {
		due = min(due, m.now().Truncate(routineBeat)+routineBeat)
	} else if m.Glides() {
		due = min(due, m.now().Truncate(motionTick)+motionTick)
	}
	return due
}

// Advance does what is due.
func (m *Machine) Advance() {
	switch {
	case m.Ended:
	case m.state.deadline(m) <= m.now():
		m.state.advance(m)
	case m.f.Play.Until <= m.now():
		m.state.nextFrame(m)
	}
}

// Flow moves it through a stretch of time in which nothing was due.
func (m *Machine) Flow(elapsed time.Duration) {
	m.behind += elapsed
	if m.Ended || m.stepsOnBeat() && m.now()%routineBeat != 0 {
		return
	}
	m.state.flow(m, m.behind)
	m.behind = 0
}

// Yield says that something of that priority waits. The state gets out without a pop, or not yet.
func (m *Machine) Yield(p mind.Priority) { m.state.yield(m, p) }

// Halt asks it to stop moving as soon as it can.
func (m *Machine) Halt() { m.state.halt(m) }

// Glides reports motion that is computed from time, and so needs every frame.
func (m *Machine) Glides() bool { return m.f.Gliding() || m.state.glides() && !m.stepsOnBeat() }

// Dreams reports that it is fast asleep.
func (m *Machine) Dreams() bool { return m.Asleep && m.Rests }

// View gives the picture. Pressed says that a click on it has not been answered yet.
func (m *Machine) View(pressed, swings bool) figure.View {
	f := m.f
	v := f.View()
	v.Dent, v.Asleep, v.Gliding = v.Dent || pressed, m.Dreams(), m.Glides()
	v.Moving = m.Moves || v.Gliding
	switch {
	case m.loops || m.Doing.Routine != nil:
		v.Rest, v.Turned = [2]*species.Clip{f.Play.Clip}, v.Mirror
	case m.looks:
		f.ShowLook(&v)
	case m.Carried && f.Play.Role == species.ClipHeld && swings:
		degree, left := m.swing.Lean(f.At.X)
		f.ShowLean(&v, degree, left)
	}
	return v
}

func (m *Machine) now() time.Duration { return m.f.Clock.Now }

// oneShot is the plainest state: it plays its clip once, and hurries for what ranks as high.
// The others embed it, and say only what they do differently.
type oneShot struct{}

func (oneShot) deadline(*Machine) time.Duration { return clock.Never }
func (oneShot) advance(m *Machine)              { m.Ended = true }
func (oneShot) flow(*Machine, time.Duration)    {}
func (oneShot) halt(*Machine)                   {}
func (oneShot) glides() bool                    { return false }
func (oneShot) nextFrame(m *Machine)            { m.Ended = !m.f.Play.Advance(m.now()) }

func (oneShot) join(*figure.Figure, string) (first, second figure.Playback) { return first, second }

func (oneShot) yield(m *Machine, p mind.Priority) {
	if p >= m.Doing.Priority {
		m.f.Play.Hurry(m.now())
	}
}

// twoClips is oneShot with a second clip, which may be missing, after the first.
type twoClips struct {
	oneShot
	second figure.Playback
}

func (s *twoClips) nextFrame(m *Machine) { m.Ended = !s.goOn(m.f) }

// goOn shows the next frame, or reports false at the end of both clips.
func (s *twoClips) goOn(f *figure.Figure) bool {
	if f.Play.Advance(f.Clock.Now) {
		return true
	}
	if s.second.Clip == nil {
		return false
	}
	s.second.Hurried = s.second.Hurried || f.Play.Hurried
	f.Show(s.second)
	s.second = figure.Playback{}
	return true
}

// hurryForTheHand is the yield of a state that is itself on the way to what waits.
func (m *Machine) hurryForTheHand(p mind.Priority) {
	if p == mind.DirectPriority {
		m.f.Play.Hurry(m.now())
	}
}
