package behavior

import (
	"time"

	"mochi/behavior/routine"
	"mochi/behavior/species"
)

// priority orders what may cut what short.
type priority int

const (
	idlePriority priority = iota
	ambientPriority
	standingPriority // work and sleep, which wait for any act of the user's
	emotePriority
	movementPriority
	transitionPriority
	directPriority
)

// aim is the kind of an intent.
type aim int

const (
	nothing aim = iota

	// Passing acts. Only the newest waits.
	playClip
	playEmote
	playRoutine
	beThrown
	playMove
	answerTrigger
	answerClick
	greetFriend
	useComputer
	stroll
	stepAside

	// Orders for a place. The newest replaces the one before.
	putThere
	goThere

	// Standing intents, taken up whenever it comes to rest.
	sleep
	showBusy
	showWaiting
	showDone
	showFailed
	goOnOuting
	sayGoodbye
)

// intent is something that a companion is to do, or is doing.
type intent struct {
	aim      aim
	priority priority
	// discreet says that it has nothing to show, and may stay ducked.
	discreet bool

	clip    string
	trigger species.Trigger
	move    *move
	routine *routine.Routine
	until   time.Duration // how long the clip's loop repeats
	left    bool          // the way to face

	goal    site // where a journey ends
	to      spot // where this state ends
	posture posture
	hurried bool

	height   float64 // of a jump
	velocity vec     // of a fall
	fatal    bool
	keep     keep // what the spot where it ends becomes
}

// resting is the intent of a companion that has nothing to do.
var resting = intent{discreet: true}

// agenda is what a companion has been asked and has not done yet.
type agenda struct {
	act     intent
	place   intent
	legs    int  // how many its journey has had
	crowded bool // it has come to a stop inside another
	sleep   bool // the user's Sleep
	news    int  // the last news of work that it has shown
	outing  outing

	// These are never unless they apply.
	napUntil   time.Duration
	awakeUntil time.Duration // though the user is away
	leaveBy    time.Duration
}

func newAgenda() agenda { return agenda{napUntil: never, awakeUntil: never, leaveBy: never} }

func (a *agenda) deadline() time.Duration {
	return min(a.leaveBy, a.napUntil, a.awakeUntil, a.outing.deadline())
}

// followAgenda ends what has had its time.
func (c *Companion) followAgenda() {
	switch a, now := &c.agenda, c.world.now; {
	case a.leaveBy <= now:
		c.hurryOut()
	case a.napUntil <= now:
		a.napUntil = never
	case a.awakeUntil <= now:
		a.awakeUntil = never
	default:
		c.endSit()
	}
	c.reconsider()
}

// next gives the highest of its intents. It changes nothing.
func (c *Companion) next() intent {
	a, w := &c.agenda, c.world
	switch {
	case c.leaving():
		return intent{aim: sayGoodbye, priority: directPriority}
	case a.act.aim == answerClick:
		return a.act
	case a.place.aim != nothing && c.placed():
		return a.place
	case a.act.aim != nothing:
		return a.act
	case a.crowded:
		return intent{aim: stepAside, priority: standingPriority, discreet: true}
	case a.sleep:
		return toSleep
	}
	if in := c.nextWork(); in.aim != nothing {
		return in
	}
	if leg := a.outing.next(); leg.aim != nothing && c.placed() {
		return leg
	}
	if a.napUntil != never || w.away && a.awakeUntil == never {
		return toSleep
	}
	return intent{}
}

// lasts reports whether the intent stands for as long as the companion follows it.
func (in intent) lasts() bool {
	switch in.aim {
	case goThere, sleep, showBusy, showWaiting, goOnOuting, sayGoodbye:
		return true
	}
	return false
}

// reconsider makes way for the highest intent, if that is not what it is doing.
func (c *Companion) reconsider() {
	c.keepManners()
	switch next := c.next(); {
	case c.holdsStill() || c.node.final:
	case next.aim == putThere:
		c.agenda.place = intent{}
		c.put(next)
		c.reconsider()
	case next.aim == answerClick && (c.node.asleep || c.pass(click, intent{priority: directPriority})):
		c.agenda.act = intent{}
		c.answerClick(next.trigger)
	case next.lasts() && next.aim == c.doing.aim && next.goal == c.doing.goal:
	case c.doing.lasts():
		// What it follows has ended or been outranked, whatever comes next.
		c.state.yield(c, max(next.priority, c.doing.priority))
	default:
		c.state.yield(c, next.priority)
	}
	c.keepManners()
}

// ask has an act start from the idle pose: at once, or as soon as the companion can get there without a pop.
func (c *Companion) ask(act intent) {
	c.agenda.act = act
	c.reconsider()
}

// offer is ask for what is not worth waiting for, nor worth waking, coming up or letting go of a wall for.
func (c *Companion) offer(act intent) {
	busy := c.doing.priority >= act.priority || c.node.asleep || c.holdsStill()
	next := c.next()
	wanted := next.aim == nothing && !c.tuck.shy || act.trigger.ByPointer() && next.priority <= standingPriority && next.aim != sleep
	if !busy && wanted && !c.paused() && c.upright() {
		c.ask(act)
	}
}

// takeUp starts the highest intent from idle, by way of the posture that it needs.
func (c *Companion) takeUp() {
	for !c.holdsStill() {
		next := c.next()
		if c.takePosture(c.postureFor(next), next) || next.aim == nothing {
			return
		}
		if next == c.agenda.act {
			c.agenda.act = intent{}
		}
		if c.start(next) {
			return
		}
	}
}

// postureFor gives the posture in which an intent starts.
func (c *Companion) postureFor(in intent) posture {
	switch in.aim {
	case playRoutine, stroll, stepAside, goThere, goOnOuting:
		return c.postureOn(c.edge)
	case playClip, playEmote, playMove, answerTrigger, greetFriend, useComputer, sayGoodbye:
		return standing
	}
	if role, shows := aimRoles[in.aim]; shows && c.species.Own(species.ClipDangle, role) == nil {
		return c.postureOn(c.edge) // it gets up from a seat, where a nod would not be noticed
	}
	return c.restingPosture()
}

// aimRoles gives the role that shows an aim in any posture.
var aimRoles = map[aim]string{
	sleep: species.ClipSleep, showBusy: species.ClipWork, showWaiting: species.ClipWait, showDone: species.ClipCheer, showFailed: species.ClipSad,
}

// start begins an intent from idle. It reports false if that came to nothing, and the intent no longer stands.
func (c *Companion) start(in intent) bool {
	switch in.aim {
	case playClip:
		return c.send(react, in)
	case playEmote:
		return c.emote()
	case playRoutine:
		return c.startRoutine(in)
	case playMove:
		return c.act(in.move, in.priority)
	case answerTrigger:
		return c.answer(in.trigger, in.priority)
	case greetFriend:
		return c.greetFriend(in.left)
	case useComputer:
		return c.send(typeOn, in)
	case stroll:
		return c.stroll(in)
	case stepAside:
		return c.stepAside(in)
	case goThere, goOnOuting:
		return c.nextLeg(in)
	case sleep:
		return c.send(doze, in)
	case showBusy:
		return c.send(getBusy, in)
	case showWaiting:
		return c.send(getStuck, in)
	case showDone, showFailed:
		return c.showOutcome(in)
	case sayGoodbye:
		return c.send(leave, in)
	}
	c.reconsider() // a click or a move, which need not start from idle
	return true
}
