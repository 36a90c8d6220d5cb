package main

import "slices"

func emberTouch() []clip { return []clip{emberGiggle(), emberDizzy(), emberPout()} }

// emberGiggle crackles: each laugh throws a spark.
func emberGiggle() clip {
	stifling := func(beat int, half, lean float64) frame {
		return bare(beat).wide(half).leaning(lean).flushed().showing(happy, cat).ms(70)
	}
	laughing := func(s side) []frame {
		return []frame{
			ember(crownFlare).wide(18).lifted(3).leaning(5).heated(bright).flushed().showing(squeeze, laugh).with(twinkle.at(53, 18), spark.at(9, 24)).facing(s).ms(100),
			bare(3).wide(21).leaning(2).flushed().showing(squeeze, grin).with(spark.at(56, 12), mote.at(7, 18)).facing(s).ms(80),
		}
	}
	return emberAct("giggle", slices.Concat(
		[]frame{bare(3).wide(22).showing(squeeze, cat).ms(90)},
		slices.Repeat([]frame{stifling(0, 19, -2), stifling(2, 20, 2)}, 3),
		slices.Repeat(slices.Concat(laughing(left), laughing(right)), 2),
		[]frame{flicker(3).flushed().showing(happy, grin).ms(180), flicker(4).showing(happy, smile).ms(160)})...)
}

func emberDizzy() clip {
	stars := dizzyStar.inked("T", "r")
	var reeling []frame
	for i, k := range []struct {
		crown      layers
		half, lean float64
	}{{crownLowLeft, 19, -9}, {crownLowLeft, 20.5, -5}, {crownLowUpright, 20.5, 3}, {crownLow, 19, 9}, {crownLow, 18.5, 4}, {crownLowUpright, 18.5, -5}} {
		f := ember(k.crown).wide(k.half).leaning(k.lean).showing(whirl+eye(i%2), wobble)
		reeling = append(reeling, f.with(circling(i, 32, 14, stars, spark)...).ms(130))
	}
	shake := func(s side) frame { return bare(2).turned(.35).leaning(-5).showing(squeeze, dot).facing(s).ms(60) }
	return emberAct("dizzy", slices.Concat(
		[]frame{bare(3).wide(21).showing(squeeze, wobble).with(spark.at(22, 16), spark.at(41, 14)).ms(90)},
		reeling, reeling, reeling[:4],
		[]frame{ember(crownLow).wide(22).heated(waning).showing(squeeze, wobble).with(mote.at(11, 16), mote.at(52, 14)).ms(240)},
		slices.Repeat([]frame{shake(left), shake(right)}, 2),
		[]frame{flicker(3).showing(wide, dot).ms(200), flicker(4).showing(blink, smile).ms(100)})...)
}

// emberPout flares, and then smoulders with its face turned away.
func emberPout() clip {
	smouldering := func(crown layers, turn float64, e eye) flame {
		return ember(crown).wide(21).heated(waning).turned(turn).leaning(3).flushed().showing(e, frown)
	}
	return looping("pout", []frame{
		emberIdle.ms(join),
		bare(3).wide(21.5).showing(squeeze, frown).ms(90),
		ember(crownFlare).wide(18).heated(bright).showing(cross, frown).with(lick.at(6, 20), lick.at(54, 18)).ms(160),
		ember(crownFlare).flip().showing(cross, frown).with(spark.at(6, 14), spark.at(55, 12)).ms(200),
		bare(3).wide(20).showing(cross, frown).with(mote.at(7, 9), mote.at(55, 7)).ms(160),
		smouldering(crownLowUpright, -.25, shut).with(wispTiny.at(37, 18)).ms(280),
	}, []frame{
		smouldering(crownLow, -.45, shut).looking(0, -1).with(wispSmall.at(40, 17)).ms(450),
		smouldering(crownLowUpright, -.45, shut).looking(0, -1).with(wisp.at(38, 7)).ms(450),
		smouldering(crownLowLeft, -.15, cross).with(wispSmall.flipped().at(39, 4)).ms(600),
		smouldering(crownLowUpright, -.45, shut).looking(0, -1).with(wispTiny.at(40, 2)).ms(300),
	}, []frame{
		bare(3).wide(20).turned(-.15).showing(narrow, dot).ms(90),
		flicker(4).flushed().showing(happy, smile).ms(130),
		emberIdle.ms(join),
	})
}
