package bus

import (
	"slices"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

// order is a request that stands. Orders are placed anew, oldest first, with every bus.
type order struct {
	place func()
	hear  func(*dbus.Signal) // or nil
	lapse func()             // when the bus goes; or nil
}

func (s *Session) stand(o *order, undo, argument string) (cancel func()) {
	s.orders = append(s.orders, o)
	o.place()
	return sync.OnceFunc(func() {
		s.orders = slices.DeleteFunc(s.orders, func(other *order) bool { return other == o })
		s.Call(Daemon(), undo, nil, argument)
	})
}

func (s *Session) signal(m *dbus.Signal) {
	s.inTurn(func() {
		for _, o := range slices.Clone(s.orders) {
			if o.hear != nil {
				o.hear(m)
			}
		}
	})
}

// Own takes a name until release is called. If somebody has it, the session
// queues for it and calls queued, unless that is nil.
func (s *Session) Own(name string, queued func()) (release func()) {
	return s.stand(&order{place: func() {
		s.Call(Daemon(), "RequestName", func(results []any, _ error) {
			if Arg[uint32](results, 0) == uint32(dbus.RequestNameReplyInQueue) && queued != nil {
				queued()
			}
		}, name, uint32(0))
	}}, "ReleaseName", name)
}

// Subscribe asks the bus for the signals that match, until cancel is called.
// Anybody can address a signal to this connection, so notify must check the
// sender and the arguments.
func (s *Session) Subscribe(match Match, notify func(*dbus.Signal)) (cancel func()) {
	return s.stand(&order{
		place: func() { s.Call(Daemon(), "AddMatch", nil, match.Rule()) },
		hear: func(m *dbus.Signal) {
			if match.Is(m) {
				notify(m)
			}
		},
	}, "RemoveMatch", match.Rule())
}

// WatchName calls changed with the unique name of each owner of a name, starting
// with the present one, and with "" when the owner or the bus goes.
func (s *Session) WatchName(name string, changed func(owner string)) (cancel func()) {
	return s.watch(OwnerChanges(name), func(_, owner string) { changed(owner) })
}

// WatchNamespace is WatchName for every name that starts with namespace and a dot.
func (s *Session) WatchNamespace(namespace string, changed func(name, owner string)) (cancel func()) {
	match := OwnerChanges("")
	match.Namespace = namespace
	return s.watch(match, changed)
}

func (s *Session) watch(match Match, changed func(name, owner string)) (cancel func()) {
	owners, o := map[string]string{}, &order{}
	covers := func(name string) bool { return name == match.Arg0 || strings.HasPrefix(name, match.Namespace+".") }
	set := func(name, owner string) {
		if owners[name] != owner && covers(name) && slices.Contains(s.orders, o) {
			if owners[name] = owner; owner == "" {
				delete(owners, name)
			}
			changed(name, owner)
		}
	}
	lookUp := func(name string) {
		if covers(name) {
			s.Call(Daemon(), "GetNameOwner", func(results []any, _ error) { set(name, Arg[string](results, 0)) }, name)
		}
	}
	o.place = func() {
		s.Call(Daemon(), "AddMatch", nil, match.Rule())
		if match.Namespace == "" {
			lookUp(match.Arg0)
			return
		}
		s.Call(Daemon(), "ListNames", func(results []any, _ error) {
			for _, name := range Arg[[]string](results, 0) {
				lookUp(name)
			}
		})
	}
	o.hear = func(m *dbus.Signal) {
		if name, owner, ok := OwnerChange(m); ok {
			set(name, owner)
		}
	}
	o.lapse = func() {
		for name := range owners {
			set(name, "")
		}
	}
	return s.stand(o, "RemoveMatch", match.Rule())
}

// WhenGone calls gone once, when a unique name has left the bus, or the bus is lost.
func (s *Session) WhenGone(name string, gone func()) {
	var cancel func()
	end := sync.OnceFunc(func() {
		cancel()
		gone()
	})
	cancel = s.WatchName(name, func(owner string) {
		if owner == "" {
			end()
		}
	})
	s.Call(Daemon(), "GetNameOwner", func(_ []any, err error) {
		if err != nil { // it went before the watch began
			end()
		}
	}, name)
}
