package behavior_test

import (
	"image"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
)

var ledge = image.Rect(600, 500, 1200, 900)

func perched(t *testing.T) (*desk, *pet) {
	d, p := with(t, ember)
	d.SetLayout(windows(ledge))
	p.putAt(900, 300)
	p.wantAt(900, 500)
	if !p.Status().Perched {
		t.Fatal("not perched")
	}
	return d, p
}

func TestALowDropLands(t *testing.T) {
	d, p := with(t, ember)
	p.dropAt(500, 400)
	p.until(graph.Idle)
	p.wantAt(500, 1080)
	d.wantClips(ClipPickup, ClipHeld, ClipFall, ClipLand, ClipIdle)
}

func TestAShortSlowDropIsAPutDown(t *testing.T) {
	d, p := with(t, ember)
	p.dropAt(500, 1068)
	p.until(graph.Idle)
	p.wantAt(500, 1080)
	d.wantClips(ClipPickup, ClipHeld, ClipPutDown, ClipIdle)
}

func TestAHighDropCriesPuffsAndRekindles(t *testing.T) {
	d := newDesk(t, quiet, 1)
	p := d.summon(ember, atRank(3))
	p.carry(500, 200)
	p.want(graph.Held, ClipCry)
	d.Release()
	p.want(graph.Falling, ClipCry)
	p.until(graph.Puffed)
	d.pass(1900 * ms)
	p.want(graph.Puffed, ClipRekindle)
	p.until(graph.Idle)
	d.wantClips(ClipPickup, ClipCry, ClipCry, ClipPuff, ClipRekindle, ClipIdle)
	if p.Status().Bond != 3 {
		t.Fatalf("Bond is %d", p.Status().Bond)
	}
}

func TestOnlyAHandsDropIsFatalAndOnlyWithAPuff(t *testing.T) {
	d, p := with(t, ember)
	p.run(Command{Verb: MoveTo, X: 500, Y: 130})
	p.until(graph.Idle)
	d.wantClips(ClipFall, ClipLand, ClipIdle)

	d, p = with(t, mochi)
	p.choose(func(c *Choices) { c.Gravity = true })
	p.until(graph.Idle)
	d.clips()
	p.dropAt(500, 180)
	p.until(graph.Idle)
	d.wantClips(ClipPickup, ClipHeld, ClipFall, ClipLand, ClipIdle)
}

func TestHeightCountsFromTheSurfaceBeneath(t *testing.T) {
	d, p := with(t, ember)
	d.SetLayout(windows(ledge))
	p.carry(900, 200)
	p.want(graph.Held, ClipHeld)
	d.Motion(p.id, image.Pt(300, 176))
	p.want(graph.Held, ClipCry)
}

func TestACatchInMidAir(t *testing.T) {
	d, p := with(t, ember)
	p.dropAt(500, 200)
	d.pass(300 * ms)
	at := p.feet()
	d.Press(p.id, p.belly(), false)
	d.pass(time.Second)
	p.wantAt(at.X, at.Y)
	if p.Status().State != graph.Held {
		t.Fatalf("is %s", p.Status().State)
	}
}

func (p *pet) throw(from, step image.Point) {
	p.carry(from.X, from.Y)
	for range 10 {
		from = from.Add(step)
		p.desk.pass(10 * ms)
		p.desk.Motion(p.id, from.Sub(image.Pt(0, 24)))
	}
	p.desk.Release()
}

func TestAThrowIsTheSameAtAnyFrameRate(t *testing.T) {
	var landings []image.Point
	for _, frame := range []time.Duration{ms, 7 * ms, 33 * ms, 400 * ms} {
		d, p := with(t, ember)
		d.SetLayout(windows(ledge))
		p.throw(image.Pt(300, 420), image.Pt(9, -5))
		for p.Status().State == graph.Falling {
			d.now += frame
			d.Advance(d.now)
		}
		landings = append(landings, p.feet())
	}
	for _, at := range landings {
		if at != landings[0] || at.Y != ledge.Min.Y {
			t.Fatalf("landed at %v", landings)
		}
	}
}

func TestAThrowBouncesOffAnOuterEdgeAndCrossesASeam(t *testing.T) {
	_, p := with(t, ember)
	p.throw(image.Pt(1600, 600), image.Pt(15, -4))
	p.until(graph.Idle)
	if p.feet().X > 1800 {
		t.Fatalf("landed at %v", p.feet())
	}
	_, p = with(t, ember, screen, beside)
	p.throw(image.Pt(1600, 500), image.Pt(15, -4))
	p.until(graph.Idle)
	if p.Status().Output != beside.Name || p.feet().Y != 720 {
		t.Fatalf("landed at %v", p.feet())
	}
}

func TestItRidesAndWalksOnItsWindow(t *testing.T) {
	d, p := perched(t)
	d.SetLayout(windows(ledge.Add(image.Pt(-130, 75))))
	p.wantAt(770, 575)
	d.pass(time.Second)
	for _, dy := range []int{85, 75} {
		d.SetLayout(windows(ledge.Add(image.Pt(-130, dy))))
		d.pass(30 * ms)
		if p.view().Feet != p.feet() {
			t.Fatalf("it trails its window at %v", p.view().Feet)
		}
	}
	for range 30 {
		p.do(ActWalk)
		p.until(graph.Idle)
		if !p.Status().Perched || p.feet().X < 470 || p.feet().X >= 1070 {
			t.Fatalf("walked off to %v", p.feet())
		}
	}
}

func TestOnlyItsOwnWindowStirsIt(t *testing.T) {
	d, _ := perched(t)
	own, other := windows(ledge).Windows[0], terrain.Window{ID: 99, Frame: image.Rect(0, 0, 100, 100)}
	for _, step := range []struct {
		what   string
		change func()
		want   PerchChange
	}{
		{"another window takes the focus", func() { other.Focused = true }, PerchUnchanged},
		{"another window moves", func() { other.Frame.Max.X++ }, PerchUnchanged},
		{"its own takes the focus", func() { own.Focused, other.Focused = true, false }, PerchFocused},
		{"its own keeps the focus", func() {}, PerchUnchanged},
		{"its own moves", func() { own.Frame = own.Frame.Add(image.Pt(5, 0)) }, PerchMoved},
	} {
		step.change()
		if got := d.SetLayout(terrain.Layout{Windows: []terrain.Window{other, own}}); got != step.want {
			t.Errorf("%s: got %d, want %d", step.what, got, step.want)
		}
	}
}

func TestWhyItFallsOffAWindow(t *testing.T) {
	for reason, layout := range map[string]terrain.Layout{
		"closed or left":   {},
		"covered":          windows(image.Rect(850, 100, 950, 600), ledge),
		"slid from under":  windows(image.Rect(600, 500, 800, 900)),
		"too near the top": windows(ledge.Sub(image.Pt(0, 420))),
	} {
		t.Run(reason, func(t *testing.T) {
			d, p := perched(t)
			d.SetLayout(layout)
			p.until(graph.Idle)
			d.wantClips(ClipFall, ClipLand, ClipIdle)
			p.wantAt(900, 1080)
		})
	}
}

func TestAFullscreenWindowDoesNotCostItsPerch(t *testing.T) {
	d, p := perched(t)
	d.SetLayout(terrain.Layout{Fullscreen: []string{screen.Name}})
	d.pass(time.Minute)
	d.SetLayout(windows(ledge))
	p.wantAt(900, 500)
}

func TestTheFloorFollowsABottomBar(t *testing.T) {
	d, p := with(t, ember)
	d.SetLayout(terrain.Layout{WorkAreas: map[string]image.Rectangle{screen.Name: image.Rect(0, 0, 1920, 1050)}})
	p.wantAt(p.feet().X, 1050)
	d.SetLayout(terrain.Layout{})
	p.until(graph.Idle)
	p.wantAt(p.feet().X, 1080)
}

func TestItAsksOnlyForWhatItNeeds(t *testing.T) {
	d, p := perched(t)
	if got := d.Needs(); !got.Perched || got.Drowsy || got.Airborne || !got.Cursor {
		t.Fatalf("perched: %+v", got)
	}
	p.do(ActSleep)
	p.until(graph.Sleeping)
	if !d.Needs().Drowsy || d.Needs().Cursor {
		t.Fatalf("asleep: %+v", d.Needs())
	}
	d.SetHidden(true)
	if d.Needs().Perched {
		t.Fatalf("hidden: %+v", d.Needs())
	}
	d, _ = with(t, mochi)
	if d.Needs() != (Needs{Windows: true, Drowsy: true}) {
		t.Fatalf("without gravity: %+v", d.Needs())
	}
}

func TestThePictureNeverLeaps(t *testing.T) {
	for name, happen := range map[string]func(*desk, *pet){
		"its window closes":          func(d *desk, _ *pet) { d.SetLayout(terrain.Layout{}) },
		"its window goes to the top": func(d *desk, _ *pet) { d.SetLayout(windows(ledge.Sub(image.Pt(0, 480)))) },
		"it is sent elsewhere":       func(_ *desk, p *pet) { p.run(Command{Verb: MoveTo, X: 200, Y: 1080}) },
	} {
		t.Run(name, func(t *testing.T) {
			d, p := perched(t)
			p.doubleClick()
			d.pass(300 * ms)
			p.want(graph.Jumping, "happy")
			d.smoothly(func() { happen(d, p) })
		})
	}
}

func TestAGoodbyeOutlastsItsWindow(t *testing.T) {
	d, p := perched(t)
	d.clips()
	p.Dismiss()
	d.pass(500 * ms)
	d.SetLayout(terrain.Layout{})
	d.pass(2 * time.Second)
	d.wantClips(ClipGoodbye)
}

func TestAHelloDoesNotReplaceAWaitingCommand(t *testing.T) {
	d, p := perched(t)
	d.SetLayout(terrain.Layout{})
	p.do(ActSleep)
	d.WorkspaceSwitched(screen.Name)
	p.until(graph.Sleeping)
}

func TestItReturnsToAWindowThatIsReportedAfterIt(t *testing.T) {
	_, p := perched(t)
	d := newDesk(t, quiet, 1)
	again := d.summon(ember, p.Memory())
	d.smoothly(func() { d.SetLayout(windows(ledge)) })
	again.wantAt(p.feet().X, p.feet().Y)
	if !again.Status().Perched {
		t.Errorf("%+v", again.Status())
	}
}

func TestGrownInMidJumpItFallsFromOnScreen(t *testing.T) {
	d, p := with(t, blob)
	p.putAt(900, 200)
	p.doubleClick()
	d.pass(250 * ms)
	p.choose(func(c *Choices) { c.Size, c.Gravity = 256, true })
	p.want(graph.Falling, ClipFall)
	if !p.Canvas().In(screen.Bounds) {
		t.Fatalf("it is at %v", p.Canvas())
	}
}

func TestPutOnAnEdgeThatIsReportedJustAfterItStaysThere(t *testing.T) {
	d, p := with(t, ember)
	p.run(Command{Verb: MoveTo, X: 900, Y: ledge.Min.Y})
	d.pass(20 * ms)
	d.smoothly(func() { d.SetLayout(windows(ledge)) })
	p.until(graph.Idle)
	p.wantAt(900, ledge.Min.Y)
}

func TestAWindowThatIsRearrangedFromUnderItDoesNotLiftIt(t *testing.T) {
	d, p := perched(t)
	d.SetLayout(windows(image.Rect(1000, 200, 1920, 1080)))
	p.want(graph.Falling, ClipFall)
	p.wantAt(900, 500)
}

func TestAChangeOfModeDoesNotCostItsPerch(t *testing.T) {
	d, p := perched(t)
	d.SetOutputs([]terrain.Output{{Name: screen.Name, Bounds: image.Rect(0, 0, 2560, 1440), Scale: 1}})
	d.SetLayout(windows(ledge.Add(image.Pt(320, 180))))
	p.wantAt(1220, 680)
	d.wantClips()
}

func TestShownOverAFullscreenWindowItLeavesItsHiddenPerch(t *testing.T) {
	d, p := perched(t)
	d.SetLayout(terrain.Layout{Fullscreen: []string{screen.Name}})
	d.Configure(mind.Settings{Ambient: mind.AmbientOff})
	p.want(graph.Falling, ClipFall)
}
