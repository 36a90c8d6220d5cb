package wl

import (
	"slices"

	"mochi/wl/wire"
)

// target is a surface that takes input: a stage, a nest or the menu. It never
// moves while a device is on it, because compositors disagree on coordinates then.
type target struct {
	surface wire.ID
	output  *output
	origin  Point // on the output
	menu    bool
}

func (d *Display) findTarget(surface wire.ID) *target {
	if surface == 0 {
		return nil
	}
	if d.menu != nil && d.menu.target.surface == surface {
		return &d.menu.target
	}
	for _, o := range d.outputs {
		if o.stage != nil && o.stage.target.surface == surface {
			return &o.stage.target
		}
		for _, v := range o.views {
			if v.nest.target.surface == surface {
				return &v.nest.target
			}
		}
	}
	return nil
}

// touches reports whether a pointer or a finger is on t.
func (d *Display) touches(t *target) bool {
	return slices.ContainsFunc(d.seats, func(s *seat) bool { return s.pointer.focus == t || s.touch.focus == t })
}

// forgetTarget is called as t is destroyed: no usable leave event will follow.
func (d *Display) forgetTarget(t *target) {
	for _, s := range d.seats {
		for _, v := range [...]*device{&s.pointer.device, &s.touch.device} {
			if v.focus == t {
				v.leave()
				d.wake()
			}
		}
	}
}

// abandonPress ends a press on o for the handler, and ignores the rest of it.
func (d *Display) abandonPress(o *output) {
	if v := d.pressed; v != nil && v.focus != nil && v.focus.output == o {
		v.emit(PointerEvent{Kind: Leave})
		v.muted, d.pressed = true, nil
	}
}

// device is what a pointer and a finger have in common.
type device struct {
	seat  *seat
	touch bool
	focus *target
	at    Point // relative to focus
	down  []uint32
	muted bool // until every button is up
}

func (v *device) moveTo(x, y wire.Fixed) { v.at = point(int32(x.Floor()), int32(y.Floor())) }

func (v *device) global() Point { return v.at.Add(v.focus.origin).Add(v.focus.output.Bounds.Min) }

func (v *device) press(serial, code uint32) {
	d := v.seat.d
	if v.focus == nil {
		return
	}
	if !slices.Contains(v.down, code) {
		v.down = append(v.down, code)
	}
	if d.pressed != nil && d.pressed != v {
		v.muted = true // one hand at a time
	}
	if v.muted {
		return
	}
	d.pressed, d.pressSeat, d.pressSerial = v, v.seat, serial
	if !v.focus.menu && d.menu != nil {
		// To a compositor the stage is not outside the grab: it is the same client's.
		d.CloseMenu()
		if v.over(true) == "" {
			v.muted, d.pressed = true, nil
		}
	}
	v.emit(PointerEvent{Kind: Press, Button: buttonOf(code)})
}

func (v *device) release(code uint32) {
	if i := slices.Index(v.down, code); i >= 0 {
		v.down = slices.Delete(v.down, i, i+1)
	}
	v.emit(PointerEvent{Kind: Release, Button: buttonOf(code)})
	if len(v.down) == 0 {
		v.letGo()
	}
}

func (v *device) leave() {
	v.emit(PointerEvent{Kind: Leave})
	v.focus = nil
	v.letGo()
}

func (v *device) letGo() {
	v.down, v.muted = v.down[:0], false
	if d := v.seat.d; d.pressed == v {
		d.pressed = nil
	}
}

// Evdev's codes.
const (
	buttonLeft  = 0x110
	buttonRight = 0x111
)

func buttonOf(code uint32) Button {
	switch code {
	case buttonLeft:
		return Left
	case buttonRight:
		return Right
	}
	return Other
}

// over gives the front figure under the device. A press may have been aimed at
// the region of the frame before, which the compositor still had.
func (v *device) over(press bool) string {
	if v.focus == nil || v.focus.menu {
		return ""
	}
	at := v.global()
	for _, o := range v.seat.d.outputs {
		if !o.Bounds.Contains(at) {
			continue
		}
		for _, view := range slices.Backward(o.views) {
			if view.crop.Contains(at.Sub(o.Bounds.Min)) &&
				(view.covers(at.Sub(view.feet)) || press && view.covers(at.Sub(view.formerFeet))) {
				return view.id
			}
		}
	}
	return ""
}

// emit completes e and queues it for the handler.
func (v *device) emit(e PointerEvent) {
	d := v.seat.d
	if v.focus == nil || v.muted || d.pressed != nil && d.pressed != v {
		return
	}
	e.At, e.Touch, e.InMenu = v.at, v.touch, v.focus.menu
	if !e.InMenu {
		e.At = v.global()
	}
	if e.Kind != Leave {
		e.Over = v.over(e.Kind == Press)
		v.focus.output.pace.touched()
	}
	d.input.events = append(d.input.events, inputEvent{pointer: e, passing: e.Kind == Leave && !e.InMenu && !v.touch && len(v.down) == 0})
}

type inputEvent struct {
	pointer PointerEvent
	key     Key
	isKey   bool
	passing bool // a Leave that ends no press
}

// inputQueue holds input until the end of a Dispatch, or, while a menu is
// closing, until the handler has been told of that.
type inputQueue struct {
	events []inputEvent
	next   int
}

// dropPassingLeave hides that the pointer has gone from a nest to a stage, or back.
func (q *inputQueue) dropPassingLeave() {
	if last := len(q.events) - 1; last >= q.next && q.events[last].passing {
		q.events = q.events[:last]
	}
}

// dropMenuInput keeps what was meant for one menu from reaching the next.
func (q *inputQueue) dropMenuInput() {
	rest := slices.DeleteFunc(q.events[q.next:], func(e inputEvent) bool { return e.isKey || e.pointer.InMenu })
	q.events = q.events[:q.next+len(rest)]
}

func (d *Display) deliverInput() {
	q := &d.input
	for q.next < len(q.events) && d.menusClosing == 0 {
		e := q.events[q.next]
		q.next++
		if e.isKey {
			d.handler.Key(e.key)
		} else {
			d.handler.Pointer(e.pointer)
		}
	}
	q.events, q.next = slices.Delete(q.events, 0, q.next), 0
}
