package wl

import (
	"image"
	"testing"
	"time"

	"mochi/wl/wltest"
)

func TestDragCommitsOncePerFrameAndEndsExactly(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.rest()
		k.grab()
		k.move(body.Add(image.Pt(0, 80)))
		before := k.Surfaces(wltest.Stage)[0].Commits
		const frames, perFrame = 5, 16
		for i := range frames * perFrame {
			if i%perFrame == 0 {
				k.Frame()
			}
			k.now += time.Millisecond
			k.MovePointer(body.Add(image.Pt(i+1, 80+i/2)))
			k.settle()
		}
		if got := k.Surfaces(wltest.Stage)[0].Commits - before; got != frames {
			t.Errorf("%d commits in %d frames", got, frames)
		}
		k.release(wltest.Left)
		k.checkScreen()
	})
}

func TestSmoothFigureIsWokenEveryFrame(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.figure().Moving, k.figure().Smooth = true, true // but too slow to have moved yet
		for range 3 {
			k.settle()
			if k.Frame(); !k.readable() {
				t.Fatal("no wake-up")
			}
		}
		k.figure().Feet.Y = -500 // thrown above every screen
		k.frame()
		if due, ok := k.d.Deadline(); !ok || due > k.now+fallbackFrame {
			t.Error("nothing would wake a figure that is on no output")
		}
	})
}

func (k *desk) switchOff(off bool) { k.ChangeOutput("A", func(o *wltest.Output) { o.Off = off }) }

func (k *desk) breatheUntilUnseen() {
	k.t.Helper()
	for i := range 20 {
		k.figure().Sprite = breath[i%len(breath)]
		k.pass(time.Second)
	}
	k.checkLog("unseen A true")
}

func TestUnseenComesAndGoesByItself(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.rest()
		k.switchOff(true)
		k.breatheUntilUnseen()

		k.Traffic()
		k.figure().Sprite = breath[2]
		k.pass(time.Hour)
		if requests, _ := k.Traffic(); len(requests) > 0 {
			t.Errorf("unseen, it sent %v", requests)
		}
		k.switchOff(false)
		k.checkScreen()
		k.checkLog("unseen A false")
	})
}

func TestMoveWhileUnseenIsDrawn(t *testing.T) {
	eachFlavor(t, func(_ *testing.T, k *desk) {
		k.switchOff(true)
		k.breatheUntilUnseen()
		k.figure().Feet.X += 100
		k.checkScreen()
		k.figure().Feet.X += 500
		k.checkScreen()
		k.figure().Feet.X -= 600
		k.checkScreen()
		k.switchOff(false)
		k.frame()
		k.checkLog("unseen A false")
	})
}

func TestUnseenEndsWithItsOutputOrStage(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.switchOff(true)
	k.breatheUntilUnseen()
	k.scene.Hidden = true
	k.checkLog("unseen A false")
	k.scene.Hidden = false
	k.breatheUntilUnseen()
	k.RemoveOutput("A")
	k.checkLog("unseen A false", "outputs")
}

func TestInputWorksWithoutFrameCallbacks(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.switchOff(true)
	k.breatheUntilUnseen()
	k.grab()
	k.move(image.Pt(300, 100))
	k.release(wltest.Left)
	k.pass(patience)
	k.checkScreen()
}

func TestSlowCompositorIsNotUnseen(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.pass(time.Minute)
	k.figure().Sprite = breath[1]
	for range 60 { // it reads nothing for a minute
		k.d.Present(k.now, k.scene)
		k.now += time.Second
	}
	k.settle()
	k.now += unseenAfter - time.Millisecond // and is then slow to draw
	k.settle()
	k.pass(time.Minute)
	k.checkLog()
}

// On Hyprland the stage never answers, and an unmapped sprite cannot.
func TestLeavingAnOutputDoesNotMakeItUnseen(t *testing.T) {
	eachFlavor(t, func(_ *testing.T, k *desk) {
		k.grab()
		k.MovePointer(image.Pt(300, 100))
		k.settle()
		k.MovePointer(image.Pt(700, 100))
		k.settle()
		k.release(wltest.Left)
		k.move(image.Pt(5, 5))
		k.log = nil
		k.pass(time.Minute)
		k.checkLog()
		k.checkPanes(0, 1)
	})
}
