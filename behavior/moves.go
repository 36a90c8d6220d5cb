package behavior

import . "mochi/behavior/species"

import (
	"cmp"
	"slices"
	"time"
)

const (
	manualBond = 3 // the rank that manual moves need in a pack with Bond
	// strokeLinger keeps a stroke's loop going between two rubs.
	strokeLinger = 900 * time.Millisecond
)

func (c *Companion) unlocked(m *move) bool {
	need := m.Bond
	if m.Trigger == Manual {
		need = max(need, manualBond)
	}
	return !c.species.Bond || !c.world.settings.Bond || c.bond.rank() >= need
}

// locked reports whether the pack keeps a clip for a rank not yet reached.
func (c *Companion) locked(clip string) bool {
	kept := false
	for _, m := range c.moves {
		if m.Clip == clip {
			if c.unlocked(m) {
				return false
			}
			kept = true
		}
	}
	return kept
}

// possible reports whether a move could play now, cooldown aside.
func (c *Companion) possible(m *move, asleep bool) bool {
	return c.unlocked(m) && m.Asleep == asleep &&
		(m.After == "" || m.After == c.lastMove[m.Trigger]) &&
		(m.Action != Walk || c.mayWander(m.Trigger)) &&
		(!ownAccord(m.Trigger) || !c.plans.tiresome(m.ID))
}

func (c *Companion) cooling(m *move) bool { return c.world.now-m.played < m.Cooldown }

// oldest gives the fitting move that was played longest ago, so that whatever
// is unlocked gets seen.
func (c *Companion) oldest(fits func(*move) bool) *move {
	var best *move
	for _, m := range c.moves {
		if fits(m) && (best == nil || m.played < best.played) {
			best = m
		}
	}
	return best
}

func (c *Companion) pick(trigger Trigger, asleep bool) *move {
	return c.oldest(func(m *move) bool { return m.Trigger == trigger && c.possible(m, asleep) && !c.cooling(m) })
}

// pickAny draws one of the fitting moves, and the last one only if it is alone.
func (c *Companion) pickAny(last string, fits func(*move) bool) *move {
	var pool []*move
	for _, m := range c.moves {
		if fits(m) {
			pool = append(pool, m)
		}
	}
	if slices.ContainsFunc(pool, func(m *move) bool { return m.Clip != last }) {
		pool = slices.DeleteFunc(pool, func(m *move) bool { return m.Clip == last })
	}
	if len(pool) == 0 {
		return nil
	}
	return pool[c.world.random.IntN(len(pool))]
}

// fire answers a trigger from the idle pose, if any move is ready.
func (c *Companion) fire(trigger Trigger, p priority) bool {
	m := c.pick(trigger, false)
	if m != nil {
		c.run(m, p)
	}
	return m != nil
}

// feel fires a trigger that came from the desktop, unless the companion is busy.
func (c *Companion) feel(trigger Trigger, p priority) {
	if m := c.pick(trigger, true); m != nil && c.state == Sleeping && !c.frozen {
		c.run(m, p)
	} else if c.pick(trigger, false) != nil {
		c.notice(p, func() { c.fire(trigger, p) })
	}
}

// record notes that a move was played, for cooldowns, variety and Bond.
func (c *Companion) record(m *move) {
	if !ownAccord(m.Trigger) && !c.cooling(m) {
		c.earn(m)
	}
	m.played = c.world.now
	c.lastMove[m.Trigger] = m.ID
	if m.Trigger == Manual || !slices.Contains(bodyClips, m.Clip) {
		c.plans.lastReaction = m.Clip
	}
	if m.Clip != ClipBlink {
		c.plans.did(m.ID)
	}
}

func (c *Companion) run(m *move, p priority) {
	c.record(m)
	c.act(m, p)
}

func (c *Companion) act(m *move, p priority) {
	switch {
	case m.Action == ChangeState && m.Clip == ClipIdle && c.asleep():
		c.wake(cmp.Or(m.Via, ClipWake))
	case c.asleep() && m.Action == PlayAnimation:
		c.wake(m.Clip)
	case c.asleep():
		c.ask(p, func() { c.act(m, p) })
	case m.Action == Sleep, m.Action == ChangeState && m.Clip == ClipSleep:
		c.doze(napping, cmp.Or(m.Via, ClipDoze))
	case m.Action == Jump:
		c.leap(cmp.Or(m.Clip, ClipIdle), jumpHeight, p)
	case m.Action == Walk:
		c.wander(m.Trigger, p)
	case m.Action == ChangeState && m.Clip == ClipTyping:
		c.startTyping(p)
	case m.Action == ChangeState && m.Clip == ClipFall:
		c.drop(vec{}, false)
	case m.Action == ChangeState:
		c.react(cmp.Or(m.Via, ClipIdle), p)
	case m.Trigger == CompanionNearby:
		c.enter(Reacting, c.performFacing(m.Clip, c.facesLeft), p)
	case m.Trigger == Stroke:
		c.enter(Reacting, c.perform(m.Clip).looping(c.world.now+strokeLinger), p)
		c.stroked = m.Clip
	default:
		c.react(m.Clip, p)
	}
}

// ownAccord reports the triggers that the user does not cause.
func ownAccord(t Trigger) bool { return t == IdleTimeout || t == AmbientAct || t == Music }

// byPointer reports the triggers that can come only with the pointer over the companion.
func byPointer(t Trigger) bool {
	return t == Click || t == DoubleClick || t == Drop || t == Scroll || t == Stroke
}

// answer reacts to a click or a double-click, which always get a reaction.
func (c *Companion) answer(trigger Trigger) {
	c.waiting = nil
	c.plans.touched(c.world.now)
	if c.state == Jumping || c.state == Falling || c.state == Puffed {
		c.ask(directRank, func() { c.answer(trigger) })
		return
	}
	asleep := c.asleep()
	if asleep {
		trigger = Click // both wake it the same way
	}
	m := c.pick(trigger, asleep)
	if m == nil {
		m = c.oldest(func(m *move) bool { return m.Trigger == trigger && c.possible(m, asleep) })
	}
	switch {
	case m != nil:
		c.run(m, emoteRank)
	case asleep:
		c.wake(ClipWake)
	default:
		c.leap(ClipIdle, hopHeight, emoteRank)
	}
}

// emote plays an unlocked reaction other than the one played last.
func (c *Companion) emote() {
	hasOwn := !c.species.Bond && slices.ContainsFunc(c.moves, func(m *move) bool { return m.Trigger == Manual })
	m := c.pickAny(c.plans.lastReaction, func(m *move) bool {
		reaction := m.Action == PlayAnimation && m.Trigger != CompanionNearby && !slices.Contains(bodyClips, m.Clip)
		return c.possible(m, false) && (m.Trigger == Manual || reaction && !hasOwn)
	})
	if m == nil {
		c.leap(ClipIdle, hopHeight, emoteRank)
		return
	}
	c.run(m, emoteRank)
}

// startTyping is the one way into typing, whether asked for or ambient.
func (c *Companion) startTyping(p priority) {
	play := c.perform(ClipTyping)
	// Leave room for the pass of the loop that is under way and for the lead-out.
	from, _ := play.clip.Loop()
	tail := Length(play.clip.Frames[from:])
	loop := c.world.between(3*time.Second, 4*time.Second) - min(tail/2, time.Second)
	c.enter(Typing, play.looping(c.world.now+loop), p)
}
