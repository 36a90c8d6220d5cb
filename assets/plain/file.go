package plain

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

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

// ReadFile is Read for a path of the system's.
func ReadFile(path string, limit int64) ([]byte, error) {
	dir, name := filepath.Split(path)
	return Read(os.DirFS(dir+"."), cmp.Or(name, "."), limit)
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
