package behavior_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

// office is a user's working days. Mochi starts anew each morning, with only its memory.
type office struct {
	*pet
	t      *testing.T
	kind   *Species
	layout func(*rand.Rand) terrain.Layout
	random *rand.Rand
	memory Memory

	day          int // from 1, which is a Monday
	firstSeen    map[string]int
	perDay       []int
	atRest, time time.Duration
}

func (o *office) minutes(lo, hi float64) time.Duration {
	return time.Duration((lo + o.random.Float64()*(hi-lo)) * float64(time.Minute))
}

// watch lets time pass, and counts the rest. That includes the loop that shows work, and a move that only plays the idle clip.
func (o *office) watch(span time.Duration) {
	d := o.desk
	for end := d.now + span; d.now < end; {
		next := d.next(end)
		if n := len(d.changes); n == 0 || d.changes[n-1].Clip == ClipBlink || d.changes[n-1].Clip == ClipIdle ||
			slices.Contains([]graph.State{graph.Idle, graph.Sleeping, graph.Working}, d.changes[n-1].State) {
			o.atRest += next - d.now
		}
		o.time += next - d.now
		d.now, d.day = next, d.day.Add(next-d.now)
		d.Advance(next)
	}
}

func (o *office) leave(span time.Duration) {
	o.desk.SetActivity(mind.Paused)
	o.watch(mind.AwayAfter)
	o.desk.SetAway(true)
	o.desk.pass(span)
	o.desk.day = o.desk.day.Add(span)
	o.desk.SetAway(false)
}

// work is typing, reading and builds, until that hour.
func (o *office) work(hour int) {
	for d := o.desk; d.day.Hour() < hour; {
		d.SetLayout(o.layout(o.random))
		d.SetActivity(mind.Active)
		switch roll := o.random.Float64(); {
		case roll < 0.005:
			o.leave(o.minutes(3, 15))
		case roll < 0.03:
			d.tell(work.News{Key: "build", Status: work.Busy})
			o.watch(o.minutes(1, 8))
			d.tell(work.News{Key: "build", Status: work.Done})
			o.watch(10 * time.Second)
			d.Board().Dismiss()
		case roll < 0.2:
			d.SetActivity(mind.Paused)
			o.watch(o.minutes(0.1, 1.8))
		default:
			o.watch(o.minutes(0.05, 1))
		}
	}
}

func (o *office) workADay() {
	d := newDesk(o.t, mannerly, o.random.Uint64())
	d.day, d.hour = d.day.AddDate(0, 0, o.day-1).Add(9*time.Hour), 0
	d.SetLayout(o.layout(o.random))
	d.Summon(o.kind.ID, o.kind, Choices{Size: DefaultSize, Gravity: o.kind.Gravity}, o.memory)
	o.pet = &pet{Companion: d.Companion(o.kind.ID), desk: d, id: o.kind.ID}
	o.work(12)
	o.leave(o.minutes(30, 60))
	o.work(17)

	before, seen := o.memory.Diary.Ran, 0
	o.memory = o.Memory()
	for name, at := range o.memory.Diary.Ran {
		if at != before[name] {
			seen++
			o.firstSeen[name] = cmp.Or(o.firstSeen[name], o.day)
		}
	}
	o.perDay = append(o.perDay, seen)
}

// TestAMonthOfWorkingDays prints, with -v, the day on which each scene is first seen, and the share of the day at rest.
func TestAMonthOfWorkingDays(t *testing.T) {
	onTiles := func(r *rand.Rand) terrain.Layout { return tiles(uint64(1 + r.IntN(4))) }
	oneWindow := func(*rand.Rand) terrain.Layout { return maximised.layout }
	for _, o := range []struct {
		name string
		office
	}{
		{"mochi on tiles", office{kind: mochi, layout: onTiles}},
		{"mochi on one window", office{kind: mochi, layout: oneWindow}},
		{"ember on tiles", office{kind: ember, layout: onTiles}},
		{"ember on one window", office{kind: ember, layout: oneWindow}},
	} {
		t.Run(o.name, func(t *testing.T) {
			t.Parallel()
			o.t, o.random, o.firstSeen = t, rand.New(rand.NewPCG(1, 1)), map[string]int{}
			for o.day = 1; o.day <= 28; o.day++ {
				if weekend := (o.day-1)%7 >= 5; !weekend {
					o.workADay()
				}
			}
			o.report()
		})
	}
}

func (o *office) report() {
	t, total, newest := o.t, 0, 0
	byDay := func(a, b string) int { return cmp.Or(o.firstSeen[a]-o.firstSeen[b], cmp.Compare(a, b)) }
	var firsts []string
	for _, name := range slices.SortedFunc(maps.Keys(o.firstSeen), byDay) {
		newest = o.firstSeen[name]
		firsts = append(firsts, fmt.Sprint(name, " ", newest))
	}
	for _, count := range o.perDay {
		total += count
	}
	mean, rest := float64(total)/float64(len(o.perDay)), float64(o.atRest)/float64(o.time)
	t.Logf("first seen on day: %q", firsts)
	t.Logf("scenes a day: %v, %.1f on average; at rest %.1f%% of the time with the user", o.perDay, mean, 100*rest)
	if slices.Min(o.perDay) < 2 || slices.Max(o.perDay) > 3 {
		t.Error("a day must have two or three scenes")
	}
	if newest < 22 {
		t.Error("the fourth week brought no new scene")
	}
	if rest < 0.85 {
		t.Error("it must rest 85% of the day")
	}
}
