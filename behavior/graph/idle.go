package graph

import (
	"mochi/behavior/mind"
	"mochi/behavior/species"
)

// idle is rest, in any posture. Everything that is asked for or comes of habit starts here.
var idle = &Node{Name: "idle", Reports: Idle, Free: true, Rests: true, looks: true}

type atRest struct{ oneShot }

func (m *Machine) rest() state {
	m.f.Show(m.f.ForRole(species.ClipIdle).Forever())
	return atRest{}
}

func (atRest) yield(*Machine, mind.Priority) {}

func (atRest) nextFrame(m *Machine) {
	m.nextLoopFrame()
	m.CameRound = m.f.Play.CameRound()
}

// NeedsBody reports that what it does cannot be shown in a peek. What it began while small, it ends so.
func (m *Machine) NeedsBody() bool {
	return m.Moves || m.Doing.Routine != nil || m.f.Small() && !m.Rests
}

// Finish leaves a state that has ended.
func (m *Machine) Finish() { m.change(done, mind.Resting, m.rest) }

// BreakOff ends what it does for the answer to a click, and reports whether it could.
func (m *Machine) BreakOff() bool {
	can := m.next(click) != nil
	if can {
		m.change(click, mind.Intent{Priority: mind.DirectPriority}, m.rest)
	}
	return can
}

// Relocate ends a state that cannot go on where it has suddenly been put, and reports whether it was one.
func (m *Machine) Relocate() bool {
	stops := m.next(relocate) != nil
	if stops {
		m.change(relocate, mind.Resting, m.rest)
	}
	return stops
}

// Reload shows the art of a pack that has changed. A sleeper sleeps on, and one in the hand stays there.
func (m *Machine) Reload() {
	switch {
	case m.Carried:
		m.change(reload, m.Doing, m.hold)
	case m.Asleep:
		m.change(reload, m.Doing, m.sleep)
	default:
		m.change(reload, mind.Resting, m.rest)
	}
}
