package behavior

import . "mochi/behavior/species"

import (
	"fmt"
	"slices"
	"strings"
)

// Execute carries out a valid Do, Play, Fire or MoveTo under the priority rules:
// it starts now, waits for a safe frame, or is refused with the reason.
func (c *Companion) Execute(command Command) error {
	id := c.id
	if c.inHand() {
		if command.Verb == Do && command.Name == ActWake {
			return nil
		}
		return fmt.Errorf("%s is being held; try again once it is put down", id)
	}
	c.plans.touched(c.world.now)
	c.awayNap = c.world.now + AwayAfter
	switch command.Verb {
	case Do:
		return c.do(command.Name)
	case Play:
		if !c.has(command.Name) {
			return fmt.Errorf("%s has no clip %q; it has: %s", id, command.Name, strings.Join(c.clipNames(), ", "))
		}
		c.ask(emoteRank, func() { c.react(command.Name, emoteRank) })
		return nil
	case Fire:
		return c.fireOnRequest(Trigger(command.Name))
	case MoveTo:
		return c.put(vec{float64(command.X), float64(command.Y)})
	}
	return fmt.Errorf("%q is not a command for a companion", command.Verb)
}

func (c *Companion) do(act string) error {
	id := c.id
	switch act {
	case ActWalk:
		if !c.canWalk(false) {
			return fmt.Errorf("%s has no room to walk where it stands", id)
		}
		c.ask(movementRank, func() { c.stroll(false, movementRank) })
	case ActSleep:
		c.goToSleep(putToBed)
	case ActWake:
		c.waiting = nil
		if c.asleep() {
			c.wake(ClipWake)
		}
	case ActEmote:
		c.ask(emoteRank, c.emote)
	case ActComputer:
		if !c.has(ClipTyping) {
			return fmt.Errorf("%s has no computer: its pack has no %s clip", id, ClipTyping)
		}
		c.ask(emoteRank, func() { c.startTyping(emoteRank) })
	case ActReset:
		if !c.placed() {
			c.exile = nil
			return nil
		}
		output := c.preferred(c.world.layout.FocusedOutput, c.output.Name)
		return c.put(c.firstPlace(output))
	}
	return nil
}

// put moves the companion as a gentle drop would.
func (c *Companion) put(at vec) error {
	if !c.placed() {
		return fmt.Errorf("%s cannot be moved while there is no output", c.id)
	}
	c.interrupt(transitionRank, func() {
		if c.placed() {
			c.leaveArc()
			c.slideTo(c.confine(at))
			c.drop(vec{}, false)
		}
	})
	return nil
}

func (c *Companion) fireOnRequest(trigger Trigger) error {
	id := c.id
	fits := func(m *move) bool { return m.Trigger == trigger }
	switch {
	case trigger == Click || trigger == DoubleClick:
		c.interrupt(directRank, func() { c.answer(trigger) })
	case trigger == Manual && (!c.species.Bond || !slices.ContainsFunc(c.moves, fits)):
		c.ask(emoteRank, c.emote)
	case c.asleep() && c.pick(trigger, true) != nil:
		m := c.pick(trigger, true)
		c.interrupt(emoteRank, func() { c.run(m, emoteRank) })
	case c.pick(trigger, false) != nil:
		c.ask(emoteRank, func() { c.fire(trigger, emoteRank) })
	case !slices.ContainsFunc(c.moves, fits):
		return fmt.Errorf("%s has no move for %s", id, trigger)
	case c.oldest(func(m *move) bool { return fits(m) && c.unlocked(m) }) == nil:
		return fmt.Errorf("%s's moves for %s need a higher Bond; \"bond = false\" in the config unlocks them", id, trigger)
	case c.oldest(func(m *move) bool { return fits(m) && c.cooling(m) }) != nil:
		return fmt.Errorf("%s has no move ready for %s; try again after its cooldown", id, trigger)
	default:
		return fmt.Errorf("%s's moves for %s need it asleep, free to wander, or to do something else first", id, trigger)
	}
	return nil
}
