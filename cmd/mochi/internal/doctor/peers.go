package doctor

import (
	"errors"
	"time"

	"mochi/portal/bus"
)

const busTimeout = 5 * time.Second

// peers says who is on the session bus.
type peers struct {
	err                           error
	tray, notifications, settings bool
}

func findPeers() peers {
	result := make(chan peers, 1)
	finish := func(p peers) {
		select {
		case result <- p:
		default:
		}
	}
	session := bus.Open(func(err error) { finish(peers{err: err}) })
	defer session.Close()
	session.Do(func() {
		var found peers
		session.WatchName("org.kde.StatusNotifierWatcher", func(owner string) { found.tray = owner != "" })
		session.WatchName("org.freedesktop.Notifications", func(owner string) { found.notifications = owner != "" })
		session.WatchName("org.freedesktop.portal.Desktop", func(owner string) { found.settings = owner != "" })
		// The bus answers in order, and always owns its own name.
		session.WatchName("org.freedesktop.DBus", func(string) { finish(found) })
	})
	select {
	case p := <-result:
		return p
	case <-time.After(busTimeout):
		return peers{err: errors.New("the session bus does not answer")}
	}
}
