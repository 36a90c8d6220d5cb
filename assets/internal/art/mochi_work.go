package main

import "image"

// knitting is Mochi's handiwork. Hanging, it has no hand to spare, and does chin-ups.
func knitting(d dough, p pose) dough {
	step := p.chore - 1
	switch {
	case p.holds == ceilingEdge:
		d.lift += []int{-3, -1, 1, -1}[step]
		p.lift = d.lift
		d.reaches = mochiReaches(p.paddling())
		return d
	case d.little:
		return d.with(littleKnits[step%2].centred(middle, floor-5), littleYarn.at(13, floor-5))
	}
	at, ball := p.at(0, 9), yarn.at(2, floor-8)
	if p.holds == wallEdge {
		ball = yarnHanging.at(at.X-24, at.Y+4)
	}
	l, r := []int{2, 1, 0, 0}[step], []int{0, 1, 2, 0}[step]
	d.paws = [2]limb{{pawHolding, 9, 8 + l/2}, {pawHolding, 9, 8 + r/2}}
	return d.looking(0, -1).with(p.turning(ball, scarf.centred(at.X, at.Y+2),
		needles[l].at(at.X-15, at.Y-1), needles[r].flipped().at(at.X-1, at.Y-1))...)
}

func (f *figure) drawBand() {
	rows, s := 3, left
	if f.little {
		rows = 2
	}
	if f.shift < 0 {
		s = right
	}
	f.tie(f.body, round(float64(f.base)-f.shape.eyes*float64(f.height))+f.face.Y-rows-1, rows, s)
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

// scarf hangs from the needles, between the paws.
const scarf glyph = `
	.RRRRRRRR.
	RrprprprpR
	RrrrrrrrrR
	RWWWWWWWWR
	RrrrrrrrrR
	RprprprprR
	.R.R..R.R.`

// needles are left ones, from lowered to raised.
var needles = []glyph{
	"................ ................ ................ nn.............. nnnnnnnnnnnnnnnn",
	"................ .............nnn .........nnnn... .....nnnn....... nnnnn........... nn..............",
	"............nn.. ..........nn.... ........nn...... ......nn........ ....nn.......... ..nn............ nnn............. nn..............",
}

var littleKnits = []glyph{
	".............. nn..........nn ..nn.RRRR.nn.. ....RrprpR.... ....RWWWWR.... ....RRRRRR....",
	".............. .............. nnnnnRRRRnnnnn ....RprprR.... ....RWWWWR.... ....RRRRRR....",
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
