package render

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"
)

var update = flag.Bool("update", false, "rewrite the golden PNGs")

var usualScales = []Scale{120, 150, 180, 240}

func init() {
	// The same cases on every run, unless the command line gives another seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

// drawArt gives a small image with holes, soft pixels and transparent margins.
func drawArt(t *rapid.T) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, rapid.IntRange(1, 40).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height")))
	for range rapid.IntRange(0, 5).Draw(t, "patches") {
		at := func(n int) int { return rapid.IntRange(0, n).Draw(t, "edge") }
		patch := image.Rect(at(img.Rect.Dx()), at(img.Rect.Dy()), at(img.Rect.Dx()), at(img.Rect.Dy()))
		c := argb(rapid.Uint32().Draw(t, "colour") | 0xff000000).unpack()
		c.A = rapid.SampledFrom([]uint8{0xff, 0xff, 0x80, 0x10, 0}).Draw(t, "alpha")
		shaded := rapid.Bool().Draw(t, "shaded")
		for y := patch.Min.Y; y < patch.Max.Y; y++ {
			for x := patch.Min.X; x < patch.Max.X; x++ {
				if shaded {
					c.R, c.B = uint8(37*x), uint8(23*y)
				}
				img.SetNRGBA(x, y, packColor(c).unpack())
			}
		}
	}
	return img
}

func drawSprite(t *rapid.T, smooth bool) Sprite {
	img := drawArt(t)
	return Sprite{NewPicture(img, img.Rect, smooth), rapid.Bool().Draw(t, "mirror"), rapid.Bool().Draw(t, "dent")}
}

// posed gives the canvas with the dent made, unmirrored.
func posed(s Sprite) *image.NRGBA {
	img := s.Picture.Image()
	if s.Dent {
		for _, y := range s.Picture.dentRows {
			copy(img.Pix[img.Stride:], img.Pix[:y*img.Stride])
			clear(img.Pix[:img.Stride])
		}
	}
	return img
}

// blob gives a round creature on a canvas of side pixels.
func blob(side int, body argb, smooth bool) *Picture {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	const cy = 460
	disc := func(cx, radius int, c argb) {
		for y := range side {
			for x := range side {
				if dx, dy := x*640/side-cx, y*640/side-cy; dx*dx+dy*dy < radius*radius {
					img.SetNRGBA(x, y, c.unpack())
				}
			}
		}
	}
	disc(315, 205, plum)
	disc(315, 195, body)
	disc(240, 28, ink)
	disc(390, 28, ink)
	return NewPicture(img, img.Rect, smooth)
}

// dirtyTarget has padded rows, and is full of what an earlier frame left.
func dirtyTarget(size Point[Device]) Target {
	stride := 4*int(size.X) + 8
	return Target{bytes.Repeat([]byte{0xaa}, stride*int(size.Y)), stride, size}
}

func distance(a, b color.NRGBA) int {
	gap := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A))
}

func checkGolden(t *testing.T, name string, got *image.NRGBA) {
	t.Helper()
	const remedy = "if that is intended, run go test ./render -update and look at the file"
	path := filepath.Join("testdata", name+".png")
	if *update {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, got); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, encoded.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; %s", err, remedy)
	}
	want, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if want.Bounds() != got.Rect {
		t.Fatalf("%s: size %v, want %v; %s", path, got.Rect, want.Bounds(), remedy)
	}
	read := colorReader(want)
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			// Fused multiplication, as on arm64, may round a soft pixel the other way.
			if distance(got.NRGBAAt(x, y), read(x, y).unpack()) > 2 {
				t.Fatalf("%s differs at %d,%d; %s", path, x, y, remedy)
			}
		}
	}
}
