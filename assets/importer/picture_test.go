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
