package behavior

import . "mochi/behavior/species"

import "image"

// View is what to draw of one companion. It is derived from the state, so the
// two cannot disagree.
type View struct {
	ID      string
	Species *Species
	Feet    image.Point // the bottom centre of the canvas, which may lie off its output
	Size    int
	// Squeezing says that Size is on its way to another, and must not be rounded to a whole zoom.
	Squeezing bool
	// Within is what may be drawn on and take input. If it is empty, nothing is cropped.
	Within image.Rectangle

	Clip         string // the strip that holds the picture
	Cell         int
	Mirror, Dent bool
	// Rest has the clips that take turns for as long as it stays as it is, or nil.
	// Their frames are worth keeping, and are mirrored if Turned.
	Rest   [2]*Clip
	Turned bool

	First  bool // of those out, the one summoned first
	Asleep bool
	// Moving says that it does not stay in one place, and Gliding that its
	// position changes with time rather than with frames or the pointer.
	Moving, Gliding bool
	ClickThrough    bool
}

// Views appends the visible companions to dst, back to front.
func (w *World) Views(dst []View) []View {
	for _, c := range w.stack {
		if c.placed() {
			dst = append(dst, c.view())
		}
	}
	return dst
}

func (c *Companion) view() View {
	v := View{
		ID:           c.id,
		Rest:         [2]*Clip{c.clips[ClipIdle], c.clips[ClipBlink]},
		Species:      c.species,
		Feet:         c.shown().point(),
		Size:         c.choices.Size,
		Clip:         c.play.clip.Name,
		Cell:         c.play.cell(),
		Mirror:       c.play.mirror || c.turned() && !c.play.sided,
		Turned:       c.turned(),
		First:        c == c.world.companions[0],
		Asleep:       c.state == Sleeping,
		Moving:       c.moving(),
		Gliding:      c.gliding(),
		ClickThrough: c.choices.ClickThrough || c.leaving(),
	}
	if v.Asleep {
		v.Rest = [2]*Clip{c.play.clip}
	}
	show := func(clip *Clip, pose int) { v.Clip, v.Cell = clip.Name, clip.PoseCell(pose, c.play.frame) }

	p := &c.world.pointer
	v.Dent = p.owner == c && p.gesture != dragging // until the click is answered
	atEase := c.play.clip == c.clips[ClipIdle] && (c.state == Idle || c.state == Reacting)
	press, gaze := c.clips[ClipPress], c.clips[ClipGaze]
	switch {
	case v.Dent && atEase && press != nil:
		v.Dent = false
		show(press, 0)
	case atEase && gaze != nil && c.gaze != vec{}:
		show(gaze, c.gazePose(gaze.PoseCount()))
	case c.state == Held && c.play.role == ClipHeld:
		if clip, pose, mirror := c.lean(); clip != nil {
			v.Mirror = mirror
			show(clip, pose)
		}
	}
	return v
}

// Status describes the companion.
func (c *Companion) Status() Status {
	feet := c.feet()
	return Status{
		ID:           c.id,
		Pack:         c.species.ID,
		On:           "air",
		State:        c.state,
		Clip:         c.play.role,
		X:            feet.X,
		Y:            feet.Y,
		Output:       c.output.Name,
		Size:         c.choices.Size,
		Bond:         c.bond.rank(),
		Perched:      c.perch.ID != 0,
		Pose:         c.view().Clip,
		Gravity:      c.choices.Gravity,
		StayPut:      c.choices.StayPut,
		ClickThrough: c.choices.ClickThrough,
		Paused:       c.paused(),
	}
}
