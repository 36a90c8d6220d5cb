package behavior

import (
	"image"
	"math"
	"time"

	"mochi/behavior/species"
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
}

func (a *attention) deadline() time.Duration {
	if a.gaze == (vec{}) {
		return a.nearbyAt
	}
	return min(a.nearbyAt, a.gazeUntil)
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
func (w *World) hover(c *Companion, moved bool) {
	p := &w.pointer
	if before := p.hover; before != nil && before != c {
		before.attention.nearbyAt = never
		before.attention.gazeUntil = min(before.attention.gazeUntil, w.now+glanceTime/3)
		before.notePointer(upAfterLeave)
	}
	p.hover = c
	if c == nil {
		return
	}
	if moved {
		c.notePointer(upUnderPointer)
	}
	at := vecOf(p.at)
	c.seeCursor(at)
	across, along := c.attention.rubs[0].follow(at.x, w.now), c.attention.rubs[1].follow(at.y, w.now)
	if across || along {
		c.stroke()
	}
}

// Cursor gives the pointer's position on a compositor that tells it anywhere on
// the screen, and returns its distance from the nearest companion.
func (w *World) Cursor(at image.Point) float64 {
	nearest := math.Inf(1)
	w.pointer.seen, w.pointer.known = at, true
	for _, c := range w.companions {
		if c.paused() {
			continue
		}
		distance := gap(c.outline(), dot(at))
		nearest = min(nearest, distance)
		switch {
		case w.pointer.hover == c || w.Held() || vecOf(at) == c.attention.cursor:
		case distance <= nearbyRange:
			c.seeCursor(vecOf(at))
		default:
			c.attention.nearbyAt = never
		}
	}
	return nearest
}

func (c *Companion) seeCursor(at vec) {
	c.attention.cursor = at
	box := c.outline()
	toward := at.sub(vec{float64(box.Min.X+box.Max.X) / 2, float64(box.Max.Y) - 0.38*float64(box.Dy())})
	if toward.length() < gazeDeadZone*c.pace() {
		toward = vec{}
	}
	c.glance(toward, gazeTime)
	if at.sub(c.attention.restedAt).length() >= dragThreshold && !c.holdsStill() {
		c.attention.restedAt, c.attention.nearbyAt = at, c.world.now+restTime
	}
}

func (c *Companion) stroke() {
	now := c.world.now
	c.attention.nearbyAt = never
	c.notePlay()
	if c.node == reacting && c.doing.trigger == species.Stroke && !c.play.hurried {
		c.play.loopUntil = now + strokeLinger
	} else {
		c.feel(species.Stroke, movementPriority)
	}
}

func (c *Companion) glance(toward vec, lasts time.Duration) {
	c.attention.gaze, c.attention.gazeUntil = toward, c.world.now+lasts
}

// gazePose gives which of n directions, clockwise from straight up, it looks in.
func (c *Companion) gazePose(n int) int {
	turn := math.Atan2(c.attention.gaze.x, -c.attention.gaze.y) / (2 * math.Pi)
	if c.turned() {
		turn = -turn
	}
	return (int(math.Round(turn*float64(n))) + n) % n
}

// look shows a press or a gaze, if the idle clip is on screen.
func (c *Companion) look(v *View) {
	clips := c.species.Clips
	if c.play.clip != clips[species.ClipIdle] {
		return
	}
	if press := clips[species.ClipPress]; v.Dent && press != nil {
		v.Dent = false
		c.showPose(v, press, 0)
	} else if gaze := clips[species.ClipGaze]; gaze != nil && c.attention.gaze != (vec{}) {
		c.showPose(v, gaze, c.gazePose(gaze.PoseCount()))
	}
}

func (c *Companion) attend() {
	if c.attention.gazeUntil <= c.world.now {
		c.attention.gaze = vec{}
	}
	if c.attention.nearbyAt <= c.world.now {
		c.attention.nearbyAt = never
		c.putOffHabits()
		c.feel(species.CursorNearby, emotePriority)
	}
}

// underPointer checks the geometry too: no compositor says so when the
// companion walks out from under a still pointer.
func (c *Companion) underPointer() bool {
	p := &c.world.pointer
	return p.hover == c && p.at.In(c.canvas(c.at, c.output))
}
