package mind

import (
	"slices"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/routine"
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
	waveHabit
	napHabit
	danceHabit
	yawnHabit
	pauseHabit
	outingHabit
	typeHabit
	routineHabit
	timeoutHabit
	actHabit
	stirHabit
	blinkHabit
	habitCount
)

// span is a range from which a wait is drawn. The zero span is never.
type span struct{ lo, hi time.Duration }

// habit is something that a creature does of its own accord, from idle.
type habit struct {
	every span // without one, something else sets its time
	first span // if the first wait is another
	retry span // if it is tried again sooner when nothing came of it
	brisk bool // it comes more often at Lively
	// quiet is how long it keeps away after a touch or a command.
	quiet time.Duration
	// upright says that it needs the creature on its feet, and all of it in view.
	upright bool
	plan    func(*Habits) Plan
}

func habitTable() *[habitCount]habit {
	const second, minute = time.Second, time.Minute
	return &[habitCount]habit{
		helloHabit:   {plan: (*Habits).sayHello},
		waveHabit:    {plan: (*Habits).wave},
		napHabit:     {every: span{10 * minute, 25 * minute}, quiet: minute, brisk: true, plan: (*Habits).takeNap},
		danceHabit:   {upright: true, plan: (*Habits).dance},
		yawnHabit:    {every: span{4 * minute, 9 * minute}, brisk: true, upright: true, plan: (*Habits).yawn},
		pauseHabit:   {plan: (*Habits).goOutInPause},
		outingHabit:  {every: span{12 * minute, 22 * minute}, first: span{90 * second, 200 * second}, retry: span{20 * second, minute}, quiet: 30 * second, brisk: true, plan: (*Habits).goOut},
		typeHabit:    {every: span{8 * minute, 15 * minute}, first: span{minute, 3 * minute}, retry: span{15 * second, 30 * second}, quiet: 5 * second, brisk: true, plan: (*Habits).typeAlong},
		routineHabit: {every: span{second, 2 * second}, retry: span{10 * second, 20 * second}, quiet: 3 * second, plan: (*Habits).startRoutines},
		timeoutHabit: {every: span{idleTimeout, idleTimeout}, quiet: idleTimeout, upright: true, plan: (*Habits).timeOut},
		actHabit:     {every: span{20 * second, 45 * second}, quiet: 5 * second, brisk: true, upright: true, plan: (*Habits).quietAct},
		stirHabit:    {every: span{100 * second, 220 * second}, retry: span{40 * second, 80 * second}, quiet: 5 * second, brisk: true, plan: (*Habits).stir},
		blinkHabit:   {every: span{4 * second, 8500 * time.Millisecond}, plan: (*Habits).blink},
	}
}

// Habits is when each habit is next due.
type Habits struct {
	mind          *Mind
	table         *[habitCount]habit
	due           [habitCount]time.Duration
	lastAct       string
	lastOuting    time.Duration
	lastStir      string
	focus         uint64 // the window that had it
	groundedUntil time.Duration
	glanceFrom    time.Duration
}

func newHabits(m *Mind) Habits {
	h := Habits{mind: m, table: habitTable(), lastOuting: clock.LongAgo}
	for i := range h.due {
		h.due[i] = clock.Never
	}
	return h
}

// Plan starts the waits afresh. The long ones that have a first wait go on, or sleep would bring them forward.
func (h *Habits) Plan() {
	art, ambient := &h.mind.figure.Art, h.mind.senses.Ambient
	for i, one := range h.table {
		switch due := &h.due[i]; {
		case i <= waveHabit:
		case ambient == AmbientOff, i == routineHabit && !art.Routines.Everyday():
			*due = clock.Never
		case one.first == span{}:
			*due = h.after(i, one.every)
		case *due == clock.Never || ambient == Lively:
			*due = min(*due, h.after(i, one.first))
		}
	}
	if !art.Has(species.ClipBlink) {
		h.due[blinkHabit] = clock.Never
	}
}

func (h *Habits) after(habit int, s span) time.Duration {
	if s == (span{}) {
		return clock.Never
	}
	wait := h.mind.clock.Between(s.lo, s.hi)
	if h.table[habit].brisk && h.mind.senses.Ambient == Lively {
		wait /= livelyFactor
	}
	return h.mind.clock.Now + wait
}

// PutOff leaves the user some quiet after a touch or a command.
func (h *Habits) PutOff() {
	for i := range h.table {
		if quiet := h.table[i].quiet; quiet > 0 {
			h.due[i] = max(h.due[i], h.mind.clock.Now+quiet)
		}
	}
}

// Delay puts all habits off, for a time in which the creature's clock stood still.
func (h *Habits) Delay(by time.Duration) {
	for i := range h.due {
		h.due[i] = clock.Later(h.due[i], by)
	}
}

// GreetAfter plans a greeting, unless the user has put it to sleep.
func (h *Habits) GreetAfter(wait time.Duration) {
	if !h.mind.Agenda.Sleep {
		h.due[helloHabit] = h.mind.clock.Now + wait
	}
}

// Introduce plans a wave, and nothing else before it.
func (h *Habits) Introduce() {
	h.PutOff()
	h.due[waveHabit] = h.mind.clock.Now + 1500*time.Millisecond
}

// MusicBegan plans a dance.
func (h *Habits) MusicBegan() {
	h.due[danceHabit] = h.after(danceHabit, span{2 * time.Second, 5 * time.Second})
}

// ActivityChanged plans an outing for a pause that lasts.
func (h *Habits) ActivityChanged() {
	h.due[pauseHabit] = clock.Never
	if senses := h.mind.senses; senses.Ambient != AmbientOff {
		h.due[pauseHabit] = clock.Later(senses.pausedSince, longPause)
	}
}

// Deadline gives when one at rest is to be asked for its habits at the latest.
func (h *Habits) Deadline() time.Duration {
	m, due := h.mind, slices.Min(h.due[:])
	if m.Moves.Bond.Rank() > m.Moves.celebrated {
		due = min(due, m.clock.Now)
	}
	if m.figure.Play.Until != clock.Never {
		due = clock.Later(due, loopWait)
	}
	return due
}

// Due yields the plans of the habits that are due. The caller stops at the first that it could start.
func (h *Habits) Due(yield func(Plan) bool) {
	m := h.mind
	if plan := m.Moves.celebrate(); plan.Action != Skip && !yield(plan) {
		return
	}
	for i := range h.table {
		one := &h.table[i]
		if h.due[i] > m.clock.Now {
			continue
		}
		h.due[i] = h.after(i, one.every)
		if !one.upright || m.upright() && (!m.figure.Tucked() || m.figure.Small()) {
			plan := one.plan(h)
			plan.Discreet = plan.Discreet || one.upright && m.figure.Small()
			if plan.Action != Skip && !yield(plan) {
				return
			}
		}
		if one.retry != (span{}) {
			h.due[i] = h.after(i, one.retry)
		}
	}
}

// InterruptRoutines reports a habit that is due, and worth a break between two routines. They go on after it.
// One who has only scenes has nothing to go on with.
func (h *Habits) InterruptRoutines() bool {
	if !h.mind.figure.Art.Routines.Everyday() {
		return true
	}
	now := h.mind.clock.Now
	first := min(h.due[helloHabit], h.due[waveHabit], h.due[danceHabit]) <= now || h.mind.senses.Ambient == Calm && slices.Min(h.due[:routineHabit]) <= now
	if first {
		h.due[routineHabit] = now
	}
	return first
}

// Freedom says which routines it may choose for itself.
func (h *Habits) Freedom() routine.Freedom {
	switch m := h.mind; {
	case m.senses.Ambient == AmbientOff:
		return routine.NoFreedom
	case m.StayPut || m.senses.ReducedMotion || m.clock.Now < h.groundedUntil:
		return routine.InPlace
	case m.senses.Ambient == Lively || m.Travel.Sits():
		return routine.Free
	case m.figure.Tucked():
		return routine.InPlace
	}
	return routine.Calm
}

func (h *Habits) sayHello() Plan {
	if !h.mind.upright() {
		return reaction(species.ClipCheer, EmotePriority)
	}
	return h.mind.Moves.answer(species.Return, EmotePriority)
}

func (h *Habits) wave() Plan {
	if m := h.mind; m.upright() && m.figure.Art.Has(species.ClipWave) {
		return reaction(species.ClipWave, EmotePriority)
	}
	return reaction(species.ClipCheer, EmotePriority)
}

func (h *Habits) takeNap() Plan {
	m := h.mind
	if !m.figure.Art.Has(species.ClipSleep) || m.UnderPointer || m.Moves.didTwice(species.ClipDoze) || m.Travel.Out() {
		return Plan{}
	}
	m.Moves.did(species.ClipDoze)
	return m.nap("")
}

func (h *Habits) dance() Plan {
	if !h.mind.senses.Music {
		return Plan{}
	}
	return h.mind.Moves.answer(species.Music, AmbientPriority)
}

func (h *Habits) yawn() Plan {
	m := h.mind
	if hour := m.senses.Date().Hour(); hour < lateFrom && hour >= lateUntil || !m.figure.Art.Has(species.ClipYawn) || m.Moves.didTwice(species.ClipYawn) {
		return Plan{}
	}
	m.Moves.did(species.ClipYawn)
	return reaction(species.ClipYawn, AmbientPriority)
}

func (h *Habits) goOutInPause() Plan {
	m, rest := h.mind, outingRest
	if m.figure.Art.Routines.Everyday() {
		rest = 5 * maxRoam // so that one who roams still rests four fifths of the time
	}
	if m.clock.Now-h.lastOuting < rest || m.senses.pausedFor() < longPause {
		return Plan{}
	}
	return h.goOut()
}

// goOut begins an outing, and counts the wait for the next from now.
func (h *Habits) goOut() Plan {
	plan := h.mind.Travel.goOut()
	if plan.Action != Skip {
		h.lastOuting, h.due[outingHabit] = h.mind.clock.Now, h.after(outingHabit, h.table[outingHabit].every)
	}
	return plan
}

func (h *Habits) typeAlong() Plan {
	m := h.mind
	if !m.mayType() || m.senses.Activity != Active || m.clock.Now-m.senses.activeSince < longStretch || !m.figure.HasRole(species.ClipTyping) || m.Moves.locked(species.ClipTyping) {
		return Plan{}
	}
	return Plan{Action: Type, Intent: Intent{Aim: TypeAlong, Priority: AmbientPriority, Discreet: true}}
}

// OwnRoutines is the plan to run routines of its own choice.
var OwnRoutines = Plan{Action: Perform, Intent: Intent{Aim: OwnRoutine, Priority: AmbientPriority, Discreet: true}}

func (h *Habits) startRoutines() Plan {
	if m := h.mind; m.figure.Tucked() && !m.figure.CanShrink() && m.senses.Ambient == Lively {
		return m.Travel.goOut() // to where it is not in the way
	}
	return OwnRoutines
}

func (h *Habits) timeOut() Plan { return h.mind.Moves.answer(species.IdleTimeout, AmbientPriority) }

func (h *Habits) quietAct() Plan {
	m := h.mind
	if m.senses.Music && m.clock.Chance(danceChance) && m.Moves.Ready(species.Music) {
		return h.dance()
	}
	if !m.clock.Chance(actChance) {
		return Plan{}
	}
	mv := m.Moves.draw(h.lastAct, func(mv *move) bool {
		return mv.Trigger == species.AmbientAct && m.Moves.possible(mv, false) && !m.Moves.cooling(mv) && (mv.Clip != species.ClipTyping || m.mayType())
	})
	if mv != nil {
		h.lastAct = mv.Clip
	}
	return m.Moves.use(mv, AmbientPriority)
}

func (h *Habits) blink() Plan {
	if m := h.mind; !m.figure.HasRole(species.ClipBlink) || m.Moves.locked(species.ClipBlink) {
		return Plan{}
	}
	return Plan{Action: React, Intent: Intent{Clip: species.ClipBlink, Priority: AmbientPriority, Discreet: true}}
}
