package behavior

import (
	"fmt"
	"slices"

	"mochi/behavior/terrain"
)

const (
	// Windows may keep changing the way, so after this many legs it leaps to its goal.
	maxLegs = 24
	// A route is sought among this many tracks, from the front, so that planning stays quick.
	maxTracks = 40
	// Less than this is not worth a stride.
	shortLeg = 6.0
)

// goTo orders a journey to one of the Goals.
func (c *Companion) goTo(name string) error {
	if !c.placed() {
		return fmt.Errorf("%s cannot go anywhere while there is no output", c.id)
	}
	goal, err := c.goalNamed(name)
	if err != nil {
		return err
	}
	c.endJourney()
	c.agenda.place = intent{aim: goThere, priority: movementPriority, goal: goal}
	c.stay.place, c.stay.settled, c.stay.displaced = goal, false, false
	c.world.revision++
	return nil
}

func (c *Companion) goalNamed(name string) (site, error) {
	hold := map[string]Hold{GoFloor: HoldFloor, GoLeft: HoldLeft, GoRight: HoldRight, GoCeiling: HoldCeiling, GoBar: HoldBar}[name]
	if name == GoHome {
		if _, found := c.find(c.stay.home); found {
			return c.stay.home, nil
		}
		return c.configuredHome(), nil
	}
	track, found := c.trackFor(hold, c.output, c.at)
	switch {
	case !found && hold == HoldBar:
		return site{}, fmt.Errorf("%s knows of no bar on %s; that needs sway or Hyprland, and a bar that is thick enough", c.id, c.output.Name)
	case !found && hold == HoldCeiling:
		return site{}, fmt.Errorf("%s cannot hang from a ceiling: that needs the clip hang or hang_walk, and room", c.id)
	case !found:
		return site{}, fmt.Errorf("%s cannot climb a wall: that needs the clip climb or cling, and room", c.id)
	}
	to := spot{vecOf(track.Nearest(c.at.point())), track.Edge}
	switch side := track.Edge.Side; {
	case holdOf(c.edge) == hold:
	case side.IsWall():
		to.at = vecOf(track.At(0.5))
	case hold == HoldBar:
		to.at = vecOf(track.At(barShare))
	default: // not in the corner
		lo, hi := float64(track.From.X+homeInset/2), float64(track.To.X-homeInset/2)
		to.at = vecOf(track.Nearest(vec{clamp(to.at.x, lo, hi), to.at.y}.point()))
	}
	return c.siteOf(c.clearOfOthers(to)), nil
}

// endJourney forgets any order for a place, and any outing.
func (c *Companion) endJourney() {
	c.agenda.place, c.agenda.outing, c.agenda.legs = intent{}, outing{}, 0
}

// route plans the way to a spot, and gives the tracks that it counts by.
func (c *Companion) route(goal spot) (terrain.Route, []terrain.Track) {
	// Bars and mid-air are not walked in: each is only a point, to start from or to end at.
	point := func(s spot) terrain.Track { return terrain.Track{Edge: s.edge, From: s.at.point(), To: s.at.point()} }
	tracks := []terrain.Track{point(c.spot), point(goal)}
	for _, edge := range c.world.edges {
		track, fits := c.track(edge)
		switch {
		case !fits || edge.Owner == terrain.Bar:
		case edge.Same(c.edge):
			tracks[0] = track
		case edge.Same(goal.edge):
			tracks[1] = track
		case len(tracks) < maxTracks && c.agenda.legs < maxLegs && (edge.Output == c.output || edge.Output == goal.edge.Output):
			tracks = append(tracks, track)
		}
	}
	end := terrain.Stop{Track: 1, At: goal.at.point()}
	if c.edge.Same(goal.edge) && c.edge.Owner != terrain.Bar && c.edge.Owner != terrain.Nobody {
		tracks, end.Track = slices.Delete(tracks, 1, 2), 0
	}
	_, height := c.reach(c.output)
	return terrain.Plan(tracks, terrain.Stop{At: c.at.point()}, end, hopReach*height), tracks
}

// nextLeg starts the next stretch of a journey. It reports false if there is none.
func (c *Companion) nextLeg(in intent) bool {
	goal, found := c.find(in.goal)
	if near := goal.at.sub(c.at).length() < shortLeg; !found || c.agenda.legs > maxLegs+4 || near && c.postureOn(goal.edge) == c.postureOn(c.edge) {
		if found && near {
			c.slideTo(goal)
		}
		c.arrive(in, found && near)
		return false
	}
	route, tracks := c.route(goal)
	c.agenda.legs++
	if leave := vecOf(route.Leave.At); leave.sub(c.at).length() >= shortLeg {
		in.to = spot{leave, c.edge}
		return c.send(walk, in)
	}
	in.to = spot{vecOf(route.Next.At), tracks[route.Next.Track].Edge}
	return c.send(turn, in)
}

// endLeg goes on with the journey if that still comes first, and else comes to rest.
func (c *Companion) endLeg() {
	next := c.next()
	if next.lasts() && next.aim == c.doing.aim && !c.holdsStill() && c.nextLeg(next) {
		c.keepManners()
		return
	}
	c.settle(c.doing.keep)
	if c.agenda.place.aim == nothing && c.agenda.outing.next().aim == nothing {
		c.noteCrowding()
	}
	c.finish()
}

// arrive ends a journey: at its goal, or where it is if the goal has gone.
func (c *Companion) arrive(in intent, there bool) {
	c.agenda.legs = 0
	c.putOffHabits() // they came due on the way
	switch {
	case in.aim == goOnOuting:
		c.arriveOnOuting(there)
	case there:
		// A walk or a fall that ended after the order has made its own end the place.
		c.agenda.place, c.stay.place, c.stay.settled = intent{}, in.goal, true
		if !c.coversAt(c.spot) {
			c.tuck.relax()
		}
	default:
		c.agenda.place = intent{}
		c.settle(asPlace)
	}
}
