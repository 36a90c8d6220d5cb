package wl

import (
	"image"

	"golang.org/x/sys/unix"

	"mochi/shm"
	"mochi/wl/protocol"
)

// blank is a transparent buffer. Nothing is ever painted in it, so panes share it.
// The system calls that make a new one would cost some eight wake-ups of Go's monitor thread.
type blank struct {
	buffer protocol.Buffer
	users  int
}

func (d *Display) takeBlank(size image.Point) error {
	b := d.blanks[size]
	if b.users == 0 {
		fd, err := shm.Blank(size)
		if err != nil {
			return err
		}
		defer unix.Close(fd)
		b.buffer = d.share(fd, size)
	}
	b.users++
	d.blanks[size] = b
	return nil
}

func (d *Display) dropBlank(size image.Point) {
	b := d.blanks[size]
	if b.users--; b.users > 0 {
		d.blanks[size] = b
		return
	}
	b.buffer.Destroy()
	delete(d.blanks, size)
}
