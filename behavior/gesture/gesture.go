// Package gesture turns presses and motion into clicks, drags, throws, shakes and strokes.
package gesture

import (
	"image"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/terrain"
)

const (
	dragThreshold     = 4
	touchThreshold    = 10 // a resting finger wanders further than a mouse
	doubleClickWindow = 250 * time.Millisecond
	longPress         = 500 * time.Millisecond

	// A shake is wider and quicker than the search for a place to put it down.
	shakeTravel  = 30.0
	shakePause   = 400 * time.Millisecond
	turnsToShake = 4
	shakeLasts   = 5 * time.Second
)

// Kind is what the hand has done.
type Kind int

// The kinds. All but Carry end the gesture.
const (
	None Kind = iota
	Click
	DoubleClick
	LongPress
	Carry  // the target is to be Way from where the drag began
	Drop   // a drag has ended with the velocity Way
	Cancel // a press or a pending click has come to nothing
)

// Gesture is one thing that the hand has done to a target.
type Gesture struct {
	Kind   Kind
	Target string
	Press  image.Point
	Way    terrain.Vec
	Shaken bool // a drag that has ended was a shake, not long ago
}

type stage int

const (
	open stage = iota
	pressed
	clickPending
	dragging
)

// Hand follows the one gesture that can be under way.
type Hand struct {
	// At is where the pointer last was. Target is what the gesture is for, or "".
	At     image.Point
	Target string

	stage  stage
	due    time.Duration
	second bool // this press follows a click
	touch  bool
	press  image.Point
	trail  trail

	shakes      rubs
	shakenUntil time.Duration
}

// Down reports whether the button is down on a target.
func (h *Hand) Down() bool { return h.stage == pressed || h.stage == dragging }

// Dragging reports whether the target is in the hand.
func (h *Hand) Dragging() bool { return h.stage == dragging }

// Deadline gives when Expire is to be called.
func (h *Hand) Deadline() time.Duration {
	if h.stage == clickPending || h.stage == pressed && h.touch {
		return h.due
	}
	return clock.Never
}

// Expire ends a click that no second has followed, or a long press.
func (h *Hand) Expire() Gesture {
	if h.stage == clickPending {
		return h.finish(Click)
	}
	return h.finish(LongPress)
}

// BeforePress ends what a press on that target does not continue.
func (h *Hand) BeforePress(target string, now time.Duration) Gesture {
	switch {
	case h.stage != clickPending:
		return h.End(now) // if there is one, its release was lost
	case h.Target != target:
		return h.finish(Click)
	}
	return Gesture{}
}

// Press is the left button or a finger going down on a target.
func (h *Hand) Press(target string, at image.Point, touch bool, now time.Duration) {
	*h = Hand{At: at, Target: target, stage: pressed, due: now + longPress, second: h.stage == clickPending, touch: touch, press: at}
}

// Catch makes a drag of the press, without waiting for the hand to move.
func (h *Hand) Catch() Gesture {
	h.stage = dragging
	return Gesture{Kind: Carry, Target: h.Target, Way: terrain.VecOf(h.At.Sub(h.press))}
}

// Move is the pointer moving.
func (h *Hand) Move(at image.Point, now time.Duration) Gesture {
	h.At = at
	threshold := float64(dragThreshold)
	if h.touch {
		threshold = touchThreshold
	}
	if h.stage == dragging || h.stage == pressed && terrain.VecOf(at.Sub(h.press)).Length() >= threshold {
		h.trail.add(terrain.VecOf(at), now)
		if h.shakes.follow(terrain.VecOf(at), shakeTravel, shakePause, now) >= turnsToShake {
			h.shakenUntil = now + shakeLasts
		}
		return h.Catch()
	}
	return Gesture{}
}

// Release is the left button or the finger coming up.
func (h *Hand) Release(now time.Duration) Gesture {
	switch {
	case h.stage == dragging:
		return h.End(now)
	case h.stage == pressed && h.second:
		return h.finish(DoubleClick)
	case h.stage == pressed:
		h.stage, h.due = clickPending, now+doubleClickWindow
	}
	return Gesture{}
}

// End drops what is held, and forgets a press or a pending click.
func (h *Hand) End(now time.Duration) Gesture {
	switch h.stage {
	case open:
		return Gesture{}
	case dragging:
		velocity, shaken := h.trail.velocity(now), now < h.shakenUntil
		drop := h.finish(Drop)
		drop.Way, drop.Shaken = velocity, shaken
		return drop
	}
	return h.finish(Cancel)
}

func (h *Hand) finish(kind Kind) Gesture {
	done := Gesture{Kind: kind, Target: h.Target, Press: h.press}
	*h = Hand{At: h.At}
	return done
}

// A throw's speed is the hand's over the last moments before it lets go.
const (
	trailSpacing = 8 * time.Millisecond
	trailLength  = 90 * time.Millisecond
)

// trail holds the hand's recent positions, oldest first.
type trail struct {
	samples [12]sample
	latest  sample
}

type sample struct {
	at   terrain.Vec
	when time.Duration
	set  bool
}

func (t *trail) add(at terrain.Vec, now time.Duration) {
	t.latest = sample{at: at, when: now, set: true}
	if newest := &t.samples[len(t.samples)-1]; !newest.set || now-newest.when >= trailSpacing {
		copy(t.samples[:], t.samples[1:])
		*newest = t.latest
	}
}

func (t *trail) velocity(now time.Duration) terrain.Vec {
	for _, s := range t.samples {
		if age := now - s.when; s.set && age <= trailLength && age >= 2*trailSpacing {
			return t.latest.at.Sub(s.at).Times(1 / age.Seconds())
		}
	}
	return terrain.Vec{}
}
