package behavior

import (
	"slices"
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	stillAfter = 10 * time.Minute
	greetAfter = time.Hour
	// After a suspend the screen takes a while to light up, or to be found locked.
	resumeTime = 5 * time.Second
	// Music that pauses between tracks earns no fresh dance within this time.
	musicCooldown = 3 * time.Minute
)

// sight is what the world knows of who can see it. Its times are on the caller's clock, so that a suspend counts.
type sight struct {
	hidden     bool
	unseen     map[string]time.Duration // since when
	awaySince  time.Duration
	musicBegan time.Duration
}

func (w *World) callersTime() time.Duration { return w.clock.Now + w.skipped }

// Configure replaces the settings.
func (w *World) Configure(settings mind.Settings) {
	defer w.decide()
	before := w.senses.Settings
	w.senses.Settings = settings
	for _, c := range w.companions {
		if settings.Ambient != before.Ambient {
			c.mind.Habits.Plan()
		}
		c.keepFooting()
		c.keepLeash()
	}
}

// SetActivity says what the user's hands are doing.
func (w *World) SetActivity(activity mind.Activity) {
	defer w.decide()
	if activity == w.senses.Activity {
		return
	}
	w.senses.SetActivity(activity)
	for _, c := range w.companions {
		c.mind.Habits.ActivityChanged()
	}
}

// SetHidden takes every companion off the screen, or brings them back.
func (w *World) SetHidden(hidden bool) {
	defer w.decide()
	shown := w.sight.hidden && !hidden
	w.sight.hidden = hidden
	if hidden {
		w.letGoOfBall()
	}
	for _, c := range w.companions {
		if hidden {
			w.letGo(c)
		} else if shown {
			c.appear()
		}
	}
}

// SetUnseen says that an output shows none of Mochi's frames, or does so again.
func (w *World) SetUnseen(output string, unseen bool) {
	defer w.decide()
	since, was := w.sight.unseen[output]
	switch {
	case unseen && !was:
		w.sight.unseen[output] = w.callersTime()
	case !unseen && was:
		delete(w.sight.unseen, output)
		// Those who were paused had no deadline by which to notice a suspend.
		for _, c := range w.companions {
			if c.figure.Output.Name == output {
				c.noteAbsence(w.callersTime()-since, 0)
				c.keepFooting()
			}
		}
	}
}

// SetAway says that the user has been idle for mind.AwayAfter, or is back.
func (w *World) SetAway(away bool) {
	defer w.decide()
	if away == w.senses.Away {
		return
	}
	absence := w.awayFor()
	w.senses.Away, w.sight.awaySince = away, w.callersTime()-mind.AwayAfter
	for _, c := range w.companions {
		c.mind.AwayChanged()
		c.noteAbsence(absence, 0)
	}
}

func (w *World) awayFor() time.Duration {
	if !w.senses.Away {
		return 0
	}
	return w.callersTime() - w.sight.awaySince
}

// resumeAfter notes a suspend. With the lid shut the user was away, though no idle event said so.
func (w *World) resumeAfter(gap time.Duration) {
	for _, c := range w.companions {
		c.noteAbsence(gap, resumeTime)
	}
}

// noteAbsence plans a greeting after a long gap, unless the user is still away.
func (c *Companion) noteAbsence(gap, delay time.Duration) {
	if gap >= greetAfter && !c.world.senses.Away {
		c.mind.Habits.GreetAfter(delay)
	}
}

// SetMusic says whether a player is playing.
func (w *World) SetMusic(playing bool) {
	defer w.decide()
	began := playing && !w.senses.Music && w.callersTime()-w.sight.musicBegan >= musicCooldown
	w.senses.Music = playing
	if began && w.senses.Ambient != mind.AmbientOff {
		w.sight.musicBegan = w.callersTime()
		for _, c := range w.companions {
			c.mind.Habits.MusicBegan()
		}
	}
}

// WorkspaceSwitched tells the companions on an output that it shows another workspace.
func (w *World) WorkspaceSwitched(output string) {
	defer w.decide()
	for _, c := range w.companions {
		f, m := c.figure, c.think()
		if f.Output.Name != output || m.Unseen {
			continue
		}
		f.Glance(terrain.Vec{X: float64(f.Output.Bounds.Min.X+f.Output.Bounds.Max.X)/2 - f.At.X}, figure.GlanceTime)
		if c.state.Airborne && m.Agenda.Act.Aim == mind.Nothing && m.Moves.Ready(species.PageNavigation) {
			// Its window left with the workspace: it says hello once it has landed.
			m.Agenda.Act = mind.Intent{Aim: mind.AnswerTrigger, Trigger: species.PageNavigation, Priority: mind.EmotePriority}
		} else {
			m.Moves.Notice(species.PageNavigation, mind.EmotePriority)
		}
	}
}

// shows reports whether anything can be seen on an output.
func (w *World) shows(output string) bool {
	_, unseen := w.sight.unseen[output]
	return !w.sight.hidden && !unseen && (!w.senses.HideOnFullscreen || !slices.Contains(w.desktop.Layout.Fullscreen, output))
}

// paused reports that no part of the companion can be seen.
func (c *Companion) paused() bool {
	w, f := c.world, c.figure
	// Asked at every wake-up, so the usual case is answered without the box.
	if f.At.Sub(terrain.Vec{Y: 1}).Point().In(f.Output.Bounds) && w.shows(f.Output.Name) {
		return false
	}
	box := f.Ground.Bounds(f.At, f.Output)
	return !f.Placed() || !slices.ContainsFunc(w.desktop.Outputs, func(o terrain.Output) bool { return o.Bounds.Overlaps(box) && w.shows(o.Name) })
}
