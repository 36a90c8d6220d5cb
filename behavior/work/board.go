package work

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

const (
	never   time.Duration = math.MaxInt64
	longAgo time.Duration = math.MinInt64 / 2
	// A change shows once it has lasted this long, and live work then shows for the dwell at least.
	debounce = 300 * time.Millisecond
	dwell    = 1500 * time.Millisecond
	chimeGap = 10 * time.Second
)

// Show is all that a creature needs to know of the work.
type Show struct {
	Live    Status // what the body acts out: None, Busy or Waiting. A standing result never hides it.
	Mark    Status // what needs the user most: Waiting, Failed, Done, else Busy, else None
	Result  Status // the latest result that still stands: Done, Failed or None
	Results int    // grows with each new result; a creature cheers or droops once for each
	Calls   int    // grows with each new waiter and each reminder; a creature waves once for each
}

// Board is every source of work, and what the companions show of them.
type Board struct {
	now     time.Duration
	sources []*source // in the order in which they need the user
	changes int

	desk   Desk
	active bool
	looks  []Pane

	shown Show
	holds time.Duration // what shows stays until then
	due   time.Duration // when it catches up with the sources

	quietUntil time.Duration
}

// NewBoard gives a board with no work.
func NewBoard() *Board {
	return &Board{active: true, shown: Show{Live: None, Mark: None, Result: None}, due: never}
}

// SetTime says when the calls that follow happen. It runs nothing that is due.
func (b *Board) SetTime(now time.Duration) { b.now = now }

// Show changes only in Advance.
func (b *Board) Show() Show { return b.shown }

// Chime takes the status of the new wait or result that is to sound now, or None. Of several, that is the most
// pressing. What comes within chimeGap of the last is put off. What comes while nothing is audible is dropped.
func (b *Board) Chime(audible bool) Status {
	if audible && b.now < b.quietUntil {
		return None
	}
	status := None
	for _, s := range b.sources {
		if s.chimes && audible && status == None {
			status, b.quietUntil = s.status, b.now+chimeGap
		}
		s.chimes = false
	}
	return status
}

// Top gives the status that needs the user most, without Show's delay.
func (b *Board) Top() Status {
	if len(b.sources) == 0 {
		return None
	}
	return b.sources[0].status
}

// HasSources tells whether any work has been heard of, and so may want its window again.
func (b *Board) HasSources() bool { return len(b.sources) > 0 }

// Tell passes on news. It is refused if there are too many sources.
func (b *Board) Tell(news News) error {
	if err := news.Validate(); err != nil {
		return err
	}
	s := b.find(news.Key)
	known := s != nil
	if !known {
		s = &source{key: news.Key, status: None, ended: longAgo, place: place{notedAt: longAgo}}
	}
	if s.ignores(news, b.now) || !known && news.Status == Clear {
		return nil
	}
	if !known {
		if err := b.add(s); err != nil {
			return err
		}
	}
	s.noteOrigin(news, !s.inTurn, b.desk.Focused, b.now)
	b.set(s, s.hear(news, b.now))
	if news.Status == Waiting {
		s.oldInput, s.answers = b.active, never
	}
	b.review(Pane{})
	return nil
}

func (b *Board) find(key string) *source {
	if i := slices.IndexFunc(b.sources, func(s *source) bool { return s.key == key }); i >= 0 {
		return b.sources[i]
	}
	return nil
}

// add makes room if it must. The oldest idle source gives way first, and then the oldest result.
func (b *Board) add(s *source) error {
	if len(b.sources) < MaxSources {
		b.sources = append(b.sources, s)
		return nil
	}
	for _, status := range []Status{None, Done, Failed} {
		if i := slices.IndexFunc(b.sources, func(old *source) bool { return old.status == status }); i >= 0 {
			b.sources[i] = s
			return nil
		}
	}
	return fmt.Errorf("there are already %d pieces of work, which is the limit", MaxSources)
}

// set is the only way in which a status changes. Each result is a new one.
func (b *Board) set(s *source, status Status) {
	if status != s.status || status.isResult() || s.serial == 0 {
		b.changes++
		s.status, s.changed, s.serial, s.announced, s.reminded = status, b.now, b.changes, false, 0
		s.answers, s.lookAt, s.chimes = never, b.now, false
	}
	if status != Waiting {
		s.answers = never // also after a visit, which had the same status
	}
	s.visited, s.expires = false, never
	if lifetime := s.lifetime(); lifetime != never {
		s.expires = b.now + lifetime
	}
}

func (b *Board) wanted() Show {
	show := Show{Live: None, Mark: b.Top(), Result: None, Results: b.shown.Results, Calls: b.shown.Calls}
	latest := 0
	for _, s := range b.sources {
		switch {
		case s.status == Waiting, s.status == Busy && show.Live == None:
			show.Live = s.status
		case s.status.isResult() && s.serial > latest:
			show.Result, latest = s.status, s.serial
		}
		switch {
		case s.announced:
		case s.status == Waiting:
			show.Calls = b.shown.Calls + 1
		case s.status.isResult():
			show.Results = b.shown.Results + 1
		}
	}
	return show
}

// notice follows every change. It plans to catch up with the sources, unless they have come back to what shows.
func (b *Board) notice() {
	slices.SortFunc(b.sources, func(x, y *source) int { return cmp.Or(y.status.rank()-x.status.rank(), x.serial-y.serial) })
	if b.wanted() == b.shown {
		b.due = never
	} else if b.due == never {
		b.due = max(b.now+debounce, b.holds)
	}
}

// Deadline gives the time at which Advance must next be called, or the largest duration.
func (b *Board) Deadline() time.Duration {
	due := b.due
	for _, s := range b.sources {
		due = min(due, s.expires, s.reminder(), s.nextLook())
		if !s.inPane {
			due = min(due, s.answers)
		}
		if s.chimes && b.quietUntil > b.now {
			due = min(due, b.quietUntil)
		}
		if overdue := s.changed + overdueTime; s.status == Waiting && overdue > b.now {
			due = min(due, overdue)
		}
	}
	return due
}

// Advance runs what is due, and reports whether there is something else to show.
func (b *Board) Advance(now time.Duration) (changed bool) {
	b.now = now
	if b.Deadline() > now {
		return false
	}
	for _, s := range b.sources {
		if s.expires <= now {
			s.inTurn = s.inTurn && s.prompted // an agent's tool can run for longer
			b.set(s, None)
		}
		for s.reminder() <= now {
			s.reminded, s.announced = s.reminded+1, false
		}
		if s.nextLook() <= now {
			s.lookAt = never
			if !slices.Contains(b.looks, s.origin.Pane) {
				b.looks = append(b.looks, s.origin.Pane)
			}
		}
	}
	b.review(Pane{})
	if b.due > now {
		return false
	}
	b.catchUp()
	return true
}

func (b *Board) catchUp() {
	live := b.shown.Live
	b.shown, b.due = b.wanted(), never
	if b.shown.Live != live && b.shown.Live != None {
		b.holds = b.now + dwell
	}
	for _, s := range b.sources {
		if !s.announced && s.reminded == 0 && s.status.NeedsUser() {
			s.chimes = !s.focused
		}
		s.announced = true
	}
}

// Shown says that a creature acts out the results, and will have finished at that time.
// That ends those with no known window.
func (b *Board) Shown(until time.Duration) {
	for _, s := range b.sources {
		if s.status.isResult() && s.announced && !s.known(b.desk) {
			s.expires = min(s.expires, until)
		}
	}
}
