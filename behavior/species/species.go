// Package species describes a kind of creature: its clips and moves, and what
// stands in for those that it lacks. It is data and look-ups, and never changes.
package species

import (
	"image"

	"mochi/behavior/routine"
)

// Species is everything that makes one kind of creature.
type Species struct {
	ID     string
	Canvas image.Point // the size of every cell, in art pixels
	// Stature is how many art pixels the user's size stands for. With 0 that is
	// the canvas's height, and pixel art is never scaled down.
	Stature int
	// Spare is the width and height of the canvas that may lie off the screen.
	Spare image.Point
	Faces Facing
	// Gravity is how it starts; the user may switch it.
	Gravity bool
	// Bond says that its moves unlock by rank.
	Bond  bool
	Clips map[string]*Clip // holds at least ClipIdle
	// Silhouettes has the first frame of each of the MeasuredClips that it has.
	Silhouettes map[string]Silhouette
	// Moves may leave triggers out: those get defaults from the clips it has.
	Moves []Move
	// Routines is nil for a species without any.
	Routines *routine.Set
}

// Facing is the way that a species is drawn. One that is seen from the side
// keeps facing the way it last turned, and is mirrored for that.
type Facing string

// The ways. The zero value counts as FacesFront.
const (
	FacesFront Facing = "front"
	FacesLeft  Facing = "left"
	FacesRight Facing = "right"
)

// SideOn reports whether the species is drawn from the side.
func (f Facing) SideOn() bool { return f == FacesLeft || f == FacesRight }
