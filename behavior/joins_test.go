package behavior_test

import (
	"image"
	"math"
	"strings"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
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

func showing(v figure.View) (count int) {
	pixels(v, func(image.Point) { count++ })
	return count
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
				zoom := float64(v.Size) / float64(kind.Canvas.Y)
				if !v.Squeezing {
					zoom = math.Round(zoom)
				}
				if top := v.Feet.Y - int(zoom*float64(kind.Canvas.Y-picture(v)[0].Y)); top < -8 { // the tip of a flame may be cut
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

func TestAPeekEndsOutOfSightUnlessItIsPointedAt(t *testing.T) {
	for _, kind := range []*Species{mochi, ember} {
		for at, under := range map[image.Point]uint64{{1500, 1075}: bottomRight, {20, 400}: topLeft, {500, 130}: topLeft} {
			d, p := polite(t, kind)
			p.dropAt(at.X, at.Y)
			d.Leave()
			d.SetLayout(tiles(under))
			d.pass(20 * time.Second)
			before, whole := p.view(), showing(p.view())
			for d.tell(work.News{Status: work.Waiting}); strings.Contains(p.view().Clip, ClipPeek); d.pass(ms) {
				before = p.view()
			}
			if left, come := showing(before), showing(p.view()); max(left, come) > whole/4 {
				t.Errorf("%s at %v changes from %d pixels of %s to %d of %s", kind.ID, at, left, before.Clip, come, p.view().Clip)
			}

			d.tell(work.News{Status: work.Clear})
			d.pass(20 * time.Second)
			p.wantTucked(true)
			d.Motion(p.id, p.belly())
			for range 40 {
				if d.pass(8 * ms); showing(p.view()) < whole/2 {
					t.Fatalf("%s at %v dips from under the pointer", kind.ID, at)
				}
			}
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
	if p.want(graph.Falling, ClipFall); top() > before+8 {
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

func TestItGetsUpFromASeatToShowWork(t *testing.T) {
	d := newDesk(t, mannerly, 1)
	d.SetLayout(tiles(0))
	p := d.summon(mochi, Memory{})
	for p.Status().Pose != ClipDangle {
		if d.pass(time.Second); d.now > 5*time.Hour {
			t.Fatal("it never sits on a window")
		}
	}
	d.tell(work.News{Status: work.Waiting})
	if d.pass(2 * time.Second); p.Status().Pose != ClipWait {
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
