package behavior

import (
	"cmp"
	"time"

	"mochi/behavior/species"
)

const (
	minNap = 30 * time.Second
	maxNap = 120 * time.Second
)

// toSleep stands for as long as the agenda has a cause for it: the user's Sleep, a nap, or the user's being away.
var toSleep = intent{aim: sleep, priority: standingPriority, discreet: true}

var dozing = &node{name: "dozing", reports: FallingAsleep, asleep: true, enter: func(c *Companion, in intent) state {
	c.show(c.perform(cmp.Or(in.clip, species.ClipDoze)))
	return drowse{}
}}

var sleeping = &node{name: "sleeping", reports: Sleeping, asleep: true, rests: true, enter: func(c *Companion, _ intent) state {
	c.show(c.perform(species.ClipSleep).forever())
	return slumber{}
}}

var waking = &node{name: "waking", reports: Waking, enter: func(c *Companion, in intent) state {
	role := cmp.Or(in.clip, species.ClipWake)
	play, _ := c.state.join(c, role)
	if play.clip == nil {
		play = c.perform(role)
	}
	play.hurried = play.hurried || in.hurried
	c.show(play)
	c.planHabits()
	return oneShot{}
}}

type slumber struct{ oneShot }

func (slumber) nextFrame(c *Companion) { c.nextLoopFrame() }

func (slumber) yield(c *Companion, p priority) {
	c.send(wake, intent{priority: transitionPriority, hurried: p == directPriority, discreet: p <= standingPriority})
}

func (slumber) view(c *Companion, v *View) {
	v.Asleep = true
	c.keepLoop(v)
}

func (slumber) join(c *Companion, role string) (first, second playback) {
	switch {
	case c.play.posture != standing && role != species.ClipPickup && role != species.ClipPutDown:
		// In another posture the sleep clip has its own way out.
		first = c.play.as(species.ClipWake).looping(0)
		first.frame = max(first.frame, first.clip.LoopTo-1)
	case c.play.posture != standing || role != species.ClipPickup:
	case c.species.Has(species.ClipSleepPickup):
		first = c.perform(species.ClipSleepPickup).as(role)
	case c.species.Has(species.ClipWake):
		first, second = c.perform(species.ClipWake).as(role).inAHurry(), c.perform(role)
	}
	return first, second
}

type drowse struct{ slumber }

func (drowse) view(*Companion, *View) {}

func (drowse) nextFrame(c *Companion) {
	if !c.play.advance(c.world.now) {
		c.send(done, c.doing)
		c.reconsider()
	}
}

func (d drowse) join(c *Companion, role string) (first, second playback) {
	switch {
	case c.play.posture != standing:
	case !c.play.early():
		return d.slumber.join(c, role)
	case role == species.ClipWake:
		first = c.play.undone(role)
	case role == species.ClipPickup:
		first, second = c.play.undone(role), c.perform(role)
	}
	return first, second
}

// nap falls asleep from idle for a while, by way of a clip if one is given.
func (c *Companion) nap(via string) bool {
	c.agenda.napUntil = c.world.now + c.world.between(minNap, maxNap)
	in := toSleep
	in.clip = via
	return c.send(doze, in)
}

// stayUp ends a nap, and keeps it awake for a while even if the user is away.
func (c *Companion) stayUp() {
	if c.agenda.napUntil = never; c.world.away {
		c.agenda.awakeUntil = c.world.now + AwayAfter
	}
}

// rouse ends every cause for sleep.
func (c *Companion) rouse() {
	c.agenda.sleep = false
	c.stayUp()
}

// wakeWith wakes a sleeper by that clip.
func (c *Companion) wakeWith(clip string) bool {
	return c.send(wake, intent{clip: clip, priority: transitionPriority})
}
