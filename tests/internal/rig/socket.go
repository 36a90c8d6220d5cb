package rig

import (
	"io"
	"net"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// interpose gives a socket of the rig's, whose connections join links to the one that a variable names.
func (d *Desktop) interpose(variable string, join func(client, server *net.UnixConn)) string {
	d.t.Helper()
	dir, err := os.MkdirTemp(d.dir, "proxy")
	d.must(err)
	d.own(dir)
	from, to := &net.UnixAddr{Name: filepath.Join(dir, "socket")}, &net.UnixAddr{Name: d.socket(variable)}
	listener, err := net.ListenUnix("unix", from)
	d.must(err)
	d.t.Cleanup(func() { listener.Close() })
	d.own(from.Name)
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
	return from.Name
}

// splice passes bytes both ways, until either end hangs up.
func splice(client, server *net.UnixConn) {
	pass := func(to, from *net.UnixConn) {
		_, _ = io.Copy(to, from)
		to.Close()
	}
	go pass(server, client)
	go pass(client, server)
}

func readable(fd uintptr) bool {
	n, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
	return n != 0 || err != nil
}

func hasUnread(conn *net.UnixConn) (has bool) {
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { has = readable(fd) }) // a closed one has nothing
	}
	return has
}

// awaitData reads nothing, and reports false once conn is closed.
func awaitData(conn *net.UnixConn) bool {
	raw, err := conn.SyscallConn()
	return err == nil && raw.Read(readable) == nil
}

// send closes the descriptors.
func send(to *net.UnixConn, data []byte, fds []int) error {
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	n, _, err := to.WriteMsgUnix(data, rights, nil)
	for _, fd := range fds {
		unix.Close(fd)
	}
	if err == nil && n < len(data) {
		_, err = to.Write(data[n:])
	}
	return err
}
