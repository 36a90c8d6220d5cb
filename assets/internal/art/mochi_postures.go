package main

import "image"

func mochiTroupe() troupe {
	return troupe{
		draw: mochiStriking, idle: mochiIdle.ms(join), held: mochiHeld.ms(join), glance: image.Pt(2, 1),
		// It dwells on each end of a movement, and passes quickly between them.
		holds: map[string][]int{working.name: {1500, 350, 1500, 350, 1500, 350, 1500, 1500}, waiting.name: {1700, 450, 1700, 450}},
	}
}

func mochiPostures() []clip {
	return append(mochiTroupe().clips(), mochiCheer(), sequence("sleep_pickup",
		mochiAsleep.ms(join),
		slumped(27).shaped(pinch).sprigAt(5, 1).ms(50),
		slumped(33).shaped(pinch).sprigAt(3, 1).leafAt(leafFlat).ms(50),
		mochi(38).shaped(peak).sprigAt(2, 1).looking(0, 1).pawsAt(both(pawHang, 7, 8)).showing(shut, dot).leafAt(leafFlat).ms(60),
		hanging(pear, 45, 2).sprigAt(1, 1).showing(heavy, dot).ms(70),
		hanging(drop, 51, 2).showing(heavy, gasp).ms(110),
		hanging(drop, 48, 5).showing(narrow, dot).leafAt(leafFlat).ms(110),
		mochiHeld.ms(join)))
}

// mochiLeaves go from drooping to upright.
var mochiLeaves = []leaf{leafDroop, leafFlat, leafLow, leafRest, leafHigh, leafUp}

var mochiOmens = map[omen]glyph{
	snoreTiny: zTiny, snoreSmall: zSmall, snoreBig: zBig, gleamSmall: glintSmall, gleam: glint,
	loveTiny: heartTiny, love: heartSmall, sigh: steam, tune: note, tuneTiny: noteTiny,
}

// mochiStriking is Mochi's actor.
func mochiStriking(p pose) frame {
	if p.behind != noEdge {
		return mochiPeeking(p)
	}
	d := mochiBody(p).showing(p.eyes, p.mouth).looking(p.look.X, p.look.Y).leaning(round(float64(p.sway) * p.scale())).swinging(p.swing)
	d.shift, d.reaches, d.banded = p.x, mochiReaches(p), p.chore > 0
	if p.blush {
		d.blush = 1
	}
	for i := range 2 {
		if p.hands[i] != (image.Point{}) {
			d.paws[i] = limb{}
		}
		if p.feet[i] != (image.Point{}) {
			d.feet[i] = limb{}
		}
	}
	perk := p.perk
	switch p.holds {
	case wallEdge:
		if !p.mirrored {
			d.sprig.X = min(d.sprig.X, 11-p.x-p.sway) // keeps the leaf off the wall
		}
	case ceilingEdge:
		d.sprig, perk = image.Pt(-2, 3), min(perk-1, -1)
	}
	perk = max(perk, -3)
	d = d.leafAt(mochiLeaves[perk+3]).with(p.floating(mochiOmens)...)
	if d.little {
		d.leaf = littleLeaves[perk+3]
	}
	if p.chore > 0 {
		d = knitting(d, p)
	}
	f := d.facing(p.side()).ms(p.ms)
	if p.seated {
		return f.overhanging(legRoom)
	}
	return f
}

func mochiReaches(p pose) []reach {
	reaches := p.arms()
	for _, s := range []side{left, right} {
		if p.feet[s.index()] != (image.Point{}) {
			reaches = append(reaches, p.leg(s))
		}
	}
	return reaches
}

// mochiBody picks the shape and size for a pose.
func mochiBody(p pose) dough {
	height := restHeight + p.rise
	if p.holds != noEdge || p.pinched {
		height += 2
	}
	if p.holds == wallEdge {
		height++
	}
	d := mochi(height)
	switch {
	case p.pinched && height >= 42:
		d = hanging(pear, height, 0).sprigAt(1, 1)
	case p.pinched:
		d = d.shaped(peak).sprigAt(2, 1).looking(0, 1).pawsAt(both(pawHang, 7, 9))
	case p.holds != noEdge:
		d.shape, d.gap, d.face.Y, d.sprig = egg, 4, 0, image.Pt(4, 1)
		d.volume, d.paws = .96, both(pawRest, 5, min(height-24, 8))
	}
	d.lift, d.pressed = max(p.lift, d.lift), p.holds != noEdge
	if p.seated || p.lift > 0 {
		d.lift = p.lift
	}
	if p.lift > 0 && p.feet == ([2]image.Point{}) {
		d = d.airborne(p.lift)
	}
	if p.shrink == 0 {
		return d
	}
	scale := p.scale()
	d.volume, d.height = scale*scale, round(float64(height)*scale-p.shrink)
	d.sprig.X, d.paws = round(float64(d.sprig.X)*scale), [2]limb{}
	d.feet = both(footStand, round(float64(d.feet[0].x)*scale), 4)
	if d.volume < smallFaceBelow {
		d.shape, d.little, d.face.Y, d.feet = dome, true, 0, both(littleFoot, round(10*scale), 2)
	}
	if p.shrink == 1 {
		d.height = min(d.height, 18)
	}
	return d
}
