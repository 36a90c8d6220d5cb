package behavior

import (
	"slices"
	"time"

	"mochi/behavior/species"
)

// One who is dismissed has gone within the sum of these, whatever it was doing and whatever the pack's clips say.
const (
	maxWindDown = 700 * time.Millisecond // until the goodbye begins
	maxGoodbye  = time.Second
)

var goodbye = &node{name: "goodbye", reports: Reacting, final: true, enter: func(c *Companion, _ intent) state {
	c.posture = standing
	if c.node.moves {
		c.moveTo(spot{at: c.feet()})
	}
	play, now := c.perform(species.ClipGoodbye), c.world.now
	c.agenda.leaveBy += maxGoodbye
	play.tempo = float64(play.length()) / float64(c.agenda.leaveBy-now)
	c.show(play)
	return oneShot{}
}}

var gone = &node{name: "gone", final: true, enter: func(c *Companion, _ intent) state {
	c.world.forget(c)
	c.world.companions = without(c.world.companions, c)
	return oneShot{}
}}

// Memory is what a companion takes from one run to the next.
type Memory struct {
	// Place is where it stays, and Home where the user last put it. Either is nil for the configured home.
	Place, Home *Place
	BondPoints  int
	OnScreen    time.Duration
	Birth       *Birth // nil, unless a routine brings it out
}

// Summon brings a companion out. One with the same id makes way for it.
func (w *World) Summon(id string, kind *species.Species, choices Choices, memory Memory) {
	if w.bonds[kind.ID] == nil {
		w.bonds[kind.ID] = &kinship{}
	}
	shared := w.bonds[kind.ID]
	shared.points, shared.onScreen = max(shared.points, memory.BondPoints), max(shared.onScreen, memory.OnScreen)
	c := &Companion{
		world:     w,
		id:        id,
		species:   species.NewRepertoire(kind),
		choices:   choices,
		node:      firstNode(),
		doing:     resting,
		agenda:    newAgenda(),
		body:      body{posture: standing, size: choices.Size, facesLeft: kind.Faces == species.FacesLeft},
		tuck:      newTuck(),
		habits:    noHabits(),
		moves:     newMoves(kind),
		attention: attention{nearbyAt: never},
		bond:      bond{kinship: shared},
		friends:   map[string]friendship{},
	}
	c.state, c.bond.celebrated = c.node.enter(c, resting), c.bond.rank()
	if i := slices.IndexFunc(w.companions, func(old *Companion) bool { return old.id == id }); i >= 0 {
		w.forget(w.companions[i])
		w.companions[i] = c
	} else {
		w.companions = append(w.companions, c)
	}
	w.raise(c)
	c.recall(memory)
	c.beginLife(memory.Birth)
	c.planHabits()
	if choices.Follow {
		w.timeFollow()
	}
	if c.keepFooting(); c.accepts(react) {
		w.host.Changed(c.Status())
		c.noticeFriends()
	}
	c.reconsider()
}

func (c *Companion) recall(memory Memory) {
	home := c.configuredHome()
	c.stay = stay{place: home, home: home, displaced: true}
	if memory.Place != nil {
		c.stay.place = site{Place: *memory.Place}
	}
	if memory.Home != nil {
		c.stay.home = site{Place: *memory.Home}
	} else if memory.Place != nil && memory.Place.Hold == "" {
		c.stay.home = c.stay.place // state format 1 knew only one place
	}
}

// appear shows one who has just come on screen arriving.
func (c *Companion) appear() {
	switch {
	case c.paused() || c.holdsStill() || c.tuck.down:
	case c.posture != standing:
		c.emerge()
	case c.species.Has(species.ClipArrive):
		c.react(species.ClipArrive, ambientPriority)
	}
}

// Dismiss has the companion say goodbye. It no longer counts as out, but stays
// among the views until it has gone.
func (c *Companion) Dismiss() {
	c.world.letGo(c)
	c.agenda.leaveBy = min(c.agenda.leaveBy, c.world.now+maxWindDown)
	if !c.species.Has(species.ClipGoodbye) || c.paused() {
		c.send(vanish, intent{})
	}
	c.reconsider()
}

func (c *Companion) leaving() bool { return c.agenda.leaveBy != never }

// hurryOut cuts short what keeps it from going.
func (c *Companion) hurryOut() {
	if !c.send(overdue, intent{priority: directPriority}) {
		c.send(done, intent{})
	}
}

func (w *World) forget(c *Companion) {
	w.letGo(c)
	w.stack = without(w.stack, c)
	for _, other := range w.companions {
		delete(other.friends, c.id)
	}
}

// Memory gives what to save of the companion.
func (c *Companion) Memory() Memory {
	return Memory{Place: c.stay.place.saved(), Home: c.stay.home.saved(), BondPoints: c.bond.points, OnScreen: c.bond.onScreen}
}

func (s site) saved() *Place {
	if s.configured {
		return nil
	}
	return &s.Place
}

// Has reports whether a companion with that id is out, or still saying goodbye.
func (w *World) Has(id string) bool {
	return slices.ContainsFunc(w.companions, func(c *Companion) bool { return c.id == id })
}

// Reload gives every companion of a pack that pack as it now is. Sleep, a drag and the place stay as they are.
func (w *World) Reload(kind *species.Species) {
	for _, c := range slices.Clone(w.companions) {
		if c.species.ID != kind.ID {
			continue
		}
		if c.leaving() {
			c.send(vanish, intent{})
			continue
		}
		fell, why := c.node.airborne, resting
		if c.node.carried || c.node.asleep {
			why = c.doing
		}
		c.species, c.moves, c.agenda.act = species.NewRepertoire(kind), newMoves(kind), intent{}
		c.life.runner, c.tuck.dip = nil, dip{}
		c.tuck.peeking = c.tuck.peeking && c.species.Takes(peeks[c.posture.clip])
		if !c.node.carried {
			c.posture = c.postureOn(c.edge)
		}
		born := c.life.born
		c.beginLife(nil)
		c.life.born, c.habits.due[routineHabit] = born, never
		c.planHabits()
		c.send(reload, why)
		if fell {
			c.fall(asHome)
		}
		c.resume()
	}
}
