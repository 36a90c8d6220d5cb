package importer

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
)

// gridAdvice says how to import a picture that nothing describes.
const gridAdvice = "say how to cut it with --cell WxH and --rows NAME,..., as in --cell 32x32 --rows idle,walk"

// grid is a sheet of equal cells, numbered in reading order.
type grid struct {
	sheet         image.Image
	columns, rows int
	size          image.Point // of the part of the sheet that the cells cover
}

func (g grid) cell(n int) *image.NRGBA {
	corner := func(column, row int) image.Point { return image.Pt(column*g.size.X/g.columns, row*g.size.Y/g.rows) }
	column, row := n%g.columns, n/g.columns
	return cut(g.sheet, image.Rectangle{corner(column, row), corner(column+1, row+1)}.Add(g.sheet.Bounds().Min))
}

// gridFrames reads cells as one clip, and leaves out those that are empty.
func (d *draft) gridFrames(g grid, cells []int, ms int) []frame {
	frames, _ := d.frames(func(show func(picture)) error {
		for _, n := range cells {
			img := g.cell(n)
			show(picture{img, bottomCentre(img.Rect), ms})
		}
		return nil
	})
	return slices.DeleteFunc(frames, func(f frame) bool { return blank(f.cel) })
}

func span(from, count int) []int {
	cells := make([]int, count)
	for i := range cells {
		cells[i] = from + i
	}
	return cells
}

// findGrids finds the sheets that the user describes. With rows, each picture is
// a creature; without, each is one clip of its folder's creature.
func findGrids(src *source) (found []candidate) {
	for _, dir := range slices.Sorted(maps.Keys(src.byDir)) {
		files := slices.DeleteFunc(slices.Sorted(slices.Values(src.byDir[dir])), func(file string) bool { return !isImage(file) && !hasExt(file, ".jpg", ".jpeg") })
		each := len(files)
		if src.options.Rows != nil {
			each = 1
		}
		for own := range slices.Chunk(files, max(each, 1)) {
			name := src.nameOf(dir)
			if each == 1 && !phraseOf(stem(own[0])).has(fillerWords, codexSheet, idleWords) {
				name = stem(own[0])
			}
			found = append(found, candidate{name, dir, func() (*Character, error) { return convertGrids(src, name, own) }})
		}
	}
	return found
}

func convertGrids(src *source, name string, files []string) (*Character, error) {
	d := src.newDraft("sprite sheet", name)
	var all []animation
	var failure error
	pixels := 0
	for _, file := range files {
		g, err := src.cutInto(file, src.options.Cell)
		pixels += g.size.X * g.size.Y
		if err = cmp.Or(err, checkPixels(pixels)); isLimit(err) {
			return nil, err
		}
		switch {
		case err != nil:
			failure = cmp.Or(failure, err)
			d.warn("%v", err)
		case src.options.Rows != nil:
			if all, err = d.rowsOf(g, src.options.Rows); err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
		case len(files) == 1 && g.rows > 1 && g.columns > 1:
			return nil, fmt.Errorf("%s has %d rows; name them with --rows, as in --rows idle,walk", file, g.rows)
		default:
			if err := checkFrames(g.rows * g.columns); err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
			d.guess("what each clip is, from the names of the files")
			all = append(all, animation{name: phraseOf(stem(file)), from: path.Base(file), frames: d.gridFrames(g, span(0, g.rows*g.columns), stillMS), untimed: true})
		}
	}
	if all == nil && failure != nil {
		return nil, failure
	}
	d.guess(guessedTiming)
	d.addAnimations(all)
	return d.build()
}

// cutInto allows a sheet an empty margin to the right and below.
func (s *source) cutInto(file string, cell image.Point) (grid, error) {
	sheet, err := s.image(file)
	if err != nil {
		return grid{}, err
	}
	r := sheet.Bounds()
	g := grid{sheet: sheet, columns: r.Dx() / cell.X, rows: r.Dy() / cell.Y}
	g.size = image.Pt(g.columns*cell.X, g.rows*cell.Y)
	end := r.Min.Add(g.size)
	drawn := func(part image.Rectangle) bool { return !blank(crop(cut(sheet, part))) }
	if g.size.X*g.size.Y == 0 || drawn(image.Rect(end.X, r.Min.Y, r.Max.X, r.Max.Y)) || drawn(image.Rect(r.Min.X, end.Y, r.Max.X, r.Max.Y)) {
		return grid{}, fmt.Errorf("%s: %dx%d is not a whole number of %dx%d cells; correct --cell", file, r.Dx(), r.Dy(), cell.X, cell.Y)
	}
	return g, nil
}

// rowsOf passes over a row without a name, and joins rows of the same name.
func (d *draft) rowsOf(g grid, names []string) (all []animation, err error) {
	if len(names) > g.rows {
		return nil, fmt.Errorf("--rows names %d rows, but with that --cell it has %d", len(names), g.rows)
	}
	if len(names) < g.rows {
		d.skip("the rows after row %d: --rows does not name them", len(names))
	}
	for row, name := range names {
		if len(phraseOf(name)) == 0 || slices.Index(names, name) < row {
			continue
		}
		var cells []int
		for later := row; later < len(names); later++ {
			if names[later] == name {
				cells = append(cells, span(later*g.columns, g.columns)...)
			}
		}
		if err := checkFrames(len(cells)); err != nil {
			return nil, err
		}
		a := animation{name: phraseOf(name), from: fmt.Sprint("row ", row+1), frames: d.gridFrames(g, cells, stillMS), untimed: true}
		if all = append(all, a); len(a.frames) == 0 {
			d.skip("%s: wholly transparent", a.from)
		}
	}
	if all == nil {
		return nil, errors.New("--rows names no row")
	}
	return all, nil
}
