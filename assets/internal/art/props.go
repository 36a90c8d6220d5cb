package main

import (
	"image"
	"math"
)

const propCell = 16

var propsPalette = palette{
	{'K', 0x3b2139}, {'W', 0xfffefa}, {'s', 0xe6d5dc}, // ink, white
	{'A', 0x9a4a1c}, {'a', 0xf5a03c}, {'y', 0xffd95c}, // waiting
	{'D', 0x256048}, {'g', 0x56b85c}, {'l', 0xb2e878}, // done
	{'O', 0x86254a}, {'R', 0xd63c58}, {'r', 0xff6b78}, {'p', 0xffb5bc}, // failed, the ball
	{'N', 0x454c94}, {'n', 0x7f8be0}, {'c', 0xb4c2f4}, // busy, the ball
}

// propsPack has what Mochi draws for every creature: the marks of work, and the ball.
func propsPack() *pack {
	mark := func(name string, art glyph) clip { return sequence(name, still(art.at(0, 0)).ms(1000)) }
	rolling := sequence("ball")
	for step := range 8 {
		rolling.frames = append(rolling.frames, ball(7, 7, 0, step).ms(80))
	}
	spark := func(art glyph, x, y int) prop { return art.inked("T", "a").at(x, y) }
	return &pack{
		id: "props", name: "Props", description: "The marks of work, and the ball",
		canvas: propCell, palette: propsPalette,
		clips: withoutEmote([]clip{
			sequence("idle", rolling.frames[0]),
			mark("waiting", markWaiting), mark("done", markDone), mark("failed", markFailed), mark("busy", markBusy),
			rolling,
			sequence("ball_squash", ball(8, 5.5, 0, 0).ms(50)),
			sequence("ball_fade",
				ball(6, 6, 1, 0).ms(70),
				ball(4, 4, 3, 1).ms(70),
				still(spark(glint, 6, 6), spark(glintSmall, 1, 3), spark(glintSmall, 12, 10)).ms(90),
				still(spark(glintSmall, 7, 6), spark("T", 1, 2), spark("T", 14, 11)).ms(90)),
		}),
	}
}

// ball is a beach ball, turned clockwise by so many eighths. Its light stays where it is.
func ball(rx, ry float64, lift, eighths int) *picture {
	centre := point{propCell / 2, propCell - float64(lift) - ry}
	offset := func(p image.Point) (x, y float64) {
		return (float64(p.X) + .5 - centre.x) / rx, (float64(p.Y) + .5 - centre.y) / ry
	}
	solid := oval(centre.pixel(), rx+2, ry+2).where(func(p image.Point) bool { return sign(math.Hypot(offset(p))-.98) < 0 })
	pic := new(picture)
	for p := range solid.inside().all() {
		x, y := offset(p)
		// The panels curl, so that the way of the turn shows.
		turns := math.Atan2(y, x)/(2*math.Pi) - float64(eighths)/8 + .12*math.Hypot(x, y) + 2
		panel := []string{"rR", "Ws", "nN", "Ws", "ya", "Ws"}[round(6*turns)%6]
		pic.set(p, panel[0])
		if sign(math.Hypot(x+.2, y+.25)-.9) > 0 {
			pic.set(p, panel[1])
		}
	}
	pic.fill(solid.without(solid.inside()), 'O')
	return pic
}

// Each mark has a bright body for a dark ground, and a dark line for a light one.
const (
	markWaiting glyph = `
		.....AAAAAA.....
		....AWWyyyyA....
		....AWyyyyaA....
		....AWyyyyaA....
		....AyyyyyaA....
		....AyyyyyaA....
		.....AyyyaA.....
		.....AyyyaA.....
		.....AyyaaA.....
		......AAAA......
		................
		......AAAA......
		.....AWyyyA.....
		.....AyyyaA.....
		.....AyyaaA.....
		......AAAA......`
	markDone glyph = `
		............DDD.
		...........DWllD
		..........DWllgD
		..........DlllgD
		.........DlllgD.
		.........DlllgD.
		.DDD....DlllgD..
		DWllD...DlllgD..
		DllllD.DlllgD...
		DgllllDllllgD...
		.DglllllllgD....
		..DgllllllgD....
		...DgllllgD.....
		....DgllggD.....
		.....DgggD......
		......DDD.......`
	markFailed glyph = `
		..OO........OO..
		.OWpO......OppO.
		OWprrO....OprrRO
		OprrrrO..OprrrRO
		.OrrrrrOOprrrRO.
		..OrrrrrrrrrRO..
		...OrrrrrrrRO...
		....OrrrrrRO....
		....OprrrrrO....
		...OprrrrrrrO...
		..OprrrRRrrrrO..
		.OprrrROORrrrrO.
		OprrrRO..ORrrrRO
		OrrrRO....ORrRRO
		.ORRO......ORRO.
		..OO........OO..`
	markBusy glyph = `
		..NNNNNNNNNNNN..
		..NccccccccnnN..
		..NNNNNNNNNNNN..
		...NWccccccnN...
		...NWccccccnN...
		...NcyyyyyanN...
		....NcyyyanN....
		.....NcyanN.....
		.....NcyanN.....
		....NWcyccnN....
		...NWccycccnN...
		...NWcyyyacnN...
		...NyyyyyyaaN...
		..NNNNNNNNNNNN..
		..NccccccccnnN..
		..NNNNNNNNNNNN..`
)
