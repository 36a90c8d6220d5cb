// Package importer converts other desktop pets' characters into packs. It only
// reads: nothing from the source is run, and nothing is written to disk.
package importer

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"mochi/assets"
	"mochi/assets/internal/manifest"
	"mochi/assets/internal/plain"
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
	Fallbacks    []string // known clips that the source had nothing for
	Skipped      []string
	Warnings     []string
}

// Mapping says where a clip came from.
type Mapping struct {
	Clip, From string
	Frames     int
}

// Result is all that one source gave.
type Result struct {
	Characters []*Character
	Warnings   []string // about the source as a whole
}

// candidate is a character that was found, but not yet decoded.
type candidate struct {
	name    string
	dir     string
	convert func() (*Character, error)
}

// Read converts every character in a folder, a zip archive or a single file.
func Read(path string) (*Result, error) {
	src, err := openSource(path)
	var result *Result
	if err == nil {
		defer src.close()
		result, err = convert(src)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", plain.Line(path, 300), lineError{err})
	}
	return result, nil
}

// lineError keeps names from the source from steering the terminal.
type lineError struct{ error }

func (e lineError) Error() string { return plain.Line(e.error.Error(), 500) }
func (e lineError) Unwrap() error { return e.error }

var errNoCharacter = errors.New("found no character; give a Shimeji folder or zip, a Codex pet, " +
	"a oneko sheet, Aseprite JSON, GIFs or a Mochi pack, or start from your own art with mochi pack new")

func convert(src *source) (*Result, error) {
	candidates := find(src)
	switch {
	case len(candidates) == 0 && len(src.warnings) > 0:
		return nil, fmt.Errorf("found no character: %s", src.warnings[0])
	case len(candidates) == 0:
		return nil, errNoCharacter
	case len(candidates) > maxCharacters:
		return nil, plain.OverLimit("%d characters are more than the limit of %d; import their folders one by one",
			len(candidates), maxCharacters)
	}
	result := &Result{}
	ids := map[string]bool{}
	var failure error
	for _, c := range candidates {
		character, err := c.convert()
		if err != nil {
			failure = cmp.Or(failure, err)
			src.warn("skipped %s: %v", c.name, err)
			continue
		}
		character.ID = unique(character.ID, ids)
		character.addLicences(src, c.dir)
		result.Characters = append(result.Characters, character)
	}
	if result.Characters == nil {
		return nil, failure
	}
	result.Warnings = src.warnings
	return result, nil
}

// find tries the formats from the most to the least distinctive, because packs
// come with extras: a preview GIF, a banner, a jar.
func find(src *source) []candidate {
	for _, finder := range []func(*source) []candidate{
		findPacks, findCodexPets, findShimeji, findAseprite, findStateGIFs, findSheets,
	} {
		if found := finder(src); len(found) > 0 {
			return found
		}
	}
	// Any GIF that is left may be only the preview of one of these.
	for _, file := range src.files {
		if hasExt(file, ".zip", ".rar", ".7z", ".tar", ".gz", ".xz", ".zst") {
			src.warn("%s is an archive; unpack it, and import what it holds", file)
		}
		if hasExt(file, ".ase", ".aseprite") {
			src.warn("%s must be exported first, with File > Export Sprite Sheet and JSON Data on", file)
		}
	}
	return findLooseGIFs(src)
}

// addLicences keeps the terms with the art: those beside the character, or
// else the nearest above it.
func (c *Character) addLicences(src *source, dir string) {
	for _, above := range ancestors(dir) {
		found := 0
		for _, file := range src.byDir[above] {
			name := strings.ToLower(path.Base(file))
			isLicence := strings.Contains(name, "licen") || strings.HasPrefix(name, "copying")
			if !isLicence || !hasExt(name, "", ".txt", ".md") || found == 8 {
				continue
			}
			if data, err := src.read(file, manifest.MaxBytes); err == nil {
				c.Files[strings.ToUpper(slug(stem(name)))+path.Ext(name)] = data
				found++
			}
		}
		if found > 0 {
			return
		}
	}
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
