package main

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"slices"
	"strings"
)

// scene is an animation for the manual: clips, by name, played one after another.
type scene struct{ name, clips string }

const sceneZoom = 2 // the size at which the creatures normally appear

func (p *pack) demonstrations() []file {
	var files []file
	for _, s := range p.scenes {
		var film gif.GIF
		for name := range strings.FieldsSeq(s.clips) {
			for _, f := range p.clip(name).performance() {
				box := f.picture.silhouette().bounds()
				trimmed := image.NewPaletted(image.Rectangle{box.Min.Mul(sceneZoom), box.Max.Mul(sceneZoom)}, p.palette.colours())
				p.palette.paint(trimmed, image.Point{}, f.picture, sceneZoom)
				film.Image = append(film.Image, trimmed)
				film.Delay = append(film.Delay, (f.ms+5)/10)
				film.Disposal = append(film.Disposal, gif.DisposalBackground)
			}
		}
		film.Config.ColorModel = p.palette.colours()
		film.Config.Width, film.Config.Height = cell*sceneZoom, cell*sceneZoom
		var b bytes.Buffer
		if err := gif.EncodeAll(&b, &film); err != nil {
			panic(err) // only a scene without clips fails to encode into memory
		}
		files = append(files, file{fmt.Sprintf("docs/images/%s-%s.gif", p.id, s.name), b.Bytes()})
	}
	return files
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
