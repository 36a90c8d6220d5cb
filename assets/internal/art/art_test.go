package main

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

const (
	repository = "../../.."
	remedy     = `run "go generate ./assets/..."`
)

var drawn = sync.OnceValue(drawPacks)

func eachPack(t *testing.T, test func(t *testing.T, p *pack)) {
	for _, p := range drawn() {
		t.Run(p.id, func(t *testing.T) { test(t, p) })
	}
}

func eachCreature(t *testing.T, test func(t *testing.T, p *pack)) {
	for _, id := range []string{"mochi", "ember"} {
		t.Run(id, func(t *testing.T) { test(t, packNamed(id)) })
	}
}

func packNamed(id string) *pack {
	return drawn()[slices.IndexFunc(drawn(), func(p *pack) bool { return p.id == id })]
}

func committed(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(repository, path))
	if err != nil {
		t.Fatalf("%v: %s", err, remedy)
	}
	return data
}

// decode reads a PNG or a GIF. Their bytes may change with Go's compressors; their pixels may not.
func decode(t *testing.T, path string, data []byte) (images []*image.Paletted, delays []int) {
	t.Helper()
	if strings.HasSuffix(path, ".gif") {
		film, err := gif.DecodeAll(bytes.NewReader(data))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		return film.Image, film.Delay
	}
	img, err := png.Decode(bytes.NewReader(data))
	paletted, ok := img.(*image.Paletted)
	if !ok {
		t.Fatalf("%s is not a paletted PNG: %T, %v", path, img, err)
	}
	return []*image.Paletted{paletted}, nil
}

func samePixels(a, b *image.Paletted) bool {
	sameColour := func(a, b color.Color) bool { return color.NRGBAModel.Convert(a) == color.NRGBAModel.Convert(b) }
	// A GIF pads its palette to a power of two.
	n := len(b.Palette)
	return a.Rect == b.Rect && bytes.Equal(a.Pix, b.Pix) && len(a.Palette) >= n && slices.EqualFunc(a.Palette[:n], b.Palette, sameColour)
}

func TestGeneratorReproducesTheCommittedFiles(t *testing.T) {
	generated := map[string]bool{}
	for _, f := range outputs(drawn()) {
		generated[filepath.Join(repository, f.path)] = true
		data := committed(t, f.path)
		same := bytes.Equal(data, f.text)
		if f.text == nil {
			got, delays := decode(t, f.path, data)
			if f.film == nil {
				same = samePixels(got[0], f.img.(*image.Paletted))
			} else {
				same = slices.EqualFunc(got, f.film.Image, samePixels) && slices.Equal(delays, f.film.Delay)
			}
		}
		if !same {
			t.Errorf("%s is not what the generator draws: %s", f.path, remedy)
		}
	}
	embedded, err := filepath.Glob(filepath.Join(repository, "assets/packs/*/*"))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range embedded {
		if !generated[path] {
			t.Errorf("%s is not generated: remove it", path)
		}
	}
}

func TestStripsHoldOnlyThePaletteAndHardAlpha(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack) {
		for _, c := range p.clips {
			path := p.folder() + "/" + c.name + ".png"
			header, err := png.DecodeConfig(bytes.NewReader(committed(t, path)))
			if err != nil {
				t.Fatal(err)
			}
			for _, entry := range header.ColorModel.(color.Palette) {
				colour := color.NRGBAModel.Convert(entry).(color.NRGBA)
				rgb := uint32(colour.R)<<16 | uint32(colour.G)<<8 | uint32(colour.B)
				known := slices.ContainsFunc(p.palette, func(s swatch) bool { return s.rgb == rgb })
				if colour.A != 0 && (colour.A != 255 || !known) {
					t.Errorf("%s has the colour %v", path, colour)
				}
			}
		}
	})
}

func TestStripsHaveNoDuplicateOrEmptyCells(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack) {
		for _, c := range p.clips {
			cells, _ := c.cells()
			seen := map[picture]bool{{}: true}
			for i, f := range cells {
				if seen[*f] {
					t.Errorf("%s: cell %d is empty or repeats another", c.name, i)
				}
				seen[*f] = true
			}
		}
	})
}

func TestEveryFrameKeepsToItsCellAndPalette(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack) {
		if err := p.check(); err != nil {
			t.Error(err)
		}
	})
}

func TestCheckNamesStrayPixels(t *testing.T) {
	for want, stray := range map[string]prop{
		"leaves its cell":    glyph("KK").at(cell-1, 0),
		"not in the palette": glyph("?").at(0, 0),
	} {
		p := pack{canvas: cell, palette: mochiPalette, clips: []clip{sequence("idle", still(stray).ms(1))}}
		if err := p.check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestIconsAreSquareAndWellFilled(t *testing.T) {
	for i, f := range icons() {
		icon, side := f.img.(*image.Paletted), []int{32, 48, 64, 128, 256}[i]
		var box image.Rectangle
		for at, index := range icon.Pix {
			if x, y := at%icon.Stride, at/icon.Stride; index != 0 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		if icon.Rect != image.Rect(0, 0, side, side) || box.Dx() < side*5/6 {
			t.Errorf("%s is %v and its art covers %v", f.path, icon.Rect, box)
		}
	}
}

// A clear pixel with art on every side lets the desktop twinkle through.
func TestNoFrameHasAPinhole(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack) {
		for _, c := range p.clips {
			cells, _ := c.cells()
			for i, f := range cells {
				for at := range f.silhouette().pinholes().all() {
					t.Errorf("cell %d of %s has a hole at %v", i, c.name, at)
				}
			}
		}
	})
}
