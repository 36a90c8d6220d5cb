package behavior_test

import . "mochi/behavior/species"
import . "mochi/behavior/terrain"

import (
	"flag"
	"image"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	. "mochi/behavior"
)

// stateClips gives the clips that each state may show; nil is any one-shot.
var stateClips = map[State][]string{
	Idle: {ClipIdle}, Reacting: nil, Typing: {ClipTyping}, Walking: {ClipWalk}, Pickup: {ClipPickup},
	Held: {ClipHeld, ClipCry}, PutDown: {ClipPutDown, ClipLand}, FallingAsleep: {ClipDoze, oddEmote}, Sleeping: {ClipSleep},
	Waking: {ClipWake, "flare", oddEmote}, Jumping: nil, Falling: {ClipFall, ClipCry}, Puffed: {ClipPuff, ClipRekindle},
}

var monitors = []Output{
	screen,
	beside,
	{Name: "left", Bounds: image.Rect(-1100, -300, -20, 1620), Scale: 1.5},
	{Name: "above", Bounds: image.Rect(300, -800, 1580, 0), Scale: 2},
}

// chaos is a desk to which anything can happen.
type chaos struct {
	*desk
	outputs []Output
	layout  Layout
	species []*Species
}

func (c *chaos) point(t *rapid.T) image.Point {
	return image.Pt(rapid.IntRange(-1300, 3400).Draw(t, "x"), rapid.IntRange(-900, 1700).Draw(t, "y"))
}

// onPet runs an action on a companion who is out, if there is one.
func (c *chaos) onPet(action func(*rapid.T, *pet)) func(*rapid.T) {
	return func(t *rapid.T) {
		if out := c.Out(); len(out) > 0 {
			id := rapid.SampledFrom(out).Draw(t, "pet")
			action(t, &pet{Companion: c.Companion(id), desk: c.desk, id: id})
		}
	}
}

func flip(t *rapid.T) bool { return rapid.Bool().Draw(t, "on") }

func seldom(t *rapid.T) bool { return rapid.IntRange(0, 3).Draw(t, "of four") == 3 }

func (c *chaos) actions() map[string]func(*rapid.T) {
	wait := func(limit time.Duration) func(*rapid.T) {
		return func(t *rapid.T) { c.pass(time.Duration(rapid.Int64Range(0, int64(limit)).Draw(t, "time"))) }
	}
	return map[string]func(*rapid.T){
		"":        c.check,
		"instant": wait(60 * ms),
		"moment":  wait(700 * ms),
		"while":   wait(40 * time.Second),
		"suspend": func(*rapid.T) { c.now += 2 * time.Hour; c.Advance(c.now) },
		"press":   c.onPet(func(t *rapid.T, p *pet) { c.Press(p.id, p.belly(), flip(t)) }),
		"grab":    c.onPet(func(t *rapid.T, p *pet) { c.Press(p.id, p.belly(), false); c.Motion("", c.point(t)) }),
		"tap":     c.onPet(func(_ *rapid.T, p *pet) { p.tap() }),
		"throw": c.onPet(func(t *rapid.T, p *pet) {
			p.throw(c.point(t), c.point(t).Sub(image.Pt(1000, 400)).Div(60))
		}),
		"rub":     c.onPet(func(_ *rapid.T, p *pet) { p.rub(3) }),
		"scroll":  c.onPet(func(_ *rapid.T, p *pet) { c.Scroll(p.id, 1) }),
		"menu":    c.onPet(func(_ *rapid.T, p *pet) { c.MenuOpened(p.id) }),
		"dismiss": c.onPet(func(_ *rapid.T, p *pet) { p.Dismiss() }),
		"cursor":  c.onPet(func(_ *rapid.T, p *pet) { c.Cursor(p.belly().Add(image.Pt(90, 0))) }),
		"motion":  func(t *rapid.T) { c.Motion("", c.point(t)) },
		"release": func(*rapid.T) { c.Release() },
		"leave":   func(*rapid.T) { c.Leave() },
		"close":   func(*rapid.T) { c.MenuClosed() },
		"away":    func(t *rapid.T) { c.SetAway(flip(t)) },
		"music":   func(t *rapid.T) { c.SetMusic(flip(t)) },
		"hide":    func(t *rapid.T) { c.SetHidden(seldom(t)) },
		"unseen":  func(t *rapid.T) { c.SetUnseen(screen.Name, flip(t)) },
		"switch":  func(*rapid.T) { c.WorkspaceSwitched(screen.Name) },
		"command": c.onPet(func(t *rapid.T, p *pet) {
			at := c.point(t)
			command := rapid.SampledFrom([]Command{
				{Verb: Do, Name: rapid.SampledFrom(Acts()).Draw(t, "act")},
				{Verb: Fire, Name: string(rapid.SampledFrom(Triggers()).Draw(t, "trigger"))},
				{Verb: Play, Name: rapid.SampledFrom([]string{ClipIdle, ClipGoodbye, ClipHeld, ClipPuff, ClipStroke}).Draw(t, "clip")},
				{Verb: MoveTo, X: at.X, Y: at.Y},
			}).Draw(t, "command")
			c.smoothly(func() { _ = p.Execute(command) }) // a refusal is an answer too
		}),
		"choose": c.onPet(func(t *rapid.T, p *pet) {
			p.Configure(Choices{
				Size: rapid.IntRange(MinSize, MaxSize).Draw(t, "size"), Gravity: flip(t), StayPut: flip(t),
				Output: rapid.SampledFrom([]string{"", "", beside.Name}).Draw(t, "output"), ClickThrough: seldom(t),
			})
		}),
		"summon": func(t *rapid.T) {
			species := rapid.SampledFrom(c.species).Draw(t, "species")
			c.Summon(species.ID, species, Choices{Size: DefaultSize, Gravity: species.Gravity}, atRank(rapid.IntRange(1, 5).Draw(t, "bond")))
		},
		"settings": func(t *rapid.T) {
			ambient := rapid.SampledFrom([]Ambient{AmbientOff, Calm, Lively}).Draw(t, "ambient")
			c.Configure(Settings{Ambient: ambient, Bond: flip(t), ReducedMotion: flip(t), HideOnFullscreen: flip(t)})
		},
		"outputs": func(t *rapid.T) {
			c.outputs = slices.DeleteFunc(slices.Clone(monitors), func(Output) bool { return flip(t) })
			c.SetOutputs(c.outputs)
		},
		"windows": func(t *rapid.T) {
			c.layout = Layout{}
			for id := range uint64(3) {
				if corner := c.point(t); flip(t) {
					frame := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1500, 500))}
					c.layout.Windows = append(c.layout.Windows, Window{ID: id + 1, Frame: frame, Focused: flip(t)})
				}
			}
			if flip(t) {
				c.layout.WorkAreas = map[string]image.Rectangle{screen.Name: image.Rect(0, 30, 1920, 1040)}
			}
			if seldom(t) {
				c.layout.Fullscreen = []string{screen.Name}
			}
			c.smoothly(func() { c.SetLayout(c.layout) })
		},
	}
}

func (c *chaos) onScreen(canvas image.Rectangle) bool {
	area := 0
	for _, output := range c.outputs {
		part := output.Bounds.Intersect(canvas)
		area += part.Dx() * part.Dy()
	}
	return area == canvas.Dx()*canvas.Dy()
}

func (c *chaos) check(t *rapid.T) {
	c.Advance(c.now)
	if due, ok := c.Deadline(); ok && due <= c.now {
		t.Fatalf("the deadline is %v in the past", c.now-due)
	}
	held := 0
	for _, s := range append(c.Report().Companions, c.changes...) {
		if clips, known := stateClips[s.State]; !known || s.Clip == "" || clips != nil && !slices.Contains(clips, s.Clip) {
			t.Fatalf("state and clip disagree: %+v", s)
		}
	}
	c.changes = nil
	for _, s := range c.Report().Companions {
		switch canvas := c.Companion(s.ID).Canvas(); {
		case s.State == Pickup || s.State == Held:
			held++
		case max(canvas.Dx(), canvas.Dy()) > beside.Bounds.Dy(): // too large for the smallest monitor
		case len(c.outputs) > 0 && !c.onScreen(canvas):
			t.Fatalf("off screen: %+v", s)
		}
		if _, wakes := c.Deadline(); !wakes && s.State != Idle && s.State != Sleeping && s.State != Held {
			t.Fatalf("nothing will end %+v", s)
		}
	}
	if held > 1 || held == 1 && !c.Held() {
		t.Fatalf("%d are held, and the button is down: %v", held, c.Held())
	}
	for _, view := range c.Views(nil) {
		if clip := view.Species.Clips[view.Clip]; clip == nil ||
			!slices.ContainsFunc(clip.Frames, func(f Frame) bool { return f.Cell == view.Cell }) {
			t.Fatalf("no such picture: %+v", view)
		}
	}
}

// answersAClickAndADrag fails unless the companion comes to rest and then takes input.
func (p *pet) answersAClickAndADrag() {
	d := p.desk
	d.t.Helper()
	rests := func() bool { return p.Status().State == Idle || p.Status().State == Sleeping }
	for limit := d.now + 30*time.Second; !rests(); d.pass(10 * ms) {
		if d.now > limit {
			d.t.Fatalf("stuck: %+v", p.Status())
		}
	}
	if p.click(); rests() {
		d.t.Fatalf("a click did nothing: %+v", p.Status())
	}
	if p.carry(p.feet().X+50, p.feet().Y); p.Status().State != Held {
		d.t.Fatalf("a drag did nothing: %+v", p.Status())
	}
	d.Release()
	d.Leave()
}

func TestItAlwaysRecovers(t *testing.T) {
	// Seeded, unless the command line asks for other runs.
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.steps": "80", "rapid.nofailfile": "true"} {
		if !given[name] {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		c := &chaos{desk: newDesk(t, calm, rapid.Uint64().Draw(t, "seed"), monitors...), outputs: monitors}
		c.species = []*Species{mochi, ember, blob, oddSpecies(t)}
		c.summon(mochi, Memory{})
		c.summon(ember, atRank(5))
		c.Summon(c.species[3].ID, c.species[3], Choices{Size: DefaultSize, Gravity: c.species[3].Gravity}, Memory{})
		t.Repeat(c.actions())

		c.Leave()
		c.MenuClosed()
		c.SetHidden(false)
		if len(c.outputs) == 0 {
			c.SetOutputs(monitors)
		}
		c.pass(8 * time.Second)
		if len(c.Views(nil)) != len(c.Out()) {
			t.Fatalf("somebody never left, or cannot be seen")
		}
		for _, id := range c.Out() {
			p := &pet{Companion: c.Companion(id), desk: c.desk, id: id}
			p.choose(func(choices *Choices) { choices.ClickThrough = false })
			p.answersAClickAndADrag()
		}
	})
}
