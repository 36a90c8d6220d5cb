package rig

import (
	"io"
	"net"
	"os"
	"path/filepath"
	"time"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// Message is a request or an event, as it passes a tap.
type Message struct {
	Name string // such as "wl_surface.commit"
	Args []byte // valid during the call only
	At   time.Time
}

// Tap has the programs started from now on talk to sway through the rig, which
// tells heard of each Wayland message, one at a time.
func (d *Desktop) Tap(heard func(Message)) {
	d.t.Helper()
	proxy := &Proxy{requests: map[string]int{}}
	d.interpose("WAYLAND_DISPLAY", func(client, server *net.UnixConn) {
		l := &link{proxy, map[uint32]*wire.Interface{1: &protocol.DisplayInterface}}
		go l.relay(client, server, func(kind *wire.Interface, opcode int, args arguments) bool {
			if opcode < len(kind.Requests) {
				heard(Message{kind.Name + "." + kind.Requests[opcode].Name, args, time.Now()})
			}
			return l.request(kind, opcode, args)
		})
		go l.relay(server, client, func(kind *wire.Interface, opcode int, args arguments) bool {
			if opcode < len(kind.Events) {
				heard(Message{kind.Name + "." + kind.Events[opcode].Name, args, time.Now()})
			}
			return l.event(kind, opcode, args)
		})
	})
	// Mochi passes over an IPC socket that is served by another sway than its display.
	d.interpose("SWAYSOCK", func(client, server *net.UnixConn) {
		pass := func(to, from *net.UnixConn) {
			_, _ = io.Copy(to, from) // until either end hangs up
			to.Close()
		}
		go pass(server, client)
		go pass(client, server)
	})
}

// interpose points a variable at a socket of the rig's, whose connections join links to the old one.
func (d *Desktop) interpose(variable string, join func(client, server *net.UnixConn)) {
	d.t.Helper()
	dir, err := os.MkdirTemp(d.dir, "tap")
	d.must(err)
	d.own(dir)
	from, to := &net.UnixAddr{Name: filepath.Join(dir, "socket")}, &net.UnixAddr{Name: d.socket(variable)}
	listener, err := net.ListenUnix("unix", from)
	d.must(err)
	d.t.Cleanup(func() { listener.Close() })
	d.own(from.Name)
	d.env[variable] = from.Name
	go func() {
		for {
			client, err := listener.AcceptUnix()
			if err != nil {
				return
			}
			if server, err := net.DialUnix("unix", nil, to); err == nil {
				join(client, server)
			} else {
				client.Close()
			}
		}
	}()
}

// CompositorPid is the process id of the compositor that Start started.
func (d *Desktop) CompositorPid() int {
	d.t.Helper()
	if d.server == nil {
		d.t.Fatalf("this scenario needs a compositor of its own; unset MOCHI_TEST_COMPOSITOR")
	}
	return d.server.Pid()
}
