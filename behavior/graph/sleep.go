package graph

import (
	"cmp"

	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/species"
)

var (
	dozing   = &Node{Name: "dozing", Reports: FallingAsleep, Asleep: true}
	sleeping = &Node{Name: "sleeping", Reports: Sleeping, Asleep: true, Rests: true, loops: true}
	waking   = &Node{Name: "waking", Reports: Waking}
)

func (m *Machine) doze(why mind.Intent) {
	m.change(doze, why, func() state {
		m.f.Show(m.f.ForRole(cmp.Or(why.Clip, species.ClipDoze)))
		return drowse{}
	})
}

func (m *Machine) sleep() state {
	m.f.Show(m.f.ForRole(species.ClipSleep).Forever())
	return slumber{}
}

func (m *Machine) wake(why mind.Intent) {
	m.change(wake, why, func() state {
		role := cmp.Or(why.Clip, species.ClipWake)
		play, _ := m.state.join(m.f, role)
		if play.Clip == nil {
			play = m.f.ForRole(role)
		}
		play.Hurried = play.Hurried || why.Hurried
		m.f.Show(play)
		return oneShot{}
	})
}

type slumber struct{ oneShot }

func (slumber) nextFrame(m *Machine)          { m.nextLoopFrame() }
func (slumber) yield(*Machine, mind.Priority) {}

func (slumber) join(f *figure.Figure, role string) (first, second figure.Playback) {
	switch stands := f.Play.Posture == figure.Standing; {
	case !stands && role != species.ClipPutDown:
		// In another posture the sleep clip has its own way out.
		first = f.Play.As(species.ClipWake).Looping(0)
		first.Frame = max(first.Frame, first.Clip.LoopTo-1)
		if role == species.ClipPickup {
			first, second = first.As(role).InAHurry(), f.LetGo(role)
		}
	case !stands || role != species.ClipPickup:
	case f.Art.Has(species.ClipSleepPickup):
		first = f.ForRole(species.ClipSleepPickup).As(role)
	case f.Art.Has(species.ClipWake):
		first, second = f.ForRole(species.ClipWake).As(role).InAHurry(), f.ForRole(role)
	}
	return first, second
}

type drowse struct{ slumber }

func (drowse) nextFrame(m *Machine) {
	if !m.f.Play.Advance(m.now()) {
		m.change(done, m.Doing, m.sleep)
	}
}

func (d drowse) join(f *figure.Figure, role string) (first, second figure.Playback) {
	switch {
	case f.Play.Posture != figure.Standing:
	case !f.Play.Early():
		return d.slumber.join(f, role)
	case role == species.ClipWake:
		first = f.Play.Undone(role)
	case role == species.ClipPickup:
		first, second = f.Play.Undone(role), f.ForRole(role)
	}
	return first, second
}
