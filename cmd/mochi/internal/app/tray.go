package app

import (
	"slices"

	"mochi/assets"
	"mochi/behavior"
	"mochi/behavior/species"
	"mochi/portal/tray"
	"mochi/render"
	"mochi/wl"
)

// trayIcon says whose picture the tray shows.
type trayIcon struct {
	pack   *assets.Pack
	asleep bool
	nobody bool // is on screen, so it shows the default pack
}

func (a *app) trayHandler() tray.Handler {
	choose := func(command behavior.Command) { a.loop.Post(func() { a.choose(command) }) }
	return tray.Handler{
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
	}
}

// noteSleep has the tray's menu follow between Sleep and Wake.
func (a *app) noteSleep(status behavior.Status) {
	if c := a.companions[status.ID]; c.sleeps != sleeps(status) {
		c.sleeps = sleeps(status)
		a.tray.MenuChanged()
	}
}

func sleeps(status behavior.Status) bool {
	return status.State == behavior.FallingAsleep || status.State == behavior.Sleeping
}

// updateTray shows the first companion, awake or asleep as it is.
func (a *app) updateTray() {
	views := a.views
	first := slices.IndexFunc(views, func(view behavior.View) bool { return view.First })
	if first < 0 {
		if a.trayIcon != (trayIcon{nobody: true}) && !a.quitting {
			a.trayIcon = trayIcon{nobody: true}
			a.tray.SetIcon(a.library.Portrait(assets.DefaultPack))
		}
		return
	}
	icon := trayIcon{pack: a.companions[views[first].ID].pack.Pack, asleep: views[first].Asleep}
	if icon == a.trayIcon {
		return
	}
	a.trayIcon = icon
	clip, cell := species.ClipIdle, icon.pack.Species.Clips[species.ClipIdle].Frames[0].Cell
	if icon.asleep {
		clip, cell = views[first].Clip, views[first].Cell
	}
	a.tray.SetIcon(icon.pack.Picture(clip, cell))
}
