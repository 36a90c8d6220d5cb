package render

import "strings"

// stencil is a small piece of pixel art: rows divided by white space, and a
// letter of stencilColor for each pixel.
type stencil string

// symbolWidth is in art pixels.
const symbolWidth = 9

func (s stencil) size() (size Point[Device]) {
	for row := range strings.FieldsSeq(string(s)) {
		size = Point[Device]{Device(len(row)), size.Y + 1}
	}
	return size
}

func stencilColor(letter byte, tint argb) argb {
	const letters = "#kolsdbwphHGgeBcyY"
	colors := [len(letters)]argb{
		tint, ink, plum, rosewood, doughDeep, doughShade, dough, sheen, blush, heart, heartEdge,
		leafEdge, leafShade, leafLight, propEdge, propFill, pollen, mantle,
	}
	if i := strings.IndexByte(letters, letter); i >= 0 {
		return colors[i]
	}
	return 0
}

const (
	fullMark  stencil = ".HH.HH. HwhHhhH HhhhhhH .HhhhH. ..HhH.. ...H..."
	emptyMark stencil = ".ll.ll. l##l##l l#####l .l###l. ..l#l.. ...l..."
	outBadge  stencil = ".ggggg. ggggggg gggggwg gwggwgg ggwwggg ggggggg .ggggg."
	scallop   stencil = "######## .######. ..####.."

	arrowLeft  stencil = "..# .## ### .## ..#"
	arrowRight stencil = "#.. ##. ### ##. #.."
	arrowUp    stencil = "..#.. .###. #####"
	arrowDown  stencil = "##### .###. ..#.."

	noPortrait stencil = `
		......######......
		....##########....
		..##############..
		.################.
		.################.
		#####.######.#####
		#####.######.#####
		#######.##.#######
		########..########
		.################.
		..##############..`
)

var symbolArt = [...]stencil{
	SymbolWalk: `
		HHHHH....
		HwwwH....
		HphhH....
		HphwHHH..
		HhhhwhpH.
		HhhhhhhhH
		lbbbbbbbl
		.lllllll.`,
	SymbolSleep: `
		..BBB....
		.BccB..y.
		BwcB..yyy
		BwcB...y.
		BccB.....
		BcccB..BB
		BccccBBcB
		.BcccccB.
		..BBBBB..`,
	SymbolWake: `
		....Y....
		.Y.....Y.
		...YYY...
		..YwyyY..
		Y.YyyyY.Y
		..YyyyY..
		...YYY...
		.Y.....Y.
		....Y....`,
	SymbolEmote: `
		..YYYYY..
		.YwwyyyY.
		YwyyyyyyY
		YykyyykyY
		YhyyyyyhY
		YyyoyoyyY
		YyyyoyyyY
		.YyyyyyY.
		..YYYYY..`,
	SymbolComputer: `
		.BBBBBBB.
		.BcccccB.
		.BcwcwcB.
		.BcwwwcB.
		.BccwccB.
		.BBBBBBB.
		BcccccccB
		BBBBBBBBB`,
	SymbolRoutines: `
		....Y....
		...YyY...
		...YwY...
		YYYYwyYYY
		YywwyyyyY
		.YyyyyyY.
		..YyyyY..
		.YyyYyyY.
		.YYY.YYY.`,
	SymbolGo: `
		ooooooooo
		....H....
		...HhH...
		..HhhhH..
		.HHHhHHH.
		...HhH...
		...HhH...
		...HHH...
		ooooooooo`,
	SymbolSize: `
		....ggggg
		.....geeg
		......geg
		.....g.gg
		g...g...g
		gg.g.....
		geg......
		geeg.....
		ggggg....`,
	SymbolStayPut: `
		.HHHHHHH.
		.HwphhhH.
		..HphhH..
		..HphhH..
		.HphhhhH.
		HHHHHHHHH
		....c....
		....B....
		....B....`,
	SymbolGravity: `
		....l.gg.
		....lge..
		.HHHlHHH.
		HhwhhhhhH
		HwhhhhhhH
		HhhhhhhhH
		HhhhhhhHH
		.HhhhhHH.
		..HH.HH..`,
	SymbolClickThrough: `
		.BB......
		.BwB.....
		.BwwB....
		.BwwwB...
		.BwwwcB..
		.BwwcccB.
		.BwcBBBB.
		.BcB.....
		.BB......`,
	SymbolReset: `
		....B....
		...BcB...
		..BcwcB..
		.BcccccB.
		BBBBBBBBB
		.lbbbbbl.
		.lbbybbl.
		.lbbYbbl.
		.lllllll.`,
	SymbolBall: `
		..HHHHH..
		.HwhhhhH.
		HwhhhhhhH
		HhhhhwwwH
		HwwwwwwwH
		HwwwhhhhH
		HhhhhhhhH
		.HhhhhhH.
		..HHHHH..`,
	SymbolSound: `
		....l....
		...lYl...
		..lYYyl..
		.lYYyyyl.
		.lYyyyyl.
		.lYyyyyl.
		lYyyyyyyl
		lllllllll
		...lsl...`,
	SymbolCompanions: `
		.....h.gg
		..llhyheg
		.lwwbhbl.
		lwbbbbbbl
		lbkbbbkbl
		lpbbbbbpl
		lbbbbbddl
		.lllllll.`,
	SymbolHide: `
		..BBBBB..
		.BwwwwcB.
		BwwwwwwcB
		BwkwwwkcB
		BwwwwwwcB
		BwwwwwccB
		BcwBwBccB
		.BB.B.BB.`,
	SymbolQuit: `
		.lllllll.
		.lsssssl.
		.lsccwsl.
		.lscccsl.
		.lsssssl.
		.lsssyYl.
		.lsssssl.
		.lsssssl.
		lllllllll`,
}

func (s Symbol) stencil() stencil {
	if s < 0 || int(s) >= len(symbolArt) {
		return ""
	}
	return symbolArt[s]
}
