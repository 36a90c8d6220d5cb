package main

import "image"

// A carried ball is drawn by the program, with the middle of its bottom on the middle of
// the cell. Both creatures keep their hands at its sides in every frame.
var ballArms = []reach{{from: image.Pt(17, 42), to: image.Pt(22, 27)}, {from: image.Pt(47, 42), to: image.Pt(42, 27)}}

// The pace of a run and of a carry: about 130 and 70 pixels a second.
const (
	runFrame   = 55
	carryFrame = 60
)

var runSteps = []int{0, 7, 10, 10, 10, 6}

func paced(name string, ms int, steps []int, draw func(i int) frame) clip {
	c := clip{name: name, contact: []int{0}}
	for i, step := range steps {
		f := draw(i).advancing(step)
		f.ms = ms
		c.frames = append(c.frames, f)
	}
	return c
}

func mochiBall(s side) []clip {
	ahead := func(height, lean int, l leaf) dough {
		return mochi(height).looking(4, 0).leaning(lean).leafAt(l).showing(open, grin).pawsAt([2]limb{{pawRest, 4, 8}, {pawRest, 12, 8}})
	}
	flying := func(d dough, lift, rear, front int) dough {
		d.lift, d.shape = lift, egg
		return d.feetAt(limb{footStepLeft, 12, lift + rear + 1}, limb{footStep, 11, lift + front + 1})
	}
	bounds := []dough{
		ahead(27, 3, leafRest),
		flying(ahead(32, 6, leafFlat), 2, 3, 5),
		flying(ahead(30, 5, leafDroop), 6, 4, 5).with(huff.at(4, 57)),
		flying(ahead(28, 3, leafLow), 8, 5, 4).with(huffSmall.at(0, 55)),
		flying(ahead(30, 1, leafHigh), 5, 5, 2),
		ahead(25, 2, leafUp).pawsAt([2]limb{}),
	}
	run := paced(s.twin("ball_run"), runFrame, runSteps, func(i int) frame { return bounds[i].facing(s).ms(0) })

	planted := func(x int) limb { return limb{footStand, x, 4} }
	feet := [][2]limb{
		{planted(10), planted(10)}, {planted(15), {footStep, 13, 6}}, {{footDangle, 16, 6}, {footStep, 16, 6}},
		{{footDangle, 11, 5}, planted(13)}, {planted(5), planted(8)}, {planted(10), {footDangle, 7, 5}},
	}
	carry := paced(s.twin("ball_carry"), carryFrame, []int{0, 5, 5, 5, 5, 5}, func(i int) frame {
		lift := []int{1, 2, 3, 1, 2, 2}[i]
		d := mochi(29).swollen(1.03).looking(3, 0).showing(happy, grin).sprigAt(12, 5).leafAt([]leaf{leafFlat, leafDroop, leafFlat}[i%3])
		d.height, d.lift, d.feet = 32-lift, lift, feet[i]
		d.reaches, d.paws = ballArms, [2]limb{}
		return d.facing(s).ms(0)
	})

	crouch := func(lean, x int) frame {
		return mochi(23).looking(4, 0).leaning(lean).shifted(x).showing(wide, cat).leafAt(leafHigh).facing(s).ms(70)
	}
	pounce := mochiAct(s.twin("ball_pounce"), []frame{
		crouch(3, -2), crouch(-1, -3), crouch(3, -2),
		flying(ahead(36, 7, leafDroop), 5, 2, 3).reaching(pair(0, 0, 57, 34)).facing(s).ms(60),
		flying(ahead(31, 5, leafFlat), 14, 5, 4).showing(open, laugh).reaching(pair(0, 0, 59, 35)).facing(s).ms(100),
		flying(ahead(31, 5, leafUp), 6, 6, 2).shifted(3).looking(0, 2).reaching(pair(0, 0, 59, 51)).facing(s).ms(50),
		mochi(22).shifted(2).looking(3, 0).showing(squeeze, cat).leafAt(leafHigh).facing(s).ms(100),
		mochi(31).looking(1, 0).showing(happy, grin).leafAt(leafLow).facing(s).ms(80),
	})
	toss := mochiAct(s.twin("ball_toss"), []frame{
		ahead(26, -4, leafHigh).showing(open, cat).facing(s).ms(60),
		ahead(24, -7, leafRest).shifted(-1).showing(squeeze, cat).facing(s).ms(90),
		flying(ahead(35, 8, leafFlat), 3, 2, 3).showing(squeeze, grin).with(glint.at(56, 33)).facing(s).ms(80),
		flying(ahead(31, 5, leafHigh), 4, 3, 3).showing(happy, laugh).with(glintSmall.at(59, 31)).facing(s).ms(90),
		mochi(27).looking(2, 0).showing(happy, smile).leafAt(leafUp).facing(s).ms(80),
	})
	return []clip{run, carry, pounce, toss}
}

func emberBall(s side) []clip {
	ahead := func(crown layers, half, lean float64, lift int) flame {
		return ember(crown).wide(half).leaning(lean).lifted(lift).turned(.4).showing(open, grin)
	}
	bounds := []flame{
		ahead(crownRising, 20, -2, 0),
		ahead(crownSwept, 18, -3, 2),
		ahead(crownSwept, 19, -9, 5).with(lick.at(5, 44)),
		ahead(crownLeft, 20, -12, 7).with(spark.at(2, 41), lick.at(6, 12)),
		ahead(crownSwept, 19, -7, 4).with(mote.at(0, 38), spark.at(2, 10)),
		ahead(crownSpent, 22, -3, 0).with(mote.at(0, 8)),
	}
	run := paced(s.twin("ball_run"), runFrame, runSteps, func(i int) frame { return bounds[i].facing(s).ms(0) })

	// It burns low under the ball.
	carry := paced(s.twin("ball_carry"), carryFrame, []int{0, 4, 6, 6, 6, 3}, func(i int) frame {
		lift := []int{0, 1, 3, 4, 2, 0}[i]
		f := ember(lowCrowns[i%3]).wide([]float64{20, 19, 19, 19.5, 19, 21}[i]).lifted(lift).turned(.25).showing(happy, grin)
		f.tall = float64(37-lift) / f.height()
		f.reaches = ballArms
		return f.facing(s).ms(0)
	})

	act := func(name string, poses []flame, ms ...int) clip {
		var frames []frame
		for i, f := range poses {
			frames = append(frames, f.facing(s).ms(ms[i]))
		}
		return emberAct(s.twin(name), frames...)
	}
	crouch := func(crown layers, lean float64) flame {
		return ahead(crown, 22, lean, 0).shifted(-2).showing(wide, cat)
	}
	pounce := act("ball_pounce", []flame{
		crouch(crownLow, 2), crouch(crownLowLeft, -4), crouch(crownLow, 2),
		ahead(crownSwept, 17.5, 5, 4).reaching(pair(0, 0, 57, 36)),
		ahead(crownSwept, 20, -5, 13).shifted(2).showing(open, laugh).reaching(pair(0, 0, 59, 37)).with(lick.at(12, 52)),
		ahead(crownStream, 18.5, -5, 5).shifted(3).reaching(pair(0, 0, 59, 52)).with(spark.at(10, 47)),
		ahead(crownFlare, 23, 2, 0).shifted(2).showing(squeeze, cat).with(spark.at(3, 54), spark.at(60, 54)),
		bare(4).wide(18.5).showing(happy, grin).with(mote.at(3, 48), mote.at(60, 48)),
	}, 70, 70, 70, 60, 100, 50, 100, 80)
	toss := act("ball_toss", []flame{
		ahead(crownSpent, 20.5, -5, 0).showing(open, cat),
		ahead(crownLeft, 22, -10, 0).shifted(-1).showing(squeeze, cat),
		ahead(crownRight, 17.5, 11, 3).shifted(2).heated(bright).showing(squeeze, grin).with(twinkle.at(57, 33)),
		ahead(crownRight, 19, 6, 3).showing(happy, laugh).with(spark.at(60, 30)),
		bare(4).wide(20.5).showing(happy, smile),
	}, 60, 90, 80, 90, 80)
	return []clip{run, carry, pounce, toss}
}
