package tray

import (
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"

	"mochi/assets/plain"
	"mochi/behavior"
	"mochi/render"
)

const (
	rootID   = 0
	maxLabel = 80 // characters
)

type item = render.Item[behavior.Command]

// look is how an entry appears.
type look struct {
	label     string
	toggle    string // "checkmark", "radio" or ""
	checked   bool
	disabled  bool
	separator bool
	submenu   bool
	picture   *render.Picture
}

// entry is one item in dbusmenu's terms.
type entry struct {
	look
	children []int32
}

// identity is what makes an entry the same one from menu to menu: its action, or
// for one that has none its place and label.
type identity struct {
	action behavior.Command
	parent int32
	label  string
	twin   int // tells apart entries that are otherwise the same
}

// numbering gives each identity one id for good. A click on a menu that has since
// changed thus still does what its entry said.
type numbering struct {
	known []identity // an id is the position here plus one
}

func (n *numbering) id(who identity) int32 {
	i := slices.Index(n.known, who)
	if i < 0 {
		i = len(n.known)
		n.known = append(n.known, who)
	}
	return int32(i + 1)
}

func (n *numbering) action(id int32) (action behavior.Command, ok bool) {
	if id > rootID && int(id) <= len(n.known) {
		action = n.known[id-1].action
	}
	return action, action != behavior.Command{}
}

// flatten turns the model into entries by id.
func (n *numbering) flatten(model render.Menu[behavior.Command]) map[int32]*entry {
	items := model.Items
	if model.MaxMarks > 0 {
		filled := min(max(model.Marks, 0), model.MaxMarks)
		header := model.Title + " " + strings.Repeat("●", filled) + strings.Repeat("○", model.MaxMarks-filled)
		items = append([]item{{Label: header, Disabled: true}, {Kind: render.Separator}}, items...)
	}
	entries := map[int32]*entry{rootID: {look: look{submenu: true}}}
	n.add(entries, rootID, item{Kind: render.Submenu, Children: items})
	return entries
}

func (n *numbering) add(entries map[int32]*entry, parentID int32, parent item) {
	for _, child := range parent.Children {
		e := &entry{look: lookOf(child, parent.Kind)}
		e.disabled = e.disabled || entries[parentID].disabled
		who := identity{action: child.Action}
		if e.submenu || e.separator || child.Action == (behavior.Command{}) {
			who = identity{parent: parentID, label: child.Label}
		}
		for entries[n.id(who)] != nil {
			who.twin++
		}
		id := n.id(who)
		entries[id] = e
		entries[parentID].children = append(entries[parentID].children, id)
		n.add(entries, id, child)
	}
}

func lookOf(it item, parent render.ItemKind) look {
	l := look{label: label(it.Label), checked: it.Checked, disabled: it.Disabled, picture: it.Picture}
	switch {
	case it.Kind == render.Separator:
		return look{separator: true}
	case len(it.Children) > 0:
		l.submenu = true
	case it.Kind == render.Choice || it.Kind == render.Gallery || it.Kind == render.Submenu:
		l.disabled = true // there is nothing to open
	case parent == render.Choice:
		l.toggle = "radio"
	case parent == render.Gallery || it.Kind == render.Check:
		l.toggle = "checkmark"
	}
	return l
}

// label keeps text plain: on one line, and with no underscore taken for a mnemonic.
func label(text string) string {
	return strings.ReplaceAll(plain.Line(text, maxLabel), "_", "__")
}

// properties returns those of the wanted properties that the entry has. Wanting
// none means all.
func (l look) properties(wanted []string) map[string]dbus.Variant {
	all := map[string]dbus.Variant{}
	wants := func(name string) bool { return len(wanted) == 0 || slices.Contains(wanted, name) }
	set := func(name string, value any) {
		if wants(name) {
			all[name] = dbus.MakeVariant(value)
		}
	}
	if l.separator {
		set("type", "separator")
		return all
	}
	set("label", l.label)
	set("enabled", !l.disabled)
	if l.submenu {
		set("children-display", "submenu")
	}
	if l.toggle != "" {
		state := int32(0)
		if l.checked {
			state = 1
		}
		set("toggle-type", l.toggle)
		set("toggle-state", state)
	}
	if l.picture != nil && wants("icon-data") {
		set("icon-data", portrait(l.picture))
	}
	return all
}
