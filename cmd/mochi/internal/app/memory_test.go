package app

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"mochi/cmd/mochi/internal/loop"
)

var garbage []byte

func collections() uint32 {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.NumGC
}

func startCollector(t *testing.T) (*collector, <-chan struct{}) {
	c, woke := &collector{}, make(chan struct{}, 16)
	c.start(0, func(job loop.Job) {
		job()()
		woke <- struct{}{}
	})
	t.Cleanup(func() {
		c.alarm.Stop()
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
	})
	return c, woke
}

func TestGarbageIsCollectedWhenDueAndWorthIt(t *testing.T) {
	c, _ := startCollector(t)
	for _, step := range []struct {
		what       string
		garbage    int
		now        time.Duration
		lastChance bool
		collects   bool
	}{
		{"too early", 2 * worthTidying, firstTidy - 1, false, false},
		{"due", 0, firstTidy, false, true},
		{"nothing to collect", 0, firstTidy + tidyEvery, false, false},
		{"before a sleep without end", 2 * worthTidying, firstTidy + tidyEvery, true, true},
	} {
		garbage = make([]byte, step.garbage)
		before := collections()
		c.tidy(step.now, step.lastChance)
		if collected := collections() != before; collected != step.collects {
			t.Errorf("%s: collected is %v", step.what, collected)
		}
	}
}

func TestDormantCollectorWakesWhenTheHeapGrows(t *testing.T) {
	c, woke := startCollector(t)
	for range 64 {
		garbage = make([]byte, dormantGrowth/4)
	}
	select {
	case <-woke:
	case <-time.After(time.Minute):
		t.Fatal("it never woke")
	}
	if percent, limit := c.read("/gc/gogc:percent"), debug.SetMemoryLimit(-1); percent != busyGCPercent || limit != math.MaxInt64 {
		t.Errorf("awake, GOGC is %d and the limit %d", percent, limit)
	}
	if c.tidy(firstTidy, false); !c.dormant.Load() {
		t.Error("it stays awake after tidying")
	}
}

func TestOnlyWhatTheFileHoldsIsUnmapped(t *testing.T) {
	const smaps = `1000-2000 r-xp 00000000 fe:00 7 /usr/bin/mochi
Anonymous:             0 kB
2000-3000 r--p 00001000 fe:00 7 /usr/bin/mochi
Anonymous:            40 kB
3000-4000 rw-p 00002000 fe:00 7 /usr/bin/mochi
Anonymous:             0 kB
4000-5000 r--p 00000000 00:00 0 [vvar]
Anonymous:             0 kB
`
	if got := unchangedMappings(smaps); len(got) != 1 || got[0] != (addressRange{0x1000, 0x2000}) {
		t.Errorf("got %x", got)
	}
	if len(codePages()) == 0 {
		t.Error("this program has no code")
	}
}
