package work_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	. "mochi/behavior/work"
)

func TestAResultHidesNoLiveWorkAndCountsOnce(t *testing.T) {
	o := newOffice(t)
	o.say("a", inA, Busy, Failed)
	o.say("b", inB, Busy)
	o.Shown(o.now)
	o.pass(time.Minute)
	if want := (Show{Live: Busy, Mark: Failed, Result: Failed, Results: 1}); o.Show() != want {
		t.Fatalf("it shows %+v", o.Show())
	}
	o.say("b", inB, Done, Done)
	if want := (Show{Live: None, Mark: Failed, Result: Done, Results: 2}); o.Show() != want {
		t.Fatalf("it shows %+v", o.Show())
	}
}

func TestAStandingResultNeedsNoWakeUp(t *testing.T) {
	for _, from := range []Origin{inA, inPane(1)} {
		o := newOffice(t)
		o.focus(terminalA)
		o.say("a", from, Busy, Done)
		if wait := o.Deadline() - o.now; wait < WaitingExpiry-time.Minute || o.WantsInput() {
			t.Errorf("%s: the next wake-up is in %v", from.Folder, wait)
		}
		o.pass(WaitingExpiry)
		o.want("after eight hours", None)
		if o.Deadline() != math.MaxInt64 || o.WantsActivity() {
			t.Errorf("%s: it is not at rest afterwards", from.Folder)
		}
	}
}

func TestAnIgnoredWaitIsRepeatedThreeTimes(t *testing.T) {
	o := newOffice(t)
	o.tell(News{Key: "a", Status: Waiting, Origin: inA})
	var waves []time.Duration
	for range 3600 {
		calls := o.Show().Calls
		o.pass(second)
		if o.Show().Calls != calls {
			waves = append(waves, o.now-second)
		}
	}
	if !slices.Equal(waves, []time.Duration{0, 30 * second, 2 * time.Minute, 5 * time.Minute}) {
		t.Errorf("it waves at %v", waves)
	}
	o.say("a", inA, Waiting)
	o.focus(terminalB)
	o.say("b", inB, Waiting)
	if o.Show().Calls != 5 {
		t.Errorf("after the same waiter and a new one: %+v", o.Show())
	}
}

func TestAWaitIsOverdueAfterTwentySecondsOutsideTheFocus(t *testing.T) {
	o := newOffice(t)
	o.say("a", inA, Waiting)
	if o.Overdue() != 0 || o.Deadline() != 20*second {
		t.Fatalf("at 4 s: %d, and a wake-up at %v", o.Overdue(), o.Deadline())
	}
	o.pass(16 * second)
	first := o.Overdue()
	o.focus(terminalA)
	if first == 0 || o.Overdue() != 0 {
		t.Fatalf("at 20 s: %d, and with the focus %d", first, o.Overdue())
	}
	o.say("b", inB, Waiting)
	o.pass(16 * second)
	if o.Overdue() <= first {
		t.Error("a later wait has no higher number")
	}
}

func TestAWaitFromNowhereIsOverdueThoughTheFocusStays(t *testing.T) {
	o := newOffice(t)
	o.say("a", detached, Waiting)
	o.pass(20 * second)
	if o.Overdue() == 0 || o.Chime(true) != Waiting {
		t.Error("the browser counts as its window")
	}
}

func TestOldResultsMakeRoom(t *testing.T) {
	o := newOffice(t)
	for i := range MaxSources {
		o.say(fmt.Sprint(i), inA, Failed)
	}
	o.say("agent", inB, Waiting)
	if list := o.AppendSources(nil); len(list) != MaxSources || list[0].Key != "agent" || list[1].Key != "1" {
		t.Fatalf("the list begins %+v", list[:2])
	}
}

func TestTheListHasNamesAndTheOrderOfNeed(t *testing.T) {
	o := newOffice(t)
	o.say("busy", Origin{}, Busy)
	o.tell(News{Key: "done", Status: Busy, Name: "backup", Origin: inA})
	o.say("long", inA, Waiting)
	o.say("done", inB, Done)
	o.say("failed", inB, Failed)
	o.say("short", inB, Waiting)
	o.say("over", inB, Busy, Clear)
	var got []string
	for _, s := range o.AppendSources(nil) {
		got = append(got, fmt.Sprint(s.Name, " ", s.Work, " ", s.Seconds))
	}
	if want := []string{"a waiting 24", "b waiting 12", "b failed 16", "backup done 20", "busy busy 28"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTheEndOfAProcessEndsItsWorkButNotItsResult(t *testing.T) {
	o := newOffice(t)
	o.tell(News{Key: "a", Status: Busy, Process: 7, Watched: true, Origin: inA})
	o.say("a", inA, Waiting)
	o.pass(2 * WaitingExpiry)
	o.want("while the process lives", Waiting)
	o.Ended(7)
	o.want("after its end", None)

	o.tell(News{Key: "a", Status: Busy, Process: 8, Watched: true, Origin: inA})
	o.say("a", inA, Failed)
	o.Ended(8)
	o.want("after a result", Failed)
	if o.Follows(7) || o.Follows(8) {
		t.Error("it follows a process that has ended")
	}
}

func TestNoOrderOfEventsWedgesIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	origins := []Origin{inA, inB, inServer, detached, inPane(1), inPane(2), {}}
	cues := []Cue{CueNone, CueNone, CuePrompt, CueWake, CueTool, CueBackground, CueIdle, CueScheduled}
	for range 400 {
		o, keys := newOffice(t), 1+random.IntN(4)
		for range 200 {
			key := fmt.Sprint(random.IntN(keys))
			[]func(){
				func() { o.focus(random.Uint64N(6)) },
				func() { o.typeFor(time.Duration(random.IntN(1200)) * ms) },
				o.pause,
				o.Dismiss,
				func() { _, _ = o.goTo(key) },
				func() { _, _ = o.goTo(key); o.pass(second); o.typeFor(200 * ms) },
				func() { o.Ended(20 + random.IntN(4)) },
				func() { o.activePane, o.attached = random.IntN(3), processA*random.IntN(2) },
				func() { o.Shown(o.now) },
				func() { o.close(random.Uint64N(30)) },
			}[random.IntN(10)]()
			if random.IntN(2) == 0 {
				o.pass(time.Duration(random.IntN(1000)) * ms)
				continue // the user does several things between two pieces of news
			}
			o.tell(News{
				Key: key, Status: Statuses()[random.IntN(5)], Cue: cues[random.IntN(len(cues))],
				Part: []string{"", "p", "q"}[random.IntN(3)], Process: 20 + random.IntN(4), Origin: origins[random.IntN(len(origins))],
			})
			o.pass(time.Duration(random.IntN(3000)) * ms)
		}
		o.pause()
		o.pass(WaitingExpiry)
		o.want("at last", None)
	}
}
