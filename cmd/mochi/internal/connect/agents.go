package connect

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"mochi/cmd/mochi/internal/agent"
)

const (
	// name is not "mochi", which a user may have given to a skill.
	name = "mochi-hooks"
	// The version never changes, since Codex would then ask for trust again.
	manifest    = `{"name": "` + name + `", "version": "1.0.0", "description": "Tells Mochi, the desktop companion, how the work stands"}` + "\n"
	marketplace = `{"name": "mochi", "plugins": [{"name": "` + name + `", "source": {"source": "local", "path": "./"}}]}` + "\n"
	codexID     = name + "@mochi"
)

//go:embed opencode.js
var opencodeScript string

// For describes an agent's plugin. The agent is to start Mochi by program, a word for the shell.
// The layouts are those of Claude Code 2.1.358, Codex 0.177.4, Gemini CLI 0.72.0 and opencode 1.19.5.
func For(a agent.Agent, program string) Plugin {
	p := Plugin{agent: a.Name, Settings: a.Settings(program)}
	switch a.Name {
	case "claude":
		home := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(xdg.Home, ".claude"))
		p.path, p.file = filepath.Join(home, "skills", name), filepath.Join(home, "settings.json")
		p.files = map[string]string{".claude-plugin/plugin.json": manifest, "hooks/hooks.json": p.Settings}
		p.checks = []check{
			{p.file, `"` + name + `@skills-dir"\s*:\s*false`, false, "run `claude plugin enable " + name + "@skills-dir`"},
			{p.file, `"disableAllHooks"\s*:\s*true`, false, "take disableAllHooks out of " + p.file},
		}
	case "codex":
		home := cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(xdg.Home, ".codex"))
		p.path, p.file = filepath.Join(home, name), filepath.Join(home, "hooks.json")
		p.files = map[string]string{".codex-plugin/plugin.json": manifest, ".agents/plugins/marketplace.json": marketplace, "hooks/hooks.json": p.Settings}
		p.register = [][]string{{"plugin", "marketplace", "add", p.path}, {"plugin", "add", codexID}}
		// Removing a marketplace that is not there fails, and adding one twice does not.
		p.unregister = [][]string{p.register[0], {"plugin", "remove", codexID}, {"plugin", "marketplace", "remove", "mochi"}}
		config := filepath.Join(home, "config.toml")
		p.checks = []check{
			{config, `\[plugins\."` + codexID + `"\]\s*enabled\s*=\s*true`, true, p.reinstall()},
			{config, `\[hooks\.state\."` + codexID + `:`, true, "start codex again, and trust the hooks when it asks"},
		}
	case "gemini":
		home := filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), xdg.Home), ".gemini")
		p.path, p.file = filepath.Join(home, "extensions", name), filepath.Join(home, "settings.json")
		p.files = map[string]string{"gemini-extension.json": manifest, "hooks/hooks.json": p.Settings}
		p.checks = []check{{filepath.Join(home, "extensions", "extension-enablement.json"), `"` + name + `"[^\]]*"!`, false,
			"run `gemini extensions enable " + name + "`"}}
	case "opencode":
		command, _ := json.Marshal(program + " hook opencode") // a string always encodes
		p.Settings = strings.Replace(opencodeScript, "COMMAND", string(command), 1)
		p.path = filepath.Join(xdg.ConfigHome, "opencode", "plugins", "mochi.js")
		p.file, p.files = p.path, map[string]string{"": p.Settings}
	}
	return p
}
