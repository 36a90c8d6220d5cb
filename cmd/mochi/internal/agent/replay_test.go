package agent

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"mochi/behavior"
)

// The fields that each agent sends with every event, and with some of them.
var (
	common = map[string]string{
		"claude": `"transcript_path":"/home/u/.claude/projects/p/s.jsonl","cwd":"/home/u/p","permission_mode":"default"`,
		"codex":  `"transcript_path":null,"cwd":"/home/u/p","model":"m","permission_mode":"default","turn_id":"t1"`,
		"gemini": `"transcript_path":"/home/u/.gemini/tmp/s.json","cwd":"/home/u/p","timestamp":"2026-01-01T10:00:00.000Z"`,
	}
	extras = map[string]string{
		"":            `"tool_name":"Bash","tool_input":{"command":"make"},"tool_response":{"stdout":"ok"}`,
		"interrupted": `"tool_name":"Bash","error":"stopped","is_interrupt":true`,
		"one":         `"agent_id":"a221d636ce218e857","agent_type":"general-purpose","tool_name":"Bash"`,
		"two":         `"agent_id":"a6843b8a66ab4ceed","agent_type":"general-purpose","tool_name":"Bash"`,
		"automatic":   `"prompt":"<task-notification>\n<status>completed</status>\n</task-notification>"`,
		"error":       `"prompt":"p","prompt_response":"[no response text]","stop_hook_active":false`,
		"subagent":    `"stop_hook_active":false,"background_tasks":[{"id":"a","type":"subagent","status":"running"}]`,
		"server":      `"stop_hook_active":false,"background_tasks":[{"id":"b","type":"shell","command":"npm run dev"}]`,
	}
)

// A step is "SESSION EVENT[:DETAIL] WORK", or a time that passes and the work after it.
// Nobody is out, so a result stays unseen.
var sessions = map[string]string{
	"claude: a permission that is answered": `a SessionStart none; a UserPromptSubmit busy; a PreToolUse busy; a PermissionRequest waiting;
		a Notification:permission_prompt waiting; a PostToolUse busy; a Stop done; a Notification:idle_prompt done; a SessionEnd done`,
	"claude: two at once": `a UserPromptSubmit busy; b UserPromptSubmit busy; b PermissionRequest waiting; a PostToolUse waiting;
		b PostToolUseFailure busy; b Interrupt busy; a Stop done`,
	"claude: an interrupt":                 `a UserPromptSubmit busy; a PreToolUse busy; a Interrupt none; a PostToolUse none`,
	"claude: an interrupted tool":          `a UserPromptSubmit busy; a PreToolUse busy; a PostToolUseFailure:interrupted none`,
	"claude: an unreported interrupt":      `a UserPromptSubmit busy; a PermissionRequest waiting; a Notification:idle_prompt none`,
	"claude: a crash":                      `a UserPromptSubmit busy; 50m busy; a PreToolUse busy; 50m busy; 11m none`,
	"claude: late events":                  `a UserPromptSubmit busy; a Stop done; a PostToolUse done; a Notification:permission_prompt done; a UserPromptSubmit busy`,
	"claude: an error of the service":      `a UserPromptSubmit busy; a StopFailure failed; a SessionEnd failed`,
	"claude: work in the background":       `a UserPromptSubmit busy; a Stop:subagent busy; a PostToolUse busy; a Stop:server done`,
	"claude: a permission that is refused": `a UserPromptSubmit busy; a PreToolUse busy; a PermissionRequest waiting; a Interrupt none`,
	"claude: a subagent asks while another works": `a UserPromptSubmit busy; a PreToolUse:one busy; a PermissionRequest:one waiting;
		a Stop:subagent waiting; a PostToolUse:two waiting; a Notification:permission_prompt waiting; a SubagentStop:two waiting;
		a UserPromptSubmit:automatic waiting; a Stop:subagent waiting; a PostToolUse:one busy; a UserPromptSubmit:automatic busy; a Stop done`,
	"claude: two subagents ask": `a UserPromptSubmit busy; a PermissionRequest:one waiting; a PermissionRequest:two waiting;
		a PostToolUse:one waiting; a SubagentStop:two busy`,
	"gemini: an error of the service":      `a BeforeAgent busy; a AfterAgent:error none`,
	"gemini: a permission that is refused": `a BeforeAgent busy; a Notification:ToolPermission waiting; a BeforeAgent busy; a AfterAgent done`,
	"codex: a permission":                  `a SessionStart none; a UserPromptSubmit busy; a PreToolUse busy; a PermissionRequest waiting; a PostToolUse busy; a Stop done; a SessionEnd done`,
	"codex: two at once":                   `a UserPromptSubmit busy; b UserPromptSubmit busy; a PermissionRequest waiting; b Stop waiting; a PostToolUse done`,
	"codex: an interrupt, late events":     `a UserPromptSubmit busy; a PreToolUse busy; a Interrupt none; a PostToolUse none`,
	"codex: late events after a stop":      `a UserPromptSubmit busy; a Stop done; a PostToolUse done`,
	"codex: a crash while it waits":        `a UserPromptSubmit busy; a PermissionRequest waiting; 7h waiting; 61m none`,
	"gemini: a permission":                 `a SessionStart none; a BeforeAgent busy; a BeforeTool busy; a Notification:ToolPermission waiting; a AfterTool busy; a AfterAgent done; a SessionEnd done`,
	"gemini: two at once":                  `a BeforeAgent busy; b BeforeAgent busy; b Notification:ToolPermission waiting; a AfterTool waiting; b SessionEnd busy; a AfterAgent done`,
	"gemini: an interrupt, then a quit":    `a BeforeAgent busy; a BeforeTool busy; a SessionEnd none; a AfterTool none`,
	"gemini: late events after a stop":     `a BeforeAgent busy; a AfterAgent done; a AfterTool done`,
	"gemini: a crash":                      `a BeforeAgent busy; 61m none`,
}

func TestReplayedSessions(t *testing.T) {
	for name, script := range sessions {
		t.Run(name, func(t *testing.T) {
			name, _, _ := strings.Cut(name, ":")
			from, _ := Find(name)
			var now time.Duration
			world := behavior.NewWorld(behavior.Host{}, behavior.Settings{}, 1, now)
			pass := func(d time.Duration) {
				// A missed deadline would be taken for a suspend.
				for due, set := world.Deadline(); set && due < now+d; due, set = world.Deadline() {
					world.Advance(due)
				}
				now += d
				world.Advance(now)
			}
			for step := range strings.SplitSeq(script, ";") {
				words := strings.Fields(step)
				if d, err := time.ParseDuration(words[0]); err == nil {
					pass(d)
				} else if news, ok := from.Read(strings.NewReader(payload(name, words[0], words[1]))); ok {
					if err := world.TellWork(news); err != nil {
						t.Fatal(err)
					}
				}
				pass(3 * time.Second)
				if got := world.Work(); string(got) != words[len(words)-1] {
					t.Fatalf("at %q the work is %s", step, got)
				}
			}
		})
	}
}

func payload(agent, session, event string) string {
	event, detail, _ := strings.Cut(event, ":")
	extra := extras[detail]
	if event == "Notification" {
		extra = fmt.Sprintf(`"message":"m","notification_type":%q`, detail)
	}
	return fmt.Sprintf(`{"session_id":%q,%s,"hook_event_name":%q,%s}`, session, common[agent], event, extra)
}
