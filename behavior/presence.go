package behavior

import (
	"slices"
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/species"
)

// Memory is what a companion takes from one run to the next.
type Memory struct {
	// Place is where it stays, and Home where the user last put it. Either is nil for the configured home.
	Place, Home *place.Place
	BondPoints  int
	OnScreen    time.Duration
	Diary       routine.Diary
	Birth       *routine.Birth // nil, unless a routine brings it out
}

// Summon brings a companion out. One with the same id makes way for it.
func (w *World) Summon(id string, kind *species.Species, choices Choices, memory Memory) {
	defer w.decide()
	if w.bonds[kind.ID] == nil {
		w.bonds[kind.ID] = &mind.Bond{}
	}
	bond := w.bonds[kind.ID]
	bond.Points, bond.OnScreen = max(bond.Points, memory.BondPoints), max(bond.OnScreen, memory.OnScreen)

	f := figure.New(figure.Art{Repertoire: species.NewRepertoire(kind), Size: choices.Size, Zoom: w.host.Zoom}, &w.desktop, w.clock)
	c := &Companion{world: w, id: id, markID: id + "/mark", figure: f, state: graph.New(f), stay: place.New(f, &w.crowd), friends: map[*Companion]friendship{}}
	c.mind = mind.New(id, w.senses, f, c.stay, bond)
	if i := slices.IndexFunc(w.companions, func(old *Companion) bool { return old.id == id }); i >= 0 {
		w.forget(w.companions[i])
		w.companions[i], w.crowd[i] = c, c.stay
	} else {
		w.companions, w.crowd = append(w.companions, c), append(w.crowd, c.stay)
	}
	w.raise(c)
	c.adopt(choices)
	c.stay.Recall(memory.Place, memory.Home)
	c.beginRoutines(memory)
	c.mind.Habits.Plan()
	c.keepFooting()
	c.cameToRest, w.clock.Company = true, len(w.companions) > 1
}

// Reload gives every companion of a pack that pack as it now is. Sleep, a drag and the place stay as they are.
func (w *World) Reload(kind *species.Species) {
	defer w.decide()
	for _, c := range w.companions {
		switch s, f := c.state, c.figure; {
		case f.Art.ID != kind.ID:
		case c.mind.Agenda.Leaving():
			s.Vanish()
		default:
			spot, velocity := s.Course()
			fell, keep := s.Airborne, s.Doing.Keep
			f.Recast(kind)
			s.Reload()
			c.mind.Moves.Learn()
			c.mind.Habits.Plan()
			c.performer.Learn(routine.Diary{})
			if fell {
				s.Fall(graph.Drop{From: spot.At, Velocity: velocity, Keep: keep})
			}
			c.keepFooting()
		}
	}
}

// Choices gives the choices in force.
func (c *Companion) Choices() Choices { return c.choices }

// Configure replaces the user's choices.
func (c *Companion) Configure(choices Choices) {
	defer c.world.decide()
	before := c.choices
	if choices == before {
		return
	}
	c.adopt(choices)
	if choices.ClickThrough {
		c.world.letGo(c)
	}
	if choices.Home != before.Home && c.stay.Place.Configured {
		c.think().OrderReset(c.stay.Home.Configured)
	}
	c.keepFooting()
	if choices.Output != before.Output {
		c.stay.AdoptOutput(c.state.Airborne)
	}
	c.keepLeash()
}

// adopt hands the choices to the parts.
func (c *Companion) adopt(choices Choices) {
	follows := c.choices.Follow
	c.choices, c.figure.Art.Size, c.stay.Config, c.stay.Gravity = choices, choices.Size, choices.Home, choices.Gravity
	c.figure.Ground.Fit(choices.Output)
	if choices.Follow != follows {
		c.stay.Followed = ""
		c.world.timeFollow()
	}
}

// keepLeash ends the roaming that is no longer allowed.
func (c *Companion) keepLeash() {
	m, doing := c.think(), &c.state.Doing
	if !m.Travel.MayRoam() || c.world.senses.Ambient == mind.AmbientOff {
		m.Travel.TurnHome(false)
	}
	if !m.Travel.MayRoam() && doing.Priority == mind.AmbientPriority && !doing.Lasts() && !c.performer.Performs() {
		c.state.Halt()
	}
}

// appear shows one who has just come on screen arriving.
func (c *Companion) appear() {
	switch f := c.figure; {
	case c.paused() || c.holdsStill() || f.Tucked():
	case f.Posture != figure.Standing:
		f.Emerge()
	case f.Art.Has(species.ClipArrive) && c.state.Free:
		c.state.Start(mind.Plan{Action: mind.React, Intent: mind.Intent{Clip: species.ClipArrive, Priority: mind.AmbientPriority}})
	}
}

// Introduce has it wave to a new user, and stay up long enough to be looked at.
func (c *Companion) Introduce() {
	defer c.world.decide()
	c.mind.Manners.Introduce()
	c.mind.Habits.Introduce()
}

// Dismiss has the companion say goodbye. It no longer counts as out, but stays
// among the views until it has gone.
func (c *Companion) Dismiss() {
	defer c.world.decide()
	c.world.letGo(c)
	c.mind.Dismiss()
	if !c.state.Gone && (!c.figure.Art.Has(species.ClipGoodbye) || c.paused()) {
		c.state.Vanish()
	}
}

func (w *World) dropDeparted() {
	for i, c := range slices.Backward(w.companions) {
		if c.state.Gone {
			w.forget(c)
			w.companions, w.crowd = slices.Delete(w.companions, i, i+1), slices.Delete(w.crowd, i, i+1)
			w.clock.Company = len(w.companions) > 1
		}
	}
}

func (w *World) forget(c *Companion) {
	c.mind.Pair.Close()
	w.letGo(c)
	w.stack = slices.DeleteFunc(w.stack, func(other *Companion) bool { return other == c })
	for _, other := range w.companions {
		delete(other.friends, c)
	}
}

func (w *World) raise(c *Companion) {
	w.stack = append(slices.DeleteFunc(w.stack, func(other *Companion) bool { return other == c }), c)
}

// Memory gives what to save of the companion.
func (c *Companion) Memory() Memory {
	bond := c.mind.Moves.Bond
	return Memory{Place: c.stay.Place.Saved(), Home: c.stay.Home.Saved(), BondPoints: bond.Points, OnScreen: bond.OnScreen, Diary: c.mind.Scenes.Saved()}
}

// Has reports whether a companion with that id is out, or still saying goodbye.
func (w *World) Has(id string) bool {
	return slices.ContainsFunc(w.companions, func(c *Companion) bool { return c.id == id })
}

// Companion gives the companion with that id, or nil if it is not out.
func (w *World) Companion(id string) *Companion {
	for _, c := range w.companions {
		if c.id == id && !c.mind.Agenda.Leaving() {
			return c
		}
	}
	return nil
}

// Out lists who is out, in the order summoned.
func (w *World) Out() []string {
	ids := []string{}
	for _, c := range w.companions {
		if !c.mind.Agenda.Leaving() {
			ids = append(ids, c.id)
		}
	}
	return ids
}
