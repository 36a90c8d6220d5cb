package manners_test

import (
	"image"
	"testing"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/manners"
)

var (
	inTheWay = manners.Situation{CanDuck: true, Covers: true, Active: true}
	clear    = manners.Situation{CanDuck: true, Active: true}
)

type judged struct {
	manners.Manners
	clock *clock.Clock
}

func newJudged() *judged {
	c := clock.New(1, time.Hour)
	return &judged{manners.New(c), c}
}

// untilItTurns keeps a situation, and gives how long it takes to duck or to come up. That may be Never.
func (j *judged) untilItTurns(s manners.Situation) time.Duration {
	began := j.clock.Now
	j.Judge(s)
	for ducked := j.Ducks(); j.Ducks() == ducked; j.Judge(s) {
		if j.Deadline() == clock.Never {
			return clock.Never
		}
		j.clock.Now = j.Deadline()
	}
	return j.clock.Now - began
}

func TestATenthOverTheWindowIsNotYetInTheWay(t *testing.T) {
	outline := image.Rect(0, 0, 100, 100)
	if manners.Covers(outline, image.Rect(90, 0, 900, 900)) || !manners.Covers(outline, image.Rect(89, 0, 900, 900)) {
		t.Error("the share is wrong")
	}
}

func TestOnlyActivityMakesItDuckAndNoPauseEndsThat(t *testing.T) {
	j, paused := newJudged(), manners.Situation{CanDuck: true, Covers: true}
	for i, step := range []struct {
		manners.Situation
		want time.Duration
	}{{paused, clock.Never}, {inTheWay, 800 * time.Millisecond}, {paused, clock.Never}} {
		if got := j.untilItTurns(step.Situation); got != step.want {
			t.Fatalf("step %d takes %v, want %v", i, got, step.want)
		}
	}
}

func TestItsPatienceDoublesWhileTheFocusKeepsComingBack(t *testing.T) {
	j := newJudged()
	for _, want := range []time.Duration{10, 20, 40, 80, 160, 160, 10} {
		if want == 10 {
			j.clock.Now += 2 * time.Minute
		}
		j.untilItTurns(inTheWay)
		if got := j.untilItTurns(clear); got != want*time.Second {
			t.Fatalf("it comes up after %v, want %d s", got, want)
		}
	}
}

func TestATouchKeepsItUpForAWhile(t *testing.T) {
	j := newJudged()
	j.untilItTurns(inTheWay)
	j.Played()
	if j.Ducks() || j.untilItTurns(inTheWay) != 10*time.Second {
		t.Error("it does not stay up for ten seconds")
	}
}
