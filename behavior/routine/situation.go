package routine

import (
	"time"

	"mochi/behavior/terrain"
)

// Situation is what a runner knows of the creature and the desktop, in global logical pixels.
type Situation struct {
	Ground   *terrain.Ground
	Output   terrain.Output
	Spot     terrain.Spot
	Right    bool // the way that it faces
	Velocity terrain.Vec
	Zoom     float64 // logical pixels for each art pixel

	Pointer      terrain.Vec
	PointerKnown bool
	Throw        terrain.Vec // the pointer's velocity as it let go

	// Floats says that it has no gravity, and may stand in mid-air.
	Floats      bool
	Count       int // how many of its kind are out
	MayMultiply bool

	Others  []Other
	Partner string

	Date  time.Time // local
	Diary Diary
}

// See takes in how things stand now. The anchor goes along with the body.
func (r *Runner) See(situation Situation) {
	r.Situation, r.area = situation, situation.Ground.Room(situation.Output)
	r.anchor = r.inArea(r.anchor.Add(situation.Spot.Contact().Sub(r.spot.Contact())))
	r.spot, r.right = situation.Spot, situation.Right
	r.Partner = situation.Partner
	id := r.window.ID
	r.window = r.spot.Edge.Window
	for _, window := range situation.Ground.Layout.Windows {
		if r.window.ID == 0 && window.ID == id {
			r.window = window
		}
	}
}

// Reset is See for a creature that has done something else since its last routine.
func (r *Runner) Reset(situation Situation) {
	r.See(situation)
	r.running, r.waiting, r.act, r.anchor = nil, nil, act{}, r.inArea(r.spot.Contact())
	if side := r.spot.Edge.Side; side.IsWall() {
		r.right = side == terrain.Right
	}
}

// chooseWindow takes the window that the creature is on, or else the focused
// one. It stays the same through a routine, however the focus moves.
func (r *Runner) chooseWindow() {
	if on := r.on(); on != Air && r.hold(on, r.anchor).Edge.Owner == terrain.Frame {
		return
	}
	r.window = terrain.Window{}
	if focused := r.Situation.Ground.Focused; focused.Frame.Overlaps(r.area) {
		r.window = focused
	}
}

// touched gives the track of the screen's or the window's edge that a point lies on, or nil.
func (r *Runner) touched(owner terrain.Owner, side terrain.Side, p terrain.Vec) *terrain.Track {
	across, along := p.Y, p.X
	if side.IsWall() {
		across, along = along, across
	}
	for track := range r.Situation.Ground.Tracks {
		r.cost++ // or the budget would not hold on a desktop with many windows
		if e := &track.Edge; e.Owner == owner && e.Side == side && near(across, float64(e.Level)) && within(along, float64(e.From), float64(e.To)) &&
			(owner == terrain.Screen || e.Window.ID == r.window.ID) && e.Output == r.Situation.Output {
			return track
		}
	}
	return nil
}

// hold gives the track of that side that a point lies on, or nil. Only the wall that it faces counts.
func (r *Runner) hold(side Side, p terrain.Vec) *terrain.Track {
	toward := terrain.Below
	switch {
	case side == Ceiling:
		toward = terrain.Above
	case side == Wall && r.right:
		toward = terrain.Right
	case side == Wall:
		toward = terrain.Left
	}
	if track := r.touched(terrain.Screen, toward, p); track != nil {
		return track
	}
	return r.touched(terrain.Frame, toward, p)
}

// pose is the side that the body is drawn for.
func (r *Runner) pose() Side { return [...]Side{Floor, Ceiling, Wall, Wall}[r.spot.Edge.Side] }

// on gives the side that the anchor is on, and in a corner the one of its pose.
func (r *Runner) on() Side {
	for _, side := range [...]Side{r.pose(), Floor, Wall, Ceiling} {
		if r.hold(side, r.anchor) != nil {
			return side
		}
	}
	return Air
}

// spotFor gives where the body is with its anchor at p on that side. An anchor may go right into
// a corner, as routines expect, but the body stops short. With no such edge, it is in mid-air at feet.
func (r *Runner) spotFor(side Side, p, feet terrain.Vec) (spot terrain.Spot, holds bool) {
	if track := r.hold(side, p); track != nil {
		return terrain.Spot{At: p.Within(terrain.VecOf(track.From), terrain.VecOf(track.To)), Edge: track.Edge}, true
	}
	return terrain.Spot{At: r.Situation.Ground.Inside(feet, r.Situation.Output, r.area)}, false
}

// feet is where the body would be, had it followed the anchor.
func (r *Runner) feet() terrain.Vec {
	return r.Situation.Ground.Inside(r.spot.At.Add(r.anchor.Sub(r.spot.Contact())), r.Situation.Output, r.area)
}

// Rest gives where the last routine has left the creature, and whether it faces right. The caller puts it there.
func (r *Runner) Rest() (terrain.Spot, bool) {
	if r.spot.InAir() || r.spot.Contact() != r.anchor {
		r.spot, _ = r.spotFor(r.pose(), r.anchor, r.feet())
	}
	return r.spot, r.right
}

// letGo keeps the body where it is, as its anchor goes back to its feet.
func (r *Runner) letGo() {
	r.anchor = r.feet()
	r.spot = terrain.Spot{At: r.anchor}
}

func (r *Runner) inArea(p terrain.Vec) terrain.Vec {
	return p.Within(terrain.VecOf(r.area.Min), terrain.VecOf(r.area.Max))
}
