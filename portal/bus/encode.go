package bus

import (
	"encoding/binary"

	"github.com/godbus/dbus/v5"
)

// Offsets in a message's header.
const (
	typeAt       = 1
	bodyLengthAt = 4
	serialAt     = 8
)

// EmitEncoded is Emit for the signal that e holds. It allocates nothing.
func (s *Session) EmitEncoded(e *Encoder) {
	if l := s.link.Load(); l != nil {
		_, _ = l.socket.Write(e.finish(l.GetSerial()))
	}
}

// Encoder builds a message in a buffer that it keeps. It is for a signal that is
// sent all day. With godbus 5.2's Emit the two signals of a blink take 956
// allocations and 25 KiB, where the goal at rest is none.
type Encoder struct {
	frame []byte
	body  int // where it starts
}

// BeginSignal starts a message afresh. The values that follow must fit the signature.
func (e *Encoder) BeginSignal(from Target, member, signature string) {
	const version = 1
	e.frame = append(e.frame[:0], 'l', byte(dbus.TypeSignal), byte(dbus.FlagNoAutoStart), version)
	e.uint32(0) // the body's length
	e.uint32(0) // the serial
	fields := e.BeginDict()
	e.field(dbus.FieldPath, "o")
	e.String(string(from.Path))
	e.field(dbus.FieldInterface, "s")
	e.String(from.Interface)
	e.field(dbus.FieldMember, "s")
	e.String(member)
	e.field(dbus.FieldSignature, "g")
	e.Signature(signature)
	e.EndDict(fields)
	e.align(8)
	e.body = len(e.frame)
}

func (e *Encoder) field(code dbus.HeaderField, signature string) {
	e.align(8)
	e.frame = append(e.frame, byte(code))
	e.Signature(signature)
}

// String adds any text, made fit to send.
func (e *Encoder) String(s string) {
	s = Text(s)
	e.uint32(uint32(len(s)))
	e.frame = append(append(e.frame, s...), 0)
}

// JSON adds JSON text as an "s". It is always fit to send.
func (e *Encoder) JSON(text []byte) {
	e.uint32(uint32(len(text)))
	e.frame = append(append(e.frame, text...), 0)
}

// Int adds an "i".
func (e *Encoder) Int(n int32) { e.uint32(uint32(n)) }

// Bool adds a "b".
func (e *Encoder) Bool(b bool) {
	if b {
		e.uint32(1)
	} else {
		e.uint32(0)
	}
}

// Signature adds a signature. One that is followed by its value is a variant.
func (e *Encoder) Signature(s string) {
	e.frame = append(append(append(e.frame, byte(len(s))), s...), 0)
}

// Dict marks an open dictionary.
type Dict struct{ length, start int }

// BeginDict opens a dictionary, whose entries each start with Key.
func (e *Encoder) BeginDict() Dict {
	e.uint32(0)
	length := len(e.frame) - 4
	e.align(8)
	return Dict{length, len(e.frame)}
}

// Key starts an entry.
func (e *Encoder) Key(key string) {
	e.align(8)
	e.String(key)
}

// EndDict closes a dictionary.
func (e *Encoder) EndDict(d Dict) {
	binary.LittleEndian.PutUint32(e.frame[d.length:], uint32(len(e.frame)-d.start))
}

func (e *Encoder) finish(serial uint32) []byte {
	binary.LittleEndian.PutUint32(e.frame[serialAt:], serial)
	binary.LittleEndian.PutUint32(e.frame[bodyLengthAt:], uint32(len(e.frame)-e.body))
	return e.frame
}

func (e *Encoder) uint32(n uint32) {
	e.align(4)
	e.frame = binary.LittleEndian.AppendUint32(e.frame, n)
}

func (e *Encoder) align(to int) {
	for len(e.frame)%to != 0 {
		e.frame = append(e.frame, 0)
	}
}
