package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/work"
	"mochi/portal/control"
)

func TestWorkReachesTheProgram(t *testing.T) {
	startBus(t)
	r := serve(t)
	t.Chdir(t.TempDir())
	expect(t, mochi("work", "waiting", "--key", "k", "--name", "n", "--pid", "7"), outcome{})
	got := <-r.news
	expect(t, got, work.News{Key: "k", Name: "n", Status: work.Waiting, Process: 7, Watched: true, Origin: got.Origin})
	folder, _ := os.Getwd()
	expect(t, got.Folder, filepath.Base(folder))
	expect(t, got.Ancestors[0], os.Getppid())

	event := strings.NewReader(`{"session_id":"s","hook_event_name":"UserPromptSubmit","prompt":"secret","cwd":"/secret/api/"}` + strings.Repeat("\n", 100_000))
	hook([]string{"claude"}, event)
	if got = <-r.news; got.Cue != work.CuePrompt || got.Folder != "api" || got.Watched || strings.Contains(fmt.Sprint(got), "secret") {
		t.Errorf("the hook sends %+v", got)
	}
}

func TestWorkListAndGo(t *testing.T) {
	startBus(t)
	serve(t)
	expect(t, mochi("work", "list"), outcome{Stdout: "busy  1m15s  a\uFFFDpi\n"})
	expect(t, mochi("work", "list", "--json"), outcome{Stdout: `[{"name":"a\u001bpi","work":"busy","seconds":75}]` + "\n"})
	expect(t, mochi("work", "go"), outcome{Status: 1, Stderr: "mochi: no work needs you\n"})
}

func TestHookEndsThoughItsInputDoesNot(t *testing.T) {
	isolate(t)
	open, writer := io.Pipe()
	defer writer.Close()
	hook([]string{"claude"}, open)
}

func TestRunKeepsItsCommandsArguments(t *testing.T) {
	args := []string{"run", "--", "xdotool", "move", "-5"}
	expect(t, shieldNegatives(args), args)
}

func TestFormsOfTheStatus(t *testing.T) {
	written := func(write form, report *control.Report) string {
		var out strings.Builder
		if err := write(&out, report); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	expect(t, written(jsonForm, nil), `{"running":false,"hidden":false,"work":"none","companions":[],"ball":null,"sources":[]}`+"\n")
	expect(t, written(waybarForm, nil), `{"text":"","alt":"stopped","tooltip":"","class":["stopped"],"running":false}`+"\n")

	report := &control.Report{Sources: []work.Source{{Name: "<b>&\x1b", Work: work.Waiting}, {Name: "api", Work: work.Busy}}}
	report.Report = behavior.Report{Hidden: true, Work: work.Waiting, Companions: []behavior.Status{
		{ID: "mochi", State: graph.Waiting}, {ID: "ember", State: graph.FallingAsleep},
	}}
	var module waybarModule
	if err := json.Unmarshal([]byte(written(waybarForm, report)), &module); err != nil {
		t.Fatal(err)
	}
	expect(t, module, waybarModule{
		Text: "waiting", Alt: "waiting", Class: []string{"waiting", "hidden", "falling_asleep"}, Running: true,
		Tooltip: "&lt;b&gt;&amp;\uFFFD: waiting\napi: busy",
	})
	calm := control.Report{Report: behavior.Report{Work: work.None}}
	expect(t, moduleOf(calm).Class, []string{"nobody"})
	for state, label := range map[graph.State]string{graph.Idle: "idle", graph.Walking: "idle", graph.Reacting: "idle", graph.Sleeping: "sleeping"} {
		calm.Companions = []behavior.Status{{ID: "mochi", State: state}}
		expect(t, moduleOf(calm), waybarModule{label, label, "mochi: " + string(state), []string{string(state)}, true})
	}
}
