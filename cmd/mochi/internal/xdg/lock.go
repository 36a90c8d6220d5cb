package xdg

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sys/unix"
)

// ErrLocked means that another Mochi runs on this display.
var ErrLocked = errors.New("another Mochi runs on this display")

// lockFile is the path of this display's lock.
func lockFile() string {
	display := cmp.Or(os.Getenv("WAYLAND_DISPLAY"), "wayland-0")
	dir := os.Getenv("XDG_RUNTIME_DIR")
	switch {
	case filepath.IsAbs(dir):
		dir = filepath.Clean(dir)
	case filepath.IsAbs(display):
		dir = filepath.Dir(display)
	default:
		return filepath.Join(os.TempDir(), fmt.Sprintf("mochi-%d-%s.lock", os.Getuid(), filepath.Base(display)))
	}
	if !filepath.IsAbs(display) {
		display = filepath.Join(dir, display)
	}
	name := filepath.Base(display)
	if folder := filepath.Dir(display); folder != dir {
		// Sockets in other folders are often called wayland-1 too.
		sum := fnv.New32a()
		sum.Write([]byte(folder))
		name = fmt.Sprintf("%s-%08x", name, sum.Sum32())
	}
	return filepath.Join(dir, "mochi-"+name+".lock")
}

// Lock claims this display until release is called or the process ends, in
// whatever way. It returns ErrLocked if the display is taken.
func Lock() (release func(), err error) {
	path := lockFile()
	// A bare descriptor, because the collector closes a forgotten os.File.
	fd, err := unix.Open(path, unix.O_RDWR|unix.O_CREAT|unix.O_CLOEXEC|unix.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot create %s: %w; set XDG_RUNTIME_DIR to a folder that you can write to", path, err)
	}
	if err := unix.Flock(fd, unix.LOCK_EX|unix.LOCK_NB); err != nil {
		unix.Close(fd)
		if errors.Is(err, unix.EWOULDBLOCK) {
			return nil, ErrLocked
		}
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	// The file stays: after an unlink, two starts could each lock a file of their own.
	return sync.OnceFunc(func() { unix.Close(fd) }), nil
}
