package mind

import (
	"time"

	"mochi/behavior/species"
)

const bondPerMove = 8

// bondRanks gives what each rank above the first needs; both must be met.
var bondRanks = [species.MaxBond - 1]struct {
	points   int
	onScreen time.Duration
}{
	{40, time.Minute},
	{120, 5 * time.Minute},
	{280, 15 * time.Minute},
	{500, 30 * time.Minute},
}

// Bond belongs to a species, and all of its companions share it.
type Bond struct {
	Points   int
	OnScreen time.Duration
	Unsaved  bool
	counted  time.Duration
}

// Rank is from 1 to species.MaxBond.
func (b *Bond) Rank() int {
	rank := 1
	for _, need := range bondRanks {
		if b.Points >= need.points && b.OnScreen >= need.onScreen {
			rank++
		}
	}
	return rank
}

// Count adds a stretch of time on screen, once however many were there.
func (b *Bond) Count(from, to time.Duration) {
	if b.counted < to {
		b.OnScreen, b.counted = b.OnScreen+to-from, to
	}
}
