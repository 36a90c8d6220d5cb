package app

import (
	"strings"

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

	unread  map[*menuItem]string // the gallery's entries whose packs have not been read for it
	reading bool
}

// openMenu opens the menu of one companion, or with no id the tray's.
func (a *app) openMenu(id string, at wl.Point) {
	var ownWords string // which may be in any script
	if ids, _ := a.addressed(id); len(ids) > 0 {
		ownWords = a.companions[ids[0]].pack.Name + strings.Join(a.routines(ids), "")
	}
	for _, item := range a.workItems() {
		ownWords += item.Label
	}
	a.catalog.lister.Do(func() func() {
		cards, font := a.library.Cards(), fontFor(ownWords)
		return func() { a.showMenu(id, at, cards, font) }
	})
}

func (a *app) showMenu(id string, at wl.Point, cards []assets.Card, font *render.Font) {
	if a.menu != nil {
		a.closeMenu()
		if a.menu != nil {
			a.menu.then = func() { a.showMenu(id, at, cards, font) }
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
	cards = a.outFirst(cards)
	model := a.buildMenu(id, cards)
	if ids, _ := a.addressed(id); len(ids) == 1 {
		model.Title = drawable(model.Title, font, ids[0])
	}
	unread := a.applyFont(&model, cards, font)
	a.menu = &openMenu{view: render.NewMenuView(model, a.theme(), output.Scale, output.Bounds.Size().Y), unread: unread}
	a.world.MenuOpened(id)
	a.display.OpenMenu(at, id, a.menu.view)
	a.fillGallery()
}

// outFirst spares the user a search through the pages for somebody to dismiss.
// On a single page each pack keeps its spot.
func (a *app) outFirst(cards []assets.Card) []assets.Card {
	if len(cards) <= render.GalleryPage {
		return cards
	}
	var out, in []assets.Card
	for _, card := range cards {
		if a.packs[card.ID] != nil && len(a.ofKind(card.ID)) > 0 {
			out = append(out, card)
		} else {
			in = append(in, card)
		}
	}
	return append(out, in...)
}

// applyFont gives the font to the words of a companion's pack and the names of work, and tells which of the gallery's entries are still to be read.
func (a *app) applyFont(model *menuModel, cards []assets.Card, font *render.Font) (unread map[*menuItem]string) {
	model.TitleFont = font
	unread = make(map[*menuItem]string, len(cards))
	for row, item := range model.Items {
		if item.Action.Verb == visitWork {
			model.Items[row].Font = font
		}
		for i := range item.Children {
			child := &item.Children[i]
			if !isGallery(item) {
				child.Font = font
				continue
			}
			id := cards[i].ID
			if label := drawable(child.Label, nil, id); label != child.Label || a.packs[id] == nil {
				child.Label, unread[child] = label, id
			}
		}
	}
	return unread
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
		a.fillGallery()
	}
}
