package e2e

import (
	"net"
	"syscall"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

func TestCtrlCEndsTheWaitForASilentCompositor(t *testing.T) {
	d := desktop(t, rig.Options{})
	socket := d.Path("wayland-silent")
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: socket})
	check(t, err)
	defer listener.Close()
	check(t, syscall.Chmod(socket, 0o777))

	waiting := d.SpawnMochi("WAYLAND_DISPLAY=" + socket)
	check(t, listener.SetDeadline(time.Now().Add(rig.Timeout())))
	connection, err := listener.Accept()
	check(t, err)
	defer connection.Close()
	wantCleanExit(t, waiting.Stop(syscall.SIGINT))
}
