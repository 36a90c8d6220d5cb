package importer

import (
	"image"
	"testing"

	"mochi/assets/internal/fixture"
)

func TestCelsOverTheBudgetAreReadAgainSmaller(t *testing.T) {
	art := fixture.Sheet(image.Pt(64, 64), 1, 1, image.Rect(2, 4, 62, 64))
	src, rounds := newSource("a", &speller{}), 0
	c, err := src.convert(candidate{convert: func() (*Character, error) {
		d := src.newDraft("test", "a")
		rounds, d.load.bytes = rounds+1, 4*celBudget // as if that much had been read
		d.add("idle", "art", []frame{{d.cel(cut(art, art.Rect), bottomCentre(art.Rect)), 100}})
		return d.build()
	}})
	if err != nil || rounds != 2 || !c.Smooth {
		t.Fatalf("after %d rounds: %v", rounds, err)
	}
	wantLine(t, []string{string(c.Files["pack.toml"])}, "stature = 30")
}

func TestOnePictureOffTheGridDoesNotBlurEnlargedPixelArt(t *testing.T) {
	block := func(width, height int) *image.NRGBA {
		img := image.NewNRGBA(image.Rect(0, 0, width+2, height+2))
		fixture.Fill(img, image.Rect(2, 2, width+2, height+2), fixture.Coat(1))
		return img
	}
	files := fixture.Files{
		"idle.png": fixture.PNG(block(60, 80)), "sleep.png": fixture.PNG(block(79, 55)), "jump.png": fixture.PNG(block(60, 1100)),
	}
	if p := importOne(t, files, ""); p.Smooth || p.pack.Species.Stature != 40 {
		t.Errorf("smooth %v, stature %d", p.Smooth, p.pack.Species.Stature)
	}
}
