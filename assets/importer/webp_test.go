package importer

import (
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mochi/assets/internal/fixture"
	"mochi/assets/internal/look"
)

// Go cannot encode WebP, so the sheets are files: Mochi's idle and walk, in Codex
// cells of 72x78. ImageMagick 6 made them, in testdata:
//
//	cells="+gravity -crop 64x64 +repage -gravity south -extent 72x78 +append +repage"
//	convert -background none \( ../../packs/mochi/idle.png $cells \) \( ../../packs/mochi/walk.png $cells \) \
//		-gravity northwest -append -extent 576x702 -strip PNG32:codex.png
//	convert codex.png -define webp:lossless=true codex-lossless.webp
//	convert codex.png -quality 80 codex-lossy.webp
func codexPet(t *testing.T, sheet string) fixture.Files {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", sheet))
	if err != nil {
		t.Fatal(err)
	}
	return with(fixture.Files{"spritesheet" + filepath.Ext(sheet): data}, "pet.json", "{}")
}

func TestLosslessWebPImportsLikeItsPNG(t *testing.T) {
	want, got := importOne(t, codexPet(t, "codex.png"), ""), importOne(t, codexPet(t, "codex-lossless.webp"), "")
	if clips := got.pack.Species.Clips; len(clips["idle"].Frames) != 4 || len(clips["walk"].Frames) != 7 {
		t.Errorf("mapped %+v", got.Mapped)
	}
	if !maps.EqualFunc(got.Files, want.Files, slices.Equal) {
		t.Error("the packs differ")
	}
}

func TestLossyWebPKeepsItsAlphaAndColours(t *testing.T) {
	const tolerance = 14 // compression costs 11, and reading the wrong range 20
	want, got := importOne(t, codexPet(t, "codex.png"), ""), importOne(t, codexPet(t, "codex-lossy.webp"), "")
	if !slices.Equal(got.Mapped, want.Mapped) || got.Warnings != nil {
		t.Fatalf("mapped %+v with the warnings %q, want %+v", got.Mapped, got.Warnings, want.Mapped)
	}
	for name, clip := range want.pack.Species.Clips {
		for i, frame := range clip.Frames {
			exact := want.pack.Picture(name, frame.Cell).Image()
			lossy := got.pack.Picture(name, got.pack.Species.Clips[name].Frames[i].Cell).Image()
			if sameAlpha, contrast := compare(exact, lossy); !sameAlpha || contrast > tolerance {
				t.Errorf("%s, frame %d: same alpha %v, and the colours are off by %d", name, i, sameAlpha, contrast)
			}
		}
	}
}

// compare gives the mean contrast between the visible pixels of two pictures.
func compare(a, b *image.NRGBA) (sameAlpha bool, contrast int) {
	sameAlpha = a.Rect == b.Rect
	visible := 0
	for y := range a.Rect.Max.Y {
		for x := range a.Rect.Max.X {
			p, q := a.NRGBAAt(x, y), b.NRGBAAt(x, y)
			if sameAlpha = sameAlpha && p.A == q.A; p.A > 0 {
				visible, contrast = visible+1, contrast+look.Contrast(p, q)
			}
		}
	}
	return sameAlpha, contrast / visible
}

func TestTruncatedWebPIsRefused(t *testing.T) {
	for _, sheet := range []string{"codex-lossless.webp", "codex-lossy.webp"} {
		files := codexPet(t, sheet)
		whole := files["spritesheet.webp"]
		files["spritesheet.webp"] = whole[:len(whole)/2]
		wantRefusal(t, files, "", "spritesheet.webp: the image is damaged")
	}
}
