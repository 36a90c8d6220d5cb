package render

import (
	"image"
	"math"
)

// Sprite is a Picture as it is shown. With no Picture it shows nothing.
type Sprite struct {
	Picture *Picture
	Mirror  bool // left for right
	Dent    bool // pressed: the top sinks by about 1/32 of the canvas, and the feet stay
}

// Extent gives the size of a canvas at zoom. The feet are at (X/2, Y) in it.
func Extent(canvas image.Point, zoom float64) Point[Device] {
	length := func(n int) Device { return max(1, Device(math.Round(float64(n)*zoom))) }
	return Point[Device]{length(canvas.X), length(canvas.Y)}
}

// Bounds gives a box around all that Blit draws of s, on its canvas at zoom.
func (s Sprite) Bounds(zoom float64) Rect[Device] {
	if s.blank() {
		return Rect[Device]{}
	}
	return s.reach(Extent(s.Picture.canvas, zoom))
}

// reach is Bounds for a canvas of that extent.
func (s Sprite) reach(extent Point[Device]) Rect[Device] {
	p, art := s.Picture, s.Picture.bounds
	if p.smooth { // interpolation spreads a pixel into its neighbours
		art = art.Inset(-1).Intersect(image.Rectangle{Max: p.canvas})
	}
	width, height := int(extent.X), int(extent.Y)
	left, right := Device(art.Min.X*width/p.canvas.X), Device(ceilDiv(art.Max.X*width, p.canvas.X))
	if s.Mirror {
		left, right = extent.X-right, extent.X-left
	}
	return box(left, Device(art.Min.Y*height/p.canvas.Y), right, Device(ceilDiv(art.Max.Y*height, p.canvas.Y)))
}

func (s Sprite) blank() bool { return s.Picture == nil || s.Picture.bounds.Empty() }

// rows gives the half-open range of the canvas's rows that show something.
func (s Sprite) rows() (top, bottom int) {
	top, bottom = s.Picture.bounds.Min.Y, s.Picture.bounds.Max.Y
	if s.Dent {
		top += len(s.Picture.dentRows)
	}
	return top, bottom
}

// rowOffset is Picture.rowOffset for the row that is shown at y, one of rows.
func (s Sprite) rowOffset(y int) int { return s.Picture.rowOffset(s.artRow(y)) }

// artRow gives the row of the picture that is shown at y.
func (s Sprite) artRow(y int) int {
	if s.Dent {
		y -= len(s.Picture.dentRows)
		for _, omitted := range s.Picture.dentRows {
			if omitted <= y {
				y++
			}
		}
	}
	return y
}

// chooseDentRows takes the plainest row from each band of the picture, so that
// a dent spares eyes and other details.
func (p *Picture) chooseDentRows() []int {
	top, height := p.bounds.Min.Y, p.bounds.Dy()-1
	rows := make([]int, min(max(1, (p.canvas.Y+16)/32), height/4))
	for band := range rows {
		least := math.MaxInt
		for y := top + height*band/len(rows); y < top+height*(band+1)/len(rows); y++ {
			if detail := p.detail(y); detail < least {
				rows[band], least = y, detail
			}
		}
	}
	return rows
}

// detail gives how much leaving out row y would show: its edges, and its
// differences from the row below, for each visible pixel.
func (p *Picture) detail(y int) int {
	const coarse = 0xf0f0f0f0 // an illustration's gradients are no detail
	row, below := p.rowOffset(y), p.rowOffset(y+1)
	var left argb
	differences, visible := 0, 1
	for x := p.bounds.Min.X; x < p.bounds.Max.X; x++ {
		c := p.pixel(row + x)
		if c != 0 {
			visible++
		}
		if (c^left)&coarse != 0 {
			differences += 2
		}
		if (c^p.pixel(below+x))&coarse != 0 {
			differences++
		}
		left = c
	}
	return 1024 * (differences + 1) / visible
}
