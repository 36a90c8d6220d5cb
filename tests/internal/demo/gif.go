package main

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"maps"
	"slices"
	"time"
)

const (
	tick = 10 * time.Millisecond // a GIF's unit of time
	// Browsers slow a shorter delay down to 100 ms.
	leastDelay = 2
	maxColours = 255 // the other one is transparent
)

// writeGIF writes the reel as an endless loop. Each frame has only the pixels that
// changed, in a palette of its own, so pixel art keeps its exact colours.
func (r *reel) writeGIF(w io.Writer) error {
	whole := r.latest.Rect
	shown, current := image.NewRGBA(whole), image.NewRGBA(whole)
	ticks := func(t time.Duration) int { return int((t - r.frames[0].at).Round(tick) / tick) }

	var out gif.GIF
	began := -leastDelay // when the latest frame of the GIF appears
	for i, frame := range r.frames {
		draw.Draw(current, frame.patch.Rect, frame.patch, frame.patch.Rect.Min, draw.Src)
		at := max(ticks(frame.at), began+leastDelay)
		if i > 0 && i+1 < len(r.frames) && ticks(r.frames[i+1].at) <= at {
			continue // the next one is due by then
		}
		box := changed(shown, current)
		if box.Empty() {
			continue
		}
		if len(out.Image) > 0 {
			out.Delay = append(out.Delay, at-began)
		}
		out.Image, began = append(out.Image, difference(shown, current, box)), at
		out.Disposal = append(out.Disposal, gif.DisposalNone)
		draw.Draw(shown, box, current, box.Min, draw.Src)
	}
	out.Delay = append(out.Delay, max(ticks(r.end)-began, leastDelay))
	return gif.EncodeAll(w, &out)
}

// difference is the part of after in a box, transparent where before is the same.
func difference(before, after *image.RGBA, box image.Rectangle) *image.Paletted {
	eachChange := func(visit func(x, y int, c color.RGBA)) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if c := after.RGBAAt(x, y); c != before.RGBAAt(x, y) {
					visit(x, y, c)
				}
			}
		}
	}
	counts := map[color.RGBA]int{}
	eachChange(func(_, _ int, c color.RGBA) { counts[c]++ })
	palette := choose(counts)
	indexes := make(map[color.RGBA]uint8, len(counts))
	for c := range counts {
		indexes[c] = uint8(1 + palette.Index(c))
	}
	patch := image.NewPaletted(box, append(color.Palette{color.RGBA{}}, palette...))
	eachChange(func(x, y int, c color.RGBA) { patch.SetColorIndex(x, y, indexes[c]) })
	return patch
}

// choose keeps the commonest colours. The rare ones are the soft edges of text.
func choose(counts map[color.RGBA]int) color.Palette {
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	var palette color.Palette
	for _, c := range colours[:min(len(colours), maxColours)] {
		palette = append(palette, c)
	}
	return palette
}
