// Package source holds the files to import from, whether in a folder or an
// archive, and reads them within the limits.
package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/unicode/norm"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/plain"
	"mochi/behavior/species"
)

// The limits of a source, as docs/importing.md states them.
const (
	maxArchiveBytes  = 512 << 20
	maxUnpackedBytes = 1 << 30
	maxArchives      = 256
	maxFiles         = 20_000
	maxIndexBytes    = 300 * maxFiles // of a zip
	MaxTextBytes     = 4 << 20
	maxSourcePixels  = 128 << 20 // of all the frames of one character

	errTooManyFiles = plain.LimitError("more than the limit of 20000 files; import only the character's folder")
)

// NoSVG is the advice for a drawing in SVG.
const NoSVG = "Mochi does not read SVG, so export it as GIF, APNG or numbered PNG frames"

// Options says what a source cannot say itself.
type Options struct {
	Cell     image.Point       // if set, the source's pictures are plain sheets of such cells
	Rows     []string          // names the rows of those sheets
	Faces    species.Facing    // the way that art without a side in its name is drawn
	Encoding encoding.Encoding // of the names of files; nil for UTF-8
}

// Source is the files to import from.
type Source struct {
	name        string   // of the folder or archive, for a character that has none
	Dir         string   // the folder on disk, if it is one
	Archive     string   // the name of the archive, if it is one
	Single      bool     // one file was given; those around it are reachable by name, but not searched
	Files       []string // what the formats look through, sorted
	ByDir       map[string][]string
	Options     Options
	Warnings    []string
	Interrupted func() error
	speller

	openers map[string]opener
	folded  map[string]string
	held    []io.Closer
	spent   struct{ files, archives, bytes int64 } // through all levels of archives
}

// opener opens a file, unless it has more than limit bytes.
type opener func(limit int64) (io.ReadCloser, error)

// Close releases the folder, and what was unpacked.
func (s *Source) Close() {
	for _, held := range s.held {
		held.Close()
	}
}

func (s *Source) add(file string, open opener) {
	if s.openers[file] == nil && !isClutter(file) {
		s.openers[file], s.folded[strings.ToLower(file)] = open, file
		s.Files = append(s.Files, file)
	}
}

// Only sets the files that the formats look through.
func (s *Source) Only(files ...string) {
	s.Files, s.ByDir = slices.Sorted(slices.Values(files)), map[string][]string{}
	for _, file := range s.Files {
		s.ByDir[path.Dir(file)] = append(s.ByDir[path.Dir(file)], file)
	}
}

// WithExt lists the files that have one of the extensions.
func (s *Source) WithExt(extensions ...string) []string {
	return lists.Filter(s.Files, func(file string) bool { return HasExt(file, extensions...) })
}

// InFolder lists a folder's files, also those around a single file.
func (s *Source) InFolder(dir string) []string {
	// The other files in a folder such as Downloads are no part of a lone picture.
	if !s.Single || !HasExt(s.Files[0], ".json", ".ini", ".toml") {
		return s.ByDir[dir]
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.openers)), func(file string) bool { return path.Dir(file) != dir })
}

func (s *Source) Warn(format string, args ...any) { lists.Note(&s.Warnings, format, args...) }

// Lookup finds a file in any letter case, as Windows would.
func (s *Source) Lookup(file string) (string, bool) {
	file, _ = plain.Local(norm.NFC.String(file))
	if s.openers[file] == nil {
		file = s.folded[strings.ToLower(file)]
	}
	return file, file != ""
}

// isClutter is true of hidden files, of what macOS adds to archives, and of
// what lies deeper than any pack goes.
func isClutter(file string) bool {
	parts := strings.Split(file, "/")
	return len(parts) > 16 || slices.ContainsFunc(parts, func(part string) bool {
		return strings.HasPrefix(part, ".") || part == "__MACOSX" || part == "node_modules"
	})
}

// Resolve finds a file that the character in dir names, and never leaves dir.
func (s *Source) Resolve(dir, reference string) (string, error) {
	local, err := plain.Local(strings.TrimSpace(reference))
	if err != nil {
		return "", fmt.Errorf("%q %w", reference, err)
	}
	file, ok := s.Lookup(path.Join(dir, local))
	if !ok {
		return "", fmt.Errorf("%s is missing", local)
	}
	return file, nil
}

// with calls use on a file's content, and puts the file's name before any error.
func (s *Source) with(file string, limit int64, use func(io.Reader) error) error {
	if s.openers[file] == nil {
		return fmt.Errorf("%s is missing", file)
	}
	f, err := s.openers[file](limit)
	if err == nil {
		defer f.Close()
		err = use(io.LimitReader(f, limit))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// WithAll is like with, for a file that is needed whole.
func (s *Source) WithAll(file string, limit int64, use func([]byte) error) error {
	return s.with(file, limit, func(r io.Reader) error {
		data, err := io.ReadAll(r)
		if err != nil {
			return err
		}
		return use(data)
	})
}

func (s *Source) Read(file string, limit int64) (data []byte, err error) {
	err = s.WithAll(file, limit, func(all []byte) error {
		data = all
		return nil
	})
	return data, err
}

// NameOf names the character that lives in dir.
func (s *Source) NameOf(dir string) string {
	name := s.name
	for _, above := range Ancestors(dir) {
		if base := path.Base(above); base != "." && !IsStoreName(base) {
			name = base
			break
		}
	}
	// GitHub adds the branch to the name of a download.
	for _, suffix := range []string{".mascot", "-main", "-master"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// IsStoreName is true of a folder named for the kind of its files, and not for a character.
func IsStoreName(name string) bool {
	const names = "img imgs image images gif gifs sprite sprites animations assets media res resources raw action actions frames png pngs"
	return slices.Contains(strings.Fields(names), strings.ToLower(name))
}

// Ancestors lists dir and the folders above it, ending with ".".
func Ancestors(dir string) []string {
	list := []string{dir}
	for dir != "." {
		dir = path.Dir(dir)
		list = append(list, dir)
	}
	return list
}

func HasExt(file string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}

func Stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func (s *Source) Head(file string) (head []byte) {
	_ = s.with(file, maxArchiveBytes, func(r io.Reader) (err error) { // a file that cannot be read tells nothing
		head, err = io.ReadAll(io.LimitReader(r, 64<<10))
		return err
	})
	return plain.UTF8(head)
}

// impostor names what a download left in the place of a file, or is nil.
func impostor(head []byte) error {
	head = bytes.ToLower(bytes.TrimSpace(head))
	switch {
	case len(head) == 0:
		return errors.New("the file is empty; download it again")
	case bytes.HasPrefix(head, []byte("version https://git-lfs")):
		return errors.New("a Git LFS pointer, not the file itself; run git lfs pull, or download the file on its own")
	case bytes.HasPrefix(head, []byte("<!doctype html")) || bytes.HasPrefix(head, []byte("<html")):
		return errors.New("a web page, not the file itself; download the raw file")
	}
	return nil
}

// ByNumber orders the files of a clip by the number in their names.
func ByNumber(a, b string) int {
	_, m, _ := naming.Numbered(Stem(a))
	_, n, _ := naming.Numbered(Stem(b))
	return cmp.Compare(m, n)
}
