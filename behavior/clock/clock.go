// Package clock is the creatures' own time and their dice. It reads no real clock.
package clock

import (
	"math"
	"math/rand/v2"
	"time"
)

const (
	// Never is a deadline that does not come.
	Never time.Duration = math.MaxInt64
	// LongAgo is early enough that every cooldown has run out.
	LongAgo time.Duration = math.MinInt64 / 2
)

// Clock is shared by all parts of one world. Only the world moves it on.
type Clock struct {
	*rand.Rand
	Now time.Duration
	// Company says that several creatures are out, who can share their wake-ups.
	Company bool
}

// New gives a clock at that time. The same seed always gives the same numbers.
func New(seed uint64, now time.Duration) *Clock {
	return &Clock{Rand: rand.New(rand.NewPCG(seed, seed)), Now: now}
}

// Between draws a duration from lo up to hi.
func (c *Clock) Between(lo, hi time.Duration) time.Duration {
	return lo + time.Duration(c.Int64N(int64(hi-lo)+1))
}

// Chance is true with probability p.
func (c *Clock) Chance(p float64) bool { return c.Float64() < p }

// Later puts a time off, unless it is Never.
func Later(t, by time.Duration) time.Duration {
	if t == Never {
		return Never
	}
	return t + by
}

// Seconds makes a duration of a number of seconds.
func Seconds(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }

// Passage is the timing of a change that slows to its end, or else speeds up from its start.
type Passage struct {
	Began, Until time.Duration
	SpeedsUp     bool
}

// Elapsed is the share of its time that has gone by.
func (p Passage) Elapsed(now time.Duration) float64 {
	if now >= p.Until {
		return 1
	}
	return max(float64(now-p.Began)/float64(p.Until-p.Began), 0)
}

// Left is the share of the change that is still to come.
func (p Passage) Left(now time.Duration) float64 {
	done := p.Elapsed(now)
	if p.SpeedsUp {
		return 1 - done*done
	}
	return (1 - done) * (1 - done)
}
