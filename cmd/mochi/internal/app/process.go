package app

import (
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"
)

// tuneRuntime fits Go's defaults, made for servers, to a program that mostly sleeps.
func tuneRuntime() {
	// With a second processor every wake-up also starts a thread looking for work.
	runtime.GOMAXPROCS(1)
	_ = time.Local.String() // reads the time zone now, or the loop would when it first asks for the hour
}

func (a *app) handleSignals() (stop func()) {
	// Whatever collected the log may go before Mochi does.
	signal.Ignore(syscall.SIGPIPE)
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		for received := range signals {
			switch {
			case received == syscall.SIGHUP:
				a.reloadConfig()
			case a.connected.Load():
				a.lock.leave()
				a.loop.Post(func() { a.stopped = true })
			default:
				os.Exit(0) // a silent compositor holds up the loop, and there is nothing to save yet
			}
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
