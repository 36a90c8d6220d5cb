package behavior

import (
	"mochi/behavior/mind"
	"mochi/behavior/perform"
	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/terrain"
)

// beginRoutines gives it a performer, and has a newcomer start as its parent's routine says.
func (c *Companion) beginRoutines(memory Memory) {
	w := c.world
	c.performer = perform.New(c.id, perform.Host{
		Senses: w.senses, Budget: w.budget, Think: c.think, Ducks: c.ducks, Pointer: c.pointerSeen, Kin: c.countKin,
		Multiply: func(at *place.Place, birth *routine.Birth) { w.host.Multiply(c.id, Memory{Place: at, Birth: birth}) },
	}, c.figure, c.state, c.mind, c.stay)
	c.performer.Learn(memory.Diary)
	if birth := memory.Birth; birth != nil {
		c.born, c.figure.FacesLeft = true, birth.Left
		if first := c.figure.Art.Routines.Find(birth.Routine); first != nil {
			c.mind.Agenda.Act = mind.Intent{Aim: mind.PlayRoutine, Routine: first, Priority: mind.EmotePriority}
		}
	}
}

func (c *Companion) countKin() (count int, mayMultiply bool) {
	born := 0
	for _, other := range c.world.companions {
		if other.figure.Art.ID == c.figure.Art.ID && !other.mind.Agenda.Leaving() {
			count++
			if other.born {
				born++
			}
		}
	}
	return count, born < c.choices.Multiply && len(c.world.companions) < MaxCompanions
}

// pointerSeen gives where the pointer was last seen, if that was on the companion's output.
func (c *Companion) pointerSeen() (terrain.Vec, bool) {
	if p := &c.world.pointer; p.known && p.seen.In(c.figure.Output.Bounds) {
		return terrain.VecOf(p.seen), true
	}
	return terrain.Vec{}, false
}
