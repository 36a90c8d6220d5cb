package loop

import (
	"os"
	"slices"
	"testing"
	"time"
)

func open(t *testing.T) *Loop {
	t.Helper()
	l, err := New()
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func wait(t *testing.T, l *Loop, deadline time.Duration) {
	t.Helper()
	if err := l.Wait(deadline); err != nil {
		t.Fatal(err)
	}
}

func TestWaitLastsUntilTheDeadline(t *testing.T) {
	l := open(t)
	defer l.Close()
	for range 3 {
		deadline := Now() + 2*time.Millisecond
		wait(t, l, deadline)
		if early := deadline - Now(); early > 0 {
			t.Fatalf("woke %v early", early)
		}
	}
}

func TestAPassedDeadlineWakesAgain(t *testing.T) {
	l := open(t)
	defer l.Close()
	past := Now() - time.Second
	for range 3 {
		if wait(t, l, past); !l.Ready(l.timer) {
			t.Fatal("the timer is not ready")
		}
	}
}

func TestWatchedFileWakes(t *testing.T) {
	l := open(t)
	defer l.Close()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	fd := int(r.Fd())
	if err := l.Watch(fd); err != nil {
		t.Fatal(err)
	}
	go w.Close()
	if wait(t, l, 0); !l.Ready(fd) || l.Ready(l.timer) {
		t.Fatal("the pipe alone should be ready")
	}
}

func TestPostsRunInOrder(t *testing.T) {
	l := open(t)
	defer l.Close()
	var got []int
	go func() {
		for i := range 500 {
			l.Post(func() { got = append(got, i) })
		}
	}()
	for len(got) < 500 {
		wait(t, l, 0)
		l.RunPosted()
	}
	if !slices.IsSorted(got) {
		t.Fatalf("out of order: %v", got)
	}
}

func TestCloseEndsACall(t *testing.T) {
	l := open(t)
	ran := make(chan bool)
	go func() { ran <- l.Call(func() {}) }()
	wait(t, l, 0)
	l.Close()
	if <-ran || l.Call(func() {}) {
		t.Fatal("a call that never ran was reported as done")
	}
}

func TestWaitDoesNotAllocate(t *testing.T) {
	l := open(t)
	defer l.Close()
	if n := testing.AllocsPerRun(20, func() { _ = l.Wait(Now() + time.Millisecond); l.RunPosted() }); n != 0 {
		t.Fatalf("%v allocations a wake-up", n)
	}
}
