package wl

import "mochi/wl/protocol"

// nudge makes the compositor look again at what lies under a still pointer. Up
// to 1.12 sway does that when a surface is mapped, and Hyprland 0.55 when one goes,
// but neither when one moves or changes its input region. So a nudge maps one
// transparent pixel, briefly.
type nudge struct{ layerPane }

// busy reports whether the compositor's answer is still to come. Once it has,
// so has all input for the regions that were given up before the start.
func (n *nudge) busy() bool { return n.role.Exists() }

func (n *nudge) start(o *output) {
	n.destroyLayer()
	n.createPixel(o, &protocol.LayerSurfaceEvents{Configure: n.configure, Closed: n.destroyLayer})
}

func (n *nudge) configure(serial, _, _ uint32) {
	if n.role.AckConfigure(serial); !n.mapped {
		n.mapThen(n.destroyLayer)
	}
}
