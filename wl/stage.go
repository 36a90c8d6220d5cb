package wl

import (
	"slices"

	"mochi/render"
	"mochi/wl/protocol"
)

// stage is the transparent surface that covers one output and takes its input.
type stage struct {
	layerPane
	output   *output
	target   target
	extent   Point // as configured
	scale    protocol.FractionalScale
	hyprland protocol.HyprlandSurface

	views   []*view // back to front
	restack bool
	pace    pace

	region, nextRegion []Rect
	keyboard           uint32
	wasExclusive       bool
	dirty              bool // needs a commit
}

// claim is the input that the stages take beyond the figures' own pixels.
type claim struct {
	everything bool
	keyboard   uint32
}

func (d *Display) claim(scene *Scene) claim {
	// A press that closes the menu reaches the handler a round trip late.
	held := d.pressed != nil && (scene.Held || d.menusClosing > 0)
	c := claim{everything: held || d.menu != nil}
	// Hyprland 0.55 keeps a grab only while some surface has the keyboard, which
	// none has on an empty workspace. On sway before 1.9 this mode would take the
	// keyboard outright.
	if held && d.menu == nil && d.canFocusOnDemand() {
		c.keyboard = protocol.LayerSurfaceKeyboardInteractivityOnDemand
	}
	return c
}

func (d *Display) canFocusOnDemand() bool { return d.hyprland && d.layerShellVersion >= 4 }

func newStage(o *output, layer uint32) *stage {
	d, s := o.d, &stage{output: o}
	s.createLayer(o, layer, &protocol.LayerSurfaceEvents{Configure: s.configure, Closed: s.closed})
	s.target = target{surface: s.surface.ID, output: o}
	s.pace.create(s)
	s.role.SetAnchor(protocol.LayerSurfaceAnchorTop | protocol.LayerSurfaceAnchorBottom |
		protocol.LayerSurfaceAnchorLeft | protocol.LayerSurfaceAnchorRight)
	s.scale = d.fractionalScales.GetFractionalScale(s.surface)
	s.scale.Listen(&protocol.FractionalScaleEvents{PreferredScale: func(scale uint32) {
		o.told.preferred, d.outputsDirty = render.Scale(scale), true
	}})
	if s.hyprland = d.hyprlandSurfaces.GetHyprlandSurface(s.surface); s.hyprland.Exists() {
		// Hyprland 0.55 blends the whole stage into every frame, unless its
		// visible region misses the buffer. An empty region means "all".
		const far = 1 << 15
		outside := d.region([]Rect{render.RectAt(Point{X: far, Y: far}, Point{X: 1, Y: 1})})
		s.hyprland.SetVisibleRegion(outside)
		outside.Destroy()
	}
	s.surface.Commit()
	return s
}

func (s *stage) configure(serial, width, height uint32) {
	s.role.AckConfigure(serial)
	size := point(int32(width), int32(height))
	if size.X <= 0 || size.Y <= 0 {
		size = s.output.Bounds.Size()
	}
	// sway configures every layer surface whenever one of them changes, so
	// answering each configure with a commit can loop.
	if s.mapped && size == s.extent {
		return
	}
	s.extent, s.output.told.stageSize = size, size
	s.d.outputsDirty, s.d.everMapped = true, true
	s.fill(size)
}

func (s *stage) closed() {
	s.output.closeMenu()
	s.output.refused()
	s.output.dropStage()
}

func (s *stage) present(scene *Scene, claim claim) {
	figures := scene.Figures
	if !s.output.allowed {
		figures = nil
	}
	if s.pace.clear() || s.pace.overdue() && s.rearranged(figures) {
		s.draw(figures, claim.everything)
	}
	s.takeInput(claim)
	s.flush()
}

func (s *stage) flush() {
	if s.dirty {
		s.dirty = false
		s.commit()
	}
}

// rearranged reports whether a figure has come, gone or settled somewhere new.
// That is drawn even when frame callbacks have stopped, so that the screen does
// not wake to a stale picture.
func (s *stage) rearranged(figures []Figure) bool {
	count := 0
	for i := range figures {
		f := &figures[i]
		if !s.output.reaches(f) {
			continue
		}
		count++
		v := s.find(f.ID)
		if v == nil || !v.here || !f.Moving && (v.place != s.place(f) || v.clickThrough != f.ClickThrough) {
			return true
		}
	}
	for _, v := range s.views {
		if v.here {
			count--
		}
	}
	return count < 0
}

func (s *stage) find(id string) *view {
	for _, v := range s.views {
		if v.id == id {
			return v
		}
	}
	return nil
}

// arrange gives each figure on this output a view, in the same order. The views
// that are left over come last.
func (s *stage) arrange(figures []Figure) (count int) {
	for i := range figures {
		f := &figures[i]
		if !s.output.reaches(f) {
			continue
		}
		at := slices.IndexFunc(s.views[count:], func(v *view) bool { return v.id == f.ID }) + count
		if at < count {
			at, s.restack = len(s.views), true
			s.views = append(s.views, newView(s, f.ID))
		}
		if at != count {
			s.views[at], s.views[count], s.restack = s.views[count], s.views[at], true
		}
		s.views[count].follow(f)
		count++
	}
	return count
}

func (s *stage) draw(figures []Figure, held bool) {
	count := s.arrange(figures)
	for _, v := range s.views[count:] {
		v.leave()
	}
	if !held { // unmapping a nest makes compositors pick the pointer's surface anew
		for _, v := range s.views[count:] {
			v.destroy()
		}
		s.views = slices.Delete(s.views, count, len(s.views))
	}
	if s.restack {
		s.restack, s.dirty = false, true
		for i := 1; i < len(s.views); i++ {
			s.views[i].subsurface.PlaceAbove(s.views[i-1].sprite.surface)
		}
	}
	for _, v := range s.views[:count] {
		v.draw(s.crowded(v), held)
	}
	s.pace.drawn()
}

// crowded reports whether v needs the order that only subsurfaces have: nests
// stack by age, and labwc 0.8 puts them above the stage's popup.
func (s *stage) crowded(v *view) bool {
	outline := v.outline.Add(v.feet)
	return s.output.hasMenu() ||
		slices.ContainsFunc(s.views, func(w *view) bool { return w != v && w.here && w.outline.Add(w.feet).Overlaps(outline) }) ||
		slices.ContainsFunc(s.d.listed, func(o Output) bool { return o.Bounds != s.output.Bounds && o.Bounds.Overlaps(outline) })
}

func (s *stage) takeInput(claim claim) {
	whole := Rect{Max: s.extent}
	region := s.nextRegion[:0]
	if claim.everything {
		region = append(region, whole)
	} else {
		for _, v := range s.views {
			region = v.appendRegion(region, whole)
		}
	}
	if !slices.Equal(region, s.region) {
		s.setInput(region)
		s.region, region, s.dirty = region, s.region, true
	}
	s.nextRegion = region

	if s.output.hasMenu() {
		claim.keyboard = s.d.menu.keyboardMode()
	}
	s.takeKeyboard(claim.keyboard)
}

func (s *stage) takeKeyboard(mode uint32) {
	if mode != s.keyboard {
		s.keyboard, s.dirty = mode, true
		s.wasExclusive = s.wasExclusive || mode == protocol.LayerSurfaceKeyboardInteractivityExclusive
		s.role.SetKeyboardInteractivity(mode)
	}
}

// strip leaves only the bare layer surface.
func (s *stage) strip() {
	s.d.forgetTarget(&s.target)
	for _, v := range s.views {
		v.destroy()
	}
	s.pace.stop()
	s.scale.Destroy()
	s.hyprland.Destroy()
}
