package app

import (
	"mochi/assets"
	"mochi/cmd/mochi/internal/loop"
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
