// Package desktop tells where the windows, bars and fullscreen outputs are. It
// reads sway's or Hyprland's IPC, and is inert on other compositors.
package desktop

import (
	"image"
	"sync/atomic"

	"mochi/behavior/terrain"
	"mochi/behavior/work"
	"mochi/portal/internal/ipc"
	"mochi/portal/internal/sway"
)

// Handler's functions are called one at a time, on the Watcher's goroutine. Any may be nil.
type Handler struct {
	// Layout is called once at the start and then for each change, with the zero
	// Layout while there is no connection. The value must not be modified.
	Layout func(terrain.Layout)
	// Desk is called for each change of the windows or the focus, even while windows are not wanted,
	// and with the zero Desk when the connection is lost. The value must not be modified.
	Desk func(work.Desk)
	// WorkspaceSwitched follows the Layout in which an output shows another workspace.
	WorkspaceSwitched func(output string)
	// TilingChanged says that the gaps or the bars have changed, on a compositor that NeedsWorkAreas.
	TilingChanged func()
	// Cursor answers AskCursor.
	Cursor func(image.Point)
	// Screencast is true while the screen is recorded, but not for a screenshot.
	// It stays true only while the screen keeps repainting.
	Screencast func(bool)
}

// Watcher follows the compositor. Its methods return at once, on any goroutine.
type Watcher struct {
	poller                 *ipc.Poller // nil if inert
	refresh, cursor        atomic.Bool // asked for and not yet done
	focused, toFocus       atomic.Uint64
	withoutWindows         atomic.Bool
	available, knowsCursor atomic.Bool
	workAreas              atomic.Pointer[map[string]image.Rectangle]
}

// NeedsWorkAreas tells whether the caller must measure the bars itself.
// sway's IPC reports bars and gaps as one margin.
func NeedsWorkAreas() bool { return sway.Announced() }

// Watch starts following the compositor that the environment names, windows included.
// The work areas are as for SetWorkAreas.
func Watch(h Handler, workAreas map[string]image.Rectangle) *Watcher {
	return watch(h, workAreas, usualPace())
}

func watch(h Handler, workAreas map[string]image.Rectangle, pace pace) *Watcher {
	w := &Watcher{}
	w.workAreas.Store(&workAreas)
	if len(announced()) > 0 {
		w.poller, _ = ipc.NewPoller() // without descriptors to spare there is no perching
	}
	f := &follower{Watcher: w, handler: h, pace: pace}
	go f.run()
	return w
}

// Refresh looks at the desktop now. Moving or resizing a window sends no event.
func (w *Watcher) Refresh() { w.ask(&w.refresh) }

// SetWorkAreas gives the Layout.WorkAreas for a compositor that tells none, and refreshes.
// So a bar and the tiles that it has moved arrive in one Layout. The map must not be modified.
func (w *Watcher) SetWorkAreas(areas map[string]image.Rectangle) {
	w.workAreas.Store(&areas)
	w.Refresh()
}

// AskCursor has Handler.Cursor called, if HasCursor.
func (w *Watcher) AskCursor() {
	if w.HasCursor() {
		w.ask(&w.cursor)
	}
}

func (w *Watcher) ask(request *atomic.Bool) {
	if w.poller != nil {
		request.Store(true)
		w.poller.Wake()
	}
}

// Focused gives the window that has the focus, or 0 if none has or it is not
// known. It is kept up even while windows are not wanted. Of tabs it gives the
// one tab, which is not in Layout.Windows.
func (w *Watcher) Focused() uint64 { return w.focused.Load() }

// Focus gives the focus to a window that Focused gave, on whatever workspace.
// It does nothing if that window has closed.
func (w *Watcher) Focus(window uint64) {
	if w.Available() {
		w.toFocus.Store(window)
		w.poller.Wake()
	}
}

// HasCursor tells whether the compositor is connected and reports the pointer.
func (w *Watcher) HasCursor() bool { return w.knowsCursor.Load() }

// Available tells whether the compositor is connected. It changes just before a Layout.
func (w *Watcher) Available() bool { return w.available.Load() }

// WantWindows(false) leaves Layout.Windows and Hidden empty, and saves the work of following them.
func (w *Watcher) WantWindows(want bool) {
	if w.withoutWindows.Swap(!want) == want {
		w.Refresh()
	}
}

// Close ends the watch. A call of the Handler that is under way still finishes.
func (w *Watcher) Close() {
	if w.poller != nil {
		w.poller.Stop()
	}
}
