package routine

import (
	"slices"
	"time"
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
	InPlace Freedom = iota
	Calm            // also those that are marked for it
	Free
)

// Allows reports whether a routine is within that freedom.
func (f Freedom) Allows(r *Routine) bool { return f == Free || !r.travels || f == Calm && r.AtCalm }

// Draw begins a routine of the creature's own choosing, and reports whether there was one.
func (r *Runner) Draw(now time.Duration, freedom Freedom) bool {
	// Some routines turn out to have nothing to do here, such as a walk to where it is.
	var tried [16]*Routine
	r.now, r.asked = now, false
	r.easing(r.ride)
	r.chooseWindow()
	for i := range tried {
		routine := r.draw(freedom, tried[:i])
		if routine == nil {
			break
		}
		if r.start(routine) {
			return true
		}
		tried[i] = routine
	}
	if on := r.On(); r.Scene.Floats || on != Air && (freedom != Free || r.touches(areaFloor, r.anchor)) {
		return false
	}
	// The pack has nothing to do up here, so it comes down.
	before := *r
	r.easing(func() {
		r.letGo()
		r.anchor.Y++
	})
	if !r.start(r.set.Find(r.set.Fall)) {
		*r = before
		return false
	}
	return true
}

// draw chooses by weight in one pass, so that each condition is asked once.
func (r *Runner) draw(freedom Freedom, except []*Routine) (chosen *Routine) {
	total, floating := 0.0, r.Scene.Floats && r.On() == Air
	offer := func(routine *Routine, weight float64, condition *Expr) {
		r.scratch = memo{}
		if weight <= 0 || !freedom.Allows(routine) || routine.multiplies && !r.Scene.MayMultiply || routine.chases && !r.Scene.PointerKnown ||
			routine.needsEdge && floating || slices.Contains(r.dropped, routine) || slices.Contains(except, routine) || !r.holds(condition, &r.scratch) {
			return
		}
		if total += weight; r.random.Float64()*total < weight {
			chosen = routine
		}
	}
	if r.last != nil && (!r.last.OnlyThen || r.now-r.chainBegan < longestChain) {
		for _, next := range r.last.Then {
			offer(r.set.Find(next.Routine), next.Weight, next.If)
		}
		if r.last.OnlyThen && chosen != nil {
			return chosen
		}
	}
	r.chainBegan = r.now
	for _, routine := range r.set.Routines {
		offer(routine, routine.Weight, routine.If)
	}
	return chosen
}
