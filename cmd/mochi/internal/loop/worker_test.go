package loop

import (
	"runtime"
	"slices"
	"testing"
	"time"
)

func TestAWorkerKeepsItsOrderAndLeavesTheLoopFree(t *testing.T) {
	l := open(t)
	defer l.Close()
	w, gate := l.NewWorker(), make(chan struct{})
	var got []int
	for i := range 50 {
		w.Do(func() func() {
			<-gate
			return func() { got = append(got, i) }
		})
	}
	l.Post(func() { close(gate) })
	for len(got) < 50 {
		wait(t, l, 0)
		l.RunPosted()
	}
	if !slices.IsSorted(got) {
		t.Errorf("out of order: %v", got)
	}
}

func TestALongJobBorrowsAProcessor(t *testing.T) {
	before := runtime.GOMAXPROCS(0)
	Beside(func() {
		for limit := time.Now().Add(time.Minute); runtime.GOMAXPROCS(0) != before+1; time.Sleep(time.Millisecond) {
			if time.Now().After(limit) {
				t.Fatal("it got none")
			}
		}
	})
	if after := runtime.GOMAXPROCS(0); after != before {
		t.Errorf("%d processors are left of %d", after, before)
	}
}
