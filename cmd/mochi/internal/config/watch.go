package config

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// settleTime joins the steps of one save into one reload.
	settleTime = 30 * time.Millisecond
	// absenceTime is how long the file must stay away to count as deleted. Vim,
	// git and stow remove it before they write the new one.
	absenceTime = time.Second

	folderEvents = unix.IN_MOVE_SELF | unix.IN_DELETE_SELF
	// A rename over a file or link shows as IN_ATTRIB, since its link count falls.
	fileEvents    = folderEvents | unix.IN_ATTRIB | unix.IN_MODIFY | unix.IN_CLOSE_WRITE
	arrivalEvents = unix.IN_CREATE | unix.IN_MOVED_TO

	maxLinks = 40 // as in the kernel
)

// Watcher notices saves of the config. It is not fsnotify, which (in 1.10) does
// not tell when a writer closes, and wakes for every neighbour of the file.
type Watcher struct {
	path    string
	fd      int
	events  *os.File
	awaited map[int32]string // for each watch, the entry whose arrival matters
	writing bool
}

// Watch calls saved, on another goroutine, after each save of path, which need not exist.
func Watch(path string, saved func()) (*Watcher, error) {
	w, err := newWatcher(path)
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s: the fs.inotify limits are used up (%w); send SIGHUP to reload it", path, err)
	}
	go w.run(saved)
	return w, nil
}

func newWatcher(path string) (*Watcher, error) {
	if dir, _ := os.Getwd(); !filepath.IsAbs(path) {
		path = dir + "/" + path // not cleaned: ".." after a link leads elsewhere
	}
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return nil, err
	}
	w := &Watcher{path: path, fd: fd, events: os.NewFile(uintptr(fd), "inotify")}
	if err := w.followPath(); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// Close ends the watch.
func (w *Watcher) Close() { w.events.Close() }

func (w *Watcher) run(saved func()) {
	buffer := make([]byte, 1024)
	for {
		n, err := w.events.Read(buffer)
		var due time.Time
		switch timedOut := errors.Is(err, os.ErrDeadlineExceeded); {
		case timedOut && w.writing: // its close brings us back
		case timedOut && isOpenForWriting(w.path):
			due = time.Now().Add(absenceTime)
		case timedOut:
			saved()
		case err != nil:
			return
		case !w.take(buffer[:n]):
			continue
		default:
			due = time.Now().Add(settleTime)
			if _, err := os.Stat(w.path); err != nil {
				due = time.Now().Add(absenceTime)
			}
		}
		_ = w.events.SetReadDeadline(due) // after Close, the next read fails too
	}
}

// take tells whether any of the events concerns the file.
func (w *Watcher) take(events []byte) (concerned bool) {
	for len(events) > 0 {
		awaited, known := w.awaited[int32(binary.NativeEndian.Uint32(events))]
		mask := binary.NativeEndian.Uint32(events[4:])
		end := unix.SizeofInotifyEvent + int(binary.NativeEndian.Uint32(events[12:]))
		name := strings.TrimRight(string(events[unix.SizeofInotifyEvent:end]), "\x00")
		if events = events[end:]; mask != unix.IN_Q_OVERFLOW && (!known || name != "" && name != awaited) {
			continue
		}
		concerned, w.writing = true, mask == unix.IN_MODIFY
		if mask != unix.IN_MODIFY && mask != unix.IN_CLOSE_WRITE {
			_ = w.followPath() // at the watch limit, what could be watched still is
		}
	}
	return concerned
}

// followPath resolves the path as the kernel would, and watches every folder
// and link on the way, then the file or the place where the way ends.
func (w *Watcher) followPath() (err error) {
	for watch := range w.awaited {
		_, _ = unix.InotifyRmWatch(w.fd, uint32(watch)) // it may have gone with its inode
	}
	w.awaited = map[int32]string{}
	add := func(path string, events uint32, awaited string) {
		watch, failure := unix.InotifyAddWatch(w.fd, path, events|unix.IN_DONT_FOLLOW|unix.IN_MASK_ADD)
		if failure == nil {
			w.awaited[int32(watch)] = cmp.Or(awaited, w.awaited[int32(watch)])
		} else if errors.Is(failure, unix.ENOSPC) {
			err = failure
		}
	}
	dir, rest := "/", strings.Split(w.path, "/")
	for links := 0; len(rest) > 0 && links <= maxLinks; rest = rest[1:] {
		path := filepath.Join(dir, rest[0])
		if _, missing := os.Lstat(path); missing != nil {
			add(dir, arrivalEvents, rest[0])
			if len(rest) == 1 && dir != "/" { // a removed folder says nothing while a shell is still in it
				add(filepath.Dir(dir), arrivalEvents, filepath.Base(dir))
			}
		}
		// Watch first and look second, so that no change falls in between.
		add(path, folderEvents, "")
		switch info, missing := os.Lstat(path); {
		case missing != nil, info.Mode()&fs.ModeDevice != 0: // everybody writes to /dev/null
			return err
		case info.IsDir():
			dir = path
		default:
			add(path, fileEvents, "")
			target, notLink := os.Readlink(path)
			if notLink != nil {
				return err
			}
			if filepath.IsAbs(target) {
				dir = "/"
			}
			rest = slices.Insert(rest, 1, strings.Split(target, "/")...)
			links++
		}
	}
	return err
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
