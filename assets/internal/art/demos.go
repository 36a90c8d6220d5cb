package main

import (
	"fmt"
	"image"
	"image/gif"
	"slices"
	"strings"
)

// demo is an animation for the manual: clips, by name, played one after another.
type demo struct{ name, clips string }

const (
	demoZoom  = 2 // the size at which the creatures normally appear
	edgeDepth = 4
)

// stages say where the demos that need an edge or a bar have it, around the cell.
var stages = map[string]image.Rectangle{
	"climb":  image.Rect(cell, 0, cell+edgeDepth, cell),
	"hang":   image.Rect(0, -edgeDepth, cell, 0),
	"peek":   image.Rect(0, cell, cell, cell+edgeDepth),
	"dangle": image.Rect(0, cell, cell, cell+legRoom+edgeDepth),
	"bar":    image.Rect(0, cell-barRows-3, cell, cell+3),
}

// postureDemos are alike for both creatures.
var postureDemos = []demo{
	{"climb", "cling_in climb climb climb cling_blink cling_click climb_down climb_down"},
	{"hang", "hang_in hang_walk hang_walk hang_walk hang_blink hang_click hang_walk_left hang_walk_left"},
	{"peek", "peek_typing peek_blink peek_work peek_sleep"},
	{"dangle", "dangle_in dangle dangle_click"},
	{"bar", "bar_click bar_work bar_wait bar_cheer bar_sleep"},
	{"work", "work wait cheer sad"},
}

// scenery is added to a pack's colours, for the edge and the marks that show it passing.
var scenery = palette{{'#', 0x565a6e}, {'+', 0x7c8098}}

func (p *pack) demonstrations() []file {
	if p.demos == nil {
		return nil
	}
	var files []file
	for _, s := range slices.Concat(p.demos, postureDemos) {
		files = append(files, file{path: fmt.Sprintf("docs/images/%s-%s.gif", p.id, s.name), film: p.film(s)})
	}
	return files
}

func (p *pack) film(s demo) *gif.GIF {
	stage, colours := stages[s.name], p.palette
	view := cellBounds.Union(stage)
	if !stage.Empty() {
		colours = slices.Concat(colours, scenery)
	}
	if s.name == "bar" {
		view = stage
	}
	zoomed := func(r image.Rectangle) image.Rectangle {
		return image.Rectangle{r.Min.Sub(view.Min).Mul(demoZoom), r.Max.Sub(view.Min).Mul(demoZoom)}
	}
	table, travelled := colours.colours(), 0
	film := &gif.GIF{Config: image.Config{ColorModel: table, Width: view.Dx() * demoZoom, Height: view.Dy() * demoZoom}}
	for name := range strings.FieldsSeq(s.clips) {
		for _, f := range p.clip(name).performance() {
			if name == "climb" || name == "hang_walk_left" {
				f.step = -f.step
			}
			travelled += f.step
			shift := image.Pt(0, f.shift)
			img := image.NewPaletted(zoomed(f.picture.silhouette().bounds().Add(shift).Union(stage)), table)
			paintStage(img, zoomed(stage), travelled*demoZoom)
			colours.paint(img, shift.Sub(view.Min).Mul(demoZoom), f.picture, demoZoom)
			film.Image = append(film.Image, img)
			film.Delay = append(film.Delay, (f.ms+5)/10)
			film.Disposal = append(film.Disposal, gif.DisposalBackground)
		}
	}
	return film
}

// paintStage fills the stage, and marks a thin one like a ruler so that travel shows.
func paintStage(img *image.Paletted, stage image.Rectangle, travelled int) {
	const pitch = 20 * demoZoom // one cycle of a gait
	mark := uint8(len(img.Palette) - 1)
	for y := stage.Min.Y; y < stage.Max.Y; y++ {
		for x := stage.Min.X; x < stage.Max.X; x++ {
			along, ink := x, mark-1
			if stage.Dy() > stage.Dx() {
				along = y
			}
			if min(stage.Dx(), stage.Dy()) == edgeDepth*demoZoom && ((along+travelled)%pitch+pitch)%pitch < 2*demoZoom {
				ink = mark
			}
			img.SetColorIndex(x, y, ink)
		}
	}
}

// performance is one showing of a clip: its loop twice, or its poses there and back.
func (c clip) performance() []frame {
	switch {
	case c.loop != nil:
		return slices.Concat(c.frames[:c.loop[1]+1], c.frames[c.loop[0]:])
	case c.poses > 0:
		length := len(c.frames) / c.poses
		var frames []frame
		for beat := range 2 * c.poses {
			f := c.frames[min(beat, 2*c.poses-1-beat)*length+beat%length]
			f.ms = min(f.ms, 140)
			frames = append(frames, f)
		}
		return frames
	}
	return c.frames
}
