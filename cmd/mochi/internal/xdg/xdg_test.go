package xdg

import (
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestPaths(t *testing.T) {
	t.Setenv("HOME", "/home/u")
	t.Setenv("XDG_CONFIG_HOME", "/dots")
	t.Setenv("XDG_STATE_HOME", "relative")
	if got := ConfigFile(); got != "/dots/mochi/config.toml" {
		t.Errorf("ConfigFile() = %q", got)
	}
	if got := StateFile(); got != "/home/u/.local/state/mochi/state.json" {
		t.Errorf("StateFile() = %q", got)
	}
}

func TestLockFileIsOnePerDisplay(t *testing.T) {
	lockFile := func(runtimeDir, display string) string {
		t.Setenv("XDG_RUNTIME_DIR", runtimeDir)
		t.Setenv("WAYLAND_DISPLAY", display)
		return lockFile()
	}
	const want = "/run/u/mochi-wayland-0.lock"
	for _, env := range [][2]string{
		{"/run/u", "wayland-0"}, {"/run/u/", ""}, {"/run/u", "/run/u/wayland-0"}, {"", "/run/u/wayland-0"},
	} {
		if got := lockFile(env[0], env[1]); got != want {
			t.Errorf("%q gives %q, want %q", env, got, want)
		}
	}
	if got := lockFile("/run/u", "/elsewhere/wayland-0"); got == want || filepath.Dir(got) != "/run/u" {
		t.Errorf("a namesake in another folder gives %q", got)
	}
	t.Setenv("TMPDIR", "/scratch")
	if got := lockFile("", "wayland-0"); filepath.Dir(got) != "/scratch" {
		t.Errorf("without a runtime folder: %q", got)
	}
}

func TestLock(t *testing.T) {
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	t.Setenv("WAYLAND_DISPLAY", "wayland-1")
	release, err := Lock()
	if err != nil {
		t.Fatal(err)
	}
	release()
	if _, err := Lock(); err != nil {
		t.Fatalf("after a release: %v", err)
	}
	runtime.GC() // the release function is forgotten by now
	if _, err := Lock(); !errors.Is(err, ErrLocked) {
		t.Errorf("while held: %v", err)
	}
	t.Setenv("WAYLAND_DISPLAY", "wayland-2")
	if _, err := Lock(); err != nil {
		t.Errorf("on another display: %v", err)
	}
	t.Setenv("XDG_RUNTIME_DIR", filepath.Join(t.TempDir(), "gone"))
	if _, err := Lock(); err == nil || !strings.Contains(err.Error(), "XDG_RUNTIME_DIR") {
		t.Errorf("without the folder: %v", err)
	}
}

func TestWithTildes(t *testing.T) {
	const text = "/home/a/x is in /mnt/home/a/x, /home/ab/x and /home/a/y"
	for home, want := range map[string]string{"/home/a/": "~/x is in /mnt/home/a/x, /home/ab/x and ~/y", "/": text} {
		t.Setenv("HOME", home)
		if got := WithTildes(text); got != want {
			t.Errorf("with the home %s: %q, want %q", home, got, want)
		}
	}
}
