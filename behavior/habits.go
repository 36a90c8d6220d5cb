package behavior

import (
	"time"

	"mochi/behavior/species"
)

const (
	idleTimeout  = 30 * time.Second
	livelyFactor = 3
	actChance    = 0.4 // most quiet moments stay quiet
	danceChance  = 0.2
	// Habits wait for the idle loop to come round to the pose that they start
	// from, which also saves them a wake-up of their own; but no longer than this.
	loopWait = 4 * time.Second

	lateFrom, lateUntil = 23, 5 // the hours in which it yawns

	// It types along once the user has been at it for this long.
	longStretch = time.Minute
	// A pause brings on an outing only this long after the last one.
	outingRest = 4 * time.Minute
)

// The habits, in the order in which they get their turn.
const (
	helloHabit = iota
	napHabit
	danceHabit
	yawnHabit
	pauseHabit
	outingHabit
	typeHabit
	routineHabit
	timeoutHabit
	actHabit
	blinkHabit
	habitCount
)

// span is a range from which a wait is drawn. The zero span is never.
type span struct{ lo, hi time.Duration }

// habit is something that a companion does of its own accord, from idle.
type habit struct {
	every span // without one, something else sets its time
	first span // if the first wait is another
	retry span // if it is tried again sooner when nothing came of it
	brisk bool // it comes more often at Lively
	// upright says that it needs the companion on its feet and not ducked.
	upright bool
	do      func(*Companion) (done bool)
}

func newHabits() [habitCount]habit {
	const second, minute = time.Second, time.Minute
	return [habitCount]habit{
		helloHabit:   {do: (*Companion).sayHello},
		napHabit:     {every: span{10 * minute, 25 * minute}, brisk: true, do: (*Companion).takeNap},
		danceHabit:   {upright: true, do: (*Companion).dance},
		yawnHabit:    {every: span{4 * minute, 9 * minute}, brisk: true, upright: true, do: (*Companion).yawn},
		pauseHabit:   {do: (*Companion).goOutInPause},
		outingHabit:  {every: span{12 * minute, 22 * minute}, first: span{90 * second, 200 * second}, retry: span{20 * second, minute}, brisk: true, do: (*Companion).goOutRested},
		typeHabit:    {every: span{8 * minute, 15 * minute}, first: span{minute, 3 * minute}, retry: span{15 * second, 30 * second}, brisk: true, do: (*Companion).typeAlong},
		routineHabit: {every: span{second, 2 * second}, retry: span{10 * second, 20 * second}, do: (*Companion).takeUpRoutines},
		timeoutHabit: {every: span{idleTimeout, idleTimeout}, upright: true, do: (*Companion).timeOut},
		actHabit:     {every: span{20 * second, 45 * second}, brisk: true, upright: true, do: (*Companion).quietAct},
		blinkHabit:   {every: span{4 * second, 8500 * time.Millisecond}, do: (*Companion).blink},
	}
}

// habits is when each habit is next due, and what keeps them from getting dull.
type habits struct {
	due        [habitCount]time.Duration
	recent     [2]string // the last two things that it did, blinks aside
	lastAct    string
	lastOuting time.Duration
}

func noHabits() habits {
	h := habits{lastOuting: longAgo}
	for i := range h.due {
		h.due[i] = never
	}
	return h
}

func (h *habits) did(act string) { h.recent = [2]string{h.recent[1], act} }

// tiresome reports an act that would come for the third time in a row.
func (h *habits) tiresome(act string) bool { return h.recent == [2]string{act, act} }

func (h *habits) delay(by time.Duration) {
	for i := range h.due {
		h.due[i] = later(h.due[i], by)
	}
}

// putOffHabits leaves the user some quiet after a touch or a command.
func (c *Companion) putOffHabits() {
	due, now := &c.habits.due, c.world.now
	for i, quiet := range [...]time.Duration{napHabit: time.Minute, outingHabit: 30 * time.Second, typeHabit: 5 * time.Second, routineHabit: 3 * time.Second, timeoutHabit: idleTimeout, actHabit: 5 * time.Second} {
		if quiet > 0 {
			due[i] = max(due[i], now+quiet)
		}
	}
}

// planHabits starts the waits afresh. The long ones that have a first wait go on, or sleep would bring them forward.
func (c *Companion) planHabits() {
	for i, h := range c.world.habits {
		switch due := &c.habits.due[i]; {
		case i == helloHabit, i == routineHabit && c.life.runner == nil:
		case c.world.settings.Ambient == AmbientOff:
			*due = never
		case h.first == span{}:
			*due = c.after(h, h.every)
		case *due == never || c.world.settings.Ambient == Lively:
			*due = min(*due, c.after(h, h.first))
		}
	}
	if !c.species.Has(species.ClipBlink) {
		c.habits.due[blinkHabit] = never
	}
}

func (c *Companion) after(h habit, s span) time.Duration {
	if s == (span{}) {
		return never
	}
	wait := c.world.between(s.lo, s.hi)
	if h.brisk && c.world.settings.Ambient == Lively {
		wait /= livelyFactor
	}
	return c.world.now + wait
}

func (c *Companion) habitDeadline() time.Duration {
	if c.holdsStill() {
		return never
	}
	due := never
	for _, at := range c.habits.due {
		due = min(due, at)
	}
	if c.bond.rank() > c.bond.celebrated {
		due = min(due, c.world.now)
	}
	if c.play.until != never {
		due = later(due, loopWait)
	}
	return due
}

// followHabits goes through what is due until something comes of it.
func (c *Companion) followHabits() {
	for done, i := c.holdsStill() || c.celebrateRank(), 0; !done && i < habitCount; i++ {
		h, due := c.world.habits[i], &c.habits.due[i]
		if *due > c.world.now {
			continue
		}
		*due = c.after(h, h.every)
		if done = (!h.upright || c.upright() && !c.tuck.down) && h.do(c); !done && h.retry != (span{}) {
			*due = c.after(h, h.retry)
		}
	}
	c.keepManners()
}

func (c *Companion) sayHello() bool {
	if !c.upright() {
		return c.react(species.ClipCheer, emotePriority)
	}
	return c.answer(species.Return, emotePriority)
}

func (c *Companion) takeNap() bool {
	if !c.species.Has(species.ClipSleep) || c.underPointer() || c.habits.tiresome(species.ClipDoze) || c.agenda.outing.stage != atHome {
		return false
	}
	c.habits.did(species.ClipDoze)
	return c.nap("")
}

func (c *Companion) dance() bool { return c.world.music && c.answer(species.Music, ambientPriority) }

func (c *Companion) yawn() bool {
	if hour := c.world.host.Hour(); hour < lateFrom && hour >= lateUntil || !c.species.Has(species.ClipYawn) || c.habits.tiresome(species.ClipYawn) {
		return false
	}
	c.habits.did(species.ClipYawn)
	return c.react(species.ClipYawn, ambientPriority)
}

func (c *Companion) goOutInPause() bool {
	return c.world.now-c.habits.lastOuting >= c.restAfterOuting() && c.world.pausedFor() >= longPause && c.goOutRested()
}

// goOutRested begins an outing, and counts the wait for the next from now.
func (c *Companion) goOutRested() bool {
	if !c.goOut() {
		return false
	}
	h := c.world.habits[outingHabit]
	c.habits.lastOuting, c.habits.due[outingHabit] = c.world.now, c.after(h, h.every)
	return true
}

func (c *Companion) typeAlong() bool {
	w := c.world
	return w.activity == Active && w.now-w.activeSince >= longStretch && c.species.Own(c.drawnPosture().clip, species.ClipTyping) != nil &&
		!c.locked(species.ClipTyping) && c.send(typeOn, intent{priority: ambientPriority, discreet: true})
}

func (c *Companion) timeOut() bool { return c.answer(species.IdleTimeout, ambientPriority) }

func (c *Companion) quietAct() bool {
	w := c.world
	if w.music && w.chance(danceChance) && c.dance() {
		return true
	}
	if !w.chance(actChance) {
		return false
	}
	m := c.pickAny(c.habits.lastAct, func(m *move) bool {
		return m.Trigger == species.AmbientAct && c.possible(m, false) && !c.cooling(m)
	})
	if m == nil {
		return false
	}
	c.habits.lastAct = m.Clip
	return c.run(m, ambientPriority)
}

func (c *Companion) blink() bool {
	return c.species.Own(c.drawnPosture().clip, species.ClipBlink) != nil && !c.locked(species.ClipBlink) &&
		c.send(react, intent{clip: species.ClipBlink, priority: ambientPriority, discreet: true})
}
