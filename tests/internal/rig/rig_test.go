package rig

import (
	"errors"
	"image"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestInputReachesAWindowOnTheExactPixel(t *testing.T) {
	d := Start(t, Options{})
	w := d.OpenWindow()
	points := []image.Point{{300, 200}, {301, 199}, {417, 333}}
	for _, p := range points {
		d.Pointer.Click(p, Left)
	}
	d.Keyboard.Type(KeyA)
	d.WaitFor("the key", func() bool { return slices.Equal(w.Input().Keys, []Key{KeyA}) })
	if got := w.Input().Presses; !slices.Equal(got, points) {
		t.Errorf("the window got presses at %v, want %v", got, points)
	}
	d.WaitBare() // the cursor stays out of pictures
}

func TestProxyCountsObjectsAndHidesGlobals(t *testing.T) {
	d := Start(t, Options{})
	proxy := d.StartProxy("wp_viewporter")
	w := &Window{c: d.connect(proxy.Display)}
	w.c.do(func() { w.create("probe") })
	d.WaitFor("a buffer, whose descriptor passed the proxy", func() bool {
		w.c.do(func() {})
		return proxy.Requests()["wl_surface.attach"] > 0
	})
	w.c.do(func() {
		if _, offered := w.c.globals["wp_viewporter"]; offered {
			t.Error("a hidden global is offered")
		}
	})
	if objects := proxy.Objects(); objects["wl_surface"] != 1 || objects["xdg_toplevel"] != 1 || objects["wl_shm_pool"] != 0 {
		t.Errorf("objects are %v, want one surface, one toplevel and no pool", objects)
	}
}

func TestRunCleansUpAfterAFailure(t *testing.T) {
	var home string
	var pid int
	err := Run("failing", func(t T) {
		d := Start(t, Options{})
		home, pid = d.Home, d.Spawn("sleep", "1000").Pid()
		t.Fatalf("on purpose")
	})
	if err == nil || !strings.Contains(err.Error(), "on purpose") {
		t.Fatalf("Run gave %v, want the scenario's failure", err)
	}
	if _, err := os.Stat(home); !os.IsNotExist(err) {
		t.Errorf("the home folder is left: %v", err)
	}
	if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("a process is left: %v", err)
	}
}
