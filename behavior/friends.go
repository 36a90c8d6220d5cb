package behavior

import . "mochi/behavior/species"

import (
	"image"
	"time"
)

const (
	friendNear = 100.0
	friendFar  = 160.0 // they must part by this much before they can meet again
	// A meeting cannot be repeated sooner, so two never set each other off in a loop.
	friendCooldown = 45 * time.Second
	friendNapOdds  = 0.3
)

type friendship struct {
	near bool
	met  time.Duration
}

// noticeFriends runs when the companion comes to rest: only then can it have
// come near another.
func (c *Companion) noticeFriends() {
	w := c.world
	for _, other := range w.companions {
		if other == c || c.leaving() || other.leaving() || c.paused() || other.moving() || other.midTransition() {
			continue
		}
		pair, known := c.friends[other.id]
		distance := gap(c.outline(), other.outline())
		near := distance <= friendNear || pair.near && distance <= friendFar
		meet := near && !pair.near && (!known || w.now-pair.met >= friendCooldown)
		if !known {
			pair.met = longAgo
		}
		if meet {
			pair.met = w.now
		}
		pair.near = near
		c.friends[other.id], other.friends[c.id] = pair, pair
		if meet {
			c.greetFriend(other)
			other.greetFriend(c)
		}
	}
}

// midTransition reports one who cannot answer yet, and will look round when it rests.
func (c *Companion) midTransition() bool { return c.priority >= transitionRank && !c.asleep() }

func (c *Companion) greetFriend(friend *Companion) {
	w := c.world
	c.notice(emoteRank, func() {
		c.facesLeft = friend.at.x < c.at.x
		c.glance(vec{x: friend.at.x - c.at.x}, 5*time.Second)
		c.fire(CompanionNearby, ambientRank)
		if c.plans.nap != never && !c.locked(ClipSleep) && w.chance(friendNapOdds) {
			c.plans.nap = w.now + w.between(8*time.Second, 15*time.Second)
		}
	})
}

// gap is the distance between the nearest points of two rectangles.
func gap(a, b image.Rectangle) float64 {
	return vec{
		x: float64(max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, 0)),
		y: float64(max(a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y, 0)),
	}.length()
}
