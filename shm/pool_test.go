package shm

import (
	"errors"
	"flag"
	"image"
	"testing"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"
)

// shared stands for the compositor's side of a buffer.
type shared struct {
	fd   int
	live map[*shared]bool
}

func (s *shared) Destroy() {
	unix.Close(s.fd)
	delete(s.live, s)
}

type buffer = Buffer[byte, *shared]

func newPool() (pool *Pool[byte, *shared], live map[*shared]bool) {
	live = map[*shared]bool{}
	return &Pool[byte, *shared]{Share: func(_ *buffer, fd int, _ image.Point) *shared {
		dup, _ := unix.Dup(fd) // a failure shows when it is read
		s := &shared{dup, live}
		live[s] = true
		return s
	}}, live
}

func TestPoolIsBoundedAndNeverGivesOutAHeldBuffer(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		t.Fatal(err)
	}
	const mostKept = 3
	rapid.Check(t, func(t *rapid.T) {
		pool, live := newPool()
		defer pool.Close()
		held := map[*buffer]byte{}
		t.Repeat(map[string]func(*rapid.T){
			"acquire": func(t *rapid.T) {
				key, side := rapid.ByteRange(1, 9).Draw(t, "key"), rapid.SampledFrom([]int{4, 4, 4, 400}).Draw(t, "side")
				b, stale, err := pool.Acquire(key, image.Pt(side, side), rapid.SampledFrom([]int{0, 1, mostKept}).Draw(t, "keep"))
				if errors.Is(err, ErrBusy) && len(held) >= maxSpare {
					return
				}
				if err != nil || held[b] != 0 || len(b.Pix) != 4*side*side || !stale && b.Pix[0] != key {
					t.Fatalf("got a wrong or held buffer, or %v", err)
				}
				b.Pix[0], held[b] = key, key
			},
			"release": func(t *rapid.T) {
				key := rapid.ByteRange(1, 9).Draw(t, "key")
				for b := range held {
					if held[b] == key {
						b.Release()
						delete(held, b)
					}
				}
			},
			"trim":   func(*rapid.T) { pool.Trim() },
			"forget": func(*rapid.T) { pool.Forget() },
			"": func(t *rapid.T) {
				if len(live) > mostKept+maxSpare {
					t.Fatalf("%d buffers", len(live))
				}
				for b, key := range held {
					var seen [1]byte
					if _, err := unix.Pread(b.Handle.fd, seen[:], 0); err != nil || seen[0] != key {
						t.Fatalf("a held buffer shows %d and not %d: %v", seen[0], key, err)
					}
				}
			},
		})
	})
}

func TestKeptPicturesArePaintedOnceWithinTheBudget(t *testing.T) {
	for _, c := range []struct{ side, frames, keep, buffers, repaints int }{
		{side: 128, frames: 8, keep: 32, buffers: 8, repaints: 0},
		{side: 128, frames: 4, keep: 3, buffers: 3, repaints: 2},
		{side: 512, frames: 8, keep: 32, buffers: 2, repaints: 7},
	} {
		pool, live := newPool()
		repaints := 0
		for i := range 2 * c.frames {
			b, stale, err := pool.Acquire(byte(i%c.frames), image.Pt(c.side, c.side), c.keep)
			if err != nil {
				t.Fatal(err)
			}
			if b.Release(); stale && i >= c.frames {
				repaints++
			}
		}
		if len(live) != c.buffers || repaints != c.repaints {
			t.Errorf("%+v: %d buffers, %d repaints", c, len(live), repaints)
		}
		pool.Forget()
		if pool.Trim(); len(live) > 0 {
			t.Errorf("%d buffers outlive a trim", len(live))
		}
	}
}

func TestImpossibleSizesAreRefused(t *testing.T) {
	pool, _ := newPool()
	for _, size := range []image.Point{{0, 1}, {1, -1}, {1 << 30, 1 << 30}} {
		if _, _, err := pool.Acquire(1, size, 1); err == nil {
			t.Errorf("%v was accepted", size)
		}
	}
}
