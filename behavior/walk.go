package behavior

import . "mochi/behavior/species"

import (
	"math"
	"time"
)

// Lengths and speeds at the default size.
const (
	minWalk     = 60.0
	maxWalk     = 240.0
	homeRange   = 240.0
	minFollow   = 35.0 // toward the cursor
	maxFollow   = 130.0
	walkSpeed   = 70.0 // for a clip that gives neither steps nor a speed
	ledgeMargin = 12.0
	// A gliding walk has no planted foot to wait for, so it stops within this.
	glideStop = 250 * time.Millisecond
)

type walk struct {
	direction float64 // -1 or 1
	left      float64 // the distance still to go
	speed     float64 // 0 when the clip's frames give the steps
	until     time.Duration
	last      bool // this contact frame ends it
}

// room gives how far the companion could walk: on its output and its ledge, and
// near home unless the user asked.
func (c *Companion) room(direction float64, nearHome bool) float64 {
	half, _ := c.reach(c.output)
	lo, hi := float64(c.output.Bounds.Min.X)+half, float64(c.output.Bounds.Max.X)-half
	if depth := c.perchDepth(); depth >= 0 {
		from, to, _ := c.ledge(depth, math.Round(c.at.x))
		lo, hi = max(lo, from+ledgeMargin), min(hi, to-ledgeMargin)
	}
	if nearHome {
		lo, hi = max(lo, c.home-homeRange), min(hi, c.home+homeRange)
	}
	if direction < 0 {
		return c.at.x - lo
	}
	return hi - c.at.x
}

// shortestWalk is the least distance in which the walk can start and stop.
func (c *Companion) shortestWalk() float64 {
	return max(c.stride(c.clipFor(ClipWalk), 0), 8)
}

func (c *Companion) canWalk(nearHome bool) bool {
	return c.placed() && max(c.room(-1, nearHome), c.room(1, nearHome)) >= c.shortestWalk()
}

func (c *Companion) mayWander(trigger Trigger) bool {
	if trigger == Manual {
		return c.canWalk(false)
	}
	if c.choices.StayPut || c.world.settings.ReducedMotion {
		return false
	}
	if trigger == CursorNearby {
		return c.placed() && c.room(c.towardCursor(), false) >= c.shortestWalk()
	}
	return c.canWalk(true) && (byPointer(trigger) || !c.underPointer())
}

func (c *Companion) towardCursor() float64 { return math.Copysign(1, c.cursor.x-c.at.x) }

func (c *Companion) wander(trigger Trigger, p priority) {
	if trigger == CursorNearby {
		direction := c.towardCursor()
		distance := clamp(math.Abs(c.cursor.x-c.at.x), minFollow*c.pace(), maxFollow*c.pace())
		c.startWalk(direction, min(distance, c.room(direction, false)), p)
		return
	}
	c.stroll(trigger != Manual, p)
}

// stroll walks a random way, to a side that has room for it.
func (c *Companion) stroll(nearHome bool, p priority) {
	w := c.world
	if !c.canWalk(nearHome) {
		return
	}
	distance := (minWalk + w.random.Float64()*(maxWalk-minWalk)) * c.pace()
	stride := c.shortestWalk() // a walk is cut down to whole strides
	distance = max(distance, math.Ceil(minWalk*c.pace()/stride)*stride)
	direction := 1.0
	if w.chance(0.5) {
		direction = -1
	}
	if here := c.room(direction, nearHome); here < distance && c.room(-direction, nearHome) > here {
		direction = -direction
	}
	c.startWalk(direction, min(distance, c.room(direction, nearHome)), p)
}

func (c *Companion) startWalk(direction, distance float64, p priority) {
	play := c.performFacing(ClipWalk, direction < 0).forever()
	c.walk = walk{direction: direction, left: distance, until: never}
	if p >= movementRank { // the user sends it
		c.exile = nil
	}
	if c.stride(play.clip, 0) == 0 {
		c.walk.speed = walkSpeed * c.pace()
		if play.clip.Speed > 0 {
			c.walk.speed = play.clip.Speed * c.zoom(c.output)
		}
		lasts := time.Duration(min(distance/c.walk.speed, 20) * float64(time.Second))
		if cycle := play.clip.Length(); lasts > cycle {
			lasts = lasts.Truncate(cycle) // to end where the cycle does
		}
		c.walk.until = c.world.now + lasts
	}
	c.enter(Walking, play, p)
}

// stride gives the distance from a frame to the next contact frame that is further on.
func (c *Companion) stride(clip *Clip, frame int) float64 {
	from, to := clip.Loop()
	steps := 0
	for range 2 * len(clip.Frames) { // once round to a step, and once more to a contact
		if frame++; frame >= to {
			frame = from
		}
		steps += clip.Frames[frame].Step
		if steps > 0 && clip.IsContact(frame) {
			break
		}
	}
	return float64(steps) * c.zoom(c.output)
}

// takeStep moves with the frame that has just appeared.
func (c *Companion) takeStep() {
	if c.walk.speed > 0 {
		return
	}
	clip := c.play.clip
	c.advanceBy(float64(clip.Frames[c.play.frame].Step) * c.zoom(c.output))
	if clip.IsContact(c.play.frame) {
		stride := c.stride(clip, c.play.frame)
		c.walk.last = stride == 0 || stride > min(c.walk.left, c.room(c.walk.direction, false))
	}
}

func (c *Companion) glide(elapsed time.Duration) { c.advanceBy(c.walk.speed * elapsed.Seconds()) }

func (c *Companion) advanceBy(distance float64) {
	distance = clamp(c.room(c.walk.direction, false), 0, distance)
	c.at.x += c.walk.direction * distance
	c.walk.left -= distance
}

// stopWalking ends a walk on its next contact frame.
func (c *Companion) stopWalking() {
	if c.state != Walking {
		return
	}
	c.walk.left = 0
	if c.walk.speed > 0 {
		c.walk.until = min(c.walk.until, c.world.now+glideStop)
	} else if c.play.clip.IsContact(c.play.frame) {
		c.walk.last = true
	}
}

func (c *Companion) stopWandering() {
	if c.priority == ambientRank {
		c.stopWalking()
	}
}

func (c *Companion) endWalk() {
	c.at.x = math.Round(c.at.x)
	if c.priority >= movementRank {
		c.settleHere()
	}
	c.rest()
}
