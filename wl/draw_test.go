package wl

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"runtime"
	"testing"
	"time"

	"mochi/render"
	"mochi/wl/protocol"
	"mochi/wl/wltest"
)

func TestSurfacesAreUnobtrusive(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.openMenu()
		stages := k.Surfaces(wltest.Stage)
		if len(stages) != len(pair) {
			t.Fatalf("%d stages on %d outputs", len(stages), len(pair))
		}
		k.d.CloseMenu()
		k.frame()
		for i, s := range k.Surfaces(wltest.Stage) {
			if s.Box != pair[i].Bounds || s.Painted || s.Skipped != k.d.hyprland || s.Namespace != k.d.namespace() ||
				s.Layer != protocol.LayerShellLayerTop || s.ExclusiveZone != -1 || s.Keyboard != 0 {
				t.Errorf("stage %+v", s)
			}
		}
		k.move(body)
		k.move(body.Add(image.Pt(1, 1)))
		k.checkUnclaimed()
	})
}

func TestHandOverOnHyprland(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.Hyprland})
	k.pass(nestAfter + nestSettle - time.Millisecond)
	k.checkPanes(1, 0)
	k.pass(time.Millisecond)
	k.checkPanes(0, 1)

	k.figure().Sprite = stranger // a reaction on the spot
	k.checkPanes(0, 1)

	k.figure().Feet.Y, k.figure().Moving = 150, true // a jump
	k.checkPanes(1, 0)
	*k.figure() = resting(home)
	k.checkPanes(0, 1)

	k.figure().Feet.X = 300
	k.pass(nestSettle) // interrupted while its new nest settles
	k.figure().Feet.X = 350
	k.pass(nestSettle)
	k.checkPanes(1, 0)
	k.rest()
	k.checkPanes(0, 1)

	k.figure().Size = 128
	k.checkPanes(1, 0)
	k.rest()
	k.checkPanes(0, 1)
}

func TestHandOverWaitsForALaggingCompositor(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.Hyprland})
	k.now += nestAfter
	k.d.Present(k.now, k.scene)
	_, err := k.d.Flush()
	k.Sync()
	if err = errors.Join(err, k.d.Dispatch(k.now)); err != nil { // the configure, and so the request to map
		t.Fatal(err)
	}
	k.now += 2 * nestSettle
	k.d.Present(k.now, k.scene)
	k.pass(nestSettle - time.Millisecond)
	k.checkPanes(1, 0)
	k.pass(time.Millisecond)
	k.checkPanes(0, 1)
}

func TestCrispAtEveryScaleAndEdge(t *testing.T) {
	for _, flavor := range flavors {
		for _, scale := range []float64{1, 1.25, 1.5, 1.6, 2} {
			t.Run(fmt.Sprint(flavor, " at ", scale), func(t *testing.T) {
				bounds := image.Rect(-100, -40, 300, 260)
				if flavor == wltest.Sway {
					bounds.Max = bounds.Max.Add(image.Pt(1, 3)) // an edge between device pixels
				}
				k := newDesk(t, wltest.Options{Flavor: flavor, Outputs: []wltest.Output{{Name: "A", Bounds: bounds, Scale: scale}}})
				if got := k.d.Outputs()[0].Scale.Float(); got != scale {
					t.Fatalf("scale %v", got)
				}
				for _, feet := range []image.Point{{101, 103}, {102, 105}, {103, 106}, {-97, -9}, bounds.Max.Add(image.Pt(-5, 21)), bounds.Max.Sub(image.Pt(32, 0))} {
					k.figure().Feet, k.figure().Moving, k.figure().Smooth = logical(feet), true, true
					k.checkScreen()
					k.figure().Moving, k.figure().Smooth = false, false
					k.rest()
					k.checkPanes(0, 1)
				}
			})
		}
	}
}

func TestSeamBetweenScales(t *testing.T) {
	for _, flavor := range flavors {
		k := newDesk(t, wltest.Options{Flavor: flavor, Outputs: []wltest.Output{pair[0], {Name: "B", Bounds: pair[1].Bounds, Scale: 1.5}}})
		for x := 440; x <= 520; x += 9 {
			k.figure().Feet.X, k.figure().Moving = render.Logical(x), true
			k.checkScreen()
		}
		*k.figure() = resting(image.Pt(483, 200))
		k.rest()
		k.checkScreen()
		if !k.TakesInput(image.Pt(479, 170)) || !k.TakesInput(image.Pt(480, 170)) {
			t.Errorf("%v: a side of the seam takes no input", flavor)
		}
	}
}

func TestFigureLargerThanItsOutput(t *testing.T) {
	eachFlavor(t, func(_ *testing.T, k *desk) {
		k.figure().Size, k.figure().Feet.Y = 384, 370
		k.checkPanes(1, 0)
	})
}

func TestOverlappingFiguresKeepTheirOrder(t *testing.T) {
	eachFlavor(t, func(_ *testing.T, k *desk) {
		other := Figure{ID: "b", Feet: Point{X: 350, Y: 200}, Size: 64, Sprite: stranger}
		k.scene.Figures = append(k.scene.Figures, other)
		k.rest()
		k.checkPanes(0, 2)

		k.scene.Figures[1].Feet.X = 210
		k.rest()
		k.checkPanes(2, 0)
		k.move(body)
		k.checkLog("motion 200,168 b")

		k.scene.Figures[0], k.scene.Figures[1] = k.scene.Figures[1], k.scene.Figures[0]
		k.checkPanes(2, 0)
		k.move(body)
		k.checkLog("motion 200,168 a")

		k.scene.Figures = k.scene.Figures[1:]
		k.checkPanes(0, 1)
	})
}

func TestRestIsQuiet(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		const frames = 60
		breathe := func() {
			for i := range frames {
				k.figure().Sprite = breath[(i+1)%len(breath)]
				k.pass(time.Second / 2)
			}
		}
		breathe()
		stageCommits := k.stageCommits()
		k.Traffic()
		breathe()
		requests, events := k.Traffic()
		const probes = int(frames * time.Second / 2 / probeEvery)
		if want := (map[string]int{"wl_surface.attach": frames, "wl_surface.damage_buffer": frames, "wl_surface.commit": frames, "wl_surface.frame": probes}); !maps.Equal(requests, want) {
			t.Errorf("requests %v, want %v", requests, want)
		}
		if want := (map[string]int{"wl_buffer.release": frames, "wl_callback.done": probes, "wl_display.delete_id": probes}); !maps.Equal(events, want) {
			t.Errorf("events %v, want %v", events, want)
		}
		if got := k.stageCommits(); got != stageCommits {
			t.Errorf("the stage was committed %d times", got-stageCommits)
		}

		k.pass(time.Hour)
		if requests, _ := k.Traffic(); len(requests) > 0 {
			t.Errorf("a still picture sent %v", requests)
		}
		if due, ok := k.d.Deadline(); ok {
			t.Errorf("a still picture has a deadline in %v", due-k.now)
		}
	})
}

func TestNoAllocationPerFrame(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for name, step := range map[string]func(f *Figure, i int){
		"unchanged": func(*Figure, int) {},
		"resting":   func(f *Figure, i int) { f.Sprite = breath[i%len(breath)] },
		"ducking": func(f *Figure, i int) {
			f.Within, f.Feet.Y = Rect{Max: Point{X: 480, Y: 200}}, render.Logical(200+i%70)
		},
		"crossing a seam": func(f *Figure, i int) {
			f.Sprite, f.Resting, f.Moving, f.Smooth = breath[i%len(breath)], nil, true, true
			f.Feet.X = render.Logical(460 + i%40)
		},
	} {
		t.Run(name, func(t *testing.T) {
			k := newDesk(t, wltest.Options{Outputs: []wltest.Output{pair[0], {Name: "B", Bounds: pair[1].Bounds, Scale: 1.25}}})
			k.rest()
			// The count is the whole process's, so the runtime may add to a few frames.
			const warmUp, frames, strays = 80, 80, 4
			allocating := 0
			for i := range warmUp + frames {
				step(k.figure(), i)
				k.now += time.Second / 4
				k.Frame()
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				err := k.d.Dispatch(k.now)
				k.d.Present(k.now, k.scene)
				_, flushErr := k.d.Flush()
				runtime.ReadMemStats(&after)
				if err != nil || flushErr != nil {
					t.Fatal(err, flushErr)
				}
				if i >= warmUp && after.Mallocs != before.Mallocs {
					allocating++
				}
			}
			if allocating > strays {
				t.Errorf("%d of %d frames allocated", allocating, frames)
			}
			k.checkScreen()
		})
	}
}

// The server fails the test if a buffer changes while it is held.
func TestWithheldBuffersSkipFrames(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.HoldBuffers(true)
	k.figure().Resting = nil
	for i := range 30 {
		k.figure().Sprite = render.Sprite{Picture: art(uint8(i), 8)}
		k.frame()
	}
	if got := k.Objects()["wl_buffer"] - 1; got > 3 {
		t.Errorf("the pool grew to %d buffers", got)
	}
	k.HoldBuffers(false)
	k.checkScreen()
}

func TestMemoryIsGivenBack(t *testing.T) {
	k := newDesk(t, wltest.Options{Outputs: []wltest.Output{{Name: "A", Bounds: image.Rect(0, 0, 3840, 2160)}}})
	const frameBytes, blankBytes = 64 * 64 * 4, 4
	for i := range 10 {
		k.figure().Sprite = render.Sprite{Picture: art(uint8(i), 8)}
		k.frame()
	}
	k.figure().Sprite = breath[0]
	k.pass(time.Minute)
	if got, want := k.BufferBytes(), frameBytes+blankBytes; got != want {
		t.Errorf("%d bytes of buffers for a still picture, want %d", got, want)
	}
	k.scene.Figures = nil
	if k.frame(); k.BufferBytes() != 0 {
		t.Errorf("%d bytes of buffers with nothing to show", k.BufferBytes())
	}
}

func TestRestingPixelArtSharesItsBuffers(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	var frames []render.Sprite
	for i := range 2 * keptPixelArt {
		frames = append(frames, render.Sprite{Picture: art(uint8(i), 8)})
	}
	k.figure().Resting = frames
	for i := range 5 * len(frames) {
		k.figure().Sprite = frames[i%len(frames)]
		k.pass(time.Second / 2)
		k.checkScreen()
	}
	const frameBytes = 64 * 64 * 4
	if got := k.BufferBytes() / frameBytes; got != keptPixelArt {
		t.Errorf("%d buffers for %d resting frames, want %d", got, len(frames), keptPixelArt)
	}
}

func TestNoObjectLeaks(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		round := func() {
			k.grab()
			k.move(image.Pt(700, 100))
			k.release(wltest.Left)
			k.rest()
			*k.figure() = resting(home)
			k.rest()
			k.openMenu()
			k.d.CloseMenu()
			k.AddOutput(wltest.Output{Name: "C", Bounds: image.Rect(0, 360, 100, 460)})
			k.frame()
			k.RemoveOutput("C")
			k.RemoveSeat()
			k.AddSeat()
			k.scene.Hidden = true
			k.frame()
			k.scene.Hidden = false
			k.pass(time.Minute)
		}
		round()
		before, bytes := k.Objects(), k.BufferBytes()
		for range 10 {
			round()
		}
		if after := k.Objects(); !maps.Equal(before, after) || k.BufferBytes() != bytes {
			t.Errorf("objects went from\n%v to\n%v", before, after)
		}
		if id := k.d.display.Sync().ID; id > 100 {
			t.Errorf("ids are not reused: the next is %d", id)
		}
	})
}

func TestHiddenLeavesNoSurface(t *testing.T) {
	k := newDesk(t, wltest.Options{})
	k.rest()
	k.scene.Hidden = true
	k.frame()
	if objects := k.Objects(); objects["wl_surface"]+objects["wl_buffer"] > 0 {
		t.Errorf("hidden, it keeps %v", objects)
	}
	if _, ok := k.d.Deadline(); ok {
		t.Error("hidden, it has a deadline")
	}
	k.scene.Hidden = false
	k.checkScreen()
}

func TestARecordedScreenKeepsRepainting(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.Hyprland, Outputs: pair})
	k.rest()
	k.scene.Hidden, k.scene.Recorded = true, true
	k.checkScreen()
	before := k.Surfaces(wltest.Nest)
	k.pass(10 * time.Second)
	after := k.Surfaces(wltest.Nest)
	if len(before) != len(pair) || len(after) != len(pair) {
		t.Fatalf("want a surface on each output, got %+v and then %+v", before, after)
	}
	for i := range after {
		if commits := after[i].Commits - before[i].Commits; commits <= 20 || commits > 26 {
			t.Errorf("%s is repainted %d times in 10 s", after[i].Output, commits)
		}
	}
	if k.checkScreen(); k.TakesInput(image.Point{}) {
		t.Error("the pulse takes input")
	}
	k.RemoveOutput("B")
	k.frame()
	k.scene.Recorded = false
	k.frame()
	if _, due := k.d.Deadline(); due || k.Objects()["wl_surface"] > 0 {
		t.Errorf("after the recording it keeps a deadline (%v) or a surface: %v", due, k.Objects())
	}
}

func TestFullscreenClearsOnlyItsOutput(t *testing.T) {
	eachFlavor(t, func(t *testing.T, k *desk) {
		k.ChangeOutput("A", func(o *wltest.Output) { o.Fullscreen = true })
		k.scene.Fullscreen = []string{"A"}
		k.rest()
		for _, s := range append(k.Surfaces(wltest.Stage), k.Surfaces(wltest.Nest)...) {
			if s.Output != "B" {
				t.Errorf("under fullscreen there is %+v", s)
			}
		}
		k.scene.Overlay = true
		k.rest()
		k.checkPanes(0, 1)
	})
}

func TestHyprlandMapsBeneathAFullscreenWindowItHasNotHeardOf(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.Hyprland, Outputs: []wltest.Output{{Name: "A", Bounds: pair[0].Bounds, Fullscreen: true}}})
	k.rest()
	if k.Screenshot("A").RGBAAt(body.X, body.Y).A != 0 || k.TakesInput(body) {
		t.Error("the figure is above the fullscreen window")
	}
	k.ChangeOutput("A", func(o *wltest.Output) { o.Fullscreen = false })
	k.pass(time.Minute)
	k.checkPanes(0, 1)
}

func TestHyprlandGetsNoOverhangWhereAnEdgeSplitsADevicePixel(t *testing.T) {
	k := newDesk(t, wltest.Options{Flavor: wltest.Hyprland, Outputs: []wltest.Output{{Name: "A", Bounds: image.Rect(0, 0, 401, 303), Scale: 1.25}}})
	k.figure().Feet = Point{X: 400, Y: 320}
	k.frame()
	if sprite := k.Surfaces(wltest.Sprite)[0]; !sprite.Painted || sprite.Box.Max != image.Pt(400, 300) {
		t.Errorf("sprite %+v", sprite)
	}
}
