package doctor

import (
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/adrg/xdg"

	"mochi/wl/wltest"
)

func TestReport(t *testing.T) {
	xdg.ConfigHome = t.TempDir()
	t.Setenv("CODEX_HOME", xdg.ConfigHome)
	if err := os.CopyFS(xdg.ConfigHome, fstest.MapFS{"mochi/config.toml": {Data: []byte("opacity = 1")}, "hooks.json": {Data: []byte(`"mochi hook codex"`)}}); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		options *wltest.Options
		failure string
		lines   []string
	}{
		"everything": {
			options: &wltest.Options{Outputs: []wltest.Output{{Name: "DP\x1b\n1", Bounds: image.Rect(-800, 0, 0, 600), Scale: 1.25}}},
			lines: []string{"1 800x600 at -800,0 scale 1.25", "zwlr_layer_shell_v1 version 4", "Fractional scales yes",
				"Touch yes", "config.toml 1 to fix", "Keeping out of the way no", "Commands and work (session bus) no no session bus", "Perching on windows no needs sway's"},
		},
		"little": {
			options: &wltest.Options{Flavor: wltest.OldSway, Versions: map[string]uint32{"xdg_wm_base": 0}},
			lines:   []string{"xdg_wm_base missing", "Context menu no needs xdg_wm_base", "Cursors partly", "Sleep while you are away yes"},
		},
		"no layer-shell": {
			options: &wltest.Options{Versions: map[string]uint32{"zwlr_layer_shell_v1": 0}},
			failure: "no layer-shell",
			lines:   []string{"A 1280x720", "Showing companions no"},
		},
		"no display": {failure: "WAYLAND_DISPLAY", lines: []string{"none found", "Tray icon no", "Sound no pacat is missing; install",
			"codex connected by the lines in", "opencode not connected run `mochi hook opencode --install`"}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, variable := range []string{"WAYLAND_DISPLAY", "SWAYSOCK", "HYPRLAND_INSTANCE_SIGNATURE"} {
				t.Setenv(variable, "")
			}
			t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
			t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "bus"))
			t.Setenv("PATH", t.TempDir())
			if c.options != nil {
				t.Setenv("WAYLAND_DISPLAY", wltest.Start(t, *c.options).Socket())
			}
			var out strings.Builder
			if err := Run(&out); (err == nil) != (c.failure == "") || err != nil && !strings.Contains(err.Error(), c.failure) {
				t.Errorf("it ended with %v", err)
			}
			if crooked := regexp.MustCompile(`  no {2,5}\S.*`).FindString(out.String()); crooked != "" {
				t.Errorf("a note is out of its column: %q", crooked)
			}
			report := strings.Join(strings.Fields(out.String()), " ")
			for _, line := range c.lines {
				if !strings.Contains(report, line) || strings.Contains(report, "\x1b") {
					t.Errorf("no %q, or an escape, in\n%s", line, &out)
				}
			}
		})
	}
}
