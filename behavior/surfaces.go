package behavior

import . "mochi/behavior/species"
import . "mochi/behavior/terrain"

import (
	"image"
	"math"
	"slices"
	"time"
)

// A creature let go this little below a window's edge was aimed at it.
const edgeSnap = 14

// A window that is being dragged is seen in small steps, which the picture must
// make up before the next one, or it would trail behind.
const (
	rideStep = 60
	rideTime = 30 * time.Millisecond
)

// A companion appears before its window is known if nobody needed windows until then.
const windowsLag = 400 * time.Millisecond

// lowered is how a companion that has just appeared was brought down to a surface.
type lowered struct {
	from, to vec
	until    time.Duration
}

// Stir is the most that has happened to any window that a companion stands on.
type Stir int

// The degrees of Stir.
const (
	Unstirred Stir = iota
	PerchFocused
	PerchMoved
)

// SetLayout replaces what is known of windows and bars.
func (w *World) SetLayout(layout Layout) (stir Stir) {
	w.layout = layout
	for _, c := range w.companions {
		stir = max(stir, c.perchStir())
		switch {
		case c.state == Held:
			c.hang()
		case c.state == Falling:
			c.catchEdge()
		case w.covered(c.output.Name):
			// Its window is only covered for now, and will be there again afterwards.
		default:
			c.regainPerch()
			c.ride()
		}
	}
	return stir
}

// perchStir compares the companion's window with what it knew of it.
func (c *Companion) perchStir() Stir {
	depth := c.perchDepth()
	if depth < 0 {
		return Unstirred
	}
	switch now := c.world.layout.Windows[depth]; {
	case now.Frame != c.perch.Frame:
		return PerchMoved
	case now.Focused && !c.perch.Focused:
		return PerchFocused
	}
	return Unstirred
}

func (w *World) workArea(output Output) image.Rectangle {
	// An area that is not within the output is from before a change of mode.
	if area, ok := w.layout.WorkAreas[output.Name]; ok && !area.Empty() && area.In(output.Bounds) {
		return area
	}
	return output.Bounds
}

func (c *Companion) floor() float64 {
	_, height := c.reach(c.output)
	bounds := c.output.Bounds
	return clamp(float64(c.world.workArea(c.output).Max.Y), float64(bounds.Min.Y)+height, float64(bounds.Max.Y))
}

// ledge gives the visible stretch, around x, of the top edge of the window at
// that depth, if the companion could stand there.
func (c *Companion) ledge(depth int, x float64) (lo, hi float64, ok bool) {
	windows := c.world.layout.Windows
	frame := windows[depth].Frame
	top := float64(frame.Min.Y)
	_, height := c.reach(c.output)
	lo, hi = float64(frame.Min.X), float64(frame.Max.X)
	if x < lo || x >= hi || top-height < float64(c.output.Bounds.Min.Y) || top >= c.floor() {
		return 0, 0, false
	}
	for _, front := range windows[:depth] {
		left, right := float64(front.Frame.Min.X), float64(front.Frame.Max.X)
		switch {
		case frame.Min.Y < front.Frame.Min.Y || frame.Min.Y >= front.Frame.Max.Y:
		case right <= x:
			lo = max(lo, right)
		case left > x:
			hi = min(hi, left)
		default:
			return 0, 0, false
		}
	}
	return lo, hi, true
}

// surfaceBelow gives the first surface at or under a point, or up to slack above it.
func (c *Companion) surfaceBelow(at vec, slack float64) (y float64, window Window) {
	y = c.floor()
	for depth, candidate := range c.world.layout.Windows {
		if top := float64(candidate.Frame.Min.Y); top >= at.y-slack && top < y {
			if _, _, ok := c.ledge(depth, math.Round(at.x)); ok {
				y, window = top, candidate
			}
		}
	}
	return y, window
}

func (c *Companion) perchDepth() int {
	return slices.IndexFunc(c.world.layout.Windows, func(w Window) bool { return w.ID == c.perch.ID })
}

// regainPerch undoes that if it was standing on a window after all.
func (c *Companion) regainPerch() {
	if l := c.lowered; c.world.now < l.until && c.at == l.to && c.choices.Gravity && !c.moving() {
		if y, window := c.surfaceBelow(l.from, 0); window.ID != 0 && y == l.from.y && y != c.at.y {
			c.at.y, c.perch = y, window
			c.world.revision++
		}
	}
}

// catchEdge puts a falling companion back on an edge that it passed before it was known.
func (c *Companion) catchEdge() {
	if y, window := c.surfaceBelow(c.at, edgeSnap); window.ID != 0 && y < c.at.y && c.flight.velocity.y >= 0 {
		c.slideTo(c.confine(vec{c.at.x, y}))
	}
}

// ride follows the window that the companion stands on.
func (c *Companion) ride() {
	if depth := c.perchDepth(); depth >= 0 {
		before, now := c.perch, c.world.layout.Windows[depth]
		to := vec{c.at.x, float64(now.Frame.Min.Y)}
		if now.Frame.Dx() == before.Frame.Dx() { // moved, not resized from under it
			to.x += float64(now.Frame.Min.X - before.Frame.Min.X)
		}
		if to.x < float64(now.Frame.Min.X) || to.x >= float64(now.Frame.Max.X) {
			c.findFooting()
			return
		}
		to = c.confine(to)
		c.home += to.x - c.at.x
		small := to != c.at && to.sub(c.at).length() < rideStep
		if c.slideTo(to); small {
			c.slide.lasts = rideTime
		}
		c.findFooting()
		if c.perch.ID == now.ID && now.Focused && !before.Focused {
			c.feel(SurfaceAction, emoteRank)
		}
		return
	}
	c.findFooting()
}

// findFooting stands the companion on what is under its feet, or lets it fall.
func (c *Companion) findFooting() {
	c.perch = Window{}
	if !c.choices.Gravity || !c.placed() {
		if c.state == Falling {
			c.land()
		}
		return
	}
	if c.inHand() || c.state == Falling || c.fading() {
		return
	}
	y, window := c.surfaceBelow(c.at, 0)
	if y > c.at.y {
		c.leaveArc()
		c.fall(vec{}, false)
		return
	}
	c.perch = window
	c.slideTo(c.confine(vec{c.at.x, y}))
}

// Needs says what the companions want to be told of the desktop.
type Needs struct {
	Windows  bool // someone has gravity
	Floor    bool // and can be seen
	Perched  bool // someone rides a window that may move without an event
	Tiled    bool // someone holds on to a tile
	Drowsy   bool // and all of those are asleep
	Airborne bool
	Cursor   bool // someone is awake who would answer a cursor nearby
}

// Needs gives what is worth asking the compositor for right now.
func (w *World) Needs() Needs {
	needs := Needs{Drowsy: true}
	for _, c := range w.companions {
		needs.Windows = needs.Windows || c.choices.Gravity
		if c.frozen || c.paused() {
			continue
		}
		needs.Floor = needs.Floor || c.choices.Gravity
		if c.perch.ID != 0 {
			needs.Perched = true
			needs.Drowsy = needs.Drowsy && c.state == Sleeping
		}
		needs.Airborne = needs.Airborne || c.choices.Gravity && (c.inHand() || c.state == Falling)
		needs.Cursor = needs.Cursor || !c.asleep() && !c.choices.ClickThrough &&
			slices.ContainsFunc(c.moves, func(m *move) bool { return m.Trigger == CursorNearby })
	}
	return needs
}
