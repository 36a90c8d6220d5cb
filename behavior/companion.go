package behavior

import . "mochi/behavior/species"

import "time"

// While it moves by itself a companion asks for a tick this often, so that it
// lands and settles even if no frame is ever drawn.
const motionTick = 50 * time.Millisecond

// In company, a resting frame this slow ends on a common beat, which nobody can
// see. Companions then share wake-ups, though each keeps its own rhythm.
const (
	slowFrame  = 300 * time.Millisecond
	sharedBeat = 200 * time.Millisecond
)

// Companion is one creature: one state, one clip and one deadline.
type Companion struct {
	world   *World
	id      string
	species *Species
	repertoire
	choices Choices

	state    State
	play     playback
	priority priority // of what it is doing
	waiting  *request
	frozen   bool // resting unseen, with no deadline
	leavesAt time.Duration

	body
	exile *Place // where it belongs, while that output is gone

	walk   walk
	jump   jump
	flight flight
	swing  swing
	sleep  sleep
	attention
	plans   plans
	bond    bond
	friends map[string]friendship
}

// Choices gives the choices in force.
func (c *Companion) Choices() Choices { return c.choices }

// Configure replaces the user's choices.
func (c *Companion) Configure(choices Choices) {
	before := c.choices
	c.choices = choices
	if choices.ClickThrough {
		c.world.letGo(c)
	}
	if choices.StayPut {
		c.stopWandering()
	}
	switch {
	case c.inHand() || !c.placed():
	case choices.Output != before.Output:
		c.exile = c.place()
		c.relocate()
	case choices.Size != before.Size || choices.Gravity != before.Gravity:
		c.slideTo(c.confine(c.at))
		c.findFooting()
	}
}

// enter is the only way into a state, and starts that state's clip.
func (c *Companion) enter(state State, play playback, p priority) {
	changed := state != c.state || play.role != c.play.role
	if c.lift() > 0 {
		// An interrupted jump comes down rather than vanishing.
		c.slide = slide{from: c.shown().sub(c.at), began: c.world.now, lasts: slideTime}
	}
	c.state, c.play, c.priority = state, play, p
	c.play.show(c.world.now)
	if changed {
		c.world.host.Changed(c.Status())
	}
}

// rest ends whatever was going on, and starts what waited for that.
func (c *Companion) rest() {
	c.enter(Idle, c.perform(ClipIdle).forever(), idleRank)
	c.startWaiting()
	c.noticeFriends()
}

// react plays a clip once.
func (c *Companion) react(clip string, p priority) {
	c.enter(Reacting, c.perform(clip), p)
}

func (c *Companion) resting() bool { return c.state == Idle || c.state == Sleeping }

func (c *Companion) inHand() bool { return c.state == Pickup || c.state == Held }

func (c *Companion) asleep() bool { return c.state == FallingAsleep || c.state == Sleeping }

func (c *Companion) deadline() time.Duration {
	if c.frozen {
		return c.leavesAt
	}
	due := min(c.play.until, c.leavesAt, c.nearbyAt, c.gazeDeadline())
	switch c.state {
	case Idle:
		due = min(due, c.planDeadline())
	case Sleeping:
		due = min(due, c.napDeadline())
	case Walking:
		due = min(due, c.walk.until)
	case Jumping:
		due = min(due, c.jump.until)
	}
	if c.gliding() || c.swinging() {
		due = min(due, c.world.now.Truncate(motionTick)+motionTick)
	}
	return due
}

// tick does what is due. Every branch moves the deadline that called for it.
func (c *Companion) tick() {
	now := c.world.now
	c.attend()
	switch {
	case c.leavesAt <= now:
		c.vanish()
	case c.state == Sleeping && c.napDeadline() <= now:
		c.wake(ClipWake)
	case c.state == Walking && c.walk.until <= now:
		c.endWalk()
	case c.state == Jumping && c.jump.until <= now:
		c.rest()
	case c.play.until <= now:
		c.nextFrame()
	case c.state == Idle && c.planDeadline() <= now:
		c.followPlans()
	}
}

func (c *Companion) nextFrame() {
	if c.state == Walking && c.walk.last {
		c.endWalk()
		return
	}
	if !c.play.advance(c.world.now) {
		c.clipEnded()
		return
	}
	if p := &c.play; c.resting() && len(c.world.companions) > 1 && p.until != never && p.until-c.world.now >= slowFrame {
		p.until = p.until.Round(sharedBeat)
	}
	switch {
	case c.state == Walking:
		c.takeStep()
	case c.state == Idle && c.play.cameRound():
		c.followPlans()
	}
}

func (c *Companion) clipEnded() {
	switch {
	case c.state == Pickup:
		c.hang()
	case c.state == FallingAsleep:
		c.enter(Sleeping, c.perform(ClipSleep).forever(), transitionRank)
	case c.state == Jumping:
		c.play.until = never // the last frame stays until it is down
	case c.state == Puffed && c.play.role == ClipPuff:
		c.rekindle()
	case c.fading():
		c.vanish()
	default:
		c.rest()
	}
}

// flow moves the companion through a stretch of time in which nothing was due.
func (c *Companion) flow(elapsed time.Duration) {
	if !c.frozen && c.species.Bond {
		c.bond.onScreen += elapsed
	}
	switch c.state {
	case Falling:
		c.fly()
	case Walking:
		c.glide(elapsed)
	case Pickup, Held:
		c.swing.follow(c.at.x, c.world.now)
	}
}
