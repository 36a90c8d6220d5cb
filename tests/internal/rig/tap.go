package rig

import (
	"time"

	"golang.org/x/sys/unix"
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
	d.env["WAYLAND_DISPLAY"] = d.startProxy(&Proxy{heard: heard}).Display
}

func (p *Proxy) tell(name string, args []byte) {
	if p.heard != nil {
		p.heard(Message{name, args, time.Now()})
	}
}

// CompositorPid is the process id of the compositor that Start started.
func (d *Desktop) CompositorPid() int {
	d.t.Helper()
	if d.server == nil {
		d.t.Fatalf("this scenario needs a compositor of its own; unset MOCHI_TEST_COMPOSITOR")
	}
	// The process that was started may be only the script that started it.
	peer, err := unix.GetsockoptUcred(d.seat.conn.Fd(), unix.SOL_SOCKET, unix.SO_PEERCRED)
	d.must(err)
	return int(peer.Pid)
}
