package mind

import (
	"fmt"
	"time"

	"mochi/behavior/place"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// This file has what the user can order. An order starts now, waits for a safe frame, or is refused with the reason.

// Ordered says that an order has come, whichever it is.
func (m *Mind) Ordered() {
	m.Habits.PutOff()
	m.stayUp()
}

// OrderWalk asks for a stroll.
func (m *Mind) OrderWalk() error {
	if !m.Travel.canStroll(false) {
		return fmt.Errorf("%s has no room to walk where it stands", m.name)
	}
	m.Agenda.Act = Intent{Aim: Stroll, Trigger: species.Manual, Priority: MovementPriority}
	return nil
}

// OrderSleep begins or ends the user's Sleep. It reports a journey under way that must now end where it can rest.
func (m *Mind) OrderSleep(sleep bool) (endsJourney bool) {
	a := &m.Agenda
	a.Sleep = sleep
	if !sleep || m.Doing.Aim != GoThere || m.Doing.Goal != a.Place.Goal {
		return false
	}
	a.Place = Intent{}
	return true
}

// OrderPut asks for it to be at a point at once.
func (m *Mind) OrderPut(at terrain.Vec) error {
	if !m.figure.Placed() {
		return fmt.Errorf("%s cannot be moved while there is no output", m.name)
	}
	m.Travel.End()
	m.Agenda.Place = Intent{Aim: PutThere, Priority: TransitionPriority, At: at}
	return nil
}

// OrderReset makes the configured home its place, and if asked its home, and puts it there.
func (m *Mind) OrderReset(asHome bool) {
	m.Travel.End()
	m.stay.Set(m.stay.ConfiguredHome())
	m.stay.Followed = ""
	m.Agenda.Place = Intent{Aim: PutThere, Priority: TransitionPriority, Goal: m.stay.Place}
	if asHome {
		m.stay.Home, m.Agenda.Place.Keep = m.stay.Place, place.AsHome
	}
}

// OrderJourney sends it to a kind of edge, or with the zero Hold to its home.
func (m *Mind) OrderJourney(hold terrain.Hold) error {
	if !m.figure.Placed() {
		return fmt.Errorf("%s cannot go anywhere while there is no output", m.name)
	}
	goal, found := m.stay.Goal(hold)
	switch {
	case hold == "":
		goal = m.home()
	case found:
	case hold == terrain.HoldBar:
		return fmt.Errorf("%s finds no bar on %s; it needs a status bar of %d pixels or more, on sway or Hyprland", m.name, m.figure.Output.Name, terrain.MinBar)
	case hold == terrain.HoldCeiling:
		return fmt.Errorf("%s cannot hang from a ceiling: that needs the clip hang or hang_walk, and room", m.name)
	default:
		return fmt.Errorf("%s cannot climb a wall: that needs the clip climb or cling, and room", m.name)
	}
	m.Travel.End()
	m.Agenda.Place = Intent{Aim: GoThere, Priority: MovementPriority, Goal: goal}
	m.stay.Set(goal)
	return nil
}

// CanGo reports whether there is such an edge for it to go to.
func (m *Mind) CanGo(hold terrain.Hold) bool {
	_, found := m.figure.Ground.MainTrack(hold, m.figure.Output, m.figure.At)
	return found
}

func (m *Mind) home() place.Site {
	if _, found := m.stay.Find(m.stay.Home); found {
		return m.stay.Home
	}
	return m.stay.ConfiguredHome()
}

// OrderTrigger answers a trigger on request.
func (m *Mind) OrderTrigger(trigger species.Trigger) error {
	ms := &m.Moves
	has := func(fits func(*move) bool) bool {
		return ms.oldest(func(mv *move) bool { return mv.Trigger == trigger && fits(mv) }) != nil
	}
	switch {
	case trigger == species.Click || trigger == species.DoubleClick:
		m.Clicked(trigger)
	case trigger == species.Manual && (!m.figure.Art.Bond || !ms.Has(trigger)):
		m.Agenda.Act = Intent{Aim: PlayEmote, Cause: species.Manual, Priority: EmotePriority}
	case m.Asleep && ms.wakeBy(trigger, EmotePriority):
	case ms.Ready(trigger):
		m.Agenda.Act = Intent{Aim: AnswerTrigger, Trigger: trigger, Priority: EmotePriority}
	case !ms.Has(trigger):
		return fmt.Errorf("%s has no move for %s", m.name, trigger)
	case !has(ms.unlocked):
		return fmt.Errorf("%s's moves for %s need a higher Bond; \"bond = false\" in the config unlocks them", m.name, trigger)
	case has(ms.cooling):
		return fmt.Errorf("%s has no move ready for %s; try again after its cooldown", m.name, trigger)
	default:
		return fmt.Errorf("%s cannot play its moves for %s now; they need sleep, freedom to wander, or another move first", m.name, trigger)
	}
	return nil
}

// One who is dismissed has gone within the sum of these, whatever it was doing and whatever the pack's clips say.
const (
	maxWindDown = 700 * time.Millisecond // until the goodbye begins
	maxGoodbye  = time.Second
)

// Dismiss has it leave.
func (m *Mind) Dismiss() { m.Agenda.LeaveBy = min(m.Agenda.LeaveBy, m.clock.Now+maxWindDown) }

// StartGoodbye gives the time by which the goodbye must be over.
func (a *Agenda) StartGoodbye() time.Duration {
	a.LeaveBy += maxGoodbye
	return a.LeaveBy
}
