package main

import "image"

// riseStep is how long each picture of a rise is shown.
const riseStep = 45

// rising leads from a peek to the whole creature, which grows as it comes out from behind the edge.
func (t troupe) rising(peek string, s side, steps ...frame) clip {
	var from, to frame
	switch peek {
	case "peek":
		from, to = t.draw(pose{behind: floorEdge}), t.idle
	case "cling_peek":
		from, to = t.draw(pose{behind: wallEdge}.facing(s)), t.draw(clinging(beat{}).facing(s))
	case "hang_peek":
		from, to = t.draw(pose{behind: ceilingEdge}), t.draw(suspended(beat{}))
	}
	c := sequence(s.twin(peek+"_rise"), from.joining())
	for _, f := range steps {
		f.picture, f.ms = f.picture.cropped(), riseStep
		c.frames = append(c.frames, f)
	}
	c.frames = append(c.frames, to.joining())
	return c
}

func mochiRises() []clip {
	t := mochiTroupe()
	growing := func(height int, volume float64, lift int) dough {
		d := dumpling(height, volume)
		d.lift, d.gap, d.sprig = lift, 4, image.Pt(5, 1)
		return d
	}
	gripping := func(paw glyph, out, y int) []prop { return []prop{paw.at(15-out, y), paw.at(42+out, y)} }
	clips := []clip{
		t.rising("peek", right,
			growing(24, .62, -5).sprigAt(6, 3).leafAt(leafLow).looking(0, -1).with(gripping(pawOver, 0, 59)...).ms(0),
			growing(27, .78, -3).sprigAt(6, 2).leafAt(leafFlat).with(gripping(pawOver, 1, 59)...).ms(0),
			growing(30, .93, -1).leafAt(leafLow).with(gripping(pawOver, 1, 59)...).ms(0),
			mochiInhale.leafAt(leafHigh).ms(0)),
		// It peeks upside down, so it rolls over as it drops: the blossom goes round its side.
		t.rising("hang_peek", right,
			growing(24, .62, 45).shaped(egg).sprigAt(9, 24).leafAt(leafDroop).looking(0, -1).with(gripping(pawUnder, 0, 0)...).ms(0),
			growing(27, .75, 39).shaped(egg).sprigAt(17, 16).leafAt(leafFlat).with(gripping(pawUnder, 1, 0)...).ms(0),
			growing(30, .87, 33).shaped(egg).sprigAt(11, 6).leafAt(leafDroop).reaching(pair(16, onCeiling, 48, onCeiling)).ms(0),
			growing(31, .95, 28).shaped(egg).sprigAt(4, 3).leafAt(leafFlat).reaching(pair(16, onCeiling, 48, onCeiling)).ms(0)),
	}
	for _, s := range []side{right, left} {
		// The sprig keeps its side, so on a left wall it has further to go.
		onWall := func(height int, volume float64, lift, x, sprig int) frame {
			d := growing(height, volume, lift).shaped(egg).shifted(x).sprigAt(sprig*int(s), 2).leafAt(leafLow)
			return d.looking(-x/8, 1).facing(s).with(wallPaws(s, lift)...).ms(0)
		}
		clips = append(clips, t.rising("cling_peek", s,
			onWall(25, .6, 14, 22, -6), onWall(28, .72, 12, 19, -4), onWall(30, .85, 10, 16, -2),
			t.draw(nearWall.facing(s))))
	}
	return clips
}

// nearWall is the last step before the clinging pose.
var nearWall = func() pose {
	p := clinging(beat{perk: -1})
	p.x += 2
	return p
}()

// wallPaws are on their way from where the peek has them to where the clinging pose has.
func wallPaws(s side, lift int) []prop {
	paws := []prop{pawRound.at(58, 59-lift), pawRound.at(58, 25)}
	if s == right {
		return paws
	}
	for i := range paws {
		paws[i].art = pawRound.flipped()
	}
	return opposite(paws)
}

func emberRises() []clip {
	t := emberTroupe()
	growing := func(crown layers, scale float64, lift int) flame {
		return ember(crown).scaled(scale).lifted(lift)
	}
	gripping := func(out, y int) []prop { return []prop{mitt.at(16-out, y), mitt.at(42+out, y)} }
	arms := func(f flame) flame { f.pressed = true; return f.reaching(pair(17, onCeiling, 47, onCeiling)) }
	clips := []clip{
		t.rising("peek", right,
			growing(crownLowLeft, .76, -4).wide(20).with(gripping(0, 60)...).ms(0),
			growing(crownSpent, .84, -3).with(gripping(1, 60)...).ms(0),
			growing(crownRising, .93, -1).with(gripping(1, 60)...).ms(0),
			bare(1).wide(18.5).ms(0)),
		t.rising("hang_peek", right,
			growing(crownLowUpright, .75, 41).wide(18).stretched(.8).with(gripping(-3, 0)...).ms(0),
			growing(crownLow, .8, 36).wide(18.5).stretched(.9).with(gripping(-1, 0)...).ms(0),
			arms(growing(crownLowLeft, .88, 31).wide(18).stretched(.82)).ms(0),
			arms(growing(crownLowLeft, .95, 26).wide(18).stretched(.88)).ms(0)),
	}
	for _, s := range []side{right, left} {
		onWall := func(crown layers, scale float64, lift, x int) frame {
			f := growing(crown, scale, lift).shifted(x).leaning(-5).looking(-x/10, 0)
			return f.with(mitt.at(58, 60-lift), mitt.at(58, 14+lift)).facing(s).ms(0)
		}
		clips = append(clips, t.rising("cling_peek", s,
			onWall(crownLowLeft, .75, 14, 22), onWall(crownLowUpright, .83, 12, 19), onWall(crownSpent, .9, 10, 16),
			t.draw(nearWall.facing(s))))
	}
	return clips
}
