package wl

import "mochi/wl/protocol"

// gauge notices a bar that comes, goes or changes its size, for which sway's IPC
// has no event up to 1.12. It is a layer surface that asks for all the room that
// the bars leave, and is never mapped, so it costs the compositor no drawing.
type gauge struct {
	layerPane
	size    Point
	changed bool // and the handler has yet to hear of it
}

// tendGauge keeps a gauge on an output whose work area the caller can look up.
// Hyprland's IPC tells of bars itself.
func (o *output) tendGauge() {
	switch g := &o.gauge; {
	case o.workArea.Empty() || o.d.hyprland:
		g.remove()
	case !g.role.Exists() && o.d.due(o.retryAt):
		g.createLayer(o, protocol.LayerShellLayerBackground, &protocol.LayerSurfaceEvents{
			Configure: g.configure,
			Closed: func() {
				g.remove()
				o.refused()
			},
		})
		g.role.SetAnchor(allEdges)
		g.role.SetExclusiveZone(0)
		g.commit()
	}
}

// configure counts the first size as a change, since nobody was watching before.
func (g *gauge) configure(serial, width, height uint32) {
	g.role.AckConfigure(serial)
	if size := point(int32(width), int32(height)); size != g.size {
		g.size, g.changed = size, true
	}
}

func (g *gauge) remove() {
	if g.role.Exists() {
		g.destroyLayer()
		*g = gauge{}
	}
}
