// Package plain turns text and files that other people wrote into something
// safe to show and bounded to read.
package plain

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"syscall"
	"unicode"
	"unicode/utf16"
)

// Line makes s one line of at most limit characters that cannot steer a
// terminal or reorder the text around it.
func Line(s string, limit int) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == '\u200c' || r == '\u200d': // joiners spell words in some scripts
			return r
		case r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
			return -1
		}
		return r
	}, s)
	runes := []rune(strings.Join(strings.Fields(s), " "))
	if len(runes) > limit {
		runes = append(runes[:limit-1], '…')
	}
	return string(runes)
}

// UTF8 drops a byte-order mark and converts UTF-16, as Windows editors save it.
func UTF8(data []byte) []byte {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		order = binary.BigEndian
	default:
		return bytes.TrimLeft(data, "\ufeff")
	}
	units := make([]uint16, len(data)/2-1)
	for i := range units {
		units[i] = order.Uint16(data[2+2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

// ErrOutside is the cause when a path or a symbolic link leaves its folder.
var ErrOutside = errors.New("leads out of the pack; copy the file into it")

// Local cleans a relative path, written with either kind of slash.
func Local(name string) (string, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(name) || name == "." {
		return "", ErrOutside
	}
	return name, nil
}

// Find returns name as the folder spells it, whatever the letter case.
func Find(fsys fs.FS, name string) string {
	if _, err := fs.Stat(fsys, name); !errors.Is(err, fs.ErrNotExist) {
		return name
	}
	dir := "."
	if parent := path.Dir(name); parent != "." {
		dir = Find(fsys, parent)
	}
	entries, _ := fs.ReadDir(fsys, dir)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), path.Base(name)) {
			return path.Join(dir, entry.Name())
		}
	}
	return name
}

// Open opens a regular file of at most limit bytes, and returns its size.
// Its errors give the cause alone, without the name.
func Open(fsys fs.FS, name string, limit int64) (fs.File, int64, error) {
	// Look first: opening a named pipe would block.
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, 0, Cause(err)
	case !info.Mode().IsRegular():
		return nil, 0, errors.New("not a regular file")
	case info.Size() > limit:
		return nil, 0, TooLarge(limit)
	}
	f, err := fsys.Open(name)
	return f, info.Size(), Cause(err)
}

// Read reads a whole file under the rules of Open.
func Read(fsys fs.FS, name string, limit int64) ([]byte, error) {
	f, _, err := Open(fsys, name, limit)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit))
	return data, Cause(err)
}

// Cause strips the operation and path from a file error.
func Cause(err error) error {
	var pathErr *fs.PathError
	if !errors.As(err, &pathErr) {
		return err
	}
	// os.Root does not export this error.
	var errno syscall.Errno
	if !errors.As(err, &errno) && strings.Contains(pathErr.Err.Error(), "escapes") {
		return ErrOutside
	}
	return pathErr.Err
}

// LimitError says that input is over a documented limit.
type LimitError string

func (e LimitError) Error() string { return string(e) }

// OverLimit formats a LimitError.
func OverLimit(format string, args ...any) error {
	return LimitError(fmt.Sprintf(format, args...))
}

// TooLarge is the LimitError for a size in bytes.
func TooLarge(limit int64) error {
	if limit < 1<<20 {
		return OverLimit("larger than the limit of %d KiB", limit>>10)
	}
	return OverLimit("larger than the limit of %d MiB", limit>>20)
}
