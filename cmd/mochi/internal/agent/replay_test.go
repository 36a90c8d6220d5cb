package agent

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"mochi/behavior/work"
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
		"question":    `"tool_name":"request_user_input","tool_use_id":"q","tool_input":{"questions":[]}`,
		"review":      `"transcript_path":"/home/u/.codex/sessions/rollout-2026-01-01T10-00-00-xyz.jsonl"`,
		"typed":       `"transcript_path":"/home/u/.codex/sessions/rollout-2026-01-01T10-00-00-session-a.jsonl"`,
		"timers":      `"session_crons":[{"id":"c","schedule":"*/5 * * * *"}]`,
		"timer":       `"source":"schedule_wakeup"`,
		"summary":     `"prompt":"This session is being continued from a previous conversation that ran out of context."`,
		"make":        `"tool_name":"Bash","tool_use_id":"1","tool_input":{"command":"make"}`,
		"rm":          `"tool_name":"Bash","tool_use_id":"2","tool_input":{"command":"rm x"}`,
		"rm?":         `"tool_name":"Bash","tool_input":{"command":"rm x","description":"only here"}`,
		"make?":       `"tool_name":"Bash","tool_input":{"command":"make"}`,
		"choice":      `"tool_name":"AskUserQuestion","tool_input":{"questions":[]}`,
		"exec?":       `"notification_type":"ToolPermission","details":{"type":"exec","command":"rm x","rootCommand":"rm"}`,
		"exec":        `"tool_name":"run_shell_command","tool_input":{"command":"rm x","description":"Remove it"}`,
		"chosen":      `"tool_name":"AskUserQuestion","tool_use_id":"3","tool_input":{"questions":[],"answers":{}}`,
	}
)

// A step is "SESSION EVENT[:DETAIL] WORK", or a time that passes or a deed of the user, and the work after it.
// The agent's window has the focus at first. It cannot be told from the agent's ancestors.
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
	"codex: a question":           `a UserPromptSubmit:typed busy; a PreToolUse:question waiting; a PostToolUse:make waiting; a PostToolUse:question busy`,
	"claude: a question":          `a UserPromptSubmit busy; a PermissionRequest:choice waiting; a Notification:permission_prompt waiting; a PostToolUse:chosen busy`,
	"codex: a review":             `a UserPromptSubmit:review none; a PreToolUse:review none; a PermissionRequest:review waiting; a PostToolUse:review none`,
	"codex: a subagent is a step": `a UserPromptSubmit busy; leave busy; a UserPromptSubmit:one busy; a SubagentStop:one busy; a Stop done; go none`,
	"codex: a subagent asks after the stop": `a UserPromptSubmit busy; a UserPromptSubmit:one busy; a Stop done; a PreToolUse:one done;
		a PermissionRequest:one waiting; a PostToolUse:one done; a SubagentStop:one done`,
	"claude: it wakes on a schedule": `a UserPromptSubmit busy; a Stop:timers done; leave done; a UserPromptSubmit busy; a Stop done; go none;
		leave none; a UserPromptSubmit:timer busy; a Stop done; go none`,
	"claude: a background subagent": `a UserPromptSubmit busy; a Stop:subagent busy; a Notification:idle_prompt busy; a PreToolUse:one busy;
		a UserPromptSubmit:automatic+Stop done`,
	"claude: a quick wake keeps the result": `a UserPromptSubmit busy; a Stop:server done; a UserPromptSubmit:automatic+Stop done`,
	"claude: tools in parallel": `a UserPromptSubmit busy; a PreToolUse:make busy; a PreToolUse:rm busy; a PermissionRequest:rm? waiting;
		a PostToolUse:make waiting; a PreToolUse:make waiting; a PostToolUse:rm busy`,
	"claude: a permission is granted": `a UserPromptSubmit busy; a PreToolUse:make busy; a PermissionRequest:make? waiting; type busy; 10m busy;
		a PostToolUse:make busy; a Stop done`,
	"claude: a refusal with advice": `a UserPromptSubmit busy; a PermissionRequest:rm? waiting; type busy; a PreToolUse:make busy;
		a PermissionRequest:make? waiting; a PostToolUse:make busy`,
	"claude: the second of two questions": `a UserPromptSubmit busy; a PermissionRequest:one waiting; a PermissionRequest:two waiting; type busy;
		a PostToolUse:one waiting; a PostToolUse:two busy`,
	"claude: it is killed":                               `a UserPromptSubmit busy; a PermissionRequest waiting; kill none`,
	"claude: after /compact":                             `a UserPromptSubmit:summary none; a UserPromptSubmit busy; a UserPromptSubmit:summary busy; a Stop done`,
	"claude: a tool runs for hours":                      `a UserPromptSubmit busy; a PreToolUse busy; 2h none; a PostToolUse busy; a Stop done`,
	"codex: it approves by itself, which no event tells": `a UserPromptSubmit busy; a PermissionRequest:make? waiting; a PostToolUse:make busy`,
	"gemini: a subagent asks while another works": `a BeforeAgent busy; a BeforeTool:exec busy; a Notification:exec? waiting;
		a BeforeTool waiting; a AfterTool waiting; a AfterTool:exec busy`,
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

// A user with both a plugin and pasted settings sends every event twice.
func TestReplayedSessions(t *testing.T) {
	for name, script := range sessions {
		for times := 1; times <= 2; times++ {
			t.Run(fmt.Sprint(name, " ", times), func(t *testing.T) {
				name, _, _ := strings.Cut(name, ":")
				r := replay{t: t, agent: name, times: times, board: work.NewBoard()}
				r.board.SetActive(false)
				r.focus(ownWindow)
				for step := range strings.SplitSeq(script, ";") {
					words := strings.Fields(step)
					r.play(words)
					r.pass(3 * time.Second)
					if got := r.board.Top(); string(got) != words[len(words)-1] {
						t.Fatalf("at %q the work is %s", step, got)
					}
				}
			})
		}
	}
}

const ownWindow, otherWindow, agentProcess = 1, 2, 7

type replay struct {
	t     *testing.T
	agent string
	times int
	board *work.Board
	now   time.Duration
}

func (r *replay) pass(d time.Duration) {
	end := r.now + d
	for due := r.board.Deadline(); due <= end; due = r.board.Deadline() {
		r.now = max(r.now, due)
		r.board.Advance(r.now)
	}
	r.now = end
	r.board.SetTime(end)
}

func (r *replay) focus(window uint64) {
	r.board.SetDesk(work.Desk{Focused: window, Owners: map[uint64]int{ownWindow: 0, otherWindow: 0}})
}

func (r *replay) play(words []string) {
	switch d, err := time.ParseDuration(words[0]); {
	case err == nil:
		r.pass(d)
	case words[0] == "leave":
		r.focus(otherWindow)
	case words[0] == "type":
		r.board.Input()
	case words[0] == "kill":
		r.board.Ended(agentProcess)
	case words[0] == "go":
		key := r.board.AppendSources(nil)[0].Key
		if to, err := r.board.Where(key); to.Window != ownWindow {
			r.t.Fatalf("it goes to window %d (%v)", to.Window, err)
		}
		r.board.Visit(key)
	default:
		for event := range strings.SplitSeq(words[1], "+") {
			for range r.times {
				tell(r.t, r.board, r.agent, payload(r.agent, words[0], event), agentProcess, work.Origin{})
			}
		}
	}
}

// tell does what the hook does.
func tell(t *testing.T, board *work.Board, agent, event string, process int, origin work.Origin) {
	from, _ := Find(agent)
	if news, ok := from.Read(strings.NewReader(event)); ok {
		news.Process, news.Origin = process, origin
		if err := board.Tell(news); err != nil {
			t.Fatal(err)
		}
	}
}

func payload(agent, session, event string) string {
	event, detail, _ := strings.Cut(event, ":")
	extra := extras[detail]
	if event == "Notification" && extra == "" {
		extra = fmt.Sprintf(`"message":"m","notification_type":%q`, detail)
	}
	return fmt.Sprintf(`{"session_id":"session-%s",%s,"hook_event_name":%q,%s}`, session, common[agent], event, extra)
}
