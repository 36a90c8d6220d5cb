package work

import (
	"fmt"
	"math"
	"slices"
	"time"
)

const (
	// A change shows once it has lasted this long, and what shows stays for the dwell.
	workDebounce = 300 * time.Millisecond
	workDwell    = 1500 * time.Millisecond
	// Work that took less gets no cheer.
	shortWork = 2 * time.Second
)

// workRanks lists the statuses from the lowest to the highest.
var workRanks = []Status{None, Busy, Done, Failed, Waiting}

// source is one build or agent. One that shows nothing is kept for its window, until its room is needed.
type source struct {
	key      string
	status   Status
	inTurn   bool // it has begun and not ended, whatever it shows
	began    time.Duration
	changed  time.Duration
	expires  time.Duration
	window   uint64
	prompted bool     // the window is that of a prompt, and so the agent's for good
	askers   []string // the parts of the session that wait
}

const never time.Duration = math.MaxInt64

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
	sources []source
	shown   Show
	shownAt time.Duration
	holds   time.Duration // what shows stays until then
	due     time.Duration // when it catches up with the sources
}

// NewBoard gives a board with no work.
func NewBoard() *Board {
	return &Board{shown: Show{Live: None, Mark: None, Result: None}, shownAt: -1, due: never}
}

// SetTime says when the calls that follow happen. It runs nothing that is due.
func (b *Board) SetTime(now time.Duration) { b.now = now }

// Show changes only in Advance.
func (b *Board) Show() Show { return b.shown }

// Top gives the highest status of any source.
func (b *Board) Top() Status {
	rank := 0
	for i := range b.sources {
		rank = max(rank, slices.Index(workRanks, b.sources[i].status))
	}
	return workRanks[rank]
}

// Tell passes on news. It is refused if there are too many sources.
func (b *Board) Tell(news News) error {
	if err := news.Validate(); err != nil {
		return err
	}
	i := slices.IndexFunc(b.sources, func(s source) bool { return s.key == news.Key })
	switch {
	case news.Cue == CueTool && (i < 0 || !b.sources[i].inTurn), news.Status == Clear && i < 0:
		return nil
	case i >= 0:
	case len(b.sources) < MaxSources:
		i, b.sources = len(b.sources), append(b.sources, source{key: news.Key})
	default:
		if i = slices.IndexFunc(b.sources, func(s source) bool { return s.status == None }); i < 0 {
			return fmt.Errorf("there are already %d sources of work, which is the limit", MaxSources)
		}
		b.sources[i] = source{key: news.Key}
	}
	b.sources[i].hear(news, b.now)
	b.notice()
	return nil
}

func (s *source) hear(news News, now time.Duration) {
	status, goesOn := news.Status, news.Status == Busy || news.Status == Waiting
	if news.Cue == CuePrompt || !s.inTurn && !s.prompted {
		s.window, s.prompted = news.Window, news.Cue == CuePrompt
	}
	if s.noteAskers(news); len(s.askers) > 0 {
		status = Waiting
	}
	switch {
	case goesOn && !s.inTurn:
		s.began = now
	case goesOn:
	case status == Clear, status == Done && s.inTurn && now-s.began < shortWork:
		status = None
	case !s.inTurn && (status == s.status || s.prompted):
		return // the same end, told twice
	}
	if status != s.status {
		s.changed = now
	}
	s.status, s.inTurn, s.expires = status, goesOn, now+WaitingExpiry
	if goesOn && news.Watched {
		s.expires = never
	} else if status == Busy {
		s.expires = now + BusyExpiry
	}
}

// noteAskers keeps one part's wait from being ended by another's work.
func (s *source) noteAskers(news News) {
	switch {
	case news.Status == Waiting:
		if news.Part != "" && len(s.askers) < MaxSources && !slices.Contains(s.askers, news.Part) {
			s.askers = append(s.askers, news.Part)
		}
	case news.Status == Busy && news.Part != "" && news.Cue != CuePrompt:
		s.askers = slices.DeleteFunc(s.askers, func(part string) bool { return part == news.Part })
	default:
		s.askers = nil
	}
}

func (b *Board) wanted() Show {
	show := Show{Live: None, Mark: b.Top(), Result: None, Results: b.shown.Results, Calls: b.shown.Calls}
	latest := time.Duration(-1)
	for _, s := range b.sources {
		switch {
		case s.status == Waiting, s.status == Busy && show.Live == None:
			show.Live = s.status
		case (s.status == Done || s.status == Failed) && s.changed >= latest:
			show.Result, latest = s.status, s.changed
		}
		if s.status == Waiting && s.changed >= b.shownAt {
			show.Calls = b.shown.Calls + 1
		}
	}
	if show.Result != None && latest >= b.shownAt {
		show.Results++
	}
	return show
}

// notice plans to catch up with the sources, unless they have come back to what shows.
func (b *Board) notice() {
	if b.wanted() == b.shown {
		b.due = never
	} else if b.due == never {
		b.due = max(b.now+workDebounce, b.holds)
	}
}

// Deadline gives the time at which Advance must next be called, or the largest duration.
func (b *Board) Deadline() time.Duration {
	due := b.due
	for i := range b.sources {
		if s := &b.sources[i]; s.status != None {
			due = min(due, s.expires)
		}
	}
	return due
}

// Advance ends what has expired, and reports whether there is something else to show.
func (b *Board) Advance(now time.Duration) (changed bool) {
	b.now = now
	if b.Deadline() > now {
		return false
	}
	for i := range b.sources {
		if s := &b.sources[i]; s.status != None && s.expires <= now {
			s.status, s.inTurn, s.askers = None, false, nil
		}
	}
	before := b.shown
	b.shown, b.shownAt, b.due, b.holds = b.wanted(), now, never, now
	if b.shown.Live != before.Live && b.shown.Live != None {
		b.holds += workDwell
	}
	return b.shown != before
}

// Shown says that a creature acts out the results, and will have finished at that time.
func (b *Board) Shown(until time.Duration) {
	for i := range b.sources {
		if s := &b.sources[i]; s.status == Done || s.status == Failed {
			s.expires = min(s.expires, until)
		}
	}
}

// Dismiss ends the longest wait and gives its window. The source stays in its turn.
func (b *Board) Dismiss() (window uint64) {
	var longest *source
	for i := range b.sources {
		if s := &b.sources[i]; s.status == Waiting && (longest == nil || s.changed < longest.changed) {
			longest = s
		}
	}
	if longest == nil {
		return 0
	}
	longest.status, longest.askers, b.due = None, nil, b.now
	return longest.window
}
