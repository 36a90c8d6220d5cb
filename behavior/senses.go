package behavior

import . "mochi/behavior/species"

import (
	"slices"
	"time"
)

const (
	// AwayAfter is how long the user must be idle before SetAway is called.
	AwayAfter  = 2 * time.Minute
	stillAfter = 10 * time.Minute
	greetAfter = time.Hour
	// After a suspend the screen takes a while to light up, or to be found locked.
	resumeTime = 5 * time.Second
	// Music that pauses between tracks earns no fresh dance within this time.
	musicCooldown = 3 * time.Minute
)

// senses is what the world knows of the user and of who can see it.
type senses struct {
	hidden     bool
	unseen     map[string]time.Duration // since when, on the caller's clock
	away       bool
	awaySince  time.Duration // on the caller's clock, so that a suspend counts
	music      bool
	musicBegan time.Duration
}

// SetHidden takes every companion off the screen, or brings them back.
func (w *World) SetHidden(hidden bool) {
	shown := w.hidden && !hidden
	w.hidden = hidden
	for _, c := range w.companions {
		if hidden {
			w.letGo(c)
		} else if shown && c.state == Idle {
			c.arrive()
		}
	}
}

// SetUnseen says that an output shows none of Mochi's frames, or does so again.
func (w *World) SetUnseen(output string, unseen bool) {
	since, was := w.unseen[output]
	if unseen {
		if !was {
			w.unseen[output] = w.now + w.skipped
		}
		return
	}
	delete(w.unseen, output)
	// Those who were paused had no deadline by which to notice a suspend.
	for _, c := range w.companions {
		if was && c.output.Name == output {
			c.noteAbsence(w.now+w.skipped-since, 0)
		}
	}
}

// SetAway says that the user has been idle for AwayAfter, or is back.
func (w *World) SetAway(away bool) {
	if away == w.away {
		return
	}
	greet := !away && w.awayFor() >= greetAfter
	w.away, w.awaySince = away, w.now+w.skipped-AwayAfter
	for _, c := range w.companions {
		c.awayNap = w.now
		switch {
		case c.leaving():
		case away && c.asleep():
			if c.sleep.cause == napping {
				c.sleepOn(userAway)
			}
		case away:
			c.notice(transitionRank, func() {
				if w.away {
					c.doze(userAway, ClipDoze)
				}
			})
		case c.asleep() && c.sleep.cause != userAway:
		default:
			c.plans.owesHello = c.plans.owesHello || greet
			if c.asleep() {
				c.wake(ClipWake)
			}
		}
	}
}

func (w *World) awayFor() time.Duration {
	if !w.away {
		return 0
	}
	return w.now + w.skipped - w.awaySince
}

// awayDeadline is when a companion that is awake while the user is away dozes off.
func (c *Companion) awayDeadline() time.Duration {
	if !c.world.away {
		return never
	}
	return c.awayNap
}

// resumeAfter notes a suspend. With the lid shut the user was away, though no
// idle event said so.
func (w *World) resumeAfter(gap time.Duration) {
	for _, c := range w.companions {
		c.noteAbsence(gap, resumeTime)
	}
}

// noteAbsence plans a greeting after a long gap, unless SetAway will see to that.
func (c *Companion) noteAbsence(gap, delay time.Duration) {
	if w := c.world; gap >= greetAfter && !w.away && (!c.asleep() || c.sleep.cause == napping) {
		c.plans.owesHello, c.plans.hello = true, w.now+delay
	}
}

// SetMusic says whether a player is playing.
func (w *World) SetMusic(playing bool) {
	began := playing && !w.music && w.now-w.musicBegan >= musicCooldown
	w.music = playing
	if !began || w.settings.Ambient == AmbientOff {
		return
	}
	w.musicBegan = w.now
	for _, c := range w.companions {
		c.plans.dance = w.now + w.between(2*time.Second, 5*time.Second)
	}
}

// WorkspaceSwitched tells the companions on an output that it shows another workspace.
func (w *World) WorkspaceSwitched(output string) {
	for _, c := range w.companions {
		if c.output.Name != output || c.paused() {
			continue
		}
		centre := float64(c.output.Bounds.Min.X+c.output.Bounds.Max.X) / 2
		c.glance(vec{x: centre - c.at.x}, glanceTime)
		if c.state == Falling && c.waiting == nil && c.pick(PageNavigation, false) != nil {
			// Its window left with the workspace: it says hello once it has landed.
			c.ask(emoteRank, func() { c.fire(PageNavigation, emoteRank) })
		} else {
			c.feel(PageNavigation, emoteRank)
		}
	}
}

func (w *World) covered(output string) bool {
	return w.settings.HideOnFullscreen && slices.Contains(w.layout.Fullscreen, output)
}

// paused reports that no part of the companion can be seen.
func (c *Companion) paused() bool {
	w := c.world
	if w.hidden || !c.placed() {
		return true
	}
	// Asked at every wake-up, so the usual case is answered without the canvas.
	if len(w.unseen) == 0 && len(w.layout.Fullscreen) == 0 && c.at.sub(vec{y: 1}).point().In(c.output.Bounds) {
		return false
	}
	canvas := c.canvas(c.at, c.output)
	for _, output := range w.outputs {
		if _, unseen := w.unseen[output.Name]; output.Bounds.Overlaps(canvas) && !unseen && !w.covered(output.Name) {
			return false
		}
	}
	return true
}

// followPause stops a resting companion's clock while nobody watches, and
// starts it afresh afterwards.
func (c *Companion) followPause() {
	frozen := c.resting() && c.paused() || c.state == Sleeping && c.world.awayFor() >= stillAfter
	if c.frozen && !frozen {
		c.play.show(c.world.now)
		c.plan()
	}
	c.frozen = frozen
}
