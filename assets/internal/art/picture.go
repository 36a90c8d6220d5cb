package main

import (
	"image"
	"slices"
	"strings"
)

// picture is one frame. Each pixel is a palette letter, or 0 where it is clear.
type picture [span][span]byte

func (f *picture) at(p image.Point) byte {
	if !p.In(workBounds) {
		return 0
	}
	return f[p.X+margin][p.Y+margin]
}

func (f *picture) set(p image.Point, ink byte) { f[p.X+margin][p.Y+margin] = ink }

func (f *picture) fill(m *mask, ink byte) {
	for p := range m.all() {
		f.set(p, ink)
	}
}

// tint repaints only those pixels of m that have the ink from.
func (f *picture) tint(m *mask, from, to byte) {
	f.fill(m.where(func(p image.Point) bool { return f.at(p) == from }), to)
}

func (f *picture) silhouette() *mask {
	var m mask
	for x, column := range *f {
		for y, ink := range column {
			if i := x*span + y; ink != 0 {
				m[i/64] |= 1 << (i % 64)
			}
		}
	}
	return m.kept()
}

// cropped drops what lies beyond the cell.
func (f *picture) cropped() *picture {
	f.fill(f.silhouette().where(func(p image.Point) bool { return !p.In(cellBounds) }), 0)
	return f
}

// outline inks line with lit wherever the edge of solid faces the upper left
// by more than threshold, and with dark elsewhere.
func (f *picture) outline(line, solid *mask, lit, dark byte, threshold int) {
	for p := range line.all() {
		tenths := 0
		for dx := -3; dx <= 3; dx++ {
			for dy := -3; dy <= 3; dy++ {
				if solid.has(p.Add(image.Pt(dx, dy))) {
					tenths += 10*dx + 13*dy
				}
			}
		}
		f.set(p, dark)
		if tenths > 10*threshold {
			f.set(p, lit)
		}
	}
	f.despeckle(line)
}

// despeckle gives each pixel of m that has no like neighbour the commonest ink around it.
func (f *picture) despeckle(m *mask) {
	near := make([]byte, 0, len(around))
	for p := range m.all() {
		own := f.at(p)
		if slices.ContainsFunc(around, func(d image.Point) bool { return f.at(p.Add(d)) == own && m.has(p.Add(d)) }) {
			continue
		}
		near = near[:0]
		for _, d := range around {
			if m.has(p.Add(d)) {
				near = append(near, f.at(p.Add(d)))
			}
		}
		if len(near) == 0 {
			continue
		}
		count := func(ink byte) int { return strings.Count(string(near), string(ink)) }
		f.set(p, slices.MaxFunc(near, func(a, b byte) int { return count(a) - count(b) }))
	}
}

// glyph is a small drawing in palette letters: white space parts its rows, and
// a dot is clear. Glyphs move, but never stretch or turn.
type glyph string

func (g glyph) rows() []string { return strings.Fields(string(g)) }

func (g glyph) width() int {
	width := 0
	for _, row := range g.rows() {
		width = max(width, len(row))
	}
	return width
}

func (g glyph) flipped() glyph {
	rows, width := g.rows(), g.width()
	for i, row := range rows {
		letters := []byte(row + strings.Repeat(".", width-len(row)))
		slices.Reverse(letters)
		rows[i] = string(letters)
	}
	return glyph(strings.Join(rows, " "))
}

// inverted is the glyph upside down.
func (g glyph) inverted() glyph {
	rows := g.rows()
	slices.Reverse(rows)
	return glyph(strings.Join(rows, " "))
}

// inked swaps letters, given in old, new pairs.
func (g glyph) inked(pairs ...string) glyph {
	return glyph(strings.NewReplacer(pairs...).Replace(string(g)))
}

// prop is a glyph at a place in the cell.
type prop struct {
	art  glyph
	x, y int
}

// at places the glyph by its top left corner.
func (g glyph) at(x, y int) prop { return prop{g, x, y} }

// centred places the glyph by the middle of its top row.
func (g glyph) centred(x, y int) prop { return prop{g, x - g.width()/2, y} }

func (p prop) mask() *mask { return still(p).silhouette() }

// opposite moves props to the other side of the cell. Their light stays on the left.
func opposite(props []prop) []prop {
	moved := slices.Clone(props)
	for i, p := range moved {
		moved[i].x = cell - p.x - p.art.width()
	}
	return moved
}

func (f *picture) stamp(props ...prop) *picture {
	for _, p := range props {
		for y, row := range p.art.rows() {
			for x, ink := range []byte(row) {
				if ink != '.' {
					f.set(image.Pt(p.x+x, p.y+y), ink)
				}
			}
		}
	}
	return f
}

// underlay puts another picture behind this one.
func (f *picture) underlay(back *picture) {
	for p := range back.silhouette().without(f.silhouette()).all() {
		f.set(p, back.at(p))
	}
}

// still is a picture of props alone.
func still(props ...prop) *picture { return new(picture).stamp(props...) }
