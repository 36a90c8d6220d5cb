package hyprland

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"mochi/portal/internal/ipc"
	"mochi/wl/wire"
)

func TestTheDisplayDecidesWhichInstanceIsOurs(t *testing.T) {
	runtimeDir := t.TempDir()
	t.Setenv("XDG_RUNTIME_DIR", runtimeDir)
	for name, lock := range map[string]string{"crashed": "10\nwayland-1\n", "outer": "20\nwayland-1\n", "inner": "30\nwayland-2\n"} {
		dir := filepath.Join(runtimeDir, "hypr", name)
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(dir+"/hyprland.lock", []byte(lock), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		signature, display string
		pid                int
		want               string
	}{
		{"outer", "wayland-1", 20, "outer"},
		{"outer", "wayland-1", 0, "outer"},
		{"crashed", "wayland-1", 20, "outer"},
		{"outer", "wayland-2", 30, "inner"},
		{"outer", "wayland-3", 40, ""},
		{"lockless", "wayland-3", 40, "lockless"},
	} {
		t.Setenv(signatureVariable, c.signature)
		dir, err := instanceDir(ipc.Display{Path: wire.SocketOf(c.display), PID: c.pid})
		if c.want == "" && !errors.Is(err, ipc.ErrForeign) || c.want != "" && filepath.Base(dir) != c.want {
			t.Errorf("%v: %q, %v", c, dir, err)
		}
	}
}
