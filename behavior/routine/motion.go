package routine

import "math"

// The defaults of motion, in units and seconds.
const (
	jumpSpeed    = 500
	gravity      = 1250
	dragX, dragY = 1.25, 2.5
	// strollSpeed is in body heights a second, for a clip that has no speed.
	strollSpeed = 0.55
)

// These are in logical pixels, and seconds.
const (
	// chaseGap keeps a chaser off what the user is pointing at.
	chaseGap = 120
	// topSpeed is the most that anything moves, and leastFall the least that a fall gains.
	topSpeed, leastFall = 4000, 50
)

// aim works out the target. An axis that the step leaves out stays as it is.
func (r *Runner) aim() {
	a := &r.act
	here := r.local(r.anchor)
	a.target = r.inArea(r.global(Vec{r.number(a.step.X, &a.memo, here.X), r.number(a.step.Y, &a.memo, here.Y)}))
}

// way gives where a move is and where it ends, as they are drawn.
func (r *Runner) way() (from, to Vec) {
	a := &r.act
	target := r.anchor
	if a.step.On != Wall && a.step.X != nil {
		target.X = a.target.X
	}
	if (a.step.On == Wall || a.step.On == Air) && a.step.Y != nil {
		target.Y = a.target.Y
	}
	from, to = r.shown(r.anchor, a.step.On), r.shown(target, a.step.On)
	if r.chasing() {
		to = r.shortOfPointer(from, to)
	}
	return from, to
}

func (r *Runner) chasing() bool {
	return r.Scene.PointerKnown && (r.act.step.X.usesPointer() || r.act.step.Y.usesPointer())
}

// shortOfPointer ends the way where it would come within chaseGap of the pointer.
// Along an edge, only the distance along that edge counts.
func (r *Runner) shortOfPointer(from, to Vec) Vec {
	way, pointer := to.sub(from), r.Scene.Pointer.sub(from)
	if way.length() < slack {
		return from
	}
	along, aside := (pointer.X*way.X+pointer.Y*way.Y)/way.length(), 0.0
	if step := r.act.step; step.On == Air && step.X != nil && step.Y != nil {
		aside = pointer.length()*pointer.length() - along*along
	}
	if along <= 0 || aside > chaseGap*chaseGap {
		return to
	}
	return from.toward(to, max(along-math.Sqrt(chaseGap*chaseGap-aside), 0))
}

func (r *Runner) beginMove() outcome {
	a := &r.act
	r.aim()
	a.speed = r.number(a.step.Speed, &a.memo, 0) * r.unit()
	from, to := r.way()
	// With no way to go it is over at once, unless it is also the change to another edge's pose.
	if to.sub(from).length() < 1 && (a.step.On == Air || a.step.On == r.side) {
		r.arrive(done)
		return done
	}
	if was := r.right; !near(from.X, to.X) {
		r.right = to.X > from.X
		a.turning = r.right != was && a.step.Turning != ""
	}
	return going
}

// pace is the speed of a move whose clip has neither velocities nor steps.
func (r *Runner) pace() float64 {
	switch a := &r.act; {
	case a.speed > 0:
		return min(a.speed, topSpeed)
	case a.clip.Speed > 0:
		return min(a.clip.Speed*r.Scene.Zoom, topSpeed)
	}
	return strollSpeed * r.Scene.Body.Y
}

func (r *Runner) move(seconds float64) outcome {
	a := &r.act
	if a.step.Follow {
		r.aim()
	}
	from, to := r.way()
	if !near(from.X, to.X) {
		r.right = to.X > from.X
	}
	var far float64
	switch c := a.clip; {
	case c.stride != Vec{}:
		// The velocities give the pace and the target the direction, so it always gets there.
		v := c.velocityAt(a.frame)
		far = clamp((v.X*c.stride.X+v.Y*c.stride.Y)/c.stride.length()*r.unit(), -topSpeed, topSpeed) * seconds
	case !c.stepped:
		far = r.pace() * seconds
	case a.frame+1 == c.LoopTo:
		far = c.Frames[c.LoopFrom].Step * r.Scene.Zoom
	default:
		far = c.Frames[a.frame+1].Step * r.Scene.Zoom
	}
	if to.sub(from).length() <= max(far, slack) {
		r.anchor = to
		return done
	}
	r.anchor = r.shown(from.toward(to, far), a.step.On)
	return going
}

// arrive puts the anchor on the target of a step that has ended, which may lie
// further into a corner than the body went.
func (r *Runner) arrive(result outcome) {
	a := &r.act
	switch {
	case result != done:
	case a.step.Kind == Jump:
		r.anchor, r.side = a.target, r.landing()
	case a.step.Kind == Move && !r.chasing():
		if a.step.On != Wall && a.step.X != nil {
			r.anchor.X = a.target.X
		}
		if (a.step.On == Wall || a.step.On == Air) && a.step.Y != nil {
			r.anchor.Y = a.target.Y
		}
	case a.step.Kind == Fall && !r.isOn(Floor, r.anchor):
		r.anchor.X, r.side = a.target.X, Wall
	}
}

// drift follows the velocities of a clip that has no target, and turns back at the screen's side.
func (r *Runner) drift(seconds float64) {
	v := r.act.clip.velocityAt(r.act.frame)
	if v == (Vec{}) {
		return
	}
	way := Vec{}.toward(Vec{v.X * r.forward(), v.Y}.times(r.unit()), topSpeed).times(seconds)
	switch r.act.step.On {
	case Wall:
		way.X = 0
	case Floor, Ceiling:
		way.Y = 0
	case Air:
	}
	free := r.shown(r.anchor, r.side).add(way)
	if r.anchor = r.shown(free, r.side); r.anchor.X != free.X {
		r.right = !r.right
	}
}

// landing is the side whose pose a jump ends in.
func (r *Runner) landing() Side {
	if r.act.step.On == Air {
		return Floor
	}
	return r.act.step.On
}

// jumpGoal is where the feet are as the body reaches the target.
func (r *Runner) jumpGoal() Vec {
	side := r.landing()
	return r.shown(r.shown(r.act.target, side).add(r.toFeet(side)), Floor)
}

func (r *Runner) beginJump() outcome {
	a := &r.act
	r.aim()
	feet, right := r.feet(), r.right
	if !near(a.target.X, feet.X) {
		r.right = a.target.X > feet.X
	}
	if a.step.On != Air && !r.isOn(a.step.On, a.target) {
		r.right = right
		return lost
	}
	r.anchor, r.side = r.inArea(feet), Floor
	a.speed = clamp(r.number(a.step.Speed, &a.memo, jumpSpeed)*r.unit(), leastFall, topSpeed)
	return going
}

// jump makes an arc by aiming above the goal, by half of the way that is left sideways.
func (r *Runner) jump(seconds float64) outcome {
	a := &r.act
	if a.step.Follow {
		r.aim()
	}
	from, goal := r.shown(r.anchor, Floor), r.jumpGoal()
	if r.chasing() {
		if short := r.shortOfPointer(from, goal); short != goal {
			a.target, goal = short, short
		}
	}
	above := Vec{goal.X, goal.Y - math.Abs(goal.X-from.X)/2}
	r.anchor = r.shown(from.toward(above, a.speed*seconds), Floor)
	a.velocity = r.anchor.sub(from).times(1 / seconds)
	if above.sub(from).length() <= a.speed*seconds {
		r.anchor = goal
		return done
	}
	return going
}

func (r *Runner) beginFall() outcome {
	a := &r.act
	a.velocity = Vec{}.toward(r.distance(a.step), topSpeed)
	if a.velocity.Y >= 0 && r.isOn(Floor, r.anchor) || a.velocity == (Vec{}) && r.side == Wall && r.isOn(Wall, r.anchor) {
		return done
	}
	if r.letGo(); a.velocity.X != 0 {
		r.right = a.velocity.X > 0
	}
	a.gravity = max(r.number(a.step.Gravity, &a.memo, gravity)*r.unit(), leastFall)
	a.drag = Vec{clamp(r.number(a.step.DragX, &a.memo, dragX), 0, 25), clamp(r.number(a.step.DragY, &a.memo, dragY), 0, 25)}
	return going
}

// fall ends on a floor, or where the body meets a wall.
func (r *Runner) fall(seconds float64) outcome {
	a := &r.act
	a.velocity.X -= a.velocity.X * min(a.drag.X*seconds, 1)
	a.velocity.Y += a.gravity*seconds - a.velocity.Y*min(a.drag.Y*seconds, 1)
	a.velocity = Vec{}.toward(a.velocity, topSpeed)
	from := r.shown(r.anchor, Floor)
	free := from.add(a.velocity.times(seconds))
	to := r.shown(free, Floor)
	if r.anchor = to; to.Y > free.Y { // its head is at the ceiling
		a.velocity.Y = 0
	}
	for _, w := range r.Scene.Windows {
		top := Vec{to.X, float64(w.Frame.Min.Y)}
		if from.Y < top.Y && top.Y <= r.anchor.Y && r.touchesWindow(w, windowTop, top) {
			r.anchor, r.window = top, w
		}
	}
	if a.velocity.Y >= 0 && r.isOn(Floor, r.anchor) {
		return done
	}
	if a.velocity.X == 0 {
		return going
	}
	// The area's wall and the window's, in the direction of the fall.
	walls := [...]int{r.Scene.Area.Min.X, r.window.Frame.Max.X}
	if r.right {
		walls = [...]int{r.Scene.Area.Max.X, r.window.Frame.Min.X}
	}
	for _, x := range walls {
		wall := Vec{float64(x), to.Y}
		touch := wall.add(r.toFeet(Wall)).X
		if within(touch, min(from.X, free.X), max(from.X, free.X)) && r.isOn(Wall, wall) {
			r.anchor.X, a.target = touch, wall
			return done
		}
	}
	return going
}
