package wl

import (
	"image"
	"testing"
	"time"

	"mochi/wl/protocol"
	"mochi/wl/wltest"
)

func other(feet image.Point) Figure {
	return Figure{ID: "b", Feet: logical(feet), Size: 64, Sprite: stranger}
}

// checkSmall requires that no surface reaches beyond the figures' canvases.
func (k *desk) checkSmall() {
	k.t.Helper()
	var all image.Rectangle
	for _, f := range k.scene.Figures {
		size := int(f.Size)
		all = all.Union(image.Rect(-size/2, -size, size/2, 0).Add(image.Pt(int(f.Feet.X), int(f.Feet.Y))))
	}
	for _, s := range append(k.Surfaces(wltest.Stage), k.Surfaces(wltest.Nest)...) {
		if !s.Skipped && (s.Box.Dx() > all.Dx() || s.Box.Dy() > all.Dy()) {
			k.t.Fatalf("figures within %v have the surface %+v", all, s)
		}
	}
}

func (k *desk) checkShownOnce() {
	if count := k.painted(wltest.Sprite) + k.painted(wltest.Nest); count != 1 {
		k.t.Fatalf("the figure is on screen %d times", count)
	}
}

func TestShownExactlyOnceThroughEveryHandOver(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.watch = k.checkShownOnce
		for _, change := range []func(f *Figure){
			func(*Figure) { k.checkDrag() },
			func(f *Figure) { f.Feet = logical(home) },
			func(*Figure) { k.openMenu(); k.d.CloseMenu() },
			func(f *Figure) { f.Size = 128 },
			func(f *Figure) { f.Size = 64 },
			func(f *Figure) {
				f.Moving, f.Smooth = true, true
				for range 10 {
					f.Feet.Y += 9
					k.checkScreen()
				}
				f.Moving, f.Smooth = false, false
			},
		} {
			k.rest()
			k.checkSmall()
			change(k.figure())
			k.checkScreen()
		}
		k.rest()
		k.checkSmall()
	})
}

func TestWalksAndClicksNeedNoStage(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.watch = k.checkSmall
	k.grab()
	k.release(wltest.Left)
	k.move(image.Pt(320, 168))
	k.Traffic()
	f := k.figure()
	f.Sprite, f.Resting, f.Moving = breath[2], nil, true
	const steps = 30
	for range steps {
		f.Feet.X += 4
		k.pass(80 * time.Millisecond)
		if k.checkScreen(); !k.TakesInput(image.Pt(int(f.Feet.X), body.Y)) {
			t.Fatal("it cannot be caught")
		}
	}
	if requests, _ := k.Traffic(); requests["zwlr_layer_surface_v1.set_margin"] > steps/3 {
		t.Errorf("the nest moved %d times in %d steps", requests["zwlr_layer_surface_v1.set_margin"], steps)
	}
	k.log, f.Moving = nil, false
	k.pass(nestAfter)
	k.checkLog("motion 320,168 a") // it has come to rest under the still pointer
}

func TestOverlappingFiguresShareASmallStage(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.scene.Figures = append(k.scene.Figures, other(home.Add(image.Pt(40, -10))))
	k.rest()
	k.checkPanes(2, 0)
	k.checkSmall()
	k.checkDrag()
}

func TestPressThatCrossesWithTheHandOverIsKept(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.checkDrag()
	k.now += nestAfter
	k.Press(wltest.Left) // on the stage, which is about to go
	k.send()
	k.frame()
	k.pass(time.Second)
	k.move(body)
	k.release(wltest.Left)
	if got := k.figure().Feet; got != logical(home) {
		t.Errorf("the drag ended at %v: %q", got, k.log)
	}
}

func TestFigureOverABarIsInFrontOfIt(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		check := func(layer int) {
			t.Helper()
			k.checkScreen()
			for _, s := range append(k.Surfaces(wltest.Sprite), k.Surfaces(wltest.Nest)...) {
				if s.Painted && s.Layer != layer {
					t.Fatalf("%+v is not on layer %d", s, layer)
				}
			}
		}
		k.figure().Feet.Y = 40
		k.rest()
		check(protocol.LayerShellLayerTop)
		k.scene.WorkAreas = map[string]image.Rectangle{"A": image.Rect(0, 30, 480, 360)}
		check(protocol.LayerShellLayerOverlay)
		k.figure().Size = 32
		check(protocol.LayerShellLayerOverlay)
		k.rest()
		check(protocol.LayerShellLayerOverlay)
		k.scene.Panels = []image.Rectangle{image.Rect(300, 0, 400, 30)} // it is beside a dock
		check(protocol.LayerShellLayerTop)
		k.scene.Panels = []image.Rectangle{image.Rect(150, 0, 400, 30)}
		check(protocol.LayerShellLayerOverlay)
		k.figure().Feet.Y = 62 // it hangs beneath
		check(protocol.LayerShellLayerTop)
	})
}

func TestLateBarIsReportedWithoutPolling(t *testing.T) {
	for _, flavor := range []wltest.Flavor{wltest.Sway, wltest.Hyprland} {
		t.Run(flavor.String(), func(t *testing.T) { checkLateBarIsReported(t, newDesk(t, wltest.Options{Flavor: flavor})) })
	}
}

func checkLateBarIsReported(t *testing.T, k *desk) {
	k.scene.WorkAreas = map[string]image.Rectangle{"A": pair[0].Bounds}
	if k.bars != len(pair) { // a bar may have come since the caller looked
		t.Errorf("%d reports at the start", k.bars)
	}
	k.bars = 0
	k.checkDrag()
	if k.pass(time.Minute); k.bars > 0 {
		t.Error("its own surfaces were taken for a bar")
	}
	for i, height := range []int{30, 40, 0} {
		k.ChangeOutput("A", func(o *wltest.Output) { o.Bar = height })
		if k.settle(); k.bars != i+1 {
			t.Errorf("%d reports of %d changes", k.bars, i+1)
		}
	}
	if gauges := k.Surfaces(wltest.Gauge); len(gauges) != len(pair) || !gauges[0].Box.Empty() {
		t.Errorf("want unmapped gauges, got %+v", gauges)
	}
	k.scene.Hidden = true
	if k.frame(); len(k.Surfaces(wltest.Gauge)) > 0 {
		t.Error("the gauge stays while all is hidden")
	}
}

func TestLateBarWithoutIPCRenewsTheNest(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.rest()
	k.watch = k.checkShownOnce
	for i := range 20 {
		k.figure().Sprite = breath[i%2]
		k.frame()
	}
	commits := k.Surfaces(wltest.Nest)[0].Commits
	k.ChangeOutput("A", func(o *wltest.Output) { o.Bar = 30 })
	k.rest()
	if k.checkPanes(0, 1); k.Surfaces(wltest.Nest)[0].Commits >= commits {
		t.Error("the nest is older than the bar")
	}
	k.checkSmall()
}
