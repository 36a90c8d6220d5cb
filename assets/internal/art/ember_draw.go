package main

import (
	"image"
	"math"
	"slices"
	"strings"
)

// flame is a pose of Ember. Its methods return changed copies.
type flame struct {
	crown   layers
	flipped bool
	half    float64 // half its width; the height follows, so that it keeps its area
	tall    float64 // 1 keeps the area
	scale   float64
	lift    int
	shift   int
	lean    float64 // moves the tip
	turn    float64 // 1 is the right profile, -1 the left
	away    bool    // seen from behind
	heat    heat
	aura    int

	eyes     eye
	mouth    mouth
	face     image.Point
	blushing bool
	tears    int // the length of the streams on its cheeks

	reaches []reach
	pressed bool // it spreads against the sides of the cell
	peering bool // it looks over an edge

	behind, props []prop
}

const restHalf = 19

func ember(crown layers) flame {
	return flame{crown: crown, half: restHalf, tall: 1, scale: 1, heat: burning}
}

func (f flame) wide(half float64) flame      { f.half = half; return f }
func (f flame) stretched(by float64) flame   { f.tall = by; return f }
func (f flame) scaled(by float64) flame      { f.scale = by; return f }
func (f flame) lifted(rows int) flame        { f.lift = rows; return f }
func (f flame) shifted(by int) flame         { f.shift = by; return f }
func (f flame) leaning(by float64) flame     { f.lean = by; return f }
func (f flame) turned(by float64) flame      { f.turn = by; return f }
func (f flame) fromBehind() flame            { f.away = true; return f }
func (f flame) flip() flame                  { f.flipped = !f.flipped; return f }
func (f flame) heated(h heat) flame          { f.heat = h; return f }
func (f flame) glowing(aura int) flame       { f.aura = aura; return f }
func (f flame) flushed() flame               { f.blushing = true; return f }
func (f flame) weeping(length int) flame     { f.tears = length; return f }
func (f flame) showing(e eye, m mouth) flame { f.eyes, f.mouth = e, m; return f }
func (f flame) looking(dx, dy int) flame     { f.face = f.face.Add(image.Pt(dx, dy)); return f }
func (f flame) with(props ...prop) flame     { f.props = slices.Concat(f.props, props); return f }

func (f flame) hiding(props ...prop) flame { f.behind = props; return f }

// facing mirrors a pose that was made facing right; outline and catchlights keep their side.
func (f flame) facing(s side) flame {
	if s == left {
		f.lean, f.turn, f.shift, f.face.X, f.props = -f.lean, -f.turn, -f.shift, -f.face.X, opposite(f.props)
		f.reaches = mirroredReaches(f.reaches)
		return f.flip()
	}
	return f
}

// ms draws the pose as a frame that is shown for that long.
func (f flame) ms(ms int) frame {
	pic := new(picture)
	f.drawBody(pic)
	eyes := f.drawFace(pic)
	for _, ink := range []byte("my")[:f.aura] {
		pic.fill(pic.silhouette().rim().where(func(p image.Point) bool { return p.Y <= floor }), ink)
	}
	pic.stamp(f.props...).underlay(still(f.behind...))
	pic.fill(pic.silhouette().pinholes(), f.heat.dark)
	return frame{picture: pic, ms: ms, eyes: eyes}
}

// place takes a point of the upright flame into the cell.
func (f flame) place(p point) point {
	v := max(p.y, 0) / 48
	q := point{
		float64(middle+f.shift) + (p.x*f.half/restHalf+f.lean*v*(.5+.5*v))*f.scale,
		float64(cell-f.lift) - (p.y+1)*restHalf/f.half*f.tall*f.scale,
	}
	room := workBounds.Inset(3)
	if f.pressed {
		room = cellBounds
	}
	return point{min(max(q.x, float64(room.Min.X)), float64(room.Max.X)), min(max(q.y, float64(room.Min.Y)), float64(room.Max.Y))}
}

// height is from the bottom of the belly to the tip.
func (f flame) height() float64 {
	tip := slices.MaxFunc(curve("0 0 | "+f.crown[0]), func(a, b point) int { return sign(a.y - b.y) })
	return (tip.y + 1) * restHalf / f.half * f.tall * f.scale
}

func (f flame) layer(depth int) *mask {
	d := float64(depth)
	return raster(warp(curve(bellies[depth]+" | "+f.crown[depth]), func(p point) point {
		if f.flipped {
			p.x = -p.x
		}
		if depth >= 2 { // the core rides round with the face
			p.x = p.x*(1+math.Abs(f.turn)*(.04-d*.1)) + f.turn*d*1.6*(1-p.y/50)
			if f.away { // and only glows through from behind
				p = point{p.x * (1.4 - d*.27), p.y*(1.3-d*.17) + d - 1}
			}
		}
		return f.place(p)
	})).shaved()
}

// lick is one layer of a limb: slender, with a hot, round end.
func (f flame) lick(r reach, depth int) *mask {
	radii := [len(bellies)][3]float64{{4.4, 2.2, 3.9}, {2.4, .4, 2.4}, {0, 0, 1.2}}[depth]
	if grip := r.grip(); grip != (image.Point{}) && depth < 2 { // it spreads on what it holds
		r.to, radii[2] = r.to.Add(grip.Mul(2)), radii[2]+1
	} else {
		r.to = r.to.Add(grip)
	}
	scale := math.Sqrt(f.scale)
	return r.mask(radii[0]*f.scale, radii[1]*scale, radii[2]*scale, cellBounds)
}

func (f flame) drawBody(pic *picture) {
	var masks [len(bellies)]*mask
	for depth := range masks {
		masks[depth] = f.layer(depth)
		for _, r := range f.reaches {
			masks[depth] = masks[depth].plus(f.lick(r, depth))
		}
		pic.fill(masks[depth].within(masks[0]), f.heat.ramp[depth])
	}
	body, mantle, inner := masks[0], masks[1], masks[2]
	// The outline lies inside the mask, so that tips stay sharp.
	inside := body.inside()
	pic.outline(body.without(inside), body, f.heat.lit, f.heat.dark, -12)
	if f.heat.seam != 0 {
		above := inner.shifted(image.Pt(0, -1), image.Pt(0, -2), image.Pt(0, -3))
		pic.fill(above.within(mantle).within(inside).without(inner), f.heat.seam)
	}
	pic.despeckle(inside)
}

// drawFace returns the eyes that it drew.
func (f flame) drawFace(pic *picture) []prop {
	if f.away {
		return nil
	}
	at := f.place(point{0, 13}).pixel().Add(f.face).Add(image.Pt(round(10*f.turn), -5))
	eyes, gap, cheek, chin := f.eyes, 4, glyph("pppp pppp"), 7
	if f.half*f.scale < 18 || f.turn != 0 && eyes != happy || eyes == shut || eyes == wide || eyes == starry {
		gap = 3
	}
	if f.blushing {
		cheek = ".pppp. prprpp .pppp."
	}
	glyphs, lips := emberEyes, f.mouth
	if f.peering {
		glyphs, gap, cheek, chin, lips, at.Y = emberPeekEyes, 3, "ppp", 5, lips.shrunk(), at.Y+1
	} else if f.scale < .75 {
		eyes, gap, cheek, chin, lips, at.Y = eyes.shrunk(), 2, "pp", 5, lips.shrunk(), at.Y+2
	}
	l, r := eyes.pair(glyphs)
	body := pic.silhouette()
	var drawn []prop
	for _, s := range []int{-1, 1} {
		if f.turn*float64(s) > .75 {
			continue // round the far side
		}
		y := at.Y + s*round(f.lean/12) // a hard lean tilts the line of the eyes
		one := r.at(at.X+gap, y)
		if s < 0 {
			one = l.at(at.X-gap-l.width(), y)
		}
		if eyes == wide || eyes == starry {
			one.y--
		}
		if f.tears > 0 {
			pic.stamp(glyph(strings.Repeat("nccn ", f.tears)+".nn.").centred(at.X+s*(gap+4), y+8))
		} else {
			blush := cheek.inked("p", string(f.heat.blush)).centred(at.X+s*(gap+min(l.width(), 6)), y+chin+1)
			if blush.mask().without(body).bounds().Empty() {
				pic.stamp(blush)
			}
		}
		drawn = append(drawn, one)
	}
	if f.tears > 0 {
		pic.stamp(brows.centred(at.X, at.Y-2))
	}
	pic.stamp(drawn...).stamp(emberMouths[lips].centred(at.X, at.Y+chin))
	return drawn
}

// cloud is a set of balls, each x, y and radius, that share one outline.
type cloud [][3]int

// smoking draws clouds over the frame.
func (f frame) smoking(clouds ...cloud) frame {
	for _, balls := range clouds {
		solid := new(mask)
		for _, b := range balls {
			centre, r := image.Pt(b[0], b[1]), float64(b[2])
			ball, light := oval(centre, r, r), image.Pt(1, 1)
			if r > 3 {
				light.Y = 2
			}
			f.picture.fill(ball, 's')
			f.picture.fill(ball.within(oval(centre.Sub(light), r, r)), 't')
			solid = solid.plus(ball)
		}
		f.picture.despeckle(solid)
		f.picture.fill(solid.rim(), 'S')
	}
	return f
}
