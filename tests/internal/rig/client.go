package rig

import (
	"image"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// Output is one screen, in the compositor's global logical coordinates.
type Output struct {
	Name   string
	Bounds image.Rectangle
	turned bool // rotated or flipped
}

// client is a Wayland connection of the rig's own. Event handlers run under mu.
type client struct {
	d        *Desktop
	mu       sync.Mutex
	conn     *wire.Conn
	registry protocol.Registry
	globals  map[string]uint32
	outputs  map[uint32]*Output
	closed   bool
}

func (d *Desktop) connect(socket string) *client {
	d.t.Helper()
	conn, err := wire.Dial(socket)
	d.must(err)
	c := &client{d: d, conn: conn, globals: map[string]uint32{}, outputs: map[uint32]*Output{}}
	d.t.Cleanup(c.close)
	c.registry = protocol.Display{Object: conn.Display()}.GetRegistry()
	c.registry.Listen(&protocol.RegistryEvents{
		Global: func(name uint32, kind string, _ uint32) {
			c.globals[kind] = name
			if kind == protocol.OutputInterface.Name {
				c.outputs[name] = nil
			}
		},
		GlobalRemove: func(name uint32) { delete(c.outputs, name) },
	})
	c.do(func() {})
	go c.pump(conn.Fd())
	return c
}

// pump answers pings and configures while the scenario is busy elsewhere.
func (c *client) pump(fd int) {
	for alive := true; alive; {
		_, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 500)
		c.mu.Lock()
		if alive = !c.closed && c.conn.Dispatch() == nil; alive {
			_, _ = c.conn.Flush() // errors are sticky, and do reports them
		}
		c.mu.Unlock()
	}
}

func (c *client) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed {
		c.closed = true
		c.conn.Close()
	}
}

// do sends what f queues in one write, and waits until the compositor has handled it.
func (c *client) do(f func()) {
	c.d.t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
	if err := c.conn.Roundtrip(Timeout()); err != nil {
		c.d.t.Fatalf("the rig's Wayland connection: %v", err)
	}
}

func (c *client) bind(kind *wire.Interface, version uint32) wire.Object {
	name, offered := c.globals[kind.Name]
	if !offered {
		c.d.t.Fatalf("the compositor lacks %s; nest it in sway and set OUTER_WAYLAND_DISPLAY", kind.Name)
	}
	return c.registry.Bind(name, kind, version)
}

// followOutputs subscribes to the geometry of outputs that are new.
func (c *client) followOutputs() {
	for name, known := range c.outputs {
		if known != nil {
			continue
		}
		o := &Output{}
		c.outputs[name] = o
		manager := protocol.XdgOutputManager{Object: c.bind(&protocol.XdgOutputManagerInterface, 2)}
		output := protocol.Output{Object: c.registry.Bind(name, &protocol.OutputInterface, 2)}
		output.Listen(&protocol.OutputEvents{Geometry: func(_, _, _, _, _ int32, _, _ string, transform int32) {
			o.turned = transform != protocol.OutputTransformNormal
		}})
		manager.GetXdgOutput(output).Listen(&protocol.XdgOutputEvents{
			Name:            func(name string) { o.Name = name },
			LogicalPosition: func(x, y int32) { o.Bounds = o.Bounds.Add(image.Pt(int(x), int(y)).Sub(o.Bounds.Min)) },
			LogicalSize:     func(w, h int32) { o.Bounds.Max = o.Bounds.Min.Add(image.Pt(int(w), int(h))) },
		})
	}
}

func (c *client) knownOutputs() []Output {
	c.mu.Lock()
	defer c.mu.Unlock()
	var outputs []Output
	for _, o := range c.outputs {
		if o != nil {
			outputs = append(outputs, *o)
		}
	}
	slices.SortFunc(outputs, func(a, b Output) int { return strings.Compare(a.Name, b.Name) })
	return outputs
}

// Outputs lists the outputs as they are now, by name.
func (d *Desktop) Outputs() []Output {
	d.t.Helper()
	outputs := d.seat.currentOutputs()
	if d.inner != nil {
		return d.inner.currentOutputs()
	}
	return outputs
}

func (c *client) currentOutputs() []Output {
	c.d.t.Helper()
	c.do(func() {})
	c.do(c.followOutputs)
	return c.knownOutputs()
}

// memfd gives a descriptor that holds content; the caller closes it.
func memfd(content []byte) (int, error) {
	fd, err := unix.MemfdCreate("rig", unix.MFD_CLOEXEC)
	if err != nil {
		return -1, err
	}
	if _, err := unix.Pwrite(fd, content, 0); err != nil {
		unix.Close(fd)
		return -1, err
	}
	return fd, nil
}
