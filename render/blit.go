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

// drawNearest stretches s by whole factors over area of a cleared dst.
func drawNearest(dst Target, area Rect[Device], s Sprite) {
	p, size := s.Picture, area.Size()
	wide, tall := int(size.X)/p.canvas.X, size.Y/Device(p.canvas.Y)
	left, step := int(area.Min.X)+p.bounds.Min.X*wide, wide
	if s.Mirror {
		left, step = int(area.Max.X)-(p.bounds.Min.X+1)*wide, -wide
	}
	top, bottom := s.rows()
	for y := top; y < bottom; y++ {
		from := area.Min.Y + Device(y)*tall
		from, to := max(from, 0), min(from+tall, dst.Size.Y)
		if from >= to {
			continue
		}
		first, offset := dst.row(int(from)), s.rowOffset(y)
		p.stretchRow(first, offset, left, step, wide)
		for i := from + 1; i < to; i++ {
			copy(dst.row(int(i)), first)
		}
	}
}

// stretchRow draws the art at a rowOffset, its first pixel at left and each next one a step further.
func (p *Picture) stretchRow(row pixelRow, offset, left, step, wide int) {
	from, to := offset+p.bounds.Min.X, offset+p.bounds.Max.X
	if p.indices == nil {
		// Such art is large and seldom zoomed, so its inner loop is kept bare.
		for x := left; x < left+wide; x++ {
			row.spread(x, step, p.colors[from:to])
		}
		return
	}
	for i, index := range p.indices[from:to] {
		if c := p.colors[index]; c != 0 {
			row.fill(left+i*step, wide, c.premultiplied())
		}
	}
}
