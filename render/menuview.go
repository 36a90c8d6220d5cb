package render

import "slices"

// none is the highlight when no part has it.
const none = -1

// MenuView is an open Menu. Its glyphs and portraits belong to it, so a closed
// menu holds no memory.
type MenuView[A comparable] struct {
	scale       Scale
	pixel       Device // the side of an art pixel, as on a creature of the default size
	logicalSize Point[Logical]
	look
	level[A]

	pointer  Point[Device]
	pointing bool // the pointer, not a key, moved the highlight last
}

// level is the Menu itself or one Submenu, as the user has left it.
type level[A comparable] struct {
	menu  Menu[A]
	above *level[A]
	layout
	highlight int   // an index into parts, or none
	pages     []int // for each item, the page that it shows
	scrolled  Device
}

// NewMenuView lays out m. Afterwards only the Label, Font and Picture of its items
// may change, and they show at the next Paint. A maxHeight of 0 sets no limit;
// one too low for the header and a row is exceeded.
func NewMenuView[A comparable](m Menu[A], theme Theme, scale Scale, maxHeight Logical) *MenuView[A] {
	v := &MenuView[A]{
		scale: scale, pixel: max(1, scale.ToDevice(2)), look: newLook(theme, scale),
		level: level[A]{menu: m, highlight: none, pages: make([]int, len(m.Items))},
	}
	v.arrange(maxHeight)
	return v
}

// Shown gives the children on the present page of each Gallery. Only they need
// a Picture, so the cost of a menu does not grow with its pages.
func (v *MenuView[A]) Shown() (items []*Item[A]) {
	for _, p := range v.parts {
		if p.role == tile && !v.onAnotherPage(p) {
			items = append(items, v.itemOf(p))
		}
	}
	return items
}

// Size never changes, and is a whole number of device pixels.
func (v *MenuView[A]) Size() Point[Logical] { return v.logicalSize }

// Hover highlights what is under p, or nothing.
func (v *MenuView[A]) Hover(p Point[Logical]) (changed bool) {
	before := v.highlight
	v.pointer, v.pointing = v.scale.PointToDevice(p), true
	v.followPointer()
	return v.highlight != before
}

// Scroll takes the wheel, positive for down. It scrolls a menu that does not
// fit, and otherwise turns a Gallery's pages.
func (v *MenuView[A]) Scroll(notches int) (changed bool) {
	if v.overflow > 0 {
		changed = v.scrollTo(v.scrolled + Device(notches)*v.scale.ToDevice(rowHeight))
	} else if i := slices.IndexFunc(v.parts, func(p part) bool { return p.role == pager }); i >= 0 {
		item := v.parts[i].item
		_, _, pages := v.grid(item)
		page := min(max(v.pages[item]+notches, 0), pages-1)
		changed, v.pages[item] = page != v.pages[item], page
	}
	if changed {
		v.followPointer()
	}
	return changed
}

// Activate chooses the highlighted item. If that is a Submenu or an arrow of
// the menu's own, it only changes what is shown: paint again.
func (v *MenuView[A]) Activate() (action A, chosen bool) {
	if v.highlight == none {
		return action, false
	}
	switch p := v.parts[v.highlight]; p.role {
	case pager:
		v.turnPage(p.item, p.child)
	case scroller:
		v.scrollTo(v.scrolled + Device(p.child)*v.window.Size().Y*2/3)
		v.followPointer()
	case wayBack:
		v.leaveSubmenu()
	default:
		item := v.itemOf(p)
		if item.Kind != Submenu {
			return item.Action, true
		}
		v.enterSubmenu(item)
	}
	return action, false
}

func (v *MenuView[A]) enterSubmenu(item *Item[A]) {
	v.above = new(v.level)
	v.menu = Menu[A]{Title: item.Label, TitleFont: item.Font, Items: item.Children}
	v.highlight, v.pages, v.scrolled = none, make([]int, len(item.Children)), 0
	v.arrangeSubmenu()
	// The entry that now lies under the pointer waits for it to move, or a double click would choose it.
	if !v.pointing {
		v.Step(0, 1)
	}
}

func (v *MenuView[A]) leaveSubmenu() {
	v.level = *v.above
	v.followPointer()
}

func (v *MenuView[A]) followPointer() {
	if !v.pointing {
		if v.highlight != none {
			if _, visible := v.place(v.parts[v.highlight]); visible.Empty() {
				v.highlight = none
			}
		}
		return
	}
	v.highlight = slices.IndexFunc(v.parts, func(p part) bool {
		_, visible := v.place(p)
		return visible.Contains(v.pointer) && v.enabled(p)
	})
}

func (v *MenuView[A]) scrollTo(offset Device) (changed bool) {
	before := v.scrolled
	v.scrolled = min(max(offset, 0), v.overflow)
	return v.scrolled != before
}

// turnPage goes on from the last page to the first, and back.
func (v *MenuView[A]) turnPage(item, direction int) {
	_, _, pages := v.grid(item)
	v.pages[item] = (v.pages[item] + direction + pages) % pages
}

func (v *MenuView[A]) itemOf(p part) *Item[A] {
	item := &v.menu.Items[p.item]
	if p.role == segment || p.role == tile {
		return &item.Children[p.child]
	}
	return item
}

// enabled reports whether p can take the highlight.
func (v *MenuView[A]) enabled(p part) bool {
	switch p.role {
	case heading, rule:
		return false
	case wayBack:
		return true
	case scroller:
		return p.child < 0 && v.scrolled > 0 || p.child > 0 && v.scrolled < v.overflow
	}
	return !v.menu.Items[p.item].Disabled && !v.itemOf(p).Disabled
}
