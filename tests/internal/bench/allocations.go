package main

import (
	"sync/atomic"
	"time"

	"mochi/tests/internal/rig"
)

// allocations counts heap objects per frame, by the census that --debug offers.
// That flag's log allocates at each change of state, so none falls within a count.
func (b *bench) allocations(t rig.T) {
	s := newSession(t)
	var frames atomic.Int64
	s.Tap(func(m rig.Message) {
		if m.Name == "wl_surface.attach" || m.Name == "wl_subsurface.set_position" {
			frames.Add(1)
		}
	})
	s.WriteFile(rig.ConfigFile, `ambient = "off"`)
	s.startMochi("--debug")
	census := func() int { return s.debugCounts().allocations }
	count := func(f figure, during func()) {
		during() // the first time round decodes pictures and grows buffers
		census()
		first, second, framesBefore := census(), census(), frames.Load()
		during()
		made := census() - second - (second - first) // less the census's own
		drawn := frames.Load() - framesBefore
		if drawn == 0 {
			t.Fatalf("nothing was drawn")
		}
		b.record(func() { b.figures[f] = float64(made) / float64(drawn) })
	}
	// A census brings Go's count of garbage up to date, which can set off a collection. That must not fall within a count.
	time.Sleep(6 * time.Second)
	census()
	count(restAllocations, func() { time.Sleep(12 * time.Second) })
	s.grab()
	count(dragAllocations, func() { s.circle(4*time.Millisecond, 6*time.Second) })
}
