package render

import (
	"image"
	"slices"
)

const (
	// faintAlpha and less takes no input: shadows, glows and soft edges.
	faintAlpha = 0x30
	// maxMaskRects bounds the requests for one input region. Art that needs
	// more, such as a dither, gets a coarser mask.
	maxMaskRects = 256
	// smoothMaskRows is about how many rows an illustration's mask has.
	smoothMaskRows = 64
	maxMaskColumns = 2048
)

// runs has the stretches of each row of a picture that take input. They are found
// with the picture, so that a mask costs the loop its outline and not its area.
type runs struct {
	ends []uint16 // the first column of each, and the one after its last
	rows []uint32 // where each row starts in ends, and where the last one stops
}

func (r runs) in(row int) []uint16 { return r.ends[r.rows[row]:r.rows[row+1]] }

func (p *Picture) findSolid() runs {
	height := p.bounds.Dy()
	r := runs{ends: make([]uint16, 0, 2*height), rows: make([]uint32, height+1)}
	for row := range height {
		offset, inside := p.rowOffset(p.bounds.Min.Y+row), false
		for x := p.bounds.Min.X; x <= p.bounds.Max.X; x++ {
			if solid := x < p.bounds.Max.X && p.pixel(offset+x).alpha() > faintAlpha; solid != inside {
				r.ends, inside = append(r.ends, uint16(x)), solid
			}
		}
		r.rows[row+1] = uint32(len(r.ends))
	}
	r.ends = slices.Clone(r.ends) // without the room that was not needed
	return r
}

// Mask appends to dst rectangles that do not overlap and together cover the
// visible pixels of all the sprites, relative to their feet. It allocates only
// to grow dst.
func Mask(dst []Rect[Logical], sprites []Sprite, zoom float64, scale Scale) []Rect[Logical] {
	grid := maskGrid{zoom: zoom, scale: scale, grain: 1}
	for _, s := range sprites {
		if s.blank() {
			continue
		}
		extent := Extent(s.Picture.canvas, zoom)
		grid.reach = max(grid.reach, scale.Cover(extent.X-extent.X/2))
		grid.height = max(grid.height, scale.Cover(extent.Y))
		if s.Picture.smooth {
			grid.grain = max(grid.grain, grid.height/smoothMaskRows)
		}
	}
	grid.grain = max(grid.grain, 2*grid.reach/maxMaskColumns+1)
	for ; ; grid.grain *= 2 {
		if rects, ok := grid.trace(dst, sprites); ok {
			return rects
		}
	}
}

// maskGrid divides the box around the sprites into square cells.
type maskGrid struct {
	zoom          float64
	scale         Scale
	reach, height Logical // of the box: to each side of the feet, and above them
	grain         Logical // the side of a cell
}

// trace fails when it would need more than maxMaskRects.
func (g maskGrid) trace(dst []Rect[Logical], sprites []Sprite) (_ []Rect[Logical], ok bool) {
	var room [maxMaskColumns]bool
	cells := room[:ceilDiv(int(2*g.reach), int(g.grain))]
	start := len(dst)
	var view canvasView // of the last sprite; most often they all have one canvas
	mixed := false
	for top := -g.height; top < 0; top += g.grain {
		bottom := min(top+g.grain, 0)
		above := view
		if view.lookAt(g, top, bottom); view == above && !mixed && top > -g.height { // a zoom repeats rows
			for i := start; i < len(dst); i++ {
				if dst[i].Max.Y == top {
					dst[i].Max.Y = bottom
				}
			}
			continue
		}
		clear(cells)
		for _, s := range sprites {
			if s.blank() {
				continue
			}
			if canvas := s.Picture.canvas; canvas != view.canvas {
				mixed = mixed || view.canvas != image.Point{}
				view = g.viewOf(canvas)
				view.lookAt(g, top, bottom)
			}
			view.mark(cells, s)
		}
		for i := 0; i < len(cells); i++ {
			if !cells[i] {
				continue
			}
			left := Logical(i)*g.grain - g.reach
			for i < len(cells) && cells[i] {
				i++
			}
			run := Rect[Logical]{Point[Logical]{left, top}, Point[Logical]{min(Logical(i)*g.grain-g.reach, g.reach), bottom}}
			if extendDown(dst[start:], run) {
				continue
			}
			if len(dst)-start == maxMaskRects {
				return nil, false
			}
			dst = append(dst, run)
		}
	}
	return dst, true
}

// canvasView is how a canvas lies on the grid. Its lengths are in 120ths of a
// device pixel, where both kinds of pixel are whole.
type canvasView struct {
	canvas              image.Point
	width               int // in device pixels
	height, cell, shift int
	first, end          int // the rows of the canvas that touch the present row of cells
}

func (g maskGrid) viewOf(canvas image.Point) canvasView {
	const unit = int(Unscaled)
	extent, scale := Extent(canvas, g.zoom), int(g.scale)
	return canvasView{
		canvas: canvas, width: int(extent.X),
		height: int(extent.Y) * unit, cell: int(g.grain) * scale, shift: int(g.reach)*scale - int(extent.X/2)*unit,
	}
}

// lookAt goes to the row of cells between top and bottom.
func (v *canvasView) lookAt(g maskGrid, top, bottom Logical) {
	if v.height > 0 {
		v.first = floorDiv((int(top)*int(g.scale)+v.height)*v.canvas.Y, v.height)
		v.end = ceilDiv((int(bottom)*int(g.scale)+v.height)*v.canvas.Y, v.height)
	}
}

// mark sets the cells that s touches.
func (v *canvasView) mark(cells []bool, s Sprite) {
	const unit = int(Unscaled)
	p := s.Picture
	top, bottom := s.rows()
	for y := max(top, v.first); y < min(bottom, v.end); y++ {
		for ends := p.solid.in(s.artRow(y) - p.bounds.Min.Y); len(ends) > 0; ends = ends[2:] {
			left, right := int(ends[0])*v.width/v.canvas.X, ceilDiv(int(ends[1])*v.width, v.canvas.X)
			if s.Mirror {
				left, right = v.width-right, v.width-left
			}
			run := cells[(left*unit+v.shift)/v.cell : ceilDiv(right*unit+v.shift, v.cell)]
			copy(run, allSet)
		}
	}
}

// allSet is copied from, which is quicker than setting each cell.
var allSet = slices.Repeat([]bool{true}, maxMaskColumns)

// extendDown joins run to a rectangle of the same width just above it.
func extendDown(rects []Rect[Logical], run Rect[Logical]) (joined bool) {
	for i := len(rects) - 1; i >= 0; i-- {
		if r := &rects[i]; r.Max.Y == run.Min.Y && r.Min.X == run.Min.X && r.Max.X == run.Max.X {
			r.Max.Y = run.Max.Y
			return true
		}
	}
	return false
}
