package graph

import (
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

var (
	goodbye = &Node{Name: "goodbye", Reports: Reacting, Final: true}
	gone    = &Node{Name: "gone", Final: true, Gone: true}
)

// HurryOut cuts short what keeps it from saying goodbye, which it has done by that time.
func (m *Machine) HurryOut(by time.Duration) { m.sayGoodbye(overdue, by) }

func (m *Machine) sayGoodbye(on event, by time.Duration) {
	f := m.f
	m.change(on, mind.Intent{Aim: mind.SayGoodbye, Priority: mind.DirectPriority}, func() state {
		f.Posture = figure.Standing
		if m.Moves {
			f.MoveTo(terrain.Spot{At: m.from})
		}
		play := f.ForRole(species.ClipGoodbye)
		play.Tempo = float64(play.Length()) / float64(by-m.now())
		f.Show(play)
		return farewell{by: by}
	})
}

type farewell struct {
	oneShot
	by time.Duration
}

func (s farewell) deadline(*Machine) time.Duration { return s.by }

// Vanish has it gone at once.
func (m *Machine) Vanish() {
	m.change(vanish, mind.Intent{}, func() state { return oneShot{} })
}
