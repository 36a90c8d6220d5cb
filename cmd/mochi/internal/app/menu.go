package app

import (
	"slices"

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
)

// listedPack is a pack as the menu shows it.
type listedPack struct {
	assets.Entry
	portrait *render.Picture
}

func listPacks(library *assets.Library) []listedPack {
	var packs []listedPack
	for _, entry := range library.List() {
		packs = append(packs, listedPack{Entry: entry, portrait: library.Portrait(entry.ID)})
	}
	return packs
}

// drawable gives the name, or the id if the popup's font lacks that script.
func drawable(name, id string) string {
	if name == "" || !render.CanDraw(name) {
		return id
	}
	return name
}

// buildMenu gives one companion's menu, or with no id the tray's, for everyone.
func (a *app) buildMenu(id string, packs []listedPack) menuModel {
	menu := menuModel{Title: "Mochi"}
	ids, _ := a.addressed(id) // with nobody out, the entries for them are left out
	if len(ids) == 1 {
		pack := a.companions[ids[0]].pack
		menu.Title = drawable(pack.Name, ids[0])
		if pack.Species.Bond && a.config.Bond {
			menu.Marks, menu.MaxMarks = a.world.Companion(ids[0]).Status().Bond, species.MaxBond
		}
	}
	fromTray := id == ""
	if len(ids) > 0 {
		menu.Items = append(a.companionItems(id, ids, fromTray), separator)
	}
	menu.Items = append(menu.Items, a.gallery(packs, fromTray), separator)
	if fromTray {
		visibility := menuItem{Label: "Hide", Symbol: render.SymbolHide, Action: behavior.Command{Verb: behavior.Hide}}
		if a.hidden {
			visibility = menuItem{Label: "Show", Action: behavior.Command{Verb: behavior.Show}}
		}
		menu.Items = append(menu.Items, visibility)
	}
	menu.Items = append(menu.Items, menuItem{Label: "Quit", Symbol: render.SymbolQuit, Action: behavior.Command{Verb: behavior.Quit}})
	return menu
}

// trayMenu is for a bar that draws the menu itself, and so has submenus and every script.
func (a *app) trayMenu(packs []listedPack) menuModel {
	menu := a.buildMenu("", packs)
	at := slices.IndexFunc(menu.Items, func(item menuItem) bool { return item.Kind == render.Gallery })
	for i, pack := range packs {
		if pack.Name != "" {
			menu.Items[at].Children[i].Label = pack.Name
		}
	}
	if out := a.world.Out(); len(out) > 1 {
		for i, id := range out {
			own := menuItem{Kind: render.Submenu, Label: a.companions[id].pack.Name, Children: a.companionItems(id, out[i:i+1], true)}
			menu.Items = slices.Insert(menu.Items, at+i, own)
		}
	}
	return menu
}

// companionItems gives the entries that act on the companions ids, addressed as target.
func (a *app) companionItems(target string, ids []string, fromTray bool) []menuItem {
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

	sizes := menuItem{Kind: render.Choice, Label: "Size", Symbol: render.SymbolSize}
	for _, choice := range menuSizes {
		sizes.Children = append(sizes.Children, menuItem{
			Label:   choice.label,
			Checked: all(func(s behavior.Status) bool { return s.Size == choice.size }),
			Action:  behavior.Command{Verb: behavior.Resize, ID: target, Size: choice.size},
		})
	}
	items = append(items, separator, sizes,
		check("Stay put", render.SymbolStayPut, behavior.OptionStayPut),
		check("Gravity", render.SymbolGravity, behavior.OptionGravity))
	if fromTray { // from its own menu, this would shut the way back
		items = append(items, check("Click-through", render.SymbolClickThrough, behavior.OptionClickThrough))
	}
	return append(items, do("Reset position", render.SymbolReset, behavior.ActReset))
}

func (a *app) gallery(packs []listedPack, fromTray bool) menuItem {
	gallery := menuItem{Kind: render.Gallery, Label: "Companions", Symbol: render.SymbolCompanions}
	// Without a tray, dismissing the last one would leave nothing to click on: it emotes instead.
	last := !fromTray && len(a.world.Out()) == 1
	for _, pack := range packs {
		item := menuItem{
			Kind:    render.Check,
			Label:   drawable(pack.Name, pack.ID),
			Picture: pack.portrait,
			Action:  behavior.Command{Verb: behavior.Summon, ID: pack.ID},
		}
		if a.world.Companion(pack.ID) != nil {
			item.Checked, item.Action.Verb = true, behavior.Dismiss
			if last {
				item.Action.Verb, item.Action.Name = behavior.Do, behavior.ActEmote
			}
		}
		gallery.Children = append(gallery.Children, item)
	}
	return gallery
}
