package rig

import (
	"errors"
	"os"
	"time"
)

// Timeout bounds every wait. It only ends a failure, so it is generous.
func Timeout() time.Duration {
	if limit, err := time.ParseDuration(os.Getenv("MOCHI_TEST_TIMEOUT")); err == nil {
		return limit
	}
	return 40 * time.Second
}

// Eventually repeats check until it succeeds, and else fails with its last error.
func (d *Desktop) Eventually(check func() error) {
	d.t.Helper()
	deadline := time.Now().Add(Timeout())
	for pause := time.Millisecond; ; pause = min(pause*3/2, 50*time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		for _, p := range d.processes {
			if p.vital && p.Exited() {
				d.t.Fatalf("%s ended unasked (%v): %v", p.name, p.cmd.ProcessState, err)
			}
		}
		if time.Now().After(deadline) {
			d.t.Fatalf("after %v: %v", Timeout(), err)
		}
		time.Sleep(pause)
	}
}

// Throughout repeats a check for a time, to show that something does not happen.
// A loaded machine looks less often, but cannot fail it.
func (d *Desktop) Throughout(period time.Duration, check func() error) {
	d.t.Helper()
	for end := time.Now().Add(period); ; time.Sleep(40 * time.Millisecond) {
		last := time.Now().After(end)
		d.must(check())
		if last {
			return
		}
	}
}

// WaitFor waits until done is true; what completes "still waiting for".
func (d *Desktop) WaitFor(what string, done func() bool) {
	d.t.Helper()
	d.Eventually(func() error {
		if done() {
			return nil
		}
		return errors.New("still waiting for " + what)
	})
}
