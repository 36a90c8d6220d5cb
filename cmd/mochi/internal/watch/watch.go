// Package watch notices when a file or a folder is saved, wherever its path leads by then.
// It does not use fsnotify, which (in 1.10) does not tell when a writer closes, wakes for
// every neighbour of a file, and loses a path when a folder on the way is replaced.
package watch

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// These times join the steps of one save into one report. An export to a folder writes many files.
	fileSettle   = 30 * time.Millisecond
	folderSettle = 250 * time.Millisecond
	// absenceTime is how long a file must stay away or empty before that is reported.
	// Vim, git and stow remove or empty it before they write the new one.
	absenceTime = time.Second
)

// Watcher follows several targets with one inotify instance. Its zero value is ready,
// and it is safe for concurrent use. Its methods wait for the disk.
type Watcher struct {
	mutex   sync.Mutex
	fd      int
	events  *os.File
	closed  bool
	targets map[string]*followed
}

// Target is a file or a folder, which need not exist.
type Target struct {
	Path string
	// Holds tells by its name whether a file in the folder matters. It is nil if Path is a file.
	Holds func(name string) bool
	// Saved is called on another goroutine.
	Saved func()
}

type followed struct {
	Target
	watches map[int32]interest
	writing bool
	settled *time.Timer
}

// interest is what matters at one watch, beside what happens to the watched thing itself.
type interest struct {
	awaited string // the arrival of this entry
	content bool   // every file that the target holds
}

// Follow watches a target, instead of any that has the same key.
func (w *Watcher) Follow(key string, target Target) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if err := w.follow(key, target); err != nil {
		return fmt.Errorf("cannot watch %s: the fs.inotify limits are used up (%w)", target.Path, err)
	}
	return nil
}

func (w *Watcher) follow(key string, target Target) error {
	if w.closed {
		return nil
	}
	if w.events == nil {
		fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
		if err != nil {
			return err
		}
		w.fd, w.events, w.targets = fd, os.NewFile(uintptr(fd), "inotify"), map[string]*followed{}
		go w.listen()
	}
	f := w.targets[key]
	if f == nil {
		f = &followed{}
		f.settled = time.AfterFunc(time.Hour, func() { w.report(key) })
		f.settled.Stop()
		w.targets[key] = f
	}
	f.Target = target
	return w.resolve(f)
}

// Forget ends the watch of the target with that key.
func (w *Watcher) Forget(key string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if f := w.targets[key]; f != nil {
		f.settled.Stop()
		delete(w.targets, key)
		w.release(f.watches)
	}
}

// Close ends every watch.
func (w *Watcher) Close() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.closed, w.targets = true, nil
	w.events.Close()
}

func (w *Watcher) listen() {
	buffer := make([]byte, 1024)
	for {
		n, err := w.events.Read(buffer)
		if err != nil {
			return
		}
		w.take(buffer[:n])
	}
}

func (w *Watcher) take(events []byte) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for len(events) > 0 {
		watch, mask := int32(binary.NativeEndian.Uint32(events)), binary.NativeEndian.Uint32(events[4:])
		end := unix.SizeofInotifyEvent + int(binary.NativeEndian.Uint32(events[12:]))
		name := strings.TrimRight(string(events[unix.SizeofInotifyEvent:end]), "\x00")
		events = events[end:]
		for _, f := range w.targets {
			w.tell(f, watch, mask, name)
		}
	}
}

// tell puts off a target's report, if the event concerns it.
func (w *Watcher) tell(f *followed, watch int32, mask uint32, name string) {
	interest, known := f.watches[watch]
	inFolder := interest.content && name != ""
	switch {
	case inFolder && mask&unix.IN_ISDIR == 0:
		if !f.Holds(name) {
			return
		}
	case mask == unix.IN_Q_OVERFLOW, inFolder && !isHidden(name), known && (name == "" || name == interest.awaited):
		f.writing = mask == unix.IN_MODIFY
		if mask != unix.IN_MODIFY && mask != unix.IN_CLOSE_WRITE {
			_ = w.resolve(f) // at the watch limit, what could be watched still is
		}
	default:
		return
	}
	switch info, err := os.Stat(f.Path); {
	case err != nil, info.Mode().IsRegular() && info.Size() == 0:
		f.settled.Reset(absenceTime)
	case info.IsDir():
		f.settled.Reset(folderSettle)
	default:
		f.settled.Reset(fileSettle)
	}
}

func (w *Watcher) report(key string) {
	w.mutex.Lock()
	var saved func()
	switch f := w.targets[key]; {
	case f == nil:
	case f.writing: // its close brings us back
	case isOpenForWriting(f.Path):
		f.settled.Reset(absenceTime)
	default:
		saved = f.Saved
	}
	w.mutex.Unlock()
	if saved != nil {
		saved()
	}
}

// isOpenForWriting covers a writer that began before the file was watched: the
// kernel refuses a read lease while there is one. Where leases are not to be
// had (another's file, NFS), fileSettle has to do.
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
