package behavior_test

import (
	"image"
	"slices"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
)

func TestClickWaitsForASecondPress(t *testing.T) {
	d, p := with(t, mochi)
	d.Press(p.id, p.belly(), false)
	p.want(graph.Idle, ClipIdle)
	if p.view().Clip != ClipPress {
		t.Fatalf("a press shows %s", p.view().Clip)
	}
	d.Motion(p.id, p.belly().Add(image.Pt(3, 0)))
	d.Release()
	d.pass(249 * ms)
	p.want(graph.Idle, ClipIdle)
	if p.view().Clip != ClipPress {
		t.Fatal("the dent sprang back before the click was answered")
	}
	d.pass(ms)
	p.want(graph.Reacting, "squish")
	if p.view().Cell == mochi.Clips["squish"].Frames[0].Cell {
		t.Fatal("the idle pose flashed between the dent and the squish")
	}
	p.until(graph.Idle)
	d.wantClips("squish", ClipIdle)
}

func TestDoubleClickIsAHeartAndNoSquish(t *testing.T) {
	d, p := with(t, mochi)
	p.doubleClick()
	d.pass(10 * time.Second)
	d.wantClips("heart", ClipIdle)
}

func TestClickThenDragIsOnlyADrag(t *testing.T) {
	d, p := with(t, mochi)
	p.tap()
	p.dropAt(500, 500)
	d.pass(5 * time.Second)
	d.wantClips(ClipPickup, ClipHeld, ClipPutDown, ClipIdle)
}

func TestDragIsExactFromFourPixels(t *testing.T) {
	d, p := with(t, mochi)
	start, press := p.feet(), p.belly().Add(image.Pt(7, -3))
	d.Press(p.id, press, false)
	d.Motion(p.id, press.Add(image.Pt(-4, 0)))
	p.want(graph.Pickup, ClipPickup)
	p.wantAt(start.X-4, start.Y)
	d.Motion("", press.Add(image.Pt(-901, -333)))
	d.Release()
	p.until(graph.Idle)
	p.wantAt(start.X-901, start.Y-333)
}

func TestADragIsExactWhileThePictureStillSlides(t *testing.T) {
	d, p := with(t, mochi)
	p.run(Command{Verb: MoveTo, X: 500, Y: 500})
	d.pass(100 * ms)
	shown := p.view().Feet
	d.Press(p.id, shown, false)
	d.Motion(p.id, shown.Add(image.Pt(10, 0)))
	p.wantAt(510, 500)
	if p.view().Feet != shown.Add(image.Pt(10, 0)) {
		t.Fatalf("the picture leapt from %v to %v", shown, p.view().Feet)
	}
}

func TestDropIsPulledBackOnlyAsFarAsNeeded(t *testing.T) {
	d, p := with(t, mochi)
	p.dropAt(10, 500)
	if got := p.view().Feet; got != image.Pt(10, 500) {
		t.Fatalf("the picture jumped to %v", got)
	}
	p.until(graph.Idle)
	d.pass(time.Second)
	p.wantAt(64, 500)
	if p.view().Feet != p.feet() {
		t.Fatalf("the picture stayed at %v", p.view().Feet)
	}
}

func TestInterruptedTransitionsTurnRoundOnTheSameFrame(t *testing.T) {
	d, p := with(t, mochi)
	same := func(before figure.View) {
		t.Helper()
		if after := p.view(); after.Clip != before.Clip || after.Cell != before.Cell {
			t.Fatalf("%s %d popped to %s %d", before.Clip, before.Cell, after.Clip, after.Cell)
		}
	}
	d.Press(p.id, p.belly(), false)
	d.Motion(p.id, p.belly().Add(image.Pt(-20, 0)))
	d.pass(mochi.Clips[ClipPickup].Frames[0].Hold + ms)
	before := p.view()
	d.Release()
	p.want(graph.PutDown, ClipPutDown)
	same(before)
	p.until(graph.Idle)

	p.dropAt(600, 600)
	d.pass(mochi.Clips[ClipPutDown].Frames[0].Hold + ms)
	before = p.view()
	d.Press(p.id, p.belly(), false)
	d.Motion(p.id, p.belly().Add(image.Pt(20, 0)))
	p.want(graph.Pickup, ClipPickup)
	same(before)
	p.until(graph.Held)
}

func TestLeanTrailsTheHandAndOvershootsOnce(t *testing.T) {
	d, p := with(t, mochi)
	p.carry(400, 500)
	d.pass(2 * time.Second)
	var poses []string
	for step := range 150 {
		d.Motion(p.id, image.Pt(400+20*min(step, 30), 476))
		d.pass(lowFrame)
		poses = append(poses, p.view().Clip)
		p.want(graph.Held, ClipHeld)
	}
	want := []string{ClipHeld, ClipHeldLeft, ClipHeld, ClipHeldRight, ClipHeld}
	if got := slices.Compact(poses); !slices.Equal(got, want) {
		t.Fatalf("leant %v, want %v", got, want)
	}
}

func TestWhatEndsADragLikeARelease(t *testing.T) {
	for name, end := range map[string]func(*desk, *pet){
		"leave":         func(d *desk, _ *pet) { d.Leave() },
		"hide":          func(d *desk, _ *pet) { d.SetHidden(true) },
		"lost output":   func(d *desk, _ *pet) { d.SetOutputs([]terrain.Output{beside}) },
		"lost release":  func(d *desk, _ *pet) { d.Press("", image.Pt(1, 1), false) },
		"click-through": func(_ *desk, p *pet) { p.choose(func(c *Choices) { c.ClickThrough = true }) },
	} {
		t.Run(name, func(t *testing.T) {
			d, p := with(t, mochi)
			p.carry(500, 500)
			end(d, p)
			p.want(graph.PutDown, ClipPutDown)
			if d.Held() {
				t.Fatal("still held")
			}
			p.until(graph.Idle)
		})
	}
}

func TestLongPressOpensTheMenuAndIsNoClick(t *testing.T) {
	d, p := with(t, mochi)
	d.Press(p.id, p.belly(), true)
	d.Motion(p.id, p.belly().Add(image.Pt(5, 2)))
	d.pass(time.Second)
	d.Release()
	d.pass(time.Second)
	d.wantClips()
	if !slices.Equal(d.menus, []string{p.id}) {
		t.Fatalf("menus: %v", d.menus)
	}
}

func TestGazeFollowsThePointerInThePoseOnly(t *testing.T) {
	for _, species := range []*Species{mochi, ember} {
		d, p := with(t, species)
		cells := map[int]bool{}
		for _, offset := range []image.Point{{-30, 0}, {0, -40}, {30, 0}, {0, 20}} {
			d.Motion(p.id, p.belly().Add(offset).Sub(image.Pt(0, 6)))
			p.want(graph.Idle, ClipIdle)
			if p.view().Clip != ClipGaze {
				t.Fatalf("%s shows %s", p.id, p.view().Clip)
			}
			cells[p.view().Cell] = true
		}
		d.Leave()
		d.pass(time.Second)
		if len(cells) != 4 || p.view().Clip != ClipIdle {
			t.Fatalf("%s looked %d ways, and then shows %s", p.id, len(cells), p.view().Clip)
		}
	}
}

func (p *pet) rub(times int) {
	for i := range times * 8 {
		x := []int{0, 10, 20, 10, 0, -10, -20, -10}[i%8]
		p.desk.Motion(p.id, p.belly().Add(image.Pt(x, 0)))
		p.desk.pass(40 * ms)
	}
}

func TestStrokeLastsWhileTheRubbingDoes(t *testing.T) {
	for _, species := range []*Species{mochi, ember} {
		d, p := with(t, species)
		p.rub(30)
		d.wantClips(ClipStroke)
		d.Leave()
		p.until(graph.Idle)
	}
}

func TestCrossingIsNoStroke(t *testing.T) {
	d, p := with(t, mochi)
	for pass := range 12 {
		for x := -40; x <= 40; x += 4 {
			d.Motion(p.id, p.belly().Add(image.Pt(x*(1-pass%2*2), x%3)))
			d.pass(5 * ms)
		}
		d.Leave()
		d.pass(time.Second)
	}
	d.wantClips()
}

func TestTheGrabbedOneComesToTheFront(t *testing.T) {
	d, p := with(t, mochi)
	d.summon(ember, Memory{})
	p.carry(300, 300)
	if front := d.Views(nil)[1].Species.ID; front != p.id || !slices.Equal(d.Out(), []string{"mochi", "ember"}) {
		t.Fatalf("in front: %s; out: %v", front, d.Out())
	}
}
