package app

import (
	"slices"

	"mochi/behavior"
	"mochi/behavior/species"
	"mochi/render"
	"mochi/wl"
)

// scene keeps its slices from frame to frame, so that drawing allocates nothing.
type scene struct {
	views   []behavior.View
	figures []wl.Figure
}

func (a *app) present() {
	s := &a.scene
	s.views, s.figures = a.world.Views(s.views[:0]), s.figures[:0]
	for _, view := range s.views {
		s.figures = append(s.figures, a.pets[view.Species.ID].figure(view))
	}
	a.display.Present(a.now, wl.Scene{
		Figures:    s.figures,
		Hidden:     a.offScreen(),
		Overlay:    !a.config.HideOnFullscreen,
		Fullscreen: a.windows.fullscreen,
		Held:       a.world.Held(),
	})
	if len(a.pets) > len(s.views) {
		a.closeUnusedPacks()
	}
}

func (a *app) closeUnusedPacks() {
	for id, pet := range a.pets {
		if !a.world.Has(id) {
			pet.pack.Close()
			delete(a.pets, id)
			a.collector.expectGarbage()
		}
	}
}

func (p *pet) figure(view behavior.View) wl.Figure {
	figure := wl.Figure{
		ID:           view.Species.ID,
		Feet:         logical(view.Feet),
		Size:         render.Logical(view.Size),
		Sprite:       render.Sprite{Picture: p.pack.Picture(view.Clip, view.Cell), Mirror: view.Mirror, Dent: view.Dent},
		Moving:       view.Moving,
		Smooth:       view.Gliding,
		ClickThrough: view.ClickThrough,
	}
	if view.Turned != p.turned {
		p.turned, p.awake, p.asleep = view.Turned, nil, nil
	}
	if !view.Asleep {
		p.asleep = nil // a large pack drops these pictures, and decodes new ones for the next sleep
	}
	switch {
	case view.Moving:
	case view.Asleep:
		figure.Resting = p.resting(&p.asleep, view.Clip)
	default:
		figure.Resting = p.resting(&p.awake, species.ClipIdle, species.ClipBlink)
	}
	return figure
}

// resting gives the distinct frames of the clips, from the cache if it is filled.
func (p *pet) resting(cache *[]render.Sprite, clips ...string) []render.Sprite {
	if *cache != nil {
		return *cache
	}
	for _, name := range clips {
		if clip := p.pack.Species.Clips[name]; clip != nil {
			for _, frame := range clip.Frames {
				if sprite := (render.Sprite{Picture: p.pack.Picture(name, frame.Cell), Mirror: p.turned}); !slices.Contains(*cache, sprite) {
					*cache = append(*cache, sprite)
				}
			}
		}
	}
	return *cache
}
