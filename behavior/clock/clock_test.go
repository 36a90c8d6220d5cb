package clock_test

import (
	"testing"
	"time"

	"mochi/behavior/clock"
)

func TestOneSeedGivesTheSameWaitsWithinTheirBounds(t *testing.T) {
	a, b, seen := clock.New(7, 0), clock.New(7, time.Hour), map[time.Duration]bool{}
	for range 100 {
		wait := a.Between(3, 5)
		if other := b.Between(3, 5); other != wait {
			t.Fatalf("%v and %v", wait, other)
		}
		seen[wait] = true
	}
	if len(seen) != 3 || !seen[3] || !seen[5] {
		t.Errorf("it drew %v", seen)
	}
}

func TestNeverCannotBePutOff(t *testing.T) {
	if clock.Later(clock.Never, time.Hour) != clock.Never || clock.Later(1, 2) != 3 {
		t.Error("Later is wrong")
	}
}

func TestAPassageSlowsOrSpeedsUp(t *testing.T) {
	for speedsUp, halfway := range map[bool]float64{false: 0.25, true: 0.75} {
		p := clock.Passage{Began: 100, Until: 200, SpeedsUp: speedsUp}
		for now, want := range map[time.Duration]float64{0: 1, 100: 1, 150: halfway, 200: 0, 900: 0} {
			if got := p.Left(now); got != want {
				t.Errorf("%+v at %d: %v is left, want %v", p, now, got, want)
			}
		}
	}
	if left := (clock.Passage{}).Left(0); left != 0 {
		t.Errorf("of a passage that takes no time, %v is left", left)
	}
}
