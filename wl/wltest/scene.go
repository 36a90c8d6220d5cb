package wltest

import (
	"image"
	"image/draw"
	"math"
	"slices"

	scaling "golang.org/x/image/draw"
)

// scene is what is on the screens.
type scene struct {
	registries        group
	idlers, kdeIdlers group
	inputIdlers       group
	outputs           []*output
	layers, popups    []*surface // oldest first
	dangling          *surface   // has the keyboard, on an output that has gone
	hoarding          bool
	hoard             []*buffer
	blemishes         []string
}

// stack lists what an output shows, back to front.
func (s *Server) stack(o *output) (stack []*surface) {
	for _, f := range s.layers {
		if l := f.layer; l.output != o || !l.mapped || o.Fullscreen && !l.aboveFullscreen {
			continue
		}
		stack = append(append(stack, f), f.children...)
		for _, p := range s.popups { // beneath younger layer surfaces, as on labwc 0.8
			if p.popup.parent == f && !p.popup.dismissed {
				stack = append(stack, p)
			}
		}
	}
	return slices.DeleteFunc(stack, func(f *surface) bool { return f.picture == nil })
}

func (s *Server) frame() {
	for _, o := range s.outputs {
		for _, f := range s.stack(o) {
			if !o.Off && !f.skipped() {
				group(f.current.callbacks).send("done", 0)
				f.current.callbacks = nil
			}
		}
	}
}

// Frame answers the frame callbacks of all that is drawn.
func (s *Server) Frame() { s.do(s.frame) }

func (s *Server) blemish(what string) {
	if !slices.Contains(s.blemishes, what) {
		s.blemishes = append(s.blemishes, what)
	}
}

// inspect looks for what a real compositor would spoil in a commit of f.
func (s *Server) inspect(f *surface) {
	root := f.root()
	if root == nil {
		return
	}
	whole := func(n int) bool {
		device := float64(n) * root.output.scale()
		return math.Abs(device-math.Round(device)) < 1e-6
	}
	for _, part := range append([]*surface{f}, f.children...) {
		if !part.painted() {
			continue
		}
		box := part.box()
		if !whole(box.Min.X) || !whole(box.Min.Y) || !whole(box.Max.X) || !whole(box.Max.Y) ||
			root.output.toDevice(box.Size()) != part.picture.Rect.Size() {
			s.blemish("blur: a picture is not on whole device pixels, one to one")
		}
		if s.options.Flavor == Hyprland && part != f && !box.In(f.box()) {
			s.blemish("squash: Hyprland squeezes a subsurface into its parent")
		}
	}
}

// Blemishes lists the ways in which the flavor's real compositor would have
// spoilt the picture since the last call. Each starts with blur, squash, slide or ghost.
func (s *Server) Blemishes() (list []string) {
	s.do(func() { list, s.blemishes = s.blemishes, nil })
	return list
}

// Screenshot gives an output's device pixels, on a transparent ground.
func (s *Server) Screenshot(output string) (shot *image.RGBA) {
	s.do(func() {
		o := s.findOutput(output)
		shot = image.NewRGBA(image.Rectangle{Max: o.toDevice(o.Bounds.Size())})
		for _, f := range s.stack(o) {
			if box := f.box(); f.painted() && !f.skipped() {
				area := image.Rectangle{Min: o.toDevice(box.Min), Max: o.toDevice(box.Max)}
				scaling.NearestNeighbor.Scale(shot, area, f.picture, f.picture.Rect, draw.Over, nil)
			}
		}
	})
	return shot
}

// Role is what a surface is for.
type Role int

// The roles. A Stage is a layer surface on all edges or with subsurfaces, and a Nest any other.
const (
	Stage Role = iota
	Sprite
	Nest
	Popup
	Gauge // on all edges, but clear of the bars
)

// Surface describes a surface that has a role.
type Surface struct {
	Role    Role
	Output  string
	Box     image.Rectangle   // global; empty while unmapped
	Input   []image.Rectangle // global
	Painted bool              // it has pixels that are not transparent
	Skipped bool              // Hyprland need not draw it
	Grabbed bool
	Commits int
	// Of the layer surface that it is or hangs from.
	Namespace                      string
	Layer, Keyboard, ExclusiveZone int
}

// Surfaces lists the surfaces with that role, back to front.
func (s *Server) Surfaces(role Role) (list []Surface) {
	s.do(func() {
		for _, f := range slices.Concat(s.layers, s.popups) {
			for _, part := range append([]*surface{f}, f.children...) {
				if part.root() != nil && part.role() == role {
					list = append(list, part.describe())
				}
			}
		}
	})
	return list
}

func (f *surface) role() Role {
	switch {
	case f.popup != nil:
		return Popup
	case f.parent != nil:
		return Sprite
	case f.layer.current.anchor == allEdges && f.layer.current.zone == 0:
		return Gauge
	case f.layer.current.anchor == allEdges, len(f.children) > 0:
		return Stage
	}
	return Nest
}

func (f *surface) globalBox() image.Rectangle { return f.box().Add(f.root().output.Bounds.Min) }

func (f *surface) inputRegion() (region []image.Rectangle) {
	box := f.globalBox()
	for _, r := range f.current.input {
		if r = r.Add(box.Min).Intersect(box); !r.Empty() {
			region = append(region, r)
		}
	}
	return region
}

func (f *surface) describe() Surface {
	root := f.root()
	return Surface{
		Role: f.role(), Output: root.output.Name, Box: f.globalBox(), Input: f.inputRegion(),
		Painted: f.painted(), Skipped: f.skipped(), Grabbed: f.popup != nil && f.popup.grabbed, Commits: f.commits,
		Namespace: root.namespace, Layer: root.current.layer, Keyboard: root.current.keyboard, ExclusiveZone: root.current.zone,
	}
}

func (s *Server) surfaceAt(p image.Point) *surface {
	for _, o := range s.outputs {
		for _, f := range slices.Backward(s.stack(o)) {
			if p.In(o.Bounds) && slices.ContainsFunc(f.inputRegion(), p.In) {
				return f
			}
		}
	}
	return nil
}

// TakesInput reports whether a click at a global point would go to a client.
func (s *Server) TakesInput(p image.Point) (takes bool) {
	s.do(func() { takes = s.surfaceAt(p) != nil })
	return takes
}
