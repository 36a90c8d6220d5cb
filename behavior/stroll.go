package behavior

import (
	"math"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Lengths at the default size.
const (
	minWalk    = 60.0
	maxWalk    = 240.0
	placeRange = 240.0 // how far it wanders by itself
	minFollow  = 35.0  // toward the cursor
	maxFollow  = 130.0
)

// along gives the unit step along its edge, to the right or down.
func (c *Companion) along() vec {
	if c.edge.Side.IsWall() {
		return vec{y: 1}
	}
	return vec{x: 1}
}

// strollRoom is room, and near its place unless the user asked.
func (c *Companion) strollRoom(direction vec, leashed bool) float64 {
	room := c.room(direction)
	if place, found := c.find(c.stay.place); leashed && found && place.edge.Same(c.edge) {
		room = min(room, place.at.sub(c.at).dot(direction)+placeRange)
	}
	return room
}

// shortestWalk is the least distance in which a walk can start and stop.
func (c *Companion) shortestWalk(spare string) float64 {
	facing := c.facesLeft
	stride := c.gaitToward(c.along(), spare).clip.Stride(0)
	c.facesLeft = facing
	return max(float64(stride)*c.zoom(), 8)
}

func (c *Companion) canStroll(leashed bool) bool {
	return c.placed() && max(c.strollRoom(c.along(), leashed), c.strollRoom(c.along().times(-1), leashed)) >= c.shortestWalk("")
}

// mayRoam reports whether it may leave its spot without being asked.
func (c *Companion) mayRoam() bool {
	return c.placed() && !c.choices.StayPut && !c.world.settings.ReducedMotion
}

func (c *Companion) mayWander(trigger species.Trigger) bool {
	switch {
	case trigger == species.Manual:
		return c.canStroll(false)
	case !c.mayRoam() || c.agenda.outing.stage != atHome, c.edge.Owner == terrain.Nobody && trigger.OwnAccord():
		return false
	case trigger == species.CursorNearby:
		return c.room(c.towardCursor()) >= c.shortestWalk("")
	}
	return c.canStroll(true) && (trigger.ByPointer() || !c.underPointer())
}

func (c *Companion) towardCursor() vec { return vec{x: math.Copysign(1, c.attention.cursor.x-c.at.x)} }

// stroll walks a little way: toward the cursor, or to a side that has room for it.
func (c *Companion) stroll(in intent) bool {
	w, leashed := c.world, in.trigger != species.Manual
	direction := c.towardCursor()
	distance := clamp(math.Abs(c.attention.cursor.x-c.at.x), minFollow*c.pace(), maxFollow*c.pace())
	distance = min(max(distance, c.shortestWalk(in.clip)), c.room(direction))
	if in.trigger != species.CursorNearby {
		stride := c.shortestWalk(in.clip) // a walk is cut down to whole strides
		distance = max((minWalk+w.random.Float64()*(maxWalk-minWalk))*c.pace(), math.Ceil(minWalk*c.pace()/stride)*stride)
		if direction = c.along(); w.chance(0.5) {
			direction = direction.times(-1)
		}
		back := direction.times(-1)
		here, there := c.strollRoom(direction, leashed), c.strollRoom(back, leashed)
		if crowds := c.crowds(c.at.add(direction.times(min(distance, here)))); here < distance && there > here || crowds && there >= distance {
			direction, here = back, there
		}
		distance = min(distance, here)
	}
	if !c.placed() || distance < c.shortestWalk(in.clip) {
		return false
	}
	if !leashed {
		c.agenda.outing, c.stay.displaced, in.keep = outing{}, false, asPlace
	}
	in.aim, in.to = stroll, spot{c.at.add(direction.times(distance)), c.edge}
	return c.send(walk, in)
}

// checkLeash ends the roaming that is no longer allowed.
func (c *Companion) checkLeash() {
	settings := c.world.settings
	if c.choices.StayPut || settings.ReducedMotion || settings.Ambient == AmbientOff {
		c.turnHome(false)
	}
	if (c.choices.StayPut || settings.ReducedMotion) && c.doing.priority == ambientPriority && !c.doing.lasts() {
		c.state.halt(c)
	}
}
