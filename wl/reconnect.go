package wl

import (
	"errors"
	"time"

	"mochi/wl/wire"
)

// A connection that is dropped this soon after it was renewed is not renewed again.
const dropsAtOnce = 2 * time.Second

// Reconnect answers an error of Dispatch or Flush. A compositor that lives on
// may have dropped the connection, as it does when a stopped client's socket fills
// up. Then Reconnect makes a new one, with a new Fd, and the next Present shows
// everything again. The Handler hears that any press and the menu have ended.
// In every other case it returns cause, which is final.
func (d *Display) Reconnect(now time.Duration, cause error) error {
	dropped := errors.Is(cause, wire.ErrClosed) || errors.Is(cause, wire.ErrStalled)
	if !dropped || now < d.reconnectFrom {
		return cause
	}
	d.Close()
	old := *d
	*d = Display{
		handler: old.handler, now: now, reconnectFrom: now + dropsAtOnce,
		goneUnseen: old.goneUnseen, menusClosed: old.menusClosed + old.menusClosing, idle: old.idle.carriedOver(),
	}
	// Another compositor on the same socket is another session, with another IPC and bus.
	if d.open(old.socket, connectTimeout) != nil || d.peer != old.peer || d.unfit() != nil {
		d.Close()
		return cause
	}
	if old.measuresBars {
		d.MeasureBars()
	}
	d.listed, d.outputsDirty = old.listed, true // so that the handler hears of any difference
	d.input.events = append(d.input.events, inputEvent{pointer: PointerEvent{Kind: Leave}})
	d.wake()
	return nil
}
