package mind

import (
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/place"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

const (
	minSit, maxSit = 15 * time.Second, 50 * time.Second
	// An outing leaves one who has routines to them for this long.
	minRoam, maxRoam = 2 * time.Minute, 4 * time.Minute
	// One who had to leave mid-air stays where it lands for this long, or it would run straight back.
	grounded    = time.Minute
	maxStops    = 2
	anotherStop = 0.35 // the odds that it goes on rather than home
	// A goal is at least this far off, and costs no more than this to reach, in pixels at the default size.
	minOuting, maxOuting = 260.0, 2200.0
	// Among windows it may have to go small, and so at half its speed.
	maxSmallOuting        = 1500.0
	goalTries, routeTries = 40, 5
)

type outingStage int

const (
	atHome outingStage = iota
	setOut
	sitting
	playing  // with the ball
	visiting // beside its partner in an act for two
	homeward
)

// outing is a trip of its own accord: out to a spot that is clear of the focused window, a sit, and back.
type outing struct {
	stage   outingStage
	goal    place.Site
	from    place.Site
	stops   int
	until   time.Duration // the end of the sit
	hurried bool
	visit   bool // it is for an act for two
}

// Out reports that it is on an outing.
func (t *Travel) Out() bool { return t.outing.stage != atHome }

// Sits reports that it has reached a stop of its outing.
func (t *Travel) Sits() bool { return t.outing.stage == sitting }

// visit makes an outing of an act for two, so that it goes back afterwards.
func (t *Travel) visit(stage outingStage, goal place.Site) {
	t.outing = outing{stage: stage, goal: goal, from: t.origin(), visit: true}
}

func (t *Travel) visits() bool { return t.outing.visit && t.outing.stage != homeward }

// origin gives where an outing that begins or goes on now is to end.
func (t *Travel) origin() place.Site {
	switch stay := t.mind.stay; {
	case t.Out():
		return t.outing.from
	case stay.Settled:
		return stay.Place
	default:
		return stay.Here()
	}
}

// Forget ends an outing where it is.
func (t *Travel) Forget() { t.outing = outing{} }

// TurnHome ends an outing by going back.
func (t *Travel) TurnHome(hurried bool) {
	if o := &t.outing; o.stage != atHome && o.stage != homeward {
		o.stage, o.goal, o.hurried, t.legs = homeward, o.from, hurried, 0
	}
}

func (t *Travel) deadline() time.Duration {
	if !t.Sits() {
		return clock.Never
	}
	return t.outing.until
}

// leg gives the journey that the outing is on, if any. It may travel ducked.
func (t *Travel) leg() Intent {
	if o := &t.outing; o.stage == setOut || o.stage == homeward {
		return Intent{Aim: GoOnOuting, Priority: AmbientPriority, Goal: o.goal, Hurried: o.hurried, Discreet: true}
	}
	return Intent{}
}

// strays reports that it is in mid-air, and that the user has not left it there.
func (t *Travel) strays() bool {
	f, stay := t.mind.figure, t.mind.stay
	if !f.InAir() || stay.Settled || !f.CanShrink() {
		return false
	}
	at, found := stay.Find(stay.Place)
	return !found || !at.InAir() || f.Art.Routines.Everyday() && at.At != f.At
}

// advance ends a sit that has had its time or is in the way. It goes on to another stop, or home.
// One who has come to a stop in mid-air, and is in the way there, makes for an edge. Busy work ends the way out.
func (t *Travel) advance(strays bool) {
	m, f, o := t.mind, t.mind.figure, &t.outing
	if strays && m.Manners.Ducks() && !m.Moving && !m.stay.Gravity && m.Agenda.Place.Aim == Nothing {
		if !t.Out() {
			*o = outing{stage: sitting, from: m.stay.SiteOf(f.Ground.Below(f.At, 0))}
		}
		t.TurnHome(true)
		m.Habits.groundedUntil = m.clock.Now + grounded
	}
	if o.stage == setOut && m.senses.Work.Live == work.Busy {
		t.TurnHome(true)
	}
	if !t.Sits() {
		return
	}
	inTheWay := m.Manners.Shy && m.covers(f.Spot)
	if o.until > m.clock.Now && !inTheWay && (m.Moving || !m.disturbs(f.Spot, lineStarts)) {
		return
	}
	if !inTheWay && o.stops < maxStops && m.clock.Chance(anotherStop) {
		if goal, found := t.pickGoal(); found {
			o.stage, o.goal = setOut, goal
			return
		}
	}
	t.TurnHome(inTheWay)
}

func (t *Travel) mayGoOut() bool {
	m, f := t.mind, t.mind.figure
	layout := &f.Ground.Layout
	free := m.senses.pausedFor() >= longPause || layout.Known() && len(layout.Windows) == 0
	// In a bar it was put out of the way, and without IPC it cannot tell what it would cover.
	return t.MayRoam() && !f.InAir() && f.Art.Has(species.ClipWalk) && !t.Out() && !m.senses.Away && !m.UnderPointer &&
		(free || layout.Known() && f.Edge.Owner != terrain.Bar)
}

// goOut begins an outing, if there is somewhere to go. One who has routines, and is not in the way, lets them take it about.
func (t *Travel) goOut() Plan {
	m, f := t.mind, t.mind.figure
	if !t.mayGoOut() {
		return Plan{}
	}
	from := t.origin()
	if f.Art.Routines.Everyday() && !m.Manners.Shy && !m.covers(f.Spot) && !m.disturbs(f.Spot, lineStarts) && f.Edge.Owner != terrain.Bar {
		t.outing = outing{stage: sitting, from: from, stops: maxStops, until: m.clock.Now + m.clock.Between(minRoam, maxRoam)}
		return OwnRoutines
	}
	goal, found := t.pickGoal()
	if !found {
		return Plan{}
	}
	t.outing = outing{stage: setOut, goal: goal, from: from}
	return t.nextLeg(t.leg())
}

// pickGoal draws a spot that it can reach without a leap, and that is not where lines of text begin.
// With none clear of the focused window, and the user long paused, it takes one to turn round at.
func (t *Travel) pickGoal() (place.Site, bool) {
	m, f := t.mind, t.mind.figure
	paused, pace := m.senses.pausedFor() >= longPause, f.Art.Pace()
	farthest := maxOuting * pace
	if m.disturbs(f.Spot, wholeWindow) {
		farthest = maxSmallOuting * pace
	}
	var tracks []*terrain.Track
	for track := range f.Ground.Tracks {
		switch edge := &track.Edge; {
		case edge.Output != f.Output || edge.Seam || edge.Owner == terrain.Bar && !paused:
		case edge.Hold() == terrain.HoldWindowTop: // a seat is best
			tracks = append(tracks, track, track, track)
		default:
			tracks = append(tracks, track)
		}
	}
	for try, routes := 0, 0; try < goalTries && routes < routeTries && len(tracks) > 0; try++ {
		track := tracks[m.clock.IntN(len(tracks))]
		goal := terrain.Spot{At: terrain.VecOf(track.At(0.1 + 0.8*m.clock.Float64())), Edge: track.Edge}
		distance, anywhere := goal.At.Sub(f.At).Length(), try >= goalTries/2 && paused
		if distance < minOuting*pace || distance > farthest || m.stay.Crowds(goal.At) || m.covers(goal) && !anywhere || m.disturbs(goal, lineStarts) {
			continue
		}
		routes++
		if route, _ := f.Ground.Route(f.Spot, goal, false); !route.Leaps && route.Cost <= farthest {
			return m.stay.SiteOf(goal), true
		}
	}
	return place.Site{}, false
}

func (t *Travel) arriveOnOuting(there bool) {
	m, o := t.mind, &t.outing
	switch {
	case o.stage == setOut && o.visit:
		o.stage = visiting
	case o.stage == setOut && there && !m.covers(m.figure.Spot):
		o.stage, o.until = sitting, m.clock.Now+m.clock.Between(minSit, maxSit)
		o.stops++
		if !m.disturbs(m.figure.Spot, wholeWindow) {
			m.Manners.Relax()
		}
	case o.stage == setOut:
		t.TurnHome(there && m.senses.Activity != Paused)
	case there:
		m.stay.Settled = o.goal == m.stay.Place
		*o = outing{}
	case o.goal != m.stay.Place:
		o.goal = m.stay.Place
	default:
		*o = outing{} // its place has gone, and it returns with that
	}
}
