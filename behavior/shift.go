package behavior

import "mochi/behavior/species"

// shifting changes the posture on the spot, as for an emote on a wall or to sit down on a ledge.
var shifting = &node{name: "shifting", reports: Reacting, enter: func(c *Companion, in intent) state {
	first, second := c.joins(c.posture, in.posture)
	if c.posture = in.posture; first.clip == nil {
		first = c.perform(species.RoleIn)
	}
	c.show(first)
	return &postureChange{twoClips{second: second}}
}}

type postureChange struct{ twoClips }

// yield hurries only for the hand: the shift is itself on the way to what waits.
func (*postureChange) yield(c *Companion, p priority) {
	if p == directPriority {
		c.play.hurry(c.world.now)
	}
}

// takePosture starts the shift to a posture, and reports whether one was needed.
func (c *Companion) takePosture(p posture, next intent) bool {
	return c.posture != p && c.send(shift, intent{posture: p, priority: next.priority})
}
