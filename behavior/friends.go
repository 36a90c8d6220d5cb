package behavior

import (
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/mind"
	"mochi/behavior/terrain"
)

const (
	friendNear = 100.0
	friendFar  = 160.0 // they must part by this much before they can meet again
	// A meeting cannot be repeated sooner, so two never set each other off in a loop.
	friendCooldown = 45 * time.Second
)

type friendship struct {
	near bool
	met  time.Duration
}

// noticeFriends runs when the companion comes to rest: only then can it have come near another.
func (c *Companion) noticeFriends() {
	now := c.world.clock.Now
	for _, other := range c.world.companions {
		// One in a transition cannot answer yet, and will look round when it rests.
		s := other.state
		midway := s.Moves || s.Glides() || s.Doing.Aim == mind.PlayTogether || s.Doing.Priority >= mind.TransitionPriority && !s.Asleep
		if other == c || other.mind.Agenda.Leaving() || c.paused() || midway {
			continue
		}
		pair, known := c.friends[other]
		if !known {
			pair.met = clock.LongAgo
		}
		distance, wasNear := terrain.Gap(c.figure.Outline(), other.figure.Outline()), pair.near
		pair.near = distance <= friendNear || wasNear && distance <= friendFar
		if pair.near && !wasNear && now-pair.met >= friendCooldown {
			pair.met = now
			c.think().Suggest(mind.Intent{Aim: mind.GreetFriend, Priority: mind.EmotePriority, At: other.figure.At})
			other.think().Suggest(mind.Intent{Aim: mind.GreetFriend, Priority: mind.EmotePriority, At: c.figure.At})
		}
		c.friends[other], other.friends[c] = pair, pair
	}
}
