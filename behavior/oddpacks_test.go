package behavior_test

import (
	"image"
	"maps"
	"testing"
	"time"

	. "mochi/behavior"
)

// variant gives a copy of a species with other moves, and the clips added.
func variant(base *Species, moves []Move, clips ...*Clip) *Species {
	species := *base
	species.Moves, species.Clips = moves, maps.Clone(base.Clips)
	for _, clip := range clips {
		species.Clips[clip.Name] = clip
	}
	return &species
}

func TestAWalkOfOneFrameEnds(t *testing.T) {
	d, p := with(t, variant(blob, nil, &Clip{Name: ClipWalk, Frames: []Frame{{Hold: 100 * ms, Step: 2}}}))
	from := p.feet()
	p.do(ActWalk)
	d.pass(10 * time.Second)
	if p.want(Idle, ClipIdle); p.feet().Sub(from) == (image.Point{}) {
		t.Fatal("it never took a step")
	}
}

func TestAWalkStepsThroughContactFramesInARow(t *testing.T) {
	for _, steps := range [][]int{{0, 0, 2, 2}, {0, 2, 2, 0}} {
		walk := &Clip{Name: ClipWalk}
		for _, step := range steps {
			walk.Frames = append(walk.Frames, Frame{Hold: 100 * ms, Step: step, Contact: step == 0})
		}
		_, p := with(t, variant(blob, nil, walk))
		from := p.feet().X
		if p.do(ActWalk); p.view().Gliding {
			t.Errorf("steps %v: it glides", steps)
		}
		if p.until(Idle); max(p.feet().X-from, from-p.feet().X) < 48 {
			t.Errorf("steps %v: it got only from %d to %d", steps, from, p.feet().X)
		}
	}
}

func TestThePointersTriggersCanStartAWalk(t *testing.T) {
	for trigger, cause := range map[Trigger]func(*pet){
		Click:       (*pet).click,
		DoubleClick: (*pet).doubleClick,
		Stroke:      func(p *pet) { p.rub(3) },
		Scroll:      func(p *pet) { p.desk.Scroll(p.id, 1) },
		Drop:        func(p *pet) { p.dropAt(900, 500) },
	} {
		t.Run(string(trigger), func(t *testing.T) {
			d, p := with(t, variant(mochi, []Move{{ID: "flee", Trigger: trigger, Action: Walk}}))
			d.Motion(p.id, p.belly())
			cause(p)
			p.until(Walking)
		})
	}
}

func TestASleepersMoveWakesItFirst(t *testing.T) {
	for then, move := range map[State]Move{
		Jumping:       {Action: Jump, Clip: "bounce"},
		Walking:       {Action: Walk},
		Typing:        {Action: ChangeState, Clip: ClipTyping},
		FallingAsleep: {Action: Sleep},
	} {
		t.Run(string(then), func(t *testing.T) {
			move.ID, move.Trigger, move.Asleep = "startle", Click, true
			_, p := with(t, variant(mochi, []Move{move}))
			p.do(ActSleep)
			p.until(Sleeping)
			p.click()
			p.want(Waking, ClipWake)
			p.until(then)
		})
	}
}

func TestAJumpWithoutAClipShowsIdle(t *testing.T) {
	_, p := with(t, variant(mochi, []Move{{ID: "hop", Trigger: Click, Action: Jump}}))
	p.click()
	p.want(Jumping, ClipIdle)
}

func TestItGreetsFromAnIdleWithALeadIn(t *testing.T) {
	idle := &Clip{Name: ClipIdle, LoopFrom: 1, LoopTo: 3}
	for cell := range 3 {
		idle.Frames = append(idle.Frames, Frame{Cell: cell, Hold: 500 * ms})
	}
	d, _ := with(t, variant(mochi, nil, idle))
	d.now += 2 * time.Hour
	d.Advance(d.now)
	d.pass(10 * time.Second)
	d.wantClips(ClipGreet, ClipIdle)
}
