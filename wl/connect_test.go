package wl

import (
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mochi/render"
	"mochi/wl/wltest"
)

func checkLine(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.ContainsAny(err.Error(), "\n\x1b") {
		t.Errorf("got %q, want one line with %q", err, want)
	}
}

func TestConnectFailsInOneLine(t *testing.T) {
	for want, arrange := range map[string]func(*testing.T){
		"WAYLAND_DISPLAY is not set": func(t *testing.T) { t.Setenv("WAYLAND_DISPLAY", "") },
		"XDG_RUNTIME_DIR is not set": func(t *testing.T) {
			t.Setenv("WAYLAND_DISPLAY", "absent")
			t.Setenv("XDG_RUNTIME_DIR", "")
		},
		"no Wayland display at": func(t *testing.T) { t.Setenv("WAYLAND_DISPLAY", filepath.Join(t.TempDir(), "a\nb")) },
		"no layer-shell": func(t *testing.T) {
			startServer(t, wltest.Options{Versions: map[string]uint32{"zwlr_layer_shell_v1": 0}})
		},
		"wl_compositor": func(t *testing.T) { startServer(t, wltest.Options{Versions: map[string]uint32{"wl_compositor": 3}}) },
		"does not respond": func(t *testing.T) {
			startServer(t, wltest.Options{}).Freeze(true)
			old := connectTimeout
			connectTimeout = 50 * time.Millisecond
			t.Cleanup(func() { connectTimeout = old })
		},
	} {
		t.Run(want, func(t *testing.T) {
			arrange(t)
			_, err := Connect(nil)
			checkLine(t, err, want)
		})
	}
}

func TestLosingTheCompositor(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.openMenu()
	k.Disconnect()
	checkLine(t, k.run(), "gone away")

	// Whether a read or a write comes first, the compositor's reason is given.
	k = newDesk(t, wltest.Options{})
	k.PostError(7, "bad\nthing\x1b")
	checkLine(t, k.run(), "protocol error 7")

	k = newDesk(t, wltest.Options{})
	k.PostError(8, "bad")
	k.d.Present(k.now, Scene{})
	_, err := k.d.Flush()
	checkLine(t, err, "protocol error 8")
}

func TestMissingProtocolCostsOnlyItsFeature(t *testing.T) {
	for _, versions := range []map[string]uint32{
		{"wp_viewporter": 0},
		{"wl_subcompositor": 0},
		{"zxdg_output_manager_v1": 0},
		{"wp_fractional_scale_manager_v1": 0},
		{"wp_cursor_shape_manager_v1": 0},
		{"ext_idle_notifier_v1": 0},
		{"xdg_wm_base": 0},
		{"wl_output": 2, "wl_seat": 1, "zwlr_layer_shell_v1": 1, "zxdg_output_manager_v1": 2},
		{"wp_viewporter": 0, "wl_subcompositor": 0, "zxdg_output_manager_v1": 0, "wp_fractional_scale_manager_v1": 0},
	} {
		t.Run("", func(t *testing.T) {
			t.Log(versions)
			k := newDesk(t, wltest.Options{Versions: versions, Outputs: []wltest.Output{{Name: "A", Bounds: pair[0].Bounds, Scale: 2}, pair[1]}})
			if got, want := k.d.Outputs(), []Output{
				{"A", Rect{Max: Point{X: 480, Y: 360}}, 2 * render.Unscaled},
				{"B", Rect{Min: Point{X: 480}, Max: Point{X: 960, Y: 360}}, render.Unscaled},
			}; !slices.Equal(got, want) {
				t.Fatalf("outputs %v", got)
			}
			k.d.WatchIdle(time.Minute)
			k.rest()
			k.checkPanes(0, 1)
			k.checkDrag()
			k.move(image.Pt(5, 5))
			k.log = nil
			k.d.OpenMenu(logical(body), "a", &card{})
			if _, absent := versions["xdg_wm_base"]; !absent {
				k.frame()
				k.Type(evdevEnter)
				k.checkLog("key 4")
				k.d.CloseMenu()
			}
			k.checkLog("closed")
			k.figure().Feet.X = 480
			k.checkScreen()
		})
	}
}

func TestWithoutASeat(t *testing.T) {
	k := newDesk(t, wltest.Options{Versions: map[string]uint32{"wl_seat": 0}})
	k.d.WatchIdle(time.Minute)
	k.d.OpenMenu(Point{}, "a", &card{})
	k.frame()
	k.d.CloseMenu()
	k.checkMenuGone()
	k.checkScreen()
}

func TestOutputsComeGoAndChange(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.OldSway, Outputs: []wltest.Output{}})
	k.d.OpenMenu(Point{}, "", &card{})
	k.checkLog("closed")

	k.AddOutput(wltest.Output{Name: "brief", Bounds: image.Rect(0, 0, 9, 9)})
	k.RemoveOutput("brief")
	k.AddOutput(wltest.Output{Name: "A", Bounds: image.Rect(-20, -100, 340, 540), Scale: 1.5, Rotated: true})
	k.checkLog("outputs")
	if got, want := k.d.Outputs(), []Output{{"A", Rect{Min: Point{X: -20, Y: -100}, Max: Point{X: 340, Y: 540}}, 180}}; !slices.Equal(got, want) {
		t.Errorf("outputs %v", got)
	}
	k.rest()
	k.checkPanes(0, 1)

	k.ChangeOutput("A", func(o *wltest.Output) { *o = wltest.Output{Name: "A", Bounds: image.Rect(0, 0, 640, 360), Scale: 2} })
	k.checkLog("outputs")
	k.Blemishes() // between the change of scale and the next frame
	k.rest()
	k.checkPanes(0, 1)

	k.RemoveOutput("A")
	k.checkLog("outputs")
	if len(k.d.Outputs()) > 0 || k.Objects()["wl_surface"] > 0 {
		t.Errorf("with no output it keeps %v", k.Objects())
	}
}

func TestClosedSurfacesAreTriedAgainWithoutHaste(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.rest()
	k.ChangeOutput("A", func(o *wltest.Output) { o.Refusing = true })
	k.CloseLayers("A")
	k.Traffic()
	k.pass(time.Minute)
	if requests, _ := k.Traffic(); requests["zwlr_layer_shell_v1.get_layer_surface"] > 10 {
		t.Errorf("%d tries in a minute", requests["zwlr_layer_shell_v1.get_layer_surface"])
	}
	k.ChangeOutput("A", func(o *wltest.Output) { o.Refusing = false })
	k.pass(2 * time.Minute)
	k.checkPanes(0, 1)
}

func TestCompositorThatClosesEverySurface(t *testing.T) {
	k := newDesk(t, wltest.Options{Outputs: []wltest.Output{{Name: "A", Bounds: pair[0].Bounds, Refusing: true}}})
	var err error
	for i := 0; i < maxRefusals && err == nil; i++ {
		k.now, _ = k.d.Deadline()
		err = k.run()
	}
	checkLine(t, err, "closes Mochi's layer surfaces")
}

func TestProbeNeedsNoLayerShell(t *testing.T) {
	server := startServer(t, wltest.Options{Versions: map[string]uint32{"zwlr_layer_shell_v1": 0}})
	server.SetDevices(wltest.Touch)
	offer, err := Probe()
	if err != nil {
		t.Fatal(err)
	}
	checkLine(t, offer.Unfit, "no layer-shell")
	hasSeat := slices.ContainsFunc(offer.Globals, func(g Global) bool { return g.Interface == "wl_seat" && g.Version == 8 })
	if len(offer.Outputs) != 2 || !hasSeat || offer.Pointer || !offer.Touch || offer.Process == "" {
		t.Errorf("offer %+v", offer)
	}
}

// Hyprland runs its autostart commands long before it answers them. Load can only lengthen this wait.
func TestHyprlandIsGivenLongerToAnswer(t *testing.T) {
	startServer(t, wltest.Options{Flavor: wltest.Hyprland}).Freeze(true)
	t.Setenv("HYPRLAND_INSTANCE_SIGNATURE", "starting")
	old := connectTimeout
	connectTimeout = 50 * time.Millisecond
	t.Cleanup(func() { connectTimeout = old })
	start := time.Now()
	_, err := Connect(nil)
	checkLine(t, err, "does not respond")
	if waited := time.Since(start); waited < 4*connectTimeout {
		t.Errorf("it gave up after %v", waited)
	}
}
