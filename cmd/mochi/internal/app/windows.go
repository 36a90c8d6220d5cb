package app

import (
	"image"
	"time"

	"mochi/behavior"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
	"mochi/cmd/mochi/internal/loop"
	"mochi/portal/desktop"
)

// Compositors send no event when a window or the cursor moves, so these are
// asked for, and only while somebody needs them.
const (
	ridingPoll   = 30 * time.Millisecond
	ridingFor    = 1200 * time.Millisecond // after a perch last moved
	landingWatch = 2 * time.Second         // longer still after a landing: people then try it out
	airbornePoll = 120 * time.Millisecond
	waryPoll     = 125 * time.Millisecond // a perch that has just moved or taken the focus may well move next
	waryFor      = 8 * time.Second
	perchedPoll  = 700 * time.Millisecond
	drowsyPoll   = 2500 * time.Millisecond
	tilePoll     = 2500 * time.Millisecond // only the mouse resizes a tile without an event

	nearCursorPoll = 500 * time.Millisecond
	slowCursorPoll = 1500 * time.Millisecond // far, or still
	rareCursorPoll = 3 * time.Second         // both
	farCursor      = 400.0

	// The first place depends on the focused output and the bars, but a hung
	// socket must not hold up the first frame for longer than this.
	firstLayoutWait = 100 * time.Millisecond
)

// watcher is a [desktop.Watcher].
type watcher interface {
	Available() bool
	WantWindows(bool)
	Refresh()
	SetWorkAreas(map[string]image.Rectangle)
	HasCursor() bool
	AskCursor()
	Focus(window uint64)
	Close()
}

// windows is what the compositor's IPC tells, and when to ask it again.
type windows struct {
	watcher watcher
	known   bool
	layout  terrain.Layout
	wanted  bool
	perched bool
	moved   time.Duration
	polled  time.Duration
	every   time.Duration // 0 while nobody needs polling

	cursor     image.Point
	cursorDue  time.Duration
	cursorPoll time.Duration
}

func (a *app) watchWindows() {
	w := &a.windows
	w.cursorPoll = nearCursorPoll
	if desktop.NeedsWorkAreas() {
		a.display.MeasureBars()
	}
	w.watcher = desktop.Watch(desktop.Handler{
		Layout: func(layout terrain.Layout) {
			a.loop.Post(func() {
				w.known, w.layout = true, layout
				w.noteStir(a.world.SetLayout(layout), a.now)
			})
		},
		Desk:              func(desk work.Desk) { a.loop.Post(func() { a.setDesk(desk) }) },
		WorkspaceSwitched: func(output string) { a.loop.Post(func() { a.world.WorkspaceSwitched(output) }) },
		TilingChanged:     func() { a.loop.Post(a.display.RemeasureBars) },
		Cursor:            func(at image.Point) { a.loop.Post(func() { w.sawCursor(at, a.world.Cursor(at)) }) },
		Screencast: func(on bool) {
			a.loop.Post(func() {
				a.screencast = on
				a.applyHidden()
			})
		},
	}, a.display.WorkAreas())
	w.wanted = true // as a new watcher assumes
}

// noteStir speeds up the polling for a perch only: the focus moves between other windows all day.
func (w *windows) noteStir(stir behavior.PerchChange, now time.Duration) {
	switch stir {
	case behavior.PerchMoved:
		w.moved = max(w.moved, now)
	case behavior.PerchFocused:
		w.moved = max(w.moved, now-ridingFor)
	}
}

func (a *app) awaitFirstLayout() {
	limit := loop.Now() + firstLayoutWait
	for !a.windows.known && a.now < limit && a.loop.Wait(limit) == nil {
		a.now = loop.Now()
		a.world.Advance(a.now)
		a.loop.RunPosted()
	}
}

func (a *app) followWindows() { a.windows.follow(a.world.Needs(), a.now) }

func (w *windows) follow(needs behavior.Needs, now time.Duration) {
	if needs.Windows != w.wanted {
		w.wanted = needs.Windows
		w.watcher.WantWindows(w.wanted)
	}
	if needs.Perched && !w.perched {
		w.moved = now + landingWatch
	}
	w.perched, w.every = needs.Perched, 0
	if w.watcher.Available() {
		w.every = pollInterval(needs, now-w.moved)
	}
	if w.every > 0 && now >= w.polled+w.every {
		w.polled = now
		w.watcher.Refresh()
	}
	// The cursor never gets a wake-up of its own.
	if needs.Cursor && now >= w.cursorDue && w.watcher.HasCursor() {
		w.cursorDue = now + w.cursorPoll
		w.watcher.AskCursor()
	}
}

func pollInterval(needs behavior.Needs, sinceMoved time.Duration) time.Duration {
	switch {
	case needs.Perched && sinceMoved < ridingFor:
		return ridingPoll
	case needs.Airborne:
		return airbornePoll
	case needs.Perched && sinceMoved < waryFor:
		return waryPoll
	case needs.Perched && needs.Drowsy:
		return drowsyPoll
	case needs.Perched:
		return perchedPoll
	case needs.Tiled:
		return tilePoll
	}
	return 0
}

// deadline lets a slow poll wait for a frame's wake-up, if one comes soon enough.
func (w *windows) deadline() (time.Duration, bool) {
	due := w.polled + w.every
	if w.every > airbornePoll {
		due += w.every
	}
	return due, w.every > 0
}

func (w *windows) sawCursor(at image.Point, distance float64) {
	poll := nearCursorPoll
	switch far, still := distance > farCursor, at == w.cursor; {
	case far && still:
		poll = rareCursorPoll
	case far || still:
		poll = slowCursorPoll
	}
	w.cursorDue += poll - w.cursorPoll
	w.cursor, w.cursorPoll = at, poll
}
