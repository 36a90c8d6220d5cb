package behavior

import (
	"time"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	minSit, maxSit = 15 * time.Second, 50 * time.Second
	maxStops       = 2
	anotherStop    = 0.35 // the odds that it goes on rather than home
	// A goal is at least this far off, and costs no more than this to reach, in pixels at the default size.
	minOuting, maxOuting  = 260.0, 2200.0
	goalTries, routeTries = 40, 5
	// longPause is how long the user must have paused for it to go wherever it likes.
	longPause = time.Minute
)

type outingStage int

const (
	atHome outingStage = iota
	setOut
	sitting
	homeward
)

// outing is a trip of its own accord: out to a spot that is clear of the focused window, a sit, and back.
type outing struct {
	stage   outingStage
	goal    site
	from    site
	stops   int
	until   time.Duration // the end of the sit
	hurried bool
}

func (o *outing) deadline() time.Duration {
	if o.stage != sitting {
		return never
	}
	return o.until
}

// next gives the journey that the outing is on, if any. It may travel ducked.
func (o *outing) next() intent {
	if o.stage != setOut && o.stage != homeward {
		return intent{}
	}
	return intent{aim: goOnOuting, priority: ambientPriority, goal: o.goal, hurried: o.hurried, discreet: true}
}

// mayGoOut reports whether an outing may begin now.
func (c *Companion) mayGoOut() bool {
	w := c.world
	free := w.pausedFor() >= longPause || w.layout.Known() && len(w.layout.Windows) == 0
	// In a bar it was put out of the way, and without IPC it cannot tell what it would cover.
	return c.mayRoam() && c.edge.Owner != terrain.Nobody && c.species.Has(species.ClipWalk) && c.agenda.outing.stage == atHome && !w.away && !c.underPointer() &&
		(free || w.layout.Known() && c.edge.Owner != terrain.Bar)
}

// goOut begins an outing from idle, if there is somewhere to go.
func (c *Companion) goOut() bool {
	if !c.mayGoOut() {
		return false
	}
	from := c.here()
	if c.stay.settled {
		from = c.stay.place
	}
	if c.roam(from) {
		return true
	}
	goal, found := c.pickGoal()
	if !found {
		return false
	}
	c.agenda.outing = outing{stage: setOut, goal: goal, from: from}
	c.reconsider()
	return true
}

// pickGoal draws a spot that it can reach without a leap. With none clear of the
// focused window, and the user long paused, it takes one to turn round at.
func (c *Companion) pickGoal() (site, bool) {
	w := c.world
	var tracks []terrain.Track
	for _, edge := range w.edges {
		track, fits := c.track(edge)
		if !fits || edge.Output != c.output || edge.Seam || edge.Owner == terrain.Bar && w.pausedFor() < longPause {
			continue
		}
		if tracks = append(tracks, track); edge.Owner == terrain.Frame && edge.Side == terrain.Below {
			tracks = append(tracks, track, track) // a seat is best
		}
	}
	for try, routes := 0, 0; try < goalTries && routes < routeTries && len(tracks) > 0; try++ {
		track := tracks[w.random.IntN(len(tracks))]
		goal := spot{vecOf(track.At(0.1 + 0.8*w.random.Float64())), track.Edge}
		distance, anywhere := goal.at.sub(c.at).length(), try >= goalTries/2 && w.pausedFor() >= longPause
		if distance < minOuting*c.pace() || distance > maxOuting*c.pace() || c.crowds(goal.at) || c.coversAt(goal) && !anywhere {
			continue
		}
		routes++
		if route, _ := c.route(goal); !route.Leaps && route.Cost <= maxOuting*c.pace() {
			return c.siteOf(goal), true
		}
	}
	return site{}, false
}

func (c *Companion) arriveOnOuting(there bool) {
	o := &c.agenda.outing
	switch {
	case o.stage == setOut && there && !c.coversAt(c.spot):
		o.stage, o.until = sitting, c.world.now+c.world.between(minSit, maxSit)
		o.stops++
		c.tuck.relax()
	case o.stage == setOut:
		c.turnHome(there && c.world.activity != Paused)
	case there:
		c.stay.settled = o.goal == c.stay.place
		*o = outing{}
	case o.goal != c.stay.place:
		o.goal = c.stay.place
	default:
		*o = outing{} // its place has gone, and it returns with that
	}
}

// endSit goes on to another stop, or home.
func (c *Companion) endSit() {
	if o := &c.agenda.outing; o.stops < maxStops && c.world.chance(anotherStop) {
		if goal, found := c.pickGoal(); found {
			o.stage, o.goal = setOut, goal
			return
		}
	}
	c.turnHome(c.tuck.shy)
}

func (c *Companion) turnHome(hurried bool) {
	if o := &c.agenda.outing; o.stage == setOut || o.stage == sitting {
		o.stage, o.goal, o.hurried, c.agenda.legs = homeward, o.from, hurried, 0
	}
}
