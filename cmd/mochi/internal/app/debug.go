package app

import (
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"time"

	"mochi/behavior"
	"mochi/cmd/mochi/internal/loop"
)

func (a *app) logChange(status behavior.Status) {
	fmt.Fprintf(os.Stderr, "%.3f %s: %s, %s at %d,%d on %q\n",
		a.now.Seconds(), status.ID, status.State, status.Clip, status.X, status.Y, status.Output)
}

// turnTimer finds the most CPU that a turn of the loop has taken.
type turnTimer struct {
	began   time.Duration // 0 between turns
	longest atomic.Int64  // µs
}

func (t *turnTimer) begin(wanted bool) {
	if wanted {
		runtime.LockOSThread() // or the thread's clock would count other goroutines
		t.began = max(loop.ThreadTime(), 1)
	}
}

func (t *turnTimer) end() {
	if t.began != 0 {
		t.longest.Store(max(t.longest.Load(), (loop.ThreadTime() - t.began).Microseconds()))
		t.began = 0
		runtime.UnlockOSThread()
	}
}

// reportOnSignal answers SIGUSR1 with what a leak would show in, and /proc does not tell,
// and SIGUSR2 with the count of allocations so far, and the longest turn since the last time.
func (a *app) reportOnSignal() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1, syscall.SIGUSR2)
	go func() {
		var memory runtime.MemStats
		for received := range signals {
			if received == syscall.SIGUSR2 {
				runtime.ReadMemStats(&memory)
				fmt.Fprintf(os.Stderr, "allocations: %d, longest turn: %d µs\n", memory.Mallocs, a.turns.longest.Swap(0))
				continue
			}
			debug.FreeOSMemory()
			runtime.ReadMemStats(&memory)
			fmt.Fprintf(os.Stderr, "census: %d goroutines, %d KiB of live heap\n", runtime.NumGoroutine(), memory.HeapAlloc>>10)
		}
	}()
}
