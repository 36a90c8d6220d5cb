package behavior

import (
	"time"

	"mochi/behavior/routine"
	"mochi/behavior/terrain"
)

const (
	// A routine that was asked for runs this long before work or manners may end it.
	routineGrace = 10 * time.Second
	// One that must end has this long to come down, and then this long to play out its clip.
	landingTime, windDownTime = 1500 * time.Millisecond, 400 * time.Millisecond
)

// inRoutine runs the pack's own routines, one after another. The runner has been started
// by then. To the graph it is one state, whose phases differ in what they report.
var inRoutine = &node{name: "in a routine", reports: Idle, enter: func(c *Companion, in intent) state {
	s := &performance{why: in, graceEnds: never, landBy: never, sleepy: c.agenda.sleep}
	if in.aim == playRoutine {
		s.graceEnds = c.world.now + routineGrace
	}
	s.showPose(c)
	return s
}}

var (
	routinePhases = map[routine.Kind]*node{
		routine.Stay: {phaseOf: inRoutine, reports: Idle, ownFooting: true},
		routine.Play: {phaseOf: inRoutine, reports: Reacting, ownFooting: true},
		routine.Turn: {phaseOf: inRoutine, reports: Reacting, ownFooting: true},
		routine.Move: {phaseOf: inRoutine, reports: Walking, ownFooting: true, moves: true},
		routine.Jump: {phaseOf: inRoutine, reports: Jumping, ownFooting: true, moves: true, airborne: true},
		routine.Fall: {phaseOf: inRoutine, reports: Falling, ownFooting: true, moves: true, airborne: true},
	}
	routineEnding = &node{phaseOf: inRoutine, reports: Reacting}
)

// performance is a run of routines. The runner says where the companion is, and what it shows.
type performance struct {
	oneShot
	why    intent // of the first routine; the others are its own choice
	pose   routine.Pose
	told   *routine.Routine // the last that scripts have heard of
	sleepy bool             // the user's Sleep stood before it began

	graceEnds time.Duration
	landBy    time.Duration // never, unless it is to end once it is down
}

func (*performance) view(c *Companion, v *View) { c.keepLoop(v) }

func (s *performance) deadline(c *Companion) time.Duration {
	r := c.life.runner
	if running := r.Running(); running.Watches() && c.pointerMoved() {
		return c.world.now
	}
	return min(r.Deadline(), s.graceEnds, s.landBy)
}

func (s *performance) advance(c *Companion) {
	if s.graceEnds <= c.world.now {
		s.graceEnds, c.doing.priority = never, ambientPriority
	}
	if s.step(c) {
		c.reconsider()
	}
}

func (s *performance) groundChanged(c *Companion) {
	drawn := c.drawn()
	s.step(c)
	c.slideFrom(drawn)
}

// step brings the runner up to now, and reports whether the state goes on.
func (s *performance) step(c *Companion) bool {
	r, now := c.life.runner, c.world.now
	if c.paused() && !r.Airborne() {
		s.end(c)
		return false
	}
	c.setScene()
	if r.Advance(now); r.Running() != nil {
		s.follow(c)
	} else if s.showPose(c); !s.drawNext(c) {
		s.end(c)
		return false
	}
	if s.landBy <= now || !r.Airborne() && (s.landBy != never || c.node.moves && c.holdsStill()) {
		s.end(c)
		return false
	}
	return true
}

// drawNext goes on to another routine, unless anything else is due. A stop at idle would show its pose between the two.
func (s *performance) drawNext(c *Companion) bool {
	if s.arrive(c); s.landBy != never || c.next().aim != nothing || c.holdsStill() || c.habitComesFirst() || !c.drawRoutine() {
		return false
	}
	s.why, s.graceEnds = intent{priority: ambientPriority}, never
	c.doing = s.why
	s.follow(c)
	return true
}

// arrive notes where a routine has left it.
func (s *performance) arrive(c *Companion) {
	c.settle(s.why.keep)
	s.why.keep = inPassing
	c.noteCrowding()
}

// follow shows what the runner has come to, and tells scripts of any change.
func (s *performance) follow(c *Companion) {
	r := c.life.runner
	state, role := c.node.reports, c.play.role
	s.showPose(c)
	c.node, c.doing.routine = routinePhases[r.Doing()], r.Running()
	if s.why.keep == asHome && !r.Moving() {
		s.arrive(c) // it was thrown, and has come down
	}
	if c.node.reports != state || c.play.role != role || c.doing.routine != s.told {
		s.told = c.doing.routine
		c.world.host.Changed(c.Status())
	}
}

func (s *performance) showPose(c *Companion) {
	pose := c.life.runner.Pose()
	to := c.spotOf(pose)
	if to.at != c.at {
		c.stay.settled = false
	}
	c.moveTo(to)
	c.facesLeft, c.posture = !pose.Right, travelPosture(terrain.Edge{Side: sideOf(pose)})
	if pose.Clip != s.pose.Clip || pose.Right != s.pose.Right || pose.Side != s.pose.Side {
		c.play = c.face(c.posture, pose.Clip, c.species.Clips[pose.Clip])
	}
	s.pose, c.play.frame, c.play.until = pose, min(pose.Frame, len(c.play.clip.Frames)-1), never
}

func (s *performance) yield(c *Companion, p priority) {
	r, next := c.life.runner, c.next()
	if next.aim == playRoutine && !r.Airborne() {
		// It goes from one pose to the next, as it does by itself.
		if c.agenda.act = (intent{}); r.Start(next.routine, c.world.now) {
			s.why, s.graceEnds, s.landBy, s.sleepy = next, c.world.now+routineGrace, never, c.agenda.sleep
			c.doing = next
			s.follow(c)
		}
		return
	}
	if s.mustEnd(c, p) {
		s.stop(c)
	}
}

func (s *performance) mustEnd(c *Companion, p priority) bool {
	asked := s.why.aim == playRoutine
	switch {
	case p > standingPriority, c.agenda.sleep && !s.sleepy, c.paused():
		return true
	case s.graceEnds != never:
		return false
	case p == ambientPriority && asked:
		return !c.node.moves // manners let it get to where it was sent
	case p > idlePriority:
		return true
	}
	return s.why.aim == nothing && !c.mayRun(c.life.runner.Running())
}

// halt leaves a pose as it is, so that a click can find its hotspot.
func (s *performance) halt(c *Companion) {
	switch {
	case c.node.airborne && c.holdsStill():
		s.end(c) // into a plain fall, in which a press catches it
	case c.node.moves:
		s.stop(c)
	}
}

// stop ends it now, or once it is down.
func (s *performance) stop(c *Companion) {
	if c.node.airborne && c.choices.Gravity {
		s.landBy = min(s.landBy, c.world.now+landingTime)
	} else {
		s.end(c)
	}
}

// end hands the companion back: to its edge, on which its clip plays out, or else to a fall.
func (s *performance) end(c *Companion) {
	r := c.life.runner
	to := c.spotAt(c.confine(c.at))
	if track, fits := c.track(c.edge); fits && c.edge.Owner != terrain.Nobody {
		to = spot{vecOf(track.Nearest(c.at.point())), c.edge}
	}
	if to.edge.Owner == terrain.Nobody && (c.choices.Gravity || c.posture != standing || r.Airborne() && c.holdsStill()) {
		c.stay.settled = false
		c.send(drop, intent{priority: transitionPriority, to: to, velocity: vec{r.Velocity().X, r.Velocity().Y}, keep: s.why.keep})
		return
	}
	c.slideTo(to)
	c.posture = c.postureOn(to.edge)
	s.arrive(c)
	midClip := r.Running() != nil && !c.node.moves && c.play.frame < len(c.play.clip.Frames)-1
	if midClip && !c.paused() && c.next().priority < directPriority {
		c.node, c.state = routineEnding, &windDown{until: c.world.now + windDownTime}
		c.play.hurry(c.world.now)
		c.world.host.Changed(c.Status())
		return
	}
	c.finish()
}

// windDown hurries through the rest of the clip, which may lead back to the resting pose.
type windDown struct {
	oneShot
	until time.Duration
}

func (w *windDown) deadline(*Companion) time.Duration { return w.until }
func (*windDown) advance(c *Companion)                { c.finish() }

func (*windDown) yield(c *Companion, p priority) {
	if p == directPriority {
		c.finish()
	}
}
