package behavior_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/routine"
	"mochi/behavior/routine/routinetest"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

// actsForTwo gives the last routine of each built-in act.
var actsForTwo = map[string]string{"nap_together": "nap_lean", "dance_together": "dance_duet", "chase": "chase_caught"}

// couple gives two who stand 300 px apart on the floor.
func couple(t *testing.T, settings mind.Settings, first, second *Species) (d *desk, host, guest *pet) {
	twin := *second
	twin.ID += ":2"
	d = newDesk(t, settings, 1)
	host, guest = d.summon(first, Memory{}), d.summon(&twin, Memory{})
	host.putAt(1000, 1080)
	guest.putAt(700, 1080)
	return d, host, guest
}

func (p *pet) wantNoRoutine() {
	p.desk.t.Helper()
	if s := p.Status(); s.Routine != "" {
		p.desk.t.Fatalf("it goes on: %+v", s)
	}
}

func TestAnyTwoDoEveryActAndGoHome(t *testing.T) {
	for act, last := range actsForTwo {
		for _, kinds := range [][2]*Species{{mochi, ember}, {ember, mochi}, {mochi, mochi}} {
			d, host, guest := couple(t, quiet, kinds[0], kinds[1])
			host.play(act)
			host.untilRoutine(last, time.Minute)
			if gap := host.feet().X - guest.feet().X; gap != 80 && gap != -80 {
				t.Errorf("%s: they are %d px apart", act, gap)
			}
			if a, b := host.Status(), guest.Status(); act != "chase" && (a.Pose != b.Pose+LeftSuffix || host.view().Cell != guest.view().Cell) {
				t.Errorf("%s: they do not face each other in step: %+v and %+v", act, a, b)
			}
			d.pass(time.Minute)
			host.wantAt(1000, 1080)
			guest.wantAt(700, 1080)
			guest.want(graph.Idle, ClipIdle)
		}
	}
}

func TestAGuestComesFromItsWallAndGoesBack(t *testing.T) {
	d, host, guest := couple(t, quiet, ember, mochi)
	guest.run(Command{Verb: Go, Name: GoLeft})
	d.pass(time.Minute)
	home := guest.feet()
	guest.play("nap_together") // it cannot offer that on a wall
	guest.untilRoutine("nap_lean", time.Minute)
	host.untilRoutine("nap_lean", 0)
	d.pass(2 * time.Minute)
	guest.wantAt(home.X, home.Y)
}

func TestWhateverInterruptsOneEndsBoth(t *testing.T) {
	for name, interrupt := range map[string]func(*pet){
		"a click":   (*pet).click,
		"a grab":    func(p *pet) { p.desk.Press(p.id, p.belly(), false); p.desk.Motion(p.id, image.Pt(300, 300)) },
		"a move":    func(p *pet) { p.run(Command{Verb: MoveTo, X: 200, Y: 200}) },
		"an emote":  func(p *pet) { p.play(ClipWave) },
		"sleep":     func(p *pet) { p.do(ActSleep) },
		"dismissal": (*pet).Dismiss,
		"a reload":  func(p *pet) { p.desk.Reload(p.view().Species) },
	} {
		for _, stage := range []string{"nap_join", "nap_lean"} {
			for which := range 2 {
				t.Run(name, func(t *testing.T) {
					d, host, guest := couple(t, quiet, mochi, ember)
					host.play("nap_together")
					guest.untilRoutine(stage, time.Minute)
					d.pass(3500 * ms)
					both := []*pet{host, guest}
					other := both[1-which]
					d.changes = nil
					interrupt(both[which])
					other.wantNoRoutine()
					if s := other.Status(); stage == "nap_lean" && s.Clip != "lean" {
						t.Errorf("it does not get up from the nap, but pops to %s", s.Clip)
					}
					d.pass(30 * time.Second)
					other.wantAt([]int{700, 1000}[which], 1080)
				})
			}
		}
	}
}

func TestOneCommandToBothIsOneAct(t *testing.T) {
	_, host, guest := couple(t, quiet, mochi, ember)
	host.play("chase")
	guest.play("chase")
	host.untilRoutine("chase_caught", time.Minute)
}

func TestAnActForTwoIsRefusedWithoutAPartner(t *testing.T) {
	d, p := with(t, mochi)
	refused := func() {
		t.Helper()
		if err := p.Execute(Command{Verb: Play, Name: "chase"}); err == nil || !strings.Contains(err.Error(), "needs a partner") {
			t.Fatal(err)
		}
	}
	refused()
	d.summon(blob, Memory{})
	refused()
	d.summon(ember, Memory{}).do(ActSleep)
	refused()
	if menu := mochi.Routines.Visible(); menu != nil {
		t.Errorf("the menu lists %v", menu)
	}
}

func TestWhatKeepsTwoFromActing(t *testing.T) {
	for name, test := range map[string]struct {
		settings mind.Settings
		before   func(*desk, *pet)
		acts     bool
	}{
		"nothing":        {calm, func(*desk, *pet) {}, true},
		"ambient off":    {quiet, func(*desk, *pet) {}, false},
		"reduced motion": {mind.Settings{Ambient: mind.Calm, ReducedMotion: true}, func(*desk, *pet) {}, false},
		"stay put":       {calm, func(_ *desk, p *pet) { p.choose(func(c *Choices) { c.StayPut = true }) }, false},
		"sleep":          {calm, func(_ *desk, p *pet) { p.do(ActSleep) }, false},
		"a wait":         {calm, func(d *desk, _ *pet) { d.tell(work.News{Key: "a", Status: work.Waiting}) }, false},
	} {
		d, _, guest := couple(t, test.settings, mochi, ember)
		test.before(d, guest)
		d.pass(25 * time.Minute)
		if ran := d.routinesRun(); slices.ContainsFunc(ran, func(r string) bool { return actsForTwo[r] != "" }) != test.acts {
			t.Errorf("with %s they ran %v", name, ran)
		}
	}
}

func TestOverTheOnlyWindowTwoActSmall(t *testing.T) {
	d, host, guest := couple(t, mannerly, mochi, ember)
	d.SetLayout(maximised.layout)
	d.SetActivity(mind.Active)
	for host.Status().Routine != "nap_lean" && d.now < 8*time.Hour {
		d.pass(time.Second)
	}
	if a, b := host.Status(), guest.Status(); a.Routine != "nap_lean" || !a.Tucked || !b.Tucked || max(a.X-b.X, b.X-a.X) != 40 {
		t.Errorf("%+v and %+v", a, b)
	}
}

func TestALongWayToAFriendIsAnOuting(t *testing.T) {
	d, left, right := couple(t, mannerly, mochi, ember)
	left.putAt(500, 1080)
	right.putAt(1800, 1080)
	d.SetLayout(tiles(topLeft))
	d.SetActivity(mind.Active)
	for left.Status().Routine != "dance_duet" {
		d.pass(time.Second)
		if d.now > 9*time.Hour {
			t.Fatal("they never dance")
		}
		for _, s := range d.Report().Companions {
			if strings.HasSuffix(s.Routine, "_join") && max(left.feet().X-right.feet().X, right.feet().X-left.feet().X) > 480 {
				t.Fatalf("it crosses the windows in a routine: %+v", s)
			}
		}
	}
}

func TestPartsThatCallForEachOtherLetTimePass(t *testing.T) {
	stay := routine.Step{Kind: routine.Stay, Clip: ClipIdle, For: routinetest.Expr("5"), Offer: "echo"}
	kind := withOnly(
		&routine.Routine{Name: "Offer", Steps: []routine.Step{stay}},
		&routine.Routine{Name: "Echo", Steps: []routine.Step{{Kind: routine.Meet, Theirs: "Echo"}, stay}},
		&routine.Routine{Name: "Seek", Steps: []routine.Step{{Kind: routine.Seek, Theirs: "echo"}, {Kind: routine.Meet, Theirs: "Echo"}, stay}},
	)
	_, host, guest := couple(t, quiet, kind, kind)
	host.play("Offer")
	guest.play("Seek")
	host.wantNoRoutine()
	guest.wantNoRoutine()
}

// TestAWorkingDayHasActsForTwo prints, with -v, how many ran to their end.
func TestAWorkingDayHasActsForTwo(t *testing.T) {
	for name, layout := range map[string]func(*rand.Rand) terrain.Layout{
		"tiles":      func(r *rand.Rand) terrain.Layout { return tiles(uint64(1 + r.IntN(4))) },
		"one window": func(*rand.Rand) terrain.Layout { return maximised.layout },
	} {
		for seed := range uint64(3) {
			d := newDesk(t, mannerly, seed)
			o := office{t: t, layout: layout, random: rand.New(rand.NewPCG(seed, 1)), pet: d.summon(mochi, Memory{})}
			d.summon(ember, Memory{})
			d.day, d.hour = d.day.Add(9*time.Hour), 0
			o.work(17)
			var parts []string
			for _, s := range d.changes {
				if s.ID == mochi.ID {
					parts = append(parts, s.Routine)
				}
			}
			parts = slices.DeleteFunc(slices.Compact(parts), func(part string) bool {
				return !slices.Contains([]string{"nap_lean", "dance_duet", "chase_caught", "chase_back"}, part)
			})
			t.Logf("on %s: %v", name, parts)
			if len(parts) < 3 || len(parts) > 12 {
				t.Errorf("on %s a day has %d acts for two", name, len(parts))
			}
		}
	}
}
