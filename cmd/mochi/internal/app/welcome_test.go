package app

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/adrg/xdg"
)

func TestTheAutostartLineIsThatOfThisCompositor(t *testing.T) {
	t.Cleanup(xdg.Reload)
	for _, test := range []struct{ variable, file, want string }{
		{"SWAYSOCK", "", `sway's config: exec '/my bin/mochi'`},
		{"HYPRLAND_INSTANCE_SIGNATURE", "hyprland.conf", `hyprland.conf: exec-once = '/my bin/mochi'`},
		{"HYPRLAND_INSTANCE_SIGNATURE", "hyprland.lua", `hyprland.lua: hl.on("hyprland.start", function() hl.exec_cmd("'/my bin/mochi'") end)`},
		{"NIRI_SOCKET", "", `niri's config.kdl: spawn-at-startup "/my bin/mochi"`},
		{"OTHER", "", `your compositor's autostart: '/my bin/mochi'`},
	} {
		for _, variable := range []string{"SWAYSOCK", "HYPRLAND_INSTANCE_SIGNATURE", "NIRI_SOCKET"} {
			t.Setenv(variable, "")
		}
		t.Setenv(test.variable, "set")
		t.Setenv("XDG_CONFIG_HOME", t.TempDir())
		xdg.Reload()
		if err := os.MkdirAll(filepath.Join(xdg.ConfigHome, "hypr", test.file), 0o700); err != nil {
			t.Fatal(err)
		}
		if got := autostartLine("/my bin/mochi"); got != test.want {
			t.Errorf("with %s it gives %s", test.variable, got)
		}
	}
}
