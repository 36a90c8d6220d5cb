package app

import (
	"mochi/assets"
	"mochi/behavior"
	"mochi/render"
	"mochi/wl"
)

// openMenu is the popup, from when it opens until the compositor has let it go.
type openMenu struct {
	view *render.MenuView[behavior.Command]
	// pressed says that a button went down in it. The release of the click that
	// opened it must choose nothing.
	pressed bool
	closing bool
	then    func() // runs once it has gone
}

// openMenu opens the menu of one companion, or with no id the tray's.
func (a *app) openMenu(id string, at wl.Point) {
	a.catalog.lister.Do(func() func() {
		cards := a.library.Cards()
		for i, card := range cards {
			cards[i] = a.library.Card(card.ID)
		}
		return func() { a.showMenu(id, at, cards) }
	})
}

func (a *app) showMenu(id string, at wl.Point, cards []assets.Card) {
	if a.menu != nil {
		a.closeMenu()
		if a.menu != nil {
			a.menu.then = func() { a.showMenu(id, at, cards) }
			return
		}
	}
	if a.hidden {
		// With no surface there is nothing for a popup to hang from.
		a.choose(behavior.Command{Verb: behavior.Show})
		return
	}
	outputs := a.display.Outputs()
	if a.quitting || a.offScreen() || a.world.Held() || len(outputs) == 0 || id != "" && a.world.Companion(id) == nil {
		return
	}
	output := outputs[0]
	for _, other := range outputs {
		if other.Bounds.Contains(at) {
			output = other
		}
	}
	// A bar only guesses at the position, which may be on no output.
	bounds := output.Bounds
	at = wl.Point{X: min(max(at.X, bounds.Min.X), bounds.Max.X-1), Y: min(max(at.Y, bounds.Min.Y), bounds.Max.Y-1)}
	model := a.buildMenu(id, cards)
	a.menu = &openMenu{view: render.NewMenuView(model, a.theme(), output.Scale, output.Bounds.Size().Y)}
	a.world.MenuOpened(id)
	a.display.OpenMenu(at, id, a.menu.view)
}

func (a *app) closeMenu() {
	if a.menu != nil && !a.menu.closing {
		a.menu.closing = true
		a.display.CloseMenu()
	}
}

func (a input) MenuClosed() {
	closed := a.menu
	a.menu = nil
	a.world.MenuClosed()
	if closed != nil && closed.then != nil {
		closed.then()
	}
}

func (a *app) pointAtMenu(event wl.PointerEvent) {
	menu := a.menu
	if menu == nil || menu.closing {
		return
	}
	switch event.Kind {
	case wl.Motion:
		a.repaintMenuIf(menu.view.Hover(event.At))
	case wl.Leave:
		a.repaintMenuIf(menu.view.Hover(wl.Point{X: -1, Y: -1}))
	case wl.Wheel:
		a.repaintMenuIf(menu.view.Scroll(event.Notches))
	case wl.Press:
		menu.pressed = true
		a.repaintMenuIf(menu.view.Hover(event.At))
	case wl.Release:
		if menu.pressed {
			menu.pressed = false
			a.activateMenu()
		}
	}
}

func (a input) Key(key wl.Key) {
	if a.menu == nil || a.menu.closing {
		return
	}
	switch view := a.menu.view; key {
	case wl.KeyUp:
		a.repaintMenuIf(view.Step(0, -1))
	case wl.KeyDown:
		a.repaintMenuIf(view.Step(0, 1))
	case wl.KeyLeft:
		a.repaintMenuIf(view.Step(-1, 0))
	case wl.KeyRight:
		a.repaintMenuIf(view.Step(1, 0))
	case wl.KeyEnter:
		a.activateMenu()
	case wl.KeyEscape:
		a.closeMenu()
	}
}

// activateMenu starts the entry's action only once the popup and its grab have gone.
func (a *app) activateMenu() {
	command, chosen := a.menu.view.Activate()
	if !chosen {
		a.repaintMenuIf(true)
		return
	}
	a.menu.then = func() { a.choose(command) }
	a.closeMenu()
}

func (a *app) repaintMenuIf(changed bool) {
	if changed {
		a.display.RepaintMenu()
	}
}
