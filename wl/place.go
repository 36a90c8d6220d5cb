package wl

import "mochi/render"

// place says where a figure's pixels go on one output.
type place struct {
	box   rect // the surface, relative to the output
	scale render.Scale
	layout
}

// layout is how a sprite lies in a buffer.
type layout struct {
	zoom    float64
	offset  devicePoint // of the canvas
	visible devicePoint // how much of the buffer is on the output
}

// canvas gives f's canvas in the output's own pixels.
func (o *output) canvas(f *Figure) (_ render.Rect[render.Device], zoom float64) {
	picture := f.Sprite.Picture
	zoom = render.Zoom(picture.Canvas().Y, f.Size, o.Scale, picture.Smooth())
	extent := render.Extent(picture.Canvas(), zoom)
	feet := o.Scale.PointToDevice(f.Feet.Sub(o.Bounds.Min))
	return render.RectAt(feet.Sub(devicePoint{X: extent.X / 2, Y: extent.Y}), extent), zoom
}

// reaches reports whether any of f's canvas is on the output.
func (o *output) reaches(f *Figure) bool {
	if !o.listed || f.Sprite.Picture == nil {
		return false
	}
	canvas, _ := o.canvas(f)
	return canvas.Overlaps(render.Rect[render.Device]{Max: o.Scale.PointToDevice(o.Bounds.Size())})
}

// place puts both corners of the surface where logical and device pixels
// coincide, and leaves the remainder to the blit. So no compositor has anything
// to round, and a sprite and its nest cover the same device pixels.
//
// At an edge the surface stops and the picture slides within it. That crops it,
// which Hyprland 0.55 needs (it squashes an overhang), at a constant buffer size.
func (s *stage) place(f *Figure) place {
	o := s.output
	canvas, zoom := o.canvas(f)
	size := o.Bounds.Size()
	// An output's far edge can fall between two such points. Elsewhere a
	// transparent overhang is better than a strip that is never drawn.
	room := Point{X: o.Scale.Pad(size.X), Y: o.Scale.Pad(size.Y)}
	if s.d.hyprland {
		room = Point{X: min(size.X, s.extent.X), Y: min(size.Y, s.extent.Y)}
	}
	p := place{scale: o.Scale}
	p.box.Min.X, p.box.Max.X = span(canvas.Min.X, canvas.Max.X, room.X, o.Scale)
	p.box.Min.Y, p.box.Max.Y = span(canvas.Min.Y, canvas.Max.Y, room.Y, o.Scale)
	p.layout = layout{
		zoom:    zoom,
		offset:  canvas.Min.Sub(o.Scale.PointToDevice(p.box.Min)),
		visible: o.Scale.PointToDevice(p.box.Intersect(rect{Max: size}).Size()),
	}
	return p
}

// span is place for one axis.
func span(from, to render.Device, room render.Logical, scale render.Scale) (start, end render.Logical) {
	step := scale.Step()
	grid := scale.ToDevice(step)
	lead := (from%grid + grid) % grid
	slack := lead
	if step > 1 {
		slack = grid - 1 // the lead changes as the figure moves, and the size must not
	}
	room = max(room/step, 1) * step
	length := min(scale.Pad(scale.Cover(to-from+slack)), room)
	start = min(max(render.Logical((from-lead)/grid)*step, 0), room-length)
	return start, start + length
}
