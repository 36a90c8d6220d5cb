package state

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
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
	written document // the last snapshot whose changes are in the file
	failed  bool     // the last write did
	warned  bool
}

// Open reads the state at path. It never fails: warn gets one line for each
// trouble, from Open itself or later from another goroutine.
func Open(path string, warn func(error)) (*Store, *State) {
	st := &Store{path: path, warn: warn}
	_, missing := os.Lstat(path)
	doc, whole, err := st.read()
	if err != nil {
		st.warnOnce(err)
	}
	salvaged := !whole && !bytes.Equal(doc.encode(), document{}.encode())
	doc.Introduced = missing == nil // also with a file from an earlier release, or a damaged one
	st.written, st.latest = doc, doc
	if salvaged {
		st.enqueue(doc)
	}
	s := doc.state()
	if len(s.Out) > behavior.MaxCompanions {
		warn(fmt.Errorf("%s has %d companions out; the limit is %d, so the last ones are not shown", path, len(s.Out), behavior.MaxCompanions))
		s.Out = s.Out[:behavior.MaxCompanions]
	}
	return st, s
}

// read gives the file's content, or what could be salvaged of it. With an error the file is not ours to replace.
func (st *Store) read() (doc document, whole bool, err error) {
	data, err := plain.ReadFile(st.path, maxFileSize)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return doc, false, nil
	case err != nil:
		return doc, false, fmt.Errorf("it cannot be read (%w); fix or remove it", err)
	}
	doc, damage := decode(data)
	if damage == nil {
		return doc, true, nil
	}
	if _, newer := errors.AsType[newerFormatError](damage); newer {
		return doc, false, fmt.Errorf("it %w; upgrade Mochi, or move the file away", damage)
	}
	kept, err := moveAside(st.path)
	if err != nil {
		return doc, false, fmt.Errorf("it is damaged (%w) and cannot be moved aside (%w); fix or remove it", damage, cause(err))
	}
	st.warn(fmt.Errorf("%s is damaged (%w); it was moved to %s", st.path, damage, kept))
	return doc, false, nil
}

func (st *Store) warnOnce(err error) {
	if !st.warned {
		st.warned = true
		st.warn(fmt.Errorf("cannot save %s: %w; Mochi keeps places and Bond in memory until it can save", st.path, err))
	}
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
		if st.failed = err != nil; st.failed {
			st.warnOnce(err)
		}
	}
}

func (st *Store) write(doc document) error {
	folder, err := lockFolder(st.path)
	if err != nil {
		return cause(err)
	}
	defer folder.Close()
	file, whole, err := st.read()
	if err != nil {
		return err
	}
	if !whole {
		file = st.written
	}
	if err := replaceFile(st.path, merge(file, st.written, doc).encode()); err != nil {
		return cause(err)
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
