package bus

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// A bus that refuses is tried again after a pause, which doubles from
// firstPause up to lastPause. After that only a new socket file prompts a try.
const (
	firstPause = 50 * time.Millisecond
	lastPause  = 7 * time.Second
)

// Missing says what a failure to connect means for Mochi.
func Missing(cause error) error {
	return fmt.Errorf("no session bus (%w); running without commands, tray and notifications", cause)
}

// stayConnected serves one connection after another, until the session ends.
func (s *Session) stayConnected() {
	l, err := s.dial()
	if err != nil {
		s.inTurn(func() { s.Warn(Missing(err)) })
		l = s.redial(firstPause)
	}
	for pause := firstPause; l != nil; l = s.redial(pause) {
		began := time.Now()
		s.inTurn(func() { s.connected(l) })
		<-l.conn.Context().Done()
		s.inTurn(s.disconnected)
		if pause *= 2; time.Since(began) > lastPause {
			pause = firstPause
		}
	}
}

// redial waits for the bus, and gives nil if the session ends first.
func (s *Session) redial(pause time.Duration) *link {
	sockets := sessionSockets()
	folders, err := fsnotify.NewWatcher()
	if err != nil {
		folders = &fsnotify.Watcher{} // the pauses may still find the bus
	} else {
		defer folders.Close()
	}
	for _, socket := range sockets {
		if err == nil && filepath.IsAbs(socket) {
			_ = folders.Add(filepath.Dir(socket))
		}
	}
	for retry := time.NewTimer(pause); ; {
		select {
		case event := <-folders.Events:
			if event.Has(fsnotify.Create) && slices.Contains(sockets, event.Name) {
				pause = firstPause // it can exist before it listens
				retry.Reset(0)
			}
		case <-folders.Errors: //nolint:errcheck // read only so that the watcher goes on
		case <-retry.C:
			if l, err := s.dial(); err == nil {
				return l
			}
			if pause *= 2; pause <= lastPause {
				retry.Reset(pause)
			}
		case <-s.ended.Done():
			return nil
		}
	}
}

func (s *Session) connected(l *link) {
	s.link.Store(l)
	for path, offered := range s.objects {
		l.export(path, offered)
	}
	for _, o := range slices.Clone(s.orders) {
		o.place()
	}
}

func (s *Session) disconnected() {
	s.link.Store(nil)
	s.Warn(errors.New("the session bus has gone; running without commands, tray and notifications until it returns"))
	for _, o := range slices.Clone(s.orders) {
		if o.lapse != nil {
			o.lapse()
		}
	}
	for serial, reply := range s.replies {
		delete(s.replies, serial)
		reply(nil, errNoBus)
	}
}
