package app

import (
	"fmt"
	"slices"
	"testing"

	"mochi/behavior"
	"mochi/wl"
)

func TestTheMenuReadsOnlyItsPageAndReachesEveryPack(t *testing.T) {
	h := newHome(t, "pets = ['block', 'pack20']")
	for i := range 30 {
		h.install(fmt.Sprintf("pack%02d", i), blue)
	}
	r := h.start(Options{})
	r.until("a picture", func(a *app) bool { return len(a.shown) == 2 })
	r.app.loop.Call(func() { r.app.openMenu("block", wl.Point{X: 100, Y: 100}) })
	pageIsRead := func(a *app) bool {
		return a.menu != nil && !slices.ContainsFunc(a.menu.view.Shown(), func(item *menuItem) bool { return item.Picture == nil })
	}
	r.until("the first page", pageIsRead)
	if second := ask(r, func(a *app) menuItem { return *a.menu.view.Shown()[1] }); second.Action.ID != "pack20" || !second.Checked {
		t.Errorf("those who are out do not come first: the second is %+v", second.Action)
	}
	read := 0
	for _, card := range r.app.library.Cards() {
		if card.Portrait != nil {
			read++
		}
	}
	if page := ask(r, func(a *app) int { return len(a.menu.view.Shown()) }); read > page {
		t.Errorf("%d packs were read for a page of %d", read, page)
	}

	r.until("the last pack", func(a *app) bool {
		input{a}.Pointer(wl.PointerEvent{InMenu: true, Kind: wl.Wheel, Notches: 1})
		return slices.ContainsFunc(a.menu.view.Shown(), func(item *menuItem) bool { return item.Action == summon("pack29") })
	})
	r.until("the last page", pageIsRead)
}

func TestOnlyAMenuWithAWayBackOffersHideAndClickThrough(t *testing.T) {
	r := newHome(t, "pets = ['block']").start(Options{})
	for id, want := range map[string]bool{"block": false, "": true} {
		items := ask(r, func(a *app) []menuItem { return a.buildMenu(id, nil).Items })
		for _, label := range []string{"Hide", "Click-through"} {
			if got := slices.ContainsFunc(items, func(item menuItem) bool { return item.Label == label }); got != want {
				t.Errorf("with no tray, the menu of %q has %s: %v", id, label, got)
			}
		}
	}
}

func TestTheMenuListsRoutinesThatAreNotHidden(t *testing.T) {
	h := newHome(t, "pets = ['block']")
	h.write("packs/block/routines.toml", `routines = [
		{ name = "Sit", steps = [{ stay = "idle", for = 1 }] },
		{ name = "Secret", hidden = true, steps = [{ stay = "idle", for = 1 }] },
	]`)
	items := ask(h.start(Options{}), func(a *app) []menuItem { return a.buildMenu("block", nil).Items })
	list := slices.IndexFunc(items, func(item menuItem) bool { return item.Label == "Routines" })
	want := behavior.Command{Verb: behavior.Play, ID: "block", Name: "Sit"}
	if list < 0 || len(items[list].Children) != 1 || items[list].Children[0].Action != want {
		t.Errorf("the menu is %+v", items)
	}
}
