// Package manners judges whether a creature is in the user's way, and so whether it ducks.
package manners

import (
	"image"
	"time"

	"mochi/behavior/clock"
)

const (
	// It is in the way if more than this share of its outline lies over the window.
	coverShare = 0.1
	duckAfter  = 800 * time.Millisecond
	// It comes up once the focus has stayed elsewhere for its patience. That doubles each
	// time the focus is soon back, so it does not bob on a desktop where the focus goes round.
	minPatience, maxPatience = 10 * time.Second, 160 * time.Second
	soonBack                 = 2 * time.Minute
	briefPatience            = 4 * time.Second // on its way somewhere, or on an empty workspace

	upWhenNew      = 20 * time.Second
	upAfterPlay    = 10 * time.Second
	upUnderPointer = 15 * time.Second // a pointer that lies still for longer is parked
	upAfterLeave   = 1500 * time.Millisecond
	upAfterAct     = time.Second
)

// Covers reports whether an outline is in the way of a window.
func Covers(outline, window image.Rectangle) bool {
	area := func(r image.Rectangle) float64 { return float64(r.Dx() * r.Dy()) }
	return area(outline.Intersect(window)) > coverShare*area(outline)
}

// Situation is what a verdict depends on.
type Situation struct {
	CanDuck bool
	Covers  bool // the user's work
	Active  bool // the user is
	Out     bool // on an outing
	Empty   bool // no window shows
	Showing bool // it does something that the user is to see
}

// Manners is one creature's verdict, and what keeps it up in spite of that.
type Manners struct {
	// Shy says that it ducks whenever it has nothing to show.
	Shy bool

	clock    *clock.Clock
	turnsAt  time.Duration // when the verdict changes, if things stay as they are
	patience time.Duration
	cameUp   time.Duration
	judged   time.Duration
	last     Situation

	// It stays up until the later of these.
	played, pointed time.Duration
}

// New gives the manners of one who is not in the way.
func New(c *clock.Clock) Manners {
	return Manners{clock: c, turnsAt: clock.Never, patience: minPatience, cameUp: clock.LongAgo}
}

// Relax forgets the verdict, which was on another spot.
func (m *Manners) Relax() { m.Shy, m.turnsAt = false, clock.Never }

// Played says that the user has just touched it.
func (m *Manners) Played() { m.played = max(m.played, m.clock.Now+upAfterPlay) }

// Introduce says that the user sees it for the first time.
func (m *Manners) Introduce() { m.played = m.clock.Now + upWhenNew }

// Pointed says that the pointer has moved over it.
func (m *Manners) Pointed() { m.pointed = m.clock.Now + upUnderPointer }

// PointerLeft says that the pointer has gone from it.
func (m *Manners) PointerLeft() {
	if m.pointed > m.clock.Now {
		m.pointed = m.clock.Now + upAfterLeave
	}
}

// Judge keeps the verdict up to date. Only activity makes it shy, and no pause ends that.
func (m *Manners) Judge(s Situation) {
	now := m.clock.Now
	if m.last.Showing && !s.Showing {
		m.played = max(m.played, now+upAfterAct)
	}
	m.last, m.judged = s, now
	if !s.CanDuck && !s.Out {
		m.Relax()
		return
	}
	turns, wait := s.Covers && (s.Active || s.Out), duckAfter
	if m.Shy {
		turns, wait = !s.Covers, m.patience
	}
	if m.Shy && (s.Out || s.Empty) {
		wait = briefPatience
	}
	switch {
	case !turns:
		m.turnsAt = clock.Never
	case m.turnsAt > now:
		m.turnsAt = min(m.turnsAt, now+wait)
	case m.Shy:
		m.Shy, m.turnsAt, m.cameUp = false, clock.Never, now
	case now-m.cameUp < soonBack:
		m.Shy, m.turnsAt, m.patience = true, clock.Never, min(2*m.patience, maxPatience)
	default:
		m.Shy, m.turnsAt, m.patience = true, clock.Never, minPatience
	}
}

// Ducks reports whether it is to be down now.
func (m *Manners) Ducks() bool {
	return m.Shy && m.last.CanDuck && m.clock.Now >= max(m.played, m.pointed)
}

// Deadline gives when it is next to be judged.
func (m *Manners) Deadline() time.Duration {
	if up := max(m.played, m.pointed); m.Shy && m.judged < up {
		return min(m.turnsAt, up)
	}
	return m.turnsAt
}
