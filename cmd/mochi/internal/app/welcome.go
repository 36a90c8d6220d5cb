package app

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"golang.org/x/sys/unix"

	"mochi/assets/plain"
)

// welcome greets a new user, on the very first start only.
func (a *app) welcome() {
	if a.state.Introduced {
		return
	}
	a.state.Introduced = true
	a.save()
	for _, id := range a.world.Out() {
		a.world.Companion(id).Introduce()
	}
	// The compositor's PATH may not be the terminal's, so the line has the whole path.
	program, err := os.Executable()
	if _, noTerminal := unix.IoctlGetTermios(unix.Stdout, unix.TCGETS); err == nil && noTerminal == nil {
		fmt.Printf("Right-click Mochi for its menu.\nTo start it with your session, add to %s\n", autostartLine(program))
	}
}

// autostartLine names this compositor's config, and gives the line for it.
func autostartLine(program string) string {
	command := plain.Word(program)
	_, noLua := os.Stat(filepath.Join(xdg.ConfigHome, "hypr", "hyprland.lua"))
	switch hyprland := os.Getenv("HYPRLAND_INSTANCE_SIGNATURE") != ""; {
	case hyprland && noLua == nil:
		return fmt.Sprintf(`hyprland.lua: hl.on("hyprland.start", function() hl.exec_cmd(%q) end)`, command)
	case hyprland:
		return "hyprland.conf: exec-once = " + command
	case os.Getenv("SWAYSOCK") != "":
		return "sway's config: exec " + command
	case os.Getenv("NIRI_SOCKET") != "":
		return fmt.Sprintf("niri's config.kdl: spawn-at-startup %q", program)
	}
	return "your compositor's autostart: " + command
}
