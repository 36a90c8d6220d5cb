package behavior_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/graph"

	. "mochi/behavior"
)

func TestRestingCompanionsShareWakeUps(t *testing.T) {
	wakeUps := func(companions int) (count int) {
		d := newDesk(t, quiet, 1, screen)
		for i := range companions {
			species := *mochi
			species.ID = fmt.Sprint("mochi", i)
			d.summon(&species, Memory{})
			d.pass(137 * ms)
		}
		d.pass(time.Minute)
		for end := d.now + time.Minute; d.now < end; count++ {
			d.pass(d.next(end) - d.now)
		}
		return count
	}
	// Each on its own beat, ten wake eight times as often as one.
	if one, ten := wakeUps(1), wakeUps(10); ten > 5*one {
		t.Errorf("ten wake %d times a minute, and one %d times", ten, one)
	}
}

func TestLivelyShimejiShareABeat(t *testing.T) {
	const span = 5 * time.Minute
	shimeji := importShimeji(t)
	d := newDesk(t, lively, 1, screen)
	for i := range 20 {
		d.Summon(fmt.Sprint("shimeji:", i), shimeji, Choices{Size: DefaultSize, Gravity: true}, Memory{})
		d.pass(137 * ms)
	}
	var wakeUps, falls int
	var glided time.Duration
	for end := d.now + span; d.now < end; wakeUps++ {
		wait := d.next(end) - d.now
		if slices.ContainsFunc(d.Views(nil), func(v figure.View) bool { return v.Gliding }) {
			glided += wait
		}
		if slices.ContainsFunc(d.Out(), func(id string) bool { return d.Companion(id).Status().State == graph.Falling }) {
			falls++
		}
		d.pass(wait)
	}
	if perSecond := float64(wakeUps) / span.Seconds(); perSecond > 26 || glided > span/10 || falls == 0 {
		t.Errorf("they wake %.1f times a second, %d times in a fall, and glide for %v", perSecond, falls, glided)
	}
}

func TestTwoWhoAreSentToOneEdgeKeepApart(t *testing.T) {
	for _, goal := range []string{GoBar, GoLeft, GoRight} {
		d, first := with(t, mochi)
		d.SetLayout(tiles(0))
		second := d.summon(ember, Memory{})
		first.run(Command{Verb: Go, Name: goal})
		second.run(Command{Verb: Go, Name: goal})
		d.pass(2 * time.Minute)
		if first.Status().On != second.Status().On || first.Outline().Overlaps(second.Outline()) {
			t.Errorf("%s: they are at %v and %v", goal, first.Outline(), second.Outline())
		}
	}
}
