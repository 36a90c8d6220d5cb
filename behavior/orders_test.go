package behavior_test

import (
	"image"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

func TestTheUsersSleepSurvivesAFall(t *testing.T) {
	d, p := perched(t)
	p.do(ActSleep)
	p.until(graph.Sleeping)
	d.SetLayout(terrain.Layout{})
	p.want(graph.Falling, ClipFall)
	d.pass(time.Minute)
	p.want(graph.Sleeping, ClipSleep)
	p.wantOn("floor")
}

func TestAnOrderThatWouldComeToNothingIsRefused(t *testing.T) {
	d, p := with(t, acrobat())
	p.carry(500, 500)
	if err := p.Execute(Command{Verb: Do, Name: ActReset}); err == nil || !strings.Contains(err.Error(), "held") {
		t.Errorf("a reset in the hand: %v", err)
	}
	d.SetHidden(true)
	if err := p.Execute(Command{Verb: Play, Name: "Rest"}); err == nil || !strings.Contains(err.Error(), "hidden") {
		t.Errorf("a routine while hidden: %v", err)
	}
}

func TestItHasGoneWithinTwoSecondsFromAnyState(t *testing.T) {
	causes := map[string]func(*pet){
		"rest":     func(*pet) {},
		"a fall":   func(p *pet) { p.dropAt(500, 200) },
		"a throw":  func(p *pet) { p.throw(image.Pt(500, 900), image.Pt(5, -40)) },
		"a drag":   func(p *pet) { p.carry(500, 200) },
		"sleep":    func(p *pet) { p.do(ActSleep) },
		"an emote": func(p *pet) { p.run(Command{Verb: Play, Name: ClipDance}) },
		"a climb":  func(p *pet) { p.run(Command{Verb: Go, Name: GoRight}) },
		"work":     func(p *pet) { p.desk.tell(work.News{Status: work.Waiting}) },
		"a jump":   (*pet).doubleClick,
	}
	for _, name := range slices.Sorted(maps.Keys(causes)) {
		for after := time.Duration(0); after < 4*time.Second; after += 230 * ms {
			d, p := with(t, ember)
			causes[name](p)
			d.pass(after)
			p.Dismiss()
			d.pass(1750 * ms)
			if d.Has(p.id) || !slices.Contains(d.clips(), ClipGoodbye) {
				t.Errorf("%v into %s it is still there, or said no goodbye", after, name)
			}
		}
	}
}

func TestByThemselvesTheyRestSideBySide(t *testing.T) {
	d := newDesk(t, mind.Settings{Ambient: mind.Lively}, 1)
	first, second := d.summon(mochi, Memory{}), d.summon(ember, Memory{})
	second.putAt(1780, 600) // it falls onto the other
	inside, walks := time.Duration(0), 0
	for range 20_000 {
		d.pass(200 * ms)
		a, b := first.Status(), second.Status()
		if a.State == graph.Walking || b.State == graph.Walking {
			walks++
		}
		inside += 200 * ms
		if a.State == graph.Walking || b.State == graph.Walking || !first.Outline().Overlaps(second.Outline()) {
			inside = 0
		}
		d.changes = nil
		if inside > 2*time.Second {
			t.Fatalf("%+v is inside %+v", a, b)
		}
	}
	if walks == 0 {
		t.Fatal("they never moved")
	}
}

func TestAGrabbedSleeperHasAJoin(t *testing.T) {
	bare := *mochi
	bare.Clips = maps.Clone(mochi.Clips)
	delete(bare.Clips, ClipSleepPickup)
	for kind, want := range map[*Species][]string{mochi: {ClipSleepPickup}, ember: {ClipSleepPickup}, &bare: {ClipWake, ClipPickup}} {
		d, p := with(t, kind)
		p.do(ActSleep)
		p.until(graph.Sleeping)
		d.Press(p.id, p.belly(), false)
		d.Motion(p.id, p.belly().Sub(image.Pt(0, 30)))
		var poses []string
		for ; p.Status().State == graph.Pickup; d.pass(ms) {
			poses = append(poses, p.Status().Pose)
		}
		poses = slices.Compact(poses)
		if !slices.Equal(poses, want) {
			t.Errorf("%s shows %v, want %v", kind.ID, poses, want)
		}
	}
}

func TestAnOrderForAPlaceOutlastsTheEndOfAWalkOrAFall(t *testing.T) {
	for name, begin := range map[string]func(*pet){
		"a walk": func(p *pet) { p.do(ActWalk) },
		"a fall": func(p *pet) { p.dropAt(1500, 700) },
	} {
		d, p := with(t, ember)
		begin(p)
		d.pass(100 * ms)
		p.travel(GoRight)
		there := p.feet()
		d.SetLayout(terrain.Layout{FocusedOutput: screen.Name})
		d.pass(5 * time.Second)
		if p.feet() != there || p.Memory().Place.Hold != terrain.HoldRight {
			t.Errorf("sent to the wall in %s, it ends as %+v", name, p.Status())
		}

		d, p = with(t, ember)
		home := p.feet()
		begin(p)
		d.pass(100 * ms)
		d.MenuOpened(p.id)
		p.do(ActReset)
		d.pass(5 * time.Second)
		d.MenuClosed()
		d.pass(5 * time.Second)
		if p.feet() != home || p.Memory().Home != nil {
			t.Errorf("reset in %s, it ends as %+v", name, p.Status())
		}
	}
}

func TestAJourneyOutlastsTheWindowThatItIsOn(t *testing.T) {
	d, p := perched(t)
	p.run(Command{Verb: Go, Name: GoLeft})
	d.pass(300 * ms)
	d.SetLayout(terrain.Layout{})
	p.want(graph.Falling, ClipFall)
	d.pass(time.Minute)
	p.wantOn("wall")
}
