package behavior_test

import (
	"image"
	"maps"
	"slices"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
)

// TestADay prints, with -v, what each creature does in eight hours left alone.
func TestADay(t *testing.T) {
	const day = 8 * time.Hour
	for _, row := range []struct {
		species *Species
		rank    int
	}{{mochi, 1}, {ember, 1}, {ember, 5}} {
		d := newDesk(t, calm, 7)
		p := d.summon(row.species, atRank(row.rank))
		p.putAt(900, 1080)
		var still time.Duration
		for start := d.now; d.now < start+day; {
			d.hour = (17 + int((d.now-start)/time.Hour)) % 24
			d.SetMusic(d.hour == 19)
			next := d.next(start + day)
			if state := p.Status().State; state == graph.Idle || state == graph.Sleeping {
				still += next - d.now
			}
			d.now = next
			d.Advance(next)
			if p.feet().X < 900-240 || p.feet().X > 900+240 {
				t.Fatalf("%s strayed to %v", p.id, p.feet())
			}
		}

		counts := map[string]int{}
		var acts []string
		for _, change := range d.changes {
			if change.State == graph.Idle || change.State == graph.Sleeping || change.State == graph.Waking {
				continue
			}
			counts[change.Clip]++
			if change.Clip != ClipBlink {
				acts = append(acts, change.Clip)
			}
			if n := len(acts); n >= 3 && acts[n-1] == acts[n-2] && acts[n-2] == acts[n-3] {
				t.Fatalf("%s did %s three times in a row", p.id, change.Clip)
			}
		}
		share := 100 * float64(still) / float64(day)
		t.Logf("%s at Bond %d rests or sleeps %.1f%% of the day", p.id, row.rank, share)
		for _, clip := range slices.Sorted(maps.Keys(counts)) {
			t.Logf("  %-12s %5d", clip, counts[clip])
		}
		if share < 90 || counts[ClipDoze] == 0 || counts[ClipYawn] == 0 || counts[ClipWalk] == 0 || counts[ClipLookAround] == 0 {
			t.Errorf("%s was too busy or too dull", p.id)
		}
	}
}

func TestThirtyDaysWithSuspendsAndAChangingClock(t *testing.T) {
	d := newDesk(t, calm, 3)
	// Start so that the month passes the wrap of a 32-bit millisecond clock.
	d.now = (1<<32)*ms - 15*24*time.Hour
	d.Advance(d.now)
	pets := []*pet{d.summon(mochi, Memory{}), d.summon(ember, Memory{})}
	for day := range 30 {
		for hour := range 24 {
			d.hour = (hour + 7*day) % 24
			d.SetAway(hour >= 8)
			if hour == 4 {
				d.now += time.Hour
				d.Advance(d.now)
			} else {
				d.pass(time.Hour)
			}
		}
		d.SetAway(false)
		for _, p := range pets {
			p.answersAClickAndADrag()
		}
		d.changes = nil
	}
}

func TestASuspendCausesNoBurst(t *testing.T) {
	d := newDesk(t, calm, 1)
	p := d.summon(mochi, Memory{})
	d.now += 9 * time.Hour
	d.Advance(d.now)
	if len(d.changes) > 1 {
		t.Fatalf("caught up with %v", d.clips())
	}
	d.pass(12 * time.Second)
	if clips := d.clips(); !slices.Contains(clips, ClipGreet) {
		t.Fatalf("%s played %v on resuming", p.id, clips)
	}
}

func TestBlinksComeEveryFourToTwelveSeconds(t *testing.T) {
	d := newDesk(t, calm, 1)
	p := d.summon(mochi, Memory{})
	checked := 0
	for range 100 {
		p.until(graph.Idle)
		d.clips()
		began := d.now
		for len(d.changes) == 0 {
			d.pass(10 * ms)
		}
		if d.changes[0].Clip != ClipBlink {
			d.pass(3 * time.Minute)
			continue
		}
		checked++
		if d.now-began > 12*time.Second {
			t.Fatalf("stared for %v", d.now-began)
		}
	}
	if checked < 50 {
		t.Fatalf("only %d blinks", checked)
	}
}

func TestAmbientOffDoesNothing(t *testing.T) {
	d := newDesk(t, quiet, 1)
	d.summon(ember, atRank(5))
	d.hour = 1
	d.SetMusic(true)
	d.pass(2 * time.Hour)
	d.wantClips()
}

func TestWhatKeepsItFromWandering(t *testing.T) {
	for name, keep := range map[string]func(*desk, *pet){
		"stay put":       func(_ *desk, p *pet) { p.choose(func(c *Choices) { c.StayPut = true }) },
		"reduced motion": func(d *desk, _ *pet) { d.Configure(mind.Settings{Ambient: mind.Calm, ReducedMotion: true}) },
		"the pointer":    func(d *desk, p *pet) { d.Motion(p.id, p.belly()) },
	} {
		d := newDesk(t, calm, 1)
		keep(d, d.summon(mochi, Memory{}))
		d.pass(2 * time.Hour)
		if clips := d.clips(); slices.Contains(clips, ClipWalk) || !slices.Contains(clips, ClipTyping) {
			t.Errorf("%s: it walked, or did nothing at all", name)
		}
	}
}

func TestReducedMotionNeitherJumpsNorSwings(t *testing.T) {
	d := newDesk(t, mind.Settings{Ambient: mind.AmbientOff, ReducedMotion: true}, 1)
	p := d.summon(ember, Memory{})
	p.doubleClick()
	p.want(graph.Reacting, "happy")
	p.carry(500, 900)
	d.Motion(p.id, image.Pt(900, 876))
	d.pass(lowFrame)
	if p.view().Clip != ClipHeld {
		t.Fatalf("shows %s", p.view().Clip)
	}
}

func TestAway(t *testing.T) {
	d, p := with(t, mochi)
	d.SetAway(true)
	d.pass(7 * time.Minute)
	if _, wakes := d.Deadline(); !wakes {
		t.Fatal("still before ten minutes")
	}
	d.pass(2 * time.Minute)
	if _, wakes := d.Deadline(); wakes {
		t.Fatal("not still after ten minutes")
	}
	d.SetAway(false)
	d.pass(20 * time.Second)
	d.wantClips(ClipDoze, ClipSleep, ClipWake, ClipIdle)

	d.SetAway(true)
	d.pass(time.Hour)
	d.SetAway(false)
	d.pass(20 * time.Second)
	d.wantClips(ClipDoze, ClipSleep, ClipWake, ClipIdle, ClipGreet, ClipIdle)

	p.do(ActSleep)
	d.SetAway(true)
	d.pass(2 * time.Hour)
	d.SetAway(false)
	d.pass(time.Minute)
	p.want(graph.Sleeping, ClipSleep)
}

func TestYawnsOnlyLateAtNight(t *testing.T) {
	for hour, want := range map[int]bool{14: false, 23: true, 2: true} {
		d := newDesk(t, calm, 1)
		d.hour = hour
		d.summon(mochi, Memory{})
		d.pass(time.Hour)
		if slices.Contains(d.clips(), ClipYawn) != want {
			t.Errorf("at %d o'clock, yawning should be %v", hour, want)
		}
	}
}

func TestMusicBringsADance(t *testing.T) {
	d := newDesk(t, calm, 1)
	d.summon(mochi, Memory{})
	d.pass(5 * time.Minute)
	if slices.Contains(d.clips(), ClipDance) {
		t.Fatal("danced in silence")
	}
	d.SetMusic(true)
	d.pass(12 * time.Second)
	if !slices.Contains(d.clips(), ClipDance) {
		t.Fatal("did not dance")
	}
}

func TestUnseenItPausesOnThatOutputOnly(t *testing.T) {
	d, p := with(t, mochi, screen, beside)
	other := d.summon(ember, Memory{})
	other.putAt(2500, 720)
	d.SetLayout(terrain.Layout{Fullscreen: []string{screen.Name}})
	if !p.Status().Paused || other.Status().Paused {
		t.Fatal("only the covered one should pause")
	}
	d.SetUnseen(beside.Name, true)
	if _, wakes := d.Deadline(); wakes {
		t.Fatal("nobody can be seen, but it wakes")
	}
	d.Configure(mind.Settings{Ambient: mind.AmbientOff})
	if _, wakes := d.Deadline(); !wakes || p.Status().Paused {
		t.Fatal("it should stay in view")
	}
}

func TestAWorkspaceSwitchGetsAGlance(t *testing.T) {
	d, p := with(t, mochi)
	d.WorkspaceSwitched("elsewhere")
	if p.view().Clip != ClipIdle {
		t.Fatal("glanced at another output")
	}
	d.WorkspaceSwitched(screen.Name)
	if p.view().Clip != ClipGaze {
		t.Fatal("did not glance")
	}
}

func TestACursorNearbyCountsWithin120Pixels(t *testing.T) {
	d, p := with(t, ember)
	d.Cursor(p.belly().Sub(image.Pt(400, 0)))
	d.pass(2 * time.Second)
	d.wantClips()
	for range 20 {
		d.Cursor(p.belly().Sub(image.Pt(130, 0)))
		d.pass(500 * ms)
	}
	d.wantClips("happy", ClipIdle)
}

func TestFriendsFaceEachOtherOnce(t *testing.T) {
	d, p := with(t, mochi)
	friend := d.summon(ember, Memory{})
	p.putAt(900, 1080)
	friend.run(Command{Verb: MoveTo, X: 760, Y: 1080})
	friend.until(graph.Reacting)
	if p.view().Clip != "toast_left" || friend.view().Clip != "warm" {
		t.Fatalf("they show %s and %s", p.view().Clip, friend.view().Clip)
	}
	d.pass(10 * time.Second)
	d.clips()
	d.pass(time.Hour)
	d.wantClips()
}

func TestAFriendIsNotGreetedWhileItIsSmoke(t *testing.T) {
	d, p := with(t, mochi)
	friend := d.summon(ember, Memory{})
	p.putAt(900, 1080)
	friend.dropAt(760, 150)
	friend.until(graph.Puffed)
	p.click()
	p.until(graph.Idle)
	d.clips()
	d.pass(10 * time.Second)
	if clips := d.clips(); !slices.Contains(clips, "warm") || !slices.Contains(clips, "toast") {
		t.Fatalf("once it was back they played %v", clips)
	}
}

func TestNoAllocationPerFrame(t *testing.T) {
	d, p := with(t, ember)
	d.SetLayout(windows(ledge))
	var views []figure.View
	frame := func() {
		d.Motion(p.id, image.Pt(300+int(d.now/ms%200), 876))
		d.pass(lowFrame)
		views = d.Views(views[:0])
		d.Needs()
	}
	for _, begin := range []func(){func() {}, func() { p.carry(300, 900) }} {
		begin()
		if n := testing.AllocsPerRun(100, frame); n != 0 {
			t.Errorf("%v allocations a frame while %s", n, p.Status().State)
		}
	}
}

func TestACrowdSharesItsWakeUps(t *testing.T) {
	d := newDesk(t, quiet, 1)
	for i := range 10 {
		twin := *mochi
		twin.ID = string(rune('a' + i))
		d.summon(&twin, Memory{})
		d.pass(137 * ms)
	}
	d.pass(time.Minute)
	wakeUps := 0
	for end := d.now + 10*time.Second; d.now < end; wakeUps++ {
		d.now = d.next(end)
		d.Advance(d.now)
	}
	if wakeUps > 51 {
		t.Fatalf("%d wake-ups in ten seconds", wakeUps)
	}
}

func TestAGreetingIsNotSpentBehindALockScreen(t *testing.T) {
	suspend := func(d *desk) {
		d.now += 9 * time.Hour
		d.Advance(d.now)
	}
	for name, night := range map[string]func(*desk){
		"locked as the lid shuts": func(d *desk) {
			suspend(d)
			d.pass(4 * time.Second) // what it takes to find an output unseen
			d.SetUnseen(screen.Name, true)
		},
		"locked a while before": func(d *desk) {
			d.SetUnseen(screen.Name, true)
			d.pass(time.Minute)
			suspend(d)
		},
		"locked while away": func(d *desk) {
			d.SetAway(true)
			d.SetUnseen(screen.Name, true)
			d.pass(2 * time.Hour)
			d.SetAway(false)
		},
	} {
		t.Run(name, func(t *testing.T) {
			d, _ := with(t, ember)
			night(d)
			d.pass(10 * time.Second)
			if clips := d.clips(); slices.Contains(clips, ClipGreet) {
				t.Fatalf("unseen, it played %v", clips)
			}
			d.SetUnseen(screen.Name, false)
			d.pass(time.Minute)
			d.wantClips(ClipGreet, ClipIdle)
		})
	}
}

func TestASuspendInANapIsGreetedToo(t *testing.T) {
	d := newDesk(t, quiet, 1)
	p := d.summon(ember, atRank(3))
	p.run(Command{Verb: Fire, Name: string(IdleTimeout)})
	p.until(graph.Sleeping)
	d.clips()
	d.now += 9 * time.Hour
	d.Advance(d.now)
	d.pass(3 * time.Minute)
	d.wantClips(ClipWake, ClipIdle, ClipGreet, ClipIdle)
}

func TestAWalkIs60To240Pixels(t *testing.T) {
	for _, species := range []*Species{mochi, ember} {
		_, p := with(t, species)
		for range 100 {
			p.putAt(900, 1080)
			p.do(ActWalk)
			p.until(graph.Idle)
			if length := max(p.feet().X-900, 900-p.feet().X); length < 60 || length > 240 {
				t.Fatalf("%s walked %d", p.id, length)
			}
		}
	}
}

func TestItFollowsACursorBesideItForAFewSteps(t *testing.T) {
	d, p := with(t, variant(ember, []Move{{ID: "follow", Trigger: CursorNearby, Action: Walk}}))
	p.putAt(900, 1080)
	d.Cursor(p.belly().Sub(image.Pt(140, 0)))
	p.until(graph.Walking)
	p.until(graph.Idle)
	p.wantAt(780, 1080)
}
