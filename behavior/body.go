package behavior

import (
	"cmp"
	"image"
	"math"
	"time"

	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	// slideTime is how long the picture takes to catch up with a sudden move.
	slideTime = 160 * time.Millisecond
	// squeezeTime is how long it takes to shrink into a bar, or to spring back.
	squeezeTime = 240 * time.Millisecond
	// Art that can be scaled down is squeezed no smaller than this, and overhangs.
	minBarSize = 32
)

// spot is somewhere to be: on an edge, or in mid-air.
type spot struct {
	at   vec // the feet: the bottom centre of the canvas
	edge terrain.Edge
}

// body is where a companion is, and how.
type body struct {
	spot
	output    terrain.Output // the zero Output while there is none
	posture   posture
	facesLeft bool
	size      int // the user's, or less in a bar
	slide     slide
	squeeze   squeeze
}

// slide is how far the picture lags behind the true position.
type slide struct {
	from         vec
	began, lasts time.Duration
}

// squeeze is how far the picture's zoom lags behind the true one.
type squeeze struct {
	from float64
	passage
}

func (c *Companion) placed() bool { return !c.output.Bounds.Empty() }

func (c *Companion) sliding() bool {
	return c.slide.from != vec{} && c.world.now-c.slide.began < c.slide.lasts
}

func (c *Companion) squeezing() bool { return c.world.now < c.squeeze.until }

// feet is where it truly is, whether or not the picture has caught up.
func (c *Companion) feet() vec { return c.at.add(c.state.offset(c)) }

// lag is how far the picture is still behind.
func (c *Companion) lag() vec {
	if !c.sliding() {
		return vec{}
	}
	left := 1 - float64(c.world.now-c.slide.began)/float64(c.slide.lasts)
	return c.slide.from.times(left * left)
}

// drawn is where the feet are drawn.
func (c *Companion) drawn() vec {
	return c.feet().add(c.lag()).add(c.tuck.sink(c.world.now)).add(c.onScreen(c.snug(c.play.posture)))
}

// onScreen turns a shift of the art into logical pixels, mirrored with the picture.
func (c *Companion) onScreen(shift image.Point) vec {
	if shift == (image.Point{}) {
		return vec{}
	}
	if c.play.mirror || c.play.posture.wallLeft {
		shift.X = -shift.X
	}
	return vecOf(shift).times(c.zoom())
}

// moveTo sets the position, and with it the output and the size.
func (c *Companion) moveTo(to spot) {
	wasInBar, before := c.edge.Owner == terrain.Bar, c.shownZoom()
	c.tuck.changeEdge(c.edge, to.edge)
	c.spot, c.output = to, to.edge.Output
	if to.edge.Owner == terrain.Nobody {
		c.output = c.nearestOutput(to.at)
	}
	c.size = c.sizeOn(c.edge)
	if wasInBar != (to.edge.Owner == terrain.Bar) && before != c.zoom() {
		c.squeeze = squeeze{before, passage{began: c.world.now, until: c.world.now + squeezeTime}}
	}
}

// slideTo moves at once, and lets the picture follow.
func (c *Companion) slideTo(to spot) {
	drawn := c.drawn()
	c.moveTo(to)
	c.slideFrom(drawn)
}

// slideFrom lets the picture catch up from where it was drawn.
func (c *Companion) slideFrom(drawn vec) {
	if jump := drawn.sub(c.drawn()); jump.length() > 0.01 {
		c.slide = slide{from: jump.add(c.lag()), began: c.world.now, lasts: slideTime}
	}
}

// gliding reports motion that is computed from time, and so needs every frame.
func (c *Companion) gliding() bool {
	return c.sliding() || c.squeezing() || c.tuck.moving(c.world.now) || c.state.glides(c)
}

// pace scales lengths and speeds with the companion's size.
func (c *Companion) pace() float64 { return float64(c.choices.Size) / DefaultSize }

// zoomOn gives the logical pixels per art pixel at a size on an output.
func (c *Companion) zoomOn(output terrain.Output, size int) float64 {
	return c.world.host.Zoom(c.species.Species, size, max(output.Scale, 0.1))
}

func (c *Companion) zoom() float64 { return c.zoomOn(c.output, c.size) }

func (c *Companion) shownZoom() float64 {
	zoom := c.zoom()
	return zoom + (c.squeeze.from-zoom)*c.squeeze.left(c.world.now)
}

// shownSize is the size that gives shownZoom when it is not rounded.
func (c *Companion) shownSize() int {
	if !c.squeezing() {
		return c.size
	}
	return int(math.Round(c.shownZoom() * float64(cmp.Or(c.species.Stature, c.species.Canvas.Y))))
}

// sizeOn gives its size on an edge: in a bar, the largest at which it fits.
func (c *Companion) sizeOn(edge terrain.Edge) int {
	size := c.choices.Size
	if edge.Owner == terrain.Bar {
		needs, has := c.barHeight(), edge.Room.Dy()
		if edge.InSideBar() {
			needs, has = c.barWidth(), edge.Room.Dx()
		}
		for size > minBarSize && c.zoomOn(edge.Output, size)*needs > float64(has) {
			size--
		}
	}
	return size
}

// barHeight is its height in a bar, in art pixels.
func (c *Companion) barHeight() float64 {
	if c.species.Takes(species.ClipBar) {
		return species.BarHeight
	}
	return float64(c.species.Canvas.Y - c.species.Body().Min.Y)
}

// barWidth is its width in a bar, in art pixels, on both sides of its feet.
func (c *Companion) barWidth() float64 {
	shape, _ := c.species.Shape(c.postureOn(terrain.Edge{Owner: terrain.Bar}).clip)
	return float64(max(c.species.Canvas.X-2*shape.Bounds.Min.X, 2*shape.Bounds.Max.X-c.species.Canvas.X))
}

// reachAt gives half the canvas's width, and its height, at a zoom, less what it has to spare.
func (c *Companion) reachAt(zoom float64) (half, height float64) {
	const slack = 1e-6 // for zooms such as 128/208, which do not multiply back exactly
	room := c.species.Canvas.Sub(c.species.Spare)
	return math.Ceil(float64(room.X)*zoom/2 - slack), math.Ceil(float64(room.Y)*zoom - slack)
}

// reach is reachAt for its full size on an output.
func (c *Companion) reach(output terrain.Output) (half, height float64) {
	return c.reachAt(c.zoomOn(output, c.choices.Size))
}

// canvas gives where the canvas would stand at its full size.
func (c *Companion) canvas(at vec, output terrain.Output) image.Rectangle {
	half, height := c.reach(output)
	return image.Rectangle{Min: at.sub(vec{half, height}).point(), Max: at.add(vec{x: half}).point()}
}

// outline is the box around its resting pose.
func (c *Companion) outline() image.Rectangle { return c.outlineAt(c.at, c.posture) }

func (c *Companion) outlineAt(at vec, p posture) image.Rectangle {
	shape, shift := c.species.Shape(p.clip)
	box := shape.Bounds.Add(shift).Add(c.snug(p))
	if p.wallLeft || p.clip != species.ClipCling && c.turned() {
		box.Min.X, box.Max.X = c.species.Canvas.X-box.Max.X, c.species.Canvas.X-box.Min.X
	}
	zoom, anchor := c.zoom(), vec{float64(c.species.Canvas.X) / 2, float64(c.species.Canvas.Y)}
	corner := func(p image.Point) image.Point { return at.add(vecOf(p).sub(anchor).times(zoom)).point() }
	return image.Rectangle{Min: corner(box.Min), Max: corner(box.Max)}
}
