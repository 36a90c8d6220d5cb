package pixel

import (
	"image"
	"slices"

	"mochi/assets/importer/internal/lists"
)

type Frame struct {
	Cel   Cel
	MS    int
	Sound string // a file of the pack
}

func (f Frame) Visible() bool { return !Blank(f.Cel) }

// Once remembers what change makes of each cel, so that frames go on sharing them.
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
	return lists.Map(frames, func(f Frame) Frame { return Frame{change(f.Cel), f.MS, f.Sound} })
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
	if frames = lists.Filter(frames, Frame.Visible); len(frames) == 0 {
		return image.Point{}
	}
	median := func(side func(image.Rectangle) int) int {
		return slices.Sorted(slices.Values(lists.Map(frames, func(f Frame) int { return side(f.Cel.Rect) })))[(len(frames)-1)/2]
	}
	return image.Pt(median(image.Rectangle.Dx), median(image.Rectangle.Dy))
}

// Grounded moves frames together until the lowest touches the ground, so that
// a hop among them stays a hop.
func Grounded(frames []Frame) []Frame { return Shifted(frames, image.Pt(0, -Extent(frames).Max.Y)) }

// Timed shows each of the frames for ms, without its sound.
func Timed(frames []Frame, ms int) []Frame {
	return lists.Map(frames, func(f Frame) Frame { return Frame{Cel: f.Cel, MS: ms} })
}

func Last(frames []Frame) []Frame { return frames[max(len(frames)-1, 0):] }

// Halves lets a walk stop after either foot's stride.
func Halves(frames []Frame) []int { return slices.Compact([]int{0, len(frames) / 2}) }

// Picture is one frame as the source has it. Its pixels are only lent, and the
// borrower may change them.
type Picture struct {
	Img    *image.NRGBA
	Anchor image.Point
	MS     int
}
