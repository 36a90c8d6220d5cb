package behavior_test

import (
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

type cell struct {
	pack, clip string
	index      int
}

var pictures = map[cell][]image.Point{}

// picture lists the pixels that a view's picture has.
func picture(v figure.View) []image.Point {
	p := cell{v.Species.ID, v.Clip, v.Cell}
	if pictures[p] == nil {
		art := packs[p.pack].Picture(p.clip, p.index).Image()
		for y := range art.Rect.Max.Y {
			for x := range art.Rect.Max.X {
				if art.NRGBAAt(x, y).A > 0 {
					pictures[p] = append(pictures[p], image.Pt(x, y))
				}
			}
		}
	}
	return pictures[p]
}

// zoomOf gives the zoom at which the desk draws a view.
func zoomOf(v figure.View) float64 {
	zoom := float64(v.Size) / float64(v.Species.Canvas.Y)
	if !v.Squeezing {
		zoom = math.Round(zoom)
	}
	return max(zoom, 1)
}

// pixels gives where the art pixels of a view are on the desktop, from the pack's own pictures.
func pixels(v figure.View, each func(image.Point)) {
	canvas, zoom := v.Species.Canvas, zoomOf(v)
	for _, p := range picture(v) {
		if v.Mirror {
			p.X = canvas.X - 1 - p.X
		}
		at := v.Feet.Add(terrain.VecOf(p.Sub(image.Pt(canvas.X/2, canvas.Y))).Times(zoom).Point())
		if v.Within.Empty() || at.In(v.Within) {
			each(at)
		}
	}
}

// over gives the share of the creature, as large as it stands, that shows over a window.
func (p *pet) over(window image.Rectangle) float64 {
	v, count := p.view(), 0
	pixels(v, func(at image.Point) {
		if at.In(window) {
			count++
		}
	})
	shrunk := zoomOf(v) / zoomOf(figure.View{Species: v.Species, Size: p.Choices().Size})
	return min(shrunk*shrunk*float64(count)/float64(v.Species.Silhouettes[ClipIdle].Pixels()), 1)
}

func tile(id uint64) image.Rectangle { return tiles(0).Windows[id-1].Frame }

// polite gives a desk on which the user works in the bottom right tile, and a companion that only has manners.
func polite(t *testing.T, kind *Species) (*desk, *pet) {
	d, p := onTiles(t, kind)
	d.Configure(mind.Settings{Ambient: mind.AmbientOff, Manners: true})
	d.SetActivity(mind.Active)
	d.SetLayout(tiles(bottomRight))
	d.pass(3 * time.Second)
	return d, p
}

func (p *pet) wantTucked(want bool) {
	p.desk.t.Helper()
	if p.Status().Tucked != want {
		p.desk.t.Fatalf("tucked is %v: %+v", !want, p.Status())
	}
}

// without gives a copy of a species that lacks the clips with that in their names.
func without(base *Species, part string) *Species {
	kind := *base
	kind.Clips = maps.Clone(base.Clips)
	maps.DeleteFunc(kind.Clips, func(name string, _ *Clip) bool { return strings.Contains(name, part) })
	return &kind
}

func TestItDucksOnEveryEdgeWithOrWithoutArt(t *testing.T) {
	for _, test := range []struct {
		kind *Species
		size int
	}{{mochi, DefaultSize}, {ember, DefaultSize}, {without(mochi, ClipPeek), DefaultSize}, {without(mochi, ClipPeek), MinSize}} {
		for at, under := range map[image.Point]uint64{
			{1500, 1075}: bottomRight, {1900, 900}: bottomRight, {20, 400}: topLeft, {500, 130}: topLeft, {500, 555}: topLeft, {945, 300}: topLeft,
		} {
			d, p := polite(t, test.kind)
			p.dropAt(at.X, at.Y)
			p.until(graph.Idle)
			p.choose(func(c *Choices) { c.Size = test.size })
			d.Leave()
			d.SetLayout(tiles(0))
			d.pass(20 * time.Second)
			feet := p.feet()
			d.SetLayout(tiles(under))
			d.pass(3 * time.Second)
			for _, then := range []func(){func() {}, func() { d.tell(work.News{Status: work.Busy}) }, func() { p.do(ActSleep) }} {
				then()
				d.pass(5 * time.Second)
				showing := 0
				pixels(p.view(), func(image.Point) { showing++ })
				if share := p.over(tile(under)); !p.Status().Tucked || share > 0.4 || showing < 40 || p.feet() != feet {
					t.Errorf("let go at %v, %d pixels show and %.2f of it covers the window: %+v", at, showing, share, p.Status())
				}
			}
		}
	}
}

func TestAPauseNeitherRaisesNorLowersIt(t *testing.T) {
	d, p := polite(t, mochi)
	d.SetActivity(mind.Paused)
	d.pass(100 * time.Second)
	p.wantTucked(true)

	d.SetLayout(tiles(topLeft))
	d.pass(12 * time.Second)
	p.wantTucked(false)
	d.SetLayout(tiles(bottomRight))
	d.pass(30 * time.Second)
	p.wantTucked(false)
	d.SetActivity(mind.Active)
	d.pass(2 * time.Second)
	p.wantTucked(true)
}

func TestItComesUpWhenPointedAtAndStaysUpAfterPlay(t *testing.T) {
	d, p := polite(t, mochi)
	d.smoothly(func() { d.Cursor(p.belly()) })
	d.Motion(p.id, p.feet().Sub(image.Pt(0, 8)))
	d.pass(10 * time.Second)
	p.wantTucked(false)
	d.Leave()
	d.pass(3 * time.Second)
	p.wantTucked(true)

	p.click()
	d.Leave()
	d.pass(9 * time.Second)
	p.wantTucked(false)
	d.pass(3 * time.Second)
	p.wantTucked(true)
}

func TestItComesUpToShowSomethingAndDucksAgain(t *testing.T) {
	d, p := polite(t, mochi)
	d.SetActivity(mind.Paused)
	p.run(Command{Verb: Play, Name: "heart"})
	if d.pass(400 * ms); p.Status().Pose != "heart" || !p.view().Within.Empty() {
		t.Fatalf("%+v", p.view())
	}
	d.pass(4 * time.Second)
	p.wantTucked(true)
	d.tell(work.News{Status: work.Waiting})
	d.pass(time.Minute)
	p.wantTucked(false)
}

func TestItDoesNotBobWithTheFocus(t *testing.T) {
	d, p := polite(t, mochi)
	for i := range 400 {
		d.SetLayout(tiles(uint64(i%4 + 1)))
		d.pass(3 * time.Second)
		p.wantTucked(true)
	}
}

func TestWithoutMannersItStaysUp(t *testing.T) {
	d, p := polite(t, mochi)
	d.Configure(quiet)
	d.pass(time.Second)
	p.wantTucked(false)
}

func TestItTypesAlongOnlyWithRealInputAndStopsWithTheUser(t *testing.T) {
	for activity, types := range map[mind.Activity]bool{mind.Active: true, mind.MaybeActive: false} {
		d, p := polite(t, mochi)
		p.choose(func(c *Choices) { c.StayPut = true })
		d.Configure(mannerly)
		d.SetActivity(activity)
		for end := d.now + 8*time.Minute; d.now < end && p.Status().State != graph.Typing; {
			d.pass(time.Second)
		}
		if got := p.Status(); (got.State == graph.Typing) != types || !got.Tucked {
			t.Fatalf("with activity %v: %+v", activity, got)
		}
		d.SetActivity(mind.Paused)
		// It finishes the pass of the loop that is under way.
		if d.pass(Length(mochi.Clips["peek_typing"].Frames)); p.Status().State == graph.Typing {
			t.Fatal("it types on")
		}
	}
}

func TestAfterTypingAlongItLooksUpAndStartsNothing(t *testing.T) {
	lively := mannerly
	lively.Ambient = mind.Lively
	for seed := range uint64(20) {
		d := newDesk(t, lively, seed)
		d.SetLayout(tiles(topLeft))
		p := d.summon(mochi, Memory{})
		p.choose(func(c *Choices) { c.StayPut = true })
		d.SetActivity(mind.Active)
		// Typing by itself never lasts this long.
		for typed, end := 0, d.now+time.Hour; typed < 15; d.pass(time.Second) {
			if typed++; p.Status().State != graph.Typing {
				typed = 0
			}
			if d.now > end {
				t.Fatal("it never typed along")
			}
		}
		d.changes = nil
		d.SetActivity(mind.Paused)
		d.pass(4 * time.Second)
		if clips := d.clips(); slices.ContainsFunc(clips, func(clip string) bool { return clip != ClipIdle && clip != ClipBlink }) {
			t.Fatalf("with seed %d it went on with %v", seed, clips)
		}
	}
}

func TestItStaysAWhileWhereALongJourneyEnds(t *testing.T) {
	for seed := range uint64(20) {
		d := newDesk(t, mannerly, seed)
		p := d.summon(mochi, Memory{})
		for _, goal := range []string{GoLeft, GoHome} {
			if err := p.Execute(Command{Verb: Go, Name: goal}); err != nil {
				t.Fatal(err)
			}
			for p.Orders().Place {
				d.pass(50 * ms)
			}
			arrived := p.feet()
			if d.pass(4 * time.Second); p.feet() != arrived {
				t.Fatalf("with seed %d it went %s to %v, and at once on to %v", seed, goal, arrived, p.feet())
			}
		}
	}
}

func TestOutings(t *testing.T) {
	goesOut := func(change func(*desk, *pet)) bool {
		d := newDesk(t, mannerly, 1)
		d.SetLayout(tiles(topLeft))
		p := d.summon(mochi, Memory{})
		change(d, p)
		for range 6 * 60 {
			if d.pass(time.Second); p.Status().On != "floor" {
				return true
			}
		}
		return false
	}
	if !goesOut(func(*desk, *pet) {}) {
		t.Error("it stays at home, though there are edges clear of the focused window")
	}
	if goesOut(func(_ *desk, p *pet) { p.choose(func(c *Choices) { c.StayPut = true }) }) {
		t.Error("it goes out with Stay put")
	}
	if goesOut(func(d *desk, _ *pet) { d.Configure(mind.Settings{Ambient: mind.Calm, ReducedMotion: true}) }) {
		t.Error("it goes out with reduced motion")
	}
}

func TestItHurriesHomeWhenItWouldBeInTheWay(t *testing.T) {
	for seed := range uint64(8) {
		d := newDesk(t, mannerly, seed)
		d.SetLayout(tiles(0))
		p := d.summon(mochi, Memory{})
		for _, sits := p.OnOuting(); !sits; _, sits = p.OnOuting() {
			if d.pass(time.Second); d.now > 2*time.Hour {
				t.Fatal("it never sits anywhere")
			}
		}
		middle := p.Outline().Min.Add(p.Outline().Max).Div(2)
		under := uint64(1 + middle.X/960 + 2*(middle.Y/555))
		d.SetLayout(tiles(under))
		if d.pass(3 * time.Second); p.Status().State != graph.Walking || p.over(tile(under)) > 0.45 && p.view().Clip != ClipCorner && !p.view().Gliding {
			t.Errorf("seed %d: %.2f of it is over the window: %+v", seed, p.over(tile(under)), p.Status())
		}
		d.pass(30 * time.Second)
		if out, _ := p.OnOuting(); out || p.feet().Y != 1080 || p.feet().X < 1790-240 {
			t.Errorf("seed %d: it is not home: %+v", seed, p.Status())
		}
	}
}

// A working day on tiles: the focus moves every few seconds, with now and then a spell in one window or a pause.
func TestAnEightHourDayOnTiles(t *testing.T) {
	const hours, sample = 8, 500 * ms
	d := newDesk(t, mannerly, 1)
	d.SetLayout(tiles(bottomRight))
	p, random := d.summon(mochi, Memory{}), rand.New(rand.NewPCG(1, 1))
	var covering, covered, active, samples, rests, ducks, outings float64
	focus, wasTucked, wasOut := bottomRight, false, false
	watch := func(span time.Duration, busy bool) {
		for end := d.now + span; d.now < end; samples++ {
			d.pass(sample)
			s := p.Status()
			if s.State == graph.Idle || s.State == graph.Sleeping || s.Clip == ClipBlink {
				rests++
			}
			out, sits := p.OnOuting()
			if s.Tucked && !wasTucked {
				ducks++
			}
			if out && !wasOut {
				outings++
			}
			if wasTucked, wasOut = s.Tucked, out; busy {
				active++
			}
			if over := p.Outline().Overlaps(tile(focus)); busy && over {
				covering++
				covered += p.over(tile(focus))
			} else if !busy && sits && p.over(tile(focus)) > 0.4 {
				t.Fatalf("it rests over the focused window: %+v", s)
			}
		}
		d.changes = nil
	}
	for end := d.now + hours*time.Hour; d.now < end; {
		focus = uint64(1 + random.IntN(4))
		d.SetLayout(tiles(focus))
		d.SetActivity(mind.Active)
		seconds := func(lo, hi int) time.Duration { return time.Duration(lo+random.IntN(hi-lo)) * time.Second }
		switch roll := random.Float64(); {
		case roll < 0.03:
			watch(seconds(30, 180), true)
		case roll < 0.04:
			watch(mind.PauseAfter, true)
			d.SetActivity(mind.Paused)
			watch(seconds(20, 115), false)
		default:
			watch(seconds(2, 9), true)
		}
	}
	share := covered / covering
	t.Logf("over the focused window: %.2f of it while it is on that window, %.2f over all activity", share, covered/active)
	t.Logf("an hour: %.1f ducks and %.1f outings; at rest %.1f%% of the day", ducks/hours, outings/hours, 100*rests/samples)
	if share > 0.4 || ducks/hours > 30 || outings/hours < 2 || outings/hours > 6 || rests/samples < 0.85 {
		t.Fail()
	}
}
