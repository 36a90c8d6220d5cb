package main

import "image"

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

// turning flips props that must point the other way in a mirrored pose.
func (p pose) turning(props ...prop) []prop {
	for i := range props {
		if p.mirrored {
			props[i].art = props[i].art.flipped()
		}
	}
	return props
}

// waving lifts the left hand, where neither a leaf nor a wall is in the way.
func (p pose) waving() pose {
	if p.wave > 0 {
		to := []image.Point{{-23, 17}, {-23, 23}, {-21, 28}}[p.wave-1]
		p.hands[0] = p.at(to.X, to.Y)
	}
	return p
}
