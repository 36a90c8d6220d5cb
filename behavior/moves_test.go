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

func TestEachOfEmbersMovesFiresFromItsBond(t *testing.T) {
	ledge := image.Rect(400, 600, 1400, 1000)
	var (
		click       = (*pet).click
		doubleClick = (*pet).doubleClick
		waitOut     = func(p *pet) { p.desk.pass(31 * time.Second) }
		scroll      = func(p *pet) { p.desk.Scroll(p.id, 1) }
		navigate    = func(p *pet) { p.desk.WorkspaceSwitched(screen.Name) }
		drop        = func(p *pet) { p.dropAt(900, 450) }
		clickAsleep = func(p *pet) { p.do(ActSleep); p.until(graph.Sleeping); p.click() }
		rest        = func(p *pet) {
			p.desk.Motion(p.id, p.belly().Add(image.Pt(20, 0)))
			p.desk.Motion(p.id, p.belly().Add(image.Pt(30, 0)))
			p.desk.pass(time.Second)
			p.desk.Leave()
		}
		focus = func(p *pet) {
			p.desk.SetLayout(terrain.Layout{Windows: []terrain.Window{{ID: 1, Frame: ledge}}})
			p.desk.SetLayout(terrain.Layout{Windows: []terrain.Window{{ID: 1, Frame: ledge, Focused: true}}})
		}
	)
	rows := []struct {
		id    string
		bond  int
		cause func(*pet)
		state graph.State
		clip  string
	}{
		{"react-click", 1, click, graph.Reacting, "happy"},
		{"celebrate", 2, click, graph.Reacting, "celebrate"},
		{"wake", 3, clickAsleep, graph.Waking, "flare"},
		{"jump", 1, doubleClick, graph.Jumping, "happy"},
		{"surprise", 5, doubleClick, graph.Jumping, "surprise"},
		{"drag-start", 1, drop, graph.Pickup, ClipPickup},
		{"fall", 1, drop, graph.Falling, ClipFall},
		{"idle", 1, waitOut, graph.Reacting, ClipIdle},
		{"blink", 3, waitOut, graph.Reacting, ClipBlink},
		{"sleep", 3, waitOut, graph.FallingAsleep, ClipDoze},
		{"nearby", 1, rest, graph.Reacting, "happy"},
		{"glow", 4, rest, graph.Reacting, "glow"},
		{"follow-cursor", 5, rest, graph.Walking, ClipWalk},
		{"scroll-glance", 1, scroll, graph.Reacting, ClipIdle},
		{"dance", 4, scroll, graph.Reacting, "dance"},
		{"page-hello", 1, navigate, graph.Reacting, "happy"},
		{"spin", 5, navigate, graph.Reacting, "spin"},
		{"wiggle", 4, focus, graph.Reacting, "wiggle"},
	}
	for _, row := range rows {
		// fires tries the cause often enough for every move of its trigger, and a nap.
		fires := func(t *testing.T, rank int) bool {
			d := newDesk(t, calm, 1)
			d.SetLayout(windows(ledge))
			p := d.summon(ember, atRank(rank))
			p.putAt(900, 600)
			for range 8 {
				d.changes = nil
				row.cause(p)
				d.pass(1500 * ms)
				if p.Played(row.id) >= 0 {
					if !slices.ContainsFunc(d.changes, func(s Status) bool { return s.State == row.state && s.Clip == row.clip }) {
						t.Fatalf("played %v, want %s with %s", d.clips(), row.state, row.clip)
					}
					return true
				}
				d.pass(4 * time.Second)
			}
			return false
		}
		t.Run(row.id, func(t *testing.T) {
			if !fires(t, row.bond) {
				t.Errorf("did not fire at Bond %d", row.bond)
			}
			if row.bond > 1 && fires(t, row.bond-1) {
				t.Errorf("fired at Bond %d", row.bond-1)
			}
		})
	}
}

func TestBondNeedsVarietyAndTime(t *testing.T) {
	d, p := with(t, ember)
	for range 5 {
		p.click()
		d.pass(2 * time.Second)
	}
	if got := p.Memory().BondPoints; got != 8 {
		t.Fatalf("one move five times gave %d points", got)
	}
	for range 2 {
		p.doubleClick()
		d.pass(2 * time.Second)
		p.click()
		d.pass(2 * time.Second)
	}
	if got := p.Memory().BondPoints; got != 40 || p.Status().Bond != 1 {
		t.Fatalf("%d points and Bond %d within a minute", got, p.Status().Bond)
	}
	d.clips()
	d.pass(10 * time.Minute)
	d.wantClips(ClipCelebrate, ClipIdle)
	if p.Status().Bond != 2 {
		t.Fatalf("Bond %d", p.Status().Bond)
	}
}

func TestHiddenTimeEarnsNoBond(t *testing.T) {
	d, p := with(t, ember)
	d.SetHidden(true)
	before := p.Memory().OnScreen
	d.pass(time.Hour)
	if p.Memory().OnScreen != before {
		t.Fatalf("gained %v", p.Memory().OnScreen-before)
	}
}

func TestAClickIsAnsweredDuringItsCooldown(t *testing.T) {
	d, p := with(t, ember)
	p.click()
	first := p.Played("react-click")
	d.pass(300 * ms)
	p.click()
	if p.Played("react-click") == first {
		t.Fatal("the second click got no reaction")
	}
}

func TestBondOffUnlocksEverything(t *testing.T) {
	d := newDesk(t, mind.Settings{Ambient: mind.AmbientOff}, 1)
	p := d.summon(ember, Memory{})
	p.run(Command{Verb: Fire, Name: string(SurfaceAction)})
	p.want(graph.Reacting, "wiggle")
}

func TestJumpIsAnArcBackToItsStart(t *testing.T) {
	d, p := with(t, ember)
	start := p.feet()
	p.doubleClick()
	var heights []int
	for ; p.Status().State == graph.Jumping; d.pass(lowFrame) {
		heights = append(heights, start.Y-p.feet().Y)
		frames := ember.Clips["happy"].Frames
		if v := p.view(); v.Feet != start && (v.Cell == frames[0].Cell || v.Cell == frames[len(frames)-1].Cell) {
			t.Fatalf("it crouches or lands in mid-air, at %v", v.Feet)
		}
	}
	top := slices.Index(heights, slices.Max(heights))
	slices.Reverse(heights[top:])
	p.wantAt(start.X, start.Y)
	if slices.Max(heights) < 40 || !slices.IsSorted(heights[:top]) || !slices.IsSorted(heights[top:]) {
		t.Fatalf("heights: %v", heights)
	}
}
