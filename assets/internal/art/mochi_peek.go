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
	mouth        image.Point // zero if it is hidden
	band         int         // the row of the headband
}

var glimpses = map[edge]glimpse{
	floorEdge: {
		head:   "17 66 | 17 57 23 52 32 52 | 41 52 47 57 47 66 | 17 66",
		inward: image.Pt(0, -1),
		eyes:   pair(23, 56, 35, 56), cheeks: pair(19, 61, 40, 61),
		paws:  [2]prop{pawOver.at(14, 60), pawOver.at(43, 60)},
		sheen: image.Pt(25, 53), sprig: image.Pt(37, 51), band: 53,
	},
	wallEdge: {
		head:   "66 33 | 63 31 60 30 56 30 | 49 30 45 34 45 38.5 | 45 44 53 47 66 47 | 66 33",
		inward: image.Pt(-1, 0),
		eyes:   pair(48, 36, 57, 34), cheeks: pair(47, 42, 60, 40),
		paws:  [2]prop{pawRound.at(60, 44), pawRound.at(60, 27)},
		sheen: image.Pt(47, 34), sprig: image.Pt(50, 30), mouth: image.Pt(56, 41), band: 32,
	},
	ceilingEdge: {
		head:   "17 -2 | 17 7 23 12 32 12 | 41 12 47 7 47 -2 | 17 -2",
		inward: image.Pt(0, 1),
		eyes:   pair(23, 1, 35, 1), cheeks: pair(19, 1, 40, 1),
		paws:  [2]prop{pawOver.inverted().at(14, 0), pawOver.inverted().at(43, 0)},
		sheen: image.Pt(-9, -9), sprig: image.Pt(37, 13), band: 9,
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
	upright := func(art glyph) glyph { return art }
	if p.behind == ceilingEdge {
		upright = glyph.inverted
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
		if p.behind == ceilingEdge {
			art, at.Y = art.inverted(), at.Y+7-len(art.rows())
		}
		pic.fill(place(".ppp. ppppp", g.cheeks[i].Add(sink)).mask().within(head), 'p')
		at.X = min(at.X, cell-art.width())
		eyes = append(eyes, place(art, at))
	}
	pic.stamp(eyes...)
	if g.mouth != (image.Point{}) {
		art := mochiMouths[p.mouth.shrunk()]
		pic.stamp(place(art, g.mouth.Add(sink).Add(p.look).Sub(image.Pt(art.width()/2, 0))))
	}

	flower := place(upright(littleBlossom), g.sprig.Add(sink).Sub(image.Pt(3, 3)))
	blade := littleLeaves[p.perk+3]
	if p.behind == ceilingEdge {
		blade.stem.Y = len(blade.art.rows()) - 1 - blade.stem.Y
	}
	pic.stamp(upright(blade.art).at(flower.x+3-blade.stem.X, flower.y+3-blade.stem.Y), flower)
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
	for _, token := range p.floating(mochiOmens) {
		pic.stamp(place(token.art, image.Pt(token.x, token.y)))
	}
	pic.fill(pic.silhouette().pinholes(), 'O')
	return frame{picture: pic.cropped(), ms: p.ms, eyes: eyes}
}
