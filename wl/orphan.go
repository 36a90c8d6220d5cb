package wl

import (
	"slices"

	"mochi/wl/protocol"
)

// sway 1.10 does not close the layer surfaces of an output that goes. If one of
// them has the keyboard, sway keeps pointing at it, and crashes some time after
// it is destroyed. It lets go only when it lays out a living output. So such a
// stage stays, as an orphan, until there is an output to be laid out.

// orphanStage is called as the output goes, once the menu is closed.
func (o *output) orphanStage() {
	s := o.stage
	if s == nil || !s.wasExclusive {
		return
	}
	for _, v := range o.views {
		v.erase()
	}
	s.strip()
	s.role.Listen(&protocol.LayerSurfaceEvents{})
	o.d.orphans, o.stage = append(o.d.orphans, s), nil
}

func (d *Display) dropOrphans() {
	if len(d.orphans) == 0 {
		return
	}
	living := slices.IndexFunc(d.outputs, func(o *output) bool { return o.listed })
	if living < 0 {
		return
	}
	var prompt layerPane // its first commit makes sway lay the output out
	prompt.createLayer(d.outputs[living], protocol.LayerShellLayerBottom, &protocol.LayerSurfaceEvents{})
	prompt.role.SetSize(1, 1)
	prompt.surface.Commit()
	prompt.destroyLayer()
	for _, s := range d.orphans {
		s.destroyLayer()
	}
	d.orphans = nil
}
