// Package importer converts other desktop pets' characters into packs. Each
// folder beside internal is one format. Nothing from the source is run or changed.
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

	"mochi/assets/importer/aseprite"
	"mochi/assets/importer/clawd"
	"mochi/assets/importer/codex"
	"mochi/assets/importer/dyberpet"
	"mochi/assets/importer/frames"
	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/source"
	"mochi/assets/importer/oneko"
	"mochi/assets/importer/pony"
	"mochi/assets/importer/sheet"
	"mochi/assets/importer/shimeji"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
)

type (
	// Options says what a source cannot say itself.
	Options = source.Options
	// Character is one converted creature, with an account of the conversion.
	Character = draft.Character
)

// Import is a source whose characters were found, and wait to be converted.
type Import struct {
	path       string
	src        *source.Source
	candidates []draft.Candidate
}

// Open finds the characters in a folder, an archive or a single file. The path - is standard input.
func Open(path string, options Options) (im *Import, err error) {
	im = &Import{path: path}
	if im.src, err = openAround(path, options); err != nil {
		return nil, im.failure(err)
	}
	if im.candidates = find(im.src); im.candidates == nil {
		err = refusal(im.src)
	} else if len(im.candidates) > naming.MaxCharacters {
		err = plain.OverLimit("%d characters are more than the limit of %d; import their folders one by one", len(im.candidates), naming.MaxCharacters)
	}
	if err != nil {
		im.Close()
		return nil, im.failure(err)
	}
	return im, nil
}

// openAround takes one file of a character for the character.
func openAround(given string, options Options) (*source.Source, error) {
	src, err := source.Open(given, options)
	if err != nil || !src.Single {
		return src, err
	}
	home := shimeji.Home(src)
	if strings.EqualFold(src.Files[0], dyberpet.ActFile) {
		home = src.Dir
	}
	if home != "" {
		src.Close()
		return source.Open(home, options)
	}
	if file := cmp.Or(aseprite.Description(src), codex.Description(src)); file != "" && options.Cell == (image.Point{}) {
		src.Only(file)
	}
	return src, nil
}

// find tries the formats that describe themselves before those that only names
// and sizes give away, because packs come with extras: a preview GIF, a banner, a jar.
func find(src *source.Source) (found []draft.Candidate) {
	if src.Options.Cell != (image.Point{}) {
		return sheet.Find(src)
	}
	for _, finder := range []func(*source.Source) []draft.Candidate{findPacks, codex.Find, pony.Find, clawd.Find, dyberpet.Find, shimeji.Find} {
		// A collection may mix formats. A character's folder may also hold what it was made from.
		found = append(found, slices.DeleteFunc(finder(src), func(c draft.Candidate) bool {
			return slices.ContainsFunc(found, func(earlier draft.Candidate) bool { return slices.Contains(source.Ancestors(c.Dir), earlier.Dir) })
		})...)
	}
	if found == nil {
		found = aseprite.Find(src)
	}
	if found != nil {
		return found
	}
	reels := frames.Reels(src)
	for _, finder := range []func(*source.Source) []draft.Candidate{reels.FindAnimations, findSheets, reels.FindFrames} {
		if found := finder(src); found != nil {
			return found
		}
	}
	warnOfForeign(src)
	return reels.FindLoose(src)
}

// Close releases the source.
func (im *Import) Close() { im.src.Close() }

// Warnings lists what is amiss with the source as a whole, so far.
func (im *Import) Warnings() []string {
	if im.src.Doubt != "" {
		im.src.Warn("%s", im.src.Doubt)
	}
	return im.src.Warnings
}

// Len is the number of characters that were found. Some may yet be skipped.
func (im *Import) Len() int { return len(im.candidates) }

// Characters converts one character at a time, and calls begin before each. One
// that fails becomes a warning; only if all do, the sequence ends with an error.
func (im *Import) Characters(ctx context.Context, begin func(index int, name string)) iter.Seq2[*Character, error] {
	return func(yield func(*Character, error) bool) {
		im.src.Interrupted = ctx.Err
		ids := map[string]bool{}
		var failure error
		for i, c := range im.candidates {
			begin(i, plain.Line(c.Name, manifest.MaxName))
			convert := draft.Candidate.Convert
			if c.Format == nativeFormat {
				convert = copyPack
			}
			character, err := convert(c, im.src)
			if ctx.Err() != nil {
				yield(nil, ctx.Err())
				return
			}
			if err != nil {
				failure = cmp.Or(failure, err)
				im.src.Warn("skipped %s: %v", c.Name, err)
				continue
			}
			character.ID = naming.Unique(character.ID, ids)
			addLicences(character, im.src, c.Dir)
			if !yield(character, nil) {
				return
			}
		}
		if len(ids) == 0 {
			yield(nil, im.failure(failure))
		}
	}
}

func (im *Import) failure(err error) error {
	if im.src != nil && im.src.Doubt != "" {
		err = fmt.Errorf("%w (%s)", err, im.src.Doubt)
	}
	return errors.New(plain.Line(im.path, 300) + ": " + plain.Line(err.Error(), 500)) // names from the source must not steer the terminal
}

// addLicences keeps the terms and credits with the art: those beside the
// character, or else the nearest above it.
func addLicences(c *Character, src *source.Source, dir string) {
	const most = 8
	for _, above := range source.Ancestors(dir) {
		licences := lists.Filter(slices.Concat(src.InFolder(above), src.InFolder(path.Join(above, "LICENSES"))), manifest.IsLicence)
		for _, file := range lists.First(licences, most) {
			if data, err := src.Read(file, manifest.MaxBytes); err == nil {
				c.Files[licenceName(file)] = data
			}
		}
		if len(licences) > 0 {
			return
		}
	}
}

// licenceName is safe in any shell, and still known as a licence's.
func licenceName(file string) string {
	name := strings.ToUpper(naming.Slug(path.Base(file))) + ".txt"
	if source.HasExt(file, "", ".txt", ".md", ".html", ".pdf", ".rtf") {
		name = strings.ToUpper(naming.Slug(source.Stem(file))) + strings.ToLower(path.Ext(file))
	}
	if !manifest.IsLicence(name) {
		return "LICENSE-" + name
	}
	return name
}

// findSheets finds the sheets that only their size gives away: oneko's, and a
// Codex pet's without its pet.json.
func findSheets(src *source.Source) (found []draft.Candidate) {
	for _, file := range lists.Filter(src.Files, source.IsImage) {
		name, isSheet := source.Stem(file), strings.EqualFold(source.Stem(file), codex.Sheet)
		if isSheet {
			name = src.NameOf(path.Dir(file))
		}
		f, err := src.Measure(file)
		// A GIF is reported as a clip, and one bad picture among other files is seldom the cause.
		if err != nil && !source.HasExt(file, ".gif") && (len(src.Files) == 1 || source.IsLimit(err) || isSheet) {
			src.Warn("%v", err)
		} else if err == nil && f.Frames == 1 {
			found = slices.Concat(found, oneko.BySize(file, name, f.Size), codex.BySize(file, name, f.Size))
		}
	}
	return found
}

// Encoding finds a character encoding by its name, and ID spells a name as the id of its pack.
var Encoding, ID = source.Encoding, naming.Slug
