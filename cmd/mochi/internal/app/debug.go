package app

import (
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"mochi/behavior"
)

func (a *app) logChange(status behavior.Status) {
	fmt.Fprintf(os.Stderr, "%.3f %s: %s, %s at %d,%d on %q\n",
		a.now.Seconds(), status.ID, status.State, status.Clip, status.X, status.Y, status.Output)
}

// reportOnSignal answers SIGUSR1 with what a leak would show in, and /proc does not tell,
// and SIGUSR2 with the count of allocations so far.
func reportOnSignal() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1, syscall.SIGUSR2)
	go func() {
		var memory runtime.MemStats
		for received := range signals {
			if received == syscall.SIGUSR2 {
				runtime.ReadMemStats(&memory)
				fmt.Fprintf(os.Stderr, "allocations: %d\n", memory.Mallocs)
				continue
			}
			debug.FreeOSMemory()
			runtime.ReadMemStats(&memory)
			fmt.Fprintf(os.Stderr, "census: %d goroutines, %d KiB of live heap\n", runtime.NumGoroutine(), memory.HeapAlloc>>10)
		}
	}()
}
