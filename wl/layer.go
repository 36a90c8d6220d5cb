package wl

import "mochi/wl/protocol"

// layerPane is a pane with the role of a layer surface: a stage or a nest.
type layerPane struct {
	pane
	role   protocol.LayerSurface
	layer  uint32
	mapped bool
}

// createLayer leaves the first commit to the caller.
func (l *layerPane) createLayer(o *output, layer uint32, events *protocol.LayerSurfaceEvents) {
	l.create(o.d)
	l.layer = layer
	if l.startsLow() {
		layer = protocol.LayerShellLayerBottom
	}
	l.role = o.d.layerShell.GetLayerSurface(l.surface, o.wl, layer, namespace)
	l.role.Listen(events)
	l.role.SetExclusiveZone(-1)
	l.setInput(nil)
}

// startsLow works around Hyprland 0.55, where a surface that is mapped on TOP
// during fullscreen stays above it. One that is raised to TOP does not.
func (l *layerPane) startsLow() bool {
	return l.d.hyprland && l.layer == protocol.LayerShellLayerTop && l.d.layerShellVersion >= 2
}

// fill makes the surface transparent at that size, and maps it if need be.
func (l *layerPane) fill(size Point) {
	l.showNothing(size)
	l.surface.Commit()
	if !l.mapped && l.startsLow() {
		l.role.SetLayer(l.layer)
		l.commit()
	}
	l.mapped = true
}

// commit works around Hyprland after 0.56, which ignores a commit that changes
// nothing of the wl_surface itself. It repaints all of a layer surface anyway.
func (l *layerPane) commit() {
	if l.d.hyprland {
		l.surface.DamageBuffer(0, 0, 1, 1)
	}
	l.surface.Commit()
}

func (l *layerPane) destroyLayer() {
	l.role.Destroy()
	l.destroy()
	*l = layerPane{}
}
