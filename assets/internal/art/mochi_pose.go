package main

import (
	"image"
	"slices"
)

// dough is a pose of Mochi. Its methods return changed copies.
type dough struct {
	shape  profile
	height int
	volume float64 // 1 at rest
	lift   int     // rows between the floor and the belly
	shift  int     // moves it all to the right
	lean   int     // moves the crown
	swing  int     // moves and tilts the belly, under a fixed crown
	dent   int     // how deep an unseen finger presses the top
	dented float64 // where, from -1 to 1

	eyes  eye
	mouth mouth
	gap   int         // from the middle of the face to each eye
	face  image.Point // moves eyes, mouth and cheeks
	blush int

	leaf  leaf
	sprig image.Point // the blossom, from the crown

	paws, arms, feet [2]limb // left and right
	reaches          []reach

	pressed bool // it spreads against the sides of the cell
	little  bool // it has the small sprig
	banded  bool // it wears the headband

	toast   int  // how far the browning has spread
	toasted side // where it started
	blister int  // the radius of the bubble that heat raises

	behind, props []prop
}

// limb is a paw, an arm or a foot; one without art is tucked away. x counts
// outwards: from the middle, or for an arm from the body's edge. up is the height
// of its top above the belly's bottom, or for a foot above the floor.
type limb struct {
	art   glyph
	x, up int
}

func both(art glyph, x, up int) [2]limb { return [2]limb{{art, x, up}, {art, x, up}} }

func (s side) index() int { return int(s+1) / 2 }

const restHeight = 29

// mochi stands on the floor, squashed or stretched to a height.
func mochi(height int) dough {
	d := dough{
		shape: dome, height: height, volume: 1, lift: 1, gap: 5, leaf: leafRest, sprig: image.Pt(5, 1),
		paws: both(pawRest, 8, 8), feet: both(footStand, 10, 4),
	}
	switch {
	case height <= 23:
		d.shape, d.gap, d.sprig = patty, 6, image.Pt(6, 0)
		d.paws, d.feet = [2]limb{}, both(footStand, 14, 4)
	case height <= 26:
		d.gap, d.face.Y = 6, (height-28)/2
		d.paws, d.feet = both(pawRest, 8, 6), both(footStand, 12, 4)
	case height <= 28:
		d.face.Y = -1
		d.paws = both(pawRest, 8, 7)
	case height >= 32:
		d.shape, d.gap, d.face.Y, d.sprig = egg, 4, -1, image.Pt(4, 1)
		d.paws, d.feet = both(pawRest, 7, height-23), both(footStand, 9, 4)
	}
	return d
}

// hanging is Mochi held by the blossom, its belly lift rows off the floor.
func hanging(shape profile, height, lift int) dough {
	d := mochi(height).airborne(lift)
	d.shape, d.face, d.sprig, d.paws = shape, image.Point{}, image.Pt(0, 1), both(pawHang, 7, min(height-36, 10))
	return d.leafAt(leafDroop)
}

func (d dough) airborne(lift int) dough {
	d.lift, d.feet = lift, both(footDangle, 9, lift+2)
	if d.shape == egg {
		d.feet, d.paws = both(footDangle, 7, lift+2), both(pawHang, 7, d.height-25)
	}
	return d
}

func (d dough) shaped(shape profile) dough   { d.shape = shape; return d }
func (d dough) swollen(volume float64) dough { d.volume = volume; return d }
func (d dough) leaning(by int) dough         { d.lean = by; return d }
func (d dough) swinging(by int) dough        { d.swing = by; return d }
func (d dough) blushing(depth int) dough     { d.blush = depth; return d }
func (d dough) leafAt(l leaf) dough          { d.leaf = l; return d }
func (d dough) sprigAt(x, y int) dough       { d.sprig = image.Pt(x, y); return d }
func (d dough) showing(e eye, m mouth) dough { d.eyes, d.mouth = e, m; return d }
func (d dough) looking(dx, dy int) dough     { d.face = d.face.Add(image.Pt(dx, dy)); return d }
func (d dough) pawsAt(paws [2]limb) dough    { d.paws = paws; return d }
func (d dough) feetAt(l, r limb) dough       { d.feet = [2]limb{l, r}; return d }
func (d dough) with(props ...prop) dough     { d.props = slices.Concat(d.props, props); return d }
func (d dough) hiding(props ...prop) dough   { d.behind = props; return d }

func (d dough) shifted(by int) dough { d.shift = by; return d }

func (d dough) poked(where float64, depth int) dough {
	d.dented, d.dent = where, depth
	return d
}

func (d dough) browned(spread, blister int) dough {
	d.toast, d.toasted, d.blister = spread, right, blister
	return d
}

// raising turns one paw into an arm that reaches past the body's edge.
func (d dough) raising(s side, art glyph, reach, up int) dough {
	d.paws[s.index()], d.arms[s.index()] = limb{}, limb{art, reach, up}
	return d
}

// lifting brings one paw up in front of the body, on its way to becoming an arm.
func (d dough) lifting(s side) dough {
	d.paws[s.index()] = limb{pawLifted, 16, d.paws[s.index()].up + 4}
	return d
}

func (d dough) raisingBoth(art glyph, reach, up int) dough {
	return d.raising(left, art, reach, up).raising(right, art, reach, up)
}

// facing mirrors a pose that was made facing right. The light and the sprig stay
// where they are, so turning round never makes them jump.
func (d dough) facing(s side) dough {
	if s == right {
		return d
	}
	d.lean, d.swing, d.face.X, d.toasted = -d.lean, -d.swing, -d.face.X, -d.toasted
	d.shift, d.reaches = -d.shift, mirroredReaches(d.reaches)
	for _, limbs := range []*[2]limb{&d.paws, &d.arms, &d.feet} {
		limbs[0], limbs[1] = limbs[1], limbs[0]
	}
	for i, foot := range d.feet {
		switch foot.art {
		case footStep:
			d.feet[i].art = footStepLeft
		case footStepLeft:
			d.feet[i].art = footStep
		}
	}
	d.props = opposite(d.props)
	return d
}
