package behavior_test

import (
	"image"
	"maps"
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
	"mochi/render"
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

func sizing(kind *Species) render.Sizing {
	return render.Sizing{Height: kind.Canvas.Y, Stature: kind.Stature}
}

// zoomOf gives the zoom at which the desk draws a view.
func zoomOf(v figure.View) float64 {
	if v.Squeezing {
		return sizing(v.Species).ExactZoom(render.Logical(v.Size), render.Unscaled)
	}
	return sizing(v.Species).Zoom(render.Logical(v.Size), render.Unscaled)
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
	return p.overAny([]terrain.Window{{Frame: window}})
}

func (p *pet) overAny(windows []terrain.Window) float64 {
	v, count := p.view(), 0
	pixels(v, func(at image.Point) {
		if slices.ContainsFunc(windows, func(w terrain.Window) bool { return at.In(w.Frame) }) {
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
	d.pass(400 * ms)
	if p.Status().Pose != "heart" || !p.view().Within.Empty() {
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
		d.pass(Length(mochi.Clips["peek_typing"].Frames))
		if p.Status().State == graph.Typing {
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
			typed++
			if p.Status().State != graph.Typing {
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
			d.pass(4 * time.Second)
			if p.feet() != arrived {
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
			d.pass(time.Second)
			if p.Status().On != "floor" {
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
			d.pass(time.Second)
			if d.now > 2*time.Hour {
				t.Fatal("it never sits anywhere")
			}
		}
		middle := p.Outline().Min.Add(p.Outline().Max).Div(2)
		under := uint64(1 + middle.X/960 + 2*(middle.Y/555))
		d.SetLayout(tiles(under))
		d.pass(3 * time.Second)
		if p.Status().State != graph.Walking || p.over(tile(under)) > 0.45 && p.view().Clip != ClipCorner && !p.view().Gliding {
			t.Errorf("seed %d: %.2f of it is over the window: %+v", seed, p.over(tile(under)), p.Status())
		}
		d.pass(30 * time.Second)
		if out, _ := p.OnOuting(); out || p.feet().Y != 1080 || p.feet().X < 1790-240 {
			t.Errorf("seed %d: it is not home: %+v", seed, p.Status())
		}
	}
}

// workingDay is eight hours in which the focus moves every few seconds, with now and then a spell in one window or a pause.
// It looks at the creature twice a second, and says which window has the focus and whether the user is active.
func workingDay(d *desk, layouts []terrain.Layout, look func(focused image.Rectangle, active bool)) {
	random := rand.New(rand.NewPCG(1, 1))
	seconds := func(lo, hi int) time.Duration { return time.Duration(lo+random.IntN(hi-lo)) * time.Second }
	for end := d.now + 8*time.Hour; d.now < end; {
		layout := layouts[random.IntN(len(layouts))]
		watch := func(span time.Duration, active bool) {
			for end := d.now + span; d.now < end; d.changes = nil {
				d.pass(500 * ms)
				look(layout.Focused().Frame, active)
			}
		}
		d.SetLayout(layout)
		d.SetActivity(mind.Active)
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
}

// mean is the mean of the numbers that it was given.
type mean struct{ sum, count float64 }

func (m *mean) add(value float64) { m.sum, m.count = m.sum+value, m.count+1 }
func (m *mean) value() float64    { return m.sum / max(m.count, 1) }

func TestAnEightHourDay(t *testing.T) {
	for _, kind := range []*Species{mochi, importShimeji(t)} {
		for name, layouts := range map[string][]terrain.Layout{
			"on four tiles": {tiles(topLeft), tiles(topRight), tiles(bottomLeft), tiles(bottomRight)}, "on one window": {maximised.layout},
		} {
			d := newDesk(t, mannerly, 1)
			d.SetLayout(layouts[0])
			p := d.summon(kind, Memory{})
			var overFocused, overAny, rest mean
			var ducks, outings int
			var dullest time.Duration
			before, wasOut, stirred := p.Status(), false, d.now
			workingDay(d, layouts, func(focused image.Rectangle, active bool) {
				s := p.Status()
				out, sits := p.OnOuting()
				rests := s.State == graph.Idle || s.State == graph.Sleeping || s.Clip == ClipBlink
				rest.add(0)
				if rests {
					rest.sum++
				}
				// Looking about does not count as doing something, and neither does a pose that is only held.
				if breathes := s.State == graph.Idle && (s.Clip == before.Clip || before.Clip == ClipBlink) || s.Clip == ClipBlink; !breathes {
					stirred = d.now
				}
				if s.Tucked && !before.Tucked {
					ducks++
				}
				if out && !wasOut {
					outings++
				}
				before, wasOut, dullest = s, out, max(dullest, d.now-stirred)
				if int(rest.count)%16 != 0 { // counting pixels is slow
					return
				}
				if active && p.Outline().Overlaps(focused) {
					overFocused.add(p.over(focused))
				}
				if active {
					overAny.add(p.overAny(layouts[0].Windows))
				} else if sits && p.over(focused) > MaxPeek {
					t.Fatalf("it rests over the focused window: %+v", s)
				}
			})
			t.Logf("%s %s: while the user is active, %.2f of it is over the focused window when it is there, and %.2f over any window", kind.ID, name, overFocused.value(), overAny.value())
			t.Logf("  %.1f ducks and %.1f outings an hour; at rest %.1f%% of the day; at most %v of only breathing and blinking", float64(ducks)/8, float64(outings)/8, 100*rest.value(), dullest)
			if overFocused.value() > MaxPeek || overAny.value() > MaxPeek || ducks > 8*30 || outings > 8*6 || outings < 8*2 && len(layouts) > 1 || rest.value() < 0.85 || dullest >= 5*time.Minute {
				t.Errorf("%s %s misses a goal", kind.ID, name)
			}
		}
	}
}
