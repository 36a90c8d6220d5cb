package wl

import "mochi/wl/protocol"

// gauge notices a bar that comes, goes or changes its size, for which the IPC of
// sway 1.12 and Hyprland 0.57 has no event. It is a layer surface that asks for all the
// room that the bars leave, and is never mapped, so it costs the compositor no drawing.
type gauge struct {
	layerPane
	size    Point
	changed bool // and nothing has been done about it yet
}

// tendGauge keeps a gauge on the output, except on KWin 6.3, which has no IPC to
// ask, and keeps a bar in front of a newer nest too.
func (o *output) tendGauge() {
	if g := &o.gauge; !o.d.kwin && !g.role.Exists() && o.d.due(o.retryAt) {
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
	if !g.d.echo.hearing {
		g.target.output.sink.wanted = true
	}
	size := point(int32(width), int32(height))
	if o := g.target.output; o.workArea.Empty() && (size.X < g.size.X || size.Y < g.size.Y) {
		// Nothing tells where the new bar is, but labwc 0.8 and sway 1.10
		// put a newer surface in front of it.
		for _, v := range o.views {
			v.nest.buried = true
		}
	}
	g.size, g.changed = size, g.changed || size != g.size
}

func (g *gauge) remove() {
	if g.role.Exists() {
		g.destroyLayer()
		*g = gauge{}
	}
}
