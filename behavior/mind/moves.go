package mind

import (
	"cmp"
	"slices"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/species"
)

const (
	manualBond = 3 // the rank that manual moves need in a pack with Bond
	jumpHeight = 56.0
	hopHeight  = 14.0

	// Clicks build up while each comes within clickMemory of the last.
	clickMemory    = 10 * time.Second
	clicksToTickle = 4
	clicksToPester = 6
)

// lingers gives how long the loop of a trigger's answer goes on: between two rubs, between two notches, or for a sulk.
var lingers = map[species.Trigger]time.Duration{
	species.Stroke: 900 * time.Millisecond, species.Scroll: 900 * time.Millisecond, species.Pester: 3500 * time.Millisecond,
}

// bodyClips are postures and transitions: they make no sense as an emote.
var bodyClips = []string{
	species.ClipIdle, species.ClipBlink, species.ClipPress, species.ClipGaze, species.ClipLookAround, species.ClipTyping,
	species.ClipWalk, species.ClipPickup, species.ClipHeld, species.ClipHeldRight, species.ClipPutDown, species.ClipFall,
	species.ClipLand, species.ClipCry, species.ClipPuff, species.ClipRekindle, species.ClipDoze, species.ClipSleep,
	species.ClipWake, species.ClipYawn, species.ClipStroke, species.ClipArrive, species.ClipGreet, species.ClipGoodbye,
}

// move is one of a species' moves, and when this creature last played it.
type move struct {
	species.Move
	played time.Duration
}

func (mv *move) changesTo(clip string) bool {
	return mv.Action == species.ChangeState && mv.Clip == clip
}

// Moves answers triggers with the pack's moves.
type Moves struct {
	Bond *Bond

	mind         *Mind
	all          []*move
	last         map[species.Trigger]string
	recent       [2]string // the last two things that it did, blinks aside
	lastReaction string
	lastEarner   string
	celebrated   int // the highest rank that it has shown
	clicks       int // in a row
	clicked      time.Duration
}

// Learn takes up the moves of its pack as that is now.
func (ms *Moves) Learn() {
	ms.all, ms.last = nil, map[species.Trigger]string{}
	ms.mind.Agenda.Act, ms.mind.Agenda.waker = Intent{}, Intent{}
	for _, one := range ms.mind.figure.Art.AllMoves() {
		ms.all = append(ms.all, &move{Move: one, played: clock.LongAgo})
	}
}

// Has reports whether the pack has a move for a trigger.
func (ms *Moves) Has(trigger species.Trigger) bool {
	return ms.oldest(func(mv *move) bool { return mv.Trigger == trigger }) != nil
}

// Ready reports whether one who is awake would answer a trigger now.
func (ms *Moves) Ready(trigger species.Trigger) bool { return ms.pick(trigger, false) != nil }

// Played gives when a move was last played, or a negative time.
func (ms *Moves) Played(id string) time.Duration {
	if mv := ms.oldest(func(mv *move) bool { return mv.ID == id }); mv != nil {
		return mv.played
	}
	return clock.LongAgo
}

// Notice answers a trigger that came from the desktop, unless the creature is busy.
func (ms *Moves) Notice(trigger species.Trigger, p Priority) {
	m := ms.mind
	if trigger == species.Stroke {
		ms.clicks = 0
	}
	switch play := &m.figure.Play; {
	case m.Doing.Trigger == trigger && m.Doing.Aim == Nothing && play.LoopUntil != 0 && lingers[trigger] > 0:
		play.LoopUntil = m.clock.Now + lingers[trigger]
	case m.Dreams && ms.wakeBy(trigger, p):
	case ms.Ready(trigger):
		m.Suggest(Intent{Aim: AnswerTrigger, Trigger: trigger, Priority: p})
	}
}

// wakeBy has a sleeper answer a trigger, if it has a move for that.
func (ms *Moves) wakeBy(trigger species.Trigger, p Priority) bool {
	mv := ms.pick(trigger, true)
	if mv != nil {
		ms.mind.rouse()
		ms.mind.Agenda.waker = Intent{Aim: WakeByMove, move: mv, Priority: p}
	}
	return mv != nil
}

func (ms *Moves) unlocked(mv *move) bool {
	need := mv.Bond
	if mv.Trigger == species.Manual {
		need = max(need, manualBond)
	}
	return !ms.mind.figure.Art.Bond || !ms.mind.senses.Bond || ms.Bond.Rank() >= need
}

// locked reports whether the pack keeps a clip for a rank not yet reached.
func (ms *Moves) locked(clip string) bool {
	return ms.oldest(func(mv *move) bool { return mv.Clip == clip }) != nil &&
		ms.oldest(func(mv *move) bool { return mv.Clip == clip && ms.unlocked(mv) }) == nil
}

// possible reports whether a move could play now, cooldown aside.
func (ms *Moves) possible(mv *move, asleep bool) bool {
	return ms.unlocked(mv) && mv.Asleep == asleep &&
		(mv.After == "" || mv.After == ms.last[mv.Trigger]) &&
		(mv.Action != species.Walk || ms.mind.Travel.mayWander(mv.Trigger)) &&
		(!mv.Trigger.OwnAccord() || !ms.didTwice(mv.ID))
}

func (ms *Moves) cooling(mv *move) bool { return ms.mind.clock.Now-mv.played < mv.Cooldown }

func (ms *Moves) did(act string) { ms.recent = [2]string{ms.recent[1], act} }

// didTwice reports an act that would come for the third time in a row.
func (ms *Moves) didTwice(act string) bool { return ms.recent == [2]string{act, act} }

// oldest gives the fitting move that was played longest ago, so that whatever is unlocked gets seen.
func (ms *Moves) oldest(fits func(*move) bool) (best *move) {
	for _, mv := range ms.all {
		if fits(mv) && (best == nil || mv.played < best.played) {
			best = mv
		}
	}
	return best
}

func (ms *Moves) pick(trigger species.Trigger, asleep bool) *move {
	return ms.oldest(func(mv *move) bool { return mv.Trigger == trigger && ms.possible(mv, asleep) && !ms.cooling(mv) })
}

// draw picks one of the fitting moves at random, and one with the last clip only if there is no other.
func (ms *Moves) draw(last string, fits func(*move) bool) *move {
	pool := slices.DeleteFunc(slices.Clone(ms.all), func(mv *move) bool { return !fits(mv) })
	if slices.ContainsFunc(pool, func(mv *move) bool { return mv.Clip != last }) {
		pool = slices.DeleteFunc(pool, func(mv *move) bool { return mv.Clip == last })
	}
	if len(pool) == 0 {
		return nil
	}
	return pool[ms.mind.clock.IntN(len(pool))]
}

// record notes that a move was played, for cooldowns, variety and Bond. The same move twice in a row earns once.
func (ms *Moves) record(mv *move) {
	byUser := !mv.Trigger.OwnAccord() && !mv.Trigger.Mood() && mv.Trigger != species.Return && mv.Trigger != species.CompanionNearby
	if ms.mind.figure.Art.Bond && byUser && !ms.cooling(mv) && mv.ID != ms.lastEarner {
		ms.lastEarner, ms.Bond.Unsaved = mv.ID, true
		ms.Bond.Points += bondPerMove
	}
	mv.played, ms.last[mv.Trigger] = ms.mind.clock.Now, mv.ID
	if mv.Trigger == species.Manual || !slices.Contains(bodyClips, mv.Clip) {
		ms.lastReaction = mv.Clip
	}
	if mv.Clip != species.ClipBlink {
		ms.did(mv.ID)
	}
}

// answer uses the move that is ready for a trigger, if there is one.
func (ms *Moves) answer(trigger species.Trigger, p Priority) Plan {
	return ms.use(ms.pick(trigger, false), p)
}

// use records a move, which may be nil, and gives its plan.
func (ms *Moves) use(mv *move, p Priority) Plan {
	if mv == nil {
		return Plan{}
	}
	ms.record(mv)
	return ms.plan(mv, p)
}

// plan gives what a move says to do, from idle or from sleep.
func (ms *Moves) plan(mv *move, p Priority) Plan {
	m := ms.mind
	plan := Plan{Action: React, Intent: Intent{Clip: mv.Clip, Trigger: mv.Trigger, Priority: p}, Aimed: mv.Trigger == species.CompanionNearby}
	switch {
	case m.Asleep && mv.changesTo(species.ClipIdle):
		return m.wake(mv.Via)
	case m.Asleep && mv.Action == species.PlayAnimation:
		return m.wake(mv.Clip)
	case m.Asleep:
		m.Agenda.Act = Intent{Aim: PlayMove, move: mv, Priority: p}
		return m.wake("")
	case mv.Action == species.Sleep, mv.changesTo(species.ClipSleep):
		return m.nap(mv.Via)
	case mv.Action == species.Jump:
		return ms.jump(cmp.Or(mv.Clip, species.ClipIdle), jumpHeight, p)
	case mv.Action == species.Walk:
		if gait := m.figure.Art.Clips[mv.Clip]; gait == nil || gait.Stride(0) == 0 && gait.Speed == 0 {
			plan.Clip = ""
		}
		return m.Travel.stroll(plan.Intent)
	case mv.changesTo(species.ClipTyping):
		return Plan{Action: Type, Intent: Intent{Priority: p}}
	case mv.changesTo(species.ClipFall):
		return Plan{Action: Land}
	case mv.Action == species.ChangeState:
		plan.Clip = cmp.Or(mv.Via, species.ClipIdle)
	default:
		plan.move = mv
		// A stroke repeats even a clip that marks no loop.
		if linger := lingers[mv.Trigger]; linger > 0 && (mv.Trigger == species.Stroke || m.figure.Art.Clip(species.Standing, mv.Clip).LoopTo > 0) {
			plan.Until = m.clock.Now + linger
		}
	}
	return plan
}

// Shown gives the clip that is drawn for the plan's Clip.
func (p *Plan) Shown() string {
	if p.move == nil {
		return p.Clip
	}
	return cmp.Or(p.move.Variant, p.Clip)
}

// jump plays a clip over an arc. With reduced motion it plays on the ground.
func (ms *Moves) jump(clip string, height float64, p Priority) Plan {
	if !ms.mind.senses.ReducedMotion && ms.mind.figure.Placed() {
		return Plan{Action: Jump, Height: height, Intent: Intent{Clip: clip, Priority: max(p, EmotePriority)}}
	}
	if clip == species.ClipIdle {
		clip = species.RoleClick
	}
	return reaction(clip, p)
}

// orHop gives a plan that has come to something, or else a hop.
func (ms *Moves) orHop(plan Plan) Plan {
	if plan.Action == Skip {
		return ms.jump(species.ClipIdle, hopHeight, EmotePriority)
	}
	return plan
}

// CountClick counts a click of the user's own hand, and gives the trigger that the clicks have built up to.
func (ms *Moves) CountClick(trigger species.Trigger) species.Trigger {
	m := ms.mind
	moodIsOver := ms.clicks >= clicksToPester && m.Doing.Trigger != species.Pester
	if moodIsOver || m.clock.Now-ms.clicked > clickMemory {
		ms.clicks = 0
	}
	ms.clicks, ms.clicked = ms.clicks+1, m.clock.Now
	switch {
	case trigger != species.Click || m.Asleep:
		ms.clicks = 0
	case ms.clicks > clicksToPester, ms.clicks == clicksToPester && ms.Ready(species.Pester):
		return species.Pester
	case ms.clicks >= clicksToTickle && ms.Ready(species.Tickle):
		return species.Tickle
	}
	return trigger
}

// Shaken has a shake in the hand answered, once it is back on its feet.
func (ms *Moves) Shaken() {
	if mv := ms.pick(species.Shake, false); mv != nil {
		ms.record(mv)
		ms.mind.Agenda.Act = Intent{Aim: PlayMove, move: mv, Priority: EmotePriority}
	}
}

// answerClick always gives a reaction, from idle or from sleep.
func (ms *Moves) answerClick(trigger species.Trigger) Plan {
	m := ms.mind
	if m.Asleep {
		trigger = species.Click // both wake it the same way
	}
	mv := cmp.Or(ms.pick(trigger, m.Asleep), ms.oldest(func(mv *move) bool { return mv.Trigger == trigger && ms.possible(mv, m.Asleep) }))
	if trigger == species.Pester && ms.clicks > clicksToPester {
		mv = ms.oldest(func(mv *move) bool { return mv.ID == ms.last[trigger] }) // it stays in its mood
	}
	if mv != nil {
		ms.record(mv)
	}
	switch stands := m.figure.Posture == figure.Standing; {
	case stands && mv != nil:
		return ms.orHop(ms.plan(mv, EmotePriority))
	case m.Asleep:
		return m.wake("")
	case stands:
		return ms.orHop(Plan{})
	case trigger == species.DoubleClick:
		return reaction(species.ClipCheer, EmotePriority)
	}
	return reaction(species.RoleClick, EmotePriority)
}

// emote plays an unlocked reaction other than the one played last.
func (ms *Moves) emote() Plan {
	hasOwn := !ms.mind.figure.Art.Bond && ms.Has(species.Manual)
	return ms.orHop(ms.use(ms.draw(ms.lastReaction, func(mv *move) bool {
		reacts := mv.Action == species.PlayAnimation && mv.Trigger != species.CompanionNearby && !mv.Trigger.Mood() && !slices.Contains(bodyClips, mv.Clip)
		return ms.possible(mv, false) && (mv.Trigger == species.Manual || reacts && !hasOwn)
	}), EmotePriority))
}

// celebrate shows a new rank once.
func (ms *Moves) celebrate() Plan {
	m := ms.mind
	if ms.Bond.Rank() == ms.celebrated {
		return Plan{}
	}
	ms.celebrated, ms.Bond.Unsaved = ms.Bond.Rank(), true
	switch {
	case !m.figure.Art.Has(species.ClipCelebrate) || !m.senses.Bond:
		return Plan{}
	case !m.upright():
		return reaction(species.ClipCheer, EmotePriority)
	}
	return reaction(species.ClipCelebrate, EmotePriority)
}
