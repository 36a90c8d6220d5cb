//go:build matrix

package e2e

import (
	"strings"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

// It is here for its length.
func TestSwayAWaitUnderFullscreenIsNotified(t *testing.T) {
	d, m, pet := workSession(t)
	showsJust := startMako(d)
	agent := openShell(d, "agent", "foot", "--app-id", "agent")
	waitSwayFocus(d, "agent")
	d.Sway("workspace 2")
	d.OpenWindow().SetFullscreen(true)
	pet.Until("paused", func(s rig.Status) bool { return s.Paused })
	began := time.Now()
	agent.run("mochi work waiting --name secret")
	showsJust("needs an answer")
	if after := time.Since(began); after < 20*time.Second {
		t.Errorf("it came after %v", after)
	}
	m.Run("work", "go")
	showsJust()
}

func TestSwayAPasswordAnswersNoWait(t *testing.T) {
	d, m, pet := workSession(t)
	agent := openShell(d, "agent", "foot", "--app-id", "agent")
	waitSwayFocus(d, "agent")
	agent.run("mochi work busy")
	pet.Await("working")
	d.Spawn("swaylock")
	pet.Until("paused", func(s rig.Status) bool { return s.Paused })
	agent.run("mochi work waiting")
	d.Throughout(4*time.Second, lists(m, "home waiting")) // the hands rest
	d.Throughout(3*time.Second, typing(d, lists(m, "home waiting")))
}

func TestSwayGoSelectsThePaneOfKitty(t *testing.T) {
	d, m, _ := workSession(t)
	d.Setenv("LIBGL_ALWAYS_SOFTWARE", "1")
	socket := "unix:" + d.Path("kitty")
	agent := openShell(d, "agent", "kitty", "--class", "kitty", "-o", "allow_remote_control=socket-only", "--listen-on", socket)
	waitSwayFocus(d, "kitty")
	agent.run("mochi work busy --name agent")
	openShell(d, "other", "kitty", "@", "--to", socket, "launch", "--type", "tab")
	agent.run("mochi work waiting")
	d.Throughout(4*time.Second, lists(m, "agent waiting")) // the hands rest
	d.Throughout(3*time.Second, typing(d, lists(m, "agent waiting")))
	d.Sway("workspace 2")
	m.Run("work", "go")
	waitSwayFocus(d, "kitty")
	d.Eventually(typing(d, lists(m, "agent busy")))
	if text := d.Output("kitty", "@", "--to", socket, "get-text", "--match", "id:1"); !strings.Contains(text, "a") {
		t.Errorf("the keys did not reach the agent's pane, which shows %q", text)
	}
}
