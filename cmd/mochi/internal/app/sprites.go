package app

import (
	"slices"

	"mochi/behavior"
	"mochi/behavior/species"
	"mochi/render"
)

// shownView is a companion's view with the pictures that it names.
type shownView struct {
	behavior.View
	Sprite  render.Sprite
	Resting []render.Sprite // none in motion
	// Stature is the species's, counted in the pixels of Sprite, which may have been scaled.
	Stature int
}

// restingSprites keeps the distinct frames of the clips that take turns at rest.
type restingSprites struct {
	clips   [2]*species.Clip
	turned  bool
	sprites []render.Sprite
}

// show gives what to draw now, back to front. It allocates nothing from frame to frame.
func (a *app) show() []shownView {
	a.views, a.shown = a.world.Views(a.views[:0]), a.shown[:0]
	for _, view := range a.views {
		a.shown = append(a.shown, a.companions[view.ID].show(view))
	}
	if len(a.companions) > len(a.views) {
		a.forgetDeparted()
	}
	return a.shown
}

func (c *companion) show(view behavior.View) shownView {
	shown := shownView{
		View:    view,
		Sprite:  render.Sprite{Picture: c.pack.Picture(view.Clip, view.Cell), Mirror: view.Mirror, Dent: view.Dent},
		Stature: view.Species.Stature,
	}
	if !view.Moving {
		shown.Resting = c.resting.of(c.pack, view)
	}
	return shown
}

func (r *restingSprites) of(pack *openPack, view behavior.View) []render.Sprite {
	if r.clips == view.Rest && r.turned == view.Turned {
		return r.sprites
	}
	r.clips, r.turned, r.sprites = view.Rest, view.Turned, nil
	for _, clip := range r.clips {
		if clip == nil {
			continue
		}
		for _, frame := range clip.Frames {
			if sprite := (render.Sprite{Picture: pack.Picture(clip.Name, frame.Cell), Mirror: r.turned}); !slices.Contains(r.sprites, sprite) {
				r.sprites = append(r.sprites, sprite)
			}
		}
	}
	return r.sprites
}
