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

// Process finds the agent in a hook's lineage, or gives 0. It is the nearest ancestor that has the
// agent's name, as a program or as a script. If none has, it is the nearest that is no shell.
func (a Agent) Process(lineage []process.Process) (id int) {
	named := func(arg string) bool { return strings.TrimSuffix(filepath.Base(arg), ".js") == a.Name }
	for _, p := range lineage[min(1, len(lineage)):] {
		args := slices.DeleteFunc(p.Arguments(), func(arg string) bool { return strings.HasPrefix(arg, "--") })
		switch {
		case p.Name == a.Name:
			return p.ID
		case len(args) == 0, slices.Contains(wrappers, strings.TrimPrefix(filepath.Base(args[0]), "-")):
		case slices.ContainsFunc(args[:min(2, len(args))], named): // "node gemini"
			return p.ID
		case id == 0:
			id = p.ID
		}
	}
	return id
}

// Locate finds the agent's process from a hook's lineage, and gives the lineage that leads to its terminal.
//
// Codex 0.177.4 runs the hooks of all its terminals in one daemon, which outlives them and has the first
// one's ancestors and variables. Only the working folder tells the terminals apart. If that leaves
// several or none, the daemon is watched, and there is no lineage.
func (a Agent) Locate(hook []process.Process) (id int, lineage []process.Process) {
	id = a.Process(hook)
	if !slices.Contains(process.Process{ID: id}.Arguments(), "--managed-daemon") {
		return id, hook
	}
	terminals := slices.DeleteFunc(process.Neighbours(), func(other int) bool {
		self := process.Lineage(other, 1)
		return len(self) == 0 || self[0].Name != a.Name || self[0].Terminal == 0
	})
	if len(terminals) != 1 {
		return id, nil
	}
	return terminals[0], process.Lineage(terminals[0], work.MaxAncestors)
}
