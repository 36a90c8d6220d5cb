package main

import "image"

// glimpse is what shows of Mochi over one edge. It has too few pixels to spare for
// the whole head, so this one is drawn for the purpose, with the eyes set high.
type glimpse struct {
	head         string      // closed beyond the edge
	inward       image.Point // away from the edge
	eyes, cheeks [2]image.Point
	paws         [2]prop
	sheen, sprig image.Point
	mouth        image.Point
	band         int // the row of the headband
}

var glimpses = map[edge]glimpse{
	floorEdge: {
		head:   "19 66 | 19 62 | 19 55 24 51 32 51 | 40 51 45 55 45 62 | 45 66 | 19 66",
		inward: image.Pt(0, -1),
		eyes:   pair(23, 55, 35, 55), cheeks: pair(21, 62, 38, 62),
		paws:  [2]prop{pawOver.at(15, 59), pawOver.at(42, 59)},
		sheen: image.Pt(25, 52), sprig: image.Pt(37, 50), mouth: image.Pt(30, 61), band: 52,
	},
	wallEdge: {
		head:   "66 33 | 63 30 60 29 55 29 | 48 29 44 33 44 38 | 44 44 52 46 66 46 | 66 33",
		inward: image.Pt(-1, 0),
		eyes:   pair(47, 36, 56, 34), cheeks: pair(46, 42, 59, 40),
		paws:  [2]prop{pawRound.at(58, 43), pawRound.at(59, 27)},
		sheen: image.Pt(46, 33), sprig: image.Pt(49, 29), mouth: image.Pt(53, 41), band: 31,
	},
	ceilingEdge: {
		head:   "19 -2 | 19 2 | 19 9 24 13 32 13 | 40 13 45 9 45 2 | 45 -2 | 19 -2",
		inward: image.Pt(0, 1),
		eyes:   pair(23, 2, 35, 2), cheeks: pair(21, 0, 38, 0),
		paws:  [2]prop{pawUnder.at(15, 0), pawUnder.at(42, 0)},
		sprig: image.Pt(37, 13), band: 10,
	},
}

func mochiPeeking(p pose) frame {
	g := glimpses[p.behind]
	sink := g.inward.Mul(max(min(p.rise, 0), -1))
	// place mirrors a prop's place for a wall on the left, and leaves its light alone.
	place := func(art glyph, at image.Point) prop {
		if p.mirrored {
			at.X = cell - at.X - art.width()
		}
		return art.at(at.X, at.Y)
	}
	oriented := func(art glyph) glyph { return art }
	if p.behind == ceilingEdge {
		oriented = glyph.inverted
	}
	head := raster(warp(curve(g.head), func(q point) point {
		return point{middle + (q.x+float64(sink.X)-middle)*float64(p.side()), q.y + float64(sink.Y)}
	})).shaved()
	pic := new(picture)
	pic.fill(head, 's')
	pic.fill(head.within(head.shifted(image.Pt(-2, -1))), 'b')
	pic.outline(head.rim(), head, 'o', 'O', 8)
	if p.behind != ceilingEdge {
		pic.tint(place(sheenSmall, g.sheen.Add(sink)).mask(), 'b', 'W')
	}
	if p.chore > 0 {
		pic.tie(head, g.band+sink.Y, 2, -p.side())
		p.tap = []side{left, 0, right, 0}[p.chore-1]
	}

	var eyes []prop
	l, r := p.eyes.pair(mochiEyes)
	if p.behind == wallEdge {
		l, r = p.eyes.pair(sidelongEyes)
	}
	if p.mirrored {
		l, r = r, l
	}
	for i, art := range []glyph{l, r} {
		at := g.eyes[i].Add(sink).Add(p.look)
		if (p.eyes == shut || p.eyes == heavy) && p.behind == floorEdge {
			at.Y-- // they lie low in their glyphs, and would sink out of sight
		}
		pic.fill(place(".ppp. ppppp", g.cheeks[i].Add(sink)).mask().within(head), 'p')
		at.X = min(at.X, cell-art.width())
		eyes = append(eyes, place(art, at))
	}
	if p.behind != ceilingEdge { // upside down, a smile would read as a frown
		pic.stamp(place(mochiMouths[smile], g.mouth.Add(sink).Add(p.look)))
	}

	flower := place(oriented(littleBlossom), g.sprig.Add(sink).Sub(image.Pt(3, 3)))
	blade := littleLeaves[p.perk+3]
	if p.behind == ceilingEdge {
		blade.stem.Y = len(blade.art.rows()) - 1 - blade.stem.Y
	}
	pic.stamp(oriented(blade.art).at(flower.x+3-blade.stem.X, flower.y+3-blade.stem.Y), flower)
	for i, paw := range g.paws {
		at := image.Pt(paw.x, paw.y)
		if p.tap != 0 && p.tap.index() == i {
			paw.art, at = pawUp, at.Add(g.inward.Mul(3))
			if p.behind == ceilingEdge {
				at.Y--
			}
		} else if p.mirrored {
			paw.art = paw.art.flipped()
		}
		pic.stamp(place(paw.art, at))
	}
	pic.stamp(eyes...)
	for _, token := range p.floating(mochiOmens) {
		pic.stamp(place(token.art, image.Pt(token.x, token.y)))
	}
	pic.fill(pic.silhouette().pinholes(), 'O')
	return frame{picture: pic.cropped(), ms: p.ms, eyes: eyes}
}
