package render

import "slices"

// none is the highlight when no part has it.
const none = -1

// MenuView is an open Menu: its layout, pages and highlight. Its glyphs and
// portraits belong to it, so a closed menu holds no memory.
type MenuView[A comparable] struct {
	menu        Menu[A]
	scale       Scale
	pixel       Device // the side of an art pixel, as on a creature of the default size
	logicalSize Point[Logical]
	layout
	look

	highlight int   // an index into parts, or none
	pages     []int // for each item, the page that it shows
	scrolled  Device
	pointer   Point[Device]
	pointing  bool // the pointer, not a key, moved the highlight last
}

// NewMenuView lays out m, which must not change afterwards. A maxHeight of 0
// sets no limit; one too low for the header and a row is exceeded.
func NewMenuView[A comparable](m Menu[A], theme Theme, scale Scale, maxHeight Logical) *MenuView[A] {
	v := &MenuView[A]{
		menu: m, scale: scale, pixel: max(1, scale.ToDevice(2)), look: newLook(theme, scale),
		highlight: none, pages: make([]int, len(m.Items)),
	}
	v.arrange(maxHeight)
	return v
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

// Activate chooses the highlighted item. If an arrow of the menu's own is
// highlighted, it turns the page or scrolls instead: paint again.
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
	default:
		return v.itemOf(p).Action, true
	}
	return action, false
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
	case scroller:
		return p.child < 0 && v.scrolled > 0 || p.child > 0 && v.scrolled < v.overflow
	}
	return !v.menu.Items[p.item].Disabled && !v.itemOf(p).Disabled
}
