package agent

import (
	"path/filepath"
	"slices"
	"strings"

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
