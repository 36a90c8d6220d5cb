// Package settings follows the desktop's theme and its wish for less motion,
// through the Settings portal.
package settings

import (
	"github.com/godbus/dbus/v5"

	"mochi/portal/bus"
)

const (
	portalName      = "org.freedesktop.portal.Desktop"
	portalPath      = "/org/freedesktop/portal/desktop"
	portalInterface = "org.freedesktop.portal.Settings"
	namespace       = "org.freedesktop.appearance"
	// xdg-desktop-portal-gtk 1.15 has no reduced-motion. It has enable-animations, under this name.
	gnomeNamespace = "org.gnome.desktop.interface"
)

// Appearance is what the user prefers. The zero value is no preference.
type Appearance struct {
	Dark          bool
	ReducedMotion bool
}

// preferences are the portal's values.
type preferences struct{ dark, reducedMotion, noAnimations bool }

func (p preferences) with(group, key string, value dbus.Variant) preferences {
	switch number, _ := value.Value().(uint32); {
	case group == namespace && key == "color-scheme":
		p.dark = number == 1
	case group == namespace && key == "reduced-motion":
		p.reducedMotion = number == 1
	case group == gnomeNamespace && key == "enable-animations":
		enabled, valid := value.Value().(bool)
		p.noAnimations = valid && !enabled
	}
	return p
}

func (p preferences) appearance() Appearance {
	return Appearance{Dark: p.dark, ReducedMotion: p.reducedMotion || p.noAnimations}
}

type watcher struct {
	session *bus.Session
	changed func(Appearance)
	portal  string // its unique name
	current preferences
}

// Watch calls changed, in the session's turn, whenever the appearance
// differs from the one before, starting from the zero value. While the portal is
// away the last appearance stands.
//
// Watch never starts the portal: at login that could come before the compositor
// has exported its environment, and leave the whole session without screen sharing.
func Watch(s *bus.Session, changed func(Appearance)) (stop func()) {
	w := &watcher{session: s, changed: changed}
	var unsubscribe, unwatch func()
	s.Do(func() {
		unsubscribe = s.Subscribe(bus.Match{From: portalAt(portalName), Member: "SettingChanged"}, w.settingChanged)
		unwatch = s.WatchName(portalName, w.ownerChanged)
	})
	return func() {
		s.Do(func() {
			w.portal = ""
			unsubscribe()
			unwatch()
		})
	}
}

func portalAt(name string) bus.Target {
	return bus.Target{Name: name, Path: portalPath, Interface: portalInterface}
}

func (w *watcher) ownerChanged(owner string) {
	if w.portal = owner; owner == "" {
		return
	}
	// Read wraps its value twice and ReadOne needs version 2; ReadAll suits all.
	w.session.Call(portalAt(owner), "ReadAll", func(results []any, err error) {
		if err != nil || w.portal != owner {
			return
		}
		var next preferences
		for group, values := range bus.Arg[map[string]map[string]dbus.Variant](results, 0) {
			for key, value := range values {
				next = next.with(group, key, value)
			}
		}
		w.set(next)
	}, []string{namespace, gnomeNamespace})
}

func (w *watcher) settingChanged(m *dbus.Signal) {
	if m.Sender == w.portal {
		w.set(w.current.with(bus.Arg[string](m.Body, 0), bus.Arg[string](m.Body, 1), bus.Arg[dbus.Variant](m.Body, 2)))
	}
}

func (w *watcher) set(next preferences) {
	before := w.current.appearance()
	w.current = next
	if next.appearance() != before {
		w.changed(next.appearance())
	}
}
