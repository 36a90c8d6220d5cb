package behavior

import (
	"fmt"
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
var workRanks = []WorkStatus{WorkNone, WorkBusy, WorkDone, WorkFailed, WorkWaiting}

// source is one build or agent. One that shows nothing is kept for its window, until its room is needed.
type source struct {
	key      string
	status   WorkStatus
	inTurn   bool // it has begun and not ended, whatever it shows
	began    time.Duration
	changed  time.Duration
	expires  time.Duration
	window   uint64
	prompted bool     // the window is that of a prompt, and so the agent's for good
	askers   []string // the parts of the session that wait
}

// board is every source of work, and what the companions show of them.
type board struct {
	sources []source
	shown   WorkStatus
	serial  int           // counts the outcomes that have come up to be shown
	holds   time.Duration // what shows stays until then
	due     time.Duration // when it catches up with the sources
}

func newBoard() board { return board{shown: WorkNone, due: never} }

// TellWork passes on news. It is refused if there are too many sources.
func (w *World) TellWork(news News) error {
	if err := news.Validate(); err != nil {
		return err
	}
	return w.work.tell(news, w.now)
}

// Work gives the highest status of any source.
func (w *World) Work() WorkStatus { return w.work.top() }

func (b *board) top() WorkStatus {
	rank := 0
	for i := range b.sources {
		rank = max(rank, slices.Index(workRanks, b.sources[i].status))
	}
	return workRanks[rank]
}

func (b *board) tell(news News, now time.Duration) error {
	i := slices.IndexFunc(b.sources, func(s source) bool { return s.key == news.Key })
	switch {
	case news.Cue == CueTool && (i < 0 || !b.sources[i].inTurn), news.Status == WorkClear && i < 0:
		return nil
	case i >= 0:
	case len(b.sources) < MaxWorkSources:
		i, b.sources = len(b.sources), append(b.sources, source{key: news.Key})
	default:
		if i = slices.IndexFunc(b.sources, func(s source) bool { return s.status == WorkNone }); i < 0 {
			return fmt.Errorf("there are already %d sources of work, which is the limit", MaxWorkSources)
		}
		b.sources[i] = source{key: news.Key}
	}
	b.sources[i].hear(news, now)
	b.notice(now)
	return nil
}

func (s *source) hear(news News, now time.Duration) {
	status, goesOn := news.Status, news.Status == WorkBusy || news.Status == WorkWaiting
	if news.Cue == CuePrompt || !s.inTurn && !s.prompted {
		s.window, s.prompted = news.Window, news.Cue == CuePrompt
	}
	if s.noteAskers(news); len(s.askers) > 0 {
		status = WorkWaiting
	}
	switch {
	case goesOn && !s.inTurn:
		s.began = now
	case goesOn:
	case status == WorkClear, status == WorkDone && s.inTurn && now-s.began < shortWork:
		status = WorkNone
	case !s.inTurn && (status == s.status || s.prompted):
		return // the same end, told twice
	}
	if status != s.status {
		s.changed = now
	}
	s.status, s.inTurn, s.expires = status, goesOn, now+WaitingExpiry
	if goesOn && news.Watched {
		s.expires = never
	} else if status == WorkBusy {
		s.expires = now + BusyExpiry
	}
}

// noteAskers keeps one part's wait from being ended by another's work.
func (s *source) noteAskers(news News) {
	switch {
	case news.Status == WorkWaiting:
		if news.Part != "" && len(s.askers) < MaxWorkSources && !slices.Contains(s.askers, news.Part) {
			s.askers = append(s.askers, news.Part)
		}
	case news.Status == WorkBusy && news.Part != "" && news.Cue != CuePrompt:
		s.askers = slices.DeleteFunc(s.askers, func(part string) bool { return part == news.Part })
	default:
		s.askers = nil
	}
}

// notice plans to catch up with the sources, unless they have come back to what shows.
func (b *board) notice(now time.Duration) {
	switch top := b.top(); {
	case top == b.shown && (top == WorkNone || top == WorkBusy || top == WorkWaiting):
		b.due = never
	case b.due == never && top != b.shown:
		b.due = max(now+workDebounce, b.holds)
	}
}

func (b *board) catchUp(now time.Duration) {
	b.shown, b.due, b.holds = b.top(), never, now
	b.serial++
	if b.shown == WorkBusy || b.shown == WorkWaiting {
		b.holds += workDwell
	}
}

func (b *board) deadline() time.Duration {
	due := b.due
	for i := range b.sources {
		if s := &b.sources[i]; s.status != WorkNone {
			due = min(due, s.expires)
		}
	}
	return due
}

// advance ends what has expired, and reports whether there is something else to show.
func (b *board) advance(now time.Duration) bool {
	if b.deadline() > now {
		return false
	}
	ended := false
	for i := range b.sources {
		if s := &b.sources[i]; s.status != WorkNone && s.expires <= now {
			ended = ended || s.status == b.shown
			s.status, s.inTurn, s.askers = WorkNone, false, nil
		}
	}
	if !ended && b.due > now {
		return false
	}
	b.catchUp(now)
	return true
}

// seen ends the outcomes that show, once a companion has played them out.
func (b *board) seen(until time.Duration) {
	for i := range b.sources {
		if s := &b.sources[i]; s.status == b.shown {
			s.expires = min(s.expires, until)
		}
	}
}

// acknowledge ends the longest wait and gives its window. The source stays in its turn.
func (b *board) acknowledge(now time.Duration) (window uint64) {
	var longest *source
	for i := range b.sources {
		if s := &b.sources[i]; s.status == WorkWaiting && (longest == nil || s.changed < longest.changed) {
			longest = s
		}
	}
	if longest == nil {
		return 0
	}
	longest.status, longest.askers, b.due = WorkNone, nil, now
	return longest.window
}
