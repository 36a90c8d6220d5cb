package main

// carried is how far off the floor Ember is while held, crying or falling, so
// that it can pass from one to another without a jump.
const carried = 3

func emberMotion() []clip {
	aloft := func(f flame) flame { return f.wide(18).lifted(carried) }
	held := aloft(emberIdle)
	trail := func(name string, s side) clip {
		leans, mouths := []float64{5, 10, 16}, []mouth{smile, grin, laugh}
		return posed(name, len(leans), func(pose int) []frame {
			lean := leans[pose] * float64(s)
			return fanned(func(f flame) flame {
				f.props = blown(f.props, round(lean))
				return aloft(f).stretched(1-.03*float64(pose)).leaning(lean).looking(-int(s)*(1-pose/2), 0).showing(open, mouths[pose])
			})
		})
	}
	falling := func(crown layers) flame {
		return ember(crown).wide(17).lifted(carried).looking(0, -1).showing(squeeze, wail)
	}
	return []clip{
		sequence("pickup",
			emberIdle.ms(join),
			bare(3).wide(20.5).showing(wide, dot).ms(40),
			ember(crownStream).wide(17).lifted(1).showing(wide, gasp).ms(60),
			bare(2).wide(17.5).lifted(carried+2).showing(wide, dot).ms(70),
			bare(4).lifted(carried+1).showing(open, dot).ms(80),
			held.ms(join)),
		sequence("held", fanned(func(f flame) flame { f.props = blown(f.props, 0); return aloft(f) })...),
		trail("held_left", left),
		trail("held_right", right),
		sequence("put_down",
			held.ms(join),
			bare(1).wide(17.5).lifted(1).ms(50),
			bare(2).wide(21.5).showing(blink, cat).ms(90),
			flicker(3).wide(20).showing(narrow, smile).ms(70),
			flicker(4).wide(18.5).ms(90),
			emberIdle.ms(join)),
		sequence("fall",
			falling(crownStream).leaning(2).with(spark.at(22, 5), mote.at(42, 8)).ms(70),
			falling(crownStream).flip().leaning(-2).with(mote.at(22, 1), spark.at(42, 4)).ms(70),
			falling(crownTall).stretched(.98).with(lick.at(18, 7), mote.at(43, 0), spark.at(47, 13)).ms(70)),
		sequence("land",
			ember(crownStream).wide(20).showing(squeeze, gasp).ms(40),
			ember(crownFlare).wide(24).stretched(.9).showing(squeeze, cat).with(spark.at(3, 52), spark.at(58, 52)).ms(80),
			bare(3).wide(22).showing(blink, cat).with(spark.at(2, 45), spark.at(59, 45)).ms(60),
			bare(1).wide(17.5).lifted(1).showing(open, dot).with(mote.at(3, 39), mote.at(59, 39)).ms(90),
			flicker(3).wide(20).ms(80),
			flicker(4).ms(90),
			emberIdle.ms(join)),
		emberCry(),
		sequence("puff",
			ember(crownFlare).wide(25).stretched(.85).looking(0, -2).heated(bright).showing(squeeze, wail).ms(60),
			ember(crownFlare).stretched(.72).looking(0, -3).heated(blazing).showing(squeeze, gasp).
				with(lick.at(14, 24), lick.at(46, 22), spark.at(24, 19), spark.at(38, 15), spark.at(5, 37), spark.at(56, 36)).ms(110).
				smoking(cloud{{11, 52, 5}, {7, 59, 4}, {16, 58, 5}, {23, 60, 3}}, cloud{{53, 52, 5}, {57, 59, 4}, {48, 58, 5}, {41, 60, 3}}),
			still(pilotLight, mote.at(20, 54), spark.at(43, 53), mote.at(33, 45)).ms(180).
				smoking(cloud{{30, 24, 8}, {41, 29, 7}, {21, 31, 6}, {32, 34, 6}}, cloud{{11, 44, 4}, {15, 47, 3}},
					cloud{{52, 43, 4}, {48, 46, 3}}, cloud{{15, 20, 2}}, cloud{{49, 17, 3}}),
			clearing(170)),
		sequence("rekindle", append(smouldering(), kindling()...)...),
		emberWalk(right),
		emberWalk(left),
	}
}

// blown carries sparks along with a crown that is lifted and leans.
func blown(sparks []prop, by int) []prop {
	var moved []prop
	for _, p := range sparks {
		moved = append(moved, p.art.at(p.x+by, p.y-5))
	}
	return moved
}

var pilotLight = pilot.centred(middle, cell-len(pilot.rows()))

// clearing is the smoke of a puff as it breaks up.
func clearing(ms int) frame {
	return still(pilotLight, mote.at(45, 48), wispTiny.at(31, 46)).ms(ms).
		smoking(cloud{{30, 16, 6}, {35, 19, 4}}, cloud{{45, 24, 4}}, cloud{{18, 25, 4}, {21, 28, 3}}, cloud{{8, 38, 2}}, cloud{{55, 37, 2}})
}

// smouldering is the dazed pilot light: it blinks, looks about and catches again.
func smouldering() []frame {
	frames := []frame{clearing(join)}
	for i, k := range []struct {
		eyes   glyph
		props  []prop
		clouds []cloud
	}{
		{pilotShut, []prop{wispSmall.at(30, 43)}, []cloud{{{30, 10, 4}, {34, 12, 3}}, {{47, 19, 3}}, {{16, 20, 3}}}},
		{pilotShut, []prop{wisp.at(30, 37)}, []cloud{{{31, 5, 3}}, {{48, 14, 2}}, {{15, 15, 2}}}},
		{pilotAhead, []prop{wisp.flipped().at(29, 34), wispTiny.at(31, 1), wispTiny.at(48, 9), wispTiny.at(14, 10)}, nil},
		{pilotLeft, []prop{wisp.at(30, 30)}, nil},
		{pilotLeft, []prop{wispSmall.flipped().at(30, 27), wispTiny.at(31, 47)}, nil},
		{pilotLeft.flipped(), []prop{wispSmall.at(31, 23), wispSmall.at(30, 42)}, nil},
		{pilotLeft.flipped(), []prop{wispTiny.at(32, 20), wispSmall.flipped().at(30, 38)}, nil},
		{pilotAhead, []prop{mote.at(31, 47), wispTiny.at(31, 35)}, nil},
		{pilotShut, []prop{spark.at(31, 43)}, nil},
	} {
		body := pilotLight
		if i%2 == 0 {
			body.art = pilotBent
		}
		frames = append(frames, still(body, k.eyes.centred(middle, body.y+7)).stamp(k.props...).ms(165).smoking(k.clouds...))
	}
	return frames
}

// kindling grows from the pilot light into the idle pose.
func kindling() []frame {
	return []frame{
		ember(crownLow).scaled(.5).ms(90),
		bare(1).scaled(.62).ms(90),
		bare(2).scaled(.82).showing(squeeze, cat).ms(80),
		ember(crownFlare).wide(18).lifted(3).heated(bright).showing(happy, laugh).with(twinkle.at(5, 22), twinkle.at(54, 17)).ms(150),
		bare(2).lifted(1).showing(happy, grin).with(spark.at(5, 17), spark.at(56, 12)).ms(100),
		flicker(3).wide(20.5).showing(happy, smile).ms(90),
		flicker(4).ms(110),
		emberIdle.ms(join),
	}
}

func emberCry() clip {
	sob := func(crown layers, half float64, streams int, tears ...prop) frame {
		far := opposite(tears)
		for i, tear := range far {
			if tear.art == tearFlung {
				far[i].art = tearFlungRight
			}
		}
		return ember(crown).wide(half).lifted(carried).showing(teary, wail).weeping(streams).with(tears...).with(far...).ms(110)
	}
	return sequence("cry",
		// It starts on the tall breath in, which is nearest to the held pose.
		sob(crownRising, 18.5, 2, tearSmall.at(9, 40), tearSpeck.at(1, 56)),
		sob(crownSpent, 19, 3, tearFlung.at(5, 38)),
		sob(crownLowLeft, 19.5, 4, tearFlung.at(2, 42)),
		sob(crownLowUpright, 18.5, 3, tearSmall.at(1, 49)))
}

// emberWalk is a hop of 20 pixels. It advances only in the air, so nothing slides.
func emberWalk(s side) clip {
	c := clip{name: s.twin("walk"), contact: []int{0}}
	for _, k := range []struct {
		step int
		pose flame
	}{
		{0, bare(4)},
		{0, bare(3).wide(21).leaning(2)},
		{4, bare(0).wide(17.5).lifted(2).leaning(1)},
		{5, ember(crownSwept).wide(18.5).lifted(5).leaning(-2)},
		{5, bare(0).lifted(6).leaning(-5).with(lick.at(10, 10))},
		{4, bare(4).wide(18).lifted(3).leaning(-3).with(spark.at(7, 7))},
		{2, bare(2).wide(21).leaning(1).with(mote.at(5, 4))},
	} {
		c.frames = append(c.frames, k.pose.glancing(1, 0).facing(s).ms(82).advancing(k.step))
	}
	return c
}
