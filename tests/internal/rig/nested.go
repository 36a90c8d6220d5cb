package rig

import (
	"cmp"
	"net"
	"os"
	"os/exec"
	"path/filepath"
)

// nest makes sway open a window on the caller's display. The session's user may be
// another, so it is handed a connection or a key rather than a path.
func (d *Desktop) nest(sway *exec.Cmd) {
	d.t.Helper()
	host := os.Getenv("WAYLAND_DISPLAY")
	if host == "" {
		sway.Env = append(sway.Env, "WLR_BACKENDS=x11", "DISPLAY="+os.Getenv("DISPLAY"))
		if key, err := os.ReadFile(cmp.Or(os.Getenv("XAUTHORITY"), os.ExpandEnv("$HOME/.Xauthority"))); err == nil {
			sway.Env = append(sway.Env, "XAUTHORITY="+d.WriteFile(".Xauthority", string(key)))
		}
		return
	}
	if !filepath.IsAbs(host) {
		host = filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), host)
	}
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: host})
	if err != nil {
		d.t.Fatalf("%v; unset WAYLAND_DISPLAY and DISPLAY to do without a window", err)
	}
	defer conn.Close()
	socket, err := conn.File()
	d.must(err)
	d.t.Cleanup(func() { socket.Close() })
	sway.ExtraFiles = []*os.File{socket}
	sway.Env = append(sway.Env, "WLR_BACKENDS=wayland", "WAYLAND_SOCKET=3")
}
