package importer

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
)

// celBudget bounds the memory of one character's cels. With a decoded sheet and
// a strip beside them, an import then stays under 256 MiB.
const celBudget = 40 << 20

// picture is one frame as the source has it. Its pixels are only lent, and the
// borrower may change them.
type picture struct {
	img    *image.NRGBA
	anchor image.Point
	ms     int
}

// pictures shows the frames of one clip in turn, and can do so again.
type pictures func(show func(picture)) error

// frames makes cels of one clip's pictures. If most of them have a plain
// background, it is removed from all.
func (d *draft) frames(all pictures) (frames []frame, err error) {
	before, boxed := d.load, false
	var vote backdropVote
	err = all(func(p picture) {
		view := crop(p.img)
		vote.add(view, p.img.Rect)
		boxed = boxed || p.img.Opaque()
		frames = append(frames, frame{d.keep(view, p.anchor), p.ms})
	})
	if backdrop, found := vote.result(); found && err == nil {
		d.warn(backdropRemoved)
		d.load, frames = before, nil
		err = all(func(p picture) {
			clearBackdrop(p.img, backdrop)
			frames = append(frames, frame{d.keep(crop(p.img), p.anchor), p.ms})
		})
	} else if boxed {
		d.warn("some frames have neither transparency nor a plain background, so they show as a box")
	}
	if err != nil {
		return nil, err
	}
	return frames, nil
}

// cel is frames for a picture that several clips may share. Those are judged
// together: if most have a background, the draft starts over and clears them all.
func (d *draft) cel(img *image.NRGBA, anchor image.Point) cel {
	var own backdropVote
	view := crop(img)
	own.add(view, img.Rect)
	d.shared.add(view, img.Rect)
	backdrop, _ := own.result()
	if backdrop = cmp.Or(d.treatment.backdrop, backdrop); !blank(view) {
		d.removed = append(d.removed, backdrop)
	}
	if backdrop.A == 0 {
		return d.keep(view, anchor)
	}
	d.warn(backdropRemoved)
	clearBackdrop(img, backdrop)
	return d.keep(crop(img), anchor)
}

const backdropRemoved = "the art has no transparency, so its plain background was removed"

// treatment is what must be known of a character's pictures before the first is
// read. The zero value keeps them as they are.
type treatment struct {
	reduction
	backdrop color.NRGBA
}

// startOver asks for the character to be converted again.
type startOver struct{ treatment }

func (startOver) Error() string { return "the pictures must be read again" }

// checkTreatment says whether the pictures were read as they turn out to need.
func (d *draft) checkTreatment() error {
	needed := d.treatment
	backdrop, found := d.shared.result()
	if found && slices.ContainsFunc(d.removed, func(c color.NRGBA) bool { return !alike(c, backdrop) }) {
		needed.backdrop = backdrop
	} else if d.overweight() {
		needed.reduction = d.load.reduction()
	}
	if needed != d.treatment {
		return startOver{needed}
	}
	return nil
}

// load is what a character's cels would weigh at their full size.
type load struct {
	bytes    int
	enlarged [17]int // by factor: the bytes of those that were enlarged by it
}

func (l *load) add(c cel) {
	weight, whole := 4*c.Rect.Dx()*c.Rect.Dy(), blockSize(c, 0)
	l.bytes += weight
	for block := 2; block < len(l.enlarged); block++ {
		if whole%block == 0 {
			l.enlarged[block] += weight
		}
	}
}

// block gives the least factor that suffices, and by which nearly all the art was enlarged, or 0.
// Undoing it keeps the art crisp, and costs only the few pictures that are off the grid some detail.
func (l *load) block(suffices func(block int) bool) int {
	for block := 2; block < len(l.enlarged); block++ {
		if 10*l.enlarged[block] >= 9*l.bytes && suffices(block) {
			return block
		}
	}
	return 0
}

// reduction is how cels are made smaller as they are read. The zero value keeps them whole.
type reduction struct {
	block  int
	factor float64
}

// reduction says how to bring the load within the budget, without loss if that can be.
func (l *load) reduction() reduction {
	if block := l.block(func(block int) bool { return l.bytes/(block*block) <= celBudget }); block > 0 {
		return reduction{block, 1 / float64(block)}
	}
	return reduction{factor: math.Sqrt(celBudget / float64(l.bytes))}
}

func (d *draft) overweight() bool {
	return d.treatment.reduction == reduction{} && d.load.bytes > celBudget
}

// keep copies a cropped view of a picture into a cel.
func (d *draft) keep(view *image.NRGBA, anchor image.Point) cel {
	view = moved(view, image.Point{}.Sub(anchor))
	switch {
	case blank(view):
		return view
	case d.treatment.block > 0:
		return unblocked(view, d.treatment.block)
	case d.treatment.factor > 0:
		return resampled(view, d.treatment.factor)
	}
	d.load.add(view)
	if d.overweight() { // from here on the cels are only weighed
		return &image.NRGBA{Pix: []byte{0, 0, 0, 255}, Stride: 4, Rect: image.Rect(0, -1, 1, 0)}
	}
	return moved(cut(view, view.Rect), view.Rect.Min)
}
