package graph

import (
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/terrain"
)

// burrowTime is how long it stays out of sight.
const burrowTime = 700 * time.Millisecond

// burrowing takes one who has ducked right behind its edge, and brings it up again, perhaps further on.
var burrowing = &Node{Name: "burrowing", Reports: Reacting}

func (m *Machine) burrow(plan mind.Plan) {
	m.change(burrow, plan.Intent, func() state {
		m.f.Submerge()
		return &tunnel{way: plan.To.At.Sub(m.f.At), until: m.now() + figure.SinkTime + burrowTime}
	})
}

type tunnel struct {
	oneShot
	way   terrain.Vec
	until time.Duration
}

func (t *tunnel) deadline(*Machine) time.Duration { return t.until }
func (*tunnel) nextFrame(m *Machine)              { m.nextLoopFrame() }
func (*tunnel) yield(m *Machine, _ mind.Priority) { m.Ended = true }

func (t *tunnel) advance(m *Machine) {
	if f, length := m.f, t.way.Length(); length > 0 && f.Submerged() {
		f.Follow(t.way.Times(1/length), float64(int(length)))
	}
	m.Ended = true
}
