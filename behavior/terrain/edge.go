package terrain

import (
	"image"
	"slices"
)

// Side is where an edge is, as seen from a body that is on it.
type Side int

// The sides. The zero Side is Below: a body in mid-air stands as on a floor.
const (
	Below Side = iota
	Above
	Left
	Right
)

// IsWall reports whether an edge on that side runs up and down.
func (s Side) IsWall() bool { return s == Left || s == Right }

// Along gives the coordinate of p that runs along an edge on that side.
func (s Side) Along(p image.Point) int {
	if s.IsWall() {
		return p.Y
	}
	return p.X
}

// Owner is the kind of thing that an edge belongs to.
type Owner int

// The owners.
const (
	Nobody Owner = iota
	Screen       // the rim of what the bars leave free
	Bar          // the inside of a bar, on whose bottom a body stands
	Frame        // a window's
)

// Edge is a straight stretch on which a body can be. The zero Edge is mid-air.
// Owner, Side and the Window or Output identify it from one layout to the next.
type Edge struct {
	Owner  Owner
	Side   Side
	Output Output
	Window Window
	// Level is the x of a wall, or else the y. From and To bound the part that is not covered.
	Level, From, To int
	// Room is where the body belongs: what the bars leave free, or else the bar itself.
	Room image.Rectangle
	// Seam marks a side or top of the screen beyond which another output goes on.
	Seam bool
}

// Same reports whether two edges of one layout are the same stretch.
func (e Edge) Same(other Edge) bool {
	return e.Owner == other.Owner && e.Side == other.Side && e.Level == other.Level && e.From == other.From &&
		e.Window.ID == other.Window.ID && e.Output.Name == other.Output.Name
}

// Spans reports whether the edge reaches that far along.
func (e Edge) Spans(along int) bool { return e.From <= along && along < e.To }

// WorkArea gives what the bars leave free of an output.
func (l Layout) WorkArea(output Output) image.Rectangle {
	// An area that is not within the output is from before a change of mode.
	if area, ok := l.WorkAreas[output.Name]; ok && !area.Empty() && area.In(output.Bounds) {
		return area
	}
	return output.Bounds
}

// Focused gives the visible window that has the focus, or the zero Window.
func (l Layout) Focused() Window {
	if i := slices.IndexFunc(l.Windows, func(w Window) bool { return w.Focused }); i >= 0 {
		return l.Windows[i]
	}
	return Window{}
}

// Has reports whether a window exists, visible or not.
func (l Layout) Has(id uint64) bool {
	return slices.Contains(l.Hidden, id) || slices.ContainsFunc(l.Windows, func(w Window) bool { return w.ID == id })
}

// Edges appends every edge to dst: first the screens' and the bars', then the windows' from the front.
func Edges(dst []Edge, outputs []Output, layout Layout) []Edge {
	for _, output := range outputs {
		dst = appendScreen(dst, output, layout, outputs)
	}
	for depth, window := range layout.Windows {
		for _, output := range outputs {
			room := layout.WorkArea(output)
			for _, side := range sides {
				dst = appendVisible(dst, Edge{Owner: Frame, Side: side, Output: output, Window: window, Room: room}, layout.Windows[:depth])
			}
		}
	}
	return dst
}

// rim gives the line of r that is on that side of something within r, and the row of pixels just inside it.
func rim(r image.Rectangle, side Side) (level int, pixels image.Rectangle) {
	switch side {
	case Below:
		r.Min.Y = r.Max.Y - 1
		return r.Max.Y, r
	case Above:
		r.Max.Y = r.Min.Y + 1
		return r.Min.Y, r
	case Left:
		r.Max.X = r.Min.X + 1
		return r.Min.X, r
	}
	r.Min.X = r.Max.X - 1
	return r.Max.X, r
}

func (s Side) opposite() Side {
	return [...]Side{Below: Above, Above: Below, Left: Right, Right: Left}[s]
}

// Toward gives the unit step from a body toward an edge on that side.
func (s Side) Toward() image.Point {
	return [...]image.Point{Below: {0, 1}, Above: {0, -1}, Left: {-1, 0}, Right: {1, 0}}[s]
}

// appendVisible appends the stretches of a window's edge that no window in front covers.
func appendVisible(dst []Edge, edge Edge, front []Window) []Edge {
	side := edge.Side
	level, pixels := rim(edge.Window.Frame, side.opposite())
	pixels = pixels.Intersect(edge.Room)
	edge.Level = level
	for from, end := side.Along(pixels.Min), side.Along(pixels.Max); from < end; {
		to, resume := end, end
		for _, window := range front {
			cover := window.Frame.Intersect(pixels)
			if begins, ends := side.Along(cover.Min), side.Along(cover.Max); !cover.Empty() && ends > from && begins < to {
				to, resume = begins, ends
			}
		}
		if from < to {
			edge.From, edge.To = from, to
			dst = append(dst, edge)
		}
		from = resume
	}
	return dst
}

// Line gives the edge as a rectangle without thickness.
func (e Edge) Line() image.Rectangle {
	if e.Side.IsWall() {
		return image.Rect(e.Level, e.From, e.Level, e.To)
	}
	return image.Rect(e.From, e.Level, e.To, e.Level)
}

// Clearance is how far a box is from the edge, on the side that faces it. Beyond the edge it is negative.
func (e *Edge) Clearance(box image.Rectangle) float64 {
	toward := e.Side.Toward()
	return float64((e.Level - *e.Side.level(&box)) * (toward.X + toward.Y))
}

// Before gives the part of the desktop that lies on the body's side of the edge.
func (e *Edge) Before() image.Rectangle {
	if e.Owner != Frame {
		return e.Room
	}
	room := e.Output.Bounds
	*e.Side.level(&room) = e.Level
	return room
}

// Along gives the unit step along the edge, to the right or down.
func (e *Edge) Along() Vec {
	if e.Side.IsWall() || e.InSideBar() {
		return Vec{Y: 1}
	}
	return Vec{X: 1}
}
