package bus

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
)

// A bus that refuses is tried again after a pause, which doubles from
// firstPause up to lastPause. After that only a new socket file prompts a try.
const (
	firstPause = 50 * time.Millisecond
	lastPause  = 7 * time.Second
)

func missing(cause error) error {
	return fmt.Errorf("no session bus (%w); running without commands, tray and notifications", cause)
}

// connector is the goroutine that dials, and dials again.
type connector struct {
	session *Session
	sockets []string
	folders *os.File // inotify on the sockets' folders, while there is no bus
	warned  bool
}

func (c *connector) run(ctx context.Context) {
	s := c.session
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
			s.inTurn(func() { s.Warn(err) })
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
	s := c.session
	l, err := s.dial(ctx, c.sockets)
	if err != nil {
		return missing(err)
	}
	c.unwatch()
	c.warned = false
	s.inTurn(func() { s.connected(l) })
	<-l.conn.Context().Done()
	s.inTurn(s.disconnected)
	return errors.New("the session bus has gone; running without commands, tray and notifications until it returns")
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
