package app

import (
	"slices"

	"mochi/assets"
	"mochi/behavior"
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
			cards := a.trayCards()
			a.loop.Call(func() { menu = a.trayMenu(cards) })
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
	first := slices.IndexFunc(a.views, func(view behavior.View) bool { return view.First })
	if first < 0 {
		if a.trayIcon != (trayIcon{nobody: true}) && !a.quitting {
			a.trayIcon = trayIcon{nobody: true}
			a.catalog.portraits.Do(a.showDefaultIcon)
		}
		return
	}
	c := a.companions[a.views[first].ID]
	icon := trayIcon{pack: c.pack.Pack, asleep: a.views[first].Asleep && c.standInAt == 0}
	if icon == a.trayIcon {
		return
	}
	if a.trayIcon = icon; icon.asleep {
		a.tray.SetIcon(c.shown.Sprite.Picture)
	} else {
		a.tray.SetIcon(c.pack.Portrait)
	}
}

func (a *app) showDefaultIcon() func() {
	card := a.library.Card(assets.DefaultPack)
	return func() {
		if a.trayIcon.nobody {
			a.tray.SetIcon(card.Portrait)
		}
	}
}
