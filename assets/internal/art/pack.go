package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
)

// pack is a creature or the props, drawn and ready to be written.
type pack struct {
	id, name, description string
	canvas                int // a side of the part of the cell that it uses, from the top left
	gravity, bond         bool
	palette               palette
	clips                 []clip
	moves                 []move
	occasions             []occasion
	demos                 []demo
}

// clip mirrors a [clips.NAME] table of pack.toml.
type clip struct {
	name    string
	frames  []frame
	loop    []int // first and last position of the repeated part
	poses   int
	contact []int // set for walks only
	noEmote bool  // its name alone would make it an emote
}

type frame struct {
	picture *picture
	ms      int
	step    int
	shift   int    // rows by which it is shown lower
	eyes    []prop // as drawn, so that tests can tell if something covers them
}

// move mirrors a [[moves]] table of pack.toml.
type move struct {
	id, trigger, action, clip, variant, via, after string
	cooldown, bond                                 int
	asleep                                         bool
}

// join is how long a clip shows the pose that it shares with its neighbour:
// just long enough to be seen, since it delays the answer to a click.
const join = 20

func (f *picture) ms(ms int) frame { return frame{picture: f, ms: ms} }

// advancing makes a walk move by step as this frame appears.
func (f frame) advancing(step int) frame {
	f.step = step
	return f
}

// joining marks the frame as the pose that a clip shares with its neighbour.
func (f frame) joining() frame {
	f.ms = join
	return f
}

// overhanging moves a picture that reaches below the floor up into its cell, to be shifted back when shown.
func (f frame) overhanging(rows int) frame {
	raised := new(picture)
	for at := range f.picture.silhouette().all() {
		raised.set(at.Sub(image.Pt(0, rows)), f.picture.at(at))
	}
	for i := range f.eyes {
		f.eyes[i].y -= rows
	}
	f.picture, f.shift = raised, rows
	return f
}

func sequence(name string, frames ...frame) clip { return clip{name: name, frames: frames} }

// withoutEmote keeps clips that only Mochi itself may start out of Emote.
func withoutEmote(groups ...[]clip) []clip {
	clips := slices.Concat(groups...)
	for i := range clips {
		clips[i].noEmote = true
	}
	return clips
}

// looping builds a clip whose middle part repeats for as long as its state lasts.
func looping(name string, in, repeated, out []frame) clip {
	return clip{
		name:   name,
		frames: slices.Concat(in, repeated, out),
		loop:   []int{len(in), len(in) + len(repeated) - 1},
	}
}

// posed builds a clip of equally long loops, of which one is shown at a time.
func posed(name string, poses int, loop func(pose int) []frame) clip {
	c := clip{name: name, poses: poses}
	for pose := range poses {
		c.frames = append(c.frames, loop(pose)...)
	}
	return c
}

// compass lists the directions of a gaze, clockwise from straight up.
var compass = []image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// side is the way that a creature faces or leans.
type side int

const (
	left  side = -1
	right side = 1
)

// twin names the version of a clip that faces this way.
func (s side) twin(name string) string {
	if s == left {
		return name + "_left"
	}
	return name
}

func (p *pack) clip(name string) clip {
	i := slices.IndexFunc(p.clips, func(c clip) bool { return c.name == name })
	if i < 0 {
		panic(p.id + " has no clip " + name)
	}
	return p.clips[i]
}

// cells lists the clip's distinct pictures, and which of them each frame shows.
func (c clip) cells() (cells []*picture, order []int) {
	for _, f := range c.frames {
		i := slices.IndexFunc(cells, func(p *picture) bool { return *p == *f.picture })
		if i < 0 {
			i, cells = len(cells), append(cells, f.picture)
		}
		order = append(order, i)
	}
	return cells, order
}

// check finds the frames that could not be written faithfully.
func (p *pack) check() error {
	var faults []error
	for _, c := range p.clips {
		faults = append(faults, p.checkClip(c))
	}
	return errors.Join(faults...)
}

func (p *pack) checkClip(c clip) error {
	indices := p.palette.indices()
	for i, f := range c.frames {
		for x, column := range *f.picture {
			for y, ink := range column {
				if at := image.Pt(x-margin, y-margin); ink != 0 && !at.In(image.Rect(0, 0, p.canvas, p.canvas)) {
					return fmt.Errorf("%s: frame %d of %s leaves its cell at %v", p.id, i, c.name, at)
				} else if ink != 0 && indices[ink] == 0 {
					return fmt.Errorf("%s: frame %d of %s uses %q, which is not in the palette", p.id, i, c.name, ink)
				}
			}
		}
	}
	return nil
}

type swatch struct {
	ink byte
	rgb uint32
}

type palette []swatch

// indices has each ink's place among colours, or 0 if it has none.
func (p palette) indices() (indices [256]uint8) {
	for i, s := range p {
		indices[s.ink] = uint8(i + 1)
	}
	return indices
}

// colours starts with the transparent one.
func (p palette) colours() color.Palette {
	colours := color.Palette{color.NRGBA{}}
	for _, s := range p {
		colours = append(colours, color.NRGBA{R: uint8(s.rgb >> 16), G: uint8(s.rgb >> 8), B: uint8(s.rgb), A: 255})
	}
	return colours
}

// paint copies a picture to dst, with the corner of its cell at origin.
func (p palette) paint(dst *image.Paletted, origin image.Point, f *picture, zoom int) {
	indices := p.indices()
	for x, column := range *f {
		for y, ink := range column {
			corner := origin.Add(image.Pt(x-margin, y-margin).Mul(zoom))
			for i := 0; ink != 0 && i < zoom*zoom; i++ {
				dst.SetColorIndex(corner.X+i%zoom, corner.Y+i/zoom, indices[ink])
			}
		}
	}
}

// strip lays pictures out in a row.
func (p palette) strip(pictures []*picture, canvas, zoom int) *image.Paletted {
	img := image.NewPaletted(image.Rect(0, 0, len(pictures)*canvas*zoom, canvas*zoom), p.colours())
	for i, f := range pictures {
		p.paint(img, image.Pt(i*canvas*zoom, 0), f, zoom)
	}
	return img
}
