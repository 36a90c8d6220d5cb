package wl

import (
	"errors"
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
	stage *stage
	id    string
	here  bool // false once the figure has left the output

	// What the scene asks for.
	picture        render.Sprite
	place          place
	feet           Point
	formerFeet     Point
	crop           Rect // relative to the output
	moving, smooth bool
	clickThrough   bool
	stillSince     time.Duration
	resting        []render.Sprite
	atRest         bool // picture is one of resting

	mask    []Rect // relative to the feet
	outline Rect   // around mask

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

func newView(s *stage, id string) *view {
	v := &view{stage: s, id: id}
	v.pool.create(s.d)
	if s.d.subcompositor.Exists() {
		v.sprite.create(s.d)
		v.sprite.setInput(nil)
		v.subsurface = s.d.subcompositor.GetSubsurface(v.sprite.surface, s.surface)
	}
	return v
}

// follow takes over what the scene says of the figure.
func (v *view) follow(f *Figure) {
	now, place := v.stage.d.now, v.stage.place(f)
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
	if f.Moving || v.moving || place.box != v.place.box {
		v.stillSince = now
	}
	if !v.here || !f.Moving {
		v.formerFeet = f.Feet
	} else if f.Feet != v.feet {
		v.formerFeet = v.feet
	}
	v.here, v.picture, v.place, v.feet, v.atRest = true, f.Sprite, place, f.Feet, atRest
	v.crop = v.stage.output.crop(f)
	v.moving, v.smooth, v.clickThrough = f.Moving, f.Smooth, f.ClickThrough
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

func (v *view) appendRegion(region []Rect, clip Rect) []Rect {
	if !v.takesInput() {
		return region
	}
	feet := v.feet.Sub(v.stage.output.Bounds.Min)
	for _, r := range v.mask {
		if r = r.Add(feet).Intersect(clip).Intersect(v.crop); !r.Empty() {
			region = append(region, r)
		}
	}
	return region
}

// covers reports whether the input region holds p, given relative to the feet.
func (v *view) covers(p Point) bool {
	return v.takesInput() && v.outline.Contains(p) && slices.ContainsFunc(v.mask, func(r Rect) bool { return r.Contains(p) })
}

// choose gives the pane to draw on, or nil if none is ready.
func (v *view) choose(crowded, held bool) *pane {
	if !v.subsurface.Exists() {
		return v.nest.carry(v.stage, v.place.box)
	}
	if v.moving || crowded {
		return &v.sprite
	}
	if !held && !v.nest.isAt(v.place.box) && v.stage.d.due(v.stillSince+nestAfter) && v.on != &v.nest.pane {
		v.nest.build(v.stage, v.place.box)
	}
	if v.nest.isAt(v.place.box) && v.nest.ready() {
		return &v.nest.pane
	}
	return &v.sprite
}

func (v *view) draw(crowded, held bool) {
	s := v.stage
	if v.on == &v.nest.pane && !v.nest.mapped { // the compositor has closed it
		v.on = nil
	}
	to := v.choose(crowded, held)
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
		v.commit(to, v.smooth || held && v.moving)
	}
	if v.hasSpare && (changed && s.d.now >= v.spareAt+trimAfter || s.d.due(v.spareAt+trimAtLatest)) {
		v.hasSpare = false
		v.pool.Trim()
	}
}

// paint attaches the frame. If no buffer is free, its release will bring the
// next try.
func (v *view) paint(to *pane, next frame) bool {
	d, size, keep := v.stage.d, v.place.box.Size(), v.keep()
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

// commit shows what is attached to a pane, and clears the other one in the same
// flush. A sprite takes effect with the stage's commit.
func (v *view) commit(to *pane, paced bool) {
	s := v.stage
	if to == &v.sprite {
		if at := v.place.box.Min; at != v.position {
			v.position = at
			v.subsurface.SetPosition(int32(at.X), int32(at.Y))
		}
		s.dirty = true
	} else {
		v.nest.moveTo(v.place.box)
	}
	s.pace.drawing(to, paced, v.moving)
	to.surface.Commit()
	if to != v.on {
		v.erase()
	}
	v.on, v.shownBox = to, v.place.box
}

func (v *view) erase() {
	switch {
	case v.on == &v.sprite:
		v.sprite.surface.Attach(protocol.Buffer{}, 0, 0)
		v.sprite.surface.Commit()
		v.stage.dirty = true
	case v.on != nil && v.nest.mapped:
		// Unmapping it would leave a ghost: Hyprland fades the last picture out.
		v.nest.fill(v.nest.box.Size())
	}
	v.on = nil
}

func (v *view) leave() {
	v.here = false
	v.erase()
}

func (v *view) destroy() {
	v.erase()
	v.nest.remove()
	v.subsurface.Destroy()
	v.sprite.destroy()
	v.pool.Close()
}
