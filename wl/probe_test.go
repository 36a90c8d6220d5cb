package wl

import (
	"image"
	"testing"
	"time"

	"mochi/wl/wltest"
)

func (k *desk) measureBars() {
	k.Freeze(false) // for the blocking call
	k.d.MeasureBars()
	k.Freeze(true)
}

func (k *desk) checkWorkArea(want image.Rectangle) {
	k.t.Helper()
	k.settle()
	if got := k.d.WorkAreas()["B"]; got != want {
		k.t.Fatalf("the work area is %v, want %v", got, want)
	}
	if popups := k.Surfaces(wltest.Popup); len(popups) > 0 {
		k.t.Fatalf("the probe stays: %+v", popups)
	}
}

func TestBarsAreMeasured(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	setBar := func(height int) { k.ChangeOutput("B", func(o *wltest.Output) { o.Bar = height }) }
	setBar(30)
	k.measureBars()
	if got := k.d.WorkAreas()["B"]; got != image.Rect(480, 30, 960, 360) {
		t.Fatalf("the first measurement gives %v", got)
	}
	k.settle()
	k.bars = 0
	setBar(44)
	k.checkWorkArea(image.Rect(480, 44, 960, 360))
	if k.pass(time.Minute); k.bars != 1 {
		t.Errorf("%d reports of one change", k.bars)
	}

	k.scene.Hidden = true
	k.frame()
	setBar(20)
	k.ChangeOutput("B", func(o *wltest.Output) { o.Bounds.Max.Y = 400 })
	k.checkWorkArea(image.Rect(480, 44, 960, 400))
	k.scene.Hidden = false
	k.checkWorkArea(image.Rect(480, 20, 960, 400))

	k.bars = 0
	k.d.RemeasureBars()
	if k.checkWorkArea(image.Rect(480, 20, 960, 400)); k.bars != len(pair) {
		t.Errorf("%d outputs were measured again", k.bars)
	}
}

func TestAnOutputCanGoAtEveryStepOfAMeasurement(t *testing.T) {
	for steps := range 6 {
		k := newDesk(t, wltest.Options{})
		k.measureBars()
		k.settle()
		k.ChangeOutput("B", func(o *wltest.Output) { o.Bar = 30 })
		k.watch = func() {
			if steps--; steps == -1 {
				k.RemoveOutput("B")
			}
		}
		for steps >= 0 {
			k.settle()
		}
		k.checkWorkArea(image.Rectangle{})
		k.checkScreen()
	}
}

func TestSinkingOnOldSwayComesToRest(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.OldSway})
	k.measureBars()
	k.scene.WorkAreas = k.d.WorkAreas()
	k.rest()
	k.watch = k.checkShownOnce
	before := k.Surfaces(wltest.Nest)[0]
	k.ChangeOutput("A", func(o *wltest.Output) { o.Bar = 1 }) // which configures the gauge, as a launcher does
	k.pass(time.Second)
	after := k.Surfaces(wltest.Nest)[0]
	if after.Commits < before.Commits+2 || after.Layer != before.Layer {
		t.Errorf("want a trip out of the layer and back, got %+v after %+v", after, before)
	}
	if k.pass(time.Minute); k.Surfaces(wltest.Nest)[0].Commits != after.Commits {
		t.Error("it goes on sinking")
	}
}

func TestItsOwnWalkDoesNotMakeItSink(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.OldSway})
	k.measureBars()
	k.scene.WorkAreas = k.d.WorkAreas()
	k.rest()
	const steps = 20
	commitsOfWalk := func(midway func()) int {
		before := k.Surfaces(wltest.Nest)[0].Commits
		for step := range steps {
			k.figure().Moving = true
			k.figure().Feet.X += 70 // out of its nest, which has to move
			if step%2 == 1 {
				k.figure().Feet.X -= 140
			}
			if step == steps/2 {
				midway()
			}
			k.pass(100 * time.Millisecond)
		}
		return k.Surfaces(wltest.Nest)[0].Commits - before
	}
	if commits := commitsOfWalk(func() {}); commits != steps {
		t.Errorf("%d steps took %d commits", steps, commits)
	}
	launcher := func() { k.ChangeOutput("A", func(o *wltest.Output) { o.Bar = 1 }) }
	if commits := commitsOfWalk(launcher); commits != steps+2 {
		t.Errorf("with one trip out of the layer and back, %d steps took %d commits", steps, commits)
	}
}

func TestTheNestKeepsItsAgeOnHyprland(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.Hyprland})
	k.rest()
	for i := range 20 {
		k.figure().Sprite = breath[i%2]
		k.frame()
	}
	commits := k.Surfaces(wltest.Nest)[0].Commits
	k.watch = k.checkShownOnce
	k.figure().Feet.X, k.figure().Size = 300, 96
	k.pass(nestSettle)
	k.checkPanes(1, 0)
	k.rest()
	if k.checkPanes(0, 1); k.Surfaces(wltest.Nest)[0].Commits <= commits {
		t.Error("the nest is new, and so in front of a launcher")
	}
}
