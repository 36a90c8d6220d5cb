// Package sheet cuts plain sprite sheets, as the user describes them.
package sheet

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
)

// Find finds the sheets that the user describes. With rows, each picture is
// a creature; without, each is one clip of its folder's creature.
func Find(src *source.Source) (found []draft.Candidate) {
	for _, dir := range slices.Sorted(maps.Keys(src.ByDir)) {
		files := lists.Filter(src.ByDir[dir], func(file string) bool { return source.IsImage(file) || source.HasExt(file, ".jpg", ".jpeg") })
		each := len(files)
		if src.Options.Rows != nil {
			each = 1
		}
		for own := range slices.Chunk(files, max(each, 1)) {
			name := src.NameOf(dir)
			if each == 1 && !naming.PhraseOf(source.Stem(own[0])).Has(naming.FillerWords, "spritesheet", naming.IdleWords) {
				name = source.Stem(own[0])
			}
			found = append(found, draft.Candidate{Format: "sprite sheet", Name: name, Dir: dir, Fill: func(d *draft.Draft) error { return fill(d, own) }})
		}
	}
	return found
}

func fill(d *draft.Draft, files []string) error {
	var all []draft.Animation
	for _, file := range files {
		switch g, err := cutInto(d.Src, file, d.Src.Options.Cell); {
		case !d.Sound(err):
		case d.Src.Options.Rows != nil:
			if all, err = rowsOf(d, g, d.Src.Options.Rows); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		case len(files) == 1 && g.Rows > 1 && g.Columns > 1:
			return fmt.Errorf("%s has %d rows; name them with --rows, as in --rows idle,walk", file, g.Rows)
		case d.Sound(source.CheckFrames(g.Rows * g.Columns)):
			d.Guess("what each clip is, from the names of the files")
			all = append(all, draft.Animation{Name: naming.PhraseOf(source.Stem(file)), From: path.Base(file), Frames: d.GridFrames(g, lists.Span(0, g.Rows*g.Columns), source.StillMS), Untimed: true})
		}
	}
	d.Guess(draft.GuessedTiming)
	d.AddAnimations(all)
	return nil
}

// cutInto allows a sheet an empty margin to the right and below.
func cutInto(s *source.Source, file string, cell image.Point) (draft.Grid, error) {
	sheet, err := s.Image(file)
	if err != nil {
		return draft.Grid{}, err
	}
	r := sheet.Bounds()
	g := draft.Grid{Sheet: sheet, Columns: r.Dx() / cell.X, Rows: r.Dy() / cell.Y}
	g.Size = image.Pt(g.Columns*cell.X, g.Rows*cell.Y)
	end := r.Min.Add(g.Size)
	drawn := func(part image.Rectangle) bool { return !pixel.Blank(pixel.Crop(pixel.Cut(sheet, part))) }
	if g.Size.X*g.Size.Y == 0 || drawn(image.Rect(end.X, r.Min.Y, r.Max.X, r.Max.Y)) || drawn(image.Rect(r.Min.X, end.Y, r.Max.X, r.Max.Y)) {
		return draft.Grid{}, fmt.Errorf("%s: %dx%d is not a whole number of %dx%d cells; correct --cell", file, r.Dx(), r.Dy(), cell.X, cell.Y)
	}
	return g, nil
}

// rowsOf passes over a row without a name, and joins rows of the same name.
func rowsOf(d *draft.Draft, g draft.Grid, names []string) (all []draft.Animation, err error) {
	if len(names) > g.Rows {
		return nil, fmt.Errorf("--rows names %d rows, but with that --cell it has %d", len(names), g.Rows)
	}
	if len(names) < g.Rows {
		d.Skip("the rows after row %d: --rows does not name them", len(names))
	}
	for row, name := range names {
		if len(naming.PhraseOf(name)) == 0 || slices.Index(names, name) < row {
			continue
		}
		cells := lists.Filter(lists.Span(0, len(names)*g.Columns), func(cell int) bool { return names[cell/g.Columns] == name })
		a := draft.Animation{Name: naming.PhraseOf(name), From: fmt.Sprint("row ", row+1), Frames: d.GridFrames(g, cells, source.StillMS), Untimed: true}
		if all = append(all, a); len(a.Frames) == 0 {
			d.Skip("%s: wholly transparent", a.From)
		}
	}
	if all == nil {
		return nil, errors.New("--rows names no row")
	}
	return all, nil
}

// GridAdvice says how to import a picture that nothing describes.
const GridAdvice = "say how to cut it with --cell WxH and --rows NAME,..., as in --cell 32x32 --rows idle,walk"
