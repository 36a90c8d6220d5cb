// Package behavior is the creature: its states, gestures, moves, Bond and
// physics. Events and time go in; poses, positions and one deadline come out.
// It does no I/O, reads no clock and starts no goroutine.
//
// A caller first brings a [World] up to the present with [World.Advance], then
// tells it what happened, draws [World.Views], and sleeps until [World.Deadline].
package behavior

import . "mochi/behavior/species"
import . "mochi/behavior/terrain"

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	never time.Duration = math.MaxInt64
	// longAgo is early enough that every cooldown has run out.
	longAgo time.Duration = math.MinInt64 / 2
	// A deadline missed by more than this means that the machine was suspended.
	maxLateness = 2 * time.Second
)

// Host is what a World needs from the program around it.
type Host struct {
	// Zoom gives the logical pixels per art pixel at which a species is drawn.
	Zoom func(species *Species, size int, scale float64) float64
	// Changed is told of every change of state or clip.
	Changed func(Status)
	// LongPress asks for the menu.
	LongPress func(id string, at image.Point)
	// Hour gives the local hour, 0 to 23.
	Hour func() int
	// Focus asks for the focus to go to a window.
	Focus func(window uint64)
	// Multiply asks for one more companion like this one, which is to be summoned with that memory.
	Multiply func(id string, memory Memory)
}

// World holds the companions and what they know of the desktop.
type World struct {
	host     Host
	random   *rand.Rand
	settings Settings

	// now is the creatures' own time, which stands still through a suspend:
	// nothing is ever overdue, so nothing has to catch up.
	now     time.Duration
	skipped time.Duration

	outputs []Output
	layout  Layout
	senses

	companions []*Companion // in the order summoned
	stack      []*Companion // back to front
	pointer    pointer
	menuOwner  *Companion
	revision   int
}

// NewWorld gives an empty world at the given time. The same seed and the same
// events always give the same creatures.
func NewWorld(host Host, settings Settings, seed uint64, now time.Duration) *World {
	return &World{
		host:     host,
		random:   rand.New(rand.NewPCG(seed, seed)),
		settings: settings,
		now:      now,
		senses:   senses{unseen: map[string]time.Duration{}, musicBegan: longAgo},
		pointer:  pointer{due: never},
	}
}

// Configure replaces the settings.
func (w *World) Configure(settings Settings) {
	reschedule := settings.Ambient != w.settings.Ambient
	uncovered := w.settings.HideOnFullscreen && !settings.HideOnFullscreen
	w.settings = settings
	if uncovered {
		w.SetLayout(w.layout)
	}
	for _, c := range w.companions {
		if reschedule {
			c.plan()
		}
		if settings.ReducedMotion {
			c.stopWandering()
		}
	}
}

// Advance runs everything that is due up to now, which never goes backwards.
func (w *World) Advance(now time.Duration) {
	target := max(now-w.skipped, w.now)
	for due := w.deadline(); due <= target; due = w.deadline() {
		if late := target - due; late > maxLateness {
			w.skipped += late
			target = due
			w.resumeAfter(late)
		}
		w.flowTo(due)
		w.pointerDue()
		// Backwards, since a companion that has said goodbye removes itself.
		for i := len(w.companions) - 1; i >= 0; i-- {
			if c := w.companions[i]; c.deadline() <= w.now {
				c.tick()
			}
		}
	}
	w.flowTo(target)
}

// flowTo moves what changes continuously.
func (w *World) flowTo(t time.Duration) {
	elapsed := max(t-w.now, 0)
	w.now += elapsed
	for _, c := range w.companions {
		c.flow(elapsed)
	}
}

// Deadline gives the one time at which Advance must next be called, if any.
func (w *World) Deadline() (time.Duration, bool) {
	due := w.deadline()
	if due == never {
		return 0, false
	}
	return max(due, w.now) + w.skipped, true
}

func (w *World) deadline() time.Duration {
	due := w.pointer.due
	for _, c := range w.companions {
		c.followPause()
		due = min(due, c.deadline())
	}
	return max(due, w.now)
}

// Revision grows whenever the user changes something that is worth saving.
func (w *World) Revision() int { return w.revision }

// Companion gives the companion with that id, or nil if it is not out.
func (w *World) Companion(id string) *Companion {
	for _, c := range w.companions {
		if c.id == id && !c.leaving() {
			return c
		}
	}
	return nil
}

// Out lists who is out, in the order summoned.
func (w *World) Out() []string {
	ids := []string{}
	for _, c := range w.companions {
		if !c.leaving() {
			ids = append(ids, c.id)
		}
	}
	return ids
}

// Report describes everyone who is out.
func (w *World) Report() Report {
	report := Report{Hidden: w.hidden, Work: WorkNone, Companions: []Status{}}
	for _, id := range w.Out() {
		report.Companions = append(report.Companions, w.Companion(id).Status())
	}
	return report
}

// FillReport is Report into a value that is used again, and allocates nothing.
func (w *World) FillReport(report *Report) {
	report.Hidden, report.Work, report.Companions = w.hidden, w.Work(), report.Companions[:0]
	for _, c := range w.companions {
		if !c.leaving() {
			report.Companions = append(report.Companions, c.Status())
		}
	}
}

// Work gives the status that outranks the others.
func (w *World) Work() WorkStatus { return WorkNone }

func (w *World) raise(c *Companion) {
	w.stack = append(without(w.stack, c), c)
}

func without(list []*Companion, c *Companion) []*Companion {
	return slices.DeleteFunc(list, func(other *Companion) bool { return other == c })
}

// between draws a duration from lo up to hi.
func (w *World) between(lo, hi time.Duration) time.Duration {
	return lo + time.Duration(w.random.Int64N(int64(hi-lo)+1))
}

func (w *World) chance(p float64) bool { return w.random.Float64() < p }
