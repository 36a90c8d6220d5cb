package behavior_test

import (
	"image"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/adrg/xdg"

	"mochi/assets"
	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/prop"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
	"mochi/render"
)

const (
	ms       = time.Millisecond
	lowFrame = 16 * ms
)

var (
	screen = terrain.Output{Name: "DP-1", Bounds: image.Rect(0, 0, 1920, 1080), Scale: 1}
	beside = terrain.Output{Name: "DP-2", Bounds: image.Rect(1920, 0, 3200, 720), Scale: 1}
	quiet  = mind.Settings{Ambient: mind.AmbientOff, Bond: true, HideOnFullscreen: true}
	calm   = mind.Settings{Ambient: mind.Calm, Bond: true, HideOnFullscreen: true}
	// mannerly is the defaults.
	mannerly = mind.Settings{Ambient: mind.Calm, Bond: true, HideOnFullscreen: true, Manners: true, Marks: true}

	packs        = map[string]*assets.Pack{}
	mochi, ember *Species
	// blob is the least that a pack can be.
	blob = &Species{
		ID: "blob", Canvas: image.Pt(32, 32), Silhouettes: solid(image.Rect(4, 8, 28, 32)),
		Clips: map[string]*Clip{ClipIdle: {Name: ClipIdle, Frames: []Frame{{Hold: 120 * ms}}}},
	}
)

// TestMain opens the built-in packs: the machine is tested with the data that ships.
func TestMain(m *testing.M) {
	for _, variable := range []string{"XDG_DATA_HOME", "XDG_DATA_DIRS"} {
		if err := os.Setenv(variable, os.DevNull); err != nil {
			panic(err)
		}
	}
	xdg.Reload()
	open := func(id string) *Species {
		pack, err := assets.NewLibrary().Open(id)
		if err != nil {
			panic(err)
		}
		packs[id] = pack
		return pack.Species
	}
	mochi, ember = open("mochi"), open("ember")
	os.Exit(m.Run())
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// desk is a world with a clock that the test turns.
type desk struct {
	*World
	t        failer
	now      time.Duration
	day      time.Time // with hour, it makes the date, which does not move by itself
	hour     int
	changes  []Status
	births   []Memory
	warnings []error
	menus    []string
	sounds   []string
	visits   int // how often it was asked to go to the work
	recorder *recorder
	turned   func() // if set, is called after each deadline
}

func newDesk(t failer, settings mind.Settings, seed uint64, outputs ...terrain.Output) *desk {
	d := &desk{t: t, now: time.Hour, day: time.Date(2027, time.March, 1, 0, 0, 0, 0, time.UTC), hour: 12}
	d.World = NewWorld(Host{
		Zoom: func(species *Species, size int, scale float64) float64 {
			return sizing(species).Zoom(render.Logical(size), render.Scale(math.Round(scale*float64(render.Unscaled)))) / scale
		},
		Changed:   func(status Status) { d.changes = append(d.changes, status) },
		Multiply:  func(_ string, memory Memory) { d.births = append(d.births, memory) },
		Warn:      d.warn,
		Sound:     func(_ string, s graph.Sound) { d.sounds = append(d.sounds, s.File+s.BuiltIn) },
		LongPress: func(id string, _ image.Point) { d.menus = append(d.menus, id) },
		GoToWork:  func() { d.visits++; d.Board().Dismiss() },
		Date:      func() time.Time { return d.day.Add(time.Duration(d.hour) * time.Hour) },
	}, settings, seed, d.now)
	if len(outputs) == 0 {
		outputs = []terrain.Output{screen}
	}
	d.SetOutputs(outputs)
	return d
}

// warn keeps a pack's fault. One without a pack is the machine's own, such as a transition that the graph refused.
func (d *desk) warn(pack string, err error) {
	if pack == "" {
		d.t.Fatalf("the machine warns of itself: %v", err)
	}
	d.warnings = append(d.warnings, err)
}

// with gives a quiet desk with one idle companion on it.
func with(t *testing.T, species *Species, outputs ...terrain.Output) (*desk, *pet) {
	d := newDesk(t, quiet, 1, outputs...)
	return d, d.summon(species, Memory{})
}

type pet struct {
	*Companion
	desk *desk
	id   string
}

func (d *desk) summon(species *Species, memory Memory) *pet {
	d.Summon(species.ID, species, Choices{Size: DefaultSize, Gravity: species.Gravity}, memory)
	p := &pet{Companion: d.Companion(species.ID), desk: d, id: species.ID}
	p.until(graph.Idle)
	d.changes = nil
	return p
}

// pass lets time go by as the real loop does: from deadline to deadline.
func (d *desk) pass(span time.Duration) {
	if d.recorder != nil {
		d.recorder.pass(span)
		return
	}
	for end := d.now + span; d.now < end; {
		d.now = d.next(end)
		d.Advance(d.now)
		if d.turned != nil {
			d.turned()
		}
	}
}

func (d *desk) next(limit time.Duration) time.Duration {
	if due, ok := d.Deadline(); ok {
		return min(due, limit)
	}
	return limit
}

// creatures gives the views without the marks and the ball.
func (d *desk) creatures() []figure.View {
	return slices.DeleteFunc(d.Views(nil), func(v figure.View) bool { return v.Species == prop.Species })
}

// smoothly fails if an event, which takes no time, moves anybody's picture.
func (d *desk) smoothly(event func()) {
	d.t.Helper()
	before := d.creatures()
	event()
	for i, view := range d.creatures() {
		// The peek art and the whole creature give way to each other, sunk so that the top stays where it was.
		changesArt := strings.Contains(before[i].Clip, ClipPeek) != strings.Contains(view.Clip, ClipPeek)
		if !changesArt && !view.Feet.Sub(before[i].Feet).In(image.Rect(-1, -1, 2, 2)) {
			d.t.Fatalf("%s leapt from %s at %v to %s at %v", view.Species.ID, before[i].Clip, before[i].Feet, view.Clip, view.Feet)
		}
	}
}

// clips gives the clips that have started since it was last asked.
func (d *desk) clips() []string {
	var clips []string
	for _, change := range d.changes {
		clips = append(clips, change.Clip)
	}
	d.changes = nil
	return clips
}

func (d *desk) wantClips(want ...string) {
	d.t.Helper()
	if got := d.clips(); !slices.Equal(got, want) {
		d.t.Fatalf("played %v, want %v", got, want)
	}
}

func (p *pet) until(state graph.State) {
	p.desk.t.Helper()
	for limit := p.desk.now + time.Minute; p.Status().State != state; p.desk.pass(ms) {
		if p.desk.now > limit {
			p.desk.t.Fatalf("%s never became %s: %+v", p.id, state, p.Status())
		}
	}
}

func (p *pet) want(state graph.State, clip string) {
	p.desk.t.Helper()
	if s := p.Status(); s.State != state || s.Clip != clip {
		p.desk.t.Fatalf("%s is %s with %s, want %s with %s", p.id, s.State, s.Clip, state, clip)
	}
}

func (p *pet) feet() image.Point { return image.Pt(p.Status().X, p.Status().Y) }

func (p *pet) wantAt(x, y int) {
	p.desk.t.Helper()
	if got := p.feet(); got != image.Pt(x, y) {
		p.desk.t.Fatalf("%s is at %v, want (%d,%d)", p.id, got, x, y)
	}
}

func (p *pet) belly() image.Point { return p.feet().Sub(image.Pt(0, 24)) }

func (p *pet) view() figure.View {
	views := p.desk.Views(nil)
	return views[slices.IndexFunc(views, func(v figure.View) bool { return v.Species.ID == p.id })]
}

func (p *pet) tap() {
	p.desk.Press(p.id, p.belly(), false)
	p.desk.pass(40 * ms)
	p.desk.Release()
}

func (p *pet) click() {
	p.tap()
	p.desk.pass(250 * ms)
}

func (p *pet) doubleClick() {
	p.tap()
	p.desk.pass(80 * ms)
	p.tap()
}

// carry picks the companion up and holds its feet at a point.
func (p *pet) carry(x, y int) {
	p.desk.Press(p.id, p.belly(), false)
	p.desk.Motion(p.id, image.Pt(x, y-24))
	p.desk.pass(time.Second)
}

func (p *pet) dropAt(x, y int) {
	p.carry(x, y)
	p.desk.Release()
}

func (p *pet) run(command Command) {
	p.desk.t.Helper()
	if err := p.Execute(command); err != nil {
		p.desk.t.Fatalf("%+v: %v", command, err)
	}
}

func (p *pet) do(act string) {
	p.desk.t.Helper()
	p.run(Command{Verb: Do, Name: act})
}

func (p *pet) putAt(x, y int) {
	p.run(Command{Verb: MoveTo, X: x, Y: y})
	p.until(graph.Idle)
	p.desk.pass(200 * ms)
	p.desk.changes = nil
}

func (p *pet) choose(change func(*Choices)) {
	choices := p.Choices()
	change(&choices)
	p.Configure(choices)
}

// atRank gives the least memory that has that Bond.
func atRank(rank int) Memory {
	return Memory{
		BondPoints: []int{0, 40, 120, 280, 500}[rank-1],
		OnScreen:   []time.Duration{0, 1, 5, 15, 30}[rank-1] * time.Minute,
	}
}

func windows(frames ...image.Rectangle) terrain.Layout {
	var layout terrain.Layout
	for i, frame := range frames {
		layout.Windows = append(layout.Windows, terrain.Window{ID: uint64(len(frames) - i), Frame: frame, Floating: true})
	}
	return layout
}

func solid(body image.Rectangle) map[string]Silhouette {
	return map[string]Silhouette{ClipIdle: Measure(body, func(int, int) bool { return true })}
}

// The tiles, by their ids.
const (
	topLeft uint64 = iota + 1
	topRight
	bottomLeft
	bottomRight
)

// tiles gives four windows with gaps under a bar, and the focus on one of them or on none.
func tiles(focus uint64) terrain.Layout {
	layout := terrain.Layout{FocusedOutput: screen.Name, WorkAreas: map[string]image.Rectangle{screen.Name: image.Rect(0, 30, 1920, 1080)}}
	for i := range 4 {
		corner, id := image.Pt(10+i%2*955, 40+i/2*520), uint64(i+1)
		layout.Windows = append(layout.Windows, terrain.Window{ID: id, Frame: image.Rectangle{Min: corner, Max: corner.Add(image.Pt(945, 510))}, Focused: id == focus})
	}
	return layout
}

func (d *desk) tell(news work.News) {
	d.t.Helper()
	if err := d.TellWork(news); err != nil {
		d.t.Fatalf("%+v: %v", news, err)
	}
}
