package wire

import (
	"errors"
	"os"
	"path/filepath"
)

// Socket gives the path of this session's display, or "" and the reason.
func Socket() (string, error) {
	switch name := os.Getenv("WAYLAND_DISPLAY"); {
	case name == "":
		return "", errors.New("no Wayland display: WAYLAND_DISPLAY is not set; run Mochi inside a Wayland session such as sway or Hyprland")
	case !filepath.IsAbs(name) && os.Getenv("XDG_RUNTIME_DIR") == "":
		return "", errors.New("no Wayland display: XDG_RUNTIME_DIR is not set; run Mochi inside a Wayland session, as its user")
	default:
		return SocketOf(name), nil
	}
}

// SocketOf gives the path that a display's name stands for.
func SocketOf(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), name)
}
