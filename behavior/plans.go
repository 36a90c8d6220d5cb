package behavior

import . "mochi/behavior/species"

import "time"

const (
	idleTimeout  = 30 * time.Second
	livelyFactor = 3
	actChance    = 0.4 // most quiet moments stay quiet
	danceChance  = 0.2
	// Own acts wait for the idle loop to come round to the pose that they start
	// from, which also saves them a wake-up of their own; but no longer than this.
	patience = 4 * time.Second

	lateFrom, lateUntil = 23, 5 // the hours in which it yawns
)

// plans are the times at which a companion next does something of its own accord.
type plans struct {
	blink, act, timeout, nap, yawn, dance time.Duration

	recent       [2]string // the last two things that it did, blinks aside
	lastAct      string
	lastReaction string
	owesHello    bool
	hello        time.Duration // no sooner than this
}

func (p *plans) did(act string) { p.recent = [2]string{p.recent[1], act} }

// tiresome reports an act that would come for the third time in a row.
func (p *plans) tiresome(act string) bool { return p.recent == [2]string{act, act} }

func (p *plans) touched(now time.Duration) {
	if p.timeout != never {
		p.timeout = now + idleTimeout
		p.act = max(p.act, now+5*time.Second)
		p.nap = max(p.nap, now+time.Minute)
	}
}

// plan starts every wait afresh.
func (c *Companion) plan() {
	p := &c.plans
	p.blink, p.act, p.timeout, p.nap, p.yawn, p.dance = never, never, never, never, never, never
	if c.world.settings.Ambient == AmbientOff {
		return
	}
	p.timeout = c.world.now + idleTimeout
	c.planBlink()
	c.planAct()
	c.planNap()
	c.planYawn()
}

func (c *Companion) planBlink() {
	if c.has(ClipBlink) {
		// Every 4 to 12 s, once the wait for the idle pose is counted in.
		c.plans.blink = c.world.now + c.world.between(4*time.Second, 12*time.Second-min(c.clips[ClipIdle].Length(), patience))
	}
}

func (c *Companion) planAct()  { c.plans.act = c.after(20*time.Second, 45*time.Second) }
func (c *Companion) planNap()  { c.plans.nap = c.after(10*time.Minute, 25*time.Minute) }
func (c *Companion) planYawn() { c.plans.yawn = c.after(4*time.Minute, 9*time.Minute) }

func (c *Companion) after(lo, hi time.Duration) time.Duration {
	wait := c.world.between(lo, hi)
	if c.world.settings.Ambient == Lively {
		wait /= livelyFactor
	}
	return c.world.now + wait
}

func (c *Companion) planDeadline() time.Duration {
	if c.holdsStill() {
		return never
	}
	p := &c.plans
	due := min(p.blink, p.act, p.timeout, p.nap, p.yawn, p.dance, c.awayDeadline())
	if p.owesHello {
		due = min(due, max(p.hello, c.world.now))
	}
	if c.bond.rank() > c.bond.celebrated {
		due = min(due, c.world.now)
	}
	if due != never && c.play.until != never {
		due += patience
	}
	return due
}

// followPlans goes through what is due until something comes of it. It runs
// only in real idle.
func (c *Companion) followPlans() {
	for due := !c.holdsStill() && !c.celebrateRank(); due && c.state == Idle; {
		due = c.followPlan()
	}
}

// followPlan reports false if nothing was due.
func (c *Companion) followPlan() bool {
	w, p := c.world, &c.plans
	switch {
	case p.owesHello && p.hello <= w.now:
		p.owesHello = false
		c.fire(Return, emoteRank)
	case c.awayDeadline() <= w.now:
		c.doze(userAway, ClipDoze)
	case p.nap <= w.now:
		c.planNap()
		if c.has(ClipSleep) && !c.underPointer() && !p.tiresome(ClipDoze) {
			p.did(ClipDoze)
			c.doze(napping, ClipDoze)
		}
	case p.dance <= w.now:
		p.dance = never
		if w.music {
			c.fire(Music, ambientRank)
		}
	case p.yawn <= w.now:
		c.planYawn()
		if hour := w.host.Hour(); (hour >= lateFrom || hour < lateUntil) && c.has(ClipYawn) && !p.tiresome(ClipYawn) {
			p.did(ClipYawn)
			c.react(ClipYawn, ambientRank)
		}
	case p.timeout <= w.now:
		p.timeout = w.now + idleTimeout
		c.fire(IdleTimeout, ambientRank)
	case p.act <= w.now:
		c.planAct()
		c.quietAct()
	case p.blink <= w.now:
		c.planBlink()
		if !c.locked(ClipBlink) {
			c.react(ClipBlink, ambientRank)
		}
	default:
		return false
	}
	return true
}

func (c *Companion) quietAct() {
	w := c.world
	if w.music && w.chance(danceChance) && c.fire(Music, ambientRank) || !w.chance(actChance) {
		return
	}
	m := c.pickAny(c.plans.lastAct, func(m *move) bool {
		return m.Trigger == AmbientAct && c.possible(m, false) && !c.cooling(m)
	})
	if m != nil {
		c.plans.lastAct = m.Clip
		c.run(m, ambientRank)
	}
}
