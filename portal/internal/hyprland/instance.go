package hyprland

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"mochi/portal/internal/ipc"
	"mochi/wl/wire"
)

const signatureVariable = "HYPRLAND_INSTANCE_SIGNATURE"

// Announced tells whether the environment names a Hyprland.
func Announced() bool { return os.Getenv(signatureVariable) != "" }

// instanceDir gives the folder of the sockets. The signature may be left over
// from an outer or earlier session, so the instances' lock files come first.
func instanceDir(display ipc.Display) (string, error) {
	base := filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "hypr")
	announced := filepath.Join(base, os.Getenv(signatureVariable))
	pid, served := readLock(announced)
	if display.PID != 0 && pid != display.PID {
		instances, _ := os.ReadDir(base)
		for _, instance := range instances {
			dir := filepath.Join(base, instance.Name())
			if pid, served := readLock(dir); pid == display.PID && served == display.Path {
				return dir, nil
			}
		}
	}
	if served != "" && served != display.Path && (pid != display.PID || pid == 0) {
		return "", ipc.ErrForeign
	}
	return announced, nil
}

// readLock gives an instance's process and the path of its display, as far as they are known.
func readLock(dir string) (pid int, display string) {
	text, _ := os.ReadFile(filepath.Join(dir, "hyprland.lock"))
	lines := strings.Fields(string(text))
	if len(lines) < 2 {
		return 0, ""
	}
	pid, _ = strconv.Atoi(lines[0])
	return pid, wire.SocketOf(lines[1])
}
