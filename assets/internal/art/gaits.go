package main

import (
	"image"
	"slices"
)

// stride is a frame of a gait, with how far the cell advances as it appears. A hand
// or foot that holds on moves back in the cell by just that much, so nothing slides.
type stride struct {
	step int
	pose
}

func climbing(step, rise, lift, perk int, hand image.Point, feet [2]image.Point) stride {
	b := beat{ms: 68, rise: rise, sway: -2, perk: perk}
	return stride{step, pose{beat: b, x: 9, lift: lift, holds: wallEdge, hands: [2]image.Point{1: hand}, feet: feet}}
}

// upWall pulls itself up by a hand, bunches, and pushes off with a foot. It takes no
// step just after the resting pose, so that it serves backwards too.
var upWall = []stride{
	{0, clinging(beat{ms: 68})},
	climbing(0, 2, 8, 0, image.Pt(onWall, 27), pair(43, 57, onWall, 54)),
	climbing(4, 1, 7, -1, image.Pt(onWall, 31), pair(41, 58, 56, 56)),
	climbing(4, 0, 7, -1, image.Pt(onWall, 35), pair(42, 58, 57, 54)),
	climbing(2, -1, 9, 0, image.Pt(onWall, 37), pair(44, 55, onWall, 50)),
	climbing(4, 0, 11, 1, image.Pt(58, 29), pair(43, 54, onWall, 54)),
	climbing(3, 3, 10, -1, image.Pt(58, 22), pair(40, 55, onWall, 57)),
	climbing(3, 2, 9, -1, image.Pt(onWall, 27), pair(43, 56, 57, 55)),
}

func swinging(step, swing, rise int, tap side, hands [2]image.Point) stride {
	p := suspended(beat{ms: 80, rise: rise, sway: swing, tap: tap, perk: -rise, look: image.Pt(3, 0)})
	p.hands = hands
	return stride{step, p}
}

// alongCeiling goes hand after hand, with the belly swinging behind.
var alongCeiling = []stride{
	{0, suspended(beat{ms: 80})},
	swinging(2, -2, 1, 0, pair(14, onCeiling, 49, 7)),
	swinging(3, -4, 1, right, pair(11, onCeiling, 53, 6)),
	swinging(3, -3, 0, right, pair(13, 7, 53, onCeiling)),
	swinging(4, 0, 2, 0, pair(17, 7, 49, onCeiling)),
	swinging(4, 3, 1, left, pair(20, onCeiling, 45, onCeiling)),
	swinging(4, 2, 0, left, pair(16, onCeiling, 47, 6)),
}

// backwards retraces a gait from the same first frame.
func backwards(gait []stride) []stride {
	back := slices.Clone(gait)
	slices.Reverse(back[1:])
	for i := range back {
		back[i].step = gait[(len(gait)-i+1)%len(gait)].step
	}
	return back
}

func (t troupe) travels(s side) []clip {
	gait := func(name string, look image.Point, strides []stride) clip {
		c := clip{name: s.twin(name), contact: []int{0}}
		for i, k := range strides {
			k.count = i
			if i > 0 {
				k.look, k.mirrored = k.look.Add(look), s == left
			} else {
				// The ceiling has one resting pose for both ways.
				k.mirrored = s == left && k.holds == wallEdge
			}
			c.frames = append(c.frames, t.draw(k.pose).advancing(k.step))
		}
		return c
	}
	return []clip{
		gait("climb", image.Pt(2, -1), upWall),
		gait("climb_down", image.Pt(2, 1), backwards(upWall)),
		gait("hang_walk", image.Point{}, alongCeiling),
		t.passage("corner", s, t.draw(clinging(beat{}).facing(s)), roundCorner, t.draw(suspended(beat{}))),
	}
}
