package wl

import (
	"slices"

	"mochi/render"
	"mochi/wl/protocol"
)

const (
	topLeft  = protocol.LayerSurfaceAnchorTop | protocol.LayerSurfaceAnchorLeft
	allEdges = topLeft | protocol.LayerSurfaceAnchorBottom | protocol.LayerSurfaceAnchorRight
)

// layerPane is a pane with the role of a layer surface, such as a stage or a nest.
// Its changes wait for flush, so that those of a hand-over travel together.
type layerPane struct {
	pane
	role    protocol.LayerSurface
	scale   protocol.FractionalScale
	target  target
	layer   uint32
	box     Rect   // relative to the output; empty if it is anchored to all edges
	region  []Rect // that takes input
	mapped  bool
	mapping protocol.Callback // until the compositor has read the request of mapThen
	dirty   bool              // needs a commit
	// arranges says that the next commit has sway configure every layer surface.
	arranges bool
}

// namespace names the layer surfaces in a compositor's rules. KWin 6 takes it
// for a window type, and zooms in every new window of an unknown type.
func (d *Display) namespace() string {
	if d.kwin {
		return "utility"
	}
	return "mochi"
}

// readyForLayer must directly precede createLayer for a surface that takes input.
// If it reports false, the next Dispatch is not far.
//
// When a client ends, libwayland destroys its objects in the order of their ids. If
// the wl_surface goes before its role, sway 1.7 can give it the pointer as it is
// freed, and crashes later. So the role gets the lower id, which outlasts a kill too.
func (d *Display) readyForLayer() bool {
	ready := d.conn.Descend()
	if !ready {
		d.wake() // which leaves a used id
	}
	return ready
}

// createLayer leaves the first commit to the caller.
func (l *layerPane) createLayer(o *output, layer uint32, events *protocol.LayerSurfaceEvents) {
	l.d, l.layer = o.d, layer
	if l.startsLow() {
		layer = protocol.LayerShellLayerBottom
	}
	surface := o.d.compositor.CreateSurface()
	l.role = o.d.layerShell.GetLayerSurface(surface, o.wl, layer, o.d.namespace())
	l.wrap(o.d, surface)
	l.target = target{surface: surface.ID, output: o}
	l.role.Listen(events)
	l.role.SetExclusiveZone(-1)
	l.setInput(nil)
}

// createPixel asks for one pixel in the output's corner, beneath the windows.
func (l *layerPane) createPixel(o *output, events *protocol.LayerSurfaceEvents) {
	l.createLayer(o, protocol.LayerShellLayerBottom, events)
	l.role.SetAnchor(topLeft)
	l.moveTo(Rect{Max: Point{X: 1, Y: 1}})
	l.commit()
}

// startsLow works around Hyprland 0.55, where a surface that is mapped on TOP
// during fullscreen stays above it. One that is raised to TOP does not.
func (l *layerPane) startsLow() bool {
	return l.d.hyprland && l.layer == protocol.LayerShellLayerTop && l.d.layerShellVersion >= 2
}

func (l *layerPane) watchScale(told func(render.Scale)) {
	l.scale = l.d.fractionalScales.GetFractionalScale(l.surface)
	l.scale.Listen(&protocol.FractionalScaleEvents{PreferredScale: func(scale uint32) { told(render.Scale(scale)) }})
}

// fill makes the surface transparent at that size, and maps it if need be.
func (l *layerPane) fill(size Point) {
	l.showNothing(size)
	l.arranges = true
	l.commit()
	if !l.mapped && l.startsLow() {
		l.role.SetLayer(l.layer)
		l.commit()
	}
	l.mapped = true
}

// mapThen maps the surface, transparent, and calls done once the compositor has read that.
func (l *layerPane) mapThen(done func()) {
	l.fill(l.box.Size())
	l.mapping = l.d.display.Sync()
	l.mapping.Listen(&protocol.CallbackEvents{Done: func(uint32) {
		l.mapping = protocol.Callback{}
		done()
	}})
}

// moveTo suits a surface that is anchored to the top left corner.
func (l *layerPane) moveTo(box Rect) {
	if box == l.box {
		return
	}
	if l.mapped {
		l.damageOldPlace()
	}
	if size := box.Size(); size != l.box.Size() {
		l.role.SetSize(uint32(size.X), uint32(size.Y))
	}
	if box.Min != l.box.Min {
		l.role.SetMargin(int32(box.Min.Y), 0, 0, int32(box.Min.X))
	}
	l.box, l.target.origin = box, box.Min
	l.dirty, l.arranges = true, true
}

// damageOldPlace works around sway 1.7 and 1.8. They repaint the wrong area
// after a layer surface has moved, unless its output is at 0,0.
func (l *layerPane) damageOldPlace() {
	if o := l.target.output; l.d.oldSway && o.Bounds.Min != (Point{}) {
		size := o.Bounds.Size()
		if !l.box.Empty() {
			size = l.box.Size()
		}
		l.surface.Damage(0, 0, int32(size.X), int32(size.Y))
		l.commit()
	}
}

func (l *layerPane) setLayer(layer uint32) {
	if l.mapped && layer != l.layer && l.d.layerShellVersion >= 2 {
		l.role.SetLayer(layer)
		l.layer, l.dirty, l.arranges = layer, true, true
	}
}

// takeInput makes a copy of region the input region.
func (l *layerPane) takeInput(region []Rect) {
	if l.mapped && !slices.Equal(region, l.region) {
		l.setInput(region)
		l.region, l.dirty = append(l.region[:0], region...), true
	}
}

func (l *layerPane) flush() {
	if l.dirty {
		l.commit()
	}
}

// commit works around Hyprland after 0.56, which ignores a commit that changes
// nothing of the wl_surface itself. It repaints all of a layer surface anyway.
func (l *layerPane) commit() {
	if l.d.hyprland && !l.damaged {
		l.surface.DamageBuffer(0, 0, 1, 1)
	}
	if l.arranges {
		l.d.expectEcho()
	}
	l.surface.Commit()
	l.dirty, l.damaged, l.arranges = false, false, false
}

func (l *layerPane) destroyLayer() {
	if l.role.Exists() {
		l.d.expectEcho()
		l.d.forgetTarget(&l.target)
	}
	l.mapping.Forget()
	l.scale.Destroy()
	l.role.Destroy()
	l.destroy()
	*l = layerPane{}
}
