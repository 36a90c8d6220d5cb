package main

import "image"

func emberPostures() []clip {
	held := emberIdle.wide(18).lifted(carried)
	t := troupe{draw: emberStriking, idle: emberIdle.ms(join), held: held.ms(join), lively: emberPace}
	return append(t.clips(), emberCheer(), sequence("sleep_pickup",
		emberAsleep.ms(join),
		dozing(crownLowLeft).heated(fading).wide(19).ms(60),
		dozing(crownLowUpright).heated(waning).wide(18).lifted(1).showing(heavy, dot).ms(80),
		bare(3).heated(waning).wide(17.5).lifted(carried+1).showing(heavy, gasp).ms(110),
		bare(4).wide(18).lifted(carried+1).showing(narrow, dot).ms(110),
		held.ms(join)))
}

// emberPace cuts each beat of a resting loop into flickers, and a calm one into slow ones.
func emberPace(rest []beat, calm bool) []beat {
	each, ms := 5, 170
	if calm {
		each, ms = 3, 420
	}
	var beats []beat
	for _, b := range rest {
		b.ms = ms
		for range each {
			beats = append(beats, b)
		}
	}
	return beats
}

func emberCheer() clip {
	joy := func(crown layers, lift int, h heat) flame {
		return ember(crown).wide(18.5).lifted(lift).heated(h).showing(happy, laugh).flushed()
	}
	return emberAct("cheer",
		bare(1).showing(wide, grin).ms(130),
		bare(3).wide(22).showing(squeeze, cat).ms(110),
		joy(crownStream, 4, bright).with(spark.at(9, 24), spark.at(52, 22)).ms(70),
		joy(crownFlare, 9, blazing).glowing(1).with(twinkle.at(6, 11), twinkle.at(53, 8), spark.at(3, 42), spark.at(58, 40)).ms(130),
		joy(crownFlare, 8, blazing).flip().glowing(1).with(star.at(3, 5), star.at(52, 3), twinkle.at(1, 42), twinkle.at(58, 40)).ms(170),
		joy(crownRight, 3, bright).with(twinkle.at(4, 9), twinkle.at(55, 7), mote.at(2, 46), mote.at(60, 44)).ms(70),
		bare(3).wide(22).flushed().showing(happy, cat).with(spark.at(4, 15), spark.at(57, 13)).ms(90),
		joy(crownFlare, 4, bright).with(mote.at(4, 21), mote.at(58, 19)).ms(170),
		bare(3).wide(20.5).showing(happy, grin).ms(100),
		bare(4).showing(happy, smile).ms(150))
}

// emberHeats go from asleep to jubilant.
var emberHeats = []heat{dim, fading, waning, burning, bright, blazing}

var lowCrowns = []layers{crownLowLeft, crownLowUpright, crownLow}

var emberOmens = map[omen]glyph{
	snoreTiny: emberZTiny, snoreSmall: emberZSmall, snoreBig: emberZBig, gleamSmall: spark, gleam: twinkle,
	loveTiny: emberPip, love: emberHeart, sigh: wispSmall,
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
		f = f.scaled(1 - .44*p.shrink).wide(f.half + p.shrink).stretched(1 - .16*p.shrink)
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

// grilling is Ember's handiwork: it turns a skewer of dumplings in its own heat.
func grilling(p pose, f flame) (pose, flame) {
	step := p.chore - 1
	if p.shrink > 0 {
		p.hands[0] = p.at(-22, 6)
		return p, f.looking(-1, 0).with(littleSkewer(step, p.hands[0].Sub(image.Pt(1, 2)))...)
	}
	p.hands[0] = p.at(-23, 8)
	if p.holds == ceilingEdge {
		p.hands[0] = p.at(-23, 2)
	}
	return p, f.looking(-1, 0).leaning(f.lean - 4).with(skewer(step, p.hands[0].Sub(image.Pt(0, 3)))...)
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

// emberGlimpses place a flame that is turned down low behind each edge.
var emberGlimpses = map[edge]struct {
	x, lift, lean int
	scale         float64
	face, inward  image.Point
	mitts         [2]image.Point
	skewer        image.Point
}{
	floorEdge:   {0, -5, 0, .66, image.Pt(0, -1), image.Pt(0, -1), pair(16, 60, 42, 60), image.Pt(17, 61)},
	wallEdge:    {23, 16, -7, .6, image.Pt(0, 0), image.Pt(-1, 0), pair(59, 45, 59, 30), image.Pt(41, 44)},
	ceilingEdge: {0, 47, 0, .62, image.Pt(0, 0), image.Pt(0, 1), pair(17, 0, 41, 0), image.Pt(18, 15)},
}

func emberPeeking(f flame, p pose) frame {
	g := emberGlimpses[p.behind]
	sink := g.inward.Mul(max(min(p.rise, 0), -1))
	f = f.scaled(g.scale).wide(20).stretched(.95).shifted(g.x+sink.X).lifted(g.lift-sink.Y).leaning(float64(g.lean)).looking(g.face.X, g.face.Y)
	f.peering = true
	for i, at := range g.mitts {
		if p.tap != 0 && p.tap.index() == i {
			at = at.Add(g.inward.Mul(3))
		}
		f = f.with(mitt.at(at.X, at.Y))
	}
	if p.chore > 0 {
		f = f.with(littleSkewer(p.chore-1, g.skewer)...)
	}
	drawn := f.facing(p.side()).ms(p.ms)
	drawn.picture = drawn.picture.cropped()
	return drawn
}

const mitt glyph = ".oooo. oayyaO oamarO .OOOO."

// dumplings show more or less of their browned side as they turn.
var (
	dumplings = []glyph{
		"..SSSS.. .SWWWbS. SWWWWbyS SWWWWbyS SWWWbyyS .StbbyS. ..SSSS..",
		"..SSSS.. .SWWbmS. SWWWbymS SWWWbyaS SWWbymaS .StbymS. ..SSSS..",
		"..SSSS.. .SWbymS. SWWbymaS SWbymaaS SbymmarS .SymarS. ..SSSS..",
	}
	littleDumplings = []glyph{".SSS. SWWbS SWWyS SWbyS .SSS.", ".SSS. SWbmS SWyaS SbmaS .SSS."}
)
