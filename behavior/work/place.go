package work

import (
	"slices"
	"time"
)

// deskTime is how long the first Desk may take, where it is asked for only once there is work.
const deskTime = time.Second

// Desk is the windows on all workspaces. The zero Desk is not known.
type Desk struct {
	Focused uint64
	// Owners gives each window's process, or 0 where the compositor does not tell it.
	Owners map[uint64]int
}

// Viewer is a terminal that shows a pane, or could be made to.
type Viewer struct {
	// Client is what the pane's program calls it.
	Client string
	// Ancestors lead to its window, the nearest first.
	Ancestors []int
	// Active says that the pane gets its keys.
	Active bool
}

// place is where a source lives.
type place struct {
	origin    Origin
	noted     uint64 // the window with the focus at the last prompt, or at the first word
	notedAt   time.Duration
	prompted  bool // it has had a prompt, so no other news notes a window
	guessed   bool // noted is from a wait or a result, which can come at any time
	scheduled bool // the next prompt may be a timer's
	viewers   []Viewer

	// These follow from the above and the Desk.
	window uint64
	inPane bool
	client string // of the viewer in window
	inView bool   // the focused window is the source's, or a viewer's
	active bool   // and the keys go to the source
}

func (d Desk) has(window uint64) bool {
	_, exists := d.Owners[window]
	return exists
}

// windowOf gives the window of the nearest process that has any. If it has several, or none of
// them has one, only the noted window is left to go by.
func (d Desk) windowOf(processes []int, noted uint64) (window uint64, windows int) {
	for _, process := range processes {
		for id, owner := range d.Owners {
			if owner == process {
				window, windows = id, windows+1
			}
		}
		switch {
		case windows == 1:
			return window, windows
		case windows > 1 && d.Owners[noted] == process:
			return noted, windows
		case windows > 1:
			return 0, windows
		}
	}
	if !d.has(noted) {
		return 0, 0
	}
	return noted, 0
}

// noteOrigin takes what news tells of the place. begins says that it is the first of a turn.
func (p *place) noteOrigin(news News, begins bool, focused uint64, now time.Duration) {
	if len(news.Ancestors) > 0 || begins {
		if news.Pane != p.origin.Pane {
			p.viewers = nil
		}
		p.origin = news.Origin
	}
	switch {
	case news.Cue == CuePrompt && (!p.scheduled || p.noted == 0):
		p.noted, p.notedAt, p.prompted, p.guessed = focused, now, true, false
	case news.Cue == CueNone && begins && !p.prompted:
		p.noted, p.notedAt, p.guessed = focused, now, news.Status != Busy
	}
	if news.Status.isResult() {
		p.scheduled = news.Cue == CueScheduled
	}
}

// locate finds the window afresh, since a terminal can open after the first news, and tmux can be attached anew.
func (p *place) locate(d Desk) {
	ancestors := p.origin.Ancestors
	server := slices.Index(ancestors, p.origin.Pane.Server)
	if server >= 0 {
		ancestors = ancestors[:server]
	}
	window, windows := d.windowOf(ancestors, p.noted)
	// A terminal that was started from a pane has that pane's variables.
	p.inPane = server >= 0 && windows == 0
	if !p.inPane {
		p.settle(window, windows, "")
		p.inView = window != 0 && window == d.Focused
		p.active = p.inView
		return
	}
	p.window, p.inView, p.active = 0, false, false
	for _, viewer := range p.viewers {
		window, windows = d.windowOf(viewer.Ancestors, p.noted)
		if window == 0 {
			continue
		}
		if p.window == 0 {
			p.settle(window, windows, viewer.Client)
		}
		if window == d.Focused {
			p.inView, p.active = true, p.active || viewer.Active
		}
	}
}

// settle remembers a process's only window, for when it opens more.
func (p *place) settle(window uint64, windows int, client string) {
	p.window, p.client = window, client
	if windows == 1 {
		p.noted, p.guessed = window, false
	}
}

// known is false if there never will be a window to go to.
func (p *place) known(d Desk) bool {
	return p.window != 0 || p.inPane || d.Owners == nil && p.noted != 0
}

// close is for a window or a pane that has gone.
func (s *source) close() {
	s.seen()
	s.origin, s.noted, s.viewers = Origin{}, 0, nil
}

// SetDesk says which windows there are, and which has the focus. The Board keeps the map.
func (b *Board) SetDesk(desk Desk) {
	first := b.desk.Owners == nil
	b.desk = desk
	for _, s := range b.sources {
		if first && s.noted == 0 && b.now-s.notedAt < deskTime {
			s.noted = desk.Focused
		}
		if desk.Owners != nil && s.window != 0 && !s.inPane && !desk.has(s.window) {
			s.close()
		}
		s.lookAt = b.now
	}
	b.review(Pane{})
}

// Looks gives the panes whose viewers are wanted now, once. SetViewers is the answer.
func (b *Board) Looks() (panes []Pane) {
	panes, b.looks = b.looks, nil
	return panes
}

// SetViewers says who can show a pane, the best first.
func (b *Board) SetViewers(pane Pane, viewers []Viewer) {
	for _, s := range b.sources {
		if s.origin.Pane == pane {
			s.viewers = viewers
		}
	}
	b.review(pane)
}

// ForgetPane is for a pane whose program cannot be asked. Its sources then go by their window alone.
func (b *Board) ForgetPane(pane Pane) {
	for _, s := range b.sources {
		if s.origin.Pane == pane {
			s.origin.Pane, s.viewers = Pane{}, nil
		}
	}
	b.review(Pane{})
}

// Follows tells whether the Board wants to hear when a process has Ended.
func (b *Board) Follows(process int) bool {
	return slices.ContainsFunc(b.sources, func(s *source) bool { return s.process == process || s.origin.Pane.Root == process })
}

// Ended ends the busy or waiting work of a process, and the results in a pane that closes with it.
func (b *Board) Ended(process int) {
	for _, s := range b.sources {
		if s.origin.Pane.Root == process {
			if s.inPane {
				s.close()
			}
			s.origin.Pane = Pane{}
		}
		if s.process == process {
			if s.inTurn {
				s.turn = turn{}
				b.set(s, None)
			}
			s.process = 0
		}
	}
	b.review(Pane{})
}
