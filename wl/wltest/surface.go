package wltest

import (
	"bytes"
	"image"
	"slices"
)

// state is what a commit applies.
type state struct {
	buffer      *buffer
	attached    bool
	touched     bool // by any request to the wl_surface
	input       []image.Rectangle
	visible     []image.Rectangle
	destination image.Point
	factor      int
	callbacks   []*resource
}

type surface struct {
	resource         *resource
	pending, current state
	cached           *state      // of a subsurface, until its parent is committed
	picture          *image.RGBA // nil while unmapped
	commits          int
	fractional       *resource

	// At most one of these roles.
	layer  *layer
	popup  *popup
	parent *surface

	position, nextPosition image.Point // in the parent
	children, nextChildren []*surface  // back to front
}

var everywhere = []image.Rectangle{image.Rect(-1<<30, -1<<30, 1<<30, 1<<30)}

func (s *Server) createSurfaceOrRegion(r request) {
	created := r.created
	if r.name == "create_region" {
		created.handle = func(r request) { created.rects = append(created.rects, r.rect()) }
		return
	}
	f := &surface{resource: created, pending: state{input: everywhere, factor: 1}}
	created.surface = f
	created.handle = func(r request) {
		switch r.name {
		case "commit":
			s.commit(f)
			return
		case "attach":
			f.pending.buffer, f.pending.attached = nil, true
			if r.objects[0] != nil {
				f.pending.buffer = r.objects[0].buffer
			}
		case "frame":
			f.pending.callbacks = append(f.pending.callbacks, r.created)
		case "set_buffer_scale":
			f.pending.factor = r.numbers[0]
		case "set_input_region":
			f.pending.input = everywhere
			if r.objects[0] != nil {
				f.pending.input = slices.Clone(r.objects[0].rects)
			}
		}
		f.pending.touched = true
	}
	created.destroyed = func() {
		if !created.client.gone && (f.layer != nil || f.popup != nil || f.parent != nil) {
			s.fault("a surface was destroyed before its role")
		}
		s.release(f.current.buffer)
		for _, callback := range slices.Concat(f.current.callbacks, f.pending.callbacks) {
			callback.destroy()
		}
	}
}

func createViewport(r request) {
	f := r.objects[0].surface
	r.created.handle = func(r request) {
		if r.name != "set_destination" || r.numbers[0] < 1 || r.numbers[1] < 1 {
			// sway 1.7's software renderer ignores a source's offset.
			f.resource.client.server.fault("wp_viewport.%s%v", r.name, r.numbers)
		}
		f.pending.destination, f.pending.touched = r.point(0), true
	}
}

func (s *Server) createSubsurface(r request) {
	f, parent := r.objects[0].surface, r.objects[1].surface
	f.parent = parent
	parent.nextChildren = append(parent.nextChildren, f)
	without := func(list []*surface) []*surface {
		return slices.DeleteFunc(slices.Clone(list), func(other *surface) bool { return other == f })
	}
	r.created.handle = func(r request) {
		switch r.name {
		case "set_position":
			f.nextPosition = r.point(0)
		case "place_above":
			rest := without(parent.nextChildren)
			parent.nextChildren = slices.Insert(rest, slices.Index(rest, r.objects[0].surface)+1, f)
		}
	}
	r.created.destroyed = func() {
		f.parent, parent.children, parent.nextChildren = nil, without(parent.children), without(parent.nextChildren)
	}
}

func (s *Server) commit(f *surface) {
	f.commits++
	next := f.pending
	if s.options.Flavor == Hyprland && !next.touched && f.picture != nil {
		return // Hyprland after 0.56 ignores a commit that carries no state
	}
	f.pending.attached, f.pending.touched, f.pending.callbacks = false, false, nil
	if f.parent == nil {
		s.apply(f, next)
		return
	}
	if f.cached != nil {
		next.attached, next.callbacks = next.attached || f.cached.attached, append(f.cached.callbacks, next.callbacks...)
	}
	f.cached = &next
}

func (s *Server) apply(f *surface, next state) {
	old := f.current
	next.callbacks = append(old.callbacks, next.callbacks...)
	f.current = next
	if next.attached {
		f.picture = nil
		if b := next.buffer; b != nil && b.resource.alive() {
			f.picture = b.hold()
			if b.size.X%next.factor != 0 || b.size.Y%next.factor != 0 {
				s.fault("a buffer of %v at scale %d", b.size, next.factor)
			}
		}
		s.release(old.buffer)
	}
	f.children = slices.Clone(f.nextChildren)
	for _, child := range f.children {
		child.position = child.nextPosition
		if cached := child.cached; cached != nil {
			child.cached = nil
			s.apply(child, *cached)
		}
	}
	switch {
	case f.layer != nil:
		s.commitLayer(f)
	case f.popup != nil:
		s.commitPopup(f)
	}
	if f.parent == nil {
		s.inspect(f)
	}
}

func (f *surface) size() image.Point {
	switch {
	case f.picture == nil:
		return image.Point{}
	case f.current.destination != image.Point{}:
		return f.current.destination
	}
	return f.picture.Rect.Size().Div(f.current.factor)
}

// root gives the layer surface that f hangs from, or nil.
func (f *surface) root() *layer {
	switch {
	case f.parent != nil:
		return f.parent.layer
	case f.popup != nil && f.popup.parent != nil:
		return f.popup.parent.layer
	}
	return f.layer
}

// box is relative to the output.
func (f *surface) box() image.Rectangle {
	var at image.Point
	if root := f.root(); root != nil {
		if at = root.current.margin; root.current.zone == 0 {
			at.Y += root.output.Bar
		}
	}
	if f.popup != nil {
		at = at.Add(f.popup.box.Min)
	}
	return image.Rectangle{Max: f.size()}.Add(at).Add(f.position)
}

// painted reports whether any of f's own pixels can be seen.
func (f *surface) painted() bool {
	return f.picture != nil && bytes.Count(f.picture.Pix, []byte{0}) < len(f.picture.Pix)
}

// skipped reports whether f's visible region, on Hyprland, misses its buffer.
func (f *surface) skipped() bool {
	return f.picture != nil && len(f.current.visible) > 0 && !slices.ContainsFunc(f.current.visible, f.picture.Rect.Overlaps)
}
