package wire

import (
	"encoding/binary"
	"fmt"
	"math"
)

const (
	headerSize = 8
	// maxMessage is the longest message that libwayland accepts.
	maxMessage = 4096
)

var order = binary.NativeEndian

// Fixed is Wayland's signed 24.8 number.
type Fixed int32

// FixedOf gives the Fixed nearest to v.
func FixedOf(v float64) Fixed { return Fixed(math.Round(v * 256)) }

// Floor gives the whole number at or below f.
func (f Fixed) Floor() int { return int(f >> 8) }

func padded(n int) int { return (n + 3) &^ 3 }

// Message is one incoming message, valid until the next is read. Its methods
// take the arguments in order; after a fault they give zeros and OK is false.
type Message struct {
	Object ID
	Opcode uint16
	body   []byte
	conn   *Conn
}

// OK reports whether everything read so far was well formed.
func (m *Message) OK() bool { return m.conn.err == nil }

func (m *Message) malformed(what string) {
	m.body = nil
	m.conn.Fail(fmt.Errorf("%w: %s in message %d of object %d", ErrMalformed, what, m.Opcode, m.Object))
}

// Uint takes an unsigned argument.
func (m *Message) Uint() uint32 {
	if len(m.body) < 4 {
		m.malformed("missing argument")
		return 0
	}
	v := order.Uint32(m.body)
	m.body = m.body[4:]
	return v
}

// Int takes a signed argument.
func (m *Message) Int() int32 { return int32(m.Uint()) }

// Fixed takes a fixed-point argument.
func (m *Message) Fixed() Fixed { return Fixed(m.Uint()) }

// ID takes an object argument; 0 is null.
func (m *Message) ID() ID { return ID(m.Uint()) }

// Array takes an array argument, which lives only as long as m.
func (m *Message) Array() []byte {
	n := m.Uint()
	if uint64(n) > uint64(len(m.body)) {
		m.malformed("overlong array")
		return nil
	}
	v := m.body[:n:n]
	m.body = m.body[padded(int(n)):]
	return v
}

// Text takes a string argument; null is empty.
func (m *Message) Text() string {
	v := m.Array()
	if len(v) == 0 {
		return ""
	}
	if v[len(v)-1] != 0 {
		m.malformed("unterminated string")
		return ""
	}
	return string(v[:len(v)-1])
}

// FD takes a file descriptor, which the caller must close.
func (m *Message) FD() int {
	c := m.conn
	if len(c.fdsIn) == 0 {
		m.malformed("missing file descriptor")
		return -1
	}
	fd := c.fdsIn[0]
	c.fdsIn = c.fdsIn[:copy(c.fdsIn, c.fdsIn[1:])]
	return fd
}

// Next gives the next whole message that Read has brought in, or nil.
func (c *Conn) Next() *Message {
	data := c.in[c.inStart:c.inEnd]
	if c.err != nil || len(data) < headerSize {
		return nil
	}
	word := order.Uint32(data[4:])
	size := int(word >> 16)
	c.message = Message{Object: ID(order.Uint32(data)), Opcode: uint16(word), conn: c}
	if size < headerSize || size%4 != 0 || size > maxMessage {
		c.message.malformed("impossible length")
		return nil
	}
	if len(data) < size {
		return nil
	}
	c.message.body = data[headerSize:size]
	c.inStart += size
	return &c.message
}

// Begin starts an outgoing message. Its arguments follow, and then End.
func (c *Conn) Begin(object ID, opcode uint16) {
	c.begun, c.opcode = len(c.out), opcode
	c.PutUint(uint32(object))
	c.PutUint(0)
}

// End queues the message for Flush.
func (c *Conn) End() {
	size := len(c.out) - c.begun
	switch {
	case size > maxMessage:
		c.Fail(fmt.Errorf("%w: %d bytes to send, where the limit is %d", ErrMalformed, size, maxMessage))
	case len(c.out) > maxQueued:
		c.Fail(ErrStalled)
	}
	if c.err != nil {
		c.out = c.out[:0]
		return
	}
	order.PutUint32(c.out[c.begun+4:], uint32(size)<<16|uint32(c.opcode))
}

// PutUint adds an unsigned argument.
func (c *Conn) PutUint(v uint32) { c.out = order.AppendUint32(c.out, v) }

// PutArray adds an array argument.
func (c *Conn) PutArray(v []byte) {
	c.PutUint(uint32(len(v)))
	c.out = append(c.out, v...)
	c.putZeros(padded(len(v)) - len(v))
}

// PutText adds a string argument.
func (c *Conn) PutText(v string) {
	c.PutUint(uint32(len(v) + 1))
	c.out = append(c.out, v...)
	c.putZeros(padded(len(v)+1) - len(v))
}

func (c *Conn) putZeros(n int) { c.out = append(c.out, "\x00\x00\x00\x00"[:n]...) }
