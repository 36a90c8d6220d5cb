package gesture_test

import (
	"image"
	"testing"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/gesture"
	"mochi/behavior/terrain"
)

const ms = time.Millisecond

var start = image.Pt(100, 100)

func pressed(touch bool) *gesture.Hand {
	h := &gesture.Hand{}
	h.Press("a", start, touch, 0)
	return h
}

func TestAClickCountsOnceNoSecondCanFollow(t *testing.T) {
	h := pressed(false)
	if g := h.Release(40 * ms); g.Kind != gesture.None || h.Deadline() != 290*ms {
		t.Fatalf("the release gives %+v, and waits until %v", g, h.Deadline())
	}
	if g := h.Expire(); g.Kind != gesture.Click || g.Target != "a" || g.Press != start || h.Deadline() != clock.Never {
		t.Errorf("it ends as %+v", g)
	}
}

func TestASecondPressMakesADoubleClickOnlyOnTheSameTarget(t *testing.T) {
	for target, want := range map[string][2]gesture.Kind{"a": {gesture.None, gesture.DoubleClick}, "b": {gesture.Click, gesture.None}} {
		h := pressed(false)
		h.Release(40 * ms)
		first := h.BeforePress(target, 100*ms)
		h.Press(target, start, false, 100*ms)
		if got := [2]gesture.Kind{first.Kind, h.Release(140 * ms).Kind}; got != want {
			t.Errorf("on %s: %v, want %v", target, got, want)
		}
	}
}

func TestAFingerMayWanderFurtherThanAMouseBeforeItDrags(t *testing.T) {
	for touch, threshold := range map[bool]int{false: 4, true: 10} {
		h := pressed(touch)
		if h.Move(start.Add(image.Pt(threshold-1, 0)), ms).Kind != gesture.None || (h.Deadline() != clock.Never) != touch {
			t.Errorf("touch %v: it drags early, or the long press is wrong", touch)
		}
		if g := h.Move(start.Add(image.Pt(threshold, 0)), 2*ms); g.Kind != gesture.Carry || g.Way != (terrain.Vec{X: float64(threshold)}) {
			t.Errorf("touch %v: %+v", touch, g)
		}
	}
}

func TestAThrowHasTheHandsLastSpeed(t *testing.T) {
	for rest, want := range map[time.Duration]float64{0: 1000, 100 * ms: 0} {
		h := pressed(false)
		for i := range 201 {
			h.Move(start.Add(image.Pt(i, 0)), time.Duration(i)*ms)
		}
		if g := h.Release(200*ms + rest); g.Kind != gesture.Drop || g.Way.Sub(terrain.Vec{X: want}).Length() > 0.001 {
			t.Errorf("after a rest of %v: %+v", rest, g)
		}
	}
}

func TestALostPressIsNoClick(t *testing.T) {
	h := pressed(false)
	if g := h.End(ms); g.Kind != gesture.Cancel || h.Down() || h.Target != "" {
		t.Errorf("it ends as %+v", g)
	}
}

func TestOnlyRubbingBackAndForthStrokes(t *testing.T) {
	for name, test := range map[string]struct {
		xs    []float64
		every time.Duration
		want  bool
	}{
		"three turns": {[]float64{0, 20, 0, 20, 0}, 100 * ms, true},
		"two turns":   {[]float64{0, 20, 0, 20}, 100 * ms, false},
		"crossing":    {[]float64{0, 20, 40, 60, 80, 100}, 100 * ms, false},
		"trembling":   {[]float64{0, 5, 0, 5, 0, 5}, 100 * ms, false},
		"too slow":    {[]float64{0, 20, 0, 20, 0, 20}, time.Second, false},
	} {
		var h gesture.Hover
		strokes := false
		for i, x := range test.xs {
			strokes = h.Strokes(terrain.Vec{X: x}, time.Hour+time.Duration(i)*test.every)
		}
		if strokes != test.want {
			t.Errorf("%s: %v", name, strokes)
		}
	}
}
