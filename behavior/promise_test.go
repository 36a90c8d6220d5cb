package behavior_test

import (
	"image"
	"slices"
	"strings"
	"time"

	. "mochi/behavior"
	"mochi/behavior/graph"
	"mochi/behavior/place"
	"mochi/behavior/terrain"
)

// clickWait is how long after its release a click counts, unless a second one follows.
const clickWait = 250 * ms

// promise is an order that a companion has accepted. It must stand on the agenda
// until the moment at which it is seen to be kept, or until something withdraws it.
type promise struct {
	what string
	// kept is asked at that moment, with what scripts heard of the companion in it.
	kept func(heard []Status) bool
}

// promises are those of one companion, by the kinds of Orders.
type promises struct {
	act, place *promise
	sleep      bool
}

// withdraw forgets the promises that are not spared.
func (p *promises) withdraw(spared Orders) {
	if !spared.Act {
		p.act = nil
	}
	if !spared.Place {
		p.place = nil
	}
	p.sleep = p.sleep && spared.Sleep
}

func (c *chaos) promisesOf(companion *Companion) *promises {
	if c.promised[companion] == nil {
		c.promised[companion] = &promises{}
	}
	return c.promised[companion]
}

// audit fails if an order has left an agenda without being kept. It runs after every event and every deadline.
func (c *chaos) audit() {
	c.t.Helper()
	news := c.changes[min(c.audited, len(c.changes)):]
	c.audited = len(c.changes)
	for companion, owed := range c.promised {
		if c.Companion(companion.ID()) != companion {
			delete(c.promised, companion)
			continue
		}
		var heard []Status
		for _, s := range news {
			if s.ID == companion.ID() {
				heard = append(heard, s)
			}
		}
		if c.now == c.clickAt {
			owed.withdraw(Orders{Place: true})
		}
		if hears(graph.Pickup)(heard) { // the hand ends all that it was asked to do
			owed.withdraw(Orders{})
		}
		has := companion.Orders()
		for _, due := range []struct {
			*promise
			stands bool
		}{{owed.act, has.Act}, {owed.place, has.Place}} {
			if due.promise != nil && !due.stands && !due.kept(heard) {
				c.t.Fatalf("%q is lost: %+v, after %+v", due.what, companion.Status(), heard)
			}
		}
		if owed.sleep && !has.Sleep && !wakesForThePointer(companion, heard) {
			c.t.Fatalf("the user's Sleep is lost: %+v, after %+v", companion.Status(), heard)
		}
		owed.withdraw(has)
	}
}

// wakesForThePointer reports the one way out of the user's Sleep that only takes time: an odd pack's move for a sleeper.
func wakesForThePointer(companion *Companion, heard []Status) bool {
	return companion.ID() == oddID && hears(graph.Waking)(heard)
}

func hears(states ...graph.State) func([]Status) bool {
	return func(heard []Status) bool {
		return slices.ContainsFunc(heard, func(s Status) bool { return s.Routine == "" && slices.Contains(states, s.State) })
	}
}

// hearsAnAnswer looks for what a click, an emote or a trigger can begin. A fall, a landing or a routine is no answer.
func (p *pet) hearsAnAnswer(heard []Status) bool {
	if p.id == oddID { // its moves do anything
		return hears(graph.Reacting, graph.Jumping, graph.Waking, graph.Walking, graph.Typing, graph.FallingAsleep, graph.PutDown)(heard)
	}
	return hears(graph.Reacting, graph.Jumping, graph.Waking)(heard)
}

// note keeps track of a command that has been accepted.
func (c *chaos) note(p *pet, command Command) {
	owed := c.promisesOf(p.Companion)
	what := string(command.Verb) + " " + command.Name
	act := func(kept func([]Status) bool) { owed.act = &promise{what, kept} }
	place := func(kept func([]Status) bool) { owed.place = &promise{what, kept} }
	// One that has had to wait may have no room where it then is.
	refused := func() bool { return p.Execute(command) != nil }
	switch {
	case command.Verb == MoveTo:
		place(func(heard []Status) bool { return c.wasPutAt(p, image.Pt(command.X, command.Y), heard) })
	case command.Verb == Go:
		desktops, home := c.desktops, p.Memory().Home
		// Only a bar or a window can go while the outputs stay.
		place(func(heard []Status) bool {
			return p.hasReached(command.Name, home, heard) || c.desktops != desktops && (command.Name == GoBar || command.Name == GoHome)
		})
	case command.Verb == Play && command.Name == sureRoutine:
		// One that has had to wait does not run if nobody sees it any more.
		act(func([]Status) bool { return p.Status().Routine == sureRoutine || p.Status().Paused || refused() })
	case command.Verb == Play && command.Name == "tea":
		// A scene needs a floor, and another order for a place may have taken it from there.
		act(func([]Status) bool {
			s := p.Status()
			return s.Routine == command.Name || s.Paused || s.On != "floor" && !s.Perched
		})
	case command.Verb == Play && strings.HasPrefix(command.Name, "Routine"): // a random one may come to nothing
	case command.Verb == Play:
		act(func(heard []Status) bool {
			return slices.ContainsFunc(heard, func(s Status) bool { return s.State == graph.Reacting && s.Clip == command.Name })
		})
	case command.Verb == Fire && p.id == oddID: // its move may be a walk whose stride fits nowhere
	case command.Verb == Fire:
		act(func(heard []Status) bool {
			return p.hearsAnAnswer(heard) || hears(graph.Walking, graph.Typing, graph.FallingAsleep, graph.PutDown)(heard)
		})
	case command.Name == ActEmote:
		act(p.hearsAnAnswer)
	case command.Name == ActComputer:
		act(hears(graph.Typing))
	case command.Name == ActWalk:
		act(func(heard []Status) bool { return hears(graph.Walking)(heard) || refused() })
	case command.Name == ActSleep:
		owed.sleep = true
	case command.Name == ActReset:
		place(func([]Status) bool { return p.Memory().Place == nil && p.Status().On != "air" })
	}
}

// wasPutAt checks where a move ends. Gravity may take it lower, and a place off the screen is any place.
func (c *chaos) wasPutAt(p *pet, target image.Point, heard []Status) bool {
	const ledgeMargin = 12
	s := p.Status()
	if !hears(graph.PutDown, graph.Falling)(heard) && !slices.Contains([]graph.State{graph.PutDown, graph.Falling, graph.FallingAsleep, graph.Sleeping, graph.Waking}, s.State) {
		return false
	}
	off, canvas := p.feet().Sub(target), p.Canvas().Add(target.Sub(p.feet()))
	// With a margin, since it may be larger at another output's scale.
	if p.Choices().Output != "" || !slices.ContainsFunc(c.outputs, func(o terrain.Output) bool { return canvas.Inset(-max(canvas.Dx(), canvas.Dy()) / 2).In(o.Bounds) }) {
		return true
	}
	return off == image.Point{} || s.Gravity && max(off.X, -off.X) <= ledgeMargin
}

// hasReached checks where a journey ends, and that this is now its place.
func (p *pet) hasReached(goal string, home *place.Place, heard []Status) bool {
	place := p.Memory().Place
	if goal == GoHome {
		return place == nil || home != nil && *place == *home
	}
	on, hold := goal, map[string]terrain.Hold{GoFloor: terrain.HoldFloor, GoLeft: terrain.HoldLeft, GoRight: terrain.HoldRight, GoCeiling: terrain.HoldCeiling, GoBar: terrain.HoldBar}[goal]
	if goal == GoLeft || goal == GoRight {
		on = "wall"
	}
	// Its next act may have taken it off that edge in the same instant.
	return place != nil && place.Hold == hold && (p.Status().On == on || slices.ContainsFunc(heard, func(s Status) bool { return s.On == on }))
}

// clickAndExpectAnAnswer clicks on a companion, whatever it is doing. In the air, the press must catch it.
func (p *pet) clickAndExpectAnAnswer() {
	d := p.desk
	d.t.Helper()
	falls := p.Status().State == graph.Falling
	d.Press(p.id, p.belly(), false)
	if caught := p.Status().State == graph.Pickup; caught || falls {
		if !caught {
			d.t.Fatalf("a press did not catch it: %+v", p.Status())
		}
		d.Release()
		return
	}
	d.pass(40 * ms)
	d.Release()
	d.pass(clickWait - 1)
	// The answer begins now, or stands as an order until the companion is back on its feet.
	for limit := d.now + time.Minute; d.now < limit; {
		before := len(d.changes)
		d.pass(d.next(limit) - d.now)
		heard := slices.DeleteFunc(slices.Clone(d.changes[before:]), func(s Status) bool { return s.ID != p.id })
		if p.Orders().Act && !hears(graph.Waking)(heard) {
			if state := p.Status().State; state == graph.Idle || state == graph.Working || state == graph.Waiting || state == graph.Sleeping {
				d.t.Fatalf("at rest, it puts off its answer to a click: %+v", p.Status())
			}
			continue
		}
		if !p.hearsAnAnswer(heard) {
			d.t.Fatalf("a click did nothing: %+v, after %+v", p.Status(), heard)
		}
		return
	}
	d.t.Fatalf("a click still waits for its answer: %+v", p.Status())
}
