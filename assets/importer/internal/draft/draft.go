// Package draft is what every format yields: a character as plain clips. It sizes
// the art, fills in what the clips lack, and writes the pack.
package draft

import (
	"cmp"
	"image/color"
	"maps"
	"path"
	"slices"
	"strings"

	"mochi/assets"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// Draft is a character as an importer describes it, before it has a canvas.
type Draft struct {
	Character                    // Smooth says that it is known to be an illustration; else the art is examined
	Src                          *source.Source
	Description, Author, License string
	Gravity                      bool
	Faces                        species.Facing
	Clips                        map[string]*Clip
	load                         load
	treatment                    treatment
	shared                       pixel.BackdropVote // of the pictures that belong to no one clip
	removed                      []color.NRGBA      // the background that each of those lost, if any
	// scale is the pack's pixels for each of the source's, once the art is fitted.
	scale   float64
	pixels  int   // of the frames that were read
	failure error // the first limit that was passed
	// Finish, if set, may add files and change the manifest before it is written.
	Finish func(*manifest.Manifest)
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

func (d *Draft) Skip(format string, args ...any) { lists.Note(&d.Skipped, format, args...) }
func (d *Draft) Warn(format string, args ...any) { lists.Note(&d.Warnings, format, args...) }

func (d *Draft) Guess(format string, args ...any) { lists.Note(&d.Guessed, format, args...) }

// cels lists each drawing once.
func (d *Draft) cels() []pixel.Cel {
	all := map[pixel.Cel]bool{}
	for _, c := range d.Clips {
		for _, f := range c.Frames {
			all[f.Cel] = true
		}
	}
	return slices.Collect(maps.Keys(all))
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

// Character is one converted creature, with an account of the conversion.
type Character struct {
	assets.Bundle
	Name, Format string
	Smooth       bool
	Mapped       []Mapping
	Routines     int
	Fallbacks    []string // known clips that the source had nothing for
	Guessed      []string // what the source does not say
	Skipped      []string
	Warnings     []string
}

// Mapping says where a clip came from.
type Mapping struct {
	Clip, From string
	Frames     int
}

// Candidate is a character that was found, but not yet decoded.
type Candidate struct {
	Format, Name, Dir string
	Fill              func(*Draft) error
}

// Convert starts over when a draft learns too late how its pictures must be read.
func (c Candidate) Convert(src *source.Source) (*Character, error) {
	for needed := (treatment{}); ; {
		d := &Draft{Src: src, Clips: map[string]*Clip{}, treatment: needed, scale: cmp.Or(needed.factor, 1)}
		d.ID, d.Name, d.Format = c.Name, c.Name, c.Format
		if err := cmp.Or(c.Fill(d), d.failure, src.Interrupted()); err != nil {
			return nil, err
		}
		if needed = d.neededTreatment(); needed == d.treatment {
			return d.build()
		}
	}
}

// FindNamed finds the characters that a file of a fixed name describes, if suits is true of it.
func FindNamed(src *source.Source, format, name string, fill func(d *Draft, file string) error, suits func(file string) bool) (found []Candidate) {
	for _, file := range src.Files {
		if dir := path.Dir(file); strings.EqualFold(path.Base(file), name) && (suits == nil || suits(file)) {
			found = append(found, Candidate{format, src.NameOf(dir), dir, func(d *Draft) error { return fill(d, file) }})
		}
	}
	return found
}
