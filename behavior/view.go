package behavior

import (
	"image"

	"mochi/behavior/species"
)

// View is what to draw of one companion. It is derived from the state, so the
// two cannot disagree.
type View struct {
	ID      string
	Species *species.Species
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
	Rest   [2]*species.Clip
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
	p, frame, rest := &c.world.pointer, c.play.current(), c.perform(species.ClipIdle)
	gliding := c.gliding()
	v := View{
		ID:           c.id,
		Species:      c.species.Species,
		Feet:         c.drawn().add(c.onScreen(frame.Shift)).point(),
		Size:         c.shownSize(),
		Squeezing:    c.squeezing(),
		Within:       c.visible(),
		Clip:         c.play.clip.Name,
		Cell:         frame.Cell,
		Mirror:       c.play.mirror,
		Dent:         frame.Dent || p.owner == c && p.gesture != dragging, // until the click is answered
		Rest:         [2]*species.Clip{rest.clip},
		Turned:       rest.mirror,
		First:        c == c.world.companions[0],
		Moving:       c.node.moves || gliding,
		Gliding:      gliding,
		ClickThrough: c.choices.ClickThrough || c.leaving(),
	}
	if c.species.Own(rest.posture.clip, species.ClipBlink) != nil {
		v.Rest[1] = c.perform(species.ClipBlink).clip
	}
	// In the companion, since a pointer that goes through an interface would be allocated.
	c.picture = v
	c.state.view(c, &c.picture)
	c.showDip(&c.picture)
	return c.picture
}

// showPose shows one pose of another clip, in step with the one that plays.
func (c *Companion) showPose(v *View, clip *species.Clip, pose int) {
	v.Clip, v.Cell = clip.Name, clip.PoseCell(pose, c.play.frame)
}
