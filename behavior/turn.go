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
	gripShare = 0.25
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
	grips := first.clip != nil && second.clip == nil
	letGo, holds := c.own(before, species.ClipPutDown)
	if takeHold, can := c.own(c.posture, species.ClipPutDown); second.clip != nil && holds && can {
		// Two joins meet in the standing pose, and between these edges there is nothing to stand on.
		first, second = letGo.as(first.role).reversed().inAHurry(), takeHold.as(second.role).inAHurry()
	}
	// As long as a fall over that distance would take.
	flight := time.Duration(math.Sqrt(2.5*way.length()/gravity) * float64(time.Second))
	t := &crossing{back: way.times(-1), began: c.world.now, lasts: max(flight, first.length()+second.length(), slideTime)}
	if t.leaps = way.length() > hopReach*height || first.clip == nil && way.length() > holdRange; t.leaps {
		c.posture, t.lasts = standing, flight
		first, second = c.perform(species.ClipPickup).inAHurry(), c.perform(species.ClipFall).forever()
		if holds {
			first = letGo.as(species.ClipPickup).reversed().inAHurry()
		}
	} else if first.clip == nil {
		first = c.perform(species.RoleIn)
	} else if grips {
		t.grip = gripShare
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
	back         vec // from the end to the start
	arc, grip    float64
	began, lasts time.Duration
	leaps        bool
}

func (t *crossing) deadline(*Companion) time.Duration { return t.began + t.lasts }
func (t *crossing) glides(*Companion) bool            { return t.back != vec{} }
func (*crossing) yield(*Companion, priority)          {}

func (t *crossing) nextFrame(c *Companion) {
	if !t.goOn(c) {
		c.play.until = never // the last frame stays until it is across
	}
}

func (t *crossing) offset(c *Companion) vec {
	done := clamp((float64(c.world.now-t.began)/float64(t.lasts)-t.grip)/(1-2*t.grip), 0, 1)
	// It slows on the way up and speeds up on the way down, as a thrown thing does.
	rise := done * done
	if t.back.y > 0 {
		rise = done * (2 - done)
	}
	return vec{t.back.x * (1 - done), t.back.y*(1-rise) - t.arc*4*done*(1-done)}
}

func (t *crossing) advance(c *Companion) {
	if t.leaps {
		c.send(setDown, intent{priority: c.doing.priority, to: c.spot})
	} else {
		c.endLeg()
	}
}
