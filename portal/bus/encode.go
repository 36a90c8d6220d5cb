package bus

import (
	"bytes"
	"encoding/binary"
	"reflect"

	"github.com/godbus/dbus/v5"

	"mochi/assets/plain"
)

// Offsets in a message's header.
const (
	typeAt       = 1
	bodyLengthAt = 4
	serialAt     = 8
)

// Emitter sends one kind of signal, from one goroutine at a time, and allocates
// nothing. With godbus 5.2's Emit the two signals of a blink take 956 allocations
// and 25 KiB, where the goal at rest is none.
type Emitter struct {
	session *Session
	frame   []byte
	body    int // where it starts
}

// Field is an entry of an "a{sv}". Its value is a string, an int or a bool.
type Field struct {
	Key   string
	Value reflect.Value
}

// NewEmitter prepares a signal with arguments of the same types as the samples.
func (s *Session) NewEmitter(from Target, member string, samples ...any) *Emitter {
	var frame bytes.Buffer
	_ = (&dbus.Message{Type: dbus.TypeSignal, Body: samples, Headers: map[dbus.HeaderField]dbus.Variant{
		dbus.FieldPath:      dbus.MakeVariant(from.Path),
		dbus.FieldInterface: dbus.MakeVariant(from.Interface),
		dbus.FieldMember:    dbus.MakeVariant(member),
		dbus.FieldSignature: dbus.MakeVariant(dbus.SignatureOf(samples...)),
	}}).EncodeTo(&frame, binary.LittleEndian) // fails only for a malformed name
	body := frame.Len() - int(binary.LittleEndian.Uint32(frame.Bytes()[bodyLengthAt:]))
	return &Emitter{s, frame.Bytes()[:body], body}
}

// Emit is Session.Emit for the arguments that were added since the last one.
func (e *Emitter) Emit() {
	if l := e.session.link.Load(); l != nil {
		binary.LittleEndian.PutUint32(e.frame[serialAt:], l.GetSerial())
		binary.LittleEndian.PutUint32(e.frame[bodyLengthAt:], uint32(len(e.frame)-e.body))
		_, _ = l.socket.Write(e.frame)
	}
	e.frame = e.frame[:e.body]
}

// String adds any text, made fit to send.
func (e *Emitter) String(s string) { addString(e, plain.Text(s)) }

// JSON adds JSON text as an "s". It is always fit to send.
func (e *Emitter) JSON(text []byte) { addString(e, text) }

func addString[T string | []byte](e *Emitter, text T) {
	e.uint32(uint32(len(text)))
	e.frame = append(append(e.frame, text...), 0)
}

// Dict adds an "a{sv}".
func (e *Emitter) Dict(fields []Field) {
	e.uint32(0)
	length := len(e.frame) - 4
	e.align(8)
	start := len(e.frame)
	for _, field := range fields {
		e.align(8)
		e.String(field.Key)
		switch value := field.Value; value.Kind() {
		case reflect.Int:
			e.frame = append(e.frame, 1, 'i', 0)
			e.uint32(uint32(value.Int()))
		case reflect.Bool:
			e.frame = append(e.frame, 1, 'b', 0)
			if e.uint32(0); value.Bool() {
				e.frame[len(e.frame)-4] = 1
			}
		default:
			e.frame = append(e.frame, 1, 's', 0)
			e.String(value.String())
		}
	}
	binary.LittleEndian.PutUint32(e.frame[length:], uint32(len(e.frame)-start))
}

func (e *Emitter) uint32(n uint32) {
	e.align(4)
	e.frame = binary.LittleEndian.AppendUint32(e.frame, n)
}

func (e *Emitter) align(to int) {
	for len(e.frame)%to != 0 {
		e.frame = append(e.frame, 0)
	}
}
