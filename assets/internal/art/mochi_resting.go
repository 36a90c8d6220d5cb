package main

func mochiResting() []clip {
	return []clip{
		sequence("idle", breath(func(d dough) dough { return d })...),
		mochiAct("blink", []frame{mochiIdle.showing(blink, smile).ms(110), mochiIdle.showing(narrow, smile).ms(50)}),
		sequence("press", mochi(27).showing(open, cat).leafAt(leafHigh).ms(120)),
		posed("gaze", len(compass), func(pose int) []frame {
			to := compass[pose]
			return breath(func(d dough) dough { return d.glancing(to.X, to.Y) })
		}),
		mochiLookAround(),
		mochiTyping(),
		mochiDoze(),
		sequence("sleep",
			mochiAsleep.ms(1500),
			slumped(25).swollen(1.04).with(zSmall.at(44, 23)).ms(1300),
			slumped(25).swollen(1.04).showing(shut, dot).with(zBig.at(48, 13), zTiny.at(42, 27)).ms(1400),
			slumped(24).with(zSmall.at(44, 24), zSmall.at(54, 8)).ms(1400)),
		mochiWake(),
		mochiAct("yawn", mochiYawn(), []frame{
			mochi(27).showing(heavy, cat).leafAt(leafHigh).ms(200),
			mochi(27).showing(heavy, soft).leafAt(leafLow).ms(180),
			mochi(27).showing(heavy, cat).leafAt(leafLow).ms(180),
			mochi(28).showing(heavy, soft).leafAt(leafLow).ms(400),
			mochiIdle.showing(narrow, smile).ms(140),
		}),
	}
}

// breath is the idle loop, with each pose passed through vary. It holds its
// poses for long, since every frame costs wake-ups. A blink waits for the loop to come
// round, so two breaths take under 12 seconds.
func breath(vary func(dough) dough) []frame {
	return []frame{
		vary(mochiIdle).ms(2800),
		vary(mochi(30).swollen(1.03)).ms(450),
		vary(mochi(31).swollen(1.06).pawsAt(both(pawRest, 8, 9))).ms(2050),
		vary(mochiInhale).ms(600),
	}
}

// glancing turns the face, and the crown a little after it. dx and dy are -1, 0 or 1.
func (d dough) glancing(dx, dy int) dough {
	if dy > 0 {
		d.paws = both(pawRest, 8, d.paws[0].up-1)
	}
	d.paws[0].x -= dx
	d.paws[1].x += dx
	return d.looking(3*dx, 2*dy).leaning(dx)
}

func mochiLookAround() clip {
	l, r := mochiIdle.glancing(-1, 0), mochiIdle.glancing(1, 0)
	return mochiAct("look_around", []frame{
		mochiIdle.looking(-2, 0).ms(80),
		l.looking(-1, 0).leaning(-2).leafAt(leafLow).ms(100),
		l.looking(-1, 0).leaning(-2).ms(750),
		mochiIdle.looking(-2, 0).showing(narrow, smile).leafAt(leafHigh).ms(60),
		mochi(28).looking(1, 0).showing(blink, smile).leafAt(leafHigh).ms(80),
		r.leafAt(leafHigh).ms(90),
		r.looking(1, 0).leaning(2).ms(650),
		mochiInhale.glancing(1, -1).showing(open, dot).ms(120),
		mochiInhale.glancing(1, -1).showing(open, dot).leafAt(leafHigh).ms(600),
		mochiInhale.looking(1, 0).showing(blink, smile).ms(100),
		mochiIdle.showing(narrow, smile).ms(50),
	})
}

func mochiTyping() clip {
	laptop := func(lid, x int) prop { return laptops[lid].at(x, cell-len(laptops[lid].rows())) }
	desk := mochiIdle.looking(3, -1).leaning(1)
	tap := func(up, along int) dough { return desk.pawsAt([2]limb{{pawTap, 2 - along, up}}).with(laptop(3, 29)) }
	reach := func(lid int) dough { return desk.pawsAt([2]limb{{pawRest, 5, 8}}).with(laptop(lid, 29)) }
	fetch := []frame{
		mochiIdle.glancing(1, 0).hiding(laptops[0].at(30, 57)).ms(90),
		mochiIdle.glancing(1, 0).looking(0, 1).leaning(2).hiding(laptops[0].at(38, 58)).ms(130),
		mochiIdle.glancing(1, 0).looking(0, 1).leaning(2).with(laptop(0, 37)).ms(80),
		mochiIdle.glancing(1, 0).with(laptop(0, 32)).ms(70),
		reach(0).ms(160),
		reach(1).ms(70),
		reach(2).ms(70),
	}
	in := append([]frame{mochiIdle.ms(join)}, fetch...)
	in = append(in, reach(3).showing(open, grin).leafAt(leafHigh).ms(260))
	out := []frame{reach(3).showing(happy, smile).ms(300)}
	for i := range fetch {
		out = append(out, fetch[len(fetch)-1-i])
	}
	return looping("typing", in, []frame{
		tap(8, 0).ms(120), tap(6, 0).ms(120), tap(8, 2).ms(120), tap(6, 3).ms(120),
		tap(8, 1).ms(120), tap(6, 0).ms(120),
		tap(8, 2).ms(120), tap(6, 3).leafAt(leafLow).ms(120),
		tap(7, 1).looking(1, 0).showing(open, cat).ms(500),
	}, append(out, mochiIdle.ms(join)))
}

// slumped is Mochi asleep, with its paws tucked in.
func slumped(height int) dough {
	d := mochi(height).showing(shut, soft).leafAt(leafDroop).sprigAt(7, 1).pawsAt([2]limb{})
	d.face.Y = 0
	return d
}

func mochiDoze() clip {
	nod := mochi(27).leaning(2).looking(1, 0).showing(heavy, gasp).leafAt(leafFlat)
	return sequence("doze",
		mochiIdle.ms(join),
		mochiIdle.showing(narrow, smile).ms(300),
		mochi(28).leaning(1).showing(heavy, soft).leafAt(leafLow).ms(350),
		nod.with(bubbleSmall.at(12, 33)).ms(300),
		nod.leaning(3).looking(1, 0).with(bubble.at(9, 27)).ms(400),
		mochiInhale.showing(narrow, dot).leafAt(leafHigh).with(bubbleBurst.at(7, 24)).ms(130),
		mochiIdle.showing(narrow, soft).ms(350),
		mochi(28).leaning(1).showing(heavy, soft).leafAt(leafLow).ms(350),
		nod.showing(heavy, soft).ms(350),
		mochi(26).leaning(1).showing(blink, soft).leafAt(leafFlat).sprigAt(6, 1).ms(300),
		slumped(25).ms(300),
		mochiAsleep.ms(join))
}

func mochiWake() clip {
	return sequence("wake",
		mochiAsleep.ms(join),
		slumped(25).leafAt(leafFlat).ms(90),
		mochi(27).showing(heavy, soft).leafAt(leafLow).ms(140),
		mochi(31).swollen(1.02).looking(0, -1).showing(shut, gasp).leafAt(leafLow).lifting(right).ms(90),
		mochi(33).leaning(-1).looking(0, -2).showing(shut, yawn).raising(right, armRaised, 5, 24).ms(480),
		mochi(31).swollen(1.02).looking(0, -1).showing(shut, dot).leafAt(leafHigh).lifting(right).ms(90),
		mochi(28).showing(blink, smile).leafAt(leafHigh).ms(120),
		mochiIdle.showing(narrow, smile).ms(60),
		mochiIdle.ms(join))
}

// mochiYawn rises from the idle pose into a yawn, and starts to sink again.
func mochiYawn() []frame {
	top := mochi(34).swollen(1.05).leaning(-1).looking(0, -2).pawsAt(both(pawRest, 8, 10))
	return []frame{
		mochiIdle.showing(narrow, dot).ms(160),
		mochiInhale.showing(heavy, gasp).leafAt(leafLow).ms(160),
		mochi(32).swollen(1.03).looking(0, -1).showing(shut, yawn).leafAt(leafLow).ms(160),
		top.showing(shut, yawn).ms(350),
		top.showing(squeeze, yawn).leafAt(leafHigh).with(bubbleSmall.at(17, 42)).ms(500),
		mochi(32).showing(shut, gasp).leafAt(leafHigh).ms(130),
		mochiIdle.showing(shut, dot).leafAt(leafHigh).ms(130),
	}
}
