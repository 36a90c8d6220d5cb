package behavior

import "mochi/behavior/species"

// reacting plays one clip: a blink, an emote, a cheer.
var reacting = &node{name: "reacting", reports: Reacting, enter: func(c *Companion, in intent) state {
	play := c.perform(in.clip)
	if in.trigger == species.CompanionNearby {
		play = c.performFacing(in.clip, in.left)
	}
	c.show(play.looping(in.until))
	return reaction{}
}}

type reaction struct{ oneShot }

func (reaction) view(c *Companion, v *View) { c.look(v) }

// react plays a clip once, from idle.
func (c *Companion) react(clip string, p priority) bool {
	return c.send(react, intent{clip: clip, priority: p})
}
