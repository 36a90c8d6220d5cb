// Package agent turns the hook events of coding agents into news of work.
//
// The formats are those of Claude Code 2.1.358, Codex 0.177.3 and Gemini CLI 0.72.0.
package agent

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strings"

	"mochi/behavior/work"
)

// MaxEvent is the longest event that is read, in bytes. One can hold a tool's whole output.
const MaxEvent = 16 << 20

// What an event can mean.
var (
	prompted = work.News{Status: work.Busy, Cue: work.CuePrompt}
	stepped  = work.News{Status: work.Busy, Cue: work.CueTool}
	// woken starts a turn that nobody typed, so the focused window is not the agent's.
	woken    = work.News{Status: work.Busy}
	asks     = work.News{Status: work.Waiting}
	finished = work.News{Status: work.Done}
	failed   = work.News{Status: work.Failed}
	// reminds comes on a timer, and so can come after the turn's end.
	reminds = work.News{Status: work.Waiting, Cue: work.CueTool}
	// cutShort ends a turn that is still open, and leaves a result that nobody has seen yet.
	cutShort = work.News{Status: work.Clear, Cue: work.CueTool}
)

// rule is the meaning of one event. Only a Notification has a kind.
type rule struct {
	event, kind string
	news        work.News
}

// Agent is one program's hooks.
type Agent struct {
	Name string
	// File is where its settings go.
	File  string
	rules []rule
}

// All lists the agents.
func All() []Agent {
	return []Agent{
		{"claude", "~/.claude/settings.json", []rule{
			{"UserPromptSubmit", "", prompted},
			{"PreToolUse", "", stepped},
			{"PostToolUse", "", stepped},
			{"PostToolUseFailure", "", stepped},
			{"PermissionRequest", "", asks},
			{"Notification", "permission_prompt", reminds},
			{"Notification", "elicitation_dialog", asks},
			{"Notification", "elicitation_url_dialog", asks},
			{"Notification", "idle_prompt", cutShort}, // for versions without Interrupt
			{"SubagentStop", "", stepped},
			{"Stop", "", finished},
			{"StopFailure", "", failed},
			{"Interrupt", "", cutShort},
			{"SessionEnd", "", cutShort},
		}},
		{"codex", "~/.codex/hooks.json", []rule{
			{"UserPromptSubmit", "", prompted},
			{"PreToolUse", "", stepped},
			{"PostToolUse", "", stepped},
			{"PermissionRequest", "", asks},
			{"Stop", "", finished},
			{"Interrupt", "", cutShort},
			{"SessionEnd", "", cutShort},
		}},
		{"gemini", "~/.gemini/settings.json", []rule{
			{"BeforeAgent", "", prompted},
			{"BeforeTool", "", stepped},
			{"AfterTool", "", stepped},
			{"Notification", "ToolPermission", asks},
			{"AfterAgent", "", finished},
			{"SessionEnd", "", cutShort},
		}},
	}
}

// Find looks an agent up by its name.
func Find(name string) (Agent, bool) {
	for _, a := range All() {
		if a.Name == name {
			return a, true
		}
	}
	return Agent{}, false
}

// event is all that is looked at in a hook's input.
type event struct {
	Name        string `json:"hook_event_name"`
	Session     string `json:"session_id"`
	Subagent    string `json:"agent_id"`
	Prompt      string `json:"prompt"`
	Response    string `json:"prompt_response"`
	Kind        string `json:"notification_type"`
	Interrupted bool   `json:"is_interrupt"`
	Background  []task `json:"background_tasks"`
}

// automatic tells the messages that Claude Code submits as prompts by itself.
func (e event) automatic() bool {
	return slices.ContainsFunc([]string{"task-notification", "agent-message", "teammate-message", "cross-session-message", "channel"},
		func(tag string) bool { return strings.HasPrefix(e.Prompt, "<"+tag) })
}

type task struct {
	Type string `json:"type"`
}

// wakesAgent is false for a shell or a monitor, which may be a server that never ends.
func (t task) wakesAgent() bool { return t.Type == "subagent" || t.Type == "workflow" }

// Read gives the news in one event, if it has any.
func (a Agent) Read(input io.Reader) (work.News, bool) {
	var e event
	// A field of another type is skipped, and other mistakes leave no name.
	_ = json.NewDecoder(io.LimitReader(input, MaxEvent)).Decode(&e)
	i := slices.IndexFunc(a.rules, func(r rule) bool { return r.event == e.Name && (r.kind == "" || r.kind == e.Kind) })
	if i < 0 {
		return work.News{}, false
	}
	news := a.rules[i].news
	switch {
	case e.Interrupted, e.Response == "[no response text]": // how Gemini CLI ends a turn after an error
		news = cutShort
	case news == prompted && e.automatic():
		news = woken
	case news == finished && slices.ContainsFunc(e.Background, task.wakesAgent):
		news = stepped
	}
	if news == cutShort && e.Subagent != "" {
		news = stepped // the rest of the session goes on
	}
	news.Key = a.Name + ":" + hash(e.Session)
	if e.Name != "Notification" { // it does not say who asks
		news.Part = hash(e.Subagent)
	}
	return news, true
}

// hash makes an id short, and keeps whatever it holds off the bus.
func hash(id string) string {
	sum := fnv.New64a()
	_, _ = io.WriteString(sum, id) // a hash never fails
	return fmt.Sprintf("%016x", sum.Sum64())
}

// Settings gives the JSON that has the agent run program, a word for the shell, at its events.
func (a Agent) Settings(program string) string {
	command, _ := json.Marshal(program + " hook " + a.Name) // a string always encodes
	var lines []string
	for _, r := range a.rules {
		lines = append(lines, fmt.Sprintf(`    %q: [{"hooks": [{"type": "command", "command": %s}]}]`, r.event, command))
	}
	return "{\n  \"hooks\": {\n" + strings.Join(slices.Compact(lines), ",\n") + "\n  }\n}\n"
}
