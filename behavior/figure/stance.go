package figure

import (
	"image"
	"strings"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Stance is a pack's art in a posture, facing one way. It finds clips and turns them the right way round, wherever the body is.
type Stance struct {
	Art       Art
	Posture   Posture
	FacesLeft bool
}

func (s *Stance) forRoleIn(p Posture, role string) Playback {
	return s.orient(p, role, s.Art.Clip(p.Clip, role))
}

// Named readies a clip by its own name, as a routine asks for it.
func (s *Stance) Named(clip string) Playback { return s.orient(s.Posture, clip, s.Art.FirstPose(clip)) }

// orient readies a clip the right way round: by its left twin, or else mirrored.
func (s *Stance) orient(p Posture, role string, clip *species.Clip) Playback {
	play := Playback{Role: role, Clip: clip, Posture: p}
	// A stand-in is cut from a clip, and has no twin. Nor has held: held_left is its lean.
	twin := s.Art.Clips[clip.Name+species.LeftSuffix]
	if clip != s.Art.Clips[clip.Name] || clip.Name == species.ClipHeld {
		twin = nil
	}
	left := s.FacesLeft
	switch {
	case p.Clip == species.ClipCling || p.Clip == species.ClipClingPeek:
		left, play.Mirror = p.WallLeft, p.WallLeft
	case clip.Name == species.ClipWalk || clip.Name == species.ClipHangWalk:
		play.Mirror = left
	case twin == nil && !strings.HasSuffix(clip.Name, species.LeftSuffix):
		play.Mirror = s.turned()
	}
	if left && twin != nil {
		play.Clip, play.Mirror = twin, false
	}
	play.Frame, _ = play.Clip.Shown()
	return play
}

// turned says that a creature seen from the side faces the other way than it is drawn.
func (s *Stance) turned() bool {
	return s.Art.Faces.SideOn() && s.FacesLeft != (s.Art.Faces == species.FacesLeft)
}

// Own readies the pack's own clip for a role in a posture other than standing. Its Clip is nil if there is none.
func (s *Stance) Own(p Posture, role string) Playback {
	if p == Standing || s.Art.Own(p.Clip, role) == nil {
		return Playback{}
	}
	return s.forRoleIn(p, role)
}

// LetGo readies, under a role, the clip in which it quickly lets go of a wall or a ceiling. Its Clip is nil if there is none.
func (s *Stance) LetGo(role string) Playback {
	play := s.Own(s.Posture, species.ClipPutDown)
	if play.Clip == nil {
		return play
	}
	return play.As(role).Reversed().InAHurry()
}

// Joins gives the clips, up to two, that lead from one posture to another.
func (s *Stance) Joins(from, to Posture) (first, second Playback) {
	switch corner := s.Art.Clips[species.ClipCorner]; {
	case from == to:
		return first, second
	case corner != nil && from.Clip == species.ClipCling && to == Hanging:
		return s.orient(from, corner.Name, corner), second
	case corner != nil && from == Hanging && to.Clip == species.ClipCling:
		return s.orient(to, corner.Name, corner).Reversed(), second
	}
	if in := s.Own(to, species.RoleIn); in.Clip != nil {
		first = in.As(species.InPosture(to.Clip, species.RoleIn))
	}
	if out := s.Own(from, species.RoleIn); out.Clip != nil {
		first, second = out.As(species.InPosture(from.Clip, species.RoleIn)).Reversed(), first
	}
	return first, second
}

// HasPeekRole reports a clip for a role that the peek of its posture has had since pack format 3.
func (s *Stance) HasPeekRole(role string) bool {
	clip := s.Art.Own(peeks[s.Posture.Clip], role)
	return clip != nil && !clip.Emote
}

func (s *Stance) boxAt(at terrain.Vec, p Posture, zoom float64, snug image.Point) image.Rectangle {
	shape, shift := s.Art.Shape(p.Clip)
	box, canvas := shape.Bounds.Add(shift).Add(snug), s.Art.Canvas
	if p.WallLeft || p.Clip != species.ClipCling && s.turned() {
		box.Min.X, box.Max.X = canvas.X-box.Max.X, canvas.X-box.Min.X
	}
	anchor := terrain.Vec{X: float64(canvas.X) / 2, Y: float64(canvas.Y)}
	corner := func(p image.Point) image.Point { return at.Add(terrain.VecOf(p).Sub(anchor).Times(zoom)).Point() }
	return image.Rectangle{Min: corner(box.Min), Max: corner(box.Max)}
}
