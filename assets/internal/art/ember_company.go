package main

import "slices"

func emberCompany() []clip {
	return []clip{
		emberStroke(),
		emberGreet(),
		sequence("arrive", append([]frame{
			still(mote.at(31, 61)).ms(80),
			still(twinkle.at(30, 58)).ms(70),
			still(star.at(28, 54)).ms(80),
			still(pilotLight, mote.at(22, 52), mote.at(41, 50)).ms(150),
		}, kindling()...)...),
		emberGoodbye(),
		emberWarm(right),
		emberWarm(left),
	}
}

func emberStroke() clip {
	basking := func(crown layers, lean float64) flame {
		return ember(crown).wide(22).leaning(lean).heated(bright).flushed().showing(happy, cat)
	}
	return looping("stroke", []frame{
		emberIdle.ms(join),
		flicker(1).showing(narrow, cat).ms(110),
		bare(2).wide(20).showing(happy, cat).ms(120),
		bare(3).wide(21).flushed().showing(happy, cat).ms(130),
	}, []frame{
		basking(crownLowUpright, 0).ms(160),
		basking(crownLowLeft, -3).with(emberPip.at(44, 24)).ms(160),
		basking(crownLowLeft, -5).shifted(-1).with(emberHeart.at(44, 18)).ms(180),
		basking(crownLowUpright, -1).with(emberHeart.at(45, 14)).ms(160),
		basking(crownLow, 3).with(emberHeart.at(46, 10)).ms(160),
		basking(crownLow, 5).shifted(1).with(emberPip.at(47, 7)).ms(180),
	}, []frame{
		basking(crownLowUpright, 1).showing(shut, smile).ms(260),
		basking(crownLowLeft, 0).showing(shut, smile).ms(260),
		basking(crownLowUpright, 0).wide(21).heated(burning).showing(shut, smile).ms(240),
		bare(3).wide(21).flushed().showing(blink, smile).ms(220),
		bare(4).wide(20).flushed().showing(blink, smile).ms(200),
		bare(0).wide(20).flushed().showing(narrow, smile).ms(180),
		flicker(1).flushed().showing(narrow, smile).ms(160),
		flicker(2).flushed().ms(160),
		flicker(3).ms(140),
		flicker(4).ms(140),
		emberIdle.ms(join),
	})
}

// Having no arms, Ember stretches and then waves its whole tip.
func emberGreet() clip {
	wave := []frame{
		bare(2).leaning(7).showing(happy, grin).with(spark.at(54, 12)).ms(130),
		bare(1).leaning(1).showing(happy, grin).with(mote.at(56, 8)).ms(70),
		bare(2).flip().leaning(-7).showing(happy, laugh).with(spark.at(7, 12)).ms(130),
		bare(4).leaning(-1).showing(happy, grin).with(mote.at(6, 8)).ms(70),
	}
	return emberAct("greet", slices.Concat([]frame{
		bare(3).wide(21.5).showing(blink, cat).ms(130),
		bare(4).wide(18).showing(shut, smile).ms(80),
		bare(0).wide(16.5).looking(0, -1).showing(squeeze, cat).ms(130),
		ember(crownStream).wide(16).looking(0, -2).heated(bright).showing(squeeze, gasp).ms(170),
		ember(crownStream).flip().wide(16).looking(0, -2).heated(bright).showing(squeeze, gasp).ms(170),
		bare(2).wide(18).showing(happy, grin).ms(70),
		flicker(3).wide(21).showing(happy, smile).ms(100),
		flicker(4).showing(open, grin).ms(160),
	}, slices.Repeat(wave, 3), []frame{
		bare(3).showing(happy, smile).ms(130),
		bare(4).showing(narrow, smile).ms(90),
	})...)
}

// Ember waves its tip, gathers itself and goes up as a spark.
func emberGoodbye() clip {
	return sequence("goodbye",
		emberIdle.ms(join),
		bare(1).leaning(1).showing(happy, grin).ms(70),
		bare(2).leaning(7).showing(happy, grin).ms(130),
		bare(4).showing(happy, grin).ms(60),
		bare(2).flip().leaning(-7).showing(wink, grin).ms(170),
		bare(3).wide(22).showing(happy, cat).ms(100),
		bare(1).wide(17).scaled(.85).lifted(4).heated(bright).showing(happy, smile).ms(60),
		bare(2).wide(18).scaled(.6).lifted(13).heated(bright).showing(happy, smile).ms(60),
		still(pilot.centred(middle, 29), mote.at(27, 48), mote.at(36, 53)).ms(70),
		still(star.at(28, 22), mote.at(27, 43), mote.at(36, 48)).ms(100),
		still(twinkle.at(30, 21), mote.at(36, 43)).ms(80),
		still(mote.at(31, 20)).ms(80))
}

// Ember turns to a friend and glows at it.
func emberWarm(s side) clip {
	var frames []frame
	for i, k := range []struct {
		heat  heat
		aura  int
		lean  float64
		eyes  eye
		mouth mouth
		props []prop
	}{
		{burning, 0, 0, open, smile, nil},
		{burning, 0, 1, open, smile, nil},
		{burning, 0, 2, open, grin, nil},
		{burning, 0, 3, open, grin, nil},
		{bright, 0, 4, happy, grin, nil},
		{blazing, 1, 4, happy, smile, []prop{mote.at(56, 44)}},
		{blazing, 2, 4, happy, smile, []prop{spark.at(58, 39)}},
		{blazing, 2, 3, happy, cat, []prop{emberPip.at(57, 32)}},
		{blazing, 1, 3, happy, cat, []prop{emberHeart.at(56, 26), mote.at(57, 47)}},
		{blazing, 2, 4, happy, cat, []prop{emberHeart.at(56, 22), spark.at(58, 42)}},
		{blazing, 2, 4, happy, cat, []prop{emberHeart.at(55, 18), spark.at(59, 37)}},
		{blazing, 1, 3, happy, smile, []prop{emberHeart.at(55, 14), mote.at(60, 33)}},
		{blazing, 2, 3, happy, smile, []prop{emberHeart.at(56, 10)}},
		{blazing, 2, 3, happy, smile, []prop{emberPip.at(57, 7)}},
		{blazing, 1, 3, happy, smile, []prop{mote.at(59, 4)}},
		{bright, 0, 2, happy, smile, nil},
		{bright, 0, 2, narrow, smile, nil},
		{burning, 0, 1, open, smile, nil},
		{burning, 0, 0, open, smile, nil},
	} {
		pose := bare(i+1).glancing(1, 0).leaning(k.lean).heated(k.heat).glowing(k.aura).showing(k.eyes, k.mouth).with(k.props...)
		frames = append(frames, pose.facing(s).ms(150))
	}
	return emberAct(s.twin("warm"), frames...)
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
