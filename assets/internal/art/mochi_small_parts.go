package main

import "image"

// The parts of Mochi in the bar and behind an edge.
const (
	littleBlossom glyph = "..rrr.. rrrWrRR rWpyppR .ryyyR. rppyppR RppRppR .RR.RR."
	littleFoot    glyph = ".dddd. osbbsO .OOOO."

	pawOver  glyph = "..ooo.. .obbbO. obbbbbO obobosO"
	pawRound glyph = "..oo .obb obbo obbb .Oso ..OO"
	pawUp    glyph = ".oooo. obbbbO obbbsO obbssO .OOOO."
)

// sidelongEyes are for the face that looks round a wall, which has no room for the big ones.
var sidelongEyes = map[eye]glyph{
	open:    ".KKK. KWWKK KWKKK KKKWK KKOOK .KKK.",
	narrow:  "..... ..... .KKK. KWKKK KKOOK .KKK.",
	blink:   "..... ..... ..... K...K .KKK.",
	shut:    "..... ..... ..... K...K .KKK.",
	heavy:   "..... ..... ..... ..... KKKKK",
	happy:   "..... ..... .KKK. K...K",
	squeeze: "..... KK... ..KKK KK...",
}

// littleLeaves match mochiLeaves.
var littleLeaves = []leaf{
	{"DDDD.... DlllDD.. DgDlllD. .DggDlD. ..DgggD. ...DDD..", image.Pt(-2, 1)},
	{"..DDDD... DDllllDD. DlDDDgggD .DggggDD. ..DDDD...", image.Pt(-2, 3)},
	{"...DDDDD. .DDlllllD DllDDggD. DlDgggD.. DDDDDD...", image.Pt(-2, 4)},
	{"....DDDDD ..DDllllD .DllllggD .DllDggD. DllDggD.. DDDDDD...", image.Pt(-1, 5)},
	{"....DDDD ..DDlllD .DlllggD .DlDggD. DllDgD.. DDDDD...", image.Pt(-1, 5)},
	{"...DDD. ..DllD. .DllggD .DlDggD DllDgD. DDDDD..", image.Pt(0, 5)},
}

// What Mochi works with.
const (
	knot glyph = "nn... ncn.. .nnnn ..ncn .nnnn ncn.. nn..."

	yarn glyph = `
		..RRRRR..
		.RrpprrR.
		RrprrRrrR
		RprrRrrRR
		RrrRrrRrR
		RrRrrRrrR
		RrrrRrrRR
		.RrRrrRRrr.......rrrr
		..RRRRR...rrrrrrr`
	yarnHanging glyph = `
		...........rrrrrrrrr
		.......rrrr
		.....rr
		....r
		..RRRRR..
		.RrpprrR.
		RrprrRrrR
		RprrRrrRR
		RrrRrrRrR
		RrRrrRrrR
		.RrrRrrR.
		..RRRRR..`
	littleYarn glyph = ".RRRR. RprrRR RrrRrR RrRrrR RRrrRRrr .RRRR...rrrrrrr"
)

// knits are the steps of a stitch.
var knits = []glyph{`
	........TT..................
	..........TT....TTT.........
	............TTTT............
	.........TTTRRRRTT..........
	......TTT.RrprprpRTT........
	..RRTT....RrrrrrrR..TT......
	..RR......RWWWWWWR....TRR...
	..........RrrrrrrR.....RR...
	..........RprprprR..........
	..........RRRRRRRR..........`, `
	............................
	.........TT......TT.........
	...........TTTTTT...........
	.........TTRRRRRRTT.........
	.......TT.RprprprR.TT.......
	...RRTT...RrrrrrrR...TTRR...
	...RR.....RWWWWWWR.....RR...
	..........RrrrrrrR..........
	..........RprprprR..........
	..........RRRRRRRR..........`, `
	..................TT........
	.........TTT....TT..........
	............TTTT............
	..........TTRRRRTTT.........
	........TTRrprprpR.TTT......
	......TT..RrrrrrrR....TTRR..
	...RRT....RWWWWWWR......RR..
	...RR.....RrrrrrrR..........
	..........RprprprR..........
	..........RRRRRRRR..........`, `
	............................
	............................
	..RRTTTTTTTRRRRRRTTTTTTTRR..
	..RR......RprprprR......RR..
	..........RrrrrrrR..........
	..........RWWWWWWR..........
	..........RrrrrrrR..........
	..........RprprprR..........
	..........RRRRRRRR..........`,
}

var littleKnits = []glyph{
	".............. TT..........TT ..TT.RRRR.TT.. ....RrprpR.... ....RWWWWR.... ....RRRRRR....",
	".............. .............. TTTTTRRRRTTTTT ....RprprR.... ....RWWWWR.... ....RRRRRR....",
}

// tie puts the headband of a hard worker round a head, knotted on one side.
func (f *picture) tie(head *mask, top, rows int, s side) {
	box := head.bounds()
	// It curves with the brow.
	row := func(p image.Point) int {
		out := 2*p.X + 1 - box.Min.X - box.Max.X
		return p.Y - top - 3*out*out/(box.Dx()*box.Dx())
	}
	band := head.where(func(p image.Point) bool { return row(p) >= 0 && row(p) < rows })
	f.fill(band, 'n')
	if rows > 2 {
		f.fill(band.where(func(p image.Point) bool { return row(p) == 1 && p.X%3 == 0 }), 'W')
	}
	box = head.where(func(p image.Point) bool { return p.Y == top+2 }).bounds()
	if s == left {
		f.stamp(knot.at(box.Min.X-knot.width(), top-1))
	} else {
		f.stamp(knot.flipped().at(box.Max.X, top-1))
	}
}
