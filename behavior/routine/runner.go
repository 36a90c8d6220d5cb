package routine

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	// airTick paces falls, jumps and the easing of an offset.
	airTick = 20 * time.Millisecond
	// longestLapse is how much lateness is caught up with. The rest is skipped.
	longestLapse = time.Second
)

// Runner runs the routines of one creature. It allocates nothing as it runs.
type Runner struct {
	// Scene is kept up to date by the caller, who then calls Advance.
	Scene Scene
	// Born hears where one more of the kind is to appear, and what it does first.
	Born func(at Vec, right bool, routine string)
	// Failed hears once of each routine that is dropped.
	Failed func(error)

	set     *Set
	random  *rand.Rand
	dropped []*Routine

	anchor Vec
	right  bool
	side   Side // that the pose on show is drawn for; never Air
	window Window
	area   image.Rectangle // as it was at the last look
	// lag is how far the picture trails the anchor, after a step that moved that at once.
	lag   Vec
	eased time.Duration

	running, last *Routine
	// named is the running one, unless that is a fall with which another began.
	named *Routine
	// waiting was asked for on a wall or ceiling, and begins after the fall.
	waiting *Routine
	// asked says that it runs on request. chainBegan is when there was last a free choice.
	asked      bool
	chainBegan time.Duration
	began      time.Duration
	now        time.Duration
	stack      [MaxDepth + 1]level
	depth      int
	root       Step
	act        act
	scratch    memo
	// dice is the random number of the instant thrownAt.
	dice     float64
	thrownAt time.Duration
}

// level is a sequence or choice that is under way.
type level struct {
	step  *Step
	next  int
	until time.Duration
	memo  memo
}

// Pose is what to draw.
type Pose struct {
	// Anchor is the point of the picture that touches an edge of that Side.
	Anchor Vec
	Side   Side // never Air
	Right  bool
	Clip   string // empty until a step has shown something
	Frame  int
}

// NewRunner makes a runner for a linked set.
func NewRunner(set *Set, random *rand.Rand) *Runner {
	return &Runner{set: set, random: random, side: Floor}
}

// Place ends any routine, and says where the creature is.
func (r *Runner) Place(anchor Vec, side Side, right bool) {
	if side == Air {
		side = Floor
	}
	r.anchor, r.side, r.right, r.area = r.inArea(anchor), side, right, r.Scene.Area
	r.running, r.waiting, r.depth, r.act, r.lag, r.window = nil, nil, 0, act{}, Vec{}, Window{}
	r.chooseWindow()
}

// Running gives the routine under way, or nil.
func (r *Runner) Running() *Routine {
	if r.running == nil {
		return nil
	}
	return r.named
}

// Moving reports whether the step under way changes the creature's place.
func (r *Runner) Moving() bool {
	return r.lag != Vec{} || r.act.step != nil && (r.act.step.Kind == Move || r.Airborne() || r.act.clip.stride != Vec{})
}

// Airborne reports whether it is in a jump or a fall.
func (r *Runner) Airborne() bool {
	return r.act.step != nil && (r.act.step.Kind == Jump || r.act.step.Kind == Fall)
}

// Doing gives the kind of the step under way. Between two, the picture is catching up.
func (r *Runner) Doing() Kind {
	switch {
	case r.Airborne():
		return r.act.step.Kind
	case r.Moving() || r.act.step == nil:
		return Move
	}
	return r.act.step.Kind
}

// Velocity is that of a jump or fall, in pixels a second.
func (r *Runner) Velocity() Vec { return r.act.velocity }

// Pose gives what to draw now.
func (r *Runner) Pose() Pose {
	pose := Pose{Anchor: r.shown(r.anchor, r.side).add(r.lag), Side: r.side, Right: r.right}
	if c := r.act.clip; c != nil {
		pose.Clip, pose.Frame = c.Name, c.Frames[r.act.frame].Index
	}
	return pose
}

// Hotspot gives the routine that a click at that point starts, or nil.
func (s *Set) Hotspot(pose Pose, zoom float64, at Vec) *Routine {
	if s.Scale != 0 {
		zoom *= s.Scale
	}
	p := at.sub(pose.Anchor).times(1 / zoom)
	if !pose.Right {
		p.X = -p.X
	}
	for _, h := range s.Hotspots {
		size, off := h.Max.sub(h.Min), p.sub(h.Min.add(h.Max).times(0.5))
		off = Vec{2 * off.X / size.X, 2 * off.Y / size.Y}
		if h.Clip == pose.Clip && within(off.X, -1, 1) && within(off.Y, -1, 1) && (!h.Round || off.length() <= 1) {
			return s.Find(h.Routine)
		}
	}
	return nil
}

// Start begins a routine on request, whatever its condition, and reports whether
// it could. For one that needs a floor, it first lets go of a wall or ceiling.
func (r *Runner) Start(routine *Routine, now time.Duration) bool {
	r.now, r.waiting, r.asked, r.chainBegan = now, nil, true, now
	r.easing(r.ride)
	if r.start(routine) {
		return true
	}
	if on := r.On(); on == Floor || on == Air && r.Scene.Floats || routine.Needs() != Floor {
		return false
	}
	r.easing(r.letGo)
	if !r.start(r.set.Find(r.set.Fall)) {
		return false
	}
	r.waiting = routine
	return true
}

// CanStart reports whether Start would succeed, and changes nothing but the random numbers.
func (r *Runner) CanStart(routine *Routine, now time.Duration) bool {
	trial := *r
	trial.Born, trial.Failed, trial.dropped = nil, nil, slices.Clip(r.dropped)
	return trial.Start(routine, now)
}

// start leaves the creature as it was, unless the routine has something to show.
func (r *Runner) start(routine *Routine) bool {
	if routine == nil || slices.Contains(r.dropped, routine) {
		return false
	}
	before := *r
	r.chooseWindow()
	r.easing(func() {
		r.open(routine)
		r.proceed()
	})
	if r.act.step == nil {
		before.dropped = r.dropped
		*r = before
		return false
	}
	return true
}

func (r *Runner) open(routine *Routine) {
	r.running, r.named, r.last, r.began, r.act.step = routine, routine, routine, r.now, nil
	r.root = Step{Kind: Sequence, Steps: routine.Steps}
	r.stack[0], r.depth = level{step: &r.root, until: r.now + longestRun}, 1
}

// proceed begins steps until one takes time, or the routine is over.
func (r *Runner) proceed() {
	from := r.anchor
	for range maxInstantSteps {
		if r.depth == 0 {
			return
		}
		top := &r.stack[r.depth-1]
		if top.step.Loop && top.next == len(top.step.Steps) {
			top.next = 0
		}
		if top.next >= len(top.step.Steps) || r.now >= top.until || !r.holds(top.step.While, &top.memo) {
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
		switch r.begin(step) {
		case going:
			return
		case lost:
			if r.now == r.began && r.anchor == from && r.On() != Air { // it was never in a place to do this
				r.depth = 0
			} else {
				r.loseGround()
			}
		case done, cut:
		}
	}
	r.dropped = append(r.dropped, r.running)
	if r.depth = 0; r.Failed != nil {
		r.Failed(fmt.Errorf("routine %q is dropped: it began over %d steps with no time passing", r.running.Name, maxInstantSteps))
	}
}

// loseGround turns to the pack's fall. Without one, or if that has only just
// begun, the routine ends and the caller sees to the fall.
func (r *Runner) loseGround() {
	fall := r.set.Find(r.set.Fall)
	if fall == nil || fall == r.running && r.began == r.now || slices.Contains(r.dropped, fall) {
		r.depth, r.act.step = 0, nil
		return
	}
	named, atOnce := r.named, r.began == r.now
	if r.open(fall); atOnce {
		r.named = named
	}
}

// letGo keeps the body where it is, as its anchor goes back to its feet.
func (r *Runner) letGo() { r.anchor, r.side = r.inArea(r.feet()), Floor }

// easing makes a change that takes no time, and lets the picture follow smoothly.
func (r *Runner) easing(change func()) {
	before := r.feet()
	change()
	if jump := before.sub(r.feet()); jump.length() > slack {
		if r.lag == (Vec{}) {
			r.eased = r.now
		}
		// A pixel or two is not worth a wake-up.
		if r.lag = r.lag.add(jump); r.lag.length() <= 2 {
			r.lag = Vec{}
		}
	}
}

// Deadline says when Advance is next needed, while a routine is running.
func (r *Runner) Deadline() time.Duration {
	deadline := r.began + 2*longestRun
	if r.act.step != nil {
		deadline = min(r.act.due, r.act.until)
		for i := range r.depth {
			deadline = min(deadline, r.stack[i].until)
		}
	}
	if r.lag != (Vec{}) {
		deadline = min(deadline, r.eased+airTick)
	}
	return deadline
}

// Advance lets time pass, and takes in any change of the scene.
func (r *Runner) Advance(now time.Duration) {
	if r.running == nil {
		return
	}
	if late := now - r.Deadline(); late > longestLapse {
		r.postpone(late)
	}
	r.easing(r.ride)
	for r.running != nil && r.Deadline() < now {
		r.tick(r.Deadline())
	}
	if r.running != nil {
		r.tick(now)
	}
}

func (r *Runner) postpone(by time.Duration) {
	a := &r.act
	for _, t := range [...]*time.Duration{&r.began, &r.eased, &a.due, &a.until, &a.moved, &a.frameEnd} {
		*t += by
	}
	for i := range r.depth {
		r.stack[i].until += by
	}
}

func (r *Runner) tick(now time.Duration) {
	const leastPace, share = 8, 0.2 // of the lag, each airTick
	r.now = max(r.now, now)
	if r.lag != (Vec{}) && now >= r.eased+airTick {
		r.lag, r.eased = r.lag.toward(Vec{}, max(leastPace, share*r.lag.length())), now
	}
	if r.act.step != nil {
		r.now = now
		if result := r.carryOn(); result != going {
			r.easing(func() { r.finish(result) })
		}
	}
	if r.act.step == nil && r.lag == (Vec{}) {
		r.running, r.waiting = nil, nil
	}
}

// finish ends the step under way, and goes on to the next.
func (r *Runner) finish(result outcome) {
	landed := r.act.step.Kind == Fall && result == done
	r.arrive(result)
	r.act.step, r.act.velocity = nil, Vec{}
	if result == lost {
		r.loseGround()
	}
	if landed {
		r.proceed() // to the landing, if the fall has one
	}
	if r.waiting != nil && r.act.step == nil && result != lost && r.On() == Floor {
		r.open(r.waiting)
		r.waiting = nil
	}
	if r.act.step == nil {
		r.proceed()
	}
}

// carryOn runs the step under way up to now.
func (r *Runner) carryOn() outcome {
	for i := range r.depth {
		if l := &r.stack[i]; r.now >= l.until || !r.holds(l.step.While, &l.memo) {
			r.depth = i
			return cut
		}
	}
	if !r.holds(r.act.step.While, &r.act.memo) {
		return cut
	}
	return r.run()
}
