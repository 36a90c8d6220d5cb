package settings

import (
	"slices"
	"testing"

	"github.com/godbus/dbus/v5"

	"mochi/portal/bus"
	"mochi/portal/internal/bustest"
)

func startPortal(d *bustest.Daemon, values map[string]uint32) *dbus.Conn {
	return d.StandIn(portalName, portalPath, portalInterface, map[string]any{
		"ReadAll": func([]string) (map[string]map[string]dbus.Variant, *dbus.Error) {
			variants := map[string]dbus.Variant{}
			for key, value := range values {
				variants[key] = dbus.MakeVariant(value)
			}
			return map[string]map[string]dbus.Variant{namespace: variants}, nil
		},
	})
}

func TestAppearanceFollowsThePortal(t *testing.T) {
	d := bustest.Start(t)
	portal := startPortal(d, map[string]uint32{"color-scheme": 1, "contrast": 1})
	s := bus.Open(func(error) {})
	defer s.Close()
	seen := make(chan Appearance, 10)
	stop := Watch(s, func(a Appearance) { seen <- a })
	bustest.Expect(t, seen, Appearance{Dark: true})

	announce := func(args ...any) {
		bustest.Must(t, portal.Emit(portalPath, portalInterface+".SettingChanged", args...))
	}
	announce("org.gnome.desktop.interface", "color-scheme", dbus.MakeVariant("default"))
	announce(namespace, "contrast", dbus.MakeVariant(uint32(0)))
	announce(namespace)
	announce(namespace, "reduced-motion", dbus.MakeVariant(uint32(1)))
	bustest.Expect(t, seen, Appearance{Dark: true, ReducedMotion: true})
	announce(namespace, "color-scheme", dbus.MakeVariant([]string{"of the wrong type"}))
	bustest.Expect(t, seen, Appearance{ReducedMotion: true})

	// Neither restart passes through "no preference".
	portal.Close()
	startPortal(d, map[string]uint32{"color-scheme": 1, "reduced-motion": 1})
	bustest.Expect(t, seen, Appearance{Dark: true, ReducedMotion: true})
	d.Kill()
	d.Run()
	portal = startPortal(d, map[string]uint32{"color-scheme": 1})
	bustest.Expect(t, seen, Appearance{Dark: true})

	stop()
	later := make(chan Appearance, 10)
	Watch(s, func(a Appearance) { later <- a })
	bustest.Expect(t, later, Appearance{Dark: true})
	announce(namespace, "color-scheme", dbus.MakeVariant(uint32(2)))
	bustest.Expect(t, later, Appearance{})
	if len(seen) > 0 {
		t.Errorf("%+v came after stop", <-seen)
	}
}

func TestTheGTKPortalsAnimationsCount(t *testing.T) {
	portal := bustest.Start(t).StandIn(portalName, portalPath, portalInterface, map[string]any{
		"ReadAll": func(groups []string) (map[string]map[string]dbus.Variant, *dbus.Error) {
			all := map[string]map[string]dbus.Variant{}
			if slices.Contains(groups, gnomeNamespace) {
				all[gnomeNamespace] = map[string]dbus.Variant{"enable-animations": dbus.MakeVariant(false)}
			}
			return all, nil
		},
	})
	s := bus.Open(func(error) {})
	defer s.Close()
	seen := make(chan Appearance, 10)
	Watch(s, func(a Appearance) { seen <- a })
	bustest.Expect(t, seen, Appearance{ReducedMotion: true})

	announce := func(group, key string, value any) {
		bustest.Must(t, portal.Emit(portalPath, portalInterface+".SettingChanged", group, key, dbus.MakeVariant(value)))
	}
	announce(namespace, "reduced-motion", uint32(0)) // either wish is enough
	announce(namespace, "color-scheme", uint32(1))
	bustest.Expect(t, seen, Appearance{Dark: true, ReducedMotion: true})
	announce(gnomeNamespace, "enable-animations", true)
	bustest.Expect(t, seen, Appearance{Dark: true})
}
