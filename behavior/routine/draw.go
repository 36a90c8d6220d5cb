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

const maxTries = 16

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
	var tried [maxTries]*Routine
	r.asked, r.waiting = false, nil
	r.chooseWindow()
	// One that has been drawn again and again makes way, unless there is no other.
	var stale *Routine
	if r.clock.Now-r.lastBegan >= longestChain {
		stale = r.last
	}
	tried[0] = stale
	for i := 1; i < len(tried); i++ {
		tried[i] = r.draw(freedom, tried)
		if tried[i] == nil && stale != nil {
			tried[0], stale = nil, nil
			tried[i] = r.draw(freedom, tried)
		}
		if tried[i] == nil {
			break
		}
		if r.start(tried[i]) {
			return true
		}
	}
	if r.Situation.Floats || freedom == NoFreedom || r.on() != Air && (freedom != Free || r.touched(terrain.Screen, terrain.Below, r.anchor) != nil) {
		return false
	}
	// The pack has nothing to do up here, so it comes down.
	return r.startFall(terrain.Vec{Y: 1})
}

// DrawScene chooses a scene that can start here, or nil. One that has not been seen for long is more likely.
func (r *Runner) DrawScene(freedom Freedom) *Routine {
	r.chooseWindow()
	hat := lottery{runner: r, freedom: freedom}
	for _, routine := range r.set.Routines {
		if routine.Scene && r.CanStartHere(routine) {
			fresh := min(float64(r.Situation.sinceRun(routine))/float64(fullyFresh), 1)
			hat.offer(routine, routine.Weight*fresh*fresh, routine.If)
		}
	}
	return hat.chosen
}

// StartScene begins a scene that was drawn, and reports whether it still can.
func (r *Runner) StartScene(scene *Routine) bool {
	r.asked, r.waiting = false, nil
	return r.start(scene)
}

// CanStartHere is CanStart without letting go of a wall.
func (r *Runner) CanStartHere(routine *Routine) bool {
	before := *r
	defer func() { *r = before }()
	r.trial = true
	return r.start(routine)
}

func (r *Runner) draw(freedom Freedom, except [maxTries]*Routine) *Routine {
	hat := lottery{runner: r, freedom: freedom, except: except, floating: r.Situation.Floats && r.on() == Air}
	if r.last != nil && (!r.last.OnlyThen || r.clock.Now-r.chainBegan < longestChain) {
		for _, next := range r.last.Then {
			hat.offer(next.routine, next.Weight, next.If)
		}
		if r.last.OnlyThen && hat.chosen != nil {
			return hat.chosen
		}
	}
	r.chainBegan = r.clock.Now
	for _, routine := range r.set.Routines {
		if routine.everyday() {
			hat.offer(routine, routine.Weight, routine.If)
		}
	}
	return hat.chosen
}

// lottery chooses by weight in one pass, so that each condition is asked once.
type lottery struct {
	runner   *Runner
	freedom  Freedom
	except   [maxTries]*Routine
	floating bool // leaves out those that need an edge

	total  float64
	chosen *Routine
}

func (l *lottery) offer(routine *Routine, weight float64, condition *Expr) {
	r, s := l.runner, &l.runner.Situation
	if weight <= 0 || !l.freedom.Allows(routine) || routine.multiplies && !s.MayMultiply || routine.chases && !s.PointerKnown ||
		routine.needsEdge && l.floating || slices.Contains(l.except[:], routine) || s.sinceRun(routine) < routine.Gap || !r.afford(routine) {
		return
	}
	r.scratch = memo{}
	if holds := r.holds(condition, &r.scratch); !r.afford(routine) || !holds {
		return
	}
	l.total += weight
	if r.clock.Float64()*l.total < weight {
		l.chosen = routine
	}
}
