package wltest

import (
	"fmt"
	"image"
	"slices"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

const firstServerID = 0xff000000

type client struct {
	server  *Server
	conn    *wire.Conn
	objects map[wire.ID]*resource
	display *resource
	gone    bool
}

// resource is the server's side of an object.
type resource struct {
	client  *client
	id      wire.ID
	kind    *wire.Interface
	version uint32
	dead    bool

	handle    func(request)
	destroyed func()

	// What other objects' requests need to know of this one.
	surface   *surface
	buffer    *buffer
	output    *output
	rects     []image.Rectangle // of a region
	placement image.Rectangle   // of a positioner
	slides    bool              // of a positioner
}

// request has its arguments sorted by type, each sort in order.
type request struct {
	name    string
	numbers []int
	objects []*resource // nil for null
	text    string
	fd      int
	created *resource
}

func (r request) point(i int) image.Point { return image.Pt(r.numbers[i], r.numbers[i+1]) }

func (r request) rect() image.Rectangle {
	return image.Rectangle{Min: r.point(0), Max: r.point(0).Add(r.point(2))}
}

func newClient(s *Server, conn *wire.Conn) *client {
	c := &client{server: s, conn: conn, objects: map[wire.ID]*resource{}}
	c.display = c.create(1, &protocol.DisplayInterface, 1)
	c.display.handle = func(r request) {
		if r.name == "sync" {
			r.created.send("done", 0)
		} else {
			s.serveRegistry(r.created)
		}
	}
	return c
}

func (c *client) create(id wire.ID, kind *wire.Interface, version uint32) *resource {
	if id == 0 || c.objects[id] != nil {
		c.server.fault("id %d is not free for a %s", id, kind.Name)
	}
	c.objects[id] = &resource{client: c, id: id, kind: kind, version: version}
	return c.objects[id]
}

func (c *client) receive(m *wire.Message) {
	s, target := c.server, c.objects[m.Object]
	if target == nil || int(m.Opcode) >= len(target.kind.Requests) {
		c.conn.Fail(fmt.Errorf("%w: object %d has no request %d", wire.ErrMalformed, m.Object, m.Opcode))
		return
	}
	signature := target.kind.Requests[m.Opcode]
	name := target.kind.Name + "." + signature.Name
	s.requests[name]++
	if signature.Since > target.version {
		s.fault("%s on version %d", name, target.version)
	}
	r := request{name: signature.Name}
	for _, letter := range signature.Args {
		switch {
		case letter == 's':
			r.text = m.Text()
		case letter == 'h':
			r.fd = m.FD()
		case letter == 'o':
			id := m.ID()
			if r.objects = append(r.objects, c.objects[id]); id != 0 && c.objects[id] == nil {
				c.conn.Fail(fmt.Errorf("%w: %s names the dead object %d", wire.ErrMalformed, name, id))
			}
		case letter == 'n' && signature.Creates != nil:
			r.created = c.create(m.ID(), signature.Creates, target.version)
		default:
			r.numbers = append(r.numbers, int(m.Int()))
		}
	}
	switch {
	case !m.OK():
	case signature.Destructor:
		target.destroy()
	case target.handle != nil:
		target.handle(r)
	}
}

func (r *resource) alive() bool { return r != nil && !r.dead }

func (r *resource) destroy() {
	if !r.alive() {
		return
	}
	r.dead = true
	delete(r.client.objects, r.id)
	if r.destroyed != nil {
		r.destroyed()
	}
	if r.id < firstServerID {
		r.client.display.send("delete_id", int(r.id))
	}
}

// send drops an event that the object is too old for, or too dead.
func (r *resource) send(name string, args ...any) {
	if !r.alive() || r.client.gone {
		return
	}
	opcode := slices.IndexFunc(r.kind.Events, func(e wire.Signature) bool { return e.Name == name })
	signature, conn := r.kind.Events[opcode], r.client.conn
	if signature.Since > r.version {
		return
	}
	r.client.server.events[r.kind.Name+"."+name]++
	conn.Begin(r.id, uint16(opcode))
	for i, arg := range args {
		switch v := arg.(type) {
		case int:
			switch signature.Args[i] {
			case 'h':
				conn.PutFD(v)
			case 'f':
				conn.PutUint(uint32(wire.FixedOf(float64(v))))
			default:
				conn.PutUint(uint32(v))
			}
		case uint32:
			conn.PutUint(v)
		case string:
			conn.PutText(v)
		case []byte:
			conn.PutArray(v)
		case *resource:
			conn.PutUint(uint32(v.id))
		default:
			panic(fmt.Sprintf("wltest: %T in %s", arg, name))
		}
	}
	conn.End()
	if signature.Destructor {
		r.destroy()
	}
}

// group is a set of resources that get the same events.
type group []*resource

func (g *group) add(r *resource) {
	*g = append(slices.DeleteFunc(*g, func(r *resource) bool { return r.dead }), r)
}

func (g group) send(name string, args ...any) {
	for _, r := range g {
		r.send(name, args...)
	}
}

// of gives those that belong to the surface's client.
func (g group) of(s *surface) group {
	return slices.DeleteFunc(slices.Clone(g), func(r *resource) bool { return s == nil || r.client != s.resource.client })
}
