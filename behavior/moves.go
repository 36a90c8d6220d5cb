package behavior

import (
	"cmp"
	"slices"
	"time"

	"mochi/behavior/species"
)

const (
	manualBond = 3 // the rank that manual moves need in a pack with Bond
	// strokeLinger keeps a stroke's loop going between two rubs.
	strokeLinger = 900 * time.Millisecond
)

// bodyClips are postures and transitions: they make no sense as an emote.
var bodyClips = []string{
	species.ClipIdle, species.ClipBlink, species.ClipPress, species.ClipGaze, species.ClipLookAround, species.ClipTyping,
	species.ClipWalk, species.ClipPickup, species.ClipHeld, species.ClipHeldRight, species.ClipPutDown, species.ClipFall,
	species.ClipLand, species.ClipCry, species.ClipPuff, species.ClipRekindle, species.ClipDoze, species.ClipSleep,
	species.ClipWake, species.ClipYawn, species.ClipStroke, species.ClipArrive, species.ClipGreet, species.ClipGoodbye,
}

// move is one of a species' moves, and when this companion last played it.
type move struct {
	species.Move
	played time.Duration
}

type moves struct {
	all          []*move
	last         map[species.Trigger]string
	lastReaction string
}

func newMoves(s *species.Species) moves {
	m := moves{last: map[species.Trigger]string{}}
	for _, one := range s.AllMoves() {
		m.all = append(m.all, &move{Move: one, played: longAgo})
	}
	return m
}

func (c *Companion) unlocked(m *move) bool {
	need := m.Bond
	if m.Trigger == species.Manual {
		need = max(need, manualBond)
	}
	return !c.species.Bond || !c.world.settings.Bond || c.bond.rank() >= need
}

// locked reports whether the pack keeps a clip for a rank not yet reached.
func (c *Companion) locked(clip string) bool {
	kept := false
	for _, m := range c.moves.all {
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
		(m.After == "" || m.After == c.moves.last[m.Trigger]) &&
		(m.Action != species.Walk || c.mayWander(m.Trigger)) &&
		(!m.Trigger.OwnAccord() || !c.habits.tiresome(m.ID))
}

func (c *Companion) cooling(m *move) bool { return c.world.now-m.played < m.Cooldown }

// oldest gives the fitting move that was played longest ago, so that whatever
// is unlocked gets seen.
func (c *Companion) oldest(fits func(*move) bool) *move {
	var best *move
	for _, m := range c.moves.all {
		if fits(m) && (best == nil || m.played < best.played) {
			best = m
		}
	}
	return best
}

func (c *Companion) pick(trigger species.Trigger, asleep bool) *move {
	return c.oldest(func(m *move) bool { return m.Trigger == trigger && c.possible(m, asleep) && !c.cooling(m) })
}

// pickAny draws one of the fitting moves, and the last one only if it is alone.
func (c *Companion) pickAny(last string, fits func(*move) bool) *move {
	var pool []*move
	for _, m := range c.moves.all {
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

// answer answers a trigger from idle, if any move is ready.
func (c *Companion) answer(trigger species.Trigger, p priority) bool {
	m := c.pick(trigger, false)
	return m != nil && c.run(m, p)
}

// feel answers a trigger that came from the desktop, unless the companion is busy.
func (c *Companion) feel(trigger species.Trigger, p priority) {
	if m := c.pick(trigger, true); m != nil && c.node.asleep && c.node.rests && !c.frozen() {
		c.rouse()
		c.run(m, p)
	} else if c.pick(trigger, false) != nil {
		c.offer(intent{aim: answerTrigger, trigger: trigger, priority: p})
	}
}

// record notes that a move was played, for cooldowns, variety and Bond.
func (c *Companion) record(m *move) {
	if !m.Trigger.OwnAccord() && !c.cooling(m) {
		c.earn(m)
	}
	m.played = c.world.now
	c.moves.last[m.Trigger] = m.ID
	if m.Trigger == species.Manual || !slices.Contains(bodyClips, m.Clip) {
		c.moves.lastReaction = m.Clip
	}
	if m.Clip != species.ClipBlink {
		c.habits.did(m.ID)
	}
}

func (c *Companion) run(m *move, p priority) bool {
	c.record(m)
	return c.act(m, p)
}

// act does what a move says, from idle or from sleep. It reports false if that came to nothing.
func (c *Companion) act(m *move, p priority) bool {
	in := intent{clip: m.Clip, trigger: m.Trigger, priority: p, left: c.facesLeft}
	changesTo := func(clip string) bool { return m.Action == species.ChangeState && m.Clip == clip }
	switch {
	case c.node.asleep && changesTo(species.ClipIdle):
		return c.wakeWith(m.Via)
	case c.node.asleep && m.Action == species.PlayAnimation:
		return c.wakeWith(m.Clip)
	case c.node.asleep:
		c.agenda.act = intent{aim: playMove, move: m, priority: p}
		return c.wakeWith("")
	case m.Action == species.Sleep, changesTo(species.ClipSleep):
		return c.nap(m.Via)
	case m.Action == species.Jump:
		return c.jump(cmp.Or(m.Clip, species.ClipIdle), jumpHeight, p)
	case m.Action == species.Walk:
		if gait := c.species.Clips[m.Clip]; gait == nil || gait.Stride(0) == 0 && gait.Speed == 0 {
			in.clip = ""
		}
		return c.stroll(in)
	case changesTo(species.ClipTyping):
		return c.send(typeOn, in)
	case changesTo(species.ClipFall):
		return c.send(setDown, intent{priority: transitionPriority, to: c.spot})
	case m.Action == species.ChangeState:
		in.clip = cmp.Or(m.Via, species.ClipIdle)
	case m.Trigger == species.Stroke:
		in.until = c.world.now + strokeLinger
	}
	return c.send(react, in)
}

// click has a click or a double-click answered, as soon as the companion is on its feet.
func (c *Companion) click(trigger species.Trigger) {
	c.notePlay()
	c.rouse()
	c.ask(intent{aim: answerClick, trigger: trigger, priority: directPriority})
}

// answerClick always gives a reaction, from idle or from sleep.
func (c *Companion) answerClick(trigger species.Trigger) {
	asleep := c.node.asleep
	if asleep {
		trigger = species.Click // both wake it the same way
	}
	m := c.pick(trigger, asleep)
	if m == nil {
		m = c.oldest(func(m *move) bool { return m.Trigger == trigger && c.possible(m, asleep) })
	}
	if m != nil {
		c.record(m)
	}
	switch {
	case m != nil && c.posture == standing && c.act(m, emotePriority):
	case asleep:
		c.wakeWith("")
	case c.posture == standing:
		c.jump(species.ClipIdle, hopHeight, emotePriority)
	case trigger == species.DoubleClick:
		c.react(species.ClipCheer, emotePriority)
	default:
		c.react(species.RoleClick, emotePriority)
	}
}

// emote plays an unlocked reaction other than the one played last.
func (c *Companion) emote() bool {
	hasOwn := !c.species.Bond && slices.ContainsFunc(c.moves.all, func(m *move) bool { return m.Trigger == species.Manual })
	m := c.pickAny(c.moves.lastReaction, func(m *move) bool {
		reaction := m.Action == species.PlayAnimation && m.Trigger != species.CompanionNearby && !slices.Contains(bodyClips, m.Clip)
		return c.possible(m, false) && (m.Trigger == species.Manual || reaction && !hasOwn)
	})
	return m != nil && c.run(m, emotePriority) || c.jump(species.ClipIdle, hopHeight, emotePriority)
}
