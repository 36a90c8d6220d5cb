package render

import (
	"image"
	"image/color"
	"math"
	"testing"

	"pgregory.net/rapid"
)

// referenceWeights gives each art pixel's share in device pixel i.
func referenceWeights(i, extent, canvas int, smooth bool) map[int]float64 {
	step := float64(canvas) / float64(extent)
	weights := map[int]float64{}
	switch {
	case smooth && step <= 1:
		whole, part := math.Modf(min(max((float64(i)+0.5)*step-0.5, 0), float64(canvas-1)))
		weights[int(whole)], weights[int(whole)+1] = 1-part, part
	default:
		for k := range canvas {
			if shared := min(float64(k+1), float64(i+1)*step) - max(float64(k), float64(i)*step); shared > 0 {
				weights[k] = shared / step
			}
		}
	}
	return weights
}

// referencePixel gives the premultiplied colour at p, relative to the canvas.
func referencePixel(s Sprite, art *image.NRGBA, extent, p Point[Device]) color.NRGBA {
	if !(Rect[Device]{Max: extent}).Contains(p) {
		return color.NRGBA{}
	}
	if s.Mirror {
		p.X = extent.X - 1 - p.X
	}
	var r, g, b, a float64
	rows := referenceWeights(int(p.Y), int(extent.Y), art.Rect.Dy(), s.Picture.smooth)
	for x, across := range referenceWeights(int(p.X), int(extent.X), art.Rect.Dx(), s.Picture.smooth) {
		for y, down := range rows {
			c := art.NRGBAAt(x, y)
			share := across * down * float64(c.A) / 255
			r, g, b, a = r+share*float64(c.R), g+share*float64(c.G), b+share*float64(c.B), a+share*255
		}
	}
	return color.NRGBA{uint8(r + 0.5), uint8(g + 0.5), uint8(b + 0.5), uint8(a + 0.5)}
}

func checkBlit(t *rapid.T, s Sprite, zoom float64, tolerance int) {
	extent := Extent(s.Picture.canvas, zoom)
	offset := func(n Device) Device { return Device(rapid.IntRange(int(-n), 12).Draw(t, "offset")) }
	at := Point[Device]{offset(extent.X), offset(extent.Y)}
	dst := dirtyTarget(Point[Device]{41, 37})
	Blit(dst, at, s, zoom)
	art := posed(s)
	for y := range dst.Size.Y {
		for x := range dst.Size.X {
			got, want := dst.row(int(y)).at(int(x)).unpack(), referencePixel(s, art, extent, Point[Device]{x, y}.Sub(at))
			if distance(got, want) > tolerance || max(got.R, got.G, got.B) > got.A {
				t.Fatalf("pixel %d,%d is %v, want %v", x, y, got, want)
			}
		}
		if dst.Pix[int(y)*dst.Stride+4*int(dst.Size.X)] != 0xaa {
			t.Fatalf("wrote past row %d", y)
		}
	}
}

func TestPixelArtMatchesReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkBlit(t, drawSprite(t, false), float64(rapid.IntRange(1, 5).Draw(t, "zoom")), 0)
	})
}

func TestPixelArtBetweenZoomsMatchesReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkBlit(t, drawSprite(t, false), float64(rapid.IntRange(2, 500).Draw(t, "percent"))/100, 1)
	})
}

func TestSmoothArtMatchesReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkBlit(t, drawSprite(t, true), float64(rapid.IntRange(2, 300).Draw(t, "percent"))/100, 1)
	})
}

func TestSmoothEdgesHaveNoDarkFringe(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 50, 50))
	for y := range 50 {
		for x := range y {
			img.SetNRGBA(x, y, color.NRGBA{0xff, 0xff, 0xff, 0xff})
		}
	}
	for _, zoom := range []float64{0.37, 1, 2.6} {
		dst := newTarget(Extent(img.Rect.Size(), zoom))
		Blit(dst, Point[Device]{}, Sprite{Picture: NewPicture(img, img.Rect, true)}, zoom)
		for y := range int(dst.Size.Y) {
			for x := range int(dst.Size.X) {
				if c := dst.row(y).at(x); c != argb(c.alpha())*0x01010101 {
					t.Fatalf("at zoom %v white became %08x", zoom, c)
				}
			}
		}
		if c := dst.row(int(dst.Size.Y) - 1).at(0); c != 0xffffffff {
			t.Errorf("at zoom %v the feet faded to %08x", zoom, c)
		}
	}
}

func TestNoPictureClears(t *testing.T) {
	dst := dirtyTarget(Point[Device]{1, 1})
	Blit(dst, Point[Device]{}, Sprite{}, 2)
	if c := dst.row(0).at(0); c != 0 {
		t.Errorf("left %08x", c)
	}
	if rects := Mask(nil, []Sprite{{}}, 2, Unscaled); len(rects) != 0 {
		t.Errorf("mask %v", rects)
	}
}

type frameCase struct {
	name    string
	picture *Picture
	zoom    float64
}

func frameCases() []frameCase {
	return []frameCase{
		{"pixel", blob(64, dough, false), 2},
		{"shrunk", blob(512, dough, true), 0.25},
		{"grown", blob(128, dough, true), 3},
	}
}

func TestFramesDoNotAllocate(t *testing.T) {
	for _, c := range frameCases() {
		sprites := []Sprite{{c.picture, true, true}}
		dst, rects := newTarget(Extent(c.picture.canvas, c.zoom)), make([]Rect[Logical], 0, maxMaskRects)
		if n := testing.AllocsPerRun(3, func() {
			Blit(dst, Point[Device]{}, sprites[0], c.zoom)
			rects = Mask(rects[:0], sprites, c.zoom, Unscaled)
		}); n != 0 {
			t.Errorf("%s: %v allocations a frame", c.name, n)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, c := range frameCases() {
		sprites := []Sprite{{Picture: c.picture}}
		b.Run("blit/"+c.name, func(b *testing.B) {
			dst := newTarget(Extent(c.picture.canvas, c.zoom))
			for b.Loop() {
				Blit(dst, Point[Device]{}, sprites[0], c.zoom)
			}
		})
		b.Run("mask/"+c.name, func(b *testing.B) {
			var rects []Rect[Logical]
			for b.Loop() {
				rects = Mask(rects[:0], sprites, c.zoom, Unscaled)
			}
			b.ReportMetric(float64(len(rects)), "rects")
		})
	}
}
