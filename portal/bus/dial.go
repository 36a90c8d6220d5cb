package bus

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/godbus/dbus/v5"
)

// Dial joins the session bus for a short errand. The connection ends with ctx.
func Dial(ctx context.Context, options ...dbus.ConnOption) (*dbus.Conn, error) {
	sockets, err := sessionSockets()
	if err != nil {
		return nil, err
	}
	raw, err := dialSocket(sockets)
	if err != nil {
		return nil, err
	}
	return greet(ctx, newSocket(raw), options...)
}

// dialSocket connects to the first of the sockets that accepts.
func dialSocket(sockets []string) (conn *net.UnixConn, err error) {
	for _, name := range sockets {
		if conn, err = net.DialUnix("unix", nil, &net.UnixAddr{Name: name, Net: "unix"}); err == nil {
			break
		}
		if errno, ok := errors.AsType[syscall.Errno](err); ok {
			err = fmt.Errorf("%s: %w", name, errno)
		}
	}
	return conn, err
}

func greet(ctx context.Context, socket io.ReadWriteCloser, options ...dbus.ConnOption) (*dbus.Conn, error) {
	conn, _ := dbus.NewConn(socket, append(options, dbus.WithContext(ctx))...) // no option fails
	err := conn.Auth([]dbus.Auth{dbus.AuthExternal(strconv.Itoa(os.Geteuid()))})
	if err == nil {
		err = conn.Hello()
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

// sessionSockets lists where the session bus may listen, in the order to try.
// An abstract socket starts with "@". No bus is ever launched.
func sessionSockets() ([]string, error) {
	address := os.Getenv("DBUS_SESSION_BUS_ADDRESS")
	if address == "" || strings.HasPrefix(address, "autolaunch:") {
		dir := os.Getenv("XDG_RUNTIME_DIR")
		if dir == "" {
			return nil, errors.New("neither DBUS_SESSION_BUS_ADDRESS nor XDG_RUNTIME_DIR is set")
		}
		return []string{filepath.Join(dir, "bus")}, nil
	}
	var sockets []string
	for entry := range strings.SplitSeq(address, ";") {
		pairs, isUnix := strings.CutPrefix(entry, "unix:")
		if !isUnix {
			continue
		}
		for pair := range strings.SplitSeq(pairs, ",") {
			key, escaped, _ := strings.Cut(pair, "=")
			value, err := dbus.UnescapeBusAddressValue(escaped)
			switch {
			case err != nil || value == "":
			case key == "path":
				sockets = append(sockets, value)
			case key == "abstract":
				sockets = append(sockets, "@"+value)
			}
		}
	}
	if len(sockets) == 0 {
		return nil, fmt.Errorf("DBUS_SESSION_BUS_ADDRESS=%.100q names no Unix socket", address)
	}
	return sockets, nil
}
