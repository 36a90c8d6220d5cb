package app

import (
	"image"
	"math"

	"mochi/assets"
	"mochi/behavior/species"
	"mochi/cmd/mochi/internal/loop"
	"mochi/render"
)

// maxKeptPixels bounds the canvas that pictures are enlarged to. A small stature on a
// large canvas would ask for gigabytes; such art is enlarged as it is drawn, and only what shows.
const maxKeptPixels = 2 << 20

// openPack is a pack and its pictures, which all companions of its kind share.
type openPack struct {
	*assets.Pack
	users    int
	pictures *assets.Pictures // nil until one of them is shown
	size     int              // the largest among them, found anew for each frame
	// stature is the species's, counted in the pixels of pictures that have been resampled.
	stature int
}

// decoders keep the clips of pixel art from waiting behind an illustration's.
type decoders struct{ quick, slow *loop.Worker }

func (d decoders) decode(slow bool, job func() func()) {
	if slow {
		d.slow.Do(job)
	} else {
		d.quick.Do(job)
	}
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
	pack.Pack = read
	a.dropPictures(pack)
	a.watchPack(read)
	// With only its pictures changed a companion carries on as it was.
	if before != nil && before.Species != read.Species {
		a.world.Reload(read.Species)
		for _, id := range a.ofKind(id) {
			a.world.Companion(id).Configure(a.choices(id)) // the pack says whether gravity is on
		}
	}
	return pack
}

func (a *app) releasePack(pack *openPack) {
	if pack.users--; pack.users == 0 {
		delete(a.packs, pack.Species.ID)
		a.dropPictures(pack)
		a.unwatchPack(pack.Species.ID)
	}
}

func (a *app) dropPictures(pack *openPack) {
	if pack.pictures != nil {
		pack.pictures.Close()
		pack.pictures = nil
		a.collector.expectGarbage()
	}
}

// zoom gives the logical pixels per art pixel at which a species is drawn.
func (a *app) zoom(kind *species.Species, size int, scale float64) float64 {
	return deviceZoom(kind, a.packs[kind.ID].Smooth, size, render.Scale(scale*float64(render.Unscaled)+0.5)) / scale
}

func deviceZoom(kind *species.Species, smooth bool, size int, scale render.Scale) float64 {
	return render.Sizing{Height: kind.Canvas.Y, Stature: kind.Stature, Smooth: smooth}.Zoom(render.Logical(size), scale)
}

// mayBeFiltered reports whether the size makes a difference to the pictures that are kept.
func (p *openPack) mayBeFiltered() bool { return p.Smooth || p.Species.Stature > 0 }

// fitPictures keeps the pictures at the size of the largest companion on the finest output.
// Pixel art that has a whole zoom to be small at is kept as it is, so that it stays crisp there.
func (a *app) fitPictures(pack *openPack, scale render.Scale) {
	if pack.size == 0 && pack.pictures != nil {
		return
	}
	canvas := pack.Species.Canvas
	if zoom := deviceZoom(pack.Species, pack.Smooth, pack.size, scale); pack.size > 0 && (pack.Smooth || zoom != 1 && zoom*zoom*species.MaxPeek < 1) {
		if extent := render.Extent(canvas, zoom); int(extent.X)*int(extent.Y) <= maxKeptPixels {
			canvas = image.Pt(int(extent.X), int(extent.Y))
		}
	}
	if pack.pictures != nil && pack.pictures.Size() == canvas {
		return
	}
	a.dropPictures(pack)
	pack.pictures = pack.NewPictures(canvas, a.decoders.decode, a.alertOfPack)
	pack.stature = 0
	if pack.Species.Stature > 0 {
		pack.stature = int(math.Round(float64(pack.size) * scale.Float()))
	}
}
