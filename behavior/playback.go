package behavior

import (
	"time"

	"mochi/behavior/species"
)

// hurriedHold is the longest that a frame lasts while something waits for the
// clip to end. Playing the rest quickly keeps the motion continuous.
const hurriedHold = 45 * time.Millisecond

// quickestHold is as short as a faster tempo makes a frame: about one frame of the screen.
const quickestHold = 16 * time.Millisecond

// playback is a clip in progress.
type playback struct {
	role    string // the name that the state gives it; clip may be a stand-in
	clip    *species.Clip
	posture posture // that the clip is drawn in
	mirror  bool

	frame     int
	until     time.Duration // when this frame ends
	loopUntil time.Duration
	linger    time.Duration // added to the frame lingerOn
	lingerOn  int
	backwards bool
	hurried   bool
	tempo     float64 // how many times as fast; 0 counts as 1
}

func (p playback) forever() playback { return p.looping(never) }

func (p playback) looping(until time.Duration) playback {
	p.loopUntil = until
	return p
}

func (p playback) as(role string) playback {
	p.role = role
	return p
}

func (p playback) inAHurry() playback {
	p.hurried = true
	return p
}

// reversed plays a clip that has not begun from its end.
func (p playback) reversed() playback {
	_, p.frame = p.clip.Shown()
	p.backwards = true
	return p
}

// undone runs back from the frame on screen, under a new role. It turns an
// interrupted transition round without a pop, whatever the pack's art.
func (p playback) undone(role string) playback {
	p.role, p.backwards, p.hurried, p.linger = role, !p.backwards, true, 0
	return p
}

// early reports whether less than half of the clip has played.
func (p *playback) early() bool { return 2*p.frame < len(p.clip.Frames) }

func (p *playback) current() *species.Frame { return &p.clip.Frames[p.frame] }

// cameRound reports the pose that the clip began with, or else the start of its loop.
func (p *playback) cameRound() bool {
	return p.current().Cell == p.clip.Frames[0].Cell || p.frame == p.clip.LoopFrom
}

// length is how long the clip takes to play once, or 0 if there is none.
func (p *playback) length() (total time.Duration) {
	if p.clip == nil {
		return 0
	}
	first, last := p.clip.Shown()
	for _, frame := range p.clip.Frames[first : last+1] {
		if p.hurried {
			frame.Hold = min(frame.Hold, hurriedHold)
		}
		total += frame.Hold
	}
	return total
}

// show starts the current frame's time.
func (p *playback) show(now time.Duration) {
	hold := p.current().Hold
	if p.frame == p.lingerOn {
		hold += p.linger
	}
	if p.hurried {
		hold = min(hold, hurriedHold)
	}
	if p.tempo > 1 {
		hold = max(time.Duration(float64(hold)/p.tempo), min(hold, quickestHold))
	}
	p.until = now + hold
	if from, to := p.clip.Loop(); p.loopUntil == never && to-from == 1 && p.frame == from && p.current().Step == 0 {
		p.until = never // a still picture needs no wake-up
	}
}

// advance goes to the next frame, or reports false at the end.
func (p *playback) advance(now time.Duration) bool {
	from, to := p.clip.Loop()
	next := p.frame + 1
	switch repeat := now < p.loopUntil; {
	case p.backwards, repeat && p.frame >= to: // or called back from the lead-out
		next = p.frame - 1
	case repeat && next == to:
		next = from
	}
	if next < 0 || next >= len(p.clip.Frames) || now >= p.loopUntil && p.clip.IsJoin(next) {
		return false
	}
	p.frame = next
	p.show(now)
	return true
}

// hurry ends any loop and plays what is left quickly.
func (p *playback) hurry(now time.Duration) {
	p.hurried, p.loopUntil = true, 0
	p.until = min(p.until, now+hurriedHold)
}
