package main

var emberPalette = palette{
	{'K', 0x42142e}, {'O', 0x8f2242}, {'o', 0xc9323c}, // ink, outlines
	{'r', 0xf4592e}, {'a', 0xff8f2e}, {'m', 0xffbd3c}, // flame
	{'y', 0xffe270}, {'b', 0xfff6c4}, {'W', 0xfffefa}, // core
	{'p', 0xff9d85}, {'c', 0xa5e6ff}, {'n', 0x3f8fdc}, // blush, tears
	{'S', 0x6f5f80}, {'s', 0xaa9db8}, {'t', 0xe0d7e0}, // smoke
}

// layers are the four nested curves of a flame, in pixels with y up: silhouette,
// mantle, inner flame and core. Scaled copies of one curve would look like an onion.
type layers [4]string

// bellies are the same in every pose; a crown closes them, from right cheek to left.
var bellies = layers{
	"-19 15 | -19 5 -11 -1 0 -1 | 11 -1 19 5 19 15",
	"-17 14 | -17 5 -10 0 0 0 | 10 0 16 5 16 14",
	"-15 12 | -15 5 -8 2 0 2 | 8 2 14 5 14 12",
	"-12 12 | -12 7 -7 4 0 4 | 7 4 12 7 12 12",
}

const core = "12 18 8 20 4 21 | 2 22 1 23 0 26 | -1 23 -2 22 -4 21 | -8 20 -12 18 -12 12"

var (
	crownLeft = layers{
		"19 23 17 29 13 37 | 12 34 11 31 9 30 | 9 40 3 43 -4 50 | -4.4 45 -3.4 41 -5.6 37 | " +
			"-7 34 -9 32 -10 28 | -12 29 -14 31 -15 34 | -16 28 -19 23 -19 15",
		"16 20 15 24 13 30 | 11 28 9 26 7 26 | 7 35 3 39 -1 43 | 1 36 -6 33 -8 24 | -11 24 -13 25 -14 28 | -15 23 -17 20 -17 14",
		"14 18 12 21 11 25 | 9 23 7 22 5 23 | 5 28 4 31 1 35 | 0 29 -5 28 -6 22 | -12 21 -15 18 -15 12",
		core,
	}
	crownTall = layers{
		"19 22 16 26 16 34 | 13 32 12 30 10 28 | 10 37 2 40 2 52 | -4 47 -8 40 -7 32 | -10 33 -11 35 -12 39 | -15 32 -19 25 -19 15",
		"16 19 14.5 22 14 28 | 12 25 10 24 8 24 | 7 32 -1 35 -1 44 | -5 39 -5 33 -4 27 | -8 27 -10 29 -11.5 32 | -14 25 -17 22 -17 14",
		"14 18 11 21 6 23 | 4 28 0 29 -1 36 | -3 31 -3 27 -4 23 | -7 23 -8 24 -10 26 | -11 21 -15 18 -15 12",
		core,
	}
	crownRight = layers{
		"19 23 17 29 14 36 | 13 32 11 30 9 29 | 4 34 4 41 9 48 | 0 46 -8 39 -9 29 | -12 30 -13 33 -13 37 | -17 30 -19 23 -19 15",
		"16 19 15 24 13 29 | 11 26 9 25 7 25 | 2 30 2 35 4 42 | -3 37 -6 32 -6 25 | -10 25 -12 27 -13 30 | -15 24 -17 21 -17 14",
		"14 17 13 20 11 24 | 9 22 7 22 5 23 | 2 26 1 30 1 35 | -3 31 -4 27 -4 23 | -7 22 -9 23 -11 25 | -12 20 -15 18 -15 12",
		core,
	}
	// crownSpent has just thrown off its tip.
	crownSpent = layers{
		"19 23 16 29 15 38 | 12 35 10 32 9 29 | 7 34 4 37 4 45 | -3 42 -8 36 -9 28 | -12 29 -14 31 -15 35 | -17 29 -19 23 -19 15",
		"16 20 14 25 13 31 | 10 28 9 26 7 24 | 5 29 2 33 1 39 | -3 36 -6 31 -7 24 | -10 24 -12 26 -14 29 | -15 24 -17 21 -17 14",
		"14 18 12 21 11 25 | 9 23 7 22 5 22 | 3 25 1 28 0 33 | -3 30 -4 27 -5 22 | -12 21 -15 18 -15 12",
		core,
	}
	crownRising = layers{
		"19 24 15 30 12 39 | 10 36 9 34 8 31 | 7 38 1 40 -1 48 | -4 43 -9 36 -9 27 | -12 28 -14 29 -16 32 | -17 26 -19 22 -19 15",
		"16 21 14 26 11.5 32 | 10 29 8 27 6 26 | 5 33 0 35 -1 41 | -3 37 -6 32 -7 23 | -10 23 -12 24 -14.5 26 | -15.5 22 -17 19 -17 14",
		"14 18 12 22 10 26 | 8 24 7 23 5 23 | 4 28 1 29 0 34 | -2 30 -5 27 -5.5 22 | -12 21 -15 18 -15 12",
		core,
	}
	// crownFlare has five licks, for big feelings.
	crownFlare = layers{
		"19 20 21 23 21 31 | 19 28 17 26 14.5 25 | 16 31 14 36 12 42 | 11 37 9 34 6 33 | 6 40 1 43 2 51 | " +
			"-4 46 -7 41 -6 32 | -9 33 -11 35 -13 40 | -15 35 -15 30 -14 24 | -17 25 -19 27 -21 29 | -21 23 -19 20 -19 15",
		"16 18 17 20 18 24 | 16 22 14 21 12 21 | 13 27 12 30 11 34 | 10 30 8 28 4 28 | 4 35 0 37 0 43 | " +
			"-3 39 -5 35 -4 27 | -8 27 -10 29 -12 32 | -12 29 -13 26 -12 20 | -14 20 -16 21 -18 23 | -17 20 -17 18 -17 14",
		"14 18 11 20 10 27 | 8 25 7 24 4 24 | 3 29 0 31 0 36 | -2 32 -4 29 -4 24 | -7 24 -8 25 -10 27 | -11 20 -15 18 -15 12",
		core,
	}
	// crownStream is dragged upward by a fall.
	crownStream = layers{
		"19 24 16 30 16 43 | 13 39 11 36 9 31 | 8 38 2 41 1 50 | -4 45 -7 39 -8 32 | -11 35 -13 39 -14 45 | -18 36 -19 25 -19 15",
		"16 21 15 26 14 34 | 11 31 10 28 8 25 | 6 32 1 35 0 42 | -4 37 -5 32 -6 26 | -10 28 -12 31 -14 36 | -16 28 -17 22 -17 14",
		"14 18 13 22 12 27 | 10 25 8 23 6 22 | 4 28 1 30 0 35 | -2 31 -4 27 -5 23 | -8 23 -10 25 -12 28 | -14 22 -15 18 -15 12",
		core,
	}
	// crownSwept is seen from the side, facing right.
	crownSwept = layers{
		"19 27 12 33 7 38 | 3 42 -1 45 -5 50 | -6 45 -4 41 -5 35 | -9 36 -12 38 -15 42 | -16 36 -13 32 -14 27 | " +
			"-17 27 -19 28 -21 31 | -21 24 -19 21 -19 15",
		"16 25 11 30 6 34 | 3 37 1 39 -1 42 | -1 38 -1 35 -2 31 | -6 31 -9 32 -11 35 | -11 30 -10 27 -11 23 | " +
			"-14 23 -16 23 -18 25 | -17 21 -17 18 -17 14",
		"14 22 6 27 -1 33 | -1 30 -2 27 -4 25 | -7 25 -9 26 -11 28 | -10 21 -15 18 -15 12",
		core,
	}
	crownLow = layers{
		"19 21 16 25 15 31 | 13 29 12 28 10 27 | 7 31 6 34 7 41 | 0 38 -6 34 -8 28 | -10 28 -12 30 -13 33 | -16 27 -19 22 -19 15",
		"16 19 14 22 13 26 | 11 24 9 23 7 24 | 4 27 3 30 3 35 | -2 32 -5 29 -6 24 | -9 23 -11 24 -12 27 | -15 22 -17 19 -17 14",
		"14 19 9 21 5 22 | 2 23 1 26 1 29 | -2 27 -3 24 -5 22 | -11 21 -15 18 -15 12",
		lowCore,
	}
	crownLowUpright = layers{
		"19 21 17 26 14 33 | 13 30 11 28 9 27 | 8 33 3 35 2 43 | -2 38 -7 35 -8 27 | -11 28 -13 29 -14 32 | -16 26 -19 22 -19 15",
		"16 19 14 23 13 27 | 11 24 9 23 7 24 | 6 28 2 30 1 36 | -2 32 -5 29 -6 24 | -9 23 -11 24 -13 26 | -15 22 -17 19 -17 14",
		"14 19 9 21 5 22 | 3 24 1 26 0 30 | -2 27 -3 24 -5 22 | -11 21 -15 18 -15 12",
		lowCore,
	}
	crownLowLeft = layers{
		"19 21 16 26 13 32 | 12 30 11 28 9 27 | 8 34 3 37 -3 42 | -3 36 -7 33 -9 27 | -11 27 -13 28 -15 31 | -17 26 -19 22 -19 15",
		"16 19 14 22 12 27 | 11 24 9 23 7 24 | 6 29 3 32 -1 35 | -1 31 -5 29 -7 23 | -9 23 -11 23 -13 25 | -15 22 -17 19 -17 14",
		"14 19 9 21 5 22 | 4 25 2 27 0 29 | -1 26 -3 24 -5 22 | -11 21 -15 18 -15 12",
		lowCore,
	}
)

const lowCore = "12 17 8 19 3 20 | 2 20.5 1 21.5 0 23 | -1 21.5 -2 20.5 -3 20 | -8 19 -12 17 -12 12"

// heat slides all four layers along one ramp of colour.
type heat struct {
	ramp             string
	seam             byte // between mantle and inner flame; 0 for none
	lit, dark, blush byte
}

var (
	dim     = heat{"oram", 0, 'O', 'O', 'r'}
	fading  = heat{"oray", 0, 'O', 'O', 'r'}
	waning  = heat{"ramy", 0, 'o', 'O', 'p'}
	burning = heat{"rayb", 'm', 'o', 'O', 'p'}
	bright  = heat{"rmyW", 0, 'o', 'o', 'p'}
	blazing = heat{"ambW", 'y', 'r', 'r', 'p'}
)

var emberEyes = map[eye]glyph{
	cross:        "...... KK.... KKKK.. KWKKKK KKooKK KoaaoK OamyaO .OKKO.",
	starry:       ".OKKKO. OKKyKKO KKKyKKK KyyWyyK KKKyKKK KKoyoKK KoamaoK OKmymKO .OKKKO.",
	open:         ".OKKO. OWWKKO KWWKKK KKKKKK KKooKK KoaaoK OamyaO .OKKO.",
	wide:         ".OKKKO. OKWWKKO KWWWKKK KWWKKKK KKKoKKK KKoaoKK KoamaoK OKmymKO .OKKKO.",
	narrow:       "...... ...... ...... .OKKO. KWWKKK KKooKK OamyaO .OKKO.",
	blink:        "...... ...... ...... ...... KO..OK .KKKK.",
	shut:         "....... ....... ....... ....... K.....K OKO.OKO .OKKKO.",
	happy:        "...... ...... ..KK.. .KKKK. KK..KK K....K",
	squeeze:      "...... ...... KK.... .KKK.. ...KKK .KKK.. KK....",
	heavy:        "...... ...... ...... ...... ...... KKKKKK .aaaa.",
	teary:        "...... .OKKO. OWWKKO KWWKKK KKKKWK KnnnnK nccccn .cWWc.",
	small:        ".KK. KWKK KKKK KaaK .KK.",
	smallHappy:   ".... .... .KK. K..K",
	smallWide:    ".KK. KWWK KWKK KKKK KaaK .KK.",
	smallNarrow:  ".... .... KKKK KWaK .KK.",
	smallShut:    ".... .... .... K..K .KK.",
	smallSqueeze: ".... .... KK.. ..KK KK..",
	smallTeary:   ".KK. KWKK KKKK nccn .cc.",
}

var emberMouths = map[mouth]glyph{
	wobble:    "...... .K..K. K.KK.K",
	pucker:    "KK.. ..K. .K.. ..K. KK..",
	tongue:    "K..K .KK. .ppo .oo.",
	smile:     "K..K .KK.",
	cat:       "...... K.KK.K .K..K.",
	grin:      "KKKK KooK OppO .OO.",
	laugh:     "KKKKKK KKooKK OoppoO .OOOO.",
	gasp:      ".KK. KooK KooK .KK.",
	frown:     ".... .KK. K..K",
	smallGrin: "KKKK KppK .OO.",
	soft:      ".... O..O .OO.",
	dot:       ".. OO OO",
	yawn:      ".OKKO. OKKKKO KKooKK KoppoK OKppKO .OKKO.",
	wail:      "...... .KKKK. KKooKK KoppoK .KKKK.",
}

// Sparks only rise, and shrink from lick to spark to mote.
const (
	lick  glyph = "..r. .rr. .rar ramr rymr .rr."
	spark glyph = ".a. aya .a."
	mote  glyph = "mm aa"
)

const (
	star    glyph = "....a.... ....a.... ...aya... ..ayWya.. aayWWWyaa ..ayWya.. ...aya... ....a.... ....a...."
	twinkle glyph = "..a.. ..m.. amWma ..m.. ..a.."

	brows          glyph = "...OO........OO... .OO............OO."
	tearFlung      glyph = "..nnnn .nccn. nWccn. ncccn. .nnn.."
	tearFlungRight glyph = "nnnn.. .nccn. .nWccn .ncccn ..nnn."
	tearSmall      glyph = ".nn. nWcn nccn .nn."
	tearSpeck      glyph = "cn nn"

	wisp      glyph = "..sss. .sttS. sttS.. stS... stS... .stS.. ..stS. ...stS ...stS ..stS. ..sS.. .sS... .S...."
	wispSmall glyph = ".ss. stS. sS.. .sS. ..sS .sS."
	wispTiny  glyph = ".s s. .S"

	// pilot is all that is left after a puff.
	pilot glyph = `
		.....oo.....
		....orro....
		...orrro....
		..orraaro...
		.orraaarro..
		.oraayyaarO.
		oraybbbbyarO
		oayKbbbbKyaO
		oayKbbbbKyaO
		OapybbbbypaO
		.OaayyyyaaO.
		..OOOOOOOO..`
	pilotBent glyph = `
		.......oo...
		.....ooro...
		...oorrro...
		..orrraaro..
		.orraaaarro.
		.oraayyaarO.
		oraybbbbyarO
		oayKbbbbKyaO
		oayKbbbbKyaO
		OapybbbbypaO
		.OaayyyyaaO.
		..OOOOOOOO..`

	// These replace the pilot light's eyes.
	pilotAhead glyph = "yKbbbbKy yKbbbbKy"
	pilotLeft  glyph = "KbbbbKby KbbbbKby"
	pilotShut  glyph = "ybbbbbby KKbbbbKK"
)

var (
	emberZBig    = zBig.inked("n", "o", "c", "m")
	emberZSmall  = zSmall.inked("n", "o", "c", "m")
	emberZTiny   = zTiny.inked("n", "o", "c", "m")
	emberNote    = note.inked("n", "r", "c", "m")
	emberStartle = startle.flipped().inked("n", "o")
	emberHeart   = heartSmall.inked("R", "o", "p", "y")
	emberPip     = heartTiny.inked("R", "o", "p", "y")
)
