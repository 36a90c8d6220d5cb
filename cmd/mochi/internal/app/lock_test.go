package app

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestLockFileIsOnePerDisplay(t *testing.T) {
	const want = "/run/u/mochi-wayland-0.lock"
	for _, dir := range []string{"", "/run/u", "/run/u/"} {
		t.Setenv("XDG_RUNTIME_DIR", dir)
		if got := lockFile("/run/u/wayland-0"); got != want {
			t.Errorf("%q gives %q, want %q", dir, got, want)
		}
	}
	if got := lockFile("/elsewhere/wayland-0"); got == want || filepath.Dir(got) != "/run/u" {
		t.Errorf("a namesake in another folder gives %q", got)
	}
}

func TestAStartWaitsOnlyForAMochiThatLeaves(t *testing.T) {
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	t.Setenv("WAYLAND_DISPLAY", "wayland-1")
	first, err := lockDisplay(0)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := lockDisplay(time.Hour); !errors.Is(err, ErrAlreadyRunning) {
		t.Errorf("while the first stays: %v", err)
	}
	first.leave()
	if _, err := lockDisplay(0); err == nil || !strings.Contains(err.Error(), "has not ended") {
		t.Errorf("while the first is stuck: %v", err)
	}

	starts := make(chan error)
	for range 2 {
		go func() {
			lock, err := lockDisplay(time.Minute)
			t.Cleanup(lock.release)
			starts <- err
		}()
	}
	if err := <-starts; !errors.Is(err, ErrAlreadyRunning) {
		t.Errorf("one of two starts should yield to the other: %v", err)
	}
	first.release()
	if err := <-starts; err != nil {
		t.Errorf("the other should take over: %v", err)
	}

	t.Setenv("XDG_RUNTIME_DIR", filepath.Join(t.TempDir(), "gone"))
	if _, err := lockDisplay(0); err == nil || !strings.Contains(err.Error(), "XDG_RUNTIME_DIR") {
		t.Errorf("without the folder: %v", err)
	}
}
