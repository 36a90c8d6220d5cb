package behavior_test

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

// watch sends it somewhere, and shows each picture on the way with the one before.
func (p *pet) watch(goal string, see func(before, now figure.View)) {
	p.run(Command{Verb: Go, Name: goal})
	for before := p.view(); p.Orders().Place || p.Status().State != graph.Idle; before = p.view() {
		p.desk.pass(8 * ms)
		see(before, p.view())
	}
}

func TestItNeitherStandsInMidAirNorSlidesAsItChangesEdges(t *testing.T) {
	for _, kind := range []*Species{mochi, ember} {
		_, p := onTiles(t, kind)
		p.dropAt(500, 545)
		p.until(graph.Idle)
		for _, goal := range []string{GoFloor, GoHome, GoCeiling, GoBar, GoCeiling} {
			p.watch(goal, func(before, now figure.View) {
				if now.Clip != before.Clip || now.Feet == before.Feet {
					return
				}
				clip := kind.Clips[now.Clip]
				first, last := clip.Shown()
				joins := strings.Contains(now.Clip, "_"+RoleIn)
				if (joins || strings.Contains(now.Clip, "_"+ClipPutDown)) && now.Cell == clip.Frames[last].Cell || joins && now.Cell == clip.Frames[first].Cell {
					t.Fatalf("going to the %s, %s moves at an end of %s, at %v", goal, kind.ID, now.Clip, now.Feet)
				}
			})
		}
	}
}

func TestItsHeadStaysOnScreenIntoAndOutOfTheBar(t *testing.T) {
	for _, kind := range []*Species{mochi, ember} {
		_, p := onTiles(t, kind)
		p.travel(GoCeiling)
		for _, goal := range []string{GoBar, GoCeiling} {
			p.watch(goal, func(_, v figure.View) {
				if top := v.Feet.Y - int(zoomOf(v)*float64(kind.Canvas.Y-picture(v)[0].Y)); top < -8 { // the tip of a flame may be cut
					t.Fatalf("going to the %s, %s has its top at %d in %s", goal, kind.ID, top, v.Clip)
				}
			})
		}
	}
}

func TestLiftedOffAnEdgeItLetsGoAtOnceAndTakesHoldAgain(t *testing.T) {
	for _, kind := range []*Species{mochi, ember} {
		for goal, away := range map[string]image.Point{GoCeiling: {10, 7}, GoRight: {-6, 100}} {
			d, p := onTiles(t, kind)
			p.travel(goal)
			on := p.Status().On
			d.Press(p.id, p.belly(), false)
			d.Motion(p.id, p.belly().Add(away))
			d.pass(200 * ms)
			p.want(graph.Held, p.Status().Clip)
			d.pass(time.Second)
			d.Release()
			p.until(graph.Idle)
			p.wantOn(on)
		}
	}
}

// box gives what is around the pixels that show.
func box(v figure.View) (around image.Rectangle) {
	pixels(v, func(at image.Point) { around = around.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}) })
	return around
}

var peekSpots = map[image.Point]uint64{{1500, 1075}: bottomRight, {20, 400}: topLeft, {500, 130}: topLeft}

// ducked gives a companion that has ducked where it was let go, over that tile.
func ducked(t *testing.T, kind *Species, at image.Point, under uint64) (*desk, *pet) {
	d, p := polite(t, kind)
	p.dropAt(at.X, at.Y)
	d.Leave()
	d.SetLayout(tiles(under))
	d.pass(20 * time.Second)
	p.wantTucked(true)
	return d, p
}

func TestItComesUpFromAPeekWithoutAJumpInSize(t *testing.T) {
	for _, kind := range []*Species{mochi, ember, without(mochi, RoleRise)} {
		for at, under := range peekSpots {
			d, p := ducked(t, kind, at, under)
			before := box(p.view())
			d.Motion(p.id, p.belly())
			first := p.view()
			if rises := strings.Contains(first.Clip, RoleRise); rises != kind.Has("peek_rise") || rises == first.Squeezing {
				t.Errorf("%s at %v comes up with %+v", kind.ID, at, first)
			}
			d.pass(time.Second)
			area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
			if 2*area(box(first)) > area(before)+area(box(p.view())) {
				t.Errorf("%s grows from %v to %v at once, on its way to %v", kind.ID, before, box(first), box(p.view()))
			}
		}
	}
}

func TestWhatWasPointedAtKeepsTakingInput(t *testing.T) {
	for _, kind := range []*Species{mochi, ember, without(mochi, ClipPeek)} {
		for at, under := range peekSpots {
			d, p := ducked(t, kind, at, under)
			was := box(p.view()).Inset(4) // it breathes
			d.Motion(p.id, was.Min)
			for range 100 {
				if v := p.view(); !was.In(v.Pointed.Add(v.Feet)) {
					t.Fatalf("%s was at %v, and takes input at %v", kind.ID, was, v.Pointed.Add(v.Feet))
				}
				d.pass(8 * ms)
			}
			d.Leave()
			if !p.view().Pointed.Empty() {
				t.Errorf("%s takes input beside its pixels with the pointer gone", kind.ID)
			}
		}
	}
}

func TestItMovesSmoothlyWhileItComesUp(t *testing.T) {
	for _, kind := range []*Species{mochi, without(mochi, RoleRise), without(mochi, ClipPeek)} {
		for at, under := range peekSpots {
			d, p := ducked(t, kind, at, under)
			p.play("heart")
			d.pass(50 * ms)
			layout := tiles(under)
			layout.WorkAreas[screen.Name] = image.Rect(40, 70, 1920, 1040)
			d.smoothly(func() { d.SetLayout(layout) })
			d.smoothly(func() { p.run(Command{Verb: MoveTo, X: 900, Y: 700}) })
		}
	}
}

// poses gives the strips that show within a time, in their order.
func (p *pet) poses(span time.Duration) (seen []string) {
	for end := p.desk.now + span; p.desk.now < end; p.desk.pass(8 * ms) {
		seen = append(seen, strings.TrimSuffix(p.view().Clip, LeftSuffix))
	}
	return slices.Compact(seen)
}

func TestASleeperLiftedOffAWallWakesAndThenLetsGo(t *testing.T) {
	d, p := onTiles(t, mochi)
	p.travel(GoRight)
	p.do(ActSleep)
	d.pass(5 * time.Second)
	d.Press(p.id, p.belly(), false)
	d.Motion(p.id, p.belly().Add(image.Pt(-60, 0)))
	if seen := p.poses(600 * ms); !slices.Equal(seen[:2], []string{"cling_sleep", "cling_put_down"}) {
		t.Errorf("it shows %v", seen)
	}
	p.want(graph.Held, ClipHeld)
}

func TestMovedFromAHangItLetsGoFirst(t *testing.T) {
	for kind, next := range map[*Species]string{mochi: ClipPutDown, ember: ClipFall} {
		_, p := onTiles(t, kind)
		p.travel(GoCeiling)
		p.run(Command{Verb: MoveTo, X: 700, Y: 800})
		if seen := p.poses(time.Second); !slices.Equal(seen[:2], []string{"hang_put_down", next}) {
			t.Errorf("%s shows %v", kind.ID, seen)
		}
	}
}

func TestAPeekerWhoseWindowClosesFallsFromWhereItsHeadWas(t *testing.T) {
	d, p := polite(t, ember)
	p.dropAt(500, 555)
	d.Leave()
	d.SetLayout(tiles(topLeft))
	d.pass(20 * time.Second)
	top := func() int { return p.view().Feet.Y + 2*picture(p.view())[0].Y }
	before := top()
	layout := tiles(topLeft)
	layout.Windows = layout.Windows[:2]
	d.SetLayout(layout)
	p.want(graph.Falling, ClipFall)
	if top() > before+8 {
		t.Errorf("its top went from %d to %d", before, top())
	}
}

func TestLetGoBesideAGapItStaysOnItsSide(t *testing.T) {
	for from, to := range map[int]int{905: 965 - 64, 915: 965 - 64, 1005: 955 + 64, 1015: 955 + 64} {
		_, p := onTiles(t, mochi)
		p.dropAt(from, 300)
		p.until(graph.Idle)
		p.wantAt(to, 300)
	}
}

// seated gives a Mochi that has gone to sit on a window's top edge.
func seated(t *testing.T) (*desk, *pet) {
	d := newDesk(t, mannerly, 1)
	d.SetLayout(tiles(0))
	p := d.summon(mochi, Memory{})
	for p.Status().Pose != ClipDangle {
		d.pass(time.Second)
		if d.now > 5*time.Hour {
			t.Fatal("it never sits on a window")
		}
	}
	return d, p
}

func TestItFallsFromWhereItSat(t *testing.T) {
	d, p := seated(t)
	p.until(graph.Idle)
	d.smoothly(func() { d.SetLayout(terrain.Layout{}) })
	p.want(graph.Falling, ClipFall)
}

func TestItGetsUpFromASeatToShowWork(t *testing.T) {
	d, p := seated(t)
	d.tell(work.News{Status: work.Waiting})
	d.pass(2 * time.Second)
	if p.Status().Pose != ClipWait {
		t.Errorf("it waits with %s", p.Status().Pose)
	}
}

func TestSentClearOfTheFocusItStaysUp(t *testing.T) {
	d, p := polite(t, mochi)
	p.dropAt(1900, 700)
	d.Leave()
	d.pass(20 * time.Second)
	p.wantTucked(true)
	p.watch(GoCeiling, func(_, _ figure.View) {})
	for range 100 {
		d.pass(100 * ms)
		p.wantTucked(false)
	}
}
