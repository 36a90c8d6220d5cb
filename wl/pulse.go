package wl

import (
	"time"

	"mochi/wl/protocol"
)

// pulseEvery is under the half second after which Hyprland reports a capture as ended.
const pulseEvery = 400 * time.Millisecond

// pulse keeps an output repainting, with one transparent pixel. Hyprland 0.57
// cannot be asked whether a recorder waits for a still screen to change: only
// a repaint shows it.
type pulse struct {
	layerPane
	next time.Duration
}

func (o *output) tendPulse(wanted bool) {
	d, p := o.d, &o.pulse
	switch {
	case !wanted || !o.listed:
		p.destroyLayer()
	case !p.role.Exists() && d.due(o.retryAt):
		p.createPixel(o, &protocol.LayerSurfaceEvents{
			Configure: p.configure,
			Closed: func() {
				p.destroyLayer()
				o.refused()
			},
		})
	case p.mapped && d.due(p.next):
		p.fill(p.box.Size())
		p.next = d.now + pulseEvery
		d.due(p.next)
	}
}

func (p *pulse) configure(serial, _, _ uint32) {
	if p.role.AckConfigure(serial); !p.mapped {
		p.fill(p.box.Size())
	}
}
