package app

import (
	"slices"

	"mochi/assets"
	"mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/species"
	"mochi/behavior/work"
	"mochi/portal/tray"
	"mochi/render"
	"mochi/wl"
)

// trayIcon says whose picture the tray shows.
type trayIcon struct {
	pack    *assets.Pack
	asleep  bool
	waiting bool
	nobody  bool // is on screen, so it shows the default pack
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
	return status.State == graph.FallingAsleep || status.State == graph.Sleeping
}

// updateTray shows the first companion, awake or asleep as it is, or waving while work waits.
func (a *app) updateTray() {
	icon := trayIcon{nobody: true, waiting: a.world.Board().Top() == work.Waiting}
	var c *companion
	if first := slices.IndexFunc(a.views, func(view figure.View) bool { return view.First }); first >= 0 {
		c = a.companions[a.views[first].ID]
		icon.nobody, icon.pack, icon.asleep = false, c.pack.Pack, a.views[first].Asleep && c.standInAt == 0
	}
	if icon == a.trayIcon || a.quitting {
		return
	}
	a.trayIcon = icon
	a.tray.SetWaiting(icon.waiting)
	switch {
	case icon.nobody || icon.waiting:
		a.catalog.portraits.Do(func() func() {
			picture := a.readTrayIcon(icon)
			return func() {
				if a.trayIcon == icon {
					a.tray.SetIcon(picture)
				}
			}
		})
	case icon.asleep:
		a.tray.SetIcon(c.shown.Sprite.Picture)
	default:
		a.tray.SetIcon(c.pack.Portrait)
	}
}

// readTrayIcon waits for the disk.
func (a *app) readTrayIcon(icon trayIcon) *render.Picture {
	pack := icon.pack
	if icon.nobody && icon.waiting {
		pack, _ = a.library.Open(assets.DefaultPack)
	}
	if pack == nil {
		return a.library.Card(assets.DefaultPack).Portrait
	}
	if wait := pack.Species.Clips[species.ClipWait]; wait != nil {
		return pack.PortraitIn(wait.Name, wait.LoopFrom/2) // the height of the wave
	}
	return pack.Portrait
}
