package app

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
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
	beside    func(loop.Job)
	tidying   bool
	collected bool // at the last look
	dormant   atomic.Bool
	alarm     runtime.Cleanup
	due       time.Duration
	tidied    uint64 // bytes allocated by then
	samples   [1]metrics.Sample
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
		// The first moments after a collection bring back 2 MiB of the binary that rest never uses.
		if c.collected {
			c.collected = false
			unmapUnusedCode()
		}
		return
	}
	c.alarm.Stop()
	c.tidying, c.collected = true, true
	c.beside(func() func() {
		debug.FreeOSMemory()
		unmapUnusedCode()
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

// unmapUnusedCode lets go of the binary's pages. They stay in the page cache, and those in use come back
// with a soft fault. The start and a collection touch nearly all of them, and rest needs only half: 4 MiB less RSS.
func unmapUnusedCode() {
	for _, pages := range codePages() {
		_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, pages.from, pages.to-pages.from, syscall.MADV_DONTNEED)
	}
}

type addressRange struct{ from, to uintptr }

var codePages = sync.OnceValue(func() []addressRange {
	smaps, _ := os.ReadFile("/proc/self/smaps") // without it the pages stay
	return unchangedMappings(string(smaps))
})

// unchangedMappings gives the read-only mappings of files that can be read again from the file.
// A dynamic linker writes to some before it makes them read-only, and then they have anonymous pages.
func unchangedMappings(smaps string) (found []addressRange) {
	var mapping addressRange
	for line := range strings.Lines(smaps) {
		switch {
		case strings.Contains(line, " /") && (strings.Contains(line, " r--p ") || strings.Contains(line, " r-xp ")):
			_, _ = fmt.Sscanf(line, "%x-%x", &mapping.from, &mapping.to)
		case strings.HasPrefix(line, "Anonymous:"):
			if mapping.to != 0 && strings.HasSuffix(line, " 0 kB\n") {
				found = append(found, mapping)
			}
			mapping = addressRange{}
		}
	}
	return found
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
