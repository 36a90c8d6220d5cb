package behavior

import (
	"slices"
	"time"

	"mochi/behavior/species"
)

const (
	// AwayAfter is how long the user must be idle before SetAway is called.
	AwayAfter = 2 * time.Minute
	// PauseAfter is how long the user must be idle to count as Paused.
	PauseAfter = 3 * time.Second
	// A pause this long ends a stretch of activity.
	breakTime  = 30 * time.Second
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

	activity    Activity
	activeSince time.Duration // short pauses aside
	pausedSince time.Duration // never while the user is active
}

// Activity is what the idle protocol tells of the user's hands.
type Activity int

// The kinds of Activity.
const (
	// MaybeActive is activity that may be no more than a video, or no word at all.
	MaybeActive Activity = iota
	// Active is real input.
	Active
	// Paused is no input for PauseAfter.
	Paused
)

// SetActivity says what the user's hands are doing.
func (w *World) SetActivity(activity Activity) {
	if activity == w.activity {
		return
	}
	if w.activity == MaybeActive || w.pausedFor() >= breakTime {
		w.activeSince = w.now
	}
	if w.activity, w.pausedSince = activity, never; activity == Paused {
		w.pausedSince = w.now - PauseAfter
	}
	for _, c := range w.companions {
		if c.habits.due[pauseHabit] = never; w.settings.Ambient != AmbientOff {
			c.habits.due[pauseHabit] = later(w.pausedSince, longPause)
		}
		c.keepManners()
	}
}

func (w *World) pausedFor() time.Duration { return max(w.now-w.pausedSince, 0) }

// SetHidden takes every companion off the screen, or brings them back.
func (w *World) SetHidden(hidden bool) {
	shown := w.hidden && !hidden
	w.hidden = hidden
	for _, c := range w.companions {
		if hidden {
			w.letGo(c)
		} else if shown {
			c.appear()
		}
	}
	w.reconsider()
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
			c.resume()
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
		c.agenda.awakeUntil = never
		if away {
			c.turnHome(false)
		} else {
			c.agenda.napUntil = never
		}
		if greet && !c.agenda.sleep {
			c.habits.due[helloHabit] = w.now
		}
	}
	w.reconsider()
}

func (w *World) awayFor() time.Duration {
	if !w.away {
		return 0
	}
	return w.now + w.skipped - w.awaySince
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
	if w := c.world; gap >= greetAfter && !w.away && !c.agenda.sleep {
		c.habits.due[helloHabit] = w.now + delay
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
		c.habits.due[danceHabit] = w.now + w.between(2*time.Second, 5*time.Second)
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
		if c.node.airborne && c.agenda.act.aim == nothing && c.pick(species.PageNavigation, false) != nil {
			// Its window left with the workspace: it says hello once it has landed.
			c.ask(intent{aim: answerTrigger, trigger: species.PageNavigation, priority: emotePriority})
		} else {
			c.feel(species.PageNavigation, emotePriority)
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
