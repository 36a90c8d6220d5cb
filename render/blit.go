package render

// Blit replaces all of dst with s, the top left corner of its canvas at at.
// What falls outside dst is clipped.
func Blit(dst Target, at Point[Device], s Sprite, zoom float64) {
	dst.clear()
	if s.blank() {
		return
	}
	area := RectAt(at, Extent(s.Picture.canvas, zoom))
	if s.Picture.Filtered(zoom) {
		drawFiltered(dst, area, s)
	} else {
		drawNearest(dst, area, s)
	}
}

// Filtered reports whether drawing p at zoom mixes its pixels, which is slow.
func (p *Picture) Filtered(zoom float64) bool {
	extent := Extent(p.canvas, zoom)
	width, height := int(extent.X), int(extent.Y)
	if p.smooth {
		return width != p.canvas.X || height != p.canvas.Y
	}
	return width%p.canvas.X != 0 || height%p.canvas.Y != 0
}

// drawNearest stretches s over area of a cleared dst.
func drawNearest(dst Target, area Rect[Device], s Sprite) {
	p, size := s.Picture, area.Size()
	top, bottom := s.rows()
	for y := top; y < bottom; y++ {
		from, to := stretch(y, y+1, p.canvas.Y, size.Y, false)
		from, to = max(from+area.Min.Y, 0), min(to+area.Min.Y, dst.Size.Y)
		if from >= to {
			continue
		}
		first, offset := dst.row(int(from)), s.rowOffset(y)
		for x := p.bounds.Min.X; x < p.bounds.Max.X; {
			start, c := x, p.pixel(offset+x)
			for x < p.bounds.Max.X && p.pixel(offset+x) == c {
				x++
			}
			c = c.premultiplied()
			left, right := stretch(start, x, p.canvas.X, size.X, s.Mirror)
			for i := max(left+area.Min.X, 0); i < min(right+area.Min.X, dst.Size.X); i++ {
				first.set(int(i), c)
			}
		}
		for i := from + 1; i < to; i++ {
			copy(dst.row(int(i)), first)
		}
	}
}

// stretch gives the device pixels that show the art pixels [from, to) of an
// axis of the canvas.
func stretch(from, to, canvas int, extent Device, mirror bool) (Device, Device) {
	start, end := Device(from)*extent/Device(canvas), Device(to)*extent/Device(canvas)
	if mirror {
		return extent - end, extent - start
	}
	return start, end
}
