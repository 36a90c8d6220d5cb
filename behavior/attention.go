package behavior

import . "mochi/behavior/species"

import (
	"image"
	"math"
	"time"
)

const (
	gazeTime     = 6 * time.Second // it loses interest in a pointer that lies still
	glanceTime   = 900 * time.Millisecond
	gazeDeadZone = 7.0 // a pointer between the eyes is looked at straight on
	restTime     = 800 * time.Millisecond
	nearbyRange  = 120.0

	rubTravel    = 10.0
	rubPause     = 650 * time.Millisecond
	rubsToStroke = 3
)

// attention is what a companion makes of a pointer with no button down.
type attention struct {
	gaze      vec // the zero vec looks straight ahead
	gazeUntil time.Duration
	cursor    vec           // where it was last seen
	restedAt  vec           // where it last stopped
	nearbyAt  time.Duration // when it will have rested long enough to count
	rubs      [2]rub        // across, and up and down
	stroked   string        // the clip that the rubbing keeps going
	awayNap   time.Duration
}

// rub counts the turns of a back-and-forth motion along one axis. A pointer that
// merely crosses makes none.
type rub struct {
	extreme, direction float64
	turns              int
	turned             time.Duration
}

func (r *rub) follow(position float64, now time.Duration) (stroking bool) {
	if now-r.turned > rubPause {
		*r = rub{extreme: position, turned: now}
	}
	switch travel := position - r.extreme; {
	case travel*r.direction > 0:
		r.extreme = position
	case math.Abs(travel) >= rubTravel:
		if r.direction != 0 {
			r.turns++
		}
		r.extreme, r.direction, r.turned = position, math.Copysign(1, travel), now
	}
	return r.turns >= rubsToStroke
}

// hover notes which companion, if any, the pointer is over.
func (w *World) hover(c *Companion) {
	p := &w.pointer
	if before := p.hover; before != nil && before != c {
		before.nearbyAt = never
		before.gazeUntil = min(before.gazeUntil, w.now+glanceTime/3)
	}
	p.hover = c
	if c == nil {
		return
	}
	at := vecOf(p.at)
	c.seeCursor(at)
	across, along := c.rubs[0].follow(at.x, w.now), c.rubs[1].follow(at.y, w.now)
	if across || along {
		c.stroke()
	}
}

// Cursor gives the pointer's position on a compositor that tells it anywhere on
// the screen, and returns its distance from the nearest companion.
func (w *World) Cursor(at image.Point) float64 {
	nearest := math.Inf(1)
	for _, c := range w.companions {
		if c.paused() {
			continue
		}
		distance := gap(c.outline(), image.Rectangle{Min: at, Max: at})
		nearest = min(nearest, distance)
		switch {
		case w.pointer.hover == c || w.Held() || vecOf(at) == c.cursor:
		case distance <= nearbyRange:
			c.seeCursor(vecOf(at))
		default:
			c.nearbyAt = never
		}
	}
	return nearest
}

func (c *Companion) seeCursor(at vec) {
	c.cursor = at
	box := c.outline()
	toward := at.sub(vec{float64(box.Min.X+box.Max.X) / 2, float64(box.Max.Y) - 0.38*float64(box.Dy())})
	if toward.length() < gazeDeadZone*c.pace() {
		toward = vec{}
	}
	c.glance(toward, gazeTime)
	if at.sub(c.restedAt).length() >= dragThreshold && !c.holdsStill() {
		c.restedAt, c.nearbyAt = at, c.world.now+restTime
	}
}

func (c *Companion) stroke() {
	now := c.world.now
	c.nearbyAt = never
	c.plans.touched(now)
	if c.state == Reacting && c.play.role == c.stroked && !c.play.hurried {
		c.play.loopUntil = now + strokeLinger
	} else {
		c.feel(Stroke, movementRank)
	}
}

func (c *Companion) glance(toward vec, lasts time.Duration) {
	c.gaze, c.gazeUntil = toward, c.world.now+lasts
}

func (c *Companion) gazeDeadline() time.Duration {
	if c.gaze == (vec{}) {
		return never
	}
	return c.gazeUntil
}

// gazePose gives which of n directions, clockwise from straight up, it looks in.
func (c *Companion) gazePose(n int) int {
	turn := math.Atan2(c.gaze.x, -c.gaze.y) / (2 * math.Pi)
	if c.turned() {
		turn = -turn
	}
	return (int(math.Round(turn*float64(n))) + n) % n
}

func (c *Companion) attend() {
	if c.gazeUntil <= c.world.now {
		c.gaze = vec{}
	}
	if c.nearbyAt <= c.world.now {
		c.nearbyAt = never
		c.plans.touched(c.world.now)
		c.feel(CursorNearby, emoteRank)
	}
}

// underPointer checks the geometry too: no compositor says so when the
// companion walks out from under a still pointer.
func (c *Companion) underPointer() bool {
	p := &c.world.pointer
	return p.hover == c && p.at.In(c.canvas(c.at, c.output))
}
