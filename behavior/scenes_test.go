package behavior_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/routine/routinetest"
	. "mochi/behavior/species"
	"mochi/behavior/work"
)

// awaitRoutine gives the name of the next routine, or "" if none starts within the time.
func (p *pet) awaitRoutine(within time.Duration) string {
	for end := p.desk.now + within; p.Status().Routine == "" && p.desk.now < end; {
		p.desk.pass(p.desk.next(end) - p.desk.now)
	}
	return p.Status().Routine
}

// inAScene gives Mochi as a scene has just come by itself.
func inAScene(t *testing.T, before func(*desk)) (*desk, *pet) {
	d := newDesk(t, mannerly, 1)
	p := d.summon(mochi, Memory{})
	before(d)
	if p.awaitRoutine(2*time.Hour) == "" {
		t.Fatal("no scene came")
	}
	return d, p
}

func (p *pet) wantScenesSeen(count int) {
	p.desk.t.Helper()
	if diary := p.Memory().Diary; len(diary.Scenes) != count || len(diary.Ran) != count {
		p.desk.t.Fatalf("the diary is %+v, want %d scenes", diary, count)
	}
}

func TestASceneIsABreakInLongBusyWork(t *testing.T) {
	d, p := inAScene(t, func(d *desk) {
		d.pass(9 * time.Minute)
		d.tell(work.News{Key: "build", Status: work.Busy})
	})
	revision := d.Revision()
	d.pass(20 * time.Second)
	p.want(graph.Working, ClipWork)
	p.wantScenesSeen(1)
	if d.Revision() == revision {
		t.Error("the diary is not saved")
	}
}

func TestShortBusyWorkHasNoScene(t *testing.T) {
	d := newDesk(t, mannerly, 1)
	p := d.summon(mochi, Memory{})
	for range 100 {
		d.tell(work.News{Key: "build", Status: work.Busy})
		if scene := p.awaitRoutine(time.Minute); scene != "" {
			t.Fatalf("%s came", scene)
		}
		d.tell(work.News{Key: "build", Status: work.Waiting})
		d.pass(3 * time.Second)
	}
}

func TestASceneThatIsCutShortIsNotSpent(t *testing.T) {
	for name, cut := range map[string]func(*desk, *pet){
		"a click": func(_ *desk, p *pet) { p.click() },
		"a drag":  func(_ *desk, p *pet) { p.dropAt(900, 1080) },
		"a result": func(d *desk, _ *pet) {
			d.tell(work.News{Key: "build", Status: work.Done})
		},
		"hiding": func(d *desk, _ *pet) { d.SetHidden(true); d.SetHidden(false) },
	} {
		t.Run(name, func(t *testing.T) {
			d, p := inAScene(t, func(*desk) {})
			d.pass(2 * time.Second)
			cut(d, p)
			d.Leave()
			d.pass(time.Minute)
			p.wantScenesSeen(0)
			if p.awaitRoutine(5*time.Minute) != "" || p.awaitRoutine(time.Hour) == "" {
				t.Error("a scene must come again, though not at once")
			}
		})
	}
}

func TestAWaitHurriesASceneToItsEnd(t *testing.T) {
	d, p := inAScene(t, func(*desk) {})
	d.pass(2 * time.Second)
	scene, last := p.view(), p.view()
	d.tell(work.News{Key: "agent", Status: work.Waiting})
	for end := d.now + 4*time.Second; d.now < end && p.view().Clip == scene.Clip; d.pass(ms) {
		last = p.view()
	}
	p.want(graph.Waiting, ClipWait)
	clip := mochi.Clips[scene.Clip]
	if _, end := clip.Shown(); last.Cell != clip.Frames[end].Cell {
		t.Errorf("%s ended at cell %d, with its prop still out", scene.Clip, last.Cell)
	}
}

func TestNoSceneComesUnwatched(t *testing.T) {
	for name, how := range map[string]func(*desk){
		"away":          func(d *desk) { d.SetAway(true) },
		"a long pause":  func(d *desk) { d.SetActivity(mind.Paused) },
		"hidden":        func(d *desk) { d.SetHidden(true) },
		"a dark screen": func(d *desk) { d.SetUnseen(screen.Name, true) },
		"ambient off":   func(d *desk) { d.Configure(quiet) },
	} {
		d := newDesk(t, mannerly, 1)
		p := d.summon(mochi, Memory{})
		how(d)
		if scene := p.awaitRoutine(3 * time.Hour); scene != "" {
			t.Errorf("%s: %s came", name, scene)
		}
	}
}

func TestCompanionsShareTheGapBetweenScenes(t *testing.T) {
	d := newDesk(t, mannerly, 1)
	pets := []*pet{d.summon(mochi, Memory{}), d.summon(ember, Memory{}), d.befriend(mochi)}
	d.pass(3 * time.Hour) // the date stands still
	if mine, other := pets[2].Memory().Diary.Scenes, pets[1].Memory().Diary.Scenes; len(mine)+len(other) != 1 {
		t.Errorf("Mochi had %v, and Ember %v", mine, other)
	}
}

func TestScenesChangeNoOtherHabitAndCostNoWakeUp(t *testing.T) {
	for _, ambient := range []mind.Ambient{mind.Calm, mind.Lively} {
		live := func(kind Species) (changes []Status, wakeUps int) {
			d := newDesk(t, mind.Settings{Ambient: ambient, Manners: true}, 1)
			d.SetLayout(tiles(topLeft))
			justNow := d.day.Add(time.Duration(d.hour) * time.Hour).Unix()
			p := d.summon(&kind, Memory{Diary: routine.Diary{Scenes: []int64{justNow}}})
			if kind.Routines != nil && len(p.Memory().Diary.Scenes) != 1 {
				t.Fatal("the diary was not taken up")
			}
			d.turned = func() { wakeUps++ }
			d.pass(time.Hour)
			d.SetActivity(mind.Paused)
			d.pass(time.Hour)
			return d.changes, wakeUps
		}
		plain := *mochi
		plain.Routines = nil
		want, wantWakeUps := live(plain)
		if got, wakeUps := live(*mochi); !slices.Equal(got, want) || wakeUps != wantWakeUps {
			t.Errorf("%s: %d changes and %d wake-ups with scenes, %d and %d without", ambient, len(got), wakeUps, len(want), wantWakeUps)
		}
	}
}

func TestEverySceneCanBeAskedForFromAnyHome(t *testing.T) {
	homes := place.HomeNames()
	for kind, least := range map[*Species]int{mochi: 8, ember: 4} {
		scenes := slices.DeleteFunc(slices.Clone(kind.Routines.Routines), func(r *routine.Routine) bool { return r.ForTwo })
		if listed := kind.Routines.Visible(); len(listed) > 0 || len(scenes) < least {
			t.Errorf("%s has %d scenes, and the menu lists %v", kind.ID, len(scenes), listed)
		}
		for i, scene := range scenes {
			d := newDesk(t, unprompted, 1)
			d.SetLayout(maximised.layout)
			d.Summon(kind.ID, kind, Choices{Size: DefaultSize, Gravity: kind.Gravity, Home: place.Home{Name: homes[len(homes)-1-i%len(homes)]}}, Memory{})
			p := &pet{Companion: d.Companion(kind.ID), desk: d, id: kind.ID}
			d.pass(5 * time.Second)
			p.run(Command{Verb: Play, Name: strings.ToUpper(scene.Name)})
			got := p.awaitRoutine(2 * time.Minute)
			began := d.now
			for p.Status().Routine != "" {
				d.pass(lowFrame)
			}
			if lasted, length := d.now-began, kind.Clips["scene_"+scene.Name].Length(); got != scene.Name || lasted < max(length-100*ms, 5*time.Second) || lasted > 20*time.Second {
				t.Errorf("%s: %q lasted %v of %v", scene.Name, got, lasted, length)
			}
			p.wantScenesSeen(0)
		}
	}
}

// sitter has one routine, which is no scene.
func sitter(r routine.Routine) *Species {
	r.Name, r.Weight, r.Steps = "Sit", 1, []routine.Step{{Kind: routine.Stay, Clip: ClipIdle, For: routinetest.Expr("3")}}
	return withRoutines(blob, &routine.Set{Routines: []*routine.Routine{&r}})
}

// runsAt starts Mochi at that date, and reports whether a routine comes. It updates the memory.
func runsAt(t *testing.T, kind *Species, date time.Time, memory *Memory) bool {
	d := newDesk(t, calm, 1)
	d.day, d.hour = date, 0
	p := d.summon(kind, *memory)
	runs := p.awaitRoutine(time.Minute) != ""
	*memory = p.Memory()
	return runs
}

func TestAGapOutlastsARestartAndAWrongClock(t *testing.T) {
	kind, start := sitter(routine.Routine{Gap: 5 * time.Hour}), time.Date(2027, time.March, 1, 0, 0, 0, 0, time.UTC)
	var memory Memory
	for _, run := range []struct {
		hour int
		want bool
	}{{0, true}, {0, false}, {4, false}, {5, true}, {9, false}, {99_999, true}, {10, true}, {11, false}} {
		if got := runsAt(t, kind, start.Add(time.Duration(run.hour)*time.Hour), &memory); got != run.want {
			t.Errorf("at hour %d it runs: %v", run.hour, got)
		}
	}
}

func TestExpressionsReadTheLocalCalendar(t *testing.T) {
	zone := time.FixedZone("east", 10*60*60)
	met := time.Date(2027, time.February, 27, 23, 0, 0, 0, zone)
	for hours, condition := range map[time.Duration]string{
		0:   "days == 0 and weekday == 6 and month == 2 and hour == 23",
		1:   "days == 1 and weekday == 7 and hour == 0",
		25:  "days == 2 and weekday == 1 and month == 3",
		-99: "days == 0",
	} {
		for text, want := range map[string]bool{condition: true, "not (" + condition + ")": false} {
			memory := Memory{Diary: routine.Diary{Met: met.Unix()}}
			if runsAt(t, sitter(routine.Routine{If: routinetest.Expr(text)}), met.Add(hours*time.Hour), &memory) != want {
				t.Errorf("after %d hours, %q is not %v", hours, text, want)
			}
		}
	}
}

func TestOverTheOnlyWindowAScenePlaysSmall(t *testing.T) {
	d, p := inAScene(t, func(d *desk) { d.SetLayout(maximised.layout) })
	d.pass(time.Second)
	for p.Status().Routine != "" {
		if view := p.view(); !p.Status().Tucked || !strings.HasPrefix(view.Clip, "scene_") || view.Size >= DefaultSize {
			t.Fatalf("it shows %+v", view)
		}
		d.pass(100 * ms)
	}
	d.pass(2 * time.Second)
	p.wantScenesSeen(1)
	p.wantTucked(true)
}
