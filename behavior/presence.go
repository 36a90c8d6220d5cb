package behavior

import . "mochi/behavior/species"

import (
	"slices"
	"time"
)

// Leaving is cut off after these, whatever the pack's clips say.
const (
	maxWindDown = 6 * time.Second // until the goodbye begins: a long fall, and getting up
	maxGoodbye  = 1800 * time.Millisecond
)

// Memory is what a companion takes from one run to the next.
type Memory struct {
	// Place is where it stays, and Home where the user last put it. Either is nil for the configured home.
	Place, Home *Place
	BondPoints  int
	OnScreen    time.Duration
}

// Summon brings a companion out. One with the same id makes way for it.
func (w *World) Summon(id string, species *Species, choices Choices, memory Memory) {
	c := &Companion{
		world:      w,
		id:         id,
		species:    species,
		repertoire: newRepertoire(species),
		choices:    choices,
		bond:       bond{points: memory.BondPoints, onScreen: memory.OnScreen},
		exile:      memory.Place,
		friends:    map[string]friendship{},
		leavesAt:   never,
		attention:  attention{nearbyAt: never},
	}
	c.bond.celebrated, c.facesLeft = c.bond.rank(), species.Faces == FacesLeft
	if i := slices.IndexFunc(w.companions, func(old *Companion) bool { return old.id == id }); i >= 0 {
		w.forget(w.companions[i])
		w.companions[i] = c
	} else {
		w.companions = append(w.companions, c)
	}
	w.raise(c)
	c.plan()
	c.relocate()
	c.arrive()
}

func (c *Companion) arrive() {
	if c.has(ClipArrive) && !c.paused() {
		c.react(ClipArrive, ambientRank)
	} else {
		c.rest()
	}
}

// Dismiss has the companion say goodbye. It no longer counts as out, but stays
// among the views until it has gone.
func (c *Companion) Dismiss() {
	w := c.world
	w.letGo(c)
	c.leavesAt = w.now + maxWindDown
	if !c.has(ClipGoodbye) || c.paused() {
		c.vanish()
		return
	}
	c.waiting = &request{priority: directRank, act: c.sayGoodbye}
	c.makeWay(directRank)
}

func (c *Companion) sayGoodbye() {
	c.leavesAt = c.world.now + maxGoodbye
	c.react(ClipGoodbye, directRank)
}

func (c *Companion) leaving() bool { return c.leavesAt != never }

func (c *Companion) fading() bool { return c.leaving() && c.play.role == ClipGoodbye }

func (c *Companion) vanish() {
	c.world.forget(c)
	c.world.companions = without(c.world.companions, c)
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
	return Memory{Place: c.place(), BondPoints: c.bond.points, OnScreen: c.bond.onScreen}
}

// Has reports whether a companion of that species is out, or still saying goodbye.
func (w *World) Has(id string) bool {
	return slices.ContainsFunc(w.companions, func(c *Companion) bool { return c.id == id })
}
