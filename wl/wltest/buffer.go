package wltest

import (
	"bytes"
	"image"
	"os"
	"slices"
)

// buffer is a wl_buffer. Like wlroots's software renderer, the server holds it
// until another takes its place.
type buffer struct {
	resource *resource
	file     *memory
	offset   int
	size     image.Point

	holds    int
	snapshot []byte // from when the hold began
}

// memory is the file of a wl_shm_pool, which outlives the pool.
type memory struct {
	*os.File
	users int
}

func (m *memory) leave() {
	if m.users--; m.users == 0 {
		m.Close()
	}
}

func (s *Server) createPool(r request) {
	file, length := &memory{File: os.NewFile(uintptr(r.fd), "pool"), users: 1}, r.numbers[0]
	r.created.destroyed = file.leave
	r.created.handle = func(r request) {
		if r.name != "create_buffer" {
			return
		}
		b := &buffer{resource: r.created, file: file, offset: r.numbers[0], size: r.point(1)}
		if b.size.X < 1 || b.size.Y < 1 || r.numbers[3] != 4*b.size.X || b.offset+4*b.size.X*b.size.Y > length {
			s.fault("a buffer of %v with stride %d in a pool of %d bytes", b.size, r.numbers[3], length)
			b.size = image.Pt(1, 1)
		}
		file.users++
		r.created.buffer = b
		r.created.destroyed = func() {
			s.checkUntouched(b)
			file.leave()
		}
	}
}

func (b *buffer) read() []byte {
	pix := make([]byte, 4*b.size.X*b.size.Y)
	if _, err := b.file.ReadAt(pix, int64(b.offset)); err != nil {
		b.resource.client.server.fault("reading a buffer: %v", err)
	}
	return pix
}

// hold gives the buffer's picture.
func (b *buffer) hold() *image.RGBA {
	if b.holds++; b.holds == 1 {
		b.snapshot = b.read()
	}
	picture := &image.RGBA{Pix: slices.Clone(b.snapshot), Stride: 4 * b.size.X, Rect: image.Rectangle{Max: b.size}}
	for p := picture.Pix; len(p) > 0; p = p[4:] {
		p[0], p[2] = p[2], p[0]
	}
	return picture
}

func (s *Server) checkUntouched(b *buffer) {
	if b.holds > 0 && !bytes.Equal(b.snapshot, b.read()) {
		s.fault("a buffer was written while the compositor held it")
	}
}

func (s *Server) release(b *buffer) {
	switch {
	case b == nil || b.resource.dead:
	case s.hoarding:
		s.hoard = append(s.hoard, b)
	default:
		s.checkUntouched(b)
		if b.holds--; b.holds == 0 {
			b.resource.send("release")
		}
	}
}

// HoldBuffers keeps every buffer, as a busy GPU would, or gives them all back.
func (s *Server) HoldBuffers(hold bool) {
	s.do(func() {
		hoard := s.hoard
		s.hoarding, s.hoard = hold, nil
		for _, b := range hoard {
			s.release(b)
		}
	})
}

// BufferBytes gives the total size of the clients' buffers.
func (s *Server) BufferBytes() (total int) {
	s.do(func() {
		for _, c := range s.clients {
			for _, r := range c.objects {
				if b := r.buffer; b != nil {
					total += 4 * b.size.X * b.size.Y
				}
			}
		}
	})
	return total
}
