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

// Seat is how far below its feet one who dangles is drawn.
func (f *Figure) Seat() terrain.Vec {
	if f.Play.Posture != Dangling {
		return terrain.Vec{}
	}
	return f.onScreen(f.Play.Current().Shift, f.Play.Mirror)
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
