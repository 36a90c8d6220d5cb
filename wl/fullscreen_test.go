package wl

import (
	"testing"

	"mochi/wl/wltest"
)

func TestFullscreenIsFoundWithoutIPC(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	film := wltest.Window{Output: "A", Activated: true, Fullscreen: true}
	k.SetWindow(&film)
	k.scene.FindFullscreen = true
	covered := func() {
		t.Helper()
		if k.checkLog("unseen A true"); k.Objects()["wl_surface"] > 1 { // the gauge of B
			t.Fatalf("under fullscreen it keeps %v", k.Objects())
		}
	}
	covered()
	for _, w := range []*wltest.Window{
		{Output: "A", Activated: true},
		{Output: "A", Fullscreen: true}, // on another workspace
		{Output: "A", Activated: true, Fullscreen: true, Minimized: true},
		nil,
	} {
		k.SetWindow(w)
		k.checkLog("unseen A false")
		k.checkScreen()
		k.SetWindow(&film)
		covered()
	}
	k.SetWindow(&wltest.Window{Output: "B", Activated: true, Fullscreen: true})
	k.checkLog("unseen A false", "unseen B true")
	k.checkDrag()
}

func TestWindowsAreWatchedOnlyWhileThatMatters(t *testing.T) {
	for name, stop := range map[string]func(*Scene){
		"IPC is back":  func(s *Scene) { s.FindFullscreen = false },
		"kept in view": func(s *Scene) { s.Overlay = true },
	} {
		t.Run(name, func(t *testing.T) {
			k := newDesk(t, wltest.Options{})
			k.scene.FindFullscreen = true
			k.SetWindow(&wltest.Window{Output: "A", Activated: true, Fullscreen: true})
			k.checkLog("unseen A true")
			k.SetWindow(&wltest.Window{Output: "B"}) // crosses with the request to stop
			stop(&k.scene)
			k.send()
			k.checkLog("unseen A false")
			k.checkScreen()
			if o := k.Objects(); o["zwlr_foreign_toplevel_manager_v1"]+o["zwlr_foreign_toplevel_handle_v1"] > 0 {
				t.Errorf("it keeps %v", o)
			}
		})
	}
}
