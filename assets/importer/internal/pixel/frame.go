package pixel

import (
	"image"
	"slices"
)

type Frame struct {
	Cel Cel
	MS  int
}

func Once(change func(Cel) Cel) func(Cel) Cel {
	done := map[Cel]Cel{}
	return func(c Cel) Cel {
		if done[c] == nil {
			done[c] = change(c)
		}
		return done[c]
	}
}

func MapCels(frames []Frame, change func(Cel) Cel) []Frame {
	changed := make([]Frame, len(frames))
	for i, f := range frames {
		changed[i] = Frame{change(f.Cel), f.MS}
	}
	return changed
}

// Extent is the box around all the frames.
func Extent(frames []Frame) (all image.Rectangle) {
	for _, f := range frames {
		all = all.Union(f.Cel.Rect)
	}
	return all
}

// Shifted moves frames together.
func Shifted(frames []Frame, by image.Point) []Frame {
	return MapCels(frames, Once(func(c Cel) Cel { return Moved(c, by) }))
}

// TypicalSize is the median width and height, which a leap or a stretch does not sway.
func TypicalSize(frames []Frame) image.Point {
	var widths, heights []int
	for _, f := range frames {
		if !Blank(f.Cel) {
			widths, heights = append(widths, f.Cel.Rect.Dx()), append(heights, f.Cel.Rect.Dy())
		}
	}
	if widths == nil {
		return image.Point{}
	}
	slices.Sort(widths)
	slices.Sort(heights)
	return image.Pt(widths[(len(widths)-1)/2], heights[(len(heights)-1)/2])
}

// Grounded moves frames together until the lowest touches the ground, so that
// a hop among them stays a hop.
func Grounded(frames []Frame) []Frame { return Shifted(frames, image.Pt(0, -Extent(frames).Max.Y)) }

// Timed shows each of the frames for ms.
func Timed(frames []Frame, ms int) []Frame {
	frames = slices.Clone(frames)
	for i := range frames {
		frames[i].MS = ms
	}
	return frames
}

func Last(frames []Frame) []Frame { return frames[max(len(frames)-1, 0):] }

func Reversed(frames []Frame) []Frame {
	frames = slices.Clone(frames)
	slices.Reverse(frames)
	return frames
}

// Halves lets a walk stop after either foot's stride.
func Halves(frames []Frame) []int { return slices.Compact([]int{0, len(frames) / 2}) }

// Picture is one frame as the source has it. Its pixels are only lent, and the
// borrower may change them.
type Picture struct {
	Img    *image.NRGBA
	Anchor image.Point
	MS     int
}

// Pictures shows the frames of one clip in turn, and can do so again.
type Pictures func(show func(Picture)) error
