package render

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// sampleMenu's actions are its labels.
func sampleMenu(companions int) Menu[string] {
	item := func(kind ItemKind, label string, symbol Symbol, children ...Item[string]) Item[string] {
		checked := slices.Contains([]string{"M", "Stay put", "Mochi"}, label)
		return Item[string]{Kind: kind, Label: label, Action: label, Symbol: symbol, Checked: checked, Disabled: label == "Computer", Children: children}
	}
	child := func(label string) Item[string] { return item(Check, label, NoSymbol) }
	names := []string{"Mochi", "Ember", "Crème brûlée with a long name", "Кошка"}
	pictures := []*Picture{blob(64, dough, false), blob(128, mantle, true), nil}
	var gallery []Item[string]
	for i := range companions {
		names = append(names, fmt.Sprint("pet ", len(names)))
		gallery = append(gallery, child(names[i]))
		gallery[i].Picture = pictures[i%len(pictures)]
	}
	return Menu[string]{Title: "Mochi", Marks: 3, MaxMarks: 5, Items: []Item[string]{
		item(Button, "Walk", SymbolWalk), item(Button, "Sleep", SymbolSleep),
		item(Button, "Emote", SymbolEmote), item(Button, "Computer", SymbolComputer),
		{Kind: Separator},
		item(Choice, "Size", SymbolSize, child("S"), child("M"), child("L"), child("XL")),
		item(Check, "Stay put", SymbolStayPut), item(Check, "Gravity", SymbolGravity),
		item(Button, "Reset position", SymbolReset),
		{Kind: Separator},
		item(Gallery, "Companions", SymbolCompanions, gallery...),
		{Kind: Separator},
		item(Button, "Quit", SymbolQuit),
	}}
}

func withRoutines(m Menu[string], count int) Menu[string] {
	m.Items[0] = Item[string]{Kind: Submenu, Label: "Routines", Symbol: SymbolRoutines}
	for i := range count {
		m.Items[0].Children = append(m.Items[0].Children, Item[string]{Label: fmt.Sprint("Routine ", i), Action: fmt.Sprint(i)})
	}
	return m
}

// press takes keys as letters: up, down, left and right.
func press(v *MenuView[string], keys string) {
	for _, key := range keys {
		step := map[rune][2]int{'u': {0, -1}, 'd': {0, 1}, 'l': {-1, 0}, 'r': {1, 0}}[key]
		v.Step(step[0], step[1])
	}
}

func painted(v *MenuView[string]) Target {
	dst := newTarget(v.scale.PointToDevice(v.Size()))
	v.Paint(dst)
	return dst
}

// pointAt hovers over the middle of the arrow with that role and direction.
func pointAt(v *MenuView[string], role role, direction int) {
	area, _ := v.place(v.parts[slices.IndexFunc(v.parts, func(p part) bool { return p.role == role && p.child == direction })])
	middle := centred(area, Point[Device]{}).Min
	v.Hover(Point[Logical]{v.scale.Cover(middle.X), v.scale.Cover(middle.Y)})
}

// clickable gives the items that a pointer can choose now, in reading order.
func clickable(v *MenuView[string]) (actions []string) {
	for y := Logical(0); y < v.Size().Y; y += 6 {
		for x := Logical(0); x < v.Size().X; x += 12 {
			v.Hover(Point[Logical]{x, y})
			if v.highlight == none || !v.takesKeys(v.parts[v.highlight]) {
				continue
			}
			if action := v.itemOf(v.parts[v.highlight]).Action; action != "" && !slices.Contains(actions, action) {
				actions = append(actions, action)
			}
		}
	}
	return actions
}

func TestKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"": "", "r": "", "d": "Walk", "dr": "Walk", "u": "Quit", "ud": "Walk", "du": "Quit",
		"dddd": "M", "ddddu": "Emote", "ddddr": "L", "ddddrrrr": "XL", "ddddlll": "S", "ddddrd": "Stay put",
		"dddddddd": "Mochi", "ddddddddrd": "pet 4", "uu": "Кошка", "uurrr": "pet 6", "uurrrd": "Quit",
		"uurrru": "Reset position", "uuul": "pet 7", "uuulr": "Mochi",
	} {
		v := NewMenuView(sampleMenu(8), Light, Unscaled, 600)
		press(v, keys)
		if got, chosen := v.Activate(); got != want || chosen != (want != "") {
			t.Errorf("keys %q choose %q (%v), want %q", keys, got, chosen, want)
		}
	}
}

func TestPointerReachesEveryEnabledItem(t *testing.T) {
	want := strings.Split("Walk,Sleep,Emote,S,M,L,XL,Stay put,Gravity,Reset position,Mochi,Ember,Quit", ",")
	for _, scale := range usualScales {
		v := NewMenuView(sampleMenu(2), Light, scale, 600)
		if got := clickable(v); !slices.Equal(got, want) {
			t.Errorf("at scale %d: %q", scale, got)
		}
		press(v, "d")
		if !v.Hover(Point[Logical]{-1, 50}) {
			t.Error("leaving kept the highlight")
		}
		if _, chosen := v.Activate(); chosen {
			t.Error("chose something from outside")
		}
	}
}

func TestArrowsAndWheelPageThroughAGallery(t *testing.T) {
	v := NewMenuView(sampleMenu(200), Light, 180, 600)
	seen := map[string]bool{}
	for range 34 {
		for _, action := range clickable(v) {
			seen[action] = true
		}
		pointAt(v, pager, 1)
		if _, chosen := v.Activate(); chosen {
			t.Fatal("an arrow chose an item")
		}
	}
	if want := 200 + 11; len(seen) != want || !slices.Contains(clickable(v), "Mochi") {
		t.Errorf("saw %d items, want %d and then the first page again", len(seen), want)
	}
	if v.Scroll(-1) || !v.Scroll(1) || !slices.Contains(clickable(v), "pet 6") {
		t.Error("the wheel should stop at the first page, and go on to the second")
	}
}

func TestOnlyThePageThatShowsNeedsPictures(t *testing.T) {
	v := NewMenuView(sampleMenu(500), Light, Unscaled, 800)
	v.Scroll(1000)
	shown, before := v.Shown(), painted(v)
	if len(shown) != 2 || shown[1].Action != "pet 499" {
		t.Fatalf("the last page shows %v", shown)
	}
	shown[1].Picture = blob(64, heart, false)
	if bytes.Equal(painted(v).Pix, before.Pix) {
		t.Error("a late picture does not show")
	}
}

func TestASubmenuReachesAllItsEntries(t *testing.T) {
	menu := withRoutines(sampleMenu(2), 60)
	for keys, want := range map[string]string{"dr": "0", "dru": "59", "drddd": "3", "drdld": "Sleep"} {
		v := NewMenuView(menu, Light, Unscaled, 600)
		press(v, keys)
		if got, _ := v.Activate(); got != want {
			t.Errorf("keys %q choose %q, want %q", keys, got, want)
		}
	}
	v := NewMenuView(menu, Light, 150, 600)
	pointAt(v, entry, 0)
	for range 2 {
		if action, chosen := v.Activate(); chosen {
			t.Fatalf("a double click chose %q", action)
		}
	}
	seen := map[string]bool{}
	for range 8 {
		for _, action := range clickable(v) {
			seen[action] = true
		}
		v.Scroll(8)
	}
	pointAt(v, wayBack, -1)
	if v.Activate(); len(seen) != 60 || !slices.Contains(clickable(v), "Quit") {
		t.Errorf("saw %d of 60, or found no way back", len(seen))
	}
}

func TestALowMenuScrollsWithoutAWheel(t *testing.T) {
	v := NewMenuView(sampleMenu(2), Light, 150, 200)
	seen := map[string]bool{}
	for range 10 {
		for _, action := range clickable(v) {
			seen[action] = true
		}
		pointAt(v, scroller, 1)
		v.Activate()
	}
	if len(seen) != 13 || slices.Contains(clickable(v), "Walk") {
		t.Errorf("scrolling to the end showed %v", seen)
	}
	if v.Scroll(1) || !v.Scroll(-100) || !slices.Contains(clickable(v), "Walk") {
		t.Error("the wheel should stop at the end, and go back to the start")
	}
}

func TestTheMenuFitsASmallScreenWithoutScrolling(t *testing.T) {
	for _, scale := range usualScales {
		if v := NewMenuView(sampleMenu(200), Light, scale, 600); v.overflow != 0 || v.Size().Y > 600 || v.Size().X > 230 {
			t.Errorf("at scale %d it is %v and scrolls by %d", scale, v.Size(), v.overflow)
		}
	}
}

func TestEachChoiceHasRoomBesideItsLabel(t *testing.T) {
	for _, labels := range [][]string{{"Off", "Work", "All"}, {"Floor", "Top", "Bar"}, {"S", "M", "L", "XL"}} {
		row := Item[string]{Kind: Choice}
		for _, label := range labels {
			row.Children = append(row.Children, Item[string]{Label: label})
		}
		v := NewMenuView(Menu[string]{Items: []Item[string]{row}}, Light, Unscaled, 0)
		for _, p := range v.parts[1:] {
			label := labels[p.child]
			if spare := int(p.area.Size().X) - v.body.Render(label, nil, 1000).Rect.Max.X; spare < 10 {
				t.Errorf("%s has %d pixels to spare", label, spare)
			}
		}
	}
}

func TestOddMenus(t *testing.T) {
	for i, items := range [][]Item[string]{
		nil,
		{{Kind: Choice}, {Kind: Gallery}, {Kind: Separator}},
		{{Kind: Submenu}, {Symbol: 99, Disabled: true}},
		{{Kind: Gallery, Disabled: true, Children: make([]Item[string], 9)}},
	} {
		v := NewMenuView(Menu[string]{MaxMarks: 50 * i, Items: items}, Dark, Unscaled, Logical(i))
		press(v, "drul")
		v.Scroll(1)
		painted(v)
		if action, chosen := v.Activate(); chosen || len(clickable(v)) > 0 {
			t.Errorf("menu %d has nothing to choose, but chose %q", i, action)
		}
	}
}

func TestAnyInputKeepsTheMenuSound(t *testing.T) {
	menus := []Menu[string]{sampleMenu(2), sampleMenu(4), withRoutines(sampleMenu(7), 30)}
	rapid.Check(t, func(t *rapid.T) {
		scale := rapid.SampledFrom([]Scale{90, 120, 132, 150, 160}).Draw(t, "scale")
		limit := Logical(rapid.IntRange(130, 600).Draw(t, "limit"))
		v := NewMenuView(menus[rapid.IntRange(0, 2).Draw(t, "menu")], Dark, scale, limit)
		size := v.Size()
		if size.Y > limit || scale.Pad(size.X) != size.X || scale.Pad(size.Y) != size.Y {
			t.Fatalf("size %v", size)
		}
		n := func(from, to int) int { return rapid.IntRange(from, to).Draw(t, "n") }
		state := func() string { return fmt.Sprint(v.highlight, v.pages, v.scrolled, v.menu.Title) }
		for range 40 {
			before, changed := state(), false
			switch n(0, 3) {
			case 0:
				changed = v.Hover(Point[Logical]{Logical(n(-5, 235)), Logical(n(-5, int(size.Y)))})
			case 1:
				changed = v.Step(n(-1, 1), n(-1, 1))
			case 2:
				changed = v.Scroll(n(-3, 3))
			default:
				if action, _ := v.Activate(); action == "Computer" {
					t.Fatal("chose a disabled item")
				}
				before = state()
			}
			if changed != (state() != before) {
				t.Fatalf("changed is %v from %s to %s", changed, before, state())
			}
			if v.highlight != none {
				if _, visible := v.place(v.parts[v.highlight]); visible.Empty() {
					t.Fatal("the highlight is out of sight")
				}
			}
		}
	})
}

func TestEveryHighlightShows(t *testing.T) {
	for _, theme := range []Theme{Light, Dark} {
		v := NewMenuView(sampleMenu(8), theme, Unscaled, 600)
		plain := painted(v)
		for i, p := range v.parts {
			if v.highlight = i; v.enabled(p) && !v.onAnotherPage(p) && bytes.Equal(painted(v).Pix, plain.Pix) {
				t.Errorf("theme %d: highlighting %q changes nothing", theme, v.itemOf(p).Label)
			}
		}
	}
}
