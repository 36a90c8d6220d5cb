package behavior

import (
	"math"
	"time"

	"mochi/behavior/species"
)

const (
	// hopReach is how far it gets from one edge to another without a leap, in its own heights.
	hopReach = 1.25
	maxArc   = 120.0
	// A clip that joins two edges holds on to each for this share of its time, and moves only in between.
	gripShare = 1.0 / 3
	// letGoTime is how long its paws stay on an edge when it lets go, or takes hold, in a hurry.
	letGoTime = 2 * hurriedHold
)

// turning takes it from one edge to another: round a corner, in a hop, or failing those in a leap.
// It is on the new edge from the start, and its offset makes up the way.
var turning = &node{name: "turning", reports: Walking, moves: true, enter: func(c *Companion, in intent) state {
	from, before := c.feet(), c.posture
	way := in.to.at.sub(from)
	_, height := c.reach(c.output)
	if way.x != 0 && !c.edge.Side.IsWall() {
		c.facesLeft = way.x < 0
	}
	c.moveTo(in.to)
	c.stay.settled, c.posture = false, c.postureOn(in.to.edge)

	first, second := c.joins(before, c.posture)
	var grip time.Duration
	if second.clip == nil {
		grip = time.Duration(gripShare * float64(first.length()))
	}
	letGo, holds := c.own(before, species.ClipPutDown)
	if takeHold, can := c.own(c.posture, species.ClipPutDown); second.clip != nil && holds && can {
		// Two joins meet in the standing pose, and between these edges there is nothing to stand on.
		first, second = letGo.as(first.role).reversed().inAHurry(), takeHold.as(second.role).inAHurry()
		grip = min(letGoTime, first.length(), second.length())
	}
	// As long as a fall over that distance would take.
	flight := time.Duration(math.Sqrt(2.5*way.length()/gravity) * float64(time.Second))
	now := c.world.now
	t := &crossing{back: way.times(-1), ends: now + max(flight, first.length()+second.length(), 2*grip+slideTime)}
	t.passage = passage{began: now + grip, until: t.ends - grip, speedsUp: way.y >= 0}
	if t.leaps = way.length() > hopReach*height || first.clip == nil && way.length() > holdRange; t.leaps {
		c.posture, t.began = standing, now
		first, second = c.perform(species.ClipPickup).inAHurry(), c.perform(species.ClipFall).forever()
		if holds {
			first, t.began = letGo.as(species.ClipPickup).reversed().inAHurry(), now+letGoTime
		}
		t.until, t.ends = t.began+flight, t.began+flight
	} else if first.clip == nil {
		first = c.perform(species.RoleIn)
	}
	if c.squeezing() {
		c.squeeze.passage = t.passage // or it would be too large for where it is, by the screen's edge
	}
	// The arc stays on screen, also at its higher end.
	headroom := min(from.y, in.to.at.y) - height - float64(c.output.Bounds.Min.Y)
	t.arc = clamp(min(math.Abs(way.x)/3, headroom), 0, maxArc)
	t.second = second
	c.show(first)
	return t
}}

type crossing struct {
	twoClips
	passage     // it slows on the way up and speeds up on the way down, as a thrown thing does
	back    vec // from the end to the start
	arc     float64
	ends    time.Duration
	leaps   bool
}

func (t *crossing) deadline(*Companion) time.Duration { return t.ends }
func (t *crossing) glides(*Companion) bool            { return t.back != vec{} }
func (*crossing) yield(*Companion, priority)          {}

func (t *crossing) nextFrame(c *Companion) {
	if !t.goOn(c) {
		c.play.until = never // the last frame stays until it is across
	}
}

func (t *crossing) offset(c *Companion) vec {
	done := t.elapsed(c.world.now)
	return vec{t.back.x * (1 - done), t.back.y*t.left(c.world.now) - t.arc*4*done*(1-done)}
}

func (t *crossing) advance(c *Companion) {
	if t.leaps {
		c.send(setDown, intent{priority: c.doing.priority, to: c.spot})
	} else {
		c.endLeg()
	}
}
