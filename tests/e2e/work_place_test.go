package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"mochi/tests/internal/rig"
)

// shell runs the lines that it is given, in a real terminal.
type shell struct {
	d    *rig.Desktop
	name string
	runs *int
	*rig.Process
}

// shellScript is for "sh -c", with the shell's name as $0.
const shellScript = `cd; n=0; touch "$0.0.done"; while n=$((n+1)); do until [ -s "$0.$n" ]; do sleep 0.05; done; . "./$0.$n"; touch "$0.$n.done"; done`

// openShell starts a terminal, whose command line is given up to the program that it runs.
func openShell(d *rig.Desktop, name string, terminal ...string) shell {
	s := shell{d, name, new(int), d.Spawn(terminal[0], append(terminal[1:], "sh", "-c", shellScript, name)...)}
	s.await()
	return s
}

func (s shell) await() {
	s.d.WaitFor("the shell "+s.name, func() bool { return s.d.Exec("test", "-e", fmt.Sprintf("%s.%d.done", s.name, *s.runs)).Code == 0 })
}

func (s shell) run(line string) {
	*s.runs++
	s.d.WriteFile(fmt.Sprintf("%s.%d", s.name, *s.runs), line+"\n")
	s.await()
}

// waitList waits for the names and statuses that "mochi work list" gives.
func waitList(d *rig.Desktop, m *rig.Mochi, want ...string) { d.Eventually(lists(m, want...)) }

func lists(m *rig.Mochi, want ...string) func() error {
	return func() error {
		var sources []struct{ Name, Work string }
		if err := json.Unmarshal([]byte(m.Run("work", "list", "--json")), &sources); err != nil {
			return err
		}
		var got []string
		for _, s := range sources {
			got = append(got, s.Name+" "+s.Work)
		}
		if !slices.Equal(got, want) {
			return fmt.Errorf("the list is %q, want %q", got, want)
		}
		return nil
	}
}

// typing presses a key before each check.
func typing(d *rig.Desktop, check func() error) func() error {
	return func() error {
		d.Keyboard.Type(rig.KeyA)
		time.Sleep(100 * time.Millisecond) // as between a person's keys
		return check()
	}
}

func waitSwayFocus(d *rig.Desktop, appID string) {
	d.WaitFor(appID+" to get the focus", func() bool {
		return d.Exec("swaymsg", fmt.Sprintf("[app_id=^%s$ con_id=__focused__] nop", appID)).Code == 0
	})
}

// fakeAgent starts a process named claude, which asks for a permission through a short-lived shell.
const fakeAgent = `cp /bin/sh claude; ./claude -c 'echo $$ >agent.pid; for e in UserPromptSubmit PermissionRequest; do
echo "{\"session_id\":\"s\",\"cwd\":\"/src/api\",\"hook_event_name\":\"$e\"}" | sh -c "mochi hook claude; true"; done; exec sleep 600' &`

func TestSwayWorkIsFoundByItsProcess(t *testing.T) {
	d, m, pet := workSession(t)
	agent := openShell(d, "agent", "foot", "--app-id", "agent")
	waitSwayFocus(d, "agent")
	d.Sway("workspace 2")
	build := openShell(d, "build", "foot", "--app-id", "build")
	waitSwayFocus(d, "build")
	d.Sway("workspace 3")
	d.OpenWindow()
	wantOneLine(t, d.CLI("work", "go"), 1, "no work needs you")

	build.run("mochi work failed --name '<b>uild'")
	pet.Await("reacting/sad")
	agent.run(fakeAgent)
	waitList(d, m, "api waiting", "<b>uild failed")
	d.Throughout(time.Second, typing(d, lists(m, "api waiting", "<b>uild failed")))
	d.Sway("workspace 1")
	d.Eventually(typing(d, lists(m, "<b>uild failed", "api busy")))
	agent.run("kill -9 $(cat agent.pid)")
	waitList(d, m, "<b>uild failed")

	menu := pet.OpenMenu()
	d.Keep("menu")
	menu.Choose(1)
	waitSwayFocus(d, "build")
	waitList(d, m)
	agent.run("mochi work done")
	waitList(d, m, "home done")
	m.Run("hide") // so that it is not ended by being shown
	d.Sway("[app_id=agent] kill")
	waitList(d, m)
}

func TestSwayGoSelectsThePaneWhereTmuxIsAttachedNow(t *testing.T) {
	d, m, _ := workSession(t)
	tmux := []string{"tmux", "-f", "/dev/null", "-S", d.Path("tmux")}
	ask := func(args ...string) string { return strings.TrimSpace(d.Output(tmux[0], append(tmux[1:], args...)...)) }
	d.Spawn(tmux[0], append(tmux[1:], "-D")...) // in the foreground, so that it ends with the session
	d.WaitFor("tmux", func() bool { return d.Exec("test", "-S", "tmux").Code == 0 })
	agent := openShell(d, "agent", append(tmux, "new-session", "-d", "-s", "agents")...)
	build := openShell(d, "build", append(tmux, "split-window", "-t", "agents")...)
	ask("new-window", "-t", "agents", "sleep", "600", ";", "new-session", "-d", "-s", "other", "sleep", "600")
	attach := func(name, session string) *rig.Process {
		foot := d.Spawn("foot", slices.Concat([]string{"--app-id", name}, tmux, []string{"attach", "-t", session})...)
		waitSwayFocus(d, name)
		d.WaitFor("a client", func() bool { return ask("list-clients") != "" })
		return foot
	}
	first := attach("first", "agents")
	agent.run("mochi work busy --key agent --name agent")
	first.Kill()
	d.WaitFor("no client", func() bool { return ask("list-clients") == "" })
	agent.run("mochi work waiting --key agent")
	build.run("mochi work done --key build --name build")
	wantOneLine(t, d.CLI("work", "go"), 1, "cannot focus the work's window")

	attach("second", "other")
	d.Throughout(1500*time.Millisecond, typing(d, lists(m, "agent waiting", "build done")))
	d.Sway("workspace 2")
	m.Run("work", "go")
	waitSwayFocus(d, "second")
	if got := ask("list-clients", "-F", "#{session_name} #{pane_id}"); got != "agents %0" {
		t.Fatalf("tmux shows %q", got)
	}
	d.Eventually(typing(d, lists(m, "build done", "agent busy")))
	d.Keep("there")
	ask("select-pane", "-t", "%1")
	d.Eventually(typing(d, lists(m, "agent busy")))
	agent.run("mochi work failed --key agent")
	m.Run("hide") // so that it is not ended by being shown
	ask("kill-pane", "-t", "%0")
	waitList(d, m)
}

// On labwc this goes through wlr-foreign-toplevel.
func TestWlrootsWorkGoesByTheFocusWithoutIPC(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.Setenv("SWAYSOCK", "")
	d.WriteFile(rig.ConfigFile, quiet+"hide_on_fullscreen = false\n") // so that only the work asks for the windows
	m := d.StartMochi()
	agent := d.OpenWindow()
	m.Run("work", "busy", "--name", "agent")
	m.Pet("mochi").Await("working")
	browser := d.OpenWindow()
	m.Run("work", "waiting")
	d.Throughout(time.Second, typing(d, lists(m, "agent waiting")))
	m.Run("work", "go")
	d.WaitFor("the agent to get the focus", func() bool { return agent.Input().Focused && !browser.Input().Focused })
	d.Eventually(typing(d, lists(m, "agent busy")))
	m.Run("work", "failed")
	d.Eventually(typing(d, lists(m)))
}

// While it is hidden and has had no work, Mochi does not follow the focus.
func TestWlrootsFirstWorkDoesNotGoByAnOldFocus(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.Setenv("SWAYSOCK", "")
	d.WriteFile(rig.ConfigFile, quiet)
	d.OpenWindow()
	m := d.StartMochi()
	m.Run("hide")
	agent := d.OpenWindow()
	m.Run("work", "busy")
	browser := d.OpenWindow()
	m.Run("work", "waiting")
	m.Run("work", "go")
	d.WaitFor("the agent to get the focus", func() bool { return agent.Input().Focused && !browser.Input().Focused })
}

func TestAProcessIDFromAnotherNamespaceIsNotWatched(t *testing.T) {
	d, m, _ := workSession(t)
	bystander := d.Spawn("sleep", "600")
	d.Output("unshare", "--user", "--map-current-user", "--pid", "--fork", "mochi", "work", "busy", "--name", "inside", "--pid", fmt.Sprint(bystander.Pid()))
	m.Run("work", "busy", "--key", "outside", "--name", "outside", "--pid", fmt.Sprint(bystander.Pid()))
	bystander.Kill()
	waitList(d, m, "inside busy")
}
