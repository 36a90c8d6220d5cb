package main

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
)

// point is a place on an outline, before it meets the pixel grid.
type point struct{ x, y float64 }

// Processors differ in the last bits of a float: arm64, for one, fuses a
// multiply with an add. Floats become decisions only in round and sign, and both
// discard far more than that noise, so an exact tie is a tie everywhere.
const (
	grain   = 1 << 20
	nearNil = 1e-9
)

// round sends ties to the even side, which keeps a centred shape symmetric.
func round(v float64) int {
	return int(math.RoundToEven(math.Round(v*grain) / grain))
}

func sign(v float64) int {
	switch {
	case v > nearNil:
		return 1
	case v < -nearNil:
		return -1
	}
	return 0
}

func (p point) pixel() image.Point { return image.Pt(round(p.x), round(p.y)) }

// curve samples "x y | c1 c2 end | ...": cubic Béziers, where a lone point is a line.
// The result is shared, and must not be changed.
func curve(text string) []point {
	if curves[text] == nil {
		curves[text] = sample(text)
	}
	return curves[text]
}

var curves = map[string][]point{}

func sample(text string) []point {
	const samples = 80
	parts := strings.Split(text, "|")
	points := coordinates(parts[0])
	for _, part := range parts[1:] {
		from, c := points[len(points)-1], coordinates(part)
		if len(c) == 1 {
			c = []point{from, c[0], c[0]}
		}
		for i := 1; i <= samples; i++ {
			t := float64(i) / samples
			s := 1 - t
			w0, w1, w2, w3 := s*s*s, 3*t*s*s, 3*t*t*s, t*t*t
			points = append(points, point{
				w0*from.x + w1*c[0].x + w2*c[1].x + w3*c[2].x,
				w0*from.y + w1*c[0].y + w2*c[1].y + w3*c[2].y,
			})
		}
	}
	return points
}

func coordinates(text string) []point {
	var points []point
	for pair := range slices.Chunk(strings.Fields(text), 2) {
		x, errX := strconv.ParseFloat(pair[0], 64)
		y, errY := strconv.ParseFloat(pair[1], 64)
		if errX != nil || errY != nil {
			panic("bad coordinates in curve: " + text)
		}
		points = append(points, point{x, y})
	}
	return points
}

// symmetric closes the right half of a profile into a whole outline.
func symmetric(half []point) []point {
	whole := slices.Clone(half)
	for _, p := range slices.Backward(half[:len(half)-1]) {
		whole = append(whole, point{-p.x, p.y})
	}
	return whole
}

func warp(outline []point, move func(point) point) []point {
	moved := make([]point, len(outline))
	for i, p := range outline {
		moved[i] = move(p)
	}
	return moved
}

func area(outline []point) float64 {
	var twice float64
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		twice += a.x*b.y - b.x*a.y
	}
	return math.Abs(twice) / 2
}

func oval(centre image.Point, rx, ry float64) *mask {
	const samples = 320
	outline := make([]point, samples)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / samples)
		outline[i] = point{float64(centre.X) + rx*cos, float64(centre.Y) + ry*sin}
	}
	return raster(outline)
}

// arc is a piece of an outline that keeps one heading and one bend.
type arc struct {
	dx, dy, bend int
	corners      []image.Point
}

func arcs(outline []point) []arc {
	type segment struct{ delta, end point }
	segments := make([]segment, 0, len(outline))
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		if d := (point{b.x - a.x, b.y - a.y}); sign(d.x) != 0 || sign(d.y) != 0 {
			segments = append(segments, segment{d, b})
		}
	}
	var pieces []arc
	before := segments[len(segments)-1].delta
	for _, s := range segments {
		dx, dy, bend := sign(s.delta.x), sign(s.delta.y), sign(before.x*s.delta.y-before.y*s.delta.x)
		if n := len(pieces) - 1; n < 0 || pieces[n].dx != dx || pieces[n].dy != dy || pieces[n].bend != bend {
			pieces = append(pieces, arc{dx: dx, dy: dy, bend: bend})
		}
		last := &pieces[len(pieces)-1]
		if corner := s.end.pixel(); len(last.corners) == 0 || last.corners[len(last.corners)-1] != corner {
			last.corners = append(last.corners, corner)
		}
		before = s.delta
	}
	return pieces
}

// run is one tread or riser of a pixel staircase.
type run struct {
	level  bool
	length int
}

// stairs walks the arc along the grid and sorts its runs, so that a jagged
// 3-1-2-1 becomes a smooth 3-2-1-1.
func (a arc) stairs(from image.Point) []run {
	var runs []run
	extend := func(level bool, by int) {
		by = max(by, -by)
		if n := len(runs) - 1; n >= 0 && runs[n].level == level {
			runs[n].length += by
		} else if by > 0 {
			runs = append(runs, run{level, by})
		}
	}
	for _, to := range a.corners {
		extend(true, to.X-from.X)
		extend(false, to.Y-from.Y)
		from = to
	}
	steepening := a.bend*a.dx*a.dy > 0
	// Runs alternate, and the two at the ends are shared with the neighbouring arcs.
	for first := 1; first <= 2 && first < len(runs)-1; first++ {
		var lengths []int
		for i := first; i < len(runs)-1; i += 2 {
			lengths = append(lengths, runs[i].length)
		}
		slices.Sort(lengths)
		if steepening == runs[first].level {
			slices.Reverse(lengths)
		}
		for i, length := range lengths {
			runs[first+2*i].length = length
		}
	}
	return runs
}

// raster fills an outline, with edges free of jaggies.
func raster(outline []point) *mask {
	var crossings [span][]int
	at := outline[0].pixel()
	for _, a := range arcs(outline) {
		towards := a.corners[len(a.corners)-1].Sub(at)
		dx, dy := sign(float64(towards.X)), sign(float64(towards.Y))
		for _, r := range a.stairs(at) {
			if r.level {
				at.X += dx * r.length
				continue
			}
			for range r.length {
				row := min(at.Y, at.Y+dy) + margin
				crossings[row] = append(crossings[row], at.X)
				at.Y += dy
			}
		}
	}
	filled := new(mask)
	for row, xs := range crossings {
		slices.Sort(xs)
		for i := 0; i+1 < len(xs); i += 2 {
			for x := xs[i]; x < xs[i+1]; x++ {
				filled.add(image.Pt(x, row-margin))
			}
		}
	}
	return filled.within(filled.shifted(sides...))
}
