package place

import (
	"slices"

	"mochi/behavior/terrain"
)

const (
	elbowRoom = 8.0   // between two who have made room for each other
	maxAside  = 480.0 // how far one looks for room, at the default size
)

// Crowd is everybody on one desktop, in the order in which they came.
type Crowd []*Stay

func (c *Crowd) index(s *Stay) int { return max(slices.Index(*c, s), 0) }

// Crowds reports whether at that point of its edge it would be inside another who is not just passing.
func (s *Stay) Crowds(at terrain.Vec) bool {
	box := s.figure.OutlineOn(terrain.Spot{At: at, Edge: s.figure.Edge})
	return slices.ContainsFunc(*s.crowd, func(other *Stay) bool {
		return other != s && other.figure.Placed() && !other.Passing && other.figure.Outline().Overlaps(box)
	})
}

// ClearOfOthers gives the nearest spot on the same edge at which it crowds nobody, or else the same spot.
func (s *Stay) ClearOfOthers(spot terrain.Spot) terrain.Spot { return s.nearestFree(spot, s.Crowds) }

// clearOfPlaces is ClearOfOthers for a goal. It also avoids the places to which the others are on their way.
func (s *Stay) clearOfPlaces(goal terrain.Spot) terrain.Spot {
	return s.nearestFree(goal, func(at terrain.Vec) bool {
		box := s.figure.OutlineOn(terrain.Spot{At: at, Edge: goal.Edge})
		return s.Crowds(at) || slices.ContainsFunc(*s.crowd, func(other *Stay) bool {
			place, found := other.Find(other.Place)
			return other != s && found && other.figure.OutlineOn(place).Overlaps(box)
		})
	})
}

func (s *Stay) nearestFree(spot terrain.Spot, taken func(terrain.Vec) bool) terrain.Spot {
	track, _ := s.figure.Ground.Track(&spot.Edge)
	if spot.InAir() {
		track = s.figure.Track()
	}
	along := spot.Edge.Along()
	for distance := elbowRoom; distance <= maxAside*s.figure.Art.Pace() && taken(spot.At); distance += elbowRoom {
		for _, way := range [...]terrain.Vec{along.Times(-1), along} {
			at := terrain.VecOf(spot.At.Add(way.Times(distance + elbowRoom)).Point())
			if track.Spot(at).At == at && !taken(at) && !taken(at.Sub(way.Times(elbowRoom))) {
				return terrain.Spot{At: at, Edge: spot.Edge}
			}
		}
	}
	return spot
}
