package main

func emberResting() []clip {
	return []clip{
		sequence("idle", flickering(func(f flame) flame { return f })...),
		sequence("blink",
			flicker(2).showing(narrow, smile).ms(50),
			flicker(3).showing(blink, smile).ms(100),
			flicker(4).showing(narrow, smile).ms(60)),
		sequence("press", ember(crownSpent).wide(20.5).showing(open, cat).ms(120)),
		posed("gaze", len(compass), func(pose int) []frame {
			return flickering(func(f flame) flame { return f.glancing(compass[pose].X, compass[pose].Y) })
		}),
		emberLookAround(),
		sequence("doze",
			emberIdle.ms(join),
			flicker(1).showing(narrow, smile).ms(180),
			flicker(2).showing(heavy, soft).ms(200),
			bare(3).stretched(.96).heated(waning).showing(heavy, soft).ms(220),
			ember(crownLow).leaning(3).looking(1, 1).heated(waning).showing(heavy, gasp).ms(320),
			bare(1).showing(narrow, dot).with(spark.at(43, 14)).ms(140),
			bare(2).showing(narrow, soft).with(mote.at(45, 9)).ms(200),
			bare(3).stretched(.96).heated(waning).showing(heavy, soft).ms(240),
			ember(crownLowLeft).heated(waning).showing(blink, soft).ms(260),
			dozing(crownLowUpright).heated(waning).ms(220),
			dozing(crownLowLeft).heated(fading).ms(260),
			emberAsleep.ms(join)),
		sequence("sleep",
			emberAsleep.ms(1300),
			dozing(crownLowUpright).with(emberZSmall.at(46, 18)).ms(1250),
			dozing(crownLowLeft).with(emberZBig.at(49, 8)).ms(1300)),
		sequence("wake",
			emberAsleep.ms(join),
			dozing(crownLowLeft).heated(fading).ms(70),
			dozing(crownLowUpright).heated(waning).ms(100),
			bare(4).heated(waning).showing(heavy, dot).ms(130),
			bare(0).wide(18).showing(shut, gasp).looking(0, -1).ms(110),
			bare(1).wide(17.5).showing(shut, yawn).looking(0, -2).ms(170),
			bare(2).wide(17.5).showing(shut, yawn).looking(0, -2).ms(170),
			flicker(3).wide(20).showing(blink, smile).ms(110),
			flicker(4).showing(narrow, smile).ms(90),
			emberIdle.ms(join)),
		sequence("flare",
			emberAsleep.ms(join),
			dozing(crownLowLeft).wide(23).heated(waning).showing(squeeze, cat).ms(110),
			ember(crownStream).wide(17).lifted(2).heated(bright).showing(wide, gasp).ms(60),
			ember(crownFlare).wide(18).lifted(5).heated(blazing).glowing(2).showing(wide, gasp).
				with(lick.at(5, 21), lick.at(55, 18), twinkle.at(3, 42), twinkle.at(56, 44)).ms(130),
			ember(crownFlare).flip().lifted(5).heated(blazing).glowing(1).showing(happy, laugh).
				with(spark.at(4, 15), spark.at(57, 12), star.at(0, 37), star.at(55, 39)).ms(160),
			bare(2).wide(18).lifted(2).heated(bright).showing(happy, grin).
				with(mote.at(4, 10), mote.at(58, 7), spark.at(3, 37), spark.at(58, 39)).ms(90),
			flicker(3).wide(21).showing(happy, smile).ms(90),
			flicker(4).ms(110),
			emberIdle.ms(join)),
		emberAct("yawn",
			flicker(1).showing(narrow, dot).ms(150),
			flicker(2).showing(heavy, gasp).ms(150),
			bare(4).wide(18).looking(0, -1).showing(shut, yawn).ms(150),
			bare(0).wide(17).looking(0, -2).showing(shut, yawn).ms(180),
			bare(1).wide(17).looking(0, -2).showing(squeeze, yawn).ms(200),
			bare(2).wide(17).looking(0, -2).showing(squeeze, yawn).ms(200),
			bare(3).showing(shut, gasp).ms(140),
			ember(crownLow).heated(waning).showing(heavy, dot).with(wispSmall.at(38, 15)).ms(200),
			ember(crownLowUpright).heated(waning).showing(heavy, cat).with(wisp.at(36, 5)).ms(220),
			ember(crownLowLeft).heated(waning).showing(heavy, soft).with(wispSmall.flipped().at(38, 4)).ms(220),
			bare(3).showing(heavy, soft).with(wispTiny.at(40, 2)).ms(180),
			bare(4).showing(narrow, smile).ms(140)),
	}
}

func dozing(crown layers) flame { return ember(crown).wide(20).heated(dim).showing(shut, soft) }

// glancing turns the face, and the core behind it. dx and dy are -1, 0 or 1.
func (f flame) glancing(dx, dy int) flame {
	if dx == 0 || dy < 0 { // the belly has no room in its lower corners
		dy *= 2
	}
	return f.turned(.25*float64(dx)).looking(dx, dy)
}

func emberLookAround() clip {
	var frames []frame
	for i, look := range []struct {
		dx, dy int
		eyes   eye
	}{
		{-1, 0, narrow}, {-1, 0, open}, {-1, 0, open}, {-1, 0, open}, {-1, -1, open}, {-1, -1, open},
		{0, 0, blink}, {1, 0, open}, {1, 0, open}, {1, 0, open}, {1, 1, open}, {1, 1, open}, {1, 0, narrow}, {0, 0, blink},
	} {
		pose := flicker(i+1).glancing(look.dx, look.dy).leaning(2*float64(look.dx)).showing(look.eyes, smile)
		frames = append(frames, pose.ms(140))
	}
	return emberAct("look_around", frames...)
}
