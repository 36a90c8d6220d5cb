package behavior

import (
	"fmt"
	"slices"
	"strings"

	"mochi/behavior/species"
)

// Execute carries out a valid Do, Play, Fire, MoveTo or Go under the priority rules:
// it starts now, waits for a safe frame, or is refused with the reason.
func (c *Companion) Execute(command Command) error {
	if c.node.carried && (command.Verb != Do || command.Name != ActWake && command.Name != ActReset) {
		return fmt.Errorf("%s is being held; try again once it is put down", c.id)
	}
	c.putOffHabits()
	c.stayUp()
	err := c.execute(command)
	c.reconsider()
	return err
}

func (c *Companion) execute(command Command) error {
	switch command.Verb {
	case Do:
		return c.do(command.Name)
	case Play:
		if r := c.findRoutine(command.Name); r != nil {
			return c.askRoutine(r)
		}
		if !c.species.Has(command.Name) {
			return fmt.Errorf("%s has no clip %q; it has: %s", c.id, command.Name, strings.Join(c.playable(), ", "))
		}
		c.agenda.act = intent{aim: playClip, clip: command.Name, priority: emotePriority}
		return nil
	case Fire:
		return c.fire(species.Trigger(command.Name))
	case MoveTo:
		if !c.placed() {
			return fmt.Errorf("%s cannot be moved while there is no output", c.id)
		}
		c.endJourney()
		c.agenda.place = intent{aim: putThere, priority: transitionPriority, to: spot{at: vec{float64(command.X), float64(command.Y)}}}
		return nil
	case Go:
		return c.goTo(command.Name)
	}
	return fmt.Errorf("%q is not a command for a companion", command.Verb)
}

func (c *Companion) do(act string) error {
	a := &c.agenda
	switch act {
	case ActWalk:
		if !c.canStroll(false) {
			return fmt.Errorf("%s has no room to walk where it stands", c.id)
		}
		a.act = intent{aim: stroll, trigger: species.Manual, priority: movementPriority}
	case ActSleep:
		if a.sleep = true; c.doing.aim == goThere && c.doing.goal == a.place.goal {
			// A journey that is under way ends at the next spot where it can rest.
			a.place, c.doing.keep = intent{}, asPlace
		}
	case ActWake:
		c.rouse()
	case ActEmote:
		a.act = intent{aim: playEmote, priority: emotePriority}
	case ActComputer:
		if !c.species.Has(species.ClipTyping) {
			return fmt.Errorf("%s has no computer: its pack has no %s clip", c.id, species.ClipTyping)
		}
		a.act = intent{aim: useComputer, priority: emotePriority}
	case ActReset:
		c.forgetHome()
	}
	return nil
}

// fire answers a trigger on request.
func (c *Companion) fire(trigger species.Trigger) error {
	fits := func(m *move) bool { return m.Trigger == trigger }
	switch {
	case trigger == species.Click || trigger == species.DoubleClick:
		if c.calls() {
			c.world.Board().Dismiss()
		}
		c.click(trigger)
	case trigger == species.Manual && (!c.species.Bond || !slices.ContainsFunc(c.moves.all, fits)):
		c.agenda.act = intent{aim: playEmote, priority: emotePriority}
	case c.node.asleep && c.pick(trigger, true) != nil:
		c.rouse()
		c.run(c.pick(trigger, true), emotePriority)
	case c.pick(trigger, false) != nil:
		c.agenda.act = intent{aim: answerTrigger, trigger: trigger, priority: emotePriority}
	case !slices.ContainsFunc(c.moves.all, fits):
		return fmt.Errorf("%s has no move for %s", c.id, trigger)
	case c.oldest(func(m *move) bool { return fits(m) && c.unlocked(m) }) == nil:
		return fmt.Errorf("%s's moves for %s need a higher Bond; \"bond = false\" in the config unlocks them", c.id, trigger)
	case c.oldest(func(m *move) bool { return fits(m) && c.cooling(m) }) != nil:
		return fmt.Errorf("%s has no move ready for %s; try again after its cooldown", c.id, trigger)
	default:
		return fmt.Errorf("%s's moves for %s need it asleep, free to wander, or to do something else first", c.id, trigger)
	}
	return nil
}
