package wl

import (
	"fmt"
	"image"
	"testing"
	"time"

	"mochi/render"
	"mochi/wl/protocol"
	"mochi/wl/wltest"
)

func TestOnlyTheFiguresPixelsTakeInput(t *testing.T) {
	for _, scale := range []float64{1, 1.25} {
		k := newDesk(t, wltest.Options{Outputs: []wltest.Output{{Name: "A", Bounds: pair[0].Bounds, Scale: scale}}})
		k.rest()
		shot, inside := k.Screenshot("A"), 0
		for y := 130; y < 206; y += 3 {
			for x := 160; x < 240; x++ {
				at, drawn := image.Pt(x, y), shot.RGBAAt(int((float64(x)+0.5)*scale), int((float64(y)+0.5)*scale)).A != 0
				k.log = nil
				k.move(at)
				over := len(k.log) == 1 && k.log[0][len(k.log[0])-2:] == " a"
				if takes := k.TakesInput(at); takes != over || drawn && !takes || scale == 1 && takes != drawn {
					t.Fatalf("scale %v at %v: drawn %t, takes input %t, events %q", scale, at, drawn, takes, k.log)
				}
				if over {
					inside++
				}
			}
		}
		if inside == 0 {
			t.Fatal("nothing takes input")
		}
		k.figure().ClickThrough = true
		if k.frame(); k.TakesInput(body) {
			t.Error("a click-through figure takes input")
		}
	}
}

func TestReactionAddsToTheRestingRegion(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.Hyprland})
	k.figure().Sprite, k.figure().Resting = breath[1], breath[1:]
	k.rest()
	rim, commits := image.Pt(230, 168), k.Surfaces(wltest.Stage)[0].Commits
	k.figure().Sprite.Picture = art(9, 5)
	if k.frame(); k.TakesInput(rim) || k.Surfaces(wltest.Stage)[0].Commits != commits {
		t.Error("a frame within the resting outline changed the stage")
	}
	k.figure().Sprite = stranger
	if k.frame(); !k.TakesInput(rim) {
		t.Error("a larger frame cannot be clicked")
	}
	k.figure().Sprite = breath[2]
	if k.frame(); k.TakesInput(rim) {
		t.Error("the region did not shrink again")
	}
}

func TestFallingFigureCanBeCaught(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	f := k.figure()
	f.Feet.Y, f.Moving, f.Smooth, f.Resting = 260, true, true, nil
	k.frame()
	if k.TakesInput(body) {
		t.Error("the region stayed behind")
	}
	k.move(image.Pt(200, 200))
	k.Press(wltest.Left) // crosses with the next frame
	f.Feet.Y += 18
	k.d.outputs[0].pace.seen()
	k.d.Present(k.now, k.scene)
	k.checkLog("motion 200,200 a", "press 200,200 a")
}

func TestFigureThatWalksAwayGivesUpAStillPointer(t *testing.T) {
	eachFlavor(t, func(_ *testing.T, k *desk) {
		k.rest()
		k.move(body)
		k.figure().Feet.X += 150
		k.pass(nestAfter)
		k.checkLog("motion 200,168 a", "leave")
	})
}

// The scripted Hyprland has an empty workspace, where it drops a plain drag.
func TestFastDragAcrossOutputs(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.rest()
		k.grab()
		k.move(image.Pt(20, 340))
		if k.HasKeyboard() != k.d.hyprland {
			t.Errorf("has the keyboard: %t", k.HasKeyboard())
		}
		k.move(image.Pt(900, 50))
		k.Release(wltest.Left)
		k.checkLog("motion 20,340", "motion 900,50", "release 900,50 a", "motion 900,50 a")
		k.checkScreen()
		k.checkUnclaimed()
	})
}

func TestDragEndsCleanly(t *testing.T) {
	const all = wltest.Pointer | wltest.Keyboard | wltest.Touch
	for name, accident := range map[string]func(k *desk){
		"workspace switch": func(k *desk) { k.SwitchWorkspace() },
		"pointer unplugged": func(k *desk) {
			k.SetDevices(wltest.Keyboard)
			k.frame()
			k.SetDevices(all)
		},
		"seat removed": func(k *desk) {
			k.RemoveSeat()
			k.frame()
			k.AddSeat()
		},
		"output unplugged": func(k *desk) {
			k.RemoveOutput("A")
			k.frame()
			k.AddOutput(pair[0])
		},
		"output moved": func(k *desk) {
			k.ChangeOutput("A", func(o *wltest.Output) { o.Bounds = o.Bounds.Sub(image.Pt(0, 20)) })
		},
		"stage closed": func(k *desk) { k.CloseLayers("A") },
		"hidden": func(k *desk) {
			k.scene.Hidden = true
			k.frame()
			k.scene.Hidden = false
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachFlavor(t, func(t *testing.T, k *desk) {
				k.grab()
				k.move(image.Pt(100, 100))
				accident(k)
				if k.pass(time.Second); k.scene.Held {
					t.Fatalf("still held after %q", k.log)
				}
				k.checkUnclaimed()
				k.release(wltest.Left)
				k.checkDrag()
			})
		})
	}
}

func TestDragSurvivesOtherChanges(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.grab()
		k.move(image.Pt(300, 100))
		k.move(image.Pt(700, 100))
		k.RemoveOutput("B")
		k.ChangeOutput("A", func(o *wltest.Output) { o.Bounds.Max, o.Scale = image.Pt(320, 240), 1.5 })
		k.AddOutput(wltest.Output{Name: "C", Bounds: image.Rect(320, 0, 700, 300), Scale: 2})
		k.frame()
		k.move(image.Pt(325, 100))
		if !k.scene.Held || k.figure().Feet != (Point{X: 325, Y: 132}) {
			t.Fatalf("the drag was lost: %q", k.log)
		}
		k.checkPanes(2, 0)
		k.Blemishes() // between the change of scale and the next frame
	})
}

func TestHeldWithoutAPressTakesNothing(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.Hyprland})
	k.scene.Held = true
	k.frame()
	k.checkUnclaimed()
}

func TestTouch(t *testing.T) {
	eachFlavor(t, func(_ *testing.T, k *desk) {
		k.TouchDown(3, image.Pt(10, 10))
		k.TouchDown(7, body)
		k.TouchUp(3)
		k.checkLog("press 200,168 a touch")

		k.TouchDown(8, image.Pt(50, 50)) // a second finger, and the mouse
		k.TouchMove(8, image.Pt(60, 60))
		k.TouchUp(8)
		k.move(image.Pt(70, 70))
		k.press(wltest.Left)
		k.release(wltest.Left)
		k.TouchMove(7, image.Pt(600, 100))
		k.frame()
		k.move(image.Pt(70, 71))
		k.checkLog("motion 600,100 touch")
		k.TouchUp(7)
		if k.settle(); k.log[0] != "release 600,100 a touch" {
			k.t.Fatalf("the handler got %q", k.log)
		}
		k.move(image.Pt(5, 5))
		k.log = nil
		k.checkScreen()
		k.checkUnclaimed()

		k.TouchDown(0, image.Pt(600, 100))
		k.TouchCancel()
		k.TouchDown(0, image.Pt(600, 100))
		k.SetDevices(wltest.Pointer)
		k.checkLog("press 600,100 a touch", "leave touch", "press 600,100 a touch", "leave touch")
	})
}

func TestWheelCountsNotches(t *testing.T) {
	for _, version := range []uint32{4, 7, 8} {
		k := newDesk(t, wltest.Options{Versions: map[string]uint32{"wl_seat": version}})
		k.move(body)
		k.Wheel(120)
		k.Wheel(-240)
		k.checkLog("motion 200,168 a", "wheel 1 a", "wheel -2 a")
		for range 7 {
			k.Swipe(5)
		}
		k.Swipe(-14) // turning round forgets the remainder
		k.Swipe(-1)
		k.checkLog("wheel 1 a", "wheel 1 a", "wheel -1 a")
		if version == 8 {
			for range 5 {
				k.Wheel(30)
			}
			k.checkLog("wheel 1 a")
		}
	}
}

func TestCursorShapes(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	check := func(want int) {
		t.Helper()
		if got := k.Cursor().Shape; got != want {
			t.Errorf("shape %d, want %d", got, want)
		}
	}
	k.move(body)
	check(protocol.CursorShapeDeviceShapeGrab)
	k.press(wltest.Left)
	check(protocol.CursorShapeDeviceShapeGrabbing)
	k.release(wltest.Left)
	k.move(image.Pt(5, 5))
	k.move(body)
	check(protocol.CursorShapeDeviceShapeGrab)
	k.openMenu()
	check(protocol.CursorShapeDeviceShapeDefault)
}

func TestCursorWithoutShapesOrTheme(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.OldSway, Outputs: []wltest.Output{{Name: "A", Bounds: pair[0].Bounds, Scale: 2}}})
	k.MovePointer(body)
	if err := k.d.Dispatch(k.now); err != nil {
		t.Fatal(err)
	}
	k.send()
	if due, ok := k.d.Deadline(); k.Cursor().Picture != nil || !ok || due > k.now+cursorPoll {
		t.Error("the theme is read on the loop, or nothing comes back for it")
	}
	k.frame()
	if picture := k.Cursor().Picture; picture == nil || picture.Rect.Dx() != 24 || picture.RGBAAt(0, 0).A == 0 {
		t.Error("no built-in arrow at scale 2")
	}
}

func TestIdle(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.d.WatchIdle(time.Minute)
		k.settle()
		k.SetIdle(true)
		k.SetIdle(false)
		k.SetIdle(true)
		k.d.WatchIdle(time.Minute)
		k.checkLog("idle true", "idle false", "idle true")

		k.RemoveSeat()
		k.AddSeat()
		k.checkLog("idle false")
		k.SetIdle(true)
		k.checkLog("idle true")

		k.d.WatchIdle(0)
		k.checkLog("idle false")
		k.SetIdle(true)
		k.checkLog()
	})
}

func TestActivityIsCertainOnlyWithInputIdle(t *testing.T) {
	paused, active, maybe := fmt.Sprint("activity ", Paused), fmt.Sprint("activity ", Active), fmt.Sprint("activity ", MaybeActive)
	k := newDesk(t, wltest.Options{})
	k.d.WatchIdle(time.Minute)
	k.d.WatchActivity(time.Second)
	k.checkLog(active)
	k.SetInputIdle(true)
	k.checkLog(paused)
	k.SetInputIdle(false)
	k.checkLog(active)
	k.d.WatchActivity(0)
	k.checkLog(maybe)

	for _, options := range []wltest.Options{{Flavor: wltest.OldSway}, {Versions: map[string]uint32{"ext_idle_notifier_v1": 1}}} {
		k = newDesk(t, options)
		k.d.WatchActivity(time.Second)
		k.checkLog()
		k.SetIdle(true)
		k.checkLog(paused)
		k.SetIdle(false)
		k.checkLog(maybe)
	}
}

func TestCropAppliesToPictureAndInput(t *testing.T) {
	for _, scale := range []float64{1, 1.25} {
		for _, within := range []image.Rectangle{image.Rect(0, 0, 480, 171), image.Rect(0, 165, 480, 360), image.Rect(197, 0, 480, 360), image.Rect(0, 0, 203, 360)} {
			k := newDesk(t, wltest.Options{Outputs: []wltest.Output{{Name: "A", Bounds: pair[0].Bounds, Scale: scale}}})
			k.figure().Within = Rect{Min: logical(within.Min), Max: logical(within.Max)}
			k.checkScreen()
			k.rest()
			k.checkPanes(0, 1)
			for _, step := range []image.Point{{}, {X: 9}, {X: -9}, {Y: 9}, {Y: -9}} {
				if at := body.Add(step); k.TakesInput(at) != at.In(within) {
					t.Errorf("within %v at scale %v, %v takes input: %t", within, scale, at, k.TakesInput(at))
				}
			}
		}
	}
}

func TestWhereItWasPointedAtTakesInputWithoutPixels(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	corner := Point{X: -32, Y: -64}
	at := image.Pt(int(k.figure().Feet.X+corner.X), int(k.figure().Feet.Y+corner.Y))
	for _, pointed := range []Rect{{}, {Min: corner, Max: corner.Add(Point{X: 4, Y: 4})}, {}} {
		k.figure().Pointed = pointed
		k.rest()
		if k.TakesInput(at) == pointed.Empty() {
			t.Errorf("with %v, %v takes input: %t", pointed, at, k.TakesInput(at))
		}
	}
}

func TestDuckingStaysInTheNest(t *testing.T) {
	eachFlavor(t, func(_ *testing.T, k *desk) {
		for _, edge := range []render.Logical{200, 360} { // a window's top, and the output's bottom
			f := k.figure()
			f.Feet.Y, f.Within = edge, Rect{Max: Point{X: 480, Y: edge}}
			k.rest()
			for _, depth := range []render.Logical{10, 40, 64, 70, 30, 0} {
				f.Feet.Y = edge + depth
				k.checkPanes(0, int(min(max(64-depth, 0), 1)))
			}
		}
	})
}

func TestFigureThatAppearsUnderAStillPointerGetsIt(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.scene.Hidden = true
	k.frame()
	k.move(body)
	k.scene.Hidden = false
	k.rest()
	k.checkLog("motion 200,168 a")
}
