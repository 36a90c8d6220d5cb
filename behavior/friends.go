package behavior

import (
	"slices"
	"time"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	friendNear = 100.0
	friendFar  = 160.0 // they must part by this much before they can meet again
	// A meeting cannot be repeated sooner, so two never set each other off in a loop.
	friendCooldown = 45 * time.Second
	friendNapOdds  = 0.3
	elbowRoom      = 8.0 // between two who have made room for each other
)

type friendship struct {
	near bool
	met  time.Duration
}

// noticeFriends runs when the companion comes to rest: only then can it have come near another.
func (c *Companion) noticeFriends() {
	w := c.world
	for _, other := range w.companions {
		// One in a transition cannot answer yet, and will look round when it rests.
		midway := other.node.moves || other.gliding() || other.doing.priority >= transitionPriority && !other.node.asleep
		if other == c || c.leaving() || other.leaving() || c.paused() || c.node.moves || midway {
			continue
		}
		pair, known := c.friends[other.id]
		if !known {
			pair.met = longAgo
		}
		distance := gap(c.outline(), other.outline())
		near := distance <= friendNear || pair.near && distance <= friendFar
		meet := near && !pair.near && w.now-pair.met >= friendCooldown
		if pair.near = near; meet {
			pair.met = w.now
		}
		c.friends[other.id], other.friends[c.id] = pair, pair
		if meet {
			c.offer(intent{aim: greetFriend, priority: emotePriority, left: other.at.x < c.at.x})
			other.offer(intent{aim: greetFriend, priority: emotePriority, left: c.at.x < other.at.x})
		}
	}
}

func (c *Companion) greetFriend(left bool) bool {
	w, toward := c.world, vec{x: 1}
	if c.facesLeft = left; left {
		toward.x = -1
	}
	c.glance(toward, 5*time.Second)
	if nap := &c.habits.due[napHabit]; *nap != never && !c.locked(species.ClipSleep) && w.chance(friendNapOdds) {
		*nap = w.now + w.between(8*time.Second, 15*time.Second)
	}
	if c.answer(species.CompanionNearby, ambientPriority) {
		return true
	}
	c.redraw() // it has turned all the same
	return false
}

// crowds reports whether at that point it would be inside another who is not just passing.
func (c *Companion) crowds(at vec) bool {
	box := c.outlineAt(at, c.postureOn(c.edge))
	return slices.ContainsFunc(c.world.companions, func(other *Companion) bool {
		return other != c && other.placed() && !other.leaving() && (!other.node.moves || other.state.offset(other) != vec{}) &&
			other.outline().Overlaps(box)
	})
}

// clearOfOthers gives the nearest spot on the same edge at which it crowds nobody, or else the same spot.
func (c *Companion) clearOfOthers(s spot) spot {
	track, _ := c.track(s.edge)
	along := vec{x: 1}
	if s.edge.Side.IsWall() {
		along = vec{y: 1}
	} else if s.edge.Owner == terrain.Nobody {
		track = c.ownTrack()
	}
	for distance := elbowRoom; distance <= 2*maxWalk*c.pace() && c.crowds(s.at); distance += elbowRoom {
		for _, way := range [...]vec{along.times(-1), along} {
			at := vecOf(s.at.add(way.times(distance + elbowRoom)).point())
			if track.Nearest(at.point()) == at.point() && !c.crowds(at) && !c.crowds(at.sub(way.times(elbowRoom))) {
				return spot{at, s.edge}
			}
		}
	}
	return s
}

// noteCrowding has it step aside if its own walk or fall has ended inside another.
func (c *Companion) noteCrowding() {
	c.agenda.crowded = c.edge.Owner != terrain.Bar && !c.choices.StayPut && c.doing.aim != stepAside && c.crowds(c.at)
}

func (c *Companion) stepAside(in intent) bool {
	c.agenda.crowded = false
	if c.stay.settled && !c.stay.place.configured {
		in.keep = asPlace
	}
	in.to = c.clearOfOthers(c.spot)
	return c.placed() && in.to != c.spot && c.send(walk, in)
}
