// Package smallfile reads a file that should be small and ordinary, without
// hanging on one that is not.
package smallfile

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// What Read refuses.
var (
	ErrFolder   = errors.New("a folder")
	ErrSpecial  = errors.New("a pipe or a device")
	ErrTooLarge = errors.New("too large")
)

// Read gives the whole of a file of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	// Without O_NONBLOCK, opening a FIFO waits for a writer.
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, ErrFolder
	case !info.Mode().IsRegular():
		return nil, ErrSpecial
	}
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if int64(len(data)) > limit {
		return nil, ErrTooLarge
	}
	return data, err
}
