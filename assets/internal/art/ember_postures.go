package main

import "image"

func emberTroupe() troupe {
	held := emberIdle.wide(18).lifted(carried)
	return troupe{draw: emberStriking, idle: emberIdle.ms(join), held: held.ms(join), glance: image.Pt(3, 2), lively: emberPace}
}

func emberPostures() []clip {
	t := emberTroupe()
	return append(t.clips(), emberCheer(), sequence("sleep_pickup",
		emberAsleep.ms(join),
		dozing(crownLowLeft).heated(fading).wide(19).ms(60),
		dozing(crownLowUpright).heated(waning).wide(18).lifted(1).showing(heavy, dot).ms(80),
		bare(3).heated(waning).wide(17.5).lifted(carried+1).showing(heavy, gasp).ms(110),
		bare(4).wide(18).lifted(carried+1).showing(narrow, dot).ms(110),
		t.held))
}

// emberPace cuts each beat of a resting loop into flickers, and a calm one into slow ones.
func emberPace(rest []beat, calm bool) []beat {
	each, ms := 2, 370
	if calm {
		each, ms = 3, 420
	}
	var beats []beat
	for _, b := range rest {
		b.ms, b.rise = ms, 0 // a flame flickers rather than breathes
		for range each {
			beats = append(beats, b)
		}
	}
	return beats
}

// emberHeats go from asleep to jubilant.
var emberHeats = []heat{dim, fading, waning, burning, bright, blazing}

var lowCrowns = []layers{crownLowLeft, crownLowUpright, crownLow}

var emberOmens = map[omen]glyph{
	snoreTiny: emberZTiny, snoreSmall: emberZSmall, snoreBig: emberZBig, gleamSmall: spark, gleam: twinkle,
	loveTiny: emberPip, love: emberHeart, sigh: wispSmall, tune: emberNote, tuneTiny: noteTiny.inked("n", "r", "c", "y"),
}

// emberStriking is Ember's actor. It puts out licks of flame for hands and feet.
func emberStriking(p pose) frame {
	f := bare(p.count)
	if p.glow < 0 || p.holds == ceilingEdge || p.behind != noEdge {
		f.crown = lowCrowns[p.count%len(lowCrowns)]
	}
	f = f.heated(emberHeats[p.glow+3]).showing(p.eyes, p.mouth).looking(p.look.X*2/3, p.look.Y/2).with(p.floating(emberOmens)...)
	f.blushing = p.blush
	if p.behind != noEdge {
		return emberPeeking(f, p)
	}
	f = f.wide(restHalf - float64(min(p.rise, 4))*.4).lifted(p.lift).shifted(p.x + p.swing).leaning(1.5 * float64(p.sway-p.swing))
	if p.holds != noEdge || p.pinched {
		f = f.wide(f.half - 1).stretched(.92).lifted(max(p.lift-1, 0))
	}
	if p.shrink > 0 {
		f = f.scaled(1-.42*p.shrink).wide(f.half+2*p.shrink).stretched(1-.14*p.shrink).looking(0, -round(p.shrink))
	}
	// It burns lower rather than leave its room.
	room := cell - f.lift
	if p.shrink == 1 {
		room = barRows
	}
	f.tall *= min(1, float64(room)/f.height())
	if p.chore > 0 {
		p, f = grilling(p, f)
	}
	f.reaches, f.pressed = p.arms(), p.holds != noEdge
	if p.seated {
		f.reaches = append(f.reaches, p.leg(left))
	}
	if p.seated || p.holds == wallEdge {
		f.reaches = append(f.reaches, p.leg(right))
	}
	drawn := f.facing(p.side()).ms(p.ms)
	if p.seated {
		return drawn.overhanging(legRoom)
	}
	return drawn
}
