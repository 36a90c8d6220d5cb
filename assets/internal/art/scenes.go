package main

import (
	"image"
	"math"
	"slices"
	"strings"
)

// reel collects the frames of a scene: a rare little story with a prop. A prop comes
// from behind the creature, from behind the floor's edge or from far away, and leaves so too.
type reel struct {
	frames []frame
	beat   int // keeps a flame flickering
}

func (r *reel) add(frames ...frame) { r.frames = append(r.frames, frames...) }

func (r *reel) show(ms int, d dough) { r.add(d.ms(ms)) }

// burn shows a flame for that long. It flickers between two crowns, so a long hold needs only two cells.
func (r *reel) burn(ms int, f flame) {
	const pace = 280
	r.beat++
	count := max(ms/pace, 1)
	for i := range count {
		shown := f
		switch beat := r.beat + i%2; f.crown {
		case crownLeft:
			shown.crown = flicker(beat).crown
		case crownLow:
			shown.crown = lowCrowns[beat%len(lowCrowns)]
		default:
			shown.flipped = i%2 == 1
		}
		r.add(shown.ms(ms / count))
	}
	r.beat += 1 - count%2
}

// again repeats the last frames, which costs no new cells.
func (r *reel) again(frames, times int) {
	r.add(slices.Repeat(r.frames[len(r.frames)-frames:], times)...)
}

// painted is a mask in one ink.
func painted(m *mask, ink byte) prop {
	pic := new(picture)
	pic.fill(m, ink)
	return pic.prop()
}

// prop cuts the picture out, to be stamped on another.
func (f *picture) prop() prop {
	box := f.silhouette().bounds()
	var art strings.Builder
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			art.WriteByte(max(f.at(image.Pt(x, y)), '.'))
		}
		art.WriteByte(' ')
	}
	return glyph(art.String()).at(box.Min.X, box.Min.Y)
}

// modelled gives a shape its light, its shade and its outline, which are the three inks.
func modelled(m *mask, inks string) prop {
	pic := new(picture)
	pic.fill(m, inks[1])
	pic.fill(m.within(m.shifted(image.Pt(-1, -2))), inks[0])
	pic.fill(m.rim(), inks[2])
	return pic.prop()
}

// thread is a line, one pixel wide, through points that are given as x, y pairs.
func thread(ink byte, points ...int) prop {
	m := new(mask)
	for i := 0; i+3 < len(points); i += 2 {
		dx, dy := points[i+2]-points[i], points[i+3]-points[i+1]
		steps := max(dx, -dx, dy, -dy, 1)
		for step := range steps + 1 {
			along := float64(step) / float64(steps)
			m.add(image.Pt(points[i]+round(along*float64(dx)), points[i+1]+round(along*float64(dy))))
		}
	}
	return painted(m, ink)
}

// stick is a thread with a dark side, so that it shows on any ground.
func stick(lit, dark byte, points ...int) prop {
	side := thread(dark, points...)
	return still(side.moved(1, 0), thread(lit, points...)).prop()
}

func (p prop) moved(dx, dy int) prop { return p.art.at(p.x+dx, p.y+dy) }

// surfacing shows the top rows of something that comes up from behind the floor's edge.
func (g glyph) surfacing(x, rows int) prop {
	return glyph(strings.Join(g.rows()[:rows], " ")).at(x, cell-rows)
}

// standing puts the glyph on the floor.
func (g glyph) standing(x int) prop { return g.at(x, cell-len(g.rows())) }

// around places the glyph by its middle.
func (g glyph) around(x, y int) prop { return g.centred(x, y-len(g.rows())/2) }

// burst is a ring of so many copies of a glyph.
func burst(art glyph, x, y, count int, radius, turns float64) prop {
	pic := new(picture)
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * (turns + float64(i)/float64(count)))
		pic.stamp(art.around(x+round(radius*cos), y+round(radius*sin)))
	}
	return pic.cropped().prop()
}

// bearing is the way from a face in that column to a prop: -1, 0 or 1 each way.
func bearing(column int, p prop) (dx, dy int) {
	at := p.mask().bounds()
	return min(max(((at.Min.X+at.Max.X)/2-column)/8, -1), 1), min(max(((at.Min.Y+at.Max.Y)/2-46)/10, -1), 1)
}

// watching adds a prop, and turns the face to it.
func (d dough) watching(p prop) dough { return d.glancing(bearing(middle+d.shift, p)).with(p) }

func (f flame) watching(p prop) flame { return f.glancing(bearing(middle+f.shift, p)).with(p) }
