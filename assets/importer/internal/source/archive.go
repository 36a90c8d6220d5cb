package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"mochi/assets/plain"
)

const damaged = "the archive is damaged (%w); download it again"

// member is a file in an archive. A link has no opener.
type member struct {
	name string
	open opener
}

func isArchive(file string) bool {
	return HasExt(file, ".zip", ".rar", ".7z", ".tar", ".tgz", ".txz", ".tbz2", ".tzst") || HasExt(Stem(file), ".tar")
}

func archiveStem(file string) string { return strings.TrimSuffix(Stem(file), ".tar") }

// unpacker knows an archive by its first bytes, and is nil for any other file.
func (s *Source) unpacker(f *os.File) func(*os.File, int64) ([]member, error) {
	var head [512]byte
	_, _ = f.ReadAt(head[:], 0) // what is not there matches nothing
	begins := func(magics ...string) bool {
		return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(head[:], []byte(magic)) })
	}
	switch {
	case begins("PK\x03\x04", "PK\x05\x06", "PK\x07\x08"):
		return s.readZip
	case begins("Rar!\x1a\x07\x00", "Rar!\x1a\x07\x01\x00", "7z\xbc\xaf\x27\x1c"):
		return s.through("bsdtar", "-cf", "-", "--format", "gnutar", "@-")
	// bsdtar 3.6 would take a compressed mtree list for an archive, and copy in the files that it names.
	case begins("\x1f\x8b", "BZh", "\xfd7zXZ\x00", "\x28\xb5\x2f\xfd"):
		return s.through("bsdcat")
	case string(head[257:262]) == "ustar":
		return s.readTar
	}
	return nil
}

// unpack adds all the files of an archive below dir, or none.
func (s *Source) unpack(f *os.File, dir string) error {
	size, err := f.Seek(0, io.SeekEnd)
	if size > maxArchiveBytes || err != nil {
		return cmp.Or(err, plain.TooLarge(maxArchiveBytes))
	}
	read := s.unpacker(f)
	if read == nil {
		head, _ := io.ReadAll(io.NewSectionReader(f, 0, 512))
		if _, err := zip.NewReader(&meteredReader{f, maxIndexBytes}, size); err != nil {
			return cmp.Or(impostor(head), errors.New("not an archive that Mochi knows: zip, rar, 7z or tar"))
		}
		read = s.readZip // a zip may come after other data
	}
	members, err := read(f, size)
	if err != nil {
		return err
	}
	for _, m := range members {
		if file, err := plain.Local(m.name); err != nil || m.open == nil {
			s.Warn("skipped %s: a link, or a path that leads out of the archive", m.name)
		} else {
			s.add(path.Join(dir, file), m.open)
		}
	}
	return nil
}

// unpackInner makes a folder of each archive among the files, unless that folder is there already.
func (s *Source) unpackInner() {
	folders, listed := map[string]bool{}, 0
	for i := 0; i < len(s.Files); i++ { // the list grows
		for ; listed < len(s.Files); listed++ {
			for _, folder := range Ancestors(path.Dir(s.Files[listed])) {
				folders[folder] = true
			}
		}
		file := s.Files[i]
		dir := path.Join(path.Dir(file), archiveStem(file))
		if !isArchive(file) || folders[dir] {
			continue
		}
		if s.spent.archives++; s.spent.archives > maxArchives {
			s.Warn("skipped %s and the archives after it: more than the limit of %d archives", file, maxArchives)
			return
		}
		err := s.with(file, maxArchiveBytes, func(r io.Reader) error {
			f, size, err := s.spool(r, maxArchiveBytes)
			if err = cmp.Or(err, s.spend(0, size)); err != nil {
				return err
			}
			return s.unpack(f, dir)
		})
		if err != nil {
			s.Warn("skipped %v", err)
		}
	}
}

// spool copies a stream into a file without a name, so that nothing can stay behind.
func (s *Source) spool(r io.Reader, limit int64) (*os.File, int64, error) {
	f, err := os.CreateTemp("", "mochi-import-")
	if err != nil {
		return nil, 0, fmt.Errorf("cannot unpack in %s: %w; set TMPDIR to another folder", os.TempDir(), plain.Cause(err))
	}
	s.held = append(s.held, f)
	_ = os.Remove(f.Name()) // it was made just now
	size, err := io.Copy(f, io.LimitReader(r, limit+1))
	if size > limit {
		err = plain.TooLarge(limit)
	}
	return f, size, err
}

func section(f *os.File, start, size int64) opener {
	return sized(size, func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(f, start, size)), nil })
}

func sized(size int64, open func() (io.ReadCloser, error)) opener {
	return func(limit int64) (io.ReadCloser, error) {
		if size > limit {
			return nil, plain.TooLarge(limit)
		}
		return open()
	}
}

// through has a program of libarchive turn an archive into a tar file.
func (s *Source) through(program string, args ...string) func(*os.File, int64) ([]member, error) {
	return func(f *os.File, _ int64) ([]member, error) {
		var complaint bytes.Buffer
		cmd := exec.Command(program, args...)
		cmd.Stdin, cmd.Stderr, cmd.Env = f, &complaint, append(os.Environ(), "LC_ALL=C.UTF-8") // the locale spells the names
		out, err := cmd.StdoutPipe()
		if _, unmoved := f.Seek(0, io.SeekStart); cmp.Or(err, unmoved) != nil || cmd.Start() != nil {
			return nil, fmt.Errorf("this kind of archive needs the program %s; install libarchive-tools (Debian, Ubuntu), libarchive (Arch) or %[1]s (Fedora)", program)
		}
		tarred, size, err := s.spool(out, max(maxUnpackedBytes-s.spent.bytes, 0))
		out.Close() // ends the program, if it is over the limit
		if failed := cmd.Wait(); IsLimit(err) {
			return nil, s.spend(0, size)
		} else if err != nil {
			return nil, err
		} else if failed != nil {
			cause, _, _ := strings.Cut(complaint.String(), "\n")
			return nil, fmt.Errorf("the archive is damaged, has a password, or is packed in a rare way (%s); download it again, or unpack it and import the folder", cause)
		}
		return s.readTar(tarred, size)
	}
}

func (s *Source) readTar(f *os.File, size int64) (members []member, err error) {
	all := io.NewSectionReader(f, 0, size)
	for archive := tar.NewReader(all); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return members, nil
		} else if err != nil {
			return nil, fmt.Errorf(damaged, err)
		}
		if err := s.spend(1, header.Size); err != nil {
			return nil, err
		}
		m := member{name: s.spellIfInvalid(strings.Clone(header.Name[:min(len(header.Name), 1024)]))} // a header may be a MiB long
		switch header.Typeflag {
		case tar.TypeDir, tar.TypeXGlobalHeader:
			continue
		case tar.TypeReg:
			start, _ := all.Seek(0, io.SeekCurrent)
			m.open = section(f, start, header.Size)
		case tar.TypeLink: // a second name for an earlier file
			target := s.spellIfInvalid(header.Linkname)
			if at := slices.IndexFunc(members, func(m member) bool { return m.name == target }); at >= 0 {
				m.open = members[at].open
			}
		}
		members = append(members, m)
	}
}

// readZip needs no other program, and sees the bytes of the names.
func (s *Source) readZip(f *os.File, size int64) (members []member, err error) {
	// archive/zip loads the whole index before its length can be asked.
	metered := &meteredReader{ReaderAt: f, left: maxIndexBytes}
	archive, err := zip.NewReader(metered, size)
	if metered.left < 0 {
		return nil, s.spend(maxFiles+1, 0)
	} else if archive == nil {
		return nil, fmt.Errorf(damaged, err)
	}
	metered.left = math.MaxInt64
	for _, entry := range archive.File {
		size := int64(min(entry.UncompressedSize64, math.MaxInt64))
		if err := s.spend(1, size); err != nil {
			return nil, err
		}
		m := member{name: entryName(entry, &s.speller)}
		if entry.Mode().IsRegular() {
			m.open = sized(size, func() (io.ReadCloser, error) {
				const encrypted = 1
				if entry.Flags&encrypted != 0 || entry.Method != zip.Store && entry.Method != zip.Deflate {
					return nil, errors.New("encrypted, or compressed in an unusual way; unpack the archive and import the folder")
				}
				return entry.Open() // fails if the entry outgrows its declared size
			})
		}
		if !entry.Mode().IsDir() && !strings.HasSuffix(m.name, `\`) {
			members = append(members, m)
		}
	}
	return members, nil
}

// entryName prefers Info-ZIP's Unicode Path field, which many archivers add to
// a name in a code page. Its checksum shows whether the entry was renamed since.
func entryName(entry *zip.File, names *speller) string {
	const unicodePath, header, preamble = 0x7075, 4, 5
	for extra := entry.Extra; len(extra) >= header; {
		end := min(header+int(binary.LittleEndian.Uint16(extra[2:])), len(extra))
		if field := extra[header:end]; binary.LittleEndian.Uint16(extra) == unicodePath && len(field) > preamble &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name)) {
			return names.spellIfInvalid(string(field[preamble:]))
		}
		extra = extra[end:]
	}
	if !entry.NonUTF8 {
		return names.spellIfInvalid(entry.Name)
	}
	// Short names in a code page may happen to be UTF-8 too: 小猫 in GBK reads as Сè.
	if utf8.ValidString(entry.Name) {
		names.suspect("the archive does not say how its names are encoded, so %q may be misread", entry.Name)
	}
	return names.spell(entry.Name)
}

type meteredReader struct {
	io.ReaderAt
	left int64
}

func (m *meteredReader) ReadAt(p []byte, offset int64) (int, error) {
	if m.left -= int64(len(p)); m.left < 0 {
		return 0, errTooManyFiles
	}
	return m.ReaderAt.ReadAt(p, offset)
}
