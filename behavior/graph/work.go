package graph

import (
	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/species"
)

var (
	working = &Node{Name: "working", Reports: Working, Rests: true, loops: true}
	// waiting waves once and then stands expectant. A pack's wait clip has the wave as its lead-in.
	waiting = &Node{Name: "waiting", Reports: Waiting, Rests: true, loops: true}
)

func (m *Machine) work(why mind.Intent) {
	m.change(busy, why, func() state {
		m.f.Show(m.f.ForRole(species.ClipWork).Forever())
		return &workLoop{}
	})
}

func (m *Machine) wait(why mind.Intent) {
	f := m.f
	m.change(wait, why, func() state {
		loop := f.ForRole(species.ClipWait).Forever()
		if f.Posture != figure.Standing || !f.Art.Has(species.ClipWave) || f.Art.Has(species.ClipWait) && loop.Clip.LoopFrom > 0 {
			f.Show(loop)
			return &workLoop{}
		}
		f.Show(f.ForRole(species.ClipWave).As(species.ClipWait))
		return &workLoop{twoClips{second: loop}}
	})
}

// workLoop keeps a loop going until the work changes.
type workLoop struct{ twoClips }

func (l *workLoop) nextFrame(m *Machine) {
	if m.f.Play.LoopUntil == clock.Never {
		m.nextLoopFrame()
	} else {
		l.twoClips.nextFrame(m)
	}
}

func (l *workLoop) yield(m *Machine, _ mind.Priority) {
	l.second = figure.Playback{}
	m.f.Play.Hurry(m.now())
}
