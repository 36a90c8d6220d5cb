package main

import (
	"image"
	"math"
)

// beat is one moment of acting, in terms that suit any creature in any posture.
type beat struct {
	ms     int
	eyes   eye
	mouth  mouth
	look   image.Point
	rise   int // stretches the body, or squashes it if negative
	sway   int // leans the crown
	perk   int // how high the leaf stands, from -3 to 2
	glow   int // how brightly the flame burns, from -3 to 2
	blush  bool
	wave   int  // how high the free hand is, from 0 to 3
	tap    side // the hand that is lifted to tap, or the foot to kick
	chore  int  // the step of its handiwork, from 1; 0 when it has none
	tokens []token
	count  int // its place in the clip, which keeps a flame flickering
}

// edge is a side of the cell.
type edge int

const (
	noEdge edge = iota
	floorEdge
	wallEdge
	ceilingEdge
)

// The places of a hand or a foot that holds on.
const (
	onWall    = cell - 2
	onCeiling = 2
)

// pose is a beat placed in the cell, with any wall on the right. Mochi and Ember
// are about as wide and have their shoulders as high, so both can strike it.
type pose struct {
	beat
	x, lift int     // from the middle of the floor to the bottom of the belly
	swing   int     // moves the belly under the crown
	shrink  float64 // from 0 at full size to 1 in the bar
	holds   edge
	behind  edge // what it peeks over
	pinched bool // still drawn out from being carried
	seated  bool // its feet hang in front of the floor

	hands, feet [2]image.Point // left and right; the zero point is at rest
	air         image.Point    // where tokens appear
	mirrored    bool           // the wall, or the way ahead, is on the left
}

// actor draws poses as one creature.
type actor func(pose) frame

// The size of the bar poses: by length against the others, and at most.
const (
	barScale = .62
	barRows  = 24
)

func (p pose) scale() float64 { return 1 - p.shrink*(1-barScale) }

// at is a point on the body, from the bottom of its belly at full size.
func (p pose) at(dx, up int) image.Point {
	return image.Pt(middle+p.x+round(float64(dx)*p.scale()), floor-p.lift-round(float64(up)*p.scale()))
}

func (p pose) facing(s side) pose {
	p.mirrored = s == left
	return p
}

func (p pose) side() side {
	if p.mirrored {
		return left
	}
	return right
}

// waving lifts the left hand, where neither a leaf nor a wall is in the way.
func (p pose) waving() pose {
	if p.wave > 0 {
		to := []image.Point{{-23, 17}, {-23, 23}, {-21, 28}}[p.wave-1]
		p.hands[0] = p.at(to.X, to.Y)
	}
	return p
}

// reach is a limb that stretches from inside the body to a point.
type reach struct {
	from, to image.Point
	front    bool // it lies over the body
}

// arms lists the hands that are not at rest.
func (p pose) arms() []reach {
	var arms []reach
	for i, to := range p.hands {
		if to != (image.Point{}) {
			shoulder := p.at(11*(2*i-1), 19)
			shoulder.Y = max(shoulder.Y, to.Y-1)
			arms = append(arms, reach{from: shoulder, to: to})
		}
	}
	return arms
}

// leg leads to a foot from the nearest part of the belly.
func (p pose) leg(s side) reach {
	to := p.feet[s.index()]
	if p.seated {
		return reach{p.at(8*int(s), 2), to, true}
	}
	from := p.at(0, 5)
	from.X += min(max(to.X-from.X, -10), 10)
	return reach{from: from, to: to}
}

func mirroredReaches(reaches []reach) []reach {
	var all []reach
	for _, r := range reaches {
		r.from.X, r.to.X = cell-r.from.X, cell-r.to.X
		all = append(all, r)
	}
	return all
}

// mask tapers from one radius to the other. A tip that holds on spreads into a pad.
func (r reach) mask(root, tip float64) *mask {
	m, along := new(mask), r.to.Sub(r.from)
	dx, dy := float64(along.X), float64(along.Y)
	padX, padY := tip, tip
	if r.to.X >= onWall || r.to.X <= cell-onWall {
		padY++
	} else if r.to.Y <= onCeiling {
		padX++
	}
	box := image.Rectangle{r.from, r.to}.Canon().Inset(-6).Intersect(workBounds)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			px, py := float64(x-r.from.X)+.5, float64(y-r.from.Y)+.5
			t := min(max((px*dx+py*dy)/max(dx*dx+dy*dy, 1), 0), 1)
			if sign(math.Hypot(px-t*dx, py-t*dy)-root-t*(tip-root)) < 0 || sign(math.Hypot((px-dx)/padX, (py-dy)/padY)-1) < 0 {
				m.add(image.Pt(x, y))
			}
		}
	}
	return m
}

// omen is something small that floats beside a creature; each has its own glyphs.
type omen int

const (
	snoreTiny omen = iota
	snoreSmall
	snoreBig
	gleamSmall
	gleam
	loveTiny
	love
	sigh
)

// token is an omen, and how far it has drifted out and up.
type token struct {
	omen    omen
	out, up int
}

// floating places the pose's tokens. In a small pose they shrink and keep close.
func (p pose) floating(glyphs map[omen]glyph) []prop {
	var props []prop
	for _, t := range p.tokens {
		if p.shrink > 0 || p.behind != noEdge {
			t = token{lesserOmens[t.omen], t.out / 2, t.up / 2}
		}
		art := glyphs[t.omen]
		props = append(props, art.centred(p.air.X-t.out, p.air.Y-t.up-len(art.rows())/2))
	}
	return props
}

var lesserOmens = map[omen]omen{
	snoreTiny: snoreTiny, snoreSmall: snoreTiny, snoreBig: snoreTiny,
	gleamSmall: gleamSmall, gleam: gleam, loveTiny: loveTiny, love: loveTiny, sigh: sigh,
}
