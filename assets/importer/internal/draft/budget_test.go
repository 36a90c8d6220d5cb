package draft

import (
	"image"
	"strings"
	"testing"

	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/fixture"
)

func TestCelsOverTheBudgetAreReadAgainSmaller(t *testing.T) {
	art := fixture.Sheet(image.Pt(64, 64), 1, 1, image.Rect(2, 4, 62, 64))
	src, rounds := &source.Source{Interrupted: t.Context().Err}, 0
	c, err := Candidate{Fill: func(d *Draft) error {
		rounds, d.load.bytes = rounds+1, 4*celBudget // as if that much had been read
		d.Add("idle", "art", []pixel.Frame{{Cel: d.Cel(pixel.Cut(art, art.Rect), pixel.BottomCentre(art.Rect)), MS: 100}})
		return nil
	}}.Convert(src)
	if err != nil || rounds != 2 || !c.Smooth {
		t.Fatalf("after %d rounds: %v", rounds, err)
	}
	if toml := string(c.Files["pack.toml"]); !strings.Contains(toml, "stature = 30") {
		t.Errorf("pack.toml is %s", toml)
	}
}
