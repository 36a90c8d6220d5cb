package app

import (
	"slices"
	"time"

	"mochi/assets"
	"mochi/behavior/figure"
	"mochi/behavior/species"
	"mochi/render"
)

const (
	// standInAfter is how long a companion stays just as it was while its next
	// picture is decoded. Pixel art takes about a millisecond, so it never needs a stand-in.
	standInAfter = 50 * time.Millisecond
	// maxRestingPixels bounds the time that tracing the input region of the resting frames takes.
	maxRestingPixels = 400_000
)

// shownView is a companion's view with the pictures that it names.
type shownView struct {
	figure.View
	Sprite  render.Sprite
	Resting []render.Sprite // none in motion
	// Stature is the species's, counted in the pixels of Sprite, which may have been scaled.
	Stature int
}

// restingSprites keeps the distinct frames of the clips that take turns at rest.
type restingSprites struct {
	source  restingSource
	sprites []render.Sprite
}

type restingSource struct {
	pictures *assets.Pictures
	changes  int
	clips    [2]*species.Clip
	turned   bool
}

// show gives what to draw now, back to front. It allocates nothing from frame to frame.
func (a *app) show() []shownView {
	a.views, a.shown, a.standInDue = a.world.Views(a.views[:0]), a.shown[:0], 0
	a.admitProps()
	if len(a.companions) > len(a.views) {
		a.forgetDeparted()
	}
	a.fitAllPictures()
	for _, view := range a.views {
		c := a.companions[view.ID]
		if c.show(view, a.now); c.shown.Sprite.Picture != nil {
			a.shown = append(a.shown, c.shown)
		}
		if c.standInAt > a.now && (a.standInDue == 0 || c.standInAt < a.standInDue) {
			a.standInDue = c.standInAt
		}
	}
	for _, view := range a.views {
		if a.companions[view.ID].pack.pictures.Trim(a.now) >= worthTidying {
			a.collector.expectGarbage()
		}
	}
	return a.shown
}

// admitProps readies the marks and the ball, which are drawn as companions are. Their pack stays open from its first use.
func (a *app) admitProps() {
	for i := range a.views {
		view := &a.views[i]
		if a.companions[view.ID] != nil {
			continue
		}
		if a.packs[view.Species.ID] == nil {
			a.packs[view.Species.ID] = &openPack{Pack: assets.Props(), users: 1}
		}
		pack := a.packs[view.Species.ID]
		pack.users++
		a.companions[view.ID] = &companion{pack: pack}
	}
}

func (a *app) fitAllPictures() {
	var finest render.Scale
	for _, output := range a.display.Outputs() {
		finest = max(finest, output.Scale)
	}
	for _, view := range a.views {
		a.companions[view.ID].pack.size = 0
	}
	for _, view := range a.views {
		// The view's own size is not the one to keep: it shrinks in the bar.
		if pack := a.companions[view.ID].pack; pack.mayBeFiltered() {
			if c := a.world.Companion(view.ID); c != nil {
				pack.size = max(pack.size, c.Choices().Size)
			}
		}
	}
	for _, view := range a.views {
		a.fitPictures(a.companions[view.ID].pack, finest)
	}
}

// show brings c.shown up to date, as far as the pictures are ready.
func (c *companion) show(view figure.View, now time.Duration) {
	pictures := c.pack.pictures
	picture := pictures.Get(view.Clip, view.Cell, now)
	resting := c.resting.of(pictures, view, now)
	if picture != nil {
		c.standInAt = 0
	} else if c.standInAt == 0 {
		c.standInAt = now + standInAfter
	}
	switch {
	case picture != nil:
	case now < c.standInAt:
		return
	case c.shown.Sprite.Picture != nil:
		c.shown.View, c.shown.Resting = view, nil
		return
	case pictures.Pose() != nil:
		picture = pictures.Pose()
	default:
		return
	}
	c.shown = shownView{View: view, Sprite: render.Sprite{Picture: picture, Mirror: view.Mirror, Dent: view.Dent}, Stature: c.pack.stature}
	if picture.Canvas() == c.pack.Species.Canvas {
		c.shown.Stature = c.pack.Species.Stature
	}
	if !view.Moving && len(resting) > 0 && resting[0].Picture.Canvas() == picture.Canvas() {
		c.shown.Resting = resting
	}
}

func (r *restingSprites) of(pictures *assets.Pictures, view figure.View, now time.Duration) []render.Sprite {
	for _, clip := range view.Rest {
		if clip != nil {
			pictures.Get(clip.Name, clip.Frames[0].Cell, now) // keeps it in use
		}
	}
	source := restingSource{pictures, pictures.Changes(), view.Rest, view.Turned}
	if source == r.source {
		return r.sprites
	}
	clear(r.sprites)
	r.source, r.sprites = source, r.sprites[:0]
	room := maxRestingPixels
	for _, clip := range view.Rest {
		for i := 0; clip != nil && i < len(clip.Frames); i++ {
			sprite := render.Sprite{Picture: pictures.Get(clip.Name, clip.Frames[i].Cell, now), Mirror: view.Turned}
			if sprite.Picture == nil || slices.Contains(r.sprites, sprite) {
				continue
			}
			canvas := sprite.Picture.Canvas()
			// An input region is traced at one zoom.
			if room -= canvas.X * canvas.Y; room < 0 || len(r.sprites) > 0 && canvas != r.sprites[0].Picture.Canvas() {
				return r.sprites
			}
			r.sprites = append(r.sprites, sprite)
		}
	}
	return r.sprites
}
