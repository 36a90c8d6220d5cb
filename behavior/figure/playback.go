package figure

import (
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/species"
)

// HurriedHold is the longest that a frame lasts while something waits for the
// clip to end. Playing the rest quickly keeps the motion continuous.
const HurriedHold = 45 * time.Millisecond

// quickestHold is as short as a faster tempo makes a frame: about one frame of the screen.
const quickestHold = 16 * time.Millisecond

// Playback is a clip in progress.
type Playback struct {
	Role    string // the name that the state gives it; Clip may be a stand-in
	Clip    *species.Clip
	Posture Posture // that the clip is drawn in
	Mirror  bool

	Frame     int
	Until     time.Duration // when this frame ends
	LoopUntil time.Duration
	Linger    time.Duration // added to the frame LingerOn
	LingerOn  int
	Backwards bool
	Hurried   bool
	Tempo     float64 // how many times as fast; 0 counts as 1
}

// Forever repeats the loop until something ends it.
func (p Playback) Forever() Playback { return p.Looping(clock.Never) }

// Looping repeats the loop until a time.
func (p Playback) Looping(until time.Duration) Playback {
	p.LoopUntil = until
	return p
}

// As gives it another role.
func (p Playback) As(role string) Playback {
	p.Role = role
	return p
}

// InAHurry plays it quickly.
func (p Playback) InAHurry() Playback {
	p.Hurried = true
	return p
}

// Reversed plays a clip that has not begun from its end.
func (p Playback) Reversed() Playback {
	_, p.Frame = p.Clip.Shown()
	p.Backwards = true
	return p
}

// Undone runs back from the frame on screen, under a new role. It turns an
// interrupted transition round without a pop, whatever the pack's art.
func (p Playback) Undone(role string) Playback {
	p.Role, p.Backwards, p.Hurried, p.Linger = role, !p.Backwards, true, 0
	return p
}

// Early reports whether less than half of the clip has played.
func (p *Playback) Early() bool { return 2*p.Frame < len(p.Clip.Frames) }

// Current is the frame on screen.
func (p *Playback) Current() *species.Frame { return &p.Clip.Frames[p.Frame] }

// CameRound reports the pose that the clip began with, or else the start of its loop.
func (p *Playback) CameRound() bool {
	return p.Current().Cell == p.Clip.Frames[0].Cell || p.Frame == p.Clip.LoopFrom
}

// Length is how long the clip takes to play once, or 0 if there is none.
func (p *Playback) Length() (total time.Duration) {
	if p.Clip == nil {
		return 0
	}
	first, last := p.Clip.Shown()
	for _, frame := range p.Clip.Frames[first : last+1] {
		if p.Hurried {
			frame.Hold = min(frame.Hold, HurriedHold)
		}
		total += frame.Hold
	}
	return total
}

// Start begins the current frame's time.
func (p *Playback) Start(now time.Duration) {
	hold := p.Current().Hold
	if p.Frame == p.LingerOn {
		hold += p.Linger
	}
	if p.Hurried {
		hold = min(hold, HurriedHold)
	}
	if p.Tempo > 1 {
		hold = max(time.Duration(float64(hold)/p.Tempo), min(hold, quickestHold))
	}
	p.Until = now + hold
	if from, _ := p.Clip.Loop(); p.LoopUntil == clock.Never && p.Frame == from && p.Clip.Still() {
		p.Until = clock.Never // a still picture needs no wake-up
	}
}

// Advance goes to the next frame, or reports false at the end.
func (p *Playback) Advance(now time.Duration) bool {
	from, to := p.Clip.Loop()
	next := p.Frame + 1
	switch repeat := now < p.LoopUntil; {
	case p.Backwards, repeat && p.Frame >= to: // or called back from the lead-out
		next = p.Frame - 1
	case repeat && next == to:
		next = from
	}
	if next < 0 || next >= len(p.Clip.Frames) || now >= p.LoopUntil && p.Clip.IsJoin(next) {
		return false
	}
	p.Frame = next
	p.Start(now)
	return true
}

// Hurry ends any loop and plays what is left quickly.
func (p *Playback) Hurry(now time.Duration) {
	p.Hurried, p.LoopUntil = true, 0
	p.Until = min(p.Until, now+HurriedHold)
}

// LeadOut skips to the frames after the loop, and reports whether there are any.
func (p *Playback) LeadOut(now time.Duration) bool {
	_, to := p.Clip.Loop()
	if _, last := p.Clip.Shown(); p.LoopUntil <= now || to > last {
		return false
	}
	p.Frame, p.LoopUntil = to, 0
	p.Start(now)
	return true
}
