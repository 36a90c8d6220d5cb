package behavior

import . "mochi/behavior/species"
import . "mochi/behavior/terrain"

import (
	"math"
	"time"
)

// Speeds are per second, at the default size.
const (
	gravity     = 2000.0
	maxFall     = 1100.0
	maxThrow    = 1800.0
	airDrag     = 0.8
	edgeBounce  = 0.4
	fatalHeight = 0.7 // of the output's height
	// A fixed step makes a flight the same at any frame rate.
	flightStep = time.Millisecond
	smoulder   = 2 * time.Second
	// Let go this low and this slowly, it is set down rather than dropped.
	shortDrop   = 20.0
	gentleSpeed = 300.0
)

type flight struct {
	velocity vec
	reached  time.Duration // the time that the steps have come to
	fatal    bool
	thrown   bool // where it lands is then the user's choice
}

// tooHigh reports whether a drop from here would be fatal.
func (c *Companion) tooHigh() bool {
	if !c.choices.Gravity || !c.has(ClipPuff) || !c.placed() {
		return false
	}
	below, _ := c.surfaceBelow(c.at, edgeSnap)
	return below-c.at.y > fatalHeight*float64(c.output.Bounds.Dy())
}

// drop lets the companion go where it is.
func (c *Companion) drop(velocity vec, byHand bool) {
	fatal := byHand && c.tooHigh()
	c.slideTo(c.confine(c.at))
	c.settleHere()
	c.exile, c.perch = nil, Window{}
	if c.choices.Gravity && c.placed() {
		y, window := c.surfaceBelow(c.at, edgeSnap)
		if y-c.at.y > shortDrop || velocity.length() > gentleSpeed {
			c.slideTo(vec{c.at.x, min(c.at.y, y)})
			c.fall(velocity, fatal)
			c.flight.thrown = true
			return
		}
		c.slideTo(c.confine(vec{c.at.x, y}))
		c.perch = window
	}
	c.putDown()
}

func (c *Companion) fall(velocity vec, fatal bool) {
	if speed, limit := velocity.length(), maxThrow*c.pace(); speed > limit {
		velocity = velocity.times(limit / speed)
	}
	c.flight = flight{velocity: velocity, reached: c.world.now, fatal: fatal}
	clip := ClipFall
	if fatal {
		clip = ClipCry
	}
	play := c.perform(clip).forever()
	if c.play.clip == play.clip {
		play.frame = c.play.frame
	}
	c.enter(Falling, play, transitionRank)
}

func (c *Companion) fly() {
	f := &c.flight
	dt := flightStep.Seconds()
	for ; f.reached+flightStep <= c.world.now; f.reached += flightStep {
		f.velocity.y = min(f.velocity.y+gravity*c.pace()*dt, maxFall*c.pace())
		f.velocity.x -= f.velocity.x * airDrag * dt

		if to := c.at.add(vec{x: f.velocity.x * dt}); c.fits(to, c.nearestOutput(to)) {
			c.moveTo(to)
		} else {
			f.velocity.x *= -edgeBounce
		}

		ground, window := c.surfaceBelow(c.at, 0)
		to := vec{c.at.x, min(c.at.y+f.velocity.y*dt, ground)}
		switch {
		case f.velocity.y >= 0 && to.y == ground:
			c.slideTo(c.confine(vec{math.Round(to.x), ground}))
			c.perch = window
			c.land()
			return
		case c.fits(to, c.nearestOutput(to)):
			c.moveTo(to)
		case f.velocity.y < 0:
			f.velocity.y *= -edgeBounce
		default:
			// Half over a neighbour that ends higher up: it slips off the corner.
			c.slideTo(c.within(to, c.output))
		}
	}
}

func (c *Companion) land() {
	c.at, c.home = vecOf(c.at.point()), c.at.x
	if c.flight.thrown {
		c.settleHere()
	}
	if c.flight.fatal && c.choices.Gravity {
		play := c.perform(ClipPuff)
		_, play.lingerOn = play.clip.Shown()
		play.linger = max(smoulder-play.clip.Length()-c.clipFor(ClipRekindle).Length(), 0)
		c.enter(Puffed, play, transitionRank)
	} else {
		c.enter(PutDown, c.perform(ClipLand), transitionRank)
	}
	c.resumeWaiting()
}

func (c *Companion) rekindle() {
	c.enter(Puffed, c.perform(ClipRekindle), transitionRank)
	c.resumeWaiting()
}
