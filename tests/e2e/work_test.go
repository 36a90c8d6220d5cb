package e2e

import (
	"encoding/json"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"mochi/tests/internal/rig"
)

// workSession is a session in which scripts find mochi.
func workSession(t *testing.T) (*rig.Desktop, *rig.Mochi, *rig.Pet) {
	t.Helper()
	d := desktop(t, rig.Options{})
	d.Setenv("PATH", filepath.Dir(d.Binary())+":"+d.Getenv("PATH"))
	m := d.StartMochi()
	return d, m, m.Pet("mochi")
}

// recipe is the first block of code in a language in docs/work.md.
func recipe(t *testing.T, language string) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/work.md")
	if os.IsNotExist(err) { // tests/matrix runs in the checkout's root
		page, err = os.ReadFile("docs/work.md")
	}
	found := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindSubmatch(page)
	if found == nil {
		t.Fatalf("docs/work.md has no %s (%v)", language, err)
	}
	return string(found[1])
}

func waitWork(d *rig.Desktop, m *rig.Mochi, want string) {
	d.Eventually(func() error {
		if got := m.Report().Work; got != want {
			return fmt.Errorf("the work is %s, want %s", got, want)
		}
		return nil
	})
}

// tellHook sends an event as Claude Code does.
func tellHook(t *testing.T, d *rig.Desktop, event string) {
	t.Helper()
	payload := fmt.Sprintf(`{"session_id":"s","hook_event_name":%q}`, event)
	if got := d.Exec("sh", "-c", `echo "$0" | mochi hook claude`, payload); got != (rig.Result{}) {
		t.Fatalf("the hook: %v", got)
	}
}

func TestSwayMakePassesAndFails(t *testing.T) {
	d, m, pet := workSession(t)
	d.WriteFile("Makefile", "pass:\n\t@sleep 2.3; echo built\nfail:\n\t@until [ -e go ]; do sleep 0.05; done; false\n")

	if got := d.CLI("run", "--", "make", "-s", "pass"); got != (rig.Result{Stdout: "built\n"}) {
		t.Fatalf("make: %v", got)
	}
	pet.Await("working/work", "reacting/cheer")
	d.Keep("done")

	failing := d.Spawn(d.Binary(), "run", "make", "fail")
	pet.Await("working/work")
	pet.Seen("work")
	d.Keep("busy")
	m.Run("hide") // the news must keep
	d.WriteFile("go", "")
	if got := failing.Wait(); got.Code != 2 || !strings.Contains(got.Stderr, "Error 1") {
		t.Fatalf("make: %v", got)
	}
	waitWork(d, m, "failed")
	m.Run("show")
	pet.Await("reacting/sad")
	pet.Seen("sad")
	d.Keep("failed")
}

func TestWorkEndsWithItsProcess(t *testing.T) {
	d, m, pet := workSession(t)
	run, other := d.Spawn(d.Binary(), "run", "sleep", "600"), d.Spawn("sleep", "600")
	pet.Await("working")
	pet.Click() // direct input wins, and then it goes back
	pet.Await("reacting|jumping", "working")
	m.Run("work", "waiting", "--key", "other", "--pid", fmt.Sprint(other.Pid()))
	pet.Await("waiting")
	other.Kill()
	pet.Await("working")
	run.Stop(syscall.SIGTERM)
	pet.Expect("idle")
	waitWork(d, m, "none")
	wantOneLine(t, d.CLI("work", "busy", "--pid", fmt.Sprint(other.Pid())), 1, "no process")
}

func TestSwayClickTakesYouToThePrompt(t *testing.T) {
	d, m, pet := workSession(t)
	agent := d.OpenWindow()
	d.Sway("workspace 2")
	browser := d.OpenWindow()
	tellHook(t, d, "UserPromptSubmit") // an earlier turn, which must not count
	d.Sway("workspace 1")
	d.WaitFor("the agent to get the focus", func() bool { return agent.Input().Focused })
	pet.Await("working")
	tellHook(t, d, "UserPromptSubmit")
	d.Sway("workspace 2")
	d.WaitFor("the browser to get the focus", func() bool { return browser.Input().Focused })
	tellHook(t, d, "PreToolUse")
	tellHook(t, d, "PermissionRequest")
	pet.Await("waiting/wait")
	pet.Seen("wait")
	d.Keep("waiting")

	m.Run("trigger", "click")
	pet.Await("reacting|jumping")
	tellHook(t, d, "PermissionRequest")
	pet.Await("waiting")
	if !browser.Input().Focused {
		t.Fatal("a scripted click moved the focus")
	}
	pet.Click()
	d.WaitFor("the click to lead to the agent", func() bool { return agent.Input().Focused })
	waitWork(d, m, "none")
}

// terminal is an interactive shell on a pseudo-terminal.
type terminal struct {
	*rig.Process
	t    *testing.T
	keys *os.File
}

func openTerminal(t *testing.T, d *rig.Desktop, shell string) terminal {
	t.Helper()
	d.Output("mkfifo", "keys")
	keys, err := os.OpenFile(d.Path("keys"), os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { keys.Close() })
	// A suite that a script runs in the background inherits an ignored SIGINT, which no terminal has.
	p := d.Spawn("sh", "-c", `TERM=dumb exec env --default-signal script -qfc "exec $0" /dev/null <keys`, shell)
	t.Cleanup(func() {
		if p.Kill(); t.Failed() {
			t.Logf("the terminal shows:\n%s", p.Stdout())
		}
	})
	return terminal{p, t, keys}
}

func (term terminal) send(text string) {
	if _, err := term.keys.WriteString(text); err != nil {
		term.t.Fatal(err)
	}
}

func (term terminal) wait(d *rig.Desktop, text string) {
	d.WaitFor(fmt.Sprintf("the terminal to show %q", text), func() bool { return strings.Contains(term.Stdout(), text) })
}

const ctrlC, ctrlZ = "\x03", "\x1a"

func TestRunAndHookNeedNoAnswer(t *testing.T) {
	d, m, _ := workSession(t)
	for _, impair := range []func(){func() { m.Signal(syscall.SIGSTOP) }, m.Kill, d.KillBus} {
		impair()
		tellHook(t, d, "Stop")
		if got := d.CLI("run", "sh", "-c", "echo out; echo err >&2; exit 3"); got != (rig.Result{Code: 3, Stdout: "out\n", Stderr: "err\n"}) {
			t.Errorf("run: %v", got)
		}
	}
	if got := d.CLI("hook", "nobody", "--wrong"); got != (rig.Result{}) {
		t.Errorf("a hook that is used wrongly: %v", got)
	}
}

func TestSwayShellRecipes(t *testing.T) {
	for shell, file := range map[string]string{"bash": ".bashrc", "zsh": ".zshrc", "fish": ".config/fish/conf.d/mochi.fish"} {
		t.Run(shell, func(t *testing.T) {
			d, m, _ := workSession(t)
			m.Run("hide") // so that results stay
			// These commands are shorter than a user's.
			d.WriteFile(file, regexp.MustCompile(`(mochi_long.)10`).ReplaceAllString(recipe(t, shell), "${1}1"))
			d.WriteFile(".local/share/fish/generated_completions/none", "") // or fish would read every man page
			term := openTerminal(t, d, shell)
			term.send("tr a-z A-Z\n")
			waitWork(d, m, "busy")
			term.send("started\n")
			term.wait(d, "STARTED")
			term.send(ctrlC)
			waitWork(d, m, "none")
			term.send("sh -c 'sleep 1.1; exit 1'\n")
			waitWork(d, m, "failed")
			term.send("sleep 2.2\n")
			waitWork(d, m, "done")
		})
	}
}

func TestFollowOutlivesRestartsAndSeesEverything(t *testing.T) {
	d := desktop(t, rig.Options{})
	follow := d.SpawnMochi("status", "--follow", "--json")
	type line struct {
		rig.Report
		Running bool
	}
	shows := func(what string, holds func(line) bool) {
		t.Helper()
		d.WaitFor("the latest line to show "+what, func() bool {
			lines := strings.Split(strings.TrimSpace(follow.Stdout()), "\n")
			var l line
			return json.Unmarshal([]byte(lines[len(lines)-1]), &l) == nil && holds(l)
		})
	}
	stopped := func(l line) bool { return !l.Running && l.Work == "none" }
	shows("no Mochi", stopped)
	m := d.StartMochi()
	for _, change := range []struct {
		command string
		holds   func(line) bool
	}{
		{"show", func(l line) bool { return l.Running && len(l.Companions) == 1 }},
		{"size 192", func(l line) bool { return l.Companions[0].Size == 192 }},
		{"set stay-put on", func(l line) bool { return l.Companions[0].StayPut }},
		{"hide", func(l line) bool { return l.Hidden }},
		{"work waiting", func(l line) bool { return l.Work == "waiting" }},
		{"dismiss mochi", func(l line) bool { return len(l.Companions) == 0 }},
	} {
		m.Run(strings.Fields(change.command)...)
		shows(change.command, change.holds)
	}
	m.Run("quit")
	m.Wait()
	shows("quit", stopped)
	d.SpawnMochi()
	shows("the next Mochi", func(l line) bool { return l.Running })
	d.KillBus()
	shows("no bus", stopped)
	d.StartBus()
	shows("the next bus", func(l line) bool { return l.Running })
}

func TestSwayWaybarModuleFollowsTheWork(t *testing.T) {
	d, m, pet := workSession(t)
	config := d.WriteFile("waybar/config", fmt.Sprintf(
		`{"layer": "top", "height": %d, "modules-left": ["custom/mochi"], "modules-right": ["tray"], "tray": {"icon-size": 32}, %s}`,
		barHeight, recipe(t, "json")))
	style := d.WriteFile("waybar/style.css", "window#waybar { background: #201040; color: #ffffff; }\n"+recipe(t, "css"))
	waybar := waitBar(d, d.Spawn("waybar", "--config", config, "--style", style))
	icon := waybar.waitIcon().Inset(-4).Intersect(waybar.box)
	calm := d.Shot()
	amber := func() bool {
		return d.Shot().Where(waybar.box, func(c color.RGBA) bool { return c == color.RGBA{R: 0xe0, G: 0xa0, B: 0x30, A: 0xff} }).Dx() > 40
	}

	m.Run("work", "waiting")
	d.WaitFor("an amber module", amber)
	d.WaitFor("a waving icon", func() bool { return !d.Shot().Changed(calm, icon).Empty() })
	pet.Seen("wait")
	d.Keep("waiting")
	m.Run("work", "clear")
	d.WaitFor("a plain module", func() bool { return !amber() })
	d.WaitFor("the calm icon", func() bool { return d.Shot().Changed(calm, icon).Empty() })
}
