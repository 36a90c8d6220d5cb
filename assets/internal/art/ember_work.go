package main

import "image"

// grilling is Ember's handiwork: it turns a skewer of dumplings in its own heat.
func grilling(p pose, f flame) (pose, flame) {
	step := p.chore - 1
	if p.shrink > 0 {
		p.hands[0] = p.at(-22, 6)
		return p, f.looking(-1, 0).with(littleSkewer(step, p.hands[0].Sub(image.Pt(1, 2)))...)
	}
	p.hands[0] = p.at(-23, 8)
	if p.holds == ceilingEdge {
		p.hands[0] = p.at(-22, 6)
	}
	return p, f.looking(-1, 0).leaning(f.lean - 2).with(p.turning(skewer(step, p.hands[0].Sub(image.Pt(0, 3)))...)...)
}

// skewer stands on a hand, and tips towards the flame and away again.
func skewer(step int, hand image.Point) []prop {
	tilt := []int{-1, 0, 1, -1}[step]
	props := []prop{glyph("s s s").at(hand.X+3*tilt/2, hand.Y-26), glyph("s s s s S").at(hand.X-1+tilt/2, hand.Y-5)}
	for i := range 3 {
		props = append(props, dumplings[(step+i)%len(dumplings)].centred(hand.X+tilt*i, hand.Y-11-6*i))
	}
	return props
}

func littleSkewer(step int, hand image.Point) []prop {
	tilt := []int{-1, 0, 1, 0}[step]
	props := []prop{glyph("s s s").at(hand.X, hand.Y-3), glyph("s s").at(hand.X+tilt, hand.Y-13)}
	for i := range 2 {
		props = append(props, littleDumplings[(step+i)%2].centred(hand.X+tilt*i, hand.Y-7-4*i))
	}
	return props
}

// dumplings show more or less of their browned side as they turn.
var (
	dumplings = []glyph{
		"..SSSS.. .SWWWbS. SWWWWbyS SWWWWbyS SWWWbyyS .StbbyS. ..SSSS..",
		"..SSSS.. .SWWbmS. SWWWbymS SWWWbyaS SWWbymaS .StbymS. ..SSSS..",
		"..SSSS.. .SWbymS. SWWbymaS SWbymaaS SbymmarS .SymarS. ..SSSS..",
	}
	littleDumplings = []glyph{".SSS. SWWbS SWWyS SWbyS .SSS.", ".SSS. SWbmS SWyaS SbmaS .SSS."}
)
