package behavior

import (
	"math"
	"time"

	"mochi/behavior/species"
)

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
	x, velocity    float64
	reached, shown time.Duration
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

// deadline asks for ticks until the body hangs still.
func (s *swing) deadline(hand float64) time.Duration {
	if math.Abs(s.x-hand)+math.Abs(s.velocity)/12 <= minLean/3 {
		return never
	}
	return s.shown.Truncate(motionTick) + motionTick
}

// lean shows how far the body trails.
func (c *Companion) lean(v *View) {
	trail := c.world.pointer.swing.x - c.at.x
	if math.Abs(trail) < minLean || c.world.settings.ReducedMotion {
		return
	}
	clip, other := c.species.Clips[species.ClipHeldRight], c.species.Clips[species.ClipHeldLeft]
	mirror := c.turned()
	if trail < 0 != mirror {
		clip, other = other, clip
	}
	if clip == nil {
		clip, mirror = other, !mirror
	}
	if clip != nil {
		degree := (math.Abs(trail) - minLean) / (maxLean - minLean)
		v.Mirror = mirror
		c.showPose(v, clip, min(int(degree*float64(clip.PoseCount())), clip.PoseCount()-1))
	}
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
