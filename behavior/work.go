package behavior

import (
	"time"

	"mochi/behavior/species"
	"mochi/behavior/work"
)

// droopTime is how long the loop of the sad clip goes on.
const droopTime = 3500 * time.Millisecond

var working = &node{name: "working", reports: Working, rests: true, enter: func(c *Companion, _ intent) state {
	c.show(c.perform(species.ClipWork).forever())
	return &vigil{}
}}

// waiting waves once and then stands expectant. A pack's wait clip has the wave as its lead-in.
var waiting = &node{name: "waiting", reports: Waiting, rests: true, enter: func(c *Companion, _ intent) state {
	loop := c.perform(species.ClipWait).forever()
	if c.posture != standing || !c.species.Has(species.ClipWave) || c.species.Has(species.ClipWait) && loop.clip.LoopFrom > 0 {
		c.show(loop)
		return &vigil{}
	}
	c.show(c.perform(species.ClipWave).as(species.ClipWait))
	return &vigil{twoClips{second: loop}}
}}

// vigil keeps a loop going until the work changes.
type vigil struct{ twoClips }

func (*vigil) view(c *Companion, v *View) { c.keepLoop(v) }

func (v *vigil) nextFrame(c *Companion) {
	if c.play.loopUntil == never {
		c.nextLoopFrame()
	} else {
		v.twoClips.nextFrame(c)
	}
}

func (v *vigil) yield(c *Companion, _ priority) {
	v.second = playback{}
	c.play.hurry(c.world.now)
}

// nextWork gives what the work calls for. An outcome is kept until the user can see it.
func (c *Companion) nextWork() intent {
	w := c.world
	in := intent{priority: standingPriority}
	switch show := w.work.Show(); {
	case show.Live == work.Waiting:
		in.aim = showWaiting
	case show.Result != work.None && c.agenda.news != show.Results && !w.away && !c.paused():
		in.aim = showFailed
		if show.Result == work.Done {
			in.aim = showDone
		}
	case show.Live == work.Busy:
		in.aim, in.discreet = showBusy, true
	}
	return in
}

// showOutcome cheers or droops.
func (c *Companion) showOutcome(in intent) bool {
	w := c.world
	in.clip = species.ClipCheer
	if in.aim == showFailed {
		in.clip, in.until = species.ClipSad, w.now+droopTime
	}
	c.agenda.news, c.agenda.napUntil = w.work.Show().Results, never
	started := c.send(react, in)
	w.work.Shown(max(w.now+c.play.length(), in.until))
	return started
}

// calls reports whether a click on this companion answers a wait.
func (c *Companion) calls() bool { return c.world.work.Show().Live == work.Waiting && !c.node.asleep }
