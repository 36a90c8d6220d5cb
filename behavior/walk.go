package behavior

import (
	"cmp"
	"math"
	"time"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// Lengths and speeds at the default size.
const (
	glideSpeed = 70.0 // for a clip that gives neither steps nor a speed
	// A journey goes no slower than this at any size. A gait that would need more than maxTempo for that glides.
	travelSpeed = 62.0
	maxTempo    = 8.0
	hurryTempo  = 2.0
	// A gliding walk has no planted foot to wait for, so it stops within this.
	glideStop = 250 * time.Millisecond
)

// walking follows one edge, in the gait of its side: on the floor, up a wall or under a ceiling.
var walking = &node{name: "walking", reports: Walking, moves: true, enter: func(c *Companion, in intent) state {
	way := in.to.at.sub(c.at)
	g := &gait{direction: way.times(1 / max(way.length(), 0.01)), left: way.length(), stretch: 1, until: never}
	play := c.gaitToward(way, in.clip).forever()
	speed := c.speedOf(play.clip)
	if play.tempo = 1; in.aim != stroll {
		play.tempo = max(travelSpeed/speed, 1)
	}
	glides := loopSteps(play.clip) == 0 || play.tempo > maxTempo
	if in.hurried {
		play.tempo *= hurryTempo
	}
	if glides {
		g.speed, play.tempo = speed*play.tempo, min(play.tempo, maxTempo)
		lasts := time.Duration(g.left / g.speed * float64(time.Second))
		if cycle := play.clip.Length(); in.aim == stroll && lasts > cycle {
			lasts = min(lasts, 20*time.Second).Truncate(cycle) // to end where the cycle does
		}
		g.until = c.world.now + max(lasts, time.Millisecond)
	} else if in.aim != stroll {
		g.stretch = stretchFor(play, g.left/c.zoom())
	}
	c.stay.settled = false
	c.show(play)
	return g
}}

type gait struct {
	oneShot
	direction vec
	left      float64 // the distance still to go
	stretch   float64 // of each step, so that whole strides end exactly at the goal
	speed     float64 // 0 when the clip's frames give the steps
	until     time.Duration
	last      bool // this contact frame ends it
	halted    bool
}

// gaitToward readies the clip in which it goes that way along its edge. On a floor that may be a spare gait.
func (c *Companion) gaitToward(way vec, spare string) playback {
	switch {
	case c.edge.Side.IsWall() && way.y > 0:
		return c.performIn(c.posture, species.ClipClimbDown)
	case c.edge.Side.IsWall():
		return c.performIn(c.posture, species.ClipClimb)
	case c.edge.Side == terrain.Above:
		return c.performFacing(species.ClipHangWalk, way.x < 0)
	}
	return c.performFacing(cmp.Or(spare, species.ClipWalk), way.x < 0)
}

func loopSteps(clip *species.Clip) (steps int) {
	from, to := clip.Loop()
	for _, frame := range clip.Frames[from:to] {
		steps += frame.Step
	}
	return steps
}

// speedOf gives a gait's own speed in logical pixels a second.
func (c *Companion) speedOf(clip *species.Clip) float64 {
	from, to := clip.Loop()
	switch steps := loopSteps(clip); {
	case steps > 0:
		return float64(steps) * c.zoom() / species.Length(clip.Frames[from:to]).Seconds()
	case clip.Speed > 0:
		return clip.Speed * c.zoom()
	}
	return glideSpeed * c.pace()
}

// stretchFor gives the factor, near to 1, by which whole strides cover a distance in art pixels.
func stretchFor(play playback, distance float64) float64 {
	from, to := play.clip.Loop()
	steps, whole := 0.0, 0.0
	for frame := play.frame; ; {
		if frame++; frame >= to {
			frame = from
		}
		if steps += float64(play.clip.Frames[frame].Step); steps == 0 || !play.clip.IsContact(frame) {
			continue
		}
		if whole > 0 && steps-distance > distance-whole {
			return distance / whole
		}
		whole = steps
	}
}

func (g *gait) deadline(*Companion) time.Duration { return g.until }
func (g *gait) advance(c *Companion)              { g.end(c) }
func (g *gait) glides(*Companion) bool            { return g.speed > 0 }

func (g *gait) flow(c *Companion, elapsed time.Duration) {
	if g.speed > 0 {
		g.move(c, g.speed*elapsed.Seconds())
	}
}

func (g *gait) yield(c *Companion, p priority) {
	if p >= c.doing.priority {
		g.halt(c)
	}
}

// halt ends the walk on its next contact frame.
func (g *gait) halt(c *Companion) {
	g.halted = true
	if g.speed > 0 {
		g.until = min(g.until, c.world.now+glideStop)
	} else if c.play.clip.IsContact(c.play.frame) {
		g.last = true
	}
}

// nextFrame moves with the frame that appears, which keeps a planted foot where it is.
func (g *gait) nextFrame(c *Companion) {
	if g.last {
		g.end(c)
		return
	}
	if c.play.advance(c.world.now); g.speed > 0 {
		return
	}
	clip, scale := c.play.clip, g.stretch*c.zoom()
	g.move(c, float64(c.play.current().Step)*scale)
	if clip.IsContact(c.play.frame) {
		stride := float64(clip.Stride(c.play.frame)) * scale
		g.last = g.halted || stride == 0 || stride > min(g.left, c.room(g.direction))+0.5
	}
}

func (g *gait) move(c *Companion, distance float64) {
	distance = clamp(c.room(g.direction), 0, distance)
	c.at = c.at.add(g.direction.times(distance))
	g.left -= distance
}

func (g *gait) end(c *Companion) {
	c.at = vecOf(c.at.point())
	c.endLeg()
}

// room gives how far it could go that way on its edge.
func (c *Companion) room(direction vec) float64 {
	track := c.ownTrack()
	return math.Max(vecOf(track.From).sub(c.at).dot(direction), vecOf(track.To).sub(c.at).dot(direction))
}
