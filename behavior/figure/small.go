package figure

import (
	"cmp"
	"math"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// squeezeTime is how long it takes to shrink, or to spring back.
const squeezeTime = 240 * time.Millisecond

// squeeze is how far the picture's zoom lags behind the true one.
type squeeze struct {
	from float64
	lack float64 // how much less that was than the zoom for which its spot has room
	clock.Passage
}

// Zoom is the logical pixels per art pixel, once any squeeze is over.
func (f *Figure) Zoom() float64 { return f.Art.zoomOn(f.Output, f.drawnSize()) }

// FullZoom is Zoom as if it were not small.
func (f *Figure) FullZoom() float64 { return f.Art.zoomOn(f.Output, f.size) }

// Shrunk is its share of its full height: 1, unless it is small.
func (f *Figure) Shrunk() float64 { return f.Zoom() / f.FullZoom() }

// Small reports that it has ducked by making itself small.
func (f *Figure) Small() bool { return f.tuck.form == small }

// CanShrink reports whether it could be small where it is.
func (f *Figure) CanShrink() bool { return f.smallSize > 0 && f.Placed() }

func (f *Figure) drawnSize() int {
	if f.Small() {
		return f.smallSize
	}
	return f.size
}

// smallSizeOn gives the size at which it covers no more than a peek may, or 0 if the art cannot be drawn so small.
func (a *Art) smallSizeOn(output terrain.Output) int {
	full, scale := a.zoomOn(output, a.Size), max(output.Scale, 0.1)
	most := full * math.Sqrt(species.MaxPeek)
	// Only pixel art keeps a whole zoom from one size to the next.
	crisp := a.sizeFor(math.Floor(most*scale) / scale)
	if zoom := a.zoomOn(output, crisp); crisp > 0 && zoom <= most && zoom == a.zoomOn(output, crisp+1) {
		return crisp
	}
	if half := a.sizeFor(full / 2); a.zoomOn(output, half) <= most {
		return half
	}
	return 0
}

// sizeFor gives the size that stands for a zoom.
func (a *Art) sizeFor(zoom float64) int {
	return int(math.Round(zoom * float64(cmp.Or(a.Stature, a.Canvas.Y))))
}

// fit finds its sizes for where it is. One who can no longer be small is up.
func (f *Figure) fit() {
	f.size, f.smallSize = f.Art.sizeOn(&f.Edge), 0
	if f.Placed() && f.Edge.Owner != terrain.Bar {
		f.smallSize = f.Art.smallSizeOn(f.Output)
	}
	if f.Small() && !f.CanShrink() {
		f.tuck.form, f.tuck.peeksAt = up, clock.Never
	}
}

// resize takes a form, and squeezes to the size of that.
func (f *Figure) resize(to form) {
	zoom, lack, wasSmall := f.shownZoom(), f.shownLack(), f.Small()
	f.tuck.form = to
	if f.Small() != wasSmall {
		f.squeezeFrom(zoom, lack)
	}
}

func (f *Figure) squeezeFrom(zoom, lack float64) {
	f.squeeze = squeeze{zoom, lack, clock.Passage{Began: f.Clock.Now, Until: f.Clock.Now + squeezeTime}}
}

// SqueezeDuring gives another timing to a squeeze that has just begun.
func (f *Figure) SqueezeDuring(p clock.Passage) {
	if f.squeezing() && f.squeeze.Began == f.Clock.Now {
		f.squeeze.Passage = p
	}
}

func (f *Figure) squeezing() bool { return f.Clock.Now < f.squeeze.Until }

func (f *Figure) shownZoom() float64 {
	zoom := f.Zoom()
	return zoom + (f.squeeze.from-zoom)*f.squeeze.Left(f.Clock.Now)
}

func (f *Figure) shownLack() float64 {
	lack := 0.0
	if f.Small() {
		lack = f.FullZoom() - f.Zoom()
	}
	return lack + (f.squeeze.lack-lack)*f.squeeze.Left(f.Clock.Now)
}

// shownSize is the size that gives shownZoom when it is not rounded.
func (f *Figure) shownSize() int {
	if !f.squeezing() {
		return f.drawnSize()
	}
	return f.Art.sizeFor(f.shownZoom())
}

// Anchor is the step from its feet that keeps a small picture on its wall or ceiling. Its spot stays the one for its full size.
func (f *Figure) Anchor() terrain.Vec {
	lack, side := f.shownLack(), f.Edge.Side
	spare := terrain.VecOf(f.Art.Canvas.Sub(f.Art.Spare)).Times(lack)
	switch {
	case lack == 0 || side == terrain.Below:
		return terrain.Vec{}
	case side == terrain.Above:
		return terrain.Vec{Y: -spare.Y}
	}
	// Art that reaches beyond its wall comes out as it shrinks, since its face may be there.
	shape, drawn := f.Art.Shape(species.ClipCling)
	beyond, zoom := float64(max(shape.Bounds.Max.X+drawn.X-f.Art.Canvas.X, 0)), f.Art.zoomOn(f.Output, f.smallSize)
	if full := f.FullZoom(); zoom < full {
		beyond *= zoom * lack / (full - zoom)
	}
	return terrain.Vec{X: float64(side.Toward().X) * (spare.X/2 - beyond), Y: -spare.Y / 2}
}
