package motion_test

import (
	"image"
	"math"
	"testing"
	"time"

	"mochi/behavior/clock"
	. "mochi/behavior/motion"
	"mochi/behavior/terrain"
)

// bodyAt gives a box of 60 by 100 on a screen of 1000 by 800, with a window whose top is at 500 from 600 on.
func bodyAt(x, y float64) *Body {
	desktop := &terrain.Desktop{}
	desktop.Set([]terrain.Output{{Name: "DP-1", Bounds: image.Rect(0, 0, 1000, 800)}}, terrain.Layout{Windows: []terrain.Window{{ID: 1, Frame: image.Rect(600, 500, 900, 700)}}})
	b := &Body{Clock: clock.New(1, 0), Ground: terrain.NewGround(desktop, terrain.Box{Half: 30, Height: 100})}
	b.Ground.Grips = [4]bool{true, true, true, true}
	b.Ground.Fit("")
	b.Put(b.Ground.SpotAt(terrain.Vec{X: x, Y: y}, terrain.Below))
	return b
}

// fly looks at a flight every frame, until it hits something.
func fly(t *testing.T, b *Body, f Flight, frame time.Duration) (terrain.Spot, Flight) {
	for f.Gravity, f.MaxFall = Gravity, 5000; b.Clock.Now < time.Minute; {
		b.Clock.Now += frame
		if hit, hits := f.Fly(b); hits {
			return hit, f
		}
	}
	t.Fatalf("it is still in the air at %v", b.At)
	return terrain.Spot{}, f
}

func TestAFallTakesItsTrueTimeAndEndsOnTheFirstLedge(t *testing.T) {
	for x, level := range map[float64]float64{300: 800, 700: 500} {
		hit, f := fly(t, bodyAt(x, 250), Flight{}, time.Millisecond)
		if want := math.Sqrt(2 * (level - 250) / Gravity); hit.At != (terrain.Vec{X: x, Y: level}) || math.Abs(f.Reached.Seconds()-want) > 0.003 {
			t.Errorf("it hits %v after %v, want %.3f s", hit.At, f.Reached, want)
		}
	}
}

func TestAFlightIsTheSameAtAnyFrameRate(t *testing.T) {
	throw := Flight{Physics: Physics{Drag: terrain.Vec{X: 0.8}, Bounce: 0.4}, Velocity: terrain.Vec{X: -900, Y: -1200}}
	want, _ := fly(t, bodyAt(200, 400), throw, time.Millisecond)
	if got, _ := fly(t, bodyAt(200, 400), throw, 333*time.Millisecond); got != want {
		t.Errorf("it lands at %v, and at %v", got.At, want.At)
	}
}

func TestAtAWallItBouncesOrGrips(t *testing.T) {
	throw := Flight{Physics: Physics{Bounce: 0.5}, Velocity: terrain.Vec{X: -800}}
	if hit, f := fly(t, bodyAt(100, 300), throw, time.Millisecond); hit.Edge.Hold() != terrain.HoldFloor || f.Velocity.X != 400 {
		t.Errorf("it hits %s at the speed %v", hit.Edge.Hold(), f.Velocity)
	}
	throw.Grips = true
	if hit, _ := fly(t, bodyAt(100, 300), throw, time.Millisecond); hit.Edge.Hold() != terrain.HoldLeft || hit.At.X != 30 {
		t.Errorf("with a grip it hits %s at %v", hit.Edge.Hold(), hit.At)
	}
}

func TestItGripsOnlyTheWindowThatItWasToldOf(t *testing.T) {
	for window, want := range map[uint64]terrain.Hold{1: terrain.HoldWindowRight, 2: terrain.HoldFloor} {
		throw := Flight{Physics: Physics{Grips: true, Window: window}, Velocity: terrain.Vec{X: 600}}
		if hit, _ := fly(t, bodyAt(500, 600), throw, time.Millisecond); hit.Edge.Hold() != want {
			t.Errorf("told of window %d, it hits %s", window, hit.Edge.Hold())
		}
	}
}

func TestTheSideOfADockStopsIt(t *testing.T) {
	b := bodyAt(200, 770)
	b.Ground.Set(b.Ground.Outputs, terrain.Layout{
		WorkAreas: map[string]image.Rectangle{"DP-1": image.Rect(0, 0, 1000, 740)}, Panels: []image.Rectangle{image.Rect(300, 740, 700, 800)},
	})
	b.Ground.Fit("")
	if hit, _ := fly(t, b, Flight{Velocity: terrain.Vec{X: 1500}}, time.Millisecond); hit.At.Y != 800 || hit.At.X > 300 {
		t.Errorf("it lands at %v", hit.At)
	}
}

func TestItFollowsAnEdgeNoFurtherThanItsEnd(t *testing.T) {
	b, right := bodyAt(700, 500), terrain.Vec{X: 1}
	if went := b.Follow(right, 500); went != 188 || b.At.X != 888 {
		t.Errorf("it went %v, to %v", went, b.At)
	}
	if went := b.Follow(right, -50); went != -50 || b.At.X != 838 {
		t.Errorf("backwards it went %v, to %v", went, b.At)
	}
}

func TestALeapGoesFromItsStartOverAnArcToItsSpot(t *testing.T) {
	b := bodyAt(500, 800)
	b.Leap = Leap{Passage: clock.Passage{Until: time.Second}, Back: terrain.Vec{X: -200}, Arc: 50}
	for now, want := range map[time.Duration]terrain.Vec{0: {X: 300, Y: 800}, time.Second / 2: {X: 400, Y: 750}, time.Second: {X: 500, Y: 800}} {
		b.Clock.Now = now
		if b.Feet() != want {
			t.Errorf("at %v it is at %v, want %v", now, b.Feet(), want)
		}
	}
}

func TestASecondSlideTakesOverWhatIsLeftOfTheFirst(t *testing.T) {
	b := bodyAt(500, 800)
	b.Slide(terrain.Vec{X: 40})
	b.Clock.Now += SlideTime / 2
	b.Slide(terrain.Vec{Y: 5})
	if b.Lag() != (terrain.Vec{X: 10, Y: 5}) || !b.Sliding() {
		t.Errorf("it lags by %v", b.Lag())
	}
	b.Clock.Now += SlideTime
	if b.Lag() != (terrain.Vec{}) || b.Sliding() {
		t.Errorf("at the end it lags by %v", b.Lag())
	}
}

func TestItTakesHoldOnlyOfAnEdgeInReach(t *testing.T) {
	for x, want := range map[float64]terrain.Hold{30 + HoldRange: terrain.HoldLeft, 31 + HoldRange: terrain.HoldNothing} {
		b := bodyAt(x, 400)
		if to, _ := b.HoldInReach(b.Ground.Bounds(b.At, b.Output), b.At.Point()); to.Edge.Hold() != want {
			t.Errorf("from %v it holds on to %s", x, to.Edge.Hold())
		}
	}
}

func TestASwingTrailsTheHandAndComesToRest(t *testing.T) {
	var s Swing
	s.Follow(200, 20*time.Millisecond)
	if degree, left := s.Lean(200); degree < 0.5 || degree > 1 || !left || s.Still(200) {
		t.Errorf("it leans by %v, to the left: %v", degree, left)
	}
	s.Follow(200, time.Second)
	if degree, _ := s.Lean(200); degree >= 0 || !s.Still(200) {
		t.Errorf("after a second it leans by %v", degree)
	}
}
