// Package wire is the Wayland wire format over a Unix socket.
//
// A Conn belongs to one goroutine. It remembers its first error, so callers
// queue any number of requests and check once, at Flush or Dispatch. Only Wait
// and Roundtrip block. The rest uses raw system calls, because ordinary ones
// wake the Go runtime's monitor thread, and allocates only for strings.
package wire

import (
	"errors"
	"fmt"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The ways in which a connection ends, besides a *ProtocolError.
var (
	ErrClosed    = errors.New("the connection was closed")
	ErrMalformed = errors.New("malformed Wayland message")
	ErrStalled   = errors.New("the peer has stopped reading")
	ErrTimeout   = errors.New("no answer")
)

const (
	// maxQueued bounds the bytes that wait for a peer that does not read.
	maxQueued = 1 << 20
	// fdsPerCall is how many descriptors libwayland takes in one call.
	fdsPerCall = 28
	maxFDsIn   = 8 * fdsPerCall
)

// Conn is either end of a Wayland connection.
type Conn struct {
	fd  int
	err error

	out    []byte
	begun  int
	opcode uint16
	fdsOut []int

	in             [2 * maxMessage]byte
	inStart, inEnd int
	fdsIn          []int
	message        Message

	objects []entry // by id
	free    []ID
	adopted map[ID]*entry

	// The arguments of sendmsg and recvmsg live here so that no call allocates.
	header  unix.Msghdr
	vector  unix.Iovec
	control struct {
		unix.Cmsghdr
		fds [fdsPerCall]int32
	}
}

// NewConn takes over a connected socket.
func NewConn(fd int) *Conn {
	return &Conn{fd: fd, objects: make([]entry, displayID+1, 64), out: make([]byte, 0, maxMessage)}
}

// Dial connects to the socket at path.
func Dial(path string) (*Conn, error) {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.Connect(fd, &unix.SockaddrUnix{Name: path}); err != nil {
		unix.Close(fd)
		return nil, err
	}
	return NewConn(fd), nil
}

// Fd gives the socket, for polling.
func (c *Conn) Fd() int { return c.fd }

// Err gives the first error.
func (c *Conn) Err() error { return c.err }

// Fail ends the connection with err, unless it has already failed.
func (c *Conn) Fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Close releases the socket and any descriptors in transit.
func (c *Conn) Close() {
	if c.fd < 0 {
		return
	}
	c.Fail(ErrClosed)
	closeAll(c.fdsIn)
	closeAll(c.fdsOut)
	unix.Close(c.fd)
	c.fd, c.fdsIn, c.fdsOut = -1, nil, nil
}

func closeAll(fds []int) {
	for _, fd := range fds {
		unix.Close(fd)
	}
}

// PutFD adds a file descriptor argument. The caller keeps its own.
func (c *Conn) PutFD(fd int) {
	if c.err != nil {
		return
	}
	dup, _, errno := unix.RawSyscall(unix.SYS_FCNTL, uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if errno != 0 {
		c.Fail(fmt.Errorf("passing a file descriptor: %w", errno))
		return
	}
	c.fdsOut = append(c.fdsOut, int(dup))
}

func (c *Conn) transfer(call uintptr, data []byte, controlSize, flags int) (int, unix.Errno) {
	for {
		c.vector.Base = &data[0]
		c.vector.SetLen(len(data))
		c.header = unix.Msghdr{Iov: &c.vector, Iovlen: 1}
		if controlSize > 0 {
			c.header.Control = (*byte)(unsafe.Pointer(&c.control))
			c.header.SetControllen(controlSize)
		}
		n, _, errno := unix.RawSyscall(call, uintptr(c.fd), uintptr(unsafe.Pointer(&c.header)), uintptr(flags|unix.MSG_DONTWAIT))
		if errno != unix.EINTR {
			return int(n), errno
		}
	}
}

// Flush sends what is queued. If it is blocked, call it again once the socket
// is writable.
func (c *Conn) Flush() (blocked bool, err error) {
	for c.err == nil && len(c.out) > 0 {
		data, fds, controlSize := c.out, c.fdsOut, 0
		if len(fds) > fdsPerCall {
			// Descriptors may arrive before their message, but never after it.
			data, fds = data[:1], fds[:fdsPerCall]
		}
		if len(fds) > 0 {
			c.control.Level, c.control.Type = unix.SOL_SOCKET, unix.SCM_RIGHTS
			c.control.SetLen(unix.CmsgLen(4 * len(fds)))
			for i, fd := range fds {
				c.control.fds[i] = int32(fd)
			}
			controlSize = unix.CmsgSpace(4 * len(fds))
		}
		n, errno := c.transfer(unix.SYS_SENDMSG, data, controlSize, unix.MSG_NOSIGNAL)
		switch errno {
		case 0:
			closeAll(fds)
			c.fdsOut = c.fdsOut[:copy(c.fdsOut, c.fdsOut[len(fds):])]
			c.out = c.out[:copy(c.out, c.out[n:])]
		case unix.EAGAIN:
			return true, nil
		case unix.EPIPE, unix.ECONNRESET:
			c.findLastWords()
			c.Fail(ErrClosed)
		default:
			c.Fail(fmt.Errorf("sending: %w", errno))
		}
	}
	return false, c.err
}

// Read brings in what has arrived, for Next, and reports whether more may be waiting.
func (c *Conn) Read() (more bool) {
	if c.err != nil {
		return false
	}
	c.inEnd = copy(c.in[:], c.in[c.inStart:c.inEnd])
	c.inStart = 0
	room := c.in[c.inEnd:]
	if len(room) == 0 {
		return true
	}
	n, errno := c.transfer(unix.SYS_RECVMSG, room, int(unsafe.Sizeof(c.control)), unix.MSG_CMSG_CLOEXEC)
	switch {
	case errno == unix.EAGAIN:
	case errno == unix.ECONNRESET, errno == 0 && n == 0:
		c.Fail(ErrClosed)
	case errno != 0:
		c.Fail(fmt.Errorf("receiving: %w", errno))
	default:
		c.inEnd += n
		// The kernel also cuts a read short where descriptors are attached.
		return c.takeFDs() || n == len(room)
	}
	return false
}

func (c *Conn) takeFDs() bool {
	if c.header.Controllen < unix.SizeofCmsghdr || c.control.Type != unix.SCM_RIGHTS {
		return false
	}
	count := (int(c.control.Len) - unix.CmsgLen(0)) / 4
	for _, fd := range c.control.fds[:count] {
		c.fdsIn = append(c.fdsIn, int(fd))
	}
	if c.header.Flags&unix.MSG_CTRUNC != 0 || len(c.fdsIn) > maxFDsIn {
		c.Fail(fmt.Errorf("%w: too many file descriptors", ErrMalformed))
	}
	return true
}

// Wait flushes, and blocks until something can be read. It gives ErrTimeout at
// the deadline, which leaves the connection usable.
func (c *Conn) Wait(deadline time.Time) error {
	for {
		blocked, err := c.Flush()
		if err != nil {
			return err
		}
		left := time.Until(deadline)
		if left <= 0 {
			return ErrTimeout
		}
		poll := []unix.PollFd{{Fd: int32(c.fd), Events: unix.POLLIN}}
		if blocked {
			poll[0].Events |= unix.POLLOUT
		}
		if _, err := unix.Poll(poll, int(left.Milliseconds())+1); err != nil && !errors.Is(err, unix.EINTR) {
			return fmt.Errorf("waiting: %w", err)
		}
		if poll[0].Revents&^unix.POLLOUT != 0 {
			return nil
		}
	}
}
