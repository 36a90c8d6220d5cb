package wl

import (
	"errors"

	"mochi/render"
	"mochi/shm"
	"mochi/wl/protocol"
)

// menu is the one popup. While it is open every stage takes all input, so that
// a click outside closes it with or without a grab, and by touch too.
type menu struct {
	pane
	output  *output
	target  target
	content MenuContent
	box     Rect // relative to the output

	seat   *seat // that grabs, or nil
	serial uint32

	xdg   protocol.XdgSurface
	popup protocol.XdgPopup
	pool  pool[int]

	configured, mapped bool
	// edition counts the changes of content, and painted is the one on screen.
	edition, painted int
}

// OpenMenu shows a menu on the output nearest to the point. A figure's opens beside
// that figure, and grabs with the latest press. With no figure it has a corner at
// the point, or as near as keeps it on screen. A menu that is open is closed first.
func (d *Display) OpenMenu(at Point, figure string, content MenuContent) {
	d.CloseMenu()
	o := d.nearestOutput(at)
	if o == nil || !d.wmBase.Exists() {
		d.awaitMenuGone()
		return
	}
	m := &menu{output: o, content: content, edition: 1}
	at = at.Sub(o.Bounds.Min)
	avoid := Rect{Min: at, Max: at}
	if v := o.find(figure); v != nil && v.here {
		avoid = v.place.box // which also has room for a tucked figure to come up
	}
	m.box = o.placeMenu(content.Size(), at, avoid)
	if figure != "" {
		m.seat, m.serial = d.pressSeat, d.pressSerial
	}
	d.menu = m
	for _, s := range d.seats {
		s.syncKeyboard()
	}
}

func (d *Display) nearestOutput(at Point) (nearest *output) {
	var least int64
	for _, o := range d.outputs {
		dx := int64(max(o.Bounds.Min.X-at.X, at.X-o.Bounds.Max.X+1, 0))
		dy := int64(max(o.Bounds.Min.Y-at.Y, at.Y-o.Bounds.Max.Y+1, 0))
		if distance := dx*dx + dy*dy; o.listed && (nearest == nil || distance < least) {
			nearest, least = o, distance
		}
	}
	return nearest
}

// placeMenu goes to the side of avoid, level with the point, or else above or below it.
func (o *output) placeMenu(size, at Point, avoid Rect) Rect {
	room := o.Bounds.Size()
	box := render.RectAt(Point{
		X: unfold(avoid.Min.X, avoid.Max.X, size.X, room.X, o.Scale),
		Y: unfold(at.Y, at.Y, size.Y, room.Y, o.Scale),
	}, size)
	if box.Overlaps(avoid) {
		box = render.RectAt(Point{X: box.Min.X, Y: unfold(avoid.Min.Y, avoid.Max.Y, size.Y, room.Y, o.Scale)}, size)
	}
	return box
}

// unfold places a menu along one axis: after the span if it fits, else before
// it, else against an edge; and on a whole device pixel.
func unfold(from, to, length, room render.Logical, scale render.Scale) render.Logical {
	start := scale.Pad(to)
	if start+length > room && (from >= length || from < to && from > room-to) {
		start = from - length
	}
	return max(min(start, room-length), 0) / scale.Step() * scale.Step()
}

// keyboardMode is what the menu needs of an output's stage in order to get keys.
func (m *menu) keyboardMode(o *output) uint32 {
	switch d := o.d; {
	case o != m.output && !d.niri: // niri 26.04 heeds only the focused output's surfaces
	case !d.hyprland && !d.kwin: // a grab alone does not move the keyboard on wlroots
		return protocol.LayerSurfaceKeyboardInteractivityExclusive
	case m.seat == nil && d.canFocusOnDemand():
		return protocol.LayerSurfaceKeyboardInteractivityOnDemand
	}
	// Both give a grab the keyboard. On exclusive, Hyprland 0.55 cancels the grab,
	// and KWin 6.3 never returns the keyboard to the user's window.
	return protocol.LayerSurfaceKeyboardInteractivityNone
}

// presentMenu runs after the stages, whose keyboard mode must precede a grab.
func (d *Display) presentMenu() {
	switch m := d.menu; {
	case m == nil || m.output.stage == nil || !m.output.stage.mapped:
	case !m.popup.Exists():
		m.open(d)
	case m.configured && m.painted != m.edition:
		m.paint()
	}
}

// slide lets the compositor move a popup onto the output.
const slide = protocol.XdgPositionerConstraintAdjustmentSlideX | protocol.XdgPositionerConstraintAdjustmentSlideY

// positioner asks for a popup at a box, which is relative to the popup's parent.
func (d *Display) positioner(box Rect) protocol.XdgPositioner {
	size, positioner := box.Size(), d.wmBase.CreatePositioner()
	positioner.SetSize(int32(size.X), int32(size.Y))
	positioner.SetAnchorRect(int32(box.Min.X), int32(box.Min.Y), 1, 1)
	positioner.SetAnchor(protocol.XdgPositionerAnchorTopLeft)
	positioner.SetGravity(protocol.XdgPositionerGravityBottomRight)
	return positioner
}

func (m *menu) open(d *Display) {
	m.create(d)
	m.pool.create(d)
	m.target = target{surface: m.surface.ID, output: m.output, menu: true}

	positioner := d.positioner(m.box)
	if !d.hyprland { // 0.55 would slide it 4 logical pixels from an edge, and so off the device pixels
		positioner.SetConstraintAdjustment(slide)
	}
	m.xdg = d.wmBase.GetXdgSurface(m.surface)
	m.popup = m.xdg.GetPopup(protocol.XdgSurface{}, positioner)
	positioner.Destroy()

	m.xdg.Listen(&protocol.XdgSurfaceEvents{Configure: func(serial uint32) {
		m.xdg.AckConfigure(serial)
		m.configured = true
		m.edition++
	}})
	m.popup.Listen(&protocol.XdgPopupEvents{PopupDone: d.CloseMenu})
	m.output.stage.role.GetPopup(m.popup)
	if m.seat != nil {
		m.popup.Grab(m.seat.wl, m.serial)
	}
	m.surface.Commit()
}

func (m *menu) paint() {
	size, scale := m.box.Size(), m.output.Scale
	buffer, target, err := m.pool.acquire(m.edition, scale.PointToDevice(size), 0)
	if err != nil {
		if !errors.Is(err, shm.ErrBusy) {
			m.d.CloseMenu() // an invisible menu must not keep the input
		}
		return
	}
	m.content.Paint(target)
	m.show(buffer, size, scale)
	m.surface.Commit()
	if m.painted == 0 {
		m.d.display.Sync().Listen(&protocol.CallbackEvents{Done: func(uint32) { m.mapped = true }})
	}
	m.painted = m.edition
}

// RepaintMenu has the next Present paint the menu again.
func (d *Display) RepaintMenu() {
	if d.menu != nil {
		d.menu.edition++
	}
}

// CloseMenu destroys the menu, if it is open. Handler.MenuClosed follows.
func (d *Display) CloseMenu() {
	m := d.menu
	if m == nil {
		return
	}
	d.menu = nil
	d.forgetTarget(&m.target)
	d.input.dropMenuInput()
	for _, s := range d.seats {
		s.syncKeyboard()
	}
	// The compositor picks the pointer's next surface as the popup goes, so the
	// stages let go first. wlroots returns the keyboard only once the grab is gone.
	for _, o := range d.outputs {
		if s := o.stage; s != nil && s.mapped {
			o.takeInput(claim{everything: d.pressed != nil, keyboard: s.keyboard})
			o.flush()
		}
	}
	m.popup.Destroy()
	m.xdg.Destroy()
	m.destroy()
	m.pool.Close()
	for _, o := range d.outputs {
		if s := o.stage; s != nil {
			s.takeKeyboard(protocol.LayerSurfaceKeyboardInteractivityNone)
			s.flush()
		}
	}
	d.awaitMenuGone()
}

func (d *Display) awaitMenuGone() {
	d.menusClosing++
	d.display.Sync().Listen(&d.menuGone)
}
