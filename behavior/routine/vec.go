package routine

import (
	"image"
	"math"
)

// Vec is a point or a velocity; y grows downwards.
type Vec struct{ X, Y float64 }

func vecOf(p image.Point) Vec { return Vec{float64(p.X), float64(p.Y)} }

func (v Vec) add(o Vec) Vec       { return Vec{v.X + o.X, v.Y + o.Y} }
func (v Vec) sub(o Vec) Vec       { return Vec{v.X - o.X, v.Y - o.Y} }
func (v Vec) times(f float64) Vec { return Vec{v.X * f, v.Y * f} }
func (v Vec) length() float64     { return math.Hypot(v.X, v.Y) }

// toward goes at most that far on the way to goal.
func (v Vec) toward(goal Vec, far float64) Vec {
	way := goal.sub(v)
	if way.length() <= far {
		return goal
	}
	return v.add(way.times(far / way.length()))
}

// slack allows for the rounding between units and pixels.
const slack = 0.001

func near(a, b float64) bool { return math.Abs(a-b) < slack }

func within(n, low, high float64) bool { return n > low-slack && n < high+slack }

func clamp(n, low, high float64) float64 { return max(min(n, high), low) }

func sign(n float64) float64 { return truth(n > 0) - truth(n < 0) }
