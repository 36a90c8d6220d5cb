// Package wl shows figures and a menu on a Wayland compositor, and reports the
// input that they get.
//
// The caller describes what should be on screen with a Scene, and a Display
// sends the difference. A Display belongs to one goroutine, and only Connect,
// Reconnect and MeasureBars block. The caller's loop is:
//
//	wait for Fd to be readable, or for Deadline
//	Dispatch, which is the only method that calls the Handler
//	Present
//	Flush
//
// docs/contributing/surfaces.md explains the nest, the stage and the sprite.
package wl

import (
	"image"

	"mochi/render"
)

// Point is a position in logical pixels: global, unless said otherwise.
type Point = render.Point[render.Logical]

// Rect is a box in logical pixels: global, unless said otherwise.
type Rect = render.Rect[render.Logical]

type (
	devicePoint = render.Point[render.Device]
	deviceRect  = render.Rect[render.Device]
)

// Output is one screen.
type Output struct {
	Name   string
	Bounds render.Rect[render.Logical]
	Scale  render.Scale
}

// Scene is everything that should be on screen, apart from the menu.
type Scene struct {
	Figures []Figure // back to front
	Hidden  bool     // no surfaces at all
	Overlay bool     // above fullscreen windows
	// Recorded keeps every output repainting, invisibly and even while Hidden, so
	// that the compositor goes on telling of the recorder.
	Recorded bool
	// Fullscreen names the outputs that a fullscreen window covers. They get
	// no surfaces, unless Overlay is set.
	Fullscreen []string
	// FindFullscreen says that the caller cannot tell which those are. The Display
	// then looks for them itself, and reports them as Unseen.
	FindFullscreen bool
	// FindWindows asks for Display.Windows, where the caller cannot tell them either.
	FindWindows bool
	// WorkAreas gives, by output name, what the bars leave free. A figure that
	// reaches outside it is kept in front of them.
	WorkAreas map[string]image.Rectangle
	// Panels are the bars and docks outside the WorkAreas, if those are known.
	// Then only a figure that overlaps one of them is brought forward.
	Panels []image.Rectangle
	// Held says that a press on a figure is live: all input is taken until it ends.
	Held bool
}

// Figure is one creature.
type Figure struct {
	ID      string
	Feet    Point          // the bottom centre of the canvas, which may overhang its output
	Size    render.Logical // see render.Sizing
	Stature int
	// Squeezing says that Size is on its way to another, so the zoom is not rounded.
	Squeezing bool
	// Within crops the picture and the input region, unless it is empty.
	Within Rect
	// Pointed takes input too, whatever is drawn there. It is relative to Feet.
	Pointed Rect
	Sprite  render.Sprite
	// Resting has the frames of the resting clips, or none in motion. Some are
	// cached, and the input region is their union with Sprite.
	Resting []render.Sprite
	Moving  bool // not staying in one place
	// Smooth asks for a wake-up for every frame that the compositor draws.
	Smooth       bool
	ClickThrough bool
}

// MenuContent is what a menu shows. Its size is fixed, and it paints at the
// scale of the output that the menu is opened on.
type MenuContent interface {
	Size() Point
	Paint(render.Target)
}

// Handler takes what happens. Its methods may call those of the Display,
// except Dispatch and Close.
type Handler interface {
	OutputsChanged()
	// BarsChanged says that one of the Scene's WorkAreas may be out of date,
	// and that Display.WorkAreas may have changed.
	BarsChanged()
	// Unseen says that the compositor has stopped drawing an output's figures
	// (the screen is off or covered), or has begun again. Keep them in the Scene.
	Unseen(output string, unseen bool)
	Pointer(PointerEvent)
	// Key is called only while the menu is open.
	Key(Key)
	// MenuClosed is called once for each OpenMenu, when the compositor has
	// removed the menu and its grab. Input that follows the closing, the press
	// that caused it included, is delivered after it.
	MenuClosed()
	Idle(idle bool)
	Activity(Activity)
}

// Activity is what the idle protocol tells of the user's hands.
type Activity int

// The kinds of Activity.
const (
	// MaybeActive may be no more than a video, or no word at all.
	MaybeActive Activity = iota
	Active
	Paused
)

// PointerEvent is input from a pointer or a finger.
type PointerEvent struct {
	Kind    PointerKind
	At      Point  // relative to the menu if InMenu
	Over    string // the figure whose input region holds At, if any
	Button  Button // of a Press or Release; a finger is Left
	Touch   bool
	Notches int // of a Wheel; down is positive
	InMenu  bool
}

// PointerKind is what a pointer did.
type PointerKind int

// The kinds of PointerEvent. Entering is a Motion. A Leave also stands for a
// lost pointer, a cancelled touch or a lost surface, and ends any press.
const (
	Motion PointerKind = iota
	Press
	Release
	Leave
	Wheel
)

// Button is a pointer's button.
type Button int

// The buttons.
const (
	Left Button = iota
	Right
	Other
)

// Key is a key that the menu knows.
type Key int

// The keys.
const (
	KeyUp Key = iota
	KeyDown
	KeyLeft
	KeyRight
	KeyEnter
	KeyEscape
)
