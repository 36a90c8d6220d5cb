package behavior

import (
	"time"

	"mochi/behavior/species"
)

var pickingUp = &node{name: "picking up", reports: Pickup, carried: true, moves: true, enter: func(c *Companion, in intent) state {
	first, second := c.state.join(c, species.ClipPickup)
	letGo, holds := c.own(c.posture, species.ClipPutDown)
	c.moveTo(in.to)
	c.posture = standing
	switch {
	case first.clip != nil:
	case holds:
		first = letGo.as(species.ClipPickup).reversed().inAHurry()
	case in.clip != "":
		first = c.perform(in.clip).as(species.ClipPickup)
	default:
		first = c.perform(species.ClipPickup)
		first.hurried = !c.species.Has(species.ClipPickup)
	}
	c.show(first)
	c.world.pointer.swing = swing{x: in.to.at.x, reached: c.world.now}
	return &lift{twoClips{second: second}}
}}

var held = &node{name: "held", reports: Held, carried: true, moves: true, enter: func(c *Companion, _ intent) state {
	c.show(c.perform(c.heldRole()).forever())
	return grip{}
}}

var puttingDown = &node{name: "putting down", reports: PutDown, enter: func(c *Companion, in intent) state {
	undone, _ := c.state.join(c, species.ClipPutDown)
	far := in.to.at.sub(c.feet()).length() > shortDrop
	c.moveTo(in.to)
	c.posture = c.postureOn(in.to.edge)
	play := c.perform(species.ClipPutDown)
	switch {
	case c.posture == standing && undone.clip != nil:
		play = undone
	case c.node.carried:
	case far:
		// Sent elsewhere, it travels as if carried, and is set down on arrival.
		play.frame, play.linger = 0, max(in.until-c.world.now, slideTime)
	case c.posture == standing:
		play = c.perform(species.ClipLand)
	}
	c.show(play)
	return landing{}
}}

type lift struct{ twoClips }

func (*lift) yield(*Companion, priority) {}

func (*lift) flow(c *Companion, _ time.Duration) { c.world.pointer.swing.follow(c.at.x, c.world.now) }

func (l *lift) nextFrame(c *Companion) {
	if !l.goOn(c) {
		c.send(done, c.doing)
	}
}

func (*lift) join(c *Companion, role string) (first, second playback) {
	if role == species.ClipPutDown && c.play.posture == standing && c.play.clip.Name != species.ClipSleepPickup &&
		c.play.clip.Name != species.ClipWake && c.play.clip.Name != species.ClipDoze && (c.play.early() || c.play.backwards) {
		first = c.play.undone(role)
	}
	return first, second
}

type grip struct{ oneShot }

func (grip) yield(*Companion, priority) {}

func (grip) flow(c *Companion, _ time.Duration) { c.world.pointer.swing.follow(c.at.x, c.world.now) }

func (grip) deadline(c *Companion) time.Duration { return c.world.pointer.swing.deadline(c.at.x) }

func (grip) advance(c *Companion) { c.world.pointer.swing.shown = c.world.now }

func (grip) groundChanged(c *Companion) {
	if role := c.heldRole(); role != c.play.role {
		c.showAndTell(c.perform(role).forever())
	}
}

func (grip) view(c *Companion, v *View) {
	if c.play.role == species.ClipHeld {
		c.lean(v)
	}
}

// heldRole is to cry if it is too high to be dropped.
func (c *Companion) heldRole() string {
	if c.tooHigh() {
		return species.ClipCry
	}
	return species.ClipHeld
}

type landing struct{ oneShot }

func (landing) yield(c *Companion, p priority) {
	if p == directPriority {
		c.play.hurry(c.world.now)
	}
}

func (landing) join(c *Companion, role string) (first, second playback) {
	if role == species.ClipPickup && c.play.role == species.ClipPutDown && (c.play.early() || c.play.backwards) {
		first = c.play.undone(role)
	}
	return first, second
}

// pickUp takes the companion into the hand, which ends all that it was asked to do.
func (c *Companion) pickUp(on event, at vec) {
	c.agenda.act, c.agenda.crowded = intent{}, false
	c.endJourney()
	c.rouse()
	c.notePlay()
	in := intent{priority: directPriority, to: spot{at: at}}
	if m := c.pick(species.DragStart, false); m != nil {
		c.record(m)
		in.clip = m.Via
	}
	c.send(on, in)
}

func (c *Companion) carryTo(at vec) {
	if allowed := c.allowed(); len(allowed) == 1 && len(c.world.outputs) > 1 {
		at = c.within(at, allowed[0])
	}
	c.moveTo(spot{at: at})
	c.state.groundChanged(c)
}
