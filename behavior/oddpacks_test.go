package behavior_test

import (
	"image"
	"maps"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	. "mochi/behavior"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
)

const oddID = "odd"

// oddEmote is the clip that an odd species' moves play.
const oddEmote = "emote"

// oddSpecies draws what the pack format allows, however little sense it makes.
func oddSpecies(t *rapid.T) *Species {
	side := rapid.SampledFrom([]int{1, 33, 64, 500, 1024})
	canvas := image.Pt(side.Draw(t, "width"), side.Draw(t, "height"))
	species := &Species{
		ID: oddID, Canvas: canvas, Silhouettes: solid(image.Rectangle{Max: canvas}), Gravity: flip(t), Bond: flip(t), Clips: map[string]*Clip{},
	}
	species.Faces = rapid.SampledFrom([]Facing{FacesFront, FacesLeft, FacesRight}).Draw(t, "faces")
	for _, name := range append(slices.Sorted(maps.Keys(ember.Clips)), ClipTyping, ClipIdle+LeftSuffix, oddEmote) {
		if name == ClipIdle || name == oddEmote || flip(t) {
			species.Clips[name] = oddClip(t, name)
		}
	}
	for i := range rapid.IntRange(0, 20).Draw(t, "moves") {
		move := Move{
			ID: strconv.Itoa(i), Trigger: rapid.SampledFrom(Triggers()).Draw(t, "trigger"), Action: rapid.SampledFrom(Actions()).Draw(t, "action"),
			Via: rapid.SampledFrom([]string{"", oddEmote}).Draw(t, "via"), Bond: rapid.IntRange(0, 2).Draw(t, "bond"), Asleep: seldom(t),
			Cooldown: time.Duration(rapid.IntRange(0, 2).Draw(t, "cooldown")) * time.Second,
		}
		if move.Action == ChangeState {
			move.Clip = rapid.SampledFrom(StateClips()).Draw(t, "state")
		} else if move.Action == PlayAnimation || flip(t) {
			move.Clip = oddEmote
		}
		species.Moves = append(species.Moves, move)
	}
	return species
}

func oddClip(t *rapid.T, name string) *Clip {
	clip := &Clip{Name: name, Poses: rapid.IntRange(0, 2).Draw(t, "poses"), Speed: rapid.SampledFrom([]float64{0, 0.01, 1000}).Draw(t, "speed")}
	for cell := range rapid.IntRange(1, 3).Draw(t, "frames") * max(clip.Poses, 1) {
		clip.Frames = append(clip.Frames, Frame{
			Cell: cell, Hold: rapid.SampledFrom([]time.Duration{150 * ms, 20 * ms}).Draw(t, "hold"),
			Step: rapid.SampledFrom([]int{0, 12, 300}).Draw(t, "step"), Contact: flip(t),
		})
	}
	if flip(t) {
		clip.LoopTo = rapid.IntRange(1, len(clip.Frames)).Draw(t, "to")
		clip.LoopFrom = rapid.IntRange(0, clip.LoopTo-1).Draw(t, "from")
	}
	return clip
}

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
	p.want(graph.Idle, ClipIdle)
	if p.feet().Sub(from) == (image.Point{}) {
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
		p.do(ActWalk)
		if p.view().Gliding {
			t.Errorf("steps %v: it glides", steps)
		}
		p.until(graph.Idle)
		if max(p.feet().X-from, from-p.feet().X) < 48 {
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
			p.until(graph.Walking)
		})
	}
}

func TestASleepersMoveWakesItFirst(t *testing.T) {
	for then, move := range map[graph.State]Move{
		graph.Jumping:       {Action: Jump, Clip: "bounce"},
		graph.Walking:       {Action: Walk},
		graph.Typing:        {Action: ChangeState, Clip: ClipTyping},
		graph.FallingAsleep: {Action: Sleep},
	} {
		t.Run(string(then), func(t *testing.T) {
			move.ID, move.Trigger, move.Asleep = "startle", Click, true
			_, p := with(t, variant(mochi, []Move{move}))
			p.do(ActSleep)
			p.until(graph.Sleeping)
			p.click()
			p.want(graph.Waking, ClipWake)
			p.until(then)
		})
	}
}

func TestAJumpWithoutAClipShowsIdle(t *testing.T) {
	_, p := with(t, variant(mochi, []Move{{ID: "hop", Trigger: Click, Action: Jump}}))
	p.click()
	p.want(graph.Jumping, ClipIdle)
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

func flip(t *rapid.T) bool { return rapid.Bool().Draw(t, "on") }

func seldom(t *rapid.T) bool { return rapid.IntRange(0, 3).Draw(t, "of four") == 3 }

// Rubbing once gave the walk's loop an end, at which the world's clock stuck.
func TestAWalkThatAStrokeBeganOutlastsTheRubbing(t *testing.T) {
	walk := &Clip{Name: ClipWalk, Speed: 5, Frames: []Frame{{Hold: 100 * ms}, {Cell: 1, Hold: 100 * ms}}}
	d, p := with(t, variant(blob, []Move{{ID: "flee", Trigger: Stroke, Action: Walk}}, walk))
	p.rub(5)
	if p.Status().State != graph.Walking {
		t.Fatalf("rubbed, it is %+v", p.Status())
	}
	p.until(graph.Idle)
	d.Leave()
}
