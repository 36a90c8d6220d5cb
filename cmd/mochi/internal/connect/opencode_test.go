package connect

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mochi/behavior/work"
	"mochi/cmd/mochi/internal/agent"
)

// opencodeTurns follow what opencode 1.19.5 sent in live runs. A step is "SESSION EVENT [DETAIL]".
// The session "child" is a subagent of "main".
var opencodeTurns = []struct{ name, steps, want string }{
	{"a question", "main typed; main busy; main busy; main question.asked; main question.replied; main busy; main idle", "busy waiting busy done"},
	{"a permission", "main typed; main busy; main permission.asked; main permission.replied once; main busy; main idle", "busy waiting busy done"},
	{"a refusal", "main typed; main busy; main permission.asked; main permission.replied reject; main idle", "busy waiting busy none"},
	{"an interrupt", "main typed; main busy; main error MessageAbortedError; main idle; main idle", "busy none"},
	{"an error", "main typed; main busy; main error APIError; main idle; main idle", "busy failed"},
	{"a full context", "main typed; main busy; main error ContextOverflowError; main busy; main idle", "busy done"},
	{"a background subagent", `main typed; main busy; child created; child typed; child busy; main idle; child permission.asked;
		child permission.replied once; child idle; main woken; main busy; main idle`, "busy waiting busy done"},
	{"a subagent that is stopped", "main typed; main busy; child busy; main idle; child error MessageAbortedError; child idle", "busy none"},
}

// opencodeHost plays the turns to the plugin, and ends each turn's events with a line.
const opencodeHost = `
import { appendFileSync } from "node:fs"
import { Mochi } from "./mochi.mjs"
const hooks = await Mochi({ directory: "/home/u/p" })
for (const turn of process.argv.slice(2)) {
  for (const step of turn.split(";")) {
    const [sessionID, what, detail] = step.trim().split(" ")
    const send = (type, more) => hooks.event({ event: { type, properties: { sessionID, ...more } } })
    if (what === "typed" || what === "woken") await hooks["chat.message"]({ sessionID }, { parts: [{ synthetic: what === "woken" }] })
    else if (what === "busy" || what === "idle") await send("session.status", { status: { type: what } })
    else if (what === "error") await send("session.error", { error: { name: detail } })
    else if (what === "created") await send("session.created", { info: { id: sessionID, parentID: "main" } })
    else await send(what, what.endsWith(".asked") ? { id: "1" } : { requestID: "1", reply: detail })
  }
  appendFileSync("events", "turn\n")
}`

func TestOpencodePlugin(t *testing.T) {
	dir := t.TempDir()
	opencode, _ := agent.Find("opencode")
	write(t, filepath.Join(dir, "mochi.mjs"), For(opencode, `sh -c '{ cat; echo; } >>events'`).Settings)
	write(t, filepath.Join(dir, "host.mjs"), opencodeHost)
	node := exec.Command("node", "host.mjs")
	node.Dir = dir
	for _, turn := range opencodeTurns {
		node.Args = append(node.Args, turn.steps)
	}
	if out, err := node.CombinedOutput(); err != nil {
		t.Fatalf("node (Debian's nodejs): %v\n%s", err, out)
	}
	events := strings.Split(string(read(filepath.Join(dir, "events"))), "turn\n")
	for i, turn := range opencodeTurns {
		board, prompts := work.NewBoard(), 0
		var got []string
		for event := range strings.Lines(events[i]) {
			news, ok := opencode.Read(strings.NewReader(event))
			board.SetTime(time.Duration(len(got)) * time.Minute)
			if err := board.Tell(news); !ok || err != nil || news.Folder != "p" {
				t.Fatalf("%s: %s gives %+v, %v", turn.name, event, news, err)
			}
			got = append(got, string(board.Top()))
			if news.Cue == work.CuePrompt {
				prompts++
			}
		}
		if got := strings.Join(slices.Compact(got), " "); got != turn.want || prompts != 1 {
			t.Errorf("%s: %s with %d typed prompts, want %s", turn.name, got, prompts, turn.want)
		}
	}
}
