package state

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"syscall"
)

// Store writes a State to its file. Save and Close belong to one goroutine.
type Store struct {
	path     string
	warn     func(error)
	handsOff bool   // the file is not ours to replace
	latest   []byte // the last snapshot taken

	writer  sync.WaitGroup
	mu      sync.Mutex
	pending []byte // the snapshot to write next
	writing bool
	failed  bool // the last write did
	warned  bool
}

// Open reads the state at path. It never fails: warn gets one line for each
// trouble, from Open itself or later from another goroutine.
func Open(path string, warn func(error)) (*Store, *State) {
	st := &Store{path: path, warn: warn}
	s := emptyState()
	data, err := readFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
	case err != nil:
		st.leaveAlone(fmt.Errorf("cannot be read: %w", cause(err)), "mend or remove it")
	default:
		s, err = decode(data)
		if _, newer := errors.AsType[newerFormatError](err); newer {
			st.leaveAlone(err, "upgrade Mochi, or move the file away")
		} else if err != nil {
			st.setAside(err)
			st.latest = encode(emptyState())
			st.Save(s) // what was salvaged, if anything
		}
	}
	st.latest = encode(s)
	return st, s
}

func (st *Store) leaveAlone(why error, remedy string) {
	st.handsOff = true
	st.warn(fmt.Errorf("%s %w; it is left untouched and nothing is saved in this run; %s", st.path, why, remedy))
}

func (st *Store) setAside(damage error) {
	kept, err := moveAside(st.path)
	if err != nil {
		st.leaveAlone(fmt.Errorf("is damaged (%w) and cannot be moved aside: %w", damage, cause(err)), "mend or remove it")
		return
	}
	st.warn(fmt.Errorf("%s is damaged (%w); it was moved to %s", st.path, damage, kept))
}

// Save takes a snapshot and returns at once. Nothing is written if nothing has changed.
func (st *Store) Save(s *State) {
	if st.handsOff {
		return
	}
	if data := encode(s); !bytes.Equal(data, st.latest) {
		st.latest = data
		st.enqueue(data)
	}
}

func (st *Store) enqueue(data []byte) {
	st.mu.Lock()
	defer st.mu.Unlock()
	st.pending = data
	if !st.writing {
		st.writing = true
		st.writer.Go(st.writePending)
	}
}

func (st *Store) writePending() {
	for data := st.takePending(); data != nil; data = st.takePending() {
		err := replaceFile(st.path, data)
		st.failed = err != nil
		if st.failed && !st.warned {
			st.warned = true
			st.warn(fmt.Errorf("cannot save %s: %w; places and Bond are kept in memory until it can be written", st.path, cause(err)))
		}
	}
}

func (st *Store) takePending() []byte {
	st.mu.Lock()
	defer st.mu.Unlock()
	data := st.pending
	st.pending, st.writing = nil, data != nil
	return data
}

// Close waits for the last write, and tries once more if that failed.
func (st *Store) Close() {
	st.writer.Wait()
	if st.failed {
		st.enqueue(st.latest)
		st.writer.Wait()
	}
}

// cause strips the operation and the path, which the messages give in their own words.
func cause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}
