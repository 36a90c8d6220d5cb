package wire

import (
	"fmt"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// ID names an object on one connection; 0 is null.
type ID uint32

// The connection speaks this much of wl_display itself.
const (
	displayID ID = 1

	requestSync   = 0
	eventError    = 0
	eventDeleteID = 1
)

// firstServerID is where the ids begin that a compositor gives out.
const firstServerID ID = 0xff000000

// Interface describes a kind of object. Messages are listed by opcode.
type Interface struct {
	Name     string
	Requests []Signature
	Events   []Signature
}

// Signature describes a request or an event.
type Signature struct {
	Name string
	// Args has libwayland's letter for each argument: i, u, f, s, o, n, a or h.
	Args       string
	Since      uint32
	Creates    *Interface
	Destructor bool
}

// Receiver takes the events of one object.
type Receiver interface{ Receive(*Message) }

type entry struct {
	kind     *Interface
	receiver Receiver
	// An id is free once both sides have let go of it.
	destroyed, deleted bool
}

// Object is a client's handle on an object. The zero Object is null, and
// requests to it are dropped, which suits optional protocols.
type Object struct {
	Conn *Conn
	ID   ID
}

// Exists reports whether o is not null.
func (o Object) Exists() bool { return o.ID != 0 }

// Display gives the connection's wl_display.
func (c *Conn) Display() Object { return Object{c, displayID} }

// NewObject reserves an id for the request that is about to be sent.
func (c *Conn) NewObject(kind *Interface) Object {
	id := ID(len(c.objects))
	if last := len(c.free) - 1; last >= 0 {
		id, c.free = c.free[last], c.free[:last]
	} else {
		c.objects = append(c.objects, entry{})
	}
	c.objects[id] = entry{kind: kind}
	return Object{c, id}
}

// Descend arranges for the next new object to get a higher id than the one after
// it. That needs an id that was used before, and it reports whether there is one.
func (c *Conn) Descend() bool {
	if len(c.free) == 1 {
		c.free, c.objects = append(c.free, ID(len(c.objects))), append(c.objects, entry{})
	}
	slices.Sort(c.free)
	return len(c.free) > 0
}

// Adopt takes on an object that an event has created. It gives the null object,
// and ends the connection, if the id is not the compositor's to give.
func (c *Conn) Adopt(id ID, kind *Interface) Object {
	if id < firstServerID {
		c.Fail(fmt.Errorf("%w: an event creates object %d", ErrMalformed, id))
		return Object{}
	}
	if c.adopted == nil {
		c.adopted = map[ID]*entry{}
	}
	c.adopted[id] = &entry{kind: kind}
	return Object{c, id}
}

// entry gives nil for an id that was never in use.
func (c *Conn) entry(id ID) *entry {
	if uint64(id) < uint64(len(c.objects)) {
		return &c.objects[id]
	}
	return c.adopted[id]
}

// SetReceiver directs o's events to r.
func (o Object) SetReceiver(r Receiver) {
	if o.Exists() {
		o.Conn.entry(o.ID).receiver = r
	}
}

// Forget ends the client's use of o. Events still on their way are dropped.
func (o Object) Forget() {
	if !o.Exists() {
		return
	}
	if o.ID >= firstServerID { // no delete_id follows
		delete(o.Conn.adopted, o.ID)
		return
	}
	e := &o.Conn.objects[o.ID]
	e.receiver, e.destroyed = nil, true
	o.Conn.recycle(o.ID)
}

func (c *Conn) recycle(id ID) {
	if e := &c.objects[id]; e.destroyed && e.deleted {
		*e = entry{}
		c.free = append(c.free, id)
	}
}

func (c *Conn) kindOf(id ID) *Interface {
	if e := c.entry(id); e != nil {
		return e.kind
	}
	return nil
}

// ProtocolError is the compositor's reason for ending the connection.
type ProtocolError struct {
	Interface string
	Code      uint32
	Message   string
}

func (e *ProtocolError) Error() string {
	return fmt.Sprintf("protocol error %d on %s: %q", e.Code, e.Interface, e.Message)
}

// Dispatch delivers the events that have arrived, without waiting for any.
func (c *Conn) Dispatch() error {
	c.drain((*Conn).deliver)
	return c.err
}

// drain takes every message there is. What was read earlier comes first: it may
// be the peer's last words, and the next read its hanging up.
func (c *Conn) drain(take func(*Conn, *Message)) {
	for more := true; ; more = c.Read() {
		for m := c.Next(); m != nil; m = c.Next() {
			take(c, m)
		}
		if !more || c.err != nil {
			return
		}
	}
}

// DispatchOnly is Dispatch for as long as the events are for objects of one kind.
// It reports whether that was all; if not, Dispatch must follow.
func (c *Conn) DispatchOnly(kind *Interface) (all bool) {
	more := c.Read()
	for {
		start := c.inStart
		m := c.Next()
		if m == nil {
			return !more && c.err == nil
		}
		if c.kindOf(m.Object) != kind {
			c.inStart = start
			return false
		}
		c.deliver(m)
	}
}

func (c *Conn) deliver(m *Message) {
	if m.Object == displayID {
		c.displayEvent(m)
		return
	}
	kind := c.kindOf(m.Object)
	if kind == nil {
		return
	}
	if int(m.Opcode) >= len(kind.Events) {
		m.malformed("unknown opcode")
		return
	}
	event, waiting := &kind.Events[m.Opcode], len(c.fdsIn)
	if r := c.entry(m.Object).receiver; r != nil {
		r.Receive(m)
	}
	if waiting > 0 && waiting == len(c.fdsIn) {
		discardFDs(m, event)
	}
	if event.Destructor {
		Object{c, m.Object}.Forget()
	}
}

// discardFDs keeps the queue of descriptors in step when nobody listens.
func discardFDs(m *Message, event *Signature) {
	for _, arg := range event.Args {
		if arg == 'h' && m.OK() {
			unix.Close(m.FD())
		}
	}
}

func (c *Conn) displayEvent(m *Message) {
	switch m.Opcode {
	case eventError:
		id := m.ID()
		err := &ProtocolError{Interface: "wl_display", Code: m.Uint(), Message: m.Text()}
		if kind := c.kindOf(id); kind != nil {
			err.Interface = kind.Name
		}
		c.Fail(err)
	case eventDeleteID:
		if id := m.ID(); id < firstServerID && c.kindOf(id) != nil {
			c.objects[id].deleted = true
			c.recycle(id)
		}
	}
}

// findLastWords looks for the error that a compositor sends before it hangs
// up, which says more than the broken pipe does.
func (c *Conn) findLastWords() {
	c.drain(func(c *Conn, m *Message) {
		if m.Object == displayID {
			c.displayEvent(m)
		}
	})
}

var syncCallback = Interface{Name: "wl_callback", Events: []Signature{{Name: "done", Args: "u", Destructor: true}}}

type flag bool

func (f *flag) Receive(*Message) { *f = true }

// Roundtrip dispatches until the compositor has handled every earlier request.
func (c *Conn) Roundtrip(timeout time.Duration) error {
	var done flag
	callback := c.NewObject(&syncCallback)
	callback.SetReceiver(&done)
	c.Begin(displayID, requestSync)
	c.PutUint(uint32(callback.ID))
	c.End()
	for deadline := time.Now().Add(timeout); !done; {
		if err := c.Wait(deadline); err != nil {
			return err
		}
		if err := c.Dispatch(); err != nil {
			return err
		}
	}
	return nil
}
