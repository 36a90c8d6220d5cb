package connect

import (
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
	"github.com/google/go-cmp/cmp"

	"mochi/cmd/mochi/internal/agent"
)

// codex stands in for Codex 0.177.4, as far as its config shows.
const codex = `#!/bin/sh
case "$*" in
"plugin add mochi-hooks@mochi") printf '[plugins."mochi-hooks@mochi"]\nenabled = true\n' >"$HOME/.codex/config.toml" ;;
"plugin remove mochi-hooks@mochi") /bin/rm -f "$HOME/.codex/config.toml" ;;
"plugin marketplace add "*) test -f "$4/.agents/plugins/marketplace.json" ;;
"plugin marketplace remove mochi") ;;
*) exit 2 ;;
esac
`

// newHome gives an empty home, with only the stand-in in PATH.
func newHome(t *testing.T) {
	t.Helper()
	t.Cleanup(xdg.Reload)
	for _, variable := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(variable, "")
	}
	t.Setenv("HOME", t.TempDir())
	t.Setenv("PATH", t.TempDir())
	write(t, filepath.Join(os.Getenv("PATH"), "codex"), codex)
	xdg.Reload()
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func plugin(name, program string) Plugin {
	a, _ := agent.Find(name)
	return For(a, program)
}

// do runs Install or Remove, and gives what it says.
func do(t *testing.T, change func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := change(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantStatus(t *testing.T, p Plugin, want bool, remedy string) {
	t.Helper()
	if got, note := p.Status(); got != want || !strings.Contains(note, remedy) || (note == "") != (remedy == "") {
		t.Errorf("%s: connected is %v with %q, want %v with %q", p.agent, got, note, want, remedy)
	}
}

func homeFiles() map[string]string {
	files := map[string]string{}
	_ = filepath.WalkDir(xdg.Home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(read(path))
		}
		return err
	})
	return files
}

func TestRemoveUndoesInstall(t *testing.T) {
	for _, a := range agent.All() {
		t.Run(a.Name, func(t *testing.T) {
			newHome(t)
			old, p := For(a, "/old/mochi"), For(a, `'/a "b"/mochi'`)
			write(t, filepath.Join(filepath.Dir(p.path), "other"), "another plugin")
			before := homeFiles()
			do(t, p.Remove)
			do(t, old.Install)
			trusted := a.Name != "codex"
			wantStatus(t, p, trusted, "--install")
			do(t, p.Install)
			wantStatus(t, p, trusted, map[bool]string{false: "trust"}[trusted])
			for path, text := range homeFiles() {
				if filepath.Ext(path) == ".json" && !json.Valid([]byte(text)) {
					t.Errorf("%s is no JSON: %s", path, text)
				}
			}
			do(t, p.Remove)
			if _, err := os.Stat(p.path); err == nil {
				t.Errorf("%s is still there", p.path)
			}
			wantStatus(t, p, false, "--install")
			if diff := cmp.Diff(before, homeFiles()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestPastedSettingsAreSeenAndLeftAlone(t *testing.T) {
	for _, name := range []string{"claude", "codex", "gemini"} {
		newHome(t)
		p := plugin(name, "mochi")
		pasted := "\ufeff// mine\r\n" + plugin(name, "'/my programs/mochi'").Settings
		write(t, p.file, pasted)
		said := do(t, p.Install) + do(t, p.Remove)
		if text, _ := os.ReadFile(p.file); string(text) != pasted || strings.Count(said, p.file) != 2 {
			t.Errorf("it said %q, and left %s", said, text)
		}
		wantStatus(t, p, true, p.file)
	}
}

func TestAPastedPluginIsReplacedThroughItsLink(t *testing.T) {
	newHome(t)
	const pasted = "$`mochi work ${news} --key ${id}`"
	p, dotfile := plugin("opencode", "mochi"), filepath.Join(xdg.Home, "dotfiles", "mochi.js")
	write(t, dotfile, pasted)
	write(t, p.file+".other", "")
	if err := os.Symlink(dotfile, p.file); err != nil || !p.pasted() {
		t.Fatalf("pasted %v, %v", p.pasted(), err)
	}
	do(t, p.Install)
	do(t, p.Install)
	backups, _ := filepath.Glob(p.file + ".*.bak")
	if len(backups) != 1 || string(read(backups[0])) != pasted || string(read(dotfile)) != p.Settings {
		t.Errorf("the backups are %q, and the link's target is %q", backups, read(dotfile))
	}
	wantStatus(t, p, true, "")
}

func TestTroubleNamesWhatTheAgentWithholds(t *testing.T) {
	const enabled = "[plugins.\"mochi-hooks@mochi\"]\nenabled = true\n"
	for _, c := range []struct{ agent, file, text, want string }{
		{"claude", ".claude/settings.json", `{"enabledPlugins": {"mochi-hooks@skills-dir": false}}`, "claude plugin enable mochi-hooks@skills-dir"},
		{"claude", ".claude/settings.json", `{"enabledPlugins": {"mochi-hooks@skills-dir": true}, "disableAllHooks": false}`, ""},
		{"claude", ".claude/settings.json", `{"disableAllHooks": true}`, "disableAllHooks"},
		{"codex", ".codex/config.toml", strings.Replace(enabled, "true", "false", 1), "--install"},
		{"codex", ".codex/config.toml", enabled, "trust"},
		{"codex", ".codex/config.toml", enabled + `[hooks.state."mochi-hooks@mochi:hooks/hooks.json:stop:0:0"]`, ""},
		{"gemini", ".gemini/extensions/extension-enablement.json", `{"mochi-hooks": {"overrides": ["!/home/u/*"]}}`, "extensions enable"},
		{"gemini", ".gemini/extensions/extension-enablement.json", `{"mochi-hooks": {"overrides": ["/home/u/*"]}, "x": {"overrides": ["!/*"]}}`, ""},
	} {
		newHome(t)
		p := plugin(c.agent, "mochi")
		do(t, p.Install)
		write(t, filepath.Join(xdg.Home, c.file), c.text)
		wantStatus(t, p, c.want == "", c.want)
	}
}

func TestCodexMustAgree(t *testing.T) {
	newHome(t)
	p, program := plugin("codex", "mochi"), filepath.Join(os.Getenv("PATH"), "codex")
	write(t, program, "#!/bin/sh\necho unknown command plugin >&2; exit 2")
	if err := p.Install(io.Discard); err == nil || !strings.Contains(err.Error(), "unknown command plugin") {
		t.Errorf("an old Codex: %v", err)
	}
	t.Setenv("PATH", "")
	do(t, p.Remove)
	if err := p.Install(io.Discard); err == nil || !strings.Contains(err.Error(), "not in PATH") || p.installed() {
		t.Errorf("no Codex: %v", err)
	}
}

func TestTheAgentsVariablesMoveThePlugin(t *testing.T) {
	for name, variable := range map[string]string{"claude": "CLAUDE_CONFIG_DIR", "codex": "CODEX_HOME", "gemini": "GEMINI_CLI_HOME", "opencode": "XDG_CONFIG_HOME"} {
		newHome(t)
		t.Setenv(variable, "/elsewhere")
		xdg.Reload()
		if p := plugin(name, "mochi"); !strings.HasPrefix(p.path, "/elsewhere/") || !strings.HasPrefix(p.file, "/elsewhere/") {
			t.Errorf("%s gives %s and %s", variable, p.path, p.file)
		}
	}
}
