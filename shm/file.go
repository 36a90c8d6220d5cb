// Package shm keeps pixel buffers that are shared with the compositor.
//
// Each buffer has a memfd of its own. So it can be freed at any moment, even
// while the compositor reads it, and freeing it gives its memory back.
package shm

import (
	"fmt"
	"image"

	"golang.org/x/sys/unix"
)

// BytesPerPixel is that of ARGB8888, the one format in use.
const BytesPerPixel = 4

// maxBytes is the limit for one buffer: enough for an 8K screen.
const maxBytes = 256 << 20

func byteSize(size image.Point) int { return size.X * size.Y * BytesPerPixel }

// Blank gives a file of transparent pixels, which the caller must close. It
// takes no memory until it is used.
func Blank(size image.Point) (fd int, err error) {
	if size.X < 1 || size.Y < 1 || size.X > maxBytes/BytesPerPixel/size.Y {
		return -1, fmt.Errorf("a buffer of %dx%d pixels is empty or over the limit of %d MiB", size.X, size.Y, maxBytes>>20)
	}
	fd, err = unix.MemfdCreate("mochi", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return -1, fmt.Errorf("creating shared memory: %w", err)
	}
	if err := unix.Ftruncate(fd, int64(byteSize(size))); err != nil {
		unix.Close(fd)
		return -1, fmt.Errorf("sizing shared memory: %w", err)
	}
	// The seal only spares the compositor its guard against SIGBUS.
	_, _ = unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_SHRINK|unix.F_SEAL_SEAL)
	return fd, nil
}
