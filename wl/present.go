package wl

import (
	"image"
	"slices"

	"mochi/wl/protocol"
)

// allow decides whether the output may have surfaces. Having none under a
// fullscreen window keeps Mochi out of the way of direct scanout.
func (o *output) allow(scene *Scene) {
	covered := slices.Contains(scene.Fullscreen, o.Name) || o.d.toplevels.cover(o)
	allowed := o.listed && !scene.Hidden && (scene.Overlay || !covered)
	layer := uint32(protocol.LayerShellLayerTop)
	if scene.Overlay {
		layer = protocol.LayerShellLayerOverlay
	}
	if o.allowed && (!allowed || o.layer != layer) {
		o.closeMenu()
		o.clear()
	}
	o.allowed, o.layer = allowed, layer
	o.workArea, o.panels = rectOf(scene.WorkAreas[o.Name]), scene.Panels
}

func rectOf(r image.Rectangle) Rect {
	return Rect{Min: point(int32(r.Min.X), int32(r.Min.Y)), Max: point(int32(r.Max.X), int32(r.Max.Y))}
}

func (o *output) present(scene *Scene, claim claim) {
	d, figures := o.d, scene.Figures
	if !o.allowed {
		if !o.hasMenu() { // the tray can open the menu while all is hidden
			o.clear()
			return
		}
		figures = nil
	}
	o.tendGauge()
	o.tendProbe()
	if d.keepsStages && !o.needStage() {
		return
	}
	// A drag may reach any output with its next motion, and must find a stage there.
	dragging := claim.everything && slices.ContainsFunc(figures, func(f Figure) bool { return f.Moving })
	if dragging || d.menu != nil || o.stage != nil && d.pressed != nil && o.stage.box.Empty() {
		o.needStage()
	}
	if o.pace.clear() || o.pace.overdue() && o.rearranged(figures) {
		o.draw(figures, claim.everything || d.pressed != nil)
	}
	o.takeInput(claim)
	o.tendStage()
	o.flush()
	o.tendSink()
}

// flush commits the layer surfaces one straight after the other, so that no
// frame falls between the two halves of a hand-over.
func (o *output) flush() {
	s := o.stage
	if s != nil {
		s.setLayer(o.stageLayer())
		for _, v := range o.views {
			v.positionSprite(s)
		}
	}
	for _, v := range o.views {
		v.nest.flush()
	}
	if s != nil {
		s.flush()
	}
}

func (o *output) stageLayer() uint32 {
	layer := o.layer
	for _, v := range o.views {
		layer = max(layer, v.layer())
	}
	return layer
}

// rearranged reports whether a figure has come, gone or settled somewhere new.
// That is drawn even when frame callbacks have stopped, so that the screen does
// not wake to a stale picture.
func (o *output) rearranged(figures []Figure) bool {
	count := 0
	for i := range figures {
		f := &figures[i]
		if !o.reaches(f) {
			continue
		}
		count++
		v := o.find(f.ID)
		if v == nil || !v.here || !f.Moving && (v.behind() || v.place != v.fit(f) || v.clickThrough != f.ClickThrough) {
			return true
		}
	}
	for _, v := range o.views {
		if v.here {
			count--
		}
	}
	return count < 0
}

func (o *output) find(id string) *view {
	for _, v := range o.views {
		if v.id == id {
			return v
		}
	}
	return nil
}

// arrange gives each figure on this output a view, in the same order. The views
// that are left over come last.
func (o *output) arrange(figures []Figure) (count int) {
	for i := range figures {
		f := &figures[i]
		if !o.reaches(f) {
			continue
		}
		at := slices.IndexFunc(o.views[count:], func(v *view) bool { return v.id == f.ID }) + count
		if at < count {
			at = len(o.views)
			o.views = append(o.views, newView(o, f.ID))
		}
		if at != count {
			o.views[at], o.views[count], o.restack = o.views[count], o.views[at], true
		}
		o.views[count].follow(f)
		count++
	}
	return count
}

// draw leaves the nests standing while they are pinned: one may hold a grab, and
// unmapping any makes compositors pick the pointer's surface anew.
func (o *output) draw(figures []Figure, pinned bool) {
	count := o.arrange(figures)
	for _, v := range o.views[count:] {
		v.leave()
	}
	if !pinned {
		for _, v := range o.views[count:] {
			v.destroy()
		}
		o.views = slices.Delete(o.views, count, len(o.views))
	}
	for _, v := range o.views[:count] {
		v.draw(o.crowded(v), pinned)
	}
	if o.restack && o.stage != nil {
		o.restack, o.stage.dirty = false, o.stage.mapped
		var below protocol.Surface
		for _, v := range o.views {
			if v.subsurface.Exists() {
				if below.Exists() {
					v.subsurface.PlaceAbove(below)
				}
				below = v.sprite.surface
			}
		}
	}
	o.pace.drawn()
}

// crowded reports whether v needs the order that only subsurfaces have: nests
// stack by age, and labwc 0.8 puts them above the stage's popup.
func (o *output) crowded(v *view) bool {
	return o.hasMenu() ||
		slices.ContainsFunc(o.views, func(w *view) bool { return w != v && w.here && w.overlaps(v) }) ||
		o.d.hyprland && slices.ContainsFunc(o.d.listed, func(other Output) bool {
			return other.Bounds != o.Bounds && other.Bounds.Overlaps(v.outline.Add(v.feet))
		})
}

// takeInput gives each figure's region to its nest if it can, and else to the stage.
func (o *output) takeInput(claim claim) {
	region := o.region[:0]
	for _, v := range o.views {
		start := len(region)
		if v.nestTakesInput() {
			region = v.appendRegion(region, v.nest.box)
		} else if v.on == &v.sprite {
			o.needStage()
		}
		v.nest.takeInput(region[start:])
		if region = region[:start]; o.stage != nil && !claim.everything && !v.nestTakesInput() {
			region = v.appendRegion(region, Rect{Max: o.stage.extent})
		}
	}
	if s := o.stage; s != nil {
		switch {
		case !s.box.Empty():
			region = region[:0]
		case claim.everything:
			region = append(region[:0], Rect{Max: s.extent})
		}
		s.takeInput(region)
		if m := o.d.menu; m != nil {
			claim.keyboard = m.keyboardMode(o)
		}
		s.takeKeyboard(claim.keyboard)
	}
	o.region = region
}

// clear removes every surface.
func (o *output) clear() {
	for _, v := range o.views {
		v.destroy()
	}
	o.views = nil
	o.closeStage()
	o.nudge.destroyLayer()
	o.gauge.remove()
	o.probe.remove()
	if o.pace.unseen {
		o.d.wake()
	}
	o.pace.reset()
}
