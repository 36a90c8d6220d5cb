package main

import "image"

// reachMask leaves room for the outline between a limb and the sides and top of the cell.
func (f *figure) reachMask(r reach) *mask {
	root, wrist, paw := 3.2, 2.4, 3.0
	if f.little {
		root, wrist, paw = 2.5, 1.8, 1.8
	} else if r.grip() != (image.Point{}) {
		paw = 3.9
	} else if r.front {
		root = wrist
	}
	return r.mask(root, wrist, paw, cellBounds.Inset(1))
}

// drawReach puts a limb behind the body. The crease keeps the body's round shape, and parts the toes.
func (f *figure) drawReach(r reach) (arm, crease *mask) {
	arm, crease = f.reachMask(r), new(mask)
	shown, joint := arm.without(f.body), f.body.rim().within(arm)
	f.fill(shown, 's')
	f.fill(shown.within(arm.shifted(image.Pt(-1, -1))), 'b')
	f.fill(joint, 's')
	if r.to.Y > r.from.Y+2 {
		crease = joint
	}
	switch grip := r.grip(); {
	case grip.X != 0:
		crease = crease.plus(toesOnWall.at(r.to.X-1, r.to.Y-2).mask())
	case grip.Y != 0:
		crease = crease.plus(toesOnCeiling.at(r.to.X-2, r.to.Y-1).mask())
	}
	return arm, crease.within(shown)
}

const (
	toesOnWall    glyph = "dd .. .. dd"
	toesOnCeiling glyph = "d..d d..d"
	sole          glyph = ".pp. pppp .pp."
)

// drawLegsInFront leaves the root of each without a line, so that it grows from the body.
func (f *figure) drawLegsInFront() {
	for _, r := range f.reaches {
		if !r.front {
			continue
		}
		leg, kicked := f.reachMask(r), r.to.Y <= f.base
		line := leg.rim().where(func(p image.Point) bool { return p.Y >= r.from.Y-1 })
		if kicked { // towards the viewer, so that only the sole shows
			leg = oval(r.to, 3.4, 3.4)
			line = leg.rim()
		}
		f.fill(leg, 'b')
		f.fill(leg.without(leg.shifted(image.Pt(-1, -1))), 's')
		f.fill(line, 'O')
		f.fill(line.within(f.body), 'o')
		if kicked {
			f.stamp(sole.centred(r.to.X, r.to.Y-1))
		}
	}
}
