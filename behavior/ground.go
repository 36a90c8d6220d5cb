package behavior

import (
	"image"
	"math"
	"slices"
	"strings"

	"mochi/behavior/terrain"
)

func findOutput(outputs []terrain.Output, name string) (terrain.Output, bool) {
	if i := slices.IndexFunc(outputs, func(o terrain.Output) bool { return o.Name == name }); i >= 0 {
		return outputs[i], true
	}
	return terrain.Output{}, false
}

// allowed gives the outputs on which the companion may be.
func (c *Companion) allowed() []terrain.Output {
	for i, output := range c.world.outputs {
		if strings.EqualFold(output.Name, c.choices.Output) {
			return c.world.outputs[i : i+1]
		}
	}
	return c.world.outputs
}

// preferred gives the first of the named outputs that is allowed, else any.
func (c *Companion) preferred(names ...string) terrain.Output {
	for _, name := range names {
		if output, ok := findOutput(c.allowed(), name); ok {
			return output
		}
	}
	return c.allowed()[0]
}

func (c *Companion) nearestOutput(at vec) terrain.Output {
	var best terrain.Output
	least := math.Inf(1)
	under := at.point().Sub(image.Pt(0, 1)) // feet on an output's bottom edge belong to it
	for _, output := range c.allowed() {
		if under.In(output.Bounds) {
			return output
		}
		if distance := gap(output.Bounds, dot(under)); distance < least {
			best, least = output, distance
		}
	}
	return best
}

// fits reports whether outputs cover the whole canvas; it may lie across a seam.
func (c *Companion) fits(at vec, output terrain.Output) bool {
	canvas := c.canvas(at, output)
	var parts [8]image.Rectangle
	area, n := 0, 0
	for _, o := range c.allowed() {
		part := o.Bounds.Intersect(canvas)
		if part == canvas {
			return true
		}
		// Overlapping outputs would count an area twice.
		if !part.Empty() && n < len(parts) && !slices.ContainsFunc(parts[:n], part.Overlaps) {
			parts[n] = part
			n++
			area += part.Dx() * part.Dy()
		}
	}
	return area == canvas.Dx()*canvas.Dy()
}

func (c *Companion) within(at vec, output terrain.Output) vec {
	half, height := c.reach(output)
	lo, hi := vecOf(output.Bounds.Min), vecOf(output.Bounds.Max)
	half = min(half, math.Floor((hi.x-lo.x)/2))
	return vec{clamp(at.x, lo.x+half, hi.x-half), clamp(at.y, lo.y+height, hi.y)}
}

// confine gives the nearest position that keeps the canvas on screen.
func (c *Companion) confine(at vec) vec {
	best, least := at, math.Inf(1)
	for _, output := range c.allowed() {
		inside := c.within(at, output)
		for _, try := range [...]vec{at, {at.x, inside.y}, {inside.x, at.y}, inside} {
			if distance := try.sub(at).length(); distance < least && (try == inside || c.fits(try, c.nearestOutput(try))) {
				best, least = try, distance
			}
		}
	}
	return best
}

// track gives the line that its feet can follow along an edge, if it has the art and the room for that edge.
func (c *Companion) track(edge terrain.Edge) (terrain.Track, bool) {
	if !c.species.Takes(travelPosture(edge).clip) || !slices.Contains(c.allowed(), edge.Output) {
		return terrain.Track{}, false
	}
	zoom := c.zoomOn(edge.Output, c.sizeOn(edge))
	half, height := c.reachAt(zoom)
	if edge.Owner == terrain.Bar {
		height = math.Ceil(c.barHeight() * zoom)
	}
	if edge.InSideBar() {
		half = math.Ceil(c.barWidth() * zoom / 2)
	}
	track, fits := edge.Track(int(half), int(height))
	if edge.Owner != terrain.Frame && edge.Side == terrain.Below && !edge.InSideBar() {
		// One who is too tall for a top bar overhangs, and keeps its head on screen.
		bounds := edge.Output.Bounds
		track.From.Y = min(max(track.From.Y, bounds.Min.Y+int(height)), bounds.Max.Y)
		track.To.Y = track.From.Y
	}
	return track, fits
}

// ownTrack is the track that it can walk: in mid-air the width of the output, and in a bar none.
func (c *Companion) ownTrack() terrain.Track {
	at := c.at.point()
	if c.edge.Owner == terrain.Nobody {
		half, _ := c.reach(c.output)
		end := func(x int) image.Point {
			// Its head may reach into an output above, which need not be as wide.
			if to := image.Pt(x, at.Y); c.fits(vecOf(to), c.output) || !c.fits(c.at, c.output) {
				return to
			}
			return at
		}
		return terrain.Track{From: end(c.output.Bounds.Min.X + int(half)), To: end(c.output.Bounds.Max.X - int(half))}
	}
	if track, fits := c.track(c.edge); fits && c.edge.Owner != terrain.Bar {
		return track
	}
	return terrain.Track{Edge: c.edge, From: at, To: at}
}

// trackFor gives the track of the first bar, or else that of a side of the screen which is nearest to a point.
func (c *Companion) trackFor(hold Hold, output terrain.Output, at vec) (terrain.Track, bool) {
	if i := slices.IndexFunc(c.world.edges, func(e terrain.Edge) bool { return holdOf(e) == HoldBar && e.Output == output }); hold == HoldBar && i >= 0 {
		return c.track(c.world.edges[i])
	}
	return c.trackNear(hold, output, at)
}

// trackNear gives the track of that kind which is nearest to a point.
func (c *Companion) trackNear(hold Hold, output terrain.Output, at vec) (best terrain.Track, found bool) {
	for _, edge := range c.world.edges {
		if holdOf(edge) != hold || edge.Output != output || found && gap(edge.Room, dot(at.point())) >= gap(best.Edge.Room, dot(at.point())) {
			continue
		}
		if track, fits := c.track(edge); fits {
			best, found = track, true
		}
	}
	return best, found
}

// spotAt gives a point as a spot: on the floor or the window's top that it is exactly on, or else in mid-air.
func (c *Companion) spotAt(at vec) spot {
	if on, found := c.edgeAt(at, standing); found {
		return on
	}
	return spot{at: at}
}

// edgeAt gives an edge on which it could be at exactly that point in that posture.
func (c *Companion) edgeAt(at vec, p posture) (spot, bool) {
	for _, edge := range c.world.edges {
		if edge.Owner == terrain.Bar || travelPosture(edge) != p {
			continue
		}
		if track, fits := c.track(edge); fits && track.Nearest(at.point()) == at.point() {
			return spot{vecOf(at.point()), edge}, true
		}
	}
	return spot{}, false
}

// groundBelow gives the first floor or window's top at or under a point, or up to slack above it.
func (c *Companion) groundBelow(at vec, slack float64) spot {
	output := c.nearestOutput(at)
	floor, _ := c.trackNear(HoldFloor, output, vec{at.x, float64(output.Bounds.Min.Y)})
	ground := spot{vecOf(floor.Nearest(at.point())), floor.Edge}
	for i := range c.world.edges {
		edge := &c.world.edges[i]
		level := float64(edge.Level)
		if holdOf(*edge) != HoldWindowTop || level < at.y-slack || level >= ground.at.y || edge.Output != output || !edge.Spans(at.point().X) {
			continue
		}
		if track, fits := c.track(*edge); fits {
			ground = spot{vecOf(track.Nearest(at.point())), *edge}
		}
	}
	return ground
}
