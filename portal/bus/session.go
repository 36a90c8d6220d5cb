// Package bus is the program's one connection to the session bus, which the
// other packages of portal share. It adds to godbus what a long run needs.
//
// A Session runs its callbacks and exported methods in turn, in the order of
// arrival, so the peers built on it need no locks. What they export, own, watch
// and subscribe to outlives the connection, and is restored when the bus comes back.
//
// Do, Close and the Emits may be called from any goroutine. The other methods
// need the turn: call them from a callback, or through Do.
package bus

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"
)

// closeGrace is how long Close waits for a busy handler or a hung bus.
const closeGrace = time.Second

var errNoBus = errors.New("no session bus")

// Session is the connection, or the wait for one. With no bus it is inert.
type Session struct {
	// Warn passes on something that the user should know.
	Warn func(error)

	connecting sync.Once
	link       atomic.Pointer[link]
	ended      context.Context
	hangUp     func()

	mu     sync.Mutex
	posted []func()

	// turn is full while a callback runs or a call is unanswered.
	turn    chan struct{}
	replies map[uint32]func([]any, error)
	objects map[dbus.ObjectPath]Interface
	orders  []*order
}

// Open is New and Connect.
func Open(warn func(error)) *Session {
	s := New(warn)
	s.Connect()
	return s
}

// New gives a session that waits for Connect. It tells warn when the bus is missing or lost.
func New(warn func(error)) *Session {
	s := &Session{
		Warn:    warn,
		turn:    make(chan struct{}, 1),
		replies: map[uint32]func([]any, error){},
		objects: map[dbus.ObjectPath]Interface{},
	}
	s.ended, s.hangUp = context.WithCancel(context.Background())
	return s
}

// Connect returns at once, and connects in the background. Only the first call counts.
func (s *Session) Connect() { s.connecting.Do(func() { go s.stayConnected() }) }

// Close lets the reply to a call in progress out, and leaves the bus.
func (s *Session) Close() {
	grace, cancel := context.WithTimeout(s.ended, closeGrace)
	defer cancel()
	select {
	case s.turn <- struct{}{}: // and kept, so that nothing runs any more
	case <-grace.Done():
	}
	if l := s.link.Load(); l != nil {
		l.socket.flush(grace)
		defer l.socket.Close()
	}
	s.hangUp()
}

// Do runs f in its turn, after what was posted before. It never blocks.
func (s *Session) Do(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.posted = append(s.posted, f); len(s.posted) == 1 {
		go s.inTurn(func() {})
	}
}

// Emit sends a signal. It never blocks: with no bus, or one that has hung for
// long, the signal is dropped.
func (s *Session) Emit(from Target, member string, args ...any) {
	if l := s.link.Load(); l != nil {
		_ = l.conn.Emit(from.Path, from.Interface+"."+member, args...)
	}
}

// Call calls a method, and gives the outcome to reply unless that is nil. It
// never starts the service that it is addressed to.
func (s *Session) Call(to Target, member string, reply func(results []any, err error), args ...any) {
	l := s.link.Load()
	if l != nil {
		to.On(l.conn).Go(to.Interface+"."+member, dbus.FlagNoAutoStart, nil, args...)
	}
	switch {
	case reply == nil:
	case l == nil:
		reply(nil, errNoBus)
	default:
		// godbus's own channel would lose the reply's place among the signals.
		s.replies[l.called] = reply
	}
}

// takeTurn waits for the turn, and reports false if the session ended first.
// What was posted runs first, since a call must see the effect of an earlier Do.
func (s *Session) takeTurn() bool {
	select {
	case s.turn <- struct{}{}:
	case <-s.ended.Done():
	}
	if s.ended.Err() != nil {
		return false
	}
	s.mu.Lock()
	posted := s.posted
	s.posted = nil
	s.mu.Unlock()
	for _, f := range posted {
		f()
	}
	return true
}

func (s *Session) endTurn() { <-s.turn }

func (s *Session) inTurn(f func()) {
	if s.takeTurn() {
		defer s.endTurn()
		f()
	}
}
