package render

import (
	"math"
	"testing"
)

func TestZoomIsWholeForPixelArt(t *testing.T) {
	for scale, want := range map[Scale]float64{20: 1, 120: 2, 150: 3, 180: 3, 240: 4} {
		if got := (Sizing{Height: 64}).Zoom(128, scale); got != want {
			t.Errorf("zoom at scale %d is %v, want %v", scale, got, want)
		}
	}
	if got := (Sizing{Height: 256, Smooth: true}).Zoom(128, 150); got != 0.625 {
		t.Errorf("an illustration's zoom is %v, want 0.625", got)
	}
	if got := (Sizing{Height: 64}).ExactZoom(96, Unscaled); got != 1.5 {
		t.Errorf("the exact zoom is %v, want 1.5", got)
	}
}

func TestEverySizeShowsWithAStature(t *testing.T) {
	for stature := 8; stature <= 1024; stature++ {
		for _, scale := range []Scale{120, 150, 240} {
			art, before := Sizing{Height: 1024, Stature: stature}, 0.0
			for size := Logical(64); size <= 384; size += 2 * crispSlack {
				zoom := art.Zoom(size, scale)
				if height := zoom * float64(stature) / scale.Float(); zoom <= before || math.Abs(height-float64(size)) >= crispSlack {
					t.Fatalf("stature %d at size %d and scale %d is %v high, at zoom %v after %v", stature, size, scale, height, zoom, before)
				}
				before = zoom
			}
		}
	}
	if got := (Sizing{Height: 100, Stature: 30}).Zoom(128, Unscaled); got != 4 {
		t.Errorf("small art is drawn at zoom %v, want a crisp 4", got)
	}
}
