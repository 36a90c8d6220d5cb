package main

import "slices"

func mochiMotion() []clip {
	pinched := mochi(31).shaped(pinch).sprigAt(3, 1).looking(0, -1)
	pinched.height = 33
	peaked := mochi(38).shaped(peak).sprigAt(2, 1).looking(0, 1).pawsAt(both(pawRest, 7, 8))
	return []clip{
		sequence("pickup",
			mochiIdle.ms(join),
			pinched.showing(wide, dot).leafAt(leafLow).ms(40),
			peaked.showing(wide, dot).leafAt(leafFlat).ms(50),
			hanging(pear, 45, 2).sprigAt(1, 1).showing(wide, gasp).ms(50),
			hanging(drop, 51, 2).showing(wide, dot).ms(60),
			hanging(drop, 47, 6).showing(open, dot).leafAt(leafFlat).ms(80),
			mochiHeld.ms(join)),
		sequence("held", dangle(0, smile, leafDroop, leafDroop)...),
		mochiTrail("held_left", left),
		mochiTrail("held_right", right),
		sequence("put_down", slices.Concat([]frame{
			mochiHeld.ms(join),
			hanging(pear, 44, 2).sprigAt(1, 1).leafAt(leafFlat).ms(40),
			peaked.ms(50),
			pinched.showing(narrow, smile).leafAt(leafHigh).ms(40),
			mochi(24).showing(blink, cat).leafAt(leafUp).ms(100),
			mochi(27).showing(blink, cat).ms(50),
		}, mochiSettle(open), []frame{mochiIdle.ms(join)})...),
		mochiFall(),
		sequence("land", slices.Concat([]frame{
			mochi(26).showing(squeeze, gasp).leafAt(leafUp).ms(30),
			mochi(20).showing(squeeze, cat).leafAt(leafHigh).ms(70),
			mochi(22).showing(squeeze, cat).leafAt(leafFlat).ms(70),
			mochi(28).showing(blink, dot).leafAt(leafDroop).ms(40),
			mochi(34).showing(open, dot).leafAt(leafFlat).ms(90),
			mochi(30).showing(open, dot).leafAt(leafHigh).ms(40),
			mochi(26).showing(blink, cat).leafAt(leafUp).ms(90),
		}, mochiSettle(open), []frame{mochiIdle.ms(join)})...),
		mochiWalk(right),
		mochiWalk(left),
	}
}

// dangle is the held loop: the belly bobs and the feet paddle under a fixed blossom.
func dangle(swing int, m mouth, leaves ...leaf) []frame {
	rise := max(swing, -swing) / 8
	var frames []frame
	for i, beat := range []struct{ sag, l, r int }{{0, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 0, 1}} {
		d := hanging(drop, 49+beat.sag-rise, 4-beat.sag+rise).swinging(swing).showing(open, m).leafAt(leaves[i%2])
		d.feet[0].up += beat.l
		d.feet[1].up += beat.r
		frames = append(frames, d.ms(400))
	}
	return frames
}

// mochiTrail is the held loop with the belly left behind, by three degrees.
func mochiTrail(name string, s side) clip {
	swings, mouths := []int{3, 7, 11}, []mouth{smile, grin, laugh}
	leaves := [][]leaf{{leafDroop, leafDroop}, {leafFlat, leafDroop}, {leafFlat, leafLow}}
	return posed(name, len(swings), func(pose int) []frame {
		return dangle(swings[pose]*int(s), mouths[pose], leaves[pose]...)
	})
}

func mochiFall() clip {
	flail := func(height, l, r int) dough {
		d := mochi(height).airborne(5).showing(squeeze, gasp)
		return d.feetAt(limb{footDangle, 7, 7 + l}, limb{footDangle, 7, 7 + r})
	}
	// The lead-in is half way from both the idle and the held pose.
	noticing := mochi(38).airborne(3).showing(wide, dot).leafAt(leafFlat).raisingBoth(armOut, 4, 22)
	return looping("fall", []frame{noticing.ms(80)}, []frame{
		flail(36, 1, 0).leafAt(leafUp).raising(left, armHigh, 5, 27).raising(right, armRaised, 5, 22).with(sweat.at(7, 22)).ms(90),
		flail(37, 0, 0).leafAt(leafHigh).raisingBoth(armRaised, 5, 24).with(sweat.at(8, 17)).ms(90),
		flail(36, 0, 1).leafAt(leafUp).raising(left, armRaised, 5, 22).raising(right, armHigh, 5, 27).with(sweat.at(9, 12)).ms(90),
		flail(37, 0, 0).leafAt(leafHigh).raisingBoth(armRaised, 5, 24).with(bubbleSmall.at(10, 9)).ms(90),
	}, nil)
}

// mochiWalk is a waddle of 20 pixels. A planted foot moves back in the cell by
// exactly the step, and the contact frame takes none, so starting does not slide either.
func mochiWalk(s side) clip {
	// The rear foot's x counts backwards.
	planted := func(x int) limb { return limb{footStand, x, 4} }
	c := clip{name: s.twin("walk"), contact: []int{0}}
	for _, k := range []struct {
		step, height, lift, lean int
		leaf                     leaf
		rear, front              limb
	}{
		{0, 29, 1, 1, leafRest, planted(10), planted(10)},
		{2, 29, 2, 0, leafLow, planted(12), limb{footStep, 13, 6}},
		{3, 31, 2, 1, leafLow, planted(15), limb{footStep, 16, 7}},
		{4, 29, 1, 2, leafHigh, limb{footDangle, 16, 6}, planted(15)},
		{4, 29, 2, 3, leafRest, limb{footDangle, 11, 5}, planted(11)},
		{4, 31, 2, 3, leafLow, planted(7), planted(7)},
		{3, 30, 2, 2, leafRest, planted(10), limb{footDangle, 9, 5}},
	} {
		d := mochi(k.height).swollen(float64(max(k.height, restHeight)) / restHeight).leaning(k.lean).leafAt(k.leaf)
		d = d.looking(3, 0).feetAt(k.rear, k.front)
		d.lift = k.lift
		// Each paw swings against the foot below it.
		d.paws = [2]limb{{pawRest, 6 - (k.rear.x-10)/3, 8}, {pawRest, 11 - (k.front.x-10)/3, 8}}
		c.frames = append(c.frames, d.facing(s).ms(82).advancing(k.step))
	}
	return c
}
