package graph

import (
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/mind"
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
var walking = &Node{Name: "walking", Reports: Walking, Moves: true, Travels: true}

func (m *Machine) walk(plan mind.Plan) {
	f := m.f
	m.change(walk, plan.Intent, func() state {
		g, strolls := newGait(f, plan.To.At), plan.Aim == mind.Stroll
		if !f.Edge.Side.IsWall() {
			f.FacesLeft = g.direction.X < 0
		}
		play := f.Gait(g.direction.Y > 0, plan.Clip).Forever()
		speed := speedOf(f, play.Clip, glideSpeed*f.Art.Pace())
		play.Tempo = 1
		if !strolls {
			play.Tempo = max(travelSpeed/speed, 1)
		}
		glides := play.Clip.Steps() == 0 || play.Tempo > maxTempo
		if plan.Hurried {
			play.Tempo *= hurryTempo
		}
		if glides {
			g.speed, play.Tempo = speed*play.Tempo*f.Shrunk(), min(play.Tempo, maxTempo)
			lasts := clock.Seconds(g.left / g.speed)
			if cycle := play.Clip.Length(); strolls && lasts > cycle {
				lasts = min(lasts, 20*time.Second).Truncate(cycle) // to end where the cycle does
			}
			g.until = m.now() + max(lasts, time.Millisecond)
		} else if !strolls {
			g.fitStrides(play, f.Zoom())
		}
		f.Show(play)
		return g
	})
}

// gait is a walk that moves with its frames, or else glides.
type gait struct {
	oneShot
	direction terrain.Vec
	left      float64 // the distance still to go
	stretch   float64 // of each step, so that whole strides end exactly at the goal
	speed     float64 // 0 when the clip's frames give the steps
	until     time.Duration
	last      bool // this contact frame ends it
	halted    bool
}

func newGait(f *figure.Figure, to terrain.Vec) *gait {
	way := to.Sub(f.At)
	return &gait{direction: way.Times(1 / max(way.Length(), 0.01)), left: way.Length(), stretch: 1, until: clock.Never}
}

// speedOf gives a gait's own speed at full size, in logical pixels a second, or else the one given.
func speedOf(f *figure.Figure, clip *species.Clip, otherwise float64) float64 {
	from, to := clip.Loop()
	switch steps := clip.Steps(); {
	case steps > 0:
		return float64(steps) * f.FullZoom() / species.Length(clip.Frames[from:to]).Seconds()
	case clip.Speed > 0:
		return clip.Speed * f.FullZoom()
	}
	return otherwise
}

// fitStrides stretches the steps a little, so that whole strides cover the way.
func (g *gait) fitStrides(play figure.Playback, zoom float64) {
	from, to := play.Clip.Loop()
	steps, whole, distance := 0.0, 0.0, g.left/zoom
	for frame := play.Frame + 1; ; frame++ {
		if frame >= to {
			frame = from
		}
		steps += float64(play.Clip.Frames[frame].Step)
		if steps == 0 || !play.Clip.IsContact(frame) {
			continue
		}
		if whole > 0 && steps-distance > distance-whole {
			g.stretch = distance / whole
			return
		}
		whole = steps
	}
}

func (g *gait) deadline(*Machine) time.Duration { return g.until }
func (g *gait) glides() bool                    { return g.speed > 0 }

func (g *gait) advance(m *Machine) {
	m.f.At, m.Ended = terrain.VecOf(m.f.At.Point()), true
}

func (g *gait) flow(m *Machine, elapsed time.Duration) {
	if g.speed > 0 {
		g.left -= m.f.Follow(g.direction, g.speed*elapsed.Seconds())
	}
}

func (g *gait) yield(m *Machine, p mind.Priority) {
	if p >= m.Doing.Priority {
		g.halt(m)
	}
}

// halt ends the walk on its next contact frame.
func (g *gait) halt(m *Machine) {
	g.halted = true
	if g.speed > 0 {
		g.until = min(g.until, m.now()+glideStop)
	} else if m.f.Play.Clip.IsContact(m.f.Play.Frame) {
		g.last = true
	}
}

// nextFrame moves with the frame that appears, which keeps a planted foot where it is.
func (g *gait) nextFrame(m *Machine) {
	if g.last {
		g.advance(m)
		return
	}
	f, play := m.f, &m.f.Play
	play.Advance(m.now())
	if g.speed > 0 {
		return
	}
	scale := g.stretch * f.Zoom()
	g.left -= f.Follow(g.direction, float64(play.Current().Step)*scale)
	if play.Clip.IsContact(play.Frame) {
		stride := float64(play.Clip.Stride(play.Frame)) * scale
		g.last = g.halted || stride == 0 || stride > min(g.left, f.Room(g.direction))+0.5
	}
}
