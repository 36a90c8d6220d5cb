package tray

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
	"github.com/google/go-cmp/cmp"

	"mochi/behavior"
	"mochi/portal/internal/bustest"
	"mochi/render"
)

func act(name string) item {
	return item{Label: name, Action: behavior.Command{Verb: behavior.Do, Name: name}}
}

func sizes(chosen int) item {
	choice := item{Kind: render.Choice, Label: "Size"}
	for _, size := range []int{64, 128} {
		choice.Children = append(choice.Children,
			item{Label: fmt.Sprint(size), Checked: size == chosen, Action: behavior.Command{Verb: behavior.Resize, Size: size}})
	}
	return choice
}

func (f *fixture) call(method string, args ...any) *dbus.Call {
	return f.bar.Object(f.name, menuPath).Call(menuInterface+"."+method, 0, args...)
}

// fetch returns the menu as an outline, and its ids by label.
func (f *fixture) fetch(depth int32) (outline []string, ids map[string]int32) {
	f.t.Helper()
	var revision uint32
	var root layout
	bustest.Must(f.t, f.call("GetLayout", int32(rootID), depth, []string{}).Store(&revision, &root))
	ids = map[string]int32{}
	var walk func(parent layout, indent string)
	walk = func(parent layout, indent string) {
		for _, variant := range parent.Children {
			var child layout
			bustest.Must(f.t, variant.Store(&child))
			var facts []string
			for _, name := range []string{"type", "label", "toggle-type", "toggle-state", "children-display"} {
				if value, ok := child.Properties[name]; ok {
					facts = append(facts, fmt.Sprint(value.Value()))
				}
			}
			if child.Properties["enabled"].Value() == false {
				facts = append(facts, "disabled")
			}
			outline, ids[facts[0]] = append(outline, indent+strings.Join(facts, " ")), child.ID
			walk(child, indent+"  ")
		}
	}
	walk(root, "")
	return outline, ids
}

func (f *fixture) change(items ...item) {
	f.model.Store(&model{Items: items})
	f.MenuChanged()
}

func TestLayout(t *testing.T) {
	f := newFixture(t)
	picture := swatch()
	f.model.Store(&model{Title: "Ember", Marks: 2, MaxMarks: 5, Items: []item{
		act("walk"), act("walk"), {Kind: render.Separator}, sizes(128),
		{Kind: render.Check, Label: "a_b\n\xff", Checked: true},
		{Kind: render.Gallery, Label: "Companions", Children: []item{{Label: "Mochi", Picture: picture}}},
		{Kind: render.Submenu, Label: "Empty"},
	}})
	outline, ids := f.fetch(-1)
	if diff := cmp.Diff([]string{
		"Ember ●●○○○ disabled", "separator", "walk", "walk", "separator",
		"Size submenu", "  64 radio 0", "  128 radio 1",
		"a__b checkmark 1", "Companions submenu", "  Mochi checkmark 0", "Empty disabled",
	}, outline); diff != "" {
		t.Error(diff)
	}
	if top, _ := f.fetch(1); len(top) != len(outline)-3 {
		t.Errorf("one level deep: %q", top)
	}

	var file []byte
	bustest.Must(t, f.call("GetProperty", ids["Mochi"], "icon-data").Store(&file))
	decoded, err := png.Decode(bytes.NewReader(file))
	bustest.Must(t, err)
	if !bytes.Equal(decoded.(*image.NRGBA).Pix, render.Icon(picture, portraitSide).Pix) {
		t.Error("the portrait is not the picture")
	}
	var group []entryProperties
	bustest.Must(t, f.call("GetGroupProperties", []int32{ids["64"], 999}, []string{"label"}).Store(&group))
	if len(group) != 1 || len(group[0].Properties) != 1 || group[0].Properties["label"].Value() != "64" {
		t.Errorf("group properties: %v", group)
	}
	if f.call("GetLayout", int32(-7), int32(-1), []string{}).Err == nil {
		t.Error("an unknown parent has a layout")
	}
}

func TestOnlyAClickOnAnEnabledEntryChooses(t *testing.T) {
	locked := act("emote")
	locked.Disabled = true
	f := newFixture(t, act("walk"), locked, sizes(64))
	_, ids := f.fetch(-1)
	type event struct {
		ID   int32
		Kind string
		Data dbus.Variant
		Time uint32
	}
	data := dbus.MakeVariant("")
	var unknown []int32
	bustest.Must(t, f.call("EventGroup", []event{
		{rootID, "opened", data, 0}, {ids["walk"], "hovered", data, 0}, {ids["emote"], "clicked", data, 0},
		{ids["Size"], "clicked", data, 0}, {999, "clicked", data, 0}, {ids["128"], "clicked", data, 0},
	}).Store(&unknown))
	bustest.Expect(t, f.chosen, behavior.Command{Verb: behavior.Resize, Size: 128})
	if diff := cmp.Diff([]int32{999}, unknown); diff != "" {
		t.Error(diff)
	}
}

func TestChangesKeepIDsAndTellTheBar(t *testing.T) {
	f := newFixture(t, act("sleep"), sizes(64))
	signals := bustest.Signals(t, f.bar, menuInterface)
	f.MenuChanged()
	_, before := f.fetch(-1)
	if asked := f.asked.Load(); asked != 1 {
		t.Errorf("the menu was built %d times for one fetch", asked)
	}

	f.change(act("sleep"), sizes(64)) // no difference, so no signal
	f.change(act("sleep"), sizes(128))
	signal := bustest.Receive(t, signals)
	var updated []entryProperties
	bustest.Must(t, dbus.Store(signal.Body[:1], &updated))
	if len(updated) != 2 || updated[1].ID != before["128"] || updated[1].Properties["toggle-state"].Value() != int32(1) {
		t.Fatalf("%s %v", signal.Name, signal.Body)
	}

	f.change(act("walk"), act("wake"), sizes(128))
	if signal = bustest.Receive(t, signals); signal.Name != menuInterface+".LayoutUpdated" || signal.Body[0] != uint32(2) {
		t.Fatalf("%s %v", signal.Name, signal.Body)
	}
	if _, after := f.fetch(-1); after["64"] != before["64"] || after["Size"] != before["Size"] {
		t.Errorf("ids changed from %v to %v", before, after)
	}
	// The bar may still show the old menu.
	bustest.Must(t, f.call("Event", before["sleep"], "clicked", dbus.MakeVariant(int32(0)), uint32(0)).Err)
	bustest.Expect(t, f.chosen, act("sleep").Action)
}

func TestOpeningFindsUnannouncedChanges(t *testing.T) {
	f := newFixture(t, act("walk"))
	f.fetch(-1)
	var needed bool
	if bustest.Must(t, f.call("AboutToShow", int32(rootID)).Store(&needed)); needed {
		t.Error("an unchanged menu needs an update")
	}
	f.model.Store(&model{Items: []item{act("wake")}})
	var stale, unknown []int32
	bustest.Must(t, f.call("AboutToShowGroup", []int32{rootID, 999}).Store(&stale, &unknown))
	if diff := cmp.Diff([][]int32{{rootID}, {999}}, [][]int32{stale, unknown}); diff != "" {
		t.Error(diff)
	}
}
