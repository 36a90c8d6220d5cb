package behavior

import (
	"image"
	"math"
)

type vec struct{ x, y float64 }

func vecOf(p image.Point) vec { return vec{float64(p.X), float64(p.Y)} }

func (v vec) add(o vec) vec       { return vec{v.x + o.x, v.y + o.y} }
func (v vec) sub(o vec) vec       { return vec{v.x - o.x, v.y - o.y} }
func (v vec) times(k float64) vec { return vec{v.x * k, v.y * k} }
func (v vec) dot(o vec) float64   { return v.x*o.x + v.y*o.y }
func (v vec) length() float64     { return math.Hypot(v.x, v.y) }
func (v vec) point() image.Point  { return image.Pt(int(math.Round(v.x)), int(math.Round(v.y))) }

// clamp keeps v from lo to hi, and prefers hi when there is no room between them.
func clamp(v, lo, hi float64) float64 { return min(max(v, lo), hi) }

// gap is the distance between the nearest points of two rectangles.
func gap(a, b image.Rectangle) float64 {
	return vec{
		x: float64(max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, 0)),
		y: float64(max(a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y, 0)),
	}.length()
}

func dot(p image.Point) image.Rectangle { return image.Rectangle{Min: p, Max: p} }
