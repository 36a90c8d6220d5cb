package config

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// settleTime joins the steps of one save into one reload.
	settleTime = 30 * time.Millisecond
	// absenceTime is how long the file must stay away to count as deleted. Vim,
	// git and stow remove it before they write the new one, and the defaults
	// must not flash up in between.
	absenceTime = time.Second
)

// Watcher notices saves of the config. It has no goroutine: wait until Fd is
// readable, then ask Changed.
//
// It watches each inode on the way to the file rather than the folders'
// contents, so while the file exists no neighbour wakes the program.
type Watcher struct {
	path                  string
	epoll, inotify, timer int
	watches               map[int32]watch
	writer                writerState
}

type writerState int

const (
	writerUnknown writerState = iota // the file is new to us
	writerBusy
	writerDone
)

// Watch starts watching path, which need not exist.
func Watch(path string) (*Watcher, error) {
	if !filepath.IsAbs(path) {
		dir, err := os.Getwd()
		if err != nil {
			return nil, fmt.Errorf("cannot watch %s: %w", path, err)
		}
		path = dir + "/" + path // not cleaned: ".." after a link leads elsewhere
	}
	w := &Watcher{path: path, epoll: -1, inotify: -1, timer: -1}
	if err := w.open(); err != nil {
		w.Close()
		if errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EMFILE) {
			err = errors.New("the fs.inotify limits are used up")
		}
		return nil, fmt.Errorf("cannot watch %s: %w; send SIGHUP to reload it", path, err)
	}
	return w, nil
}

func (w *Watcher) open() (err error) {
	if w.epoll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		return err
	}
	if w.inotify, err = unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC); err != nil {
		return err
	}
	if w.timer, err = unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC); err != nil {
		return err
	}
	for _, fd := range []int{w.inotify, w.timer} {
		if err := unix.EpollCtl(w.epoll, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN}); err != nil {
			return err
		}
	}
	_, err = w.followPath()
	return err
}

// Fd is readable while Changed has something to look at.
func (w *Watcher) Fd() int { return w.epoll }

// Changed takes in what has happened, and tells whether to load the file now.
// It never blocks.
func (w *Watcher) Changed() bool {
	touched := false
	delay := settleTime
	for {
		written, moved := w.readEvents()
		if !written && !moved {
			break
		}
		touched = true
		if moved {
			// At the watch limit, what could be watched still is.
			found, _ := w.followPath()
			w.writer, delay = writerUnknown, settleTime
			if !found {
				delay = absenceTime
			}
		}
	}
	if touched {
		// Fails only for a closed Watcher.
		_ = unix.TimerfdSettime(w.timer, 0, &unix.ItimerSpec{Value: unix.NsecToTimespec(int64(delay))}, nil)
		return false
	}
	var expirations [8]byte
	if n, _ := unix.Read(w.timer, expirations[:]); n <= 0 {
		return false
	}
	// If a writer is still at it, its close brings us back.
	return w.writer == writerDone || w.writer == writerUnknown && !isOpenForWriting(w.path)
}

// readEvents tells whether the file was written to, and whether the path may now lead elsewhere.
func (w *Watcher) readEvents() (written, moved bool) {
	var buffer [4096]byte
	for {
		n, _ := unix.Read(w.inotify, buffer[:])
		if n <= 0 {
			return written, moved
		}
		for events := buffer[:n]; len(events) >= unix.SizeofInotifyEvent; {
			watch, known := w.watches[int32(binary.NativeEndian.Uint32(events))]
			mask := binary.NativeEndian.Uint32(events[4:])
			end := unix.SizeofInotifyEvent + int(binary.NativeEndian.Uint32(events[12:]))
			name := strings.TrimRight(string(events[unix.SizeofInotifyEvent:end]), "\x00")
			events = events[end:]
			switch {
			case mask&unix.IN_Q_OVERFLOW != 0:
				moved = true
			case !known, name != "" && name != watch.awaited:
			case mask&unix.IN_MODIFY != 0:
				written, w.writer = true, writerBusy
			case mask&unix.IN_CLOSE_WRITE != 0:
				written, w.writer = true, writerDone
			default:
				moved = true
			}
		}
	}
}

// isOpenForWriting covers a writer that began before the file was watched: the
// kernel refuses a read lease while there is one. Where leases are not to be
// had (another's file, NFS), settleTime has to do.
func isOpenForWriting(path string) bool {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer unix.Close(fd) // ends the lease
	var fs unix.Statfs_t
	if unix.Fstatfs(fd, &fs) != nil || fs.Type == unix.NFS_SUPER_MAGIC {
		return false // NFS says EAGAIN whenever it holds no delegation
	}
	_, err = unix.FcntlInt(uintptr(fd), unix.F_SETLEASE, unix.F_RDLCK)
	return errors.Is(err, unix.EAGAIN)
}

// Close ends the watch.
func (w *Watcher) Close() {
	for _, fd := range []*int{&w.epoll, &w.inotify, &w.timer} {
		if *fd >= 0 {
			unix.Close(*fd)
			*fd = -1
		}
	}
}
