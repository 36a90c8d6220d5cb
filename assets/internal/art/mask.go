package main

import (
	"image"
	"iter"
	"math/bits"
	"slices"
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
		for word, rest := range *m {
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

// kept copies a mask to the heap. Working on the stack until then makes the
// tests several times quicker under the race detector.
func (m mask) kept() *mask { return &m }

func (m *mask) combined(other *mask, words func(a, b uint64) uint64) *mask {
	both := *m
	for i, word := range *other {
		both[i] = words(both[i], word)
	}
	return both.kept()
}

func (m *mask) within(other *mask) *mask {
	return m.combined(other, func(a, b uint64) uint64 { return a & b })
}

func (m *mask) without(other *mask) *mask {
	return m.combined(other, func(a, b uint64) uint64 { return a &^ b })
}

func (m *mask) plus(other *mask) *mask {
	return m.combined(other, func(a, b uint64) uint64 { return a | b })
}

// shifted is the union of the mask moved by each offset, which must keep it within the margin.
func (m *mask) shifted(offsets ...image.Point) *mask {
	from, moved := *m, mask{}
	for _, d := range offsets {
		by := d.X*span + d.Y
		words, rest := by>>6, uint(by&63)
		for i, word := range from {
			if to := i + words; to >= 0 && to < len(moved) {
				moved[to] |= word << rest
			}
			if to := i + words + 1; to >= 0 && to < len(moved) {
				moved[to] |= word >> (64 - rest)
			}
		}
	}
	return moved.kept()
}

// common is what the mask has wherever it is moved by the offsets.
func (m *mask) common(offsets ...image.Point) *mask {
	kept := m.shifted(offsets[0])
	for _, d := range offsets[1:] {
		kept = kept.within(m.shifted(d))
	}
	return kept
}

// rim is the line around the mask, with no doubled corners.
func (m *mask) rim() *mask { return m.shifted(sides...).without(m) }

// inside is the mask without its outermost pixels.
func (m *mask) inside() *mask { return m.common(sides...).within(m) }

// pinholes are the lone gaps left where two parts nearly meet.
func (m *mask) pinholes() *mask { return m.common(sides...).without(m) }

// shaved drops the pimple, of up to three pixels, that is left where a flank only grazes a column.
func (m *mask) shaved() *mask {
	extent := func(p image.Point, dy int) (n int) {
		for m.has(p.Add(image.Pt(0, (n+1)*dy))) {
			n++
		}
		return n
	}
	long := m.common([]image.Point{{0, 0}, {0, 1}, {0, 2}, {0, 3}}...).shifted([]image.Point{{0, 0}, {0, -1}, {0, -2}, {0, -3}}...)
	return m.without(m.without(long).where(func(p image.Point) bool {
		up, down := extent(p, -1), extent(p, 1)
		return slices.ContainsFunc(sides[:2], func(d image.Point) bool {
			flank := p.Add(d)
			return m.has(flank) && extent(flank, -1) >= up+2 && extent(flank, 1) >= down+2
		})
	}))
}

func (m *mask) bounds() image.Rectangle {
	var box image.Rectangle
	for p := range m.all() {
		box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return box
}
