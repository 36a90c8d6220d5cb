package render

import (
	"cmp"
	"slices"
)

// Step takes an arrow key. Up and down go from row to row, and round from the
// last to the first. Left and right go along a Choice, or through a Gallery
// and its pages. Right also enters a Submenu, and left leaves it.
func (v *MenuView[A]) Step(dx, dy int) (changed bool) {
	highlight, scrolled, above := v.highlight, v.scrolled, v.above
	switch {
	case dy != 0:
		v.stepRow(cmp.Compare(dy, 0))
	case dx < 0 && v.above != nil:
		v.pointing = false
		v.leaveSubmenu()
	case dx != 0 && v.highlight != none:
		v.stepAlong(cmp.Compare(dx, 0))
	}
	if v.highlight != none && !v.parts[v.highlight].fixed() {
		v.pointing = false
		v.reveal(v.parts[v.highlight])
	}
	return v.highlight != highlight || v.scrolled != scrolled || v.above != above
}

// takesKeys leaves out the menu's own arrows: keys turn pages and scroll by themselves.
func (v *MenuView[A]) takesKeys(p part) bool {
	return p.role != pager && !p.fixed() && v.enabled(p)
}

func (v *MenuView[A]) stepRow(direction int) {
	from := part{area: box(0, -1, 0, -1)}
	if v.highlight != none && !v.parts[v.highlight].fixed() {
		from = v.parts[v.highlight]
	}
	// Rows behind come after all the rows ahead.
	around := v.size.Y + v.overflow + 1
	var best [2]Device
	for i, p := range v.parts {
		if !v.takesKeys(p) || v.onAnotherPage(p) {
			continue
		}
		cost := [2]Device{(p.area.Min.Y - from.area.Min.Y) * Device(direction), v.sidewaysCost(from, p)}
		if cost[0] <= 0 {
			cost[0] += around
		}
		if best[0] == 0 || slices.Compare(cost[:], best[:]) < 0 {
			v.highlight, best = i, cost
		}
	}
}

// sidewaysCost is least for the part of a row to land on: the segment that is
// chosen, or the tile in the same column.
func (v *MenuView[A]) sidewaysCost(from, to part) Device {
	switch {
	case to.role == segment && v.itemOf(to).Checked:
		return 0
	case to.role == tile && from.role == tile:
		return max(to.area.Min.X-from.area.Min.X, from.area.Min.X-to.area.Min.X)
	}
	return to.area.Min.X
}

func (v *MenuView[A]) stepAlong(direction int) {
	from := v.parts[v.highlight]
	if from.role == entry && v.itemOf(from).Kind == Submenu && direction > 0 {
		v.pointing = false
		v.enterSubmenu(v.itemOf(from))
	}
	if from.role != segment && from.role != tile {
		return
	}
	first, count := v.highlight-from.child, len(v.menu.Items[from.item].Children)
	for n := 1; n < count; n++ {
		child := from.child + n*direction
		if from.role == tile {
			child = (child + count) % count
		} else if child < 0 || child >= count {
			return
		}
		if v.takesKeys(v.parts[first+child]) {
			v.highlight = first + child
			return
		}
	}
}

// reveal turns to p's page and scrolls no further than needed to show it.
func (v *MenuView[A]) reveal(p part) {
	if p.role == tile {
		v.pages[p.item] = v.page(p)
	}
	v.scrollTo(min(max(v.scrolled, p.area.Max.Y-v.window.Max.Y), p.area.Min.Y-v.window.Min.Y))
}
