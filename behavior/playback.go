package behavior

import . "mochi/behavior/species"

import "time"

// hurriedHold is the longest that a frame lasts while something waits for the
// clip to end. Playing the rest quickly keeps the motion continuous.
const hurriedHold = 45 * time.Millisecond

// playback is a clip in progress.
type playback struct {
	role   string // the name that the state gives it; clip may be a stand-in
	clip   *Clip
	mirror bool
	sided  bool // a walk or one of two twins: it faces a way of its own

	frame     int
	until     time.Duration // when this frame ends
	loopUntil time.Duration
	linger    time.Duration // added to the frame lingerOn
	lingerOn  int
	backwards bool
	hurried   bool
}

func start(role string, clip *Clip) playback {
	first, _ := clip.Shown()
	return playback{role: role, clip: clip, frame: first}
}

func (p playback) forever() playback { return p.looping(never) }

func (p playback) looping(until time.Duration) playback {
	p.loopUntil = until
	return p
}

// undone runs back from the frame on screen, under a new role. It turns an
// interrupted transition round without a jump, whatever the pack's art.
func (p playback) undone(role string) playback {
	p.role, p.backwards, p.hurried = role, !p.backwards, true
	return p
}

// early reports whether less than half of the clip has played.
func (p *playback) early() bool { return 2*p.frame < len(p.clip.Frames) }

func (p *playback) cell() int { return p.clip.Frames[p.frame].Cell }

// cameRound reports the pose that the clip began with, or else the start of its loop.
func (p *playback) cameRound() bool {
	return p.cell() == p.clip.Frames[0].Cell || p.frame == p.clip.LoopFrom
}

// show starts the current frame's time.
func (p *playback) show(now time.Duration) {
	hold := p.clip.Frames[p.frame].Hold
	if p.frame == p.lingerOn {
		hold += p.linger
	}
	if p.hurried {
		hold = min(hold, hurriedHold)
	}
	p.until = now + hold
	if p.loopUntil == never && len(p.clip.Frames) == 1 && p.clip.Frames[0].Step == 0 {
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
