package behavior

import (
	"time"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Speeds are per second, at the default size.
const (
	gravity    = 2000.0
	maxFall    = 1100.0
	maxThrow   = 1800.0
	airDrag    = 0.8
	edgeBounce = 0.4
	// A fixed step makes a flight the same at any frame rate.
	flightStep = time.Millisecond
	smoulder   = 2 * time.Second
)

var falling = &node{name: "falling", reports: Falling, moves: true, airborne: true, enter: func(c *Companion, in intent) state {
	c.moveTo(in.to)
	c.posture = standing
	if speed, limit := in.velocity.length(), maxThrow*c.pace(); speed > limit {
		in.velocity = in.velocity.times(limit / speed)
	}
	role := species.ClipFall
	if in.fatal {
		role = species.ClipCry
	}
	play := c.perform(role).forever()
	if c.play.clip == play.clip {
		play.frame = c.play.frame
	}
	c.show(play)
	return &flight{velocity: in.velocity, reached: c.world.now, byGravity: c.choices.Gravity}
}}

// puffed is the end of a fatal fall, and the return from it.
var puffed = &node{name: "puffed", reports: Puffed, enter: func(c *Companion, in intent) state {
	c.moveTo(in.to)
	puff, rekindle := c.perform(species.ClipPuff), c.perform(species.ClipRekindle)
	_, puff.lingerOn = puff.clip.Shown()
	puff.linger = max(smoulder-puff.clip.Length()-rekindle.clip.Length(), 0)
	c.show(puff)
	return &twoClips{second: rekindle}
}}

type flight struct {
	oneShot
	velocity  vec
	reached   time.Duration // the time that the steps have come to
	byGravity bool          // else it has lost its hold, and falls without
}

func (*flight) yield(*Companion, priority) {}
func (*flight) glides(*Companion) bool     { return true }

func (*flight) join(c *Companion, role string) (first, second playback) {
	if role == species.ClipPickup { // caught in the air, it is off its feet already
		first = c.perform(role).inAHurry()
		_, first.frame = first.clip.Shown()
	}
	return first, second
}

func (f *flight) groundChanged(c *Companion) {
	if f.byGravity && !c.choices.Gravity {
		c.land(c.spotAt(c.confine(vecOf(c.at.point()))))
		return
	}
	// It may have passed a window's top before that was known.
	if ground := c.groundBelow(c.at, ledgeSnap); ground.edge.Owner == terrain.Frame && ground.at.y < c.at.y && f.velocity.y >= 0 {
		c.slideTo(spot{at: ground.at})
	}
}

func (f *flight) flow(c *Companion, _ time.Duration) {
	dt := flightStep.Seconds()
	for ; f.reached+flightStep <= c.world.now; f.reached += flightStep {
		f.velocity.y = min(f.velocity.y+gravity*c.pace()*dt, maxFall*c.pace())
		f.velocity.x -= f.velocity.x * airDrag * dt

		if to := c.at.add(vec{x: f.velocity.x * dt}); c.fits(to, c.nearestOutput(to)) {
			c.moveTo(spot{at: to})
		} else {
			f.velocity.x *= -edgeBounce
		}

		ground := c.groundBelow(c.at, 0)
		to := vec{c.at.x, min(c.at.y+f.velocity.y*dt, ground.at.y)}
		switch {
		case f.velocity.y >= 0 && to.y == ground.at.y:
			c.moveTo(spot{at: to})
			c.land(ground)
			return
		case c.fits(to, c.nearestOutput(to)):
			c.moveTo(spot{at: to})
		case f.velocity.y < 0:
			f.velocity.y *= -edgeBounce
		default:
			// Half over a neighbour that ends higher up: it slips off the corner.
			c.slideTo(spot{at: c.within(to, c.output)})
		}
	}
}

func (c *Companion) land(on spot) {
	fell, end := c.doing, land
	if fell.fatal && c.choices.Gravity {
		end = burn
	}
	c.send(end, intent{priority: transitionPriority, to: on})
	c.settle(fell.keep)
	c.noteCrowding()
	c.reconsider()
}

// fall lets go of whatever it holds.
func (c *Companion) fall(landing keep) bool {
	c.stay.settled = false
	return c.send(drop, intent{priority: transitionPriority, to: spot{at: c.confine(c.feet())}, keep: landing})
}
