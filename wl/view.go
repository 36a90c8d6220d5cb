package wl

import (
	"errors"
	"image"
	"slices"
	"time"

	"mochi/render"
	"mochi/shm"
	"mochi/wl/protocol"
)

const (
	// Spare buffers are freed with the first resting frame this long after
	// their last use, or, at the cost of a wake-up, after trimAtLatest.
	trimAfter    = 2 * time.Second
	trimAtLatest = 15 * time.Second
	// How many resting frames stay painted. Pixel art is redrawn in microseconds,
	// which is cheaper than a buffer for each; filtering is not.
	keptPixelArt = 3
	keptFiltered = 32
	// memoryRetry is the wait after the system has refused a buffer.
	memoryRetry = time.Second
)

// frame identifies the content of a buffer.
type frame struct {
	sprite render.Sprite
	layout
}

func (f frame) paint(target render.Target) {
	if f.visible.Size() != target.Size {
		clear(target.Pix)
	}
	if !f.visible.Empty() {
		render.Blit(target.Part(f.visible), f.offset.Sub(f.visible.Min), f.sprite, f.zoom)
	}
}

// view is one figure on one output.
type view struct {
	output *output
	id     string
	here   bool // false once the figure has left the output

	// What the scene asks for.
	picture        render.Sprite
	place          place
	feet           Point
	formerFeet     Point
	crop           Rect // relative to the output
	moving, smooth bool
	clickThrough   bool
	calmSince      time.Duration // since when a nest would have suited it
	movedAt        time.Duration
	strayed        bool // from under a still pointer or to beneath one, unknown to the compositor
	resting        []render.Sprite
	atRest         bool // picture is one of resting

	mask    []Rect // relative to the feet
	outline Rect   // around mask
	pointed Rect   // takes input too

	// What the compositor has.
	sprite     pane
	subsurface protocol.Subsurface
	position   Point // of the subsurface
	nest       nest
	on         *pane // the sprite, the nest or nil
	shown      frame
	shownBox   Rect

	pool     pool[frame]
	hasSpare bool
	spareAt  time.Duration
}

func newView(o *output, id string) *view {
	v := &view{output: o, id: id}
	v.pool.create(o.d)
	return v
}

// fit places f in its nest for as long as its pixels stay within that.
func (v *view) fit(f *Figure) place {
	o, n := v.output, &v.nest
	own := o.place(f)
	if v.on == &n.pane && n.mapped && v.place.scale == o.Scale && (f.Moving || own.box.Size() == n.box.Size()) && o.holds(n.box, f) {
		return o.placeIn(n.box, f)
	}
	return own
}

// follow takes over what the scene says of the figure.
func (v *view) follow(f *Figure) {
	d, place := v.output.d, v.fit(f)
	now, wasRestless := d.now, v.restless()
	atRest := slices.Contains(f.Resting, f.Sprite)
	newClip := !slices.Equal(v.resting, f.Resting)
	if newClip {
		v.resting = append(v.resting[:0], f.Resting...)
	}
	if newClip || place.layout != v.place.layout {
		v.pool.Forget()
		v.hasSpare, v.spareAt = true, now
	}
	if newClip || place.zoom != v.place.zoom || place.scale != v.place.scale ||
		f.Sprite != v.picture && (!atRest || !v.atRest) {
		v.trace(f.Sprite, place)
	}
	if place.box.Size() != v.place.box.Size() || place.box != v.place.box && !d.movesLayers {
		v.calmSince = now
	}
	if f.Feet != v.feet {
		v.movedAt = now
		v.strayed = v.strayed || d.touches(&v.nest.target)
	}
	if !v.here || !f.Moving {
		v.formerFeet = f.Feet
	} else if f.Feet != v.feet {
		v.formerFeet = v.feet
	}
	v.here, v.picture, v.place, v.feet, v.atRest = true, f.Sprite, place, f.Feet, atRest
	v.crop, v.pointed = v.output.crop(f), f.Pointed
	v.moving, v.smooth, v.clickThrough = f.Moving, f.Smooth, f.ClickThrough
	if wasRestless || v.restless() {
		v.calmSince = now
	}
}

func (v *view) trace(picture render.Sprite, place place) {
	sprites := append(v.resting, picture)
	v.resting = sprites[:len(v.resting)] // keeps the room for next time
	v.mask = render.Mask(v.mask[:0], sprites, place.zoom, place.scale)
	v.outline = Rect{}
	for _, r := range v.mask {
		v.outline = v.outline.Union(r)
	}
}

func (v *view) takesInput() bool { return v.here && !v.clickThrough }

// box is around what shows of the figure, relative to the output.
func (v *view) box() Rect { return v.output.local(v.outline.Add(v.feet)).Intersect(v.crop) }

// overlaps goes by the pixels, so that a mark can stand close beside a head and still have a nest.
func (v *view) overlaps(other *view) bool {
	apart := v.feet.Sub(other.feet)
	return v.box().Overlaps(other.box()) && slices.ContainsFunc(v.mask, func(r Rect) bool {
		return r.Add(apart).Overlaps(other.outline) && slices.ContainsFunc(other.mask, r.Add(apart).Overlaps)
	})
}

// layer lifts a figure that overlaps a bar. Within one layer the order goes by
// age, and sway 1.7 and 1.10 disagree on which way.
func (v *view) layer() uint32 {
	o := v.output
	box := v.box().Add(o.Bounds.Min)
	if !v.here || o.workArea.Empty() || box.In(o.workArea) {
		return o.layer
	}
	if len(o.panels) > 0 && !slices.ContainsFunc(o.panels, func(panel image.Rectangle) bool { return box.Overlaps(rectOf(panel)) }) {
		return o.layer // beside a dock
	}
	return protocol.LayerShellLayerOverlay
}

// appendRegion adds the figure's input region on a surface at box.
func (v *view) appendRegion(region []Rect, box Rect) []Rect {
	if !v.takesInput() {
		return region
	}
	feet, clip, back := v.feet.Sub(v.output.Bounds.Min), box.Intersect(v.crop), Point{}.Sub(box.Min)
	for _, r := range v.mask {
		if r = r.Add(feet).Intersect(clip); !r.Empty() {
			region = append(region, r.Add(back))
		}
	}
	if r := v.pointed.Add(feet).Intersect(clip); !r.Empty() {
		region = append(region, r.Add(back))
	}
	return region
}

// covers reports whether the input region holds p, given relative to the feet.
func (v *view) covers(p Point) bool {
	return v.takesInput() && (v.pointed.Contains(p) || v.outline.Contains(p) && slices.ContainsFunc(v.mask, func(r Rect) bool { return r.Contains(p) }))
}

// behind reports whether the figure waits for a surface to be drawn on.
func (v *view) behind() bool { return v.on == nil || v.place.box != v.shownBox }

func (v *view) draw(crowded, pinned bool) {
	d := v.output.d
	if v.on == &v.nest.pane && !v.nest.mapped { // the compositor has closed it
		v.on = nil
	}
	to := v.choose(crowded, pinned)
	if to == nil {
		return
	}
	next := frame{v.picture, v.place.layout}
	repaint := to != v.on || next != v.shown || v.place.box.Size() != v.shownBox.Size()
	changed := repaint || v.place.box != v.shownBox
	if repaint && !v.paint(to, next) {
		return
	}
	if changed || v.smooth {
		if !changed {
			to.surface.DamageBuffer(0, 0, 1, 1) // or there may be no frame to be called back for
		}
		v.commit(to, v.smooth || pinned && v.moving)
	}
	v.nest.setLayer(v.layer())
	if v.strayed && !pinned && d.due(v.movedAt+nestAfter) {
		v.strayed = false
		v.output.nudge.start(v.output)
	}
	if v.hasSpare && (changed && d.now >= v.spareAt+trimAfter || d.due(v.spareAt+trimAtLatest)) {
		v.hasSpare = false
		v.pool.Trim()
	}
}

// paint attaches the frame. If no buffer is free, its release will bring the
// next try.
func (v *view) paint(to *pane, next frame) bool {
	d, size, keep := v.output.d, v.place.box.Size(), v.keep()
	buffer, target, err := v.pool.acquire(next, v.place.scale.PointToDevice(size), keep)
	if err != nil {
		if !errors.Is(err, shm.ErrBusy) {
			d.due(d.now + memoryRetry)
		}
		return false
	}
	if target.Pix != nil {
		next.paint(target)
	}
	if keep == 0 || to != v.on {
		v.hasSpare, v.spareAt = true, d.now
	}
	to.show(buffer, size, v.place.scale)
	v.shown = next
	return true
}

// keep gives the size of the cache that the picture belongs in, or 0.
func (v *view) keep() int {
	switch {
	case !v.atRest || v.moving:
		return 0
	case v.picture.Picture.Filtered(v.place.zoom):
		return keptFiltered
	}
	return keptPixelArt
}

func (v *view) leave() {
	v.here = false
	v.erase()
}

func (v *view) destroy() {
	v.erase()
	v.nest.flush()
	v.nest.remove()
	v.dropSprite()
	v.pool.Close()
}
