package routine

import (
	"fmt"
	"image"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/terrain"
)

// Runner chooses the steps of one creature's routines. The caller first shows it
// the situation, then has it start or go on, and then carries out its Act.
type Runner struct {
	Situation Situation
	// Birth asks for one more of the kind. The caller takes it away.
	Birth *Birth
	// Partner names the one with whom it acts. The caller takes the Meeting away.
	Partner string
	Meeting Meeting
	// Forsaken says that its act for two has been broken off, so the routine must end.
	Forsaken bool

	pack   string
	set    *Set
	clock  *clock.Clock
	budget *Budget
	cost   int // the terms evaluated that the budget has not heard of

	spot   terrain.Spot // where the body is, or is about to be put
	anchor terrain.Vec  // where routines take it to be
	right  bool
	window terrain.Window
	area   image.Rectangle

	running, last *Routine
	// named is the running one, unless that is a fall with which another began.
	named *Routine
	// waiting was asked for on a wall or ceiling, and begins after the fall.
	waiting *Routine
	// asked says that it runs on request, and shown that one of its steps has taken time.
	asked, shown bool
	trial        bool          // it is only being tried
	chainBegan   time.Duration // when there was last a free choice
	lastBegan    time.Duration // when it last took up another routine than the one before
	stack        [MaxDepth + 1]level
	depth        int
	root         Step
	act          act
	scratch      memo
	// dice is the random number of the instant thrownAt.
	dice     float64
	thrownAt time.Duration
}

// Birth is how one that a routine brings out begins.
type Birth struct {
	At      terrain.Vec
	Left    bool // the way that it faces
	Routine string
}

// level is a sequence or choice that is under way.
type level struct {
	step  *Step
	next  int
	until time.Duration
	memo  memo
}

// NewRunner makes a runner for a pack's linked set.
func NewRunner(pack string, set *Set, c *clock.Clock, budget *Budget) *Runner {
	return &Runner{pack: pack, set: set, clock: c, budget: budget}
}

// Running gives the routine under way, or nil.
func (r *Runner) Running() *Routine {
	if r.act.step == nil {
		return nil
	}
	return r.named
}

// Act gives what the creature is to do now, while a routine is running.
func (r *Runner) Act() Act {
	a := r.act.Act
	if r.act.turn != "" {
		a.Kind, a.Clip = Play, r.act.turn
	}
	if a.Kind != Jump && a.Kind != Fall && r.set.drifts(a.Clip) {
		a.Velocity = r.set.Velocity[a.Clip]
	}
	a.Right, a.Unit = r.right, r.unit()
	return a
}

// Start begins a routine on request, whatever its condition, and reports whether
// it could. For one that needs a floor, it first lets go of a wall or ceiling.
func (r *Runner) Start(routine *Routine) bool {
	r.waiting, r.asked, r.chainBegan = nil, true, r.clock.Now
	if r.start(routine) {
		return true
	}
	if on := r.on(); on == Floor || on == Air && r.Situation.Floats || routine.Needs() != Floor || !r.startFall(terrain.Vec{}) {
		return false
	}
	r.waiting = routine
	return true
}

// CanStart reports whether Start would succeed, and changes nothing but the random numbers.
func (r *Runner) CanStart(routine *Routine) bool {
	before := *r
	defer func() { *r = before }()
	r.trial = true
	return r.Start(routine)
}

// start leaves the creature as it was, unless the routine has something to show.
func (r *Runner) start(routine *Routine) bool {
	before := *r
	r.chooseWindow()
	if routine != nil && r.open(routine) && r.proceed() {
		return true
	}
	*r = before
	return false
}

// startFall lets go, that far from where it is, into the pack's fall.
func (r *Runner) startFall(by terrain.Vec) bool {
	spot, anchor := r.spot, r.anchor
	r.letGo()
	r.anchor = r.anchor.Add(by)
	if r.start(r.set.Find(r.set.Fall)) {
		return true
	}
	r.spot, r.anchor = spot, anchor
	return false
}

func (r *Runner) open(routine *Routine) bool {
	if routine != r.last || r.asked {
		r.lastBegan = r.clock.Now
	}
	r.running, r.named, r.last, r.shown, r.act.step = routine, routine, routine, false, nil
	r.Forsaken = false
	r.root = Step{Kind: Sequence, Steps: routine.Steps}
	r.stack[0], r.depth = level{step: &r.root, until: r.clock.Now + longestRun}, 1
	return r.afford(routine)
}

// proceed begins steps until one takes time, and reports whether one does.
func (r *Runner) proceed() bool {
	from := r.anchor
	for begun := 0; r.depth > 0 && r.afford(r.running); begun++ {
		top := &r.stack[r.depth-1]
		if begun == maxInstantSteps {
			r.drop(r.running, fmt.Sprintf("it started more than %d steps in one moment", maxInstantSteps))
			break
		}
		if top.step.Loop && top.next == len(top.step.Steps) {
			top.next = 0
		}
		if top.next >= len(top.step.Steps) || r.clock.Now >= top.until || !r.holds(top.step.While, &top.memo) {
			r.depth--
			continue
		}
		step := &top.step.Steps[top.next]
		top.next++
		r.scratch = memo{}
		if !r.holds(step.If, &r.scratch) || !r.holds(step.While, &r.scratch) {
			continue
		}
		if top.step.Kind == Choice {
			top.next = len(top.step.Steps)
		}
		if r.try(step, false, from) {
			return true
		}
	}
	return false
}

// try begins a step, and reports whether it takes time. The anchor was at from before any instant steps.
func (r *Runner) try(step *Step, looked bool, from terrain.Vec) bool {
	result := r.begin(step, looked)
	switch {
	case result != lost:
	case !r.shown && r.anchor == from && r.on() != Air: // it was never in a place to do this
		r.depth = 0
	default:
		r.turnToFall()
	}
	return result == going
}

// turnToFall goes on with the pack's fall. Without one, or if that has only just
// begun, the routine ends and the caller sees to the fall.
func (r *Runner) turnToFall() {
	fall, named, atOnce := r.set.Find(r.set.Fall), r.named, !r.shown
	again, until := fall == r.running, r.stack[0].until
	if fall == nil || again && atOnce || !r.open(fall) {
		r.depth, r.act.step = 0, nil
	}
	if again { // it is still one run, or a fall that always loses its edge would never end
		r.stack[0].until = until
	}
	if atOnce {
		r.named = named
	}
}

// LoseGround says that the creature's edge has gone. It reports whether the pack's fall takes over.
func (r *Runner) LoseGround() bool {
	r.letGo()
	r.turnToFall()
	return r.proceed()
}

// Next goes on after an act that has reached its end or been cut short. It reports whether the routine goes on.
func (r *Runner) Next(reached bool) bool {
	a := &r.act
	step := a.step
	switch {
	case a.Kind == Look && a.until == clock.Never: // its time is up, and nothing has cut it short
		a.step, r.scratch = nil, memo{}
		return r.try(step, true, r.anchor) || r.proceed()
	case a.turn != "" && reached:
		a.turn, a.From = "", r.spot
		return true
	case reached:
		r.anchor = r.anchor.Add(a.beyond)
	}
	a.step = nil
	if step.Kind == Move && r.spot.Edge.Owner == terrain.Frame && r.hold(step.On, r.anchor) == nil {
		return r.LoseGround()
	}
	if step.Kind == Fall && reached && r.proceed() { // to the landing, if the fall has one
		return true
	}
	if r.waiting != nil && r.on() == Floor {
		r.open(r.waiting)
		r.waiting = nil
	}
	return r.proceed()
}

// Deadline says when Check is needed at the latest, while a routine is running.
func (r *Runner) Deadline() time.Duration {
	deadline := r.act.until
	for i := range r.depth {
		deadline = min(deadline, r.stack[i].until)
	}
	return deadline
}

// Verdict is how an act stands.
type Verdict int

// The verdicts.
const (
	Going   Verdict = iota
	Changed         // it has another clip or another goal
	TimeUp          // a stay may play its lead-out, and any other act is cut short
	Cut
)

// Check says whether the act goes on as it is.
func (r *Runner) Check() Verdict {
	a, now := &r.act, r.clock.Now
	if !r.afford(r.running) && r.budget.dropped[r.running] {
		return Cut
	}
	asks := !r.budget.exhausted() && a.Kind != Look
	for i := range r.depth {
		if l := &r.stack[i]; now >= l.until || asks && !r.holds(l.step.While, &l.memo) {
			r.depth = i
			return Cut
		}
	}
	switch {
	case asks && !r.holds(a.step.While, &a.memo):
		return Cut
	case now >= a.until:
		a.until = clock.Never
		return TimeUp
	case !asks || a.Kind == Play || a.turn != "" || a.until == clock.Never:
		return Going
	}
	before := a.Act
	if a.step.Follow && (a.Kind == Move || a.Kind == Jump) {
		r.aim()
	}
	a.Clip = r.chooseClip()
	if a.Clip == before.Clip && a.To.At.Sub(before.To.At).Length() < 1 {
		a.To, a.beyond = before.To, a.beyond.Add(a.To.Contact()).Sub(before.To.Contact())
		return Going
	}
	a.From = r.spot
	return Changed
}
