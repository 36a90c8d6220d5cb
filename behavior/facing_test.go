package behavior_test

import (
	"image"
	"strings"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
)

// sideOn gives a species that is drawn facing one way, with one-frame clips.
func sideOn(faces Facing, clips ...string) *Species {
	species := &Species{ID: "cat", Canvas: blob.Canvas, Silhouettes: blob.Silhouettes, Faces: faces, Clips: map[string]*Clip{}}
	for _, name := range append(clips, ClipIdle) {
		species.Clips[name] = &Clip{Name: name, Frames: []Frame{{Hold: 120 * ms}}}
	}
	return species
}

// walkTowards starts a walk where there is room to one side only.
func (p *pet) walkTowards(left bool) {
	if left {
		p.putAt(screen.Bounds.Max.X, 500)
	} else {
		p.putAt(screen.Bounds.Min.X, 500)
	}
	p.do(ActWalk)
}

// looksLeft works out which way the picture points: a walk or a twin is drawn facing right unless it is named left.
func (p *pet) looksLeft() bool {
	v := p.view()
	drawnLeft := v.Species.Faces == FacesLeft
	if v.Clip == ClipWalk || v.Species.Clips[v.Clip+LeftSuffix] != nil {
		drawnLeft = false
	} else if strings.HasSuffix(v.Clip, LeftSuffix) {
		drawnLeft = true
	}
	return drawnLeft != v.Mirror
}

func TestSeenFromTheSideItKeepsFacingTheWayItWent(t *testing.T) {
	for _, faces := range []Facing{FacesLeft, FacesRight} {
		for _, clips := range [][]string{{"happy"}, {"happy", ClipWalk}, {"happy", "happy_left", ClipWalk, ClipWalkLeft}} {
			_, p := with(t, sideOn(faces, clips...))
			if p.view().Mirror {
				t.Errorf("%s %v: it does not start as it is drawn", faces, clips)
			}
			for _, left := range []bool{true, false} {
				check := func() {
					if p.looksLeft() != left {
						t.Errorf("%s %v, %s: faces left is %v", faces, clips, p.Status().State, !left)
					}
				}
				p.walkTowards(left)
				check()
				p.until(graph.Idle)
				check()
				if v := p.view(); v.Turned != v.Mirror {
					t.Errorf("%s %v: at rest it is %+v", faces, clips, v)
				}
				p.click()
				p.want(graph.Reacting, "happy")
				check()
				p.do(ActSleep)
				p.until(graph.Sleeping)
				check()
				p.do(ActWake)
				p.until(graph.Idle)
			}
		}
	}
}

func TestSeenFromTheFrontItRestsAsDrawn(t *testing.T) {
	_, p := with(t, sideOn(FacesFront, ClipWalk))
	p.walkTowards(true)
	walking := p.view()
	p.until(graph.Idle)
	if !walking.Mirror || p.view().Mirror {
		t.Errorf("it walks as %+v and rests as %+v", walking, p.view())
	}
}

func TestTurnedItStillLooksAndLeansTheRightWay(t *testing.T) {
	species := sideOn(FacesRight, ClipHeld, ClipHeldLeft, ClipHeldRight)
	const up, right, down, left = 0, 1, 2, 3
	gaze := &Clip{Name: ClipGaze, Poses: 4}
	for _, cell := range []int{up, right, down, left} {
		gaze.Frames = append(gaze.Frames, Frame{Cell: cell, Hold: 120 * ms})
	}
	species.Clips[ClipGaze] = gaze
	d, p := with(t, species)
	p.walkTowards(true)
	p.until(graph.Idle)

	p.putAt(900, 500)
	d.Motion(p.id, p.feet().Add(image.Pt(-45, -48)))
	d.pass(200 * ms)
	if !p.view().Mirror || p.view().Clip != ClipGaze || p.view().Cell != right {
		t.Errorf("with the pointer on its left it is %+v", p.view())
	}

	p.carry(900, 400)
	d.pass(time.Second)
	d.Motion(p.id, image.Pt(1000, 376))
	d.pass(16 * ms)
	if !p.view().Mirror || p.view().Clip != ClipHeldRight {
		t.Errorf("trailing to the left it is %+v", p.view())
	}
}
