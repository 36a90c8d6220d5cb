package app

import (
	"image"
	"testing"
	"time"

	"mochi/behavior"
)

// pollRig plays the loop around windows, on a clock of its own, and is its watcher.
type pollRig struct {
	watcher // for the methods that are never called
	windows

	now          time.Duration
	frame        time.Duration // between the creature's own wake-ups; 0 for none
	disconnected bool
	wants        []bool
	count        pollCount
}

// pollCount has the questions to the compositor, and the wake-ups that only they caused.
type pollCount struct{ polls, cursors, wakeUps int }

func newPollRig(frame time.Duration) *pollRig {
	r := &pollRig{now: time.Hour, frame: frame}
	r.windows = windows{watcher: r, wanted: true, cursorPoll: nearCursorPoll}
	return r
}

func (r *pollRig) Available() bool       { return !r.disconnected }
func (r *pollRig) HasCursor() bool       { return !r.disconnected }
func (r *pollRig) WantWindows(want bool) { r.wants = append(r.wants, want) }
func (r *pollRig) Refresh()              { r.count.polls++ }
func (r *pollRig) AskCursor()            { r.count.cursors++ }

func (r *pollRig) run(t *testing.T, needs behavior.Needs, period time.Duration) pollCount {
	t.Helper()
	r.count = pollCount{}
	for end := r.now + period; r.now < end; {
		r.follow(needs, r.now)
		next := end
		if r.frame > 0 {
			next = min(end, r.now.Truncate(r.frame)+r.frame)
		}
		if due, ok := r.deadline(); ok && due <= r.now {
			t.Fatalf("%+v: the loop would spin", needs)
		} else if ok && due < next {
			next = due
			r.count.wakeUps++
		}
		r.now = next
	}
	return r.count
}

const breath = 800 * time.Millisecond

func TestWhatAMinuteOfPollingCosts(t *testing.T) {
	for name, c := range map[string]struct {
		needs                behavior.Needs
		frame                time.Duration
		least, most, wakeUps int
	}{
		"on the screen's edge": {behavior.Needs{Windows: true}, breath, 0, 0, 0},
		"on a tile":            {behavior.Needs{Windows: true, Tiled: true}, breath, 12, 25, 0},
		"on a floating window": {behavior.Needs{Windows: true, Perched: true}, breath, 60, 90, 0},
		"asleep there":         {behavior.Needs{Windows: true, Perched: true, Drowsy: true}, breath, 12, 25, 0},
		"motionless there":     {behavior.Needs{Windows: true, Perched: true}, 0, 40, 60, 60},
		"falling":              {behavior.Needs{Windows: true, Airborne: true}, 0, 400, 600, 600},
	} {
		r := newPollRig(c.frame)
		r.run(t, c.needs, time.Minute)
		if got := r.run(t, c.needs, time.Minute); got.polls < c.least || got.polls > c.most || got.wakeUps > c.wakeUps {
			t.Errorf("%s: %+v, want %d to %d polls and at most %d wake-ups", name, got, c.least, c.most, c.wakeUps)
		}
		r.disconnected = true
		if got := r.run(t, c.needs, time.Minute); got != (pollCount{}) {
			t.Errorf("%s, without IPC: %+v", name, got)
		}
	}
}

func TestAPerchIsWatchedCloselyOnlyWhenItMayMove(t *testing.T) {
	perched := behavior.Needs{Windows: true, Perched: true}
	r := newPollRig(breath)
	if got := r.run(t, perched, time.Second).polls; got < 30 {
		t.Errorf("%d polls in the second after a landing", got)
	}
	for stir, want := range map[behavior.PerchChange][2]int{
		behavior.PerchUnchanged: {1, 2}, behavior.PerchFocused: {4, 10}, behavior.PerchMoved: {30, 60},
	} {
		r.run(t, perched, 15*time.Second)
		r.noteStir(stir, r.now)
		if got := r.run(t, perched, time.Second).polls; got < want[0] || got > want[1] {
			t.Errorf("%d polls in the second after stir %d, want %v", got, stir, want)
		}
	}
}

func TestWindowsAreFollowedOnlyWhileWanted(t *testing.T) {
	r := newPollRig(breath)
	for _, want := range []bool{true, false, false, true} {
		r.run(t, behavior.Needs{Windows: want}, time.Minute)
	}
	if len(r.wants) != 2 || r.wants[0] || !r.wants[1] {
		t.Errorf("the watcher was told %v", r.wants)
	}
}

func TestACursorThatIsFarAndStillIsSeldomAskedFor(t *testing.T) {
	r, needs := newPollRig(100*time.Millisecond), behavior.Needs{Cursor: true}
	r.sawCursor(image.Pt(5, 5), 50)
	near := r.run(t, needs, time.Minute)
	r.sawCursor(image.Pt(5, 5), 900)
	far := r.run(t, needs, time.Minute)
	if near.cursors < 100 || far.cursors == 0 || far.cursors > 25 || near.wakeUps+far.wakeUps > 0 {
		t.Errorf("near and moving: %+v; far and still: %+v", near, far)
	}
}
