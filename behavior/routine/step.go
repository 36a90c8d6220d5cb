package routine

import (
	"math"
	"time"
)

// outcome is how a step stands.
type outcome uint8

const (
	going outcome = iota
	done
	cut  // by its time or its condition
	lost // it is not on what it must be on
)

// act is the step under way, and after it the last picture shown.
type act struct {
	step *Step // nil if there is none
	memo memo

	clip     *Clip
	frame    int
	frameEnd time.Duration
	once     bool // the clip plays to its end, and does not loop
	turning  bool

	until time.Duration // when it is cut short
	due   time.Duration // when its picture or place next changes
	moved time.Duration // up to when its motion is reckoned

	target   Vec
	velocity Vec
	// speed, gravity and drag are worked out as the step begins, in pixels and seconds.
	speed, gravity float64
	drag           Vec
}

// shortestStay keeps a routine from waking the computer more often than it could show.
const shortestStay = 40 * time.Millisecond

// begin starts a step whose conditions hold.
func (r *Runner) begin(step *Step) outcome {
	m := &r.scratch
	lasts := time.Duration(clamp(r.number(step.For, m, largest), 0, longestRun.Seconds()) * float64(time.Second))
	if lasts == 0 {
		return done
	}
	if step.Kind == Stay && step.For == nil && !r.asked {
		lasts = longestStay
	}
	until := r.now + max(lasts, shortestStay)
	switch step.Kind {
	case Sequence, Choice:
		r.stack[r.depth] = level{step: step, until: until, memo: *m}
		r.depth++
		return done
	case Offset:
		r.anchor = r.inArea(r.anchor.add(r.distance(step)))
		return done
	case Multiply:
		if way := r.distance(step); r.Scene.MayMultiply && r.Born != nil {
			way.X *= r.forward()
			r.Born(r.shown(r.feet().add(way), Floor), r.right, step.Routine)
		}
		return done
	case Turn:
		right := r.number(step.Right, m, truth(!r.right)) != 0
		if right == r.right || step.Clip == "" {
			r.right = right
			return done
		}
		r.right = right
	}

	shown := r.act
	r.act = act{step: step, memo: *m, until: until, moved: r.now, target: r.anchor, once: step.Kind == Play || step.Kind == Turn}
	result := r.prepare()
	if result != going {
		r.act = shown
		r.act.step = nil
		return result
	}
	r.show(r.chooseClip())
	r.schedule()
	return going
}

// distance evaluates a step's X and Y as a way or a velocity, in pixels.
func (r *Runner) distance(step *Step) Vec {
	return Vec{r.number(step.X, &r.scratch, 0), r.number(step.Y, &r.scratch, 0)}.times(r.unit())
}

func (r *Runner) prepare() outcome {
	step := r.act.step
	switch {
	case step.Kind == Jump:
		return r.beginJump()
	case step.Kind == Fall:
		return r.beginFall()
	case !r.supported(step.On):
		return lost
	case step.Kind == Move:
		if result := r.beginMove(); result != going {
			return result
		}
	}
	if r.side = step.On; r.side == Air {
		r.side = Floor
	}
	return going
}

func (r *Runner) chooseClip() *Clip {
	a := &r.act
	if a.turning {
		return r.set.clips[a.step.Turning]
	}
	for _, v := range a.step.Instead {
		if r.holds(v.If, &a.memo) {
			return r.set.clips[v.Clip]
		}
	}
	return r.set.clips[a.step.Clip]
}

func (r *Runner) show(clip *Clip) {
	r.act.clip, r.act.frame, r.act.frameEnd = clip, 0, r.now+clip.Frames[0].Hold
}

// run brings the step up to now.
func (r *Runner) run() outcome {
	a := &r.act
	if !r.Airborne() && !r.supported(a.step.On) {
		return lost
	}
	if r.now >= a.due {
		if result := r.progress(); result != going {
			return result
		}
	}
	if r.now >= a.until && !r.leadOut() {
		return cut
	}
	// Without a change of frame at which to switch, the scene is followed at once.
	if !a.once && !a.turning {
		if clip := r.chooseClip(); clip != a.clip {
			r.show(clip)
			a.moved = r.now
			r.schedule()
		}
	}
	return going
}

// progress moves the creature and its clip on.
func (r *Runner) progress() outcome {
	a := &r.act
	seconds := (r.now - a.moved).Seconds()
	a.moved = r.now
	result := going
	switch {
	case a.step.Kind == Jump:
		result = r.jump(seconds)
	case a.step.Kind == Fall:
		result = r.fall(seconds)
	case a.step.Kind == Move && !a.turning:
		result = r.move(seconds)
	default:
		r.drift(seconds)
	}
	if result != going {
		return result
	}
	for r.now >= a.frameEnd {
		next := a.frame + 1
		if next == a.clip.LoopTo && !a.once && !a.turning {
			next = a.clip.LoopFrom
		}
		if next < len(a.clip.Frames) {
			a.frame, a.frameEnd = next, a.frameEnd+a.clip.Frames[next].Hold
		} else if a.turning {
			a.turning = false
			r.show(r.chooseClip())
		} else {
			return done
		}
	}
	r.schedule()
	return going
}

// leadOut lets a stay whose time is up play the frames after its loop.
func (r *Runner) leadOut() bool {
	a := &r.act
	if a.step.Kind != Stay || a.once || a.clip.LoopTo == len(a.clip.Frames) {
		return false
	}
	a.once, a.until, a.frame = true, r.now+longestRun, a.clip.LoopTo
	a.frameEnd = r.now + a.clip.Frames[a.frame].Hold
	r.schedule()
	return true
}

// schedule sets the next wake-up: the next frame, or sooner if it is gliding.
func (r *Runner) schedule() {
	// A slow glide moves a few pixels at a time, which looks the same and wakes less.
	const leastWay, fastestTick = 4, 40 * time.Millisecond
	a := &r.act
	speed := a.clip.velocityAt(a.frame).length() * r.unit()
	if a.step.Kind == Move && !a.turning && !a.clip.stepped && a.clip.stride == (Vec{}) {
		speed = r.pace()
	}
	switch left := a.frameEnd - r.now; {
	case r.Airborne():
		a.due = r.now + airTick
	case speed > 0:
		tick := max(time.Duration(min(leastWay/speed, 1)*float64(time.Second)), fastestTick)
		a.due = r.now + left/time.Duration(max(math.Floor(float64(left)/float64(tick)+0.01), 1))
	case a.clip.Still && a.clip.velocity == nil && a.step.Kind == Stay && !a.once && a.frame >= a.clip.LoopFrom:
		a.due = a.until + 1
	default:
		a.due = a.frameEnd
	}
}
