package wl

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"mochi/render"
	"mochi/wl/protocol"
)

const (
	// Scales outside this range are taken for nonsense.
	minScale, maxScale = render.Unscaled / 10, render.Unscaled * 16

	// A layer surface that the compositor closes is tried again after a wait
	// that doubles, because river 0.4 can close every one at once.
	firstRetry    = 250 * time.Millisecond
	maxRetryShift = 8
	maxRefusals   = 5
)

// output is a wl_output. Its Output is valid once it is listed.
type output struct {
	Output
	d       *Display
	global  uint32
	version uint32
	wl      protocol.Output
	xdg     protocol.XdgOutput
	told    outputFacts
	settled bool // told is a whole update
	listed  bool

	// What the scene says of it.
	allowed  bool
	layer    uint32
	workArea Rect
	panels   []image.Rectangle

	views   []*view // back to front
	restack bool
	region  []Rect // room for an input region
	stage   *stage // nil while none is needed
	sink    sink
	nudge   nudge
	gauge   gauge
	probe   probe
	bars    *margins // nil until they have been measured
	pulse   pulse
	pace    pace

	refusals int
	retryAt  time.Duration

	reportedUnseen bool
	barsChanged    bool // and the handler has yet to hear of it
}

// outputFacts is what the compositor has said of an output.
type outputFacts struct {
	name      string
	origin    Point
	mode      devicePoint
	rotated   bool
	factor    int32
	logical   Rect         // from xdg-output
	stageSize Point        // from the stage's configure
	preferred render.Scale // from fractional-scale, since the last change of size
}

func newOutput(d *Display, g Global) *output {
	o := &output{d: d, global: g.name, version: min(g.Version, 4)}
	o.pace.create(o)
	told := &o.told
	*told = outputFacts{name: fmt.Sprintf("output-%d", g.name), factor: 1}
	begin := func() { o.settled, d.outputsDirty = o.version < 2, true } // version 1 has no done
	done := func() { o.settled, d.outputsDirty = true, true }
	rename := func(name string) { told.name = name }

	o.wl.Object = d.registry.Bind(g.name, &protocol.OutputInterface, o.version)
	o.wl.Listen(&protocol.OutputEvents{
		Geometry: func(x, y, _, _, _ int32, _, _ string, transform int32) {
			told.origin, told.rotated = point(x, y), transform%2 == 1
			begin()
		},
		Mode: func(flags uint32, width, height, _ int32) {
			if flags&protocol.OutputModeCurrent != 0 {
				told.mode = devicePoint{X: render.Device(width), Y: render.Device(height)}
				begin()
			}
		},
		Scale: func(factor int32) { told.factor = min(max(factor, 1), int32(maxScale/render.Unscaled)) },
		Name:  rename,
		Done:  done,
	})
	o.xdg = d.xdgOutputs.GetXdgOutput(o.wl)
	o.xdg.Listen(&protocol.XdgOutputEvents{
		LogicalPosition: func(x, y int32) {
			told.logical, d.outputsDirty = render.RectAt(point(x, y), told.logical.Size()), true
		},
		LogicalSize: func(width, height int32) {
			size := point(width, height)
			if size != told.logical.Size() {
				told.preferred = 0
			}
			told.logical, d.outputsDirty = render.RectAt(told.logical.Min, size), true
		},
		Name: rename,
		Done: done,
	})
	return o
}

func point(x, y int32) Point { return Point{X: render.Logical(x), Y: render.Logical(y)} }

// measure works out the Output from the facts.
func (o *output) measure() Output {
	told := &o.told
	mode := told.mode
	if told.rotated {
		mode.X, mode.Y = mode.Y, mode.X
	}
	out := Output{Name: told.name, Bounds: told.logical, Scale: render.Scale(told.factor) * render.Unscaled}
	if !o.xdg.Exists() {
		size := told.stageSize
		if size == (Point{}) {
			size = point(int32(mode.X)/told.factor, int32(mode.Y)/told.factor)
		}
		out.Bounds = render.RectAt(told.origin, size)
	}
	if !o.d.viewporter.Exists() || out.Bounds.Empty() {
		return out
	}
	// The ratio serves until there is a surface to be told its scale, and on
	// sway 1.7, which never tells.
	scale, width := told.preferred, int(out.Bounds.Size().X)
	if scale == 0 {
		scale = render.Scale((int(mode.X)*int(render.Unscaled) + width/2) / width)
	}
	if minScale <= scale && scale <= maxScale {
		out.Scale = scale
	}
	return out
}

// settleOutputs takes over the finished updates, and reports any change.
func (d *Display) settleOutputs() (changed bool) {
	if !d.outputsDirty {
		return false
	}
	d.outputsDirty = false
	var list []Output
	for _, o := range d.outputs {
		if o.settled {
			next := o.measure()
			if !o.xdg.Exists() {
				next.Bounds = beside(next.Bounds, list)
			}
			o.become(next)
		}
		if o.listed {
			list = append(list, o.Output)
		}
	}
	changed = !slices.Equal(list, d.listed)
	d.listed = list
	return changed
}

// beside moves bounds clear of the others: without xdg-output, wlroots puts
// every output at 0,0.
func beside(bounds Rect, others []Output) Rect {
	if !slices.ContainsFunc(others, func(o Output) bool { return o.Bounds.Overlaps(bounds) }) {
		return bounds
	}
	at := bounds.Min
	for _, o := range others {
		at.X = max(at.X, o.Bounds.Max.X)
	}
	return render.RectAt(at, bounds.Size())
}

func (o *output) become(next Output) {
	if next == o.Output {
		return
	}
	o.closeMenu() // it was laid out for the old size and scale
	if next.Bounds.Min != o.Bounds.Min {
		// Compositors disagree on where a press is measured from after its
		// surface has moved.
		o.d.abandonPress(o)
	}
	o.Output, o.listed = next, !next.Bounds.Empty()
	if !o.listed {
		o.clear()
	}
}

func (o *output) prefer(scale render.Scale) { o.told.preferred, o.d.outputsDirty = scale, true }

// refused notes that the compositor has closed one of the output's surfaces.
func (o *output) refused() {
	o.retryAt = o.d.now + firstRetry<<min(o.refusals, maxRetryShift)
	if o.refusals++; o.refusals >= maxRefusals && !o.d.everMapped {
		o.d.conn.Fail(errors.New("the compositor closes Mochi's layer surfaces at once; check that it, or its window manager, allows layer-shell"))
	}
}

func (o *output) hasMenu() bool { return o.d.menu != nil && o.d.menu.output == o }

func (o *output) closeMenu() {
	if o.hasMenu() {
		o.d.CloseMenu()
	}
}

// report tells the handler what has changed about the output's bars, and whether it is seen.
func (o *output) report() {
	o.settleBars()
	if o.barsChanged {
		o.barsChanged = false
		o.d.handler.BarsChanged()
	}
	if unseen := o.pace.unseen || o.d.toplevels.cover(o); unseen != o.reportedUnseen {
		o.reportedUnseen = unseen
		o.d.handler.Unseen(o.Name, unseen)
	}
}

func (o *output) destroy() {
	o.closeMenu()
	o.orphanStage()
	o.tendPulse(false)
	o.clear()
	if o.reportedUnseen {
		o.d.goneUnseen = append(o.d.goneUnseen, o.Name)
	}
	o.d.toplevels.forget(o)
	o.xdg.Destroy()
	release(o.version >= 3, o.wl.Object, o.wl.Release)
}
