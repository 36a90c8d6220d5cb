package bus

import (
	"sync/atomic"

	"github.com/godbus/dbus/v5"
)

// discarded is no type of message, so godbus neither handles nor sends one that has it.
const discarded dbus.Type = 0

// link is one connection of a Session, with the hooks that keep it in order.
//
// godbus starts a goroutine for every incoming call. So its reader waits here for
// the session's turn, which a call keeps until its answer is written. Calls thus
// run one at a time, and a flood waits in the bus.
type link struct {
	session *Session
	socket  *socket
	conn    *dbus.Conn

	serial atomic.Uint32
	answer atomic.Uint32 // the serial whose sending ends the turn
	// These belong to the turn.
	unwanted bool   // the caller asked for no answer
	called   uint32 // the serial of the last call sent
}

func (s *Session) dial() (l *link, err error) {
	l = &link{session: s}
	l.conn, l.socket, err = dial(s.ended, dbus.WithSerialGenerator(l), dbus.WithSignalHandler(SignalFunc(s.signal)),
		dbus.WithIncomingInterceptor(l.incoming), dbus.WithOutgoingInterceptor(l.outgoing))
	return l, err
}

func (l *link) incoming(m *dbus.Message) {
	s := l.session
	if s.link.Load() == l {
		l.socket.flush(s.ended) // calls are taken no faster than the bus takes their answers
	}
	if m.Type == dbus.TypeSignal {
		return
	}
	if !s.takeTurn() {
		m.Type = discarded
		return
	}
	if m.Type == dbus.TypeMethodCall {
		// Without an answer nothing would tell when the call is over.
		l.unwanted = m.Flags&dbus.FlagNoReplyExpected != 0
		m.Flags &^= dbus.FlagNoReplyExpected
		l.checkTypes(m)
		return
	}
	defer s.endTurn()
	serial := header[uint32](m, dbus.FieldReplySerial)
	if reply := s.replies[serial]; reply != nil {
		delete(s.replies, serial)
		if m.Type == dbus.TypeError {
			reply(nil, dbus.Error{Name: header[string](m, dbus.FieldErrorName), Body: m.Body})
		} else {
			reply(m.Body, nil)
		}
	}
}

func (l *link) outgoing(m *dbus.Message) {
	switch m.Type {
	case dbus.TypeMethodCall:
		l.called = m.Serial()
	case dbus.TypeMethodReply, dbus.TypeError:
		l.answer.Store(m.Serial())
		if l.unwanted {
			m.Type = discarded
		}
	}
}

// GetSerial numbers a message. 0 is no serial.
func (l *link) GetSerial() uint32 {
	if serial := l.serial.Add(1); serial != 0 {
		return serial
	}
	return l.serial.Add(1)
}

// RetireSerial is godbus's word that a message was written, or never will be.
func (l *link) RetireSerial(serial uint32) {
	if serial != 0 && l.answer.CompareAndSwap(serial, 0) {
		l.session.endTurn()
	}
}

func header[T any](m *dbus.Message, field dbus.HeaderField) T {
	value, _ := m.Headers[field].Value().(T)
	return value
}
