package main

import (
	"image"
	"math"
)

// reach is a limb that stretches from inside the body to a point.
type reach struct {
	from, to image.Point
	front    bool // it lies over the body
}

// arms lists the hands that are not at rest.
func (p pose) arms() []reach {
	var arms []reach
	for i, to := range p.hands {
		if to != (image.Point{}) {
			shoulder := p.at(11*(2*i-1), 19)
			shoulder.Y = max(shoulder.Y, to.Y-1)
			arms = append(arms, reach{from: shoulder, to: to})
		}
	}
	return arms
}

// leg leads to a foot from the nearest part of the belly.
func (p pose) leg(s side) reach {
	to := p.feet[s.index()]
	if p.seated {
		return reach{p.at(8*int(s), 1), to, true}
	}
	from := p.at(0, 5)
	from.X += min(max(to.X-from.X, -10), 10)
	return reach{from: from, to: to}
}

func mirroredReaches(reaches []reach) []reach {
	var all []reach
	for _, r := range reaches {
		r.from.X, r.to.X = cell-r.from.X, cell-r.to.X
		all = append(all, r)
	}
	return all
}

// grip points at the edge that the limb holds, and is zero if it holds none.
func (r reach) grip() image.Point {
	switch {
	case r.to.X >= onWall:
		return image.Pt(1, 0)
	case r.to.X <= cell-onWall:
		return image.Pt(-1, 0)
	case r.to.Y <= onCeiling:
		return image.Pt(0, -1)
	}
	return image.Point{}
}

// mask is the limb, tapering from one radius to another, with a ball for a paw.
// It stays inside the top and the sides of the room.
func (r reach) mask(root, wrist, paw float64, room image.Rectangle) *mask {
	// A paw that holds on sits back, so that only its front is flattened.
	m, along := new(mask), r.to.Sub(r.grip()).Sub(r.from)
	dx, dy := float64(along.X), float64(along.Y)
	room.Max.Y = workBounds.Max.Y
	box := image.Rectangle{r.from, r.to}.Canon().Inset(-6).Intersect(room)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			px, py := float64(x-r.from.X)+.5, float64(y-r.from.Y)+.5
			t := min(max((px*dx+py*dy)/max(dx*dx+dy*dy, 1), 0), 1)
			if sign(math.Hypot(px-t*dx, py-t*dy)-root-t*(wrist-root)) < 0 || sign(math.Hypot(px-dx, py-dy)-paw) < 0 {
				m.add(image.Pt(x, y))
			}
		}
	}
	return m
}

// reaching stretches out the hands that are given, to places in the cell.
func (d dough) reaching(hands [2]image.Point) dough {
	d.reaches = pose{x: d.shift, lift: d.lift + min(d.height-restHeight, 0), hands: hands}.arms()
	for i, hand := range hands {
		if hand != (image.Point{}) {
			d.paws[i] = limb{}
		}
	}
	return d
}

func (f flame) reaching(hands [2]image.Point) flame {
	f.reaches = pose{x: f.shift, lift: f.lift, hands: hands}.arms()
	return f
}
