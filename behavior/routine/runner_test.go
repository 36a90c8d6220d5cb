package routine_test

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	. "mochi/behavior/routine"
	"mochi/behavior/routine/routinetest"
)

var expr = routinetest.Expr

// stage runs routines on a screen with a bar, and a window with room all round it.
type stage struct {
	*Runner
	t     testing.TB
	set   *Set
	now   time.Duration
	wakes int
	// leap is the furthest that the middle of the body has gone at once.
	leap   float64
	failed []error
}

func testClip(name string) *Clip {
	if name == "sit" {
		return &Clip{Name: name, Frames: []Frame{{Hold: time.Second}}, LoopTo: 1, Still: true}
	}
	c := &Clip{Name: name, LoopTo: 4, Speed: 100}
	for i := range 4 {
		c.Frames = append(c.Frames, Frame{Index: i, Hold: 200 * time.Millisecond})
		if name == "march" {
			c.Frames[i].Step = 10
		}
	}
	if name == "nap" {
		c.LoopFrom, c.LoopTo = 1, 3
	}
	return c
}

func newStage(t testing.TB, set *Set) *stage {
	set.Link(testClip)
	s := &stage{Runner: NewRunner(set, rand.New(rand.NewPCG(1, 2))), t: t, set: set}
	s.Scene = Scene{
		Screen: image.Rect(1000, 0, 2000, 800), Area: image.Rect(1000, 30, 2000, 800), Zoom: 1, Body: Vec{60, 100}, Count: 1,
		Windows: []Window{{ID: 7, Frame: image.Rect(1300, 300, 1700, 600), Focused: true}},
	}
	s.Failed = func(err error) { s.failed = append(s.failed, err) }
	s.Place(Vec{1200, 800}, Floor, false)
	return s
}

// staged starts one routine with those steps. A plain fall stands by.
func staged(t testing.TB, prepare func(*stage), steps ...Step) *stage {
	s := newStage(t, &Set{Fall: "fall", Routines: []*Routine{
		{Name: "Test", Steps: steps}, {Name: "Fall", Steps: []Step{{Kind: Fall, Clip: "fall"}, {Kind: Play, Clip: "land", On: Floor}}},
	}})
	if prepare != nil {
		prepare(s)
	}
	if !s.Start(s.set.Find("test"), 0) {
		t.Fatal("it did not start")
	}
	return s
}

func (s *stage) middle() Vec {
	p := s.Pose()
	switch {
	case p.Side == Ceiling:
		return Vec{p.Anchor.X, p.Anchor.Y + 50}
	case p.Side == Wall && p.Right:
		return Vec{p.Anchor.X - 30, p.Anchor.Y - 50}
	case p.Side == Wall:
		return Vec{p.Anchor.X + 30, p.Anchor.Y - 50}
	}
	return Vec{p.Anchor.X, p.Anchor.Y - 50}
}

func (s *stage) wake() {
	before := s.middle()
	if s.Deadline() <= s.now && s.wakes > 0 {
		s.t.Fatalf("at %v the deadline is %v", s.now, s.Deadline())
	}
	s.now, s.wakes = s.Deadline(), s.wakes+1
	s.Advance(s.now)
	s.leap = max(s.leap, math.Hypot(s.middle().X-before.X, s.middle().Y-before.Y))
}

func (s *stage) finish() *stage {
	for s.Running() != nil {
		s.wake()
	}
	return s
}

func (s *stage) want(at Vec, on Side) {
	s.t.Helper()
	if got := s.Pose().Anchor; math.Hypot(got.X-at.X, got.Y-at.Y) > 0.01 || s.On() != on || s.leap > 25 {
		s.t.Errorf("it is at %v on %q after a leap of %.0f, want %v on %q", got, s.On(), s.leap, at, on)
	}
}

func move(on Side, x, y string) Step {
	step := Step{Kind: Move, Clip: "walk", On: on}
	if x != "" {
		step.X = expr(x)
	}
	if y != "" {
		step.Y = expr(y)
	}
	return step
}

func sit(on Side, seconds string) Step {
	return Step{Kind: Stay, Clip: "sit", On: on, For: expr(seconds)}
}

func TestHeldPoseWakesOnlyAtItsEnd(t *testing.T) {
	if s := staged(t, nil, sit(Floor, "40")).finish(); s.wakes != 1 || s.now != 40*time.Second {
		t.Errorf("%d wake-ups in %v", s.wakes, s.now)
	}
}

func TestStayLeadsInLoopsAndLeadsOut(t *testing.T) {
	s := staged(t, nil, Step{Kind: Stay, Clip: "nap", For: expr("1")})
	frames := ""
	for ; s.Running() != nil; s.wake() {
		frames += string(rune('0' + s.Pose().Frame))
	}
	if frames != "012123" {
		t.Errorf("frames %s", frames)
	}
}

func TestMoveHasTheSpeedOfItsClip(t *testing.T) {
	s := staged(t, nil, move(Floor, "x + 300", "")).finish()
	if s.want(Vec{1500, 800}, Floor); s.now != 3*time.Second || !s.Pose().Right {
		t.Errorf("it took %v", s.now)
	}
	s = staged(t, nil, Step{Kind: Move, Clip: "march", X: expr("x + 100")}).finish()
	if s.want(Vec{1300, 800}, Floor); s.wakes != 10 {
		t.Errorf("a clip with steps moved %d times", s.wakes)
	}
	s = newStage(t, &Set{Scale: 0.5, Velocity: map[string][]Vec{"walk": {{}, {X: 100}}}, Routines: []*Routine{{Weight: 1, Steps: []Step{move(Floor, "x - 100", "")}}}})
	s.Draw(0, Free)
	if s.finish().want(Vec{1150, 800}, Floor); s.now != 2*time.Second {
		t.Errorf("with velocities it took %v", s.now)
	}
}

func TestItRoundsTheScreenAndDropsOntoAWindow(t *testing.T) {
	s := staged(t, nil, move(Floor, "area.left", ""), move(Wall, "", "area.top + 64"), Step{Kind: Offset, Y: expr("-64")},
		Step{Kind: Turn}, move(Ceiling, "window.left + 100", ""), Step{Kind: Offset, Y: expr("1")}, sit(Floor, "1"))
	sides := map[Side]bool{}
	for ; s.Running() != nil; s.wake() {
		sides[s.Pose().Side] = true
		if m := s.middle(); m.X < 1030 || m.Y < 80 {
			t.Fatalf("its body, at %v, is over the edge", m)
		}
	}
	if s.want(Vec{1400, 300}, Floor); len(sides) != 3 || s.Perch() != 7 || s.Pose().Clip != "land" {
		t.Errorf("sides %v, perch %d, %+v", sides, s.Perch(), s.Pose())
	}
}

func TestAMoveWithNoWayToGoStillChangesItsEdge(t *testing.T) {
	s := staged(t, nil, move(Floor, "area.left", ""), move(Wall, "", "area.top"), Step{Kind: Turn}, move(Ceiling, "area.left + 10", ""))
	if s.finish().want(Vec{1030, 30}, Ceiling); s.Pose().Side != Ceiling {
		t.Errorf("it ends in the pose %+v", s.Pose())
	}
}

func TestItJumpsToAWindowAndClimbsOntoIt(t *testing.T) {
	jump := Step{Kind: Jump, Clip: "jump", On: Wall, X: expr("window.left"), Y: expr("window.bottom - 20")}
	s := staged(t, nil, jump, move(Wall, "", "window.top + 64"), Step{Kind: Offset, Y: expr("-64")}, sit(Floor, "1"), sit(Floor, "5"))
	s.Scene.Windows[0].Focused = false // the routine keeps its window
	s.finish().want(Vec{1300, 300}, Floor)

	// A tile's outer side has no room for it.
	s.Scene.Windows = []Window{{ID: 8, Frame: image.Rect(1010, 40, 1990, 790), Focused: true}}
	s.Place(Vec{1500, 800}, Floor, true)
	if s.Start(s.set.Find("test"), s.now) {
		t.Errorf("it jumps to where it cannot hold: %+v", s.Pose())
	}
}

func TestItRidesAWindowAndFallsWhenThatCloses(t *testing.T) {
	s := staged(t, func(s *stage) { s.Place(Vec{1400, 300}, Floor, true) }, sit(Floor, "60"))
	s.Scene.Windows[0].Frame = image.Rect(1320, 340, 1700, 600)
	for s.Advance(0); s.Moving(); {
		s.wake()
	}
	s.want(Vec{1420, 340}, Floor)
	s.Scene.Windows = nil
	s.Advance(s.now)
	s.finish().want(Vec{1420, 800}, Floor)
}

func TestThrownAtAWallItHoldsOn(t *testing.T) {
	s := staged(t, func(s *stage) { s.Scene.Throw = Vec{900, -300}; s.Place(Vec{1800, 300}, Air, false) },
		Step{Kind: Fall, Clip: "fall", X: expr("pointer.dx"), Y: expr("pointer.dy")}, sit(Wall, "1")).finish()
	if p := s.Pose(); p.Anchor.X != 2000 || s.On() != Wall || !p.Right || s.leap > 25 {
		t.Errorf("%+v after a leap of %v", p, s.leap)
	}
}

func TestChaserStopsShortOfThePointer(t *testing.T) {
	chase := move(Floor, "pointer.x", "")
	chase.Follow = true
	s := staged(t, func(s *stage) { s.Scene.Pointer, s.Scene.PointerKnown = Vec{1600, 700}, true }, chase)
	s.wake()
	s.Scene.Pointer.X = 1900
	s.finish().want(Vec{1780, 800}, Floor)

	s = staged(t, func(s *stage) { s.Scene.Pointer, s.Scene.PointerKnown = Vec{1500, 400}, true }, move(Air, "pointer.x", "pointer.y"))
	s.finish().want(Vec{1500 - 72, 400 + 96}, Air)
}

func TestDriftTurnsBackAtTheScreensSide(t *testing.T) {
	s := newStage(t, &Set{Velocity: map[string][]Vec{"walk": {{X: 100}}}, Routines: []*Routine{{Weight: 1, Steps: []Step{{Kind: Stay, Clip: "walk", For: expr("4")}}}}})
	s.Draw(0, Free)
	if p := s.finish().Pose(); !p.Right || p.Anchor.X < 1200 {
		t.Errorf("%+v", p)
	}
}

func TestRequestOnAWallComesDownFirst(t *testing.T) {
	s := staged(t, func(s *stage) { s.Place(Vec{1000, 400}, Wall, false) }, sit(Floor, "1")).finish()
	if s.want(Vec{1030, 800}, Floor); s.Pose().Clip != "sit" {
		t.Errorf("%+v", s.Pose())
	}
}

func TestTurningClipPlaysOnlyToTurnRound(t *testing.T) {
	for x, want := range map[string]string{"x + 50": "spin", "x - 50": "walk"} {
		step := move(Floor, x, "")
		step.Turning = "spin"
		if got := staged(t, nil, step).Pose().Clip; got != want {
			t.Errorf("to %s it begins with %s", x, got)
		}
	}
}

func TestDrawFollowsWeightsConditionsAndFollowUps(t *testing.T) {
	rest := []Step{sit(Floor, "1")}
	s := newStage(t, &Set{Routines: []*Routine{
		{Name: "a", Weight: 3, Steps: rest}, {Name: "b", Weight: 1, Steps: rest, Then: []FollowUp{{Routine: "c", Weight: 1}}, OnlyThen: true},
		{Name: "c", Steps: rest}, {Name: "wall", Weight: 9, If: expr("on.left"), Steps: rest},
		{Name: "walk", Weight: 9, Steps: []Step{move(Floor, "500", "")}}, {Name: "twin", Weight: 9, Steps: append([]Step{{Kind: Multiply}}, rest...)},
	}})
	var ran string
	for range 5000 {
		s.Draw(s.now, InPlace)
		ran += s.Running().Name
		s.finish()
	}
	a, b := strings.Count(ran, "a"), strings.Count(ran, "bc")
	if a+2*b < 4999 || len(ran) != 5000 || math.Abs(float64(a)/float64(a+b)-0.75) > 0.025 {
		t.Errorf("%d of a and %d of b then c, in %.60s", a, b, ran)
	}
}

func TestEndlessInstantIsDroppedWithOneWarning(t *testing.T) {
	s := newStage(t, &Set{Routines: []*Routine{{Name: "Spin", Weight: 1, Steps: []Step{{Kind: Sequence, Loop: true, Steps: []Step{{Kind: Turn}}}}}}})
	if s.Draw(0, Free) || s.Draw(time.Second, Free) || len(s.failed) != 1 || !strings.Contains(s.failed[0].Error(), "Spin") {
		t.Errorf("warnings: %v", s.failed)
	}
}

func TestHotspotMirrors(t *testing.T) {
	set := &Set{Routines: []*Routine{{Name: "Purr"}}, Hotspots: []Hotspot{{Clip: "sit", Min: Vec{0, -40}, Max: Vec{20, -20}, Round: true, Routine: "purr"}}}
	for at, want := range map[Vec]bool{{-20, -60}: true, {20, -60}: false, {-2, -78}: false} {
		if got := set.Hotspot(Pose{Clip: "sit"}, 2, at) != nil; got != want {
			t.Errorf("at %v: %v", at, got)
		}
	}
}

func TestRunningAllocatesNothing(t *testing.T) {
	chase := move(Floor, "pointer.x + once(random() * 9) + 400", "")
	chase.Follow, chase.While, chase.Instead = true, expr("on.floor"), []Variant{{"march", expr("target.x < x")}}
	s := newStage(t, &Set{Routines: []*Routine{{Weight: 1, Steps: []Step{chase, {Kind: Fall, Clip: "fall", X: expr("-700"), Y: expr("-500")}, sit(Air, "1")}}}})
	s.Scene.Pointer, s.Scene.PointerKnown = Vec{1100, 100}, true
	if n := testing.AllocsPerRun(5, func() { s.Draw(s.now, Free); s.finish() }); n != 0 || s.wakes < 100 {
		t.Errorf("%v allocations, in %d wake-ups", n, s.wakes)
	}
}

func TestRandomRoutinesStayOnScreenAndEnd(t *testing.T) {
	for seed := range uint64(150) {
		s := newStage(t, routinetest.Random(seed, []string{"fall", "sit", "walk", "march", "nap"}))
		s.Scene.Pointer, s.Scene.PointerKnown, s.Scene.Floats = Vec{1900, 100}, seed%2 == 0, seed%3 == 0
		for began := s.now; s.wakes < 1000; s.wake() {
			if s.Running() == nil {
				if began = s.now; !s.Draw(s.now, Free) {
					break
				}
			}
			if m := s.middle(); !image.Pt(int(m.X), int(m.Y)).In(s.Scene.Screen) || s.now-began > 21*time.Minute {
				t.Fatalf("seed %d: at %v after %v", seed, m, s.now-began)
			}
		}
	}
}
