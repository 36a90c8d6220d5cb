package behavior_test

import (
	"image"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/routine/routinetest"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
)

// stage runs routines on a screen with a bar, and a window with room all round it.
// The body is 60 by 100, and begins on the floor at 1200, facing left.
type stage struct {
	*pet
	t     *testing.T
	began time.Duration
	wakes int
	// leap is the furthest that the picture has gone at once.
	leap float64
	last figure.View // the last picture that the routine showed
	seen []figure.View
}

var (
	stageScreen = terrain.Output{Name: "DP-1", Bounds: image.Rect(1000, 0, 2000, 800), Scale: 1}
	stageWindow = terrain.Window{ID: 7, Frame: image.Rect(1300, 300, 1700, 600), Focused: true}

	expr, moveStep, sitStep = routinetest.Expr, routinetest.Move, routinetest.Sit
)

func stageSpecies(set *routine.Set) *Species {
	kind := &Species{
		Canvas: image.Pt(60, 100), Faces: FacesLeft, Silhouettes: solid(image.Rect(0, 0, 60, 100)),
		Clips: map[string]*Clip{"sit": {Name: "sit", Frames: []Frame{{Hold: time.Second}}}},
	}
	for _, name := range []string{ClipIdle, ClipWalk, ClipFall, ClipLand, ClipCling, ClipHang, "jump", "march", "nap", "spin"} {
		clip := &Clip{Name: name, Speed: 100}
		for i := range 4 {
			clip.Frames = append(clip.Frames, Frame{Cell: i, Hold: 200 * ms})
			if name == "march" {
				clip.Frames[i].Step = 10
			}
		}
		kind.Clips[name] = clip
	}
	kind.Clips["nap"].LoopFrom, kind.Clips["nap"].LoopTo = 1, 3
	return withRoutines(kind, set)
}

// testSet has the routine Test with those steps. A plain fall stands by.
func testSet(steps ...routine.Step) *routine.Set {
	return &routine.Set{Fall: "fall", Routines: []*routine.Routine{
		{Name: "Test", Weight: 1, Steps: steps},
		{Name: "Fall", Steps: []routine.Step{{Kind: routine.Fall, Clip: ClipFall}, {Kind: routine.Play, Clip: ClipLand, On: routine.Floor}}},
	}}
}

func newStage(t *testing.T, set *routine.Set) *stage {
	return newStageAt(t, set, image.Pt(1200, 800), terrain.HoldFloor)
}

func newStageAt(t *testing.T, set *routine.Set, feet image.Point, hold terrain.Hold) *stage {
	d, kind := newDesk(t, quiet, 1, stageScreen), stageSpecies(set)
	s := &stage{pet: &pet{desk: d, id: kind.ID}, t: t}
	s.setWindows(stageWindow)
	at := &place.Place{Output: stageScreen.Name, Feet: feet.Sub(stageScreen.Bounds.Min), Extent: stageScreen.Bounds.Size(), Hold: hold}
	d.Summon(kind.ID, kind, Choices{Size: 100, Gravity: true}, Memory{Place: at})
	s.Companion = d.Companion(kind.ID)
	d.pass(time.Second)
	return s
}

func (s *stage) setWindows(windows ...terrain.Window) {
	s.desk.SetLayout(terrain.Layout{Windows: windows, WorkAreas: map[string]image.Rectangle{stageScreen.Name: image.Rect(1000, 30, 2000, 800)}})
}

func (s *stage) running() bool { return s.Status().Routine != "" }

// start asks for the routine Test.
func (s *stage) start() *stage {
	s.t.Helper()
	s.play("test")
	s.began, s.wakes = s.desk.now, 0
	if !s.running() {
		s.t.Fatalf("it did not start: %+v", s.Status())
	}
	return s
}

// draw waits for it to start a routine by itself.
func (s *stage) draw() *stage {
	s.t.Helper()
	s.desk.Configure(lively)
	for limit := s.desk.now + time.Minute; !s.running(); s.wake() {
		if s.desk.now > limit {
			s.t.Fatalf("it starts nothing: %+v", s.Status())
		}
	}
	s.began, s.wakes = s.desk.now, 0
	return s
}

func (s *stage) took() time.Duration { return s.desk.now - s.began }

func (s *stage) picture() figure.View {
	s.seen = s.desk.Views(s.seen[:0])
	return s.seen[0]
}

// wake goes on to the next deadline, or in a glide to the next frame of the screen.
func (s *stage) wake() {
	d, before := s.desk, s.picture()
	due, wakes := d.Deadline()
	if !wakes || due <= d.now {
		s.t.Fatalf("at %v the deadline is %v: %+v", d.now, due, s.Status())
	}
	if s.running() {
		s.last = before
	}
	if before.Gliding && d.now+lowFrame < due {
		due = d.now + lowFrame
	} else {
		s.wakes++
	}
	d.now = due
	d.Advance(due)
	d.changes = d.changes[:0]
	s.leap = max(s.leap, terrain.VecOf(s.picture().Feet.Sub(before.Feet)).Length())
}

func (s *stage) finish() *stage {
	for s.running() {
		s.wake()
	}
	return s
}

// wantContact checks the point at which it touches its edge, and that it got there without a pop.
func (s *stage) wantContact(x, y float64, hold terrain.Hold) {
	s.t.Helper()
	f := s.Figure()
	if got := f.Contact(); got.Sub(terrain.Vec{X: x, Y: y}).Length() > 0.01 || f.Edge.Hold() != hold || s.leap > 25 {
		s.t.Errorf("it is at %v on %q after a leap of %.0f, want {%v %v} on %q", got, f.Edge.Hold(), s.leap, x, y, hold)
	}
}

func TestHeldPoseWakesOnlyAtItsEnd(t *testing.T) {
	s := newStage(t, testSet(sitStep(routine.Floor, "40"), routine.Step{Kind: routine.Play, Clip: "spin"})).draw()
	s.wake()
	if s.wakes != 1 || s.took() != 40*time.Second || s.picture().Clip != "spin" {
		t.Errorf("after %v it shows %s", s.took(), s.picture().Clip)
	}
}

func TestStayLeadsInLoopsAndLeadsOut(t *testing.T) {
	frames := ""
	for s := newStage(t, testSet(routine.Step{Kind: routine.Stay, Clip: "nap", For: expr("1")})).start(); s.running(); s.wake() {
		frames += string(rune('0' + s.picture().Cell))
	}
	if frames != "012123" {
		t.Errorf("frames %s", frames)
	}
}

func TestMoveHasTheSpeedOfItsClip(t *testing.T) {
	s := newStage(t, testSet(moveStep(routine.Floor, "x + 300", ""))).start().finish()
	s.wantContact(1500, 800, terrain.HoldFloor)
	if s.took() != 3*time.Second || s.Figure().FacesLeft {
		t.Errorf("it took %v", s.took())
	}

	s = newStage(t, testSet(routine.Step{Kind: routine.Move, Clip: "march", X: expr("x + 100")})).start().finish()
	s.wantContact(1300, 800, terrain.HoldFloor)
	if s.wakes != 10 {
		t.Errorf("a clip with steps moved %d times", s.wakes)
	}

	set := testSet(moveStep(routine.Floor, "x - 100", ""))
	set.Scale, set.Velocity = 0.5, map[string][]terrain.Vec{ClipWalk: {{}, {X: 100}}}
	s = newStage(t, set).start().finish()
	s.wantContact(1150, 800, terrain.HoldFloor)
	if s.took() != 2*time.Second {
		t.Errorf("with velocities it took %v", s.took())
	}
}

func TestItRoundsTheScreenAndDropsOntoAWindow(t *testing.T) {
	s := newStage(t, testSet(
		moveStep(routine.Floor, "area.left", ""), moveStep(routine.Wall, "", "area.top + 64"), routine.Step{Kind: routine.Offset, Y: expr("-64")},
		routine.Step{Kind: routine.Turn}, moveStep(routine.Ceiling, "window.left + 100", ""), routine.Step{Kind: routine.Offset, Y: expr("1")}, sitStep(routine.Floor, "1"),
	)).start()
	postures := map[figure.Posture]bool{}
	for ; s.running(); s.wake() {
		postures[s.Figure().Posture] = true
		if feet := s.picture().Feet; feet.X < 1030 || feet.Y < 130 {
			t.Fatalf("its body, with the feet at %v, is over the edge", feet)
		}
	}
	s.wantContact(1400, 300, terrain.HoldWindowTop)
	if window := s.Figure().Edge.Window.ID; len(postures) != 3 || window != 7 || s.last.Clip != ClipLand {
		t.Errorf("postures %v, window %d, last clip %s", postures, window, s.last.Clip)
	}
}

func TestAMoveWithNoWayToGoStillChangesItsEdge(t *testing.T) {
	s := newStage(t, testSet(
		moveStep(routine.Floor, "area.left", ""), moveStep(routine.Wall, "", "area.top"), routine.Step{Kind: routine.Turn}, moveStep(routine.Ceiling, "area.left + 10", ""),
	)).start().finish()
	s.wantContact(1030, 30, terrain.HoldCeiling)
	if posture := s.Figure().Posture; posture != figure.Hanging {
		t.Errorf("it ends in the posture %+v", posture)
	}
}

func climbOntoTheWindow() *routine.Set {
	jump := routine.Step{Kind: routine.Jump, Clip: "jump", On: routine.Wall, X: expr("window.left"), Y: expr("window.bottom - 20")}
	return testSet(jump, moveStep(routine.Wall, "", "window.top + 64"), routine.Step{Kind: routine.Offset, Y: expr("-64")},
		sitStep(routine.Floor, "1"), sitStep(routine.Floor, "5"))
}

func TestItJumpsToAWindowAndClimbsOntoIt(t *testing.T) {
	s := newStage(t, climbOntoTheWindow()).start()
	s.setWindows(terrain.Window{ID: 7, Frame: stageWindow.Frame}) // the routine keeps its window without the focus
	s.finish().wantContact(1312, 300, terrain.HoldWindowTop)      // a body keeps 12 px from the end

	// A tile's outer side has no room for it.
	s = newStageAt(t, climbOntoTheWindow(), image.Pt(1500, 800), terrain.HoldFloor)
	s.setWindows(terrain.Window{ID: 8, Frame: image.Rect(1010, 40, 1990, 790), Focused: true})
	if err := s.Execute(Command{Verb: Play, Name: "test"}); err == nil || s.running() {
		t.Errorf("it jumps to where it cannot hold: %+v", s.Status())
	}
}

func TestItAsksWhereAFloatingWindowIsBeforeItJumps(t *testing.T) {
	s, window := newStage(t, climbOntoTheWindow()), stageWindow
	window.Floating = true
	s.setWindows(window)
	before := s.picture()
	if now := s.start().picture(); !s.desk.Needs().Airborne || now.Clip != before.Clip || now.Feet != before.Feet {
		t.Fatalf("it does not wait to be told: %+v", s.Status())
	}
	s.desk.pass(20 * ms)
	window.Frame = window.Frame.Add(image.Pt(150, 50))
	s.setWindows(window)
	s.finish().wantContact(1462, 350, terrain.HoldWindowTop)
}

func TestATurnBeforeALookCounts(t *testing.T) {
	s, window := newStage(t, testSet(routine.Step{Kind: routine.Turn}, moveStep(routine.Floor, "facing_right ? window.left : 0", ""))), stageWindow
	window.Floating = true
	s.setWindows(window)
	s.start().finish().wantContact(1300, 800, terrain.HoldFloor)
}

func TestItRidesAWindowAndFallsWhenThatCloses(t *testing.T) {
	s := newStageAt(t, testSet(sitStep(routine.Floor, "60")), image.Pt(1400, 300), terrain.HoldWindowTop).start()
	// It goes along with a window that moves, and stays where it is on one that is resized.
	for _, frame := range []image.Rectangle{image.Rect(1320, 340, 1720, 640), image.Rect(1350, 340, 1720, 640)} {
		s.desk.smoothly(func() { s.setWindows(terrain.Window{ID: 7, Frame: frame, Focused: true}) })
		for s.picture().Gliding {
			s.wake()
		}
		s.wantContact(1420, 340, terrain.HoldWindowTop)
	}
	s.desk.smoothly(func() { s.setWindows() })
	s.finish().wantContact(1420, 800, terrain.HoldFloor)
}

func TestThrownAtAWallItHoldsOn(t *testing.T) {
	set := testSet(routine.Step{Kind: routine.Fall, Clip: ClipFall, X: expr("pointer.dx"), Y: expr("pointer.dy")}, sitStep(routine.Wall, "1"))
	set.Thrown = "test"
	s := newStage(t, set)
	s.throw(image.Pt(1710, 330), image.Pt(9, -3))
	s.finish()
	if f := s.Figure(); f.Contact().X != 2000 || f.Edge.Hold() != terrain.HoldRight || f.FacesLeft || s.last.Clip != "sit" || s.leap > 25 {
		t.Errorf("%+v after a leap of %v", s.Status(), s.leap)
	}
}

func TestChaserStopsShortOfThePointer(t *testing.T) {
	chase := moveStep(routine.Floor, "pointer.x", "")
	chase.Follow = true
	s := newStage(t, testSet(chase))
	s.desk.Cursor(image.Pt(1600, 700))
	s.start().wake()
	s.desk.Cursor(image.Pt(1900, 700))
	s.finish().wantContact(1780, 800, terrain.HoldFloor)

	s = newStage(t, testSet(moveStep(routine.Air, "pointer.x", "pointer.y")))
	s.choose(func(c *Choices) { c.Gravity = false })
	s.desk.Cursor(image.Pt(1500, 400))
	s.start().finish().wantContact(1500-72, 400+96, terrain.HoldNothing)
}

func TestDriftTurnsBackAtTheScreensSide(t *testing.T) {
	set := testSet(routine.Step{Kind: routine.Stay, Clip: ClipWalk, For: expr("4")})
	set.Velocity = map[string][]terrain.Vec{ClipWalk: {{X: 100}}}
	if s := newStage(t, set).start().finish(); s.Figure().FacesLeft || s.feet().X < 1200 {
		t.Errorf("%+v", s.Status())
	}
}

func TestInMidAirADriftTurnsBackAtASideBar(t *testing.T) {
	set := testSet(routine.Step{Kind: routine.Stay, Clip: ClipWalk, For: expr("2")})
	set.Velocity = map[string][]terrain.Vec{ClipWalk: {{X: 100, Y: -50}}}
	s := newStage(t, set)
	s.desk.SetLayout(terrain.Layout{WorkAreas: map[string]image.Rectangle{stageScreen.Name: image.Rect(1100, 0, 2000, 800)}})
	for s.start(); s.running(); s.wake() {
		if s.feet().X < 1130 {
			t.Fatalf("it is in the bar: %+v", s.Status())
		}
	}
	if s.Figure().FacesLeft {
		t.Errorf("it has not turned: %+v", s.Status())
	}
}

func TestADriftLeavesTheFloorOnlyIfItsStepNeedsNone(t *testing.T) {
	for on, want := range map[routine.Side]int{routine.Air: 700, routine.Floor: 800} {
		set := testSet(routine.Step{Kind: routine.Stay, Clip: ClipWalk, On: on, For: expr("1")})
		set.Velocity = map[string][]terrain.Vec{ClipWalk: {{Y: -100}}}
		newStage(t, set).start().finish().wantAt(1200, want)
	}
}

func TestRequestOnAWallComesDownFirst(t *testing.T) {
	s := newStageAt(t, testSet(sitStep(routine.Floor, "1")), image.Pt(1030, 400), terrain.HoldLeft).start().finish()
	s.wantContact(1030, 800, terrain.HoldFloor)
	if s.last.Clip != "sit" {
		t.Errorf("it ends with %s", s.last.Clip)
	}
}

func TestWithNothingToDoOnAWindowItComesDown(t *testing.T) {
	set := testSet(sitStep(routine.Floor, "1"))
	set.Routines[0].Weight = 0
	newStageAt(t, set, image.Pt(1500, 300), terrain.HoldWindowTop).draw().finish().wantContact(1500, 800, terrain.HoldFloor)
}

func TestARoutineLendsNoGripToAnOrderOrAHome(t *testing.T) {
	kind := withRoutines(blob, testSet(routine.Step{Kind: routine.Stay, Clip: ClipIdle, For: expr("60")}))
	d, p := with(t, kind)
	p.choose(func(c *Choices) { c.Home.Name = place.RightSide })
	d.pass(time.Second)
	p.play("test")
	if err := p.Execute(Command{Verb: Go, Name: GoLeft}); err == nil {
		t.Error("it sets out for a wall that it cannot climb")
	}
	d.SetLayout(terrain.Layout{})
	p.wantOn("floor")
}

func TestARoutineThatMustEndWaitsOnlySoLongToComeDown(t *testing.T) {
	s := newStage(t, testSet(routine.Step{Kind: routine.Jump, Clip: "jump", X: expr("x + 700"), Speed: expr("50")})).start()
	s.play(ClipIdle)
	if s.finish().took() != 1500*ms {
		t.Errorf("it went on for %v", s.took())
	}
}

func TestOneWithoutTheArtFallsFromAWallWhenItsRoutineEnds(t *testing.T) {
	hold := routine.Step{Kind: routine.Stay, Clip: ClipIdle, On: routine.Wall, For: expr("1")}
	d, p := with(t, withRoutines(blob, testSet(routine.Step{Kind: routine.Jump, Clip: ClipIdle, On: routine.Wall, X: expr("area.right"), Y: expr("100")}, hold)))
	p.play("test")
	p.until(graph.Idle)
	p.wantOn("wall")
	d.pass(5 * time.Second)
	p.wantOn("floor")
}

func TestASleeperPlaysARoutineOnRequestAndSleepsOn(t *testing.T) {
	s := newStage(t, testSet(sitStep(routine.Floor, "5")))
	s.do(ActSleep)
	s.until(graph.Sleeping)
	s.play("test")
	s.untilRoutine("Test", time.Second)
	s.desk.pass(4 * time.Second)
	if !s.running() {
		t.Errorf("it has stopped: %+v", s.Status())
	}
	s.until(graph.Sleeping)
}

func TestAStepKeepsItsFrameWhenItsGoalChanges(t *testing.T) {
	chase := moveStep(routine.Floor, "pointer.x", "")
	chase.Follow = true
	s := newStage(t, testSet(chase))
	s.desk.Cursor(image.Pt(1600, 100))
	s.start().desk.pass(500 * ms)
	s.desk.Cursor(image.Pt(1900, 100))
	if cell := s.picture().Cell; cell != 2 {
		t.Errorf("it shows cell %d", cell)
	}
}

func TestAFallKeepsItsSpeedWhenItsClipChanges(t *testing.T) {
	fall := routine.Step{Kind: routine.Fall, Clip: ClipFall, Y: expr("-900")}
	plain := newStage(t, testSet(fall)).start().finish()
	fall.Instead = []routine.Variant{{Clip: "spin", If: expr("velocity.y > 0")}}
	if s := newStage(t, testSet(fall)).start().finish(); s.last.Clip != "spin" || s.took() != plain.took() {
		t.Errorf("it ends with %s after %v, want %v", s.last.Clip, s.took(), plain.took())
	}
}

func TestTurningClipPlaysOnlyToTurnRound(t *testing.T) {
	for x, want := range map[string]string{"x + 50": "spin", "x - 50": ClipWalk} {
		step := moveStep(routine.Floor, x, "")
		step.Turning = "spin"
		if got := newStage(t, testSet(step)).start().picture().Clip; got != want {
			t.Errorf("to %s it begins with %s", x, got)
		}
	}
}

func TestHotspotMirrors(t *testing.T) {
	for at, want := range map[image.Point]bool{{-10, -30}: true, {10, -30}: false} {
		set := testSet(sitStep(routine.Floor, "60"))
		set.Hotspots = []routine.Hotspot{{Clip: "sit", Min: terrain.Vec{Y: -40}, Max: terrain.Vec{X: 20, Y: -20}, Routine: "purr"}}
		set.Routines = append(set.Routines, &routine.Routine{Name: "Purr", Steps: []routine.Step{sitStep(routine.Floor, "5")}})
		s := newStage(t, set).start()
		s.desk.Press(s.id, s.feet().Add(at), false)
		s.desk.Release()
		s.desk.pass(time.Second)
		if got := s.Status().Routine == "Purr"; got != want {
			t.Errorf("at %v: %v", at, got)
		}
	}
}

func TestRunningAllocatesNothing(t *testing.T) {
	chase := moveStep(routine.Floor, "pointer.x + once(random() * 9) + 400", "")
	chase.Follow, chase.While, chase.Instead = true, expr("on.floor"), []routine.Variant{{Clip: "march", If: expr("target.x < x")}}
	s := newStage(t, testSet(chase, routine.Step{Kind: routine.Fall, Clip: ClipFall, X: expr("-700"), Y: expr("-500")}, sitStep(routine.Air, "1")))
	s.desk.Cursor(image.Pt(1100, 100))
	s.draw()
	round := func() {
		for _, state := range []graph.State{graph.Falling, graph.Idle, graph.Walking} {
			for s.Status().State != state {
				s.wake()
			}
		}
	}
	if n := testing.AllocsPerRun(5, round); n != 0 || s.wakes < 100 {
		t.Errorf("%v allocations, in %d wake-ups", n, s.wakes)
	}
}

func TestRandomRoutinesStayOnScreenAndEnd(t *testing.T) {
	for seed := range uint64(150) {
		s := newStage(t, routinetest.Random(seed, []string{ClipFall, "sit", ClipWalk, "march", "nap"}))
		s.choose(func(c *Choices) { c.Gravity = seed%3 != 0 })
		if seed%2 == 0 {
			s.desk.Cursor(image.Pt(1900, 100))
		}
		wake := func() {
			s.wake()
			if middle := s.picture().Feet.Sub(image.Pt(0, 50)); !middle.In(stageScreen.Bounds) {
				t.Fatalf("seed %d: it is at %v", seed, middle)
			}
		}
		// Those that it draws follow each other without a break, so only one that is asked for shows its end.
		for n := 0; n < routinetest.Count && s.wakes < 1000; n++ {
			err := s.Execute(Command{Verb: Play, Name: routinetest.Name(n)})
			for s.began = s.desk.now; err == nil && s.running() && s.wakes < 1000; wake() {
				if s.took() > 21*time.Minute {
					t.Fatalf("seed %d: it goes on after %v", seed, s.took())
				}
			}
		}
		s.desk.Configure(lively)
		for s.wakes = 0; s.wakes < 1000; {
			wake()
		}
	}
}
