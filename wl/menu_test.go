package wl

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"mochi/wl/protocol"
	"mochi/wl/wltest"
)

const evdevEscape, evdevEnter, evdevA, evdevDown = 1, 28, 30, 108

// checkMenuGone also requires that the handler was told exactly once.
func (k *desk) checkMenuGone() {
	k.t.Helper()
	k.frame()
	if closings := strings.Count(strings.Join(k.log, "\n"), "closed"); closings != 1 {
		k.t.Fatalf("the handler got %q", k.log)
	}
	if objects := k.Objects(); objects["xdg_popup"]+objects["xdg_surface"]+objects["wl_keyboard"] > 0 {
		k.t.Errorf("the menu left %v", objects)
	}
	k.checkUnclaimed()
}

func TestMenuTakesPointerAndKeys(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.rest()
		menu := k.openMenu()
		if popup := k.Surfaces(wltest.Popup)[0]; !popup.Grabbed || popup.Box != image.Rect(232, 172, 352, 332) {
			t.Errorf("popup %+v", popup)
		}
		menu.shade = 99
		k.d.RepaintMenu()
		k.move(image.Pt(238, 180))
		if got := k.Screenshot("A").RGBAAt(238, 180).R; got != 99 {
			t.Errorf("after a repaint, red is %d", got)
		}
		k.press(wltest.Left)
		k.release(wltest.Left)
		k.Type(evdevDown, evdevA, evdevEnter, evdevEscape)
		k.checkLog("leave", "motion 6,8 menu", "press 6,8 menu", "release 6,8 menu",
			fmt.Sprint("key ", KeyDown), fmt.Sprint("key ", KeyEnter), fmt.Sprint("key ", KeyEscape))

		k.d.CloseMenu()
		k.d.CloseMenu()
		if len(k.log) > 0 {
			t.Errorf("%q before the round trip", k.log)
		}
		k.checkMenuGone()
		k.checkPanes(0, 1)
		k.checkDrag()
	})
}

func TestPressOnAFigureClosesTheMenuAndDrags(t *testing.T) {
	eachFlavor(t, func(_ *testing.T, k *desk) {
		k.openMenu()
		k.Press(wltest.Left)
		k.checkLog("closed", "press 200,168 a")
		k.move(image.Pt(30, 300))
		k.move(image.Pt(800, 300))
		k.checkLog("motion 30,300", "motion 800,300")
	})
}

func TestMenuEndsHoweverItIsInterrupted(t *testing.T) {
	click := func(at image.Point) func(*desk) {
		return func(k *desk) {
			k.move(at)
			k.press(wltest.Left)
			k.release(wltest.Left)
			if slices.ContainsFunc(k.log, func(line string) bool { return strings.HasPrefix(line, "press") }) {
				k.t.Errorf("a press on nothing was delivered: %q", k.log)
			}
		}
	}
	for name, end := range map[string]func(*desk){
		"click outside":           click(image.Pt(5, 300)),
		"click on another output": click(image.Pt(700, 300)),
		"touch outside": func(k *desk) {
			k.TouchDown(0, image.Pt(5, 300))
			k.frame()
			k.TouchUp(0)
		},
		"dismissed":    func(k *desk) { k.DismissPopups() },
		"stage closed": func(k *desk) { k.CloseLayers("A") },
		"output unplugged": func(k *desk) {
			k.RemoveOutput("A")
			k.AddOutput(pair[0])
		},
		"scale changed": func(k *desk) { k.ChangeOutput("A", func(o *wltest.Output) { o.Scale = 2 }) },
		"hidden": func(k *desk) {
			k.scene.Hidden = true
			k.frame()
			k.scene.Hidden = false
		},
	} {
		for _, grab := range []bool{true, false} {
			t.Run(fmt.Sprint(name, " grab=", grab), func(t *testing.T) {
				eachFlavor(t, func(_ *testing.T, k *desk) {
					if grab {
						k.openMenu()
					} else {
						k.d.OpenMenu(Point{X: 300, Y: 0}, "", &card{})
						k.frame()
					}
					end(k)
					k.checkMenuGone()
					k.pass(time.Second)
					k.checkDrag()
					k.Blemishes() // between a change of scale and the next frame
				})
			})
		}
	}
}

func TestMenuEndsWithItsSeat(t *testing.T) {
	eachFlavor(t, func(_ *testing.T, k *desk) {
		k.openMenu()
		k.RemoveSeat()
		k.checkMenuGone()
	})
}

func TestMenuOutlivesAPointerAndAnotherOutput(t *testing.T) {
	eachFlavor(t, func(_ *testing.T, k *desk) {
		k.openMenu()
		k.SetDevices(wltest.Keyboard)
		k.RemoveOutput("B")
		k.Type(evdevEnter)
		k.checkLog("outputs", "leave", fmt.Sprint("key ", KeyEnter))
	})
}

func TestMenuFromTheTrayWhileHidden(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.scene.Hidden = true
		k.frame()
		k.d.OpenMenu(Point{X: 500, Y: 10}, "", &card{})
		k.frame()
		k.move(image.Pt(510, 20))
		k.checkLog("motion 10,10 menu")
		if k.Type(evdevEnter); !k.d.kwin { // where only a grab may take the keyboard
			k.checkLog(fmt.Sprint("key ", KeyEnter))
		}
		if k.Surfaces(wltest.Popup)[0].Grabbed || k.painted(wltest.Sprite) > 0 {
			t.Error("it grabs, or shows the figure")
		}
		k.d.CloseMenu()
		if k.checkMenuGone(); k.Objects()["wl_surface"] > 0 {
			t.Error("a surface stays")
		}
	})
}

func TestLongPressOpensAMenu(t *testing.T) {
	eachFlavor(t, func(_ *testing.T, k *desk) {
		k.TouchDown(0, body)
		k.frame()
		k.scene.Held = false
		k.d.OpenMenu(logical(body), "a", &card{})
		k.frame()
		k.TouchUp(0)
		k.TouchDown(1, image.Pt(232+9, body.Y+9))
		k.TouchUp(1)
		k.checkLog("press 200,168 a touch", "release 200,168 a touch", "press 9,9 touch menu", "release 9,9 touch menu")
	})
}

func TestMenuStaysOnScreenAndCrisp(t *testing.T) {
	bounds := image.Rect(-400, 0, 3, 301)
	k := newDesk(t, wltest.Options{Outputs: []wltest.Output{{Name: "A", Bounds: bounds, Scale: 1.25}}})
	points := []Point{{X: -399, Y: 1}, {X: 2, Y: 300}, {X: -118, Y: 141}, {X: -201, Y: 150}, {X: 9000, Y: -9000}}
	for _, at := range points {
		k.d.OpenMenu(at, "", &card{})
		k.frame()
		if popups := k.Surfaces(wltest.Popup); len(popups) != 1 || !popups[0].Painted || !popups[0].Box.In(bounds) {
			t.Errorf("opened at %v: %+v", at, popups)
		}
	}
	k.d.CloseMenu()
	k.checkLog(slices.Repeat([]string{"closed"}, len(points))...)
}

func TestMenuOpensBesideItsFigure(t *testing.T) {
	k := newDesk(t, wltest.Options{Outputs: []wltest.Output{{Name: "A", Bounds: pair[0].Bounds, Scale: 1.5}}})
	check := func(feet image.Point) {
		t.Helper()
		k.figure().Feet = logical(feet)
		k.rest()
		k.move(feet.Add(body.Sub(home)))
		k.press(wltest.Right)
		k.d.OpenMenu(logical(feet.Add(body.Sub(home))), "a", &card{})
		k.frame()
		k.release(wltest.Right)
		box, canvas := k.Surfaces(wltest.Popup)[0].Box, image.Rect(-32, -64, 32, 0).Add(feet)
		if box.Overlaps(canvas) || !box.Overlaps(canvas.Inset(-6)) || !box.In(k.outputBounds()) {
			t.Errorf("the menu of a figure at %v is at %v", canvas, box)
		}
		k.d.CloseMenu()
	}
	for _, feet := range []image.Point{home, {32, 64}, {448, 64}, {32, 360}, {448, 360}} {
		check(feet)
	}
	k.ChangeOutput("A", func(o *wltest.Output) { o.Bounds.Max.X = 200 }) // no room on either side
	check(image.Pt(100, 64))
	check(image.Pt(100, 360))
}

func (k *desk) outputBounds() image.Rectangle {
	size := k.d.Outputs()[0].Bounds.Size()
	return image.Rect(0, 0, int(size.X), int(size.Y))
}

// niri 26.04 heeds exclusive mode only on the focused output, which may be any.
func TestMenuAsksEveryOutputForKeysOnNiri(t *testing.T) {
	t.Setenv("NIRI_SOCKET", "somewhere")
	k := newDesk(t, wltest.Options{})
	k.d.OpenMenu(Point{}, "", &card{})
	k.frame()
	stages := k.Surfaces(wltest.Stage)
	if len(stages) != 2 || slices.ContainsFunc(stages, func(s wltest.Surface) bool {
		return s.Keyboard != protocol.LayerSurfaceKeyboardInteractivityExclusive
	}) {
		t.Errorf("stages %+v", stages)
	}
	k.d.CloseMenu()
	k.checkMenuGone()
}

// Hyprland would slide it 4 logical pixels from the edge, which at this scale are 6.4.
func TestMenuAtAnEdgeIsCrispOnHyprland(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.Hyprland, Outputs: []wltest.Output{{Name: "A", Bounds: image.Rect(0, 0, 400, 300), Scale: 1.6}}})
	k.d.OpenMenu(Point{}, "", &card{})
	k.frame()
	if popups := k.Surfaces(wltest.Popup); len(popups) != 1 || !popups[0].Painted || popups[0].Box.Min != (image.Point{}) {
		t.Errorf("opened in the corner: %+v", popups)
	}
}

// closer closes the menu at the first key.
type closer struct{ *desk }

func (c closer) Key(key Key) {
	c.desk.Key(key)
	c.d.CloseMenu()
}

func TestNoKeyFollowsTheClosing(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.d.OpenMenu(Point{}, "", &card{})
	k.frame()
	k.d.handler, k.log = closer{k}, nil
	k.Type(evdevEnter, evdevEnter)
	k.checkLog(fmt.Sprint("key ", KeyEnter), "closed")
}

// The scripted sway fails the test where the real 1.10 would crash.
func TestLastOutputGoesUnderTheMenu(t *testing.T) {
	k := newDesk(t, wltest.Options{Outputs: pair[:1]})
	k.openMenu()
	k.RemoveOutput("A")
	k.checkMenuGone()
	k.AddOutput(pair[0])
	k.frame()
	k.checkDrag()
	k.rest()
	if got := k.Objects()["zwlr_layer_surface_v1"] - len(k.Surfaces(wltest.Gauge)); got != 1 {
		t.Errorf("%d layer surfaces for one figure", got)
	}
}

func TestAGrabAlonePointsAtNoEntryOnHyprland(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.Hyprland, GrabEnters: true})
	k.rest()
	k.move(body)
	k.press(wltest.Right)
	k.release(wltest.Right)
	k.d.OpenMenu(logical(body), "a", &card{})
	k.frame()
	if !slices.Contains(k.log, "motion -1,-1 menu") || slices.Contains(k.log, "motion 200,168 menu") {
		t.Errorf("the handler got %q", k.log)
	}
}
