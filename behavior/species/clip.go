package species

import (
	"image"
	"slices"
	"time"
)

// A first or last frame no longer than joinHold only marks the pose at which the
// clip joins another. It is never shown: after a dent or a gaze it would flash.
const joinHold = 20 * time.Millisecond

// Clip is one animation over the cells of a strip.
type Clip struct {
	Name   string
	Frames []Frame // never empty
	// Frames[LoopFrom:LoopTo] repeat for as long as the state lasts; the frames
	// before lead in and the frames after lead out. LoopTo 0 means the whole clip.
	LoopFrom, LoopTo int
	// Poses splits Frames into that many equal loops, of which one is shown: the
	// directions of a gaze, or the degrees of a lean. 0 counts as 1.
	Poses int
	// Speed is how fast a walk glides, in art pixels a second, if no frame has a Step.
	Speed float64
	// Emote says that it may be played for its own sake.
	Emote bool
	// Sounds gives the file that plays as a frame appears, by the frame's position.
	Sounds map[int]string
}

// Frame is one cell shown for a time.
type Frame struct {
	Cell int
	Hold time.Duration // positive
	// Step is how many art pixels a walk advances as this frame appears. Moving
	// only then keeps a planted foot where it is.
	Step int
	// Contact marks a frame on which a walk may stop.
	Contact bool
	// Shift draws the picture that many art pixels to the right of and below its
	// place, as for feet that dangle over an edge. It is mirrored with the picture.
	Shift image.Point
	// Dent shows the picture pressed down. Only the frames that stand in for a missing clip have it.
	Dent bool
}

// IsJoin reports whether a frame only marks the pose that the clip joins.
func (c *Clip) IsJoin(frame int) bool {
	last := len(c.Frames) - 1
	return last >= 2 && (frame == 0 || frame == last) && c.Frames[frame].Hold <= joinHold
}

// Shown gives the first and the last frame that are played.
func (c *Clip) Shown() (first, last int) {
	last = len(c.Frames) - 1
	if c.IsJoin(first) {
		first++
	}
	if c.IsJoin(last) {
		last--
	}
	return first, last
}

// Loop gives the half-open range of the frames that repeat.
func (c *Clip) Loop() (from, to int) {
	if c.LoopTo == 0 {
		return 0, len(c.Frames)
	}
	return c.LoopFrom, c.LoopTo
}

// Still reports a loop that is one picture in one place.
func (c *Clip) Still() bool {
	from, to := c.Loop()
	first := c.Frames[from]
	return !slices.ContainsFunc(c.Frames[from:to], func(f Frame) bool {
		return f.Step != 0 || f.Cell != first.Cell || f.Shift != first.Shift || f.Dent != first.Dent
	})
}

// Steps gives the art pixels that one pass of a gait's loop advances.
func (c *Clip) Steps() (steps int) {
	from, to := c.Loop()
	for _, frame := range c.Frames[from:to] {
		steps += frame.Step
	}
	return steps
}

// Length is the time that the clip takes to play once.
func (c *Clip) Length() time.Duration { return Length(c.Frames) }

// Length is the time that the frames take.
func Length(frames []Frame) (total time.Duration) {
	for _, frame := range frames {
		total += frame.Hold
	}
	return total
}

// PoseCount is Poses, and at least 1.
func (c *Clip) PoseCount() int { return max(c.Poses, 1) }

// PoseCell gives the cell of one pose that is in step with a frame of another clip.
func (c *Clip) PoseCell(pose, frame int) int {
	each := len(c.Frames) / c.PoseCount()
	return c.Frames[pose*each+frame%each].Cell
}

// IsContact reports whether a walk may stop on that frame. A loop that marks no
// frame may stop at its start.
func (c *Clip) IsContact(frame int) bool {
	from, to := c.Loop()
	return c.Frames[frame].Contact ||
		frame == from && !slices.ContainsFunc(c.Frames[from:to], func(f Frame) bool { return f.Contact })
}

// Stride gives the art pixels from a frame of a gait to the next contact frame that is further on.
func (c *Clip) Stride(frame int) (steps int) {
	from, to := c.Loop()
	for range 2 * len(c.Frames) { // once round to a step, and once more to a contact
		frame++
		if frame >= to {
			frame = from
		}
		steps += c.Frames[frame].Step
		if steps > 0 && c.IsContact(frame) {
			break
		}
	}
	return steps
}
