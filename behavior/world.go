// Package behavior is the creatures. Events and time go in; pictures, positions
// and one deadline come out. It does no I/O, reads no clock and starts no goroutine.
//
// A caller first brings a [World] up to the present with [World.Advance], then
// tells it what happened, draws [World.Views], and sleeps until [World.Deadline].
//
// This package only joins the parts, which docs/contributing/architecture.md shows. Every event
// ends in World.decide, and companion.go has what that does.
package behavior

import (
	"errors"
	"image"
	"slices"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/gesture"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/place"
	"mochi/behavior/prop"
	"mochi/behavior/routine"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

// A deadline missed by more than this means that the machine was suspended.
const maxLateness = 2 * time.Second

// Host is what a World needs from the program around it.
type Host struct {
	Zoom figure.Zoom
	// Changed is told of every change of state or clip.
	Changed func(Status)
	// LongPress asks for the menu.
	LongPress func(id string, at image.Point)
	// Date gives the local date and time.
	Date func() time.Time
	// GoToWork asks to take the user to the work that needs them most.
	GoToWork func()
	// Multiply asks for one more companion like this one, which is to be summoned with that memory.
	Multiply func(id string, memory Memory)
	// Sound, if set, hears what a companion plays in answer to the user.
	Sound func(id string, sound graph.Sound)
	// Warn hears of a fault that shows only as it runs: in a pack, or with no pack in Mochi itself.
	Warn func(pack string, err error)
}

// World holds the companions and what they know of the desktop.
type World struct {
	host Host
	// The creatures' own time stands still through a suspend: nothing is ever overdue, so nothing has to catch up.
	clock   *clock.Clock
	skipped time.Duration
	brake   clock.Brake

	desktop  terrain.Desktop
	followAt time.Duration // when the focus will have stayed on its output long enough
	senses   *mind.Senses
	sight    sight
	work     *work.Board
	budget   *routine.Budget

	companions []*Companion // in the order summoned
	stack      []*Companion // back to front
	crowd      place.Crowd
	bonds      map[string]*mind.Bond
	hand       gesture.Hand
	pointer    pointer
	menuOwner  *Companion
	revision   int
}

// NewWorld gives an empty world at the given time. The same seed and the same
// events always give the same creatures.
func NewWorld(host Host, settings mind.Settings, seed uint64, now time.Duration) *World {
	c := clock.New(seed, now)
	return &World{
		host: host, clock: c, followAt: clock.Never, senses: mind.NewSenses(settings, c, host.Date),
		sight: sight{unseen: map[string]time.Duration{}, musicBegan: clock.LongAgo},
		work:  work.NewBoard(), budget: routine.NewBudget(host.Warn), bonds: map[string]*mind.Bond{},
	}
}

// decide ends every event: each companion answers how things now stand. One may set off another, so all are asked until none stirs.
func (w *World) decide() {
	show := w.work.Show()
	if (show.Live == work.Waiting) != (w.senses.Work.Live == work.Waiting) {
		w.followAt = w.clock.Now // the first companion comes over for a wait, and goes back afterwards
	}
	w.senses.Work = show
	for round, stirred := 0, true; stirred; round++ {
		if round == maxRounds {
			w.host.Warn("", errors.New("internal error: the companions keep setting each other off"))
			break
		}
		stirred = false
		w.decideBall()
		for _, c := range slices.Backward(w.companions) {
			stirred = c.decide() || stirred
		}
		w.dropDeparted()
	}
	w.flowBall()
}

// Advance runs everything that is due up to now, which never goes backwards.
func (w *World) Advance(now time.Duration) {
	target := max(now-w.skipped, w.clock.Now)
	for due := w.deadline(); due <= target; due = w.deadline() {
		if late := target - due; late > maxLateness {
			w.skipped += late
			target = due
			w.resumeAfter(late)
		}
		w.flowTo(due)
		if w.hand.Deadline() <= due {
			w.onGesture(w.hand.Expire())
		}
		w.work.Advance(due)
		if w.followAt <= due {
			w.followFocus()
		}
		for _, c := range w.companions {
			if c.deadline() <= due {
				c.tick()
			}
		}
		w.decide()
		if w.brake.Turn(due) {
			w.host.Warn("", errors.New("internal error: a timer does not end"))
		}
	}
	w.brake.Release()
	if w.flowTo(target) {
		w.decide()
	}
}

// flowTo moves what changes continuously, and reports whether that has ended anybody's state.
func (w *World) flowTo(t time.Duration) (ended bool) {
	from := w.clock.Now
	for _, c := range w.companions {
		if c.frozen() {
			// What it had planned is put off, so that nothing is overdue afterwards.
			c.figure.Play.Until = clock.Later(c.figure.Play.Until, t-from)
			c.mind.Habits.Delay(t - from)
		} else if c.figure.Art.Bond {
			c.mind.Moves.Bond.Count(from, t)
		}
	}
	w.clock.Now = t
	for _, c := range w.companions {
		c.state.Flow(t - from)
		ended = ended || c.state.Ended
	}
	w.flowBall()
	return ended
}

// Deadline gives the one time at which Advance must next be called, if any. It changes nothing.
func (w *World) Deadline() (time.Duration, bool) {
	due := w.deadline()
	if due == clock.Never {
		return 0, false
	}
	return due + w.skipped, true
}

func (w *World) deadline() time.Duration {
	due := min(w.hand.Deadline(), w.work.Deadline(), w.followAt, w.ballDeadline())
	for _, c := range w.companions {
		due = min(due, c.deadline())
	}
	return max(due, w.clock.Now, w.brake.Until)
}

// Revision grows whenever the user changes something that is worth saving.
func (w *World) Revision() int { return w.revision }

// Views appends what is to be drawn to dst, back to front.
func (w *World) Views(dst []figure.View) []figure.View {
	for _, c := range w.stack {
		if !c.figure.Placed() {
			continue
		}
		view := c.view()
		dst = append(dst, view)
		if status := c.mind.Mark(); status != "" && !c.state.Final {
			mark := prop.Mark(status, c.figure, &view)
			mark.ID = c.markID
			dst = append(dst, mark)
		}
	}
	return w.appendBall(dst)
}
