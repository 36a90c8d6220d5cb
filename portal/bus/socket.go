package bus

import (
	"bufio"
	"context"
	"net"
	"sync"
	"syscall"
	"unsafe"

	"github.com/godbus/dbus/v5"
	"golang.org/x/sys/unix"
)

// maxBacklog is how many unsent bytes may wait before signals are dropped.
const maxBacklog = 256 << 10

// socket is a connection whose writes never block, so that the loop can send its
// own signals, those of an Emitter. With godbus's own, a hung bus would hang the loop.
type socket struct {
	*net.UnixConn
	in  *bufio.Reader
	raw syscall.RawConn

	mu      sync.Mutex
	backlog []byte        // what the kernel has not taken yet
	drained chan struct{} // closed when the backlog is out; nil with no backlog

	write     func(fd uintptr) // made once: a closure would be an allocation a message
	unwritten []byte           // its argument and its result
}

func newSocket(conn *net.UnixConn) *socket {
	s := &socket{UnixConn: conn, in: bufio.NewReaderSize(conn, 1024)}
	s.raw, _ = conn.SyscallConn() // fails only for a nil connection
	s.write = func(fd uintptr) {
		// The system call is raw because an ordinary one wakes the runtime's monitor thread.
		n, _, errno := unix.RawSyscall(unix.SYS_WRITE, fd, uintptr(unsafe.Pointer(&s.unwritten[0])), uintptr(len(s.unwritten)))
		if errno == 0 {
			s.unwritten = s.unwritten[n:]
		}
	}
	return s
}

// Read is buffered, since godbus reads a header a few bytes at a time.
func (s *socket) Read(p []byte) (int, error) { return s.in.Read(p) }

// Write takes one whole message. It never fails: Read reports a dead bus.
func (s *socket) Write(frame []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.backlog) > maxBacklog && dbus.Type(frame[typeAt]) == dbus.TypeSignal {
		return len(frame), nil
	}
	s.unwritten = frame
	if s.drained == nil {
		_ = s.raw.Control(s.write) // once closed, drain discards the frame
		if len(s.unwritten) > 0 {
			s.drained = make(chan struct{})
			go s.drain()
		}
	}
	s.backlog, s.unwritten = append(s.backlog, s.unwritten...), nil
	return len(frame), nil
}

func (s *socket) drain() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.backlog) > 0 {
		batch := s.backlog
		s.backlog = nil
		s.mu.Unlock()
		if _, err := s.UnixConn.Write(batch); err != nil {
			// Nothing may follow half a message. Reading can go on, to learn why.
			_ = s.CloseWrite()
		}
		s.mu.Lock()
	}
	close(s.drained)
	s.drained = nil
}

// flush waits until everything written is out, or the connection has failed.
func (s *socket) flush(ctx context.Context) {
	s.mu.Lock()
	drained := s.drained
	s.mu.Unlock()
	if drained != nil {
		select {
		case <-drained:
		case <-ctx.Done():
		}
	}
}
