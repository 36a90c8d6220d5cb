package figure

import (
	"cmp"
	"strings"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Posture is how a creature holds itself. The pack draws each role once for each posture.
type Posture struct {
	Clip     string // its resting clip
	WallLeft bool
}

// The postures that have no side.
var (
	Standing = Posture{Clip: species.Standing}
	Hanging  = Posture{Clip: species.ClipHang}
	Dangling = Posture{Clip: species.ClipDangle}
)

// peeks gives what each posture looks like when it has ducked.
var peeks = map[string]string{
	species.Standing: species.ClipPeek, species.ClipCling: species.ClipClingPeek, species.ClipHang: species.ClipHangPeek,
}

// drawnPosture is its posture, or what that looks like while it peeks.
func (f *Figure) drawnPosture() Posture {
	p := f.Posture
	if f.Peeks() {
		p.Clip = peeks[p.Clip]
	}
	return p
}

// HasRole reports whether the pack has its own clip for a role in the posture on screen.
func (f *Figure) HasRole(role string) bool { return f.Art.Own(f.drawnPosture().Clip, role) != nil }

// ForRole readies a role's clip in the posture on screen.
func (f *Figure) ForRole(role string) Playback { return f.forRoleIn(f.drawnPosture(), role) }

func (f *Figure) forRoleIn(p Posture, role string) Playback {
	return f.orient(p, role, f.Art.Clip(p.Clip, role))
}

// Named readies a clip by its own name, as a routine asks for it.
func (f *Figure) Named(clip string) Playback { return f.orient(f.Posture, clip, f.Art.FirstPose(clip)) }

// orient readies a clip the right way round: by its left twin, or else mirrored.
func (f *Figure) orient(p Posture, role string, clip *species.Clip) Playback {
	play := Playback{Role: role, Clip: clip, Posture: p}
	// A stand-in is cut from a clip, and has no twin. Nor has held: held_left is its lean.
	twin := f.Art.Clips[clip.Name+species.LeftSuffix]
	if clip != f.Art.Clips[clip.Name] || clip.Name == species.ClipHeld {
		twin = nil
	}
	left := f.FacesLeft
	switch {
	case p.Clip == species.ClipCling || p.Clip == species.ClipClingPeek:
		left, play.Mirror = p.WallLeft, p.WallLeft
	case clip.Name == species.ClipWalk || clip.Name == species.ClipHangWalk:
		play.Mirror = left
	case twin == nil && !strings.HasSuffix(clip.Name, species.LeftSuffix):
		play.Mirror = f.turned()
	}
	if left && twin != nil {
		play.Clip, play.Mirror = twin, false
	}
	play.Frame, _ = play.Clip.Shown()
	return play
}

// Aimed is ForRole for a clip that is aimed the way it faces, and is drawn facing right.
func (f *Figure) Aimed(role string) Playback {
	play := f.ForRole(role)
	if name := play.Clip.Name; !f.Art.Faces.SideOn() && play.Posture == Standing {
		play.Mirror = f.FacesLeft && name != species.ClipIdle && !strings.HasSuffix(name, species.LeftSuffix)
	}
	return play
}

// Gait readies the clip in which it goes along its edge, up or down a wall. On a floor that may be a spare gait.
func (f *Figure) Gait(down bool, spare string) Playback {
	switch {
	case f.Edge.Side.IsWall() && down:
		return f.forRoleIn(f.Posture, species.ClipClimbDown)
	case f.Edge.Side.IsWall():
		return f.forRoleIn(f.Posture, species.ClipClimb)
	case f.Edge.Side == terrain.Above:
		return f.Aimed(species.ClipHangWalk)
	}
	return f.Aimed(cmp.Or(spare, species.ClipWalk))
}

// turned says that a creature seen from the side faces the other way than it is drawn.
func (f *Figure) turned() bool {
	return f.Art.Faces.SideOn() && f.FacesLeft != (f.Art.Faces == species.FacesLeft)
}

// Own readies the pack's own clip for a role in a posture other than standing. Its Clip is nil if there is none.
func (f *Figure) Own(p Posture, role string) Playback {
	if p == Standing || f.Art.Own(p.Clip, role) == nil {
		return Playback{}
	}
	return f.forRoleIn(p, role)
}

// LetGo readies, under a role, the clip in which it quickly lets go of a wall or a ceiling. Its Clip is nil if there is none.
func (f *Figure) LetGo(role string) Playback {
	play := f.Own(f.Posture, species.ClipPutDown)
	if play.Clip == nil {
		return play
	}
	return play.As(role).Reversed().InAHurry()
}

// Joins gives the clips, up to two, that lead from one posture to another.
func (f *Figure) Joins(from, to Posture) (first, second Playback) {
	switch corner := f.Art.Clips[species.ClipCorner]; {
	case from == to:
		return first, second
	case corner != nil && from.Clip == species.ClipCling && to == Hanging:
		return f.orient(from, corner.Name, corner), second
	case corner != nil && from == Hanging && to.Clip == species.ClipCling:
		return f.orient(to, corner.Name, corner).Reversed(), second
	}
	if in := f.Own(to, species.RoleIn); in.Clip != nil {
		first = in.As(species.InPosture(to.Clip, species.RoleIn))
	}
	if out := f.Own(from, species.RoleIn); out.Clip != nil {
		first, second = out.As(species.InPosture(from.Clip, species.RoleIn)).Reversed(), first
	}
	return first, second
}

// Show starts a clip.
func (f *Figure) Show(play Playback) {
	f.Play = play
	f.Play.Start(f.Clock.Now)
}

// Redraw carries on with the same role, now that the posture on screen is another.
func (f *Figure) Redraw() {
	play := f.ForRole(f.Play.Role).Looping(f.Play.LoopUntil)
	play.Hurried = f.Play.Hurried
	if play.LoopUntil > f.Clock.Now {
		play.Frame = max(play.Frame, play.Clip.LoopFrom)
	}
	f.Show(play)
}
