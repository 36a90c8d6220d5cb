package draft

import (
	"cmp"
	"path"
	"strings"

	"mochi/assets"
	"mochi/assets/importer/internal/source"
)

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
		d := &Draft{
			Src: src, ID: c.Name, Name: c.Name, format: c.Format, Clips: map[string]*Clip{},
			treatment: needed, scale: cmp.Or(needed.factor, 1),
		}
		if err := cmp.Or(c.Fill(d), d.failure, src.Interrupted()); err != nil {
			return nil, err
		}
		if needed = d.neededTreatment(); needed == d.treatment {
			return d.build()
		}
	}
}

// FindNamed finds the characters that a file of a fixed name describes.
func FindNamed(src *source.Source, format, name string, fill func(d *Draft, file string) error) (found []Candidate) {
	for _, file := range src.Files {
		if dir := path.Dir(file); strings.EqualFold(path.Base(file), name) {
			found = append(found, Candidate{format, src.NameOf(dir), dir, func(d *Draft) error { return fill(d, file) }})
		}
	}
	return found
}
