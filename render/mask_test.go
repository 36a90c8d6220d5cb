package render

import (
	"image"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// touched gives the logical pixels that share any area with what Blit draws
// more strongly than faint.
func touched(sprites []Sprite, zoom float64, scale Scale, faint uint8) map[Point[Logical]]bool {
	pixels := map[Point[Logical]]bool{}
	for _, s := range sprites {
		dst := newTarget(Extent(s.Picture.canvas, zoom))
		Blit(dst, Point[Device]{}, s, zoom)
		for y := range dst.Size.Y {
			for x := range dst.Size.X {
				if dst.row(int(y)).at(int(x)).alpha() <= faint {
					continue
				}
				p := Point[Device]{x - dst.Size.X/2, y - dst.Size.Y}
				for ly := -scale.Cover(-p.Y); ly < scale.Cover(p.Y+1); ly++ {
					for lx := -scale.Cover(-p.X); lx < scale.Cover(p.X+1); lx++ {
						pixels[Point[Logical]{lx, ly}] = true
					}
				}
			}
		}
	}
	return pixels
}

func covered(rects []Rect[Logical]) (pixels map[Point[Logical]]bool, overlap bool) {
	pixels = map[Point[Logical]]bool{}
	for _, r := range rects {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				overlap = overlap || pixels[Point[Logical]{x, y}]
				pixels[Point[Logical]{x, y}] = true
			}
		}
	}
	return pixels, overlap
}

func TestMaskIsExactlyWhatIsDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sprites := []Sprite{drawSprite(t, false), drawSprite(t, false)}
		if rapid.Bool().Draw(t, "one canvas") {
			sprites[1].Picture = sprites[0].Picture
		}
		zoom, scale := float64(rapid.IntRange(1, 3).Draw(t, "zoom")), rapid.SampledFrom(usualScales).Draw(t, "scale")
		got, overlap := covered(Mask(nil, sprites, zoom, scale))
		if want := touched(sprites, zoom, scale, faintAlpha); overlap || !maps.Equal(got, want) {
			t.Fatalf("covers %d pixels, want %d; overlap: %v", len(got), len(want), overlap)
		}
	})
}

func TestMaskMergesRowsAndAppends(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	for y := range 8 {
		img.SetNRGBA(0, y, ink.unpack())
		img.SetNRGBA(6, y/2, ink.unpack())
	}
	rect := func(x0, y0, x1, y1 Logical) Rect[Logical] {
		return Rect[Logical]{Point[Logical]{x0, y0}, Point[Logical]{x1, y1}}
	}
	earlier := rect(-8, -20, -6, -16)
	got := Mask([]Rect[Logical]{earlier}, []Sprite{{Picture: NewPicture(img, img.Rect, false)}}, 2, Unscaled)
	if want := []Rect[Logical]{earlier, rect(-8, -16, -6, 0), rect(4, -16, 6, -8)}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSmoothMaskHugsTheBodyAndIgnoresAGlow(t *testing.T) {
	img := blob(256, dough, true).Image()
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = max(img.Pix[i], 0x18)
	}
	sprites := []Sprite{{Picture: NewPicture(img, img.Rect, true), Mirror: true}}
	for _, zoom := range []float64{0.3, 0.625, 1.7} {
		rects := Mask(nil, sprites, zoom, 150)
		got, _ := covered(rects)
		body := touched(sprites, zoom, 150, 0xc0)
		for p := range body {
			// Filtering spreads the top edge by part of a pixel.
			if !got[p] && !got[p.Add(Point[Logical]{Y: 1})] {
				t.Fatalf("at zoom %v the body at %v takes no input", zoom, p)
			}
		}
		if len(got) > len(body)*6/5 || len(rects) > smoothMaskRows {
			t.Errorf("at zoom %v %d rectangles cover %d pixels for a body of %d", zoom, len(rects), len(got), len(body))
		}
	}
}

func TestMaskOfAwkwardArtStaysSmall(t *testing.T) {
	for _, size := range []image.Point{{64, 64}, {3000, 3}} {
		img := image.NewNRGBA(image.Rectangle{Max: size})
		for y := range size.Y {
			for x := y % 2; x < size.X; x += 2 {
				img.SetNRGBA(x, y, ink.unpack())
			}
		}
		sprites := []Sprite{{Picture: NewPicture(img, img.Rect, false)}}
		rects := Mask(nil, sprites, 2, Unscaled)
		if len(rects) > maxMaskRects {
			t.Errorf("a dither of %v needs %d rectangles", size, len(rects))
		}
		got, _ := covered(rects)
		for p := range touched(sprites, 2, Unscaled, faintAlpha) {
			if !got[p] {
				t.Fatalf("a dither of %v takes no input at %v", size, p)
			}
		}
	}
}
