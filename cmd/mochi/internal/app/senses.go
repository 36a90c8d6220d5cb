package app

import (
	"os"
	"time"

	"mochi/behavior/mind"
	"mochi/cmd/mochi/internal/config"
	"mochi/portal/mpris"
	"mochi/portal/settings"
	"mochi/render"
)

type senses struct {
	watchingIdle   bool
	stopMusic      func()
	stopAppearance func()
	appearance     settings.Appearance
	screencast     bool
}

// applySenses listens to just the sources that the config wants.
func (a *app) applySenses() {
	if a.config.Away != a.watchingIdle {
		a.watchingIdle = a.config.Away
		a.world.SetAway(false)
		var after time.Duration
		if a.config.Away {
			after = awayAfter()
		}
		a.display.WatchIdle(after)
	}
	switch {
	case a.config.Music && a.stopMusic == nil:
		a.stopMusic = mpris.Watch(a.session, func(playing bool) {
			a.loop.Post(func() { a.world.SetMusic(playing && a.config.Music) })
		})
	case !a.config.Music && a.stopMusic != nil:
		a.stopMusic()
		a.stopMusic = nil
		a.world.SetMusic(false)
	}
	switch follow := a.config.Theme == config.ThemeAuto || a.config.ReducedMotion == nil; {
	case follow && a.stopAppearance == nil:
		a.stopAppearance = settings.Watch(a.session, func(appearance settings.Appearance) {
			a.loop.Post(func() {
				a.appearance = appearance
				a.applyConfig()
			})
		})
	case !follow && a.stopAppearance != nil:
		a.stopAppearance()
		a.stopAppearance, a.appearance = nil, settings.Appearance{}
	}
}

// watchActivity listens only while it can make a difference: every pause is two wake-ups.
func (a *app) watchActivity() {
	var after time.Duration
	if a.world.Board().WantsActivity() || !a.offScreen() && (a.config.HasManners() || a.config.Ambient != mind.AmbientOff) {
		after = mind.PauseAfter
	}
	a.display.WatchActivity(after)
}

// awayAfter lets a test shorten the wait for the user to count as away.
func awayAfter() time.Duration {
	if after, err := time.ParseDuration(os.Getenv("MOCHI_AWAY_AFTER")); err == nil && after > 0 {
		return after
	}
	return mind.AwayAfter
}

func (a *app) theme() render.Theme {
	if a.config.Theme == config.ThemeDark || a.config.Theme == config.ThemeAuto && a.appearance.Dark {
		return render.Dark
	}
	return render.Light
}
