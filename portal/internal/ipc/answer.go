package ipc

import (
	"errors"
	"hash/maphash"
	"io"
	"slices"
	"time"
)

// MaxAnswer is the size limit of one answer, in bytes.
const MaxAnswer = 16 << 20

// Answer is a buffer that is used again for each answer.
type Answer struct {
	Bytes []byte
	seed  maphash.Seed
	last  uint64
}

// ReadUpTo reads until the answer holds size bytes.
func (a *Answer) ReadUpTo(s *Socket, size int, deadline time.Time) error {
	for len(a.Bytes) < size {
		// Grown as the bytes come, not by what a header promises.
		a.Bytes = slices.Grow(a.Bytes, min(size-len(a.Bytes), 4096))
		n, err := s.read(a.Bytes[len(a.Bytes):min(size, cap(a.Bytes))], deadline)
		a.Bytes = a.Bytes[:len(a.Bytes)+n]
		if err != nil {
			return err
		}
	}
	return nil
}

// ReadAll reads until the compositor closes the socket.
func (a *Answer) ReadAll(s *Socket, deadline time.Time) error {
	switch err := a.ReadUpTo(s, MaxAnswer+1, deadline); {
	case err == nil:
		return ErrTooLarge
	case !errors.Is(err, io.EOF):
		return err
	}
	return nil
}

// Repeats tells whether the answer is the same as when Repeats was last called.
func (a *Answer) Repeats() bool {
	if a.seed == (maphash.Seed{}) {
		a.seed = maphash.MakeSeed()
	}
	before := a.last
	a.last = maphash.Bytes(a.seed, a.Bytes)
	return a.last == before
}

// Wipe empties the buffer, so that no window title stays in memory.
func (a *Answer) Wipe() {
	clear(a.Bytes)
	a.Bytes = a.Bytes[:0]
	if cap(a.Bytes) > 1<<20 {
		a.Bytes = nil
	}
}
