package behavior_test

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
	"mochi/behavior/work"
)

// report tells news and lets it show.
func (d *desk) report(key string, status work.Status) {
	d.t.Helper()
	d.tell(work.News{Key: key, Status: status})
	d.pass(3 * time.Second)
}

func TestWorkShowsInEveryPack(t *testing.T) {
	for _, kind := range []*Species{mochi, ember, blob} {
		for end, clip := range map[work.Status]string{work.Done: ClipCheer, work.Failed: ClipSad} {
			d, p := with(t, kind)
			looks := map[figure.View]bool{}
			for _, status := range []work.Status{work.Busy, work.Waiting, end} {
				d.tell(work.News{Status: status})
				clear(looks)
				for range 200 {
					d.pass(50 * ms)
					looks[p.view()] = true
				}
				if len(looks) < 2 {
					t.Errorf("%s shows nothing for %s", kind.ID, status)
				}
			}
			d.wantClips(ClipWork, ClipIdle, ClipWait, ClipIdle, clip, ClipIdle)
			if d.Board().Top() != work.None {
				t.Errorf("once seen, the work is %s", d.Board().Top())
			}
		}
	}
}

func TestWorkRanks(t *testing.T) {
	d, _ := with(t, mochi)
	d.SetHidden(true)
	for _, status := range []work.Status{work.Busy, work.Done, work.Failed, work.Waiting} {
		d.report(string(status), status)
		if d.Board().Top() != status {
			t.Fatalf("%s is outranked by %s", status, d.Board().Top())
		}
	}
	d.report("waiting", work.Clear)
	d.pass(time.Minute)
	d.changes = nil
	d.SetHidden(false)
	d.pass(20 * time.Second)
	shown := slices.DeleteFunc(d.clips(), func(clip string) bool { return clip == ClipIdle || clip == ClipArrive })
	if !slices.Equal(shown, []string{ClipSad, ClipWork}) {
		t.Errorf("shown again, it plays %v", shown)
	}
}

func TestNewsWaitsUntilItCanBeSeen(t *testing.T) {
	full := tiles(0)
	full.Fullscreen = []string{screen.Name}
	for name, hide := range map[string]func(*desk, bool){
		"hidden": (*desk).SetHidden, "away": (*desk).SetAway,
		"unseen": func(d *desk, on bool) { d.SetUnseen(screen.Name, on) },
		"fullscreen": func(d *desk, on bool) {
			d.SetLayout(tiles(0))
			if on {
				d.SetLayout(full)
			}
		},
	} {
		d, _ := with(t, mochi)
		d.report("", work.Busy)
		hide(d, true)
		d.report("", work.Done)
		d.pass(time.Hour)
		if slices.Contains(d.clips(), ClipCheer) || d.Board().Top() != work.Done {
			t.Errorf("%s: it cheered unseen", name)
		}
		hide(d, false)
		d.pass(10 * time.Second)
		if !slices.Contains(d.clips(), ClipCheer) {
			t.Errorf("%s: it never cheered", name)
		}
	}
}

func TestShortWorkGetsNoCheerAndRapidNewsNoFlicker(t *testing.T) {
	d, _ := with(t, mochi)
	d.tell(work.News{Status: work.Busy})
	d.pass(1900 * ms)
	d.report("", work.Done)
	d.wantClips(ClipWork, ClipIdle)

	for i := range 200 {
		d.tell(work.News{Status: []work.Status{work.Busy, work.Waiting, work.Busy, work.Done}[i%4]})
		d.pass(50 * ms)
	}
	if clips := d.clips(); len(clips) > 2 {
		t.Errorf("it flickers: %v", clips)
	}
}

func TestItGoesBackToWorkAfterTheHandButNotFromSleep(t *testing.T) {
	d, p := with(t, mochi)
	d.report("", work.Busy)
	p.click()
	p.want(graph.Reacting, "squish")
	p.until(graph.Working)
	p.dropAt(500, 500)
	p.until(graph.Working)
	p.do(ActSleep)
	d.report("", work.Waiting)
	d.pass(time.Minute)
	p.want(graph.Sleeping, ClipSleep)
	p.do(ActWake)
	p.until(graph.Waiting)
}

func TestWorkExpiresUnlessItsProcessIsWatched(t *testing.T) {
	d, p := with(t, mochi)
	d.tell(work.News{Key: "watched", Status: work.Busy, Process: 7, Watched: true})
	d.report("other", work.Waiting)
	d.SetHidden(true)
	d.pass(work.WaitingExpiry)
	d.SetHidden(false)
	p.until(graph.Working)
	d.report("watched", work.Clear)
	d.report("other", work.Busy)
	d.changes = nil
	d.pass(work.BusyExpiry)
	d.wantClips(ClipIdle)
}

func TestTheNumberOfSourcesIsLimited(t *testing.T) {
	d, _ := with(t, blob)
	for i := range work.MaxSources {
		d.tell(work.News{Key: fmt.Sprint(i), Status: work.Busy})
	}
	if d.TellWork(work.News{Key: "more", Status: work.Busy}) == nil {
		t.Fatal("it takes more")
	}
	d.report("0", work.Clear)
	d.report("more", work.Busy)
}

func TestOnlyARealClickOnAWaiterGoesToTheWork(t *testing.T) {
	d, p := with(t, mochi)
	d.report("", work.Busy)
	d.tell(work.News{Status: work.Waiting})
	p.until(graph.Waiting)
	p.run(Command{Verb: Fire, Name: string(Click)})
	d.pass(5 * time.Second)
	if d.visits != 0 || p.Status().State != graph.Idle {
		t.Fatalf("after trigger click it went there %d times: %+v", d.visits, p.Status())
	}
	d.tell(work.News{Status: work.Busy, Cue: work.CueTool})
	p.until(graph.Working)
	p.click()
	d.tell(work.News{Status: work.Waiting})
	p.until(graph.Waiting)
	p.click()
	d.pass(5 * time.Second)
	if d.visits != 1 || p.Status().State != graph.Idle {
		t.Fatalf("it went there %d times: %+v", d.visits, p.Status())
	}
}

func TestBusyWorkDoesNotStrandItOnAnOuting(t *testing.T) {
	for _, into := range []time.Duration{2 * time.Second, 20 * time.Second, 40 * time.Second} {
		d := newDesk(t, mannerly, 1)
		p := d.summon(mochi, Memory{})
		d.SetLayout(tiles(1))
		var from image.Point
		for out := false; !out; out, _ = p.OnOuting() {
			if d.now > 2*time.Hour {
				t.Fatal("it never goes out")
			}
			from = p.feet()
			d.pass(100 * ms)
		}
		d.pass(into)
		d.report("agent", work.Busy)
		d.pass(2 * time.Minute)
		if out, _ := p.OnOuting(); out || p.feet() != from || p.Status().State != graph.Working {
			t.Errorf("with work after %v it is %+v, and it set out from %v", into, p.Status(), from)
		}
	}
}
