package wl

import (
	"image"
	"slices"

	"mochi/wl/protocol"
)

// measuringRounds is well above the four round trips that a gauge and then a probe need.
const measuringRounds = 8

// margins are what the bars take of an output: at the top and left, and at the bottom and right.
type margins struct{ near, far Point }

// probe finds the corner of the room that the bars leave. The gauge tells only its size.
//
// It maps one transparent pixel in that corner, for a moment, and asks for a popup far above
// and to the left of it. sway slides the popup into the output's corner, and tells where
// that is from the pixel. The popup is never mapped.
type probe struct {
	layerPane
	child protocol.Surface // of the popup
	xdg   protocol.XdgSurface
	popup protocol.XdgPopup

	wanted, found bool
	corner        Point
}

// MeasureBars has the Display keep WorkAreas from now on. It waits for the first measurement.
// It is made for sway: other compositors may slide a popup elsewhere.
func (d *Display) MeasureBars() {
	d.measuresBars = !d.hyprland && !d.kwin && d.wmBase.Exists()
	if !d.measuresBars {
		return
	}
	d.RemeasureBars()
	for range measuringRounds {
		for _, o := range d.outputs {
			o.settleBars()
			if o.listed {
				o.tendGauge()
				o.tendProbe()
			}
		}
		measured := !slices.ContainsFunc(d.outputs, func(o *output) bool { return o.listed && o.bars == nil })
		if measured || d.conn.Roundtrip(connectTimeout) != nil { // the next Dispatch or Flush gives the error
			break
		}
	}
	d.wake() // for whatever else has arrived meanwhile
}

// RemeasureBars is for a bar that may have moved to the opposite edge. The gauge keeps its size then.
func (d *Display) RemeasureBars() {
	for _, o := range d.outputs {
		o.restartProbe()
	}
}

// WorkAreas gives, by output name, what the bars leave free. It is empty without MeasureBars.
// An output that has no surfaces keeps the margins that it last had.
func (d *Display) WorkAreas() map[string]image.Rectangle {
	areas := map[string]image.Rectangle{}
	for _, o := range d.outputs {
		if o.listed && o.bars != nil {
			from, to := o.Bounds.Min.Add(o.bars.near), o.Bounds.Max.Sub(o.bars.far)
			areas[o.Name] = image.Rectangle{Min: image.Pt(int(from.X), int(from.Y)), Max: image.Pt(int(to.X), int(to.Y))}
		}
	}
	return areas
}

// settleBars takes over what the gauge and the probe have learnt.
func (o *output) settleBars() {
	switch p := &o.probe; {
	case o.gauge.changed:
		o.gauge.changed = false
		o.barsChanged = o.barsChanged || !o.d.measuresBars // or else the probe will tell
		o.restartProbe()
	case p.found:
		o.bars = &margins{near: p.corner, far: o.Bounds.Size().Sub(o.gauge.size).Sub(p.corner)}
		o.barsChanged = true
		p.remove()
	}
}

func (o *output) restartProbe() {
	o.probe.remove()
	o.probe.wanted = o.d.measuresBars && o.gauge.size != Point{}
}

func (o *output) tendProbe() {
	p := &o.probe
	if !p.wanted || p.role.Exists() || !o.d.due(o.retryAt) {
		return
	}
	p.createLayer(o, protocol.LayerShellLayerBottom, &protocol.LayerSurfaceEvents{
		Configure: p.configure,
		Closed: func() {
			o.restartProbe()
			o.refused()
		},
	})
	p.role.SetExclusiveZone(0)
	p.role.SetAnchor(topLeft)
	p.moveTo(Rect{Max: Point{X: 1, Y: 1}})
	p.commit()
}

func (p *probe) configure(serial, _, _ uint32) {
	p.role.AckConfigure(serial)
	if p.mapped {
		return
	}
	d, beyond := p.d, p.target.output.Bounds.Size()
	positioner := d.positioner(Rect{Max: Point{X: 1, Y: 1}})
	positioner.SetOffset(-int32(beyond.X), -int32(beyond.Y))
	positioner.SetConstraintAdjustment(slide)
	p.child = d.compositor.CreateSurface()
	p.xdg = d.wmBase.GetXdgSurface(p.child)
	p.popup = p.xdg.GetPopup(protocol.XdgSurface{}, positioner)
	positioner.Destroy()
	p.popup.Listen(&protocol.XdgPopupEvents{Configure: func(x, y, _, _ int32) { p.corner, p.found = point(-x, -y), true }})
	p.role.GetPopup(p.popup)
	// If the output has just gone, the popup has no parent, and to commit it would be
	// a protocol error. The wait for the pixel gives that news time to arrive.
	p.mapThen(p.child.Commit)
}

func (p *probe) remove() {
	p.popup.Destroy()
	p.xdg.Destroy()
	p.child.Destroy()
	p.destroyLayer()
	*p = probe{}
}
