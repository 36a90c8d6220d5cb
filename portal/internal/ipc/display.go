package ipc

import "mochi/wl/wire"

// Display is the Wayland display that Mochi runs on. A nested or later session
// inherits the IPC variables of another compositor, and this tells them apart.
type Display struct {
	Path string
	PID  int // of its compositor; 0 if unknown
}

// FindDisplay reads the environment, and asks the kernel who listens there.
func FindDisplay(p *Poller) Display {
	var d Display
	d.Path, _ = wire.Socket() // without a display, nobody listens
	if s := p.Socket(d.Path); s.Connect() == nil {
		d.PID = s.PeerPID()
		s.Close()
	}
	return d
}
