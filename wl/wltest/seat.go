package wltest

import (
	"image"
	"slices"

	"golang.org/x/sys/unix"

	"mochi/wl/protocol"
)

// Devices is a set of input devices. A seat starts with all.
type Devices int

// The devices.
const (
	Pointer  Devices = protocol.SeatCapabilityPointer
	Keyboard Devices = protocol.SeatCapabilityKeyboard
	Touch    Devices = protocol.SeatCapabilityTouch
)

// Button is an evdev button code.
type Button int

// The buttons.
const (
	Left Button = 0x110 + iota
	Right
	Middle
)

// Cursor is a cursor-shape number, or else a picture.
type Cursor struct {
	Shape   int
	Picture *image.RGBA
	Hotspot image.Point
}

type seat struct {
	seatGlobal                          *global
	devices                             Devices
	seats, pointers, keyboards, touches group

	pointerAt    image.Point
	pointerFocus *surface
	buttons      []Button
	enterSerial  uint32
	pressSerial  uint32
	cursor       Cursor

	keyboardFocus *surface
	fingers       map[int]*surface
}

func (s *Server) addSeat() {
	s.fingers = map[int]*surface{}
	s.seatGlobal = s.offer(&protocol.SeatInterface, 8, func(seat *resource) {
		s.seats.add(seat)
		seat.send("capabilities", int(s.devices))
		seat.handle = func(r request) {
			switch r.name {
			case "get_pointer":
				s.pointers.add(r.created)
				r.created.handle = func(r request) {
					if r.objects[0] != nil {
						s.setCursor(r.numbers[0], Cursor{Picture: r.objects[0].surface.picture, Hotspot: r.point(1)})
					}
				}
			case "get_touch":
				s.touches.add(r.created)
			case "get_keyboard":
				s.keyboards.add(r.created)
				s.sendKeymap(r.created)
			}
		}
	})
}

func (s *Server) sendKeymap(keyboard *resource) {
	format, text := protocol.KeyboardKeymapFormatNoKeymap, s.options.Keymap+"\x00"
	if s.options.Keymap != "" {
		format = protocol.KeyboardKeymapFormatXkbV1
	}
	fd, err := unix.MemfdCreate("keymap", unix.MFD_CLOEXEC)
	if err == nil {
		defer unix.Close(fd)
		_, err = unix.Write(fd, []byte(text))
	}
	if err != nil {
		s.t.Errorf("wltest: %v", err)
		return
	}
	keyboard.send("keymap", format, fd, len(text))
}

// SwitchLayout makes another of the keymap's layouts the active one.
func (s *Server) SwitchLayout(layout int) {
	s.do(func() { s.keyboards.of(s.keyboardFocus).send("modifiers", s.nextSerial(), 0, 0, 0, layout) })
}

// AddSeat brings back the seat that RemoveSeat took.
func (s *Server) AddSeat() { s.do(s.addSeat) }

// RemoveSeat takes the seat away, with no leave or release.
func (s *Server) RemoveSeat() {
	s.do(func() {
		s.withdraw(s.seatGlobal)
		s.seat, s.idlers, s.inputIdlers, s.kdeIdlers = seat{devices: s.devices}, nil, nil, nil
	})
}

// SetDevices plugs and unplugs devices, with no leave or release.
func (s *Server) SetDevices(devices Devices) {
	s.do(func() {
		s.devices = devices
		if devices&Pointer == 0 {
			s.pointers, s.pointerFocus, s.buttons = nil, nil, nil
		}
		if devices&Touch == 0 {
			s.touches = nil
			clear(s.fingers)
		}
		s.seats.send("capabilities", int(devices))
	})
}

func (s *Server) setCursor(serial int, cursor Cursor) {
	if uint32(serial) == s.enterSerial {
		s.cursor = cursor
	}
}

// Cursor gives what the client has set since the pointer last entered.
func (s *Server) Cursor() (cursor Cursor) {
	s.do(func() { cursor = s.cursor })
	return cursor
}

func (s *Server) surfaceGone(f *surface) {
	for id, touched := range s.fingers {
		if touched == f {
			delete(s.fingers, id)
		}
	}
	if s.keyboardFocus == f {
		s.keyboardFocus = nil
	}
	if s.pointerFocus == f {
		s.pointerFocus, s.buttons = nil, nil
	}
	s.repoint()
}

func (s *Server) toPointer(name string, args ...any) {
	s.pointers.of(s.pointerFocus).send(name, args...)
	s.pointers.of(s.pointerFocus).send("frame")
}

// repoint gives the pointer to the surface under it. Like the real ones, the
// server does so on motion, release, map and unmap, but not for a new region.
func (s *Server) repoint() (changed bool) {
	// Hyprland has no implicit grab unless some surface has the keyboard.
	if s.devices&Pointer == 0 || len(s.buttons) > 0 && (s.options.Flavor != Hyprland || s.keyboardFocus != nil) {
		return false
	}
	under := s.surfaceAt(s.pointerAt)
	if under == s.pointerFocus {
		return false
	}
	s.releaseAll()
	if s.pointerFocus != nil {
		s.toPointer("leave", s.nextSerial(), s.pointerFocus.resource)
	}
	if s.pointerFocus, s.cursor = under, (Cursor{}); under != nil {
		at := s.pointerAt.Sub(under.globalBox().Min)
		s.enterSerial = s.nextSerial()
		s.toPointer("enter", s.enterSerial, under.resource, at.X, at.Y)
	}
	return true
}

func (s *Server) releaseAll() {
	for _, b := range s.buttons {
		s.toPointer("button", s.nextSerial(), 0, int(b), protocol.PointerButtonStateReleased)
	}
	s.buttons = nil
}

// MovePointer jumps to a global point.
func (s *Server) MovePointer(to image.Point) {
	s.do(func() {
		s.pointerAt = to
		entered, f := s.repoint(), s.pointerFocus
		if f == nil {
			return
		}
		if s.options.Flavor == Hyprland && f.root().current.keyboard == protocol.LayerSurfaceKeyboardInteractivityOnDemand {
			s.keyboardFocus = f
		}
		if at := to.Sub(f.globalBox().Min); !entered {
			s.toPointer("motion", 0, at.X, at.Y)
		}
	})
}

// Press presses a button.
func (s *Server) Press(b Button) {
	s.do(func() {
		if s.pointerFocus != nil {
			s.buttons, s.pressSerial = append(s.buttons, b), s.nextSerial()
			s.toPointer("button", s.pressSerial, 0, int(b), protocol.PointerButtonStatePressed)
		} else if grab := s.grab(); grab != nil {
			s.dismiss(grab)
		}
	})
}

// Release lets go of a button. As on Hyprland, nothing is sent for one that the
// server has released already.
func (s *Server) Release(b Button) {
	s.do(func() {
		if i := slices.Index(s.buttons, b); i >= 0 {
			s.buttons = slices.Delete(s.buttons, i, i+1)
			s.toPointer("button", s.nextSerial(), 0, int(b), protocol.PointerButtonStateReleased)
			s.repoint()
		}
	})
}

// SwitchWorkspace releases every button, as Hyprland does then.
func (s *Server) SwitchWorkspace() {
	s.do(func() {
		s.releaseAll()
		s.repoint()
	})
}

// Wheel turns the wheel down by that many 120ths of a notch.
func (s *Server) Wheel(amount int) {
	s.do(func() {
		for _, p := range s.pointers.of(s.pointerFocus) {
			if p.version >= 8 {
				p.send("axis_value120", protocol.PointerAxisVerticalScroll, amount)
			} else {
				p.send("axis_discrete", protocol.PointerAxisVerticalScroll, amount/120)
			}
		}
		s.toPointer("axis", 0, protocol.PointerAxisVerticalScroll, amount/8)
	})
}

// Swipe scrolls down by that many pixels, as a touchpad does.
func (s *Server) Swipe(pixels int) {
	s.do(func() { s.toPointer("axis", 0, protocol.PointerAxisVerticalScroll, pixels) })
}

func (s *Server) toFinger(f *surface, name string, args ...any) {
	s.touches.of(f).send(name, args...)
	s.touches.of(f).send("frame")
}

// TouchDown puts a finger on a global point.
func (s *Server) TouchDown(finger int, at image.Point) {
	s.do(func() {
		if f := s.surfaceAt(at); f != nil {
			s.fingers[finger], s.pressSerial, at = f, s.nextSerial(), at.Sub(f.globalBox().Min)
			s.toFinger(f, "down", s.pressSerial, 0, f.resource, finger, at.X, at.Y)
		}
	})
}

// TouchMove slides a finger.
func (s *Server) TouchMove(finger int, to image.Point) {
	s.do(func() {
		if f := s.fingers[finger]; f != nil {
			at := to.Sub(f.globalBox().Min)
			s.toFinger(f, "motion", 0, finger, at.X, at.Y)
		}
	})
}

// TouchUp lifts a finger.
func (s *Server) TouchUp(finger int) {
	s.do(func() {
		s.toFinger(s.fingers[finger], "up", s.nextSerial(), 0, finger)
		delete(s.fingers, finger)
	})
}

// TouchCancel takes every finger for a gesture of the compositor's own.
func (s *Server) TouchCancel() {
	s.do(func() {
		s.touches.send("cancel")
		clear(s.fingers)
	})
}

func (s *Server) keyboardModeChanged(f *surface) {
	mode, flavor, grab := f.layer.current.keyboard, s.options.Flavor, s.grab()
	exclusive := mode == protocol.LayerSurfaceKeyboardInteractivityExclusive
	switch {
	case flavor == Hyprland && exclusive:
		s.releaseAll()
		if s.keyboardFocus = f; grab != nil {
			s.dismiss(grab)
		}
	case flavor == KWin && mode == protocol.LayerSurfaceKeyboardInteractivityNone: // it stays the active window
	case flavor != Hyprland && grab != nil: // wlroots moves no focus during a grab
	case exclusive, flavor == OldSway && mode == protocol.LayerSurfaceKeyboardInteractivityOnDemand:
		s.keyboardFocus = f
	case mode == protocol.LayerSurfaceKeyboardInteractivityNone && s.keyboardFocus == f:
		s.keyboardFocus = nil
	}
}

// HasKeyboard reports whether a client has taken the keyboard from the user's window.
func (s *Server) HasKeyboard() (has bool) {
	s.do(func() { has = s.keyboardFocus != nil })
	return has
}

// Type taps keys, given as evdev codes.
func (s *Server) Type(codes ...int) {
	s.do(func() {
		for _, code := range codes {
			s.keyboards.of(s.keyboardFocus).send("key", s.nextSerial(), 0, code, protocol.KeyboardKeyStatePressed)
			s.keyboards.of(s.keyboardFocus).send("key", s.nextSerial(), 0, code, protocol.KeyboardKeyStateReleased)
		}
	})
}
