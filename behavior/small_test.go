package behavior_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/routine"
	"mochi/behavior/routine/routinetest"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/render"
)

func (p *pet) isSmall() bool { return p.Status().Tucked && p.view().Size < p.Choices().Size }

func TestTheSmallSizeIsTheLargestCrispOneOrElseHalf(t *testing.T) {
	for _, test := range []struct {
		art         render.Sizing
		size        int
		scale, want float64 // device pixels for each art pixel; 0: it cannot be small
	}{
		{render.Sizing{Height: 64}, 128, 1, 1},
		{render.Sizing{Height: 64}, 128, 1.5, 1},
		{render.Sizing{Height: 64}, 128, 2, 2},
		{render.Sizing{Height: 64}, 320, 1, 3},
		{render.Sizing{Height: 64}, 64, 1, 0},
		{render.Sizing{Height: 32, Stature: 27}, 128, 1.5, 4},
		{render.Sizing{Height: 128, Stature: 120}, 128, 1, 0.5},
		{render.Sizing{Height: 64, Smooth: true}, 128, 1.5, 1.5},
	} {
		zoom := func(size int) float64 { return test.art.Zoom(render.Logical(size), render.Scale(120*test.scale)) }
		kind := *blob
		kind.Canvas.Y, kind.Stature = test.art.Height, test.art.Stature
		var desktop terrain.Desktop
		desktop.Set([]terrain.Output{{Bounds: screen.Bounds, Scale: test.scale}}, terrain.Layout{})
		f := figure.New(figure.Art{Repertoire: NewRepertoire(&kind), Size: test.size, Zoom: func(_ *Species, size int, scale float64) float64 {
			return zoom(size) / scale
		}}, &desktop, clock.New(1, 0))
		f.Ground.Fit("")
		f.MoveTo(f.Ground.Below(terrain.Vec{X: 900}, 0))
		f.Duck(false)
		if got := f.Zoom() * test.scale; f.Small() != (test.want > 0) || f.Small() && math.Abs(got-test.want) > 1e-9 {
			t.Errorf("%+v: small is %v, at zoom %v", test, f.Small(), got)
		}
	}
}

func TestSmallItShowsWholeAndKeepsToItsEdge(t *testing.T) {
	for at, under := range peekSpots {
		d, p := ducked(t, without(mochi, ClipPeek), at, under)
		small, room := box(p.view()), tiles(0).WorkAreas[screen.Name]
		if !p.isSmall() || !small.In(room) || small.In(room.Inset(2)) {
			t.Errorf("let go at %v, it shows at %v: %+v", at, small, p.view())
		}
		d.smoothly(func() { d.Motion(p.id, small.Min) })
	}
}

func TestBeingSmallCostsNoWakeUps(t *testing.T) {
	wakeUps := func(manners bool) (count int) {
		d, p := polite(t, without(mochi, ClipPeek))
		d.Configure(mind.Settings{Ambient: mind.AmbientOff, Manners: manners})
		d.pass(time.Second)
		p.wantTucked(manners)
		d.turned = func() { count++ }
		d.pass(10 * time.Minute)
		return count
	}
	if small, full := wakeUps(true), wakeUps(false); small > full {
		t.Errorf("%d wake-ups while small, and %d at full size", small, full)
	}
}

func TestSmallItsRoutinesGoOnAndTravelOnlyAtLively(t *testing.T) {
	for ambient, want := range map[mind.Ambient][]string{mind.Calm: {"Rest"}, mind.Lively: {"Patrol", "Rest"}} {
		d, p := polite(t, acrobat())
		d.SetLayout(maximised.layout)
		d.Configure(mind.Settings{Ambient: ambient, Manners: true})
		d.changes = nil
		d.turned = func() {
			if s := p.Status(); !s.Tucked || s.Routine != "" && !p.isSmall() && !p.view().Squeezing {
				t.Fatalf("at %s it is not small: %+v", ambient, s)
			}
		}
		d.pass(10 * time.Minute)
		if got := d.routinesRun(); !slices.Equal(got, want) {
			t.Errorf("at %s it ran %q", ambient, got)
		}
	}
}

func TestOneWhoCannotBeSmallRunsNoRoutineWhileDucked(t *testing.T) {
	d, p := polite(t, acrobat())
	p.choose(func(c *Choices) { c.Size = MinSize })
	d.SetLayout(maximised.layout)
	d.Configure(mannerly)
	d.changes = nil
	d.pass(10 * time.Minute)
	if d.routinesRun() != nil {
		t.Error("it ran a routine")
	}
}

func TestOnAnOutingItIsSmallOverAnyWindowAndKeepsOffWhereLinesBegin(t *testing.T) {
	d := newDesk(t, mannerly, 1)
	d.SetLayout(tiles(0))
	d.SetActivity(mind.Active)
	p, sat := d.summon(mochi, Memory{}), 0
	for range 4 * 3600 {
		d.pass(time.Second)
		if _, sits := p.OnOuting(); !sits || p.Status().State != graph.Idle {
			continue
		}
		for _, window := range tiles(0).Windows {
			left := window.Frame
			left.Max.X = left.Min.X + left.Dx()/4
			sat++
			if p.over(window.Frame) > MaxPeek || p.over(left) > 0.05 {
				t.Fatalf("it sits over %v: %+v", window.Frame, p.Status())
			}
		}
	}
	if sat == 0 {
		t.Error("it never sat anywhere")
	}
}

func TestSmallItsStepsAreHalfAsLong(t *testing.T) {
	d, p := polite(t, mochi)
	d.SetLayout(maximised.layout)
	d.Configure(mannerly)
	d.SetActivity(mind.Paused)
	var way, steps int
	before := p.view()
	d.turned = func() {
		now := p.view()
		if walk := mochi.Clips[now.Clip]; now.Clip == before.Clip && now.Cell != before.Cell && p.isSmall() && !now.Gliding && p.Status().On == "floor" {
			way += max(now.Feet.X-before.Feet.X, before.Feet.X-now.Feet.X)
			steps += walk.Frames[slices.IndexFunc(walk.Frames, func(f Frame) bool { return f.Cell == now.Cell })].Step
		}
		before = now
	}
	d.pass(time.Hour)
	if steps < 100 || way < steps*9/10 || way > steps*11/10 {
		t.Errorf("at zoom 1 it went %d px with steps of %d", way, steps)
	}
}

func TestInMidAirByItselfItGetsSmallAndGoesToAnEdge(t *testing.T) {
	kind := withRoutines(without(mochi, ClipPeek), &routine.Set{Routines: []*routine.Routine{
		{Name: "Run", Weight: 1, If: routinetest.Expr("on.floor"), Steps: []routine.Step{
			{Kind: routine.Move, Clip: ClipWalk, X: routinetest.Expr("700"), Y: routinetest.Expr("350")},
			{Kind: routine.Stay, Clip: ClipIdle, For: routinetest.Expr("50")},
		}},
	}})
	d, p := polite(t, kind)
	d.Configure(mind.Settings{Ambient: mind.Lively, Manners: true})
	var longest, since time.Duration
	flights, flies := 0, false
	for range 3000 {
		d.pass(100 * ms)
		s := p.Status()
		if !flies && s.On == "air" {
			flights++
		}
		flies = s.On == "air"
		if !flies || s.State == graph.Walking {
			since = d.now
		}
		longest = max(longest, d.now-since)
		if s.On == "air" && !p.isSmall() {
			t.Fatalf("it is not small: %+v", s)
		}
	}
	if flights == 0 || flights > 5 || longest > time.Second {
		t.Errorf("in five minutes it left the floor %d times, and stayed in mid-air for up to %v", flights, longest)
	}

	p.dropAt(1400, 800)
	d.Leave()
	d.pass(5 * time.Minute)
	p.wantTucked(false)
	p.wantAt(1400, 800)
}

func TestPeekingItDoesSmallThings(t *testing.T) {
	for _, kind := range []*Species{mochi, ember} {
		for at, under := range peekSpots {
			d, p := ducked(t, kind, at, under)
			d.SetLayout(maximised.layout)
			d.SetActivity(mind.MaybeActive)
			d.Configure(mind.Settings{Ambient: mind.Calm, Manners: true})
			seen, things := map[string]bool{}, 0
			before, vanished := p.Status(), false
			d.turned = func() {
				now := p.Status()
				if share := p.over(screen.Bounds); share > MaxPeek && now.Routine == "" && strings.Contains(now.Pose, ClipPeek) && !strings.Contains(now.Pose, RoleRise) {
					t.Fatalf("%.2f of it shows: %+v", share, now)
				}
				if now.X != before.X || now.Y != before.Y {
					seen["further on"] = vanished
				}
				if now.State == graph.Reacting && before.State == graph.Idle && now.Clip != ClipBlink {
					seen[now.Clip] = true
					things++
				}
				before, vanished = now, box(p.view()).Empty()
			}
			d.pass(time.Hour)
			if !seen[RoleFidget] || !seen[RolePonder] || !seen["further on"] || things < 12 || things > 40 {
				t.Errorf("%s at %v did %d things in an hour: %v", kind.ID, at, things, seen)
			}
		}
	}
}

func TestPeekingItLooksAtTheWindowThatTookTheFocus(t *testing.T) {
	d, p := polite(t, mochi)
	d.Configure(mannerly)
	for _, test := range []struct {
		focus uint64
		pose  string
	}{{topLeft, "peek_gaze"}, {bottomRight, ClipPeek}} { // but not at every move
		d.SetLayout(tiles(test.focus))
		if got := p.Status().Pose; got != test.pose {
			t.Errorf("it shows %s, want %s", got, test.pose)
		}
		d.pass(2 * time.Second)
	}
}

func TestSmallItShowsWhatReachesBeyondItsWall(t *testing.T) {
	kind := without(mochi, ClipPeek)
	cling := *kind.Clips[ClipCling]
	cling.Frames = []Frame{{Hold: time.Second, Shift: image.Pt(20, 0)}}
	kind.Clips[ClipCling] = &cling
	if _, p := ducked(t, kind, image.Pt(1900, 900), bottomRight); box(p.view()).Max.X != screen.Bounds.Max.X {
		t.Errorf("it clings at %v", box(p.view()))
	}
}

func TestResizedWhileHiddenOnAWindowItStaysOnScreen(t *testing.T) {
	d := newDesk(t, quiet, 1)
	d.SetLayout(windows(image.Rect(0, 200, 900, 900)))
	p := d.summon(mochi, Memory{})
	for size, x := range map[int]int{192: 70, MaxSize: 400} {
		p.choose(func(c *Choices) { c.Size = DefaultSize })
		p.putAt(x, 200)
		d.SetHidden(true)
		p.choose(func(c *Choices) { c.Size = size })
		d.SetHidden(false)
		d.pass(3 * time.Second)
		if !p.Canvas().In(screen.Bounds) {
			t.Errorf("at size %d it is at %v", size, p.Canvas())
		}
	}
}

func TestAHangerStaysBelowTheBar(t *testing.T) {
	kind := without(mochi, ClipPeek)
	hang := *kind.Clips[ClipHang]
	hang.Frames = []Frame{{Hold: time.Second, Shift: image.Pt(0, -20)}}
	kind.Clips[ClipHang] = &hang
	_, p := onTiles(t, kind)
	p.run(Command{Verb: Go, Name: GoCeiling})
	p.desk.pass(time.Minute)
	if box(p.view()).Min.Y != 30 {
		t.Errorf("it hangs at %v", box(p.view()))
	}
}

func TestIntroducedItWavesAndStaysUpForTwentySeconds(t *testing.T) {
	for _, kind := range []*Species{mochi, ember} {
		d := newDesk(t, mannerly, 1)
		d.SetLayout(maximised.layout)
		d.SetActivity(mind.Active)
		d.Summon(kind.ID, kind, Choices{Size: DefaultSize}, Memory{})
		p := &pet{Companion: d.Companion(kind.ID), desk: d, id: kind.ID}
		p.Introduce()
		d.pass(19 * time.Second)
		if slices.ContainsFunc(d.changes, func(s Status) bool { return s.Tucked }) || !slices.Contains(d.clips(), ClipWave) {
			t.Errorf("%s ducked, or did not wave", kind.ID)
		}
		d.pass(3 * time.Second)
		p.wantTucked(true)
	}
}
