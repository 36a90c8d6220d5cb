package routine_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"mochi/behavior/clock"
	. "mochi/behavior/routine"
	"mochi/behavior/routine/routinetest"
	"mochi/behavior/terrain"
)

var (
	expr, move, sit = routinetest.Expr, routinetest.Move, routinetest.Sit
	screen          = terrain.Output{Name: "DP-1", Bounds: image.Rect(1000, 0, 2000, 800)}
)

// stage shows a runner a screen with a bar, and a window with room all round it. The body is a bare box.
type stage struct {
	*Runner
	set       *Set
	clock     *clock.Clock
	budget    *Budget
	desktop   terrain.Desktop
	situation Situation
	warnings  []string
}

func newStage(set *Set) *stage {
	s := &stage{set: set, clock: clock.New(1, 0)}
	s.budget = NewBudget(func(pack string, err error) { s.warnings = append(s.warnings, pack+": "+err.Error()) })
	ground := terrain.NewGround(&s.desktop, terrain.Box{Half: 30, Height: 100})
	ground.Grips = [4]bool{true, true, true, true}
	s.situation = Situation{Ground: &ground, Output: screen, Zoom: 1, Count: 1}
	s.setWindow(terrain.Window{ID: 7, Frame: image.Rect(1300, 300, 1700, 600), Focused: true})
	s.situation.Spot = ground.Below(terrain.Vec{X: 1200}, 0)
	s.Runner = s.join("test", set)
	return s
}

// join gives one more runner, with the same clock and budget.
func (s *stage) join(pack string, set *Set) *Runner {
	set.Link()
	r := NewRunner(pack, set, s.clock, s.budget)
	r.Reset(s.situation)
	return r
}

func (s *stage) setWindow(window terrain.Window) {
	s.desktop.Set([]terrain.Output{screen}, terrain.Layout{
		Windows: []terrain.Window{window}, WorkAreas: map[string]image.Rectangle{screen.Name: image.Rect(1000, 30, 2000, 800)},
	})
	s.situation.Ground.Fit("")
}

// wait lets the act under way have its time, and reports whether the routine goes on.
func (s *stage) wait() bool {
	s.clock.Now = s.Deadline()
	s.Check()
	return s.Next(false)
}

// finish waits for the end of a routine that stays where it is.
func (s *stage) finish() {
	for s.wait() {
	}
}

func only(steps ...Step) *Set {
	return &Set{Routines: []*Routine{{Name: "Test", Weight: 1, Steps: steps}}}
}

func TestDrawFollowsWeightsConditionsAndFollowUps(t *testing.T) {
	rest := []Step{sit(Floor, "1")}
	s := newStage(&Set{Routines: []*Routine{
		{Name: "a", Weight: 3, Steps: rest}, {Name: "b", Weight: 1, Steps: rest, Then: []FollowUp{{Routine: "c", Weight: 1}}, OnlyThen: true},
		{Name: "c", Steps: rest}, {Name: "wall", Weight: 9, If: expr("on.left"), Steps: rest},
		{Name: "walk", Weight: 9, Steps: []Step{move(Floor, "500", "")}}, {Name: "twin", Weight: 9, Steps: append([]Step{{Kind: Multiply}}, rest...)},
	}})
	var ran string
	for range 5000 {
		s.Draw(InPlace)
		ran += s.Running().Name
		s.finish()
	}
	a, b := strings.Count(ran, "a"), strings.Count(ran, "bc")
	if a+2*b < 4999 || len(ran) != 5000 || math.Abs(float64(a)/float64(a+b)-0.75) > 0.025 {
		t.Errorf("%d of a and %d of b then c, in %.60s", a, b, ran)
	}
}

func TestCirclesAndEndlessStaysMakeNoStatue(t *testing.T) {
	s := newStage(&Set{Routines: []*Routine{
		{Name: "free", Weight: 1, Steps: []Step{sit(Floor, "1")}},
		{Name: "stuck", Steps: []Step{{Kind: Stay, Clip: "sit"}}, Then: []FollowUp{{Routine: "stuck", Weight: 1}}, OnlyThen: true},
	}})
	s.Start(s.set.Find("stuck"))
	s.finish()
	if s.clock.Now != 10*time.Minute {
		t.Errorf("asked to stay, it did for %v", s.clock.Now)
	}
	s.Start(s.set.Find("stuck"))
	began := s.clock.Now
	for s.Draw(Free) && s.Running().Name == "stuck" && s.clock.Now < time.Hour {
		s.finish()
	}
	if s.clock.Now-began != 2*time.Minute {
		t.Errorf("it went round for %v", s.clock.Now-began)
	}
}

func TestARoutineThatIsDrawnAgainAndAgainMakesWay(t *testing.T) {
	often := &Routine{Name: "often", Weight: 1e9, Steps: []Step{sit(Floor, "30")}}
	rare := &Routine{Name: "rare", Weight: 1, Steps: often.Steps}
	for want, routines := range map[string][]*Routine{"rare": {often, rare}, "often": {often}} {
		s := newStage(&Set{Routines: routines})
		for range 4 {
			s.Draw(Free)
			s.finish()
		}
		if !s.Draw(Free) || s.Running().Name != want {
			t.Errorf("after two minutes it runs %+v, want %s", s.Running(), want)
		}
	}
}

func TestItChasesOnlyAPointerThatIsKnown(t *testing.T) {
	s := newStage(only(move(Floor, "pointer.x", ""), sit(Floor, "1")))
	if s.Draw(Free) {
		t.Error("it chases nothing")
	}
	s.Situation.PointerKnown, s.Situation.Pointer = true, terrain.Vec{X: 1800, Y: 700}
	if !s.Draw(Free) {
		t.Error("it does not chase")
	}
}

func TestItLeavesAWindowWithNothingToDoOnlyIfItMayTravel(t *testing.T) {
	s := newStage(&Set{Fall: "fall", Routines: []*Routine{{Name: "Fall", Steps: []Step{{Kind: Fall, Clip: "fall"}}}}})
	s.situation.Spot = s.situation.Ground.Below(terrain.Vec{X: 1500}, 0)
	s.Reset(s.situation)
	if s.Draw(InPlace) || !s.Draw(Free) || s.Act().Kind != Fall {
		t.Errorf("its act is %+v", s.Act())
	}
}

func TestEndlessInstantIsDroppedWithOneWarning(t *testing.T) {
	s := newStage(only(Step{Kind: Sequence, Loop: true, Steps: []Step{{Kind: Turn}}}))
	first := s.Draw(Free)
	s.clock.Now = time.Second
	if first || s.Draw(Free) || len(s.warnings) != 1 || !strings.Contains(s.warnings[0], `test: routine "Test"`) {
		t.Errorf("warnings: %q", s.warnings)
	}
}

func TestAHotspotIsScaledAndMayBeRound(t *testing.T) {
	set := &Set{Routines: []*Routine{{Name: "Purr"}}, Hotspots: []Hotspot{
		{Clip: "sit", Min: terrain.Vec{Y: -40}, Max: terrain.Vec{X: 20, Y: -20}, Round: true, Routine: "purr"},
	}}
	for at, want := range map[terrain.Vec]bool{{X: 20, Y: -60}: true, {X: -20, Y: -60}: false, {X: 2, Y: -78}: false} {
		if got := set.Hotspot("sit", 2, at) != nil; got != want || set.Hotspot("walk", 2, at) != nil {
			t.Errorf("at %v: %v", at, got)
		}
	}
}

func TestItLooksBeforeItAimsAtAFloatingWindow(t *testing.T) {
	for _, floating := range []bool{true, false} {
		s := newStage(only(move(Floor, "window.left", "")))
		window := terrain.Window{ID: 7, Frame: image.Rect(1300, 300, 1700, 600), Focused: true, Floating: floating}
		s.setWindow(window)
		s.Draw(Free)
		want := 1300.0
		if looks := s.Act().Kind == Look; looks != floating {
			t.Fatalf("floating is %v, and it begins with %+v", floating, s.Act())
		}
		if floating {
			window.Frame, want = window.Frame.Add(image.Pt(200, 0)), 1500
			s.setWindow(window)
			s.See(s.situation)
			s.wait()
		}
		if act := s.Act(); act.Kind != Move || act.To.At.X != want || s.clock.Now > 80*time.Millisecond {
			t.Errorf("after %v its act is %+v", s.clock.Now, act)
		}
	}
}

func TestAStepIsNotTakenIfItsSequenceEndsDuringTheLook(t *testing.T) {
	s := newStage(only(Step{Kind: Sequence, For: expr("0.05"), Steps: []Step{move(Floor, "window.left", "")}}, sit(Floor, "1")))
	s.setWindow(terrain.Window{ID: 7, Frame: image.Rect(1300, 300, 1700, 600), Focused: true, Floating: true})
	s.Draw(Free)
	if !s.wait() || s.Act().Kind != Stay {
		t.Errorf("its act is %+v", s.Act())
	}
}

// heavy goes round that many steps whose conditions have 255 terms, with a short stay in each round.
func heavy(steps int) *Set {
	turn := Step{Kind: Turn, If: expr(strings.Repeat("x+", 127) + "x")}
	return only(Step{Kind: Sequence, Loop: true, Steps: append(slices.Repeat([]Step{turn}, steps), sit(Floor, "0.001"))})
}

func TestTheBudgetOfOneInstantIsShared(t *testing.T) {
	s := newStage(heavy(500))
	started := 0
	for range 16 {
		if s.join("test", s.set).Draw(Free) {
			started++
		}
	}
	s.clock.Now = time.Minute
	if started != 1 || s.Draw(Free) || len(s.warnings) != 1 || !strings.Contains(s.warnings[0], `"Test" is turned off`) {
		t.Errorf("%d started, with the warnings %q", started, s.warnings)
	}
}

func TestTheBudgetOfASecond(t *testing.T) {
	for steps, dropped := range map[int]bool{140: false, 170: true} {
		s := newStage(heavy(steps))
		for goesOn := s.Draw(Free); goesOn && s.clock.Now < 3*time.Second; {
			goesOn = s.wait()
		}
		if (s.clock.Now < time.Second) != dropped || (len(s.warnings) == 1) != dropped {
			t.Errorf("%d steps ran for %v, with the warnings %q", steps, s.clock.Now, s.warnings)
		}
	}
}

func TestTheRoutineThatTookTheMostIsTheOneDropped(t *testing.T) {
	s := newStage(heavy(500))
	modest := s.join("modest", heavy(250))
	s.Draw(Free)
	s.join("test", heavy(300)).Draw(Free)
	if modest.Draw(Free) {
		t.Fatal("the budget has not run out")
	}
	s.clock.Now = time.Millisecond
	if !modest.Draw(Free) || s.Check() != Cut || len(s.warnings) != 1 || !strings.HasPrefix(s.warnings[0], "test:") {
		t.Errorf("warnings: %q", s.warnings)
	}
}
