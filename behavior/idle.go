package behavior

import (
	"time"

	"mochi/behavior/species"
)

// idle is rest, in any posture. Everything that is asked for or comes of habit starts here.
var idle = &node{name: "idle", reports: Idle, rests: true, enter: func(c *Companion, _ intent) state {
	c.show(c.perform(species.ClipIdle).forever())
	return atRest{}
}}

type atRest struct{ oneShot }

func (atRest) deadline(c *Companion) time.Duration { return c.habitDeadline() }
func (atRest) advance(c *Companion)                { c.followHabits() }
func (atRest) yield(c *Companion, _ priority)      { c.takeUp() }
func (atRest) view(c *Companion, v *View)          { c.look(v) }

func (atRest) nextFrame(c *Companion) {
	if c.nextLoopFrame(); c.play.cameRound() {
		c.followHabits()
	}
}
