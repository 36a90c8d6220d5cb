package behavior

import (
	"fmt"
	"slices"
	"strings"

	"mochi/behavior/mind"
	"mochi/behavior/place"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// goals gives the edge that each goal of Go names. Home is none.
var goals = map[string]terrain.Hold{
	GoFloor: terrain.HoldFloor, GoLeft: terrain.HoldLeft, GoRight: terrain.HoldRight, GoCeiling: terrain.HoldCeiling, GoBar: terrain.HoldBar,
}

// Execute carries out a valid Do, Play, Fire, MoveTo or Go under the priority rules:
// it starts now, waits for a safe frame, or is refused with the reason.
func (c *Companion) Execute(command Command) error {
	defer c.world.decide()
	if c.state.Carried && (command.Verb != Do || command.Name != ActWake) {
		return fmt.Errorf("%s is being held; try again once it is put down", c.id)
	}
	m := c.think()
	m.Ordered()
	switch trigger := species.Trigger(command.Name); command.Verb {
	case Do:
		return c.orderAct(command.Name)
	case Play:
		return c.orderPlay(command.Name)
	case Fire:
		if (trigger == species.Click || trigger == species.DoubleClick) && c.calls() {
			c.world.Board().Dismiss()
		}
		return m.OrderTrigger(trigger)
	case MoveTo:
		return m.OrderPut(terrain.Vec{X: float64(command.X), Y: float64(command.Y)})
	case Go:
		return m.OrderJourney(goals[command.Name])
	}
	return fmt.Errorf("%q is not a command for a companion", command.Verb)
}

func (c *Companion) orderAct(act string) error {
	switch m := c.mind; act {
	case ActWalk:
		return m.OrderWalk()
	case ActSleep, ActWake:
		if m.OrderSleep(act == ActSleep) {
			c.state.Doing.Keep = place.AsPlace
		}
	case ActEmote:
		m.Agenda.Act = mind.Intent{Aim: mind.PlayEmote, Cause: species.Manual, Priority: mind.EmotePriority}
	case ActComputer:
		if !c.figure.Art.Has(species.ClipTyping) {
			return fmt.Errorf("%s has no computer: its pack has no %s clip", c.id, species.ClipTyping)
		}
		m.Agenda.Act = mind.Intent{Aim: mind.UseComputer, Cause: species.Manual, Priority: mind.EmotePriority}
	case ActReset:
		m.OrderReset(true)
	}
	return nil
}

// orderPlay plays a routine or a clip. A clip that is spelled exactly so comes before a routine that is not.
func (c *Companion) orderPlay(name string) error {
	art := &c.figure.Art
	if r := art.Routines.Find(name); r != nil && (r.Name == name || !art.Has(name)) {
		return c.performer.Order(r)
	}
	if art.Has(name) {
		c.mind.Agenda.Act = mind.Intent{Aim: mind.PlayClip, Cause: species.Manual, Clip: name, Priority: mind.EmotePriority}
		return nil
	}
	// To keep the line short, it lists only the emotes, the basic clips and the routines of the menu.
	names := slices.DeleteFunc(art.ClipNames(), func(name string) bool {
		return !art.Clips[name].Emote && !slices.Contains(species.KnownClips(1), name)
	})
	return fmt.Errorf("%s has no clip or routine %q; try one of: %s", c.id, name, strings.Join(append(names, art.Routines.Visible()...), ", "))
}
