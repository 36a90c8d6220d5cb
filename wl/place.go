package wl

import "mochi/render"

// place says where a figure's pixels go on one output.
type place struct {
	box   Rect // the surface, relative to the output
	scale render.Scale
	layout
}

// layout is how a sprite lies in a buffer.
type layout struct {
	zoom    float64
	offset  devicePoint // of the canvas
	visible deviceRect  // the part of the buffer that may be drawn on
}

func (f *Figure) zoom(scale render.Scale) float64 {
	picture := f.Sprite.Picture
	sizing := render.Sizing{Height: picture.Canvas().Y, Stature: f.Stature, Smooth: picture.Smooth()}
	if f.Squeezing {
		return sizing.ExactZoom(f.Size, scale)
	}
	return sizing.Zoom(f.Size, scale)
}

// canvas gives f's canvas in the output's own pixels.
func (o *output) canvas(f *Figure) deviceRect {
	extent := render.Extent(f.Sprite.Picture.Canvas(), f.zoom(o.Scale))
	feet := o.Scale.PointToDevice(f.Feet.Sub(o.Bounds.Min))
	return render.RectAt(feet.Sub(devicePoint{X: extent.X / 2, Y: extent.Y}), extent)
}

// local makes a global box relative to the output.
func (o *output) local(r Rect) Rect { return r.Add(Point{}.Sub(o.Bounds.Min)) }

// crop gives the part of the output that f may use, relative to the output.
func (o *output) crop(f *Figure) Rect {
	if f.Within.Empty() {
		return o.local(o.Bounds)
	}
	return o.local(o.Bounds).Intersect(o.local(f.Within))
}

// berth is f's canvas, pushed back out from behind the edges that crop it. So a
// figure that ducks keeps its surface, and the picture slides within that.
func (o *output) berth(f *Figure) deviceRect {
	canvas := o.canvas(f)
	if f.Within.Empty() {
		return canvas
	}
	within, size := o.Scale.RectToDevice(o.local(f.Within)), canvas.Size()
	return render.RectAt(devicePoint{
		X: max(min(canvas.Min.X, within.Max.X-size.X), within.Min.X),
		Y: max(min(canvas.Min.Y, within.Max.Y-size.Y), within.Min.Y),
	}, size)
}

// reaches reports whether f needs a surface on the output.
func (o *output) reaches(f *Figure) bool {
	return o.listed && f.Sprite.Picture != nil && o.berth(f).Overlaps(o.Scale.RectToDevice(o.crop(f)))
}

// place puts both corners of the surface where logical and device pixels
// coincide, and leaves the remainder to the blit. So no compositor has anything
// to round, and a sprite and its nest cover the same device pixels.
//
// At an edge the surface stops and the picture slides within it. That crops it,
// which Hyprland 0.55 needs (it squashes an overhang), at a constant buffer size.
func (o *output) place(f *Figure) place {
	berth, room := o.berth(f), o.room()
	var box Rect
	box.Min.X, box.Max.X = span(berth.Min.X, berth.Max.X, room.X, o.Scale)
	box.Min.Y, box.Max.Y = span(berth.Min.Y, berth.Max.Y, room.Y, o.Scale)
	return o.placeIn(box, f)
}

// room is how far surfaces may reach. An output's far edge can fall between two
// points of the grid. Except on Hyprland, a transparent overhang is better than
// a strip that is never drawn.
func (o *output) room() Point {
	size := o.Bounds.Size()
	if o.d.hyprland {
		return Point{X: min(size.X, o.stage.extent.X), Y: min(size.Y, o.stage.extent.Y)}
	}
	return Point{X: o.Scale.Pad(size.X), Y: o.Scale.Pad(size.Y)}
}

// holds reports whether a surface at box has room for all that shows of f.
func (o *output) holds(box Rect, f *Figure) bool {
	pixels := f.Sprite.Bounds(f.zoom(o.Scale)).Add(o.canvas(f).Min).Intersect(o.Scale.RectToDevice(o.crop(f)))
	return box.In(Rect{Max: o.room()}) && pixels.In(o.Scale.RectToDevice(box))
}

// placeIn lays f out on a surface at box.
func (o *output) placeIn(box Rect, f *Figure) place {
	back := devicePoint{}.Sub(o.Scale.PointToDevice(box.Min))
	return place{box: box, scale: o.Scale, layout: layout{
		zoom:    f.zoom(o.Scale),
		offset:  o.canvas(f).Min.Add(back),
		visible: o.Scale.RectToDevice(box.Intersect(o.crop(f))).Add(back),
	}}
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
