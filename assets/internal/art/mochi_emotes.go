package main

import "slices"

func mochiEmotes() []clip {
	return []clip{
		mochiSquish(), mochiHeart(), mochiBounce(), mochiSurprise(), mochiDance(),
		mochiAct("wave", mochiWave(3), []frame{mochiIdle.showing(happy, smile).ms(160)}),
	}
}

// Each bounce is about half the last.
func mochiSquish() clip {
	return mochiAct("squish", []frame{
		mochi(25).showing(blink, cat).leafAt(leafHigh).ms(40),
		mochi(20).showing(squeeze, cat).leafAt(leafUp).ms(60),
		mochi(21).showing(squeeze, cat).leafAt(leafRest).ms(90),
		mochi(28).showing(squeeze, grin).leafAt(leafFlat).ms(40),
		mochi(37).airborne(4).showing(open, grin).leafAt(leafDroop).ms(90),
		mochi(33).airborne(5).showing(open, grin).ms(70),
		mochi(30).showing(happy, grin).leafAt(leafHigh).ms(40),
		mochi(25).showing(happy, cat).leafAt(leafUp).ms(90),
	}, mochiSettle(happy))
}

func mochiHeart() clip {
	hug := func(d dough, lean int) dough {
		return d.showing(happy, smile).looking(0, -1).blushing(1).leaning(lean).
			pawsAt(both(pawRest, 8, 8)).with(heartMedium.at(27, 52))
	}
	return mochiAct("heart", []frame{
		mochi(26).showing(blink, cat).leafAt(leafHigh).ms(90),
		mochiIdle.looking(0, -1).showing(happy, smile).leafAt(leafLow).with(heartSmall.at(29, 54)).ms(60),
		hug(mochi(32).swollen(1.05), 0).leafAt(leafLow).with(heartTiny.at(18, 25)).ms(90),
		hug(mochiInhale, -1).leafAt(leafHigh).with(heartMedium.at(14, 19)).ms(90),
		hug(mochiInhale, -2).with(heartBig.at(12, 15), heartTiny.at(29, 20)).ms(150),
		hug(mochiInhale, -1).with(heartBig.at(12, 13), heartSmall.at(29, 16)).ms(130),
		hug(mochiInhale, 1).leafAt(leafHigh).with(heartBig.at(13, 11), heartSmall.at(30, 13)).ms(130),
		hug(mochiInhale, 2).with(heartBig.at(14, 9), heartSmall.at(30, 10)).ms(150),
		hug(mochiInhale, 1).with(heartBig.at(14, 7), heartSmall.at(29, 7)).ms(130),
		hug(mochiInhale, 0).leafAt(leafLow).with(heartBurst.at(14, 6), heartTiny.at(30, 5)).ms(100),
		mochi(28).showing(happy, cat).blushing(1).with(heartSmall.at(29, 55), glintSmall.at(31, 3)).ms(90),
		mochiIdle.showing(happy, smile).with(heartTiny.at(30, 55)).ms(90),
		mochiIdle.showing(narrow, smile).ms(60),
	})
}

func mochiBounce() clip {
	return mochiAct("bounce", []frame{
		mochi(26).leafAt(leafHigh).ms(60),
		mochi(22).showing(squeeze, cat).leafAt(leafHigh).ms(130),
		mochi(30).showing(squeeze, grin).leafAt(leafFlat).ms(30),
		mochi(38).airborne(5).showing(open, grin).leafAt(leafDroop).ms(50),
		mochi(35).airborne(13).showing(open, grin).leafAt(leafDroop).raisingBoth(armOut, 5, 20).ms(60),
		mochi(32).airborne(18).showing(happy, laugh).leafAt(leafFlat).raisingBoth(armRaised, 5, 21).ms(80),
		mochi(30).airborne(20).looking(0, -1).showing(happy, laugh).raisingBoth(armRaised, 5, 21).ms(110),
		mochi(32).airborne(16).showing(happy, grin).leafAt(leafHigh).raisingBoth(armHigh, 5, 26).ms(70),
		mochi(36).airborne(7).showing(open, grin).leafAt(leafUp).raisingBoth(armRaised, 4, 24).ms(50),
		mochi(27).showing(blink, cat).leafAt(leafUp).ms(30),
		mochi(22).showing(squeeze, cat).leafAt(leafLow).ms(90),
		mochi(34).airborne(4).showing(happy, grin).leafAt(leafDroop).ms(60),
		mochi(31).airborne(8).showing(happy, grin).leafAt(leafLow).ms(100),
		mochi(33).airborne(4).showing(happy, smile).leafAt(leafUp).ms(60),
		mochi(25).showing(happy, cat).leafAt(leafHigh).ms(90),
	}, mochiSettle(happy))
}

// mochiWave lifts the left arm, where the leaf is not in the way, waves and lowers it.
func mochiWave(times int) []frame {
	glad := mochiInhale.showing(happy, grin)
	low := mochiIdle.showing(open, grin).leaning(1).lifting(left)
	mid := glad.leaning(2).raising(left, armRaised, 5, 23)
	return slices.Concat(
		[]frame{low.ms(70), mid.leafAt(leafHigh).ms(60)},
		slices.Repeat([]frame{
			glad.leaning(3).raising(left, armHigh, 4, 27).with(swish.at(7, 30)).ms(130),
			mid.ms(50),
			glad.leaning(1).leafAt(leafLow).raising(left, armRaised, 6, 20).ms(110),
			mid.ms(50),
		}, times),
		[]frame{low.showing(happy, smile).ms(80)})
}

func mochiSurprise() clip {
	startled := func(d dough) dough { return d.showing(wide, gasp).leafAt(leafUp) }
	return mochiAct("surprise", []frame{
		mochi(25).showing(blink, dot).leafAt(leafHigh).ms(70),
		startled(mochi(38).airborne(5)).leafAt(leafFlat).raisingBoth(armOut, 5, 23).with(startle.at(9, 15)).ms(60),
		startled(mochi(34).airborne(9)).raisingBoth(armRaised, 5, 22).with(startle.at(8, 12)).ms(90),
		startled(mochi(33).airborne(8)).raisingBoth(armRaised, 5, 21).with(startle.at(6, 12)).ms(220),
		startled(mochi(34).airborne(4)).raisingBoth(armHigh, 5, 26).with(startle.at(6, 15)).ms(60),
		mochi(26).showing(wide, dot).leafAt(leafHigh).with(startle.at(6, 24)).ms(80),
		mochiInhale.showing(wide, dot).leafAt(leafLow).ms(300),
		mochiIdle.showing(blink, dot).with(sweat.at(11, 29)).ms(90),
		mochiIdle.showing(open, dot).with(sweat.at(10, 31)).ms(140),
		mochi(28).showing(blink, soft).with(sweat.at(9, 34)).ms(160),
		mochi(27).showing(blink, soft).leafAt(leafLow).with(sweat.at(7, 38)).ms(240),
		mochi(28).showing(narrow, smile).ms(80),
	})
}

func mochiDance() clip {
	// A beat is a dip, then a sway on one foot, while a note rises on the other side.
	beat := func(s side, e eye) []frame {
		sway := func(height, lean, kick int) dough {
			d := mochi(height).swollen(1.02).leaning(lean).looking(lean/2, -1).showing(e, grin)
			d.lift = 2
			return d.feetAt(limb{footStepLeft, 13, 5 + kick}, limb{footStand, 10, 4}).
				pawsAt([2]limb{{}, {pawRest, 9, 8}})
		}
		lag, swing, tune := leafHigh, leafLow, note
		if s == left {
			lag, swing, tune = leafLow, leafHigh, note.inked("n", "R", "c", "p")
		}
		return []frame{
			mochi(26).showing(happy, cat).leafAt(leafHigh).ms(100),
			sway(30, 2, 1).raising(left, armRaised, 4, 20).leafAt(lag).with(tune.at(5, 26)).facing(s).ms(80),
			sway(31, 4, 3).raising(left, armHigh, 5, 25).with(tune.at(4, 21)).facing(s).ms(100),
			sway(31, 3, 3).raising(left, armHigh, 5, 24).leafAt(swing).with(tune.at(5, 17)).facing(s).ms(110),
			sway(29, 1, 1).raising(left, armRaised, 4, 20).with(tune.at(4, 14)).facing(s).ms(70),
		}
	}
	return mochiAct("dance", beat(right, happy), beat(left, happy), beat(right, open), beat(left, happy), []frame{
		mochi(24).showing(squeeze, cat).leafAt(leafHigh).ms(110),
		mochi(35).airborne(5).showing(happy, laugh).leafAt(leafFlat).raisingBoth(armRaised, 5, 22).
			with(glintSmall.at(9, 22), glintSmall.at(53, 28)).ms(80),
		mochi(32).airborne(8).showing(wink, laugh).raisingBoth(armHigh, 5, 26).
			with(glint.at(6, 16), glint.at(55, 23)).ms(240),
		mochi(33).airborne(4).showing(happy, grin).leafAt(leafUp).raisingBoth(armOut, 5, 21).
			with(glintSmall.at(6, 15), glintSmall.at(57, 22)).ms(60),
		mochi(25).showing(happy, cat).leafAt(leafHigh).ms(90),
	}, mochiSettle(happy))
}

func mochiCheer() clip {
	joy := func(height, lift int) dough { return mochi(height).airborne(lift).showing(happy, laugh).blushing(1) }
	return mochiAct("cheer", []frame{
		mochiInhale.showing(wide, grin).leafAt(leafHigh).ms(140),
		mochi(23).showing(squeeze, cat).leafAt(leafHigh).ms(110),
		joy(37, 6).leafAt(leafDroop).raisingBoth(armRaised, 5, 24).with(petalEdge.at(10, 20), petalEdge.at(53, 24)).ms(60),
		joy(33, 13).leafAt(leafFlat).raisingBoth(armHigh, 5, 27).with(petal.at(8, 10), petal.at(55, 12), glintSmall.at(20, 7)).ms(90),
		joy(31, 15).raisingBoth(armHigh, 6, 26).with(petal.at(4, 7), petal.at(57, 8), glint.at(17, 3), glintSmall.at(4, 36), glintSmall.at(58, 38)).ms(190),
		joy(35, 7).leafAt(leafUp).raisingBoth(armRaised, 5, 24).with(petalEdge.at(3, 12), petalEdge.at(58, 13), glintSmall.at(18, 4), glint.at(2, 38), glint.at(57, 40)).ms(60),
		mochi(24).showing(happy, cat).blushing(1).leafAt(leafUp).with(petal.at(4, 20), petal.at(56, 21)).ms(90),
		joy(33, 6).leafAt(leafFlat).raisingBoth(armHigh, 5, 27).with(petalEdge.at(3, 28), petalEdge.at(58, 29)).ms(170),
		mochi(26).showing(happy, grin).blushing(1).leafAt(leafHigh).with(petal.at(2, 37), petal.at(58, 38)).ms(90),
	}, mochiSettle(happy))
}
