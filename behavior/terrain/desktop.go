// Package terrain turns outputs, bars and windows into the edges on which a
// creature can be. All geometry is in the compositor's global logical pixels.
package terrain

import (
	"image"
	"slices"
)

// Desktop is all that is known of the outputs, bars and windows.
type Desktop struct {
	Outputs []Output
	Layout  Layout
	Edges   []Edge
	Focused Window
}

// Set replaces what is known. Every Ground on it must then Fit again.
func (d *Desktop) Set(outputs []Output, layout Layout) {
	*d = Desktop{Outputs: outputs, Layout: layout, Edges: Edges(d.Edges[:0], outputs, layout), Focused: layout.Focused()}
}

// Room gives the box round an output's floor, walls and ceiling.
func (d *Desktop) Room(output Output) (room image.Rectangle) {
	for i := range d.Edges {
		if edge := &d.Edges[i]; edge.Owner == Screen && edge.Output == output {
			room = room.Union(edge.Room)
		}
	}
	return room
}

// FindOutput gives the output of that name.
func FindOutput(outputs []Output, name string) (Output, bool) {
	if i := slices.IndexFunc(outputs, func(o Output) bool { return o.Name == name }); i >= 0 {
		return outputs[i], true
	}
	return Output{}, false
}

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
	// A strip whose surfaces cannot be trusted is in it whole.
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
