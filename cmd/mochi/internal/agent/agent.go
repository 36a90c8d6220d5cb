// Package agent turns the hook events of coding agents into news of work.
//
// The formats are those of Claude Code 2.1.358, Codex 0.177.4 and Gemini CLI 0.72.0.
package agent

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"path"
	"slices"
	"strings"

	"mochi/behavior/work"
)

// MaxEvent is the longest event that is read, in bytes. One can hold a tool's whole output.
const MaxEvent = 16 << 20

// meaning is what an event says of the work.
type meaning struct {
	status work.Status
	cue    work.Cue
}

var (
	prompted = meaning{work.Busy, work.CuePrompt}
	stepped  = meaning{work.Busy, work.CueTool}
	asks     = meaning{work.Waiting, work.CueNone}
	finished = meaning{work.Done, work.CueNone}
	failed   = meaning{work.Failed, work.CueNone}
	// reminds comes on a timer, and so can come after the turn's end.
	reminds = meaning{work.Waiting, work.CueTool}
	// cutShort ends a turn that is still open, and leaves a result that nobody has seen yet.
	cutShort = meaning{work.Clear, work.CueTool}
	idles    = meaning{work.Clear, work.CueIdle}
)

// rule is the meaning of one event. Only a Notification has a kind.
type rule struct {
	event, kind string
	meaning     meaning
}

// Agent is one program's hooks.
type Agent struct {
	Name  string
	rules []rule
}

// All lists the agents.
func All() []Agent {
	return []Agent{
		{"claude", []rule{
			{"UserPromptSubmit", "", prompted},
			{"PreToolUse", "", stepped},
			{"PostToolUse", "", stepped},
			{"PostToolUseFailure", "", stepped},
			{"PermissionRequest", "", asks},
			{"Notification", "permission_prompt", reminds},
			{"Notification", "elicitation_dialog", asks},
			{"Notification", "elicitation_url_dialog", asks},
			{"Notification", "idle_prompt", idles}, // for versions without Interrupt
			{"SubagentStop", "", stepped},
			{"Stop", "", finished},
			{"StopFailure", "", failed},
			{"Interrupt", "", cutShort},
			{"SessionEnd", "", cutShort},
		}},
		{"codex", []rule{
			{"UserPromptSubmit", "", prompted},
			{"PreToolUse", "", stepped},
			{"PostToolUse", "", stepped},
			{"PermissionRequest", "", asks},
			{"SubagentStop", "", stepped},
			{"Stop", "", finished},
			{"Interrupt", "", cutShort},
			{"SessionEnd", "", cutShort},
		}},
		{"gemini", []rule{
			{"BeforeAgent", "", prompted},
			{"BeforeTool", "", stepped},
			{"AfterTool", "", stepped},
			{"Notification", "ToolPermission", asks},
			{"AfterAgent", "", finished},
			{"SessionEnd", "", cutShort},
		}},
		{"opencode", []rule{ // it has no hooks, so Mochi's plugin sends these
			{"UserPromptSubmit", "", prompted},
			{"PostToolUse", "", stepped},
			{"PermissionRequest", "", asks},
			{"SubagentStop", "", stepped},
			{"Stop", "", finished},
			{"StopFailure", "", failed},
			{"Interrupt", "", cutShort},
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
	Name        string     `json:"hook_event_name"`
	Session     string     `json:"session_id"`
	Subagent    string     `json:"agent_id"`
	Prompt      string     `json:"prompt"`
	Response    string     `json:"prompt_response"`
	Kind        string     `json:"notification_type"`
	Interrupted bool       `json:"is_interrupt"`
	Background  []task     `json:"background_tasks"`
	Timers      []struct{} `json:"session_crons"`
	Source      string     `json:"source"`
	Folder      string     `json:"cwd"`
	Transcript  string     `json:"transcript_path"`
	Tool        string     `json:"tool_name"`
	Call        string     `json:"tool_use_id"`
	// These parts of a tool's input tell its calls apart, and the user's answer does not change them.
	Input struct {
		Command, Path, Pattern, Query, URL string
		File                               string `json:"file_path"`
	} `json:"tool_input"`
	// Details is what Gemini CLI asks for.
	Details struct{ Type, Command string } `json:"details"`
}

// automatic tells the messages that Claude Code submits as prompts by itself.
func (e event) automatic() bool {
	return e.Source != "" && e.Source != "user" || slices.ContainsFunc([]string{"task-notification", "agent-message", "teammate-message", "cross-session-message", "channel"},
		func(tag string) bool { return strings.HasPrefix(e.Prompt, "<"+tag) })
}

// summary tells the prompt that Claude Code submits after compacting. No Stop follows it.
func (e event) summary() bool {
	return strings.HasPrefix(e.Prompt, "This session is being continued from a previous conversation")
}

// review tells the events of a review in Codex, which has a transcript of its own and never a Stop.
func (e event) review() bool {
	file := path.Base(e.Transcript)
	return e.Subagent == "" && strings.HasPrefix(file, "rollout-") && !strings.Contains(file, e.Session)
}

// means corrects the meaning that an event's name has by what the event holds.
func (e event) means(m meaning) meaning {
	switch {
	case e.Subagent != "" && (m == prompted || m == cutShort || e.Interrupted):
		return stepped // the rest of the session goes on
	case e.Interrupted, e.Response == "[no response text]": // how Gemini CLI ends a turn after an error
		return cutShort
	case e.Name == "PreToolUse" && e.Tool == "request_user_input": // Codex asks no permission for a question
		return asks
	case m == prompted && (e.summary() || e.review()):
		return stepped
	case e.Name == "PostToolUse" && e.review():
		return cutShort
	case m == prompted && e.automatic():
		return meaning{work.Busy, work.CueWake}
	case m == finished && slices.ContainsFunc(e.Background, task.wakesAgent):
		return meaning{work.Busy, work.CueBackground}
	case m == finished && len(e.Timers) > 0:
		return meaning{work.Done, work.CueScheduled}
	}
	return m
}

// tool gives the names of the call that an event asks for or ends. A PermissionRequest may have no id, so the input is one.
func (e event) tool(m meaning) [2]string {
	input := hash(fmt.Sprint(e.Tool, e.Input))
	switch {
	case e.Tool == "" && e.Call == "":
		return [2]string{}
	case (e.Name == "PreToolUse" || e.Name == "BeforeTool") && m != asks:
		return [2]string{"another"}
	case e.Call == "":
		return [2]string{input}
	}
	return [2]string{hash(e.Call), input}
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
	// Gemini CLI's subagents have no ids, so only the tool keeps their steps from ending a wait.
	if tool := map[string]string{"exec": "run_shell_command", "ask_user": "ask_user"}[e.Details.Type]; tool != "" {
		e.Tool, e.Input.Command = tool, e.Details.Command
	}
	m := e.means(a.rules[i].meaning)
	news := work.News{Key: a.Name + ":" + hash(e.Session), Status: m.status, Cue: m.cue, Tool: e.tool(m)}
	if e.Folder != "" {
		news.Folder = path.Base(e.Folder)
	}
	if e.Name != "Notification" || e.Tool != "" { // a reminder does not say who asks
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
