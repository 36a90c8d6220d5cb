package draft

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/look"
	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// Act is one thing that a creature does, with the drawings that it has for each side.
type Act struct {
	name               naming.Phrase
	plain, Right, Left *Animation
	turned             bool // seen from the front or from behind
	Habit
}

func (a *Act) Slot(side species.Facing) **Animation {
	switch side {
	case species.FacesLeft:
		return &a.Left
	case species.FacesRight:
		return &a.Right
	}
	return &a.plain
}

func (a *Act) any() *Animation { return cmp.Or(a.Right, a.plain, a.Left) }
func (a *Act) from() string    { return a.any().From }

func (a *Animation) mirrored() *Animation {
	return &Animation{a.Name, a.From + ", mirrored", pixel.MapCels(a.Frames, pixel.Once(pixel.Mirrored)), a.Plays, a.Untimed}
}

// AddAct adds an act as the clip of that name and its left twin.
func (d *Draft) AddAct(name string, a *Act) {
	habit := a.Habit
	habit.Travels = habit.Travels || slices.Contains([]string{species.ClipWalk, species.ClipClimb, species.ClipClimbDown, species.ClipHangWalk}, name)
	if habit.Travels && name != species.ClipWalk {
		habit.pace = a.name.Pace()
	}
	plain, right, left := a.plain, a.Right, a.Left
	switch {
	case name == species.ClipHeld:
		d.addHeld(a)
		return
	case plain != nil && right != nil && name == species.ClipIdle:
		d.Skip("%s and its twin: %s is the idle", right.From, plain.From)
		right, left = nil, nil
	case plain != nil && right != nil && left == nil:
		plain, left = nil, plain
	case plain != nil && right != nil:
		d.Skip("%s: it has a drawing for each side", plain.From)
	case plain != nil && left == nil && d.Faces == species.FacesLeft && (habit.Travels || look.EdgeOf(name) != look.Floor):
		plain, left = nil, plain // these clips face right whatever the pack does
	case right != nil && left == nil && d.Faces == species.FacesLeft:
		left = right.mirrored()
	}
	if right = cmp.Or(right, plain); right == nil {
		right = left.mirrored()
	}
	if c := d.addAnimation(name, right, habit); left != nil && d.Clips[name] == c {
		d.addAnimation(name+species.LeftSuffix, left, habit)
	}
}

// AddDescribed adds a clip whose meaning the source states, and reports whether it has frames.
func (d *Draft) AddDescribed(name, from string, frames []pixel.Frame) bool {
	if len(frames) == 0 {
		return false
	}
	c := d.addAnimation(name, &Animation{From: from, Frames: frames}, Habit{})
	if c.Emote = nil; name == species.ClipWork || name == species.ClipWait || name == species.ClipSad {
		c.Loop = []int{0, len(c.Frames) - 1} // so that the poses that join it to idle are not repeated
	}
	return true
}

// addHeld is apart because held_left is no twin: it is a lean.
func (d *Draft) addHeld(a *Act) {
	held := cmp.Or(a.plain, a.Right, a.Left)
	if a.plain == nil && (held == a.Left) != (d.Faces == species.FacesLeft) {
		held = held.mirrored()
	}
	d.addAnimation(species.ClipHeld, held, Habit{})
	left, right := a.Left, a.Right
	if a.name.String() != species.ClipHeld {
		left, right = right, left // dragged to one side, it trails to the other
	}
	for name, lean := range map[string]*Animation{species.ClipHeldLeft: left, species.ClipHeldRight: right} {
		if lean != nil && a.plain != nil {
			d.addAnimation(name, lean, Habit{})
		}
	}
}

func (d *Draft) addAnimation(name string, a *Animation, habit Habit) *Clip {
	base := strings.TrimSuffix(name, species.LeftSuffix)
	frames, edge := onEdge(a.Frames, name)
	plays := a.Plays
	if a.Untimed {
		frames, plays = pixel.Timed(frames, usualMS(base, len(frames))), 8/len(frames)
	}
	if !habit.Travels && !slices.Contains(species.KnownClips(manifest.Format), base) {
		frames = slices.Repeat(frames, max(min(plays, manifest.MaxFrames/len(frames)), 1))
		if len(frames) == 1 {
			frames[0].MS = max(frames[0].MS, 800) // a still needs time to be seen
		}
	}
	c := d.Add(name, a.From, frames)
	c.Edge, c.Habit = edge, habit
	switch {
	case habit.Travels:
		c.Contact, c.Emote = pixel.Halves(frames), new(false)
	case base == species.ClipBar || strings.HasSuffix(base, species.ClipPeek) && edge == floor:
		c.Emote = new(name == base) // other pets' acts of these names are seldom the small postures
	case base == species.ClipGaze:
		c.Poses = len(frames)
	case base == species.ClipWork || base == species.ClipWait:
		c.Frames = calmed(c.Frames)
		fallthrough
	case base == species.ClipCheer || base == species.ClipSad:
		c.Emote = new(name == base) // nothing but its name ties it to work
	}
	return c
}

// calmed suits a loop to running for hours. A long one keeps its pace and loses
// frames, and a short one is slowed down.
func calmed(frames []pixel.Frame) []pixel.Frame {
	const fewest = 4
	var kept []pixel.Frame
	for _, f := range frames {
		if n := len(kept) - 1; n >= 0 && kept[n].MS < manifest.CalmMS {
			kept[n].MS += f.MS
		} else {
			kept = append(kept, f)
		}
	}
	if len(kept) < fewest {
		kept = slices.Clone(frames)
	}
	for i := range kept {
		kept[i].MS = max(kept[i].MS, manifest.CalmMS)
	}
	return kept
}

// usualMS times the frames of a source that does not. A short loop at rest would
// flicker at the pace of a walk.
func usualMS(clip string, frames int) int {
	switch clip {
	case species.ClipIdle, species.ClipCling, species.ClipHang:
		return max(1000/frames, source.StillMS)
	case species.ClipSleep:
		return max(2000/frames, source.StillMS)
	}
	return source.StillMS
}

const GuessedTiming = "how long each frame lasts; to change that, edit ms in pack.toml"

// onEdge moves frames together until they touch the edge that their clip is for.
func onEdge(frames []pixel.Frame, name string) ([]pixel.Frame, Edge) {
	all := pixel.Extent(frames)
	touch, on := image.Pt(0, all.Max.Y), floor
	switch at := look.EdgeOf(name); {
	case at == look.Ceiling:
		touch.Y, on = all.Min.Y, Ceiling
	case at == look.Wall && strings.HasSuffix(name, species.LeftSuffix):
		touch.X, on = all.Min.X, LeftWall
	case at == look.Wall:
		touch.X, on = all.Max.X, Wall
	}
	return pixel.Shifted(frames, image.Point{}.Sub(touch)), on
}

// Centre moves a creature that stands to one side of its frames, as those with
// room for a weapon do. Mirrored, it would leap across.
func (d *Draft) Centre() {
	idle := cmp.Or(d.Clips[species.ClipIdle], d.Clips[species.ClipWalk])
	if idle == nil {
		return
	}
	middle := func(c *Clip) int { return pixel.BottomCentre(c.Frames[0].Cel.Rect).X }
	off := middle(idle)
	if 4*max(off, -off) <= idle.Frames[0].Cel.Rect.Dx() {
		return
	}
	for name, c := range d.Clips {
		by := -off
		// The drawings for the other side stand as far the other way.
		if twin := cmp.Or(d.Clips[strings.TrimSuffix(name, species.LeftSuffix)], c); (twin != c || d.Clips[name+species.LeftSuffix] != nil) && middle(c)*off < 0 {
			by = off
		}
		if c.Edge != Wall && c.Edge != LeftWall {
			c.Frames = pixel.Shifted(c.Frames, image.Pt(by, 0))
		}
	}
}
