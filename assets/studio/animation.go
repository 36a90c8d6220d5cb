package studio

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"
	"time"

	"mochi/assets"
	"mochi/assets/internal/folder"
	"mochi/behavior/species"
	"mochi/render"
)

const (
	animationSize      = 192
	maxAnimationPixels = 256 << 20
	// A short clip repeats until it can be seen; a long hold is cut.
	leastShown, longestHold = 1200 * time.Millisecond, 1500 * time.Millisecond
)

// WriteAnimation writes a GIF that plays each clip in turn, under its name.
func WriteAnimation(w io.Writer, pack assets.Entry, clips []string) error {
	p, err := newPreviewer(pack, clips, animationSize)
	if err != nil {
		return err
	}
	size, frames := p.tile, 0
	for _, clip := range p.clips {
		size.X = max(size.X, render.TextWidth(clip.Name, 1))
		frames += len(clip.Frames)
	}
	size = size.Add(image.Pt(2*margin, 2*margin+render.TextHeight(1)))
	if frames*size.X*size.Y > maxAnimationPixels {
		return fmt.Errorf("pack %s has too many frames for one animation; choose some with --clip", pack.ID)
	}

	var animation gif.GIF
	canvas := image.NewNRGBA(image.Rectangle{Max: size})
	for _, clip := range p.clips {
		drawn := map[int]*image.Paletted{}
		for _, frame := range playlist(clip) {
			if drawn[frame.Cell] == nil {
				fill(canvas, canvas.Rect, page)
				if err := p.drawCell(canvas, image.Pt((size.X-p.tile.X)/2, margin), clip, frame.Cell); err != nil {
					return err
				}
				render.DrawText(canvas, image.Pt((size.X-render.TextWidth(clip.Name, 1))/2, p.tile.Y+margin*3/2), clip.Name, ink, 1)
				drawn[frame.Cell] = quantize(canvas)
			}
			animation.Image = append(animation.Image, drawn[frame.Cell])
			// Viewers slow a delay under 20 ms down to 100 ms.
			animation.Delay = append(animation.Delay, max(int(frame.Hold/(10*time.Millisecond)), 2))
		}
	}
	return gif.EncodeAll(w, &animation)
}

func playlist(clip folder.Clip) []species.Frame {
	frames := slices.Clone(clip.Frames)
	var total time.Duration
	for i := range frames {
		frames[i].Hold = min(frames[i].Hold, longestHold)
		if clip.Poses > 1 {
			frames[i].Hold = min(frames[i].Hold, 250*time.Millisecond)
		}
		total += frames[i].Hold
	}
	return slices.Repeat(frames, min(max(int(leastShown/total), 1), 4))
}

// quantize reduces an opaque image to 256 colours, exactly if it has no more.
// Otherwise ever less similar colours give way to the commonest among them.
func quantize(img *image.NRGBA) *image.Paletted {
	at := func(i int) color.NRGBA { return color.NRGBA{img.Pix[i], img.Pix[i+1], img.Pix[i+2], 255} }
	counts := map[color.NRGBA]int{}
	for i := 0; i < len(img.Pix); i += 4 {
		counts[at(i)]++
	}
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b color.NRGBA) int {
		return cmp.Or(counts[b]-counts[a], int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B))
	})
	kept := colours
	for drop := 1; len(kept) > 256; drop++ {
		seen := map[color.NRGBA]bool{}
		kept = slices.DeleteFunc(slices.Clone(colours), func(c color.NRGBA) bool {
			bucket := color.NRGBA{R: c.R >> drop, G: c.G >> drop, B: c.B >> drop}
			merged := seen[bucket]
			seen[bucket] = true
			return merged
		})
	}
	palette := make(color.Palette, len(kept))
	for i, c := range kept {
		palette[i] = c
	}
	index := make(map[color.NRGBA]uint8, len(colours))
	for _, c := range colours {
		index[c] = nearest(kept, c)
	}
	out := image.NewPaletted(img.Rect, palette)
	for i := range out.Pix {
		out.Pix[i] = index[at(4*i)]
	}
	return out
}

// nearest is color.Palette.Index without an interface call for each entry.
func nearest(palette []color.NRGBA, c color.NRGBA) uint8 {
	best, least := 0, 1<<30
	for i, p := range palette {
		r, g, b := int(p.R)-int(c.R), int(p.G)-int(c.G), int(p.B)-int(c.B)
		if distance := r*r + g*g + b*b; distance < least {
			best, least = i, distance
		}
	}
	return uint8(best)
}
