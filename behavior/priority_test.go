package behavior_test

import (
	"image"
	"strings"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
)

func TestSleepHoldsUntilAClickAndNotTheMenu(t *testing.T) {
	d, p := with(t, mochi)
	p.do(ActSleep)
	d.pass(time.Hour)
	d.MenuOpened(p.id)
	d.MenuClosed()
	p.want(graph.Sleeping, ClipSleep)
	p.click()
	p.until(graph.Idle)
	d.wantClips(ClipDoze, ClipSleep, ClipWake, ClipIdle)
}

func TestARequestWakesASleeperFirst(t *testing.T) {
	d, p := with(t, mochi)
	p.do(ActSleep)
	p.until(graph.Sleeping)
	p.run(Command{Verb: Play, Name: "wave"})
	d.pass(20 * time.Second)
	d.wantClips(ClipDoze, ClipSleep, ClipWake, ClipIdle, "wave", ClipIdle, ClipDoze, ClipSleep)
}

func TestOnlyTheNewestRequestWaits(t *testing.T) {
	d, p := with(t, mochi)
	p.do(ActWalk)
	p.run(Command{Verb: Play, Name: "wave"})
	p.run(Command{Verb: Play, Name: "dance"})
	d.pass(500 * ms)
	p.want(graph.Walking, ClipWalk)
	d.pass(20 * time.Second)
	d.wantClips(ClipWalk, ClipIdle, "dance", ClipIdle)
}

func TestAWalkCutsTypingShortThroughItsLeadOut(t *testing.T) {
	d, p := with(t, mochi)
	p.do(ActComputer)
	d.pass(time.Second)
	p.do(ActWalk)
	p.want(graph.Typing, ClipTyping)
	d.pass(1200 * ms)
	d.wantClips(ClipTyping, ClipIdle, ClipWalk)
}

func TestTypingLastsThreeToFiveSeconds(t *testing.T) {
	d, p := with(t, mochi)
	for range 40 {
		began := d.now
		p.do(ActComputer)
		p.until(graph.Idle)
		if lasted := d.now - began; lasted < 3*time.Second || lasted > 5*time.Second {
			t.Fatalf("typed for %v", lasted)
		}
	}
}

func TestDirectInputWinsAtOnce(t *testing.T) {
	for _, act := range []string{ActWalk, ActComputer, ActEmote, ActSleep} {
		d, p := with(t, mochi)
		p.do(act)
		d.pass(300 * ms)
		d.Press(p.id, p.belly(), false)
		d.Motion(p.id, p.belly().Add(image.Pt(-9, 0)))
		p.want(graph.Pickup, ClipPickup)
	}
}

func TestRefusalsGiveTheReason(t *testing.T) {
	refused := func(p *pet, command Command, reason string) {
		t.Helper()
		if err := p.Execute(command); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%+v: got %v, want %q", command, err, reason)
		}
	}
	_, p := with(t, ember)
	refused(p, Command{Verb: Play, Name: "nope"}, "spin")
	refused(p, Command{Verb: Do, Name: ActComputer}, "no typing clip")
	refused(p, Command{Verb: Fire, Name: string(SurfaceAction)}, "higher Bond")
	p.run(Command{Verb: Fire, Name: string(PageNavigation)})
	refused(p, Command{Verb: Fire, Name: string(PageNavigation)}, "cooldown")
	p.carry(500, 900)
	refused(p, Command{Verb: Do, Name: ActWalk}, "being held")
}

func TestValidate(t *testing.T) {
	for command, reason := range map[Command]string{
		{Verb: Do, Name: "fly"}:                         "walk, sleep",
		{Verb: Set, Name: OptionGravity, Switch: "yes"}: "on, off, toggle",
		{Verb: Fire, Name: "poke"}:                      "double_click",
		{Verb: Resize, Size: MaxSize + 1}:               "64 to 384",
		{Verb: MoveTo, X: MaxCoordinate + 1}:            "out of range",
		{Verb: Summon}:                                  "pack list",
		{Verb: Play, Name: strings.Repeat("x", 1<<20)}:  "too long",
		{Verb: "explode"}:                               "unknown command",
		{Verb: Set, Name: OptionStayPut, Switch: Flip}:  "",
		{Verb: MoveTo, X: -MaxCoordinate, ID: "anyone"}: "",
	} {
		if err := command.Validate(); (err == nil) != (reason == "") || err != nil && !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want %q", command.Verb, err, reason)
		}
	}
}

func TestItHoldsStillWhileItsMenuIsOpen(t *testing.T) {
	d := newDesk(t, mind.Settings{Ambient: mind.Lively}, 1)
	p := d.summon(mochi, Memory{})
	p.do(ActWalk)
	d.pass(100 * ms)
	d.MenuOpened(p.id)
	d.pass(700 * ms)
	p.run(Command{Verb: Play, Name: "wave"})
	d.pass(time.Hour)
	d.wantClips(ClipWalk, ClipIdle)
	d.MenuClosed()
	p.want(graph.Reacting, "wave")
}

func TestEmoteNeverRepeats(t *testing.T) {
	_, p := with(t, mochi)
	last, seen := "", map[string]bool{}
	for range 60 {
		p.do(ActEmote)
		clip := p.Status().Clip
		if clip == last {
			t.Fatalf("%s twice", clip)
		}
		last, seen[clip] = clip, true
		p.until(graph.Idle)
	}
	if len(seen) != 5 {
		t.Fatalf("emotes: %v", seen)
	}
}

func TestEmoteDoesNotRepeatAnotherReaction(t *testing.T) {
	_, p := with(t, mochi)
	for range 30 {
		p.doubleClick()
		p.until(graph.Idle)
		p.do(ActEmote)
		if p.Status().Clip == "heart" {
			t.Fatal("a heart twice")
		}
		p.until(graph.Idle)
	}
}

func TestWalkMovesOnlyWithItsFramesAndStopsOnAContact(t *testing.T) {
	d, p := with(t, mochi)
	p.putAt(900, 600)
	for range 20 {
		start := p.feet()
		p.do(ActWalk)
		before := p.view()
		for ; p.Status().State == graph.Walking; d.pass(ms) {
			now := p.view()
			if now.Feet != before.Feet && now.Cell == before.Cell {
				t.Fatalf("slid on cell %d", now.Cell)
			}
			before = now
		}
		contact := false
		for _, frame := range mochi.Clips[before.Clip].Frames {
			contact = contact || frame.Contact && frame.Cell == before.Cell
		}
		distance := p.feet().X - start.X
		if left := before.Clip == ClipWalkLeft; !contact || left != (distance < 0) || distance == 0 || max(distance, -distance) > 240 {
			t.Fatalf("walked %d and stopped on %s %d", distance, before.Clip, before.Cell)
		}
	}
}

func TestAPackWithOnlyIdleWorksInEveryState(t *testing.T) {
	d, p := with(t, blob)
	if _, wakes := d.Deadline(); wakes {
		t.Fatal("a still picture needs no wake-up")
	}
	for _, step := range []struct {
		act   func()
		state graph.State
	}{
		{p.click, graph.Jumping},
		{p.doubleClick, graph.Jumping},
		{func() { p.do(ActEmote) }, graph.Jumping},
		{func() { p.do(ActWalk) }, graph.Walking},
		{func() { p.do(ActSleep); p.until(graph.Sleeping); p.click() }, graph.Waking},
		{func() { p.dropAt(400, 300) }, graph.PutDown},
		{func() { p.choose(func(c *Choices) { c.Gravity = true }) }, graph.Falling},
	} {
		step.act()
		if p.Status().State != step.state {
			t.Fatalf("is %s, want %s", p.Status().State, step.state)
		}
		p.until(graph.Idle)
	}
}

func TestTheWholeGoodbyeFollowsWhateverItWasDoing(t *testing.T) {
	tall := terrain.Output{Name: "tall", Bounds: image.Rect(0, 0, 1440, 2560), Scale: 1}
	for name, row := range map[string]struct {
		species *Species
		begin   func(*pet)
	}{
		"resting":    {mochi, func(*pet) {}},
		"walking":    {mochi, func(p *pet) { p.do(ActWalk) }},
		"typing":     {mochi, func(p *pet) { p.do(ActComputer) }},
		"greeting":   {mochi, func(p *pet) { p.run(Command{Verb: Fire, Name: string(Return)}) }},
		"asleep":     {mochi, func(p *pet) { p.do(ActSleep); p.until(graph.Sleeping) }},
		"held high":  {ember, func(p *pet) { p.carry(500, 200) }},
		"falling":    {ember, func(p *pet) { p.run(Command{Verb: MoveTo, X: 500, Y: 200}) }},
		"puffing":    {ember, func(p *pet) { p.dropAt(500, 200); p.until(graph.Puffed) }},
		"in mid-air": {ember, func(p *pet) { p.doubleClick() }},
	} {
		t.Run(name, func(t *testing.T) {
			d, p := with(t, row.species, tall)
			row.begin(p)
			d.pass(100 * ms)
			p.Dismiss()
			if len(d.Out()) != 0 || !d.Has(p.id) {
				t.Fatal("it should be on screen but no longer out")
			}
			var last figure.View
			for limit := d.now + 5*time.Second; d.Has(p.id) && d.now < limit; d.pass(lowFrame) {
				last = p.view()
			}
			frames := row.species.Clips[ClipGoodbye].Frames
			if d.Has(p.id) || last.Clip != ClipGoodbye || last.Cell != frames[len(frames)-1].Cell {
				t.Fatalf("last seen as %s %d; still there: %v", last.Clip, last.Cell, d.Has(p.id))
			}
		})
	}
}

func TestAClickHurriesAllOfAPuff(t *testing.T) {
	d, p := with(t, ember)
	p.dropAt(500, 200)
	p.until(graph.Puffed)
	p.click()
	d.pass(time.Second)
	p.want(graph.Reacting, "happy")
}

func TestAFiredTriggerReachesEveryMove(t *testing.T) {
	_, p := with(t, ember)
	p.run(Command{Verb: Fire, Name: string(Manual)})
	p.want(graph.Reacting, "happy")

	stir := Move{ID: "stir", Trigger: Scroll, Action: PlayAnimation, Clip: "surprise", Asleep: true}
	_, p = with(t, variant(mochi, []Move{stir}))
	scroll := Command{Verb: Fire, Name: string(Scroll)}
	if err := p.Execute(scroll); err == nil || strings.Contains(err.Error(), "cooldown") {
		t.Errorf("while awake: %v", err)
	}
	p.do(ActSleep)
	p.until(graph.Sleeping)
	p.run(scroll)
	p.want(graph.Waking, "surprise")
}

func TestEveryCommandWaitsForThePressAndTheMenu(t *testing.T) {
	for _, command := range []Command{
		{Verb: MoveTo, X: 300, Y: 300},
		{Verb: Do, Name: ActReset},
		{Verb: Fire, Name: string(DoubleClick)},
	} {
		t.Run(string(command.Verb), func(t *testing.T) {
			d, p := with(t, mochi)
			p.putAt(900, 500)
			d.Press(p.id, p.belly(), false)
			p.run(command)
			p.want(graph.Idle, ClipIdle)
			d.Motion(p.id, image.Pt(700, 476))
			d.Release()
			p.until(graph.Idle)
			p.wantAt(700, 500)

			d.MenuOpened(p.id)
			d.clips()
			p.run(command)
			d.pass(time.Minute)
			d.wantClips()
			d.MenuClosed()
			if p.Status().State == graph.Idle {
				t.Fatal("the command was lost")
			}
		})
	}
}

func TestANapOutlastsItsMenu(t *testing.T) {
	d, p := with(t, variant(mochi, []Move{{ID: "nap", Trigger: Click, Action: Sleep}}))
	p.click()
	p.until(graph.Sleeping)
	d.MenuOpened(p.id)
	d.pass(5 * time.Minute)
	p.want(graph.Sleeping, ClipSleep)
	d.MenuClosed()
	p.until(graph.Idle)
}
