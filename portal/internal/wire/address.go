package wire

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/godbus/dbus/v5"
)

// SessionSockets lists where the session bus may listen, in the order to try.
// An abstract socket starts with "@". No bus is ever launched.
func SessionSockets() ([]string, error) {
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
