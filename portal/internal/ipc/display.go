package ipc

import (
	"cmp"
	"os"
	"path/filepath"
)

// Display is the Wayland display that Mochi runs on. A nested or later session
// inherits the IPC variables of another compositor, and this tells them apart.
type Display struct {
	Path string
	PID  int // of its compositor; 0 if unknown
}

// FindDisplay reads the environment, and asks the kernel who listens there.
func FindDisplay(p *Poller) Display {
	d := Display{Path: DisplayPath(cmp.Or(os.Getenv("WAYLAND_DISPLAY"), "wayland-0"))}
	if s := p.Socket(d.Path); s.Connect() == nil {
		d.PID = s.PeerPID()
		s.Close()
	}
	return d
}

// DisplayPath gives the socket that a value of WAYLAND_DISPLAY stands for.
func DisplayPath(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), name)
}
