package rig

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// windowColor is in no creature's palette.
var windowColor = color.RGBA{R: 0x12, G: 0x56, B: 0x68, A: 0xff}

// Window stands for the user's work: a plain window that records the input it gets.
type Window struct {
	c        *client
	toplevel protocol.XdgToplevel
	pointer  protocol.Pointer
	keyboard protocol.Keyboard
	at       image.Point
	input    WindowInput
}

// WindowInput is what has reached a Window.
type WindowInput struct {
	Presses     []image.Point // of any button, relative to the window
	Keys        []Key
	Focused     bool // it has the keyboard
	FocusLosses int
}

// OpenWindow opens a window that fills its output, and waits until it has the keyboard.
func (d *Desktop) OpenWindow() *Window {
	d.t.Helper()
	w := d.openWindow("probe")
	d.WaitFor("the window to be drawn", func() bool {
		return slices.ContainsFunc(d.Shots(), func(s *Shot) bool { return s.Background() == windowColor })
	})
	return w
}

func (d *Desktop) openWindow(appID string) *Window {
	d.t.Helper()
	w := &Window{c: d.connect(d.socket("WAYLAND_DISPLAY"))}
	w.c.do(func() {
		w.listen(protocol.Seat{Object: w.c.bind(&protocol.SeatInterface, 5)})
		w.create(appID)
	})
	d.WaitFor("the window to get the keyboard", func() bool { return w.Input().Focused })
	return w
}

func (w *Window) create(appID string) {
	shm := protocol.Shm{Object: w.c.bind(&protocol.ShmInterface, 1)}
	compositor := protocol.Compositor{Object: w.c.bind(&protocol.CompositorInterface, 4)}
	surface, everywhere := compositor.CreateSurface(), compositor.CreateRegion()
	everywhere.Add(0, 0, 1<<14, 1<<14)
	surface.SetOpaqueRegion(everywhere) // or Hyprland would never scan it out
	everywhere.Destroy()
	shell := protocol.XdgWmBase{Object: w.c.bind(&protocol.XdgWmBaseInterface, 1)}
	shell.Listen(&protocol.XdgWmBaseEvents{Ping: shell.Pong})
	role := shell.GetXdgSurface(surface)
	w.toplevel = role.GetToplevel()
	w.toplevel.SetAppId(appID)
	w.toplevel.SetMaximized()

	var width, height int32
	w.toplevel.Listen(&protocol.XdgToplevelEvents{Configure: func(w, h int32, _ []byte) {
		width, height = cmp.Or(w, 640), cmp.Or(h, 480)
	}})
	role.Listen(&protocol.XdgSurfaceEvents{Configure: func(serial uint32) {
		role.AckConfigure(serial)
		w.c.fill(shm, surface, width, height, windowColor)
	}})
	surface.Commit()
}

func (w *Window) listen(seat protocol.Seat) {
	seat.Listen(&protocol.SeatEvents{Capabilities: func(has uint32) {
		if has&protocol.SeatCapabilityPointer == 0 {
			w.pointer.Release()
			w.pointer = protocol.Pointer{}
		} else if !w.pointer.Exists() {
			w.pointer = seat.GetPointer()
			w.listenPointer()
		}
		if has&protocol.SeatCapabilityKeyboard != 0 && !w.keyboard.Exists() {
			w.keyboard = seat.GetKeyboard()
			w.listenKeyboard()
		}
	}})
}

func (w *Window) listenPointer() {
	moved := func(_ uint32, x, y wire.Fixed) { w.at = image.Pt(x.Floor(), y.Floor()) }
	w.pointer.Listen(&protocol.PointerEvents{
		Enter:  func(_ uint32, _ wire.ID, x, y wire.Fixed) { moved(0, x, y) },
		Motion: moved,
		Button: func(_, _, _, state uint32) {
			if state == protocol.PointerButtonStatePressed {
				w.input.Presses = append(w.input.Presses, w.at)
			}
		},
	})
}

func (w *Window) listenKeyboard() {
	w.keyboard.Listen(&protocol.KeyboardEvents{
		Enter: func(uint32, wire.ID, []byte) { w.input.Focused = true },
		Leave: func(uint32, wire.ID) {
			w.input.Focused = false
			w.input.FocusLosses++
		},
		Key: func(_, _, key, state uint32) {
			if state == protocol.KeyboardKeyStatePressed {
				w.input.Keys = append(w.input.Keys, Key(key))
			}
		},
	})
}

// Input gives everything that the compositor has sent it so far.
func (w *Window) Input() (input WindowInput) {
	w.c.d.t.Helper()
	w.c.do(func() {})
	w.c.do(func() {
		input = w.input
		input.Presses, input.Keys = slices.Clone(input.Presses), slices.Clone(input.Keys)
	})
	return input
}

// SetFullscreen asks for fullscreen, or for its end.
func (w *Window) SetFullscreen(on bool) {
	w.c.d.t.Helper()
	w.c.do(func() {
		if on {
			w.toplevel.SetFullscreen(protocol.Output{})
		} else {
			w.toplevel.UnsetFullscreen()
		}
	})
}

// SetTitle renames it.
func (w *Window) SetTitle(title string) { w.c.do(func() { w.toplevel.SetTitle(title) }) }

// Close closes it.
func (w *Window) Close() { w.c.close() }
