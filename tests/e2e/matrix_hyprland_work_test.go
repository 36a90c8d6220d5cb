//go:build matrix

package e2e

import (
	"fmt"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

func TestHyprlandClickGoesToTheWaitingWindow(t *testing.T) {
	d := desktop(t, rig.Options{})
	t.Cleanup(func() { showWorkspace(d, "1") })
	footOnHyprland(d, "other")
	footOnHyprland(d, "agent")
	m, pet := startInMiddle(d)
	hasFocus := func(class string) func() error {
		return func() error {
			if got := rig.AskHyprland[hyprlandClient](d, "activewindow").Class; got != class {
				return fmt.Errorf("%q has the focus, want %q", got, class)
			}
			return nil
		}
	}
	focusClass(d, "agent")
	d.Eventually(hasFocus("agent"))
	m.Run("work", "busy", "--key", "agent")

	// Its workspace alone would give the focus to the other window.
	focusClass(d, "other")
	showWorkspace(d, "7")
	m.Run("work", "waiting", "--key", "agent")
	pet.Await("waiting")
	m.Run("trigger", "click")
	d.Throughout(time.Second, hasFocus(""))

	m.Run("work", "busy", "--key", "agent")
	m.Run("work", "waiting", "--key", "agent")
	pet.Until("waiting", func(s rig.Status) bool { return s.Is("waiting") })
	d.Keep("waiting")
	pet.Click()
	d.Eventually(hasFocus("agent"))
	d.Keep("there")

	// Only its process leads to this window, since the focus is elsewhere at every word.
	build := openShell(d, "build", "foot", "--app-id", "build")
	d.Eventually(hasFocus("build"))
	showWorkspace(d, "7")
	build.run(d.Binary() + " work failed --key build")
	m.Run("work", "go")
	d.Eventually(hasFocus("build"))
}
