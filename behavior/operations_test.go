package behavior_test

import (
	"image"
	"maps"
	"slices"
	"time"

	. "mochi/behavior"
	"mochi/behavior/mind"
	"mochi/behavior/place"
	"mochi/behavior/prop"
	"mochi/behavior/routine/routinetest"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

var monitors = []terrain.Output{
	screen,
	beside,
	{Name: "left", Bounds: image.Rect(-1100, -300, -20, 1620), Scale: 1.5},
	{Name: "above", Bounds: image.Rect(300, -800, 1580, 0), Scale: 2},
}

// step is one operation with its arguments, of which it uses those that it needs.
// The property test draws steps, and a regression spells them out.
type step struct {
	op   string
	pet  int // among those who are out
	at   image.Point
	n    int // a choice, a size or a time in ms
	bits uint16
}

func (s step) bit(i int) bool { return s.bits>>i&1 == 1 }

func (s step) seldom(i int) bool { return s.bit(i) && s.bit(i+1) }

func pick[T any](s step, from []T) T { return from[s.n%len(from)] }

// operation is something that can happen to a desk.
type operation struct {
	do func(*chaos, *pet, step)
	// spares are the kinds of order that it must leave standing, unless it carries them out.
	spares Orders
	// private says that it spares all the orders of the others.
	private bool
}

var (
	sparesAll = Orders{Act: true, Place: true, Sleep: true}
	anAct     = Orders{Place: true, Sleep: true}
	aPlace    = Orders{Act: true, Sleep: true}
)

func waitUpTo(limit time.Duration) operation {
	return operation{do: func(c *chaos, _ *pet, s step) { c.pass(time.Duration(s.n) * ms % limit) }, spares: sparesAll}
}

func request(spares Orders, command func(step) Command) operation {
	return operation{do: func(c *chaos, p *pet, s step) {
		c.smoothly(func() {
			if err := p.Execute(command(s)); err == nil { // a refusal is an answer too
				c.note(p, command(s))
			}
		})
	}, spares: spares, private: true}
}

func doing(act string, spares Orders) operation {
	return request(spares, func(step) Command { return Command{Verb: Do, Name: act} })
}

func (c *chaos) setLayout(layout terrain.Layout) {
	c.desktops++
	c.smoothly(func() { c.SetLayout(layout) })
}

// clickOn is a whole click, on one who can be clicked, with nothing else going on.
func (c *chaos) clickOn(p *pet, _ step) {
	c.Leave()
	c.MenuClosed()
	c.pass(clickWait)
	if c.Companion(p.id) != nil && !p.Choices().ClickThrough && !c.Report().Hidden && len(c.outputs) > 0 {
		p.clickAndExpectAnAnswer()
	}
}

func (c *chaos) invite(p *pet, s step) {
	act := pick(s, slices.Sorted(maps.Keys(actsForTwo)))
	c.smoothly(func() { _ = p.Execute(Command{Verb: Play, Name: act}) }) // a refusal is an answer too
}

// gather brings all home and begins an act for two, which the steps that follow then meet at any stage.
func (c *chaos) gather(p *pet, s step) {
	c.Leave()
	for _, id := range c.Out() {
		_ = c.Companion(id).Execute(Command{Verb: Do, Name: ActWake})
		_ = c.Companion(id).Execute(Command{Verb: Do, Name: ActReset})
	}
	c.pass(5 * time.Second)
	if c.Companion(p.id) != nil {
		c.invite(p, s)
		c.pass(time.Duration(s.bits) * ms % (9 * time.Second))
	}
}

var operations = map[string]operation{
	"instant": waitUpTo(60 * ms),
	"moment":  waitUpTo(700 * ms),
	"while":   waitUpTo(40 * time.Second),
	"suspend": {do: func(c *chaos, _ *pet, _ step) {
		c.pass(c.clickAt - c.now)
		c.now += 2 * time.Hour
		c.Advance(c.now)
	}, spares: sparesAll},

	"ball": {do: func(c *chaos, _ *pet, s step) { _ = c.SetBall(!s.seldom(0)) }, spares: sparesAll},
	"fetch": {do: func(c *chaos, _ *pet, s step) {
		if c.SetBall(true) == nil {
			c.throwBall(s.at, image.Pt(s.n%70-35, int(s.bits%40)-20))
		}
	}},
	"catch": {do: func(c *chaos, _ *pet, s step) { c.Press(prop.BallID, s.at, s.bit(0)) }},
	"mark": {do: func(c *chaos, p *pet, _ step) {
		c.Press(p.id+"/mark", p.belly(), false)
		c.Release()
		c.clickAt = c.now + clickWait
	}},

	"press":   {do: func(c *chaos, p *pet, s step) { c.Press(p.id, p.belly(), s.bit(0)) }},
	"grab":    {do: func(c *chaos, p *pet, s step) { c.Press(p.id, p.belly(), false); c.Motion("", s.at) }},
	"tap":     {do: func(c *chaos, p *pet, _ step) { p.tap(); c.clickAt = c.now + clickWait }},
	"click":   {do: (*chaos).clickOn},
	"throw":   {do: func(_ *chaos, p *pet, s step) { p.throw(s.at, image.Pt(s.n%70-35, int(s.bits%40)-20)) }},
	"pester":  {do: func(_ *chaos, p *pet, _ step) { p.poke(7, 0) }},
	"shake":   {do: func(c *chaos, p *pet, _ step) { c.Press(p.id, p.belly(), false); p.wave(4, 60, 100*ms); c.Release() }},
	"rub":     {do: func(_ *chaos, p *pet, _ step) { p.rub(3) }, spares: sparesAll},
	"scroll":  {do: func(c *chaos, p *pet, _ step) { c.Scroll(p.id, 1) }, spares: sparesAll},
	"motion":  {do: func(c *chaos, _ *pet, s step) { c.Motion("", s.at) }},
	"cursor":  {do: func(c *chaos, p *pet, _ step) { c.Cursor(p.belly().Add(image.Pt(90, 0))) }, spares: sparesAll},
	"release": {do: func(c *chaos, _ *pet, _ step) { c.Release(); c.clickAt = c.now + clickWait }},
	"leave":   {do: func(c *chaos, _ *pet, _ step) { c.Leave() }, spares: sparesAll},
	"menu":    {do: func(c *chaos, p *pet, _ step) { c.MenuOpened(p.id) }, spares: sparesAll},
	"close":   {do: func(c *chaos, _ *pet, _ step) { c.MenuClosed() }, spares: sparesAll},

	"away": {do: func(c *chaos, _ *pet, s step) { c.SetAway(s.bit(0)) }, spares: sparesAll},
	"activity": {do: func(c *chaos, _ *pet, s step) {
		c.SetActivity(pick(s, []mind.Activity{mind.Active, mind.Paused, mind.MaybeActive}))
	}, spares: sparesAll},
	"music":  {do: func(c *chaos, _ *pet, s step) { c.SetMusic(s.bit(0)) }, spares: sparesAll},
	"hide":   {do: func(c *chaos, _ *pet, s step) { c.SetHidden(s.seldom(0)) }, spares: sparesAll},
	"unseen": {do: func(c *chaos, _ *pet, s step) { c.SetUnseen(screen.Name, s.bit(0)) }, spares: sparesAll},
	"switch": {do: func(c *chaos, _ *pet, _ step) { c.WorkspaceSwitched(screen.Name) }, spares: sparesAll},
	"work": {do: func(c *chaos, _ *pet, s step) {
		c.tell(work.News{Key: []string{"a", "b"}[s.bits&1], Status: pick(s, work.Statuses())})
	}, spares: sparesAll},

	"walk":     doing(ActWalk, anAct),
	"emote":    doing(ActEmote, anAct),
	"computer": doing(ActComputer, anAct),
	"sleep":    doing(ActSleep, Orders{Act: true, Sleep: true}), // it ends a journey that is under way
	"wake":     doing(ActWake, Orders{Act: true, Place: true}),
	"reset":    doing(ActReset, aPlace),
	"move":     request(aPlace, func(s step) Command { return Command{Verb: MoveTo, X: s.at.X, Y: s.at.Y} }),
	"go":       request(aPlace, func(s step) Command { return Command{Verb: Go, Name: pick(s, Goals())} }),
	"trigger":  request(Orders{Place: true}, func(s step) Command { return Command{Verb: Fire, Name: string(pick(s, Triggers()))} }),
	"play": request(anAct, func(s step) Command {
		return Command{Verb: Play, Name: pick(s, []string{ClipIdle, ClipGoodbye, ClipHeld, ClipPuff, ClipStroke, sureRoutine})}
	}),

	"routine": request(Orders{Sleep: true}, func(s step) Command { // one for a wall sends it there
		return Command{Verb: Play, Name: routinetest.Name(s.n % routinetest.Count)}
	}),

	"tea":    request(Orders{Sleep: true}, func(step) Command { return Command{Verb: Play, Name: "tea"} }),
	"invite": {do: func(c *chaos, p *pet, s step) { c.invite(p, s) }, spares: anAct, private: true},
	"gather": {do: (*chaos).gather},
	"scene":  {do: func(c *chaos, p *pet, _ step) { c.smoothly(p.BringScene) }, spares: sparesAll},

	"dismiss": {do: func(_ *chaos, p *pet, _ step) { p.Dismiss() }, private: true},
	"summon": {do: func(c *chaos, _ *pet, s step) {
		kind := pick(s, c.species)
		c.Summon(kind.ID, kind, Choices{Size: DefaultSize, Gravity: kind.Gravity}, atRank(1+int(s.bits%5)))
	}},
	"choose": {do: func(_ *chaos, p *pet, s step) {
		choices := Choices{
			Size: MinSize + s.n%(MaxSize-MinSize+1), Gravity: s.bit(0), StayPut: s.bit(1), ClickThrough: s.seldom(2),
			Follow: s.bit(4), Home: place.Home{Name: pick(s, place.HomeNames()), At: 0.3, HasAt: s.bit(5)},
		}
		if s.seldom(6) {
			choices.Output = beside.Name
		}
		p.Configure(choices)
	}, spares: aPlace, private: true},
	"settings": {do: func(c *chaos, _ *pet, s step) {
		ambient := pick(s, []mind.Ambient{mind.AmbientOff, mind.Calm, mind.Lively})
		c.Configure(mind.Settings{Ambient: ambient, Bond: s.bit(0), ReducedMotion: s.seldom(1), HideOnFullscreen: s.bit(3), Manners: !s.seldom(4), Marks: true})
	}, spares: sparesAll},

	"outputs": {do: func(c *chaos, _ *pet, s step) {
		c.outputs = nil
		for i, monitor := range monitors {
			if !s.bit(i) {
				c.outputs = append(c.outputs, monitor)
			}
		}
		c.SetOutputs(c.outputs)
	}, spares: aPlace},
	"windows": {do: func(c *chaos, _ *pet, s step) {
		layout := terrain.Layout{Hidden: []uint64{1, 2}, FocusedOutput: pick(s, monitors).Name}
		for i := range 3 {
			if corner := s.at.Add(image.Pt(s.n%700, s.n%300).Mul(i)); s.bit(i) {
				frame := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1500, 500))}
				layout.Windows = append(layout.Windows, terrain.Window{ID: uint64(i + 1), Frame: frame, Focused: s.n%4 == i, Floating: true})
			}
		}
		if s.bit(3) {
			layout.WorkAreas = map[string]image.Rectangle{screen.Name: image.Rect(0, 30, 1920, 1040)}
		}
		if s.seldom(4) {
			layout.Fullscreen = []string{screen.Name}
		}
		c.setLayout(layout)
	}, spares: sparesAll},
	"tiles": {do: func(c *chaos, _ *pet, s step) {
		layout := tiles(uint64(s.n % 5))
		layout.Windows = slices.DeleteFunc(layout.Windows, func(w terrain.Window) bool { return s.seldom(2 * int(w.ID)) })
		c.setLayout(layout)
	}, spares: sparesAll},
}
