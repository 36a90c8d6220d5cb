package wl

import (
	"image"

	"mochi/render"
	"mochi/shm"
	"mochi/wl/protocol"
	"mochi/wl/wire"
)

// pane is a wl_surface that shows device pixels one to one.
type pane struct {
	d         *Display
	surface   protocol.Surface
	viewport  protocol.Viewport
	shownSize Point
	damaged   bool  // since a layerPane's last commit
	factor    int32 // the buffer scale, where there is no viewport

	blankSize image.Point // of the blank that it uses

	frame       protocol.Callback
	frameEvents protocol.CallbackEvents
}

func (p *pane) create(d *Display) { p.wrap(d, d.compositor.CreateSurface()) }

func (p *pane) wrap(d *Display, surface protocol.Surface) {
	*p = pane{d: d, surface: surface, viewport: d.viewporter.GetViewport(surface), factor: 1}
}

// show attaches a buffer of size times scale.
func (p *pane) show(buffer protocol.Buffer, size Point, scale render.Scale) {
	pixels := scale.PointToDevice(size)
	switch factor := int32(scale / render.Unscaled); {
	case p.viewport.Exists() && size != p.shownSize:
		p.viewport.SetDestination(int32(size.X), int32(size.Y))
	case !p.viewport.Exists() && factor != p.factor:
		p.factor = factor
		p.surface.SetBufferScale(factor)
	}
	p.shownSize, p.damaged = size, true
	p.surface.Attach(buffer, 0, 0)
	p.surface.DamageBuffer(0, 0, int32(pixels.X), int32(pixels.Y))
}

// showNothing makes the pane transparent, but keeps it mapped. Without a
// viewport that takes a buffer of the full size, which Mochi never maps.
func (p *pane) showNothing(size Point) {
	pixels := image.Pt(int(size.X), int(size.Y))
	if p.viewport.Exists() {
		pixels = image.Pt(1, 1)
	}
	if pixels != p.blankSize {
		if err := p.d.takeBlank(pixels); err != nil {
			p.d.conn.Fail(err)
			return
		}
		p.d.dropBlank(p.blankSize)
		p.blankSize = pixels
	}
	p.show(p.d.blanks[pixels].buffer, size, render.Unscaled)
}

// setInput makes the rectangles the pane's input region.
func (p *pane) setInput(rects []Rect) {
	region := p.d.region(rects)
	p.surface.SetInputRegion(region)
	region.Destroy()
}

// askFrame has pace told when the next commit is drawn. One request at a time
// is enough, and more would pile up on a pane that is not drawn.
func (p *pane) askFrame(pace *pace) (asked bool) {
	if p.frame.Exists() {
		return false
	}
	if p.frameEvents.Done == nil {
		p.watchFrames(pace)
	}
	p.frame = p.surface.Frame()
	p.frame.Listen(&p.frameEvents)
	return true
}

func (p *pane) watchFrames(pace *pace) {
	p.frameEvents.Done = func(uint32) {
		p.frame = protocol.Callback{}
		pace.seen()
	}
}

func (p *pane) destroy() {
	p.frame.Forget()
	p.viewport.Destroy()
	p.surface.Destroy()
	if p.blankSize != (image.Point{}) {
		p.d.dropBlank(p.blankSize)
	}
	*p = pane{}
}

func (d *Display) region(rects []Rect) protocol.Region {
	region := d.compositor.CreateRegion()
	for _, r := range rects {
		size := r.Size()
		region.Add(int32(r.Min.X), int32(r.Min.Y), int32(size.X), int32(size.Y))
	}
	return region
}

func (d *Display) share(fd int, size image.Point) protocol.Buffer {
	stride := int32(size.X * shm.BytesPerPixel)
	memory := d.shm.CreatePool(fd, stride*int32(size.Y))
	buffer := memory.CreateBuffer(0, int32(size.X), int32(size.Y), stride, protocol.ShmFormatArgb8888)
	memory.Destroy()
	return buffer
}

// pool holds the pictures of one figure, menu or cursor, identified by K.
type pool[K comparable] struct {
	shm.Pool[K, protocol.Buffer]
	d *Display
}

// released takes wl_buffer's only event. As a conversion of the buffer's
// pointer it costs no allocation, where a closure would.
type released[K comparable] shm.Buffer[K, protocol.Buffer]

func (r *released[K]) Receive(*wire.Message) { (*shm.Buffer[K, protocol.Buffer])(r).Release() }

func (p *pool[K]) create(d *Display) {
	p.d = d
	p.Share = func(b *shm.Buffer[K, protocol.Buffer], fd int, size image.Point) protocol.Buffer {
		buffer := d.share(fd, size)
		buffer.SetReceiver((*released[K])(b))
		return buffer
	}
}

// acquire is shm.Pool.Acquire. The target has no pixels if the picture is
// already there.
func (p *pool[K]) acquire(key K, size devicePoint, keep int) (protocol.Buffer, render.Target, error) {
	b, stale, err := p.Acquire(key, image.Pt(int(size.X), int(size.Y)), keep)
	switch {
	case err != nil:
		p.d.starved = true
		return protocol.Buffer{}, render.Target{}, err
	case !stale:
		return b.Handle, render.Target{}, nil
	}
	return b.Handle, render.Target{Pix: b.Pix, Stride: int(size.X) * shm.BytesPerPixel, Size: size}, nil
}
