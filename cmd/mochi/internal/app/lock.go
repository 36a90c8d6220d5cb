package app

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"mochi/wl/wire"
)

// ErrAlreadyRunning says that this display has its Mochi.
var ErrAlreadyRunning = errors.New("another Mochi runs on this display")

// handover is how long a start waits for a Mochi that is quitting.
const handover = 15 * time.Second

// displayLock keeps a display to one Mochi, by two locks on one file. The record
// lock means "I stay", and goes when a quit begins. The flock means "I am here",
// and goes once the state is saved. The kernel ends both with the process.
type displayLock struct{ file *os.File }

func lockFile(socket string) string {
	folder, name := filepath.Dir(socket), filepath.Base(socket)
	dir := filepath.Clean(cmp.Or(os.Getenv("XDG_RUNTIME_DIR"), folder))
	if folder != dir {
		// Sockets in other folders are often called wayland-1 too.
		sum := fnv.New32a()
		sum.Write([]byte(folder))
		name = fmt.Sprintf("%s-%08x", name, sum.Sum32())
	}
	return filepath.Join(dir, "mochi-"+name+".lock")
}

// lockDisplay gives ErrAlreadyRunning if another Mochi stays, and waits for one that leaves.
func lockDisplay(patience time.Duration) (l displayLock, err error) {
	socket, err := wire.Socket()
	if err != nil {
		return l, err
	}
	// The file is never removed, or two starts could each lock a file of their own.
	if l.file, err = os.OpenFile(lockFile(socket), os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o600); err != nil {
		return l, fmt.Errorf("%w; set XDG_RUNTIME_DIR to a folder that you can write to", err)
	}
	if err = l.claim(patience); err != nil {
		l.release()
	}
	return l, err
}

func (l displayLock) claim(patience time.Duration) error {
	if err := l.setStaying(unix.F_WRLCK); errors.Is(err, unix.EAGAIN) {
		return ErrAlreadyRunning
	} else if err != nil {
		return fmt.Errorf("cannot lock %s: %w", l.file.Name(), err)
	}
	for began := time.Now(); unix.Flock(int(l.file.Fd()), unix.LOCK_EX|unix.LOCK_NB) != nil; time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > patience {
			return fmt.Errorf(`another Mochi on this display has not ended in %v; run "mochi quit", or kill it`, patience)
		}
	}
	return nil
}

func (l displayLock) setStaying(kind int16) error {
	return unix.FcntlFlock(l.file.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: kind})
}

// leave makes the next start wait for release, and take over.
func (l displayLock) leave() { _ = l.setStaying(unix.F_UNLCK) } // if that fails, release ends the lock

func (l displayLock) release() { l.file.Close() }
