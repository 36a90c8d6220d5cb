package behavior

import (
	"math"
	"time"
)

const (
	jumpHeight = 56.0
	hopHeight  = 14.0
)

type jump struct {
	began, lasts time.Duration
	height       float64
}

func (j jump) ends() time.Duration { return j.began + j.lasts }

// leap plays a clip over an arc that ends where it began.
func (c *Companion) leap(clip string, height float64, p priority) {
	if c.world.settings.ReducedMotion || !c.placed() {
		play := c.perform(clip)
		if clip == ClipIdle {
			play.clip = c.pose
		}
		c.enter(Reacting, play, p)
		return
	}
	// As long as a real throw to that height would take, and a little floatier.
	lasts := time.Duration(2.3 * math.Sqrt(2*height/gravity) * float64(time.Second))
	_, tall := c.reach(c.output)
	headroom := max(c.at.y-tall-float64(c.output.Bounds.Min.Y), 0)
	play := c.perform(clip)
	if clip != ClipIdle {
		lasts = min(max(lasts, play.clip.length()), 2*lasts)
	}
	c.jump = jump{began: c.world.now, lasts: lasts, height: min(height*c.pace(), headroom)}
	c.enter(Jumping, play, max(p, emoteRank))
}

// lift is how far a jump has raised the feet.
func (c *Companion) lift() float64 {
	if c.state != Jumping {
		return 0
	}
	t := min(float64(c.world.now-c.jump.began)/float64(c.jump.lasts), 1)
	return c.jump.height * 4 * t * (1 - t)
}
