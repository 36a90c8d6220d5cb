package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
)

func TestConfigCheck(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	xdg.Reload()
	path := filepath.Join(t.TempDir(), "c.toml")
	check := func(code int, want string, args ...string) {
		t.Helper()
		var out strings.Builder
		got := execute(nil, append([]string{"config", "check"}, args...), &out, &out)
		said := strings.ReplaceAll(out.String(), path, "c")
		lines := strings.Split(want, "\n")
		for i, line := range strings.Split(strings.TrimSpace(said), "\n") {
			if got != code || strings.Count(said, "\n") != len(lines) || !strings.Contains(line, lines[i]) {
				t.Fatalf("status %d and\n%s\nwant %d and\n%s", got, said, code, want)
			}
		}
	}
	check(0, "the defaults apply")
	check(1, "c does not exist", path)
	for text, want := range map[string]string{
		"home = 'bar'\n[pet.later]\nsize = 64":    "c has no mistakes",
		"opacity = 1":                             "c:1: opacity: unknown key; use one of\nMochi uses the other settings in it",
		"pets = ['mochi', 'embr']":                "c: pets: no pack \"embr\" is installed\nMochi uses the other settings in it",
		"size = 9\nambiant = 1\ntray = 2\nhome =": "c:1: size\nc:2: ambiant\nc:3: tray\nc:4: home\nall of c is ignored",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		check(min(1, strings.Count(want, "\n")), want, path)
	}
}
