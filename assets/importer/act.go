package importer

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"mochi/assets/internal/look"
	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// act is one thing that a creature does, with the drawings that it has for each side.
type act struct {
	name               phrase
	plain, right, left *animation
	turned             bool // seen from the front or from behind
	habit
}

func (a *act) slot(side species.Facing) **animation {
	switch side {
	case species.FacesLeft:
		return &a.left
	case species.FacesRight:
		return &a.right
	}
	return &a.plain
}

func (a *act) any() *animation { return cmp.Or(a.right, a.plain, a.left) }
func (a *act) from() string    { return a.any().from }

func (a *animation) mirrored() *animation {
	return &animation{a.name, a.from + ", mirrored", mapCels(a.frames, once(mirrored)), a.plays, a.untimed}
}

// addAct adds an act as the clip of that name and its left twin.
func (d *draft) addAct(name string, a *act) {
	habit := a.habit
	habit.travels = habit.travels || slices.Contains([]string{species.ClipWalk, species.ClipClimb, species.ClipClimbDown, species.ClipHangWalk}, name)
	if habit.travels && name != species.ClipWalk {
		habit.pace = a.name.pace()
	}
	plain, right, left := a.plain, a.right, a.left
	switch {
	case name == species.ClipHeld:
		d.addHeld(a)
		return
	case plain != nil && right != nil && name == species.ClipIdle:
		d.skip("%s and its twin: %s is the idle", right.from, plain.from)
		right, left = nil, nil
	case plain != nil && right != nil && left == nil:
		plain, left = nil, plain
	case plain != nil && right != nil:
		d.skip("%s: it has a drawing for each side", plain.from)
	case plain != nil && left == nil && d.faces == species.FacesLeft && (habit.travels || look.EdgeOf(name) != look.Floor):
		plain, left = nil, plain // these clips face right whatever the pack does
	case right != nil && left == nil && d.faces == species.FacesLeft:
		left = right.mirrored()
	}
	if right = cmp.Or(right, plain); right == nil {
		right = left.mirrored()
	}
	if c := d.addAnimation(name, right, habit); left != nil && d.clips[name] == c {
		d.addAnimation(name+species.LeftSuffix, left, habit)
	}
}

// addHeld is apart because held_left is no twin: it is a lean.
func (d *draft) addHeld(a *act) {
	held := cmp.Or(a.plain, a.right, a.left)
	if a.plain == nil && (held == a.left) != (d.faces == species.FacesLeft) {
		held = held.mirrored()
	}
	d.addAnimation(species.ClipHeld, held, habit{})
	left, right := a.left, a.right
	if a.name.String() != species.ClipHeld {
		left, right = right, left // dragged to one side, it trails to the other
	}
	for name, lean := range map[string]*animation{species.ClipHeldLeft: left, species.ClipHeldRight: right} {
		if lean != nil && a.plain != nil {
			d.addAnimation(name, lean, habit{})
		}
	}
}

func (d *draft) addAnimation(name string, a *animation, habit habit) *clip {
	base := strings.TrimSuffix(name, species.LeftSuffix)
	frames, edge := onEdge(a.frames, name)
	plays := a.plays
	if a.untimed {
		frames, plays = timed(frames, usualMS(base, len(frames))), 8/len(frames)
	}
	if !habit.travels && !slices.Contains(species.KnownClips(manifest.Format), base) {
		frames = slices.Repeat(frames, max(min(plays, manifest.MaxFrames/len(frames)), 1))
		if len(frames) == 1 {
			frames[0].ms = max(frames[0].ms, 800) // a still needs time to be seen
		}
	}
	c := d.add(name, a.from, frames)
	c.edge, c.habit = edge, habit
	switch {
	case habit.travels:
		c.contact, c.emote = halves(frames), new(false)
	case base == species.ClipBar || strings.HasSuffix(base, species.ClipPeek) && edge == floor:
		c.emote = new(name == base) // other pets' acts of these names are seldom the small postures
	case base == species.ClipGaze:
		c.poses = len(frames)
	case base == species.ClipWork || base == species.ClipWait:
		c.frames = calmed(c.frames)
		fallthrough
	case base == species.ClipCheer || base == species.ClipSad:
		c.emote = new(name == base) // nothing but its name ties it to work
	}
	return c
}

// calmed suits a loop to running for hours. A long one keeps its pace and loses
// frames, and a short one is slowed down.
func calmed(frames []frame) []frame {
	const fewest = 4
	var kept []frame
	for _, f := range frames {
		if n := len(kept) - 1; n >= 0 && kept[n].ms < manifest.CalmMS {
			kept[n].ms += f.ms
		} else {
			kept = append(kept, f)
		}
	}
	if len(kept) < fewest {
		kept = slices.Clone(frames)
	}
	for i := range kept {
		kept[i].ms = max(kept[i].ms, manifest.CalmMS)
	}
	return kept
}

// usualMS times the frames of a source that does not. A short loop at rest would
// flicker at the pace of a walk.
func usualMS(clip string, frames int) int {
	switch clip {
	case species.ClipIdle, species.ClipCling, species.ClipHang:
		return max(1000/frames, stillMS)
	case species.ClipSleep:
		return max(2000/frames, stillMS)
	}
	return stillMS
}

const guessedTiming = "how long each frame lasts; to change that, edit ms in pack.toml"

// onEdge moves frames together until they touch the edge that their clip is for.
func onEdge(frames []frame, name string) ([]frame, edge) {
	all := extent(distinct(frames))
	touch, on := image.Pt(0, all.Max.Y), floor
	switch at := look.EdgeOf(name); {
	case at == look.Ceiling:
		touch.Y, on = all.Min.Y, ceiling
	case at == look.Wall && strings.HasSuffix(name, species.LeftSuffix):
		touch.X, on = all.Min.X, leftWall
	case at == look.Wall:
		touch.X, on = all.Max.X, wall
	}
	return mapCels(frames, once(func(c cel) cel { return moved(c, image.Point{}.Sub(touch)) })), on
}

// centre moves a creature that stands to one side of its frames, as those with
// room for a weapon do. Mirrored, it would leap across.
func (d *draft) centre() {
	idle := cmp.Or(d.clips[species.ClipIdle], d.clips[species.ClipWalk])
	if idle == nil {
		return
	}
	middle := func(c *clip) int { return bottomCentre(c.frames[0].cel.Rect).X }
	off := middle(idle)
	if 4*max(off, -off) <= idle.frames[0].cel.Rect.Dx() {
		return
	}
	for name, c := range d.clips {
		by := -off
		// The drawings for the other side stand as far the other way.
		if twin := cmp.Or(d.clips[strings.TrimSuffix(name, species.LeftSuffix)], c); (twin != c || d.clips[name+species.LeftSuffix] != nil) && middle(c)*off < 0 {
			by = off
		}
		if c.edge != wall && c.edge != leftWall {
			c.frames = mapCels(c.frames, once(func(one cel) cel { return moved(one, image.Pt(by, 0)) }))
		}
	}
}
