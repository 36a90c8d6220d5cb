package routine

import (
	"slices"
	"time"

	"mochi/behavior/terrain"
)

// Real packs have follow-ups that go round in a circle, and stays with no end,
// which would make a statue of the creature.
const (
	longestChain = 2 * time.Minute
	longestStay  = time.Minute
)

// Freedom is which routines a creature may choose.
type Freedom int

// The degrees of Freedom.
const (
	NoFreedom Freedom = iota
	InPlace
	Calm // also those that are marked for it
	Free
)

// Allows reports whether a routine is within that freedom.
func (f Freedom) Allows(r *Routine) bool {
	return f == Free || f != NoFreedom && !r.travels || f == Calm && r.AtCalm
}

// Draw begins a routine of the creature's own choosing, and reports whether there was one.
func (r *Runner) Draw(freedom Freedom) bool {
	// Some routines turn out to have nothing to do here, such as a walk to where it is.
	var tried [16]*Routine
	r.asked, r.waiting = false, nil
	r.chooseWindow()
	for i := range tried {
		tried[i] = r.draw(freedom, tried[:i])
		if tried[i] == nil {
			break
		}
		if r.start(tried[i]) {
			return true
		}
	}
	if r.Scene.Floats || freedom == NoFreedom || r.on() != Air && (freedom != Free || r.touched(terrain.Screen, terrain.Below, r.anchor) != nil) {
		return false
	}
	// The pack has nothing to do up here, so it comes down.
	return r.startFall(terrain.Vec{Y: 1})
}

// draw chooses by weight in one pass, so that each condition is asked once.
func (r *Runner) draw(freedom Freedom, except []*Routine) (chosen *Routine) {
	total, floating := 0.0, r.Scene.Floats && r.on() == Air
	offer := func(routine *Routine, weight float64, condition *Expr) {
		if weight <= 0 || !freedom.Allows(routine) || routine.multiplies && !r.Scene.MayMultiply || routine.chases && !r.Scene.PointerKnown ||
			routine.needsEdge && floating || slices.Contains(except, routine) || !r.afford(routine) {
			return
		}
		r.scratch = memo{}
		if holds := r.holds(condition, &r.scratch); !r.afford(routine) || !holds {
			return
		}
		total += weight
		if r.clock.Float64()*total < weight {
			chosen = routine
		}
	}
	if r.last != nil && (!r.last.OnlyThen || r.clock.Now-r.chainBegan < longestChain) {
		for _, next := range r.last.Then {
			offer(next.routine, next.Weight, next.If)
		}
		if r.last.OnlyThen && chosen != nil {
			return chosen
		}
	}
	r.chainBegan = r.clock.Now
	for _, routine := range r.set.Routines {
		offer(routine, routine.Weight, routine.If)
	}
	return chosen
}
