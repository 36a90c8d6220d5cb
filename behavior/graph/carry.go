package graph

import (
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/motion"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

var (
	pickingUp   = &Node{Name: "picking_up", Reports: Pickup, Carried: true, Moves: true}
	held        = &Node{Name: "held", Reports: Held, Carried: true, Moves: true}
	puttingDown = &Node{Name: "putting_down", Reports: PutDown}
)

// PickUp takes it into the hand where it is, by way of a clip if one is given.
func (m *Machine) PickUp(via string) {
	f := m.f
	m.change(grab, mind.Intent{Priority: mind.DirectPriority}, func() state {
		first, second := m.state.join(f, species.ClipPickup)
		letGo := f.LetGo(species.ClipPickup)
		f.MoveTo(terrain.Spot{At: terrain.VecOf(m.from.Point())})
		f.Posture = figure.Standing
		switch {
		case first.Clip != nil:
		case letGo.Clip != nil:
			first = letGo
		case via != "":
			first = f.ForRole(via).As(species.ClipPickup)
		default:
			first = f.ForRole(species.ClipPickup)
			first.Hurried = !f.Art.Has(species.ClipPickup)
		}
		f.Show(first)
		m.swing = motion.Swing{X: f.At.X, Reached: m.now()}
		return &lift{twoClips{second: second}}
	})
}

type lift struct{ twoClips }

func (*lift) yield(*Machine, mind.Priority)    {}
func (*lift) flow(m *Machine, _ time.Duration) { m.swing.Follow(m.f.At.X, m.now()) }

func (l *lift) nextFrame(m *Machine) {
	if !l.goOn(m.f) {
		m.change(done, m.Doing, m.hold)
	}
}

func (*lift) join(f *figure.Figure, role string) (first, second figure.Playback) {
	play := &f.Play
	wakes := play.Clip.Name == species.ClipSleepPickup || play.Clip.Name == species.ClipWake || play.Clip.Name == species.ClipDoze
	if role == species.ClipPutDown && play.Posture == figure.Standing && !wakes && (play.Early() || play.Backwards) {
		first = play.Undone(role)
	}
	return first, second
}

func (m *Machine) hold() state {
	role := species.ClipHeld
	if m.tooHigh {
		role = species.ClipCry
	}
	m.f.Show(m.f.ForRole(role).Forever())
	return &grip{}
}

// SetTooHigh says whether it is held too high to be dropped. It cries then.
func (m *Machine) SetTooHigh(tooHigh bool) {
	changed := tooHigh != m.tooHigh
	m.tooHigh = tooHigh
	if changed && m.Node == held {
		m.state = m.hold()
	}
}

type grip struct {
	oneShot
	shown time.Duration
}

func (*grip) yield(*Machine, mind.Priority)    {}
func (*grip) flow(m *Machine, _ time.Duration) { m.swing.Follow(m.f.At.X, m.now()) }
func (g *grip) advance(m *Machine)             { g.shown = m.now() }

// deadline asks for ticks until the body hangs still.
func (g *grip) deadline(m *Machine) time.Duration {
	if m.swing.Still(m.f.At.X) {
		return clock.Never
	}
	return g.shown.Truncate(motionTick) + motionTick
}

// SetDown takes it to a spot in that time. One who sleeps as it would there is not woken for that.
func (m *Machine) SetDown(to terrain.Spot, lasts time.Duration) {
	if f := m.f; m.Asleep && f.Art.PostureOn(&to.Edge) == f.Posture {
		f.ComeUp()
		f.SlideTo(to)
	} else {
		m.putDown(setDown, to, mind.TransitionPriority, lasts)
	}
	m.f.SlideFor(lasts)
	if l, lands := m.state.(*landing); lands && l.second.Clip != nil {
		m.f.DelaySlide(letGoTime)
	}
}

func (m *Machine) putDown(on event, to terrain.Spot, p mind.Priority, lasts time.Duration) {
	f := m.f
	// One who was small as it flew lands so.
	why := mind.Intent{Priority: p, Discreet: m.Doing.Discreet && m.Moves && f.Small()}
	m.change(on, why, func() state {
		undone, _ := m.state.join(f, species.ClipPutDown)
		letGo, before, then := f.LetGo(species.ClipPutDown), f.Posture, figure.Playback{}
		f.MoveTo(to)
		f.Posture = f.Art.PostureOn(&to.Edge)
		play := f.ForRole(species.ClipPutDown)
		switch {
		case f.Posture == figure.Standing && undone.Clip != nil:
			play = undone
		case m.Carried:
		case to.At.Sub(m.from).Length() > motion.ShortDrop:
			// Sent elsewhere, it travels as if carried, and is set down on arrival.
			play.Frame, play.Linger = 0, lasts
		case f.Posture == figure.Standing:
			play = f.ForRole(species.ClipLand)
		}
		if letGo.Clip != nil && (f.Posture != before || to.At.Sub(m.from).Length() > motion.ShortDrop) {
			play, then = letGo, play
		}
		f.Show(play)
		return &landing{twoClips{second: then}}
	})
}

type landing struct{ twoClips }

func (*landing) yield(m *Machine, p mind.Priority) { m.hurryForTheHand(p) }

func (l *landing) join(f *figure.Figure, role string) (first, second figure.Playback) {
	if role == species.ClipPickup && f.Play.Role == species.ClipPutDown && l.second.Clip == nil && (f.Play.Early() || f.Play.Backwards) {
		first = f.Play.Undone(role)
	}
	return first, second
}
