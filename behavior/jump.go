package behavior

import . "mochi/behavior/species"

import (
	"math"
	"time"
)

const (
	jumpHeight = 56.0
	hopHeight  = 14.0
)

type jump struct {
	takeOff, flight time.Duration
	until           time.Duration
	height          float64
}

// leap plays a clip over an arc that ends where it began. Of three frames or
// more, the first is the crouch and the last the landing: both on the ground.
func (c *Companion) leap(clip string, height float64, p priority) {
	now, play := c.world.now, c.perform(clip)
	if c.world.settings.ReducedMotion || !c.placed() {
		if clip == ClipIdle {
			play = start(clip, c.pose)
		}
		c.enter(Reacting, play, p)
		return
	}
	_, tall := c.reach(c.output)
	headroom := max(c.at.y-tall-float64(c.output.Bounds.Min.Y), 0)
	// As long as a real throw to that height would take, and a little floatier.
	flight := time.Duration(2.3 * math.Sqrt(2*height/gravity) * float64(time.Second))
	c.jump = jump{takeOff: now, flight: flight, until: now + flight, height: min(height*c.pace(), headroom)}

	if first, last := play.clip.Shown(); clip != ClipIdle && last-first >= 2 {
		frames := play.clip.Frames
		aloft := Length(frames[first+1 : last])
		c.jump.takeOff += frames[first].Hold
		c.jump.flight = min(max(flight, aloft), 2*flight)
		c.jump.until = c.jump.takeOff + max(flight, aloft) + frames[last].Hold
		play.lingerOn, play.linger = last-1, max(flight-aloft, 0)
	}
	c.enter(Jumping, play, max(p, emoteRank))
}

// lift is how far a jump has raised the feet.
func (c *Companion) lift() float64 {
	if c.state != Jumping {
		return 0
	}
	t := clamp(float64(c.world.now-c.jump.takeOff)/float64(c.jump.flight), 0, 1)
	return c.jump.height * 4 * t * (1 - t)
}

// leaveArc makes the height that a jump has reached the true position.
func (c *Companion) leaveArc() {
	c.at.y -= c.lift()
	c.jump.height = 0
	c.slideTo(c.confine(c.at)) // it may have grown since it took off
}
