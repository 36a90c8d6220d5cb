// Package session is the connection to the session bus, as the peers' packages use it.
//
// A Session runs every callback on one goroutine, in the order of arrival, so
// the peers built on it need no locks. What they export, own, watch and
// subscribe to outlives the connection, and is restored when the bus comes back.
//
// Do, Close and the Emits may be called from any goroutine. The other methods belong
// to the session's own: call them from a callback, or through Do.
package session

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"mochi/portal/internal/wire"
)

// closeGrace is how long Close waits for a busy handler or a hung bus.
const closeGrace = time.Second

var errNoBus = errors.New("no session bus")

// Session is the connection, or the wait for one. With no bus it is inert.
type Session struct {
	warn func(error)
	conn atomic.Pointer[wire.Conn]

	mu     sync.Mutex
	posted []func()
	wake   chan struct{}

	// events is unbuffered, so that a flood waits in the bus and not here.
	events    chan func()
	closeOnce sync.Once
	closing   chan struct{}
	finished  chan struct{}
	hangUp    func()

	replies       map[uint32]func([]any, error)
	objects       map[dbus.ObjectPath][]Interface
	claims        []*claim
	subscriptions []*subscription
	watches       []*watch
}

// Open returns at once, and connects in the background. It tells warn, on the
// session's goroutine, when the bus is missing or lost.
func Open(warn func(error)) *Session {
	s := &Session{
		warn:     warn,
		wake:     make(chan struct{}, 1),
		events:   make(chan func()),
		closing:  make(chan struct{}),
		finished: make(chan struct{}),
		replies:  map[uint32]func([]any, error){},
		objects:  map[dbus.ObjectPath][]Interface{},
	}
	s.hangUp = s.stayConnected()
	go s.run()
	return s
}

// Close lets the reply to a call in progress out, and leaves the bus.
func (s *Session) Close() {
	s.closeOnce.Do(func() {
		close(s.closing)
		select {
		case <-s.finished:
		case <-time.After(closeGrace):
		}
		s.hangUp()
	})
}

// Do runs f on the session's goroutine, after what was posted before. It never blocks.
func (s *Session) Do(f func()) {
	s.mu.Lock()
	s.posted = append(s.posted, f)
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Warn passes on something that the user should know.
func (s *Session) Warn(err error) {
	if s.warn != nil {
		s.warn(err)
	}
}

// Emit sends a signal. It never blocks: with no bus, or one that has hung for
// long, the signal is dropped.
func (s *Session) Emit(from wire.Target, member string, args ...any) {
	if conn := s.conn.Load(); conn != nil {
		_ = conn.Emit(from, member, args...)
	}
}

// EmitEncoded is Emit for the signal that e holds.
func (s *Session) EmitEncoded(e *wire.Encoder) {
	if conn := s.conn.Load(); conn != nil {
		_ = conn.EmitEncoded(e)
	}
}

// Call calls a method, and gives the outcome to reply unless that is nil.
func (s *Session) Call(to wire.Target, member string, reply func(results []any, err error), args ...any) {
	serial, err := uint32(0), errNoBus
	if conn := s.conn.Load(); conn != nil {
		serial, err = conn.Call(to, member, args...)
	}
	switch {
	case reply == nil:
	case err != nil:
		reply(nil, err)
	default:
		s.replies[serial] = reply
	}
}

func (s *Session) run() {
	defer close(s.finished)
	for {
		select {
		case <-s.wake:
			s.runPosted()
		case event := <-s.events:
			s.runPosted() // a call must see the effect of an earlier Do
			event()
		case <-s.closing:
			if conn := s.conn.Load(); conn != nil {
				conn.Flush()
			}
			return
		}
	}
}

func (s *Session) runPosted() {
	s.mu.Lock()
	posted := s.posted
	s.posted = nil
	s.mu.Unlock()
	for _, f := range posted {
		f()
	}
}

// deliver hands an event to the session's goroutine, waiting until that is free.
func (s *Session) deliver(event func()) {
	select {
	case s.events <- event:
	case <-s.closing:
	}
}

func (s *Session) connected(conn *wire.Conn) {
	s.conn.Store(conn)
	for _, sub := range s.subscriptions {
		s.addMatch(sub.match)
	}
	// Names come before watches, whose callbacks may hand those names out.
	for _, c := range s.claims {
		s.request(c)
	}
	for _, w := range s.watches {
		s.survey(w)
	}
}

func (s *Session) disconnected() {
	s.conn.Store(nil)
	for _, w := range slices.Clone(s.watches) {
		for name := range w.owners {
			w.set(name, "")
		}
	}
	for serial, reply := range s.replies {
		delete(s.replies, serial)
		reply(nil, errNoBus)
	}
}

func (s *Session) handle(conn *wire.Conn, m *wire.Message) {
	switch m.Type {
	case dbus.TypeMethodCall:
		results, err := s.serve(m)
		conn.Reply(m, results, err)
	case dbus.TypeSignal:
		s.signal(m)
	default:
		if reply := s.replies[m.ReplyTo]; reply != nil {
			delete(s.replies, m.ReplyTo)
			reply(m.Body, m.Err())
		}
	}
}
