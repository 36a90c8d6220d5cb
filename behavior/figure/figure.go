// Package figure is the picture of a creature. A role, a posture and time go in;
// a clip, a frame, a size and a crop come out.
package figure

import (
	"image"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/motion"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Figure is a body with a pack's art on it.
type Figure struct {
	motion.Body
	Stance
	Play Playback
	Gaze Gaze
	// Pointed says that the pointer is on it, so it must not leave that point uncovered.
	Pointed bool

	size      int // the user's, or less in a bar
	smallSize int // 0 if it cannot be small
	squeeze   squeeze
	tuck      tuck
}

// New gives a figure that stands nowhere yet.
func New(art Art, desktop *terrain.Desktop, c *clock.Clock) *Figure {
	f := &Figure{Stance: Stance{art, Standing, art.Faces == species.FacesLeft}, size: art.Size, tuck: tuck{peeksAt: clock.Never}}
	f.Body = motion.Body{Clock: c, Ground: terrain.NewGround(desktop, &f.Art)}
	f.Ground.Grips = art.Grips()
	return f
}

// Recast gives it another pack's art. The caller shows a clip of that next.
func (f *Figure) Recast(kind *species.Species) {
	f.Art.Repertoire, f.tuck.rise = species.NewRepertoire(kind), rise{}
	f.Ground.Grips, f.Posture = f.Art.Grips(), f.Art.PostureOn(&f.Edge)
	if f.Peeks() && !f.Art.Takes(peeks[f.Posture.Clip]) {
		f.tuck.form = sunk
	}
	f.fit()
}

// Gliding reports that the picture is catching up with a change, and so needs every frame.
func (f *Figure) Gliding() bool { return f.Sliding() || f.squeezing() || f.tuck.moving(f.Clock.Now) }

// MoveTo sets the position, and with it the output and the size.
func (f *Figure) MoveTo(to terrain.Spot) {
	wasInBar, before := f.Edge.Owner == terrain.Bar, f.shownZoom()
	f.tuck.changeEdge(&f.Edge, &to.Edge)
	f.Put(to)
	f.fit()
	if wasInBar != (to.Edge.Owner == terrain.Bar) && before != f.Zoom() {
		f.squeezeFrom(before, 0)
	}
}

// SlideTo moves at once, and lets the picture follow.
func (f *Figure) SlideTo(to terrain.Spot) {
	drawn := f.Drawn()
	f.MoveTo(to)
	f.Slide(drawn.Sub(f.Drawn()))
}

// AppearAt puts it somewhere from which no slide would make sense.
func (f *Figure) AppearAt(to terrain.Spot) {
	f.ComeUp()
	f.MoveTo(to)
	if posture := f.Art.PostureOn(&to.Edge); posture != f.Posture {
		f.Posture = posture
		f.Redraw()
	}
	f.EndSlide()
	f.squeeze, f.Leap, f.tuck = squeeze{}, motion.Leap{}, tuck{peeksAt: clock.Never}
}

// Drawn is where the feet are drawn.
func (f *Figure) Drawn() terrain.Vec {
	return f.Feet().Add(f.Lag()).Add(f.Anchor()).Add(f.tuck.sink(f.Clock.Now)).Add(f.onScreen(f.snug(f.Play.Posture), f.Play.Posture.WallLeft))
}

// onScreen turns a shift of the art into logical pixels.
func (f *Figure) onScreen(shift image.Point, mirror bool) terrain.Vec {
	if shift == (image.Point{}) {
		return terrain.Vec{}
	}
	if mirror {
		shift.X = -shift.X
	}
	return terrain.VecOf(shift).Times(f.shownZoom())
}

// snug gives the shift, in art pixels, that brings a posture up against its wall or
// ceiling, where art that was not drawn for this would float, or reach into the bar above.
// One who stands up in a bar keeps its head on screen.
func (f *Figure) snug(p Posture) (shift image.Point) {
	switch {
	case p.Clip == species.ClipCling:
		shape, drawn := f.Art.Shape(p.Clip)
		shift.X = max(f.Art.Canvas.X-shape.Bounds.Max.X-drawn.X, 0)
	case p == Hanging:
		shape, drawn := f.Art.Shape(p.Clip)
		shift.Y = -(shape.Bounds.Min.Y + drawn.Y)
	case p == Standing && f.Edge.Owner == terrain.Bar:
		headroom := int((f.At.Y - float64(f.Output.Bounds.Min.Y)) / f.Zoom())
		shift.Y = max(f.Art.Canvas.Y-f.Art.Body().Min.Y-headroom, 0)
	}
	return shift
}

// Outline is the box around its resting pose, at its full size.
func (f *Figure) Outline() image.Rectangle { return f.OutlineAt(f.At, f.Posture) }

// OutlineOn is the outline that it would have at rest on a spot.
func (f *Figure) OutlineOn(s terrain.Spot) image.Rectangle {
	return f.OutlineAt(s.At, f.Art.PostureOn(&s.Edge))
}

// OutlineAt is the box around a posture's resting pose, with the feet at a point.
func (f *Figure) OutlineAt(at terrain.Vec, p Posture) image.Rectangle {
	return f.boxAt(at, p, f.FullZoom(), f.snug(p))
}

// Deadline gives when Advance is next needed. The clip's frames are the state's to turn.
func (f *Figure) Deadline() time.Duration { return min(f.tuck.peeksAt, f.Gaze.deadline()) }

// Advance ends a gaze that has had its time.
func (f *Figure) Advance() {
	if f.Gaze.Until <= f.Clock.Now {
		f.Gaze = Gaze{}
	}
}
