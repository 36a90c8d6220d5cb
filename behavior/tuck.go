package behavior

import (
	"image"
	"math"
	"time"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	sinkTime = 220 * time.Millisecond
	dipTime  = 110 * time.Millisecond
	// cropShare is how much shows of one who has no art for peeking. It leaves room for frames larger than the measured one.
	cropShare = 0.33
)

// tuck is how far a companion is behind its edge. With art for it, it sinks out of
// sight and comes back peeking; without, or on the move, it stays part of the way down.
type tuck struct {
	manners
	down    bool
	peeking bool          // the peek art is on screen
	peeksAt time.Duration // when it will be out of sight, and can change to that

	from, to vec // how far the picture is sunk
	until    time.Duration
	springs  bool // it starts at full speed
	dip      dip
}

// dip is the last picture of a peek. That goes out of sight before the whole creature comes up.
type dip struct {
	passage
	clip     string
	cell     int
	mirror   bool
	from, by vec // from the feet, and on from there
}

func newTuck() tuck {
	return tuck{manners: manners{turnsAt: never, patience: minPatience, cameUp: longAgo}, peeksAt: never}
}

func (t *tuck) moving(now time.Duration) bool { return now < t.until }

func (t *tuck) sink(now time.Duration) vec {
	if !t.moving(now) {
		return t.to
	}
	left := min(float64(t.until-now)/float64(sinkTime), 1)
	ease := 3 - 2*left
	if t.springs {
		ease = left
	}
	return t.to.add(t.from.sub(t.to).times(left * left * ease))
}

func (t *tuck) aim(from, to vec, now time.Duration) {
	t.from, t.to, t.until, t.springs = from, to, max(now, t.dip.until)+sinkTime, false
}

// surface ends all motion, with nothing behind the edge.
func (t *tuck) surface() { t.from, t.to, t.until, t.dip = vec{}, vec{}, 0, dip{} }

// changeEdge brings it out at once when it leaves its edge. Only round the screen's corners can it stay down.
func (t *tuck) changeEdge(from, to terrain.Edge) {
	same := from.Owner == to.Owner && from.Window.ID == to.Window.ID && (from.Side == to.Side || from.Owner == terrain.Screen)
	if !same && !t.peeking {
		t.down, t.peeksAt = false, never
		t.surface()
	}
}

// prepareTuck changes back from the peek art before a state that cannot be shown in it.
func (c *Companion) prepareTuck(to *node, why intent) {
	if t := &c.tuck; !c.doing.discreet && c.doing.priority > ambientPriority {
		t.played = max(t.played, c.world.now+upAfterAct)
	}
	staysOnEdge := why.to == spot{} && !to.airborne || why.to.edge.Same(c.edge)
	if staysOnEdge && (!why.discreet || to.moves) {
		c.dipOut()
	}
	if !why.discreet {
		c.comeUp()
	} else if to.moves {
		c.stopPeeking()
	}
}

// duck takes the next step down, if there is one.
func (c *Companion) duck() {
	t, now := &c.tuck, c.world.now
	t.down = true
	switch {
	case t.peeking:
	case c.node.moves || !c.species.Takes(peeks[c.posture.clip]):
		t.peeksAt = never
		if to := c.toward(c.extent(c.posture) - c.cropped()); to != t.to {
			t.aim(t.sink(now), to, now)
		}
	case t.peeksAt == never:
		t.peeksAt = now + sinkTime
		t.aim(t.sink(now), c.toward(c.extent(c.posture)), now)
	case t.peeksAt <= now:
		t.peeking, t.peeksAt = true, never
		t.aim(c.toward(c.extent(c.drawnPosture())), vec{}, now)
		c.redraw()
	}
}

func (c *Companion) comeUp() {
	if t, now := &c.tuck, c.world.now; t.down {
		c.stopPeeking()
		t.aim(t.sink(now), vec{}, now)
		t.down, t.springs = false, true
	}
}

// stopPeeking changes to the whole creature, sunk so that as much of it shows as did.
func (c *Companion) stopPeeking() {
	t, now := &c.tuck, c.world.now
	if t.peeksAt = never; !t.peeking {
		return
	}
	sink := t.sink(now).add(c.toward(c.extent(c.posture) - c.extent(c.drawnPosture())))
	t.peeking, t.from, t.to, t.until = false, sink, sink, 0
	c.redraw()
}

// dipOut ends a peek out of sight, though not under the pointer, where that would let a click through.
func (c *Companion) dipOut() {
	t, now := &c.tuck, c.world.now
	if !t.peeking || c.world.pointer.hover == c || c.holdsStill() {
		return
	}
	v := c.view()
	t.dip = dip{
		passage: passage{began: now, until: now + dipTime, speedsUp: true},
		clip:    v.Clip, cell: v.Cell, mirror: v.Mirror,
		from: vecOf(v.Feet).sub(c.feet()), by: c.toward(c.extent(c.drawnPosture())),
	}
	c.stopPeeking()
	hidden := c.toward(c.extent(c.posture))
	t.aim(hidden, hidden, now)
}

// showDip puts the peek that is on its way out of sight in place of what plays behind the edge.
func (c *Companion) showDip(v *View) {
	if d, now := &c.tuck.dip, c.world.now; now < d.until {
		v.Clip, v.Cell, v.Mirror = d.clip, d.cell, d.mirror
		v.Feet = c.feet().add(d.from).add(d.by.times(1 - d.left(now))).point()
	}
}

// emerge has one who has just appeared come out from behind its edge.
func (c *Companion) emerge() {
	if !c.tuck.down && (c.edge.Owner == terrain.Screen || c.edge.Owner == terrain.Frame) {
		c.tuck.aim(c.toward(c.extent(c.posture)), vec{}, c.world.now)
	}
}

// toward gives a step of that length behind its edge.
func (c *Companion) toward(depth float64) vec {
	return vecOf(c.edge.Side.Toward()).times(math.Ceil(max(depth, 0)))
}

// extent is how far a posture's pixels reach out from the edge.
func (c *Companion) extent(p posture) float64 {
	box := c.outlineAt(c.at, c.measured(p))
	if c.edge.Side.IsWall() {
		return clearance(box, c.edge) + float64(box.Dx())
	}
	return clearance(box, c.edge) + float64(box.Dy())
}

// measured gives the posture whose silhouette is on screen: a sleeper lies flatter than it stands.
func (c *Companion) measured(p posture) posture {
	if p == standing && c.node.asleep && c.node.rests && c.species.Has(species.ClipSleep) {
		return posture{clip: species.ClipSleep}
	}
	return p
}

// cropped is how far out from its edge the share of it reaches that may show.
func (c *Companion) cropped() float64 {
	shape, _ := c.species.Shape(c.measured(c.posture).clip)
	lines := shape.Rows
	if c.edge.Side.IsWall() {
		lines = shape.Columns
	}
	left, shown := cropShare*float64(shape.Pixels()), 0
	for ; shown < len(lines); shown++ {
		line := lines[shown]
		if c.edge.Side == terrain.Above {
			line = lines[len(lines)-1-shown]
		}
		if left -= float64(line); left < 0 {
			break
		}
	}
	return float64(max(shown, 1)) * c.zoom()
}

// visible gives the part of the desktop in which it may be drawn, or nothing if that is all of it.
func (c *Companion) visible() image.Rectangle {
	if t := &c.tuck; !t.down && !t.moving(c.world.now) {
		return image.Rectangle{}
	}
	room := c.edge.Room
	if c.edge.Owner != terrain.Frame {
		return room
	}
	room = c.output.Bounds
	*[...]*int{terrain.Below: &room.Max.Y, terrain.Above: &room.Min.Y, terrain.Left: &room.Min.X, terrain.Right: &room.Max.X}[c.edge.Side] = c.edge.Level
	return room
}
