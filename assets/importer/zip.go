package importer

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"mochi/assets/plain"
)

func readZip(name string, r io.ReaderAt, size int64, names *speller) (*source, error) {
	if size > maxArchiveBytes {
		return nil, plain.TooLarge(maxArchiveBytes)
	}
	// archive/zip loads the whole index before its length can be asked.
	metered := &meteredReader{ReaderAt: r, left: maxFiles * 300}
	archive, err := zip.NewReader(metered, size)
	switch {
	case metered.left < 0 || archive != nil && len(archive.File) > maxFiles:
		return nil, errTooManyFiles
	case archive == nil:
		return nil, fmt.Errorf("the archive is damaged (%w); download it again", err)
	}
	metered.left = 1 << 62

	src, entries := newSource(stem(name), names), map[string]*zip.File{}
	src.archive = name
	var unpacked uint64
	for _, entry := range archive.File {
		if unpacked += min(entry.UncompressedSize64, maxUnpackedBytes+1); unpacked > maxUnpackedBytes {
			return nil, fmt.Errorf("unpacked, it is %w", plain.TooLarge(maxUnpackedBytes))
		}
		spelled := entryName(entry, names)
		file, err := plain.Local(spelled)
		switch {
		case entry.Mode().IsDir() || strings.HasSuffix(spelled, `\`):
		case err != nil || !entry.Mode().IsRegular():
			src.warn("skipped %s: a link, or a path that leads out of the archive", spelled)
		case !isClutter(file) && entries[file] == nil:
			entries[file] = entry
			src.add(file)
		}
	}
	slices.Sort(src.files)
	src.open = func(file string, limit int64) (io.ReadCloser, error) { return openEntry(entries[file], limit) }
	return src, nil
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

func openEntry(entry *zip.File, limit int64) (io.ReadCloser, error) {
	const encrypted = 1
	switch {
	case entry == nil:
		return nil, fs.ErrNotExist
	case entry.UncompressedSize64 > uint64(limit):
		return nil, plain.TooLarge(limit)
	case entry.Flags&encrypted != 0 || entry.Method != zip.Store && entry.Method != zip.Deflate:
		return nil, errors.New("encrypted, or compressed in an unusual way; unpack the archive and import the folder")
	}
	return entry.Open() // fails if the entry outgrows its declared size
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
