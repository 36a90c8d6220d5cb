package font

import (
	"image"
	"math"
)

// solid is the coverage from which a pixel counts as part of a letter's shape.
const solid = 0x70

// rasterize draws o with its left edge at x = 0, standing on y = 0; y runs
// downward in the result.
func (f *Face) rasterize(o outline) *image.Alpha {
	width := o.width()
	span := math.Round(width * f.unit)
	if o.hasMiddleStem() {
		span = 2 * math.Round(width*f.unit/2)
	}
	radius := float64(f.pen) / 2
	var lines [][]point
	var box image.Rectangle
	for _, nodes := range o {
		for i, n := range nodes {
			nodes[i].point = point{snapX(n.x, width, span) + radius, -f.snapY(n.y) - radius}
		}
		line := flatten(nodes)
		lines = append(lines, line)
		for _, p := range line {
			box = box.Union(penBox(p, radius))
		}
	}
	box.Max.X += f.stem - f.pen
	glyph := image.NewAlpha(box)
	for _, line := range lines {
		for i, to := range line[1:] {
			drawSegment(glyph, line[i], to, radius)
		}
	}
	for range f.stem - f.pen {
		widen(glyph)
	}
	return glyph
}

// snapX puts x on a whole pixel, measured from the nearer side so that
// symmetric letters stay so.
func snapX(x, width, span float64) float64 {
	switch {
	case 2*x < width:
		return math.Round(x * span / width)
	case 2*x > width:
		return span - math.Round((width-x)*span/width)
	}
	return span / 2
}

func (f *Face) snapY(y float64) float64 {
	small, capital := float64(f.small-f.pen), float64(f.capital-f.pen)
	switch {
	case y > capHeight:
		return capital + math.Round((y-capHeight)*f.unit)
	case y > xHeight:
		return small + math.Round((y-xHeight)/(capHeight-xHeight)*(capital-small))
	}
	return math.Round(y / xHeight * small)
}

func penBox(p point, radius float64) image.Rectangle {
	return image.Rect(int(math.Floor(p.x-radius)), int(math.Floor(p.y-radius)), int(math.Ceil(p.x+radius)), int(math.Ceil(p.y+radius)))
}

// drawSegment leaves a level or upright stroke on whole pixels with no grey
// beside it; only curves and slants are softened.
func drawSegment(glyph *image.Alpha, from, to point, radius float64) {
	// A steeper edge than true coverage keeps thin slants as dark as stems.
	const contrast, bias = 1.5, 0.1
	dx, dy := to.x-from.x, to.y-from.y
	length := max(dx*dx+dy*dy, 1e-9)
	box := penBox(from, radius).Union(penBox(to, radius)).Intersect(glyph.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			px, py := float64(x)+0.5-from.x, float64(y)+0.5-from.y
			t := min(max((px*dx+py*dy)/length, 0), 1)
			coverage := 0.5 + bias + contrast*(radius-math.Hypot(px-t*dx, py-t*dy))
			pixel := &glyph.Pix[glyph.PixOffset(x, y)]
			*pixel = max(*pixel, uint8(min(max(coverage, 0), 1)*0xff))
		}
	}
}

// widen thickens upright strokes by a pixel to the right.
func widen(glyph *image.Alpha) {
	for y := range glyph.Rect.Dy() {
		row := glyph.Pix[y*glyph.Stride:][:glyph.Rect.Dx()]
		for x := len(row) - 1; x > 0; x-- {
			row[x] = uint8(min(int(row[x])+int(row[x-1]), 0xff))
		}
	}
}

// Marks that do not sit centred above their letter.
const (
	caron  = '\u030c' // on a tall letter
	horn   = '\u031b'
	ogonek = '\u0328'
)

func isAbove(mark rune) bool { return mark < horn }

// attach gives letter with the mark r on it.
func (f *Face) attach(letter *image.Alpha, r rune) *image.Alpha {
	mark := f.glyph(r)
	at := image.Pt(letter.Rect.Min.X+(letter.Rect.Dx()-mark.Rect.Dx()+1)>>1, 0)
	switch {
	case isAbove(r):
		at.Y = letter.Rect.Min.Y - max(1, int(f.unit+0.5))
	case r == horn:
		at = image.Pt(letter.Rect.Max.X-f.stem, letter.Rect.Min.Y+f.pen+1)
	case r == ogonek:
		at.X = letter.Rect.Max.X - mark.Rect.Dx()
	}
	return join(letter, mark, at)
}

// attachTick gives a tall letter its caron, as Czech and Slovak write it.
func (f *Face) attachTick(letter *image.Alpha) *image.Alpha {
	top := letter.Rect.Max.X - margin(letter, letter.Rect.Min.Y, true)
	return join(letter, f.glyph('’'), image.Pt(top+f.pen, -f.pen))
}

func join(letter, mark *image.Alpha, at image.Point) *image.Alpha {
	joined := image.NewAlpha(letter.Rect.Union(mark.Rect.Add(at)))
	stamp(joined, letter, image.Point{})
	stamp(joined, mark, at)
	return joined
}

func stamp(dst, src *image.Alpha, at image.Point) {
	for y := src.Rect.Min.Y; y < src.Rect.Max.Y; y++ {
		for x := src.Rect.Min.X; x < src.Rect.Max.X; x++ {
			pixel := &dst.Pix[dst.PixOffset(x+at.X, y+at.Y)]
			*pixel = max(*pixel, src.AlphaAt(x, y).A)
		}
	}
}

// margin gives the empty pixels in row y, from the left or the right edge.
func margin(glyph *image.Alpha, y int, right bool) int {
	for n := range glyph.Rect.Dx() {
		x := glyph.Rect.Min.X + n
		if right {
			x = glyph.Rect.Max.X - 1 - n
		}
		if glyph.AlphaAt(x, y).A >= solid {
			return n
		}
	}
	return glyph.Rect.Dx()
}

// gap gives the space between two glyphs' boxes: less where their own shapes
// leave room, but never so little that they touch.
func (f *Face) gap(left, right *image.Alpha) int {
	depth := 2 * f.unit
	room, tightest := 0.0, math.MaxInt
	for y := min(left.Rect.Min.Y, right.Rect.Min.Y); y < max(left.Rect.Max.Y, right.Rect.Max.Y); y++ {
		a, b := margin(left, y, true), margin(right, y, false)
		tightest = min(tightest, a+b)
		if -f.small <= y && y < 0 {
			room += min(float64(a), depth) + min(float64(b), depth)
		}
	}
	even := int(math.Round(2.7*f.unit - 0.6*room/float64(f.small)))
	return max(even, max(1, int(1.5*f.unit))-tightest, 0)
}
