package wl

import (
	"slices"
	"time"

	"mochi/wl/protocol"
)

// sinkEvery limits the sinking on a walk, where each step looks like another program's surface.
const sinkEvery = 500 * time.Millisecond

// sink keeps the figures behind a launcher or a panel that opens later. Up to 1.9, sway
// draws the older surface of a layer in front. It configures the gauge whenever a layer
// surface comes or changes, and a surface that returns to its layer counts as the newest.
type sink struct {
	wanted bool
	next   time.Duration
	// underway lasts until the configures that the sinking itself causes have arrived.
	underway protocol.Callback
	events   protocol.CallbackEvents
}

func (s *sink) noteConfigure() { s.wanted = s.wanted || !s.underway.Exists() }

// tendSink needs to know where the bars are, since a figure over one must not sink behind it.
func (o *output) tendSink() {
	d, s := o.d, &o.sink
	if !s.wanted || !d.oldSway || !d.measuresBars || o.workArea.Empty() || d.pressed != nil || d.menu != nil {
		return
	}
	moving := slices.ContainsFunc(o.views, func(v *view) bool { return v.moving }) // and so wakes soon anyway
	if moving && d.now < s.next || !d.due(s.next) {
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
	s.next, s.underway = d.now+sinkEvery, d.display.Sync()
	s.underway.Listen(&s.events)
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
