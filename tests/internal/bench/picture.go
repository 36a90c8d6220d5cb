package main

import (
	"encoding/binary"
	"sync"
	"time"

	"mochi/tests/internal/rig"
)

// The least heights of buffers that hold a creature and a menu.
const (
	creatureHeight = 32
	menuHeight     = 200
)

// pictureWatch hears from a tap when a buffer of some height is first committed.
type pictureWatch struct {
	mu       sync.Mutex
	heights  map[uint32]uint32 // by buffer
	least    uint32
	attached bool
	drawn    time.Time
}

func (s *session) watchPictures() *pictureWatch {
	w := &pictureWatch{heights: map[uint32]uint32{}}
	s.Tap(w.hear)
	return w
}

func (w *pictureWatch) hear(m rig.Message) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch m.Name {
	case "wl_shm_pool.create_buffer":
		w.heights[binary.NativeEndian.Uint32(m.Args)] = binary.NativeEndian.Uint32(m.Args[12:])
	case "wl_surface.attach":
		w.attached = w.attached || w.heights[binary.NativeEndian.Uint32(m.Args)] >= w.least
	case "wl_surface.commit":
		if w.attached && w.drawn.IsZero() {
			w.drawn = m.At
		}
	}
}

// timeTo gives the ms from the start of cause to the commit of a picture at least that high.
func (w *pictureWatch) timeTo(s *session, height uint32, cause func()) float64 {
	w.mu.Lock()
	w.least, w.attached, w.drawn = height, false, time.Time{}
	w.mu.Unlock()
	began := time.Now()
	cause()
	time.Sleep(200 * time.Millisecond) // so that looking does not slow it down
	var drawn time.Time
	s.WaitFor("the picture", func() bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		drawn = w.drawn
		return !drawn.IsZero()
	})
	return milliseconds(drawn.Sub(began))
}
