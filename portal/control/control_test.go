package control

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/google/go-cmp/cmp"

	"mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/species"
	"mochi/behavior/work"
	"mochi/portal/bus"
	"mochi/portal/internal/bustest"
)

var sitting = behavior.Status{
	ID: "mochi", State: graph.Idle, Clip: "idle", X: -5, Y: 708, Output: "DP-1", Size: 128, Bond: 3,
	Perched: true, Pose: "gaze", Gravity: true, StayPut: true, ClickThrough: true, Paused: true,
}

// program stands in for the loop.
type program struct {
	session  *bus.Session
	service  *Service
	served   chan struct{}
	name     string // of its companion, if not the usual
	commands chan behavior.Command
	warnings chan string
	// Hooks, set before start.
	execute func(behavior.Command) error
	report  func()
}

func (p *program) Execute(command behavior.Command) error {
	p.commands <- command
	if p.execute != nil {
		return p.execute(command)
	}
	return nil
}

func (p *program) TellWork(work.News) error { return nil }

func (p *program) GoToWork() error { return nil }

func (p *program) Followed() {
	report := p.Report()
	<-p.served
	p.service.ReportChanged(&report)
}

func (p *program) Report() Report {
	if p.report != nil {
		<-p.served // the hook may use the service
		p.report()
	}
	status := sitting
	if p.name != "" {
		status.ID = p.name
	}
	return Report{Report: behavior.Report{Hidden: true, Companions: []behavior.Status{status}}}
}

func (p *program) start(t *testing.T) *program {
	p.commands, p.warnings = make(chan behavior.Command, 100), make(chan string, 10)
	p.session = bus.Open(func(err error) { p.warnings <- err.Error() })
	t.Cleanup(p.session.Close)
	p.served = make(chan struct{})
	p.service = Serve(p.session, p)
	close(p.served)
	return p
}

func connect(t *testing.T) (client *Client) {
	t.Helper()
	bustest.Eventually(t, "Mochi on the bus", func() bool {
		client, _ = dial(bustest.Patience)
		return client != nil
	})
	t.Cleanup(client.Close)
	return client
}

func watch(ctx context.Context, client *Client) (<-chan behavior.Status, <-chan error) {
	seen, ended := make(chan behavior.Status, 100), make(chan error, 1)
	go func() { ended <- client.Watch(ctx, func(s behavior.Status) error { seen <- s; return nil }) }()
	return seen, ended
}

func playing(clip string) behavior.Status {
	status := sitting
	status.State, status.Clip = graph.Reacting, clip
	return status
}

func TestEveryCommandArrivesWhole(t *testing.T) {
	bustest.Start(t)
	p := new(program).start(t)
	client := connect(t)
	for _, command := range []behavior.Command{
		{Verb: behavior.Do, Name: behavior.ActWalk, ID: "ember"},
		{Verb: behavior.Set, Name: behavior.OptionStayPut, Switch: behavior.Flip},
		{Verb: behavior.Play, Name: "wave", ID: "mochi"},
		{Verb: behavior.Fire, Name: string(species.Scroll)},
		{Verb: behavior.MoveTo, X: -100, Y: 200, ID: "ember"},
		{Verb: behavior.Resize, Size: 192},
		{Verb: behavior.Summon, ID: "ember"},
		{Verb: behavior.Summon, ID: "ember", Another: true},
		{Verb: behavior.Go, Name: behavior.GoBar, ID: "ember:2"},
		{Verb: behavior.Dismiss, ID: "ember"},
		{Verb: behavior.Hide}, {Verb: behavior.Show}, {Verb: behavior.Toggle},
	} {
		bustest.Must(t, client.Execute(command))
		bustest.Expect(t, p.commands, command)
	}
	report, err := client.Report()
	bustest.Must(t, err)
	if diff := cmp.Diff(p.Report(), report); diff != "" {
		t.Error(diff)
	}
}

func TestStatusHasTheKeysOfItsJSON(t *testing.T) {
	text, err := json.Marshal(sitting)
	bustest.Must(t, err)
	var object map[string]json.RawMessage
	bustest.Must(t, json.Unmarshal(text, &object))
	if diff := cmp.Diff(slices.Sorted(maps.Keys(object)), slices.Sorted(maps.Keys(encodeStatus(sitting)))); diff != "" {
		t.Error(diff)
	}
}

func TestOutsideToolsNeedOnlyIntrospection(t *testing.T) {
	bustest.Start(t)
	p := new(program).start(t)
	connect(t)
	gdbus := func(method string, args ...string) string {
		out, err := exec.Command("gdbus", append([]string{"call", "-e", "-d", busName, "-o", objectPath, "-m", busName + "." + method}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s (gdbus is in the package libglib2.0-bin)", err, out)
		}
		return string(out)
	}
	gdbus("Move", "--", "-100", "200", "")
	bustest.Expect(t, p.commands, behavior.Command{Verb: behavior.MoveTo, X: -100, Y: 200})
	if out := gdbus("Status"); !strings.Contains(out, "'output': <'DP-1'>") {
		t.Error(out)
	}
}

func TestWrongArgumentsNeverReachTheLoop(t *testing.T) {
	daemon := bustest.Start(t)
	p := new(program).start(t)
	connect(t)
	object := daemon.Connect().Object(busName, objectPath)
	for _, test := range []struct {
		method string
		args   []any
		want   string
	}{
		{"Do", []any{"fly", ""}, "walk, sleep"},
		{"Move", []any{math.NaN(), 0.0, ""}, "i x, i y, s pet"},
		{"Move", []any{int32(math.MinInt32), int32(0), ""}, "out of range"},
		{"Size", []any{int32(1), ""}, "64 to 384"},
		{"Play", []any{strings.Repeat("x", 100_000), ""}, "too long"},
		{"Play", []any{strings.Repeat("x", 1<<20), ""}, "too long"},
		{"Work", []any{"busy", "", int32(-1)}, "not a process id"},
		{"Hook", []any{"busy", "", "whim", ""}, "prompt, tool"},
		{"Dismiss", []any{""}, "needs the id"},
	} {
		err, _ := errors.AsType[dbus.Error](object.Call(busName+"."+test.method, 0, test.args...).Err)
		if err.Name != dbus.ErrMsgInvalidArg.Name || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %s: %v; want %q", test.method, err.Name, err, test.want)
		}
	}
	if len(p.commands) > 0 {
		t.Errorf("%+v got through", <-p.commands)
	}
}

func TestRefusalKeepsItsReasonWhateverItsBytes(t *testing.T) {
	bustest.Start(t)
	(&program{execute: func(behavior.Command) error { return errors.New("no pack \xff\x00 here") }}).start(t)
	err, _ := errors.AsType[dbus.Error](connect(t).Execute(behavior.Command{Verb: behavior.Summon, ID: "\xff"}))
	if err.Name != errorRefused || err.Error() != "no pack \uFFFD\uFFFD here" {
		t.Errorf("got %s: %v", err.Name, err)
	}
}

func TestFloodIsTakenInOrder(t *testing.T) {
	daemon := bustest.Start(t)
	p := new(program).start(t)
	connect(t)
	object := daemon.Connect().Object(busName, objectPath)
	const calls = 2000
	go func() {
		for x := range int32(calls) {
			object.Call(busName+".Move", dbus.FlagNoReplyExpected, x, int32(0), "")
		}
	}()
	for x := range calls {
		bustest.Expect(t, p.commands, behavior.Command{Verb: behavior.MoveTo, X: x})
	}
}

func TestQuitIsAnsweredThoughTheProgramLeavesAtOnce(t *testing.T) {
	daemon := bustest.Start(t)
	observer := daemon.Connect()
	for range 20 {
		p := new(program).start(t)
		client := connect(t)
		go func() {
			<-p.commands
			p.session.Close()
		}()
		bustest.Must(t, client.Execute(behavior.Command{Verb: behavior.Quit}))
		if bustest.HasOwner(t, observer, busName) {
			t.Fatal("Quit returned before the name was free")
		}
	}
}

func TestWatchStartsWithThePresentAndEndsWithTheProgram(t *testing.T) {
	bustest.Start(t)
	p := &program{}
	p.report = func() { // changes on both sides of the snapshot overtake the reply
		for _, status := range []behavior.Status{playing("before"), sitting, playing("after")} {
			p.service.StateChanged(status)
		}
	}
	p.start(t)
	seen, ended := watch(t.Context(), connect(t))
	bustest.Expect(t, seen, sitting)
	bustest.Expect(t, seen, playing("after"))
	p.service.StateChanged(playing("goodbye"))
	p.session.Close()
	bustest.Expect(t, seen, playing("goodbye"))
	bustest.Expect(t, ended, nil)
}

func TestWatchEndsWithItsContextOrTheBus(t *testing.T) {
	daemon := bustest.Start(t)
	new(program).start(t)
	ctx, cancel := context.WithCancel(t.Context())
	seen, ended := watch(ctx, connect(t))
	bustest.Expect(t, seen, sitting)
	cancel()
	bustest.Expect(t, ended, context.Canceled)

	seen, ended = watch(t.Context(), connect(t))
	bustest.Expect(t, seen, sitting)
	daemon.Kill()
	if err := bustest.Receive(t, ended); err == nil || !strings.Contains(err.Error(), "bus has gone") {
		t.Errorf("got %v", err)
	}
}

func TestStalledWatcherHoldsNobodyUp(t *testing.T) {
	bustest.Start(t)
	p := new(program).start(t)
	stalled, _ := watch(t.Context(), connect(t))
	bustest.Expect(t, stalled, sitting)
	for range 3000 {
		p.service.StateChanged(playing("blink"))
	}
	bustest.Must(t, connect(t).Execute(behavior.Command{Verb: behavior.Hide}))
}

func TestNobodyThere(t *testing.T) {
	daemon := bustest.Prepare(t)
	if _, err := Dial(); err == nil || !strings.Contains(err.Error(), "cannot reach the session bus") {
		t.Errorf("with no bus: %v", err)
	}
	daemon.Run()
	if _, err := Dial(); !errors.Is(err, ErrNotRunning) {
		t.Errorf("with no Mochi: %v", err)
	}
	daemon.Freeze()
	if _, err := dial(50 * time.Millisecond); err == nil || !strings.Contains(err.Error(), "does not answer") {
		t.Errorf("with a hung bus: %v", err)
	}
}

func TestHungProgramTimesOut(t *testing.T) {
	bustest.Start(t)
	(&program{report: func() { <-t.Context().Done() }}).start(t)
	client := connect(t)
	client.patience = 50 * time.Millisecond
	if _, err := client.Report(); err == nil || !strings.Contains(err.Error(), "no answer from Mochi") {
		t.Errorf("got %v", err)
	}
}

func TestTwoDisplaysShareOneBus(t *testing.T) {
	bustest.Start(t)
	hide := behavior.Command{Verb: behavior.Hide}
	t.Setenv("WAYLAND_DISPLAY", "/run/wayland-1")
	first := new(program).start(t)
	connect(t)
	t.Setenv("WAYLAND_DISPLAY", "/run/wayland-2")
	second := new(program).start(t)
	if warning := bustest.Receive(t, second.warnings); !strings.Contains(warning, "another display") {
		t.Error(warning)
	}
	bustest.Must(t, connect(t).Execute(hide))
	bustest.Expect(t, second.commands, hide)

	t.Setenv("WAYLAND_DISPLAY", "")
	client := connect(t)
	go func() {
		<-first.commands
		first.session.Close()
	}()
	bustest.Must(t, client.Execute(behavior.Command{Verb: behavior.Quit}))
	bustest.Must(t, connect(t).Execute(hide))
	bustest.Expect(t, second.commands, hide)
}
