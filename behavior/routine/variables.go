package routine

import "image"

type variable uint8

const (
	anchorX variable = iota
	anchorY
	facingRight
	count
	hour
	dice
	targetX
	targetY
	velocityX
	velocityY
	pointerX
	pointerY
	pointerDX
	pointerDY
	pointerKnown
	windowVisible
	// The edges are in the order of type edge.
	onEdges
	// Then come the six measures of each rectangle.
	measures = onEdges + variable(edgeCount)
)

var variableNames = [...]string{
	"x", "y", "facing_right", "count", "hour", "dice", "target.x", "target.y", "velocity.x", "velocity.y",
	"pointer.x", "pointer.y", "pointer.dx", "pointer.dy", "pointer.known", "window.visible",
	"on.floor", "on.ceiling", "on.left", "on.right", "on.window.top", "on.window.bottom", "on.window.right", "on.window.left",
	"screen.left", "screen.right", "screen.top", "screen.bottom", "screen.width", "screen.height",
	"area.left", "area.right", "area.top", "area.bottom", "area.width", "area.height",
	"window.left", "window.right", "window.top", "window.bottom", "window.width", "window.height",
}

// unit is the logical pixels for each unit of length.
func (r *Runner) unit() float64 {
	if r.set.Scale == 0 {
		return r.Scene.Zoom
	}
	return r.Scene.Zoom * r.set.Scale
}

// local gives a point as expressions see it: in units, from the screen's top left.
func (r *Runner) local(p Vec) Vec { return p.sub(vecOf(r.Scene.Screen.Min)).times(1 / r.unit()) }

func (r *Runner) global(p Vec) Vec { return p.times(r.unit()).add(vecOf(r.Scene.Screen.Min)) }

func (r *Runner) read(v variable) float64 {
	s := &r.Scene
	pointer := r.anchor
	if s.PointerKnown {
		pointer = s.Pointer
	}
	switch {
	case v == dice:
		if r.dice == 0 || r.thrownAt != r.now {
			r.dice, r.thrownAt = r.random.Float64(), r.now
		}
		return r.dice
	case v >= measures:
		i := v - measures
		rect := [...]image.Rectangle{s.Screen, s.Area, r.window.Frame}[i/6]
		if rect.Empty() {
			return 0
		}
		low, high := r.local(vecOf(rect.Min)), r.local(vecOf(rect.Max))
		return [...]float64{low.X, high.X, low.Y, high.Y, high.X - low.X, high.Y - low.Y}[i%6]
	case v >= onEdges:
		return truth(r.touches(edge(v-onEdges), r.anchor))
	}
	return [...]float64{
		anchorX:       r.local(r.anchor).X,
		anchorY:       r.local(r.anchor).Y,
		facingRight:   truth(r.right),
		count:         float64(s.Count),
		hour:          float64(s.Hour),
		targetX:       r.local(r.act.target).X,
		targetY:       r.local(r.act.target).Y,
		velocityX:     r.act.velocity.X / r.unit(),
		velocityY:     r.act.velocity.Y / r.unit(),
		pointerX:      r.local(pointer).X,
		pointerY:      r.local(pointer).Y,
		pointerDX:     s.Throw.X / r.unit(),
		pointerDY:     s.Throw.Y / r.unit(),
		pointerKnown:  truth(s.PointerKnown),
		windowVisible: truth(r.window.ID != 0),
	}[v]
}
