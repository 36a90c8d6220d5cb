package mind

import (
	"math"

	"mochi/behavior/place"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	// Windows may keep changing the way, so after this many legs it leaps to its goal.
	maxLegs = 24
	// Less than this is not worth a stride.
	shortLeg = 6.0
)

// The lengths of a stroll at the default size.
const (
	minWalk    = 60.0
	maxWalk    = 240.0
	placeRange = 240.0 // how far it wanders by itself
	minFollow  = 35.0  // toward the cursor
	maxFollow  = 130.0
)

// Travel plans journeys, strolls and outings.
type Travel struct {
	mind   *Mind
	legs   int // how many its journey has had
	outing outing
}

// End forgets any order for a place, and any outing.
func (t *Travel) End() { t.mind.Agenda.Place, t.outing, t.legs = Intent{}, outing{}, 0 }

// nextLeg plans the next stretch of a journey, or else ends the journey.
func (t *Travel) nextLeg(in Intent) Plan {
	f := t.mind.figure
	goal, found := t.mind.stay.Find(in.Goal)
	near := found && goal.At.Sub(f.At).Length() < shortLeg
	if !found || t.legs > maxLegs+4 || near && f.Art.PostureOn(&goal.Edge) == f.Art.PostureOn(&f.Edge) {
		if near {
			f.SlideTo(goal)
		}
		t.arrive(in, near)
		return Plan{}
	}
	route, next := f.Ground.Route(f.Spot, goal, t.legs >= maxLegs)
	t.legs++
	t.mind.stay.Settled = false
	if leave := terrain.VecOf(route.Leave.At); leave.Sub(f.At).Length() >= shortLeg {
		return Plan{Intent: in, Action: Walk, To: terrain.Spot{At: leave, Edge: f.Edge}}
	}
	return Plan{Intent: in, Action: Turn, To: next}
}

// arrive ends a journey: at its goal, or where it is if the goal has gone.
func (t *Travel) arrive(in Intent, there bool) {
	m := t.mind
	t.legs = 0
	m.Habits.PutOff() // they came due on the way
	switch {
	case in.Aim == GoOnOuting:
		t.arriveOnOuting(there)
	case there:
		// A walk or a fall that ended after the order has made its own end the place.
		m.Agenda.Place, m.stay.Place, m.stay.Settled = Intent{}, in.Goal, true
		if !m.covers(m.figure.Spot) {
			m.Manners.Relax()
		}
	default:
		m.Agenda.Place = Intent{}
		m.Settle(place.AsPlace, false)
	}
}

// AfterLeg goes on with a journey that still comes first. Otherwise it comes to a stop.
func (t *Travel) AfterLeg() Plan {
	m := t.mind
	if next := m.Next(); next.Aim == PlayBall && !m.Held {
		return m.Fetch.leg(next)
	} else if next.Lasts() && next.Aim == m.Doing.Aim && !m.Held {
		if plan := t.nextLeg(next); plan.Action != Skip {
			return plan
		}
	}
	m.Settle(m.Doing.Keep, false)
	if m.Agenda.Place.Aim == Nothing && t.leg().Aim == Nothing {
		t.NoteCrowding()
	}
	return Plan{}
}

// NoteCrowding has it step aside if its own walk or fall has ended inside another.
func (t *Travel) NoteCrowding() {
	m := t.mind
	m.Agenda.crowded = m.figure.Edge.Owner != terrain.Bar && !m.StayPut && m.Doing.Aim != StepAside && m.stay.Crowds(m.figure.At)
}

func (t *Travel) stepAside(in Intent) Plan {
	m := t.mind
	m.Agenda.crowded = false
	if m.stay.Settled && !m.stay.Place.Configured {
		in.Keep = place.AsPlace
	}
	return t.walkTo(in, m.stay.ClearOfOthers(m.figure.Spot).At)
}

func (t *Travel) walkTo(in Intent, to terrain.Vec) Plan {
	f := t.mind.figure
	if !f.Placed() || to == f.At {
		return Plan{}
	}
	t.mind.stay.Settled = false
	return Plan{Intent: in, Action: Walk, To: terrain.Spot{At: to, Edge: f.Edge}}
}

// strollRoom is the room in a direction, and near its place unless the user asked.
func (t *Travel) strollRoom(direction terrain.Vec, leashed bool) float64 {
	f, stay := t.mind.figure, t.mind.stay
	room := f.Room(direction)
	if at, found := stay.Find(stay.Place); leashed && found && at.Edge.Same(f.Edge) {
		room = min(room, at.At.Sub(f.At).Dot(direction)+placeRange)
	}
	return room
}

// shortestWalk is the least distance in which a walk can start and stop.
func (t *Travel) shortestWalk(spare string) float64 {
	f := t.mind.figure
	return max(float64(f.Gait(true, spare).Clip.Stride(0))*f.Zoom(), 8)
}

func (t *Travel) canStroll(leashed bool) bool {
	along := t.mind.figure.Edge.Along()
	return t.mind.figure.Placed() && max(t.strollRoom(along, leashed), t.strollRoom(along.Times(-1), leashed)) >= t.shortestWalk("")
}

// MayRoam reports whether it may leave its spot without being asked.
func (t *Travel) MayRoam() bool {
	return t.mind.figure.Placed() && !t.mind.StayPut && !t.mind.senses.ReducedMotion
}

func (t *Travel) mayWander(trigger species.Trigger) bool {
	switch m := t.mind; {
	case trigger == species.Manual:
		return t.canStroll(false)
	case !t.MayRoam() || t.Out(), m.figure.InAir() && trigger.OwnAccord(), m.figure.Small() && m.senses.Ambient != Lively:
		return false
	case trigger == species.CursorNearby:
		return m.figure.Room(t.towardCursor()) >= t.shortestWalk("")
	default:
		return t.canStroll(true) && (trigger.ByPointer() || !m.UnderPointer)
	}
}

func (t *Travel) towardCursor() terrain.Vec {
	return terrain.Vec{X: towardSide(t.mind.Cursor.X < t.mind.figure.At.X)}
}

// stroll walks a little way: toward the cursor, or to a side that has room for it.
func (t *Travel) stroll(in Intent) Plan {
	m, f, leashed := t.mind, t.mind.figure, in.Trigger != species.Manual
	pace, stride, direction := f.Art.Pace(), t.shortestWalk(in.Clip), t.towardCursor()
	distance := terrain.Clamp(math.Abs(m.Cursor.X-f.At.X), minFollow*pace, maxFollow*pace)
	distance = min(max(distance, stride), f.Room(direction))
	if in.Trigger != species.CursorNearby {
		// A walk is cut down to whole strides.
		distance = max((minWalk+m.clock.Float64()*(maxWalk-minWalk))*pace, math.Ceil(minWalk*pace/stride)*stride)
		direction = f.Edge.Along().Times(towardSide(m.clock.Chance(0.5)))
		back := direction.Times(-1)
		here, there := t.strollRoom(direction, leashed), t.strollRoom(back, leashed)
		if crowds := m.stay.Crowds(f.At.Add(direction.Times(min(distance, here)))); here < distance && there > here || crowds && there >= distance {
			direction, here = back, there
		}
		distance = min(distance, here)
	}
	if distance < stride {
		return Plan{}
	}
	if !leashed {
		t.outing, m.stay.Displaced, in.Keep = outing{}, false, place.AsPlace
	}
	in.Aim = Stroll
	return t.walkTo(in, f.At.Add(direction.Times(distance)))
}
