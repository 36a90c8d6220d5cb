package rig

import (
	"golang.org/x/sys/unix"

	"mochi/wl/protocol"
)

// keepOuterDrawing makes the outer compositor repaint one transparent pixel of
// each output for ever. After a frame without damage a nested KWin 6.3 waits to be
// presented, which sway 1.10 never does unless it draws, and so would freeze.
func (d *Desktop) keepOuterDrawing() {
	d.t.Helper()
	c := d.connect(d.seatSocket())
	fd, err := memfd(make([]byte, 4))
	d.must(err)
	defer unix.Close(fd)
	c.do(func() {
		compositor := protocol.Compositor{Object: c.bind(&protocol.CompositorInterface, 4)}
		shell := protocol.LayerShell{Object: c.bind(&protocol.LayerShellInterface, 1)}
		pool := protocol.Shm{Object: c.bind(&protocol.ShmInterface, 1)}.CreatePool(fd, 4)
		pixel := pool.CreateBuffer(0, 1, 1, 4, protocol.ShmFormatArgb8888)
		for name := range c.outputs {
			surface := compositor.CreateSurface()
			surface.SetInputRegion(compositor.CreateRegion())
			var next protocol.CallbackEvents
			next.Done = func(uint32) {
				surface.Attach(pixel, 0, 0)
				surface.DamageBuffer(0, 0, 1, 1)
				surface.Frame().Listen(&next)
				surface.Commit()
			}
			output := protocol.Output{Object: c.registry.Bind(name, &protocol.OutputInterface, 1)}
			role := shell.GetLayerSurface(surface, output, protocol.LayerShellLayerOverlay, "metronome")
			started := false
			role.Listen(&protocol.LayerSurfaceEvents{Configure: func(serial, _, _ uint32) {
				if role.AckConfigure(serial); !started {
					started = true
					next.Done(0)
				}
			}})
			role.SetSize(1, 1)
			surface.Commit()
		}
	})
}

// joinNested prepares a compositor that runs in a window of another.
func (d *Desktop) joinNested() {
	d.t.Helper()
	if d.env["OUTER_WAYLAND_DISPLAY"] != "" {
		d.inner = d.connect(d.socket("WAYLAND_DISPLAY"))
		d.keepOuterDrawing()
	}
}

// filmedAs gives an output's name on the display that takes the pictures. A
// nested compositor's outputs fill those of the outer one.
func (d *Desktop) filmedAs(output Output) string {
	if d.inner != nil {
		for _, outer := range d.seat.knownOutputs() {
			if outer.Bounds == output.Bounds {
				return outer.Name
			}
		}
	}
	return output.Name
}
