package main

import "image"

// pair is the left and the right hand or foot.
func pair(lx, ly, rx, ry int) [2]image.Point { return [2]image.Point{{lx, ly}, {rx, ry}} }

var (
	ahead = image.Pt(3, -1)
	above = image.Pt(0, -2)
)

// The poses between two postures. Each list is also played backwards.
var (
	ontoWall = []pose{
		{beat: beat{ms: 80, look: ahead, sway: 1}},
		{beat: beat{ms: 100, look: ahead, rise: -4, sway: 2, mouth: cat, perk: 1}},
		{beat: beat{ms: 60, look: ahead, rise: 4, sway: 2, mouth: grin, perk: -2}, x: 4, lift: 5, hands: pair(0, 0, 56, 33), feet: pair(27, 59, 41, 60)},
		{beat: beat{ms: 60, look: ahead, mouth: grin, perk: -1}, x: 9, lift: 10, holds: wallEdge, hands: pair(0, 0, onWall, 27), feet: pair(35, 55, 54, 54)},
		splat(80),
		clinging(beat{ms: 70, eyes: narrow, rise: -1, perk: -1}),
	}
	heldToWall = []pose{
		{beat: beat{ms: 50, look: image.Pt(1, 0), rise: 11, sway: -2, perk: -3}, x: 3, lift: 5, swing: 2, pinched: true, hands: pair(0, 0, 55, 37), feet: pair(31, 59, 46, 58)},
		{beat: beat{ms: 50, look: image.Pt(2, 0), rise: 5, sway: -4, perk: -2}, x: 9, lift: 7, pinched: true, holds: wallEdge, hands: pair(0, 0, onWall, 27), feet: pair(38, 57, 55, 56)},
		splat(90),
		clinging(beat{ms: 80, eyes: narrow, rise: -1, perk: -1}),
	}
	roundCorner = []pose{
		clinging(beat{ms: 80, look: above, rise: -2, perk: 1}),
		{beat: beat{ms: 70, look: above, rise: 2, sway: -2, perk: -2}, x: 10, lift: 12, holds: wallEdge, hands: pair(23, 21, onWall, 27), feet: pair(41, 53, onWall, 54)},
		{beat: beat{ms: 70, look: above, rise: 1, sway: -2, perk: -2, mouth: cat}, x: 8, lift: 19, holds: wallEdge, hands: pair(21, 10, onWall, 27), feet: pair(36, 46, 54, 45)},
		{beat: beat{ms: 80, sway: -1, mouth: grin}, x: 5, lift: 24, swing: 2, holds: ceilingEdge, hands: pair(16, onCeiling, 57, 15), feet: pair(33, 41, 48, 39)},
		{beat: beat{ms: 70, rise: 1, mouth: grin}, x: 2, lift: 23, swing: 1, holds: ceilingEdge, hands: pair(16, onCeiling, 48, onCeiling), feet: pair(29, 41, 43, 41)},
		suspended(beat{ms: 100, eyes: happy, mouth: grin, rise: 1, sway: -3}),
		suspended(beat{ms: 80, sway: 1, perk: -1}),
	}
	ontoCeiling = []pose{
		{beat: beat{ms: 80, look: above}},
		{beat: beat{ms: 110, look: image.Pt(0, -1), rise: -5, mouth: cat, perk: 1}},
		pose{beat: beat{ms: 50, look: above, rise: 5, mouth: grin, perk: -3}, lift: 7, hands: pair(12, 27, 52, 27)}.paddling(),
		pose{beat: beat{ms: 60, look: above, rise: 2, mouth: grin, perk: -2}, lift: 17, holds: ceilingEdge, hands: pair(14, 11, 50, 11)}.paddling(),
		suspended(beat{ms: 80, eyes: squeeze, mouth: cat, rise: -2}),
		suspended(beat{ms: 100, rise: 3, perk: -2}),
	}
	heldToCeiling = []pose{
		pose{beat: beat{ms: 50, look: image.Pt(0, -1), rise: 12, perk: -3}, lift: 9, pinched: true, hands: pair(13, 30, 51, 30)}.paddling(),
		pose{beat: beat{ms: 50, look: above, rise: 6, perk: -2}, lift: 16, pinched: true, holds: ceilingEdge, hands: pair(14, 15, 50, 15)}.paddling(),
		suspended(beat{ms: 80, eyes: blink, mouth: cat, rise: -2}),
		suspended(beat{ms: 100, rise: 2, perk: -2}),
	}
	sittingDown = []pose{
		{beat: beat{ms: 120, look: image.Pt(0, 1), rise: -2, perk: 1}},
		{beat: beat{ms: 90, rise: 2, mouth: grin, perk: -2}, lift: 3, seated: true, feet: pair(22, 60, 42, 60)},
		{beat: beat{ms: 100, eyes: blink, mouth: cat, rise: -3, perk: 2}, seated: true, feet: pair(20, 63, 44, 63)},
		{beat: beat{ms: 90, eyes: happy, rise: 1, perk: -1}, seated: true, feet: pair(23, 66, 41, 66)},
	}
	intoBar = []pose{
		{beat: beat{ms: 70, eyes: blink, mouth: cat, rise: 2, perk: -1}},
		{beat: beat{ms: 60, eyes: squeeze, mouth: cat, rise: -2, perk: 1}, shrink: .2},
		{beat: beat{ms: 60, eyes: squeeze, mouth: cat, rise: -3, perk: 2}, shrink: .45},
		{beat: beat{ms: 60, eyes: squeeze, mouth: cat, rise: -3, perk: 2}, shrink: .75},
		squeezedIn(beat{ms: 80, eyes: squeeze, mouth: cat, rise: -4, perk: 1}),
		squeezedIn(beat{ms: 90, eyes: happy, rise: 2, perk: -1}),
	}
	heldToBar = append([]pose{
		pose{beat: beat{ms: 50, rise: 10, perk: -2}, lift: 4, pinched: true}.paddling(),
		{beat: beat{ms: 50, eyes: blink, mouth: cat, rise: 5, perk: -1}, pinched: true, shrink: .1},
	}, intoBar[1:]...)
)

// splat is the moment at which the body meets the wall and spreads on it.
func splat(ms int) pose {
	p := clinging(beat{ms: ms, eyes: squeeze, mouth: cat, rise: 3, sway: 1, perk: 2})
	p.x, p.lift, p.feet[0] = 16, 7, image.Pt(47, 57)
	return p
}
