// Package draft is what every format yields: a character as plain clips. It sizes
// the art, fills in what the clips lack, and writes the pack.
package draft

import (
	"cmp"
	"image/color"
	"slices"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// Draft is a character as an importer describes it, before it has a canvas.
type Draft struct {
	Src                           *source.Source
	ID, Name, Description, format string
	Author, License               string
	Illustrated                   bool // known to be; else the art is examined
	Gravity                       bool
	Faces                         species.Facing
	Clips                         map[string]*Clip
	moves                         []species.Move
	skipped, Warnings, guessed    []string
	load                          load
	treatment                     treatment
	shared                        pixel.BackdropVote // of the pictures that belong to no one clip
	removed                       []color.NRGBA      // the background that each of those lost, if any
	// scale is the pack's pixels for each of the source's, once the art is fitted.
	scale    float64
	pixels   int   // of the frames that were read
	failure  error // the first limit that was passed
	routines int   // how many finish has written
	// finish, if set, may add files and change the manifest before it is written.
	Finish func(m *manifest.Manifest, files map[string][]byte)
}

type Clip struct {
	From    string // what the source calls it
	Frames  []pixel.Frame
	Loop    []int
	Poses   int
	Steps   []int // in the source's pixels, one for each frame; instead of speed
	Contact []int
	Edge    Edge
	Exact   bool  // a routine times itself by its frames, so none may be added
	Emote   *bool // nil leaves it to the name
	Habit
}

// Edge says what the origin of a clip's cels touches.
type Edge int

const (
	floor    Edge = iota // what lies below the origin is cut off
	Ledge                // a floor, but what lies below hangs over it
	Wall                 // runs through the origin, to the right of the creature
	LeftWall             // likewise, to its left: for the twin of a wall clip
	Ceiling              // runs through the origin, above the creature
)

// Add joins parts into a clip. Without frames there is no clip, but the caller
// may still set the fields of the result.
func (d *Draft) Add(name, from string, parts ...[]pixel.Frame) *Clip {
	c := &Clip{From: from, Frames: slices.Concat(parts...)}
	switch {
	case len(c.Frames) == 0:
	case len(d.Clips) >= manifest.MaxClips-1: // the last is kept for a walk's twin
		d.Skip("%s: a pack has at most %d clips", from, manifest.MaxClips)
	default:
		d.Clips[name] = c
	}
	return c
}

func (d *Draft) Skip(format string, args ...any) { lists.Note(&d.skipped, format, args...) }
func (d *Draft) Warn(format string, args ...any) { lists.Note(&d.Warnings, format, args...) }

func (d *Draft) Guess(format string, args ...any) { lists.Note(&d.guessed, format, args...) }

// transform replaces every cel, working out each only once.
func (d *Draft) transform(change func(pixel.Cel) pixel.Cel) {
	change = pixel.Once(change)
	for _, c := range d.Clips {
		c.Frames = pixel.MapCels(c.Frames, change)
	}
}

func (d *Draft) cels() []pixel.Cel {
	var all []pixel.Frame
	for _, c := range d.Clips {
		all = append(all, c.Frames...)
	}
	return pixel.Distinct(all)
}

// Sound reports whether err is nil. A limit fails the character, and any other fault is a warning.
func (d *Draft) Sound(err error) bool {
	if source.IsLimit(err) {
		d.failure = cmp.Or(d.failure, err)
	} else if err != nil {
		d.Warn("%v", err)
	}
	return err == nil && d.failure == nil
}

// Admits counts a clip toward the limits, before it is decoded.
func (d *Draft) Admits(frames, pixels int) bool {
	d.pixels += pixels
	return d.Sound(cmp.Or(source.CheckFrames(frames), source.CheckPixels(d.pixels)))
}
