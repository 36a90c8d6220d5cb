package main

import (
	"bytes"
	"image"
	"image/draw"
	"time"
)

// reel is a recording. It holds only what changed, so a long one stays small.
type reel struct {
	frames []frame
	end    time.Duration
	latest *image.RGBA
}

// frame is a patch over the picture so far. The first covers all of it.
type frame struct {
	at    time.Duration
	patch *image.RGBA
}

// add appends an opaque picture, unless it is the same as the one before.
func (r *reel) add(picture *image.RGBA, at time.Duration) {
	if r.latest == nil {
		r.latest = image.NewRGBA(picture.Rect)
	}
	box := changed(r.latest, picture)
	if box.Empty() {
		return
	}
	patch := image.NewRGBA(box)
	draw.Draw(patch, box, picture, box.Min, draw.Src)
	draw.Draw(r.latest, box, picture, box.Min, draw.Src)
	r.frames = append(r.frames, frame{at, patch})
}

// span is a stretch of a recording.
type span struct{ from, to time.Duration }

// rate is how many frames a second there are within the spans.
func (r *reel) rate(spans []span) float64 {
	frames, total := 0, time.Duration(0)
	for _, s := range spans {
		total += s.to - s.from
		for _, f := range r.frames {
			if s.from <= f.at && f.at < s.to {
				frames++
			}
		}
	}
	return float64(frames) / total.Seconds()
}

// changed is the box around the pixels that differ between two pictures of one shape.
func changed(a, b *image.RGBA) (box image.Rectangle) {
	for y := range a.Rect.Dy() {
		rowA, rowB := a.Pix[y*a.Stride:][:4*a.Rect.Dx()], b.Pix[y*b.Stride:][:4*a.Rect.Dx()]
		if bytes.Equal(rowA, rowB) {
			continue
		}
		from, to := 0, len(rowA)-1
		for rowA[from] == rowB[from] {
			from++
		}
		for rowA[to] == rowB[to] {
			to--
		}
		box = box.Union(image.Rect(from/4, y, to/4+1, y+1))
	}
	return box
}
