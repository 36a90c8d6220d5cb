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
func (s Sprite) rowOffset(y int) int {
	if s.Dent {
		y -= len(s.Picture.dentRows)
		for _, omitted := range s.Picture.dentRows {
			if omitted <= y {
				y++
			}
		}
	}
	return s.Picture.rowOffset(y)
}

// chooseDentRows takes from each band of the picture the row that is most like
// the one below it, so that a dent spares eyes and other details.
func (p *Picture) chooseDentRows() []int {
	top, height := p.bounds.Min.Y, p.bounds.Dy()-1
	rows := make([]int, min(max(1, (p.canvas.Y+16)/32), height/4))
	for band := range rows {
		least := math.MaxInt
		for y := top + height*band/len(rows); y < top+height*(band+1)/len(rows); y++ {
			if changes := p.changesBelow(y); changes < least {
				rows[band], least = y, changes
			}
		}
	}
	return rows
}

// changesBelow gives the share, in 1024ths, of the visible columns in which
// rows y and y+1 differ.
func (p *Picture) changesBelow(y int) int {
	const coarse = 0xf0f0f0f0 // an illustration's gradients are no detail
	upper, lower := p.rowOffset(y), p.rowOffset(y+1)
	changed, visible := 0, 1
	for x := p.bounds.Min.X; x < p.bounds.Max.X; x++ {
		a, b := p.pixel(upper+x), p.pixel(lower+x)
		if a|b != 0 {
			visible++
		}
		if (a^b)&coarse != 0 {
			changed++
		}
	}
	return 1024 * changed / visible
}
