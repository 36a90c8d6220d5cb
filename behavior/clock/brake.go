package clock

import "time"

const (
	maxTurns  = 100 // at one instant
	brakeTime = 50 * time.Millisecond
)

// Brake keeps a deadline that stays due from holding the loop for ever.
// Such a deadline is a fault. Under the brake it costs wake-ups, but input is still read.
type Brake struct {
	// Until is the earliest time for the next turn.
	Until time.Duration

	at    time.Duration
	turns int
}

// Turn counts a turn of the loop. It reports the first time that it has to brake.
func (b *Brake) Turn(now time.Duration) (first bool) {
	if now != b.at {
		b.at, b.turns = now, 0
	}
	b.turns++
	if b.turns >= maxTurns {
		first = b.Until == 0
		b.Until = now + brakeTime
	}
	return first
}

// Release says that the loop has run out of things to do, and so the count starts again.
func (b *Brake) Release() { b.turns = 0 }
