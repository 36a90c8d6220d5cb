package motion

import (
	"time"

	"mochi/behavior/terrain"
)

// Gravity is a creature's at the default size, in pixels a second squared.
const Gravity = 2000.0

// A fixed step makes a flight the same at any frame rate.
const flightStep = time.Millisecond

// Physics is how a thing flies, in pixels and seconds.
type Physics struct {
	Gravity float64
	MaxFall float64
	Drag    terrain.Vec // the share of its speed that it loses in a second
	Bounce  float64     // the share that it keeps off the sides and the top of the screen
	// Grips has it stay in the work area, and end at a wall: the screen's, or that of Window.
	Grips  bool
	Window uint64
}

// Flight is a body in the air.
type Flight struct {
	Physics
	Velocity terrain.Vec
	Reached  time.Duration // the time that the steps have come to
}

// Fly moves a body up to the present. It stops at the spot that the body hits, and reports that.
func (f *Flight) Fly(b *Body) (hit terrain.Spot, hits bool) {
	dt := flightStep.Seconds()
	for ; !hits && f.Reached+flightStep <= b.Clock.Now; f.Reached += flightStep {
		f.Velocity.Y = min(f.Velocity.Y-f.Velocity.Y*f.Drag.Y*dt+f.Gravity*dt, f.MaxFall)
		f.Velocity.X -= f.Velocity.X * f.Drag.X * dt
		hit, hits = f.sideways(b, f.Velocity.X*dt)
		if !hits {
			hit, hits = f.upOrDown(b, f.Velocity.Y*dt)
		}
	}
	return hit, hits
}

func (f *Flight) sideways(b *Body, by float64) (wall terrain.Spot, hits bool) {
	if by == 0 {
		return wall, false
	}
	for track := range b.Ground.Tracks {
		edge, ahead := &track.Edge, (float64(track.From.X)-b.At.X)/by
		if f.Grips && float64(edge.Side.Toward().X)*by > 0 && ahead >= 0 && ahead <= 1 && edge.Output == b.Output &&
			(edge.Window.ID == 0 || edge.Window.ID == f.Window) && edge.Spans(b.At.Point().Y-1) {
			return track.Spot(b.At), true
		}
	}
	// A floor that is higher than its feet, such as a dock, is a wall to it.
	if to := b.At.Add(terrain.Vec{X: by}); b.Ground.Fits(to) && b.Ground.Below(to, 0).At.Y >= min(to.Y, b.Ground.Below(b.At, 0).At.Y) {
		b.Put(terrain.Spot{At: to})
	} else {
		f.Velocity.X *= -f.Bounce
	}
	return wall, false
}

func (f *Flight) upOrDown(b *Body, by float64) (ground terrain.Spot, hits bool) {
	ground = b.Ground.Below(b.At, 0)
	to := terrain.Vec{X: b.At.X, Y: min(b.At.Y+by, ground.At.Y)}
	hits = by >= 0 && to.Y == ground.At.Y
	switch fits := b.Ground.Fits(to); {
	case by < 0 && (!fits || f.Grips && to.Y-b.Box().Height < float64(b.Ground.Room(b.Output).Min.Y)):
		f.Velocity.Y *= -f.Bounce
	case fits || hits:
		b.Put(terrain.Spot{At: to})
	default:
		// Half over a neighbour that ends higher up: it slips off the corner.
		to = b.Ground.Inside(to, b.Output, b.Output.Bounds)
		b.Slide(b.At.Sub(to))
		b.Put(terrain.Spot{At: to})
	}
	return ground, hits
}
