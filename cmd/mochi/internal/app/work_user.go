package app

import (
	"maps"
	"slices"
	"time"

	"mochi/behavior/work"
)

// inputGap is short enough to lie between two keys.
const inputGap = 50 * time.Millisecond

// followUser tells the board of the focus and of input, and asks the compositor for just what it needs.
func (a *app) followUser() {
	board := a.world.Board()
	if a.findsWindows() { // windows that were taken sooner could be out of date by the first work
		a.takeWindows()
	}
	if a.display.TakeInput() && !a.work.mayBeLocked() {
		board.Input()
	}
	if board.WantsInput() {
		a.display.WatchInput(inputGap)
	} else {
		a.display.WatchInput(0)
	}
	a.watchActivity()
}

// findsWindows tells whether the board needs the display's list of windows.
func (a *app) findsWindows() bool { return !a.work.hasIPC && a.world.Board().HasSources() }

func (a *app) takeWindows() {
	if focused, ids, changed := a.display.Windows(); changed {
		desk := work.Desk{Focused: focused, Owners: map[uint64]int{}}
		for _, id := range ids {
			desk.Owners[id] = 0
		}
		a.world.Board().SetDesk(desk)
	}
}

// mayBeLocked keeps a password from answering a wait: the IPC reports the focus of the window behind a screen lock.
func (w *workState) mayBeLocked() bool {
	return w.hasIPC && slices.Contains(slices.Collect(maps.Values(w.unseen)), true)
}

// setDesk takes the windows from the IPC. Those are then the only ones, even while it is lost: the others have other ids.
func (a *app) setDesk(desk work.Desk) {
	a.work.hasIPC = true
	a.world.Board().SetDesk(desk)
}

func (a *app) focusWindow(window uint64) {
	switch {
	case window == 0:
	case a.work.hasIPC:
		a.windows.watcher.Focus(window)
	default:
		a.display.Activate(window)
	}
}

// tendNotice sends one notification for a wait that no companion can show, and withdraws it afterwards.
func (a *app) tendNotice() {
	w := &a.work
	switch overdue := a.world.Board().Overdue(); {
	case overdue == 0, a.hidden, a.screencast, a.quitting:
		if w.noticeStands {
			w.noticeStands = false
			a.notifier.Withdraw()
		}
	case overdue > w.noticed && a.world.Covered():
		w.noticed, w.noticeStands = overdue, true
		a.notifier.Post("Work is waiting for you", "An agent or a command needs an answer.")
	}
}
