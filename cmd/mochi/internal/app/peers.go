package app

import (
	"fmt"
	"os"
	"slices"

	"mochi/assets"
	"mochi/behavior"
	"mochi/behavior/species"
	"mochi/cmd/mochi/internal/terminal"
	"mochi/cmd/mochi/internal/xdg"
	"mochi/portal/bus"
	"mochi/portal/control"
	"mochi/portal/notify"
	"mochi/portal/tray"
	"mochi/render"
	"mochi/wl"
)

// peers are the programs on the session bus. All of them are optional.
type peers struct {
	session  *bus.Session
	service  *control.Service
	notifier *notify.Notifier
	tray     *tray.Tray
	trayIcon trayIcon
	senses
}

// trayIcon says whose picture the tray shows.
type trayIcon struct {
	pet    *pet
	asleep bool
	nobody bool // is on screen, so it shows the default pack
}

func (a *app) connectPeers() {
	a.session = bus.Open(warn)
	a.notifier = notify.New(a.session)
	choose := func(command behavior.Command) { a.loop.Post(func() { a.choose(command) }) }
	a.tray = tray.New(a.session, tray.Handler{
		Menu: func() (menu menuModel) {
			packs := listPacks(a.library) // reads files, so not on the loop
			a.loop.Call(func() { menu = a.trayMenu(packs) })
			return menu
		},
		Choose:   choose,
		Activate: func() { choose(behavior.Command{Verb: behavior.Toggle}) },
		OpenMenu: func(x, y int) {
			a.loop.Post(func() { a.openMenu("", wl.Point{X: render.Logical(x), Y: render.Logical(y)}) })
		},
	})
}

// serve takes the bus name last: whoever sees it finds the companions out.
func (a *app) serve() { a.service = control.Serve(a.session, backend{a}) }

// backend answers D-Bus on the loop.
type backend struct{ app *app }

func (b backend) Execute(command behavior.Command) error {
	var err error
	if !b.app.loop.Call(func() { err = b.app.execute(command) }) {
		return errQuitting
	}
	return err
}

func (b backend) Report() (report behavior.Report) {
	b.app.loop.Call(func() { report = b.app.world.Report() })
	return report
}

// choose executes what was picked from a menu, where nobody waits for an error.
func (a *app) choose(command behavior.Command) {
	err := a.execute(command)
	if command.Verb == behavior.Summon {
		a.alertOfPack(err)
	} else if err != nil {
		warn(err)
	}
}

func (a *app) stateChanged(status behavior.Status) {
	if a.options.Debug {
		a.logChange(status)
	}
	if a.service != nil {
		a.service.StateChanged(status)
	}
	if pet := a.pets[status.ID]; pet.sleeps != sleeps(status) {
		pet.sleeps = sleeps(status)
		a.tray.MenuChanged() // Sleep or Wake
	}
}

func sleeps(status behavior.Status) bool {
	return status.State == behavior.FallingAsleep || status.State == behavior.Sleeping
}

// updateTray shows the first companion, awake or asleep as it is.
func (a *app) updateTray() {
	views := a.scene.views
	first := slices.IndexFunc(views, func(view behavior.View) bool { return view.First })
	if first < 0 {
		if a.trayIcon != (trayIcon{nobody: true}) && !a.quitting {
			a.trayIcon = trayIcon{nobody: true}
			a.tray.SetIcon(a.library.Portrait(assets.DefaultPack))
		}
		return
	}
	icon := trayIcon{pet: a.pets[views[first].Species.ID], asleep: views[first].Asleep}
	if icon == a.trayIcon {
		return
	}
	a.trayIcon = icon
	pack := icon.pet.pack
	clip, cell := species.ClipIdle, pack.Species.Clips[species.ClipIdle].Frames[0].Cell
	if icon.asleep {
		clip, cell = views[first].Clip, views[first].Cell
	}
	a.tray.SetIcon(pack.Picture(clip, cell))
}

// warn writes a line to the log. Any goroutine may call it.
func warn(err error) { fmt.Fprintln(os.Stderr, "mochi:", terminal.Line(err.Error())) }

// alert is warn for what the user must know: started by the compositor, Mochi
// has no terminal. Any goroutine may call it.
func (a *app) alert(summary string, err error) {
	warn(err)
	a.notifier.Send(summary, xdg.WithTildes(err.Error())) // mako shows only four short lines
}
