package app

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"mochi/behavior"
	"mochi/behavior/mind"
	"mochi/cmd/mochi/internal/config"
	"mochi/cmd/mochi/internal/state"
	"mochi/cmd/mochi/internal/watch"
)

func (a *app) configFile() string { return cmp.Or(a.options.ConfigFile, config.File()) }

func (a *app) openFiles() {
	// Watch first, or a save between the two would be missed.
	if err := a.watcher.Follow("config", watch.Target{Path: a.configFile(), Saved: a.reloadConfig}); err != nil {
		warn(fmt.Errorf("%w; send SIGHUP to reload it", err))
	}
	if _, err := os.Stat(a.options.ConfigFile); a.options.ConfigFile != "" && os.IsNotExist(err) {
		warn(fmt.Errorf("%s does not exist; Mochi uses the defaults until you create it", a.options.ConfigFile))
	}
	a.config = config.Default()
	a.useConfig(config.Load(a.configFile()))
	a.store, a.state = state.Open(state.File(), func(err error) { a.alert("Mochi has a problem with its saved state", err) })
	a.state.Reconcile(a.config)
}

// useConfig keeps the last good settings if the file has a mistake.
func (a *app) useConfig(loaded config.Config, warnings []error, err error) {
	if err != nil {
		a.alert("Mochi cannot use its config", err)
		return
	}
	a.config = loaded
	a.notifier.SetEnabled(loaded.Notifications)
	for _, warning := range warnings {
		a.alert("Mochi's config has a mistake", warning)
	}
}

// reloadConfig reads the file off the loop. Any goroutine may call it.
func (a *app) reloadConfig() {
	a.reader.Do(func() func() {
		loaded, warnings, err := config.Load(a.configFile())
		return func() { a.configReloaded(loaded, warnings, err) }
	})
}

func (a *app) configReloaded(loaded config.Config, warnings []error, err error) {
	before := a.state.Wanted(a.config)
	a.useConfig(loaded, warnings, err)
	edits := a.state.Reconcile(a.config)
	a.applyConfig()
	for _, id := range edits.Rehomed {
		if c := a.world.Companion(id); c != nil {
			_ = c.Execute(behavior.Command{Verb: behavior.Do, Name: behavior.ActReset}) // refused only in the hand, where the drop sets its home
		}
	}
	// With --pet, only an edit of the pets key takes over from the flag.
	followed := len(a.options.Pets) == 0 && !slices.Equal(a.state.Wanted(a.config), before)
	if (edits.Pets || followed) && !a.quitting {
		a.bringOut(a.wanted())
	}
	a.save()
}

// applyConfig passes the settings on to everything that they govern.
func (a *app) applyConfig() {
	a.applySenses()
	a.world.Configure(mind.Settings{
		Ambient:          a.config.Ambient,
		Bond:             a.config.Bond,
		ReducedMotion:    *cmp.Or(a.config.ReducedMotion, &a.appearance.ReducedMotion),
		HideOnFullscreen: a.config.HideOnFullscreen,
		Marks:            a.config.Marks,
		Manners:          a.config.HasManners(),
	})
	for _, id := range a.world.Out() {
		a.world.Companion(id).Configure(a.choices(id))
	}
	a.tray.SetEnabled(a.config.Tray)
	a.applyHidden()
}

func (a *app) choices(id string) behavior.Choices {
	settings := a.state.Settings(a.config, id)
	return behavior.Choices{
		Size:         settings.Size,
		Output:       settings.Output,
		Gravity:      *cmp.Or(settings.Gravity, &a.companions[id].pack.Species.Gravity),
		StayPut:      settings.StayPut,
		ClickThrough: settings.ClickThrough,
		Home:         settings.Home,
		Follow:       settings.Follow,
		Multiply:     settings.Multiply,
	}
}

// remember copies into the state what the companions who are out would lose.
func (a *app) remember() {
	for _, id := range a.world.Out() {
		a.state.Remember(id, a.world.Companion(id).Memory())
	}
}

func (a *app) save() {
	a.remember()
	a.saved = a.world.Revision()
	a.store.Save(a.state)
}

// withTildes writes ~ for the home folder in each path that a text names.
func withTildes(text string) string {
	return strings.ReplaceAll(" "+text, " "+filepath.Clean(xdg.Home)+"/", " ~/")[1:]
}
