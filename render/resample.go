package render

import "image"

// Resampled gives p as an illustration whose canvas has that size. It takes as
// long as p or the result is large, so the loop must not wait for it.
func (p *Picture) Resampled(size image.Point) *Picture {
	dst := newTarget(Point[Device]{Device(size.X), Device(size.Y)})
	if s := (Sprite{Picture: p}); !s.blank() {
		drawFiltered(dst, dst.bounds(), s)
	}
	return NewPicture(dst.image(), image.Rectangle{Max: size}, true)
}
