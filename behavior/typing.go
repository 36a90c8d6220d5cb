package behavior

import (
	"time"

	"mochi/behavior/species"
)

// It types along with the user for no longer than this.
const maxTypeAlong = 20 * time.Second

// typing is a turn at the computer: a short one, or along with the user if the intent is discreet.
var typing = &node{name: "typing", reports: Typing, enter: func(c *Companion, in intent) state {
	w, play := c.world, c.perform(species.ClipTyping)
	// Leave room for the pass of the loop that is under way and for the lead-out.
	from, _ := play.clip.Loop()
	loop := w.between(3*time.Second, 4*time.Second) - min(species.Length(play.clip.Frames[from:])/2, time.Second)
	if in.discreet {
		loop = maxTypeAlong
	}
	c.show(play.looping(w.now + loop))
	return typist{along: in.discreet}
}}

type typist struct {
	oneShot
	along bool
}

func (t typist) nextFrame(c *Companion) {
	if t.along {
		c.putOffHabits() // or all that came due meanwhile would start the moment it looks up
	}
	if w := c.world; t.along && w.activity != Active && c.play.loopUntil > w.now {
		c.play.loopUntil = 0
		c.glance(vec{y: -1}, c.play.length()+2*glanceTime)
	}
	t.oneShot.nextFrame(c)
}
