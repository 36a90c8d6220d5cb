package wl

import (
	"time"

	"mochi/render"
	"mochi/wl/protocol"
)

// stage is the transparent surface that carries an output's sprites and menu.
// A compositor blends it into whatever repaints beneath, so it covers the output
// only while it must, unless the Display keepsStages. For figures that overlap
// at rest it shrinks to a box around them, and takes no input.
type stage struct {
	layerPane
	output   *output
	extent   Point // of the output, as configured
	hyprland protocol.HyprlandSurface

	keyboard     uint32
	wasExclusive bool

	neededAt time.Duration // when it last had to cover the output
	nudged   bool          // since then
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

// needStage has the stage cover the output for a while, and reports whether it is mapped.
func (o *output) needStage() bool {
	if o.stage == nil {
		if !o.d.due(o.retryAt) || !o.d.readyForLayer() {
			return false
		}
		o.stage = newStage(o)
	}
	o.stage.neededAt, o.stage.nudged = o.d.now, false
	if o.stage.mapped {
		o.stage.resize(Rect{})
	}
	return o.stage.mapped
}

// tendStage shrinks or closes a stage whose use is over.
func (o *output) tendStage() {
	s := o.stage
	if s == nil || !s.mapped || o.d.keepsStages {
		return
	}
	var used Rect
	for _, v := range o.views {
		if v.on == &v.sprite {
			used = used.Union(v.shownBox)
		}
	}
	switch {
	case !used.Empty() && !o.d.movesLayers: // it stays as it is
	case !s.box.Empty() && !used.Empty():
		s.resize(used)
	case !o.d.due(s.neededAt + nestAfter):
	case !s.nudged: // a press may be on its way to the stage, and would be lost with it
		s.nudged = true
		o.nudge.start(o)
	case o.nudge.busy():
	case !used.Empty():
		o.d.forgetTarget(&s.target)
		s.resize(used)
	case o.pace.clear(): // or the awaited callback would go with it
		o.closeStage()
	}
}

func (o *output) closeStage() {
	if s := o.stage; s != nil {
		s.strip()
		s.destroyLayer()
		o.stage = nil
	}
}

func newStage(o *output) *stage {
	d, s := o.d, &stage{output: o}
	s.createLayer(o, o.stageLayer(), &protocol.LayerSurfaceEvents{Configure: s.configure, Closed: s.closed})
	s.role.SetAnchor(allEdges)
	if d.keepsStages {
		s.watchScale(o.prefer)
	}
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
	// A stage that shrinks and grows may be told a size that it no longer has.
	if size.X <= 0 || size.Y <= 0 || !s.d.keepsStages {
		size = s.output.Bounds.Size()
	}
	// sway configures every layer surface whenever one of them changes, so
	// answering each configure with a commit can loop.
	if s.mapped && size == s.extent {
		return
	}
	s.extent, s.output.told.stageSize = size, size
	s.d.outputsDirty, s.d.everMapped = true, true
	if s.box.Empty() {
		s.fill(size)
	}
}

// resize gives the stage a box, or with the empty one the whole output.
func (s *stage) resize(box Rect) {
	anchor, size := uint32(topLeft), box.Size()
	if box.Empty() {
		if !s.d.keepsStages {
			s.extent = s.output.Bounds.Size()
		}
		anchor, size = allEdges, s.extent
	}
	if box == s.box && size == s.shownSize {
		return
	}
	s.moveTo(box) // first, since it may commit
	s.role.SetAnchor(anchor)
	s.showNothing(size)
	s.dirty = true
}

func (s *stage) closed() {
	s.output.closeMenu()
	s.output.refused()
	s.output.clear()
}

func (s *stage) takeKeyboard(mode uint32) {
	if mode != s.keyboard && s.mapped {
		s.keyboard, s.dirty = mode, true
		s.wasExclusive = s.wasExclusive || mode == protocol.LayerSurfaceKeyboardInteractivityExclusive
		s.role.SetKeyboardInteractivity(mode)
	}
}

// strip leaves only the bare layer surface.
func (s *stage) strip() {
	s.d.forgetTarget(&s.target)
	for _, v := range s.output.views {
		v.dropSprite()
	}
	s.scale.Destroy()
	s.scale = protocol.FractionalScale{}
	s.hyprland.Destroy()
}
