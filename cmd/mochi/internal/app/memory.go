package app

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"mochi/cmd/mochi/internal/loop"
)

const (
	// By default the heap grows to 4 MiB before the first collection.
	busyGCPercent = 25
	// Garbage is looked for this often, on a wake-up that happens anyway.
	tidyEvery = 10 * time.Second
	firstTidy = 2 * time.Second // once everybody has arrived
	// A collection costs as much as several seconds of breathing, so less is let lie.
	worthTidying = 128 << 10
	// dormantGrowth is how far memory may grow before the collector wakes. The start
	// fits: each of the first collections leaves the runtime with more bookkeeping, 0.9 MiB in all.
	dormantGrowth = 8 << 20
)

// collector gives garbage back to the system while the companions rest, and then
// lets Go's collector lie dormant. Left alone that would keep the last megabyte
// of garbage, yet run every two minutes, with dozens of wake-ups each time. With
// GOGC=25 alone, a pack of 1024 px frames rested in 112 MiB instead of 21 (the
// goal is 40), and Mochi took 0.6 MiB more after use.
type collector struct {
	// beside runs a job off the loop: giving back a large decoded image took 14 ms.
	beside  func(loop.Job)
	tidying bool
	dormant atomic.Bool
	alarm   runtime.Cleanup
	due     time.Duration
	tidied  uint64 // bytes allocated by then
	samples [1]metrics.Sample
}

func (c *collector) start(now time.Duration, beside func(loop.Job)) {
	c.beside, c.due = beside, now+firstTidy
	c.sleep()
}

// tidy collects if that is due and worth it. With no later wake-up in sight, it is due.
func (c *collector) tidy(now time.Duration, lastChance bool) {
	if c.tidying || now < c.due && !lastChance {
		return
	}
	c.due = now + tidyEvery
	if c.dormant.Load() && c.read("/gc/heap/allocs:bytes")-c.tidied < worthTidying {
		return
	}
	c.alarm.Stop()
	c.tidying = true
	c.beside(func() func() {
		debug.FreeOSMemory()
		return c.sleep
	})
}

// expectGarbage makes the next look worth a collection: something old and large was let go.
func (c *collector) expectGarbage() { c.tidied = 0 }

// sleep leaves only a memory limit to start a collection. The first one that
// runs wakes the collector for good, so a heap that has to grow never fights the limit.
func (c *collector) sleep() {
	inUse := c.read("/memory/classes/total:bytes") - c.read("/memory/classes/heap/released:bytes")
	c.tidying, c.tidied = false, c.read("/gc/heap/allocs:bytes")
	c.dormant.Store(true)
	debug.SetMemoryLimit(int64(inUse + inUse/8 + dormantGrowth))
	debug.SetGCPercent(-1)
	c.alarm = runtime.AddCleanup(new(*byte), (*collector).wake, c)
}

// wake runs on another goroutine.
func (c *collector) wake() {
	debug.SetGCPercent(busyGCPercent)
	debug.SetMemoryLimit(math.MaxInt64)
	c.dormant.Store(false)
	c.beside(func() func() { return func() {} }) // a loop with no deadline would never come to tidy
}

func (c *collector) read(metric string) uint64 {
	c.samples[0].Name = metric
	metrics.Read(c.samples[:])
	return c.samples[0].Value.Uint64()
}

// tidyMemory waits until the few milliseconds that it may take would not show.
func (a *app) tidyMemory(deadline time.Duration) {
	for i := range a.views {
		if a.views[i].Moving && deadline != 0 {
			return
		}
	}
	if a.menu == nil && !a.world.Held() {
		a.collector.tidy(a.now, deadline == 0)
	}
}
