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
