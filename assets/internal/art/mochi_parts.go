package main

import "image"

var mochiPalette = palette{
	{'K', 0x3b2139}, {'O', 0x7d4660}, {'o', 0xb67f84}, // ink, outlines
	{'d', 0xe2b2b2}, {'s', 0xf5d5c3}, {'b', 0xfdeedb}, {'W', 0xfffefa}, // dough
	{'p', 0xffb5bc}, {'r', 0xf56f8f}, {'R', 0xc4456f}, // blush, heart
	{'D', 0x32705a}, {'g', 0x62ad5c}, {'l', 0xb2dd78}, // leaf
	{'n', 0x666fb8}, {'c', 0xb4c2f4}, {'y', 0xffcf5c}, // props
	{'t', 0xf8d29a}, {'T', 0xe5a565}, // toast
}

// profile is the right half of a body, bottom to top, in a unit box. Its width
// is never given: it is solved from the height, so that the dough keeps its area.
type profile struct {
	half  string
	eyes  float64 // the height of the tops of the eyes
	sheen point
}

var (
	dome   = profile{"0 0 | .52 0 | .87 0 1 .14 1 .35 | 1 .72 .66 1 .06 1 | 0 1", .61, point{-.52, .78}}
	egg    = profile{"0 0 | .1 0 | .7 0 1 .13 1 .41 | 1 .74 .64 1 0 1", .62, point{-.48, .8}}
	patty  = profile{"0 0 | .66 0 | .92 0 1 .17 1 .4 | 1 .8 .68 1 .12 1 | 0 1", .66, point{-.6, .74}}
	puddle = profile{"0 0 | .76 0 | .93 0 1 .08 1 .22 | 1 .56 .62 1 .06 1 | 0 1", .66, point{-.46, .76}}
	pinch  = profile{"0 0 | .4 0 | .82 0 1 .12 1 .33 | 1 .6 .8 .78 .5 .87 | .28 .935 .24 1 0 1", .55, point{-.54, .68}}
	peak   = profile{"0 0 | .2 0 | .76 0 1 .09 1 .31 | 1 .54 .8 .68 .54 .79 | .3 .89 .3 1 0 1", .5, point{-.54, .62}}
	pear   = profile{"0 0 | .66 0 1 .09 1 .3 | 1 .49 .8 .59 .55 .69 | .34 .78 .26 .86 .23 .95 | .21 .99 .1 1 0 1", .46, point{-.5, .55}}
	drop   = profile{"0 0 | .62 0 1 .09 1 .28 | 1 .44 .8 .52 .56 .615 | .32 .71 .22 .82 .21 .95 | .2 .99 .1 1 0 1", .42, point{-.5, .5}}
)

// eye and mouth name the parts of a face; each creature has its own glyph for them.
type (
	eye   int
	mouth int
)

const (
	open eye = iota
	wide
	narrow // the half-way point of a blink
	blink
	shut
	happy
	squeeze
	heavy
	teary
	wink
	whirl
	whirlTurned
	cross
	starry
	small // for a creature that is not yet full size
	smallHappy
	smallRound
	smallWide
	smallNarrow
	smallShut
	smallSqueeze
	smallTeary
)

// shrunk is the nearest eye that fits a small face.
func (e eye) shrunk() eye {
	switch e {
	case happy:
		return smallHappy
	case wide:
		return smallWide
	case narrow:
		return smallNarrow
	case blink, shut, heavy:
		return smallShut
	case squeeze:
		return smallSqueeze
	case teary:
		return smallTeary
	}
	return small
}

const (
	smile mouth = iota
	cat
	grin
	laugh
	gasp
	soft
	dot
	yawn
	wail
	frown
	smallGrin
	wobble
	pucker
	tongue
)

// shrunk is the nearest mouth that fits a small face.
func (m mouth) shrunk() mouth {
	switch m {
	case cat:
		return smile
	case grin, laugh:
		return smallGrin
	case gasp:
		return dot
	}
	return m
}

// pair gives the left and the right eye.
func (e eye) pair(glyphs map[eye]glyph) (l, r glyph) {
	switch e {
	case squeeze, smallSqueeze, cross:
		return glyphs[e], glyphs[e].flipped()
	case whirl:
		return spiral, spiral.flipped().inverted()
	case whirlTurned:
		return spiral.flipped().inverted(), spiral
	case wink:
		return glyphs[open], glyphs[happy]
	}
	return glyphs[e], glyphs[e]
}

const spiral glyph = ".KKKKK. K.....K K..KK.K K.K...K K..KKK. .K..... ..KKKK."

var mochiEyes = map[eye]glyph{
	cross:        "...... KK.... KKKK.. KWKKKK KKKKKK oKOOKo .oKKo.",
	starry:       ".oKKKo. oKKyKKo KKKyKKK KyyWyyK KKKyKKK KKKyKKK oKOOOKo .oKKKo.",
	open:         ".oKKo. oWWKKo KWWKKK KKKKKK KKKKWK oKOOKo .oKKo.",
	wide:         ".oKKKo. oKWWKKo KWWWKKK KWWKKKK KKKKKKK KKKKKWK oKOOOKo .oKKKo.",
	narrow:       "...... ...... .oKKo. KWWKKK KKKKKK oKOOKo .oKKo.",
	blink:        "...... ...... ...... ...... Ko..oK oKKKKo",
	shut:         "....... ....... ....... ....... K.....K oKo.oKo .oKKKo.",
	happy:        "...... ...... .oKKo. oKKKKo Ko..oK O....O",
	squeeze:      "...... KK.... .KKK.. ...KKK .KKK.. KK....",
	heavy:        "...... ...... ...... ...... ...... KKKKKK .dddd.",
	small:        "oKKo KWKK KKKK oKKo",
	teary:        "...... .oKKo. oWWKKo KWWKKK KKKKWK KnnnnK nccccn .cWWc.",
	smallHappy:   ".... .KK. K..K",
	smallRound:   ".KK. KWKK KKKK KKOK .KK.",
	smallWide:    "oKKKo KWWKK KWKKK KKKWK oKKKo",
	smallNarrow:  ".... .KK. KWKK KKOK .KK.",
	smallShut:    ".... .... .... K..K .KK.",
	smallSqueeze: ".... KK.. ..KK KK..",
	smallTeary:   ".KK. KWKK KKKK nccn .cc.",
}

var mochiMouths = map[mouth]glyph{
	wobble:    "...... .K..K. K.KK.K",
	pucker:    "KK.. ..K. .K.. ..K. KK..",
	tongue:    "K..K .KK. .rrR .RR.",
	smile:     "K..K .KK.",
	cat:       "...... K.KK.K .K..K.",
	grin:      "KKKK KRRK OrrO .OO.",
	laugh:     "KKKKKK KKRRKK OKrrKO .OOOO.",
	gasp:      ".KK. KRRK KrrK .KK.",
	frown:     ".... .KK. K..K",
	smallGrin: "KKKK KrrK .OO.",
	soft:      ".... O..O .OO.",
	dot:       ".. OO OO",
	yawn:      ".oKKo. oKKKKo KKRRKK KRrrRK oKrrKo .oKKo.",
}

// blushes deepen from the first to the last.
var blushes = []glyph{
	".pppp. pppppp .pppp.",
	".pppppp. pppppppp .pppppp.",
	".pppppp. pprpprpp prpprppp .pppppp.",
}

// leaf is one position of the leaf, with the pixel that lies under the blossom's centre.
type leaf struct {
	art  glyph
	stem image.Point
}

var (
	leafUp = leaf{`
		.....D...
		....DlD..
		...DllD..
		..DlllgD.
		.DllllgD.
		.DlllgggD
		DllllgggD
		DlllDgggD
		DlllDgggD
		DlllDgggD
		.DllDggD.
		.DllDggD.
		..DlDgD..
		...DDD...`, image.Pt(2, 15)}
	leafHigh = leaf{`
		........DDD.
		......DDlllD
		....DDllllgD
		...DlllllggD
		..DlllllgggD
		..DllllDgggD
		.DllllDgggD.
		.DllllDgggD.
		.DlllDggggD.
		.DlllDgggD..
		.DllDgggD...
		..DlDgDD....
		..DDDD......`, image.Pt(1, 13)}
	leafRest = leaf{`
		.......DDDDDDD.
		.....DDlllllllD
		....DlllllllggD
		...DllllllgggD.
		..DlllllDggggD.
		..DllllDggggD..
		.DllllDgggggD..
		.DlllDgggggD...
		.DllDggggDD....
		.DDDDDDDD......`, image.Pt(0, 10)}
	leafLow = leaf{`
		......DDDDDD...
		....DDllllllDDD
		..DDllllllllllD
		.DllllllllgggD.
		.DllllDDDgggD..
		DlllDDggggggD..
		DlDDggggggDD...
		DDDDDDDDDD.....`, image.Pt(-1, 8)}
	leafFlat = leaf{`
		....DDDDD......
		..DDlllllDD....
		.DlllllllllDDD.
		DllllllllllgggD
		DDDDDDDDgggggD.
		.DggggggggggD..
		..DDggggggDD...
		....DDDDDD.....`, image.Pt(-2, 5)}
	leafDroop = leaf{`
		..DDDDD......
		DDlllllDD....
		DDDllllllD...
		DggDDlllllD..
		.DgggDDlllD..
		.DgggggDlllD.
		..DggggggllD.
		...DDggggglD.
		.....DDDgggD.
		........DDD..`, image.Pt(-2, 3)}
)

const blossom glyph = `
	....rrr....
	...rWWpr...
	.rrrWppRRR.
	rWWprprpppR
	rWpppyppppR
	.rppyyyppR.
	..rrpyprR..
	.rppprpppR.
	.RpppRpppR.
	..RRR.RRR..`

// Paws lie inside the silhouette. These are left ones.
const (
	pawRest   glyph = ".dooo. .bbbbo .bbbbo doooo. .sss.."
	pawHang   glyph = "d...d obbbo obbbo osbso .ooo."
	pawLifted glyph = ".ooo. obbbo obbbo obbbo d...d"
	pawTap    glyph = ".doo... .bbboo. .bbbbbo .osbbbo ..oooo."
)

// Arms are shapes, merged into the silhouette before it is outlined. These are left ones.
const (
	armOut    glyph = ".xxxx... xxxxxxx. xxxxxxxx xxxxxxxx .xxxxxxx ...xxxxx"
	armRaised glyph = ".xxx.... xxxxx... xxxxxx.. xxxxxxx. .xxxxxxx .xxxxxxx ..xxxxxx ....xxxx"
	armHigh   glyph = ".xxx.... xxxxx... xxxxx... xxxxxx.. xxxxxx.. xxxxxxx. .xxxxxxx .xxxxxxx ..xxxxxx ...xxxxx"
)

const (
	footStand    glyph = "..dddd.. .dsbbsd. osbbbbsO .OdssdO. ..OOOO.."
	footDangle   glyph = ".sssss. OsbbbsO OsbbsdO .OssdO. ..OOO.."
	footStepLeft glyph = "..ooo... .obbbO.. obbbbbO. obbbbbsO .ObbsssO ..OOOOO."
	footStep     glyph = "...ooo.. ..obbbO. .obbbbbO obbbbbsO OsbbssO. .OOOOO.."
)

const (
	sheenWide  glyph = "...WWWW .WWWWWW WWWWW.. WWW...."
	sheenTall  glyph = "...WW. ..WWWW .WWWW. WWWW.. WWW..."
	sheenSmall glyph = ".WWW WWW."

	creasesStraight glyph = ".s..s. .s..s. .s..s. s....s s....s"
	creasesSwung    glyph = "...s... ...s... ..s..s. ..s..s. .s...s. .s....."

	heartBig glyph = `
		..RRR...RRR..
		.RrrrR.RrrrR.
		RrWWrrRrrrrrR
		RrWprrrrrrrrR
		RrrrrrrrrrrrR
		RrrrrrrrrrrrR
		.RrrrrrrrrrR.
		..RrrrrrrrR..
		...RrrrrrR...
		....RrrrR....
		.....RrR.....
		......R......`
	heartMedium glyph = ".RRR..RRR. RrrrRRrrrR RrWWrrrrrR RrWprrrrrR RrrrrrrrrR .RrrrrrrR. ..RrrrrR.. ...RrrR... ....RR...."
	heartSmall  glyph = ".rr.rr. rpprrrr rprrrrR .rrrrR. ..rrR.. ...R..."
	heartTiny   glyph = "rr.rr rprrr .rrR. ..R.."
	heartBurst  glyph = `
		..r.......r..
		...r.....r...
		.............
		.............
		rr....p....rr
		.............
		.............
		...r.....r...
		..r...r...r..
		......r......`

	zBig   glyph = ".nnnnnnnn. nccccccccn .nnnnnccn. ....nccn.. ...nccn... ..nccn.... .nccnnnnn. nccccccccn .nnnnnnnn."
	zSmall glyph = "cccccc nnnccn ..ccn. .ccn.. cccccc nnnnnn"
	zTiny  glyph = "cccc ..cn .cn. cccc nnnn"

	bubble      glyph = ".nnn. nWccn ncccn ncccn .nnn."
	bubbleSmall glyph = ".nn. nWcn nccn .nn."
	bubbleBurst glyph = "...n... .n...n. ....... n.....n ....... .n...n. ...n..."
	startle     glyph = "........nn ...nn...nn ...nnn..nn ....nnn.nn .....nn... .......... nnn....... nnnnn..... ..nnn....."
	sweat       glyph = "..n.. .ncn. .ncn. ncccn nWccn ncccn .nnn."
	note        glyph = "...nn.. ...nnn. ...n.nn ...n..n ...n... .nnn... nWcn... nccn... .nn...."
	noteTiny    glyph = "..nn. ..ncn ..n.. nnn.. ncn.. nnn.."
	petal       glyph = ".rr. rWpr rppR .RR."
	petalEdge   glyph = ".rr rpR RR."
	glint       glyph = "..T.. ..y.. TyWyT ..y.. ..T.."
	glintSmall  glyph = ".T. TyT .T."
	swish       glyph = "..oo .o.. o... o..."
	steam       glyph = ".dd dd. dd. .dd .dd dd."
)

// laptops go from shut to open. They share their bottom left corner.
var laptops = []glyph{`
	.nnnnnnnnnnnnnnnnnnnnnnn....
	nWWWWWWWWWWWWWWWWWWWWWWcn...
	nnnnnnnnnnnnnnnnnnnnnnnnn...
	ncccccccccccccccccccccccn...
	.nnnnnnnnnnnnnnnnnnnnnnn....`, `
	...nnnnnnnnnnnnnn...........
	..nWWWWWWWWWWWWWcnn.........
	...nnWcccWWcWWcccccnn.......
	.nnnnnnWcccWWWWcccccnnn.....
	nWWcWWcnnWccccccccccccnn....
	nccccccccnnnnnnnnnnnnnnnn...
	.nnnnnnnnnnnnnnnnnnnnnnn....`, `
	.........nnnnnnnnnnnnn......
	........nWWWWWWWWWWWWcn.....
	........nWccccccccccccn.....
	.........nWcccWWcWWccccn....
	.........nWcccWWWWWccccn....
	..........nWcccWWWccccccn...
	.nnnnnnnnnnWccccWcccccccn...
	nWWcWWcWWcWnWcccccccccccn...
	nccccccccccnnnnnnnnnnnnnn...
	.nnnnnnnnnnnnnnnnnnnnnnn....`, `
	..............nnnnnnnnnnnnn.
	.............nWWWWWWWWWWWWcn
	.............nWccccccccccccn
	.............nWcccWWcWWccccn
	............nWccccWWWWWcccn.
	............nWcccccWWWccccn.
	............nWccccccWcccccn.
	...........nWccccccccccccn..
	.nnnnnnnnnnnWccccccccccccn..
	nWWcWWcWWcWnWccccccccccccn..
	nccccccccccnnnnnnnnnnnnnn...
	.nnnnnnnnnnnnnnnnnnnnnnn....`,
}
