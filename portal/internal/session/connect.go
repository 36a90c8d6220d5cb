package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"mochi/portal/internal/wire"
)

// A bus that refuses is tried again after a pause, which doubles from
// firstPause up to lastPause. After that only a new socket file prompts a try.
const (
	firstPause = 50 * time.Millisecond
	lastPause  = 7 * time.Second
)

// stayConnected starts connecting, and returns the function that ends it.
func (s *Session) stayConnected() (hangUp func()) {
	ctx, cancel := context.WithCancel(context.Background())
	sockets, err := wire.SessionSockets()
	if err != nil {
		s.Do(func() { s.Warn(missing(err)) })
		return cancel
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		(&connector{session: s, sockets: sockets}).run(ctx)
	}()
	return func() {
		cancel()
		<-done
	}
}

func missing(cause error) error {
	return fmt.Errorf("no session bus (%w); running without commands, tray and notifications", cause)
}

// connector is the goroutine that dials, reads, and dials again.
type connector struct {
	session *Session
	sockets []string
	folders *os.File // inotify on the sockets' folders, while there is no bus
	warned  bool
}

func (c *connector) run(ctx context.Context) {
	defer c.unwatch()
	pause := firstPause
	for {
		began := time.Now()
		err := c.attend(ctx)
		if ctx.Err() != nil {
			return
		}
		if time.Since(began) > lastPause {
			pause = firstPause
		}
		if !c.warned {
			c.warned = true
			c.session.deliver(func() { c.session.Warn(err) })
		}
		// The socket may appear before the watch does, or exist before it listens.
		absent := c.folders != nil && errors.Is(err, fs.ErrNotExist)
		c.watch()
		switch {
		case pause <= lastPause && !absent:
			select {
			case <-time.After(pause):
				pause *= 2
			case <-ctx.Done():
				return
			}
		case c.folders != nil && c.awaitSocket(ctx):
			pause = firstPause
		default:
			return
		}
	}
}

// attend serves one connection to its end, and says why there is none.
func (c *connector) attend(ctx context.Context) error {
	conn, err := wire.Dial(c.sockets)
	if err != nil {
		return missing(err)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, conn.Close)()
	if err := conn.Greet(); err != nil {
		return missing(err)
	}
	c.unwatch()
	c.warned = false

	s := c.session
	s.deliver(func() { s.connected(conn) })
	defer s.deliver(s.disconnected)
	for {
		m, err := conn.Read()
		if err != nil {
			return errors.New("the session bus has gone; running without commands, tray and notifications until it returns")
		}
		s.deliver(func() { s.handle(conn, m) })
	}
}

// watch starts to watch the folders of the sockets, where it can.
func (c *connector) watch() {
	if c.folders != nil {
		return
	}
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return
	}
	watched := false
	for _, socket := range c.sockets {
		if !strings.HasPrefix(socket, "@") {
			_, err := unix.InotifyAddWatch(fd, filepath.Dir(socket), unix.IN_CREATE|unix.IN_MOVED_TO)
			watched = watched || err == nil
		}
	}
	if !watched {
		unix.Close(fd)
		return
	}
	c.folders = os.NewFile(uintptr(fd), "inotify")
}

func (c *connector) unwatch() {
	if c.folders != nil {
		c.folders.Close()
		c.folders = nil
	}
}

// awaitSocket sleeps until a file named like one of the sockets appears.
func (c *connector) awaitSocket(ctx context.Context) bool {
	folders := c.folders
	defer context.AfterFunc(ctx, func() { folders.Close() })()
	events := make([]byte, 1024)
	for {
		n, err := folders.Read(events)
		if err != nil {
			return false
		}
		for _, socket := range c.sockets {
			// A false match costs one dial, so the events need no parsing.
			if bytes.Contains(events[:n], []byte(filepath.Base(socket)+"\x00")) {
				return true
			}
		}
	}
}
