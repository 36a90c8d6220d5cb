package main

import (
	"encoding/binary"
	"image"
	"math"
	"runtime"
	"sync"
	"time"

	"mochi/tests/internal/rig"
)

// dragLog is what a tap hears of a drag.
type dragLog struct {
	waiting  bool      // a frame callback is outstanding
	moved    bool      // a motion has had no commit yet
	free     time.Time // since when that commit has been possible
	drawn    bool      // there was a commit since the last callback
	delays   []float64 // ms
	motions  int
	commits  int
	frames   int
	poolSize int // the largest
}

func (l *dragLog) hear(m rig.Message) {
	switch m.Name {
	case "wl_pointer.motion":
		l.motions++
		if !l.moved && !l.waiting {
			l.free = m.At
		}
		l.moved = true
	case "wl_surface.frame":
		l.waiting = true
	case "wl_callback.done":
		if l.moved && l.waiting && l.free.IsZero() {
			l.free = m.At
		}
		if l.drawn {
			l.frames++
		}
		l.waiting, l.drawn = false, false
	case "wl_surface.commit":
		l.commits++
		if !l.free.IsZero() {
			l.delays = append(l.delays, milliseconds(m.At.Sub(l.free)))
		}
		l.moved, l.free, l.drawn = false, time.Time{}, true
	case "wl_shm.create_pool":
		l.poolSize = max(l.poolSize, int(binary.NativeEndian.Uint32(m.Args[4:])))
	}
}

func (b *bench) drag(t rig.T) {
	s := newSession(t)
	var (
		mu  sync.Mutex
		log dragLog
	)
	take := func() dragLog {
		mu.Lock()
		defer mu.Unlock()
		taken := log
		log.delays, log.motions, log.commits, log.frames = nil, 0, 0, 0
		return taken
	}
	s.Tap(func(m rig.Message) {
		mu.Lock()
		defer mu.Unlock()
		log.hear(m)
	})
	s.startMochi()
	s.grab()
	take()

	const fastFor = 15 * time.Second
	start, stolen := time.Now(), readStolen()
	before, err := readCounters(s.pet.Pid())
	must(t, err)
	s.circle(time.Millisecond, fastFor)
	fast := take()
	after, err := readCounters(s.pet.Pid())
	must(t, err)
	// With reports further apart than frames, it is the motion that brings the commit.
	s.circle(37*time.Millisecond, 20*time.Second)
	slow := take()
	stolen = readStolen() - stolen
	if len(fast.delays) == 0 || len(slow.delays) == 0 {
		t.Fatalf("the drag drew nothing")
	}
	b.record(func() {
		b.figures[fastMedian], b.figures[fastP99] = percentile(fast.delays, 50), percentile(fast.delays, 99)
		b.figures[slowMedian], b.figures[slowP99] = percentile(slow.delays, 50), percentile(slow.delays, 99)
		b.figures[motionRate] = float64(fast.motions) / fastFor.Seconds()
		b.figures[frameRate] = float64(fast.frames) / fastFor.Seconds()
		const surfaces = 2 // a sprite moves only with a commit of the stage
		b.figures[commitsPerFrame] = float64(fast.commits) / surfaces / float64(fast.frames)
		b.figures[frameCPU] = milliseconds(after.cpu-before.cpu) / float64(fast.frames)
		b.figures[stolenShare] = 100 * stolen.Seconds() / time.Since(start).Seconds() / float64(runtime.NumCPU())
		b.figures[largestBuffer] = float64(slow.poolSize) / 1024
	})
}

// circle moves the pointer round, more than a pixel with every report.
func (s *session) circle(every, lasting time.Duration) {
	start := time.Now()
	for sent := time.Duration(0); sent < lasting; time.Sleep(time.Until(start.Add(sent))) {
		// Reports that fell due while the compositor was drawing go together, as the kernel would queue them.
		var steps []rig.Step
		for ; sent <= time.Since(start); sent += every {
			sin, cos := math.Sincos(5 * sent.Seconds())
			steps = append(steps, rig.To(image.Pt(960+int(350*cos), 600+int(350*sin))))
		}
		s.Pointer.Do(steps...)
	}
}
