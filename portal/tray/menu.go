package tray

import (
	"maps"
	"slices"
	"sync/atomic"

	"github.com/godbus/dbus/v5"

	"mochi/portal/internal/session"
	"mochi/portal/internal/wire"
)

const (
	menuInterface = "com.canonical.dbusmenu"
	menuPath      = "/MenuBar"
)

// menu serves the model as a dbusmenu.
type menu struct {
	session   *session.Session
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
	source := wire.Target{Path: menuPath, Interface: menuInterface}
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

func (m *menu) dbusmenu() session.Interface {
	return session.Interface{
		Name: menuInterface,
		Methods: []session.Method{
			{Name: "GetLayout", In: "i parentId, i recursionDepth, as propertyNames", Out: "u revision, (ia{sv}av) layout", Call: m.getLayout},
			{Name: "GetGroupProperties", In: "ai ids, as propertyNames", Out: "a(ia{sv}) properties", Call: m.getGroupProperties},
			{Name: "GetProperty", In: "i id, s name", Out: "v value", Call: m.getProperty},
			{Name: "Event", In: "i id, s eventId, v data, u timestamp", Call: m.event},
			{Name: "AboutToShow", In: "i id", Out: "b needUpdate", Call: m.aboutToShow},
			// From version 3 on, Waybar's library uses only these two.
			{Name: "EventGroup", In: "a(isvu) events", Out: "ai idErrors", Call: m.eventGroup},
			{Name: "AboutToShowGroup", In: "ai ids", Out: "ai updatesNeeded, ai idErrors", Call: m.aboutToShowGroup},
		},
		Signals: []session.Signal{
			{Name: "LayoutUpdated", Args: "u revision, i parent"},
			{Name: "ItemsPropertiesUpdated", Args: "a(ia{sv}) updatedProps, a(ias) removedProps"},
		},
		Properties: []session.Property{
			session.Constant("Version", uint32(3)),
			session.Constant("Status", "normal"),
			session.Constant("TextDirection", "ltr"),
			session.Constant("IconThemePath", []string{}),
		},
	}
}

func noEntry(id int32) error { return session.InvalidArgs("the menu has no entry %d", id) }

func (m *menu) getLayout(args []any) ([]any, error) {
	id := args[0].(int32)
	if m.current()[id] == nil {
		return nil, noEntry(id)
	}
	return []any{m.revision, m.layout(id, int(args[1].(int32)), args[2].([]string))}, nil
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

func (m *menu) getGroupProperties(args []any) ([]any, error) {
	ids, found := args[0].([]int32), []entryProperties{}
	for _, id := range slices.Sorted(maps.Keys(m.current())) {
		if len(ids) == 0 || slices.Contains(ids, id) {
			found = append(found, entryProperties{id, m.entries[id].properties(args[1].([]string))})
		}
	}
	return []any{found}, nil
}

func (m *menu) getProperty(args []any) ([]any, error) {
	id, name := args[0].(int32), args[1].(string)
	e := m.current()[id]
	if e == nil {
		return nil, noEntry(id)
	}
	value, ok := e.properties([]string{name})[name]
	if !ok {
		return nil, session.InvalidArgs("entry %d has no property %.100q", id, name)
	}
	return []any{value}, nil
}

func (m *menu) event(args []any) ([]any, error) {
	id := wire.Arg[int32](args, 0)
	e := m.current()[id]
	action, acts := m.numbering.action(id)
	if e == nil && !acts {
		return nil, noEntry(id)
	}
	if wire.Arg[string](args, 1) == "clicked" && acts && (e == nil || !e.disabled) {
		m.handler.Choose(action)
	}
	return nil, nil
}

func (m *menu) eventGroup(args []any) ([]any, error) {
	unknown := []int32{}
	for _, event := range wire.Arg[[][]any](args, 0) {
		if _, err := m.event(event); err != nil {
			unknown = append(unknown, wire.Arg[int32](event, 0))
		}
	}
	return []any{unknown}, nil
}

// aboutToShow reads the model again, for what nothing announces: a new pack.
func (m *menu) aboutToShow(args []any) ([]any, error) {
	return []any{slices.Contains(m.refresh(), args[0].(int32))}, nil
}

func (m *menu) aboutToShowGroup(args []any) ([]any, error) {
	rearranged := m.refresh()
	needed, unknown := []int32{}, []int32{}
	for _, id := range args[0].([]int32) {
		if m.entries[id] == nil {
			unknown = append(unknown, id)
		} else if slices.Contains(rearranged, id) {
			needed = append(needed, id)
		}
	}
	return []any{needed, unknown}, nil
}
