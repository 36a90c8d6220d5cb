package main

import (
	"errors"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"mochi/tests/internal/rig"
	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// repaint is the compositor's CPU for each frame of a window, in ms.
type repaint struct {
	name           string
	without, under float64
}

// repaint measures with and without the pet in turns, since the cost of a frame drifts.
func (b *bench) repaint(t rig.T, c condition) {
	s := newSession(t)
	frames := startPainter(t, filepath.Join(s.Getenv("XDG_RUNTIME_DIR"), s.Getenv("WAYLAND_DISPLAY")))
	perFrame := func(after time.Duration) float64 {
		time.Sleep(after)
		const window = 2 * time.Second
		before := frames.Load()
		cpu := s.watch(window, nil).compositorCPU
		drawn := frames.Load() - before
		if drawn == 0 {
			t.Fatalf("the window is not being drawn")
		}
		return cpu * window.Seconds() / float64(drawn)
	}
	var without, under []float64
	for range 5 {
		without = append(without, perFrame(time.Second/2))
		c.prepare(s)
		under = append(under, perFrame(3*time.Second))
		s.confirm(c)
		s.pet.Stop(syscall.SIGTERM)
		s.pet = nil
	}
	b.record(func() {
		b.repaints = append(b.repaints, repaint{c.name, percentile(without, 50), percentile(under, 50)})
	})
}

// painter is a window that damages all of itself in every frame, as a video does.
type painter struct {
	conn    *wire.Conn
	shm     protocol.Shm
	surface protocol.Surface
	buffer  protocol.Buffer
	size    [2]int32
	frames  atomic.Int64
}

func startPainter(t rig.T, socket string) *atomic.Int64 {
	conn, err := wire.Dial(socket)
	must(t, err)
	p := &painter{conn: conn}
	must(t, p.open())
	var stop atomic.Bool
	stopped := make(chan struct{})
	t.Cleanup(func() {
		stop.Store(true)
		<-stopped
	})
	go func() {
		defer close(stopped)
		defer conn.Close()
		for !stop.Load() {
			// After a failure the frames stop, which their reader reports.
			if err := conn.Wait(time.Now().Add(time.Second)); !errors.Is(err, wire.ErrTimeout) && conn.Dispatch() != nil {
				return
			}
		}
	}()
	return &p.frames
}

func (p *painter) open() error {
	globals := map[string]uint32{}
	registry := protocol.Display{Object: p.conn.Display()}.GetRegistry()
	registry.Listen(&protocol.RegistryEvents{Global: func(name uint32, kind string, _ uint32) { globals[kind] = name }})
	if err := p.conn.Roundtrip(rig.Timeout()); err != nil {
		return err
	}
	bind := func(kind *wire.Interface) wire.Object { return registry.Bind(globals[kind.Name], kind, 1) }
	p.shm.Object = bind(&protocol.ShmInterface)
	p.surface = protocol.Compositor{Object: bind(&protocol.CompositorInterface)}.CreateSurface()
	shell := protocol.XdgWmBase{Object: bind(&protocol.XdgWmBaseInterface)}
	shell.Listen(&protocol.XdgWmBaseEvents{Ping: shell.Pong})
	role := shell.GetXdgSurface(p.surface)
	var wanted [2]int32
	role.GetToplevel().Listen(&protocol.XdgToplevelEvents{Configure: func(width, height int32, _ []byte) {
		wanted = [2]int32{max(width, 1), max(height, 1)}
	}})
	role.Listen(&protocol.XdgSurfaceEvents{Configure: func(serial uint32) {
		role.AckConfigure(serial)
		if first := !p.buffer.Exists(); wanted != p.size {
			if p.resize(wanted); first {
				p.paint(0)
			}
		}
	}})
	p.surface.Commit()
	return nil
}

func (p *painter) resize(size [2]int32) {
	fd, err := unix.MemfdCreate("painter", unix.MFD_CLOEXEC)
	if err != nil {
		p.conn.Fail(err)
		return
	}
	defer unix.Close(fd)
	stride := 4 * size[0]
	p.conn.Fail(unix.Fallocate(fd, 0, 0, int64(stride*size[1])))
	pool := p.shm.CreatePool(fd, stride*size[1])
	p.buffer, p.size = pool.CreateBuffer(0, size[0], size[1], stride, protocol.ShmFormatXrgb8888), size
	pool.Destroy()
}

func (p *painter) paint(uint32) {
	p.frames.Add(1)
	p.surface.Attach(p.buffer, 0, 0)
	p.surface.Damage(0, 0, p.size[0], p.size[1])
	p.surface.Frame().Listen(&protocol.CallbackEvents{Done: p.paint})
	p.surface.Commit()
}
