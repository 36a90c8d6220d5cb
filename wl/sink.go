package wl

import (
	"time"

	"mochi/wl/protocol"
)

// sinkEvery limits the sinking beside a panel that changes its size in every frame.
const sinkEvery = 500 * time.Millisecond

// sink keeps the figures behind a launcher or a panel that opens later. Up to 1.9, sway
// draws the older surface of a layer in front. It configures the gauge whenever a layer
// surface comes or changes, and a surface that returns to its layer counts as the newest.
type sink struct {
	wanted bool
	next   time.Duration
}

// echo tells the configures that Mochi's own changes cause from those of other programs. The changes go
// between two syncs, so their configures come between the answers. Without it every walk would keep sinking.
type echo struct {
	open    bool // the second sync has yet to be sent
	hearing bool // the first has been answered, and the second has not
	events  protocol.CallbackEvents
}

func (d *Display) sinks() bool { return d.oldSway && d.measuresBars }

// expectEcho comes before a change to a layer surface.
func (d *Display) expectEcho() {
	if d.sinks() && !d.echo.open {
		d.toggleEcho()
	}
}

func (d *Display) toggleEcho() {
	e := &d.echo
	if e.events.Done == nil {
		e.events.Done = func(uint32) { e.hearing = !e.hearing }
	}
	e.open = !e.open
	d.display.Sync().Listen(&e.events)
}

// tendSink needs to know where the bars are, since a figure over one must not sink behind it.
func (o *output) tendSink() {
	d, s := o.d, &o.sink
	if !s.wanted || !d.sinks() || o.workArea.Empty() || d.pressed != nil || d.menu != nil || !d.due(s.next) {
		return
	}
	s.wanted = false
	if len(o.views) == 0 {
		return
	}
	for _, v := range o.views {
		v.nest.reenterLayer()
	}
	if o.stage != nil {
		o.stage.reenterLayer()
	}
	s.next = d.now + sinkEvery
}

// reenterLayer sends both of its commits in one flush, so no frame falls between them.
func (l *layerPane) reenterLayer() {
	if layer := l.layer; l.mapped {
		l.setLayer(protocol.LayerShellLayerBottom)
		l.flush()
		l.setLayer(layer)
		l.flush()
	}
}
