package work

import (
	"cmp"
	"errors"
	"slices"
	"time"
)

const (
	// Input this soon after the focus came is still part of going there.
	arrivalTime = 500 * time.Millisecond
	// Input is an answer if the focus is still there after this time. Otherwise it was the key or the move that left.
	answerTime = 700 * time.Millisecond
	// Choosing a pane sends no event. So its program is asked this often, while the user is active in its window.
	waitLook   = time.Second
	resultLook = 2 * time.Second
	// A wait is Overdue at this age.
	overdueTime = 20 * time.Second
)

// attention is what the user does about a source.
type attention struct {
	focused   bool // beyond doubt
	focusedAt time.Duration
	chimes    bool          // its status is new, came outside the focus, and has not sounded
	oldInput  bool          // the user was active when the wait began, and has neither paused nor been elsewhere since
	visited   bool          // the user went to the wait, and has yet to answer it
	answers   time.Duration // when the wait counts as answered
	lookAt    time.Duration // when its pane is next looked at
}

func (s *source) awaitsInput() bool {
	return (s.status == Waiting || s.visited) && s.focused && !s.oldInput && s.answers == never
}

func (s *source) nextLook() time.Duration {
	if !s.inPane || !s.status.NeedsUser() && !s.visited {
		return never
	}
	return s.lookAt
}

// SetActive says whether there has been input in the last few seconds.
func (b *Board) SetActive(active bool) {
	b.active = active
	for _, s := range b.sources {
		s.lookAt = b.now
	}
	b.review(Pane{})
}

// WantsActivity tells whether SetActive may make a difference. Busy work counts, since it may wait next.
func (b *Board) WantsActivity() bool {
	return slices.ContainsFunc(b.sources, func(s *source) bool { return s.status != None || s.visited })
}

// WantsInput tells whether Input would make a difference.
func (b *Board) WantsInput() bool { return slices.ContainsFunc(b.sources, (*source).awaitsInput) }

// Input says that the user has just pressed a key or moved the pointer.
func (b *Board) Input() {
	for _, s := range b.sources {
		if s.awaitsInput() && b.now >= s.focusedAt+arrivalTime {
			s.answers = b.now + answerTime
			s.lookAt = s.answers
		}
	}
}

// review ends what the user has seen or answered. Of the panes, only the one just looked at is certain.
func (b *Board) review(looked Pane) {
	for _, s := range b.sources {
		s.locate(b.desk)
	}
	for _, s := range b.sources {
		// A result that is ended by a wrong guess has still been shown once. A wait would be lost.
		doubt := b.shared(s) || s.guessed && !s.status.isResult()
		if focused := s.active && !doubt; focused != s.focused {
			s.focused, s.focusedAt, s.answers = focused, b.now, never
			s.chimes = s.chimes && !focused
		}
		certain := !s.inPane || s.origin.Pane == looked
		if !b.active || certain && !s.focused {
			s.oldInput = false
		}
		if !certain {
			continue
		}
		if s.focused && b.active {
			s.seen()
		}
		if s.answers <= b.now {
			b.answered(s)
		}
		b.planLook(s)
	}
	b.notice()
}

func (b *Board) planLook(s *source) {
	switch {
	case s.answers != never:
		s.lookAt = s.answers
	case !b.active || !s.inView:
		s.lookAt = never
	case s.status == Waiting:
		s.lookAt = b.now + waitLook
	default:
		s.lookAt = b.now + resultLook
	}
}

// shared tells whether the focus in a source's window could be meant for another source, even an idle one.
func (b *Board) shared(s *source) bool {
	return slices.ContainsFunc(b.sources, func(other *source) bool {
		sameTerminal := s.origin.Terminal != 0 && s.origin.Terminal == other.origin.Terminal
		toldApart := s.inPane && s.origin.Pane.Server == other.origin.Pane.Server
		alive := other.status != None || other.process != 0
		return other != s && other.inView && alive && !sameTerminal && !toldApart
	})
}

// answered ends a wait. No agent reports that a permission was granted.
func (b *Board) answered(s *source) {
	s.inTurn = s.worked
	if s.worked {
		b.set(s, Busy)
	} else {
		b.set(s, None)
	}
}

// Overdue gives a number for the latest wait that has lasted 20 s outside the focus, or 0. A later wait has a higher one.
func (b *Board) Overdue() (serial int) {
	for _, s := range b.sources {
		if s.status == Waiting && !s.focused && b.now >= s.changed+overdueTime {
			serial = max(serial, s.serial)
		}
	}
	return serial
}

// Source is one piece of work as the user sees it.
type Source struct {
	Name    string `json:"name"`
	Work    Status `json:"work"`
	Seconds int    `json:"seconds"` // since it has had that status
	Key     string `json:"-"`
	Pane    Pane   `json:"-"`
}

// AppendSources lists the work in the order in which it needs the user: waiting, failed, done, busy, and the oldest first.
func (b *Board) AppendSources(list []Source) []Source {
	for _, s := range b.sources {
		if s.status != None {
			name := cmp.Or(s.name, s.folder, s.key, "work")
			list = append(list, Source{name, s.status, int((b.now - s.changed) / time.Second), s.key, s.origin.Pane})
		}
	}
	return list
}

// Why there is nowhere to go.
var (
	ErrNoNeed     = errors.New("no work needs you")
	ErrNoWindow   = errors.New("cannot tell which window the work is in")
	ErrOutOfReach = errors.New("cannot focus the work's window; if the work is in tmux, attach to its session")
)

// Destination is where a source lives.
type Destination struct {
	Window uint64
	InPane bool
	Client string // of the pane's viewer in that window
}

// Where gives the way to a source that needs the user.
func (b *Board) Where(key string) (Destination, error) {
	switch s := b.find(key); {
	case s == nil || !s.status.NeedsUser():
		return Destination{}, ErrNoNeed
	case s.window != 0:
		return Destination{s.window, s.inPane, s.client}, nil
	case s.known(b.desk):
		return Destination{}, ErrOutOfReach
	}
	return Destination{}, ErrNoWindow
}

// Visit ends a wait or a result, because the user has gone there.
func (b *Board) Visit(key string) {
	if s := b.find(key); s != nil && s.status.NeedsUser() {
		b.set(s, None)
		s.inTurn, s.visited = s.worked, s.worked
		b.review(Pane{})
		if b.due != never {
			b.due = b.now // direct input gets its answer at once
		}
	}
}

// Dismiss ends the longest wait, without going there.
func (b *Board) Dismiss() {
	if b.Top() == Waiting {
		b.Visit(b.sources[0].key)
	}
}
