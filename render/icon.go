package render

import "image"

// Icon gives p's visible pixels, centred on a square. Pixel art grows only by
// whole factors, and is filtered only where it must shrink.
func Icon(p *Picture, side int) *image.NRGBA {
	dst := newTarget(Point[Device]{Device(side), Device(side)})
	if (Sprite{Picture: p}).blank() {
		return dst.image()
	}
	fitted := fit(p, dst.Size)
	painter{dst: dst, clip: dst.bounds()}.picture(centred(dst.bounds(), fitted.Size).Min, fitted, opaque)
	return dst.image()
}

// fit draws p's visible pixels as large as room allows.
func fit(p *Picture, room Point[Device]) Target {
	s := Sprite{Picture: p.trimmed()}
	canvas := s.Picture.canvas
	zoom := min(float64(room.X)/float64(canvas.X), float64(room.Y)/float64(canvas.Y))
	if p.smooth || zoom < 1 {
		dst := newTarget(Extent(canvas, zoom))
		drawFiltered(dst, dst.bounds(), s)
		return dst
	}
	dst := newTarget(Extent(canvas, float64(int(zoom))))
	drawNearest(dst, dst.bounds(), s)
	return dst
}
