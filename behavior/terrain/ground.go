package terrain

import (
	"image"
	"math"
	"slices"
	"strings"
)

// Spot is somewhere to be: on an edge, or in mid-air.
type Spot struct {
	At   Vec // the feet: the bottom centre of the body's box
	Edge Edge
}

// InAir reports a spot that is on no edge.
func (s *Spot) InAir() bool { return s.Edge.Owner == Nobody }

// HasCover reports an edge that a body can get behind.
func (s *Spot) HasCover() bool { return s.Edge.Owner == Screen || s.Edge.Owner == Frame }

// Contact gives the point at which a body touches its edge. In mid-air that is its feet.
func (s *Spot) Contact() Vec {
	switch level := float64(s.Edge.Level); {
	case s.InAir():
		return s.At
	case s.Edge.Side.IsWall():
		return Vec{level, s.At.Y}
	default:
		return Vec{s.At.X, level}
	}
}

// Box is the room that a body takes: half its width, and its height.
type Box struct{ Half, Height float64 }

// Sizer gives a body's box on an edge. In mid-air the edge has only an Output.
type Sizer interface{ BoxOn(Edge) Box }

// BoxOn makes a Sizer of a box that is the same everywhere.
func (b Box) BoxOn(Edge) Box { return b }

// Ground is the desktop as one body fits it.
type Ground struct {
	*Desktop
	// Allowed holds the outputs on which the body may be.
	Allowed []Output
	// Grips says on which sides the body can hold on.
	Grips [len(sides)]bool

	sizer  Sizer
	tracks []Track
}

// NewGround gives the ground for a body that can only stand. It is empty until Fit.
func NewGround(desktop *Desktop, sizer Sizer) Ground {
	return Ground{Desktop: desktop, Grips: [len(sides)]bool{Below: true}, sizer: sizer}
}

// Fit takes in a change of the desktop or of the body's size. The body keeps to the named output while there is one.
func (g *Ground) Fit(only string) {
	g.Allowed, g.tracks = g.Outputs, g.tracks[:0]
	if i := slices.IndexFunc(g.Outputs, func(o Output) bool { return strings.EqualFold(o.Name, only) }); i >= 0 {
		g.Allowed = g.Outputs[i : i+1]
	}
	for i := range g.Edges {
		if track, fits := g.fit(&g.Edges[i]); fits {
			g.tracks = append(g.tracks, track)
		}
	}
}

func (g *Ground) fit(edge *Edge) (Track, bool) {
	if !slices.Contains(g.Allowed, edge.Output) {
		return Track{}, false
	}
	box := g.sizer.BoxOn(*edge)
	return edge.Track(int(box.Half), int(box.Height))
}

// Track gives the line that the feet can follow along an edge, if the body has the grip and the room for it.
func (g *Ground) Track(edge *Edge) (Track, bool) {
	if !g.Grips[edge.Side] || edge.Owner == Nobody {
		return Track{}, false
	}
	return g.fit(edge)
}

// Tracks yields every track that the body can use.
func (g *Ground) Tracks(yield func(*Track) bool) {
	for i := range g.tracks {
		if track := &g.tracks[i]; g.Grips[track.Edge.Side] && !yield(track) {
			return
		}
	}
}

// Box gives the body's full box on an output.
func (g *Ground) Box(output Output) Box { return g.sizer.BoxOn(Edge{Output: output}) }

// Bounds gives where the body's full box would stand.
func (g *Ground) Bounds(at Vec, output Output) image.Rectangle {
	box := g.Box(output)
	return image.Rectangle{Min: at.Sub(Vec{box.Half, box.Height}).Point(), Max: at.Add(Vec{X: box.Half}).Point()}
}

// Preferred gives the first of the named outputs that is allowed, else any.
func (g *Ground) Preferred(names ...string) Output {
	for _, name := range names {
		if output, ok := FindOutput(g.Allowed, name); ok {
			return output
		}
	}
	return g.Allowed[0]
}

// OutputAt gives the allowed output that is nearest to a point.
func (g *Ground) OutputAt(at Vec) (best Output) {
	least := math.Inf(1)
	under := at.Point().Sub(image.Pt(0, 1)) // feet on an output's bottom edge belong to it
	for _, output := range g.Allowed {
		if under.In(output.Bounds) {
			return output
		}
		if distance := GapTo(output.Bounds, under); distance < least {
			best, least = output, distance
		}
	}
	return best
}

// Fits reports whether outputs cover the whole box; it may lie across a seam.
func (g *Ground) Fits(at Vec) bool {
	box := g.Bounds(at, g.OutputAt(at))
	var parts [8]image.Rectangle
	area, n := 0, 0
	for _, o := range g.Allowed {
		part := o.Bounds.Intersect(box)
		if part == box {
			return true
		}
		// Overlapping outputs would count an area twice.
		if !part.Empty() && n < len(parts) && !slices.ContainsFunc(parts[:n], part.Overlaps) {
			parts[n] = part
			n++
			area += part.Dx() * part.Dy()
		}
	}
	return area == box.Dx()*box.Dy()
}

// Inside gives the nearest position that keeps the box within a part of an output.
func (g *Ground) Inside(at Vec, output Output, part image.Rectangle) Vec {
	box, lo, hi := g.Box(output), VecOf(part.Min), VecOf(part.Max)
	half := min(box.Half, math.Floor((hi.X-lo.X)/2))
	return at.Within(lo.Add(Vec{half, box.Height}), hi.Sub(Vec{X: half}))
}

// Confine gives the nearest position that keeps the box on screen.
func (g *Ground) Confine(at Vec) Vec {
	best, least := at, math.Inf(1)
	for _, output := range g.Allowed {
		inside := g.Inside(at, output, output.Bounds)
		for _, try := range [...]Vec{at, {at.X, inside.Y}, {inside.X, at.Y}, inside} {
			if distance := try.Sub(at).Length(); distance < least && (try == inside || g.Fits(try)) {
				best, least = try, distance
			}
		}
	}
	return best
}

// TrackNear gives the track of that kind on an output which is nearest to a point.
func (g *Ground) TrackNear(hold Hold, output Output, at Vec) (best Track, found bool) {
	for track := range g.Tracks {
		if edge := &track.Edge; edge.Hold() == hold && edge.Output == output && (!found || GapTo(edge.Room, at.Point()) < GapTo(best.Edge.Room, at.Point())) {
			best, found = *track, true
		}
	}
	return best, found
}

// MainTrack is TrackNear, but of several bars it gives the first.
func (g *Ground) MainTrack(hold Hold, output Output, at Vec) (Track, bool) {
	for track := range g.Tracks {
		if hold == HoldBar && track.Edge.Owner == Bar && track.Edge.Output == output {
			return *track, true
		}
	}
	return g.TrackNear(hold, output, at)
}

// SpotAt gives a point as a spot: on the edge on that side whose track it is exactly on, or else in mid-air.
func (g *Ground) SpotAt(at Vec, side Side) Spot {
	for track := range g.Tracks {
		if track.Edge.Owner != Bar && track.Edge.Side == side && track.Nearest(at.Point()) == at.Point() {
			return track.Spot(at)
		}
	}
	return Spot{At: at}
}

// Below gives the first floor or window's top at or under a point, or up to slack above it.
func (g *Ground) Below(at Vec, slack float64) Spot {
	output := g.OutputAt(at)
	floor, _ := g.TrackNear(HoldFloor, output, Vec{at.X, float64(output.Bounds.Min.Y)})
	ground := floor.Spot(at)
	for track := range g.Tracks {
		edge := &track.Edge
		if level := float64(edge.Level); edge.Hold() == HoldWindowTop && level >= at.Y-slack && level < ground.At.Y && edge.Output == output && edge.Spans(at.Point().X) {
			ground = track.Spot(at)
		}
	}
	return ground
}
