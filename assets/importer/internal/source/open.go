package source

import (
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

	"mochi/assets/plain"
)

// Open reads a folder, an archive, or one file with those around it. The path - is standard input.
func Open(given string, options Options) (*Source, error) {
	s := &Source{
		Options: options, speller: speller{encoding: options.Encoding}, Interrupted: func() error { return nil },
		openers: map[string]opener{}, folded: map[string]string{},
	}
	if err := s.openPath(given); err != nil {
		s.Close()
		return nil, plain.Cause(err)
	}
	if !s.Single {
		s.unpackInner()
	}
	s.Only(s.Files...)
	return s, nil
}

func (s *Source) openPath(given string) error {
	if given == "-" {
		return s.openInput()
	}
	abs, err := filepath.Abs(given)
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(abs) // the user named it, so this one link is followed
	if err != nil {
		return err
	}
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		return s.openFolder(target, "")
	} else if err == nil && !info.Mode().IsRegular() {
		return errors.New("not a regular file or a folder")
	}
	f, err := os.Open(target)
	if err != nil {
		return err
	}
	s.held = append(s.held, f)
	if !isArchive(target) && (s.unpacker(f) == nil || HasExt(target, ".tgs", ".svgz")) { // these drawings are compressed too
		return s.openFolder(filepath.Dir(target), filepath.Base(target))
	}
	s.Archive = s.spellIfInvalid(filepath.Base(abs))
	s.name = archiveStem(s.Archive)
	return s.unpack(f, ".")
}

// openInput takes an archive or a picture from standard input, where it has no name.
func (s *Source) openInput() error {
	s.name = "pet"
	f, size, err := s.spool(os.Stdin, maxArchiveBytes)
	if err != nil {
		return err
	}
	if _, format, err := image.DecodeConfig(io.NewSectionReader(f, 0, size)); err == nil {
		s.add(s.name+"."+format, section(f, 0, size))
		return nil
	}
	return s.unpack(f, ".")
}

// disk is a folder that no path or link leads out of. The FS of an os.Root
// cannot open a name that is not UTF-8.
type disk struct{ *os.Root }

func (d disk) Open(name string) (fs.File, error) { return d.Root.Open(name) }

// openFolder lists dir. If only is set, the other files are there only for that one to name.
func (s *Source) openFolder(dir, only string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	s.held, s.Dir = append(s.held, root), dir
	for IsStoreName(filepath.Base(dir)) {
		dir = filepath.Dir(dir)
	}
	s.name = s.spellName(filepath.Base(dir))
	if s.Single = only != ""; !s.Single {
		return s.walk(disk{root})
	}
	file := s.spellName(only)
	names := s.speller
	_ = s.walk(disk{root}) // what is amiss with the others, or their number, does not matter
	s.openers[file] = disk{root}.opener(only)
	s.Files, s.speller, s.Warnings = []string{file}, names, nil
	return nil
}

func (d disk) opener(stored string) opener {
	return func(limit int64) (io.ReadCloser, error) {
		f, _, err := plain.Open(d, stored, limit)
		return f, err
	}
}

// walk lists the nearer folders first.
func (s *Source) walk(d disk) error {
	type folder struct{ name, stored string }
	for queue := []folder{{".", "."}}; len(queue) > 0; queue = queue[1:] {
		var entries []fs.DirEntry
		f, err := d.Root.Open(queue[0].stored)
		if err == nil {
			entries, err = f.ReadDir(maxFiles + 1)
			f.Close()
		}
		if err != nil && !errors.Is(err, io.EOF) {
			s.Warn("skipped %s: %v", queue[0].name, plain.Cause(err))
		}
		slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
		for _, entry := range entries {
			file, stored := path.Join(queue[0].name, s.spellName(entry.Name())), path.Join(queue[0].stored, entry.Name())
			if isClutter(file) {
				continue
			} else if entry.IsDir() {
				queue = append(queue, folder{file, stored})
			} else if entry.Type().IsRegular() || s.Single { // opening it tells what is amiss with a link
				s.add(file, d.opener(stored))
			} else if info, err := d.Stat(stored); err != nil {
				s.Warn("skipped %s: %v", file, plain.Cause(err))
			} else if info.Mode().IsRegular() {
				s.add(file, d.opener(stored))
			}
		}
		if err := s.spend(int64(len(entries)), 0); err != nil {
			return err
		}
	}
	return nil
}

// spend counts files and unpacked bytes toward the limits.
func (s *Source) spend(files, bytes int64) error {
	s.spent.files += files
	s.spent.bytes += min(bytes, maxUnpackedBytes+1)
	if s.spent.files > maxFiles {
		return errTooManyFiles
	} else if s.spent.bytes > maxUnpackedBytes {
		return fmt.Errorf("unpacked, it is %w", plain.TooLarge(maxUnpackedBytes))
	}
	return nil
}
