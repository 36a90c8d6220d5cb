package rig

import (
	"fmt"
	"image"
	"time"

	"golang.org/x/sys/unix"

	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// Button is a pointer button, by its evdev code.
type Button uint32

// The buttons.
const (
	Left   Button = 0x110
	Right  Button = 0x111
	Middle Button = 0x112
)

// Key is a key, by its evdev code.
type Key uint32

// The keys.
const (
	KeyEscape   Key = 1
	KeyEnter    Key = 28
	KeyA        Key = 30
	keyShift    Key = 42
	KeyCapsLock Key = 58
	KeyUp       Key = 103
	KeyLeft     Key = 105
	KeyRight    Key = 106
	KeyDown     Key = 108
)

// keymap has a place for the symbols.
const keymap = `xkb_keymap {
	xkb_keycodes { include "evdev" };
	xkb_types { include "complete" };
	xkb_compat { include "complete" };
	xkb_symbols { include %q };
};` + "\x00"

// Pointer is the user's mouse. Its methods return once the compositor has the input.
type Pointer struct {
	d       *Desktop
	manager protocol.VirtualPointerManager
	seat    protocol.Seat
	device  protocol.VirtualPointer
	layout  image.Rectangle // absolute motion spans the box around all outputs
	at      image.Point
}

// Keyboard is the user's keyboard.
type Keyboard struct {
	d      *Desktop
	device protocol.VirtualKeyboard
}

func (d *Desktop) plugSeat() {
	d.t.Helper()
	d.seat = d.connect(d.seatSocket())
	d.Pointer, d.Keyboard = &Pointer{d: d}, &Keyboard{d: d}
	d.seat.do(func() {
		seat := protocol.Seat{Object: d.seat.bind(&protocol.SeatInterface, 1)}
		d.Pointer.seat = seat
		d.Pointer.manager.Object = d.seat.bind(&protocol.VirtualPointerManagerInterface, 1)
		keyboards := protocol.VirtualKeyboardManager{Object: d.seat.bind(&protocol.VirtualKeyboardManagerInterface, 1)}
		d.Keyboard.device = keyboards.CreateVirtualKeyboard(seat)
	})
	d.Keyboard.SetSymbols("pc+us")
	d.Pointer.Plug()
}

func milliseconds() uint32 {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now)
	return uint32(now.Nano() / 1e6)
}

// Step is one thing that a hand does with a mouse.
type Step func(*Pointer)

// To jumps to a pixel, in global logical coordinates.
func To(at image.Point) Step {
	return func(p *Pointer) {
		// Aim a quarter into the pixel, so that both flooring and rounding give it.
		from := at.Sub(p.layout.Min).Mul(4).Add(image.Pt(1, 1))
		x, y, width, height := uint32(max(0, from.X)), uint32(max(0, from.Y)), uint32(4*p.layout.Dx()), uint32(4*p.layout.Dy())
		if p.d.inner != nil { // a nested KWin 6.3 ignores where the pointer enters its window
			p.device.MotionAbsolute(milliseconds(), x-min(x, 1), y, width, height)
			p.device.Frame()
		}
		p.device.MotionAbsolute(milliseconds(), x, y, width, height)
		p.at = at
	}
}

// By jumps by an offset.
func By(dx, dy int) Step {
	return func(p *Pointer) { To(p.at.Add(image.Pt(dx, dy)))(p) }
}

// Down presses a button.
func Down(b Button) Step {
	return func(p *Pointer) { p.device.Button(milliseconds(), uint32(b), protocol.PointerButtonStatePressed) }
}

// Up releases a button.
func Up(b Button) Step {
	return func(p *Pointer) { p.device.Button(milliseconds(), uint32(b), protocol.PointerButtonStateReleased) }
}

// Wheel turns the wheel; positive is down.
func Wheel(notches int) Step {
	return func(p *Pointer) {
		p.device.AxisDiscrete(milliseconds(), protocol.PointerAxisVerticalScroll, wire.FixedOf(float64(15*notches)), int32(notches))
	}
}

// Do sends the steps in one write, so that no load on the machine comes between them.
func (p *Pointer) Do(steps ...Step) {
	p.d.t.Helper()
	p.layout = image.Rectangle{}
	for _, output := range p.d.Outputs() {
		p.layout = p.layout.Union(output.Bounds)
	}
	p.d.seat.do(func() {
		for _, step := range steps {
			step(p)
			p.device.Frame()
		}
	})
}

// At is where it was last sent.
func (p *Pointer) At() image.Point { return p.at }

// Click clicks once.
func (p *Pointer) Click(at image.Point, b Button) {
	p.d.t.Helper()
	p.Do(To(at), Down(b), Up(b))
}

// Glide moves in a straight line at a hand's pace, taking at least the given time.
func (p *Pointer) Glide(to image.Point, over time.Duration) {
	p.d.t.Helper()
	const report = 8 * time.Millisecond
	from, steps := p.at, max(1, int(over/report))
	for i := 1; i <= steps; i++ {
		time.Sleep(report)
		p.Do(To(from.Add(to.Sub(from).Mul(i).Div(steps))))
	}
}

// Unplug takes the mouse away, whatever buttons are down.
func (p *Pointer) Unplug() {
	p.d.t.Helper()
	p.d.seat.do(p.device.Destroy)
	p.device = protocol.VirtualPointer{}
}

// Plug brings the mouse back. Start has called it once.
func (p *Pointer) Plug() {
	p.d.t.Helper()
	p.d.seat.do(func() { p.device = p.manager.CreateVirtualPointer(p.seat) })
}

// SetSymbols changes the keymap, to XKB symbols such as "pc+us+capslock(swapescape)".
func (k *Keyboard) SetSymbols(symbols string) {
	k.d.t.Helper()
	text := fmt.Sprintf(keymap, symbols)
	fd, err := memfd([]byte(text))
	k.d.must(err)
	defer unix.Close(fd)
	k.d.seat.do(func() { k.device.Keymap(protocol.KeyboardKeymapFormatXkbV1, fd, uint32(len(text))) })
	k.Type(keyShift) // wlroots 0.15 gives no window the focus of a keyboard that has never been used
}

// Type taps the keys in order.
func (k *Keyboard) Type(keys ...Key) {
	k.d.t.Helper()
	k.d.seat.do(func() {
		for _, key := range keys {
			k.device.Key(milliseconds(), uint32(key), protocol.KeyboardKeyStatePressed)
			k.device.Key(milliseconds(), uint32(key), protocol.KeyboardKeyStateReleased)
		}
	})
}
