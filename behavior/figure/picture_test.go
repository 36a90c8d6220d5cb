package figure_test

import (
	"image"
	"testing"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/figure/figuretest"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// playOut gives the frames of a clip from now to its end, and how long they take.
func playOut(p figure.Playback) (frames string, took time.Duration) {
	p.Start(0)
	for goesOn := true; goesOn; goesOn = p.Advance(took) {
		frames, took = frames+string(rune('0'+p.Frame)), p.Until
	}
	return frames, took
}

func TestAClipLeadsInLoopsAndLeadsOut(t *testing.T) {
	const ms = time.Millisecond
	play := figuretest.New().ForRole(species.ClipIdle)
	play.Clip.LoopFrom, play.Clip.LoopTo = 1, 3
	midway := play
	midway.Frame = 2
	for want, test := range map[string]struct {
		figure.Playback
		takes time.Duration
	}{
		"0123":   {play.InAHurry(), 4 * figure.HurriedHold},
		"012123": {play.Looping(450 * ms), 600 * ms},
		"3210":   {play.Reversed(), 400 * ms},
		"210":    {midway.Undone("back"), 3 * figure.HurriedHold},
	} {
		if got, took := playOut(test.Playback); got != want || took != test.takes {
			t.Errorf("it plays %s in %v, want %s in %v", got, took, want, test.takes)
		}
	}
}

func TestAStillPictureNeedsNoWakeUp(t *testing.T) {
	f := figuretest.New()
	f.Show(f.ForRole(species.ClipSleep).Forever())
	if f.Play.Until != clock.Never || f.Deadline() != clock.Never {
		t.Errorf("it wakes at %v and %v", f.Play.Until, f.Deadline())
	}
}

func TestALeftTwinComesBeforeAMirrorImage(t *testing.T) {
	for want, f := range map[string]*figure.Figure{
		species.ClipWalk: figuretest.New(species.ClipWalk), species.ClipWalkLeft: figuretest.New(species.ClipWalk, species.ClipWalkLeft),
	} {
		f.FacesLeft = true
		if play := f.Gait(false, ""); play.Clip.Name != want || play.Mirror != (want == species.ClipWalk) {
			t.Errorf("it walks left with %s, mirrored: %v", play.Clip.Name, play.Mirror)
		}
	}
}

func TestThePictureCatchesUpWithASuddenMove(t *testing.T) {
	f := figuretest.New()
	f.SlideTo(f.Ground.Below(terrain.Vec{X: 600}, 0))
	if feet := f.View().Feet; feet != image.Pt(500, 800) || !f.Gliding() {
		t.Errorf("it has leapt to %v", feet)
	}
	f.Clock.Now += time.Second
	if feet := f.View().Feet; feet != image.Pt(600, 800) || f.Gliding() {
		t.Errorf("it has only got to %v", feet)
	}
}

func TestItShrinksToFitABarWithoutAPop(t *testing.T) {
	f := figuretest.New()
	figuretest.SetDesktop(f, terrain.Layout{WorkAreas: map[string]image.Rectangle{f.Output.Name: image.Rect(0, 40, 1000, 800)}}, f.Output)
	bar, _ := f.Ground.MainTrack(terrain.HoldBar, f.Output, f.At)
	f.MoveTo(bar.Spot(f.At))
	first := f.View().Size
	f.Clock.Now += time.Second
	if last := f.View().Size; first != 128 || last != 40 {
		t.Errorf("its size goes from %d to %d", first, last)
	}
}

func TestDuckedItShowsLittleAndComesUpWhole(t *testing.T) {
	f := figuretest.New()
	whole := f.View()
	f.Duck(false)
	f.Clock.Now += time.Second
	if share := float64(f.View().Size) / float64(whole.Size); !f.Tucked() || share*share > species.MaxPeek {
		t.Errorf("it has %.2f of its height", share)
	}
	f.ComeUp()
	f.Clock.Now += time.Second
	if f.View() != whole {
		t.Errorf("it comes up as %+v", f.View())
	}
}

func TestWithNoOutputItIsNotDucked(t *testing.T) {
	f := figuretest.New()
	f.Duck(false)
	f.Output, f.Edge = terrain.Output{}, terrain.Edge{}
	f.Duck(false)
	if f.Tucked() {
		t.Error("it is still small")
	}
}

func TestAGazeGoesClockwiseFromStraightUpAndEnds(t *testing.T) {
	f := figuretest.New(species.ClipGaze)
	f.Art.Clips[species.ClipGaze].Poses = 4
	for pose, toward := range []terrain.Vec{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}} {
		f.Glance(toward, time.Second)
		v := f.View()
		f.ShowLook(&v)
		if v.Clip != species.ClipGaze || v.Cell != pose {
			t.Errorf("toward %v it shows %s %d", toward, v.Clip, v.Cell)
		}
	}
	f.Clock.Now = f.Deadline()
	f.Advance()
	if f.Gaze != (figure.Gaze{}) {
		t.Errorf("it still looks: %+v", f.Gaze)
	}
}
