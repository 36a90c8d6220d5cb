package behavior_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/place"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
)

// onTiles gives a quiet desk with tiles, none focused, and one companion at home.
func onTiles(t *testing.T, kind *Species) (*desk, *pet) {
	d := newDesk(t, quiet, 1)
	d.SetLayout(tiles(0))
	return d, d.summon(kind, Memory{})
}

func (p *pet) wantOn(on string) {
	p.desk.t.Helper()
	if s := p.Status(); s.On != on {
		p.desk.t.Fatalf("%s is not on the %s: %+v", p.id, on, s)
	}
}

// travel sends it somewhere, and fails if its picture ever jumps. It gives how far it went and how long that took.
func (p *pet) travel(goal string) (distance float64, took time.Duration) {
	d := p.desk
	d.t.Helper()
	p.run(Command{Verb: Go, Name: goal})
	began := d.now
	for before := p.view(); p.Orders().Place || p.Status().State != graph.Idle; {
		d.pass(8 * ms)
		now := p.view()
		step := math.Hypot(float64(now.Feet.X-before.Feet.X), float64(now.Feet.Y-before.Feet.Y))
		if step > 24 || d.now-began > 2*time.Minute {
			d.t.Fatalf("going to the %s it got from %v to %v after %v: %+v", goal, before.Feet, now.Feet, d.now-began, p.Status())
		}
		if gait := now.Species.Clips[now.Clip]; step > 0 && gait.Stride(0) > 0 && now.Clip == before.Clip && now.Cell == before.Cell && !now.Gliding {
			d.t.Fatalf("its feet slide in %s at %v", now.Clip, now.Feet)
		}
		distance, before = distance+step, now
	}
	return distance, d.now - began
}

func TestItGoesToEachEdgeByItsOwnFeet(t *testing.T) {
	on := map[string]string{GoLeft: "wall", GoRight: "wall", GoCeiling: "ceiling", GoBar: "bar", GoFloor: "floor", GoHome: "floor"}
	for _, kind := range []*Species{mochi, ember} {
		d, p := onTiles(t, kind)
		home := p.feet()
		for _, goal := range []string{GoRight, GoCeiling, GoBar, GoLeft, GoFloor, GoBar, GoHome} {
			distance, took := p.travel(goal)
			p.wantOn(on[goal])
			if distance > 400 && distance/took.Seconds() < 56 {
				t.Errorf("%s went to the %s at %.0f px/s, corners included", kind.ID, goal, distance/took.Seconds())
			}
			at := p.feet()
			if goal == GoLeft && at.X != 64 || goal == GoRight && at.X != 1856 || goal == GoCeiling && at.Y != 30+128 || goal == GoBar && at.Y != 30 {
				t.Errorf("%s at the %s is at %v", kind.ID, goal, at)
			}
			if slices.ContainsFunc(d.changes, func(s Status) bool { return s.State != graph.Walking && s.State != graph.Idle }) {
				t.Errorf("%s on its way to the %s: %v", kind.ID, goal, d.clips())
			}
			d.changes = nil
		}
		p.wantAt(home.X, home.Y)
	}
}

func TestWithoutIPCThereAreTheScreensEdges(t *testing.T) {
	_, p := with(t, mochi)
	p.travel(GoCeiling)
	if p.feet().Y != 128 {
		t.Errorf("it hangs at %v", p.feet())
	}
	if err := p.Execute(Command{Verb: Go, Name: GoBar}); err == nil || !strings.Contains(err.Error(), "no bar") {
		t.Errorf("go bar: %v", err)
	}
}

func TestAPackWithoutTheArtStaysOffWalls(t *testing.T) {
	_, p := onTiles(t, blob)
	for _, goal := range []string{GoLeft, GoCeiling} {
		if err := p.Execute(Command{Verb: Go, Name: goal}); err == nil || !strings.Contains(err.Error(), "clip") {
			t.Errorf("go %s: %v", goal, err)
		}
	}
	p.dropAt(20, 400)
	p.wantOn("air")
	p.until(graph.Idle)
	p.travel(GoBar)
	p.wantOn("bar")
	if p.view().Size >= DefaultSize || p.Outline().Min.Y < 0 {
		t.Errorf("in the bar it has size %d and covers %v", p.view().Size, p.Outline())
	}
}

func TestADropNearAnEdgeTakesHold(t *testing.T) {
	for _, kind := range []*Species{mochi, ember} {
		for _, drop := range []struct {
			at image.Point
			on string
			to image.Point
		}{
			{image.Pt(50, 400), "wall", image.Pt(64, 400)},
			{image.Pt(1990, 400), "wall", image.Pt(1856, 400)},
			{image.Pt(500, 125), "ceiling", image.Pt(500, 158)},
			{image.Pt(500, 545), "window", image.Pt(500, 560)},
			{image.Pt(500, 1065), "floor", image.Pt(500, 1080)},
			{image.Pt(945, 300), "wall", image.Pt(965-64, 300)},
			{image.Pt(500, 40), "bar", image.Pt(500, 30)}, // the pointer is 24 px higher
		} {
			d, p := onTiles(t, kind)
			p.carry(drop.at.X, drop.at.Y)
			if p.Status().Clip == ClipCry {
				t.Errorf("%s cries at %v, where it would take hold", kind.ID, drop.at)
			}
			d.smoothly(d.Release)
			p.until(graph.Idle)
			if s := p.Status(); s.On != drop.on || p.feet() != drop.to || slices.Contains(d.clips(), ClipFall) {
				t.Errorf("%s let go at %v: %+v, want on the %s at %v", kind.ID, drop.at, s, drop.on, drop.to)
			}
			again := newDesk(t, quiet, 2)
			again.SetLayout(tiles(0))
			if q := again.summon(kind, p.Memory()); q.Status().On != drop.on || q.feet() != drop.to {
				t.Errorf("%s after a restart: %+v, want on the %s at %v", kind.ID, q.Status(), drop.on, drop.to)
			}
		}
	}
}

func TestElsewhereADropAndAMoveAreExact(t *testing.T) {
	d := newDesk(t, mind.Settings{Ambient: mind.Lively, Manners: true}, 1)
	d.SetLayout(tiles(topLeft))
	p := d.summon(mochi, Memory{})
	p.putAt(70, 400)
	p.wantAt(70, 400)
	p.dropAt(500, 300)
	d.Leave()
	for range 600 {
		d.pass(time.Second)
		if p.feet() != image.Pt(500, 300) && p.Status().State != graph.Jumping || p.Status().Tucked {
			t.Fatalf("left in mid-air: %+v", p.Status())
		}
	}
	p.wantOn("air")
	p.do(ActWalk)
	p.until(graph.Walking)
}

func TestInTheBarItFitsAndSpringsBack(t *testing.T) {
	d, p := onTiles(t, mochi)
	p.dropAt(700, 40)
	d.pass(60 * ms)
	if !p.view().Squeezing {
		t.Error("it does not squeeze in")
	}
	p.until(graph.Idle)
	d.pass(time.Second)
	if bar := image.Rect(0, 0, 1920, 30); !p.Outline().In(bar) || p.Status().Pose != ClipBar || p.Status().Size != DefaultSize {
		t.Fatalf("it covers %v: %+v", p.Outline(), p.Status())
	}
	d.Press(p.id, image.Pt(700, 20), false)
	d.Release()
	d.pass(260 * ms)
	if p.Status().Pose != InPosture(ClipBar, RoleClick) {
		t.Errorf("a click shows %s", p.Status().Pose)
	}
	p.carry(700, 400)
	if p.view().Size != DefaultSize {
		t.Errorf("picked up, it has size %d", p.view().Size)
	}
}

func TestAnEmoteOnAWallEndsBackOnIt(t *testing.T) {
	d, p := onTiles(t, mochi)
	p.travel(GoRight)
	d.changes = nil
	p.run(Command{Verb: Play, Name: "heart"})
	d.pass(10 * time.Second)
	d.wantClips("cling_in", ClipIdle, "heart", ClipIdle, "cling_in", ClipIdle)
	if p.Status().Pose != ClipCling {
		t.Errorf("it shows %s", p.Status().Pose)
	}
}

func TestAPerchOutlastsAWorkspaceSwitch(t *testing.T) {
	for _, kind := range []*Species{mochi, ember} {
		d, p := onTiles(t, kind)
		p.dropAt(500, 550)
		p.until(graph.Idle)
		other := tiles(0)
		other.Windows, other.Hidden = nil, []uint64{1, 2, 3, 4}
		d.smoothly(func() { d.SetLayout(other) })
		d.pass(time.Minute)
		p.wantOn("floor")
		d.smoothly(func() { d.SetLayout(tiles(0)) })
		p.until(graph.Idle)
		p.wantAt(500, 560)

		other.Hidden = nil // closed: it does not come back for another window in that spot
		d.SetLayout(other)
		d.pass(time.Minute)
		d.SetLayout(tiles(0))
		p.wantOn("floor")
	}
}

func TestALateBottomBarLiftsIt(t *testing.T) {
	d, p := with(t, mochi)
	d.smoothly(func() {
		d.SetLayout(terrain.Layout{WorkAreas: map[string]image.Rectangle{screen.Name: image.Rect(0, 0, 1920, 1050)}})
	})
	p.wantAt(1790, 1050)
}

func TestAPassingSqueezeDoesNotMoveItsPlace(t *testing.T) {
	d, p := with(t, mochi)
	p.putAt(900, 140)
	saved := *p.Memory().Place
	d.SetOutputs([]terrain.Output{{Name: screen.Name, Bounds: image.Rect(0, 0, 960, 540), Scale: 2}})
	d.pass(time.Second)
	p.choose(func(c *Choices) { c.Size = MaxSize })
	d.SetOutputs([]terrain.Output{screen})
	p.choose(func(c *Choices) { c.Size = DefaultSize })
	p.wantAt(900, 140)
	if *p.Memory().Place != saved {
		t.Errorf("it would save %+v, not %+v", p.Memory().Place, saved)
	}
}

func TestHomes(t *testing.T) {
	for home, want := range map[place.Home]image.Point{
		{}: {1790, 1080}, {Name: place.BottomLeft}: {130, 1080}, {Name: place.TopLeft}: {130, 158}, {Name: place.TopRight}: {1790, 158},
		{Name: place.LeftSide}: {64, 619}, {Name: place.RightSide, At: 1, HasAt: true}: {1856, 1080}, {Name: place.InTheBar, At: 0.5, HasAt: true}: {960, 30},
	} {
		d, p := onTiles(t, mochi)
		p.choose(func(c *Choices) { c.Home = home })
		p.wantAt(want.X, want.Y)
		p.putAt(400, 400)
		p.travel(GoFloor)
		p.travel(GoHome)
		p.wantAt(400, 400)
		p.do(ActReset)
		p.wantAt(want.X, want.Y)
		if p.Memory().Home != nil || p.Memory().Place != nil {
			t.Errorf("after a reset it would save %+v", p.Memory())
		}
		d.Summon(ember.ID, ember, Choices{Size: DefaultSize, Gravity: true, Home: home}, Memory{})
		if other := d.Companion(ember.ID); other.Outline().Overlaps(p.Outline()) || other.Status().On != p.Status().On {
			t.Errorf("at %+v the second is %+v", home, other.Status())
		}
	}
}

func TestItFollowsTheFocusOnceThatStays(t *testing.T) {
	d, p := with(t, mochi, screen, beside)
	p.choose(func(c *Choices) { c.Follow = true })
	for range 5 {
		for _, name := range []string{beside.Name, screen.Name} {
			d.SetLayout(terrain.Layout{FocusedOutput: name})
			d.pass(4 * time.Second)
			if p.Status().Output != screen.Name {
				t.Fatal("it follows a focus that does not stay")
			}
		}
	}
	d.SetLayout(terrain.Layout{FocusedOutput: beside.Name})
	d.pass(10 * time.Second)
	d.SetLayout(terrain.Layout{FocusedOutput: beside.Name})
	p.wantAt(3070, 720)
	d.SetLayout(terrain.Layout{FocusedOutput: screen.Name})
	d.pass(10 * time.Second)
	p.wantAt(1790, 1080)
}

func TestAGrabCancelsAJourneyAndAClickDoesNot(t *testing.T) {
	d, p := onTiles(t, mochi)
	p.run(Command{Verb: Go, Name: GoCeiling})
	d.pass(5 * time.Second)
	p.click()
	p.want(graph.Reacting, RoleClick)
	d.pass(time.Minute)
	p.wantOn("ceiling")

	p.run(Command{Verb: Go, Name: GoFloor})
	d.pass(time.Second)
	p.dropAt(500, 300)
	d.pass(time.Minute)
	p.wantAt(500, 300)
}

func TestSleepEndsAJourneyWhereItCanRest(t *testing.T) {
	d, p := onTiles(t, mochi)
	p.run(Command{Verb: Go, Name: GoCeiling})
	d.pass(6 * time.Second)
	p.do(ActSleep)
	d.pass(3 * time.Second)
	at := p.feet()
	p.want(graph.Sleeping, ClipSleep)
	if p.Status().Pose != "cling_sleep" || p.Memory().Place.Feet != at {
		t.Fatalf("%+v, with its place at %+v", p.Status(), p.Memory().Place)
	}
}
