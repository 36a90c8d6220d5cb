package wl

import (
	"math"
	"time"

	"mochi/wl/protocol"
)

// idleWatches ask the compositor what the user is doing. It tells only of
// changes, so a user who keeps typing costs no wake-up.
type idleWatches struct {
	notifier protocol.IdleNotifier
	version  uint32
	kde      protocol.KwinIdle // for sway before 1.8

	away, pause, input idleWatch
	reported           Activity
}

// idleWatch is one notification, on the first seat.
type idleWatch struct {
	after        time.Duration
	seat         *seat
	inputOnly    bool // a playing video does not count
	notification protocol.IdleNotification
	timeout      protocol.KwinIdleTimeout

	idle bool
	// news counts the changes that the handler has yet to hear of.
	news int
}

// WatchIdle has Handler.Idle called when the user has been away for that long,
// and when they are back. A playing video counts as presence. Zero stops it.
// Changing the time starts afresh, from not idle.
func (d *Display) WatchIdle(after time.Duration) { d.watch(&d.idle.away, after) }

// WatchActivity has Handler.Activity called when there has been no input for
// that long, and when it resumes. Zero stops it.
func (d *Display) WatchActivity(after time.Duration) { d.watch(&d.idle.pause, after) }

// WatchInput has TakeInput tell of input that follows a gap of that length. Zero stops it.
// With a short gap that is two wake-ups for each key, so stop it soon.
func (d *Display) WatchInput(gap time.Duration) {
	if w := &d.idle.input; gap != w.after {
		w.stop()
		*w = idleWatch{after: gap}
		d.renewIdle()
	}
}

// TakeInput tells whether there has been such input since the last call.
func (d *Display) TakeInput() bool {
	w := &d.idle.input
	resumed := w.news > 1 || w.news == 1 && !w.idle
	w.news = 0
	return resumed
}

func (d *Display) watch(w *idleWatch, after time.Duration) {
	if after == w.after {
		return
	}
	w.after = after
	w.stop()
	d.renewIdle()
	if w.news > 0 || d.idle.activity() != d.idle.reported {
		d.wake()
	}
}

func (w *idleWatch) set(idle bool) {
	if idle != w.idle {
		w.idle = idle
		w.news++
	}
}

func (w *idleWatch) stop() {
	w.notification.Destroy()
	w.timeout.Release()
	w.set(false)
	*w = idleWatch{after: w.after, news: w.news}
}

// carriedOver gives the same watches, afresh, for a new connection.
func (all *idleWatches) carriedOver() idleWatches {
	all.away.stop()
	all.pause.stop()
	return idleWatches{away: all.away, pause: all.pause, reported: all.reported}
}

func (d *Display) renewIdle() {
	var first *seat
	if len(d.seats) > 0 {
		first = d.seats[0]
	}
	d.idle.renew(&d.idle.away, first, false)
	d.idle.renew(&d.idle.pause, first, d.idle.version >= 2)
	d.idle.renew(&d.idle.input, first, d.idle.version >= 2)
}

func (all *idleWatches) renew(w *idleWatch, on *seat, inputOnly bool) {
	if w.seat == on {
		return
	}
	w.stop()
	if on == nil || w.after <= 0 {
		return
	}
	w.seat, w.inputOnly = on, inputOnly
	milliseconds := uint32(min(max(w.after.Milliseconds(), 1), math.MaxInt32))
	switch {
	case inputOnly:
		w.notification = all.notifier.GetInputIdleNotification(milliseconds, on.wl)
	case all.notifier.Exists():
		w.notification = all.notifier.GetIdleNotification(milliseconds, on.wl)
	default:
		w.timeout = all.kde.GetIdleTimeout(on.wl, milliseconds)
	}
	idled, resumed := func() { w.set(true) }, func() { w.set(false) }
	w.notification.Listen(&protocol.IdleNotificationEvents{Idled: idled, Resumed: resumed})
	w.timeout.Listen(&protocol.KwinIdleTimeoutEvents{Idle: idled, Resumed: resumed})
}

func (all *idleWatches) activity() Activity {
	switch {
	case all.pause.idle:
		return Paused
	case all.pause.inputOnly:
		return Active
	}
	return MaybeActive
}

func (d *Display) reportIdle() {
	for w := &d.idle.away; w.news > 0; {
		w.news--
		d.handler.Idle(w.idle == (w.news%2 == 0))
	}
	d.idle.pause.news = 0
	if now := d.idle.activity(); now != d.idle.reported {
		d.idle.reported = now
		d.handler.Activity(now)
	}
}
