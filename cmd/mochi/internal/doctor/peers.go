package doctor

import (
	"context"
	"errors"
	"slices"
	"time"

	"mochi/portal/bus"
)

// peers says who is on the session bus.
type peers struct {
	err                           error
	tray, notifications, settings bool
}

// findPeers starts no service.
func findPeers() peers {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	var names []string
	conn, err := bus.Dial(ctx)
	if err == nil {
		err = conn.BusObject().Call("org.freedesktop.DBus.ListNames", 0).Store(&names)
	}
	switch {
	case ctx.Err() != nil:
		return peers{err: errors.New("the session bus does not answer")}
	case err != nil:
		return peers{err: bus.Missing(err)}
	}
	return peers{
		tray:          slices.Contains(names, "org.kde.StatusNotifierWatcher"),
		notifications: slices.Contains(names, "org.freedesktop.Notifications"),
		settings:      slices.Contains(names, "org.freedesktop.portal.Desktop"),
	}
}
