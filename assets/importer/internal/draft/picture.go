package draft

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/pixel"
)

// celBudget bounds the memory of one character's cels. With a decoded sheet and
// a strip beside them, an import then stays under 256 MiB.
const celBudget = 40 << 20

// Frames makes cels of the pictures that all shows, and can show again. If most of them have a plain
// background, it is removed from all.
func (d *Draft) Frames(all func(show func(pixel.Picture)) error) (frames []pixel.Frame) {
	before, boxed := d.load, false
	var vote pixel.BackdropVote
	err := all(func(p pixel.Picture) {
		view := pixel.Crop(p.Img)
		vote.Add(view, p.Img.Rect)
		boxed = boxed || p.Img.Opaque()
		frames = append(frames, pixel.Frame{Cel: d.keep(view, p.Anchor), MS: p.MS})
	})
	if backdrop, found := vote.Result(); found && err == nil {
		d.Warn(backdropRemoved)
		d.load, frames = before, nil
		err = all(func(p pixel.Picture) {
			pixel.ClearBackdrop(p.Img, backdrop)
			frames = append(frames, pixel.Frame{Cel: d.keep(pixel.Crop(p.Img), p.Anchor), MS: p.MS})
		})
	} else if boxed {
		d.Warn("some frames have neither transparency nor a plain background, so they show as a box")
	}
	if !d.Sound(err) {
		return nil
	}
	return frames
}

// Play reads image files as the frames of one clip. retouch, if set, may change each picture.
func (d *Draft) Play(retouch func(*pixel.Picture), files ...string) []pixel.Frame {
	frames, pixels := 0, 0
	for _, file := range files {
		f, err := d.Src.Measure(file)
		if !d.Sound(err) {
			return nil
		}
		frames, pixels = frames+f.Frames, pixels+f.Pixels()
	}
	if !d.Admits(frames, pixels) {
		return nil
	}
	return d.Frames(func(show func(pixel.Picture)) error {
		return d.Src.Play(files, func(p pixel.Picture) {
			if retouch != nil {
				retouch(&p)
			}
			show(p)
		})
	})
}

// Cel is Frames for a picture that several clips may share. Those are judged
// together: if most have a background, the draft starts over and clears them all.
func (d *Draft) Cel(img *image.NRGBA, anchor image.Point) pixel.Cel {
	var own pixel.BackdropVote
	view := pixel.Crop(img)
	own.Add(view, img.Rect)
	d.shared.Add(view, img.Rect)
	backdrop, _ := own.Result()
	if backdrop = cmp.Or(d.treatment.backdrop, backdrop); !pixel.Blank(view) {
		d.removed = append(d.removed, backdrop)
	}
	if backdrop.A == 0 {
		return d.keep(view, anchor)
	}
	d.Warn(backdropRemoved)
	pixel.ClearBackdrop(img, backdrop)
	return d.keep(pixel.Crop(img), anchor)
}

const backdropRemoved = "the art has no transparency, so its plain background was removed"

// treatment is what must be known of a character's pictures before the first is
// read. The zero value keeps them as they are.
type treatment struct {
	reduction
	backdrop color.NRGBA
}

// neededTreatment says how the pictures should have been read, now that all are known.
func (d *Draft) neededTreatment() treatment {
	needed := d.treatment
	backdrop, found := d.shared.Result()
	if found && slices.ContainsFunc(d.removed, func(c color.NRGBA) bool { return !pixel.Alike(c, backdrop) }) {
		needed.backdrop = backdrop
	} else if d.overweight() {
		needed.reduction = d.load.reduction(math.Sqrt(celBudget / float64(d.load.bytes)))
	}
	return needed
}

// load is what a character's cels would weigh at their full size.
type load struct {
	bytes    int
	enlarged [17]int // by factor: the bytes of those that were enlarged by it
}

func (l *load) add(c pixel.Cel) {
	weight, whole := 4*c.Rect.Dx()*c.Rect.Dy(), pixel.BlockSize(c, 0)
	l.bytes += weight
	for block := 2; block < len(l.enlarged); block++ {
		if whole%block == 0 {
			l.enlarged[block] += weight
		}
	}
}

// reduction is a way to make cels smaller. The zero value keeps them whole.
type reduction struct {
	block  int
	factor float64
}

// reduction shrinks by at least that factor. If nearly all the art was enlarged, undoing that
// keeps it crisp, and costs only the few pictures that are off the grid some detail.
func (l *load) reduction(factor float64) reduction {
	for block := 2; block < len(l.enlarged); block++ {
		if 10*l.enlarged[block] >= 9*l.bytes && factor*float64(block) >= 1 {
			return reduction{block, 1 / float64(block)}
		}
	}
	return reduction{factor: factor}
}

func (r reduction) apply(c pixel.Cel) pixel.Cel {
	if r.block > 0 {
		return pixel.Unblocked(c, r.block)
	}
	return pixel.Resampled(c, r.factor)
}

func (d *Draft) overweight() bool {
	return d.treatment.reduction == reduction{} && d.load.bytes > celBudget
}

// keep copies a cropped view of a picture into a cel.
func (d *Draft) keep(view *image.NRGBA, anchor image.Point) pixel.Cel {
	view = pixel.Moved(view, image.Point{}.Sub(anchor))
	if pixel.Blank(view) {
		return view
	} else if d.treatment.factor > 0 {
		return d.treatment.apply(view)
	}
	d.load.add(view)
	if d.overweight() { // from here on the cels are only weighed
		return &image.NRGBA{Pix: []byte{0, 0, 0, 255}, Stride: 4, Rect: image.Rect(0, -1, 1, 0)}
	}
	return pixel.Moved(pixel.Cut(view, view.Rect), view.Rect.Min)
}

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
	return lists.Filter(frames, pixel.Frame.Visible)
}
