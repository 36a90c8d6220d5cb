package main

import "image"

// The parts of Mochi in the bar and behind an edge.
const (
	littleBlossom glyph = "..rrr.. rrrWrRR rWpyppR .ryyyR. rppyppR RppRppR .RR.RR."
	littleFoot    glyph = ".dddd. osbbsO .OOOO."

	pawOver    glyph = "..ooo.. .obbbO. obbbbsO obobosO obobosO"
	pawUnder   glyph = "obobosO obobosO obbbbsO .OsssO. ..OOO.."
	pawRound   glyph = "..oooo .obbbb obbboo obbbbb Obbboo .Ossss ..OOOO"
	pawHolding glyph = ".ooo. obbbo obbbo .ooo."
	pawUp      glyph = ".oooo. obbbbO obbbsO obbssO .OOOO."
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
