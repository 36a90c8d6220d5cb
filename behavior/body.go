package behavior

import . "mochi/behavior/terrain"

import (
	"image"
	"math"
	"time"
)

// slideTime is how long the picture takes to catch up with a sudden move.
const slideTime = 160 * time.Millisecond

type vec struct{ x, y float64 }

func vecOf(p image.Point) vec { return vec{float64(p.X), float64(p.Y)} }

func (v vec) add(o vec) vec       { return vec{v.x + o.x, v.y + o.y} }
func (v vec) sub(o vec) vec       { return vec{v.x - o.x, v.y - o.y} }
func (v vec) times(k float64) vec { return vec{v.x * k, v.y * k} }
func (v vec) length() float64     { return math.Hypot(v.x, v.y) }
func (v vec) point() image.Point  { return image.Pt(int(math.Round(v.x)), int(math.Round(v.y))) }

// clamp keeps v from lo to hi, and prefers hi when there is no room between them.
func clamp(v, lo, hi float64) float64 { return min(max(v, lo), hi) }

// body is where a companion is.
type body struct {
	at        vec    // its feet: the bottom centre of the canvas
	output    Output // the zero Output while there is none
	home      float64
	perch     Window // ID 0 unless it stands on a window
	slide     slide
	lowered   lowered
	facesLeft bool
}

// slide is how far the picture lags behind the true position.
type slide struct {
	from         vec
	began, lasts time.Duration
}

func (c *Companion) placed() bool { return !c.output.Bounds.Empty() }

func (c *Companion) sliding() bool {
	return c.slide.from != vec{} && c.world.now-c.slide.began < c.slide.lasts
}

// feet is where it truly is, whether or not the picture has caught up.
func (c *Companion) feet() image.Point { return c.at.sub(vec{y: c.lift()}).point() }

// shown is where the feet are drawn.
func (c *Companion) shown() vec {
	at := c.at.sub(vec{y: c.lift()})
	if c.sliding() {
		left := 1 - float64(c.world.now-c.slide.began)/float64(c.slide.lasts)
		at = at.add(c.slide.from.times(left * left))
	}
	return at
}

// moveTo sets the position, and with it the output.
func (c *Companion) moveTo(at vec) {
	c.at = at
	c.output = c.nearestOutput(at)
}

// slideTo moves at once, and lets the picture follow.
func (c *Companion) slideTo(at vec) {
	if at != c.at {
		c.slide = slide{from: c.shown().add(vec{y: c.lift()}).sub(at), began: c.world.now, lasts: slideTime}
	}
	c.moveTo(at)
}

// gliding reports motion that is computed from time, and so needs every frame.
func (c *Companion) gliding() bool {
	return c.state == Falling || c.state == Jumping || c.state == Walking && c.walk.speed > 0 || c.sliding()
}

func (c *Companion) moving() bool { return c.gliding() || c.inHand() || c.state == Walking }

// pace scales lengths and speeds with the companion's size.
func (c *Companion) pace() float64 { return float64(c.choices.Size) / DefaultSize }

// zoom gives the logical pixels per art pixel on an output.
func (c *Companion) zoom(output Output) float64 {
	return c.world.host.Zoom(c.species, c.choices.Size, max(output.Scale, 0.1))
}

// reach gives half the canvas's width, and its height.
func (c *Companion) reach(output Output) (half, height float64) {
	zoom := c.zoom(output)
	const slack = 1e-6 // for zooms such as 128/208, which do not multiply back exactly
	return math.Ceil(float64(c.species.Canvas.X)*zoom/2 - slack), math.Ceil(float64(c.species.Canvas.Y)*zoom - slack)
}

func (c *Companion) canvas(at vec, output Output) image.Rectangle {
	half, height := c.reach(output)
	return image.Rectangle{Min: at.sub(vec{half, height}).point(), Max: at.add(vec{x: half}).point()}
}

// outline is the box around the idle pose.
func (c *Companion) outline() image.Rectangle {
	zoom := c.zoom(c.output)
	anchor := vec{float64(c.species.Canvas.X) / 2, float64(c.species.Canvas.Y)}
	corner := func(p image.Point) image.Point { return c.at.add(vecOf(p).sub(anchor).times(zoom)).point() }
	return image.Rectangle{Min: corner(c.species.Body().Min), Max: corner(c.species.Body().Max)}
}
