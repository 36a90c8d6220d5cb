// These tests hold a creature to what it must not do, or not do too often.

package behavior_test

import (
	"image"
	"slices"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
)

// ever lets time pass, and reports whether a condition came to hold.
func (d *desk) ever(within time.Duration, holds func() bool) bool {
	for end := d.now + within; d.now < end && !holds(); {
		d.pass(d.next(end) - d.now)
	}
	return holds()
}

func (p *pet) isOut() bool {
	out, _ := p.OnOuting()
	return out
}

func TestFriendsMeetAgainOnlyAfterPartingAndAWhile(t *testing.T) {
	d, p := with(t, mochi)
	// With no cooldown of the move's own.
	friend := d.summon(variant(blob, []Move{{ID: "hello", Trigger: CompanionNearby, Action: PlayAnimation, Clip: ClipIdle}}), Memory{})
	p.putAt(900, 1080)
	greetsAt := func(gap int) bool {
		friend.run(Command{Verb: MoveTo, X: p.Outline().Max.X + gap + friend.Outline().Dx()/2, Y: 1080})
		d.changes = nil
		d.pass(8 * second)
		return slices.ContainsFunc(d.changes, func(s Status) bool { return s.ID == friend.id && s.State == graph.Reacting })
	}
	if !greetsAt(60) || greetsAt(400) {
		t.Fatal("they must greet when near, and only then")
	}
	if greetsAt(60) {
		t.Error("they greet again within 45 seconds")
	}
	d.pass(time.Minute)
	if greetsAt(130) || greetsAt(60) {
		t.Error("they greet again without having parted")
	}
	if greetsAt(400) || !greetsAt(60) {
		t.Error("they never greet again")
	}
}

func TestMeetingAFriendEarnsNoBond(t *testing.T) {
	d, p := with(t, ember)
	p.putAt(900, 1080)
	d.summon(mochi, Memory{}).run(Command{Verb: MoveTo, X: 760, Y: 1080})
	p.until(graph.Reacting)
	if points := p.Memory().BondPoints; points != 0 {
		t.Errorf("it earned %d points", points)
	}
}

func TestWithStayPutItDoesNotStepAside(t *testing.T) {
	d, p := with(t, mochi)
	friend := d.summon(ember, Memory{})
	friend.choose(func(c *Choices) { c.StayPut = true })
	p.putAt(900, 1080)
	friend.dropAt(900, 800)
	d.pass(10 * second)
	friend.wantAt(900, 1080)
}

func TestAnOutingNeitherLeapsNorLeavesItsOutput(t *testing.T) {
	// It cannot climb, and hops up to 112 pixels. A leap to the island would be short enough for an outing.
	walker := variant(blob, nil, &Clip{Name: ClipWalk, Frames: []Frame{{Hold: 100 * ms}}})
	walker.Canvas, walker.Silhouettes = image.Pt(90, 90), solid(image.Rect(0, 0, 90, 90))
	ledge := func(top int) image.Rectangle { return image.Rect(1000, top, 1900, top+10) }
	neighbour := terrain.Output{Name: beside.Name, Bounds: screen.Bounds.Add(image.Pt(1920, 0)), Scale: 1}
	for name, layout := range map[string]terrain.Layout{
		"from the floor":        windows(ledge(960)),
		"from a stepping stone": windows(ledge(900), ledge(1020)),
	} {
		island, outings := layout.Windows[0].Frame.Min.Y, 0
		for seed := range uint64(30) {
			d := newDesk(t, lively, seed, screen, neighbour)
			d.SetLayout(layout)
			p := d.summon(walker, Memory{})
			p.putAt(1450, 1080)
			if d.ever(5*time.Minute, p.isOut) {
				outings++
			}
			if d.ever(3*time.Minute, func() bool { s := p.Status(); return s.On == "window" && s.Y == island || s.Output != screen.Name }) {
				t.Fatalf("%s, seed %d: %+v", name, seed, p.Status())
			}
		}
		if outings == 0 {
			t.Errorf("%s: it never went out", name)
		}
	}
}

func TestUnderThePointerItNeitherGoesOutNorNaps(t *testing.T) {
	d := newDesk(t, lively, 1)
	d.SetLayout(tiles(0))
	p := d.summon(variant(mochi, nil), Memory{})
	d.Motion(p.id, p.belly())
	goes := func() bool { return p.isOut() || p.Status().State == graph.Sleeping }
	if d.ever(time.Hour, goes) {
		t.Errorf("under the pointer it is %+v", p.Status())
	}
	d.Leave()
	if !d.ever(time.Hour, goes) {
		t.Error("it does neither without the pointer")
	}
}

func TestOnAChangeOfOutputItStopsWhateverTravels(t *testing.T) {
	turns := func(p *pet) {
		p.run(Command{Verb: Go, Name: GoRight})
		p.desk.ever(time.Minute, func() bool { return p.Status().On == "wall" })
		p.desk.pass(200 * ms)
	}
	for name, begin := range map[string]func(*pet){
		"a walk":    func(p *pet) { p.do(ActWalk) },
		"a corner":  turns,
		"a jump":    (*pet).doubleClick,
		"a fall":    func(p *pet) { p.dropAt(2500, 500) },
		"an emote":  func(p *pet) { p.play(ClipDance) },
		"a routine": func(p *pet) { p.play("Rest") },
	} {
		for _, left := range [][]terrain.Output{{screen}, nil} {
			kind := ember
			if name == "a routine" {
				kind = acrobat()
			}
			d, p := with(t, kind, screen, beside)
			p.putAt(2900, 720)
			begin(p)
			d.pass(50 * ms)
			d.changes = nil
			d.SetOutputs(left)
			if len(d.changes) == 0 || d.changes[0].State != graph.Idle || d.changes[0].Routine != "" {
				t.Errorf("in %s, with %d outputs left, scripts hear %+v", name, len(left), d.changes)
			}
		}
	}
}

func TestMusicThatPausesBetweenTracksEarnsNoFreshDance(t *testing.T) {
	d := newDesk(t, calm, 1)
	d.summon(variant(blob, []Move{{ID: "dance", Trigger: Music, Action: PlayAnimation, Clip: ClipDance}}, mochi.Clips[ClipDance]), Memory{})
	dances := func(after time.Duration) bool {
		d.SetMusic(false)
		d.pass(after)
		d.clips()
		d.SetMusic(true)
		d.pass(10 * second)
		return slices.Contains(d.clips(), ClipDance)
	}
	if first, next, later := dances(0), dances(2*second), dances(3*time.Minute); !first || next || !later {
		t.Errorf("it dances at first: %v, to the next track: %v, and later: %v", first, next, later)
	}
}

func TestTheUsersSleepSavesUpNoGreeting(t *testing.T) {
	d, p := with(t, mochi)
	p.do(ActSleep)
	d.SetAway(true)
	d.pass(2 * time.Hour)
	d.SetAway(false)
	d.pass(time.Minute)
	p.do(ActWake)
	d.pass(time.Minute)
	d.wantClips(ClipDoze, ClipSleep, ClipWake, ClipIdle)
}

func TestACommandKeepsItUpAWhileThoughTheUserIsAway(t *testing.T) {
	d, p := with(t, mochi)
	d.SetAway(true)
	p.until(graph.Sleeping)
	p.do(ActWake)
	d.pass(mind.AwayAfter - second)
	p.want(graph.Idle, ClipIdle)
	p.until(graph.Sleeping)
}

func TestAJumpStaysBelowTheTopOfTheScreen(t *testing.T) {
	d, p := with(t, variant(blob, []Move{{ID: "up", Trigger: Click, Action: Jump}}))
	height := p.Canvas().Dy()
	p.putAt(300, height+5)
	p.click()
	p.want(graph.Jumping, ClipIdle)
	for ; p.Status().State == graph.Jumping; d.pass(lowFrame) {
		if p.view().Feet.Y < height {
			t.Fatalf("its head is off the screen: %+v", p.Status())
		}
	}
}

func TestWithoutGravityAFallEndsWhereItIs(t *testing.T) {
	d, p := with(t, ember)
	p.dropAt(900, 500)
	d.pass(300 * ms)
	there := p.feet()
	p.choose(func(c *Choices) { c.Gravity = false })
	d.pass(5 * second)
	p.wantAt(there.X, there.Y)
}

func TestAThrowComesBackFromTheCeiling(t *testing.T) {
	d, p := with(t, ember)
	p.throw(image.Pt(900, 1000), image.Pt(0, -35))
	top := p.Canvas().Dy()
	if !d.ever(second, func() bool { return p.feet().Y < top+100 }) {
		t.Fatalf("it never gets there: %+v", p.Status())
	}
	// From a standstill it would fall less than 100 pixels in that time.
	d.pass(300 * ms)
	if p.feet().Y < top+115 {
		t.Errorf("it has not bounced: %+v", p.Status())
	}
}

func TestAFastThrowTakesNoHold(t *testing.T) {
	d, p := with(t, ember)
	p.throw(image.Pt(1660, 600), image.Pt(20, 0))
	d.pass(10 * second)
	p.wantOn("floor")
}

func TestItFollowsTheFocusOnlyOnceItIsLeftAlone(t *testing.T) {
	d, p := with(t, mochi, screen, beside)
	p.choose(func(c *Choices) { c.Follow = true })
	home := p.feet()
	d.MenuOpened(p.id)
	d.SetLayout(terrain.Layout{FocusedOutput: beside.Name})
	d.pass(30 * second)
	p.wantAt(home.X, home.Y)
	d.MenuClosed()
	d.pass(10 * second)
	if p.Status().Output != beside.Name {
		t.Errorf("it never follows: %+v", p.Status())
	}
}

func TestItsPatienceHasALimit(t *testing.T) {
	d, p := polite(t, mochi)
	for round := range 8 {
		d.SetLayout(tiles(topLeft))
		if !d.ever(161*second, func() bool { return !p.Status().Tucked }) {
			t.Fatalf("in round %d it stays down", round)
		}
		d.SetLayout(tiles(bottomRight))
		d.pass(2 * second)
		p.wantTucked(true)
	}
}

func TestAWorkAreaFromBeforeAChangeOfModeIsIgnored(t *testing.T) {
	d, p := with(t, mochi)
	d.SetLayout(terrain.Layout{WorkAreas: map[string]image.Rectangle{screen.Name: image.Rect(0, 30, 2560, 1440)}})
	d.pass(second)
	p.wantAt(1790, 1080)
}

func TestWhichPartOfAWindowsTopItCanStandOn(t *testing.T) {
	ledge := image.Rect(600, 600, 1200, 900)
	for name, test := range map[string]struct {
		layout   terrain.Layout
		from, to image.Point
	}{
		"not at its very end":       {windows(ledge), image.Pt(602, 500), image.Pt(612, 600)},
		"not where it is covered":   {windows(image.Rect(800, 300, 1000, 700), ledge), image.Pt(900, 500), image.Pt(900, 1080)},
		"with its head in the bar":  {underABar(terrain.Window{ID: 1, Frame: image.Rect(600, 140, 1200, 900)}), image.Pt(900, 135), image.Pt(900, 140)},
		"not with its head cut off": {underABar(terrain.Window{ID: 1, Frame: image.Rect(600, 120, 1200, 900)}), image.Pt(900, 120), image.Pt(900, 1080)},
	} {
		d, p := with(t, ember)
		d.SetLayout(test.layout)
		p.putAt(test.from.X, test.from.Y)
		if p.feet() != test.to {
			t.Errorf("%s: it ends as %+v", name, p.Status())
		}
	}
}
