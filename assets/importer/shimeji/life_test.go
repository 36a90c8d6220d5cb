package shimeji

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mochi/assets"
	"mochi/assets/importer/frames"
	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/fixture"
	"mochi/behavior"
	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/routine"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

var moreShimeji = flag.String("shimeji", "", "folders of Shimeji whose life to simulate too, separated as in PATH")

// dyed is a Shimeji whose every picture has a colour of its own, so that one on show can be named.
type dyed struct {
	*assets.Pack
	frequencies map[string]float64 // of the behaviours in its file
	pictures    map[int]string     // by dye: those of its actions, but for moving windows
}

func dye(n int) color.NRGBA {
	return color.NRGBA{R: uint8(n % 16 * 16), G: uint8(n / 16 % 16 * 16), B: uint8(n / 256 * 16)}
}

func (d dyed) dyeOf(clip string, cell int) int {
	img, best := d.Picture(clip, cell).Image(), color.NRGBA{}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y && best.A < 255; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if c := img.NRGBAAt(x, y); c.A > best.A {
				best = c
			}
		}
	}
	return (int(best.R)+8)/16 + (int(best.G)+8)/16*16 + (int(best.B)+8)/16*256
}

func installed(t *testing.T, c *draft.Character) *assets.Pack {
	fixture.Home(t)
	library := assets.NewLibrary()
	if _, err := library.Install(t.Context(), assets.Bundles(c.Bundle), false); err != nil {
		t.Fatal(err)
	}
	pack, err := library.Open(c.ID)
	if err != nil {
		t.Fatal(err)
	}
	return pack
}

// importDyed imports a dyed copy of a folder.
func importDyed(t *testing.T, dir string) (all []dyed) {
	files, dyes := fixture.Files{}, map[string]int{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !source.HasExt(name, ".xml", ".png") {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = data
		if decoded, _, err := image.Decode(strings.NewReader(string(data))); err == nil {
			img, c := pixel.Cut(decoded, decoded.Bounds()), dye(len(dyes))
			for i := 0; i < len(img.Pix); i += 4 {
				copy(img.Pix[i:], []byte{c.R, c.G, c.B})
			}
			dyes[name], files[name] = len(dyes), fixture.PNG(img)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	src, err := source.Open(files.Write(t, filepath.Join(t.TempDir(), filepath.Base(dir))), source.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer src.Close()
	xml := readXMLFiles(src)
	for _, found := range Find(src) {
		c, err := found.Convert(src)
		if err != nil { // as an import skips it
			t.Logf("skipped %s: %v", found.Name, err)
			continue
		}
		d := dyed{Pack: installed(t, c), frequencies: map[string]float64{}, pictures: map[int]string{}}
		life, actions := nearestFile(xml.behaviors, found.Dir).document, nearestFile(xml.actions, found.Dir).actions
		if life.all("behavior") == nil {
			life, _ = standard(standardBehaviors)
		}
		for _, b := range life.all("behavior") {
			d.frequencies[b.attributes["name"]] = frequency(b)
		}
		if len(actions) == 0 {
			_, actions = standard(standardActions)
		}
		for _, a := range actions {
			for _, v := range a.variants {
				for _, p := range v.poses {
					if file, err := resolvePose(src, found.Dir, p.image); err == nil && !strings.HasSuffix(a.class, "ie") {
						d.pictures[dyes[file]] = filepath.Base(file)
						if right, err := resolvePose(src, found.Dir, p.imageRight); err == nil { // the other side of the same picture
							d.pictures[dyes[right]] = filepath.Base(file)
						}
					}
				}
			}
		}
		all = append(all, d)
	}
	if all == nil {
		t.Fatalf("%s has no Shimeji", dir)
	}
	return all
}

func eachShimeji(t *testing.T, test func(t *testing.T, d dyed, generated bool)) {
	files := fixture.Files{}
	for n := 1; n <= 46; n++ {
		img := image.NewNRGBA(image.Rect(0, 0, 32, 32))
		fixture.Figure(img, image.Rect(8, 6, 24, 30), n)
		files[fmt.Sprintf("shime%d.png", n)] = fixture.PNG(img)
	}
	own := files.Write(t, filepath.Join(t.TempDir(), "standard"))
	for _, dir := range append([]string{own}, filepath.SplitList(*moreShimeji)...) {
		for _, d := range importDyed(t, dir) {
			t.Run(d.Species.ID, func(t *testing.T) { test(t, d, dir == own) })
		}
	}
}

// tiledDay is a companion on four tiles under a bar, whose focus moves every few seconds.
type tiledDay struct {
	*behavior.World
	t                  *testing.T
	id                 string
	now                time.Duration
	layout             terrain.Layout
	ran                map[string]bool
	shown              map[shownCell]bool
	views              []figure.View
	wakes              int
	travelling, ducked time.Duration
}

type shownCell struct {
	clip string
	cell int
}

func newTiledDay(t *testing.T, kind *species.Species, ambient mind.Ambient) *tiledDay {
	d := &tiledDay{t: t, id: kind.ID, ran: map[string]bool{}, shown: map[shownCell]bool{}}
	d.World = behavior.NewWorld(behavior.Host{
		Zoom:      func(s *species.Species, size int, _ float64) float64 { return float64(size) / float64(s.Body().Dy()) },
		Changed:   func(s behavior.Status) { d.ran[s.Routine] = true },
		LongPress: func(string, image.Point) {}, Date: func() time.Time { return time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC) },
		Multiply: func(_ string, m behavior.Memory) { d.ran[m.Birth.Routine] = true },
		Warn:     func(_ string, err error) { t.Error(err) },
	}, mind.Settings{Ambient: ambient}, 1, 0)
	d.SetOutputs([]terrain.Output{{Name: "DP-1", Bounds: image.Rect(0, 0, 1920, 1080), Scale: 1}})
	d.layout.WorkAreas = map[string]image.Rectangle{"DP-1": image.Rect(0, 30, 1920, 1080)}
	for i := range 4 {
		d.layout.Windows = append(d.layout.Windows, terrain.Window{ID: uint64(i + 1), Frame: image.Rect(10, 40, 955, 550).Add(image.Pt(i%2*955, i/2*520))})
	}
	d.SetLayout(d.layout)
	d.Summon(d.id, kind, behavior.Choices{Size: behavior.DefaultSize, Gravity: kind.Gravity, Multiply: 1}, behavior.Memory{})
	return d
}

func (d *tiledDay) pass(span time.Duration) {
	const focusEvery = 5 * time.Second
	for end := d.now + span; d.now < end; {
		d.views = d.Views(d.views[:0])
		d.shown[shownCell{d.views[0].Clip, d.views[0].Cell}] = true
		next := min(end, d.now.Truncate(focusEvery)+focusEvery)
		if due, ok := d.Deadline(); ok && due <= next {
			next, d.wakes = due, d.wakes+1
		}
		if state := d.status().State; state == graph.Walking || state == graph.Jumping || state == graph.Falling {
			d.travelling += next - d.now
		}
		if d.status().Tucked {
			d.ducked += next - d.now
		}
		d.now = next
		if d.Advance(d.now); d.now%focusEvery == 0 {
			d.layout.Windows = slices.Clone(d.layout.Windows)
			for i := range d.layout.Windows {
				d.layout.Windows[i].Focused = i == int(d.now/focusEvery*7/3%4)
			}
			d.SetLayout(d.layout)
		}
	}
}

func (d *tiledDay) status() behavior.Status { return d.Companion(d.id).Status() }

// throw holds it still, swings it both ways, and lets go in mid-air.
func (d *tiledDay) throw() {
	s := d.status()
	hand := image.Pt(s.X, s.Y-40)
	d.Press(d.id, hand, false)
	swing := func(by image.Point, times int) {
		for range times {
			hand = hand.Add(by)
			d.Motion(d.id, hand)
			d.pass(16 * time.Millisecond)
		}
	}
	swing(image.Pt(960, 400).Sub(hand).Div(40), 40)
	d.pass(4 * time.Second)
	for _, speed := range []int{3, -3, 6, -6, 12, -12, 25, -25} {
		swing(image.Pt(speed, 0), 25)
	}
	d.Release()
	d.Leave()
}

// share words how many of the names were seen, and gives those that were not.
func share(names []string, seen map[string]bool) (string, []string) {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	unseen := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return seen[name] })
	return fmt.Sprintf("%d/%d", len(names)-len(unseen), len(names)), unseen
}

func TestAnHourOfAShimejisLife(t *testing.T) {
	eachShimeji(t, func(t *testing.T, d dyed, generated bool) {
		day := newTiledDay(t, d.Species, mind.Lively)
		compiled, behaviours := map[string]bool{}, slices.Collect(maps.Keys(d.frequencies))
		for _, name := range behaviours {
			compiled[name] = d.Species.Routines.Find(name) != nil
			if english(name) == "dragged" { // that is the held clips
				compiled[name], day.ran[name] = true, true
			}
		}
		pictures := func() (string, []string) {
			shown := map[string]bool{}
			for at := range day.shown {
				shown[d.pictures[d.dyeOf(at.clip, at.cell)]] = true
			}
			return share(slices.Collect(maps.Values(d.pictures)), shown)
		}
		for range 4 {
			day.pass(15*time.Minute - 8*time.Second)
			day.throw()
		}
		madeUp, leftOut := share(behaviours, compiled)
		ran, notRun := share(behaviours, day.ran)
		shown, _ := pictures()
		t.Logf("compiled %s, ran %s, pictures %s, %.1f wake-ups a second", madeUp, ran, shown, float64(day.wakes)/day.now.Seconds())
		ranAlone := len(behaviours) - len(notRun)

		// The rest is rare, or only ever asked for.
		for _, name := range notRun {
			// Some can start only on one side of the focused window, and the focus goes round.
			for try := 0; compiled[name] && (try == 0 || !day.ran[name] && try < 8); try++ {
				_ = day.Companion(day.id).Execute(behavior.Command{Verb: behavior.MoveTo, X: 600 + try%2*700, Y: 1080})
				day.pass(3 * time.Second)
				day.Cursor(image.Pt(1500, 200))
				_ = day.Companion(day.id).Execute(behavior.Command{Verb: behavior.Play, Name: name}) // some cannot start from the floor
				day.pass(40 * time.Second)
			}
		}
		ran, _ = share(behaviours, day.ran)
		shown, unseen := pictures()
		t.Logf("with requests: ran %s, pictures %s; left out %q; never shown %q", ran, shown, leftOut, unseen)
		if generated && (len(leftOut) > 0 || len(unseen) > 0 || ranAlone < len(behaviours)/2) {
			t.Error("the standard set is not all there")
		}

		for _, where := range []string{"on tiles", "on an empty workspace", "on tiles with many pauses", "on an empty workspace with many pauses"} {
			calm := newTiledDay(t, d.Species, mind.Calm)
			if !strings.HasPrefix(where, "on tiles") {
				calm.layout.Windows = nil
			}
			for range 40 { // each long pause may bring on an outing
				if strings.HasSuffix(where, "pauses") {
					calm.SetActivity(mind.Paused)
				}
				calm.pass(85 * time.Second)
				calm.SetActivity(mind.Active)
				calm.pass(5 * time.Second)
			}
			resting := 1 - calm.travelling.Seconds()/calm.now.Seconds()
			t.Logf("at calm %s it rests %.0f%% of the time, with %.2f wake-ups a second", where, 100*resting, float64(calm.wakes)/calm.now.Seconds())
			if resting < 0.8 || generated && (!calm.ran["SitDown"] || resting == 1) {
				t.Errorf("at calm it ran %v", slices.Sorted(maps.Keys(calm.ran)))
			}
		}

		mannerly := newTiledDay(t, d.Species, mind.Lively)
		mannerly.Configure(mind.Settings{Ambient: mind.Lively, Manners: true})
		mannerly.pass(time.Hour)
		ran, _ = share(behaviours, mannerly.ran)
		t.Logf("at lively with manners it ran %s, and was ducked %.0f%% of the time", ran, 100*mannerly.ducked.Seconds()/mannerly.now.Seconds())
	})
}

func TestShimejiKeepsTheFrequenciesOfItsFile(t *testing.T) {
	const draws = 3000
	eachShimeji(t, func(t *testing.T, d dyed, generated bool) {
		var desktop terrain.Desktop
		screen, dice, budget := terrain.Output{Bounds: image.Rect(0, 0, 1920, 1080)}, clock.New(1, 0), routine.NewBudget(func(_ string, err error) { t.Error(err) })
		desktop.Set([]terrain.Output{screen}, terrain.Layout{})
		ground := terrain.NewGround(&desktop, terrain.Box{Half: 45, Height: 128})
		ground.Grips = [4]bool{true, true, true, true}
		ground.Fit("")
		for _, hold := range []terrain.Hold{terrain.HoldFloor, terrain.HoldLeft, terrain.HoldCeiling} {
			track, _ := ground.TrackNear(hold, screen, terrain.Vec{})
			drawn, total, counted := map[string]float64{}, 0.0, 0.0
			for range draws {
				dice.Now += time.Second
				r := routine.NewRunner(d.Species.ID, d.Species.Routines, dice, budget)
				r.Reset(routine.Situation{Ground: &ground, Output: screen, Spot: track.Spot(terrain.Vec{X: 960, Y: 500}), Zoom: 1, Count: 1, MayMultiply: true})
				if !r.Draw(routine.Free) {
					t.Fatalf("it has nothing to do on the %s", hold)
				}
				if _, inFile := d.frequencies[r.Running().Name]; inFile { // not an emote
					drawn[r.Running().Name]++
					counted++
				}
			}
			for name := range drawn {
				total += d.frequencies[name]
			}
			worst := 0.0
			for name, n := range drawn {
				if p := d.frequencies[name] / total; p < 1 {
					worst = max(worst, math.Abs(n-counted*p)/math.Sqrt(counted*p*(1-p)))
				}
			}
			t.Logf("on the %s: %d behaviours, the furthest %.1f standard errors from its frequency", hold, len(drawn), worst)
			if worst > 4 || generated && len(drawn) < 3 {
				t.Errorf("drawn: %v", drawn)
			}
		}
	})
}

func TestOneTallEmoteDoesNotKeepItFromTheTopOfTheScreen(t *testing.T) {
	src, err := source.Open("../testdata/inputs/big-emote-shrinks", source.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer src.Close()
	c, err := frames.Reels(src).FindAnimations(src)[0].Convert(src)
	if err != nil {
		t.Fatal(err)
	}
	day := newTiledDay(t, installed(t, c).Species, mind.AmbientOff)
	if err := day.Companion(day.id).Execute(behavior.Command{Verb: behavior.MoveTo, X: 900}); err != nil {
		t.Fatal(err)
	}
	if day.pass(time.Second); day.status().Y < behavior.DefaultSize || day.status().Y > behavior.DefaultSize*3/2 {
		t.Errorf("it stops at %+v", day.status())
	}
}

func TestWallPosesWithImageRightHoldOnToBothWalls(t *testing.T) {
	pack := importDyed(t, "../testdata/inputs/shimeji-wall-twin")[0].Pack
	zoom := float64(behavior.DefaultSize) / float64(pack.Species.Body().Dy())
	for _, goal := range []string{behavior.GoLeft, behavior.GoRight} {
		day := newTiledDay(t, pack.Species, mind.AmbientOff)
		day.layout.Windows = nil
		day.SetLayout(day.layout)
		if err := day.Companion(day.id).Execute(behavior.Command{Verb: behavior.Go, Name: goal}); err != nil {
			t.Fatal(err)
		}
		day.pass(time.Minute)
		view := day.views[0]
		drawn := pack.Picture(view.Clip, view.Cell).Bounds().Sub(image.Pt(pack.Species.Canvas.X/2, 0))
		shows := float64(view.Feet.X) + zoom*float64(drawn.Max.X)
		if goal == behavior.GoRight {
			shows = 1920 - float64(view.Feet.X) - zoom*float64(drawn.Min.X)
		}
		if math.Abs(shows-45) > 1 {
			t.Errorf("on the %s, %s reaches %.0f pixels from the wall", goal, view.Clip, shows)
		}
	}
}
