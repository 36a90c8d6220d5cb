// Package ipc is what the sway and Hyprland clients share: their vocabulary, and
// sockets that wait without Go timers or ordinary system calls, since either
// wakes the runtime's monitor thread.
package ipc

import (
	"errors"
	"image"

	"mochi/behavior"
	"mochi/behavior/terrain"
)

// Source is a read-only connection to a compositor. After an error it is of no more use.
type Source interface {
	// Events is the socket to wait on for ReadEvents.
	Events() *Socket
	// ReadEvents takes in what has arrived, without waiting.
	ReadEvents() (News, error)
	// Snapshot asks for the desktop. It gives nil if the answer is the last one again.
	Snapshot() (*Snapshot, error)
	Close()
}

// News is the most that a batch of events may mean. Each level includes those before it.
type News int

// The levels of News.
const (
	Silence        News = iota
	Noise               // titles and the like
	WindowsChanged      // matters only for perching
	OutputsChanged      // a workspace, fullscreen, a work area or the focused output
)

// Snapshot is the desktop at one moment. It is never modified.
type Snapshot struct {
	Layout terrain.Layout
	// Workspaces gives, by output name, the id of the workspace that it shows.
	Workspaces map[string]int64
}

// NewSnapshot gives an empty Snapshot to fill.
func NewSnapshot() *Snapshot {
	return &Snapshot{
		Layout:     terrain.Layout{WorkAreas: map[string]image.Rectangle{}},
		Workspaces: map[string]int64{},
	}
}

// AddWindow puts a window behind the others, unless nothing could stand on it.
func (s *Snapshot) AddWindow(w terrain.Window) {
	if w.ID != 0 && Plausible(w.Frame) && len(s.Layout.Windows) < MaxWindows {
		s.Layout.Windows = append(s.Layout.Windows, w)
	}
}

// MaxWindows is how many visible windows are reported at most.
const MaxWindows = 512

// Plausible tells whether a rectangle has an area, and lies where an output could.
func Plausible(r image.Rectangle) bool {
	const limit = behavior.MaxCoordinate
	return !r.Empty() && r.In(image.Rect(-limit, -limit, limit, limit))
}

// Errors never quote an answer, which may hold window titles.
var (
	ErrForeign  = errors.New("the socket belongs to another display's compositor")
	ErrGarbled  = errors.New("the answer is garbled")
	errTimeout  = errors.New("no answer in time")
	ErrTooLarge = errors.New("the answer is larger than the limit of 16 MiB")
)
