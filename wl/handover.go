package wl

import "mochi/wl/protocol"

// restless reports motion that a nest cannot follow. Where layer surfaces can be
// moved that is only motion at the screen's own rate, since each move makes sway
// configure every bar.
func (v *view) restless() bool {
	d := v.output.d
	return v.moving && (!d.movesLayers || v.smooth || d.pressed != nil)
}

// nestReaches reports whether the nest is where the figure is, or may be moved there.
func (v *view) nestReaches() bool {
	d, n := v.output.d, &v.nest
	if n.buried {
		return false
	}
	return n.isAt(v.place.box) ||
		d.movesLayers && n.mapped && !v.restless() && n.box.Size() == v.place.box.Size() && !d.touches(&n.target)
}

// nestTakesInput also holds for a calm figure that is on its sprite only for the sake of order.
func (v *view) nestTakesInput() bool {
	d, n := v.output.d, &v.nest
	return !d.keepsStages && d.menu == nil && n.mapped &&
		(v.on == &n.pane || v.on == &v.sprite && !v.moving && n.isAt(v.place.box))
}

// choose gives the pane to draw on, or nil if none is ready.
func (v *view) choose(crowded, pinned bool) *pane {
	o, d, n := v.output, v.output.d, &v.nest
	if !d.subcompositor.Exists() { // the nest must show motion too
		if !n.role.Exists() {
			n.build(o, v.place.box, v.layer())
		}
		if !n.mapped {
			return nil
		}
		return &n.pane
	}
	if v.on == &n.pane {
		if !crowded && v.nestReaches() {
			return &n.pane
		}
		return v.spritePane()
	}
	// A figure that appears at rest goes straight into a nest.
	direct := v.on == nil && !d.keepsStages && !crowded && !pinned && !n.resized
	switch {
	case v.restless() || crowded && (d.keepsStages || v.moving):
		return v.spritePane()
	case !v.nestReaches():
		if !pinned && (direct || d.due(v.calmSince+nestAfter)) {
			n.build(o, v.place.box, v.layer())
		}
	case crowded:
		if n.mapped {
			n.moveTo(v.place.box)
		}
	case n.ready():
		return &n.pane
	}
	if direct {
		return nil
	}
	return v.spritePane()
}

// spritePane gives the sprite, once there is a stage for it.
func (v *view) spritePane() *pane {
	o := v.output
	if (o.stage == nil || !o.stage.mapped) && !o.needStage() {
		return nil
	}
	if !v.subsurface.Exists() {
		v.sprite.create(o.d)
		v.sprite.setInput(nil)
		v.subsurface = o.d.subcompositor.GetSubsurface(v.sprite.surface, o.stage.surface)
		v.position, o.restack = Point{}, true
	}
	return &v.sprite
}

func (v *view) dropSprite() {
	v.subsurface.Destroy()
	v.sprite.destroy()
	v.subsurface = protocol.Subsurface{}
}

// commit has the output's next flush show what is attached to a pane, and clear
// the other one. A sprite takes effect with the stage's commit.
func (v *view) commit(to *pane, paced bool) {
	o, n := v.output, &v.nest
	if to == &v.sprite {
		o.stage.dirty = true
	} else {
		v.strayed = v.strayed || o.d.movesLayers && (v.on == nil || v.on == to && !n.isAt(v.place.box))
		n.moveTo(v.place.box)
		n.dirty = true
	}
	o.pace.drawing(to, paced, v.moving)
	if to == &v.sprite {
		to.surface.Commit()
	}
	if to != v.on {
		v.erase()
	}
	v.on, v.shownBox = to, v.place.box
}

func (v *view) positionSprite(s *stage) {
	if at := v.shownBox.Min.Sub(s.box.Min); v.on == &v.sprite && at != v.position {
		v.position = at
		v.subsurface.SetPosition(int32(at.X), int32(at.Y))
	}
}

func (v *view) erase() {
	switch {
	case v.on == &v.sprite:
		v.sprite.surface.Attach(protocol.Buffer{}, 0, 0)
		v.sprite.surface.Commit()
		v.output.stage.dirty = true
	case v.on != nil && v.nest.mapped:
		// Unmapping it would end its grab, and leave a ghost: Hyprland fades the last picture out.
		v.nest.showNothing(v.nest.box.Size())
		v.nest.dirty = true
	}
	v.on = nil
}
