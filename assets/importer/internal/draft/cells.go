package draft

import (
	"image"
	"slices"

	"mochi/assets/importer/internal/pixel"
)

// Grid is a sheet of equal cells, numbered in reading order.
type Grid struct {
	Sheet         image.Image
	Columns, Rows int
	Size          image.Point // of the part of the sheet that the cells cover
}

func (g Grid) cell(n int) *image.NRGBA {
	corner := func(column, row int) image.Point { return image.Pt(column*g.Size.X/g.Columns, row*g.Size.Y/g.Rows) }
	column, row := n%g.Columns, n/g.Columns
	return pixel.Cut(g.Sheet, image.Rectangle{corner(column, row), corner(column+1, row+1)}.Add(g.Sheet.Bounds().Min))
}

// GridFrames reads cells as one clip, and leaves out those that are empty.
func (d *Draft) GridFrames(g Grid, cells []int, ms int) []pixel.Frame {
	if !d.Admits(len(cells), len(cells)*(g.Size.X/g.Columns)*(g.Size.Y/g.Rows)) {
		return nil
	}
	frames := d.Frames(func(show func(pixel.Picture)) error {
		for _, n := range cells {
			img := g.cell(n)
			show(pixel.Picture{Img: img, Anchor: pixel.BottomCentre(img.Rect), MS: ms})
		}
		return nil
	})
	return slices.DeleteFunc(frames, func(f pixel.Frame) bool { return pixel.Blank(f.Cel) })
}
