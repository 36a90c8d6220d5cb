package app

import (
	"mochi/assets"
	"mochi/cmd/mochi/internal/loop"
	"mochi/render"
)

// maxTrayCards is how many packs the tray's menu has names and portraits for. A bar
// fetches all of that menu whether or not it is opened, so with more it gets just the ids.
const maxTrayCards = 32

// catalog reads what the menus show of the installed packs. A list never waits behind a portrait.
type catalog struct{ lister, portraits *loop.Worker }

func newCatalog(l *loop.Loop) catalog { return catalog{l.NewWorker(), l.NewWorker()} }

// trayCards gives the packs as far as they are known, and has the rest follow. It must not run on the loop.
func (a *app) trayCards() []assets.Card {
	cards := a.library.Cards()
	if len(cards) > maxTrayCards {
		return cards
	}
	a.catalog.portraits.Do(func() func() {
		var changed func()
		for _, card := range cards {
			if a.library.Card(card.ID) != card {
				changed = a.tray.MenuChanged
			}
		}
		return changed
	})
	return cards
}

// fillGallery has the packs on the popup's present page read. One at a time, so
// that a page which has been turned costs nothing more.
func (a *app) fillGallery() {
	menu := a.menu
	if menu == nil || menu.closing || menu.reading {
		return
	}
	for _, item := range menu.view.Shown() {
		id, unread := menu.unread[item]
		if !unread {
			continue
		}
		delete(menu.unread, item)
		menu.reading = true
		a.catalog.portraits.Do(func() func() {
			card := a.library.Card(id)
			font := fontFor(card.Name)
			return func() {
				if menu.reading = false; a.menu != menu {
					return
				}
				label := drawable(card.Name, font, id)
				changed := item.Label != label || item.Picture != card.Portrait
				item.Label, item.Font, item.Picture = label, font, card.Portrait
				a.repaintMenuIf(changed)
				a.fillGallery()
			}
		})
		return
	}
}

// fontFor gives nil if the popup's own font will do, or none does. It must not run on the loop.
func fontFor(text string) *render.Font {
	if text == "" || render.CanDraw(text) {
		return nil
	}
	return render.FontFor(text)
}

// drawable gives the name, or the id if no font has that script.
func drawable(name string, font *render.Font, id string) string {
	if font == nil && !render.CanDraw(name) {
		return id
	}
	return name
}
