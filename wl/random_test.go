package wl

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"mochi/wl/wltest"
)

// Events pile up between the client's turns, so they cross with its requests.
func TestRecoversFromAnySequence(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			k, random := newDesk(t, wltest.Options{Flavor: flavors[int(seed)%len(flavors)]}), rand.New(rand.NewPCG(seed, 0))
			anywhere := func() image.Point { return image.Pt(random.IntN(960), random.IntN(360)) }
			belly := func() image.Point { return image.Pt(int(k.figure().Feet.X), int(k.figure().Feet.Y)-32) }
			coin := func() bool { return random.IntN(2) == 0 }
			menus := 0
			steps := []func(){
				func() { k.MovePointer(anywhere()) },
				func() { k.MovePointer(belly()) },
				func() { k.Release(wltest.Left); k.Press(wltest.Left) },
				func() { k.Release(wltest.Left) },
				func() { k.TouchUp(0); k.TouchDown(0, belly()) },
				func() { k.TouchMove(0, anywhere()) },
				func() { k.TouchUp(0) },
				func() { menus++; k.d.OpenMenu(logical(anywhere()), "", &card{}) },
				k.d.CloseMenu,
				k.DismissPopups,
				func() { k.figure().Feet, k.figure().Moving, k.figure().Smooth = logical(anywhere()), coin(), coin() },
				func() { k.figure().Feet.X += 7 },
				func() {
					k.scene.Figures = append(k.scene.Figures[:1], other(belly()))
					k.scene.Figures = k.scene.Figures[:1+random.IntN(2)]
				},
				func() { k.figure().Sprite = breath[random.IntN(len(breath))] },
				func() { k.scene.Hidden, k.scene.Overlay = random.IntN(4) == 0, random.IntN(4) == 0 },
				func() { k.HoldBuffers(coin()) },
				func() { k.switchOff(coin()) },
				func() { k.SetDevices(wltest.Devices(random.IntN(8))) },
				func() { k.RemoveSeat(); k.AddSeat() },
				func() { k.RemoveOutput("B"); k.AddOutput(pair[1]) },
				func() { k.ChangeOutput("B", func(o *wltest.Output) { o.Scale = 1 + float64(random.IntN(5))/4 }) },
				func() { k.CloseLayers("A") },
				func() {
					k.scene.WorkAreas = map[string]image.Rectangle{"A": image.Rect(0, 200*random.IntN(2), 480, 360)}
				},
				func() {
					k.scene.FindFullscreen = coin()
					k.SetWindow(&wltest.Window{Output: "A", Activated: true, Fullscreen: coin()})
				},
				func() { k.pass(time.Duration(random.IntN(5000)) * time.Millisecond) },
			}
			for range 300 {
				steps[random.IntN(len(steps))]()
				if coin() {
					k.settle()
				}
			}

			k.d.CloseMenu()
			k.Release(wltest.Left)
			k.TouchUp(0)
			k.HoldBuffers(false)
			k.switchOff(false)
			k.SetDevices(wltest.Pointer)
			k.frame()
			k.scene = Scene{Figures: []Figure{resting(home)}, Held: k.scene.Held}
			k.pass(2 * time.Minute)
			log := strings.Join(k.log, "\n")
			if closed := strings.Count(log, "closed"); closed != menus || k.scene.Held {
				t.Errorf("%d of %d menus closed; still held: %t", closed, menus, k.scene.Held)
			}
			if strings.Count(log, " true") != strings.Count(log, " false") {
				t.Error("an output stays unseen")
			}
			k.checkPanes(0, 1)
			k.checkSmall()
			k.Blemishes() // between a change of scale and the next frame
			k.checkDrag()
		})
	}
}
