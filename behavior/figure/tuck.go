package figure

import (
	"image"
	"math"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const (
	// SinkTime is how long it takes to get behind its edge, or out again.
	SinkTime = 220 * time.Millisecond
	// cropShare is how much shows of one who can neither peek nor shrink. It leaves room for frames larger than the measured one.
	cropShare = 0.33
)

// form is the way in which a figure keeps out of the user's way.
type form int

const (
	up      form = iota
	peeking      // the peek art is on screen
	small        // all of it shows, at about half its height
	sunk         // it is partly behind its edge, or on its way down to a peek
)

// tuck is how a figure has ducked.
type tuck struct {
	form    form
	peeksAt time.Duration // when it will be out of sight, and can change to the peek art
	rise    rise

	from, to terrain.Vec // how far the picture is sunk
	until    time.Duration
	springs  bool // it starts at full speed

	// pointed is where it was as it came up for the pointer, relative to its feet.
	pointed image.Rectangle
}

func (t *tuck) moving(now time.Duration) bool { return now < max(t.until, t.rise.until) }

func (t *tuck) sink(now time.Duration) terrain.Vec {
	if now >= t.until {
		return t.to
	}
	left := min(float64(t.until-now)/float64(SinkTime), 1)
	ease := 3 - 2*left
	if t.springs {
		ease = left
	}
	return t.to.Add(t.from.Sub(t.to).Times(left * left * ease))
}

// aim has the picture sink or rise to a depth, unless it does so already.
func (t *tuck) aim(to terrain.Vec, now time.Duration) {
	if to != t.to {
		t.from, t.to, t.until, t.springs = t.sink(now), to, now+SinkTime, false
	}
}

// set puts the picture at a depth at once.
func (t *tuck) set(depth terrain.Vec) { t.to, t.until = depth, 0 }

// crops reports that a part of the picture may be behind the edge.
func (t *tuck) crops(now time.Duration) bool {
	return t.form == peeking || t.sink(now) != terrain.Vec{}
}

// changeEdge brings a sunk figure out at once when it leaves its edge. Only round the screen's corners can it stay down.
func (t *tuck) changeEdge(from, to *terrain.Edge) {
	same := from.Owner == to.Owner && from.Window.ID == to.Window.ID && (from.Side == to.Side || from.Owner == terrain.Screen)
	if !same && t.form != peeking {
		t.peeksAt, t.pointed = clock.Never, image.Rectangle{}
		t.set(terrain.Vec{})
		if t.form == sunk {
			t.form = up
		}
	}
}

// Tucked reports that it has ducked.
func (f *Figure) Tucked() bool { return f.tuck.form != up }

// Duck takes the next step down, if there is one. It peeks if it can, unless what it does needs its whole body.
func (f *Figure) Duck(whole bool) {
	t, now := &f.tuck, f.Clock.Now
	switch {
	case t.form == peeking && !whole:
	case !whole && f.HasCover() && f.Art.Takes(peeks[f.Posture.Clip]):
		f.peek()
	case t.form == small && t.peeksAt == clock.Never && f.CanShrink():
	case f.CanShrink():
		f.become(small)
		t.aim(terrain.Vec{}, now)
	case f.HasCover() && f.Posture != Dangling:
		f.become(sunk)
		t.aim(f.behind(f.extent(f.Posture)-f.cropped()), now)
	default:
		f.ComeUp()
	}
}

// ComeUp ends the ducking.
func (f *Figure) ComeUp() {
	t, now := &f.tuck, f.Clock.Now
	if t.form != up {
		t.pointed = f.boxAt(f.Drawn().Sub(f.At), f.drawnPosture(), f.shownZoom(), image.Point{})
		f.become(up)
		t.aim(terrain.Vec{}, now)
		t.springs = true
	}
	if !f.Pointed {
		t.pointed = image.Rectangle{}
	}
}

// become takes a form other than the peek.
func (f *Figure) become(to form) {
	f.tuck.peeksAt = clock.Never
	if f.tuck.form == peeking {
		f.stopPeeking()
	}
	f.resize(to)
}

// Submerge has one who has ducked go right out of sight, within SinkTime.
func (f *Figure) Submerge() {
	const breath = 1.2 // other frames reach further than the measured one
	f.tuck.aim(f.behind(breath*f.extent(f.drawnPosture())), f.Clock.Now)
}

// Submerged reports that it has gone out of sight since Submerge, and has not come up.
func (f *Figure) Submerged() bool {
	return f.tuck.form != sunk && f.tuck.to != terrain.Vec{} && !f.Gliding()
}

// Surface ends Submerge.
func (f *Figure) Surface() { f.tuck.aim(terrain.Vec{}, f.Clock.Now) }

// Emerge has one who has just appeared come out from behind its edge.
func (f *Figure) Emerge() {
	if !f.Tucked() && f.HasCover() {
		f.tuck.set(f.behind(f.extent(f.Posture)))
		f.Surface()
	}
}

// behind gives a step of that length behind its edge.
func (f *Figure) behind(depth float64) terrain.Vec {
	return terrain.VecOf(f.Edge.Side.Toward()).Times(math.Ceil(max(depth, 0)))
}

// extent is how far a posture's pixels reach out from the edge, at its full size.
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
