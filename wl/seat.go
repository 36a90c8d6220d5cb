package wl

import (
	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// seat is a wl_seat with the devices that it has at the moment.
type seat struct {
	d            *Display
	global       uint32
	version      uint32
	wl           protocol.Seat
	capabilities uint32

	pointer  pointer
	touch    touch
	keyboard protocol.Keyboard
	keymap   keymap
	layout   uint32
}

func newSeat(d *Display, g Global) *seat {
	s := &seat{d: d, global: g.name, version: min(g.Version, 8)}
	s.pointer.device = device{seat: s}
	s.touch.device = device{seat: s, touch: true}
	s.wl.Object = d.registry.Bind(g.name, &protocol.SeatInterface, s.version)
	s.wl.Listen(&protocol.SeatEvents{Capabilities: s.equip})
	return s
}

func (s *seat) has(capability uint32) bool { return s.capabilities&capability != 0 }

func (s *seat) equip(capabilities uint32) {
	s.capabilities = capabilities
	switch has := s.has(protocol.SeatCapabilityPointer); {
	case has && !s.pointer.wl.Exists():
		s.pointer.create()
	case !has && s.pointer.wl.Exists():
		s.pointer.destroy()
	}
	switch has := s.has(protocol.SeatCapabilityTouch); {
	case has && !s.touch.wl.Exists():
		s.touch.create()
	case !has && s.touch.wl.Exists():
		s.touch.leave()
		release(s.version >= 3, s.touch.wl.Object, s.touch.wl.Release)
		s.touch.wl = protocol.Touch{}
	}
	s.syncKeyboard()
}

// syncKeyboard listens to the keyboard only while the menu is open, so that no
// key or keymap is ever sent otherwise.
func (s *seat) syncKeyboard() {
	switch want := s.has(protocol.SeatCapabilityKeyboard) && s.d.menu != nil; {
	case want && !s.keyboard.Exists():
		s.keyboard = s.wl.GetKeyboard()
		s.keyboard.Listen(&protocol.KeyboardEvents{
			Keymap:    func(format uint32, fd int, size uint32) { s.keymap = readKeymap(format, fd, size) },
			Modifiers: func(_, _, _, _, layout uint32) { s.layout = layout },
			Key:       s.key,
		})
	case !want && s.keyboard.Exists():
		release(s.version >= 3, s.keyboard.Object, s.keyboard.Release)
		s.keyboard, s.keymap, s.layout = protocol.Keyboard{}, nil, 0
	}
}

func (s *seat) key(_, _, code, state uint32) {
	if key, known := s.keymap.find(code, s.layout); known && state == protocol.KeyboardKeyStatePressed {
		s.d.input.events = append(s.d.input.events, inputEvent{key: key, isKey: true})
	}
}

func (s *seat) destroy() {
	d := s.d
	if d.menu != nil && d.menu.seat == s {
		d.CloseMenu()
	}
	if d.pressSeat == s {
		d.pressSeat = nil
	}
	s.equip(0)
	release(s.version >= 5, s.wl.Object, s.wl.Release)
}

// touch follows the first finger that comes down.
type touch struct {
	device
	wl     protocol.Touch
	finger int32
}

func (t *touch) create() {
	t.wl = t.seat.wl.GetTouch()
	t.wl.Listen(&protocol.TouchEvents{
		Down: func(serial, _ uint32, surface wire.ID, finger int32, x, y wire.Fixed) {
			if t.focus != nil && finger != t.finger {
				return
			}
			t.leave() // in case its last up never came
			t.focus, t.finger = t.seat.d.findTarget(surface), finger
			t.moveTo(x, y)
			t.press(serial, buttonLeft)
		},
		Motion: func(_ uint32, finger int32, x, y wire.Fixed) {
			if finger == t.finger {
				t.moveTo(x, y)
				t.emit(PointerEvent{Kind: Motion})
			}
		},
		Up: func(_, _ uint32, finger int32) {
			if finger == t.finger {
				t.release(buttonLeft)
				t.focus = nil
			}
		},
		Cancel: t.leave,
	})
}
