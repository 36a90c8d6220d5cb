package behavior

import . "mochi/behavior/terrain"

import (
	"image"
	"math"
	"slices"
	"strings"
)

// Where a companion first appears, from the bottom right corner.
const (
	firstInset   = 130
	firstLift    = 12
	firstSpacing = 220
)

// Hold is what a companion holds on to, as it is saved. The zero Hold is not known.
type Hold string

// The holds. Left and right are the side of the companion on which the wall is.
const (
	HoldNothing     Hold = "air"
	HoldFloor       Hold = "floor"
	HoldCeiling     Hold = "ceiling"
	HoldLeft        Hold = "left"
	HoldRight       Hold = "right"
	HoldBar         Hold = "bar"
	HoldWindowTop   Hold = "window"
	HoldWindowLeft  Hold = "window-on-left"
	HoldWindowRight Hold = "window-on-right"
	HoldWindowAbove Hold = "window-above"
)

// Place is a position that outlives a change of monitors.
type Place struct {
	Output string
	Feet   image.Point // from the output's top left corner
	Extent image.Point // the output's size at the time
	Hold   Hold
}

func (c *Companion) place() *Place {
	if c.exile != nil || !c.placed() {
		return c.exile
	}
	bounds := c.output.Bounds
	return &Place{Output: c.output.Name, Feet: c.at.point().Sub(bounds.Min), Extent: bounds.Size()}
}

// SetOutputs replaces the monitors. A companion whose own has gone moves to
// another, and returns with it.
func (w *World) SetOutputs(outputs []Output) {
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(o Output) bool { return o.Bounds.Empty() })
	for _, c := range w.companions {
		if _, alive := findOutput(outputs, c.output.Name); !alive {
			w.letGo(c)
		}
	}
	for name := range w.unseen {
		if _, alive := findOutput(outputs, name); !alive {
			delete(w.unseen, name)
		}
	}
	w.outputs = outputs
	for _, c := range w.companions {
		before := c.output.Name
		if c.inHand() {
			c.moveTo(c.at)
			continue
		}
		if c.exile == nil {
			c.exile = c.place()
		}
		c.relocate()
		if c.output.Name != before && c.state == Idle && !c.holdsStill() {
			c.arrive()
		}
	}
}

func findOutput(outputs []Output, name string) (Output, bool) {
	for _, output := range outputs {
		if output.Name == name {
			return output, true
		}
	}
	return Output{}, false
}

// allowed gives the outputs on which the companion may be.
func (c *Companion) allowed() []Output {
	for i, output := range c.world.outputs {
		if strings.EqualFold(output.Name, c.choices.Output) {
			return c.world.outputs[i : i+1]
		}
	}
	return c.world.outputs
}

// preferred gives the first of the named outputs that is allowed, else any.
func (c *Companion) preferred(names ...string) Output {
	for _, name := range names {
		if output, ok := findOutput(c.allowed(), name); ok {
			return output
		}
	}
	return c.allowed()[0]
}

// relocate puts the companion as near as it can to c.exile, or on its first place.
func (c *Companion) relocate() {
	w, want, before := c.world, c.exile, c.output
	if len(w.outputs) == 0 {
		c.output, c.perch = Output{}, Window{}
		c.findFooting()
		return
	}
	if want == nil {
		want = &Place{}
	}
	output := c.preferred(want.Output, before.Name, w.layout.FocusedOutput)
	if _, connected := findOutput(w.outputs, want.Output); connected || want.Output == "" {
		c.exile = nil
	}
	// After a change of mode, one who is perched goes wherever its window does.
	rides := c.perch.ID != 0 && output.Name == before.Name && output.Bounds.Min == before.Bounds.Min
	if (output == before || rides) && c.fits(c.at, output) {
		c.output = output
		c.findFooting()
		return
	}
	at := c.firstPlace(output)
	if want.Extent.X > 0 && want.Extent.Y > 0 {
		size := vecOf(output.Bounds.Size())
		at = vecOf(output.Bounds.Min).add(vec{
			x: math.Round(float64(want.Feet.X) * size.x / float64(want.Extent.X)),
			y: math.Round(float64(want.Feet.Y) * size.y / float64(want.Extent.Y)),
		})
	}
	if !c.fits(at, output) {
		at = c.within(at, output)
	}
	c.moveTo(at)
	c.slide, c.home = slide{}, at.x
	if c.choices.Gravity {
		c.at.y, c.perch = c.surfaceBelow(c.at, 0)
		c.lowered = lowered{from: at, to: c.at, until: w.now + windowsLag}
	}
	c.findFooting()
}

// firstPlace is near the bottom right corner, clear of the others.
func (c *Companion) firstPlace(output Output) vec {
	area := c.world.workArea(output)
	half, _ := c.reach(output)
	at := vec{float64(area.Max.X) - max(firstInset, half), float64(area.Max.Y - firstLift)}
	taken := func(other *Companion) bool {
		return other != c && other.placed() && other.outline().Inset(-friendNear/2).Overlaps(c.canvas(at, output))
	}
	for spot := at; slices.ContainsFunc(c.world.companions, taken); {
		at.x -= firstSpacing
		if at.x-half < float64(area.Min.X) {
			// A full row: share it, each a little further along.
			at.x = spot.x - float64(len(c.world.companions)*firstSpacing/3%max(area.Dx()-firstInset, 1))
			break
		}
	}
	return at
}

func (c *Companion) nearestOutput(at vec) Output {
	var best Output
	least := math.Inf(1)
	under := at.point().Sub(image.Pt(0, 1)) // feet on an output's bottom edge belong to it
	for _, output := range c.allowed() {
		if under.In(output.Bounds) {
			return output
		}
		if distance := gap(output.Bounds, image.Rectangle{Min: under, Max: under}); distance < least {
			best, least = output, distance
		}
	}
	return best
}

// fits reports whether outputs cover the whole canvas; it may lie across a seam.
func (c *Companion) fits(at vec, output Output) bool {
	canvas := c.canvas(at, output)
	var parts [8]image.Rectangle
	area, n := 0, 0
	for _, o := range c.allowed() {
		part := o.Bounds.Intersect(canvas)
		if part == canvas {
			return true
		}
		// Overlapping outputs would count an area twice.
		if !part.Empty() && n < len(parts) && !slices.ContainsFunc(parts[:n], part.Overlaps) {
			parts[n] = part
			n++
			area += part.Dx() * part.Dy()
		}
	}
	return area == canvas.Dx()*canvas.Dy()
}

func (c *Companion) within(at vec, output Output) vec {
	half, height := c.reach(output)
	lo, hi := vecOf(output.Bounds.Min), vecOf(output.Bounds.Max)
	half = min(half, math.Floor((hi.x-lo.x)/2))
	return vec{clamp(at.x, lo.x+half, hi.x-half), clamp(at.y, lo.y+height, hi.y)}
}

// confine gives the nearest position that keeps the canvas on screen.
func (c *Companion) confine(at vec) vec {
	best, least := at, math.Inf(1)
	for _, output := range c.allowed() {
		inside := c.within(at, output)
		for _, try := range [...]vec{at, {at.x, inside.y}, {inside.x, at.y}, inside} {
			if distance := try.sub(at).length(); distance < least && (try == inside || c.fits(try, c.nearestOutput(try))) {
				best, least = try, distance
			}
		}
	}
	return best
}

// settleHere makes the present position its home. That ends no exile, which may
// have begun on the way here: only the user's sending it somewhere does.
func (c *Companion) settleHere() {
	c.home = c.at.x
	c.world.revision++
}
