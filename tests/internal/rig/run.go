package rig

import (
	"fmt"
	"log"
	"runtime"
)

// T is what the rig needs of its caller. A *testing.T is one; [Run] makes one for a program.
type T interface {
	Name() string
	Helper()
	Logf(format string, args ...any)
	Fatalf(format string, args ...any)
	Failed() bool
	Cleanup(func())
}

// Run plays a scenario outside a test, cleans up after it, and gives its first failure.
func Run(name string, scenario func(T)) error {
	r := &runner{name: name}
	isolate(func() { scenario(r) })
	for len(r.cleanups) > 0 {
		last := r.cleanups[len(r.cleanups)-1]
		r.cleanups = r.cleanups[:len(r.cleanups)-1]
		isolate(last)
	}
	return r.err
}

// isolate gives f a goroutine that Fatalf can end.
func isolate(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	<-done
}

type runner struct {
	name     string
	err      error
	cleanups []func()
}

func (r *runner) Name() string                    { return r.name }
func (r *runner) Helper()                         {}
func (r *runner) Logf(format string, args ...any) { log.Printf(format, args...) }
func (r *runner) Failed() bool                    { return r.err != nil }
func (r *runner) Cleanup(f func())                { r.cleanups = append(r.cleanups, f) }

func (r *runner) Fatalf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
	runtime.Goexit()
}
