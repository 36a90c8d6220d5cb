package rig

import (
	"bytes"
	"image"

	"golang.org/x/sys/unix"

	"mochi/wl/protocol"
)

// Square is the plainest thing that a pet could be: a lone small layer surface
// with two frames. It shows what a compositor does to one, and what one costs.
type Square struct {
	c       *client
	surface protocol.Surface
	frames  [2]protocol.Buffer
	shown   int
	size    image.Point
}

// OpenSquare maps one, already painted, on the focused output.
func (d *Desktop) OpenSquare(box image.Rectangle) *Square {
	d.t.Helper()
	s := &Square{c: d.connect(d.socket("WAYLAND_DISPLAY")), size: box.Size()}
	configured := false
	s.c.do(func() {
		shm := protocol.Shm{Object: s.c.bind(&protocol.ShmInterface, 1)}
		for i := range s.frames {
			pixels := bytes.Repeat([]byte{0x20, byte(0xa0 + 0x20*i), 0xe0, 0xff}, box.Dx()*box.Dy())
			fd, err := memfd(pixels)
			d.must(err)
			pool := shm.CreatePool(fd, int32(len(pixels)))
			s.frames[i] = pool.CreateBuffer(0, int32(box.Dx()), int32(box.Dy()), int32(4*box.Dx()), protocol.ShmFormatArgb8888)
			pool.Destroy()
			unix.Close(fd)
		}
		s.surface = protocol.Compositor{Object: s.c.bind(&protocol.CompositorInterface, 4)}.CreateSurface()
		shell := protocol.LayerShell{Object: s.c.bind(&protocol.LayerShellInterface, 1)}
		role := shell.GetLayerSurface(s.surface, protocol.Output{}, protocol.LayerShellLayerTop, "square")
		role.Listen(&protocol.LayerSurfaceEvents{Configure: func(serial, _, _ uint32) {
			role.AckConfigure(serial)
			configured = true
		}})
		role.SetAnchor(protocol.LayerSurfaceAnchorTop | protocol.LayerSurfaceAnchorLeft)
		role.SetMargin(int32(box.Min.Y), 0, 0, int32(box.Min.X))
		role.SetSize(uint32(box.Dx()), uint32(box.Dy()))
		s.surface.Commit()
	})
	d.WaitFor("the square's configure", func() (done bool) {
		s.c.do(func() { done = configured })
		return done
	})
	s.Flip()
	return s
}

// Flip shows its other frame.
func (s *Square) Flip() {
	s.c.d.t.Helper()
	s.c.do(func() {
		s.shown++
		s.surface.Attach(s.frames[s.shown%2], 0, 0)
		s.surface.DamageBuffer(0, 0, int32(s.size.X), int32(s.size.Y))
		s.surface.Commit()
	})
}

// Close removes it.
func (s *Square) Close() { s.c.close() }
