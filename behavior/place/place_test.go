package place_test

import (
	"image"
	"testing"

	"mochi/behavior/figure"
	"mochi/behavior/figure/figuretest"
	"mochi/behavior/place"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

var screen = figuretest.Screen

func join(crowd *place.Crowd, clips ...string) (*place.Stay, *figure.Figure) {
	f := figuretest.New(clips...)
	s := place.New(f, crowd)
	*crowd = append(*crowd, s)
	s.Recall(nil, nil)
	return s, f
}

func window(frame image.Rectangle) terrain.Layout {
	return terrain.Layout{Windows: []terrain.Window{{ID: 1, Frame: frame}}}
}

// perched has its home on a window, at 500,400.
func perched() (*place.Stay, *figure.Figure) {
	s, f := join(&place.Crowd{})
	figuretest.SetDesktop(f, window(image.Rect(400, 400, 800, 700)), screen)
	f.MoveTo(f.Ground.Below(terrain.Vec{X: 500}, 0))
	s.Settle(place.AsHome, false)
	return s, f
}

func TestAHomeNeedsItsArtOrIsOnTheFloor(t *testing.T) {
	for _, test := range []struct {
		home  place.Home
		clips []string
		want  terrain.Vec
	}{
		{place.Home{}, nil, terrain.Vec{X: 870, Y: 800}},
		{place.Home{Name: place.BottomLeft, At: 0.5, HasAt: true}, nil, terrain.Vec{X: 500, Y: 800}},
		{place.Home{Name: place.TopLeft}, []string{species.ClipHang}, terrain.Vec{X: 130, Y: 128}},
		{place.Home{Name: place.TopLeft}, nil, terrain.Vec{X: 130, Y: 800}},
		{place.Home{Name: place.InTheBar}, nil, terrain.Vec{X: 870, Y: 800}},
	} {
		s, _ := join(&place.Crowd{}, test.clips...)
		s.Config = test.home
		if got, _ := s.Find(s.ConfiguredHome()); got.At != test.want {
			t.Errorf("%+v with %v is at %v, want %v", test.home, test.clips, got.At, test.want)
		}
	}
}

func TestTwoWhoShareAHomeOrASpotKeepApart(t *testing.T) {
	crowd := &place.Crowd{}
	first, _ := join(crowd)
	second, f := join(crowd)
	a, _ := first.Find(first.Place)
	if b, _ := second.Find(second.Place); a.At.X-b.At.X != 220 {
		t.Errorf("their homes are at %v and %v", a.At, b.At)
	}
	if clear := second.ClearOfOthers(f.Spot); !second.Crowds(f.At) || second.Crowds(clear.At) || clear.At.Sub(f.At).Length() != 136 {
		t.Errorf("it steps from %v to %v", f.At, clear.At)
	}
	first.Passing = true
	if second.Crowds(f.At) {
		t.Error("it minds one who only passes")
	}
}

func TestAPlaceKeepsItsShareOfAnOutputThatChangesItsMode(t *testing.T) {
	s, f := join(&place.Crowd{})
	s.Settle(place.AsPlace, false)
	figuretest.SetDesktop(f, terrain.Layout{}, terrain.Output{Name: screen.Name, Bounds: image.Rect(100, 0, 2100, 1200)})
	if to, found := s.Find(s.Place); !found || to.At != (terrain.Vec{X: 1100, Y: 1200}) || s.Home.Saved() != nil {
		t.Errorf("its place is at %v, and its home %+v", to.At, s.Home)
	}
}

func TestAPlaceOnAWindowFollowsAMoveButNoResize(t *testing.T) {
	for frame, want := range map[image.Rectangle]terrain.Vec{
		image.Rect(100, 300, 500, 600): {X: 200, Y: 300}, image.Rect(450, 350, 800, 700): {X: 500, Y: 350}, image.Rect(600, 400, 800, 700): {},
	} {
		s, f := perched()
		figuretest.SetDesktop(f, window(frame), screen)
		if to, found := s.Find(s.Place); found != (want != terrain.Vec{}) || found && to.At != want {
			t.Errorf("on %v it is at %v (found: %v), want %v", frame, to.At, found, want)
		}
	}
}

func TestItReturnsToAHiddenWindowAndGivesUpAClosedOne(t *testing.T) {
	s, f := perched()
	shown := f.Ground.Layout
	figuretest.SetDesktop(f, terrain.Layout{Hidden: []uint64{1}}, screen)
	if _, found, _ := s.Refind(false); found || s.Returns() || s.AfterLoss() != place.InPassing {
		t.Errorf("with its window hidden: %+v", s)
	}
	figuretest.SetDesktop(f, shown, screen)
	if !s.Returns() {
		t.Error("it does not return")
	}
	figuretest.SetDesktop(f, terrain.Layout{}, screen)
	if s.AfterLoss() != place.AsHome {
		t.Error("it keeps a closed window as its home")
	}
}
