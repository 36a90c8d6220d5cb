package font

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// em is the size at which outlines are kept. Their y runs downward.
const em = fixed.Int26_6(2048)

type outline struct {
	segments sfnt.Segments
	advance  fixed.Int26_6
}

// loadOutline gives the font's box for a character that it lacks.
func loadOutline(f *opentype.Font, buffer *sfnt.Buffer, r rune) (shape outline, there bool) {
	index, _ := f.GlyphIndex(buffer, r)
	advance, _ := f.GlyphAdvance(buffer, index, em, font.HintingNone)
	segments, err := f.LoadGlyph(buffer, index, em, nil)
	return outline{slices.Clone(segments), advance}, index != 0 && err == nil
}

// glyph is an outline at one size.
type glyph struct {
	mask    *image.Alpha
	advance int
}

// grid fits outlines to the pixels, since x/image does not run a font's hints
// and small text would be blurred without.
type grid struct {
	em float64 // in pixels
	// Each of the heights from is drawn at the whole pixel to, and what lies between is stretched.
	from, to []float64
}

// newGrid fits both sides of the level strokes at the baseline, the top of x and the top of H.
func newGrid(f *opentype.Font, buffer *sfnt.Buffer, capital int) grid {
	box := func(r rune) fixed.Rectangle26_6 {
		shape, _ := loadOutline(f, buffer, r)
		return shape.segments.Bounds()
	}
	tall, small, overshoot := float64(-box('H').Min.Y), float64(-box('x').Min.Y), float64(box('o').Max.Y)
	stroke := tall // becomes the thickness of the foot of L
	l, _ := loadOutline(f, buffer, 'L')
	for _, s := range l.segments {
		if height := float64(-s.Args[0].Y); height > 0 {
			stroke = min(stroke, height)
		}
	}
	zoom := float64(capital) / tall
	x, pen := math.Round(small*zoom+0.2), max(1, math.Round(stroke*zoom))
	return grid{
		em:   zoom * float64(em),
		from: []float64{-overshoot, 0, stroke, small - stroke, small, small + overshoot, tall - stroke, tall, tall + overshoot},
		to:   []float64{0, 0, pen, x - pen, x, x, max(x, float64(capital)-pen), float64(capital), float64(capital)},
	}
}

func (g grid) place(p fixed.Point26_6) (x, y float64) {
	zoom, height := g.em/float64(em), float64(-p.Y)
	switch i, _ := slices.BinarySearch(g.from, height); {
	case len(g.from) == 0:
		height *= zoom
	case i == 0 || i == len(g.from):
		i = max(i-1, 0)
		height = g.to[i] + (height-g.from[i])*zoom
	default:
		height = g.to[i-1] + (height-g.from[i-1])*(g.to[i]-g.to[i-1])/(g.from[i]-g.from[i-1])
	}
	return float64(p.X) * zoom, -height
}

// rasterize moves the outline sideways by up to half a pixel, to where its upright strokes are sharpest.
func (g grid) rasterize(shape outline) glyph {
	advance := float64(shape.advance) * g.em / float64(em)
	best, sharpest := glyph{advance: int(math.Round(advance))}, -1.0
	for _, shift := range []float64{0, -0.2, 0.2, -0.4, 0.4} {
		mask, sharpness := g.fill(shape.segments, shift+(math.Round(advance)-advance)/2), 0.0
		for _, a := range mask.Pix {
			sharpness += float64(a) * float64(a)
		}
		if sharpness > sharpest*1.01 {
			best.mask, sharpest = mask, sharpness
		}
	}
	return best
}

func (g grid) fill(segments sfnt.Segments, shift float64) *image.Alpha {
	left, top := g.place(segments.Bounds().Min)
	right, bottom := g.place(segments.Bounds().Max)
	box := image.Rect(int(math.Floor(left+shift)), int(math.Floor(top)), int(math.Ceil(right+shift)), int(math.Ceil(bottom)))
	if len(segments) == 0 {
		return &image.Alpha{}
	}
	pen := vector.NewRasterizer(box.Dx(), box.Dy())
	for _, s := range segments {
		var p [6]float32
		for i, arg := range s.Args {
			x, y := g.place(arg)
			p[2*i], p[2*i+1] = float32(x+shift)-float32(box.Min.X), float32(y)-float32(box.Min.Y)
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			pen.MoveTo(p[0], p[1])
		case sfnt.SegmentOpLineTo:
			pen.LineTo(p[0], p[1])
		case sfnt.SegmentOpQuadTo:
			pen.QuadTo(p[0], p[1], p[2], p[3])
		case sfnt.SegmentOpCubeTo:
			pen.CubeTo(p[0], p[1], p[2], p[3], p[4], p[5])
		}
	}
	mask := image.NewAlpha(box)
	pen.Draw(mask, box, image.Opaque, image.Point{})
	return mask
}
