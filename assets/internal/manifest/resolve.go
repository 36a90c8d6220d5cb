package manifest

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"time"

	"mochi/assets/plain"
	"mochi/behavior/species"
)

// CheckImageSize refuses an image that is over the limits.
func CheckImageSize(size image.Point) error {
	if size.X < 1 || size.Y < 1 {
		return fmt.Errorf("the image is empty (%dx%d)", size.X, size.Y)
	}
	if size.X > MaxImageSide || size.Y > MaxImageSide || size.X*size.Y > maxImagePixels {
		return plain.OverLimit("%dx%d is over the limit of %d pixels a side and %d megapixels",
			size.X, size.Y, MaxImageSide, maxImagePixels>>20)
	}
	return nil
}

// CountCells says how many cells an image of that size holds.
func CountCells(size, canvas image.Point) (int, error) {
	if size.X%canvas.X != 0 || size.Y%canvas.Y != 0 {
		return 0, fmt.Errorf("%dx%d is not a whole number of %dx%d cells; resize it, or correct canvas",
			size.X, size.Y, canvas.X, canvas.Y)
	}
	return (size.X / canvas.X) * (size.Y / canvas.Y), nil
}

// CellRect locates a cell in an image of that width.
func CellRect(cell, width int, canvas image.Point) image.Rectangle {
	columns := width / canvas.X
	return image.Rectangle{Max: canvas}.Add(image.Pt(cell%columns*canvas.X, cell/columns*canvas.Y))
}

// Resolve fills in the defaults, given the number of cells in the clip's image.
// The clip is nil if there are faults.
func (c Clip) Resolve(cells int) (*species.Clip, []Fault) {
	count := len(c.Frames)
	if count == 0 {
		count = cells
	}
	if faults := c.faults(cells, count); faults != nil {
		return nil, faults
	}
	clip := &species.Clip{Name: c.Name, Frames: make([]species.Frame, count), Poses: c.Poses, Speed: c.Speed, Emote: c.Emote}
	if c.Loop != nil {
		clip.LoopFrom, clip.LoopTo = c.Loop[0], c.Loop[1]+1
	}
	for i := range clip.Frames {
		clip.Frames[i] = species.Frame{
			Cell:    cycle(c.Frames, i, i),
			Hold:    time.Duration(cycle(c.MS, i, defaultMS)) * time.Millisecond,
			Step:    cycle(c.Step, i, 0),
			Shift:   cycle(c.Shift, i, image.Point{}),
			Contact: slices.Contains(c.Contact, i) || c.Contact == nil && i == 0,
		}
	}
	if c.Sounds != nil {
		clip.Sounds = maps.Clone(c.Sounds)
		// A frame that only marks a join is never shown, so its neighbour has its sound.
		first, last := clip.Shown()
		clip.Sounds[first], clip.Sounds[last] = cmp.Or(c.Sounds[first], c.Sounds[0]), cmp.Or(c.Sounds[last], c.Sounds[count-1])
	}
	return clip, nil
}

func cycle[T any](list []T, i int, absent T) T {
	if len(list) == 0 {
		return absent
	}
	return list[i%len(list)]
}

func (c Clip) faults(cells, count int) []Fault {
	var faults []Fault
	t := &table{subject: "clip " + c.Name, faults: &faults}
	if count > MaxFrames {
		t.fail("%s has %d cells, more than the limit of %d frames", c.Image, count, MaxFrames)
		return faults
	}
	if c.Frames != nil && slices.Max(c.Frames) >= cells {
		t.fail("frames names cell %d, but %s has cells 0 to %d", slices.Max(c.Frames), c.Image, cells-1)
	}
	poses := max(c.Poses, 1)
	if count%poses != 0 {
		t.fail("%d frames do not divide into %d poses", count, poses)
	}
	if n := len(c.MS); n > 1 && n != count && n*poses != count {
		t.fail("ms has %d entries for %d frames; give one for each, or one for all", n, count)
	}
	if n := len(c.Step); n > 1 && n != count {
		t.fail("step has %d entries for %d frames; give one for each, or one for all", n, count)
	}
	if n := len(c.Shift); n > 1 && n != count {
		t.fail("shift has %d pairs for %d frames; give one for each, or one for all", n, count)
	}
	if c.Loop != nil && (len(c.Loop) != 2 || c.Loop[0] > c.Loop[1] || c.Loop[1] >= count) {
		t.fail("loop must be [first, last], two positions from 0 to %d", count-1)
	}
	if c.Contact != nil && slices.Max(c.Contact) >= count {
		t.fail("contact names position %d, but the last is %d", slices.Max(c.Contact), count-1)
	}
	if c.Sounds != nil && slices.Max(slices.Collect(maps.Keys(c.Sounds))) >= count {
		t.fail("sounds names a position after the last, which is %d", count-1)
	}
	return faults
}
