package terrain

import "image"

// A body keeps this far from the ends of a window's top or bottom.
const endMargin = 12

// Track is the straight line that a body's feet can follow along an edge. The
// feet are the bottom centre of its canvas, which touches the edge with one side.
type Track struct {
	Edge     Edge
	From, To image.Point // both included
}

// Track gives the edge's track for a canvas of that half width and height, if there is room for one.
func (e Edge) Track(half, height int) (Track, bool) {
	// The feet positions at which the canvas is within the room.
	free := image.Rectangle{Min: e.Room.Min.Add(image.Pt(half, height)), Max: e.Room.Max.Sub(image.Pt(half, 0))}
	t := Track{Edge: e, From: free.Min, To: free.Max}
	if e.Side.IsWall() {
		t.From.X = e.Level - e.Side.Toward().X*half
		t.To.X = t.From.X
	} else {
		t.From.Y = e.Level
		if e.Side == Above {
			t.From.Y += height
		}
		t.To.Y = t.From.Y
	}
	switch {
	case e.InSideBar():
		// One who is too wide for the bar overhangs, and stays on screen.
		x := min(max((e.From+e.To)/2, e.Output.Bounds.Min.X+half), e.Output.Bounds.Max.X-half)
		return Track{Edge: e, From: image.Pt(x, min(free.Min.Y, e.Level)), To: image.Pt(x, e.Level)}, true
	case e.Owner != Frame && e.Side == Below:
		// There is always a floor, however large the body.
		if t.From.X > t.To.X {
			t.From.X = (e.From + e.To) / 2
			t.To.X = t.From.X
		}
		// One who is too tall for a top bar overhangs, and keeps its head on screen.
		t.From.Y = min(max(t.From.Y, e.Output.Bounds.Min.Y+height), e.Output.Bounds.Max.Y)
		t.To.Y = t.From.Y
		return t, true
	case e.Owner == Frame && e.Side.IsWall():
		t.From.Y, t.To.Y = max(t.From.Y, e.From+height*3/4), min(t.To.Y, e.To+height/4)
	case e.Owner == Frame:
		t.From.X, t.To.X = max(t.From.X, e.From+endMargin), min(t.To.X, e.To-endMargin)
		free.Min.Y = e.Output.Bounds.Min.Y + height // its head may reach into a bar
	}
	fits := t.From.X <= t.To.X && t.From.Y <= t.To.Y &&
		t.From.X >= free.Min.X && t.To.X <= free.Max.X && t.From.Y >= free.Min.Y && t.To.Y <= free.Max.Y
	return t, fits
}

// Nearest gives the point of the track that is nearest to p.
func (t Track) Nearest(p image.Point) image.Point {
	return image.Pt(min(max(p.X, t.From.X), t.To.X), min(max(p.Y, t.From.Y), t.To.Y))
}

// At gives the point that share of the way from the track's left or top end.
func (t Track) At(share float64) image.Point {
	length := t.To.Sub(t.From)
	return t.From.Add(image.Pt(int(share*float64(length.X)+0.5), int(share*float64(length.Y)+0.5)))
}

// Spot gives the spot of the track that is nearest to a point, on a whole pixel.
func (t *Track) Spot(near Vec) Spot { return Spot{VecOf(t.Nearest(near.Point())), t.Edge} }
