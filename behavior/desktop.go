package behavior

import "image"

// Output is one monitor. All geometry in this package is in the compositor's
// global logical pixels.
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
	// WorkAreas gives, by output name, what the bars leave free.
	WorkAreas map[string]image.Rectangle
	// Fullscreen names the outputs that show a fullscreen window.
	Fullscreen []string
	// FocusedOutput may be empty.
	FocusedOutput string
}

// Window is something to perch on.
type Window struct {
	ID      uint64          // never 0
	Frame   image.Rectangle // with its title bar and border
	Focused bool
}

// Ambient is how often a creature acts of its own accord.
type Ambient string

// The levels of Ambient.
const (
	AmbientOff Ambient = "off"
	Calm       Ambient = "calm"
	Lively     Ambient = "lively"
)
