package render

import (
	"image"
	"image/color"
	"slices"
)

// Picture is one cell of art on its canvas. It never changes, so goroutines
// may share it.
type Picture struct {
	canvas image.Point
	bounds image.Rectangle // only these pixels are stored
	smooth bool
	// colors is the palette of indices or, where that is nil, the pixels.
	colors   []argb
	indices  []uint8
	dentRows []int // the rows that a dent leaves out, ascending
	solid    runs
}

// NewPicture copies cell out of src. Any part of cell outside src is
// transparent. Smooth art is filtered when scaled; pixel art is not.
func NewPicture(src image.Image, cell image.Rectangle, smooth bool) *Picture {
	p := &Picture{canvas: cell.Size(), smooth: smooth}
	read := colorReader(src)
	visible := visibleBounds(read, cell.Intersect(src.Bounds()))
	if visible.Empty() {
		return p
	}
	p.bounds = visible.Sub(cell.Min)
	if p.colors, p.indices = readPaletted(read, visible); p.indices == nil {
		p.colors = readDirect(read, visible)
	}
	p.dentRows, p.solid = p.chooseDentRows(), p.findSolid()
	return p
}

// Canvas gives the size of the cell.
func (p *Picture) Canvas() image.Point { return p.canvas }

// Bounds gives the box around the visible pixels, on the canvas.
func (p *Picture) Bounds() image.Rectangle { return p.bounds }

// Smooth reports whether p is an illustration rather than pixel art.
func (p *Picture) Smooth() bool { return p.smooth }

// Bytes gives about how much memory p holds.
func (p *Picture) Bytes() int {
	const header = 192
	return header + 4*len(p.colors) + len(p.indices) + 8*len(p.dentRows) + 2*len(p.solid.ends) + 4*len(p.solid.rows)
}

// Image gives a copy of the whole canvas.
func (p *Picture) Image() *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: p.canvas})
	for y := p.bounds.Min.Y; y < p.bounds.Max.Y; y++ {
		for x := p.bounds.Min.X; x < p.bounds.Max.X; x++ {
			img.SetNRGBA(x, y, p.pixel(p.rowOffset(y)+x).unpack())
		}
	}
	return img
}

// rowOffset plus a column within bounds is an argument for pixel.
func (p *Picture) rowOffset(y int) int {
	return (y-p.bounds.Min.Y)*(p.bounds.Max.X-p.bounds.Min.X) - p.bounds.Min.X
}

func (p *Picture) pixel(offset int) argb {
	if p.indices != nil {
		return p.colors[p.indices[offset]]
	}
	return p.colors[offset]
}

// trimmed gives p on a canvas no larger than its visible pixels.
func (p *Picture) trimmed() *Picture {
	size := p.bounds.Size()
	return &Picture{canvas: size, bounds: image.Rectangle{Max: size}, smooth: p.smooth, colors: p.colors, indices: p.indices}
}

// colorReader spares the two usual image types an allocation for each pixel.
func colorReader(src image.Image) func(x, y int) argb {
	convert := func(c color.Color) argb { return packColor(color.NRGBAModel.Convert(c).(color.NRGBA)) }
	switch src := src.(type) {
	case *image.NRGBA:
		return func(x, y int) argb { return packColor(src.NRGBAAt(x, y)) }
	case *image.Paletted:
		var palette [256]argb
		for i, c := range src.Palette[:min(len(src.Palette), len(palette))] {
			palette[i] = convert(c)
		}
		return func(x, y int) argb { return palette[src.ColorIndexAt(x, y)] }
	}
	return func(x, y int) argb { return convert(src.At(x, y)) }
}

func visibleBounds(read func(x, y int) argb, area image.Rectangle) image.Rectangle {
	var visible image.Rectangle
	for y := area.Min.Y; y < area.Max.Y; y++ {
		left, right := area.Min.X, area.Max.X
		for left < right && read(left, y) == 0 {
			left++
		}
		for left < right && read(right-1, y) == 0 {
			right--
		}
		visible = visible.Union(image.Rect(left, y, right, y+1))
	}
	return visible
}

// readPaletted gives nil for more than 256 colours.
func readPaletted(read func(x, y int) argb, area image.Rectangle) (palette []argb, indices []uint8) {
	palette = make([]argb, 0, 256)
	indices = make([]uint8, 0, area.Dx()*area.Dy())
	index := -1
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := read(x, y)
			if index < 0 || palette[index] != c {
				index = slices.Index(palette, c)
			}
			if index < 0 {
				if len(palette) == cap(palette) {
					return nil, nil
				}
				index, palette = len(palette), append(palette, c)
			}
			indices = append(indices, uint8(index))
		}
	}
	return slices.Clone(palette), indices
}

func readDirect(read func(x, y int) argb, area image.Rectangle) []argb {
	pixels := make([]argb, 0, area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			pixels = append(pixels, read(x, y))
		}
	}
	return pixels
}
