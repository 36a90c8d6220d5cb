package behavior_test

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	. "mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/routine"
	"mochi/behavior/routine/routinetest"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

var lively = mind.Settings{Ambient: mind.Lively, HideOnFullscreen: true}

// withRoutines gives a copy of a species that has those routines.
func withRoutines(base *Species, set *routine.Set) *Species {
	kind := *base
	set.Link()
	kind.ID, kind.Routines = "acrobat", set
	return &kind
}

// sureRoutine is among the random ones, and can begin anywhere.
const sureRoutine = "Sure"

func withRandomRoutines(t *rapid.T) *Species {
	base := rapid.SampledFrom([]*Species{ember, mochi, blob}).Draw(t, "base")
	clips := slices.DeleteFunc([]string{ClipFall, ClipIdle, ClipWalk, ClipClimb, ClipHang, ClipStroke}, func(clip string) bool { return !base.Has(clip) })
	set := routinetest.Random(rapid.Uint64().Draw(t, "routines"), clips)
	set.Routines = append(set.Routines, &routine.Routine{Name: sureRoutine, Steps: []routine.Step{{Kind: routine.Stay, Clip: ClipIdle, For: routinetest.Expr("3")}}})
	return withRoutines(base, set)
}

// acrobat is Ember, with a single picture to sit in and a life of its own.
func acrobat() *Species {
	type steps = []routine.Step
	expr, base := routinetest.Expr, *ember
	base.Clips = map[string]*Clip{"sit": {Name: "sit", Frames: []Frame{{Hold: time.Second}}}}
	for name, clip := range ember.Clips {
		base.Clips[name] = clip
	}
	sit := routine.Step{Kind: routine.Stay, Clip: "sit", On: routine.Floor, For: expr("30")}
	fall := steps{
		{Kind: routine.Fall, Clip: ClipFall, X: expr("pointer.dx"), Y: expr("pointer.dy")},
		{Kind: routine.Stay, Clip: ClipCling, On: routine.Wall, If: expr("!on.floor && (on.left || on.right)"), For: expr("5")},
	}
	return withRoutines(&base, &routine.Set{
		Fall: "Tumble", Thrown: "Tumble",
		Hotspots: []routine.Hotspot{{Clip: "sit", Min: terrain.Vec{X: -9, Y: -60}, Max: terrain.Vec{X: 9, Y: -30}, Routine: "Purr"}},
		Routines: []*routine.Routine{
			{Name: "Rest", Weight: 1, If: expr("on.floor"), Steps: steps{sit}},
			{Name: "Patrol", Weight: 1, If: expr("on.floor"), Steps: steps{{Kind: routine.Move, Clip: ClipWalk, On: routine.Floor, X: expr("random() * area.width")}}},
			{Name: "Split", Weight: 1, Steps: steps{{Kind: routine.Multiply, Routine: "Purr", X: expr("-90")}, sit}},
			{Name: "Purr", Steps: steps{{Kind: routine.Play, Clip: ClipStroke}}},
			{Name: "Hold on", Steps: steps{{Kind: routine.Stay, Clip: ClipCling, On: routine.Wall, For: expr("5")}}},
			{Name: "Chase", Steps: steps{{Kind: routine.Move, Clip: ClipWalk, On: routine.Floor, X: expr("pointer.x"), Follow: true}}},
			{Name: "Spin", Steps: steps{sit, {Kind: routine.Sequence, Loop: true, Steps: steps{{Kind: routine.Turn}}}}},
			{Name: "Tumble", Hidden: true, Steps: fall},
		},
	})
}

func (p *pet) play(name string) {
	p.desk.t.Helper()
	p.run(Command{Verb: Play, Name: name})
}

func (p *pet) untilRoutine(name string, within time.Duration) {
	p.desk.t.Helper()
	for limit := p.desk.now + within; p.Status().Routine != name; p.desk.pass(10 * ms) {
		if p.desk.now > limit {
			p.desk.t.Fatalf("no routine %q within %v: %+v", name, within, p.Status())
		}
	}
}

func (d *desk) routinesRun() (names []string) {
	for _, change := range d.changes {
		if change.Routine != "" {
			names = append(names, change.Routine)
		}
	}
	d.changes = nil
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func TestSettingsDecideWhichRoutinesRun(t *testing.T) {
	for name, test := range map[string]struct {
		settings mind.Settings
		stayPut  bool
		want     []string
	}{
		"lively":         {lively, false, []string{"Patrol", "Rest"}},
		"stay put":       {lively, true, []string{"Rest"}},
		"reduced motion": {mind.Settings{Ambient: mind.Lively, ReducedMotion: true}, false, []string{"Rest"}},
		"calm":           {calm, false, []string{"Rest"}}, // without IPC or a pause there is no outing
		"off":            {quiet, false, nil},
	} {
		d := newDesk(t, test.settings, 1)
		d.summon(acrobat(), Memory{}).choose(func(c *Choices) { c.StayPut = test.stayPut })
		d.pass(10 * time.Minute)
		if got := d.routinesRun(); !slices.Equal(got, test.want) {
			t.Errorf("%s: ran %q, want %q", name, got, test.want)
		}
	}
}

func TestAtCalmRoutinesTravelOnAnOutingAndComeHome(t *testing.T) {
	d := newDesk(t, calm, 1)
	d.SetLayout(tiles(0))
	p := d.summon(acrobat(), Memory{})
	home := p.feet()
	p.untilRoutine("Patrol", time.Hour)
	for out := true; out; out, _ = p.OnOuting() {
		d.pass(time.Second)
	}
	p.wantAt(home.X, home.Y)
}

func TestAtCalmManyPausesDoNotKeepItRoaming(t *testing.T) {
	d := newDesk(t, calm, 1)
	d.SetLayout(tiles(0))
	p := d.summon(acrobat(), Memory{})
	out := 0
	for second := range 3600 {
		d.SetActivity(mind.Paused)
		if second%90 == 0 {
			d.SetActivity(mind.Active)
		}
		d.pass(time.Second)
		if onOuting, _ := p.OnOuting(); onOuting {
			out++
		}
	}
	if out == 0 || out > 3600*3/10 {
		t.Errorf("it was out for %d seconds of an hour", out)
	}
}

func TestAHeldPoseNeedsNoWakeUp(t *testing.T) {
	d, p := with(t, acrobat())
	p.play("REST")
	d.pass(11 * time.Second)
	if due, _ := d.Deadline(); due-d.now != 19*time.Second || p.Status().Routine != "Rest" || p.Status().State != graph.Idle {
		t.Errorf("%+v wakes in %v", p.Status(), due-d.now)
	}
	p.untilRoutine("", 20*time.Second)
}

func TestWhatEndsARoutine(t *testing.T) {
	for name, test := range map[string]struct {
		do   func(*desk, *pet)
		want graph.State
	}{
		"a click": {func(_ *desk, p *pet) { p.click() }, ""},
		"a drag":  {func(_ *desk, p *pet) { p.carry(500, 900) }, graph.Held},
		"sleep":   {func(_ *desk, p *pet) { p.do(ActSleep) }, graph.FallingAsleep},
		"work":    {func(d *desk, _ *pet) { d.tell(work.News{Key: "a", Status: work.Busy}); d.pass(3 * time.Second) }, graph.Working},
		"off":     {func(d *desk, _ *pet) { d.Configure(quiet) }, graph.Idle},
		"hiding":  {func(d *desk, _ *pet) { d.SetHidden(true) }, graph.Idle},
	} {
		for _, running := range []string{"Rest", "Patrol"} {
			d := newDesk(t, lively, 1)
			p := d.summon(acrobat(), Memory{})
			p.untilRoutine(running, time.Hour)
			test.do(d, p)
			if s := p.Status(); s.Routine != "" || test.want != "" && s.State != test.want {
				t.Errorf("%s, in %s: %+v", name, running, s)
			}
		}
	}
}

func TestThrownAtAWallItsRoutineHoldsOn(t *testing.T) {
	d, p := with(t, acrobat())
	p.throw(image.Pt(1500, 700), image.Pt(25, -8))
	if s := p.Status(); s.Routine != "Tumble" || s.State != graph.Falling {
		t.Fatalf("let go, it is %+v", s)
	}
	d.pass(10 * time.Second)
	if s := p.Status(); s.On != "wall" || s.Routine != "" || p.Memory().Home.Hold != terrain.HoldRight {
		t.Errorf("it ends as %+v", s)
	}
	p.play("rest") // it comes down first
	p.untilRoutine("Rest", 10*time.Second)
}

func TestScriptsHearOfAThrowThatEndsAtOnce(t *testing.T) {
	kind := acrobat()
	kind.Routines.Find("Tumble").Steps = []routine.Step{{Kind: routine.Stay, Clip: ClipIdle, For: routinetest.Expr("5")}}
	d, p := with(t, withRoutines(kind, kind.Routines))
	d.SetUnseen(screen.Name, true) // which ends any routine
	p.throw(image.Pt(900, 1080), image.Pt(30, 0))
	if told, is := d.changes[len(d.changes)-1], p.Status(); told.State != is.State || is.State != graph.Idle {
		t.Errorf("it is %+v, and scripts last heard %s", is, told.State)
	}
}

func TestAPressCatchesARoutineInTheAir(t *testing.T) {
	d, p := with(t, acrobat())
	p.throw(image.Pt(900, 700), image.Pt(0, -10))
	d.pass(100 * ms)
	d.smoothly(func() { d.Press(p.id, p.belly(), false) })
	p.want(graph.Pickup, ClipPickup)
}

func TestARoutineThatIsAskedForGoesToItsEdgeOrSaysWhyNot(t *testing.T) {
	d, p := with(t, acrobat())
	if err := p.Execute(Command{Verb: Play, Name: "chase"}); err == nil || !strings.Contains(err.Error(), "pointer") || !d.Needs().Cursor {
		t.Errorf("without a pointer: %v", err)
	}
	d.Cursor(image.Pt(1000, 100))
	p.play("chase")
	p.untilRoutine("", time.Minute)
	p.wantAt(1120, 1080)
	p.play("hold ON")
	p.untilRoutine("Hold on", time.Minute)
	if p.Status().On != "wall" {
		t.Errorf("it holds on as %+v", p.Status())
	}
}

func TestAClickOnAHotspotStartsItsRoutine(t *testing.T) {
	d, p := with(t, acrobat())
	p.play("Rest")
	d.changes = nil
	d.Press(p.id, p.feet().Sub(image.Pt(0, 40*DefaultSize/ember.Canvas.Y)), false)
	d.Release()
	p.untilRoutine("Purr", 300*ms)
	d.wantClips(ClipStroke)
}

func TestTheyMultiplyOnlyUpToTheChoice(t *testing.T) {
	d, kind := newDesk(t, lively, 1), acrobat()
	choices := Choices{Size: DefaultSize, Gravity: true, Multiply: 2}
	d.Summon("a", kind, choices, Memory{})
	for range 1800 {
		d.pass(time.Second)
		for _, memory := range d.births {
			id := strings.Repeat("b", len(d.Out()))
			d.Summon(id, kind, choices, memory)
			(&pet{d.Companion(id), d, id}).untilRoutine("Purr", 2*time.Second)
		}
		d.births = nil
	}
	if out := d.Out(); len(out) != 3 {
		t.Errorf("out: %q", out)
	}
}

func TestARoutineThatFailsIsDroppedWithOneWarning(t *testing.T) {
	d, p := with(t, acrobat())
	p.play("Spin")
	p.untilRoutine("", time.Minute)
	if err := p.Execute(Command{Verb: Play, Name: "Spin"}); err == nil || len(d.warnings) != 1 {
		t.Errorf("asked again: %v, after the warnings %v", err, d.warnings)
	}
	p.answersAClickAndADrag()
}

func TestRoutinesAllocateNothing(t *testing.T) {
	d := newDesk(t, lively, 1)
	p := d.summon(acrobat(), Memory{})
	p.untilRoutine("Patrol", time.Hour)
	views := d.Views(nil)
	if n := testing.AllocsPerRun(10, func() { d.pass(50 * ms); views = d.Views(views[:0]) }); n != 0 || p.Status().State != graph.Walking {
		t.Errorf("%v allocations as %+v", n, p.Status())
	}
}

// withOnly gives the acrobat with these routines in place of its own.
func withOnly(routines ...*routine.Routine) *Species {
	return withRoutines(acrobat(), &routine.Set{Routines: routines})
}

func TestARoutineThatWasAskedForHasTenSecondsBeforeWork(t *testing.T) {
	d, p := with(t, acrobat())
	p.play("Rest")
	d.tell(work.News{Key: "a", Status: work.Busy})
	d.pass(9 * time.Second)
	if p.Status().Routine != "Rest" {
		t.Errorf("within them it is %+v", p.Status())
	}
	d.pass(2 * time.Second)
	p.want(graph.Working, ClipWork)
}

func TestACommandLetsARoutinesJumpFinish(t *testing.T) {
	expr := routinetest.Expr
	d, p := with(t, withOnly(&routine.Routine{Name: "Hop", Steps: []routine.Step{{Kind: routine.Jump, Clip: ClipFall, X: expr("x - 200"), Y: expr("y")}}}))
	p.play("Hop")
	d.pass(200 * ms)
	p.play(ClipDance)
	if s := p.Status(); s.Routine != "Hop" || s.State != graph.Jumping {
		t.Errorf("in mid-air it is %+v", s)
	}
	p.until(graph.Reacting)
	p.wantOn("floor")
}

func TestWhichRoutinesStartAtCalmAndInMidAir(t *testing.T) {
	expr := routinetest.Expr
	stay := func(on routine.Side) routine.Step {
		return routine.Step{Kind: routine.Stay, Clip: "sit", On: on, For: expr("3")}
	}
	pace := []routine.Step{{Kind: routine.Move, Clip: ClipWalk, On: routine.Floor, X: expr("random() * area.width")}}
	d := newDesk(t, calm, 1)
	d.summon(withOnly(&routine.Routine{Name: "Roam", Weight: 1, Steps: pace}, &routine.Routine{Name: "Pace", Weight: 1, AtCalm: true, Steps: pace}), Memory{})
	d.pass(10 * time.Minute)
	if got := d.routinesRun(); !slices.Equal(got, []string{"Pace"}) {
		t.Errorf("at calm it ran %q", got)
	}

	d = newDesk(t, quiet, 1)
	p := d.summon(withOnly(
		&routine.Routine{Name: "Hover", Weight: 1, Steps: []routine.Step{stay(routine.Air)}},
		&routine.Routine{Name: "Settle", Weight: 1, Steps: []routine.Step{stay(routine.Air), stay(routine.Floor)}}), Memory{})
	p.choose(func(c *Choices) { c.Gravity = false })
	p.putAt(900, 500)
	d.Configure(lively)
	d.pass(5 * time.Minute)
	if got := d.routinesRun(); !slices.Equal(got, []string{"Hover"}) {
		t.Errorf("in mid-air it ran %q", got)
	}
}

func TestARoutinesFallDoesNotStickToTheCeiling(t *testing.T) {
	d, p := with(t, acrobat())
	p.throw(image.Pt(900, 700), image.Pt(0, -35))
	top := p.Canvas().Dy()
	if !d.ever(time.Second, func() bool { return p.feet().Y <= top+10 }) {
		t.Fatalf("it never gets there: %+v", p.Status())
	}
	d.pass(300 * ms)
	if p.feet().Y < top+40 {
		t.Errorf("it is still up there: %+v", p.Status())
	}
}
