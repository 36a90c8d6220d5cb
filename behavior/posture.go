package behavior

import (
	"image"
	"strings"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// posture is how a companion holds itself. The pack draws each role once for each posture.
type posture struct {
	clip     string // its resting clip
	wallLeft bool
}

var (
	standing = posture{clip: species.Standing}
	hanging  = posture{clip: species.ClipHang}
	dangling = posture{clip: species.ClipDangle}
	inTheBar = posture{clip: species.ClipBar}
)

// peeks gives what each posture looks like when it has ducked.
var peeks = map[string]string{
	species.Standing: species.ClipPeek, species.ClipCling: species.ClipClingPeek, species.ClipHang: species.ClipHangPeek,
}

// travelPosture gives the posture in which it moves along an edge.
func travelPosture(edge terrain.Edge) posture {
	switch {
	case edge.Side.IsWall():
		return posture{clip: species.ClipCling, wallLeft: edge.Side == terrain.Left}
	case edge.Side == terrain.Above:
		return hanging
	}
	return standing
}

// postureOn gives the posture in which it rests on an edge.
func (c *Companion) postureOn(edge terrain.Edge) posture {
	if edge.Owner == terrain.Bar && c.species.Takes(species.ClipBar) {
		return inTheBar
	}
	return travelPosture(edge)
}

// restingPosture is postureOn its own edge, where on an outing it may sit down.
func (c *Companion) restingPosture() posture {
	if c.agenda.outing.stage == sitting && c.perched() && c.species.Takes(species.ClipDangle) {
		return dangling
	}
	return c.postureOn(c.edge)
}

// upright reports that it stands and means to, as most of its clips need.
func (c *Companion) upright() bool { return c.posture == standing && c.restingPosture() == standing }

func (c *Companion) perched() bool {
	return c.edge.Owner == terrain.Frame && c.edge.Side == terrain.Below
}

// drawnPosture is its posture, or what that looks like while it peeks.
func (c *Companion) drawnPosture() posture {
	p := c.posture
	if c.tuck.peeking {
		p.clip = peeks[p.clip]
	}
	return p
}

// perform readies a role's clip in the posture that is on screen.
func (c *Companion) perform(role string) playback { return c.performIn(c.drawnPosture(), role) }

func (c *Companion) performIn(p posture, role string) playback {
	return c.face(p, role, c.species.Clip(p.clip, role))
}

// face readies a clip the right way round: by its left twin, or else mirrored.
func (c *Companion) face(p posture, role string, clip *species.Clip) playback {
	play := playback{role: role, clip: clip, posture: p}
	// A stand-in is cut from a clip, and has no twin. Nor has held: held_left is its lean.
	twin := c.species.Clips[clip.Name+species.LeftSuffix]
	if clip != c.species.Clips[clip.Name] || clip.Name == species.ClipHeld {
		twin = nil
	}
	left := c.facesLeft
	switch {
	case p.clip == species.ClipCling || p.clip == species.ClipClingPeek:
		left, play.mirror = p.wallLeft, p.wallLeft
	case clip.Name == species.ClipWalk || clip.Name == species.ClipHangWalk:
		play.mirror = left
	case twin == nil && !strings.HasSuffix(clip.Name, species.LeftSuffix):
		play.mirror = c.turned()
	}
	if left && twin != nil {
		play.clip, play.mirror = twin, false
	}
	play.frame, _ = play.clip.Shown()
	return play
}

// performFacing is perform for a clip that is aimed at something, and is drawn facing right.
func (c *Companion) performFacing(role string, left bool) playback {
	c.facesLeft = left
	play := c.perform(role)
	if name := play.clip.Name; !c.species.Faces.SideOn() && play.posture == standing {
		play.mirror = left && name != species.ClipIdle && !strings.HasSuffix(name, species.LeftSuffix)
	}
	return play
}

// turned says that a creature seen from the side faces the other way than it is drawn.
func (c *Companion) turned() bool {
	return c.species.Faces.SideOn() && c.facesLeft != (c.species.Faces == species.FacesLeft)
}

// own readies the pack's own clip for a role in a posture, if it has one.
func (c *Companion) own(p posture, role string) (playback, bool) {
	if p == standing || c.species.Own(p.clip, role) == nil {
		return playback{}, false
	}
	return c.performIn(p, role), true
}

// joins gives the clips, up to two, that lead from one posture to another.
func (c *Companion) joins(from, to posture) (first, second playback) {
	if from == to {
		return first, second
	}
	if corner := c.species.Clips[species.ClipCorner]; corner != nil {
		switch {
		case from.clip == species.ClipCling && to == hanging:
			return c.face(from, corner.Name, corner), second
		case from == hanging && to.clip == species.ClipCling:
			return c.face(to, corner.Name, corner).reversed(), second
		}
	}
	if in, ok := c.own(to, species.RoleIn); ok {
		first = in.as(species.InPosture(to.clip, species.RoleIn))
	}
	if out, ok := c.own(from, species.RoleIn); ok {
		first, second = out.as(species.InPosture(from.clip, species.RoleIn)).reversed(), first
	}
	return first, second
}

// snug gives the shift, in art pixels, that brings a posture up against its wall or
// ceiling, where art that was not drawn for this would float. One who stands up in a bar keeps its head on screen.
func (c *Companion) snug(p posture) (shift image.Point) {
	switch {
	case p.clip == species.ClipCling:
		shape, drawn := c.species.Shape(p.clip)
		shift.X = max(c.species.Canvas.X-shape.Bounds.Max.X-drawn.X, 0)
	case p == hanging:
		shape, drawn := c.species.Shape(p.clip)
		shift.Y = -max(shape.Bounds.Min.Y+drawn.Y, 0)
	case p == standing && c.edge.Owner == terrain.Bar:
		headroom := int((c.at.y - float64(c.output.Bounds.Min.Y)) / c.zoom())
		shift.Y = max(c.species.Canvas.Y-c.species.Body().Min.Y-headroom, 0)
	}
	return shift
}
