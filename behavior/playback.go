package behavior

import "time"

// hurriedHold is the longest that a frame lasts while something waits for the
// clip to end. Playing the rest quickly keeps the motion continuous.
const hurriedHold = 45 * time.Millisecond

// A first or last frame no longer than joinHold only marks the pose at which the
// clip joins another. It is never shown: after a dent or a gaze it would flash.
const joinHold = 20 * time.Millisecond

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
	first, _ := clip.shown()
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
	from, to := p.clip.loop()
	next := p.frame + 1
	switch repeat := now < p.loopUntil; {
	case p.backwards, repeat && p.frame >= to: // or called back from the lead-out
		next = p.frame - 1
	case repeat && next == to:
		next = from
	}
	if next < 0 || next >= len(p.clip.Frames) || now >= p.loopUntil && p.clip.joins(next) {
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

func (c *Clip) joins(frame int) bool {
	last := len(c.Frames) - 1
	return last >= 2 && (frame == 0 || frame == last) && c.Frames[frame].Hold <= joinHold
}

// shown gives the first and the last frame that are played.
func (c *Clip) shown() (first, last int) {
	last = len(c.Frames) - 1
	if c.joins(first) {
		first++
	}
	if c.joins(last) {
		last--
	}
	return first, last
}

func (c *Clip) loop() (from, to int) {
	if c.LoopTo == 0 {
		return 0, len(c.Frames)
	}
	return c.LoopFrom, c.LoopTo
}

func (c *Clip) length() time.Duration { return length(c.Frames) }

func length(frames []Frame) (total time.Duration) {
	for _, frame := range frames {
		total += frame.Hold
	}
	return total
}

func (c *Clip) poses() int { return max(c.Poses, 1) }

// poseCell gives the cell of one pose that is in step with a frame of another clip.
func (c *Clip) poseCell(pose, frame int) int {
	each := len(c.Frames) / c.poses()
	return c.Frames[pose*each+frame%each].Cell
}
