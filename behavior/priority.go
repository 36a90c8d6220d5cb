package behavior

import . "mochi/behavior/species"

// priority orders what may cut what short.
type priority int

const (
	idleRank priority = iota
	ambientRank
	emoteRank
	movementRank
	transitionRank
	directRank
)

// request is an act that waits for a safe frame.
type request struct {
	priority priority
	act      func()
}

// ask starts an act from the idle pose: at once, or as soon as the companion
// can get there without a jump. Only the newest request waits.
func (c *Companion) ask(p priority, act func()) {
	c.waiting = &request{priority: p, act: act}
	if !c.holdsStill() {
		c.makeWay(p)
	}
}

// interrupt is ask for an act that can start from any pose. It waits only for the user.
func (c *Companion) interrupt(p priority, act func()) {
	if c.holdsStill() {
		c.ask(p, act)
		return
	}
	c.waiting = nil
	act()
}

// notice is ask for what is not worth waiting for, nor worth waking up for.
func (c *Companion) notice(p priority, act func()) {
	if c.waiting == nil && c.priority < p && !c.holdsStill() && !c.paused() && !c.leaving() {
		c.ask(p, act)
	}
}

// makeWay winds down what ranks no higher than p.
func (c *Companion) makeWay(p priority) {
	switch {
	case c.state == Idle:
		c.startWaiting()
	case c.asleep():
		c.wake(ClipWake)
		c.play.hurried = p == directRank
	case p < c.priority:
	case c.state == Walking:
		c.stopWalking()
	case c.state == Reacting, c.state == Typing, c.state == Puffed, (c.state == Waking || c.state == PutDown) && p == directRank:
		c.play.hurry(c.world.now)
	}
}

func (c *Companion) startWaiting() {
	if next := c.waiting; next != nil && !c.holdsStill() {
		c.waiting = nil
		next.act()
	}
}

// resumeWaiting lets a request go on that a press, the menu or a fall held up.
func (c *Companion) resumeWaiting() {
	if c.waiting != nil && !c.holdsStill() {
		c.makeWay(c.waiting.priority)
	}
}

// holdsStill reports a button down on it, a click pending or its menu open.
func (c *Companion) holdsStill() bool {
	return c.world.pointer.owner == c || c.world.menuOwner == c
}
