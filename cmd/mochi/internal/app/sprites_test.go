package app

import (
	"image"
	"testing"
	"time"

	"mochi/assets"
	"mochi/behavior"
	"mochi/behavior/figure"
)

func TestACompanionWaitsForItsPictureAndThenGetsAStandIn(t *testing.T) {
	h := newHome(t, "")
	h.write("packs/block/pack.toml", blockManifest+"[clips.wave]\n[clips.spin]")
	h.write("packs/block/wave.png", square(16, blue))
	h.write("packs/block/spin.png", square(16, blue))
	pack, err := assets.NewLibrary().Open("block")
	check(t, err)
	var jobs []func() func()
	pictures := pack.NewPictures(pack.Species.Canvas, func(_ bool, job func() func()) { jobs = append(jobs, job) }, func(err error) { t.Error(err) })
	c := &companion{pack: &openPack{Pack: pack, pictures: pictures}}
	at := func(clip string, x int) figure.View { return figure.View{Clip: clip, Feet: image.Pt(x, 0)} }

	const start = time.Hour
	if c.show(at("wave", 1), start); c.shown.Sprite.Picture != nil {
		t.Error("it appeared in the wrong pose, without waiting")
	}
	if c.show(at("wave", 1), start+standInAfter); c.shown.Sprite.Picture != pictures.Pose() {
		t.Error("the idle pose does not stand in")
	}
	jobs[0]()()
	c.show(at("wave", 2), start+time.Second)
	wave := c.shown.Sprite.Picture
	if wave.Image().NRGBAAt(0, 0) != blue {
		t.Fatal("the clip is not shown once it is ready")
	}
	if c.show(at("spin", 3), start+2*time.Second); c.shown.Feet.X != 2 || c.shown.Sprite.Picture != wave {
		t.Errorf("it did not stay as it was: %+v", c.shown)
	}
	if c.show(at("spin", 4), start+2*time.Second+standInAfter); c.shown.Feet.X != 4 || c.shown.Sprite.Picture != wave {
		t.Errorf("the last picture does not follow it: %+v", c.shown)
	}
}

func TestAnIllustrationFollowsTheSizeAtWhichItIsDrawn(t *testing.T) {
	h := newHome(t, "pets = ['block']\nsize = 64")
	h.write("packs/block/pack.toml", "format = 2\nart = 'smooth'\ncanvas = [100, 100]\nstature = 50\n[clips.idle]")
	h.write("packs/block/idle.png", square(100, red))
	r := h.start(Options{})
	for _, size := range []int{64, 80} {
		r.do(behavior.Command{Verb: behavior.Resize, Size: size})
		r.until("pictures of that size", func(a *app) bool {
			return len(a.shown) == 1 && a.shown[0].Sprite.Picture.Canvas().Y == 2*size && a.shown[0].Stature == size
		})
	}
}

func TestATinyStatureDoesNotEnlargeTheWholeCanvas(t *testing.T) {
	h := newHome(t, "pets = ['block']\nsize = 384")
	h.write("packs/block/pack.toml", "format = 2\nart = 'smooth'\ncanvas = [1024, 1024]\nstature = 1\n[clips.idle]")
	h.write("packs/block/idle.png", square(1024, red))
	h.start(Options{}).until("the picture at its own size", func(a *app) bool {
		return len(a.shown) == 1 && a.shown[0].Sprite.Picture.Canvas().Y == 1024 && a.shown[0].Stature == 1
	})
}
