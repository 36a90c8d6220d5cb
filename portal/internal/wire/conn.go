// Package wire is one connection to a message bus.
//
// It uses godbus as a codec only. A dbus.Conn starts a goroutine for every
// incoming call, which loses their order and lets a flood take any amount of
// memory, and its writes block for as long as the bus hangs.
package wire

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/godbus/dbus/v5"
)

// MaxBody is the largest message body, in bytes, that is read.
const MaxBody = 256 << 10

// Offsets in the fixed part of a message's header.
const (
	bodyLengthAt   = 4
	serialAt       = 8
	fieldsLengthAt = 12
	fixedLength    = 16
)

// Conn is a connection. One goroutine may read; any may send, without blocking.
type Conn struct {
	socket *net.UnixConn
	raw    syscall.RawConn
	in     *bufio.Reader

	mu      sync.Mutex
	serial  uint32
	backlog []byte        // what the socket has not taken yet
	drained chan struct{} // closed when the backlog is out; nil with no backlog

	write     func(fd uintptr) // made once: a closure would be an allocation a message
	unwritten []byte           // its argument and its result
}

// Dial connects to the first of the sockets that accepts. Greet comes next.
func Dial(sockets []string) (*Conn, error) {
	err := errors.New("no socket to connect to")
	for _, name := range sockets {
		var socket *net.UnixConn
		if socket, err = net.DialUnix("unix", nil, &net.UnixAddr{Name: name, Net: "unix"}); err != nil {
			if errno, ok := errors.AsType[syscall.Errno](err); ok {
				err = fmt.Errorf("%s: %w", name, errno)
			}
			continue
		}
		raw, err := socket.SyscallConn()
		if err != nil {
			socket.Close()
			return nil, err
		}
		return &Conn{socket: socket, raw: raw, in: bufio.NewReaderSize(socket, 1024)}, nil
	}
	return nil, err
}

// Greet authenticates and joins the bus. Close or a deadline interrupts it.
func (c *Conn) Greet() error {
	if _, err := fmt.Fprintf(c.socket, "\x00AUTH EXTERNAL %x\r\n", strconv.Itoa(os.Geteuid())); err != nil {
		return err
	}
	line, err := c.in.ReadSlice('\n')
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(line, []byte("OK ")) {
		return errors.New("the bus does not admit this user")
	}
	if _, err := io.WriteString(c.socket, "BEGIN\r\n"); err != nil {
		return err
	}
	if _, err := c.Call(Bus(), "Hello"); err != nil {
		return err
	}
	welcome, err := c.Read()
	if err != nil {
		return err
	}
	return welcome.Err()
}

// SetDeadline limits reading and writing. The zero time lifts the limit.
func (c *Conn) SetDeadline(t time.Time) {
	_ = c.socket.SetDeadline(t) // fails only once closed, which the next read reports
}

// Close ends the connection at once.
func (c *Conn) Close() { c.socket.Close() }

// Read waits for the next message. It first lets the backlog out, so that calls
// are taken no faster than the bus takes their replies.
func (c *Conn) Read() (*Message, error) {
	c.Flush()
	for {
		m, err := c.readFrame()
		if m != nil || err != nil {
			return m, err
		}
	}
}

// readFrame consumes one message, and returns nil if it cannot be decoded.
func (c *Conn) readFrame() (*Message, error) {
	fixed, err := c.in.Peek(fixedLength)
	if err != nil {
		return nil, err
	}
	var order binary.ByteOrder = binary.LittleEndian
	if fixed[0] == 'B' {
		order = binary.BigEndian
	}
	head := (fixedLength + int64(order.Uint32(fixed[fieldsLengthAt:])) + 7) &^ 7
	body := int64(order.Uint32(fixed[bodyLengthAt:]))
	if head > MaxBody {
		_, err := io.CopyN(io.Discard, c.in, head+body)
		return nil, err
	}

	oversized := body > MaxBody
	var frame []byte
	if oversized {
		// Zeros stand in for the body. They decode as empty values, which
		// leaves enough of a message to refuse it.
		const zeros = 256
		frame = make([]byte, head+zeros)
		if _, err = io.ReadFull(c.in, frame[:head]); err == nil {
			_, err = io.CopyN(io.Discard, c.in, body)
		}
		order.PutUint32(frame[bodyLengthAt:], zeros)
	} else {
		frame = make([]byte, head+body)
		_, err = io.ReadFull(c.in, frame)
	}
	if err != nil {
		return nil, err
	}
	decoded, err := dbus.DecodeMessage(bytes.NewReader(frame))
	if err != nil {
		return nil, nil
	}
	m := received(decoded)
	if oversized {
		m.Body, m.Oversized = nil, true
	}
	return m, nil
}
