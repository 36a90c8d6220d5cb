package figure

import (
	"math"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	sinkTime = 220 * time.Millisecond
	dipTime  = 110 * time.Millisecond
	// cropShare is how much shows of one who has no art for peeking. It leaves room for frames larger than the measured one.
	cropShare = 0.33
)

// tuck is how far a figure is behind its edge. With art for it, it sinks out of
// sight and comes back peeking; without, or on the move, it stays part of the way down.
type tuck struct {
	down    bool
	peeking bool          // the peek art is on screen
	peeksAt time.Duration // when it will be out of sight, and can change to that

	from, to terrain.Vec // how far the picture is sunk
	until    time.Duration
	springs  bool // it starts at full speed
	dip      dip
}

// dip is the last picture of a peek. That goes out of sight before the whole creature comes up.
type dip struct {
	clock.Passage
	clip     string
	cell     int
	mirror   bool
	from, by terrain.Vec // from the feet, and on from there
}

func (t *tuck) moving(now time.Duration) bool { return now < t.until }

func (t *tuck) sink(now time.Duration) terrain.Vec {
	if !t.moving(now) {
		return t.to
	}
	left := min(float64(t.until-now)/float64(sinkTime), 1)
	ease := 3 - 2*left
	if t.springs {
		ease = left
	}
	return t.to.Add(t.from.Sub(t.to).Times(left * left * ease))
}

func (t *tuck) aim(from, to terrain.Vec, now time.Duration) {
	t.from, t.to, t.until, t.springs = from, to, max(now, t.dip.Until)+sinkTime, false
}

// surface ends all motion, with nothing behind the edge.
func (t *tuck) surface() { t.from, t.to, t.until, t.dip = terrain.Vec{}, terrain.Vec{}, 0, dip{} }

// changeEdge brings it out at once when it leaves its edge. Only round the screen's corners can it stay down.
func (t *tuck) changeEdge(from, to *terrain.Edge) {
	same := from.Owner == to.Owner && from.Window.ID == to.Window.ID && (from.Side == to.Side || from.Owner == terrain.Screen)
	if !same && !t.peeking {
		t.down, t.peeksAt = false, clock.Never
		t.surface()
	}
}

// Tucked reports that it has ducked.
func (f *Figure) Tucked() bool { return f.tuck.down }

// Duck takes the next step down, if there is one.
func (f *Figure) Duck(moves bool) {
	t, now := &f.tuck, f.Clock.Now
	t.down = true
	switch {
	case t.peeking:
	case moves || !f.Art.Takes(peeks[f.Posture.Clip]):
		t.peeksAt = clock.Never
		if to := f.behind(f.extent(f.Posture) - f.cropped()); to != t.to {
			t.aim(t.sink(now), to, now)
		}
	case t.peeksAt == clock.Never:
		t.peeksAt = now + sinkTime
		t.aim(t.sink(now), f.behind(f.extent(f.Posture)), now)
	case t.peeksAt <= now:
		t.peeking, t.peeksAt = true, clock.Never
		t.aim(f.behind(f.extent(f.drawnPosture())), terrain.Vec{}, now)
		f.Redraw()
	}
}

// ComeUp ends the ducking.
func (f *Figure) ComeUp() {
	if t, now := &f.tuck, f.Clock.Now; t.down {
		f.StopPeeking()
		t.aim(t.sink(now), terrain.Vec{}, now)
		t.down, t.springs = false, true
	}
}

// StopPeeking changes to the whole creature, sunk so that as much of it shows as did.
func (f *Figure) StopPeeking() {
	t := &f.tuck
	t.peeksAt = clock.Never
	if t.peeking {
		sink := t.sink(f.Clock.Now).Add(f.behind(f.extent(f.Posture) - f.extent(f.drawnPosture())))
		t.peeking, t.from, t.to, t.until = false, sink, sink, 0
		f.Redraw()
	}
}

// DipOut ends a peek out of sight, though not under the pointer, where that would let a click through.
func (f *Figure) DipOut() {
	t, now := &f.tuck, f.Clock.Now
	if !t.peeking || f.Pointed {
		return
	}
	v := f.View()
	t.dip = dip{
		Passage: clock.Passage{Began: now, Until: now + dipTime, SpeedsUp: true},
		clip:    v.Clip, cell: v.Cell, mirror: v.Mirror,
		from: terrain.VecOf(v.Feet).Sub(f.Feet()), by: f.behind(f.extent(f.drawnPosture())),
	}
	f.StopPeeking()
	hidden := f.behind(f.extent(f.Posture))
	t.aim(hidden, hidden, now)
}

// HasCover reports an edge that it can get behind.
func (f *Figure) HasCover() bool {
	return f.Edge.Owner == terrain.Screen || f.Edge.Owner == terrain.Frame
}

// Emerge has one who has just appeared come out from behind its edge.
func (f *Figure) Emerge() {
	if !f.tuck.down && f.HasCover() {
		f.tuck.aim(f.behind(f.extent(f.Posture)), terrain.Vec{}, f.Clock.Now)
	}
}

// behind gives a step of that length behind its edge.
func (f *Figure) behind(depth float64) terrain.Vec {
	return terrain.VecOf(f.Edge.Side.Toward()).Times(math.Ceil(max(depth, 0)))
}

// extent is how far a posture's pixels reach out from the edge.
func (f *Figure) extent(p Posture) float64 {
	box := f.OutlineAt(f.At, f.measured(p))
	if f.Edge.Side.IsWall() {
		return f.Edge.Clearance(box) + float64(box.Dx())
	}
	return f.Edge.Clearance(box) + float64(box.Dy())
}

// measured gives the posture whose silhouette is on screen: a sleeper lies flatter than it stands.
func (f *Figure) measured(p Posture) Posture {
	if p == Standing && f.Play.Role == species.ClipSleep && f.Art.Has(species.ClipSleep) {
		return Posture{Clip: species.ClipSleep}
	}
	return p
}

// cropped is how far out from its edge the share of it reaches that may show.
func (f *Figure) cropped() float64 {
	shape, _ := f.Art.Shape(f.measured(f.Posture).Clip)
	lines := shape.Rows
	if f.Edge.Side.IsWall() {
		lines = shape.Columns
	}
	left, shown := cropShare*float64(shape.Pixels()), 0
	for ; shown < len(lines); shown++ {
		line := lines[shown]
		if f.Edge.Side == terrain.Above {
			line = lines[len(lines)-1-shown]
		}
		left -= float64(line)
		if left < 0 {
			break
		}
	}
	return float64(max(shown, 1)) * f.Zoom()
}
