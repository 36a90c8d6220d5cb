package render

// Add gives p+q.
func (p Point[U]) Add(q Point[U]) Point[U] { return Point[U]{p.X + q.X, p.Y + q.Y} }

// Sub gives p-q.
func (p Point[U]) Sub(q Point[U]) Point[U] { return Point[U]{p.X - q.X, p.Y - q.Y} }

// RectAt gives the rectangle with that top left corner and size.
func RectAt[U Unit](at, size Point[U]) Rect[U] { return Rect[U]{at, at.Add(size)} }

// Add moves r by p.
func (r Rect[U]) Add(p Point[U]) Rect[U] { return Rect[U]{r.Min.Add(p), r.Max.Add(p)} }

// sub moves r by -p.
func (r Rect[U]) sub(p Point[U]) Rect[U] { return Rect[U]{r.Min.Sub(p), r.Max.Sub(p)} }

// Size gives r's width and height.
func (r Rect[U]) Size() Point[U] { return r.Max.Sub(r.Min) }

// Empty reports whether r holds no pixel.
func (r Rect[U]) Empty() bool { return r.Min.X >= r.Max.X || r.Min.Y >= r.Max.Y }

// Contains reports whether the pixel at p is in r.
func (r Rect[U]) Contains(p Point[U]) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// Intersect gives the part that r and s share, or the zero Rect.
func (r Rect[U]) Intersect(s Rect[U]) Rect[U] {
	shared := Rect[U]{
		Point[U]{max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)},
		Point[U]{min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y)},
	}
	if shared.Empty() {
		return Rect[U]{}
	}
	return shared
}

// Union gives the least Rect that holds both r and s.
func (r Rect[U]) Union(s Rect[U]) Rect[U] {
	switch {
	case r.Empty():
		return s
	case s.Empty():
		return r
	}
	return Rect[U]{
		Point[U]{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)},
		Point[U]{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)},
	}
}

// In reports whether every pixel of r is in s.
func (r Rect[U]) In(s Rect[U]) bool { return r.Empty() || r.Intersect(s) == r }

// Overlaps reports whether r and s share a pixel.
func (r Rect[U]) Overlaps(s Rect[U]) bool { return !r.Intersect(s).Empty() }

// inset shrinks r by n on every side.
func (r Rect[U]) inset(n U) Rect[U] {
	return Rect[U]{r.Min.Add(Point[U]{n, n}), r.Max.Sub(Point[U]{n, n})}
}

// ToDevice gives the nearest device length; halves round up.
func (s Scale) ToDevice(l Logical) Device {
	return Device(floorDiv(int(l)*int(s)+int(Unscaled)/2, int(Unscaled)))
}

// PointToDevice is ToDevice for both coordinates.
func (s Scale) PointToDevice(p Point[Logical]) Point[Device] {
	return Point[Device]{s.ToDevice(p.X), s.ToDevice(p.Y)}
}

// RectToDevice is ToDevice for both corners.
func (s Scale) RectToDevice(r Rect[Logical]) Rect[Device] {
	return Rect[Device]{s.PointToDevice(r.Min), s.PointToDevice(r.Max)}
}

// Cover gives the least logical length that holds d.
func (s Scale) Cover(d Device) Logical { return Logical(ceilDiv(int(d)*int(Unscaled), int(s))) }

// Step gives the least logical length that is a whole number of device pixels.
func (s Scale) Step() Logical {
	divisor, rest := int(Unscaled), int(s)
	for rest > 0 {
		divisor, rest = rest, divisor%rest
	}
	return Logical(int(Unscaled) / divisor)
}

// Pad rounds l up until it is a whole number of device pixels. A compositor
// resamples a surface of any other size.
func (s Scale) Pad(l Logical) Logical {
	step := s.Step()
	return Logical(ceilDiv(int(l), int(step))) * step
}

// floorDiv and ceilDiv round the same way on both sides of zero, for b > 0.
func floorDiv(a, b int) int {
	if a < 0 {
		return (a - b + 1) / b
	}
	return a / b
}

func ceilDiv(a, b int) int { return -floorDiv(-a, b) }

func box(left, top, right, bottom Device) Rect[Device] {
	return Rect[Device]{Point[Device]{left, top}, Point[Device]{right, bottom}}
}

func centred(within Rect[Device], size Point[Device]) Rect[Device] {
	spare := within.Size().Sub(size)
	return RectAt(within.Min.Add(Point[Device]{spare.X >> 1, spare.Y >> 1}), size)
}
