package behavior_test

import (
	"cmp"
	"fmt"
	"image"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/place"
	. "mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

const (
	second = time.Second
	// friendID is the other companion of a script for two.
	friendID = "friend"
)

// script is a short story for one companion, on a desk of its own. One other
// random number changes all that follows it, so there are many, and each is short.
type script struct {
	name     string
	settings mind.Settings
	seed     uint64
	desktop  desktop
	play     func(*desk, *pet)
}

type desktop struct {
	layout  terrain.Layout
	outputs []terrain.Output
}

var (
	// unprompted does only what it is asked, with manners.
	unprompted = mind.Settings{Ambient: mind.AmbientOff, HideOnFullscreen: true, Manners: true}

	noIPC      = desktop{}
	tiled      = desktop{layout: tiles(topLeft)}
	maximised  = desktop{layout: underABar(terrain.Window{ID: 1, Frame: image.Rect(0, 30, 1920, 1080), Focused: true})}
	floating   = desktop{layout: floaters(image.Point{})}
	twoOutputs = desktop{layout: floaters(image.Point{}), outputs: []terrain.Output{screen, beside}}
)

func underABar(all ...terrain.Window) terrain.Layout {
	layout := tiles(0)
	layout.Windows = all
	return layout
}

// floaters gives two floating windows, of which the focused one has been dragged so far.
func floaters(dragged image.Point) terrain.Layout {
	return underABar(
		terrain.Window{ID: 1, Frame: image.Rect(300, 500, 900, 900).Add(dragged), Floating: true, Focused: true},
		terrain.Window{ID: 2, Frame: image.Rect(1000, 300, 1600, 860), Floating: true})
}

// order gives a command, notes it with any refusal, and lets time pass.
func (p *pet) order(command Command, then time.Duration) {
	r := p.desk.recorder
	r.look()
	r.write("> %s %s", command.Verb, cmp.Or(command.Name, fmt.Sprint(command.X, ",", command.Y)))
	if err := p.Execute(command); err != nil {
		r.write("refused: %v", err)
	}
	p.desk.pass(then)
}

func (p *pet) orderAct(act string, then time.Duration) { p.order(Command{Verb: Do, Name: act}, then) }

func (p *pet) orderGoal(goal string, then time.Duration) {
	p.order(Command{Verb: Go, Name: goal}, then)
}

func (p *pet) orderMove(x, y int) { p.order(Command{Verb: MoveTo, X: x, Y: y}, 3*second) }

// step notes what the user does, does it, and lets time pass.
func (d *desk) step(what string, do func(), then time.Duration) {
	d.recorder.look()
	d.recorder.write("> %s", what)
	do()
	d.pass(then)
}

func (d *desk) show(what string, layout terrain.Layout, then time.Duration) {
	d.step(what, func() { d.SetLayout(layout) }, then)
}

func (d *desk) announce(status work.Status) {
	d.step("work "+string(status), func() { d.tell(work.News{Key: "build", Status: status}) }, 8*second)
}

func (d *desk) befriend(kind *Species) *pet {
	d.Summon(friendID, kind, Choices{Size: DefaultSize, Gravity: kind.Gravity}, Memory{})
	return &pet{Companion: d.Companion(friendID), desk: d, id: friendID}
}

func asked(name string, on desktop, play func(*desk, *pet)) script {
	return script{name: name, settings: unprompted, seed: 1, desktop: on, play: play}
}

func handScripts() []script {
	thrown := func(name string, on desktop, from, step image.Point) script {
		return asked("thrown "+name, on, func(d *desk, p *pet) {
			p.choose(func(c *Choices) { c.Gravity = true })
			d.step("throw", func() { p.throw(from, step) }, 12*second)
		})
	}
	dropped := func(name string, on desktop, x, y int) script {
		return asked("dropped "+name, on, func(d *desk, p *pet) { d.step("drop", func() { p.dropAt(x, y) }, 8*second) })
	}
	return []script{
		asked("clicks", noIPC, func(d *desk, p *pet) {
			d.step("click", p.click, 4*second)
			d.step("double-click", p.doubleClick, 300*ms)
			d.step("click", p.click, 6*second)
		}),
		asked("a stroke and the wheel", noIPC, func(d *desk, p *pet) {
			d.step("stroke", func() { p.rub(4) }, 4*second)
			d.step("scroll", func() { d.Scroll(p.id, 1) }, 4*second)
			d.step("leave", d.Leave, 2*second)
		}),
		asked("a click and a drag in a walk", noIPC, func(d *desk, p *pet) {
			p.orderGoal(GoLeft, 2*second)
			d.step("click", p.click, 4*second)
			d.step("drop", func() { p.dropAt(900, 1080) }, 5*second)
		}),
		asked("a sleeper is clicked and carried", noIPC, func(d *desk, p *pet) {
			p.orderAct(ActSleep, 6*second)
			d.step("click", p.click, 5*second)
			p.orderAct(ActSleep, 6*second)
			d.step("drop", func() { p.dropAt(700, 1000) }, 5*second)
		}),
		asked("caught in a fall", noIPC, func(d *desk, p *pet) {
			p.choose(func(c *Choices) { c.Gravity = true })
			d.step("throw", func() { p.throw(image.Pt(900, 700), image.Pt(2, -12)) }, 300*ms)
			d.step("press", func() { d.Press(p.id, p.belly(), false) }, second)
			d.step("release", d.Release, 8*second)
		}),
		asked("the menu holds up orders", noIPC, func(d *desk, p *pet) {
			p.orderAct(ActWalk, second)
			d.step("menu", func() { d.MenuOpened(p.id) }, second)
			p.orderMove(800, 1080)
			p.orderAct(ActEmote, second)
			d.step("close", d.MenuClosed, 8*second)
		}),
		dropped("in mid-air", noIPC, 900, 500),
		dropped("on a window", floating, 1300, 290),
		dropped("at a wall", floating, 10, 600),
		dropped("at the ceiling", noIPC, 900, 60),
		dropped("in the bar", tiled, 900, 30),
		dropped("on the other output", twoOutputs, 2500, 700),
		thrown("along", noIPC, image.Pt(300, 800), image.Pt(9, -5)),
		thrown("at a wall", noIPC, image.Pt(1500, 700), image.Pt(25, -8)),
		thrown("at the ceiling", tiled, image.Pt(600, 700), image.Pt(3, -35)),
		thrown("onto a window", floating, image.Pt(900, 250), image.Pt(6, -2)),
		thrown("at the other output", twoOutputs, image.Pt(1600, 500), image.Pt(20, -6)),
	}
}

func commandScripts() []script {
	all := []script{
		asked("acts", noIPC, func(_ *desk, p *pet) {
			for _, act := range []string{ActEmote, ActComputer, ActWalk, ActSleep, ActWake, ActReset} {
				p.orderAct(act, 8*second)
			}
		}),
		asked("orders in a hurry", floating, func(_ *desk, p *pet) {
			p.orderAct(ActComputer, second)
			p.orderAct(ActWalk, second)
			p.orderGoal(GoRight, second)
			p.orderAct(ActEmote, second)
			p.orderAct(ActSleep, 15*second)
			p.orderMove(1300, 300)
		}),
		asked("triggers", noIPC, func(_ *desk, p *pet) {
			for _, trigger := range Triggers() {
				p.order(Command{Verb: Fire, Name: string(trigger)}, 6*second)
			}
		}),
		asked("round the screen", tiled, func(_ *desk, p *pet) {
			for _, goal := range []string{GoRight, GoCeiling, GoBar, GoFloor, GoHome} {
				p.orderGoal(goal, 40*second)
			}
		}),
		asked("acts on a wall", floating, func(d *desk, p *pet) {
			p.orderGoal(GoRight, 20*second)
			d.step("click", p.click, 4*second)
			p.orderAct(ActSleep, 6*second)
			p.orderAct(ActWake, 4*second)
			p.orderAct(ActEmote, 10*second)
		}),
		asked("from a window to the left wall", floating, func(_ *desk, p *pet) {
			p.orderMove(1300, 300)
			p.orderGoal(GoLeft, time.Minute)
		}),
		asked("home from the other output", twoOutputs, func(d *desk, p *pet) {
			p.orderMove(2300, 720)
			p.orderAct(ActReset, 10*second)
			d.step("keep to DP-2", func() { p.choose(func(c *Choices) { c.Output = beside.Name }) }, 10*second)
		}),
		asked("size, gravity and goodbye", noIPC, func(d *desk, p *pet) {
			d.step("no gravity", func() { p.choose(func(c *Choices) { c.Gravity = false }) }, second)
			p.orderMove(1900, 400)
			d.step("grow", func() { p.choose(func(c *Choices) { c.Size = 256 }) }, 2*second)
			d.step("gravity", func() { p.choose(func(c *Choices) { c.Gravity = true }) }, 6*second)
			d.step("dismiss", p.Dismiss, 3*second)
		}),
	}
	for _, spot := range place.HomeNames() {
		all = append(all, asked("at home "+string(spot), tiled, func(d *desk, p *pet) {
			d.step("home", func() { p.choose(func(c *Choices) { c.Home = place.Home{Name: spot} }) }, 4*second)
			d.step("click", p.click, 5*second)
		}))
	}
	return all
}

func desktopScripts() []script {
	works := func(d *desk, p *pet) {
		d.announce(work.Busy)
		d.announce(work.Waiting)
		d.step("click", p.click, 5*second)
		d.announce(work.Done)
		d.announce(work.Busy)
		d.announce(work.Failed)
	}
	return []script{
		asked("work on tiles", tiled, works),
		asked("work over a maximised window", maximised, works),
		asked("the focus comes and goes", tiled, func(d *desk, p *pet) {
			d.SetActivity(mind.Active)
			d.show("focus its tile", tiles(bottomRight), 5*second)
			d.step("pause", func() { d.SetActivity(mind.Paused) }, 20*second)
			d.step("type", func() { d.SetActivity(mind.Active) }, 5*second)
			d.step("click", p.click, 8*second)
			d.show("focus another", tiles(topRight), 10*second)
		}),
		asked("its window moves, hides and closes", floating, func(d *desk, p *pet) {
			p.orderMove(600, 500)
			d.show("drag it", floaters(image.Pt(-100, 80)), 3*second)
			hidden := underABar()
			hidden.Hidden = []uint64{1, 2}
			d.show("another workspace", hidden, 0)
			d.step("switched", func() { d.WorkspaceSwitched(screen.Name) }, 6*second)
			d.show("back", floaters(image.Point{}), 20*second)
			d.show("close all", underABar(), 8*second)
		}),
		asked("its output goes and returns", twoOutputs, func(d *desk, p *pet) {
			p.orderMove(2500, 720)
			p.orderAct(ActWalk, second)
			d.step("unplug", func() { d.SetOutputs([]terrain.Output{screen}) }, 5*second)
			d.step("plug in", func() { d.SetOutputs(twoOutputs.outputs) }, 5*second)
		}),
		asked("it follows the focus", twoOutputs, func(d *desk, p *pet) {
			p.choose(func(c *Choices) { c.Follow = true })
			layout := floaters(image.Point{})
			layout.FocusedOutput = beside.Name
			d.show("focus DP-2", layout, 30*second)
		}),
		asked("hidden, and under a fullscreen window", tiled, func(d *desk, p *pet) {
			p.orderAct(ActWalk, second)
			d.step("hide", func() { d.SetHidden(true) }, 10*second)
			d.step("show", func() { d.SetHidden(false) }, 5*second)
			layout := tiles(topLeft)
			layout.Fullscreen = []string{screen.Name}
			d.show("fullscreen", layout, 10*second)
			d.show("tiles", tiles(topLeft), 5*second)
		}),
		asked("away for long", tiled, func(d *desk, _ *pet) {
			d.step("away", func() { d.SetAway(true) }, time.Hour)
			d.step("back", func() { d.SetAway(false) }, 10*second)
		}),
		asked("two meet", noIPC, func(d *desk, p *pet) {
			friend := d.befriend(ember)
			friend.orderMove(600, 1080)
			p.orderMove(760, 1080)
			d.pass(8 * second)
			d.step("drop the friend on it", func() { friend.dropAt(760, 900) }, 10*second)
			d.step("dismiss the friend", friend.Dismiss, 3*second)
		}),
	}
}

// dayScripts leave it to itself, while the user types and pauses.
func dayScripts() (all []script) {
	day := func(name string, ambient mind.Ambient, on desktop, minutes int, begin func(*desk)) {
		settings, seed := unprompted, uint64(len(all)+1)
		settings.Ambient = ambient
		all = append(all, script{fmt.Sprintf("%s, %s, seed %d", ambient, name, seed), settings, seed, on, func(d *desk, _ *pet) {
			begin(d)
			for minute := range minutes {
				d.SetActivity([]mind.Activity{mind.Active, mind.Active, mind.Paused, mind.Paused}[minute%4])
				d.pass(time.Minute)
			}
		}})
	}
	alone := func(*desk) {}
	for _, ambient := range []mind.Ambient{mind.Calm, mind.Lively, mind.Lively} {
		minutes := map[mind.Ambient]int{mind.Calm: 8, mind.Lively: 4}[ambient]
		day("tiles", ambient, tiled, minutes, alone)
		day("its tile has the focus", ambient, desktop{layout: tiles(bottomRight)}, minutes, alone)
		day("maximised", ambient, maximised, minutes, alone)
		day("floating", ambient, floating, minutes, alone)
		day("two outputs", ambient, twoOutputs, minutes, alone)
		day("no IPC, music at night", ambient, noIPC, minutes, func(d *desk) {
			d.hour = 1
			d.SetMusic(true)
		})
		day("with a friend", ambient, floating, minutes/2, func(d *desk) { d.befriend(mochi) })
	}
	return all
}

// routineScripts ask for each routine by name, from a place where it can begin.
func routineScripts(kind *Species) (all []script) {
	starts := map[string]image.Point{
		"JumpToWall": {1700, 1080}, "JumpToWindowBottom": {600, 1080}, "JumpToWindowSide": {150, 1080},
		"ClimbWindow": {150, 1080}, "JumpFromWindow": {600, 500}, "Fall": {950, 200}, "Thrown": {950, 200},
	}
	after := map[string]string{"ClimbWindow": "JumpToWindowSide", "FallFromWall": "HoldOntoWall", "FallFromCeiling": "HoldOntoCeiling"}
	for i, r := range kind.Routines.Routines {
		from := cmp.Or(starts[r.Name], image.Pt(1500, 1080))
		all = append(all, script{r.Name, mind.Settings{Ambient: mind.AmbientOff}, uint64(i), floating, func(d *desk, p *pet) {
			p.choose(func(c *Choices) { c.Gravity, c.Multiply = r.Name != "Fall" && r.Name != "Thrown", 1 })
			d.Cursor(image.Pt(500, 1000))
			p.orderMove(from.X, from.Y)
			if first := after[r.Name]; first != "" {
				p.orderRoutine(first)
			}
			d.recorder.restart()
			p.orderRoutine(r.Name)
			for _, memory := range d.births {
				d.Summon(friendID, kind, p.Choices(), memory)
			}
			d.pass(5 * second)
		}})
	}
	return all
}

// orderRoutine asks for a routine, and waits until it has ended.
func (p *pet) orderRoutine(name string) {
	d := p.desk
	p.order(Command{Verb: Play, Name: name}, second)
	for limit := d.now + 3*time.Minute; d.now < limit && (p.Status().Routine != "" || p.Status().State != graph.Idle); {
		d.pass(second)
	}
}
