package render

import "math"

// crispSlack is how far from its size, in logical pixels, art with a stature may
// be drawn for the sake of a whole zoom. Sizes twice that apart always differ.
const crispSlack = 16

// Sizing is what the zoom of a kind of art depends on.
type Sizing struct {
	Height int // of the canvas
	// Stature is how many art pixels a size stands for. With 0 that is Height,
	// and pixel art is only ever drawn at whole zooms.
	Stature int
	Smooth  bool
}

// Zoom gives the device pixels per art pixel at a size. For pixel art it is a
// whole number, unless that would miss a stature by too much.
func (s Sizing) Zoom(size Logical, scale Scale) float64 {
	exact := s.ExactZoom(size, scale)
	whole := max(1, math.Round(exact))
	slack := Logical(crispSlack)
	if exact < 1 {
		slack = min(slack, size/8)
	}
	miss := int(whole)*s.Stature*int(Unscaled) - int(size)*int(scale) // in 120ths of a device pixel
	if s.Smooth || s.Stature > 0 && max(miss, -miss) >= int(slack)*int(scale) {
		return exact
	}
	return whole
}

// ExactZoom is Zoom without the rounding, for a size on its way to another.
func (s Sizing) ExactZoom(size Logical, scale Scale) float64 {
	pixels := float64(size) * scale.Float()
	switch {
	case s.Stature > 0:
		return pixels / float64(s.Stature)
	case s.Smooth:
		return pixels / float64(s.Height)
	}
	return max(1, pixels/float64(s.Height))
}
