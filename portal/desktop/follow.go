package desktop

import (
	"cmp"
	"errors"
	"image"
	"time"

	"mochi/behavior/terrain"
	"mochi/behavior/work"
	"mochi/portal/internal/ipc"
)

// pace holds every length of time, so that tests can have their own.
type pace struct {
	answer       time.Duration // for the compositor to reply
	betweenPolls time.Duration // joins a burst of events into one poll
	// A tile that is resized by the mouse sends no event. So a change of focus,
	// which otherwise needs no poll, makes one if the last is older than this.
	trustTiles time.Duration
	// A spinner in a window's title sends many events a second. While that goes on
	// the socket is read only this often.
	amidNoise             time.Duration
	screencast            time.Duration // before a capture counts
	betweenBursts         time.Duration // of one recording; a longer silence ends it
	firstRetry, lastRetry time.Duration
	retryOnRefresh        time.Duration // a Refresh cuts a longer back-off down to this
}

func usualPace() pace {
	return pace{
		answer: 3 * time.Second, betweenPolls: 15 * time.Millisecond,
		trustTiles: 30 * time.Second, amidNoise: 500 * time.Millisecond,
		screencast: time.Second, betweenBursts: 4 * time.Second,
		firstRetry: 250 * time.Millisecond, lastRetry: 30 * time.Second, retryOnRefresh: 2 * time.Second,
	}
}

// follower is the Watcher's goroutine.
type follower struct {
	*Watcher
	handler Handler
	pace    pace

	told       bool // Layout has been called
	layout     terrain.Layout
	desk       work.Desk
	workspaces map[string]string
	tiling     map[string]image.Rectangle
	measured   map[string]image.Rectangle // the caller's work areas, as they were at the last poll
	screencast screencast
}

func (f *follower) run() {
	if f.poller == nil {
		f.tellLayout(terrain.Layout{})
		return
	}
	defer f.poller.Close()
	f.poller.Timeout = f.pace.answer
	among, display := announced(), ipc.FindDisplay(f.poller)
	for delay := f.pace.firstRetry; !f.poller.Stopped(); delay = min(2*delay, f.pace.lastRetry) {
		start := time.Now()
		_, c, err := connect(among, f.poller, display)
		if err == nil {
			err = f.follow(c)
			c.Close()
		}
		f.tellLoss()
		if errors.Is(err, ipc.ErrForeign) {
			return
		}
		// A socket that accepts and then fails has not recovered.
		if time.Since(start) > f.pace.lastRetry {
			delay = f.pace.firstRetry
		}
		f.backOff(delay)
	}
}

func (f *follower) backOff(delay time.Duration) {
	start := time.Now()
	for !f.poller.Stopped() && time.Since(start) < delay {
		f.poller.Wait(nil, start.Add(delay))
		if f.refresh.Swap(false) && time.Since(start) >= f.pace.retryOnRefresh {
			return
		}
	}
}

// follow serves one connection until it fails or the Watcher is closed.
func (f *follower) follow(c connection) error {
	var (
		snapshot *ipc.Snapshot
		stale    = true
		polled   time.Time
		noise    noiseGate
	)
	extra, _ := c.(senses)
	for !f.poller.Stopped() {
		news, err := c.ReadEvents()
		if err != nil {
			return err
		}
		now, nextPoll := time.Now(), polled.Add(f.pace.betweenPolls)
		focusMoved := news.TellsFocus && f.focused.Swap(news.Focus) != news.Focus
		stale = f.refresh.Swap(false) || stale || f.outdates(news.Change) ||
			focusMoved && f.focusOutdates(snapshot, now.Sub(polled))
		noise.hear(news.Change, stale || focusMoved, now, f.pace.amidNoise)

		switch {
		case f.toFocus.Load() != 0:
			if err := c.Focus(f.toFocus.Swap(0)); err != nil {
				return err
			}
			stale = true
			continue
		case focusMoved && !stale:
			f.tellSnapshot(snapshot)
			continue
		case stale && !now.Before(nextPoll):
			f.measured = *f.workAreas.Load()
			fresh, err := c.Snapshot()
			if err != nil {
				return err
			}
			snapshot, stale, polled = cmp.Or(fresh, snapshot), false, time.Now()
			f.focused.Store(snapshot.Focused)
			f.available.Store(true)
			f.knowsCursor.Store(extra != nil)
			f.tellSnapshot(snapshot)
			continue // the wait for the answer may have swallowed a wake-up
		case f.cursor.Swap(false) && extra != nil:
			at, err := extra.Cursor()
			if err != nil {
				return err
			}
			tell(f, f.handler.Cursor, at)
			continue
		}

		events, deadline := c.Events(), f.tellCapture(extra, now)
		if stale {
			events, deadline = nil, earlier(deadline, nextPoll)
		} else if now.Before(noise.closedUntil) {
			events, deadline = nil, earlier(deadline, noise.closedUntil)
		}
		f.poller.Wait(events, deadline)
	}
	return nil
}

func (f *follower) outdates(change ipc.Change) bool {
	return change == ipc.OutputsChanged || change == ipc.WindowsChanged && !f.withoutWindows.Load()
}

// focusOutdates tells whether the focus has changed more than who has it.
func (f *follower) focusOutdates(s *ipc.Snapshot, age time.Duration) bool {
	if f.withoutWindows.Load() {
		return s.FullscreenScrolls
	}
	_, steady := s.Steady[f.Focused()]
	return !steady || age > f.pace.trustTiles
}

// noiseGate closes for a while after several batches of mere noise in quick succession.
type noiseGate struct {
	streak            int
	last, closedUntil time.Time
}

func (g *noiseGate) hear(change ipc.Change, mattered bool, now time.Time, hush time.Duration) {
	switch {
	case change == ipc.Silence:
	case mattered:
		*g = noiseGate{}
	default:
		if now.Sub(g.last) > 2*hush {
			g.streak = 0
		}
		g.last, g.streak = now, min(g.streak+1, 4)
		if g.streak == 4 { // a shell that runs a command changes its title twice
			g.closedUntil = now.Add(hush)
		}
	}
}

// earlier takes a zero first time for never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || b.Before(a) {
		return b
	}
	return a
}
