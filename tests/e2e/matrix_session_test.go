//go:build matrix

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mochi/tests/internal/rig"
)

// tests/matrix has put the lines of docs/commands.md into Hyprland's config, so
// this Mochi is Hyprland's child, on the session's own bus. It quits at the end.
func TestAutostartAndKeyBindings(t *testing.T) {
	const keyC, keyG, keyM rig.Key = 46, 34, 50
	d := rig.Start(t, rig.Options{})
	if mistakes := rig.AskHyprland[[]string](d, "configerrors"); slices.ContainsFunc(mistakes, func(line string) bool { return line != "" }) {
		t.Errorf("Hyprland refuses its config: %q", mistakes)
	}
	d.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "bus"))
	t.Cleanup(func() { d.CLI("quit") })
	await := func(hidden, clickThrough bool) {
		d.Eventually(func() error {
			var r rig.Report
			got := d.CLI("status", "--json")
			if json.Unmarshal([]byte(got.Stdout), &r) != nil || r.Hidden != hidden || len(r.Companions) != 1 || r.Companions[0].ClickThrough != clickThrough {
				return fmt.Errorf("%v; want hidden %t and click_through %t", got, hidden, clickThrough)
			}
			return nil
		})
	}
	await(false, false)
	d.WaitFor("it to be drawn", func() bool { return !d.Shot().Drawn().Empty() })
	d.Keyboard.Chord(rig.Super|rig.Alt, keyM)
	await(true, false)
	d.WaitBare()
	d.Keyboard.Chord(rig.Super|rig.Alt, keyM)
	await(false, false)
	d.Keyboard.Chord(rig.Super|rig.Alt, keyC)
	await(false, true)
	d.Output(d.Binary(), "work", "waiting")
	d.Keyboard.Chord(rig.Super|rig.Alt, keyG)
	d.WaitFor("the key to end the wait", func() bool { return d.CLI("work", "list") == rig.Result{} })
}
