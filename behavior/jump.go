package behavior

import (
	"math"
	"time"

	"mochi/behavior/species"
)

const (
	jumpHeight = 56.0
	hopHeight  = 14.0
)

// jumping plays a clip over an arc that ends where it began. Of three frames or
// more, the first is the crouch and the last the landing: both on the ground.
var jumping = &node{name: "jumping", reports: Jumping, moves: true, enter: func(c *Companion, in intent) state {
	now, play := c.world.now, c.perform(in.clip)
	_, tall := c.reach(c.output)
	headroom := max(c.at.y-tall-float64(c.output.Bounds.Min.Y), 0)
	// As long as a real throw to that height would take, and a little floatier.
	flight := time.Duration(2.3 * math.Sqrt(2*in.height/gravity) * float64(time.Second))
	a := &arc{takeOff: now, flight: flight, until: now + flight, height: min(in.height*c.pace(), headroom)}

	if first, last := play.clip.Shown(); in.clip != species.ClipIdle && last-first >= 2 {
		frames := play.clip.Frames
		aloft := species.Length(frames[first+1 : last])
		a.takeOff += frames[first].Hold
		a.flight = min(max(flight, aloft), 2*flight)
		a.until = a.takeOff + max(flight, aloft) + frames[last].Hold
		play.lingerOn, play.linger = last-1, max(flight-aloft, 0)
	}
	c.show(play)
	return a
}}

type arc struct {
	oneShot
	takeOff, flight, until time.Duration
	height                 float64
}

func (a *arc) deadline(*Companion) time.Duration { return a.until }
func (*arc) advance(c *Companion)                { c.finish() }
func (*arc) yield(*Companion, priority)          {}
func (*arc) glides(*Companion) bool              { return true }

func (*arc) nextFrame(c *Companion) {
	if !c.play.advance(c.world.now) {
		c.play.until = never // the last frame stays until it is down
	}
}

func (a *arc) offset(c *Companion) vec {
	t := clamp(float64(c.world.now-a.takeOff)/float64(a.flight), 0, 1)
	return vec{y: -a.height * 4 * t * (1 - t)}
}

// jump starts a jump from idle. With reduced motion its clip plays on the ground.
func (c *Companion) jump(clip string, height float64, p priority) bool {
	if !c.world.settings.ReducedMotion && c.placed() {
		return c.send(jump, intent{clip: clip, height: height, priority: max(p, emotePriority)})
	}
	if clip == species.ClipIdle {
		clip = species.RoleClick
	}
	return c.react(clip, p)
}
