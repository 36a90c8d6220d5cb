package wl

import (
	"time"

	"mochi/render"
	"mochi/wl/protocol"
)

const (
	// nestAfter is how long a figure is calm before it gets a nest, and how long
	// a stage outlasts its use. Mapping a layer surface makes sway lay out the
	// output and configure every bar.
	nestAfter = 250 * time.Millisecond
	// nestSettle lets Hyprland's animation of a new or moved nest end while the nest is still
	// transparent.
	nestSettle = 2 * time.Second
)

// nest is the small layer surface of one figure.
type nest struct {
	layerPane
	resized   bool // the compositor insists on another size
	buried    bool // perhaps, by a bar that started later
	readyAt   time.Duration
	preferred render.Scale
}

func (n *nest) isAt(box Rect) bool { return n.role.Exists() && n.box == box }

// pending reports whether the compositor has yet to map it.
func (n *nest) pending() bool { return n.role.Exists() && (!n.mapped || n.mapping.Exists()) }

func (n *nest) ready() bool { return n.mapped && !n.resized && !n.pending() && n.d.due(n.readyAt) }

// build gives the figure a transparent nest at box. Nests are built one at a
// time: sway answers each with a configure for every other, which can flood the socket.
func (n *nest) build(o *output, box Rect, layer uint32) {
	for _, v := range o.views {
		if v.nest.pending() {
			return
		}
	}
	if o.d.hyprland && n.mapped && !n.buried && !n.resized {
		// Hyprland would draw a new nest in front of a launcher that has opened meanwhile.
		n.moveTo(box)
		n.settle()
		o.nudge.start(o)
		return
	}
	if !o.d.due(o.retryAt) {
		return
	}
	n.remove()
	if !o.d.readyForLayer() {
		return
	}
	n.createLayer(o, layer, &protocol.LayerSurfaceEvents{
		Configure: n.configure,
		Closed: func() {
			n.remove()
			o.refused()
			o.pace.seen() // the awaited callback may have gone with it
		},
	})
	if !o.d.keepsStages {
		n.watchScale(n.prefer)
	}
	n.role.SetAnchor(topLeft)
	n.moveTo(box)
	n.commit()
}

// prefer waits until the nest is mapped. Before that the scale may be another
// output's, and would have the nest built again without end.
func (n *nest) prefer(scale render.Scale) {
	if n.preferred = scale; scale != 0 && !n.pending() {
		n.target.output.prefer(scale)
	}
}

func (n *nest) configure(serial, width, height uint32) {
	n.role.AckConfigure(serial)
	size := point(int32(width), int32(height))
	n.resized = size != n.box.Size() && size != Point{}
	if !n.mapped {
		n.d.everMapped = true
		n.settle()
	}
}

// settle shows the nest at its box, transparent, and starts the wait until it is ready.
func (n *nest) settle() {
	d := n.d
	n.mapThen(func() {
		n.prefer(n.preferred)
		if d.hyprland { // whose animation starts only now, if it is busy
			n.readyAt = d.now + nestSettle
		}
	})
}

func (n *nest) remove() {
	n.destroyLayer()
	*n = nest{}
}
