package importer

import (
	"image"
	"testing"

	"mochi/assets/internal/fixture"
)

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
