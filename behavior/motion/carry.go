package motion

import (
	"image"
	"math"
	"time"

	"mochi/behavior/terrain"
)

const (
	// HoldRange is how near to an edge its pixels must be let go for it to take hold.
	HoldRange = 24.0
	// It also takes hold this near to where it would rest, however far its paws then reach out.
	restRange = 8.0
	// LedgeSnap is how far below a window's top a body still counts as aimed at it.
	LedgeSnap = 14.0
	// Let go this low and this slowly, a body is set down rather than dropped.
	ShortDrop   = 20.0
	GentleSpeed = 300.0
)

// HoldInReach gives the bar under the pointer, or else the edge that is nearest to the body's outline, if one is near.
func (b *Body) HoldInReach(outline image.Rectangle, pointer image.Point) (best terrain.Spot, holds bool) {
	least := math.Inf(1)
	for track := range b.Ground.Tracks {
		edge, rest := &track.Edge, track.Spot(b.At)
		if edge.Seam || edge.Hold() == terrain.HoldWindowAbove {
			continue
		}
		distance, clearance := terrain.Gap(outline, edge.Line()), edge.Clearance(outline)
		if edge.Owner == terrain.Screen && edge.Output == b.Output && b.Ground.Room(b.Output) == edge.Room {
			distance = max(clearance, 0) // beyond it counts as at it
		}
		switch {
		case edge.Owner == terrain.Bar && pointer.In(edge.Room):
			distance = math.Inf(-1)
		case edge.Owner == terrain.Bar, distance > HoldRange && rest.At.Sub(b.At).Length() > restRange:
			continue
		case edge.Side.IsWall() && 2*clearance < -float64(outline.Dx()):
			distance += HoldRange // it is behind this wall, and would jump the gap between two tiles to reach it
		default:
			// Of edges that touch it, the one nearest to the side with which it would hold on.
			distance += math.Abs(clearance) / 1000
		}
		if distance < least {
			best, holds, least = rest, true, distance
		}
	}
	return best, holds
}

// A carried body is a weight on a damped spring under the hand. It trails in
// proportion to the hand's speed, and overshoots once.
const (
	swingStiffness = 160.0
	swingDamping   = 10.0
	swingStep      = 4 * time.Millisecond
	minLean        = 9.0 // how far the body trails before it shows
	maxLean        = 60.0
)

// Swing is where the weight is.
type Swing struct {
	X        float64
	Reached  time.Duration
	velocity float64
}

// Follow moves the weight up to now.
func (s *Swing) Follow(hand float64, now time.Duration) {
	dt := swingStep.Seconds()
	s.Reached = max(s.Reached, now-time.Second) // it has long been still by then
	for ; s.Reached+swingStep <= now; s.Reached += swingStep {
		s.X = terrain.Clamp(s.X, hand-maxLean, hand+maxLean)
		s.velocity += (swingStiffness*(hand-s.X) - swingDamping*s.velocity) * dt
		s.X += s.velocity * dt
	}
}

// Still reports that the weight hangs under the hand.
func (s *Swing) Still(hand float64) bool {
	return math.Abs(s.X-hand)+math.Abs(s.velocity)/12 <= minLean/3
}

// Lean gives how far the weight trails, from 0 to 1, and to which side. It is negative while that does not show.
func (s *Swing) Lean(hand float64) (degree float64, left bool) {
	return (math.Abs(s.X-hand) - minLean) / (maxLean - minLean), s.X < hand
}
