package main

import (
	"image"
	"math"
)

// restArea is how much dough there is: a dome 40 pixels wide at rest.
func restArea() float64 { return area(symmetric(curve(dome.half))) * 20 * restHeight }

// Below these shares of its full size Mochi has a small face, then none.
const (
	smallFaceBelow = .6
	noFaceBelow    = .3
)

// figure is a pose on its way to becoming a picture.
type figure struct {
	dough
	*picture
	unit []point // the outline in its unit box
	half int     // half the body's width
	base int     // the row under the belly
	body *mask
}

func (d dough) figure() *figure {
	f := &figure{dough: d, picture: still(d.behind...), unit: symmetric(curve(d.shape.half)), base: floor - d.lift}
	f.half = round(restArea() * d.volume / area(f.unit) / float64(d.height))
	f.body = raster(warp(f.unit, f.place)).shaved()
	return f
}

// ms draws the pose as a frame that is shown for that long.
func (d dough) ms(ms int) frame {
	f := d.figure()
	f.drawBody()
	if d.banded {
		f.drawBand()
	}
	eyes := f.drawFace()
	f.drawLimbs(d.feet, floor, false)
	f.drawLegsInFront()
	f.closeOutline()
	f.drawSprig()
	f.stamp(d.props...)
	f.drawLimbs(d.paws, f.base, true)
	f.fill(f.silhouette().pinholes(), 'O')
	return frame{picture: f.picture, ms: ms, eyes: eyes}
}

// place takes a point of the unit box into the cell.
func (f *figure) place(p point) point {
	lean, swing := float64(f.lean), float64(f.swing)
	q := point{
		float64(middle+f.shift) + p.x*float64(f.half) + lean*p.y*p.y + swing*(1-p.y*p.y),
		float64(f.base) - p.y*float64(f.height) - swing*p.x*(1-p.y)*.28,
	}
	if f.dent > 0 { // what the dent takes from the top rises around it
		off := (p.x - f.dented) / .42
		q.y += float64(f.dent) * p.y * p.y * (1.3*math.Exp(-off*off) - .3)
	}
	if f.pressed {
		q.x = min(max(q.x, 1), cell-1)
	}
	return q
}

// tone is the outline pulled towards the light, curling up at the sides.
func (f *figure) tone(pull, curl float64) *mask {
	return raster(warp(f.unit, func(p point) point {
		q, off := f.place(p), p.x+.25
		return point{q.x - pull*(p.x+1)/2 + min(p.x, 0), q.y - (pull+curl*off*off)*(1-p.y) - p.y}
	})).within(f.body)
}

func (f *figure) drawBody() {
	depth := min(1, f.volume+.3)
	lit := f.tone(3*depth, 4.5*depth)
	f.fill(f.body, 'd')
	f.fill(f.tone(depth, 2.5*depth), 's')
	f.fill(lit, 'b')
	f.drawToast()

	sheen := sheenWide
	if f.volume < smallFaceBelow {
		sheen = sheenSmall
	} else if f.height > 31 {
		sheen = sheenTall
	}
	at := f.place(f.shape.sheen).pixel()
	f.tint(sheen.centred(at.X, at.Y-len(sheen.rows())/2).mask(), 'b', 'W')

	solid, creases := f.body.plus(f.drawBlister()), new(mask)
	for _, s := range []side{left, right} {
		if f.arms[s.index()].art != "" {
			arm, crease := f.drawArm(s, lit)
			solid, creases = solid.plus(arm), creases.plus(crease)
		}
	}
	for _, r := range f.reaches {
		if !r.front {
			arm, crease := f.drawReach(r)
			solid, creases = solid.plus(arm), creases.plus(crease)
		}
	}
	f.despeckle(solid)
	f.fill(creases, 'd')
	f.outline(solid.rim(), solid, 'o', 'O', 8)

	if f.shape == drop {
		lines := creasesStraight
		if f.swing < -4 {
			lines = creasesSwung
		} else if f.swing > 4 {
			lines = creasesSwung.flipped()
		}
		at := f.place(point{0, .8}).pixel()
		f.tint(lines.centred(at.X, at.Y).mask(), 'b', 's')
	}
}

// drawToast browns the crown, from the side that faces the heat.
func (f *figure) drawToast() {
	if f.toast == 0 {
		return
	}
	at := f.place(point{.1*float64(f.toasted) - .1, .97}).pixel()
	spread := float64(f.toast)
	golden := oval(at, 4+5*spread, 2+2.4*spread).within(f.body)
	f.fill(golden, 't')
	if f.toast > 1 {
		f.fill(oval(at, 5*spread-2, 2.4*spread-1).within(golden), 'T')
	}
}

// drawBlister raises the bubble of a grilled rice cake beside the blossom.
func (f *figure) drawBlister() *mask {
	if f.blister == 0 {
		return new(mask)
	}
	r := float64(f.blister)
	at := f.place(point{-.25, 1}).pixel().Sub(image.Pt(1, f.blister*2/3-2))
	ball := oval(at, r, r)
	f.tint(ball.rim(), 'T', 't')
	f.fill(ball, 's')
	f.fill(ball.within(oval(at.Sub(image.Pt(1, 1)), r, r)), 'b')
	f.stamp(sheenSmall.centred(at.X-f.blister/3, at.Y-f.blister/2-1))
	return ball
}

func (f *figure) drawArm(s side, lit *mask) (arm, crease *mask) {
	l := f.arms[s.index()]
	top := f.base - l.up
	shoulder := top + len(l.art.rows()) - 2
	row := f.body.where(func(p image.Point) bool { return p.Y == shoulder }).bounds()
	arm, blend, light := l.art.at(row.Min.X-l.x, top).mask(), f.body, image.Pt(0, -1)
	if s == right {
		arm, blend, light = l.art.flipped().at(row.Max.X+l.x-l.art.width(), top).mask(), lit, image.Pt(-1, -1)
	}
	f.fill(arm, 'b')
	f.fill(arm.without(arm.shifted(light)).without(blend), 's')
	edge := f.body.rim()
	joint := arm.shifted(image.Pt(0, -1), image.Pt(0, 1)).within(f.body).without(arm)
	return arm, joint.within(edge.shifted(around...))
}

// drawFace returns the eyes that it drew.
func (f *figure) drawFace() []prop {
	if f.volume < noFaceBelow {
		return nil
	}
	x := round(f.place(point{0, f.shape.eyes - .1}).x) + f.face.X
	y := round(float64(f.base)-f.shape.eyes*float64(f.height)) + f.face.Y
	eyes, gap, cheek, cheekOut, chin := f.eyes, f.gap, blushes[f.blush], 8, 6
	if eyes == shut {
		gap = min(gap, 4) // these are wider, and would seem to drift apart
	}
	if f.half < 18 {
		cheekOut = 7
	}
	if f.volume < smallFaceBelow {
		eyes, gap, cheek, cheekOut, chin = eyes.shrunk(), 3, "pppp pppp", 5, 3
	}
	if f.little {
		gap, cheekOut, chin = 4, 5, 4
		if eyes == small {
			eyes = smallRound
		}
	}
	// A swung belly tilts the line of the eyes.
	tilt := round(float64(f.swing) / 10)
	for _, s := range []int{-1, 1} {
		f.fill(cheek.centred(x+s*(gap+cheekOut), y-s*tilt+chin+1).mask().within(f.body), 'p')
		if f.blush == len(blushes)-1 {
			f.stamp(cheek.inked("p", ".").centred(x+s*(gap+cheekOut), y-s*tilt+chin+1))
		}
	}
	top := y
	if eyes == wide || eyes == starry {
		top--
	}
	l, r := eyes.pair(mochiEyes)
	drawn := []prop{l.at(x-gap-l.width(), top+tilt), r.at(x+gap, top-tilt)}
	lips := f.mouth
	if f.little {
		lips = lips.shrunk()
	}
	f.stamp(drawn...).stamp(mochiMouths[lips].centred(x, y+chin))
	return drawn
}

// drawLimbs stamps paws or feet, which follow a swung belly.
func (f *figure) drawLimbs(limbs [2]limb, ground int, mirrorRight bool) {
	for i, l := range limbs {
		out := l.x * (2*i - 1)
		if i == 1 && mirrorRight {
			l.art = l.art.flipped()
		}
		tilt := round(float64(f.swing*out) / 70)
		f.stamp(l.art.at(middle+f.shift+f.swing+out-(l.art.width()+i)/2, ground-l.up-tilt))
	}
}

// closeOutline covers the top of a foot that has stepped out from under the belly.
func (f *figure) closeOutline() {
	whole := f.silhouette()
	bare := whole.without(whole.inside())
	for _, ink := range []byte("dsb") {
		f.tint(bare, ink, 'O')
	}
}

func (f *figure) drawSprig() {
	at := image.Pt(round(f.place(point{0, 1}).x), f.base-f.height).Add(f.sprig)
	leaf, flower := sprig(f.leaf, at.X, at.Y)
	if f.little {
		flower = littleBlossom.at(at.X-3, at.Y-3)
	}
	f.stamp(leaf)
	f.tint(flower.mask().shifted(image.Pt(1, 1), image.Pt(0, 1)), 'b', 's')
	f.stamp(flower)
}

// sprig places a leaf and the blossom, whose centre is at x, y.
func sprig(l leaf, x, y int) (leaf, flower prop) {
	return l.art.at(x-l.stem.X, y-l.stem.Y), blossom.at(x-5, y-5)
}
