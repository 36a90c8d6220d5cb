// Package terrain turns outputs, bars and windows into the edges on which a
// creature can be. All geometry is in the compositor's global logical pixels.
package terrain

import "image"

// Output is one monitor.
type Output struct {
	Name   string
	Bounds image.Rectangle
	Scale  float64
}

// Layout is what a compositor's IPC tells of the desktop. The zero Layout
// stands for a compositor that tells nothing.
type Layout struct {
	// Windows holds the visible windows, front first.
	Windows []Window
	// Hidden holds the ids of windows that exist but are not in Windows, such as
	// those of another workspace. A window that is in neither has closed.
	Hidden []uint64
	// WorkAreas gives, by output name, what the bars leave free.
	WorkAreas map[string]image.Rectangle
	// Panels holds the true extents of the bars and docks in the reserved strips, where the compositor tells them.
	Panels []image.Rectangle
	// Fullscreen names the outputs that show a fullscreen window.
	Fullscreen []string
	// FocusedOutput may be empty.
	FocusedOutput string
}

// Window is something to perch on.
type Window struct {
	ID      uint64          // never 0, and the same while the window exists
	Frame   image.Rectangle // with its title bar and border
	Focused bool
	// Floating is true of a window that is no tile, and so can be dragged about.
	Floating bool
}

// Known reports whether the compositor tells of its windows at all.
func (l Layout) Known() bool {
	return len(l.Windows) > 0 || len(l.WorkAreas) > 0 || l.FocusedOutput != ""
}
