package main

import "slices"

func mochiTouch() []clip {
	return []clip{mochiJelly(), mochiPancake(), mochiBoop(), mochiGiggle(), mochiDizzy(), mochiPout(), mochiKnead()}
}

// mochiJelly is pressed off centre, and wobbles from side to side.
func mochiJelly() clip {
	wobbling := func(height, lean int, l leaf) dough {
		return mochi(height).leaning(lean).showing(happy, grin).leafAt(l)
	}
	return mochiAct("squish_2", []frame{
		mochi(26).poked(-.4, 3).leaning(2).showing(blink, cat).leafAt(leafHigh).ms(40),
		mochi(24).poked(-.4, 5).leaning(5).showing(squeeze, cat).leafAt(leafUp).ms(120),
		wobbling(31, -3, leafFlat).showing(squeeze, grin).ms(50),
		wobbling(33, -8, leafLow).showing(open, grin).ms(90),
		wobbling(28, 0, leafDroop).ms(40),
		wobbling(31, 6, leafUp).ms(90),
		wobbling(28, 0, leafHigh).ms(40),
		wobbling(30, -4, leafLow).ms(80),
		wobbling(29, 2, leafHigh).showing(happy, smile).ms(80),
		wobbling(29, -1, leafRest).showing(happy, smile).ms(80),
	})
}

// mochiPancake goes flat so fast that its blossom is left in the air.
func mochiPancake() clip {
	flat := mochi(20).showing(squeeze, cat)
	return mochiAct("squish_3", []frame{
		mochi(24).showing(blink, cat).sprigAt(5, -5).leafAt(leafHigh).ms(40),
		flat.sprigAt(5, -13).leafAt(leafLow).ms(70),
		mochi(21).showing(wide, dot).looking(1, -1).sprigAt(5, -16).leafAt(leafFlat).ms(170),
		mochi(24).showing(wide, dot).looking(1, -1).sprigAt(5, -11).leafAt(leafHigh).ms(60),
		mochi(31).showing(open, grin).looking(1, -2).sprigAt(5, -3).leafAt(leafUp).ms(50),
		mochi(35).airborne(3).showing(happy, grin).leafAt(leafFlat).with(glintSmall.at(25, 20)).ms(110),
		mochi(26).showing(happy, cat).leafAt(leafHigh).ms(70),
	}, mochiSettle(happy))
}

// mochiBoop takes a dent, pops it out, and is cheeky about it.
func mochiBoop() clip {
	cheeky := mochiInhale.showing(wink, tongue).blushing(1).leaning(-2)
	return mochiAct("squish_4", []frame{
		mochi(27).poked(0, 3).showing(blink, dot).sprigAt(7, 2).leafAt(leafHigh).ms(40),
		mochi(25).poked(0, 6).looking(0, 2).showing(squeeze, dot).sprigAt(9, 2).leafAt(leafUp).ms(130),
		mochi(34).showing(wide, gasp).leafAt(leafFlat).ms(40),
		mochi(40).showing(wide, gasp).leafAt(leafDroop).ms(80),
		mochi(33).showing(open, dot).leafAt(leafUp).ms(40),
		mochi(26).showing(blink, cat).leafAt(leafHigh).ms(70),
		cheeky.leafAt(leafLow).with(glintSmall.at(54, 39)).ms(70),
		cheeky.with(glint.at(54, 36)).ms(230),
		mochiIdle.showing(happy, smile).ms(50),
	})
}

// chuckle is the pair of strokes beside someone who shakes with laughter.
const chuckle glyph = "rr... .rr.. ..r.. ..... ..... rrr.."

func mochiGiggle() clip {
	// It holds the laugh in, until it has to let it out.
	stifling := func(height, lean int, l leaf) frame {
		return mochi(height).leaning(lean).showing(happy, cat).blushing(1).leafAt(l).pawsAt(both(pawRest, 7, height-21)).ms(70)
	}
	laughing := func(lean int) []frame {
		marks := chuckle.at(7, 32)
		if lean > 0 {
			marks = chuckle.flipped().at(55, 35)
		}
		return []frame{
			mochi(32).airborne(3).leaning(lean).showing(squeeze, laugh).blushing(2).leafAt(leafLow).with(marks).ms(100),
			mochi(27).leaning(lean/2).looking(0, -1).showing(squeeze, grin).blushing(2).leafAt(leafHigh).ms(80),
		}
	}
	return mochiAct("giggle",
		[]frame{mochi(24).showing(squeeze, cat).leafAt(leafUp).ms(90)},
		slices.Repeat([]frame{stifling(30, -1, leafLow), stifling(28, 1, leafHigh)}, 3),
		slices.Repeat(slices.Concat(laughing(-3), laughing(3)), 2),
		[]frame{mochiInhale.showing(happy, grin).blushing(1).ms(220), mochi(28).showing(happy, smile).leafAt(leafLow).ms(140)})
}

// orbit has the places of something that circles a head, from the head's middle.
var orbit = [][2]int{{-15, 0}, {-8, 3}, {7, 3}, {15, 0}, {8, -3}, {-7, -3}}

// circling puts two stars on opposite sides of the orbit. The far one is small.
func circling(step, x, y int, near, far glyph) []prop {
	var stars []prop
	for _, i := range []int{step, step + len(orbit)/2} {
		at, art := orbit[i%len(orbit)], near
		if at[1] < 0 {
			art = far
		}
		stars = append(stars, art.centred(x+at[0], y+at[1]-len(art.rows())/2))
	}
	return stars
}

const dizzyStar glyph = "...T... ..TyT.. TTyWyTT TyyyyyT .TyyyT. .TyTyT. .TT.TT."

func mochiDizzy() clip {
	var reeling []frame
	for i, k := range []struct {
		height, lean int
		leaf         leaf
	}{{29, -5, leafLow}, {27, -3, leafFlat}, {27, 2, leafRest}, {29, 5, leafHigh}, {31, 3, leafRest}, {31, -2, leafLow}} {
		d := mochi(k.height).leaning(k.lean).showing(whirl+eye(i%2), wobble).leafAt(k.leaf)
		d.gap = 4
		reeling = append(reeling, d.with(circling(i, 31, 19, dizzyStar, glintSmall)...).ms(130))
	}
	shake := func(to int) frame {
		return mochiIdle.looking(3*to, 0).leaning(2*to).showing(squeeze, dot).leafAt(mochiLeaves[3+to]).ms(60)
	}
	return mochiAct("dizzy",
		[]frame{mochi(25).showing(squeeze, wobble).leafAt(leafUp).with(glintSmall.at(22, 28), glintSmall.at(30, 24)).ms(90)},
		reeling, reeling, reeling[:4],
		[]frame{mochi(24).showing(squeeze, wobble).leafAt(leafDroop).with(glintSmall.at(10, 24), glintSmall.at(51, 22)).ms(240)},
		slices.Repeat([]frame{shake(-1), shake(1)}, 2),
		[]frame{mochiInhale.showing(wide, dot).ms(220), mochiIdle.showing(blink, smile).ms(90)})
}

// huff is the breath that a sulker lets out.
const (
	huff      glyph = "..ooo.. .oWWWoo oWWWWWo oWWWsso .oosso. ...oo.."
	huffSmall glyph = ".oo. oWWo oWso .oo."
)

// mochiPout puffs up and turns away, but cannot help looking back.
func mochiPout() clip {
	sulking := func(turn int, e eye) dough {
		d := mochi(29).swollen(1.14).looking(turn, 0).leaning(turn/2).showing(e, frown).blushing(2).leafAt(leafFlat)
		d.gap = 4
		return d.pawsAt([2]limb{{pawRest, 3 - turn, 7}, {pawRest, 3 + turn, 6}})
	}
	return looping("pout", []frame{
		mochiIdle.ms(join),
		mochi(25).showing(squeeze, frown).leafAt(leafHigh).ms(90),
		mochi(33).swollen(1.08).showing(cross, frown).blushing(1).leafAt(leafUp).ms(110),
		sulking(0, cross).leafAt(leafHigh).ms(380),
		sulking(-3, shut).looking(0, -1).leafAt(leafLow).with(huffSmall.at(5, 42)).ms(90),
		sulking(-5, shut).looking(0, -2).with(huff.at(1, 35)).ms(240),
	}, []frame{
		sulking(-5, shut).looking(0, -2).ms(900),
		sulking(-2, cross).leafAt(leafLow).ms(600),
		sulking(-5, shut).looking(0, -2).with(huffSmall.at(3, 38)).ms(300),
	}, []frame{
		mochi(28).swollen(1.06).looking(-2, 0).showing(narrow, dot).blushing(1).leafAt(leafLow).ms(90),
		mochiInhale.showing(happy, smile).blushing(1).leafAt(leafHigh).ms(130),
		mochiIdle.ms(join),
	})
}

// flour is what a push raises from the board.
const flour glyph = "Ws... sd... ..... ...Ws ...sd"

func mochiKnead() clip {
	pushed := func(height int, where float64, depth, lean int) dough {
		d := mochi(height).poked(where, depth).leaning(lean).looking(0, 1).showing(happy, cat).blushing(1)
		d.gap = 5
		return d.sprigAt(6, 1+round(float64(depth)*max(where+.1, -.1)*1.6))
	}
	return looping("knead", []frame{
		mochiIdle.ms(join),
		pushed(28, -.3, 2, 0).showing(wide, dot).leafAt(leafHigh).ms(90),
	}, []frame{
		pushed(26, -.4, 5, 2).leafAt(leafHigh).ms(90),
		pushed(23, -.4, 6, 4).showing(squeeze, cat).leafAt(leafUp).with(flour.flipped().at(1, 47)).ms(170),
		pushed(27, -.2, 2, 2).leafAt(leafLow).with(flour.flipped().at(2, 41)).ms(90),
		mochi(32).leaning(-1).showing(happy, grin).blushing(1).leafAt(leafFlat).ms(110),
		pushed(26, .4, 5, -2).leafAt(leafHigh).ms(90),
		pushed(23, .4, 6, -4).showing(squeeze, cat).with(flour.at(58, 47)).ms(170),
		pushed(27, .2, 2, -2).leafAt(leafLow).with(flour.at(57, 41)).ms(90),
		mochi(32).leaning(1).showing(happy, grin).blushing(1).leafAt(leafFlat).ms(110),
	}, slices.Concat([]frame{
		// Well kneaded, it rises.
		mochi(31).swollen(1.18).showing(happy, cat).blushing(2).leafAt(leafHigh).with(glint.at(8, 28)).ms(260),
		mochi(27).swollen(1.05).showing(happy, smile).blushing(1).leafAt(leafUp).with(glintSmall.at(9, 27)).ms(80),
	}, mochiSettle(happy), []frame{mochiIdle.ms(join)}))
}
