package render

import "slices"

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
	for top := -g.height; top < 0; top += g.grain {
		bottom := min(top+g.grain, 0)
		clear(cells)
		for _, s := range sprites {
			if !s.blank() {
				g.mark(cells, s, top, bottom)
			}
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

// mark sets the cells that s touches between top and bottom.
func (g maskGrid) mark(cells []bool, s Sprite, top, bottom Logical) {
	const unit = int(Unscaled)
	p, scale := s.Picture, int(g.scale)
	extent := Extent(p.canvas, g.zoom)
	width := int(extent.X)
	// Lengths are in 120ths of a device pixel here, where both kinds are whole.
	height, cell := int(extent.Y)*unit, int(g.grain)*scale
	shift := int(g.reach)*scale - int(extent.X/2)*unit
	first, end := s.rows()
	first = max(first, floorDiv((int(top)*scale+height)*p.canvas.Y, height))
	end = min(end, ceilDiv((int(bottom)*scale+height)*p.canvas.Y, height))
	for y := first; y < end; y++ {
		for ends := p.solid.in(s.artRow(y) - p.bounds.Min.Y); len(ends) > 0; ends = ends[2:] {
			left, right := int(ends[0])*width/p.canvas.X, ceilDiv(int(ends[1])*width, p.canvas.X)
			if s.Mirror {
				left, right = width-right, width-left
			}
			run := cells[(left*unit+shift)/cell : ceilDiv(right*unit+shift, cell)]
			for i := range run {
				run[i] = true
			}
		}
	}
}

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
