// Package wltest is a scripted Wayland compositor for tests.
//
// It does what real compositors cannot be made to do on demand: touch, missing
// globals, protocol errors, withheld buffers and frames, and Hyprland's quirks
// without a GPU. It serves a real socket, so the client can be a package under
// test or the whole program. A client that breaks the protocol, or writes to a
// buffer that the server holds, fails the test.
//
// Every method first handles the requests that have arrived, and has sent its
// events when it returns.
package wltest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"mochi/wl/wire"
)

// T is the part of testing.TB that a Server needs.
type T interface {
	Cleanup(func())
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Flavor says whose globals and quirks a Server has.
type Flavor int

// The flavors.
const (
	Sway     Flavor = iota // 1.10
	OldSway                // 1.7
	Hyprland               // 0.55, on an empty workspace
	KWin                   // 6.3
)

func (f Flavor) String() string { return [...]string{"sway", "old sway", "Hyprland", "KWin"}[f] }

// Options shape a Server. The zero value is sway with one 1280x720 output.
type Options struct {
	Flavor  Flavor
	Outputs []Output
	// Versions overrides the version of a global. Version 0 leaves it out.
	Versions map[string]uint32
	// Keymap is an XKB keymap. Without one, keys are plain evdev codes.
	Keymap string
	// ManualFrames makes frame callbacks wait for Frame, and not come at 60 Hz.
	ManualFrames bool
	// GrabEnters gives a grabbing popup the pointer as it is mapped, with a motion in its parent's
	// coordinates, like Hyprland 0.57.
	GrabEnters bool
}

// Server is a running compositor. It is safe for concurrent use.
type Server struct {
	t        T
	options  Options
	socket   string
	listener int
	nudge    int // an eventfd that interrupts the poll
	ended    chan struct{}

	mu       sync.Mutex
	stopped  bool
	frozen   bool
	clients  []*client
	globals  []*global
	serial   uint32
	requests map[string]int
	events   map[string]int

	scene
	seat
	foreignWindow
}

// Start runs a server until the test ends.
func Start(t T, options Options) *Server {
	folder, err := os.MkdirTemp("", "wltest") // short, as a socket's path must be
	if err != nil {
		t.Fatalf("wltest: %v", err)
	}
	t.Cleanup(func() { os.RemoveAll(folder) })
	s := &Server{
		t: t, options: options, socket: filepath.Join(folder, "wayland"), ended: make(chan struct{}),
		requests: map[string]int{}, events: map[string]int{},
	}
	if err := s.listen(); err != nil {
		t.Fatalf("wltest: %v", err)
	}
	s.offerGlobals()
	go s.serve()
	t.Cleanup(s.stop)
	return s
}

func (s *Server) listen() (err error) {
	if s.nudge, err = unix.Eventfd(0, unix.EFD_CLOEXEC|unix.EFD_NONBLOCK); err != nil {
		return err
	}
	if s.listener, err = unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0); err != nil {
		return err
	}
	// The program under test may run as another user.
	return errors.Join(unix.Bind(s.listener, &unix.SockaddrUnix{Name: s.socket}), unix.Listen(s.listener, 8),
		os.Chmod(filepath.Dir(s.socket), 0o711), os.Chmod(s.socket, 0o666))
}

// Socket gives the value for WAYLAND_DISPLAY.
func (s *Server) Socket() string { return s.socket }

func (s *Server) serve() {
	defer close(s.ended)
	const framePeriod = time.Second / 60
	var framed time.Time
	for {
		s.mu.Lock()
		if s.stopped {
			s.mu.Unlock()
			return
		}
		polls, timeout := []unix.PollFd{{Fd: int32(s.nudge), Events: unix.POLLIN}}, -1
		if !s.frozen {
			s.drain()
			if !s.options.ManualFrames {
				if time.Since(framed) >= framePeriod {
					framed = time.Now()
					s.frame()
				}
				timeout = int(framePeriod.Milliseconds())
			}
			s.flush()
			polls = append(polls, unix.PollFd{Fd: int32(s.listener), Events: unix.POLLIN})
			for _, c := range s.clients {
				polls = append(polls, unix.PollFd{Fd: int32(c.conn.Fd()), Events: unix.POLLIN})
			}
		}
		s.mu.Unlock()
		_, _ = unix.Poll(polls, timeout) // whatever ended it, look again
		_, _ = unix.Read(s.nudge, make([]byte, 8))
	}
}

func (s *Server) interrupt() { _, _ = unix.Write(s.nudge, []byte{1, 0, 0, 0, 0, 0, 0, 0}) }

func (s *Server) stop() {
	s.Disconnect()
	s.do(func() { s.stopped = true })
	s.interrupt()
	<-s.ended
	s.Disconnect()
	unix.Close(s.listener)
	unix.Close(s.nudge)
}

func (s *Server) do(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drain()
	f()
	s.flush()
}

func (s *Server) drain() {
	for {
		fd, _, err := unix.Accept4(s.listener, unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK)
		if err != nil {
			break
		}
		s.clients = append(s.clients, newClient(s, wire.NewConn(fd)))
		s.interrupt()
	}
	for _, c := range s.clients {
		for more := true; more; {
			more = c.conn.Read()
			for m := c.conn.Next(); m != nil; m = c.conn.Next() {
				c.receive(m)
			}
		}
	}
}

func (s *Server) flush() {
	for _, c := range slices.Clone(s.clients) {
		// Asked first: a Flush to a client that has gone takes its unread sync for an error event.
		if err := c.conn.Err(); errors.Is(err, wire.ErrMalformed) {
			s.fault("%v", err)
		}
		if _, err := c.conn.Flush(); err != nil {
			s.drop(c)
		}
	}
}

func (s *Server) drop(c *client) {
	s.clients = slices.DeleteFunc(s.clients, func(other *client) bool { return other == c })
	// Another goroutine may be polling the socket, which would keep it open.
	_ = unix.Shutdown(c.conn.Fd(), unix.SHUT_RDWR)
	c.conn.Close()
	c.gone = true
	for _, r := range c.objects {
		r.destroy()
	}
}

func (s *Server) fault(format string, args ...any) {
	s.t.Errorf("wltest: the client is at fault: %s", fmt.Sprintf(format, args...))
}

func (s *Server) nextSerial() uint32 {
	s.serial++
	return s.serial
}

// Sync handles the requests that have arrived.
func (s *Server) Sync() { s.do(func() {}) }

// Freeze stops or resumes the server's own goroutine. A frozen server acts
// only when one of its methods is called.
func (s *Server) Freeze(frozen bool) {
	s.do(func() { s.frozen = frozen })
	s.interrupt()
}

// Disconnect hangs up on every client.
func (s *Server) Disconnect() { s.do(s.dropAll) }

func (s *Server) dropAll() {
	s.flush()
	for len(s.clients) > 0 {
		s.drop(s.clients[0])
	}
}

// PostError sends every client a protocol error, and hangs up.
func (s *Server) PostError(code uint32, message string) {
	s.do(func() {
		for _, c := range s.clients {
			c.display.send("error", c.display, code, message)
		}
		s.dropAll()
	})
}

// Objects counts the clients' live objects by interface.
func (s *Server) Objects() map[string]int {
	count := map[string]int{}
	s.do(func() {
		for _, c := range s.clients {
			for _, r := range c.objects {
				count[r.kind.Name]++
			}
		}
	})
	return count
}

// Traffic counts the messages since it was last called, by names such as
// "wl_surface.commit".
func (s *Server) Traffic() (requests, events map[string]int) {
	s.do(func() {
		requests, events = s.requests, s.events
		s.requests, s.events = map[string]int{}, map[string]int{}
	})
	return requests, events
}
