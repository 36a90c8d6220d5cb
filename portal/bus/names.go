package bus

import (
	"slices"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

type claim struct {
	name   string
	queued func()
}

// Own takes a name until release is called. If somebody has it, the session
// queues for it and calls queued, unless that is nil.
func (s *Session) Own(name string, queued func()) (release func()) {
	c := &claim{name, queued}
	s.claims = append(s.claims, c)
	s.request(c)
	return func() {
		if remove(&s.claims, c) {
			s.Call(Daemon(), "ReleaseName", nil, name)
		}
	}
}

func (s *Session) request(c *claim) {
	s.Call(Daemon(), "RequestName", func(results []any, _ error) {
		if Arg[uint32](results, 0) == uint32(dbus.RequestNameReplyInQueue) && c.queued != nil {
			c.queued()
		}
	}, c.name, uint32(0))
}

type subscription struct {
	match  Match
	notify func(Signal)
}

// Subscribe asks the bus for the signals that match, until cancel is called.
// Anybody can address a signal to this connection, so notify must check the
// sender and the arguments.
func (s *Session) Subscribe(match Match, notify func(Signal)) (cancel func()) {
	sub := &subscription{match, notify}
	s.subscriptions = append(s.subscriptions, sub)
	s.addMatch(match)
	return func() {
		if remove(&s.subscriptions, sub) {
			s.Call(Daemon(), "RemoveMatch", nil, match.Rule())
		}
	}
}

func (s *Session) addMatch(match Match) {
	s.Call(Daemon(), "AddMatch", nil, match.Rule())
}

func (s *Session) signal(m Signal) {
	for _, sub := range slices.Clone(s.subscriptions) {
		if from := sub.match.From; from.Path == m.From.Path && from.Interface == m.From.Interface && sub.match.Member == m.Member {
			sub.notify(m)
		}
	}
}

// watch follows the owners of one name, or of every name under a namespace.
type watch struct {
	match     Match
	owners    map[string]string
	changed   func(name, owner string)
	cancelled bool
}

// WatchName calls changed with the unique name of each owner of a name, starting
// with the present one, and with "" when the owner or the bus goes.
func (s *Session) WatchName(name string, changed func(owner string)) (cancel func()) {
	return s.watch(OwnerChanges(name), func(_, owner string) { changed(owner) })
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

// WatchNamespace is WatchName for every name that starts with namespace and a dot.
func (s *Session) WatchNamespace(namespace string, changed func(name, owner string)) (cancel func()) {
	match := OwnerChanges("")
	match.Namespace = namespace
	return s.watch(match, changed)
}

func (s *Session) watch(match Match, changed func(name, owner string)) (cancel func()) {
	w := &watch{match: match, owners: map[string]string{}, changed: changed}
	s.watches = append(s.watches, w)
	unsubscribe := s.Subscribe(match, func(m Signal) {
		if name, owner, ok := m.OwnerChange(); ok && w.covers(name) {
			w.set(name, owner)
		}
	})
	s.survey(w)
	return func() {
		w.cancelled = true
		remove(&s.watches, w)
		unsubscribe()
	}
}

// survey finds the owners that were there before the subscription.
func (s *Session) survey(w *watch) {
	lookUp := func(name string) {
		s.Call(Daemon(), "GetNameOwner", func(results []any, err error) {
			if err == nil {
				w.set(name, Arg[string](results, 0))
			}
		}, name)
	}
	if w.match.Namespace == "" {
		lookUp(w.match.Arg0)
		return
	}
	s.Call(Daemon(), "ListNames", func(results []any, _ error) {
		for _, name := range Arg[[]string](results, 0) {
			if w.covers(name) {
				lookUp(name)
			}
		}
	})
}

func (w *watch) covers(name string) bool {
	if w.match.Namespace == "" {
		return name == w.match.Arg0
	}
	return strings.HasPrefix(name, w.match.Namespace+".")
}

func (w *watch) set(name, owner string) {
	if w.cancelled || w.owners[name] == owner {
		return
	}
	if owner == "" {
		delete(w.owners, name)
	} else {
		w.owners[name] = owner
	}
	w.changed(name, owner)
}

func remove[T comparable](list *[]T, item T) (found bool) {
	i := slices.Index(*list, item)
	if i >= 0 {
		*list = slices.Delete(*list, i, i+1)
	}
	return i >= 0
}
