package wl

import (
	"math"
	"time"

	"mochi/wl/protocol"
)

// idleWatch asks the compositor whether the user is away.
type idleWatch struct {
	notifier protocol.IdleNotifier
	kde      protocol.KwinIdle // for sway before 1.8

	after        time.Duration
	seat         *seat
	notification protocol.IdleNotification
	timeout      protocol.KwinIdleTimeout

	idle bool
	// news counts the changes that the handler has yet to hear of.
	news int
}

// WatchIdle has Handler.Idle called when the user has been away for that long,
// and when they are back. A playing video counts as presence. Zero stops it.
// Changing the time starts afresh, from not idle.
func (d *Display) WatchIdle(after time.Duration) {
	if after == d.idle.after {
		return
	}
	d.idle.after = after
	d.idle.stop()
	d.renewIdle()
	if d.idle.news > 0 {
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
	w.seat, w.notification, w.timeout = nil, protocol.IdleNotification{}, protocol.KwinIdleTimeout{}
	w.set(false)
}

// renewIdle keeps the watch on the first seat.
func (d *Display) renewIdle() {
	w := &d.idle
	if len(d.seats) > 0 && w.seat == d.seats[0] {
		return
	}
	w.stop()
	if len(d.seats) == 0 || w.after <= 0 {
		return
	}
	w.seat = d.seats[0]
	milliseconds := uint32(min(max(w.after.Milliseconds(), 1), math.MaxInt32))
	idled, resumed := func() { w.set(true) }, func() { w.set(false) }
	if w.notifier.Exists() {
		w.notification = w.notifier.GetIdleNotification(milliseconds, w.seat.wl)
		w.notification.Listen(&protocol.IdleNotificationEvents{Idled: idled, Resumed: resumed})
	} else {
		w.timeout = w.kde.GetIdleTimeout(w.seat.wl, milliseconds)
		w.timeout.Listen(&protocol.KwinIdleTimeoutEvents{Idle: idled, Resumed: resumed})
	}
}

func (d *Display) reportIdle() {
	for w := &d.idle; w.news > 0; {
		w.news--
		d.handler.Idle(w.idle == (w.news%2 == 0))
	}
}
