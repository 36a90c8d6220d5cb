package app

import (
	"slices"
	"strings"

	"mochi/assets"
	"mochi/behavior"
	"mochi/behavior/species"
	"mochi/render"
)

type (
	menuModel = render.Menu[behavior.Command]
	menuItem  = render.Item[behavior.Command]
)

var (
	separator = menuItem{Kind: render.Separator}
	// Whole multiples of the built-in canvas, so that each is a different size at any scale.
	menuSizes = [...]struct {
		label string
		size  int
	}{{"S", 64}, {"M", 128}, {"L", 192}, {"XL", 256}}
	menuPlaces = [...]struct{ label, goal string }{{"Floor", behavior.GoFloor}, {"Top", behavior.GoCeiling}, {"Bar", behavior.GoBar}}
)

// buildMenu gives one companion's menu, or with no id the tray's, for everyone.
func (a *app) buildMenu(id string, cards []assets.Card) menuModel {
	menu := menuModel{Title: "Mochi", Items: a.workItems()}
	ids, _ := a.addressed(id) // with nobody out, the entries for them are left out
	if len(ids) == 1 {
		pack := a.companions[ids[0]].pack
		menu.Title = pack.Name
		if pack.Species.Bond && a.config.Bond {
			menu.Marks, menu.MaxMarks = a.world.Companion(ids[0]).Status().Bond, species.MaxBond
		}
	}
	// A companion who is hidden or lets clicks through has no menu, so it takes a tray to undo that.
	wayBack := id == "" || a.tray.Shown()
	if len(ids) > 0 {
		menu.Items = append(append(menu.Items, a.companionItems(id, ids, wayBack)...), separator)
	}
	ball := menuItem{Kind: render.Check, Label: "Ball", Symbol: render.SymbolBall, Checked: a.world.HasBall(), Action: behavior.Command{Verb: behavior.Ball, Switch: behavior.Flip}}
	menu.Items = append(menu.Items, ball, a.soundItem(), a.gallery(id, cards), separator)
	if a.hidden {
		menu.Items = append(menu.Items, menuItem{Label: "Show", Action: behavior.Command{Verb: behavior.Show}})
	} else if wayBack {
		menu.Items = append(menu.Items, menuItem{Label: "Hide", Symbol: render.SymbolHide, Action: behavior.Command{Verb: behavior.Hide}})
	}
	menu.Items = append(menu.Items, menuItem{Label: "Quit", Symbol: render.SymbolQuit, Action: behavior.Command{Verb: behavior.Quit}})
	return menu
}

// trayMenu is for a bar that draws the menu itself. With several out, each has a submenu.
func (a *app) trayMenu(cards []assets.Card) menuModel {
	menu := a.buildMenu("", cards)
	if out := a.world.Out(); len(out) > 1 {
		own := make([]menuItem, len(out))
		for i, id := range out {
			pack := a.companions[id].pack
			label := pack.Name + strings.Replace(strings.TrimPrefix(id, pack.Species.ID), ":", " ", 1)
			own[i] = menuItem{Kind: render.Submenu, Label: label, Children: a.companionItems(id, out[i:i+1], true)}
		}
		menu.Items = slices.Insert(menu.Items, slices.IndexFunc(menu.Items, isGallery), own...)
	}
	return menu
}

func isGallery(item menuItem) bool { return item.Kind == render.Gallery }

// companionItems gives the entries that act on the companions ids, addressed as target.
func (a *app) companionItems(target string, ids []string, wayBack bool) []menuItem {
	all := func(holds func(behavior.Status) bool) bool {
		return !slices.ContainsFunc(ids, func(id string) bool { return !holds(a.world.Companion(id).Status()) })
	}
	do := func(label string, symbol render.Symbol, act string) menuItem {
		return menuItem{Label: label, Symbol: symbol, Action: behavior.Command{Verb: behavior.Do, ID: target, Name: act}}
	}
	check := func(label string, symbol render.Symbol, option string) menuItem {
		return menuItem{
			Kind: render.Check, Label: label, Symbol: symbol, Checked: a.anyHas(ids, option),
			Action: behavior.Command{Verb: behavior.Set, ID: target, Name: option, Switch: behavior.Flip},
		}
	}

	rest := do("Sleep", render.SymbolSleep, behavior.ActSleep)
	if all(sleeps) {
		rest = do("Wake", render.SymbolWake, behavior.ActWake)
	}
	items := []menuItem{do("Walk", render.SymbolWalk, behavior.ActWalk), rest, do("Emote", render.SymbolEmote, behavior.ActEmote)}
	if !all(func(s behavior.Status) bool { return a.companions[s.ID].pack.Species.Clips[species.ClipTyping] == nil }) {
		items = append(items, do("Computer", render.SymbolComputer, behavior.ActComputer))
	}
	if routines := a.routines(ids); len(routines) > 0 {
		list := menuItem{Kind: render.Submenu, Label: "Routines", Symbol: render.SymbolRoutines}
		for _, name := range routines {
			list.Children = append(list.Children, menuItem{Label: name, Action: behavior.Command{Verb: behavior.Play, ID: target, Name: name}})
		}
		items = append(items, list)
	}

	sizes := menuItem{Kind: render.Choice, Label: "Size", Symbol: render.SymbolSize}
	for _, choice := range menuSizes {
		sizes.Children = append(sizes.Children, menuItem{
			Label:   choice.label,
			Checked: all(func(s behavior.Status) bool { return s.Size == choice.size }),
			Action:  behavior.Command{Verb: behavior.Resize, ID: target, Size: choice.size},
		})
	}
	places := menuItem{Kind: render.Choice, Label: "Go to", Symbol: render.SymbolGo}
	for _, place := range menuPlaces {
		places.Children = append(places.Children, menuItem{
			Label:    place.label,
			Checked:  all(func(s behavior.Status) bool { return s.On == place.goal }),
			Disabled: !all(func(s behavior.Status) bool { return a.world.Companion(s.ID).CanGo(place.goal) }),
			Action:   behavior.Command{Verb: behavior.Go, ID: target, Name: place.goal},
		})
	}
	items = append(items, separator, places, sizes,
		check("Stay put", render.SymbolStayPut, behavior.OptionStayPut),
		check("Gravity", render.SymbolGravity, behavior.OptionGravity))
	if wayBack {
		items = append(items, check("Click-through", render.SymbolClickThrough, behavior.OptionClickThrough))
	}
	return append(items, do("Reset position", render.SymbolReset, behavior.ActReset))
}

// routines lists those that are not hidden, if the companions are of one kind.
func (a *app) routines(ids []string) []string {
	pack := a.companions[ids[0]].pack
	if slices.ContainsFunc(ids, func(id string) bool { return a.companions[id].pack != pack }) {
		return nil
	}
	return pack.Species.Routines.Visible()
}

// gallery has an entry for each card, in their order, in the menu of owner.
func (a *app) gallery(owner string, cards []assets.Card) menuItem {
	gallery := menuItem{Kind: render.Gallery, Label: "Companions", Symbol: render.SymbolCompanions, Children: make([]menuItem, len(cards))}
	for i, card := range cards {
		item := menuItem{Kind: render.Check, Label: card.Name, Picture: card.Portrait, Action: behavior.Command{Verb: behavior.Summon, ID: card.ID}}
		if pack := a.packs[card.ID]; pack != nil {
			item.Label, item.Picture = pack.Name, pack.Portrait
			if kind := a.ofKind(card.ID); len(kind) > 0 {
				item.Checked, item.Action = true, a.dismissal(owner, card.ID, kind)
			}
		}
		gallery.Children[i] = item
	}
	return gallery
}

// dismissal is what unticking a kind does in the menu of owner.
func (a *app) dismissal(owner, pack string, kind []string) behavior.Command {
	switch {
	case owner != "" && len(a.world.Out()) == 1:
		// Dismissing the last one would leave nothing to click on.
		return behavior.Command{Verb: behavior.Do, ID: owner, Name: behavior.ActEmote}
	case slices.Contains(kind, owner):
		return behavior.Command{Verb: behavior.Dismiss, ID: owner}
	case len(kind) == 1:
		return behavior.Command{Verb: behavior.Dismiss, ID: kind[0]}
	}
	return behavior.Command{Verb: behavior.Dismiss, ID: pack + allOfAKind}
}
