package gesture

import (
	"math"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/terrain"
)

const (
	restTime = 800 * time.Millisecond

	rubTravel    = 10.0
	rubPause     = 650 * time.Millisecond
	rubsToStroke = 3
)

// Hover is what one target makes of a pointer with no button down.
type Hover struct {
	restedAt terrain.Vec
	restEnds time.Duration // 0 unless the pointer rests
	rubs     rubs
}

// Deadline gives when the pointer will have rested long enough to count.
func (h *Hover) Deadline() time.Duration {
	if h.restEnds == 0 {
		return clock.Never
	}
	return h.restEnds
}

// See starts the wait anew if the pointer has moved on.
func (h *Hover) See(at terrain.Vec, now time.Duration) {
	if at.Sub(h.restedAt).Length() >= dragThreshold {
		h.restedAt, h.restEnds = at, now+restTime
	}
}

// Cancel ends the wait.
func (h *Hover) Cancel() { h.restEnds = 0 }

// CancelAt ends the wait, and starts none for a pointer that stays at that point.
func (h *Hover) CancelAt(at terrain.Vec) { h.restedAt, h.restEnds = at, 0 }

// Strokes follows the pointer over the target, and reports whether it rubs back and forth.
func (h *Hover) Strokes(at terrain.Vec, now time.Duration) bool {
	return h.rubs.follow(at, rubTravel, rubPause, now) >= rubsToStroke
}

// rubs follows a back-and-forth motion: across, and up and down.
type rubs [2]rub

// follow counts the turns so far. Each needs a least travel, and a longer pause starts the count again.
func (r *rubs) follow(at terrain.Vec, least float64, pause, now time.Duration) (turns int) {
	return max(r[0].follow(at.X, least, pause, now), r[1].follow(at.Y, least, pause, now))
}

// rub counts the turns of a back-and-forth motion along one axis. A pointer that merely crosses makes none.
type rub struct {
	extreme, direction float64
	turns              int
	turned             time.Duration
}

func (r *rub) follow(position, least float64, pause, now time.Duration) (turns int) {
	if now-r.turned > pause {
		*r = rub{extreme: position, turned: now}
	}
	switch travel := position - r.extreme; {
	case travel*r.direction > 0:
		r.extreme = position
	case math.Abs(travel) >= least:
		if r.direction != 0 {
			r.turns++
		}
		r.extreme, r.direction, r.turned = position, math.Copysign(1, travel), now
	}
	return r.turns
}
