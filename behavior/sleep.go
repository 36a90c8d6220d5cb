package behavior

import . "mochi/behavior/species"

import "time"

const (
	minNap = 30 * time.Second
	maxNap = 120 * time.Second
)

// sleepCause says what ends a sleep, besides a click or a grab.
type sleepCause int

const (
	putToBed sleepCause = iota // only the user
	napping                    // itself
	userAway                   // the user's return
)

type sleep struct {
	cause sleepCause
	until time.Duration
}

func (c *Companion) doze(cause sleepCause, clip string) {
	c.sleepOn(cause)
	c.enter(FallingAsleep, c.perform(clip), transitionRank)
}

func (c *Companion) sleepOn(cause sleepCause) {
	c.sleep = sleep{cause: cause, until: never}
	if cause == napping {
		c.sleep.until = c.world.now + c.world.between(minNap, maxNap)
	}
}

func (c *Companion) napDeadline() time.Duration {
	if c.holdsStill() {
		return never
	}
	return c.sleep.until
}

// goToSleep makes the companion sleep, or a nap last.
func (c *Companion) goToSleep(cause sleepCause) {
	if c.asleep() {
		c.waiting = nil
		c.sleepOn(cause)
		return
	}
	c.ask(transitionRank, func() { c.doze(cause, ClipDoze) })
}

func (c *Companion) wake(clip string) {
	play := c.perform(clip)
	if c.state == FallingAsleep && c.play.early() && clip == ClipWake {
		play = c.play.undone(ClipWake)
	}
	c.enter(Waking, play, transitionRank)
	c.plan()
}
