package routine

import (
	"cmp"
	"image"

	"mochi/behavior/terrain"
)

type variable uint8

const (
	anchorX variable = iota
	anchorY
	facingRight
	count
	hour
	weekday
	month
	days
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
	partnerX
	partnerY
	partnerScale
	partnerKnown
	// The screen's four edges and then the window's, each in the order of terrain.Side.
	onEdges
	// Then come the six measures of each rectangle.
	measures                 = onEdges + 8
	windowLeft, windowHeight = measures + 12, measures + 17
)

var variableNames = [...]string{
	"x", "y", "facing_right", "count", "hour", "weekday", "month", "days", "dice", "target.x", "target.y", "velocity.x", "velocity.y",
	"pointer.x", "pointer.y", "pointer.dx", "pointer.dy", "pointer.known", "window.visible",
	"partner.x", "partner.y", "partner.scale", "partner.known",
	"on.floor", "on.ceiling", "on.left", "on.right", "on.window.top", "on.window.bottom", "on.window.right", "on.window.left",
	"screen.left", "screen.right", "screen.top", "screen.bottom", "screen.width", "screen.height",
	"area.left", "area.right", "area.top", "area.bottom", "area.width", "area.height",
	"window.left", "window.right", "window.top", "window.bottom", "window.width", "window.height",
}

// unit is the logical pixels for each unit of length.
func (r *Runner) unit() float64 { return r.set.unit(r.Situation.Zoom) }

// local gives a point as expressions see it: in units, from the screen's top left.
func (r *Runner) local(p terrain.Vec) terrain.Vec {
	return p.Sub(terrain.VecOf(r.Situation.Output.Bounds.Min)).Times(1 / r.unit())
}

func (r *Runner) read(v variable) float64 {
	s := &r.Situation
	pointer := r.anchor
	if s.PointerKnown {
		pointer = s.Pointer
	}
	switch {
	case v == dice:
		if r.dice == 0 || r.thrownAt != r.clock.Now {
			r.dice, r.thrownAt = r.clock.Float64(), r.clock.Now
		}
		return r.dice
	case v == hour:
		return float64(s.Date.Hour())
	case v == weekday:
		return float64(cmp.Or(s.Date.Weekday(), 7)) // Sunday is the last
	case v == month:
		return float64(s.Date.Month())
	case v == days:
		return s.days()
	case v >= partnerX && v <= partnerKnown:
		return r.readPartner(v)
	case v >= measures:
		i := v - measures
		rect := [...]image.Rectangle{s.Output.Bounds, r.area, r.window.Frame}[i/6]
		if rect.Empty() {
			return 0
		}
		low, high := r.local(terrain.VecOf(rect.Min)), r.local(terrain.VecOf(rect.Max))
		return [...]float64{low.X, high.X, low.Y, high.Y, high.X - low.X, high.Y - low.Y}[i%6]
	case v >= onEdges:
		i := v - onEdges
		return truth(r.touched([...]terrain.Owner{terrain.Screen, terrain.Frame}[i/4], terrain.Side(i%4), r.anchor) != nil)
	}
	anchor, target, pointer, unit := r.local(r.anchor), r.local(r.act.target), r.local(pointer), r.unit()
	return [...]float64{
		anchorX:       anchor.X,
		anchorY:       anchor.Y,
		facingRight:   truth(r.right),
		count:         float64(s.Count),
		targetX:       target.X,
		targetY:       target.Y,
		velocityX:     s.Velocity.X / unit,
		velocityY:     s.Velocity.Y / unit,
		pointerX:      pointer.X,
		pointerY:      pointer.Y,
		pointerDX:     s.Throw.X / unit,
		pointerDY:     s.Throw.Y / unit,
		pointerKnown:  truth(s.PointerKnown),
		windowVisible: truth(r.window.ID != 0),
	}[v]
}
