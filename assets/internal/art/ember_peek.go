package main

import "image"

// emberGlimpses place a flame that is turned down low behind each edge.
var emberGlimpses = map[edge]struct {
	x, lift, lean int
	scale         float64
	face, inward  image.Point
	mitts         [2]image.Point
	skewer        image.Point
}{
	floorEdge:   {0, -5, 0, .66, image.Pt(0, -1), image.Pt(0, -1), pair(16, 60, 42, 60), image.Pt(17, 61)},
	wallEdge:    {23, 16, -7, .6, image.Pt(0, 0), image.Pt(-1, 0), pair(59, 45, 59, 30), image.Pt(41, 44)},
	ceilingEdge: {0, 45, 0, .56, image.Pt(0, -1), image.Pt(0, 1), pair(20, 0, 38, 0), image.Pt(18, 17)},
}

func emberPeeking(f flame, p pose) frame {
	g := emberGlimpses[p.behind]
	sink := g.inward.Mul(max(min(p.rise, 0), -1))
	f = f.scaled(g.scale).wide(20).stretched(.95).shifted(g.x+sink.X).lifted(g.lift-sink.Y).leaning(float64(g.lean)).looking(g.face.X, g.face.Y)
	f.peering = true
	if p.behind == ceilingEdge { // with the tip out of sight, only low licks show that it is a flame
		f.crown, f.flipped, f.lean = crownFlare, p.count%2 == 1, float64(p.count%3-1)
	}
	f.lean += 2 * float64(p.sway)
	for i, at := range g.mitts {
		if p.tap != 0 && p.tap.index() == i {
			at = at.Add(g.inward.Mul(3))
		}
		f = f.with(mitt.at(at.X, at.Y))
	}
	if p.chore > 0 {
		f = f.with(p.turning(littleSkewer(p.chore-1, g.skewer)...)...)
	}
	drawn := f.facing(p.side()).ms(p.ms)
	drawn.picture = drawn.picture.cropped()
	return drawn
}

const mitt glyph = ".oooo. oayyaO oamarO .OOOO."

// emberPeekEyes suit a flame that is turned down behind an edge.
var emberPeekEyes = map[eye]glyph{
	open:    ".KKK. KWWKK KWKKK KKoKK KamaK .KKK.",
	narrow:  "..... ..... .KKK. KWKKK KamaK .KKK.",
	blink:   "..... ..... ..... K...K .KKK.",
	shut:    "..... ..... ..... K...K .KKK.",
	heavy:   "..... ..... ..... ..... KKKKK",
	happy:   "..... ..... .KKK. K...K",
	squeeze: "..... KK... ..KKK KK...",
}
