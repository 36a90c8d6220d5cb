package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unsafe"

	"github.com/godbus/dbus/v5"
	"golang.org/x/sys/unix"
)

// maxBacklog is how many unsent bytes may wait before signals are dropped.
const maxBacklog = 256 << 10

var errBacklog = errors.New("the bus is not reading")

// Call sends a method call, and returns the serial that its reply will carry.
// It never starts the service that it is addressed to.
func (c *Conn) Call(to Target, member string, args ...any) (uint32, error) {
	return c.send(to.message(dbus.TypeMethodCall, member, args))
}

// Emit sends a signal, or drops it if the bus has stopped reading.
func (c *Conn) Emit(from Target, member string, args ...any) error {
	from.Name = ""
	_, err := c.send(from.message(dbus.TypeSignal, member, args))
	return err
}

// EmitEncoded is Emit for the signal that e holds. It allocates nothing.
func (c *Conn) EmitEncoded(e *Encoder) error {
	_, err := c.sendFrame(dbus.TypeSignal, e.finish())
	return err
}

// Reply answers a call with its results, or with err if that is not nil.
func (c *Conn) Reply(call *Message, results []any, err error) {
	if !call.wantsReply {
		return
	}
	if err == nil {
		if _, err = c.send(call.answer(dbus.TypeMethodReply, results)); err == nil {
			return
		}
	}
	name := "org.freedesktop.DBus.Error.Failed"
	if named, ok := errors.AsType[dbus.Error](err); ok {
		name = named.Name
	}
	m := call.answer(dbus.TypeError, []any{Text(err.Error())})
	m.Headers[dbus.FieldErrorName] = dbus.MakeVariant(name)
	_, _ = c.send(m) // always encodes
}

// Flush waits until everything sent is out, or the connection has failed.
func (c *Conn) Flush() {
	c.mu.Lock()
	drained := c.drained
	c.mu.Unlock()
	if drained != nil {
		<-drained
	}
}

// send reports only what is wrong with the message. Read reports a dead bus.
func (c *Conn) send(m *dbus.Message) (uint32, error) {
	if len(m.Body) > 0 {
		m.Headers[dbus.FieldSignature] = dbus.MakeVariant(dbus.SignatureOf(m.Body...))
	}
	var encoded bytes.Buffer
	if err := m.EncodeTo(&encoded, binary.LittleEndian); err != nil {
		return 0, err
	}
	return c.sendFrame(m.Type, encoded.Bytes())
}

func (c *Conn) sendFrame(kind dbus.Type, frame []byte) (uint32, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if kind == dbus.TypeSignal && len(c.backlog) > maxBacklog {
		return 0, errBacklog
	}
	c.serial = max(c.serial+1, 1) // 0 is no serial
	binary.LittleEndian.PutUint32(frame[serialAt:], c.serial)
	if c.drained == nil {
		if frame = frame[c.writeNow(frame):]; len(frame) > 0 {
			c.drained = make(chan struct{})
			go c.drain()
		}
	}
	c.backlog = append(c.backlog, frame...)
	return c.serial, nil
}

// writeNow writes what the socket takes without waiting. The system call is
// raw because an ordinary one wakes the runtime's monitor thread.
func (c *Conn) writeNow(frame []byte) (written int) {
	if c.write == nil {
		c.write = func(fd uintptr) {
			n, _, errno := unix.RawSyscall(unix.SYS_WRITE, fd, uintptr(unsafe.Pointer(&c.unwritten[0])), uintptr(len(c.unwritten)))
			if errno == 0 {
				c.unwritten = c.unwritten[n:]
			}
		}
	}
	c.unwritten = frame
	_ = c.raw.Control(c.write) // once closed, drain discards the frame
	written, c.unwritten = len(frame)-len(c.unwritten), nil
	return written
}

func (c *Conn) drain() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.backlog) > 0 {
		batch := c.backlog
		c.backlog = nil
		c.mu.Unlock()
		if _, err := c.socket.Write(batch); err != nil {
			// Nothing may follow half a message. Reading can go on, to learn why.
			_ = c.socket.CloseWrite()
		}
		c.mu.Lock()
	}
	close(c.drained)
	c.drained = nil
}
