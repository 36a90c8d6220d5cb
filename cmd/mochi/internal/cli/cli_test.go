package cli

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/work"
	"mochi/cmd/mochi/internal/app"
	"mochi/cmd/mochi/internal/version"
	"mochi/portal/bus"
	"mochi/portal/control"
)

const patience = 30 * time.Second

// isolate gives the test an empty home, and the address of a bus that is not running.
func isolate(t *testing.T) (address string) {
	dir, err := os.MkdirTemp("", "cli") // t.TempDir can be too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	for _, name := range []string{"HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS", "XDG_RUNTIME_DIR"} {
		t.Setenv(name, dir)
	}
	address = "unix:path=" + filepath.Join(dir, "bus")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
	return address
}

func startBus(t *testing.T) {
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--session", "--nofork", "--print-address", "--address", isolate(t))
	out, _ := daemon.StdoutPipe()
	if err := daemon.Start(); err != nil {
		t.Fatalf("%v; install the package dbus", err)
	}
	t.Cleanup(func() { _ = daemon.Wait() })
	if _, err := bufio.NewReader(out).ReadString('\n'); err != nil {
		t.Fatalf("dbus-daemon did not start: %v", err)
	}
}

// running stands in for the Mochi on the bus.
type running struct {
	session  *bus.Session
	mu       sync.Mutex
	commands []behavior.Command
	service  atomic.Pointer[control.Service]
	news     chan work.News
}

func (r *running) Execute(command behavior.Command) error {
	if command.ID == "nobody" {
		return errors.New("no pack \x1b[2Jnobody\nuse mochi")
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.commands = append(r.commands, command)
	return nil
}

func (r *running) TellWork(news work.News) error {
	r.news <- news
	return nil
}

func (r *running) GoToWork() error { return work.ErrNoNeed }

func (r *running) Followed() {
	report := r.Report()
	r.service.Load().ReportChanged(&report)
}

func (r *running) Report() control.Report {
	return control.Report{Sources: []work.Source{{Name: "a\x1bpi", Work: work.Busy, Seconds: 75, Key: "secret"}}, Report: behavior.Report{Hidden: true, Work: work.Busy, Companions: []behavior.Status{
		{ID: "ember", Pack: "ember", On: "window", Tucked: true, Routine: "Sit", State: graph.Idle, Clip: "idle", X: -5, Y: 708, Output: "DP\a1", Size: 128, Bond: 2, Gravity: true, Perched: true},
	}}}
}

func (r *running) take() (commands []behavior.Command) {
	r.mu.Lock()
	defer r.mu.Unlock()
	commands, r.commands = r.commands, nil
	return commands
}

func serve(t *testing.T) *running {
	r := &running{session: bus.Open(func(error) {}), news: make(chan work.News, 10)}
	t.Cleanup(r.session.Close)
	r.service.Store(control.Serve(r.session, r))
	for end := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		if _, err := fetchReport(); err == nil {
			return r
		} else if time.Now().After(end) {
			t.Fatal(err)
		}
	}
}

type outcome struct {
	Status         int
	Stdout, Stderr string
}

func mochiWith(run func(app.Options) error, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	status := execute(run, args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func alreadyRunning(app.Options) error { return app.ErrAlreadyRunning }

func mochi(args ...string) outcome { return mochiWith(alreadyRunning, args...) }

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func expectError(t *testing.T, got outcome, status int, text string) {
	t.Helper()
	if got.Status != status || !strings.HasPrefix(got.Stderr, "mochi: ") || !strings.Contains(got.Stderr, text) ||
		strings.Count(got.Stderr, "\n") != 1 || len(got.Stderr) > 2100 {
		t.Errorf("got status %d and %.300q; want %d and one line with %q", got.Status, got.Stderr, status, text)
	}
}

func TestCommandsReachTheProgram(t *testing.T) {
	startBus(t)
	r := serve(t)
	for line, want := range map[string][]behavior.Command{
		"do walk":                  {{Verb: behavior.Do, Name: "walk"}},
		"--pet a do wake --pet=b":  {{Verb: behavior.Do, Name: "wake", ID: "a"}, {Verb: behavior.Do, Name: "wake", ID: "b"}},
		"set stay-put toggle":      {{Verb: behavior.Set, Name: "stay-put", Switch: behavior.Flip}},
		"play wave --pet ember":    {{Verb: behavior.Play, Name: "wave", ID: "ember"}},
		"trigger scroll":           {{Verb: behavior.Fire, Name: "scroll"}},
		"move -100 200":            {{Verb: behavior.MoveTo, X: -100, Y: 200}},
		"move --pet ember -1 -2":   {{Verb: behavior.MoveTo, X: -1, Y: -2, ID: "ember"}},
		"move 1 -2 --pet ember":    {{Verb: behavior.MoveTo, X: 1, Y: -2, ID: "ember"}},
		"move --pet ember -- -1 2": {{Verb: behavior.MoveTo, X: -1, Y: 2, ID: "ember"}},
		"size 384":                 {{Verb: behavior.Resize, Size: 384}},
		"summon ember":             {{Verb: behavior.Summon, ID: "ember"}},
		"summon ember --another":   {{Verb: behavior.Summon, ID: "ember", Another: true}},
		"go ceiling --pet ember":   {{Verb: behavior.Go, Name: "ceiling", ID: "ember"}},
		"dismiss ember":            {{Verb: behavior.Dismiss, ID: "ember"}},
		"hide":                     {{Verb: behavior.Hide}},
		"show":                     {{Verb: behavior.Show}},
		"toggle":                   {{Verb: behavior.Toggle}},
	} {
		t.Run(line, func(t *testing.T) {
			expect(t, mochi(strings.Fields(line)...), outcome{})
			expect(t, r.take(), want)
		})
	}
}

func TestWrongUsageNeedsNoBus(t *testing.T) {
	isolate(t)
	huge := strings.Repeat("x", 100_000)
	for line, want := range map[string]string{
		"dance":                         "use one of: ball, completion, config, dismiss, do",
		"pack dance":                    "import, list",
		"completion csh":                "use one of: bash, fish, zsh",
		"sleep":                         `use "mochi do sleep"`,
		"do sleep ember":                "reset [--pet ID]",
		"help dance":                    "use one of:",
		"--dance":                       `see "mochi --help"`,
		"--pet=":                        "needs the id",
		"do":                            "usage: mochi do walk|sleep",
		"do fly":                        "walk, sleep, wake",
		"do walk --pet=":                "needs the id",
		"set sound on":                  "off, work, all",
		"set gravity maybe":             "on, off, toggle",
		"trigger boo":                   "click, double_click",
		"move NaN 3":                    `X "NaN" is not a whole number`,
		"move 3 -1.5":                   `Y "-1.5" is not a whole number`,
		"move 3 -Inf":                   "not a whole number",
		"move 4294967297 3":             "out of range",
		"move 3 99999999999999999999":   "out of range",
		"move 1 2 -3":                   `unexpected argument "-3"`,
		"size -128":                     "use 64 to 384",
		"go attic":                      "floor, left, right",
		"work lazy":                     "busy, waiting, done, failed, clear",
		"work busy --pid 0":             "not a process id",
		"work busy --pid 99999999999":   "out of range",
		"work busy --key " + huge:       "the limit is 128",
		"run":                           "usage: mochi run",
		"hook cluade --print":           "claude, codex, gemini",
		"hook codex --install --remove": "give one of",
		"hook claude":                   "--print",
		"status --json --waybar":        "one of them",
		"hide ember":                    "usage: mochi hide",
		"summon ember --pet x":          "unknown flag",
		"play " + huge:                  "the limit is 256",
		"do walk --pet " + huge:         "the limit is 64",
		"--" + huge:                     "unknown flag",
		huge:                            "unknown command",
	} {
		expectError(t, mochi(strings.Fields(line)...), exitUsage, want)
	}
}

func TestFailures(t *testing.T) {
	isolate(t)
	expectError(t, mochi("hide"), exitFailed, "cannot reach the session bus")
	expectError(t, mochiWith(func(app.Options) error { return errors.New("no display") }), exitFailed, "no display")
	startBus(t)
	for _, command := range []string{"status", "watch", "quit"} {
		expectError(t, mochi(command), exitFailed, `Mochi is not running; start it with "mochi"`)
	}
	serve(t)
	expectError(t, mochi("summon", "nobody"), exitFailed, "no pack \uFFFD[2Jnobody; use mochi")
}

func TestStatus(t *testing.T) {
	startBus(t)
	serve(t)
	expect(t, mochi("status"), outcome{Stdout: "" +
		"PET    STATE  CLIP  POSITION  OUTPUT  SIZE  BOND  NOTES\n" +
		"ember  idle   idle  -5,708    DP\uFFFD1    128   2     gravity, perched, on window, tucked, routine Sit\n" +
		"Work: busy.\n" +
		"Hidden; \"mochi show\" brings everybody back.\n"})
	const start = `{"hidden":true,"work":"busy","companions":[{"id":"ember","pack":"ember","state":"idle","clip":"idle","x":-5,"y":708,`
	if got := mochi("status", "--json").Stdout; !strings.HasPrefix(got, start) {
		t.Error(got)
	}
}

func TestWatchEndsCleanly(t *testing.T) {
	for name, end := range map[string]func(*running, io.Closer){
		"Mochi quits":     func(r *running, _ io.Closer) { r.session.Close() },
		"the pipe closes": func(_ *running, pipe io.Closer) { pipe.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			startBus(t)
			r := serve(t)
			reader, writer, err := os.Pipe()
			if err != nil {
				t.Fatal(err)
			}
			defer writer.Close()
			defer reader.Close()
			status := make(chan int, 1)
			go func() { status <- execute(nil, []string{"watch"}, writer, writer) }()
			if line, _ := bufio.NewReader(reader).ReadString('\n'); !strings.HasPrefix(line, `{"id":"ember",`) {
				t.Fatalf("first line: %q", line)
			}
			end(r, reader)
			select {
			case got := <-status:
				expect(t, got, exitDone)
			case <-time.After(patience):
				t.Fatal("watch goes on")
			}
		})
	}
}

func TestFlagsReachTheProgram(t *testing.T) {
	var got app.Options
	expect(t, mochiWith(func(o app.Options) error { got = o; return nil }, "--pet", "a", "--pet=b", "--config", "c.toml", "--debug"), outcome{})
	expect(t, got, app.Options{Pets: []string{"a", "b"}, ConfigFile: "c.toml", Debug: true})
	expect(t, mochiWith(nil, "--version"), outcome{Stdout: "mochi " + version.String() + "\n"})
}

func TestSecondStart(t *testing.T) {
	const said = "Mochi is already running.\n"
	t.Run("with no bus", func(t *testing.T) {
		isolate(t)
		expect(t, mochi(), outcome{Stdout: said})
		for _, idle := range []string{"--debug", "--config=c.toml"} {
			expect(t, mochi(idle), outcome{Stdout: said + "--config and --debug work only when Mochi starts; run \"mochi quit\" first.\n"})
		}
		expectError(t, mochi("--pet", "ember"), exitFailed, "summon ember")
	})
	t.Run("before the first is on the bus", func(t *testing.T) {
		startBus(t)
		var first *running
		looks := 0
		got := mochiWith(func(app.Options) error {
			if looks++; looks == 3 {
				first = serve(t)
			}
			return app.ErrAlreadyRunning
		}, "--pet", "ember")
		expect(t, got, outcome{Stdout: said + "Summoned ember.\n"})
		expect(t, first.take(), []behavior.Command{{Verb: behavior.Summon, ID: "ember"}})
		expectError(t, mochi("--pet", "nobody", "--pet", "mochi"), exitFailed, "no pack")
		expect(t, first.take(), []behavior.Command{{Verb: behavior.Summon, ID: "mochi"}})
	})
	t.Run("while the first is leaving", func(t *testing.T) {
		startBus(t)
		results := []error{app.ErrAlreadyRunning, nil}
		expect(t, mochiWith(func(app.Options) (err error) { err, results = results[0], results[1:]; return err }), outcome{})
		expect(t, len(results), 0)
	})
}

func TestEveryCommandHasHelpWithExamples(t *testing.T) {
	for _, command := range strings.Fields("run work hook go status watch do set play trigger move size summon dismiss hide show toggle quit doctor completion help") {
		got := mochi(command, "--help")
		if _, examples, _ := strings.Cut(got.Stdout, "Examples:"); got.Status != exitDone || !strings.Contains(examples, "mochi "+command) {
			t.Errorf("%s: %+v", command, got)
		}
		expect(t, mochi("help", command), got)
	}
}

func TestCompletions(t *testing.T) {
	isolate(t)
	for _, shell := range []string{"bash", "zsh", "fish"} {
		if got := mochi("completion", shell); got.Status != exitDone || !strings.Contains(got.Stdout, "__complete") {
			t.Errorf("%s: %+v", shell, got)
		}
	}
	offers := func(line, word string) bool {
		out := mochi(slices.Concat([]string{"__complete"}, strings.Fields(line), []string{""})...).Stdout
		return slices.Contains(strings.Fields(out), word)
	}
	for line, word := range map[string]string{
		"do": "computer", "set": "stay-put", "set gravity": "toggle", "set sound": "work", "trigger": "double_click", "help": "move", "completion": "zsh",
		"go": "ceiling", "work": "waiting", "hook": "codex", "play --pet ember:2": "flare",
		"summon": "ember", "dismiss": "mochi", "--pet": "ember", "move -1 2 --pet": "ember",
		"play": "heart", "play --pet ember": "puff",
	} {
		if !offers(line, word) {
			t.Errorf("%q does not offer %q", line, word)
		}
	}
	if offers("play", "puff") || offers("do walk", "walk") {
		t.Error("a word that cannot follow is offered")
	}
}
