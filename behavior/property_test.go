package behavior_test

import (
	"flag"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"mochi/assets"
	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/prop"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
)

// stateClips gives the clips that each state may show; nil is any.
var stateClips = map[graph.State][]string{
	graph.Idle: {ClipIdle}, graph.Reacting: nil, graph.Typing: {ClipTyping}, graph.Walking: nil, graph.Pickup: {ClipPickup},
	graph.Held: {ClipHeld, ClipCry}, graph.PutDown: {ClipPutDown, ClipLand}, graph.FallingAsleep: {ClipDoze, oddEmote}, graph.Sleeping: {ClipSleep},
	graph.Waking: {ClipWake, "flare", oddEmote}, graph.Jumping: nil, graph.Falling: {ClipFall, ClipCry}, graph.Puffed: {ClipPuff, ClipRekindle},
	graph.Working: {ClipWork}, graph.Waiting: {ClipWait}, inRoutine: nil,
}

// chaos is a desk to which anything can happen.
type chaos struct {
	*desk
	outputs []terrain.Output
	species []*Species
	states  map[string]graph.State // as last reported

	promised map[*Companion]*promises
	audited  int           // how many of the changes the audit has seen
	clickAt  time.Duration // when the last release becomes a click, which replaces an act and ends a sleep
	desktops int           // how many layouts there have been
}

func newChaos(t failer, seed uint64, others ...*Species) *chaos {
	c := &chaos{desk: newDesk(t, mannerly, seed, monitors...), outputs: monitors, states: map[string]graph.State{}}
	c.promised, c.turned = map[*Companion]*promises{}, c.audit
	c.species = append([]*Species{mochi, ember, blob}, others...)
	c.summon(mochi, Memory{})
	c.summon(ember, atRank(5))
	for _, kind := range others {
		c.Summon(kind.ID, kind, Choices{Size: DefaultSize, Gravity: kind.Gravity}, Memory{})
	}
	return c
}

// take runs one step, and checks all that must hold after any.
func (c *chaos) take(s step) {
	c.t.Helper()
	if len(c.Out()) == 0 {
		c.Summon(mochi.ID, mochi, Choices{Size: DefaultSize}, Memory{})
		c.changes, c.audited = nil, 0
		clear(c.states)
	}
	out, operation := c.Out(), operations[s.op]
	id := out[s.pet%len(out)]
	p := &pet{Companion: c.Companion(id), desk: c.desk, id: id}
	for companion, owed := range c.promised {
		if companion == p.Companion || !operation.private {
			owed.withdraw(operation.spares)
		}
	}
	operation.do(c, p, s)
	c.audit()
	if s.op == "summon" { // the id is now another's
		c.changes, c.audited = nil, 0
		clear(c.states)
	}
	c.Advance(c.now)
	c.audit()
	c.checkTransitions()
	c.checkStatus()
	c.checkPairs()
}

// checkPairs fails if anybody is in an act for two without its partner.
func (c *chaos) checkPairs() {
	partners := map[string]string{
		"nap_join": "nap_together", "dance_join": "dance_together", "nap_lean": "nap_lean", "dance_duet": "dance_duet", "chase_after": "chase_",
	}
	all := c.Report().Companions
	for _, s := range all {
		withIt := func(other Status) bool {
			return other.ID != s.ID && strings.HasPrefix(other.Routine, partners[s.Routine])
		}
		if partners[s.Routine] != "" && !slices.ContainsFunc(all, withIt) {
			c.t.Fatalf("%s goes on alone: %+v", s.ID, all)
		}
	}
}

func (c *chaos) checkTransitions() {
	report := c.Report().Companions
	for _, statuses := range [][]Status{c.changes, report} {
		for i := range statuses {
			if statuses[i].Routine != "" {
				statuses[i].State = inRoutine
			}
		}
	}
	for _, s := range c.changes {
		if from, known := c.states[s.ID]; known && from != s.State && !leads(from, s.State) {
			c.t.Fatalf("%s went from %s to %s, which is not in the table", s.ID, from, s.State)
		}
		c.states[s.ID] = s.State
	}
	for _, s := range append(report, c.changes...) {
		if clips, known := stateClips[s.State]; !known || s.Clip == "" || clips != nil && !slices.Contains(clips, s.Clip) {
			c.t.Fatalf("state and clip disagree: %+v", s)
		}
	}
	for _, s := range report {
		if told, known := c.states[s.ID]; known && told != s.State {
			c.t.Fatalf("%s became %s after %s, and told nobody", s.ID, s.State, told)
		}
	}
	c.changes, c.audited = nil, 0
}

func (c *chaos) onScreen(canvas image.Rectangle) bool {
	area := 0
	for _, output := range c.outputs {
		part := output.Bounds.Intersect(canvas)
		area += part.Dx() * part.Dy()
	}
	return area == canvas.Dx()*canvas.Dy()
}

// isSmall reports a picture that is small, or on its way to that.
func (c *chaos) isSmall(s Status) bool {
	return slices.ContainsFunc(c.Views(nil), func(v figure.View) bool { return v.ID == s.ID && (v.Size < s.Size || v.Squeezing) })
}

// carriesBall reports a ball that rides on a head, which may be beyond the screen for one in a bar.
func (c *chaos) carriesBall() bool { return c.Ball().Stage == prop.Taken }

var props = assets.Props().Species

func (c *chaos) checkStatus() {
	due, wakes := c.Deadline()
	if again, _ := c.Deadline(); wakes && due <= c.now || again != due {
		c.t.Fatalf("the deadline is %v from now, and then %v", due-c.now, again-c.now)
	}
	held := 0
	for _, s := range c.Report().Companions {
		switch canvas := c.Companion(s.ID).Canvas(); {
		case s.State == graph.Pickup || s.State == graph.Held:
			held++
		case max(canvas.Dx(), canvas.Dy()) > beside.Bounds.Dy(), s.On == "bar": // too large for the smallest monitor, or shrunk
		case len(c.outputs) > 0 && !c.onScreen(canvas):
			c.t.Fatalf("off screen: %+v", s)
		}
		if !wakes && !slices.Contains([]graph.State{graph.Idle, graph.Sleeping, graph.Held, graph.Working, graph.Waiting}, s.State) {
			c.t.Fatalf("nothing will end %+v", s)
		}
		if s.Tucked && (s.On == "bar" || s.On == "air" && !c.isSmall(s)) {
			c.t.Fatalf("ducked behind nothing: %+v", s)
		}
	}
	if held > 1 || held == 1 && !c.Held() {
		c.t.Fatalf("%d are held, and the button is down: %v", held, c.Held())
	}
	if ball := c.Report().Ball; ball != nil && !c.Held() && !c.onScreen(image.Rect(ball.X-4, ball.Y-8, ball.X+4, ball.Y)) && !c.carriesBall() {
		c.t.Fatalf("the ball is off screen, at %+v", ball)
	}
	for _, view := range c.Views(nil) {
		if view.Species == prop.Species {
			view.Species = props
		}
		if clip := view.Species.Clips[view.Clip]; clip == nil ||
			!slices.ContainsFunc(clip.Frames, func(f Frame) bool { return f.Cell == view.Cell }) {
			c.t.Fatalf("no such picture: %+v", view)
		}
	}
}

// answersAClickAndADrag fails unless the companion comes to rest and then takes input.
func (p *pet) answersAClickAndADrag() {
	d := p.desk
	d.t.Helper()
	rests := func() bool {
		return slices.Contains([]graph.State{graph.Idle, graph.Sleeping, graph.Working, graph.Waiting}, p.Status().State)
	}
	performs := func() bool { return p.Status().Routine != "" } // which may never come to rest
	for limit := d.now + 5*time.Minute; !rests() && !performs() || p.Orders().Place; d.pass(50 * ms) {
		if d.now > limit {
			d.t.Fatalf("stuck: %+v", p.Status())
		}
	}
	p.clickAndExpectAnAnswer()
	p.carry(p.feet().X+50, p.feet().Y)
	if p.Status().State != graph.Held {
		d.t.Fatalf("a drag did nothing: %+v", p.Status())
	}
	d.Release()
	d.Leave()
}

// recovers fails unless everybody comes to rest, keeps every order, and takes input.
func (c *chaos) recovers() {
	c.Leave()
	c.MenuClosed()
	c.SetHidden(false)
	if len(c.outputs) == 0 {
		c.outputs = monitors
		c.SetOutputs(monitors)
	}
	c.audit()
	c.pass(2 * time.Second)
	if len(c.creatures()) != len(c.Out()) {
		c.t.Fatalf("somebody never left, or cannot be seen")
	}
	for _, id := range c.Out() {
		p := &pet{Companion: c.Companion(id), desk: c.desk, id: id}
		p.choose(func(choices *Choices) { choices.ClickThrough = false })
		c.audit()
		for limit := c.now + 5*time.Minute; p.Orders().Sleep && p.Status().State != graph.Sleeping; c.pass(200 * ms) {
			if c.now > limit {
				c.t.Fatalf("never slept: %+v", p.Status())
			}
		}
		for limit := c.now + 5*time.Minute; c.promisesOf(p.Companion).act != nil || c.promisesOf(p.Companion).place != nil; c.pass(200 * ms) {
			if c.now > limit {
				c.t.Fatalf("an order still waits: %+v", p.Status())
			}
		}
		delete(c.promised, p.Companion)
		p.answersAClickAndADrag()
	}
	for limit := c.now + 75*time.Second; c.Report().Ball != nil; c.pass(time.Second) {
		if c.now > limit {
			c.t.Fatalf("the ball stays, at %+v", c.Report().Ball)
		}
	}
}

func TestItAlwaysRecovers(t *testing.T) {
	// Seeded, unless the command line asks for other runs.
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "200", "rapid.nofailfile": "true"} {
		if !given[name] {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	names := slices.Sorted(maps.Keys(operations))
	steps := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) step {
		// Rapid favours small numbers, so these are spread by a multiplication.
		spread := func(label string, n uint64) int {
			return int(rapid.Uint64().Draw(t, label) * 0x9e3779b97f4a7c15 >> 20 % n)
		}
		return step{
			op: names[spread("op", uint64(len(names)))], pet: spread("pet", 5), at: image.Pt(spread("x", 4700)-1300, spread("y", 2600)-900),
			n: spread("n", 40_000), bits: uint16(spread("bits", 1<<16)),
		}
	}), 0, 40)
	rapid.Check(t, func(t *rapid.T) {
		odd, acrobat := oddSpecies(t), withRandomRoutines(t)
		twin := *acrobat // whose random routines meet the first one's
		twin.ID = "twin"
		c := newChaos(t, rapid.Uint64().Draw(t, "seed"), odd, acrobat, &twin)
		for range 8 {
			for _, s := range steps.Draw(t, "steps") {
				c.take(s)
			}
		}
		c.recovers()
	})
}

// Each regression is a few steps, and what Mochi's status must be when all has come to rest.
func TestRegressions(t *testing.T) {
	there, wait := image.Pt(800, 500), step{op: "while", n: 20_000}
	for name, test := range map[string]struct {
		steps []step
		state graph.State
		at    image.Point
	}{
		"a move and a sleep wait for the menu together": {[]step{{op: "menu"}, {op: "move", at: there}, {op: "sleep"}, {op: "close"}, wait}, graph.Sleeping, there},
		"and in the other order":                        {[]step{{op: "menu"}, {op: "sleep"}, {op: "move", at: there}, {op: "close"}, wait}, graph.Sleeping, there},
		"a move does not wake":                          {[]step{{op: "sleep"}, wait, {op: "move", at: there}, wait}, graph.Sleeping, there},
		"an emote does not replace a move":              {[]step{{op: "menu"}, {op: "move", at: there}, {op: "emote"}, {op: "close"}, {op: "while", n: 3900}}, graph.Idle, there},
		"a move replaces a journey":                     {[]step{{op: "go", n: 1}, {op: "moment", n: 600}, {op: "move", at: there}, {op: "sleep"}, wait}, graph.Sleeping, there},
	} {
		t.Run(name, func(t *testing.T) {
			c := newChaos(t, 1)
			for _, s := range test.steps {
				c.take(s)
			}
			if s := c.Companion(mochi.ID).Status(); s.State != test.state || image.Pt(s.X, s.Y) != test.at {
				t.Fatalf("%+v, want %s at %v", s, test.state, test.at)
			}
			c.recovers()
		})
	}
}

func TestAWalkBeneathANarrowerOutputStaysOnScreen(t *testing.T) {
	c := newChaos(t, 1)
	for range 6 {
		for _, s := range []step{{op: "move", at: image.Pt(1500, 72)}, {op: "while", n: 2000}, {op: "walk"}, {op: "while", n: 20_000}} {
			c.take(s)
		}
	}
}
