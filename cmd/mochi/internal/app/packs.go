package app

import (
	"reflect"

	"mochi/assets"
	"mochi/behavior/species"
	"mochi/render"
)

// openPack is a pack and its pictures, which all companions of its kind share.
type openPack struct {
	*assets.Pack
	users int
}

// usePack gives the open pack of that kind, with what was just read in it.
func (a *app) usePack(read *assets.Pack) *openPack {
	id := read.Species.ID
	pack := a.packs[id]
	if pack == nil {
		pack = &openPack{}
		a.packs[id] = pack
	}
	before := pack.Pack
	if before == read {
		return pack
	}
	pack.Pack, read.Warn = read, a.alertOfPack
	// With only its pictures changed a companion carries on as it was.
	changed := before != nil && !reflect.DeepEqual(before.Species, read.Species)
	for _, id := range a.ofKind(id) {
		a.companions[id].resting = restingSprites{}
		if changed {
			a.place(id, pack, a.recall(id))
		}
	}
	return pack
}

func (a *app) releasePack(pack *openPack) {
	if pack.users--; pack.users == 0 {
		delete(a.packs, pack.Species.ID)
		a.collector.expectGarbage()
	}
}

// zoom gives the logical pixels per art pixel at which a species is drawn.
func (a *app) zoom(kind *species.Species, size int, scale float64) float64 {
	s := render.Scale(scale*float64(render.Unscaled) + 0.5)
	sizing := render.Sizing{Height: kind.Canvas.Y, Stature: kind.Stature, Smooth: a.packs[kind.ID].Smooth}
	return sizing.Zoom(render.Logical(size), s) / scale
}
