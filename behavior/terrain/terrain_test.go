package terrain_test

import (
	"image"
	"slices"
	"testing"

	. "mochi/behavior/terrain"
)

var (
	screen   = Output{Name: "DP-1", Bounds: image.Rect(0, 0, 1000, 800)}
	beside   = Output{Name: "DP-2", Bounds: image.Rect(1000, 0, 1600, 500)}
	underBar = map[string]image.Rectangle{screen.Name: image.Rect(0, 30, 1000, 800)}
)

// groundOf fits a body of 60 by 100, which can hold on anywhere.
func groundOf(layout Layout, outputs ...Output) *Ground {
	desktop := &Desktop{}
	desktop.Set(append([]Output{screen}, outputs...), layout)
	ground := NewGround(desktop, Box{Half: 30, Height: 100})
	ground.Grips = [4]bool{true, true, true, true}
	ground.Fit("")
	return &ground
}

func linesOf(ground *Ground, hold Hold) (lines []image.Rectangle) {
	for _, edge := range ground.Edges {
		if edge.Hold() == hold {
			lines = append(lines, edge.Line())
		}
	}
	return lines
}

func TestTheFeetKeepTheBodyWithinTheWorkArea(t *testing.T) {
	ground := groundOf(Layout{WorkAreas: underBar})
	for hold, want := range map[Hold][2]image.Point{
		HoldFloor: {{30, 800}, {970, 800}}, HoldCeiling: {{30, 130}, {970, 130}}, HoldLeft: {{30, 130}, {30, 800}}, HoldRight: {{970, 130}, {970, 800}},
	} {
		if track, _ := ground.TrackNear(hold, screen, Vec{}); [2]image.Point{track.From, track.To} != want {
			t.Errorf("%s goes from %v to %v, want %v", hold, track.From, track.To, want)
		}
	}
	ground.Grips[Left] = false
	if _, found := ground.TrackNear(HoldLeft, screen, Vec{}); found {
		t.Error("it has a wall that it cannot grip")
	}
}

func TestOnlyAThickStripIsABar(t *testing.T) {
	for thickness, bars := range map[int]int{17: 0, 18: 1} {
		ground := groundOf(Layout{WorkAreas: map[string]image.Rectangle{screen.Name: image.Rect(0, thickness, 1000, 800)}})
		if got := linesOf(ground, HoldBar); len(got) != bars {
			t.Errorf("a strip of %d gives the bars %v", thickness, got)
		}
	}
}

func TestTheFloorGoesOnBesideADock(t *testing.T) {
	ground := groundOf(Layout{WorkAreas: map[string]image.Rectangle{screen.Name: image.Rect(0, 0, 1000, 740)}, Panels: []image.Rectangle{image.Rect(300, 740, 700, 800)}})
	want := []image.Rectangle{image.Rect(0, 800, 300, 800), image.Rect(300, 740, 700, 740), image.Rect(700, 800, 1000, 800)}
	if got := linesOf(ground, HoldFloor); !slices.Equal(got, want) {
		t.Errorf("the floor is %v", got)
	}
}

func TestAWindowInFrontHidesPartOfAnEdge(t *testing.T) {
	ground := groundOf(Layout{Windows: []Window{{ID: 1, Frame: image.Rect(400, 200, 500, 400)}, {ID: 2, Frame: image.Rect(200, 300, 800, 600)}}})
	want := []image.Rectangle{image.Rect(400, 200, 500, 200), image.Rect(200, 300, 400, 300), image.Rect(500, 300, 800, 300)}
	if got := linesOf(ground, HoldWindowTop); !slices.Equal(got, want) {
		t.Errorf("the tops are %v", got)
	}
	for from, level := range map[Vec]float64{{450, 0}: 200, {450, 210}: 200, {450, 220}: 800, {300, 0}: 300, {100, 0}: 800} {
		if got := ground.Below(from, 14).At; got != (Vec{from.X, level}) {
			t.Errorf("below %v is %v", from, got)
		}
	}
}

func TestABodyMayLieAcrossASeamButNotOffTheScreens(t *testing.T) {
	ground := groundOf(Layout{}, beside)
	for at, want := range map[Vec]Vec{{1000, 300}: {1000, 300}, {990, 700}: {970, 700}, {1300, 600}: {1300, 500}, {-50, -50}: {30, 100}} {
		if got := ground.Confine(at); got != want {
			t.Errorf("%v is confined to %v, want %v", at, got, want)
		}
	}
	ground.Fit("dp-2")
	if got := ground.Confine(Vec{500, 300}); got != (Vec{1030, 300}) {
		t.Errorf("kept to one output, it is at %v", got)
	}
}

func TestARouteGoesRoundCornersAndLeapsOnlyWithoutThem(t *testing.T) {
	ground := groundOf(Layout{})
	ceiling, _ := ground.TrackNear(HoldCeiling, screen, Vec{})
	from, goal := ground.Below(Vec{X: 200}, 0), ceiling.Spot(Vec{X: 300})
	if route, next := ground.Route(from, goal, false); route.Leaps || route.Leave.At != image.Pt(30, 800) || next.Edge.Hold() != HoldLeft {
		t.Errorf("the route is %+v, on to %s", route, next.Edge.Hold())
	}
	ground.Grips[Left], ground.Grips[Right] = false, false
	if route, next := ground.Route(from, goal, false); !route.Leaps || next.Edge.Hold() != HoldCeiling {
		t.Errorf("without walls the route is %+v, on to %s", route, next.Edge.Hold())
	}
}
