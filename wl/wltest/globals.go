package wltest

import (
	"image"
	"math"
	"slices"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

type global struct {
	name    int
	kind    *wire.Interface
	version uint32
	bind    func(*resource)
	removed bool // but it can still be bound, by a client that has yet to hear
}

func (s *Server) offer(kind *wire.Interface, version uint32, bind func(*resource)) *global {
	if v, given := s.options.Versions[kind.Name]; given {
		version = v
	}
	g := &global{name: len(s.globals) + 1, kind: kind, version: version, bind: bind, removed: version == 0}
	s.globals = append(s.globals, g)
	if !g.removed {
		s.registries.send("global", g.name, kind.Name, version)
	}
	return g
}

func (s *Server) withdraw(g *global) {
	g.removed = true
	s.registries.send("global_remove", g.name)
}

func (s *Server) serveRegistry(registry *resource) {
	s.registries.add(registry)
	for _, g := range s.globals {
		if !g.removed {
			registry.send("global", g.name, g.kind.Name, g.version)
		}
	}
	registry.handle = func(r request) {
		name, version, id := r.numbers[0], uint32(r.numbers[1]), wire.ID(r.numbers[2])
		if name < 1 || name > len(s.globals) || s.globals[name-1].kind.Name != r.text || version < 1 || version > s.globals[name-1].version {
			s.fault("version %d of %s is not offered as %d", version, r.text, name)
			return
		}
		g := s.globals[name-1]
		g.bind(registry.client.create(id, g.kind, version))
	}
}

func (s *Server) offerGlobals() {
	factory := func(kind *wire.Interface, version uint32, handle func(request)) {
		s.offer(kind, version, func(r *resource) { r.handle = handle })
	}
	outputs := s.options.Outputs
	if outputs == nil {
		outputs = []Output{{Name: "A", Bounds: image.Rect(0, 0, 1280, 720)}}
	}
	for _, o := range outputs { // before xdg-output, as a client must expect
		s.addOutput(o)
	}
	s.devices = Pointer | Keyboard | Touch
	s.addSeat()
	factory(&protocol.CompositorInterface, 4, s.createSurfaceOrRegion)
	factory(&protocol.ShmInterface, 1, s.createPool)
	factory(&protocol.SubcompositorInterface, 1, s.createSubsurface)
	factory(&protocol.LayerShellInterface, 4, s.createLayer)
	factory(&protocol.XdgWmBaseInterface, 2, s.createXdg)
	factory(&protocol.ViewporterInterface, 1, createViewport)
	factory(&protocol.XdgOutputManagerInterface, 3, func(r request) {
		o := r.objects[0].output
		o.xdg.add(r.created)
		o.describeLogical(group{r.created})
		r.objects[0].send("done")
	})
	if s.options.Flavor != KWin {
		s.offer(&protocol.ForeignToplevelManagerInterface, 3, s.serveToplevels)
	}
	if s.options.Flavor == OldSway {
		factory(&protocol.KwinIdleInterface, 1, func(r request) { s.kdeIdlers.add(r.created) })
		return
	}
	factory(&wire.Interface{Name: "ext_foreign_toplevel_list_v1"}, 1, nil)
	factory(&protocol.IdleNotifierInterface, 2, func(r request) {
		if r.name == "get_input_idle_notification" {
			s.inputIdlers.add(r.created)
		} else {
			s.idlers.add(r.created)
		}
	})
	factory(&protocol.FractionalScaleManagerInterface, 1, func(r request) { r.objects[0].surface.fractional = r.created })
	factory(&protocol.CursorShapeManagerInterface, 1, func(r request) {
		r.created.handle = func(r request) { s.setCursor(r.numbers[0], Cursor{Shape: r.numbers[1]}) }
	})
	if s.options.Flavor == KWin {
		factory(&wire.Interface{Name: "org_kde_plasma_shell"}, 8, nil)
	}
	if s.options.Flavor == Hyprland {
		factory(&protocol.HyprlandSurfaceManagerInterface, 2, func(r request) {
			surface := r.objects[0].surface
			r.created.handle = func(r request) {
				if r.name == "set_visible_region" {
					surface.pending.visible = slices.Clone(r.objects[0].rects)
				}
			}
		})
	}
}

// Output is one screen.
type Output struct {
	Name    string
	Bounds  image.Rectangle // global and logical
	Scale   float64         // 0 is 1
	Rotated bool

	Off        bool // it draws no frames
	Fullscreen bool // a window covers the TOP layer
	Bar        int  // the height that a bar reserves
	// Refusing closes each new layer surface, as river 0.4 can.
	Refusing bool
}

func (o Output) scale() float64 {
	if o.Scale == 0 {
		return 1
	}
	return o.Scale
}

func (o Output) toDevice(p image.Point) image.Point {
	return image.Pt(int(math.Round(float64(p.X)*o.scale())), int(math.Round(float64(p.Y)*o.scale())))
}

type output struct {
	Output
	global  *global
	wl, xdg group
}

func (o *output) describe(to group) {
	mode, transform := o.toDevice(o.Bounds.Size()), protocol.OutputTransformNormal
	if o.Rotated {
		mode.X, mode.Y, transform = mode.Y, mode.X, protocol.OutputTransform90
	}
	to.send("geometry", 0, 0, 0, 0, 0, "make", "model", transform) // wlroots gives no position here
	to.send("mode", protocol.OutputModeCurrent, mode.X, mode.Y, 60000)
	to.send("scale", int(math.Ceil(o.scale())))
	to.send("name", o.Name)
	to.send("done")
}

func (o *output) describeLogical(to group) {
	to.send("logical_position", o.Bounds.Min.X, o.Bounds.Min.Y)
	to.send("logical_size", o.Bounds.Dx(), o.Bounds.Dy())
	to.send("name", o.Name)
}

func (s *Server) addOutput(spec Output) {
	o := &output{Output: spec}
	s.outputs = append(s.outputs, o)
	o.global = s.offer(&protocol.OutputInterface, 4, func(r *resource) {
		r.output = o
		o.wl.add(r)
		o.describe(group{r})
	})
}

func (s *Server) findOutput(name string) *output {
	for _, o := range s.outputs {
		if o.Name == name {
			return o
		}
	}
	panic("wltest: no output " + name)
}

// AddOutput plugs in a screen.
func (s *Server) AddOutput(o Output) { s.do(func() { s.addOutput(o) }) }

// RemoveOutput unplugs a screen. All but sway 1.10 close its layer surfaces.
func (s *Server) RemoveOutput(name string) {
	s.do(func() {
		o := s.findOutput(name)
		if s.options.Flavor == Sway {
			s.strandLayers(o)
		} else {
			s.closeLayers(o)
		}
		s.withdraw(o.global)
		s.outputs = slices.DeleteFunc(s.outputs, func(other *output) bool { return other == o })
	})
}

// ChangeOutput edits a screen.
func (s *Server) ChangeOutput(name string, edit func(*Output)) {
	s.do(func() {
		o := s.findOutput(name)
		old := o.Output
		edit(&o.Output)
		if o.Bounds != old.Bounds || o.Scale != old.Scale || o.Rotated != old.Rotated {
			o.describeLogical(o.xdg)
			o.describe(o.wl)
			s.arrange(o)
		} else if o.Bar != old.Bar {
			s.arrange(o)
		}
	})
}

// SetInputIdle is SetIdle for those who asked of input alone, as while a video plays.
func (s *Server) SetInputIdle(idle bool) {
	s.do(func() { s.inputIdlers.send(map[bool]string{true: "idled", false: "resumed"}[idle]) })
}

// SetIdle tells those who asked that the user is away, or back.
func (s *Server) SetIdle(idle bool) {
	s.SetInputIdle(idle)
	s.do(func() {
		if idle {
			s.idlers.send("idled")
			s.kdeIdlers.send("idle")
		} else {
			slices.Concat(s.idlers, s.kdeIdlers).send("resumed")
		}
	})
}
