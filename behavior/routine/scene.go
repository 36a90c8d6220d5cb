package routine

import (
	"image"
	"slices"
)

// Scene is what a runner knows of the desktop, in global logical pixels.
type Scene struct {
	Screen image.Rectangle
	Area   image.Rectangle // what the bars leave free; never empty
	// Windows holds the visible windows, front first.
	Windows []Window

	Pointer      Vec
	PointerKnown bool
	Throw        Vec // the pointer's velocity when it last let go, in pixels a second

	Zoom float64 // logical pixels for each art pixel
	Body Vec     // the width and height of the standing creature
	// Floats says that it has no gravity, and may stand in mid-air.
	Floats      bool
	Count       int // how many of its kind are out
	MayMultiply bool
	Hour        int
}

// Window is something to climb on.
type Window struct {
	ID      uint64 // never 0
	Frame   image.Rectangle
	Focused bool
}

// edge is one of the area's four, or of the window's. Both sets are in the
// same order: floor, ceiling, a wall to the left and a wall to the right.
type edge uint8

const (
	areaFloor edge = iota
	areaCeiling
	areaLeft
	areaRight
	windowTop
	windowBottom
	windowRight
	windowLeft
	edgeCount
)

func (r *Runner) touches(e edge, p Vec) bool {
	if e >= windowTop {
		return r.touchesWindow(r.window, e, p)
	}
	low, high := vecOf(r.Scene.Area.Min), vecOf(r.Scene.Area.Max)
	return [...]bool{near(p.Y, high.Y), near(p.Y, low.Y), near(p.X, low.X), near(p.X, high.X)}[e]
}

// touchesWindow counts only an edge that is in plain view and has room for the
// body, which the outer edges of tiles have not.
func (r *Runner) touchesWindow(w Window, e edge, p Vec) bool {
	low, high := vecOf(w.Frame.Min), vecOf(w.Frame.Max)
	if w.ID == 0 || !within(p.X, low.X, high.X) || !within(p.Y, low.Y, high.Y) {
		return false
	}
	room, body := r.Scene.Area, r.Scene.Body
	var on bool
	switch e {
	case windowTop:
		on = near(p.Y, low.Y) && p.Y-body.Y >= float64(room.Min.Y) && p.Y < float64(room.Max.Y)
	case windowBottom:
		on = near(p.Y, high.Y) && p.Y+body.Y <= float64(room.Max.Y) && p.Y > float64(room.Min.Y)
	case windowRight:
		on = near(p.X, high.X) && p.X+body.X <= float64(room.Max.X) && p.X > float64(room.Min.X)
	case windowLeft:
		on = near(p.X, low.X) && p.X-body.X >= float64(room.Min.X) && p.X < float64(room.Max.X)
	}
	for _, front := range r.Scene.Windows {
		if !on || front.ID == w.ID {
			break
		}
		on = !image.Pt(int(p.X), int(p.Y)).In(front.Frame.Inset(1))
	}
	return on
}

// edgeFor gives the area's edge of that side. The window's is windowTop further on.
func edgeFor(side Side, right bool) edge {
	switch {
	case side == Ceiling:
		return areaCeiling
	case side != Wall:
		return areaFloor
	case right:
		return areaRight
	}
	return areaLeft
}

// isOn reports whether p is on an edge of that side. Only the wall that it faces counts.
func (r *Runner) isOn(side Side, p Vec) bool {
	e := edgeFor(side, r.right)
	return r.touches(e, p) || r.touches(e+windowTop, p)
}

// supported reports whether a step for that side can run where the creature is.
func (r *Runner) supported(side Side) bool {
	return side == Air || r.isOn(side, r.anchor) || side == Floor && r.Scene.Floats && r.On() == Air
}

// On gives the side that the creature is on, and in a corner the one of its pose.
func (r *Runner) On() Side {
	for _, side := range [...]Side{r.side, Floor, Wall, Ceiling} {
		if r.isOn(side, r.anchor) {
			return side
		}
	}
	return Air
}

// Perch gives the window that the creature is on, or 0.
func (r *Runner) Perch() uint64 {
	if side := r.On(); side == Air || r.touches(edgeFor(side, r.right), r.anchor) {
		return 0
	}
	return r.window.ID
}

// chooseWindow takes the window that the creature is on, or else the focused
// one. It stays the same through a routine, however the focus moves.
func (r *Runner) chooseWindow() {
	if r.Perch() != 0 {
		return
	}
	r.window = Window{}
	for _, w := range r.Scene.Windows {
		if r.touchesWindow(w, edgeFor(r.side, r.right)+windowTop, r.anchor) {
			r.window = w
			return
		}
		if w.Focused && w.Frame.Overlaps(r.Scene.Area) {
			r.window = w
		}
	}
}

// ride keeps the creature on an edge that has moved since the last look.
func (r *Runner) ride() {
	was, now := r.window, Window{}
	if i := slices.IndexFunc(r.Scene.Windows, func(w Window) bool { return w.ID == was.ID }); i >= 0 {
		now = r.Scene.Windows[i]
	}
	area := r.Scene.Area
	if now.Frame == was.Frame && area == r.area {
		r.window = now
		return
	}
	// The edges as they were tell what it was on.
	r.Scene.Area = r.area
	side, perch := r.On(), r.Perch()
	r.Scene.Area, r.area, r.window = area, area, now

	before, e := r.anchor, edgeFor(side, r.right)
	switch {
	case side == Air || perch != 0 && now.ID == 0:
	case perch != 0:
		r.anchor = r.anchor.add(vecOf(now.Frame.Min.Sub(was.Frame.Min)))
		r.anchor = onto(r.anchor, e, image.Rectangle{Min: now.Frame.Max, Max: now.Frame.Min})
		r.act.target = r.act.target.add(r.anchor.sub(before))
	default:
		r.anchor = onto(r.anchor, e, area)
	}
	if r.anchor = r.inArea(r.anchor); perch != 0 && now.ID == 0 {
		r.chooseWindow() // another workspace may have a tile in the same place
	}
}

// onto moves p onto one of the inner edges of a rectangle.
func onto(p Vec, e edge, rect image.Rectangle) Vec {
	low, high := vecOf(rect.Min), vecOf(rect.Max)
	return [...]Vec{{p.X, high.Y}, {p.X, low.Y}, {low.X, p.Y}, {high.X, p.Y}}[e]
}

func (r *Runner) inArea(p Vec) Vec {
	low, high := vecOf(r.Scene.Area.Min), vecOf(r.Scene.Area.Max)
	return Vec{clamp(p.X, low.X, high.X), clamp(p.Y, low.Y, high.Y)}
}

// shown is where an anchor is drawn. An anchor may go right into a corner of
// the area, as routines expect, but the body stops where it touches.
func (r *Runner) shown(p Vec, side Side) Vec {
	low, high, body := vecOf(r.Scene.Area.Min), vecOf(r.Scene.Area.Max), r.Scene.Body
	if half := min(body.X, high.X-low.X) / 2; side != Wall {
		p.X = clamp(p.X, low.X+half, high.X-half)
	}
	if side != Ceiling {
		p.Y = min(max(p.Y, low.Y+body.Y), high.Y)
	}
	return p
}

// toFeet is the way from an anchor on that side to where the feet would be,
// if the body stood in the same place.
func (r *Runner) toFeet(side Side) Vec {
	switch side {
	case Wall:
		return Vec{X: -r.forward() * r.Scene.Body.X / 2}
	case Ceiling:
		return Vec{Y: r.Scene.Body.Y}
	}
	return Vec{}
}

// feet says where the body is, whatever its pose.
func (r *Runner) feet() Vec { return r.shown(r.anchor, r.side).add(r.toFeet(r.side)) }

func (r *Runner) forward() float64 { return 2*truth(r.right) - 1 }
