package behavior_test

import (
	"image"
	"slices"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/prop"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

func (d *desk) ball() image.Point {
	d.t.Helper()
	ball := d.Report().Ball
	if ball == nil {
		d.t.Fatalf("there is no ball")
	}
	return image.Pt(ball.X, ball.Y)
}

func (d *desk) bringBall() {
	d.t.Helper()
	if err := d.SetBall(true); err != nil {
		d.t.Fatalf("%v", err)
	}
	d.pass(4 * time.Second)
}

// throwBall lets go of the ball at a point, with the hand moving by that much every 10 ms.
func (d *desk) throwBall(from, by image.Point) {
	d.Press(prop.BallID, d.ball(), false)
	for i := 12; i >= 0; i-- {
		d.pass(10 * ms)
		d.Motion(prop.BallID, from.Sub(by.Mul(i)))
	}
	d.Release()
	d.Leave()
}

// follow passes time, fails if the ball's picture jumps, and gives the box round its way.
func (d *desk) followBall(span time.Duration) (way image.Rectangle) {
	d.t.Helper()
	var before image.Point
	for end := d.now + span; d.now < end && d.Report().Ball != nil; d.pass(10 * ms) {
		views := d.Views(nil)
		at := views[len(views)-1].Feet
		if !way.Empty() && terrain.VecOf(at.Sub(before)).Length() > 45 {
			d.t.Fatalf("the ball jumps from %v to %v", before, at)
		}
		way, before = way.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}), at
	}
	return way
}

func (d *desk) wantBallNear(x, y int) {
	d.t.Helper()
	if at := d.ball(); at.Y != y || at.X < x-150 || at.X > x+150 {
		d.t.Fatalf("the ball is at %v, want it near (%d,%d): %+v", at, x, y, d.Report().Companions)
	}
}

func walker() *Species {
	kind := *blob
	kind.Clips = map[string]*Clip{ClipIdle: blob.Clips[ClipIdle], ClipWalk: {Name: ClipWalk, Frames: []Frame{{Hold: 100 * ms}, {Hold: 100 * ms, Cell: 1}}}}
	return &kind
}

func TestAnyWalkerBringsTheBallBackPutsItAwayAndGoesHome(t *testing.T) {
	for _, kind := range []*Species{mochi, ember, walker()} {
		for _, goal := range Goals() {
			d, p := with(t, kind)
			d.SetLayout(shell(image.Rect(0, 30, 1920, 1080)))
			_ = p.Execute(Command{Verb: Go, Name: goal}) // the walker has no art for walls
			d.pass(time.Minute)
			home, saved := p.feet(), p.Memory()
			d.bringBall()
			d.throwBall(image.Pt(1400, 700), image.Pt(-9, -4))
			if way := d.followBall(40 * time.Second); way.Min.X > 700 || !way.Inset(1).In(screen.Bounds) {
				t.Errorf("%s from %s: the ball went over %v", kind.ID, goal, way)
			}
			d.wantBallNear(1400, 1080)
			if slices.Contains(d.clips(), ClipBallCarry) != (kind.ID != blob.ID) {
				t.Errorf("%s from %s did not carry it in its own clip", kind.ID, goal)
			}
			d.followBall(24 * time.Second)
			if d.Report().Ball != nil || len(d.clips()) == 0 {
				t.Errorf("%s from %s has not put the ball away", kind.ID, goal)
			}
			d.pass(time.Minute)
			if now := p.Memory(); p.feet() != home || now.Home != nil || (now.Place == nil) != (saved.Place == nil) || len(d.Views(nil)) != 1 {
				t.Errorf("%s from %s ends as %+v", kind.ID, goal, p.Status())
			}
		}
	}
}

func TestTheBallIsFetchedFromAWindowAndFromAnotherOutput(t *testing.T) {
	d, _ := with(t, mochi, screen, beside)
	d.SetLayout(windows(image.Rect(300, 500, 1100, 900)))
	d.bringBall()
	d.throwBall(image.Pt(1300, 300), image.Pt(-5, -3))
	if way := d.followBall(3 * time.Second); way.Max.Y != 501 {
		t.Errorf("the ball went over %v, and not onto the window", way)
	}
	d.followBall(20 * time.Second)
	d.wantBallNear(1300, 1080)
	d.throwBall(image.Pt(1700, 400), image.Pt(12, -2))
	if way := d.followBall(30 * time.Second); way.Max.X < 2200 {
		t.Errorf("the ball went over %v", way)
	}
	d.wantBallNear(1700, 1080)
}

func TestTwoCompeteAndPassTheBall(t *testing.T) {
	d, _ := with(t, mochi)
	d.summon(ember, Memory{})
	d.bringBall()
	d.throwBall(image.Pt(1500, 700), image.Pt(-9, -4))
	d.followBall(40 * time.Second)
	d.wantBallNear(1500, 1080)
	for _, id := range d.Out() {
		for _, clip := range []string{ClipBallRun, ClipBallPounce, ClipBallToss} {
			if !slices.ContainsFunc(d.changes, func(s Status) bool { return s.ID == id && s.Clip == clip }) {
				t.Errorf("%s never played %s", id, clip)
			}
		}
	}
}

func TestWhatOutranksTheBall(t *testing.T) {
	for name, outrank := range map[string]func(*desk, *pet){
		"the hand":       func(_ *desk, p *pet) { p.carry(300, 500) },
		"a wait":         func(d *desk, _ *pet) { d.tell(work.News{Key: "a", Status: work.Waiting}) },
		"sleep":          func(_ *desk, p *pet) { p.do(ActSleep) },
		"stay put":       func(_ *desk, p *pet) { p.choose(func(c *Choices) { c.StayPut = true }) },
		"reduced motion": func(d *desk, _ *pet) { d.Configure(mind.Settings{Ambient: mind.AmbientOff, ReducedMotion: true}) },
		"dismissal":      func(_ *desk, p *pet) { p.Dismiss() },
	} {
		d, p := with(t, mochi)
		d.bringBall()
		d.throwBall(image.Pt(1700, 700), image.Pt(-9, -4))
		for limit := d.now + time.Minute; p.Status().Clip != ClipBallCarry; d.pass(10 * ms) {
			if d.now > limit {
				t.Fatal("it never carries the ball")
			}
		}
		outrank(d, p)
		d.pass(5 * time.Second)
		if at := d.ball(); at.Y != 1080 || at.X > 1400 {
			t.Errorf("%s: the ball is at %v, and was not dropped", name, at)
		}
		d.pass(70 * time.Second)
		if d.Report().Ball != nil {
			t.Errorf("%s: the ball stays", name)
		}
	}
}

func TestABallAtRestWakesOnlyToFade(t *testing.T) {
	d := newDesk(t, quiet, 1)
	d.bringBall()
	d.pass(5 * time.Second)
	if due, _ := d.Deadline(); due-d.now != 51*time.Second {
		t.Errorf("it wakes in %v", due-d.now)
	}
	d.pass(52 * time.Second)
	if _, wakes := d.Deadline(); wakes || len(d.Views(nil)) > 0 {
		t.Error("it has not gone")
	}
}

func TestTheBallOutlastsItsWindowAndItsOutput(t *testing.T) {
	d := newDesk(t, quiet, 1, screen, beside)
	d.SetLayout(windows(image.Rect(2000, 300, 3000, 600)))
	d.bringBall()
	d.throwBall(image.Pt(2500, 200), image.Point{})
	d.pass(4 * time.Second)
	d.wantBallNear(2500, 300)
	d.SetLayout(terrain.Layout{})
	d.pass(4 * time.Second)
	d.wantBallNear(2500, 720)
	d.SetOutputs([]terrain.Output{screen})
	d.pass(4 * time.Second)
	d.wantBallNear(1900, 1080)
}

func TestAGameAllocatesNothingPerFrame(t *testing.T) {
	d, _ := with(t, mochi)
	d.bringBall()
	d.throwBall(image.Pt(1400, 700), image.Pt(-9, -4))
	views := d.Views(nil)
	if n := testing.AllocsPerRun(50, func() { d.pass(16 * ms); views = d.Views(views[:0]) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestBusyWorkDoesNotKeepItFromGoingHomeAfterAGame(t *testing.T) {
	d, p := with(t, mochi)
	home := p.feet()
	d.report("agent", work.Busy)
	d.bringBall()
	d.throwBall(image.Pt(400, 700), image.Pt(9, -4))
	d.pass(2 * time.Minute)
	p.wantAt(home.X, home.Y)
	p.want(graph.Working, ClipWork)
}

func TestOneWhoBringsTheBallDoesNotStayInsideAnother(t *testing.T) {
	d, first := with(t, mochi)
	second := d.summon(walker(), Memory{})
	second.choose(func(c *Choices) { c.StayPut = true })
	second.putAt(1400, 1080)
	d.bringBall()
	d.throwBall(image.Pt(1400, 700), image.Pt(-9, -4))
	d.followBall(40 * time.Second)
	if gap := first.feet().X - second.feet().X; max(gap, -gap) < 64 {
		t.Errorf("they stand at %v and %v", first.feet(), second.feet())
	}
}

func TestItDoesNotWaitForAThrowWhereTheUserTypes(t *testing.T) {
	d := newDesk(t, mannerly, 1)
	d.SetLayout(tiles(bottomLeft))
	d.SetActivity(mind.Active)
	p := d.summon(mochi, Memory{})
	d.bringBall()
	d.throwBall(image.Pt(150, 900), image.Point{})
	d.pass(45 * time.Second)
	d.wantBallNear(150, 1080)
	if p.feet().X < tile(bottomLeft).Max.X/3 {
		t.Errorf("it stays where the lines begin: %+v", p.Status())
	}
}

func TestNoSceneBeginsDuringAGame(t *testing.T) {
	d := newDesk(t, mannerly, 1)
	p := d.summon(mochi, Memory{})
	d.bringBall()
	for range 100 {
		d.throwBall(image.Pt(1400, 700), image.Pt(-9, -4))
		if scene := p.awaitRoutine(40 * time.Second); scene != "" {
			t.Fatalf("%s came", scene)
		}
	}
}
