package behavior

import (
	"image"
	"math"
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/gesture"
	"mochi/behavior/mind"
	"mochi/behavior/prop"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

const (
	gazeTime    = 6 * time.Second // it loses interest in a pointer that lies still
	nearbyRange = 120.0
)

// pointer is what is known of the pointer, beside the gesture.
type pointer struct {
	over *Companion
	// seen is where it was last known to be, over a companion or not.
	seen    image.Point
	known   bool
	onMark  bool        // the press was on a companion's mark
	carried terrain.Vec // the feet of what is in the hand, as the drag began
}

// Held reports whether the button is down on a companion.
func (w *World) Held() bool { return w.hand.Down() }

// OwnerOf gives the id of the companion that a view belongs to, or "".
func (w *World) OwnerOf(view string) string {
	for _, c := range w.companions {
		if view == c.id || view == c.markID {
			return c.id
		}
	}
	return ""
}

// Press is the left button or a finger going down on the view with that id.
func (w *World) Press(id string, at image.Point, touch bool) {
	defer w.decide()
	view := id
	id = w.OwnerOf(view)
	w.onGesture(w.hand.BeforePress(id, w.clock.Now))
	w.pointer.onMark = view != id
	if view == prop.BallID && w.HasBall() && !w.sight.hidden {
		w.hand.Press(view, at, touch, w.clock.Now)
		w.onGesture(w.hand.Catch())
	}
	c := w.Companion(id)
	if c == nil || c.choices.ClickThrough || w.sight.hidden || !c.figure.Placed() {
		return
	}
	w.hand.Press(id, at, touch, w.clock.Now)
	c.hover.CancelAt(terrain.VecOf(at))
	if c.state.Airborne {
		w.onGesture(w.hand.Catch())
	}
}

// Motion is the pointer moving, over the companion with that id or over none.
func (w *World) Motion(id string, at image.Point) {
	defer w.decide()
	moved := at != w.hand.At
	w.pointer.seen, w.pointer.known = at, true
	w.onGesture(w.hand.Move(at, w.clock.Now))
	if !w.Held() {
		w.pointAt(w.Companion(id), moved)
	}
}

// Release is the left button or the finger coming up.
func (w *World) Release() {
	defer w.decide()
	w.onGesture(w.hand.Release(w.clock.Now))
}

// Leave is the pointer going elsewhere, or being lost. It ends a drag as a
// release does, but makes no click of a press.
func (w *World) Leave() {
	defer w.decide()
	if w.Held() {
		w.onGesture(w.hand.End(w.clock.Now))
	}
	w.pointAt(nil, false)
}

// Scroll is the wheel turning over a companion; positive notches go down.
func (w *World) Scroll(id string, notches int) {
	defer w.decide()
	if c := w.Companion(id); c != nil && notches != 0 {
		c.hover.Cancel()
		c.mind.Touched()
		c.figure.Glance(terrain.Vec{Y: float64(notches)}, figure.GlanceTime)
		c.think().Moves.Notice(species.Scroll, mind.EmotePriority)
	}
}

// MenuOpened makes a companion hold still until MenuClosed.
func (w *World) MenuOpened(id string) {
	defer w.decide()
	w.closeMenu()
	w.onGesture(w.hand.End(w.clock.Now))
	if c := w.Companion(id); c != nil {
		w.menuOwner = c
		c.hover.Cancel()
	}
}

// MenuClosed lets that companion go on.
func (w *World) MenuClosed() {
	defer w.decide()
	w.closeMenu()
}

func (w *World) closeMenu() {
	if c := w.menuOwner; c != nil {
		w.menuOwner = nil
		c.mind.Touched()
		c.keepFooting() // its place may have returned meanwhile
	}
}

// Cursor gives the pointer's position on a compositor that tells it anywhere on
// the screen, and returns its distance from the nearest companion.
func (w *World) Cursor(at image.Point) float64 {
	defer w.decide()
	nearest := math.Inf(1)
	w.pointer.seen, w.pointer.known = at, true
	for _, c := range w.companions {
		if c.paused() {
			continue
		}
		distance := terrain.GapTo(c.figure.Outline(), at)
		nearest = min(nearest, distance)
		switch {
		case w.pointer.over == c || w.Held() || terrain.VecOf(at) == c.cursor:
		case distance <= nearbyRange:
			c.seeCursor(terrain.VecOf(at))
		default:
			c.hover.Cancel()
		}
	}
	return nearest
}

// onGesture passes what the hand has done on to its target.
func (w *World) onGesture(g gesture.Gesture) {
	c := w.Companion(g.Target)
	switch {
	case g.Target == prop.BallID:
		w.handleBall(g)
	case c == nil:
	case g.Kind == gesture.Carry:
		if !c.state.Carried {
			w.raise(c)
			c.state.PickUp(c.think().PickedUp())
			w.pointer.carried = c.figure.At
		}
		c.carryTo(w.pointer.carried.Add(g.Way))
	case g.Kind == gesture.Click:
		c.click(species.Click, g.Press)
	case g.Kind == gesture.DoubleClick:
		c.click(species.DoubleClick, g.Press)
	default:
		c.hover.CancelAt(terrain.VecOf(w.hand.At))
		if c.state.Carried {
			c.release(g.Way, g.Shaken)
			c.tell()
		}
		c.keepFooting() // its place may have returned meanwhile
		if g.Kind == gesture.LongPress {
			w.host.LongPress(c.id, g.Press)
		}
	}
}

// click answers a click at a point. On one who waits, or on a mark, it also takes the user to the work.
func (c *Companion) click(trigger species.Trigger, at image.Point) {
	if c.calls() || c.world.pointer.onMark {
		c.world.host.GoToWork()
	}
	if r := c.performer.Hotspot(at); r != nil && trigger == species.Click && c.performer.Order(r) == nil {
		c.mind.Touched()
	} else {
		c.mind.Clicked(c.think().Moves.CountClick(trigger))
	}
}

// calls reports whether a click on this companion answers a wait.
func (c *Companion) calls() bool { return c.world.work.Show().Live == work.Waiting && !c.state.Asleep }

// pointAt notes which companion, if any, the pointer is over.
func (w *World) pointAt(c *Companion, moved bool) {
	if before := w.pointer.over; before != nil && before != c {
		before.hover.Cancel()
		before.figure.Gaze.Until = min(before.figure.Gaze.Until, w.clock.Now+figure.GlanceTime/3)
		before.mind.Manners.PointerLeft()
	}
	w.pointer.over = c
	if c == nil {
		return
	}
	if moved {
		c.mind.Manners.Pointed()
	}
	at := terrain.VecOf(w.hand.At)
	c.seeCursor(at)
	if c.hover.Strokes(at, w.clock.Now) {
		c.hover.Cancel()
		c.mind.Touched()
		c.think().Moves.Notice(species.Stroke, mind.MovementPriority)
	}
}

func (c *Companion) seeCursor(at terrain.Vec) {
	c.cursor = at
	c.figure.LookAt(at, gazeTime)
	if !c.holdsStill() {
		c.hover.See(at, c.world.clock.Now)
	}
}

// underPointer checks the geometry too: no compositor says so when the
// companion walks out from under a still pointer.
func (c *Companion) underPointer() bool {
	f := c.figure
	return c.world.pointer.over == c && c.world.hand.At.In(f.Ground.Bounds(f.At, f.Output))
}

// letGo ends all that the pointer and the menu have to do with a companion.
func (w *World) letGo(c *Companion) {
	if w.hand.Target == c.id {
		w.onGesture(w.hand.End(w.clock.Now))
	}
	if w.pointer.over == c {
		w.pointAt(nil, false)
	}
	if w.menuOwner == c {
		w.closeMenu()
	}
}
