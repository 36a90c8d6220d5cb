package tray

import (
	"maps"
	"slices"
	"sync/atomic"

	"github.com/godbus/dbus/v5"

	"mochi/portal/bus"
)

const (
	menuInterface = "com.canonical.dbusmenu"
	menuPath      = "/MenuBar"
)

// menu serves the model as a dbusmenu.
type menu struct {
	session   *bus.Session
	handler   Handler
	numbering numbering
	entries   map[int32]*entry // as the bar knows them; nil until one asks
	revision  uint32
	// fresh says that there are entries, and no refresh is on its way.
	fresh atomic.Bool
}

type layout struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []dbus.Variant
}

type entryProperties struct {
	ID         int32
	Properties map[string]dbus.Variant
}

type removedProperties struct {
	ID    int32
	Names []string
}

type event struct {
	ID   int32
	Kind string
	Data dbus.Variant
	Time uint32
}

// invalidate may be called from any goroutine.
func (m *menu) invalidate() {
	if m.fresh.Swap(false) {
		m.session.Do(func() {
			if m.entries != nil {
				m.refresh()
			}
		})
	}
}

func (m *menu) forget() {
	m.entries = nil
	m.fresh.Store(false)
}

func (m *menu) current() map[int32]*entry {
	if m.entries == nil {
		m.refresh()
	}
	return m.entries
}

// refresh reads the model, tells the bar what differs, and returns the submenus
// whose lists of entries do. Plasma fetches one level at a time, so each of them
// gets a signal of its own.
func (m *menu) refresh() (rearranged []int32) {
	m.fresh.Store(true) // first, so that a change during the reading is not missed
	before := m.entries
	m.entries = m.numbering.flatten(m.handler.Menu())

	updated, removed := []entryProperties{}, []removedProperties{}
	for _, id := range slices.Sorted(maps.Keys(m.entries)) {
		was, is := before[id], m.entries[id]
		if was == nil {
			continue
		}
		if !slices.Equal(was.children, is.children) {
			rearranged = append(rearranged, id)
		}
		if was.look != is.look {
			now, gone := is.properties(nil), was.properties(nil)
			maps.DeleteFunc(gone, func(name string, _ dbus.Variant) bool { return now[name].Value() != nil })
			updated = append(updated, entryProperties{id, now})
			if len(gone) > 0 {
				removed = append(removed, removedProperties{id, slices.Sorted(maps.Keys(gone))})
			}
		}
	}
	source := bus.Target{Path: menuPath, Interface: menuInterface}
	if len(updated) > 0 {
		m.session.Emit(source, "ItemsPropertiesUpdated", updated, removed)
	}
	if before == nil || len(rearranged) > 0 {
		m.revision++
	}
	for _, id := range rearranged {
		m.session.Emit(source, "LayoutUpdated", m.revision, id)
	}
	return rearranged
}

func (m *menu) dbusmenu() bus.Interface {
	return bus.Interface{
		Name: menuInterface,
		Methods: []bus.Method{
			{Name: "GetLayout", In: "i parentId, i recursionDepth, as propertyNames", Out: "u revision, (ia{sv}av) layout", Func: m.getLayout},
			{Name: "GetGroupProperties", In: "ai ids, as propertyNames", Out: "a(ia{sv}) properties", Func: m.getGroupProperties},
			{Name: "GetProperty", In: "i id, s name", Out: "v value", Func: m.getProperty},
			{Name: "Event", In: "i id, s eventId, v data, u timestamp", Func: m.event},
			{Name: "AboutToShow", In: "i id", Out: "b needUpdate", Func: m.aboutToShow},
			// From version 3 on, Waybar's library uses only these two.
			{Name: "EventGroup", In: "a(isvu) events", Out: "ai idErrors", Func: m.eventGroup},
			{Name: "AboutToShowGroup", In: "ai ids", Out: "ai updatesNeeded, ai idErrors", Func: m.aboutToShowGroup},
		},
		Signals: map[string]bus.Args{
			"LayoutUpdated":          "u revision, i parent",
			"ItemsPropertiesUpdated": "a(ia{sv}) updatedProps, a(ias) removedProps",
		},
		Properties: map[string]any{"Version": uint32(3), "Status": "normal", "TextDirection": "ltr", "IconThemePath": []string{}},
	}
}

func noEntry(id int32) *dbus.Error { return bus.InvalidArgs("the menu has no entry %d", id) }

func (m *menu) getLayout(id, depth int32, wanted []string) (uint32, layout, *dbus.Error) {
	if m.current()[id] == nil {
		return 0, layout{}, noEntry(id)
	}
	return m.revision, m.layout(id, int(depth), wanted), nil
}

// layout describes an entry down to a depth, which is endless if negative.
func (m *menu) layout(id int32, depth int, wanted []string) layout {
	e := m.entries[id]
	l := layout{ID: id, Properties: e.properties(wanted)}
	if depth != 0 {
		for _, child := range e.children {
			l.Children = append(l.Children, dbus.MakeVariant(m.layout(child, max(depth-1, -1), wanted)))
		}
	}
	return l
}

func (m *menu) getGroupProperties(ids []int32, wanted []string) (found []entryProperties, _ *dbus.Error) {
	for _, id := range slices.Sorted(maps.Keys(m.current())) {
		if len(ids) == 0 || slices.Contains(ids, id) {
			found = append(found, entryProperties{id, m.entries[id].properties(wanted)})
		}
	}
	return found, nil
}

func (m *menu) getProperty(id int32, name string) (dbus.Variant, *dbus.Error) {
	e := m.current()[id]
	if e == nil {
		return dbus.Variant{}, noEntry(id)
	}
	value, ok := e.properties([]string{name})[name]
	if !ok {
		return value, bus.InvalidArgs("entry %d has no property %.100q", id, name)
	}
	return value, nil
}

func (m *menu) event(id int32, kind string, _ dbus.Variant, _ uint32) *dbus.Error {
	e := m.current()[id]
	action, acts := m.numbering.action(id)
	if e == nil && !acts {
		return noEntry(id)
	}
	if kind == "clicked" && acts && (e == nil || !e.disabled) {
		m.handler.Choose(action)
	}
	return nil
}

func (m *menu) eventGroup(events []event) (unknown []int32, _ *dbus.Error) {
	for _, e := range events {
		if m.event(e.ID, e.Kind, e.Data, e.Time) != nil {
			unknown = append(unknown, e.ID)
		}
	}
	return unknown, nil
}

// aboutToShow reads the model again, for what nothing announces: a new pack.
func (m *menu) aboutToShow(id int32) (bool, *dbus.Error) {
	return slices.Contains(m.refresh(), id), nil
}

func (m *menu) aboutToShowGroup(ids []int32) (needed, unknown []int32, _ *dbus.Error) {
	rearranged := m.refresh()
	for _, id := range ids {
		if m.entries[id] == nil {
			unknown = append(unknown, id)
		} else if slices.Contains(rearranged, id) {
			needed = append(needed, id)
		}
	}
	return needed, unknown, nil
}
