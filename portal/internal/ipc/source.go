// Package ipc is what the sway and Hyprland clients share: their vocabulary, and
// sockets that wait without Go timers or ordinary system calls, since either
// wakes the runtime's monitor thread. With those, rest beside a window whose title
// spins took 16.8 wake-ups a second instead of 5.3, and Ember on a window 22 instead of 16.
package ipc

import (
	"errors"
)

// Source is a connection to a compositor. After an error it is of no more use.
type Source interface {
	// Events is the socket to wait on for ReadEvents.
	Events() *Socket
	// ReadEvents takes in what has arrived, without waiting.
	ReadEvents() (News, error)
	// Snapshot asks for the desktop. It gives nil if the answer is the last one again.
	Snapshot() (*Snapshot, error)
	// Focus gives a window the focus, on whatever workspace. One that has closed is no error.
	Focus(window uint64) error
	Close()
}

// News is what a batch of events tells.
type News struct {
	Change Change
	// Focus is the window that has the focus now, or 0 for none. It counts if TellsFocus.
	Focus      uint64
	TellsFocus bool
}

// Then gives the news of both batches together.
func (n News) Then(later News) News {
	if later.Change = max(n.Change, later.Change); !later.TellsFocus {
		later.Focus, later.TellsFocus = n.Focus, n.TellsFocus
	}
	return later
}

// Change is the most that may have changed, apart from the focus. Each level includes those before it.
type Change int

// The levels of Change.
const (
	Silence        Change = iota
	Noise                 // titles and the like
	WindowsChanged        // matters only while windows are followed
	OutputsChanged        // a workspace, fullscreen, a work area or the focused output
)

// Errors never quote an answer, which may hold window titles.
var (
	ErrForeign  = errors.New("the socket belongs to another display's compositor")
	ErrGarbled  = errors.New("the answer is garbled")
	errTimeout  = errors.New("no answer in time")
	ErrTooLarge = errors.New("the answer is larger than the limit of 16 MiB")
)
