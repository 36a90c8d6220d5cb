package behavior

import (
	"image"
	"math"
	"time"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	// Let go with its pixels this near to an edge, it takes hold.
	holdRange = 24.0
	// So it does this near to where it would rest there, however far its paws then reach out.
	restRange = 8.0
	// Put this little below a window's top, it was aimed at it.
	ledgeSnap = 14.0
	// Let go this low and this slowly, it is set down rather than dropped.
	shortDrop   = 20.0
	gentleSpeed = 300.0
	fatalHeight = 0.7 // of the output's height
)

// release lets go of a companion that the hand carries.
func (c *Companion) release(velocity vec) {
	c.notePlay()
	c.endJourney()
	to, holds := c.holdInReach()
	holds = holds && (!c.choices.Gravity || velocity.length() <= gentleSpeed)
	if m := c.pick(species.Drop, false); m != nil {
		c.record(m)
		if (m.Action != species.ChangeState || m.Clip != species.ClipFall) && (!holds || c.postureOn(to.edge) == standing) {
			// Any other answer to a drop plays once it stands again.
			c.agenda.act = intent{aim: playMove, move: m, priority: emotePriority}
		}
	}
	if holds {
		c.setDown(to, slideTime)
		c.settle(asHome)
	} else if !c.throw(velocity) {
		c.letGoAt(c.at, velocity, c.tooHigh())
	}
}

// put carries out an order to be somewhere at once.
func (c *Companion) put(order intent) {
	if !order.goal.configured {
		c.letGoAt(order.to.at, vec{}, false)
		return
	}
	c.stay.place, c.stay.home = order.goal, order.goal // a walk or a fall may have ended since the order
	to, _ := c.find(c.stay.place)
	c.setDown(to, slideTime)
	c.stay.settled, c.stay.displaced = true, false
}

// letGoAt leaves it exactly at a point, from where gravity may take it further.
func (c *Companion) letGoAt(at, velocity vec, fatal bool) {
	to := c.spotAt(c.confine(at))
	if c.choices.Gravity && c.placed() {
		ground := c.groundBelow(to.at, ledgeSnap)
		if ground.at.y-to.at.y > shortDrop || velocity.length() > gentleSpeed {
			from := spot{at: vec{to.at.x, min(to.at.y, ground.at.y)}}
			c.send(drop, intent{priority: transitionPriority, to: from, velocity: velocity, fatal: fatal, keep: asHome})
			c.settle(asHome)
			return
		}
		to = ground
	}
	c.setDown(to, slideTime)
	c.settle(asHome)
}

// setDown takes it to a spot in that time. One who sleeps as it would there is not woken for that.
func (c *Companion) setDown(to spot, lasts time.Duration) {
	if c.node.asleep && c.postureOn(to.edge) == c.posture {
		c.comeUp()
		c.slideTo(to)
	} else {
		c.send(setDown, intent{priority: transitionPriority, to: to, until: c.world.now + lasts})
	}
	if c.slide.began == c.world.now {
		c.slide.lasts = lasts
	}
}

// tooHigh reports whether to let go here would be fatal.
func (c *Companion) tooHigh() bool {
	if !c.choices.Gravity || !c.species.Has(species.ClipPuff) || !c.placed() ||
		c.groundBelow(c.at, ledgeSnap).at.y-c.at.y <= fatalHeight*float64(c.output.Bounds.Dy()) {
		return false
	}
	_, holds := c.holdInReach()
	return !holds
}

// holdInReach gives the bar under the pointer, or else the edge that is nearest to its pixels, if one is near.
func (c *Companion) holdInReach() (best spot, holds bool) {
	// In the hand it is taller than it stands.
	box := c.outlineAt(c.at, standing).Union(c.outlineAt(c.at, posture{clip: species.ClipHeld}))
	least := math.Inf(1)
	for _, edge := range c.world.edges {
		if edge.Seam || edge.Owner == terrain.Frame && edge.Side == terrain.Above {
			continue
		}
		distance := gap(box, edge.Line())
		if edge.Owner == terrain.Screen && edge.Output == c.output {
			distance = max(clearance(box, edge), 0) // beyond it counts as at it
		}
		switch {
		case edge.Owner == terrain.Bar && c.world.pointer.at.In(edge.Room):
			distance = math.Inf(-1)
		case edge.Owner == terrain.Bar, distance > holdRange && !c.nearRest(edge):
			continue
		case edge.Side.IsWall() && 2*clearance(box, edge) < -float64(box.Dx()):
			distance += holdRange // it is behind this wall, and would jump the gap between two tiles to reach it
		default:
			// Of edges that touch it, the one nearest to the side with which it would hold on.
			distance += math.Abs(clearance(box, edge)) / 1000
		}
		if track, fits := c.track(edge); fits && distance < least {
			best, holds, least = spot{vecOf(track.Nearest(c.at.point())), edge}, true, distance
		}
	}
	return best, holds
}

// nearRest reports that it is all but where it would rest on an edge.
func (c *Companion) nearRest(edge terrain.Edge) bool {
	track, _ := c.track(edge)
	return vecOf(track.Nearest(c.at.point())).sub(c.at).length() <= restRange
}

// clearance is how far a box is from an edge, on the side that faces it. Beyond the edge it is negative.
func clearance(box image.Rectangle, edge terrain.Edge) float64 {
	return float64([...]int{
		terrain.Below: edge.Level - box.Max.Y, terrain.Above: box.Min.Y - edge.Level,
		terrain.Left: box.Min.X - edge.Level, terrain.Right: edge.Level - box.Max.X,
	}[edge.Side])
}
