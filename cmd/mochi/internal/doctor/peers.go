package doctor

import "mochi/portal/bus"

// peers says who is on the session bus.
type peers struct {
	err                           error
	tray, notifications, settings bool
}

func findPeers() peers {
	const (
		tray          = "org.kde.StatusNotifierWatcher"
		notifications = "org.freedesktop.Notifications"
		settings      = "org.freedesktop.portal.Desktop"
	)
	owned, err := bus.Survey(tray, notifications, settings)
	return peers{err, owned[tray], owned[notifications], owned[settings]}
}
