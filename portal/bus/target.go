package bus

import (
	"github.com/godbus/dbus/v5"
)

// SignalFunc is a dbus.SignalHandler. It is called by the connection's reader, so in order.
type SignalFunc func(*dbus.Signal)

// DeliverSignal calls f.
func (f SignalFunc) DeliverSignal(_, _ string, signal *dbus.Signal) { f(signal) }

// Arg returns argument i, or the zero value if a peer sent none of that type.
func Arg[T any](body []any, i int) (value T) {
	if i < len(body) {
		value, _ = body[i].(T)
	}
	return value
}

// OwnerChange reports whether this is the bus's word that a name changed hands.
// The owner is "" if the name has none now.
func OwnerChange(m *dbus.Signal) (name, owner string, ok bool) {
	return Arg[string](m.Body, 0), Arg[string](m.Body, 2), m.Sender == Daemon().Name && OwnerChanges("").Is(m)
}

// Target is one interface of one object.
type Target struct {
	// Name is who has the object. It is empty for the source of a signal.
	Name      string
	Path      dbus.ObjectPath
	Interface string
}

// Daemon is the bus itself.
func Daemon() Target {
	return Target{"org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus"}
}

// Properties is the standard property interface of the same object.
func (t Target) Properties() Target {
	t.Interface = "org.freedesktop.DBus.Properties"
	return t
}

// On gives the object as conn reaches it.
func (t Target) On(conn *dbus.Conn) dbus.BusObject { return conn.Object(t.Name, t.Path) }

// Match selects signals. An empty field selects everything.
type Match struct {
	From   Target
	Member string
	Arg0   string
	// Namespace selects a first argument that is this bus name or lies under it.
	Namespace string
}

// OwnerChanges selects the changes of owner of one name.
func OwnerChanges(name string) Match {
	return Match{From: Daemon(), Member: "NameOwnerChanged", Arg0: name}
}

// Is reports whether a signal is of the kind that is matched, whoever sent it.
func (m Match) Is(signal *dbus.Signal) bool {
	return signal.Path == m.From.Path && signal.Name == m.From.Interface+"."+m.Member
}

// Rule is the match as AddMatch takes it.
func (m Match) Rule() string {
	rule := "type='signal'"
	for _, term := range [][2]string{
		{"sender", m.From.Name}, {"path", string(m.From.Path)}, {"interface", m.From.Interface},
		{"member", m.Member}, {"arg0", m.Arg0}, {"arg0namespace", m.Namespace},
	} {
		if term[1] != "" {
			rule += "," + term[0] + "='" + term[1] + "'"
		}
	}
	return rule
}
