package wl

import (
	"time"

	"mochi/render"
	"mochi/wl/internal/xcursor"
	"mochi/wl/protocol"
)

// cursorPoll is how often Present looks whether a cursor has been read from its theme.
const cursorPoll = 4 * time.Millisecond

type cursorShape int

const (
	cursorArrow cursorShape = iota
	cursorGrab
	cursorGrabbing
	cursorShapeCount
)

// cursorNames gives each shape's number, and its names in new and old themes.
var cursorNames = [cursorShapeCount]struct {
	number uint32
	files  []string
}{
	cursorArrow:    {protocol.CursorShapeDeviceShapeDefault, []string{"default", "left_ptr"}},
	cursorGrab:     {protocol.CursorShapeDeviceShapeGrab, []string{"grab", "openhand", "hand1", "default", "left_ptr"}},
	cursorGrabbing: {protocol.CursorShapeDeviceShapeGrabbing, []string{"grabbing", "closedhand", "fleur", "default", "left_ptr"}},
}

// cursor is a shape for an output with that whole scale.
type cursor struct {
	shape  cursorShape
	factor int
}

func (p *pointer) showCursor(held bool) {
	if p.focus == nil {
		return
	}
	d := p.seat.d
	next := cursor{factor: int((p.focus.output.Scale + render.Unscaled - 1) / render.Unscaled)}
	switch {
	case d.menu != nil:
	case held && d.pressed == &p.device:
		next.shape = cursorGrabbing
	case p.over(false) != "":
		next.shape = cursorGrab
	}
	switch c := &d.cursors[next.shape]; {
	case next == p.cursor:
	case p.shapes.Exists():
		p.cursor = next
		p.shapes.SetShape(p.enterSerial, cursorNames[next.shape].number)
	case c.load(d, next):
		p.cursor = next
		p.wl.SetCursor(p.enterSerial, c.surface, c.hotX, c.hotY)
	default: // its surface may have gone
		p.cursor = cursor{}
	}
}

// cursorSurface shows one shape, on a compositor without cursor-shape.
type cursorSurface struct {
	cursor
	reading    chan xcursor.Cursor // nil once it is done
	surface    protocol.Surface
	pool       pool[cursor]
	hotX, hotY int32
}

// load reports whether the surface is ready. The theme is read on another
// goroutine, since a disk may be slow.
func (c *cursorSurface) load(d *Display, want cursor) bool {
	if c.cursor != want {
		c.destroy()
		reading := make(chan xcursor.Cursor, 1)
		c.cursor, c.reading, c.surface = want, reading, d.compositor.CreateSurface()
		go func() { reading <- xcursor.Load(cursorNames[want.shape].files, want.factor) }()
	} else if len(c.reading) > 0 {
		c.show(d, <-c.reading)
		c.reading = nil
	}
	if c.reading != nil {
		d.due(d.now + cursorPoll)
	}
	return c.reading == nil
}

func (c *cursorSurface) show(d *Display, art xcursor.Cursor) {
	// A buffer's size must be a multiple of its scale.
	pad := func(n int) render.Device { return render.Device((n + art.Scale - 1) / art.Scale * art.Scale) }
	size := devicePoint{X: pad(art.Size.X), Y: pad(art.Size.Y)}
	c.pool.create(d)
	buffer, target, err := c.pool.acquire(c.cursor, size, 0)
	if err != nil {
		c.cursor = cursor{} // it is invisible until the next try
		return
	}
	for y, stride := 0, len(art.Pix)/art.Size.Y; y < art.Size.Y; y++ {
		copy(target.Pix[y*target.Stride:], art.Pix[y*stride:][:stride])
	}
	c.hotX, c.hotY = int32(art.Hotspot.X/art.Scale), int32(art.Hotspot.Y/art.Scale)
	c.surface.SetBufferScale(int32(art.Scale))
	c.surface.Attach(buffer, 0, 0)
	c.surface.DamageBuffer(0, 0, int32(size.X), int32(size.Y))
	c.surface.Commit()
}

func (c *cursorSurface) destroy() {
	c.surface.Destroy()
	c.pool.Close()
	*c = cursorSurface{}
}

func (d *Display) dropCursors() {
	for i := range d.cursors {
		d.cursors[i].destroy()
	}
}
