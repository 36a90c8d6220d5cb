// Package mind chooses what a creature does next. It has the agenda, the habits,
// the moves, outings and Bond. A situation goes in, and an intent or a plan comes out.
package mind

import (
	"slices"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/manners"
	"mochi/behavior/place"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

const (
	minNap, maxNap = 30 * time.Second, 120 * time.Second
	// droopTime is how long the loop of the sad clip goes on.
	droopTime       = 3500 * time.Millisecond
	restAfterResult = 3 * time.Minute
)

// Situation is how a creature stands right now, as far as its other parts do not tell.
type Situation struct {
	Doing        Intent
	Moving       bool
	Asleep       bool
	Dreams       bool // it is fast asleep, and its clock runs
	Held         bool // a button is down on it, a click is pending, or its menu is open
	Unseen       bool
	UnderPointer bool
	StayPut      bool
	Cursor       terrain.Vec // where it last saw the pointer
}

// Mind belongs to one creature.
type Mind struct {
	Situation
	Agenda  Agenda
	Travel  Travel
	Habits  Habits
	Moves   Moves
	Scenes  Scenes
	Pair    Pair
	Fetch   Fetch
	Manners manners.Manners

	name   string
	senses *Senses
	clock  *clock.Clock
	figure *figure.Figure
	stay   *place.Stay
}

// New gives the mind of the creature with that name, which has no habits until Habits.Plan.
func New(name string, senses *Senses, f *figure.Figure, stay *place.Stay, bond *Bond) *Mind {
	m := &Mind{name: name, senses: senses, clock: f.Clock, figure: f, stay: stay, Manners: manners.New(f.Clock)}
	m.Agenda = Agenda{resultAt: clock.LongAgo, napUntil: clock.Never, awakeUntil: clock.Never, LeaveBy: clock.Never}
	m.Travel, m.Fetch, m.Habits, m.Scenes = Travel{mind: m}, Fetch{mind: m}, newHabits(m), Scenes{mind: m}
	m.Pair = Pair{mind: m}
	m.Moves = Moves{mind: m, Bond: bond, celebrated: bond.Rank()}
	m.Moves.Learn()
	return m
}

// Agenda is what a creature has been asked and has not done yet. A request replaces only one of its own kind.
type Agenda struct {
	Act     Intent
	Place   Intent
	Sleep   bool // the user's Sleep
	crowded bool // it has come to a stop inside another
	results int  // the last result of work that it has shown
	waker   Intent

	resultAt time.Duration // when it showed that

	// These are Never unless they apply.
	napUntil   time.Duration
	awakeUntil time.Duration // though the user is away
	LeaveBy    time.Duration
}

// Leaving reports one who has been dismissed.
func (a *Agenda) Leaving() bool { return a.LeaveBy != clock.Never }

// Deadline gives when something on the agenda has had its time.
func (m *Mind) Deadline() time.Duration {
	return min(m.Agenda.LeaveBy, m.Agenda.napUntil, m.Agenda.awakeUntil, m.Travel.deadline(), m.Manners.Deadline())
}

// Advance ends what has had its time, and keeps the verdict of manners up to date.
func (m *Mind) Advance() {
	a, f, now := &m.Agenda, m.figure, m.clock.Now
	strays := m.Travel.strays()
	for _, until := range [...]*time.Duration{&a.napUntil, &a.awakeUntil} {
		if *until <= now {
			*until = clock.Never
		}
	}
	out := m.Travel.Out() && m.Travel.outing.stage != visiting // beside a friend it is as good as at home
	m.Manners.Judge(manners.Situation{
		CanDuck: m.senses.Manners && (f.HasCover() || strays), Active: m.senses.UserWorks(), Out: out,
		Covers: m.covers(f.Spot) || (out || strays) && m.disturbs(f.Spot, wholeWindow),
		Empty:  len(f.Ground.Layout.Windows) == 0, Showing: !m.Doing.Discreet && m.Doing.Priority > AmbientPriority,
	})
	m.Fetch.advance()
	m.Travel.advance(strays)
	m.Pair.advance()
	m.Habits.noticeFocus()
	if m.Doing.Aim == TypeAlong {
		m.Habits.PutOff() // or all that came due meanwhile would start the moment it looks up
		if m.senses.Activity != Active && f.Play.LoopUntil > now {
			f.Play.LoopUntil = 0
			f.Glance(terrain.Vec{Y: -1}, f.Play.Length()+2*figure.GlanceTime)
		}
	}
}

// covers reports whether it would be in the way of the focused window at a spot.
func (m *Mind) covers(s terrain.Spot) bool {
	focused := m.figure.Ground.Focused.Frame
	return !focused.Empty() && s.Edge.Owner != terrain.Bar && manners.Covers(m.figure.OutlineOn(s), focused)
}

// The parts of a window, as shares of its width from the left.
const wholeWindow, lineStarts = 1.0, 1.0 / 3

// disturbs reports whether it would be over that part of any window at a spot, while the user may be reading there.
func (m *Mind) disturbs(s terrain.Spot, part float64) bool {
	if !m.senses.Manners || m.senses.Away || m.senses.pausedFor() >= longPause || s.Edge.Owner == terrain.Bar {
		return false
	}
	outline := m.figure.OutlineOn(s)
	return slices.ContainsFunc(m.figure.Ground.Layout.Windows, func(w terrain.Window) bool {
		w.Frame.Max.X = w.Frame.Min.X + int(part*float64(w.Frame.Dx()))
		return manners.Covers(outline, w.Frame)
	})
}

// toSleep stands for as long as there is a cause for it: the user's Sleep, a nap, or the user's being away.
var toSleep = Intent{Aim: Sleep, Priority: StandingPriority, Discreet: true}

// Next gives the highest of its intents. It changes nothing.
func (m *Mind) Next() Intent {
	a, show, placed := &m.Agenda, &m.senses.Work, m.figure.Placed()
	play, absorbed := m.Fetch.wanted()
	switch {
	case a.Leaving():
		return Intent{Aim: SayGoodbye, Priority: DirectPriority}
	case a.waker.Aim != Nothing:
		return a.waker
	case a.Act.Aim == AnswerClick:
		return a.Act
	case a.Place.Aim != Nothing && placed:
		return a.Place
	case a.Act.Aim != Nothing:
		return a.Act
	case a.crowded:
		return Intent{Aim: StepAside, Priority: StandingPriority, Discreet: true}
	case a.Sleep:
		return toSleep
	case show.Live == work.Waiting:
		return Intent{Aim: ShowWaiting, Priority: StandingPriority, Serial: show.Calls}
	case a.results != show.Results && !m.senses.Away && !m.Unseen && show.Result == work.Done:
		return Intent{Aim: ShowDone, Priority: StandingPriority}
	case a.results != show.Results && !m.senses.Away && !m.Unseen && show.Result == work.Failed:
		return Intent{Aim: ShowFailed, Priority: StandingPriority}
	case absorbed:
		return play
	case m.Travel.leg().Aim != Nothing && placed: // work can last for hours, so it goes home first
		return m.Travel.leg()
	case show.Live == work.Busy:
		return Intent{Aim: ShowBusy, Priority: BusyPriority, Discreet: true}
	case a.napUntil != clock.Never || m.senses.Away && a.awakeUntil == clock.Never:
		return toSleep
	}
	return Intent{}
}

// Take gives the plan for an intent, which then no longer waits.
func (m *Mind) Take(in Intent) Plan {
	a := &m.Agenda
	for _, slot := range [...]*Intent{&a.Act, &a.waker} {
		if *slot == in {
			*slot = Intent{}
		}
	}
	plan := m.plan(in)
	if !plan.Lasts() { // a nap is its own, whatever began it
		plan.Cause = in.cause()
	}
	return plan
}

func (m *Mind) plan(in Intent) Plan {
	a := &m.Agenda
	switch in.Aim {
	case PlayEmote:
		return m.Moves.emote()
	case PlayMove:
		return m.Moves.plan(in.move, in.Priority)
	case WakeByMove:
		return m.Moves.use(in.move, in.Priority)
	case AnswerTrigger:
		return m.Moves.answer(in.Trigger, in.Priority)
	case AnswerClick:
		return m.Moves.answerClick(in.Trigger)
	case GreetFriend:
		return m.greet(in.At)
	case Stroll:
		return m.Travel.stroll(in)
	case StepAside:
		return m.Travel.stepAside(in)
	case GoThere, GoOnOuting:
		return m.Travel.nextLeg(in)
	case PlayBall:
		return m.Fetch.plan(in)
	case ShowDone, ShowFailed:
		return m.showResult(in)
	case SayGoodbye:
		return Plan{Intent: in, Action: Leave, Until: a.StartGoodbye()}
	case PlayRoutine:
		m.Travel.Forget()
	}
	return Plan{Intent: in, Action: actions[in.Aim]}
}

// actions gives the action of each aim that needs no planning.
var actions = map[Aim]Action{
	PlayClip: React, PlayRoutine: Perform, PlayScene: Perform, PlayTogether: Perform, UseComputer: Type, Sleep: Doze, ShowBusy: Work, ShowWaiting: Wait,
}

// roles gives the role that shows an aim in any posture.
var roles = map[Aim]string{
	Sleep: species.ClipSleep, ShowBusy: species.ClipWork, ShowWaiting: species.ClipWait, ShowDone: species.ClipCheer, ShowFailed: species.ClipSad,
}

// showResult cheers or droops.
func (m *Mind) showResult(in Intent) Plan {
	m.Agenda.results, m.Agenda.napUntil = m.senses.Work.Results, clock.Never
	m.Agenda.resultAt = m.clock.Now
	plan := Plan{Intent: in, Action: React}
	plan.Clip = roles[in.Aim]
	if in.Aim == ShowFailed {
		plan.Until = m.clock.Now + droopTime
	}
	return plan
}

// mayType reports whether it may take out the laptop for fun. After a result, that would read as working again.
func (m *Mind) mayType() bool {
	return m.senses.Work.Result == work.None && m.clock.Now-m.Agenda.resultAt >= restAfterResult
}

// Mark gives the word of the mark beside its head, or "". Busy work has one only where the pack cannot show it.
func (m *Mind) Mark() work.Status {
	f, mark := m.figure, m.senses.Work.Mark
	types := f.HasRole(species.ClipWork) || f.Posture == figure.Standing && f.HasRole(species.ClipTyping)
	if !m.senses.Marks || mark == work.None || mark == work.Busy && types {
		return ""
	}
	return mark
}

// PostureFor gives the posture in which an intent starts.
func (m *Mind) PostureFor(in *Intent) figure.Posture {
	f := m.figure
	switch in.Aim {
	case PlayClip, PlayEmote, PlayMove, AnswerTrigger, GreetFriend, UseComputer, SayGoodbye:
		return figure.Standing
	case PlayRoutine, PlayScene, PlayTogether, Stroll, StepAside, PlayBall, GoThere, GoOnOuting:
		return f.Art.PostureOn(&f.Edge)
	}
	// On an outing it sits down on a window, but gets up where a nod would not be noticed.
	role, shows := roles[in.Aim]
	if m.Travel.Sits() && f.Edge.Hold() == terrain.HoldWindowTop && f.Art.Takes(species.ClipDangle) && (!shows || f.Art.Own(species.ClipDangle, role) != nil) {
		return figure.Dangling
	}
	return f.Art.PostureOn(&f.Edge)
}

// upright reports that it stands and means to, as most of its clips need.
func (m *Mind) upright() bool {
	return m.figure.Posture == figure.Standing && m.PostureFor(&Resting) == figure.Standing
}

// Suggest asks for an act that is not worth waiting for, nor worth waking, coming up or letting go of a wall for.
func (m *Mind) Suggest(act Intent) {
	next := m.Next()
	busy := m.Doing.Priority >= act.Priority || m.Asleep || m.Held
	wanted := next.Aim == Nothing && !m.Manners.Shy || act.Trigger.ByPointer() && next.Priority <= StandingPriority && next.Aim != Sleep
	if !busy && wanted && !m.Unseen && m.upright() {
		m.Agenda.Act = act
	}
}

// Touched says that the user has just played with it.
func (m *Mind) Touched() {
	m.Habits.PutOff()
	m.Manners.Played()
}

// Clicked has a click or a double-click answered, as soon as it is on its feet.
func (m *Mind) Clicked(trigger species.Trigger) {
	m.Touched()
	m.rouse()
	m.Agenda.Act = Intent{Aim: AnswerClick, Trigger: trigger, Priority: DirectPriority}
}

// PickedUp ends all that it was asked to do. It gives the clip with which it settles into the hand, or "".
func (m *Mind) PickedUp() string {
	m.Agenda.Act, m.Agenda.crowded = Intent{}, false
	m.Travel.End()
	m.rouse()
	m.Touched()
	if mv := m.Moves.pick(species.DragStart, false); mv != nil {
		m.Moves.record(mv)
		return mv.Via
	}
	return ""
}

// LetGo is the hand letting go. Any answer to that but a fall plays once it stands again.
func (m *Mind) LetGo(willStand bool) {
	m.Touched()
	m.Travel.End()
	if mv := m.Moves.pick(species.Drop, false); mv != nil {
		m.Moves.record(mv)
		if willStand && !mv.changesTo(species.ClipFall) {
			m.Agenda.Act = Intent{Aim: PlayMove, move: mv, Priority: EmotePriority}
		}
	}
}

// Settle keeps the spot where it is. One who falls keeps the ground beneath, until it has landed.
func (m *Mind) Settle(as place.Keep, falls bool) {
	m.stay.Settle(as, falls)
	if as == place.AsHome {
		m.Manners.Relax()
	}
}

// nap falls asleep for a while, by way of a clip if one is given.
func (m *Mind) nap(via string) Plan {
	m.Agenda.napUntil = m.clock.Now + m.clock.Between(minNap, maxNap)
	plan := Plan{Intent: toSleep, Action: Doze}
	plan.Clip = via
	return plan
}

// WakeFor gives the plan that wakes a sleeper for another intent.
func (m *Mind) WakeFor(next Intent) Plan {
	if next.Aim == AnswerClick || next.Aim == WakeByMove {
		return m.Take(next)
	}
	plan := m.wake("")
	plan.Hurried, plan.Discreet = next.Priority == DirectPriority, next.Priority <= StandingPriority
	return plan
}

func (m *Mind) wake(via string) Plan {
	m.Habits.Plan()
	return Plan{Action: Wake, Intent: Intent{Clip: via, Priority: TransitionPriority}}
}

// stayUp ends a nap, and keeps it awake for a while even if the user is away.
func (m *Mind) stayUp() {
	m.Agenda.napUntil = clock.Never
	if m.senses.Away {
		m.Agenda.awakeUntil = m.clock.Now + AwayAfter
	}
}

// rouse ends every cause for sleep.
func (m *Mind) rouse() {
	m.Agenda.Sleep = false
	m.stayUp()
}

// AwayChanged follows the user's going away, or coming back.
func (m *Mind) AwayChanged() {
	m.Agenda.awakeUntil = clock.Never
	if m.senses.Away {
		m.Travel.TurnHome(false)
	} else {
		m.Agenda.napUntil = clock.Never
	}
}

// greet turns to a friend.
func (m *Mind) greet(friend terrain.Vec) Plan {
	const napOdds = 0.3
	f := m.figure
	f.FacesLeft = friend.X < f.At.X
	f.Glance(terrain.Vec{X: towardSide(f.FacesLeft)}, 5*time.Second)
	if nap := &m.Habits.due[napHabit]; *nap != clock.Never && !m.Moves.locked(species.ClipSleep) && m.clock.Chance(napOdds) {
		*nap = m.clock.Now + m.clock.Between(8*time.Second, 15*time.Second)
	}
	plan := m.Moves.answer(species.CompanionNearby, AmbientPriority)
	if plan.Action == Skip {
		f.Redraw() // it has turned all the same
	}
	return plan
}

func towardSide(left bool) float64 {
	if left {
		return -1
	}
	return 1
}
