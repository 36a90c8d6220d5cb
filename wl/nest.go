package wl

import (
	"time"

	"mochi/wl/protocol"
)

const (
	// nestAfter is how long a figure stays put before it gets a nest. Mapping a
	// layer surface makes sway lay out the output and configure every bar.
	nestAfter = 250 * time.Millisecond
	// nestSettle lets the compositor's opening animation end while the nest is
	// still transparent.
	nestSettle = 2 * time.Second
)

// nest is the small layer surface of a figure that stays in one place.
type nest struct {
	layerPane
	box     Rect              // relative to the output
	resized bool              // the compositor insists on another size
	mapping protocol.Callback // until the compositor has read the request to map it
	readyAt time.Duration
}

func (n *nest) isAt(box Rect) bool { return n.role.Exists() && n.box == box }

func (n *nest) ready() bool {
	return n.mapped && !n.resized && !n.mapping.Exists() && n.d.due(n.readyAt)
}

// build replaces the nest with a transparent one at box. Moving the old one
// would do, but only a newly mapped surface makes sway 1.12 and Hyprland 0.55
// notice that the figure has walked out from under a still pointer.
func (n *nest) build(s *stage, box Rect) {
	o := s.output
	if !o.d.due(o.retryAt) {
		return
	}
	n.remove()
	n.createLayer(o, s.layer, &protocol.LayerSurfaceEvents{
		Configure: n.configure,
		Closed: func() {
			n.remove()
			o.refused()
			s.pace.seen() // the awaited callback may have gone with it
		},
	})
	n.role.SetAnchor(protocol.LayerSurfaceAnchorTop | protocol.LayerSurfaceAnchorLeft)
	n.moveTo(box)
	n.surface.Commit()
}

func (n *nest) configure(serial, width, height uint32) {
	n.role.AckConfigure(serial)
	size := point(int32(width), int32(height))
	n.resized = size != n.box.Size() && size != Point{}
	if !n.mapped {
		n.fill(n.box.Size())
		// The animation starts when a busy compositor gets round to it.
		n.mapping = n.d.display.Sync()
		n.mapping.Listen(&protocol.CallbackEvents{Done: func(uint32) {
			n.mapping, n.readyAt = protocol.Callback{}, n.d.now+nestSettle
		}})
	}
}

func (n *nest) moveTo(box Rect) {
	if size := box.Size(); size != n.box.Size() {
		n.role.SetSize(uint32(size.X), uint32(size.Y))
	}
	if box.Min != n.box.Min {
		n.role.SetMargin(int32(box.Min.Y), 0, 0, int32(box.Min.X))
	}
	n.box = box
}

// carry gives the nest's pane once it is mapped, for a compositor without
// subsurfaces. There it also shows the figure in motion.
func (n *nest) carry(s *stage, box Rect) *pane {
	if !n.role.Exists() {
		n.build(s, box)
	}
	if !n.mapped {
		return nil
	}
	return &n.pane
}

func (n *nest) remove() {
	n.mapping.Forget()
	n.destroyLayer()
	*n = nest{}
}
