package routine

import (
	"math"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/terrain"
)

// The defaults of motion, in units and seconds.
const (
	jumpSpeed    = 500
	gravity      = 1250
	dragX, dragY = 1.25, 2.5
)

// These are in logical pixels, and seconds.
const (
	// TopSpeed is the most that anything moves.
	TopSpeed  = 4000
	leastFall = 50
	// chaseGap keeps a chaser off what the user is pointing at.
	chaseGap = 120
)

const (
	// shortestStay keeps a routine from waking the computer more often than it could show.
	shortestStay = 40 * time.Millisecond
	// A floating window moves without an event. Before it aims at one, the creature waits this long for its place to be asked.
	lookTime = 80 * time.Millisecond
)

// Look is the kind of the act in which it holds still while the windows are asked for.
const Look Kind = "look"

// Act is what a step has the creature do, in logical pixels and seconds.
type Act struct {
	Kind  Kind // Stay, Play, Move, Jump, Fall or Look
	Clip  string
	Right bool
	// From is where it begins, and To where a move or a jump ends.
	From, To terrain.Spot
	Speed    float64 // of a move or a jump; 0 leaves it to the clip
	// Velocity is the clip's, forward and down: for each frame or one for all, and in units of that length.
	Velocity []terrain.Vec
	Unit     float64

	// These are of a fall, which also ends at a wall of the Window.
	Launch, Drag terrain.Vec
	Gravity      float64
	Window       uint64
}

// act is the step under way.
type act struct {
	Act
	step   *Step // nil if there is none
	memo   memo
	until  time.Duration // when it is cut short
	turn   string        // the clip that plays first
	target terrain.Vec
	beyond terrain.Vec // from where the body ends to where the anchor does
}

// outcome is how the beginning of a step went.
type outcome uint8

const (
	going outcome = iota
	done
	lost // it is not on what it must be on
)

// begin starts a step whose conditions hold.
func (r *Runner) begin(step *Step, looked bool) outcome {
	m, now := &r.scratch, r.clock.Now
	if !looked && !r.trial && r.window.Floating && (step.Kind == Move || step.Kind == Jump) && step.aimsAt(windowLeft, windowHeight) {
		r.act = act{Act: Act{Kind: Look, From: r.spot}, step: step, until: now + lookTime}
		return going
	}
	lasts := clock.Seconds(terrain.Clamp(r.number(step.For, m, largest), 0, longestRun.Seconds()))
	if lasts == 0 {
		return done
	}
	if step.Kind == Stay && step.For == nil && !r.asked {
		lasts = longestStay
	}
	until := now + max(lasts, shortestStay)
	switch step.Kind {
	case Sequence, Choice:
		r.stack[r.depth] = level{step: step, until: until, memo: *m}
		r.depth++
		return done
	case Offset:
		r.anchor = r.inArea(r.anchor.Add(r.distance(step)))
		return done
	case Multiply:
		if way := r.distance(step); r.Situation.MayMultiply && r.Birth == nil {
			way.X *= 2*truth(r.right) - 1
			r.Birth = &Birth{At: r.Situation.Ground.Inside(r.feet().Add(way), r.Situation.Output, r.area), Left: !r.right, Routine: step.Routine}
		}
		return done
	case Seek:
		r.seek(step)
		return done
	case Meet:
		r.meet(step)
		return done
	case Turn:
		was := r.right
		r.right = r.number(step.Right, m, truth(!was)) != 0
		if r.right == was || step.Clip == "" {
			return done
		}
	}
	r.act = act{Act: Act{Kind: step.Kind}, step: step, memo: *m, until: until, target: r.anchor}
	if result := r.prepare(); result != going {
		r.act.step = nil
		return result
	}
	r.act.Clip, r.shown = r.chooseClip(), true
	if step.On == Air && step.Kind != Move && r.set.rises(r.act.Clip) {
		r.letGo()
	}
	r.act.From = r.spot
	return going
}

// distance evaluates a step's X and Y as a way or a velocity, in pixels.
func (r *Runner) distance(step *Step) terrain.Vec {
	return terrain.Vec{X: r.number(step.X, &r.scratch, 0), Y: r.number(step.Y, &r.scratch, 0)}.Times(r.unit())
}

func (r *Runner) chooseClip() string {
	for _, v := range r.act.step.Instead {
		if r.holds(v.If, &r.act.memo) {
			return v.Clip
		}
	}
	return r.act.step.Clip
}

func (r *Runner) prepare() outcome {
	a, pose := &r.act, r.pose()
	switch a.Kind {
	case Jump:
		return r.prepareJump()
	case Fall:
		return r.prepareFall()
	case Turn:
		a.Kind = Play
	}
	spot, holds := r.spotFor(a.step.On, r.anchor, r.feet())
	if !holds && a.step.On != Air && (a.step.On != Floor || !r.Situation.Floats || r.on() != Air) {
		return lost
	}
	r.spot = spot
	if a.Kind != Move {
		return going
	}
	wasRight := r.right
	r.aim()
	a.Speed = min(r.number(a.step.Speed, &a.memo, 0)*r.unit(), TopSpeed)
	// With no way to go it is over at once, unless it is also the change to another edge's pose.
	if a.To.At.Sub(r.spot.At).Length() < 1 && (a.step.On == Air || a.step.On == pose) {
		r.anchor, r.right = a.To.Contact().Add(a.beyond), wasRight
		return done
	}
	if r.right != wasRight {
		a.turn = a.step.Turning
	}
	return going
}

// aim works out where a move or a jump ends, and faces that. It reports whether there is an edge of the step's side.
func (r *Runner) aim() (holds bool) {
	a, step, here := &r.act, r.act.step, r.local(r.anchor)
	target := terrain.Vec{X: r.number(step.X, &a.memo, here.X), Y: r.number(step.Y, &a.memo, here.Y)}
	a.target = r.inArea(target.Times(r.unit()).Add(terrain.VecOf(r.Situation.Output.Bounds.Min)))
	if step.Kind == Move && (step.On == Floor || step.On == Ceiling) {
		a.target.Y = r.anchor.Y
	} else if step.Kind == Move && step.On == Wall {
		a.target.X = r.anchor.X
	}
	if step.Kind == Jump || step.On == Air && (r.spot.Edge.Owner != terrain.Screen || !near(a.target.Y, r.anchor.Y)) {
		r.letGo()
	}
	if !near(a.target.X, r.anchor.X) {
		r.right = a.target.X > r.anchor.X
	}
	end := a.target
	if track, fits := r.Situation.Ground.Track(&r.spot.Edge); fits {
		// The anchor stops at the end of the screen's edge, and goes over that of a window.
		line, over := track.Edge.Line(), track.Edge.Along().Times(truth(track.Edge.Owner == terrain.Frame))
		end = end.Within(terrain.VecOf(line.Min).Sub(over), terrain.VecOf(line.Max).Add(over))
		a.To = terrain.Spot{At: end.Within(terrain.VecOf(track.From), terrain.VecOf(track.To)), Edge: track.Edge}
	} else {
		a.To, holds = r.spotFor(step.On, end, end)
	}
	if short := r.shortOfPointer(r.spot.At, a.To.At); short != a.To.At {
		a.To = terrain.Spot{At: short, Edge: r.spot.Edge}
		end = a.To.Contact()
	}
	r.anchor, a.beyond = r.spot.Contact(), end.Sub(a.To.Contact())
	return holds
}

// shortOfPointer ends a chase where it would come within chaseGap of the pointer.
// Along an edge, only the distance along that edge counts.
func (r *Runner) shortOfPointer(from, to terrain.Vec) terrain.Vec {
	step, way, pointer := r.act.step, to.Sub(from), r.Situation.Pointer.Sub(from)
	if !r.Situation.PointerKnown || !step.aimsAt(pointerX, pointerY) || way.Length() < slack {
		return to
	}
	along, aside := pointer.Dot(way)/way.Length(), 0.0
	if step.On == Air && step.X != nil && step.Y != nil {
		aside = pointer.Dot(pointer) - along*along
	}
	if along <= 0 || aside > chaseGap*chaseGap {
		return to
	}
	return from.Add(way.AtMost(max(along-math.Sqrt(chaseGap*chaseGap-aside), 0)))
}

func (r *Runner) prepareJump() outcome {
	a, spot, anchor, right := &r.act, r.spot, r.anchor, r.right
	if !r.aim() && a.step.On != Air {
		r.spot, r.anchor, r.right = spot, anchor, right
		return lost
	}
	a.Speed = terrain.Clamp(r.number(a.step.Speed, &a.memo, jumpSpeed)*r.unit(), leastFall, TopSpeed)
	return going
}

func (r *Runner) prepareFall() outcome {
	const mostDrag = 25
	a := &r.act
	a.Launch = r.distance(a.step).AtMost(TopSpeed)
	if a.Launch.Y >= 0 && r.hold(Floor, r.anchor) != nil || a.Launch == (terrain.Vec{}) && r.pose() == Wall && r.on() == Wall {
		return done
	}
	r.letGo()
	if a.Launch.X != 0 {
		r.right = a.Launch.X > 0
	}
	a.Gravity, a.Window = max(r.number(a.step.Gravity, &a.memo, gravity)*r.unit(), leastFall), r.window.ID
	a.Drag = terrain.Vec{X: r.number(a.step.DragX, &a.memo, dragX), Y: r.number(a.step.DragY, &a.memo, dragY)}.Within(terrain.Vec{}, terrain.Vec{X: mostDrag, Y: mostDrag})
	return going
}
