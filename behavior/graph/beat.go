package graph

import (
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/mind"
)

// Companions share their wake-ups by keeping to common beats, though each keeps its own rhythm.
const (
	// A resting frame this slow ends on restBeat, which nobody can see.
	slowFrame = 300 * time.Millisecond
	restBeat  = 200 * time.Millisecond
	// routineBeat is Shimeji's tick. Its poses last whole ticks.
	routineBeat = 40 * time.Millisecond
)

// nextLoopFrame is nextFrame for a resting loop.
func (m *Machine) nextLoopFrame() {
	p, now := &m.f.Play, m.now()
	p.Advance(now)
	if m.f.Clock.Company && p.Until != clock.Never && p.Until-now >= slowFrame {
		p.Until = p.Until.Round(restBeat)
	}
}

// keepsBeat reports one who lives by routines, is in company and is left to itself. Its frame must last whole beats, or the beat would stretch it.
func (m *Machine) keepsBeat() bool {
	f := m.f
	return f.Clock.Company && f.Art.Routines.Everyday() && m.Doing.Priority < mind.EmotePriority &&
		!f.Play.Hurried && f.Play.Current().Hold%routineBeat == 0
}

// stepsOnBeat reports a walk or a fall that moves once a beat, and so does not glide. A leap always glides.
func (m *Machine) stepsOnBeat() bool {
	return m.state.glides() && m.f.Leap.Until <= m.now() && m.keepsBeat()
}

// OnBeat puts a deadline off to the next beat, if it keeps the beat.
func (m *Machine) OnBeat(due time.Duration) time.Duration {
	if due == clock.Never || !m.keepsBeat() {
		return due
	}
	return (due + routineBeat - 1).Truncate(routineBeat)
}
