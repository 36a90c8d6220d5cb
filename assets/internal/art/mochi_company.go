package main

import "slices"

func mochiCompany() []clip {
	return []clip{mochiStroke(), mochiGreet(), mochiArrive(), mochiGoodbye(), mochiToast(right), mochiToast(left)}
}

func mochiStroke() clip {
	melted := func(height, lean int) dough {
		d := mochi(height).shaped(puddle).leaning(lean).showing(happy, cat).blushing(2).leafAt(leafFlat).sprigAt(6, 1)
		d.gap, d.face.Y, d.paws, d.feet = 5, 0, [2]limb{}, both(footStand, 14, 4)
		return d
	}
	return looping("stroke", []frame{
		mochiIdle.ms(join),
		mochiInhale.showing(narrow, cat).leafAt(leafHigh).ms(110),
		mochi(28).showing(happy, cat).blushing(1).ms(130),
		mochi(26).showing(happy, cat).blushing(1).leafAt(leafLow).ms(150),
		melted(25, 0).leafAt(leafLow).ms(170),
	}, []frame{
		melted(24, 0).ms(180),
		melted(23, -2).with(heartTiny.at(13, 34)).ms(180),
		melted(23, -3).leafAt(leafLow).with(heartSmall.at(11, 28)).ms(220),
		melted(24, -1).leafAt(leafLow).with(heartSmall.at(12, 24)).ms(180),
		melted(23, 2).with(heartSmall.at(13, 20)).ms(180),
		melted(23, 3).leafAt(leafDroop).with(heartTiny.at(13, 17)).ms(220),
	}, []frame{
		melted(24, 0).showing(shut, cat).ms(500),
		melted(25, 0).showing(shut, smile).ms(350),
		mochi(26).showing(blink, smile).blushing(2).leafAt(leafFlat).ms(300),
		mochi(27).showing(blink, smile).blushing(1).leafAt(leafLow).ms(280),
		mochi(28).showing(narrow, smile).blushing(1).leafAt(leafLow).ms(260),
		mochiInhale.blushing(1).ms(300),
		mochiIdle.ms(join),
	})
}

func mochiGreet() clip {
	stretch := func(height, lean int) dough {
		return mochi(height).leaning(lean).looking(0, -2).showing(squeeze, smile).raisingBoth(armHigh, 6, height-11)
	}
	return mochiAct("greet", []frame{
		mochi(26).showing(blink, cat).leafAt(leafHigh).ms(140),
		mochi(32).showing(shut, smile).leafAt(leafFlat).raisingBoth(armOut, 5, 20).ms(80),
		mochi(36).showing(shut, gasp).leafAt(leafFlat).raisingBoth(armRaised, 5, 24).ms(90),
		stretch(39, 0).ms(180),
		stretch(40, -2).leafAt(leafLow).ms(220),
		stretch(39, 0).ms(80),
		stretch(40, 2).leafAt(leafHigh).ms(220),
		mochi(34).showing(happy, grin).leafAt(leafUp).raisingBoth(armOut, 5, 21).ms(70),
		mochi(26).showing(happy, cat).leafAt(leafHigh).ms(110),
		mochiInhale.showing(open, grin).leafAt(leafLow).ms(200),
	}, mochiWave(3), []frame{mochiIdle.showing(happy, smile).ms(200)})
}

// dumpling is Mochi at a share of its size, without limbs.
func dumpling(height int, volume float64) dough {
	d := mochiIdle.swollen(volume).sprigAt(round(5*volume), 0).pawsAt([2]limb{}).feetAt(limb{}, limb{})
	d.height, d.lift = height, 0
	return d
}

func drifting(l leaf, x, y int) *picture { return still(sprig(l, x, y)) }

// The blossom drifts down, and Mochi rises under it like dough.
func mochiArrive() clip {
	return sequence("arrive", slices.Concat([]frame{
		still(glintSmall.at(23, 21)).ms(60),
		still(petal.at(18, 24), petal.at(27, 21), petalEdge.at(25, 29), glint.at(22, 22)).ms(70),
		drifting(leafUp, 26, 30).ms(70),
		drifting(leafHigh, 29, 39).ms(70),
		drifting(leafUp, 33, 48).ms(70),
		drifting(leafHigh, 33, 55).ms(70),
		drifting(leafLow, 32, 59).ms(130),
		dumpling(8, .1).leafAt(leafFlat).ms(70),
		dumpling(13, .24).leafAt(leafFlat).ms(70),
		dumpling(21, .52).leafAt(leafFlat).ms(70),
		mochi(33).swollen(.88).showing(squeeze, cat).leafAt(leafDroop).ms(60),
		mochi(35).airborne(5).showing(happy, grin).leafAt(leafLow).raisingBoth(armRaised, 5, 22).
			with(glint.at(6, 22), glint.at(54, 27), petal.at(16, 16)).ms(170),
		mochi(30).showing(happy, grin).leafAt(leafUp).with(glintSmall.at(6, 21), glintSmall.at(56, 26), petalEdge.at(13, 17)).ms(50),
		mochi(25).showing(happy, cat).leafAt(leafHigh).ms(90),
	}, mochiSettle(open), []frame{mochiIdle.ms(join)})...)
}

// Mochi waves and sinks away under its blossom, which blows off.
func mochiGoodbye() clip {
	return sequence("goodbye", slices.Concat([]frame{mochiIdle.ms(join)}, mochiWave(1), []frame{
		mochi(32).showing(happy, smile).leafAt(leafLow).ms(70),
		dumpling(25, .8).showing(happy, smile).leafAt(leafUp).ms(50),
		dumpling(19, .48).showing(happy, smile).leafAt(leafUp).ms(50),
		dumpling(12, .22).leafAt(leafUp).ms(50),
		dumpling(7, .08).leafAt(leafHigh).ms(50),
		drifting(leafFlat, 34, 52).ms(70),
		drifting(leafLow, 37, 45).ms(70),
		still(petal.at(33, 37), petal.at(43, 34), petalEdge.at(40, 42), glint.at(37, 30)).ms(80),
		still(petalEdge.at(33, 32), petalEdge.at(48, 28), glintSmall.at(40, 26)).ms(80),
	})...)
}

// Mochi turns to a warm friend, browns, and blisters like a rice cake on a grill.
func mochiToast(s side) clip {
	warm := func(height int, volume float64, spread, blister int) dough {
		d := mochi(31).swollen(volume).glancing(1, 0).browned(spread, blister).blushing(min(spread, 2))
		d.height, d.face.Y = height, (height-restHeight)/3
		return d.showing(happy, cat)
	}
	turned := mochiIdle.glancing(1, 0)
	var frames []frame
	for _, k := range []struct {
		pose dough
		ms   int
	}{
		{mochiIdle.looking(2, 0), 80},
		{turned, 350},
		{turned.leaning(3).showing(open, grin).leafAt(leafHigh), 250},
		{warm(30, 1.05, 1, 0).leaning(2), 220},
		{warm(31, 1.12, 2, 0), 220},
		{warm(33, 1.22, 3, 3).leafAt(leafLow), 160},
		{warm(34, 1.28, 3, 5).showing(squeeze, cat), 130},
		{warm(35, 1.32, 3, 8).showing(wide, dot).leafAt(leafUp), 110},
		{warm(34, 1.3, 3, 7).showing(wide, dot).leafAt(leafHigh), 350},
		{warm(34, 1.3, 3, 7).showing(happy, grin).with(steam.at(12, 22), steam.at(35, 11)), 280},
		{warm(34, 1.3, 3, 7).showing(happy, grin).with(steam.flipped().at(11, 17), steam.flipped().at(36, 7)), 280},
		{warm(33, 1.24, 3, 5).showing(shut, gasp).with(steam.at(11, 12), steam.at(36, 3)), 140},
		{warm(31, 1.14, 3, 3).showing(shut, dot).leafAt(leafHigh), 140},
		{warm(28, 1.03, 2, 0).leafAt(leafLow), 260},
		{warm(29, 1, 1, 0), 300},
		{mochiIdle.looking(2, 0).blushing(1).showing(narrow, smile), 160},
	} {
		pose := k.pose.facing(s)
		pose.props = k.pose.props // steam rises from the blister, which stays clear of the blossom
		frames = append(frames, pose.ms(k.ms))
	}
	return mochiAct(s.twin("toast"), frames)
}
