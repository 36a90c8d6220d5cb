package main

import (
	"image"
	"math"
)

func emberScenes() []clip {
	var clips []clip
	for _, s := range []struct {
		name string
		tell func(*reel)
	}{
		{"marshmallow", marshmallowScene}, {"moth", mothScene}, {"sparkler", sparklerScene},
		{"kettle", kettleScene}, {"lantern", lanternScene}, {"popcorn", popcornScene},
	} {
		var r reel
		s.tell(&r)
		clips = append(clips, emberAct("scene_"+s.name, r.frames...))
	}
	return clips
}

// A reel makes these two flicker.
var (
	upright = ember(crownLeft)
	lowered = ember(crownLow)
)

func (r *reel) skip(from, to int) {
	r.burn(80, upright.wide(20.5).shifted(from))
	r.burn(110, upright.wide(18).lifted(4).shifted((from+to)/2).leaning(float64(from-to)/2))
	r.burn(90, upright.wide(20.5).shifted(to).showing(blink, smile))
}

// It toasts a marshmallow to perfection, and then for one moment more.
func marshmallowScene(r *reel) {
	seat := upright.shifted(aside)
	golden, burnt := marshmallow.inked("t", "a", "b", "m", "W", "b"), marshmallow.inked("t", "K", "b", "K", "W", "S", "S", "s")
	holding := func(f flame, sweet glyph, x, y int) flame {
		return f.reaching(pair(15, 54, 0, 0)).hiding(stick('s', 'S', 14, 54, x-1, y)).with(sweet.around(x, y))
	}
	looking := seat.glancing(-1, -1)
	r.skip(0, aside)
	r.burn(130, seat.glancing(-1, 0).hiding(marshmallow.around(21, 47)))
	r.burn(130, holding(seat.glancing(-1, 0), marshmallow, 12, 42))
	r.burn(800, holding(looking.showing(open, grin), marshmallow, 8, 31))
	r.burn(1200, holding(looking.leaning(-6).showing(open, cat), marshmallow, 18, 27))
	r.burn(1200, holding(looking.leaning(-6).showing(open, tongue), marshmallow.inked("t", "m", "b", "y"), 18, 27))
	r.burn(1200, holding(looking.flushed().showing(starry, grin), golden, 8, 31).with(twinkle.at(1, 20)))
	r.burn(600, holding(seat.showing(wink, cat), golden, 8, 31))
	r.burn(900, holding(seat.leaning(-8).heated(bright).showing(happy, cat), golden, 18, 27).with(wispSmall.at(14, 14)))
	alight := func(ms int, f flame, fire glyph, x, y int) {
		r.burn(ms, holding(f, golden.inked("b", "a", "m", "r", "a", "O"), x, y).with(fire.centred(x, y-14)))
	}
	alight(300, seat.showing(happy, cat), blaze, 17, 27)
	alight(300, seat.showing(happy, cat), blaze.flipped(), 17, 27)
	alight(400, ember(crownFlare).shifted(aside).glancing(-1, -1).showing(wide, gasp), blaze, 9, 29)
	alight(100, seat.leaning(4).showing(squeeze, wail).with(tearSmall.at(57, 24)), blaze.flipped(), 6, 35)
	alight(100, seat.leaning(-2).showing(squeeze, wail).with(tearSpeck.at(60, 21)), blaze, 15, 27)
	r.again(2, 3)
	r.burn(300, holding(looking.showing(open, dot), burnt, 8, 31).with(wispSmall.at(7, 19)))
	r.burn(1400, holding(lowered.shifted(aside).heated(waning).glancing(-1, -1).showing(teary, frown), burnt, 8, 31).with(wisp.at(5, 11)))
	r.burn(600, holding(seat.glancing(1, 0).showing(narrow, dot), burnt, 8, 31))
	r.burn(220, holding(seat.glancing(-1, 0).showing(shut, yawn), burnt, 18, 46))
	r.burn(110, seat.wide(20).showing(squeeze, yawn).with(burnt.around(33, 56)))
	r.burn(170, seat.wide(21).flushed().showing(shut, cat))
	r.burn(170, seat.wide(19.5).flushed().showing(shut, wobble))
	r.again(2, 2)
	r.burn(900, ember(crownFlare).shifted(aside).heated(bright).flushed().showing(starry, laugh).with(emberHeart.at(10, 24)))
	r.burn(300, seat.flushed().showing(happy, tongue).with(emberPip.at(10, 17)))
	r.skip(aside, 0)
}

// Ember is too bright for its admirer, who comes back better equipped.
func mothScene(r *reel) {
	seat := upright.shifted(aside)
	wings := []glyph{moth, mothShut}
	r.skip(0, aside)
	r.burn(220, seat.with(mothSpeck.at(2, 4)))
	r.burn(220, seat.with(mothFar.at(4, 8)))
	for i, at := range []image.Point{{10, 9}, {20, 3}, {33, 0}, {48, 0}, {54, 6}, {44, 0}, {26, 3}, {14, 13}, {10, 23}} {
		r.burn(170, seat.showing(open, dot).watching(wings[i%2].centred(at.X, at.Y)))
	}
	hover := func(times int, f flame, art func(glyph) glyph) {
		r.burn(170, f.with(art(moth).centred(9, 33)))
		r.burn(170, f.with(art(mothShut).centred(9, 32)))
		r.again(2, times-1)
	}
	plain := func(g glyph) glyph { return g }
	hover(3, seat.glancing(-1, 0).flushed().showing(open, grin).with(emberPip.at(8, 26)), plain)
	r.burn(200, seat.wide(21).showing(squeeze, cat).with(moth.centred(10, 33)))
	shining := ember(crownFlare).shifted(aside-1).heated(blazing).glowing(2).showing(happy, laugh)
	hover(2, shining, func(g glyph) glyph { return g.inked("K", "s", "t", "W") })
	r.burn(130, shining.glowing(1).with(mothShut.inverted().centred(9, 40)))
	r.burn(110, seat.glancing(-1, 1).showing(wide, gasp).with(moth.inverted().centred(9, 48)))
	r.burn(110, seat.glancing(-1, 1).showing(wide, gasp).with(moth.inverted().surfacing(0, 5)))
	worried := lowered.shifted(aside).heated(fading).glancing(-1, 1).leaning(-4)
	r.burn(900, worried.heated(waning).showing(wide, dot))
	r.burn(1500, worried.showing(teary, frown))
	cool := func(g glyph) glyph { return still(g.at(0, 0), sunglasses.centred(g.width()/2, 5)).prop().art }
	r.burn(350, worried.showing(teary, dot).with(cool(moth).surfacing(1, 3)))
	r.burn(900, worried.showing(wide, dot).with(cool(moth).surfacing(1, 10)))
	r.burn(150, seat.showing(wide, dot).watching(cool(mothShut).centred(10, 44)))
	hover(3, seat.glancing(-1, 0).showing(open, grin).with(twinkle.at(15, 28)), cool)
	hover(5, shining.with(emberHeart.at(7, 23)), cool)
	r.burn(200, seat.heated(bright).showing(happy, grin).with(cool(moth).centred(9, 20)))
	r.burn(200, seat.showing(open, grin).watching(cool(mothShut).centred(11, 11)))
	r.burn(220, seat.watching(mothFar.at(5, 6)))
	r.burn(220, seat.watching(mothSpeck.at(2, 2)))
	r.skip(aside, 0)
}

// heartTrace is the point so far round a heart, from its tip.
func heartTrace(share float64) image.Point {
	angle := math.Pi * (1 + 2*share)
	sin := math.Sin(angle)
	down := -13*math.Cos(angle) + 5*math.Cos(2*angle) + 2*math.Cos(3*angle) + math.Cos(4*angle)
	return point{16 + 10*sin*sin*sin, 20 + .7*down}.pixel()
}

// It draws a heart with a sparkler, which has one last bang left when it seems to be out.
func sparklerScene(r *reel) {
	seat := upright.shifted(aside + 1)
	holding := func(f flame, tip image.Point) flame {
		hand := image.Pt(13+tip.X/5, 42+tip.Y/4)
		return f.reaching([2]image.Point{hand}).hiding(append(f.behind, stick('s', 'S', hand.X, hand.Y, tip.X, tip.Y))...)
	}
	fizzing := func(f flame, tip image.Point, step int) flame {
		return holding(f, tip).with(burst("m", tip.X, tip.Y, 5, 8, float64(step%2)/10), []glyph{star, crackle}[step%2].around(tip.X, tip.Y))
	}
	trail := func(steps int) prop {
		var points []int
		for i := range steps + 1 {
			at := heartTrace(float64(i) / 36)
			points = append(points, at.X, at.Y)
		}
		return still(thread('r', points...).moved(1, 0), thread('r', points...).moved(0, 1), thread('y', points...)).prop()
	}
	looking, out := seat.glancing(-1, -1), heartTrace(0)
	r.skip(0, aside+1)
	r.burn(130, seat.glancing(-1, 0).hiding(stick('s', 'S', 30, 54, 16, 44)))
	r.burn(600, holding(looking, image.Pt(9, 31)))
	r.burn(600, holding(looking.leaning(-7).showing(open, cat), image.Pt(23, 29)))
	r.burn(200, holding(looking.leaning(-7).showing(wide, dot), image.Pt(23, 29)).with(twinkle.around(22, 28)))
	r.burn(110, fizzing(looking.showing(starry, grin), out, 0))
	r.burn(110, fizzing(looking.showing(starry, grin), out, 1))
	r.again(2, 6)
	for step := 1; step <= 12; step++ {
		r.burn(130, fizzing(looking.showing(open, tongue).hiding(trail(3*step)), heartTrace(float64(step)/12), step))
	}
	proud := seat.heated(bright).flushed().showing(happy, laugh).hiding(trail(36))
	r.burn(130, fizzing(proud, image.Pt(9, 40), 1))
	r.burn(130, fizzing(proud, image.Pt(9, 40), 0))
	r.again(2, 5)
	spent := image.Pt(10, 36)
	r.burn(200, holding(seat.showing(happy, smile), spent).with(twinkle.around(10, 36), burst(spark, 14, 21, 7, 10, .25)))
	r.burn(250, holding(looking.showing(open, dot), spent).with(spark.around(10, 36), burst(mote, 14, 22, 7, 11, .25)))
	r.burn(900, holding(looking.showing(open, frown), spent).with(wispSmall.at(9, 28)))
	r.burn(1200, holding(seat.glancing(-1, 0).leaning(-5).showing(narrow, dot), image.Pt(18, 38)))
	r.burn(80, ember(crownSwept).flip().shifted(aside+1).heated(blazing).showing(squeeze, gasp).with(burst(star, 16, 36, 6, 8, 0), star.around(16, 36)))
	sooty := lowered.shifted(aside + 1).heated(heat{"SSst", 0, 'S', 'K', 's'})
	r.burn(130, sooty.leaning(7).showing(squeeze, dot).with(burst(twinkle, 16, 35, 8, 13, 0)))
	r.burn(150, sooty.leaning(4).showing(wide, dot).with(burst(mote, 16, 37, 8, 15, 0)))
	r.burn(900, sooty.showing(wide, dot).with(wispSmall.at(42, 12)))
	r.burn(120, sooty.showing(blink, dot).with(wisp.at(41, 4)))
	r.burn(450, sooty.showing(wide, dot).with(wisp.at(41, 4)))
	r.burn(300, sooty.wide(21).showing(squeeze, gasp).with(wispSmall.at(16, 46)))
	r.burn(130, lowered.shifted(aside+1).heated(fading).showing(squeeze, cat).with(wispTiny.at(14, 41)))
	r.burn(600, seat.showing(happy, laugh))
	r.skip(aside+1, 0)
}

// It boils a kettle on its head, and the one drop that spills nearly puts it out.
func kettleScene(r *reel) {
	stove := func(h heat, e eye, m mouth) flame {
		f := lowered.wide(20).stretched(.85).heated(h).showing(e, m)
		f.reaches = []reach{{from: image.Pt(17, 42), to: image.Pt(19, 28)}, {from: image.Pt(47, 42), to: image.Pt(45, 28)}}
		return f
	}
	pot := kettle.at(16, 12)
	fetching := []frame{
		bare(2).glancing(-1, 1).hiding(kettle.surfacing(0, 7)).ms(150),
		bare(3).glancing(-1, 0).showing(open, grin).hiding(kettle.standing(0)).ms(400),
		ember(crownLow).wide(20).leaning(4).showing(squeeze, cat).reaching(pair(10, 45, 0, 0)).with(kettle.at(0, 25)).ms(130),
	}
	r.add(fetching...)
	r.burn(130, stove(burning, squeeze, cat).with(pot.moved(-4, -3)))
	r.burn(1200, stove(burning, open, smile).looking(0, -2).with(pot))
	r.burn(1200, stove(burning, heavy, soft).with(pot))
	r.burn(600, stove(burning, cross, frown).looking(0, -1).with(pot))
	r.burn(900, stove(bright, squeeze, cat).flushed().with(pot))
	r.burn(900, stove(blazing, squeeze, wobble).flushed().with(pot, wispSmall.at(14, 9)))
	hot := pot.art.inked("n", "o", "c", "p").at(pot.x, pot.y)
	for _, f := range []flame{stove(blazing, squeeze, wobble).flushed(), stove(bright, happy, laugh)} {
		r.burn(110, f.with(hot.moved(1, -1), emberNote.at(50, 5)))
		r.frames[len(r.frames)-1].smoking(cloud{{13, 12, 2}, {8, 7, 4}})
		r.burn(110, f.with(hot.moved(-1, 0), emberNote.at(51, 3)))
		r.frames[len(r.frames)-1].smoking(cloud{{11, 12, 3}, {6, 6, 4}, {11, 5, 3}})
		r.again(2, 4)
	}
	r.burn(600, stove(burning, happy, grin).with(pot, wispSmall.at(12, 8), tearSmall.at(13, 18)))
	r.burn(900, stove(burning, wide, wobble).looking(-2, -2).with(pot, sweat.at(11, 18)))
	r.burn(90, stove(burning, wide, gasp).looking(-2, -1).with(pot, sweat.at(12, 31)))
	r.add(
		lowered.scaled(.8).heated(dim).showing(squeeze, wail).with(pot.moved(0, -2)).ms(110).smoking(cloud{{15, 41, 5}, {20, 37, 4}}),
		still(pilotLight, pot.moved(-5, 3)).ms(130).smoking(cloud{{24, 44, 6}, {34, 41, 7}, {42, 47, 5}}),
		still(pilotLight, kettle.at(2, 31)).ms(110).smoking(cloud{{34, 33, 6}, {43, 37, 5}}),
		still(kettle.surfacing(0, 14), pilotLight).ms(90).smoking(cloud{{35, 25, 5}}, cloud{{47, 31, 3}}),
		still(kettle.surfacing(0, 6), pilotLight).ms(90).smoking(cloud{{33, 17, 4}}, cloud{{48, 25, 3}}))
	r.add(smouldering()[1:]...)
	recovery := kindling()
	r.add(recovery[:len(recovery)-1]...)
}

// paperLantern is round, ribbed and open below. Its four inks go from the rim to the middle.
func paperLantern(x, y int, rx, ry float64, inks string) prop {
	centre, pic := image.Pt(x, y), new(picture)
	rows := round(ry * .9)
	shade := oval(centre, rx, ry).where(func(p image.Point) bool { return p.Y >= y-rows && p.Y < y+rows })
	pic.fill(shade, inks[1])
	pic.fill(oval(centre, rx*.8, ry*.8), inks[2])
	pic.fill(oval(centre, rx*.55, ry*.6), inks[3])
	ribs := shade.where(func(p image.Point) bool { return (p.Y-y+cell)%4 == 0 })
	pic.tint(ribs, inks[1], inks[0])
	pic.tint(ribs, inks[2], inks[1])
	pic.fill(shade.rim(), 'O')
	for _, top := range []int{y - rows - 2, y + rows} {
		half := round(rx * .45)
		pic.stamp(thread('S', x-half, top, x+half-1, top), thread('S', x-half, top+1, x+half-1, top+1))
	}
	return pic.prop()
}

// It tries on a paper lantern, and learns that hot air rises.
func lanternScene(r *reel) {
	const unlit, lit = "Oooo", "oray"
	for _, far := range []prop{
		glyph("o").at(6, 3), paperLantern(9, 6, 3, 3, unlit), paperLantern(14, 9, 6, 5, unlit), paperLantern(19, 12, 10, 8, unlit),
	} {
		r.burn(330, upright.showing(open, dot).watching(far))
	}
	r.burn(600, lowered.stretched(.85).showing(wide, dot).watching(paperLantern(27, 15, 15, 12, unlit)))
	r.burn(110, lowered.wide(20).stretched(.8).showing(squeeze, dot).with(paperLantern(31, 29, 19, 15, "Oora")))
	// Inside, only its face shows through the paper, and its hands below.
	inside := func(ms, x, y int, inks string, e eye, m mouth, look int) {
		l, right := e.pair(emberEyes)
		pic := still(paperLantern(x, y, 21, 17, inks), l.at(x+look-4-l.width(), y-5), right.at(x+look+4, y-5), emberMouths[m].centred(x+look, y+3))
		if y < 42 {
			pic.underlay(still(blaze.inverted().centred(x, y+14)))
		}
		r.add(pic.ms(ms))
	}
	inside(500, 32, 47, "Oora", squeeze, dot, 0)
	inside(500, 32, 47, "Oora", open, dot, -3)
	inside(500, 32, 47, "Oora", open, dot, 3)
	inside(350, 32, 47, lit, open, grin, 0)
	inside(350, 32, 47, "ramb", happy, laugh, 0)
	inside(350, 32, 47, lit, happy, laugh, 0)
	r.again(2, 1)
	inside(350, 32, 44, "ramb", happy, laugh, 0)
	inside(350, 33, 39, lit, happy, laugh, 0)
	inside(350, 34, 34, "ramb", happy, smile, 0)
	inside(700, 33, 29, lit, wide, dot, 0)
	inside(450, 31, 25, "ramb", wide, wobble, -3)
	inside(450, 30, 22, lit, wide, wobble, 3)
	inside(90, 29, 19, lit, squeeze, wail, 0)
	inside(90, 33, 19, "ramb", squeeze, wail, 0)
	r.again(2, 4)
	r.burn(90, ember(crownStream).wide(17).stretched(.8).lifted(7).showing(squeeze, gasp).with(paperLantern(31, 18, 20, 16, lit)))
	r.burn(160, lowered.wide(24).stretched(.9).showing(squeeze, cat).with(paperLantern(28, 16, 17, 14, lit)))
	r.burn(600, lowered.showing(wide, dot).watching(paperLantern(21, 13, 12, 10, lit)))
	r.burn(600, upright.showing(open, dot).watching(paperLantern(14, 11, 8, 7, lit)))
	r.burn(600, upright.showing(starry, grin).watching(paperLantern(10, 8, 5, 4, lit)))
	waving := upright.flushed().glancing(-1, -1).showing(open, grin)
	r.burn(200, waving.reaching(pair(9, 36, 0, 0)).with(twinkle.around(8, 5)))
	r.burn(200, waving.reaching(pair(6, 42, 0, 0)).with(spark.around(8, 5)))
	r.again(2, 2)
	r.burn(600, upright.flushed().showing(happy, smile).with(mote.at(7, 4)))
}

// It swallows some corn, and forgets how hot it is inside.
func popcornScene(r *reel) {
	for _, at := range []image.Point{{1, 59}, {2, 49}, {3, 44}, {4, 48}} {
		r.burn(120, upright.watching(still(corn.at(at.X, at.Y)).cropped().prop()))
	}
	r.burn(900, upright.showing(open, dot).watching(corn.standing(4)))
	r.burn(500, upright.glancing(1, 0).showing(narrow, cat).with(corn.standing(4)))
	r.burn(300, upright.leaning(-4).showing(open, tongue).reaching(pair(9, 58, 0, 0)).watching(corn.standing(3)))
	r.burn(150, upright.showing(shut, yawn).reaching(pair(9, 42, 0, 0)).with(corn.at(5, 25)))
	r.burn(150, upright.looking(0, -2).showing(shut, yawn).with(corn.at(18, 28)))
	r.burn(110, upright.looking(0, -2).showing(shut, yawn).with(corn.at(28, 42)))
	r.burn(170, upright.wide(21).flushed().showing(happy, cat))
	r.burn(170, upright.flushed().showing(happy, wobble))
	r.again(2, 1)
	r.burn(900, upright.showing(happy, smile))
	r.burn(90, upright.wide(22).showing(wide, dot))
	r.burn(900, upright.glancing(0, 1).showing(wide, dot))
	// A piece flies along these points to the left, or mirrored to the right, and drops behind the edge.
	flight := []image.Point{{25, 9}, {17, 2}, {8, 7}, {3, 22}, {0, 41}, {0, 59}}
	piece := func(step int, s side) prop {
		p := still(popcorn.at(flight[step].X, flight[step].Y)).cropped().prop()
		if s == right {
			return opposite([]prop{p})[0]
		}
		return p
	}
	popping := ember(crownFlare).wide(18).lifted(2).showing(squeeze, gasp)
	single := func(f flame, s side) {
		r.burn(90, popping.with(piece(0, s)))
		for step := 1; step < len(flight); step++ {
			r.burn(110, f.watching(piece(step, s)))
		}
	}
	single(upright.showing(wide, dot), left)
	r.burn(600, upright.showing(wide, wobble))
	r.burn(80, upright.wide(22).shifted(1).flushed().showing(squeeze, wobble))
	r.burn(80, upright.wide(23).shifted(-1).flushed().showing(squeeze, wobble))
	r.again(2, 3)
	// The fountain starts a piece at each step, to each side in turn, until the last.
	const pieces = 16
	for now := range pieces + len(flight) - 1 {
		f := []flame{popping.showing(squeeze, laugh), ember(crownSpent).wide(21).showing(happy, laugh)}[now%2]
		if now >= pieces {
			f = ember(lowCrowns[now%3]).showing(whirl+eye(now%2), wobble)
		}
		for start := max(now-len(flight)+1, 0); start <= min(now, pieces-1); start++ {
			f = f.with(piece(now-start, side(start%2*2-1)))
		}
		r.add(f.ms(110))
	}
	r.burn(1400, lowered.heated(waning).showing(shut, gasp).with(wispSmall.at(36, 13)))
	r.burn(600, upright.showing(happy, smile))
	r.burn(90, popping.with(popcorn.at(28, 4)))
	r.burn(350, lowered.showing(wide, dot).watching(popcorn.at(28, 0)))
	r.burn(110, lowered.looking(0, -2).showing(shut, yawn).with(popcorn.at(28, 19)))
	r.burn(90, lowered.looking(0, -2).showing(shut, yawn).with(popcorn.at(28, 43)))
	r.burn(170, upright.wide(21).flushed().showing(happy, cat))
	r.burn(600, upright.flushed().showing(wink, tongue))
}
