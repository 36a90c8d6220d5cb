package species

import "image"

// MeasuredClips lists the clips whose silhouettes tell what the creature covers.
func MeasuredClips() []string {
	return []string{ClipIdle, ClipSleep, ClipHeld, ClipCling, ClipClimb, ClipHang, ClipHangWalk, ClipBar, ClipPeek, ClipClingPeek, ClipHangPeek}
}

// Silhouette is how the pixels of one picture are spread over the canvas.
type Silhouette struct {
	Bounds        image.Rectangle
	Rows, Columns []int // how many pixels each row and column of Bounds has
}

// Measure gives the silhouette of a picture that is empty outside bounds.
func Measure(bounds image.Rectangle, shows func(x, y int) bool) Silhouette {
	s := Silhouette{Bounds: bounds, Rows: make([]int, bounds.Dy()), Columns: make([]int, bounds.Dx())}
	for y := range s.Rows {
		for x := range s.Columns {
			if shows(bounds.Min.X+x, bounds.Min.Y+y) {
				s.Rows[y]++
				s.Columns[x]++
			}
		}
	}
	return s
}

// Body is the part of the canvas that the idle pose fills.
func (s *Species) Body() image.Rectangle { return s.Silhouettes[ClipIdle].Bounds }

// MeasureSpare gives the room that the canvas has beyond the resting poses, as for one tall emote.
// There is none with walls or ceilings, whose clips are drawn against the canvas's own edges.
func (s *Species) MeasureSpare() image.Point {
	if s.Stature == 0 || s.Takes(ClipCling) || s.Takes(ClipHang) {
		return image.Point{}
	}
	var needed image.Point
	for _, shape := range s.Silhouettes {
		if box := shape.Bounds; !box.Empty() {
			needed.X = max(needed.X, s.Canvas.X-2*box.Min.X, 2*box.Max.X-s.Canvas.X)
			needed.Y = max(needed.Y, s.Canvas.Y-box.Min.Y)
		}
	}
	spare := s.Canvas.Sub(needed.Mul(5).Div(4)) // a stride or a hop takes a little more
	return image.Pt(max(spare.X, 0), max(spare.Y, 0))
}

// MaxPeek is the share of its pixels that a creature may show when it has ducked.
const MaxPeek = 0.4

// Pixels counts the pixels that show.
func (s Silhouette) Pixels() (total int) {
	for _, count := range s.Rows {
		total += count
	}
	return total
}
