package terrain

import (
	"image"
	"math"
)

// Vec is a point, a way or a velocity. Y grows downwards.
type Vec struct{ X, Y float64 }

// VecOf converts a point.
func VecOf(p image.Point) Vec { return Vec{float64(p.X), float64(p.Y)} }

func (v Vec) Add(o Vec) Vec       { return Vec{v.X + o.X, v.Y + o.Y} }
func (v Vec) Sub(o Vec) Vec       { return Vec{v.X - o.X, v.Y - o.Y} }
func (v Vec) Times(k float64) Vec { return Vec{v.X * k, v.Y * k} }
func (v Vec) Dot(o Vec) float64   { return v.X*o.X + v.Y*o.Y }
func (v Vec) Length() float64     { return math.Hypot(v.X, v.Y) }

// Point gives the nearest whole pixel.
func (v Vec) Point() image.Point { return image.Pt(int(math.Round(v.X)), int(math.Round(v.Y))) }

// AtMost shortens v to that length, if it is longer.
func (v Vec) AtMost(length float64) Vec {
	if own := v.Length(); own > length {
		return v.Times(length / own)
	}
	return v
}

// Within gives the nearest point from lo to hi.
func (v Vec) Within(lo, hi Vec) Vec { return Vec{Clamp(v.X, lo.X, hi.X), Clamp(v.Y, lo.Y, hi.Y)} }

// Clamp keeps v from lo to hi, and prefers hi when there is no room between them.
func Clamp(v, lo, hi float64) float64 { return min(max(v, lo), hi) }

// Gap is the distance between the nearest points of two rectangles.
func Gap(a, b image.Rectangle) float64 {
	return VecOf(image.Pt(max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, 0), max(a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y, 0))).Length()
}

// GapTo is the distance from a rectangle to a point.
func GapTo(r image.Rectangle, p image.Point) float64 { return Gap(r, image.Rectangle{Min: p, Max: p}) }
