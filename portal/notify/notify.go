// Package notify tells the user things through the notification daemon.
package notify

import (
	"hash/fnv"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"mochi/assets/plain"
	"mochi/portal/bus"
)

const (
	daemonName = "org.freedesktop.Notifications"
	daemonPath = "/org/freedesktop/Notifications"
	appID      = "mochi" // the desktop file and the icon

	maxSummary = 120 // characters
	maxBody    = 600
	maxWaiting = 8   // notes; the oldest give way
	maxSeen    = 256 // notes that are remembered, so as not to repeat them

	// A shell needs this long to take the daemon's name, at login and when it restarts.
	// Quickshell 0.3 never takes the name from a daemon that was started first.
	loginGrace   = 30 * time.Second
	restartGrace = 3 * time.Second
)

type note struct{ summary, body string }

// Notifier sends notifications. It starts enabled, and no method blocks.
type Notifier struct {
	session  *bus.Session
	disabled bool
	seen     []uint64
	waiting  []*note
	// posted is the one note that can be withdrawn, and withdraw closes it once a daemon shows it.
	posted   *note
	withdraw func()
	// daemon is who has the name. It is watched only while notes wait.
	daemon    string
	unwatch   func()
	loginOver time.Time
	grace     time.Duration // before the bus is asked to start a daemon
}

// New returns a Notifier, which leaves the bus alone until it has a note.
func New(s *bus.Session) *Notifier {
	return &Notifier{session: s, loginOver: time.Now().Add(loginGrace), grace: restartGrace}
}

// Send shows plain text, unless the same was sent before. With no daemon, the
// note waits for one.
func (n *Notifier) Send(summary, body string) {
	next := note{plain.Line(summary, maxSummary), plain.Line(body, maxBody)}
	n.session.Do(func() {
		if !n.disabled && n.isNew(next) {
			n.waiting = appendBounded(n.waiting, &next, maxWaiting)
			n.findDaemon()
		}
	})
}

// Post shows a note until Withdraw or the next Post. Unlike with Send, it may be the same again.
func (n *Notifier) Post(summary, body string) {
	n.Withdraw()
	n.session.Do(func() {
		if !n.disabled {
			n.posted = &note{plain.Line(summary, maxSummary), plain.Line(body, maxBody)}
			n.waiting = appendBounded(n.waiting, n.posted, maxWaiting)
			n.findDaemon()
		}
	})
}

// Withdraw takes back what Post gave, whether it shows or still waits.
func (n *Notifier) Withdraw() {
	n.session.Do(func() {
		if n.withdraw != nil {
			n.withdraw()
		}
		n.waiting = slices.DeleteFunc(n.waiting, func(next *note) bool { return next == n.posted })
		n.posted, n.withdraw = nil, nil
		if len(n.waiting) == 0 {
			n.rest()
		}
	})
}

// SetEnabled turns notifications on or off. Off also drops those that wait.
func (n *Notifier) SetEnabled(enabled bool) {
	n.session.Do(func() {
		if n.disabled = !enabled; n.disabled {
			n.rest()
		}
	})
}

func (n *Notifier) isNew(next note) bool {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, next.summary+"\x00"+next.body) // a hash never fails
	if slices.Contains(n.seen, hash.Sum64()) {
		return false
	}
	n.seen = appendBounded(n.seen, hash.Sum64(), maxSeen)
	return true
}

func (n *Notifier) findDaemon() {
	if n.unwatch != nil {
		n.deliver()
		return
	}
	unwatchDaemon := n.session.WatchName(daemonName, func(owner string) {
		n.daemon = owner
		n.deliver()
	})
	// Many desktops leave it to the bus to start the daemon on first use.
	// Each bus gets its own wait, since the shell must find a new bus too.
	cancelStart := func() {}
	unwatchBus := n.session.WatchName(bus.Daemon().Name, func(string) {
		cancelStart()
		cancelStart = n.startDaemonLater()
	})
	n.unwatch = func() {
		cancelStart()
		unwatchDaemon()
		unwatchBus()
	}
}

func (n *Notifier) startDaemonLater() (cancel func()) {
	timer := time.AfterFunc(max(time.Until(n.loginOver), n.grace), func() {
		n.session.Do(func() { n.session.Call(bus.Daemon(), "StartServiceByName", nil, daemonName, uint32(0)) })
	})
	return func() { timer.Stop() }
}

func (n *Notifier) deliver() {
	if n.daemon == "" {
		return
	}
	daemon := bus.Target{Name: n.daemon, Path: daemonPath, Interface: daemonName}
	n.session.Call(daemon, "GetCapabilities", func(results []any, err error) {
		if err != nil || n.daemon != daemon.Name {
			return
		}
		markup := slices.Contains(bus.Arg[[]string](results, 0), "body-markup")
		for _, next := range n.waiting {
			if markup {
				next.body = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(next.body)
			}
			var shown func([]any, error)
			if next == n.posted {
				shown = func(results []any, _ error) { n.notePosted(next, daemon, bus.Arg[uint32](results, 0)) }
			}
			const replacesNone, defaultTimeout = uint32(0), int32(-1)
			n.session.Call(daemon, "Notify", shown, "Mochi", replacesNone, appID, next.summary, next.body,
				[]string{}, map[string]dbus.Variant{"desktop-entry": dbus.MakeVariant(appID)}, defaultTimeout)
		}
		n.rest()
	})
}

func (n *Notifier) notePosted(shown *note, daemon bus.Target, id uint32) {
	withdraw := func() { n.session.Call(daemon, "CloseNotification", nil, id) }
	if shown == n.posted {
		n.withdraw = withdraw
	} else { // it was withdrawn on its way
		withdraw()
	}
}

func (n *Notifier) rest() {
	if n.unwatch != nil {
		n.unwatch()
	}
	n.waiting, n.daemon, n.unwatch = nil, "", nil
}

func appendBounded[T any](list []T, item T, limit int) []T {
	if len(list) == limit {
		list = slices.Delete(list, 0, 1)
	}
	return append(list, item)
}
