package behavior

import (
	"image"
	"time"

	"mochi/behavior/species"
)

const (
	dragThreshold     = 4
	touchThreshold    = 10 // a resting finger wanders further than a mouse
	doubleClickWindow = 250 * time.Millisecond
	longPress         = 500 * time.Millisecond
)

type gesture int

const (
	noGesture gesture = iota
	pressed
	clickPending
	dragging
)

// pointer is the one gesture that can be under way.
type pointer struct {
	gesture gesture
	owner   *Companion
	due     time.Duration
	second  bool // this press follows a click
	touch   bool
	press   image.Point
	start   vec // the owner's feet when the drag began
	trail   trail
	swing   swing

	at    image.Point
	hover *Companion
	// seen is where it was last known to be, over a companion or not.
	seen  image.Point
	known bool
}

// Held reports whether the button is down on a companion.
func (w *World) Held() bool { return w.pointer.gesture == pressed || w.pointer.gesture == dragging }

// Press is the left button or a finger going down on the companion with that id.
func (w *World) Press(id string, at image.Point, touch bool) {
	p := &w.pointer
	c := w.Companion(id)
	second := p.gesture == clickPending && p.owner == c
	if p.gesture == clickPending && !second {
		w.click(species.Click)
	} else if w.Held() {
		w.endGesture() // its release was lost
	}
	if c == nil || c.choices.ClickThrough || w.hidden || !c.placed() {
		return
	}
	p.gesture, p.owner, p.second, p.touch = pressed, c, second, touch
	p.press, p.at, p.due = at, at, never
	if touch {
		p.due = w.now + longPress
	}
	c.attention.nearbyAt, c.attention.restedAt = never, vecOf(at)
	c.state.halt(c)
	if c.keepManners(); c.accepts(catch) {
		w.beginDrag(catch)
	}
}

// Motion is the pointer moving, over the companion with that id or over none.
func (w *World) Motion(id string, at image.Point) {
	p := &w.pointer
	moved := at != p.at
	p.at, p.seen, p.known = at, at, true
	threshold := float64(dragThreshold)
	if p.touch {
		threshold = touchThreshold
	}
	if p.gesture == pressed && vecOf(at.Sub(p.press)).length() >= threshold {
		w.beginDrag(grab)
	}
	switch p.gesture {
	case dragging:
		p.trail.add(vecOf(at), w.now)
		p.owner.carryTo(p.start.add(vecOf(at.Sub(p.press))))
	case noGesture, clickPending:
		w.hover(w.Companion(id), moved)
	}
}

// Release is the left button or the finger coming up.
func (w *World) Release() {
	p := &w.pointer
	switch {
	case p.gesture == dragging:
		w.endGesture()
	case p.gesture == pressed && p.second:
		w.click(species.DoubleClick)
	case p.gesture == pressed:
		p.gesture, p.due = clickPending, w.now+doubleClickWindow
	}
}

// Leave is the pointer going elsewhere, or being lost. It ends a drag as a
// release does, but makes no click of a press.
func (w *World) Leave() {
	if w.Held() {
		w.endGesture()
	}
	w.hover(nil, false)
}

// Scroll is the wheel turning over a companion; positive notches go down.
func (w *World) Scroll(id string, notches int) {
	if c := w.Companion(id); c != nil && notches != 0 {
		c.attention.nearbyAt = never
		c.notePlay()
		c.glance(vec{y: float64(notches)}, glanceTime)
		c.feel(species.Scroll, emotePriority)
	}
}

// MenuOpened makes a companion hold still until MenuClosed.
func (w *World) MenuOpened(id string) {
	w.MenuClosed()
	if w.pointer.gesture != noGesture {
		w.endGesture()
	}
	if c := w.Companion(id); c != nil {
		w.menuOwner, c.attention.nearbyAt = c, never
		c.state.halt(c)
		c.keepManners()
	}
}

// MenuClosed lets that companion go on.
func (w *World) MenuClosed() {
	if c := w.menuOwner; c != nil {
		w.menuOwner = nil
		c.notePlay()
		c.resume()
	}
}

func (w *World) pointerDue() {
	p := &w.pointer
	switch {
	case p.due > w.now:
	case p.gesture == clickPending:
		w.click(species.Click)
	default:
		id := p.owner.id
		w.endGesture()
		w.host.LongPress(id, p.press)
	}
}

// click ends the gesture as a click. On one who waits, it also takes the user to the window that waits.
func (w *World) click(trigger species.Trigger) {
	c := w.clearGesture()
	if c.calls() {
		w.host.GoToWork()
	}
	if r := c.hotspot(w.pointer.press); r != nil && trigger == species.Click && c.askRoutine(r) == nil {
		c.notePlay()
		c.reconsider()
		return
	}
	c.click(trigger)
}

func (w *World) beginDrag(on event) {
	p := &w.pointer
	p.gesture, p.due, p.start, p.trail = dragging, never, vecOf(p.owner.feet().point()), trail{}
	w.raise(p.owner)
	p.owner.pickUp(on, p.start)
}

// clearGesture forgets the gesture, and gives whose it was.
func (w *World) clearGesture() *Companion {
	p := &w.pointer
	c := p.owner
	p.gesture, p.owner, p.due = noGesture, nil, never
	return c
}

// endGesture drops what is held, and forgets a press or a pending click.
func (w *World) endGesture() {
	c := w.clearGesture()
	c.attention.restedAt = vecOf(w.pointer.at)
	if c.node.carried {
		c.release(w.pointer.trail.velocity(w.now))
	}
	c.resume()
}

// resume lets go on what a press or the menu held up.
func (c *Companion) resume() {
	c.keepFooting()
	c.reconsider()
}

// letGo ends all that the pointer and the menu have to do with a companion.
func (w *World) letGo(c *Companion) {
	if w.pointer.owner == c {
		w.endGesture()
	}
	if w.pointer.hover == c {
		w.hover(nil, false)
	}
	if w.menuOwner == c {
		w.MenuClosed()
	}
}
