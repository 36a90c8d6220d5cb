// Package bus opens the program's one connection to the session bus, which the
// other packages of portal share.
package bus

import (
	"errors"
	"maps"
	"time"

	"mochi/portal/internal/session"
	"mochi/portal/internal/wire"
)

// surveyTimeout is how long Survey waits for the bus.
const surveyTimeout = 5 * time.Second

// Session is the connection, or the wait for one. With no bus it is inert, and
// what was built on it is restored when the bus comes back.
type Session session.Session // not an alias, so that its methods stay inside portal

// Open returns at once, and connects in the background. It tells warn, on the
// session's goroutine, when the bus is missing or lost.
func Open(warn func(error)) *Session { return (*Session)(session.Open(warn)) }

// Close lets the reply to a call in progress out, and leaves the bus.
func (s *Session) Close() { (*session.Session)(s).Close() }

// Survey tells which of the names have an owner. It starts no service, and may
// take a few seconds.
func Survey(names ...string) (owned map[string]bool, err error) {
	type answer struct {
		owned map[string]bool
		err   error
	}
	answers := make(chan answer, 1)
	finish := func(a answer) {
		select {
		case answers <- a:
		default:
		}
	}
	s := session.Open(func(err error) { finish(answer{err: err}) })
	defer s.Close()
	s.Do(func() {
		found := map[string]bool{}
		for _, name := range names {
			s.WatchName(name, func(owner string) { found[name] = owner != "" })
		}
		// The bus answers in order, and always owns its own name.
		s.WatchName(wire.BusName, func(string) { finish(answer{owned: maps.Clone(found)}) })
	})
	select {
	case a := <-answers:
		return a.owned, a.err
	case <-time.After(surveyTimeout):
		return nil, errors.New("the session bus does not answer")
	}
}
