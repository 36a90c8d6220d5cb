package work

import (
	"slices"
	"time"
)

const (
	// Work that took less gets no cheer.
	shortWork = 2 * time.Second
	// An end that follows another this soon is the same end, told twice.
	echoTime = 5 * time.Second
	// A result that the user sees at once still stands this long, so that the creature can act it out.
	resultTime = 3 * time.Second
)

// reminders are the ages at which an ignored wait is repeated.
var reminders = [...]time.Duration{30 * time.Second, 2 * time.Minute, 5 * time.Minute}

// source is one build or agent. One that shows nothing is kept for its window, until its room is needed.
type source struct {
	key, name, folder string

	status    Status
	changed   time.Duration
	expires   time.Duration
	serial    int  // of its change, among all sources
	announced bool // a Show has counted this wait, reminder or result
	reminded  int

	turn
	ended   time.Duration // when the last turn did
	process int
	place
	attention
}

// turn is work from its start to its end, whatever the source shows meanwhile.
type turn struct {
	inTurn     bool
	began      time.Duration
	worked     bool // it has been busy, and so goes on after a wait
	watched    bool
	before     Status // what stood when it began
	background bool
	asks       []ask // the events have not ended these, though the user may have answered
}

// ask is a question from one part of a session.
type ask struct{ part, tool string }

// ignores tells news that is late or repeated.
func (s *source) ignores(news News, now time.Duration) bool {
	switch {
	case s.inTurn:
		return news.Cue == CueIdle && s.background
	case news.Status.isResult() && news.Cue != CueTool:
		return now-s.ended < echoTime && (news.Status == s.status || s.prompted)
	}
	return news.Cue == CueTool || news.Cue == CueIdle
}

// hear follows the turn, and gives the status that the source now has.
func (s *source) hear(news News, now time.Duration) Status {
	if !s.inTurn {
		s.name, s.folder, s.process = "", news.Folder, 0
		s.turn = turn{began: now, before: s.status}
	}
	if news.Name != "" {
		s.name = news.Name
	}
	if news.Process != 0 || news.Command {
		s.process, s.watched = news.Process, news.Watched
	}
	switch news.Status {
	case Waiting:
		s.inTurn = true
		s.noteAsk(news)
		return Waiting
	case Busy:
		if s.prompted && !s.worked && news.Cue == CueTool {
			return s.stepAside(news)
		}
		if news.Cue == CueWake {
			s.began = longAgo // its result replaces one that nobody may have seen
		}
		s.inTurn, s.worked, s.background = true, true, s.background || news.Cue == CueBackground
		// When one question of several is over, the next is on the screen.
		if over := s.endAsks(news); len(s.asks) > 0 && (over || s.status == Waiting) {
			return Waiting
		}
		return Busy
	}
	short := s.inTurn && now-s.began < shortWork
	s.turn, s.ended = turn{}, now
	if news.Status == Clear || news.Status == Done && short {
		return None
	}
	return news.Status
}

// stepAside follows a question from outside the agent's turns. A subagent of Codex can ask
// after its parent has stopped, and no further end is reported.
func (s *source) stepAside(news News) Status {
	s.endAsks(news)
	if len(s.asks) > 0 {
		return Waiting
	}
	s.inTurn = false
	return s.before
}

func (s *source) noteAsk(news News) {
	if news.Part == "" {
		return
	}
	if s.status != Waiting {
		s.asks = nil // they were answered, and a refusal has no event
	}
	if next := (ask{news.Part, news.Tool[0]}); len(s.asks) < MaxSources && !slices.Contains(s.asks, next) {
		s.asks = append(s.asks, next)
	}
}

// endAsks keeps one wait from being ended by the work of another part, or of another tool.
func (s *source) endAsks(news News) (some bool) {
	before := len(s.asks)
	s.asks = slices.DeleteFunc(s.asks, func(a ask) bool {
		sameTool := a.tool == "" || news.Tool[0] == "" || slices.Contains(news.Tool[:], a.tool)
		return news.Part == "" || news.Cue == CuePrompt || news.Part == a.part && sameTool
	})
	return len(s.asks) < before
}

// lifetime is how long the present status lasts without more news.
func (s *source) lifetime() time.Duration {
	switch {
	case s.status == None, s.watched:
		return never
	case s.status == Busy:
		return BusyExpiry
	}
	return WaitingExpiry
}

// reminder gives the time of the next one.
func (s *source) reminder() time.Duration {
	if s.status != Waiting || s.reminded == len(reminders) {
		return never
	}
	return s.changed + reminders[s.reminded]
}

// seen ends a result.
func (s *source) seen() {
	if s.status.isResult() {
		s.expires = min(s.expires, s.changed+resultTime)
	}
}
