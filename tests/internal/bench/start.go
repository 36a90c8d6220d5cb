package main

import (
	"sync"
	"syscall"
	"time"

	"mochi/tests/internal/rig"
)

// start times from just before the fork to the commit of the creature's first picture.
func (b *bench) start(t rig.T) {
	s := newSession(t)
	s.Binary()
	var (
		mu                   sync.Mutex
		hasSprite, hasPixels bool
		drawn                time.Time
	)
	s.Tap(func(m rig.Message) {
		mu.Lock()
		defer mu.Unlock()
		switch m.Name {
		case "wl_subcompositor.get_subsurface":
			hasSprite = true
		case "wl_surface.attach":
			hasPixels = hasSprite
		case "wl_surface.commit":
			if hasPixels && drawn.IsZero() {
				drawn = m.At
			}
		}
	})
	var times []float64
	for range 21 {
		began := time.Now()
		pet := s.SpawnMochi()
		time.Sleep(200 * time.Millisecond) // so that looking does not slow it down
		s.WaitFor("the first frame", func() bool {
			mu.Lock()
			defer mu.Unlock()
			return !drawn.IsZero()
		})
		pet.Stop(syscall.SIGTERM)
		s.WaitFor("the screen to clear", func() bool { return s.Shot().Drawn().Dy() < 100 }) // but for the bar
		mu.Lock()
		times = append(times, milliseconds(drawn.Sub(began)))
		hasSprite, hasPixels, drawn = false, false, time.Time{}
		mu.Unlock()
	}
	b.record(func() {
		b.figures[startMedian], b.figures[startSlowest] = percentile(times, 50), percentile(times, 100)
	})
}
