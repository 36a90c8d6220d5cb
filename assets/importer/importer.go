// Package importer converts other desktop pets' characters into packs. It only
// reads: nothing from the source is run, and nothing is written to disk.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"mochi/assets"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/behavior/species"
)

// The limits of a source, as docs/importing.md states them.
const (
	maxArchiveBytes  = 512 << 20
	maxUnpackedBytes = 1 << 30
	maxFiles         = 20_000
	maxTextBytes     = 4 << 20
	maxCharacters    = 256
	maxSourcePixels  = 128 << 20 // of all the frames of one character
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

// Options says what a source cannot say itself.
type Options struct {
	Cell     image.Point       // if set, the source's pictures are plain sheets of such cells
	Rows     []string          // names the rows of those sheets
	Faces    species.Facing    // the way that art without a side in its name is drawn
	Encoding encoding.Encoding // of the names of files; nil for UTF-8
}

// candidate is a character that was found, but not yet decoded.
type candidate struct {
	name    string
	dir     string
	convert func() (*Character, error)
}

// Import is a source whose characters were found, and wait to be converted.
type Import struct {
	path       string
	src        *source
	candidates []candidate
}

// Open finds the characters in a folder, a zip archive or a single file.
func Open(path string, options Options) (*Import, error) {
	im := &Import{path: path}
	src, err := openSource(path, options)
	if err != nil {
		return nil, im.failure(err)
	}
	src.options = options
	if err := im.search(src); err != nil {
		src.close()
		return nil, im.failure(err)
	}
	return im, nil
}

func (im *Import) search(src *source) error {
	im.src, im.candidates = src, find(src)
	if len(im.candidates) > maxCharacters {
		return plain.OverLimit("%d characters are more than the limit of %d; import their folders one by one",
			len(im.candidates), maxCharacters)
	}
	if im.candidates == nil {
		return src.refusal()
	}
	return nil
}

// Close releases the source.
func (im *Import) Close() { im.src.close() }

// Len is the number of characters that were found. Some may yet be skipped.
func (im *Import) Len() int { return len(im.candidates) }

// Warnings lists what is amiss with the source as a whole, so far.
func (im *Import) Warnings() []string {
	lines := slices.Clone(im.src.warnings)
	if doubt := im.src.names.doubt; doubt != "" {
		note(&lines, "%s", doubt)
	}
	return lines
}

// Characters converts one character at a time, and calls begin before each. One
// that fails becomes a warning; only if all do, the sequence ends with an error.
func (im *Import) Characters(ctx context.Context, begin func(index int, name string)) iter.Seq2[*Character, error] {
	return func(yield func(*Character, error) bool) {
		im.src.interrupted = ctx.Err
		ids := map[string]bool{}
		var failure error
		for i, c := range im.candidates {
			begin(i, plain.Line(c.name, manifest.MaxName))
			character, err := im.src.convert(c)
			if ctx.Err() != nil {
				yield(nil, ctx.Err())
				return
			}
			if err != nil {
				failure = cmp.Or(failure, err)
				im.src.warn("skipped %s: %v", c.name, err)
				continue
			}
			character.ID = unique(character.ID, ids)
			character.addLicences(im.src, c.dir)
			if !yield(character, nil) {
				return
			}
		}
		if len(ids) == 0 {
			yield(nil, im.failure(failure))
		}
	}
}

// convert starts over when a draft learns too late how its pictures must be read.
func (s *source) convert(c candidate) (*Character, error) {
	for s.treatment = (treatment{}); ; {
		character, err := c.convert()
		var again startOver
		if !errors.As(err, &again) {
			return character, err
		}
		s.treatment = again.treatment
	}
}

func (im *Import) failure(err error) error {
	if im.src != nil && im.src.names.doubt != "" {
		err = fmt.Errorf("%w (%s)", err, im.src.names.doubt)
	}
	return fmt.Errorf("%s: %w", plain.Line(im.path, 300), lineError{err})
}

// lineError keeps names from the source from steering the terminal.
type lineError struct{ error }

func (e lineError) Error() string { return plain.Line(e.error.Error(), 500) }
func (e lineError) Unwrap() error { return e.error }

// find tries the formats that describe themselves before those that only names
// and sizes give away, because packs come with extras: a preview GIF, a banner, a jar.
func find(src *source) []candidate {
	if src.options.Cell != (image.Point{}) {
		return findGrids(src)
	}
	for _, finder := range []func(*source) []candidate{
		findPacks, findCodexPets, findPonies, findShimeji, findAseprite, findStateAnimations, findSheets, findStateFrames,
	} {
		if found := finder(src); len(found) > 0 {
			return found
		}
	}
	src.warnOfForeign()
	return findLoose(src)
}

// addLicences keeps the terms and credits with the art: those beside the
// character, or else the nearest above it.
func (c *Character) addLicences(src *source, dir string) {
	const most = 8
	for _, above := range ancestors(dir) {
		found := 0
		for _, file := range slices.Concat(src.inFolder(above), src.inFolder(path.Join(above, "LICENSES"))) {
			if !manifest.IsLicence(file) || found == most {
				continue
			}
			if data, err := src.read(file, manifest.MaxBytes); err == nil {
				c.Files[licenceName(file)] = data
				found++
			}
		}
		if found > 0 {
			return
		}
	}
}

// licenceName is safe in any shell, and still known as a licence's.
func licenceName(file string) string {
	name := strings.ToUpper(slug(path.Base(file))) + ".txt"
	if hasExt(file, "", ".txt", ".md", ".html", ".pdf", ".rtf") {
		name = strings.ToUpper(slug(stem(file))) + strings.ToLower(path.Ext(file))
	}
	if !manifest.IsLicence(name) {
		return "LICENSE-" + name
	}
	return name
}

// findNamed finds the characters that a file of a fixed name describes.
func findNamed(src *source, name string, convert func(*source, string) (*Character, error)) []candidate {
	var found []candidate
	for _, file := range src.files {
		if dir := path.Dir(file); strings.EqualFold(path.Base(file), name) {
			found = append(found, candidate{src.nameOf(dir), dir, func() (*Character, error) { return convert(src, file) }})
		}
	}
	return found
}
