package bus

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/godbus/dbus/v5"
)

// Dial joins the session bus for a short errand. The connection ends with ctx.
func Dial(ctx context.Context, options ...dbus.ConnOption) (*dbus.Conn, error) {
	conn, _, err := dial(ctx, options...)
	return conn, err
}

func dial(ctx context.Context, options ...dbus.ConnOption) (*dbus.Conn, *socket, error) {
	var raw *net.UnixConn
	err := fmt.Errorf("DBUS_SESSION_BUS_ADDRESS=%.100q names no Unix socket", os.Getenv("DBUS_SESSION_BUS_ADDRESS"))
	for _, name := range sessionSockets() {
		if raw, err = net.DialUnix("unix", nil, &net.UnixAddr{Name: name, Net: "unix"}); err == nil {
			break
		}
	}
	if err != nil {
		return nil, nil, err
	}
	socket := newSocket(raw)
	conn, _ := dbus.NewConn(socket, append(options, dbus.WithContext(ctx))...) // no option fails
	if err = conn.Auth([]dbus.Auth{dbus.AuthExternal(strconv.Itoa(os.Geteuid()))}); err == nil {
		err = conn.Hello()
	}
	if err != nil {
		conn.Close()
		return nil, nil, err
	}
	return conn, socket, nil
}

// sessionSockets lists where the session bus may listen, which godbus keeps to
// itself. An abstract socket starts with "@". No bus is ever launched.
func sessionSockets() (sockets []string) {
	address := cmp.Or(os.Getenv("DBUS_SESSION_BUS_ADDRESS"), "autolaunch:")
	if dir := os.Getenv("XDG_RUNTIME_DIR"); strings.HasPrefix(address, "autolaunch:") && dir != "" {
		return []string{filepath.Join(dir, "bus")}
	}
	prefixes := map[string]string{"path": "", "abstract": "@"}
	for pair := range strings.FieldsFuncSeq(address, func(r rune) bool { return r == ';' || r == ',' }) {
		key, escaped, _ := strings.Cut(strings.TrimPrefix(pair, "unix:"), "=")
		prefix, known := prefixes[key]
		if name, _ := dbus.UnescapeBusAddressValue(escaped); known && name != "" {
			sockets = append(sockets, prefix+name)
		}
	}
	return sockets
}
