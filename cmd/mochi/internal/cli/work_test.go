package cli

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"mochi/behavior"
	"mochi/behavior/work"
)

func TestWorkReachesTheProgram(t *testing.T) {
	startBus(t)
	r := serve(t)
	expect(t, mochi("work", "waiting", "--key", "k", "--pid", "7"), outcome{})
	expect(t, <-r.news, told{work.News{Key: "k", Status: work.Waiting}, 7})

	event := strings.NewReader(`{"session_id":"s","hook_event_name":"UserPromptSubmit","prompt":"p"}` + strings.Repeat("\n", 100_000))
	hook([]string{"claude"}, event)
	got := <-r.news
	expect(t, got, told{News: work.News{Key: got.Key, Part: got.Part, Status: work.Busy, Cue: work.CuePrompt}})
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
	written := func(write form, report *behavior.Report) string {
		var out strings.Builder
		if err := write(&out, report); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	expect(t, written(jsonForm, nil), `{"running":false,"hidden":false,"work":"none","companions":[]}`+"\n")
	expect(t, written(waybarForm, nil), `{"text":"","alt":"stopped","tooltip":"","class":["stopped"],"running":false}`+"\n")

	report := &behavior.Report{Hidden: true, Work: work.Waiting, Companions: []behavior.Status{
		{ID: "<b>&\x1b", State: behavior.Waiting}, {ID: "ember", State: behavior.FallingAsleep},
	}}
	var module waybarModule
	if err := json.Unmarshal([]byte(written(waybarForm, report)), &module); err != nil {
		t.Fatal(err)
	}
	expect(t, module, waybarModule{
		Text: "waiting", Alt: "waiting", Class: []string{"waiting", "hidden", "falling_asleep"}, Running: true,
		Tooltip: "Work: waiting\n&lt;b&gt;&amp;\uFFFD: waiting\nember: falling_asleep",
	})
	expect(t, moduleOf(behavior.Report{Work: work.None}).Class, []string{"nobody"})
}
