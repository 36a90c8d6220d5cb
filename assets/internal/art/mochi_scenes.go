package main

import "image"

func mochiScenes() []clip {
	var clips []clip
	for _, s := range []struct {
		name string
		tell func(*reel)
	}{
		{"butterfly", butterflyScene}, {"fishing", fishingScene}, {"tea", teaScene}, {"star", starScene},
		{"bubble", bubbleScene}, {"snail", snailScene}, {"plane", planeScene}, {"rain", rainScene},
		{"sprout", sproutScene}, {"snowman", snowmanScene},
	} {
		var r reel
		s.tell(&r)
		clips = append(clips, mochiAct("scene_"+s.name, r.frames))
	}
	return clips
}

// aside is how far a creature steps from the middle, to make room for a prop.
const aside = 9

func (r *reel) hop(from, to int) {
	r.show(90, mochi(27).shifted(from).leafAt(leafHigh))
	r.show(110, mochi(32).airborne(4).shifted((from+to)/2).leafAt(leafFlat))
	r.show(90, mochi(27).shifted(to).showing(blink, smile).leafAt(leafHigh))
}

// A butterfly tries to take the blossom home, and finds that Mochi comes with it.
func butterflyScene(r *reel) {
	wings := []glyph{butterfly, butterflyShut}
	r.show(200, mochiIdle.with(butterflySpeck.at(3, 5)))
	r.show(200, mochiIdle.with(butterflyFar.at(6, 9)))
	for i, at := range []image.Point{{10, 7}, {9, 15}, {11, 22}, {17, 17}, {23, 9}, {32, 5}, {42, 7}, {46, 12}, {40, 15}, {36, 18}} {
		r.show(190, mochiIdle.showing(open, dot).watching(wings[(i+1)%2].centred(at.X, at.Y)))
	}
	holding := mochi(28).swollen(1.04).looking(1, -1).showing(wide, cat).blushing(1).leafAt(leafLow)
	r.show(600, holding.with(butterflyShut.centred(36, 23)))
	r.show(500, holding.with(butterfly.centred(36, 22)))
	r.again(2, 1)
	r.show(900, holding.showing(happy, cat).with(butterflyShut.centred(36, 23), heartSmall.at(16, 24)))
	for _, pulled := range []dough{
		mochi(33).shaped(pinch).sprigAt(3, 1).showing(open, dot).leafAt(leafLow),
		mochi(38).shaped(peak).sprigAt(2, 1).looking(0, 1).pawsAt(both(pawRest, 7, 8)).showing(wide, dot).leafAt(leafFlat),
		hanging(pear, 45, 2).sprigAt(1, 1).showing(wide, gasp),
	} {
		top := floor - pulled.lift - pulled.height - 12
		r.show(90, pulled.with(butterfly.centred(middle+pulled.sprig.X, top)))
		r.show(90, pulled.with(butterflyShut.centred(middle+pulled.sprig.X, top+1), sweat.at(18, top+2)))
		r.again(2, 2)
	}
	flying := func(i, x, y int) []prop { return []prop{petal.centred(x, y+8), wings[i%2].centred(x, y)} }
	r.show(50, mochi(30).showing(squeeze, gasp).leafAt(leafUp).with(flying(1, 31, 1)...))
	r.show(120, mochi(21).showing(squeeze, cat).leafAt(leafUp).with(flying(0, 28, 1)...))
	r.show(110, mochi(33).showing(whirl, wobble).leafAt(leafFlat).with(flying(1, 25, 5)...))
	r.show(220, mochi(27).showing(whirlTurned, wobble).with(flying(0, 21, 9)...))
	r.show(260, mochiIdle.glancing(-1, -1).showing(open, dot).with(flying(1, 16, 7)...))
	r.show(260, mochiIdle.glancing(-1, -1).showing(open, grin).with(flying(0, 11, 8)...))
	r.show(220, mochiIdle.glancing(-1, -1).showing(open, grin).with(butterflyFar.at(4, 6), glyph("r").at(6, 9)))
	r.show(200, mochiIdle.glancing(-1, -1).with(butterflySpeck.at(2, 3)))
	r.add(mochiWave(2)...)
}

// Fishing in a window, it catches what lives there: a mouse pointer.
func fishingScene(r *reel) {
	seat := func(height int) dough { return mochi(height).shifted(-aside) }
	// The line hangs from the rod's tip down to a row.
	angling := func(d dough, tipX, tipY, down int) dough {
		return d.reaching(pair(0, 0, 45, 52)).hiding(thread('n', tipX+1, tipY, tipX+1, down), stick('T', 'O', 44, 54, (tipX+tipY/3+34)/2, 34, tipX, tipY))
	}
	waiting := func(d dough, afloat int) dough { return angling(d, 57, 24, 60).with(bobber.surfacing(55, afloat)) }
	out := seat(29).glancing(1, 0)
	drawing := []frame{
		out.hiding(stick('T', 'O', 30, 56, 50, 47)).ms(110),
		out.reaching(pair(0, 0, 44, 54)).hiding(stick('T', 'O', 38, 56, 55, 36)).with(bobber.at(53, 37)).ms(110),
		angling(out, 56, 23, 30).with(bobber.at(54, 28)).ms(300),
	}
	r.hop(0, -aside)
	r.add(drawing...)
	r.show(110, angling(out, 57, 25, 46).with(bobber.at(55, 44)))
	r.show(700, waiting(seat(29).glancing(1, 1), 6))
	r.show(700, waiting(seat(29).glancing(1, 1), 5))
	r.again(2, 1)
	r.show(900, waiting(seat(28).looking(2, 0).showing(heavy, soft).leafAt(leafLow), 6))
	asleep := seat(27).looking(1, 1).showing(shut, soft).leafAt(leafDroop)
	r.show(1000, waiting(asleep, 5).with(zTiny.at(12, 29)))
	r.show(700, waiting(asleep, 6).with(zSmall.at(9, 21)))
	r.show(130, angling(asleep, 58, 27, 62).with(bobber.surfacing(56, 2), zSmall.at(9, 21)))
	r.again(2, 1)
	r.show(450, angling(seat(32).glancing(1, 0).showing(wide, gasp).leafAt(leafUp), 59, 31, floor).with(bubbleSmall.at(54, 57)))
	r.show(130, angling(seat(30).leaning(-5).showing(squeeze, wobble).leafAt(leafLow), 60, 36, floor).with(sweat.at(3, 25)))
	r.show(130, angling(seat(31).leaning(-7).showing(squeeze, wobble), 59, 32, floor).with(sweat.at(1, 22)))
	r.again(2, 4)
	r.show(70, angling(seat(33).leaning(-4).showing(squeeze, grin).leafAt(leafFlat), 56, 22, 54).with(arrow.at(56, 52), bubbleSmall.at(50, 58)))
	landed := func(d dough, art glyph, x int) dough { return angling(d, 55, 16, 30).with(art.at(x+2, 30)) }
	r.show(600, landed(seat(31).showing(happy, laugh).leafAt(leafHigh), arrow, 54).with(glint.at(58, 21)))
	r.show(1100, landed(out.showing(wide, dot), arrow, 54))
	r.show(110, landed(out.showing(wide, dot), arrow.flipped(), 47).with(bubbleSmall.at(58, 38)))
	r.show(110, landed(out.showing(wide, dot), arrow, 54))
	r.again(2, 2)
	empty := func(d dough) dough { return angling(d, 55, 16, 30) }
	r.show(90, empty(out.showing(wide, gasp)).with(arrow.inverted().at(55, 42)))
	r.show(80, empty(seat(29).glancing(1, 1).showing(wide, gasp)).with(arrow.inverted().surfacing(55, 7)))
	r.show(160, empty(seat(29).glancing(1, 1).showing(open, dot)).with(bubbleSmall.at(52, 56), bubbleSmall.at(60, 54)))
	r.show(900, empty(seat(29).showing(open, dot)))
	r.show(600, empty(seat(30).showing(wink, tongue).blushing(1)))
	r.add(drawing[1], drawing[0])
	r.hop(-aside, 0)
}

// Each gulp of green tea fills it a little further.
func teaScene(r *reel) {
	seat := func(height int) dough { return mochi(height).shifted(aside) }
	// steeped shows Mochi green up to so many rows.
	steeped := func(ms, rows int, d dough) {
		f := d.ms(ms)
		tea := d.figure().body.where(func(p image.Point) bool { return p.Y > floor-rows })
		for _, inks := range []string{"bl", "sg", "dg"} {
			f.picture.tint(tea, inks[0], inks[1])
		}
		r.add(f)
	}
	beside := cup.standing(5)
	r.hop(0, aside)
	r.show(110, seat(29).watching(cup.surfacing(5, 3)))
	r.show(110, seat(29).watching(cup.surfacing(5, 7)))
	r.show(450, seat(30).showing(open, grin).watching(beside).with(steam.at(9, 46)))
	r.show(450, seat(30).showing(open, grin).watching(beside).with(steam.flipped().at(10, 42)))
	blowing := seat(29).looking(-4, 0).leaning(-2).showing(shut, dot).reaching(pair(17, 55, 0, 0)).with(cup.at(5, 48))
	r.show(300, blowing.with(steam.at(7, 40)))
	r.show(300, blowing.swollen(1.05).with(steam.flipped().at(2, 37)))
	r.again(2, 1)
	sipping := func(height, y int) dough {
		return seat(height).looking(0, -1).showing(shut, dot).pawsAt(both(pawHolding, 8, floor-y-3)).with(cup.centred(middle+aside, y))
	}
	r.show(110, seat(29).glancing(-1, 0).with(cup.at(19, 52)))
	for gulp := range 3 {
		steeped(420, 10*gulp, sipping(31, 48).leafAt(leafLow))
		steeped(160, 10*gulp+6, sipping(28, 51).leafAt(leafHigh))
		steeped(560, 10*gulp+11, sipping(29, 54).showing(happy, smile).blushing(1))
	}
	const full = 40
	drained := cup.inked("l", "c", "g", "n")
	steeped(130, full, seat(29).showing(happy, smile).with(drained.at(17, 53)))
	steeped(1100, full, seat(27).showing(shut, gasp).blushing(1).leafAt(leafFlat).with(drained.standing(5), huff.at(12, 38)))
	steeped(600, full, seat(29).glancing(-1, 1).showing(open, dot).with(drained.standing(5)))
	steeped(500, full, seat(29).glancing(1, 1).showing(open, dot).with(drained.standing(5)))
	steeped(900, full, seat(33).showing(wide, gasp).leafAt(leafUp).with(drained.standing(5), sweat.at(19, 26)))
	for i, rows := range []int{28, 23, 18, 13, 8, 4} {
		to := i%2*2 - 1
		shaking := seat(30).leaning(3*to).looking(2*to, 0).showing(squeeze, wobble).leafAt(mochiLeaves[3+to])
		steeped(80, rows, shaking.with(drained.surfacing(5, 9-3*i/2), bubbleSmall.inked("n", "g", "c", "l").at(14-i%3*4, 38-i%3*3)))
	}
	r.show(700, seat(29).showing(happy, tongue).blushing(1))
	r.hop(aside, 0)
}

// It wishes on a shooting star, and the next one comes straight to it.
func starScene(r *reel) {
	places := []image.Point{{8, 16}, {55, 7}, {24, 5}, {58, 22}}
	sky := func(stars, bright int) (props []prop) {
		for i, at := range places[:stars] {
			art := glintSmall
			if i == bright {
				art = glint
			}
			props = append(props, art.around(at.X, at.Y))
		}
		return props
	}
	night, up := sky(4, -1), mochiIdle.glancing(0, -1)
	r.show(400, mochiIdle.with(sky(1, -1)...))
	r.show(450, mochiIdle.glancing(-1, -1).with(sky(2, 0)...))
	r.show(450, mochiIdle.glancing(1, -1).with(sky(3, 1)...))
	r.show(600, up.with(sky(4, 2)...))
	r.show(600, up.with(sky(4, 3)...))
	falling := func(art glyph, x, y, tail int) prop {
		return still(thread('T', x, y, x+3*tail, y-tail), thread('y', x, y-1, x+2*tail, y-1-2*tail/3), art.around(x, y)).prop()
	}
	for _, shot := range []prop{
		falling(glintSmall, 47, 6, 1), falling(glint, 37, 10, 4), falling(dizzyStar, 26, 14, 6), falling(glint, 14, 19, 5), falling(glintSmall, 5, 23, 2),
	} {
		r.show(100, mochiInhale.showing(wide, gasp).leafAt(leafHigh).with(night...).watching(shot))
	}
	r.show(700, mochiInhale.showing(starry, grin).blushing(1).with(night...))
	wishing := mochi(28).showing(shut, soft).blushing(1).pawsAt(both(pawRest, 3, 6))
	r.show(800, wishing.leafAt(leafLow).with(sky(4, 0)...))
	r.show(800, wishing.showing(squeeze, cat).leafAt(leafFlat).with(sky(4, 2)...))
	night = []prop{night[0], night[1], night[3]}
	r.show(300, wishing.showing(squeeze, cat).leafAt(leafFlat).with(night...).with(dizzyStar.around(24, 5)))
	r.show(70, wishing.showing(squeeze, cat).leafAt(leafFlat).with(night...).with(thread('T', 24, 6, 24, 16), fallenStar.around(24, 19)))
	r.show(130, mochi(24).poked(-.3, 5).showing(squeeze, gasp).leafAt(leafUp).with(night...).with(fallenStar.around(24, 37)))
	r.show(140, mochi(32).showing(whirl, wobble).leafAt(leafFlat).with(night...).with(fallenStar.around(17, 22)))
	r.show(140, mochi(28).showing(whirlTurned, wobble).with(night...).with(fallenStar.around(10, 27)))
	caught := func(d dough) dough {
		return d.reaching(pair(8, 48, 0, 0)).with(night...).with(fallenStar.around(7, 40))
	}
	r.show(700, caught(mochiIdle.glancing(-1, 0).showing(wide, dot)))
	r.show(450, caught(mochiInhale.glancing(-1, 0).showing(starry, grin).blushing(1)).with(glintSmall.at(1, 30)))
	r.show(450, caught(mochiInhale.glancing(-1, 0).showing(starry, grin).blushing(1).leafAt(leafHigh)).with(glintSmall.at(12, 30)))
	r.again(2, 1)
	r.show(260, mochi(26).looking(-2, 0).showing(happy, cat).reaching(pair(7, 56, 0, 0)).with(night...).with(fallenStar.around(7, 48)))
	r.show(110, mochi(34).showing(happy, laugh).leafAt(leafFlat).raising(left, armHigh, 5, 28).with(night...).with(fallenStar.around(15, 22)))
	r.show(140, up.showing(open, grin).with(night...).with(dizzyStar.around(21, 11)))
	r.show(700, up.showing(open, grin).with(sky(4, 2)...).with(heartTiny.at(29, 7)))
	for stars := 3; stars > 0; stars-- {
		r.show(300, mochiIdle.showing(happy, smile).blushing(1).with(sky(stars, -1)...))
	}
}

// soapBubble is a clear ball with a sheen.
func soapBubble(x, y int, rx, ry float64) prop {
	centre, pic := image.Pt(x, y), new(picture)
	ball := oval(centre, rx, ry)
	skin := ball.without(ball.inside())
	pic.fill(skin, 'n')
	if rx > 4 {
		lining := ball.inside().without(ball.inside().inside())
		pic.fill(lining.where(func(p image.Point) bool { return p.X < x && p.Y < y }), 'c')
		pic.fill(lining.where(func(p image.Point) bool { return p.X > x && p.Y > y }), 'p')
		pic.stamp(glyph(".cc cW. c..").around(x-round(rx*.5), y-round(ry*.5)))
	}
	return pic.prop()
}

// It blows a bubble so large that it ends up inside.
func bubbleScene(r *reel) {
	holding := func(d dough) dough { return d.shifted(5).reaching(pair(13, 57, 0, 0)).with(wand.at(8, 42)) }
	blowing := func(volume float64, e eye) dough {
		return holding(mochi(29).swollen(volume).looking(-5, 0).leaning(-2).showing(e, dot).blushing(1))
	}
	r.hop(0, 5)
	r.show(120, mochiIdle.shifted(5).glancing(-1, 0).hiding(wand.at(14, 46)))
	r.show(450, holding(mochiIdle.glancing(-1, 0).showing(open, grin)))
	r.show(260, blowing(1.05, shut).with(bubbleSmall.at(5, 41)))
	r.show(260, blowing(1, shut).with(soapBubble(6, 35, 4, 4)))
	r.show(320, holding(mochiIdle.showing(open, grin)).watching(soapBubble(8, 25, 5, 5)))
	r.show(320, holding(mochiIdle.showing(open, grin)).watching(soapBubble(12, 17, 5, 5)))
	r.show(120, holding(mochiIdle.glancing(-1, -1).showing(blink, dot)).with(bubbleBurst.around(13, 13)))
	r.show(600, holding(mochiIdle.showing(cross, cat)))
	r.show(700, holding(mochi(33).swollen(1.2).looking(0, -2).showing(shut, gasp).leafAt(leafUp)))
	r.show(350, blowing(1.2, squeeze).with(soapBubble(9, 41, 6, 6)))
	r.show(350, blowing(1.13, squeeze).with(soapBubble(11, 35, 10, 10)))
	r.show(350, blowing(1.06, squeeze).with(soapBubble(16, 31, 15, 14)))
	r.show(350, blowing(1, squeeze).with(soapBubble(21, 31, 20, 21)))
	r.show(110, mochiIdle.shifted(3).showing(squeeze, dot).with(soapBubble(28, 35, 27, 24), wand.surfacing(6, 12)))
	r.show(800, mochiIdle.airborne(6).showing(wide, dot).leafAt(leafLow).with(soapBubble(32, 39, 28, 25), wand.surfacing(3, 5)))
	afloat := func(x, lift int, e eye, m mouth) dough {
		d := mochi(31).shaped(egg).airborne(lift).shifted(x).leaning(x).showing(e, m).leafAt(mochiLeaves[1+x/2])
		return d.with(soapBubble(middle+x, 46-lift, 26+float64(x)/2, 26-float64(x)/2))
	}
	r.show(350, afloat(0, 10, wide, dot))
	r.show(350, afloat(-2, 14, open, grin))
	r.show(450, afloat(0, 17, happy, laugh))
	r.show(450, afloat(2, 19, happy, laugh))
	r.show(450, afloat(0, 17, happy, laugh))
	r.show(450, afloat(-2, 18, happy, laugh))
	high := mochi(31).shaped(egg).airborne(18).leafAt(leafFlat)
	r.show(600, high.glancing(-1, 0).showing(open, cat).reaching(pair(10, 30, 0, 0)).with(soapBubble(32, 28, 26, 26)))
	r.show(90, high.showing(squeeze, dot).reaching(pair(7, 30, 0, 0)).with(burst(bubbleSmall, 32, 29, 12, 26, 0)))
	r.show(110, high.showing(wide, dot).with(burst("cn nn", 32, 31, 12, 29, 0)))
	r.show(450, high.showing(wide, dot))
	r.show(350, high.looking(0, 2).showing(wide, wobble).with(sweat.at(9, 14)))
	r.show(70, mochi(38).airborne(6).showing(squeeze, gasp).leafAt(leafUp).raisingBoth(armHigh, 5, 28))
	r.show(450, mochi(20).showing(squeeze, cat).leafAt(leafFlat))
	r.show(100, mochi(33).showing(open, dot).leafAt(leafDroop))
	r.show(350, mochiIdle.showing(blink, gasp).with(bubbleSmall.at(8, 42)))
	r.show(350, mochiIdle.showing(open, dot).watching(bubble.at(6, 32)))
	r.show(120, mochiIdle.showing(happy, smile).with(bubbleBurst.at(6, 24)))
	r.show(400, mochiIdle.showing(happy, smile).blushing(1))
}

// The snail is slow only while somebody watches.
func snailScene(r *reel) {
	seat := func(height int) dough { return mochi(height).shifted(aside) }
	r.hop(0, aside)
	r.show(400, seat(29).watching(snail.surfacing(0, 4)))
	r.show(200, seat(29).showing(open, dot).watching(snail.surfacing(0, 9)))
	r.show(800, seat(30).showing(open, grin).watching(snail.standing(0)))
	r.show(800, seat(29).watching(snail.standing(1)))
	r.show(900, seat(29).showing(narrow, soft).leafAt(leafLow).watching(snail.standing(2)))
	parked := snail.standing(3)
	r.show(700, seat(32).showing(shut, yawn).with(snail.standing(2)))
	r.show(700, seat(28).showing(heavy, soft).leafAt(leafFlat).with(parked))
	asleep := seat(27).showing(shut, soft).looking(0, 1).leafAt(leafDroop)
	r.show(900, asleep.with(parked, zTiny.at(52, 26)))
	r.show(500, asleep.with(snail.flipped().standing(3), zSmall.at(54, 20)))
	r.show(500, asleep.with(parked, zSmall.at(54, 20)))
	streaks := func(x, y int) prop { return glyph("..nnnnnn ........ nnnnnn.. ........ ...nnnnn").at(x, y) }
	r.show(70, asleep.with(snail.standing(22), streaks(12, 56), huff.at(2, 57)))
	r.show(70, asleep.leafAt(leafHigh).with(snail.standing(44), streaks(34, 56), huffSmall.at(1, 55)))
	r.show(70, asleep.leafAt(leafUp).with(snail.flipped().at(44, 18), huff.at(56, 55)))
	r.show(90, asleep.leafAt(leafLow).with(snail.flipped().inverted().at(24, 6), streaks(44, 8)))
	r.show(70, asleep.with(snail.flipped().at(3, 24), streaks(22, 24)))
	r.show(70, asleep.with(parked, huffSmall.at(0, 50)))
	r.again(6, 2)
	r.show(130, seat(33).showing(wide, gasp).leafAt(leafUp).with(parked, bubbleBurst.at(54, 22)))
	r.show(500, seat(30).glancing(1, 0).showing(wide, dot).with(parked))
	r.show(600, seat(29).showing(open, dot).watching(parked))
	r.show(700, seat(29).showing(cross, dot).watching(parked).leaning(-4).with(noteTiny.at(12, 43)))
	r.show(700, seat(29).showing(cross, dot).watching(parked).leaning(-4).with(sweat.at(7, 44)))
	r.show(300, seat(29).showing(narrow, dot).watching(snail.surfacing(3, 9)))
	r.show(500, seat(29).showing(narrow, dot).watching(snail.surfacing(3, 4)))
	r.show(500, seat(29).showing(open, dot))
	r.hop(aside, 0)
}

// The paper plane flies so well that it goes right round the world.
func planeScene(r *reel) {
	folding := func(art glyph, paws int) dough {
		return mochiIdle.looking(0, -1).showing(open, tongue).pawsAt(both(pawHolding, paws, 8)).with(art.centred(middle, 54))
	}
	r.show(110, mochiIdle.glancing(-1, 0).hiding(paper.at(8, 52)))
	r.show(300, mochiIdle.glancing(-1, 1).reaching(pair(10, 56, 0, 0)).with(paper.at(1, 46)))
	r.show(100, mochiIdle.looking(-1, 0).with(paper.at(14, 53)))
	r.show(450, folding(paper, 9))
	r.show(130, folding(paperFolded, 6).showing(squeeze, cat).leafAt(leafLow))
	r.show(400, folding(paperFolded, 9))
	r.show(130, folding(paperFolded.flipped(), 4).showing(squeeze, cat).leafAt(leafLow))
	r.show(350, folding(plane, 10).showing(open, grin))
	r.show(700, mochiInhale.showing(happy, grin).raising(left, armHigh, 4, 27).with(plane.at(4, 27), glint.at(20, 20)))
	r.show(500, mochi(27).leaning(-6).looking(2, -1).showing(wink, tongue).reaching(pair(7, 41, 0, 0)).with(plane.at(0, 31)))
	r.show(90, mochi(33).leaning(4).showing(squeeze, grin).leafAt(leafFlat).raising(left, armHigh, 3, 28).with(plane.at(18, 16)))
	for _, away := range []prop{plane.at(33, 9), planeFar.at(47, 7), planeFar.at(52, 5), planeSpeck.at(58, 4)} {
		r.show(200, mochiInhale.showing(open, grin).watching(away))
	}
	r.show(250, mochiInhale.glancing(1, -1).showing(open, grin).with(glintSmall.at(60, 2)))
	r.show(1100, mochiIdle.glancing(1, -1).showing(open, dot))
	proud := mochi(31).swollen(1.05).looking(2, -2).showing(happy, cat).blushing(1).leafAt(leafHigh)
	r.show(1000, proud)
	r.show(300, proud.with(glintSmall.at(0, 10)))
	r.show(260, proud.with(planeSpeck.at(1, 13)))
	r.show(200, proud.with(planeFar.at(1, 18)))
	r.show(90, proud.with(plane.at(1, 26)))
	r.show(110, mochi(27).poked(-.6, 5).leaning(6).showing(squeeze, gasp).leafAt(leafUp).hiding(plane.at(9, 36)))
	r.show(90, mochi(31).leaning(-3).showing(wide, dot).leafAt(leafFlat).hiding(plane.at(3, 33)))
	r.show(70, mochiIdle.showing(wide, dot).hiding(plane.at(5, 36)))
	r.show(70, mochiIdle.showing(wide, dot).hiding(plane.at(5, 34)))
	r.again(2, 2)
	r.show(1200, mochiIdle.showing(heavy, frown).leafAt(leafDroop).hiding(plane.at(5, 35)))
	r.show(600, mochiIdle.glancing(-1, -1).showing(open, dot).leafAt(leafLow).hiding(plane.at(5, 35)))
	r.show(110, mochi(32).swollen(1.08).showing(squeeze, cat).leafAt(leafHigh).hiding(plane.at(0, 36)))
	r.show(110, mochi(28).glancing(-1, 0).hiding(plane.at(0, 48)))
	r.show(110, mochiIdle.glancing(-1, 1).hiding(plane.surfacing(0, 5)))
	r.show(600, mochiIdle.showing(happy, grin))
}

// rainCloud has a face once it is full size.
func rainCloud(x, y int, size float64, face glyph) prop {
	m := new(mask)
	for _, b := range [][3]float64{{-7, 1, 3.5}, {-2, -1, 4.5}, {3, 0, 4}, {7, 1, 3.5}, {0, 2, 3}} {
		m = m.plus(oval(image.Pt(x+round(b[0]*size), y+round(b[1]*size)), b[2]*size, b[2]*size))
	}
	return still(modelled(m, "Wcn"), face.around(x, y+1)).prop()
}

// raindrops fall on three columns, between two rows.
func raindrops(x, from, to, phase int) prop {
	pic := new(picture)
	for i := range 3 {
		for y := from + (i+phase)%2*3; y+2 < to; y += 7 {
			pic.stamp(glyph("cn cn nn").at(x-7+6*i, y))
		}
	}
	return pic.prop()
}

// umbrella is open to that half width, with its top at row y. Its handle goes behind Mochi.
func umbrella(y int, half float64) prop {
	const x, rows = 29, 9
	canopy := oval(image.Pt(x, y+rows), half, rows-1).where(func(p image.Point) bool { return p.Y < y+rows })
	pic := still(stick('T', 'O', x-1, y-1, x-1, 50), modelled(canopy, "rrR"))
	pic.tint(oval(image.Pt(x, y+rows), half*.7, rows-1).without(oval(image.Pt(x, y+rows), half*.25, rows-1)), 'r', 'W')
	return pic.prop()
}

// rainbow reaches from the left as far as a column, and starts at another.
func rainbow(from, to int) prop {
	pic := new(picture)
	for i, ink := range []byte("ryln\x00") {
		radius := float64(29 - 2*i)
		pic.fill(oval(image.Pt(middle, 38), radius, radius).where(func(p image.Point) bool { return p.Y < 36 && p.X >= from && p.X < to }), ink)
	}
	for _, x := range []int{7, 57} {
		if x >= from && x < to {
			pic.stamp(rainCloud(x, 36, .55, ""))
		}
	}
	return pic.prop()
}

// An umbrella is no help against a cloud that comes in under it.
func rainScene(r *reel) {
	const calm, sly, glad glyph = "K....K K....K", "KK...KK .K....K ...KK..", ".K...K. K.K.K.K"
	r.show(220, mochiIdle.with(rainCloud(7, 9, .4, "")))
	r.show(260, mochiIdle.watching(rainCloud(12, 8, .7, "")))
	r.show(300, mochiIdle.watching(rainCloud(19, 7, 1, calm)))
	above := rainCloud(27, 7, 1, calm)
	r.show(700, mochiIdle.showing(open, dot).watching(above))
	pour := func(times int, d dough, from, to int) {
		r.show(170, d.with(raindrops(27, from, to, 0)))
		r.show(170, d.with(raindrops(27, from, to, 1)))
		r.again(2, times-1)
	}
	pour(3, mochi(26).showing(squeeze, wobble).leafAt(leafDroop).with(above), 14, 37)
	pour(1, mochi(28).showing(cross, frown).leafAt(leafFlat).with(above).hiding(umbrella(27, 3)), 14, 28)
	r.show(90, mochiIdle.leafAt(leafLow).with(above).hiding(umbrella(21, 8)))
	dry := mochiIdle.showing(happy, cat).leafAt(leafFlat)
	pour(4, dry.with(above).hiding(umbrella(20, 19)), 13, 22)
	r.show(700, dry.with(rainCloud(27, 7, 1, sly)).hiding(umbrella(20, 19)))
	r.show(200, dry.with(rainCloud(13, 10, 1, sly)).hiding(umbrella(18, 19)))
	r.show(200, dry.with(rainCloud(12, 21, 1, sly)).hiding(umbrella(9, 19)))
	under, raised := rainCloud(27, 19, 1, sly), umbrella(2, 19)
	r.show(700, dry.with(under).hiding(raised))
	pour(1, mochiIdle.showing(wide, dot).leafAt(leafUp).with(under).hiding(raised), 25, 35)
	pour(5, mochi(27).showing(heavy, frown).leafAt(leafDroop).with(rainCloud(27, 19, 1, glad)).hiding(raised), 25, 37)
	r.show(130, mochi(27).showing(heavy, frown).leafAt(leafDroop).with(rainCloud(27, 18, .8, glad)).hiding(umbrella(10, 9)))
	r.show(200, mochi(28).showing(narrow, dot).leafAt(leafFlat).with(rainCloud(22, 19, .6, "")).hiding(umbrella(28, 3)))
	r.show(250, mochiIdle.showing(open, dot).leafAt(leafLow).watching(rainCloud(10, 29, .55, "")))
	r.show(130, mochiIdle.glancing(-1, -1).showing(open, dot).hiding(rainbow(0, 14)))
	r.show(130, mochiIdle.glancing(0, -1).showing(open, dot).hiding(rainbow(0, 36)))
	r.show(700, mochiInhale.glancing(0, -1).showing(starry, grin).leafAt(leafUp).hiding(rainbow(0, cell)))
	r.show(900, mochiInhale.showing(happy, laugh).blushing(1).leafAt(leafHigh).hiding(rainbow(0, cell)))
	r.show(130, mochiIdle.showing(happy, smile).hiding(rainbow(24, cell)))
	r.show(130, mochiIdle.showing(happy, smile).hiding(rainbow(50, cell)))
	r.show(130, mochiIdle.showing(happy, smile).with(rainCloud(58, 35, .3, "")))
}

// It waters a sprout, which turns out to have somebody under it.
func sproutScene(r *reel) {
	seat := func(height int) dough { return mochi(height).shifted(aside) }
	shoot := func(rows int) prop { return sprouted.surfacing(2, rows) }
	r.hop(0, aside)
	r.show(300, seat(29).watching(shoot(2)))
	r.show(700, seat(30).showing(open, dot).watching(shoot(4)))
	fetch := seat(29).glancing(-1, 0).hiding(wateringCan.at(14, 42))
	water := func(rows, times int) {
		pouring := seat(29).glancing(-1, 1).showing(open, cat).reaching(pair(22, 36, 0, 0)).with(shoot(rows), wateringCan.at(2, 27))
		r.show(170, pouring.with(glyph("..cn ..nn .... .... cn.. nn.. .... .... .... ...cn ...nn .... .... .cn .nn").at(3, 39)))
		r.show(170, pouring.with(glyph("cn.. nn.. .... .... ...cn ...nn .... .... .cn .nn .... .... .... ....cn ....nn").at(3, 41)))
		r.again(2, times-1)
	}
	r.show(130, fetch.with(shoot(4)))
	water(4, 4)
	r.show(1000, seat(29).showing(open, dot).watching(shoot(4)).hiding(wateringCan.at(12, 38)))
	water(5, 2)
	water(6, 2)
	r.show(130, fetch.with(shoot(6)))
	r.show(700, seat(28).showing(narrow, dot).watching(shoot(6)).leaning(-5))
	r.show(90, seat(28).showing(wide, dot).watching(shoot(7).moved(-1, 0)).leaning(-5))
	r.show(90, seat(28).showing(wide, dot).watching(shoot(7).moved(1, 0)).leaning(-5))
	r.again(2, 2)
	r.show(90, seat(34).showing(wide, gasp).leaning(2).leafAt(leafUp).with(sprouted.at(2, 38), huffSmall.at(0, 59), huffSmall.at(14, 59)))
	r.show(260, seat(32).airborne(5).showing(wide, gasp).leafAt(leafUp).raisingBoth(armRaised, 3, 22).with(sprouted.at(2, 32)))
	r.show(1000, seat(29).showing(wide, dot).watching(sprouted.standing(2)))
	r.show(700, seat(30).showing(starry, grin).blushing(1).watching(sprouted.standing(2)))
	r.show(190, seat(32).airborne(4).showing(happy, laugh).leafAt(leafLow).with(sprouted.standing(2)))
	r.show(190, seat(27).showing(happy, grin).leafAt(leafHigh).with(sprouted.at(2, 41)))
	r.again(2, 2)
	snuggling := seat(28).looking(-3, 1).leaning(-4).showing(happy, cat).blushing(2).leafAt(leafLow).with(sprouted.standing(6))
	r.show(450, snuggling.with(heartSmall.at(14, 37)))
	r.show(900, snuggling.with(heartMedium.at(11, 27)))
	r.show(160, seat(29).watching(sprouted.at(3, 41)).with(heartTiny.at(13, 23)))
	r.show(110, seat(29).watching(shoot(12)))
	r.show(500, seat(29).showing(happy, grin).watching(shoot(6)))
	r.show(160, seat(29).showing(happy, smile).watching(shoot(3)))
	r.hop(aside, 0)
}

// It stands so still in the snow that it becomes the lower half of a snowman.
func snowmanScene(r *reel) {
	// The same three pictures of snow follow each other, and so it seems to fall.
	snow := func(step, flakes int) prop {
		pic := new(picture)
		for _, at := range []image.Point{{8, 1}, {50, 3}, {28, 0}, {59, 14}, {3, 22}, {17, 9}, {42, 10}, {58, 34}, {6, 40}}[:flakes] {
			pic.stamp(snowflake.at(at.X+step%3%2, at.Y+step%3*4))
		}
		return pic.prop()
	}
	heap := func(rx, ry float64) prop { return modelled(oval(image.Pt(30, 36-round(ry)), rx, ry), "Wcn") }
	step := 0
	snowing := func(ms, flakes int, d dough) {
		r.show(ms, d.hiding(append(d.behind, snow(step, flakes))...))
		step++
	}
	snowing(330, 1, mochiIdle)
	snowing(330, 3, mochiIdle.glancing(-1, -1).showing(open, dot))
	snowing(330, 6, mochiIdle.glancing(1, -1).showing(open, grin))
	for range 3 {
		snowing(330, 9, mochiInhale.looking(0, -2).showing(happy, tongue))
	}
	r.again(3, 1)
	under := func(e eye, m mouth) dough { return mochiIdle.showing(e, m).sprigAt(12, 2).leafAt(leafFlat) }
	snowing(400, 9, mochiIdle.showing(happy, tongue).with(heap(4, 2)))
	snowing(400, 9, under(happy, tongue).sprigAt(7, 2).with(heap(6, 3)))
	snowing(400, 9, under(happy, smile).sprigAt(9, 3).with(heap(8, 5)))
	snowing(400, 9, under(shut, smile).with(heap(10, 7)))
	head := heap(11, 9)
	snowing(400, 9, under(shut, smile).with(head))
	snowing(400, 6, under(open, dot).looking(0, -2).with(head, glyph("KK......KK KK......KK").at(25, 23)))
	face := snowmanFace.at(21, 23)
	snowing(400, 3, under(open, dot).looking(0, -2).with(head, face).hiding(bucket.at(23, 14)))
	snowing(160, 1, under(wide, dot).looking(0, -2).with(head, face).hiding(bucket.at(23, 5)))
	twigs := []prop{twig.at(2, 36), twig.flipped().at(50, 41)}
	r.show(110, mochi(28).showing(squeeze, dot).sprigAt(12, 2).leafAt(leafDroop).with(head.moved(0, 1), face.moved(0, 1), bucket.at(23, 13)).hiding(twigs[0].moved(5, 3), twigs[1].moved(-5, 2)))
	dressed := func(d dough, dy int) dough {
		return d.with(head.moved(0, dy), face.moved(0, dy), bucket.at(23, 11+dy)).hiding(twigs...)
	}
	r.show(900, dressed(under(wide, dot), 0))
	r.show(1300, dressed(under(heavy, frown), 0))
	r.show(70, dressed(under(squeeze, wobble).shifted(1), 0))
	r.show(70, dressed(under(squeeze, wobble).shifted(-1), 0))
	r.again(2, 4)
	sneezing := func(height int, m mouth) dough {
		return mochi(height).swollen(1.08).looking(0, -2).showing(shut, m).blushing(2).sprigAt(12, 2).leafAt(leafHigh)
	}
	r.show(400, dressed(sneezing(31, gasp), -2))
	r.show(600, dressed(sneezing(34, yawn), -5))
	r.show(110, mochi(22).showing(squeeze, laugh).leafAt(leafUp).with(burst(huff.inked("o", "n", "s", "c"), 30, 24, 7, 10, 0), bucket.at(20, 2)).hiding(twig.surfacing(0, 7), twig.flipped().surfacing(52, 7)))
	r.show(120, mochi(32).showing(squeeze, dot).leafAt(leafFlat).with(burst(bubbleSmall, 30, 21, 7, 17, 0)).hiding(bucket.inverted().at(7, 8)))
	r.show(140, mochi(28).showing(blink, dot).hiding(burst(snowflake, 30, 25, 7, 24, 0), bucket.at(2, 36)))
	r.show(120, mochiIdle.showing(open, dot).hiding(bucket.inverted().surfacing(1, 6)))
	r.show(800, mochiIdle.showing(happy, grin).blushing(2))
}
