package importer

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"mochi/assets/plain"
)

// source is the files to import from, whether in a folder or an archive.
type source struct {
	name     string   // of the folder or archive, for a character that has none
	files    []string // what the finders look through
	byDir    map[string][]string
	folded   map[string]string
	open     func(file string, limit int64) (io.ReadCloser, error)
	beside   fs.FS  // around a single file: reachable by name, but not searched
	archive  string // the name of the zip file, if it is one
	close    func()
	names    *speller
	options  Options
	reels    func() map[string][]reel
	warnings []string

	treatment   treatment // for the character that is being converted
	interrupted func() error
}

func newSource(name string, names *speller) *source {
	s := &source{
		name: name, names: names, byDir: map[string][]string{}, folded: map[string]string{},
		close: func() {}, interrupted: func() error { return nil },
	}
	s.reels = sync.OnceValue(func() map[string][]reel { return allReels(s) })
	return s
}

func openSource(given string, options Options) (*source, error) {
	names := &speller{encoding: options.Encoding}
	abs, err := filepath.Abs(given)
	if err != nil {
		return nil, err
	}
	// The user named it, so this one link is followed.
	target, err := filepath.EvalSymlinks(abs)
	if err != nil {
		return nil, plain.Cause(err)
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return nil, plain.Cause(err)
	case info.IsDir():
		return openFolder(target, "", names)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file or a folder")
	}
	f, err := os.Open(target)
	if err != nil {
		return nil, plain.Cause(err)
	}
	var magic [4]byte
	if n, _ := f.ReadAt(magic[:], 0); bytes.Equal(magic[:n], []byte("PK\x03\x04")) || hasExt(target, ".zip") {
		src, err := readZip(names.spellIfInvalid(filepath.Base(abs)), f, info.Size(), names)
		if err != nil {
			f.Close()
			return nil, err
		}
		src.close = func() { f.Close() }
		return src, nil
	}
	f.Close()
	dir, file := filepath.Dir(target), filepath.Base(target)
	if !isActionsFile(file) && !isNumbered(file) && !isMascotFile(target) {
		src, err := openFolder(dir, file, names)
		if err == nil && options.Cell == (image.Point{}) {
			src.preferDescription()
		}
		return src, err
	}
	if strings.EqualFold(filepath.Base(dir), "conf") {
		dir = filepath.Dir(dir)
	}
	return openFolder(dir, "", names)
}

// isMascotFile knows a Shimeji's XML whatever it is called.
func isMascotFile(file string) bool {
	if !hasExt(file, ".xml") {
		return false
	}
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, 64<<10))
	document, _ := parseXML(data)
	return len(document.children) > 0 && document.children[0].name == "mascot"
}

// openFolder reads all of dir, or only one file there and those that it names.
func openFolder(dir, only string, names *speller) (*source, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, plain.Cause(err)
	}
	named := dir
	for isStoreName(filepath.Base(named)) {
		named = filepath.Dir(named)
	}
	files := &disk{root, names, map[string]string{}}
	if only != "" {
		only = files.learn(".", only)
	}
	src, err := readFolder(names.spellName(filepath.Base(named)), files, only, names)
	if err != nil {
		root.Close()
		return nil, err
	}
	src.close = func() { root.Close() }
	return src, nil
}

func readFolder(name string, fsys fs.FS, only string, names *speller) (*source, error) {
	src := newSource(name, names)
	src.open = func(file string, limit int64) (io.ReadCloser, error) {
		f, _, err := plain.Open(fsys, file, limit)
		return f, err
	}
	if only != "" {
		src.beside = fsys
		src.add(only)
		return src, nil
	}
	budget := maxFiles
	err := src.walk(fsys, ".", &budget)
	slices.Sort(src.files)
	return src, err
}

// preferDescription swaps a lone sheet for the file beside it that describes it.
func (s *source) preferDescription() {
	sheet := s.files[0]
	if !hasExt(sheet, ".png", ".webp") {
		return
	}
	file, found := s.lookup(stem(sheet) + ".json")
	if data, _ := s.read(file, maxTextBytes); !found || !isAseprite(data) {
		file, found = s.lookup(codexManifest)
		found = found && (strings.EqualFold(stem(sheet), codexSheet) || strings.EqualFold(stem(sheet), stem(codexManifest)))
	}
	if found {
		s.files, s.byDir = nil, map[string][]string{}
		s.add(file)
	}
}

func (s *source) walk(fsys fs.FS, dir string, budget *int) error {
	entries, err := listAtMost(fsys, dir, *budget+1)
	if err != nil {
		s.warn("skipped %s: %v", dir, plain.Cause(err))
	}
	if *budget -= len(entries); *budget < 0 {
		return errTooManyFiles
	}
	for _, entry := range entries {
		file := path.Join(dir, entry.Name())
		switch {
		case isClutter(file):
		case entry.IsDir():
			if err := s.walk(fsys, file, budget); err != nil {
				return err
			}
		case entry.Type().IsRegular():
			s.add(file)
		default:
			if info, err := fs.Stat(fsys, file); err != nil {
				s.warn("skipped %s: %v", file, plain.Cause(err))
			} else if info.Mode().IsRegular() {
				s.add(file)
			}
		}
	}
	return nil
}

func listAtMost(fsys fs.FS, dir string, limit int) ([]fs.DirEntry, error) {
	f, err := fsys.Open(dir)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	lister, ok := f.(fs.ReadDirFile)
	if !ok {
		return nil, errors.New("not a folder")
	}
	entries, err := lister.ReadDir(limit)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return entries, err
}

const errTooManyFiles = plain.LimitError("more than the limit of 20000 files; import only the character's folder")

// isClutter is true of hidden files, of what macOS adds to archives, and of
// what lies deeper than any pack goes.
func isClutter(file string) bool {
	parts := strings.Split(file, "/")
	return len(parts) > 16 || slices.ContainsFunc(parts, func(part string) bool {
		return strings.HasPrefix(part, ".") || part == "__MACOSX" || part == "node_modules"
	})
}

func (s *source) add(file string) {
	s.files = append(s.files, file)
	s.byDir[path.Dir(file)] = append(s.byDir[path.Dir(file)], file)
	s.folded[strings.ToLower(file)] = file
}

// inFolder lists a folder's files, also those around a single file.
func (s *source) inFolder(dir string) (files []string) {
	if s.beside == nil {
		return s.byDir[dir]
	}
	// The other files in a folder such as Downloads are no part of a lone picture.
	if !hasExt(s.files[0], ".json", ".ini", ".toml") {
		return nil
	}
	entries, _ := listAtMost(s.beside, dir, maxFiles)
	for _, entry := range entries {
		files = append(files, path.Join(dir, entry.Name()))
	}
	return files
}

func (s *source) warn(format string, args ...any) { note(&s.warnings, format, args...) }

// lookup finds a file in any letter case, as Windows would.
func (s *source) lookup(file string) (string, bool) {
	file, err := plain.Local(norm.NFC.String(file))
	if err != nil {
		return "", false
	}
	if s.beside != nil {
		file = plain.Find(s.beside, file)
		_, err := fs.Stat(s.beside, file)
		return file, !errors.Is(err, fs.ErrNotExist) // opening it tells any other cause
	}
	if _, exact := slices.BinarySearch(s.files, file); exact {
		return file, true
	}
	file, ok := s.folded[strings.ToLower(file)]
	return file, ok
}

// resolve finds a file that the character in dir names, and never leaves dir.
func (s *source) resolve(dir, reference string) (string, error) {
	local, err := plain.Local(strings.TrimSpace(reference))
	if err != nil {
		return "", fmt.Errorf("%q %w", reference, err)
	}
	file, ok := s.lookup(path.Join(dir, local))
	if !ok {
		return "", fmt.Errorf("%s is missing", local)
	}
	return file, nil
}

// with calls use on a file's content, and puts the file's name before any error.
func (s *source) with(file string, limit int64, use func(io.Reader) error) error {
	f, err := s.open(file, limit)
	if err == nil {
		defer f.Close()
		err = use(io.LimitReader(f, limit))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// withAll is like with, for a file that is needed whole.
func (s *source) withAll(file string, limit int64, use func([]byte) error) error {
	return s.with(file, limit, func(r io.Reader) error {
		data, err := io.ReadAll(r)
		if err != nil {
			return err
		}
		return use(data)
	})
}

func (s *source) read(file string, limit int64) (data []byte, err error) {
	err = s.withAll(file, limit, func(all []byte) error {
		data = all
		return nil
	})
	return data, err
}

// nameOf names the character that lives in dir.
func (s *source) nameOf(dir string) string {
	name := s.name
	for _, above := range ancestors(dir) {
		if base := path.Base(above); base != "." && !isStoreName(base) {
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

// isStoreName is true of a folder named for the kind of its files, and not for a character.
func isStoreName(name string) bool {
	const names = "img imgs image images gif gifs sprite sprites animations assets media res resources raw action actions frames png pngs"
	return slices.Contains(strings.Fields(names), strings.ToLower(name))
}

// ancestors lists dir and the folders above it, ending with ".".
func ancestors(dir string) []string {
	list := []string{dir}
	for dir != "." {
		dir = path.Dir(dir)
		list = append(list, dir)
	}
	return list
}

func hasExt(file string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
