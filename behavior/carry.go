package behavior

import . "mochi/behavior/species"
import . "mochi/behavior/terrain"

import (
	"math"
	"time"
)

func (c *Companion) pickUp(at vec) {
	w := c.world
	before := c.state
	c.waiting, c.perch = nil, Window{}
	c.swing = swing{x: at.x, reached: w.now}
	c.plans.touched(w.now)
	c.awayNap = w.now + AwayAfter

	play := c.perform(ClipPickup)
	if m := c.pick(DragStart, false); m != nil {
		c.record(m)
		if m.Via != "" {
			play = start(ClipPickup, c.clipFor(m.Via))
		}
	}
	if before == PutDown && c.play.role == ClipPutDown && (c.play.early() || c.play.backwards) {
		play = c.play.undone(ClipPickup)
	}
	if !c.has(ClipPickup) && play.clip == c.pose {
		play.hurried = true
	}
	if before == Falling {
		// Caught in the air, it is off its feet already.
		_, play.frame = play.clip.Shown()
		play.hurried = true
	}
	c.moveTo(at)
	c.jump.height = 0
	c.enter(Pickup, play, directRank)
}

func (c *Companion) carryTo(at vec) {
	if allowed := c.allowed(); len(allowed) < len(c.world.outputs) {
		at = c.within(at, allowed[0])
	}
	c.moveTo(at)
	if c.state == Held {
		c.hang()
	}
}

// hang shows the held companion, crying if it is too high to be dropped.
func (c *Companion) hang() {
	clip := ClipHeld
	if c.tooHigh() {
		clip = ClipCry
	}
	if c.state != Held || c.play.role != clip {
		c.enter(Held, c.perform(clip).forever(), directRank)
	}
}

func (c *Companion) release(velocity vec) {
	c.plans.touched(c.world.now)
	if m := c.pick(Drop, false); m != nil {
		c.record(m)
		if m.Action != ChangeState || m.Clip != ClipFall {
			// Any other answer to a drop plays once it stands again.
			c.waiting = &request{priority: emoteRank, act: func() { c.act(m, emoteRank) }}
		}
	}
	c.drop(velocity, true)
}

func (c *Companion) putDown() {
	play := c.perform(ClipPutDown)
	switch {
	case c.state == Pickup && (c.play.early() || c.play.backwards):
		play = c.play.undone(ClipPutDown)
	case !c.inHand() && c.sliding() && c.slide.from.length() > shortDrop:
		// Sent elsewhere, it travels as if carried, and is set down on arrival.
		play.frame, play.linger = 0, slideTime
	case !c.inHand():
		play = c.perform(ClipLand)
	}
	c.enter(PutDown, play, transitionRank)
}

// The held body is a weight on a damped spring under the hand: it trails in
// proportion to the hand's speed, and overshoots once.
const (
	swingStiffness = 160.0
	swingDamping   = 10.0
	swingStep      = 4 * time.Millisecond
	minLean        = 9.0 // how far the body trails before it shows
	maxLean        = 60.0
)

type swing struct {
	x, velocity float64
	reached     time.Duration
}

func (s *swing) follow(hand float64, now time.Duration) {
	dt := swingStep.Seconds()
	s.reached = max(s.reached, now-time.Second) // it has long been still by then
	for ; s.reached+swingStep <= now; s.reached += swingStep {
		s.x = clamp(s.x, hand-maxLean, hand+maxLean)
		s.velocity += (swingStiffness*(hand-s.x) - swingDamping*s.velocity) * dt
		s.x += s.velocity * dt
	}
}

func (c *Companion) swinging() bool {
	return c.inHand() && math.Abs(c.swing.x-c.at.x)+math.Abs(c.swing.velocity)/12 > minLean/3
}

// lean gives the clip and the pose of it that show how far the body trails.
func (c *Companion) lean() (clip *Clip, pose int, mirror bool) {
	trail := c.swing.x - c.at.x
	if math.Abs(trail) < minLean || c.world.settings.ReducedMotion {
		return nil, 0, false
	}
	clip, other := c.clips[ClipHeldRight], c.clips[ClipHeldLeft]
	if mirror = c.turned(); trail < 0 != mirror {
		clip, other = other, clip
	}
	if clip == nil {
		clip, mirror = other, !mirror
	}
	if clip == nil {
		return nil, 0, false
	}
	degree := (math.Abs(trail) - minLean) / (maxLean - minLean)
	return clip, min(int(degree*float64(clip.PoseCount())), clip.PoseCount()-1), mirror
}

// A throw's speed is the hand's over the last moments before it lets go.
const (
	trailSpacing = 8 * time.Millisecond
	trailLength  = 90 * time.Millisecond
)

// trail holds the hand's recent positions, oldest first.
type trail struct {
	samples [12]sample
	latest  sample
}

type sample struct {
	at   vec
	when time.Duration
	set  bool
}

func (t *trail) add(at vec, now time.Duration) {
	t.latest = sample{at: at, when: now, set: true}
	if newest := &t.samples[len(t.samples)-1]; !newest.set || now-newest.when >= trailSpacing {
		copy(t.samples[:], t.samples[1:])
		*newest = t.latest
	}
}

func (t *trail) velocity(now time.Duration) vec {
	for _, s := range t.samples {
		if age := now - s.when; s.set && age <= trailLength && age >= 2*trailSpacing {
			return t.latest.at.sub(s.at).times(1 / age.Seconds())
		}
	}
	return vec{}
}
