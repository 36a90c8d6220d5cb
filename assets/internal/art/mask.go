package main

import (
	"image"
	"iter"
	"math/bits"
)

const (
	cell   = 64
	middle = cell / 2
	floor  = cell - 1 // the row on which a creature stands
	// Drawing may stray this far outside the cell, so that it is reported, not cropped.
	margin = 8
	span   = cell + 2*margin
)

var (
	cellBounds = image.Rect(0, 0, cell, cell)
	workBounds = cellBounds.Inset(-margin)
	around     = []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	sides      = around[:4]
)

// mask is a set of pixels. Unlike a map it is always walked in the same order.
type mask [span * span / 64]uint64

func bit(p image.Point) (word int, flag uint64) {
	i := (p.X+margin)*span + p.Y + margin
	return i / 64, 1 << (i % 64)
}

func (m *mask) has(p image.Point) bool {
	if !p.In(workBounds) {
		return false
	}
	word, flag := bit(p)
	return m[word]&flag != 0
}

func (m *mask) add(p image.Point) {
	if !p.In(workBounds) {
		panic("drawing far outside the cell, at " + p.String())
	}
	word, flag := bit(p)
	m[word] |= flag
}

func (m *mask) all() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for word, rest := range m {
			for ; rest != 0; rest &= rest - 1 {
				i := word*64 + bits.TrailingZeros64(rest)
				if !yield(image.Pt(i/span-margin, i%span-margin)) {
					return
				}
			}
		}
	}
}

func (m *mask) where(keep func(image.Point) bool) *mask {
	kept := new(mask)
	for p := range m.all() {
		if keep(p) {
			kept.add(p)
		}
	}
	return kept
}

func (m *mask) within(other *mask) *mask { return m.where(other.has) }

func (m *mask) without(other *mask) *mask {
	return m.where(func(p image.Point) bool { return !other.has(p) })
}

func (m *mask) plus(other *mask) *mask {
	both := *m
	for p := range other.all() {
		both.add(p)
	}
	return &both
}

// shifted is the union of the mask moved by each offset.
func (m *mask) shifted(offsets ...image.Point) *mask {
	moved := new(mask)
	for p := range m.all() {
		for _, d := range offsets {
			moved.add(p.Add(d))
		}
	}
	return moved
}

// rim is the line around the mask, with no doubled corners.
func (m *mask) rim() *mask { return m.shifted(sides...).without(m) }

// pinholes are the lone gaps left where two parts nearly meet.
func (m *mask) pinholes() *mask {
	return m.rim().where(func(p image.Point) bool { return m.touching(p, sides) == len(sides) })
}

// shaved drops the pimple that is left where a flank only grazes a column.
func (m *mask) shaved() *mask {
	const pimple = 3
	extent := func(p image.Point, dy int) (n int) {
		for m.has(p.Add(image.Pt(0, (n+1)*dy))) {
			n++
		}
		return n
	}
	return m.where(func(p image.Point) bool {
		up, down := extent(p, -1), extent(p, 1)
		if up+1+down > pimple {
			return true
		}
		for _, d := range sides[:2] {
			if flank := p.Add(d); m.has(flank) && extent(flank, -1) >= up+2 && extent(flank, 1) >= down+2 {
				return false
			}
		}
		return true
	})
}

func (m *mask) touching(p image.Point, neighbours []image.Point) int {
	n := 0
	for _, d := range neighbours {
		if m.has(p.Add(d)) {
			n++
		}
	}
	return n
}

func (m *mask) bounds() image.Rectangle {
	var box image.Rectangle
	for p := range m.all() {
		box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return box
}
