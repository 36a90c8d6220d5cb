package terrain

// Hold is the kind of edge that a body holds on to, as it is saved.
type Hold string

// The holds. Left and right are the side of the body on which the wall is.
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

var holds = [...][4]Hold{
	Nobody: {HoldNothing},
	Screen: {Below: HoldFloor, Above: HoldCeiling, Left: HoldLeft, Right: HoldRight},
	Bar:    {HoldBar},
	Frame:  {Below: HoldWindowTop, Above: HoldWindowAbove, Left: HoldWindowLeft, Right: HoldWindowRight},
}

// Hold gives the edge's kind.
func (e *Edge) Hold() Hold { return holds[e.Owner][e.Side] }

// OnWindow reports a hold on any side of a window.
func (h Hold) OnWindow() bool {
	return h == HoldWindowTop || h == HoldWindowLeft || h == HoldWindowRight || h == HoldWindowAbove
}
