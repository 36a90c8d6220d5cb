// Package behavior is the creature: its states, gestures, moves, Bond and
// physics. Events and time go in; poses, positions and one deadline come out.
// It does no I/O, reads no clock and starts no goroutine.
//
// A caller first brings a [World] up to the present with [World.Advance], then
// tells it what happened, draws [World.Views], and sleeps until [World.Deadline].
//
// To read it, begin with graph.go, which has the states, and intent.go, which has what moves a companion through them.
package behavior

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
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
	Zoom func(species *species.Species, size int, scale float64) float64
	// Changed is told of every change of state or clip.
	Changed func(Status)
	// LongPress asks for the menu.
	LongPress func(id string, at image.Point)
	// Hour gives the local hour, 0 to 23.
	Hour func() int
	// GoToWork asks to take the user to the work that needs them most.
	GoToWork func()
	// Multiply asks for one more companion like this one, which is to be summoned with that memory.
	Multiply func(id string, memory Memory)
	// Warn hears of a fault in a pack that shows only as it runs.
	Warn func(pack string, err error)
}

// World holds the companions and what they know of the desktop.
type World struct {
	host     Host
	random   *rand.Rand
	settings Settings
	graph    graph
	habits   [habitCount]habit

	// now is the creatures' own time, which stands still through a suspend:
	// nothing is ever overdue, so nothing has to catch up.
	now     time.Duration
	skipped time.Duration

	outputs  []terrain.Output
	layout   terrain.Layout
	edges    []terrain.Edge
	focused  terrain.Window
	followAt time.Duration // when the focus will have stayed on its output long enough
	senses
	work *work.Board

	bonds      map[string]*kinship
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
		graph:    newGraph(),
		habits:   newHabits(),
		now:      now,
		followAt: never,
		bonds:    map[string]*kinship{},
		senses:   senses{unseen: map[string]time.Duration{}, musicBegan: longAgo, activeSince: now, pausedSince: never},
		work:     work.NewBoard(),
		pointer:  pointer{due: never},
	}
}

// Configure replaces the settings.
func (w *World) Configure(settings Settings) {
	before := w.settings
	w.settings = settings
	for _, c := range w.companions {
		if settings.Ambient != before.Ambient {
			c.planHabits()
		}
		c.keepFooting()
		c.checkLeash()
	}
	w.reconsider()
}

// reconsider lets everybody answer a change in the world.
func (w *World) reconsider() {
	// Backwards, since a companion that has gone removes itself.
	for i := len(w.companions) - 1; i >= 0; i-- {
		w.companions[i].reconsider()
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
		if w.work.Advance(w.now) {
			w.reconsider()
		}
		if w.followAt <= w.now {
			w.follow()
		}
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
	for _, c := range w.companions {
		if c.frozen() {
			c.standStill(elapsed)
		} else if c.species.Bond && c.bond.counted < w.now+elapsed {
			c.bond.onScreen, c.bond.counted = c.bond.onScreen+elapsed, w.now+elapsed
		}
	}
	w.now += elapsed
	for i := len(w.companions) - 1; i >= 0; i-- {
		c := w.companions[i]
		c.state.flow(c, elapsed)
	}
}

// Deadline gives the one time at which Advance must next be called, if any. It changes nothing.
func (w *World) Deadline() (time.Duration, bool) {
	due := w.deadline()
	if due == never {
		return 0, false
	}
	return due + w.skipped, true
}

func (w *World) deadline() time.Duration {
	due := min(w.pointer.due, w.work.Deadline(), w.followAt)
	for _, c := range w.companions {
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
	report := Report{Companions: []Status{}}
	w.FillReport(&report)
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
