package wltest

import (
	"image"
	"slices"

	"mochi/wl/protocol"
)

const allEdges = protocol.LayerSurfaceAnchorTop | protocol.LayerSurfaceAnchorBottom |
	protocol.LayerSurfaceAnchorLeft | protocol.LayerSurfaceAnchorRight

type layerState struct {
	size, margin                  image.Point
	anchor, zone, keyboard, layer int
}

type layer struct {
	resource         *resource
	output           *output
	namespace        string
	pending, current layerState

	configured, acked, mapped bool
	closed                    bool
	aboveFullscreen           bool
}

func (s *Server) createLayer(r request) {
	f := r.objects[0].surface
	if r.objects[1] == nil {
		s.fault("a layer surface names no output")
		return
	}
	l := &layer{resource: r.created, output: r.objects[1].output, namespace: r.text, pending: layerState{layer: r.numbers[0]}}
	f.layer, s.layers = l, append(s.layers, f)
	r.created.handle = func(r request) {
		switch r.name {
		case "set_size":
			l.pending.size = r.point(0)
		case "set_anchor":
			l.pending.anchor = r.numbers[0]
		case "set_exclusive_zone":
			l.pending.zone = r.numbers[0]
		case "set_margin":
			l.pending.margin = image.Pt(r.numbers[3], r.numbers[0])
		case "set_layer":
			l.pending.layer = r.numbers[0]
		case "set_keyboard_interactivity":
			if l.pending.keyboard = r.numbers[0]; l.pending.keyboard > 1 && l.resource.version < 4 {
				s.fault("on_demand on version %d", l.resource.version)
			}
		case "ack_configure":
			l.acked = true
		case "get_popup":
			r.objects[0].surface.popup.parent = f
		}
	}
	r.created.destroyed = func() {
		if !l.closed && !l.resource.client.gone && s.options.Flavor == Hyprland && f.painted() {
			s.blemish("ghost: Hyprland fades out the last picture of a layer surface")
		}
		if s.dangling == f {
			if s.dangling = nil; !l.resource.client.gone {
				s.fault("sway 1.10 would crash: it still points at this layer surface")
			}
		}
		s.unlist(f)
		f.layer = nil
	}
	if l.output.Refusing || l.output.global.removed {
		s.closeLayer(f)
	}
}

func (s *Server) unlist(f *surface) {
	s.layers = slices.DeleteFunc(s.layers, func(other *surface) bool { return other == f })
	s.popups = slices.DeleteFunc(s.popups, func(other *surface) bool { return other == f })
	s.surfaceGone(f)
}

func (s *Server) closeLayer(f *surface) {
	for _, p := range s.popups {
		if p.popup.parent == f {
			s.dismiss(p)
		}
	}
	f.layer.closed = true
	s.unlist(f)
	f.layer.resource.send("closed")
}

func (s *Server) closeLayers(o *output) {
	for _, f := range slices.Clone(s.layers) {
		if f.layer.output == o {
			s.closeLayer(f)
		}
	}
}

// strandLayers forgets an output's surfaces without a word, as sway 1.10 does.
func (s *Server) strandLayers(o *output) {
	for _, f := range slices.Clone(s.layers) {
		if f.layer.output != o {
			continue
		}
		if s.keyboardFocus == f {
			s.dangling = f
		}
		f.layer.closed = true
		s.unlist(f)
	}
}

// CloseLayers closes the layer surfaces of an output that stays.
func (s *Server) CloseLayers(output string) { s.do(func() { s.closeLayers(s.findOutput(output)) }) }

func (s *Server) commitLayer(f *surface) {
	l, hyprland := f.layer, s.options.Flavor == Hyprland
	old := l.current
	if l.current = l.pending; l.closed {
		return
	}
	if f.picture != nil && !l.acked {
		s.fault("a layer surface has a buffer before its configure")
	}
	if l.current.anchor != allEdges && (l.current.size.X == 0 || l.current.size.Y == 0) {
		s.fault("a layer surface has no size")
	}
	if s.pointerFocus == f && len(s.buttons) > 0 && old.margin != l.current.margin {
		s.fault("a layer surface moved under a held button, where compositors disagree on the origin")
	}
	if len(f.current.input) > 0 && f.resource.id < l.resource.id {
		s.fault("sway 1.7 could crash as the client ends: a surface that takes input would go before its role")
	}
	mapping := f.picture != nil && !l.mapped
	l.mapped = f.picture != nil
	if hyprland && f.painted() && (mapping || old.margin != l.current.margin || old.size != l.current.size) {
		s.blemish("slide: Hyprland animates a layer surface that appears or moves")
	}
	if mapping || old.layer != l.current.layer {
		l.aboveFullscreen = l.current.layer == protocol.LayerShellLayerOverlay || hyprland && mapping && l.output.Fullscreen
	}
	if old.keyboard != l.current.keyboard {
		s.keyboardModeChanged(f)
	}
	switch {
	case !hyprland && (!l.configured || old != l.current):
		s.arrange(l.output) // sway configures every layer surface on any change
	case !l.configured || old.size != l.current.size:
		s.configure(f)
	}
	if mapping {
		s.repoint()
	}
}

func (s *Server) arrange(o *output) {
	if f := s.dangling; f != nil && f.layer.current.keyboard != protocol.LayerSurfaceKeyboardInteractivityExclusive {
		s.dangling = nil
	}
	for _, f := range s.layers {
		if f.layer.output == o && f.commits > 0 {
			s.configure(f)
		}
	}
}

func (s *Server) configure(f *surface) {
	l := f.layer
	size := l.current.size
	if l.current.anchor == allEdges {
		size = l.output.Bounds.Size()
		if l.current.zone == 0 {
			size.Y -= l.output.Bar
		}
	}
	l.configured = true
	f.fractional.send("preferred_scale", int(l.output.scale()*120+0.5))
	l.resource.send("configure", s.nextSerial(), size.X, size.Y)
}

type popup struct {
	resource, xdg     *resource
	parent            *surface
	box               image.Rectangle // in the parent
	grabbed, slides   bool
	configured, acked bool
	dismissed         bool
}

func (s *Server) createXdg(r request) {
	created := r.created
	switch r.name {
	case "create_positioner": // only with the anchor at top left, and gravity to the bottom right
		created.handle = func(r request) {
			switch p := &created.placement; r.name {
			case "set_size":
				p.Max = p.Min.Add(r.point(0))
			case "set_anchor_rect":
				*p = p.Sub(p.Min).Add(r.point(0))
			case "set_offset":
				*p = p.Add(r.point(0))
			case "set_constraint_adjustment":
				created.slides = r.numbers[0] != 0
			}
		}
	case "get_xdg_surface":
		f := r.objects[0].surface
		created.handle = func(r request) {
			switch r.name {
			case "get_popup":
				s.createPopup(f, &popup{resource: r.created, xdg: created, box: r.objects[1].placement, slides: r.objects[1].slides})
			case "ack_configure":
				f.popup.acked = true
			}
		}
		created.destroyed = func() {
			if f.popup != nil && !created.client.gone {
				s.fault("an xdg_surface was destroyed before its popup")
			}
		}
	}
}

func (s *Server) createPopup(f *surface, p *popup) {
	f.popup, p.resource.surface, s.popups = p, f, append(s.popups, f)
	p.resource.handle = func(r request) {
		if r.name != "grab" {
			return
		}
		if uint32(r.numbers[0]) != s.pressSerial {
			s.fault("a grab names serial %d, and the last press was %d", r.numbers[0], s.pressSerial)
		}
		p.grabbed = true
		if flavor := s.options.Flavor; flavor == Hyprland || flavor == KWin && s.keyboardFocus == nil {
			s.keyboardFocus = f
		}
	}
	p.resource.destroyed = func() {
		s.unlist(f)
		f.popup = nil
	}
}

func (s *Server) commitPopup(f *surface) {
	switch p := f.popup; {
	case p.parent == nil:
		s.fault("a popup has no parent")
	case f.picture != nil && !p.acked:
		s.fault("a popup has a buffer before its configure")
	case !p.configured:
		p.configured = true
		if p.slides {
			room := image.Rectangle{Max: p.parent.layer.output.Bounds.Size()}.Sub(p.parent.box().Min)
			if s.options.Flavor == Hyprland { // it keeps a margin of its own
				room = room.Inset(4)
			}
			p.box = p.box.Sub(image.Pt(max(p.box.Max.X-room.Max.X, 0), max(p.box.Max.Y-room.Max.Y, 0)))
			p.box = p.box.Add(image.Pt(max(room.Min.X-p.box.Min.X, 0), max(room.Min.Y-p.box.Min.Y, 0)))
		}
		p.resource.send("configure", p.box.Min.X, p.box.Min.Y, p.box.Dx(), p.box.Dy())
		p.xdg.send("configure", s.nextSerial())
	case s.options.GrabEnters && p.grabbed && f.picture != nil && s.pointerFocus != f:
		s.toPointer("leave", s.nextSerial(), s.pointerFocus.resource)
		s.pointerFocus, s.enterSerial = f, s.nextSerial()
		s.toPointer("enter", s.enterSerial, f.resource, -1, -1)
		at := s.pointerAt.Sub(p.parent.globalBox().Min)
		s.toPointer("motion", 0, at.X, at.Y)
	}
}

func (s *Server) dismiss(f *surface) {
	f.popup.dismissed, f.popup.grabbed = true, false
	f.popup.resource.send("popup_done")
}

func (s *Server) grab() *surface {
	for _, f := range s.popups {
		if f.popup.grabbed {
			return f
		}
	}
	return nil
}

// DismissPopups ends every popup, as a workspace switch can.
func (s *Server) DismissPopups() {
	s.do(func() {
		for _, f := range s.popups {
			s.dismiss(f)
		}
	})
}
