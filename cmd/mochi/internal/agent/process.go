package agent

import (
	"path/filepath"
	"slices"
	"strings"

	"mochi/behavior/work"
	"mochi/portal/process"
)

// wrappers may last only as long as one hook does.
var wrappers = []string{"sh", "ash", "bash", "dash", "fish", "ksh", "mksh", "nu", "zsh", "pwsh", "xonsh", "env", "flock", "timeout"}

// Locate finds the agent's process from a hook's lineage, or gives 0. The lineage that it gives leads to the agent's terminal.
//
// Codex 0.177.4 runs the hooks of all its terminals in one daemon, which outlives them and has the first
// one's ancestors and variables. Only the working folder tells the terminals apart. If that leaves
// several or none, the daemon is watched, and there is no lineage.
func (a Agent) Locate(hook []process.Process) (id int, lineage []process.Process) {
	own := a.within(hook)
	if len(own) == 0 {
		return 0, hook
	}
	if !slices.Contains(own[0].Arguments(), "--managed-daemon") {
		return a.outermost(own), hook
	}
	terminals := slices.DeleteFunc(process.Neighbours(), func(p process.Process) bool { return p.Name != a.Name || p.Terminal == 0 })
	if len(terminals) != 1 {
		return own[0].ID, nil
	}
	lineage = append(terminals, process.Lineage(terminals[0].Parent, work.MaxAncestors-1)...)
	return a.outermost(lineage), lineage
}

// within gives the agent's part of a hook's lineage. It starts at the nearest ancestor that has the
// agent's name, as a program or as a script. If none has, it is the nearest that is no shell.
func (a Agent) within(hook []process.Process) (guess []process.Process) {
	for i := 1; i < len(hook); i++ {
		program, script := names(hook[i])
		switch {
		case hook[i].Name == a.Name:
			return hook[i:]
		case slices.Contains(wrappers, program):
		case program == a.Name, script == a.Name:
			return hook[i:]
		case guess == nil:
			guess = hook[i:]
		}
	}
	return guess
}

// outermost prefers the script by which npm's Codex 0.177.4 and Gemini CLI 0.72.0 start themselves.
// The script ends with the agent. But if it is killed, the agent stays behind and can no longer be answered.
func (a Agent) outermost(own []process.Process) int {
	if len(own) > 1 {
		if program, script := names(own[1]); script == a.Name && (program == "node" || program == "bun") {
			return own[1].ID
		}
	}
	return own[0].ID
}

// names gives the first two words of a command line, such as "node" and "gemini".
func names(p process.Process) (program, script string) {
	args := slices.DeleteFunc(p.Arguments(), func(arg string) bool { return strings.HasPrefix(arg, "--") })
	name := func(arg string) string { return strings.TrimPrefix(strings.TrimSuffix(filepath.Base(arg), ".js"), "-") }
	args = append(args, "", "")
	return name(args[0]), name(args[1])
}
