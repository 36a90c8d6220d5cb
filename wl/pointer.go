package wl

import (
	"mochi/wl/protocol"
	"mochi/wl/wire"
)

const (
	// notch is one click of a wheel, as axis_value120 counts.
	notch = 120
	// notchLength is how far a touchpad scrolls for one notch, in pixels.
	notchLength = 15
)

type pointer struct {
	device
	wl     protocol.Pointer
	shapes protocol.CursorShapeDevice

	enterSerial uint32
	cursor      cursor // as last set; the zero cursor after an enter

	// The wheel, in 120ths of a notch: this frame's motion in both of the ways
	// that it is reported, and what is left of earlier frames.
	stepped, glided, remainder int
}

func (p *pointer) create() {
	p.wl = p.seat.wl.GetPointer()
	p.shapes = p.seat.d.cursorShapes.GetPointer(p.wl)
	p.wl.Listen(&protocol.PointerEvents{
		Enter: p.enter,
		Leave: func(uint32, wire.ID) { p.leave() },
		Motion: func(_ uint32, x, y wire.Fixed) {
			// Until it has mapped the menu, Hyprland 0.57 reports motion on it in the stage's coordinates.
			if d := p.seat.d; d.hyprland && p.focus != nil && p.focus.menu && !d.menu.mapped {
				return
			}
			p.moveTo(x, y)
			p.emit(PointerEvent{Kind: Motion})
		},
		Button: func(serial, _, code, state uint32) {
			if state == protocol.PointerButtonStatePressed {
				p.press(serial, code)
			} else {
				p.release(code)
			}
		},
		Axis:         p.glide,
		AxisDiscrete: func(axis uint32, notches int32) { p.step(axis, notches*notch) },
		AxisValue120: p.step,
		Frame:        p.endFrame,
	})
}

func (p *pointer) enter(serial uint32, surface wire.ID, x, y wire.Fixed) {
	if focus := p.seat.d.findTarget(surface); focus != p.focus {
		p.leave()
		p.focus = focus
	}
	if p.focus != nil && !p.focus.menu {
		p.seat.d.input.dropPassingLeave()
	}
	p.enterSerial, p.cursor, p.remainder = serial, cursor{}, 0
	p.moveTo(x, y)
	p.emit(PointerEvent{Kind: Motion})
}

func (p *pointer) step(axis uint32, amount int32) {
	if axis == protocol.PointerAxisVerticalScroll {
		p.stepped += int(amount)
	}
}

func (p *pointer) glide(_, axis uint32, length wire.Fixed) {
	if axis == protocol.PointerAxisVerticalScroll {
		p.glided += int(length) * notch / int(wire.FixedOf(notchLength))
	}
	if p.seat.version < 5 { // no frame event will come
		p.endFrame()
	}
}

func (p *pointer) endFrame() {
	amount := p.stepped
	if amount == 0 {
		amount = p.glided
	}
	p.stepped, p.glided = 0, 0
	if amount*p.remainder < 0 {
		p.remainder = 0
	}
	p.remainder += amount
	if notches := p.remainder / notch; notches != 0 {
		p.remainder %= notch
		p.emit(PointerEvent{Kind: Wheel, Notches: notches})
	}
}

func (p *pointer) destroy() {
	p.leave()
	p.shapes.Destroy()
	release(p.seat.version >= 3, p.wl.Object, p.wl.Release)
	p.wl, p.shapes = protocol.Pointer{}, protocol.CursorShapeDevice{}
}
