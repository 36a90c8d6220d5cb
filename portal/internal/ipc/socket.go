package ipc

import (
	"fmt"
	"io"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Socket is a non-blocking Unix stream socket. It can be connected again after Close.
type Socket struct {
	poller   *Poller
	path     string
	address  unix.RawSockaddrUnix
	fd       int
	enrolled bool // in the poller's set
	chunk    []byte
}

// Socket gives an unconnected socket for the given path.
func (p *Poller) Socket(path string) *Socket {
	s := &Socket{poller: p, path: path, fd: -1}
	s.address.Family = unix.AF_UNIX
	// The element type of Path differs by architecture.
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&s.address.Path)), len(s.address.Path)), path)
	return s
}

// Connect never waits: a compositor with a full backlog is an error.
func (s *Socket) Connect() error {
	s.Close()
	if len(s.path) >= len(s.address.Path) {
		return fmt.Errorf("connecting to %q: %w", s.path, unix.ENAMETOOLONG)
	}
	fd, _, errno := unix.RawSyscall(unix.SYS_SOCKET, unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if errno == 0 {
		s.fd = int(fd)
		_, _, errno = unix.RawSyscall(unix.SYS_CONNECT, fd, uintptr(unsafe.Pointer(&s.address)), unix.SizeofSockaddrUnix)
	}
	if errno != 0 {
		s.Close()
		return fmt.Errorf("connecting to %q: %w", s.path, errno)
	}
	return nil
}

// Close may be called on a socket that is not connected.
func (s *Socket) Close() {
	if s.fd >= 0 {
		_, _, _ = unix.RawSyscall(unix.SYS_CLOSE, uintptr(s.fd), 0, 0)
		s.fd, s.enrolled = -1, false
	}
}

// Send writes a request, which is short enough for the socket to take whole.
func (s *Socket) Send(request []byte) error {
	n, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(s.fd),
		uintptr(unsafe.Pointer(unsafe.SliceData(request))), uintptr(len(request)), unix.MSG_NOSIGNAL, 0, 0)
	switch {
	case errno != 0:
		return errno
	case int(n) < len(request):
		return io.ErrShortWrite
	}
	return nil
}

// readNow gives what has arrived, which may be nothing, or io.EOF.
func (s *Socket) readNow(into []byte) (int, error) {
	n, _, errno := unix.RawSyscall(unix.SYS_READ, uintptr(s.fd), uintptr(unsafe.Pointer(unsafe.SliceData(into))), uintptr(len(into)))
	switch {
	case errno == unix.EAGAIN, errno == unix.EINTR:
		return 0, nil
	case errno != 0:
		return 0, errno
	case n == 0:
		return 0, io.EOF
	}
	return int(n), nil
}

// Deadline is when an answer that is asked for now is too late.
func (s *Socket) Deadline() time.Time { return time.Now().Add(s.poller.Timeout) }

func (s *Socket) read(into []byte, deadline time.Time) (int, error) {
	for {
		switch n, err := s.readNow(into); {
		case n > 0 || err != nil:
			return n, err
		case s.poller.Stopped():
			return 0, os.ErrClosed
		case !time.Now().Before(deadline):
			return 0, errTimeout
		}
		s.poller.Wait(s, deadline)
	}
}

// arm asks for one wake-up only, so that a socket nobody waits for stays quiet.
func (s *Socket) arm() {
	operation := unix.EPOLL_CTL_ADD
	if s.enrolled {
		operation = unix.EPOLL_CTL_MOD
	}
	event := unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT}
	s.enrolled = unix.EpollCtl(s.poller.epoll, operation, s.fd, &event) == nil
}

// PeerPID is the process that listens on the socket, or 0 if that cannot be told.
func (s *Socket) PeerPID() int {
	peer, err := unix.GetsockoptUcred(s.fd, unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil {
		return 0
	}
	return int(peer.Pid)
}

// Drain passes what has arrived to feed, piece by piece, and sums up the News.
func (s *Socket) Drain(feed func([]byte) (News, error)) (News, error) {
	if s.chunk == nil {
		s.chunk = make([]byte, 4096)
	}
	var news News
	for range 256 { // an endless flood must not keep the caller from its other work
		n, err := s.readNow(s.chunk)
		if n == 0 {
			return news, err
		}
		more, err := feed(s.chunk[:n])
		clear(s.chunk[:n]) // events carry window titles
		if news = news.Then(more); err != nil {
			return news, err
		}
	}
	return news, nil
}
