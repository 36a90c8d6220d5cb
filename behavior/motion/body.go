// Package motion is a body on the terrain. It follows an edge, leaps, flies or is
// carried, and knows no clips and no species.
package motion

import (
	"math"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/terrain"
)

// SlideTime is how long the picture takes to catch up with a sudden move.
const SlideTime = 160 * time.Millisecond

// Body is a box, a position and what it holds on to.
type Body struct {
	terrain.Spot
	Output terrain.Output // the zero Output while there is none
	Ground terrain.Ground
	Clock  *clock.Clock
	// Leap is the way that it still has to make up to its Spot.
	Leap Leap

	// The picture lags behind the true position by this much at first.
	slideFrom terrain.Vec
	slide     clock.Passage
}

// Leap is an arc through the air. The body is at its end from the start.
type Leap struct {
	clock.Passage             // it slows on the way up and speeds up on the way down, as a thrown thing does
	Back          terrain.Vec // from the end to the start
	Arc           float64     // its height above the straight line
}

// Offset is how far the feet are from the leap's end at a time.
func (l *Leap) Offset(now time.Duration) terrain.Vec {
	done := l.Elapsed(now)
	return terrain.Vec{X: l.Back.X * (1 - done), Y: l.Back.Y*l.Left(now) - l.Arc*4*done*(1-done)}
}

// Placed reports whether it is on an output.
func (b *Body) Placed() bool { return !b.Output.Bounds.Empty() }

// Feet is where it truly is, whether or not the picture has caught up.
func (b *Body) Feet() terrain.Vec { return b.At.Add(b.Leap.Offset(b.Clock.Now)) }

// Box is the room that it takes at its full size.
func (b *Body) Box() terrain.Box { return b.Ground.Box(b.Output) }

// Headroom is how far it could rise from a height and stay on its output.
func (b *Body) Headroom(y float64) float64 {
	return max(y-b.Box().Height-float64(b.Output.Bounds.Min.Y), 0)
}

// Put sets the position, and with it the output.
func (b *Body) Put(to terrain.Spot) {
	b.Spot, b.Output = to, to.Edge.Output
	if to.InAir() {
		b.Output = b.Ground.OutputAt(to.At)
	}
}

// Sliding reports that the picture has not caught up yet.
func (b *Body) Sliding() bool { return b.slideFrom != terrain.Vec{} && b.Clock.Now < b.slide.Until }

// Lag is how far the picture is still behind.
func (b *Body) Lag() terrain.Vec { return b.slideFrom.Times(b.slide.Left(b.Clock.Now)) }

// Slide has the picture catch up smoothly from that much further behind.
func (b *Body) Slide(behind terrain.Vec) {
	if behind.Length() > 0.01 {
		b.slideFrom, b.slide = behind.Add(b.Lag()), clock.Passage{Began: b.Clock.Now, Until: b.Clock.Now + SlideTime}
	}
}

// SlideFor gives another length to a slide that has just begun.
func (b *Body) SlideFor(lasts time.Duration) {
	if b.slide.Began == b.Clock.Now {
		b.slide.Until = b.Clock.Now + lasts
	}
}

// DelaySlide keeps the picture where it was for a while, if its slide has just begun.
func (b *Body) DelaySlide(by time.Duration) {
	if b.slide.Began == b.Clock.Now {
		b.slide.Began, b.slide.Until = b.slide.Began+by, b.slide.Until+by
	}
}

// EndSlide has the picture catch up at once.
func (b *Body) EndSlide() { b.slideFrom = terrain.Vec{} }

// Track is the line that it can follow: in mid-air the width of the output, and in a bar none.
func (b *Body) Track() terrain.Track {
	at := b.At.Point()
	track := terrain.Track{Edge: b.Edge, From: at, To: at}
	if own, fits := b.Ground.Track(&b.Edge); fits && b.Edge.Owner != terrain.Bar {
		return own
	}
	if b.InAir() {
		half := int(b.Box().Half)
		track.From.X, track.To.X = b.Output.Bounds.Min.X+half, b.Output.Bounds.Max.X-half
		// Its head may reach into an output above, which need not be as wide.
		if !b.Ground.Fits(terrain.VecOf(track.From)) && b.Ground.Fits(b.At) {
			track.From = at
		}
		if !b.Ground.Fits(terrain.VecOf(track.To)) && b.Ground.Fits(b.At) {
			track.To = at
		}
	}
	return track
}

// Room gives how far it could go in a direction.
func (b *Body) Room(direction terrain.Vec) float64 {
	if b.InAir() && direction.Y != 0 {
		return math.Inf(1)
	}
	track := b.Track()
	return max(terrain.VecOf(track.From).Sub(b.At).Dot(direction), terrain.VecOf(track.To).Sub(b.At).Dot(direction))
}

// Follow goes along its edge as far as there is room, and gives how far that was. In mid-air it may go any way.
func (b *Body) Follow(direction terrain.Vec, distance float64) float64 {
	if distance < 0 {
		return -b.Follow(direction.Times(-1), -distance)
	}
	distance = terrain.Clamp(b.Room(direction), 0, distance)
	b.At = b.At.Add(direction.Times(distance))
	if b.InAir() && direction.Y != 0 {
		b.At = b.Ground.Inside(b.At, b.Output, b.Ground.Room(b.Output))
	}
	return distance
}
