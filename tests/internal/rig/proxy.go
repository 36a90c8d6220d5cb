package rig

import (
	"encoding/binary"
	"maps"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// Proxy sits between a program and the compositor. It counts the objects and
// requests of all its connections, and can keep globals from it.
type Proxy struct {
	// Display is the WAYLAND_DISPLAY that leads through it.
	Display string

	hidden   []string
	heard    func(Message) // may be nil
	mu       sync.Mutex
	links    map[*link]bool // those that are open
	requests map[string]int
}

// link is one connection through a Proxy.
type link struct {
	*Proxy
	ends     [2]*net.UnixConn
	relaying atomic.Int32 // directions in which something is read but not yet passed on
	objects  map[uint32]*wire.Interface
}

// bindable lists the globals whose offspring the proxy can follow.
var bindable = []*wire.Interface{
	&protocol.CompositorInterface, &protocol.SubcompositorInterface, &protocol.ShmInterface,
	&protocol.SeatInterface, &protocol.OutputInterface, &protocol.XdgOutputManagerInterface,
	&protocol.XdgWmBaseInterface, &protocol.LayerShellInterface, &protocol.ViewporterInterface,
	&protocol.FractionalScaleManagerInterface, &protocol.CursorShapeManagerInterface,
	&protocol.IdleNotifierInterface, &protocol.KwinIdleInterface, &protocol.HyprlandSurfaceManagerInterface,
}

// StartProxy starts a proxy that hides the named globals.
func (d *Desktop) StartProxy(hide ...string) *Proxy {
	d.t.Helper()
	return d.startProxy(&Proxy{hidden: hide})
}

func (d *Desktop) startProxy(p *Proxy) *Proxy {
	d.t.Helper()
	p.links, p.requests = map[*link]bool{}, map[string]int{}
	p.Display = d.interpose("WAYLAND_DISPLAY", p.join)
	if d.env["SWAYSOCK"] != "" {
		// Mochi passes over an IPC socket that is served by another sway than its display.
		d.env["SWAYSOCK"] = d.interpose("SWAYSOCK", splice)
	}
	return p
}

func (p *Proxy) join(client, server *net.UnixConn) {
	l := &link{Proxy: p, ends: [...]*net.UnixConn{client, server}, objects: map[uint32]*wire.Interface{1: &protocol.DisplayInterface}}
	p.mu.Lock()
	p.links[l] = true
	p.mu.Unlock()
	go l.relay(client, server, l.request)
	go func() {
		l.relay(server, client, l.event)
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.links, l)
	}()
}

// Drained reports whether all that either side has sent so far has been counted and passed on.
func (p *Proxy) Drained() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for l := range p.links {
		if slices.ContainsFunc(l.ends[:], hasUnread) || l.relaying.Load() > 0 {
			return false
		}
	}
	return true
}

// relay passes on the messages that inspect lets through, with their descriptors.
func (l *link) relay(from, to *net.UnixConn, inspect func(kind *wire.Interface, opcode int, args arguments) bool) {
	defer from.Close()
	defer to.Close()
	var pending []byte
	var fds []int
	chunk, control := make([]byte, 1<<16), make([]byte, unix.CmsgSpace(4*253))
	for ; awaitData(from); l.relaying.Add(-1) {
		l.relaying.Add(1)
		n, controlSize, _, _, err := from.ReadMsgUnix(chunk, control)
		if err != nil || n == 0 {
			return
		}
		messages, _ := unix.ParseSocketControlMessage(control[:controlSize])
		for _, message := range messages {
			rights, _ := unix.ParseUnixRights(&message)
			fds = append(fds, rights...)
		}

		var out []byte
		l.mu.Lock()
		for pending = append(pending, chunk[:n]...); len(pending) >= 8; {
			object, word := binary.NativeEndian.Uint32(pending), binary.NativeEndian.Uint32(pending[4:])
			size := max(8, int(word>>16))
			if size > len(pending) {
				break
			}
			if kind := l.objects[object]; kind == nil || inspect(kind, int(word&0xffff), pending[8:size]) {
				out = append(out, pending[:size]...)
			}
			pending = pending[size:]
		}
		l.mu.Unlock()
		if len(out) == 0 {
			continue
		}
		if err := send(to, out, fds); err != nil {
			return
		}
		fds = nil
	}
}

func (l *link) request(kind *wire.Interface, opcode int, args arguments) bool {
	if opcode >= len(kind.Requests) {
		return true
	}
	request := kind.Requests[opcode]
	l.requests[kind.Name+"."+request.Name]++
	l.tell(kind.Name+"."+request.Name, args)
	creates := request.Creates
	for _, letter := range request.Args {
		switch letter {
		case 'h':
		case 's', 'a':
			if name := args.text(); kind == &protocol.RegistryInterface {
				creates = &wire.Interface{Name: name}
				if i := slices.IndexFunc(bindable, func(k *wire.Interface) bool { return k.Name == name }); i >= 0 {
					creates = bindable[i]
				}
			}
		case 'n':
			if id := args.word(); creates != nil {
				l.objects[id] = creates
			}
		default:
			args.word()
		}
	}
	return true
}

func (l *link) event(kind *wire.Interface, opcode int, args arguments) bool {
	if opcode >= len(kind.Events) {
		return true
	}
	name := kind.Name + "." + kind.Events[opcode].Name
	l.tell(name, args)
	switch name {
	case "wl_display.delete_id":
		delete(l.objects, args.word())
	case "wl_registry.global":
		args.word()
		return !slices.Contains(l.hidden, args.text())
	}
	return true
}

// Objects counts the program's objects that the compositor holds, by interface.
func (p *Proxy) Objects() map[string]int {
	p.mu.Lock()
	defer p.mu.Unlock()
	counts := map[string]int{}
	for l := range p.links {
		for _, kind := range l.objects {
			counts[kind.Name]++
		}
	}
	return counts
}

// Requests counts what the program has sent, by names such as "wl_surface.commit".
func (p *Proxy) Requests() map[string]int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return maps.Clone(p.requests)
}

// arguments is the unread rest of a message. Past its end it gives zeros.
type arguments []byte

func (a *arguments) take(n int) []byte {
	n = min(n, len(*a))
	taken := (*a)[:n]
	*a = (*a)[n:]
	return taken
}

func (a *arguments) word() uint32 {
	var word [4]byte
	copy(word[:], a.take(4))
	return binary.NativeEndian.Uint32(word[:])
}

func (a *arguments) text() string {
	padded := (int(a.word()) + 3) &^ 3
	text, _, _ := strings.Cut(string(a.take(padded)), "\x00")
	return text
}
