package render

import (
	"strings"

	"mochi/render/internal/font"
)

// painter draws the menu's shapes, all with whole device pixels.
type painter struct {
	dst   Target
	clip  Rect[Device]
	pixel Device // the side of an art pixel
}

// corner gives, for each row of art pixels from the edge, how many are cut away.
type corner string

const (
	cardCorner corner = "643211"
	faceCorner corner = "53211"
	tileCorner corner = "311"
	rowCorner  corner = "21"
	chipCorner corner = "1"
)

// inside gives the corner of what an outline of one art pixel encloses.
func (c corner) inside() corner {
	switch c {
	case tileCorner:
		return rowCorner
	case rowCorner:
		return chipCorner
	}
	return ""
}

func (p painter) within(r Rect[Device]) painter {
	p.clip = p.clip.Intersect(r)
	return p
}

func (p painter) fill(r Rect[Device], c argb) {
	r = r.Intersect(p.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := p.dst.row(int(y))
		if c.alpha() == opaque && y > r.Min.Y {
			copy(row[4*r.Min.X:4*r.Max.X], p.dst.row(int(r.Min.Y))[4*r.Min.X:])
			continue
		}
		for x := int(r.Min.X); x < int(r.Max.X); x++ {
			row.set(x, c.over(row.at(x)))
		}
	}
}

func (p painter) rounded(r Rect[Device], shape corner, c argb) {
	for _, digit := range shape {
		cut := Device(digit-'0') * p.pixel
		p.fill(box(r.Min.X+cut, r.Min.Y, r.Max.X-cut, r.Min.Y+p.pixel), c)
		p.fill(box(r.Min.X+cut, r.Max.Y-p.pixel, r.Max.X-cut, r.Max.Y), c)
		r.Min.Y, r.Max.Y = r.Min.Y+p.pixel, r.Max.Y-p.pixel
	}
	p.fill(r, c)
}

func (p painter) outlined(r Rect[Device], shape corner, edge, inner argb) {
	p.rounded(r, shape, edge)
	p.rounded(r.inset(p.pixel), shape.inside(), inner)
}

// stencil centres s in r. Its '#' pixels take the tint.
func (p painter) stencil(r Rect[Device], s stencil, tint argb, opacity uint8) {
	size := s.size()
	at := centred(r, Point[Device]{size.X * p.pixel, size.Y * p.pixel}).Min
	for row := range strings.FieldsSeq(string(s)) {
		for i := range len(row) {
			x := at.X + Device(i)*p.pixel
			p.fill(box(x, at.Y, x+p.pixel, at.Y+p.pixel), stencilColor(row[i], tint).times(opacity))
		}
		at.Y += p.pixel
	}
}

type alignment bool

const (
	alignLeft   alignment = false
	alignCentre alignment = true
)

// text draws one line midway up r, with an ellipsis if r is too narrow.
func (p painter) text(r Rect[Device], face *font.Face, text string, extra *Font, c argb, align alignment) {
	line := face.Render(text, extra, int(r.Size().X))
	capitals := centred(r, Point[Device]{Device(line.Rect.Max.X), Device(face.CapHeight())})
	at := Point[Device]{r.Min.X, capitals.Max.Y}
	if align == alignCentre {
		at.X = capitals.Min.X
	}
	area := box(Device(line.Rect.Min.X), Device(line.Rect.Min.Y), Device(line.Rect.Max.X), Device(line.Rect.Max.Y))
	area = area.Add(at).Intersect(p.clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := p.dst.row(int(y))
		for x := area.Min.X; x < area.Max.X; x++ {
			row.set(int(x), c.times(line.AlphaAt(int(x-at.X), int(y-at.Y)).A).over(row.at(int(x))))
		}
	}
}

// picture lays src over what is there.
func (p painter) picture(at Point[Device], src Target, opacity uint8) {
	area := RectAt(at, src.Size).Intersect(p.clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		to, from := p.dst.row(int(y)), src.row(int(y-at.Y))
		for x := area.Min.X; x < area.Max.X; x++ {
			to.set(int(x), from.at(int(x-at.X)).times(opacity).over(to.at(int(x))))
		}
	}
}
