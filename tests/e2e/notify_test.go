package e2e

import (
	"fmt"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"mochi/tests/internal/rig"
)

// startMako starts the notification daemon, and gives a wait for it to show just
// one note for each of the texts.
func startMako(d *rig.Desktop) (showsJust func(texts ...string)) {
	d.Spawn("mako")
	d.WaitBusName("org.freedesktop.Notifications")
	mako := d.DialBus().Object("org.freedesktop.Notifications", "/fr/emersion/Mako")
	return func(texts ...string) {
		d.Eventually(func() error {
			var notes []map[string]dbus.Variant
			if err := mako.Call("fr.emersion.Mako.ListNotifications", 0).Store(&notes); err != nil {
				return err
			}
			var bodies []any
			for _, note := range notes {
				bodies = append(bodies, note["body"].Value())
			}
			if len(notes) != len(texts) || !rig.ContainsAll(fmt.Sprint(bodies), texts...) {
				return fmt.Errorf("mako shows %q, want %q", bodies, texts)
			}
			return nil
		})
	}
}

func TestBrokenConfigIsNotifiedOnceAndEscaped(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.ConfigFile, "size = \"<b>&\"\n")
	m := d.StartMochi() // before the daemon, as in an autostart
	showsJust := startMako(d)
	showsJust(`~/.config/mochi/config.toml:1: size: "&lt;b&gt;&amp;"`)
	d.WaitFor("the note on screen", func() bool {
		box, _ := d.Shot().Panel(screen(d))
		return !box.Empty()
	})
	d.Keep("note")

	said := m.Stderr()
	m.Signal(syscall.SIGHUP)
	d.WaitFor("the reload", func() bool { return m.Stderr() != said })
	d.WriteFile(rig.ConfigFile, "theme = \"plaid\"\n")
	showsJust("&lt;b&gt;", "plaid")
}

func TestNotificationsCanBeTurnedOff(t *testing.T) {
	d := desktop(t, rig.Options{})
	showsJust := startMako(d)
	d.WriteFile(rig.ConfigFile, quiet+"notifications = false\nunheard = 1\n")
	m := d.StartMochi()
	m.WaitStderr("unheard")
	d.WriteFile(rig.ConfigFile, "theme = \"plaid\"\n") // the last good settings hold
	m.WaitStderr("plaid")

	d.WriteFile(rig.ConfigFile, quiet+"audible = 1\n")
	showsJust("audible")
}
