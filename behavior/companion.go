package behavior

import (
	"time"

	"mochi/behavior/species"
)

// While it moves by itself a companion asks for a tick this often, so that it
// lands and settles even if no frame is ever drawn.
const motionTick = 50 * time.Millisecond

// Companion is one creature: one state, one clip and one deadline.
type Companion struct {
	world   *World
	id      string
	species species.Repertoire
	choices Choices

	node    *node
	state   state
	doing   intent // why it is in that state
	play    playback
	picture View

	agenda agenda
	body
	stay      stay
	tuck      tuck
	habits    habits
	moves     moves
	life      life
	attention attention
	bond      bond
	friends   map[string]friendship
}

// Choices gives the choices in force.
func (c *Companion) Choices() Choices { return c.choices }

// Configure replaces the user's choices.
func (c *Companion) Configure(choices Choices) {
	before := c.choices
	if choices == before {
		return
	}
	c.choices = choices
	if choices.ClickThrough {
		c.world.letGo(c)
	}
	if choices.Follow != before.Follow {
		c.stay.followed = ""
		c.world.timeFollow()
	}
	if choices.Home != before.Home && c.stay.place.configured {
		c.forgetHome()
	}
	if c.keepFooting(); choices.Output != before.Output {
		c.adoptOutput()
	}
	c.checkLeash()
	c.reconsider()
}

// deadline gives when the companion next needs the loop. It changes nothing.
func (c *Companion) deadline() time.Duration {
	if c.frozen() {
		return c.agenda.leaveBy
	}
	due := min(c.play.until, c.state.deadline(c), c.agenda.deadline(), c.attention.deadline(), c.mannersDeadline())
	if c.gliding() {
		due = min(due, c.world.now.Truncate(motionTick)+motionTick)
	}
	return due
}

// tick does what is due. Every branch moves the deadline that called for it.
func (c *Companion) tick() {
	now := c.world.now
	c.attend()
	c.keepManners()
	switch {
	case c.agenda.deadline() <= now:
		c.followAgenda()
	case c.state.deadline(c) <= now:
		c.state.advance(c)
	case c.play.until <= now:
		c.state.nextFrame(c)
	}
}

// frozen reports that it rests where nobody watches. Its clock then stands still.
func (c *Companion) frozen() bool {
	return c.node.rests && c.play.loopUntil == never && (c.paused() || c.world.awayFor() >= stillAfter)
}

// standStill puts off what a frozen companion had planned, so that nothing is overdue afterwards.
func (c *Companion) standStill(elapsed time.Duration) {
	c.play.until = later(c.play.until, elapsed)
	c.habits.delay(elapsed)
}

func later(t, by time.Duration) time.Duration {
	if t == never {
		return never
	}
	return t + by
}

// holdsStill reports a button down on it, a click pending or its menu open.
func (c *Companion) holdsStill() bool {
	return c.world.pointer.owner == c || c.world.menuOwner == c
}
