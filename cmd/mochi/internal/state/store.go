package state

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"syscall"

	"mochi/assets/plain"
	"mochi/behavior"
)

// Store writes the changes of a State to its file, which Mochis on other displays
// may share. Save and Close belong to one goroutine.
type Store struct {
	path   string
	warn   func(error)
	latest document // the last snapshot taken

	writer  sync.WaitGroup
	mu      sync.Mutex
	pending *document // the snapshot to write next
	writing bool

	// These belong to the writer.
	written  document // the last snapshot whose changes are in the file
	handsOff bool     // the file is not ours to replace
	failed   bool     // the last write did
	warned   bool
}

// Open reads the state at path. It never fails: warn gets one line for each
// trouble, from Open itself or later from another goroutine.
func Open(path string, warn func(error)) (*Store, *State) {
	st := &Store{path: path, warn: warn}
	doc, whole := st.read()
	st.written, st.latest = doc, doc
	if !whole && !bytes.Equal(doc.encode(), document{}.encode()) {
		st.enqueue(doc) // what was salvaged
	}
	s := doc.state()
	if len(s.Out) > behavior.MaxCompanions {
		warn(fmt.Errorf("%s has %d companions out; the limit is %d, so the last ones stay in", path, len(s.Out), behavior.MaxCompanions))
		s.Out = s.Out[:behavior.MaxCompanions]
	}
	return st, s
}

// read gives the file's content, or what could be salvaged of it.
func (st *Store) read() (doc document, whole bool) {
	data, err := plain.ReadFile(st.path, maxFileSize)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return doc, false
	case err != nil:
		st.leaveAlone(fmt.Errorf("cannot be read: %w", err), "mend or remove it")
		return doc, false
	}
	doc, err = decode(data)
	if _, newer := errors.AsType[newerFormatError](err); newer {
		st.leaveAlone(err, "upgrade Mochi, or move the file away")
	} else if err != nil {
		st.setAside(err)
	}
	return doc, err == nil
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
	if doc := s.snapshot(); !bytes.Equal(doc.encode(), st.latest.encode()) {
		st.latest = doc
		st.enqueue(doc)
	}
}

func (st *Store) enqueue(doc document) {
	st.mu.Lock()
	defer st.mu.Unlock()
	st.pending = &doc
	if !st.writing {
		st.writing = true
		st.writer.Go(st.writePending)
	}
}

func (st *Store) writePending() {
	for doc := st.takePending(); doc != nil; doc = st.takePending() {
		err := st.write(*doc)
		st.failed = err != nil
		if st.failed && !st.warned {
			st.warned = true
			st.warn(fmt.Errorf("cannot save %s: %w; places and Bond are kept in memory until it can be written", st.path, cause(err)))
		}
	}
}

func (st *Store) write(doc document) error {
	if st.handsOff {
		return nil
	}
	folder, err := lockFolder(st.path)
	if err != nil {
		return err
	}
	defer folder.Close()
	file, whole := st.read()
	if st.handsOff {
		return nil
	}
	if !whole {
		file = st.written
	}
	if err := replaceFile(st.path, merge(file, st.written, doc).encode()); err != nil {
		return err
	}
	st.written = doc
	_ = folder.Sync() // not every file system can, and the file is whole either way
	return nil
}

func (st *Store) takePending() *document {
	st.mu.Lock()
	defer st.mu.Unlock()
	doc := st.pending
	st.pending, st.writing = nil, doc != nil
	return doc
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
