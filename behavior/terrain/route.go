package terrain

import (
	"image"
	"math"
	"slices"
)

const (
	// HopReach is how far a body gets from one edge to another without a leap, in its own heights.
	HopReach = 1.25
	// A route is sought among this many tracks, from the front, so that planning stays quick.
	maxTracks = 40
)

// What a way from one track to another costs, in pixels of walking. A true corner
// beats a hop, and a leap is for when there is nothing else.
const (
	turnCost = 60
	hopCost  = 3
	leapCost = 12
)

// Stop is a point on one of the tracks, by its index.
type Stop struct {
	Track int
	At    image.Point
}

// Route is the cheapest way between two stops.
type Route struct {
	// The way begins along its own track as far as Leave, and goes on from Next on another.
	// With no other track on the way, both are the goal.
	Leave, Next Stop
	Cost        float64
	Leaps       bool // somewhere it must cross more than a hop
}

// Route plans the way between two spots, and gives the spot to which it first crosses over.
// A direct route uses no tracks but those of the two spots.
func (g *Ground) Route(from, goal Spot, direct bool) (route Route, next Spot) {
	// Bars and mid-air are not walked in: each is only a point, to start from or to end at.
	point := func(s Spot) Track { return Track{Edge: s.Edge, From: s.At.Point(), To: s.At.Point()} }
	tracks, output := []Track{point(from), point(goal)}, g.OutputAt(from.At)
	for track := range g.Tracks {
		switch edge := &track.Edge; {
		case edge.Owner == Bar:
		case edge.Same(from.Edge):
			tracks[0] = *track
		case edge.Same(goal.Edge):
			tracks[1] = *track
		case len(tracks) < maxTracks && !direct && (edge.Output == output || edge.Output == goal.Edge.Output):
			tracks = append(tracks, *track)
		}
	}
	end := Stop{Track: 1, At: goal.At.Point()}
	if from.Edge.Same(goal.Edge) && from.Edge.Owner != Bar && !from.InAir() {
		tracks, end.Track = slices.Delete(tracks, 1, 2), 0
	}
	route = plan(tracks, Stop{At: from.At.Point()}, end, HopReach*g.Box(output).Height)
	return route, Spot{VecOf(route.Next.At), tracks[route.Next.Track].Edge}
}

// link is a way from one track to another.
type link struct {
	from, to Stop
	cost     float64
	leap     bool
}

func distance(a, b image.Point) float64 { return VecOf(a.Sub(b)).Length() }

// plan finds the way from start to goal, with hops of up to reach. There always is one, by a leap if need be.
// The links do not depend on the start, so planning again from a later stop gives the rest of the same way.
func plan(tracks []Track, start, goal Stop, reach float64) Route {
	if start.Track == goal.Track {
		return Route{Leave: goal, Next: goal, Cost: distance(start.At, goal.At)}
	}
	links := findLinks(tracks, start.Track, goal, reach)
	// This is Dijkstra's search over the links: routes[i] is the best way to the far end of links[i].
	routes, done := make([]Route, len(links)), make([]bool, len(links))
	for i, l := range links {
		routes[i].Cost = math.Inf(1)
		if l.from.Track == start.Track {
			routes[i] = Route{Leave: l.from, Next: l.to, Cost: distance(start.At, l.from.At) + l.cost, Leaps: l.leap}
		}
	}
	best := Route{Cost: math.Inf(1)}
	for {
		next := -1
		for i := range routes {
			if !done[i] && routes[i].Cost < best.Cost && (next < 0 || routes[i].Cost < routes[next].Cost) {
				next = i
			}
		}
		if next < 0 {
			return best
		}
		done[next] = true
		here, route := links[next].to, routes[next]
		if here.Track == goal.Track {
			route.Cost += distance(here.At, goal.At)
			if route.Cost < best.Cost {
				best = route
			}
			continue
		}
		for i, l := range links {
			if l.from.Track != here.Track {
				continue
			}
			if cost := route.Cost + distance(here.At, l.from.At) + l.cost; cost < routes[i].Cost {
				routes[i] = Route{Leave: route.Leave, Next: route.Next, Cost: cost, Leaps: route.Leaps || l.leap}
			}
		}
	}
}

// findLinks joins tracks where they come nearest to each other, and of parallel ones nearest to the goal.
// A leap leads only to the goal's track, or out of mid-air.
func findLinks(tracks []Track, start int, goal Stop, reach float64) []link {
	var links []link
	for i, a := range tracks {
		for j, b := range tracks {
			if i == j || i == goal.Track || j == start {
				continue
			}
			from := a.Nearest(b.Nearest(a.Nearest(goal.At)))
			to := b.Nearest(from)
			l := link{from: Stop{i, from}, to: Stop{j, to}}
			switch gap := distance(from, to); {
			case gap <= reach:
				l.cost = turnCost + hopCost*gap
			case j == goal.Track || a.Edge.Owner == Nobody:
				l.cost, l.leap = turnCost+leapCost*gap, true
			default:
				continue
			}
			links = append(links, l)
		}
	}
	return links
}
