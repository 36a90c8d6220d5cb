package prop

import (
	"math"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/motion"
	"mochi/behavior/terrain"
)

// BallID is the ball's among the views. No companion can have it.
const BallID = "/ball"

// Speeds are in logical pixels a second.
const (
	maxThrow     = 2600.0
	wallBounce   = 0.65
	floorBounce  = 0.58
	airDrag      = 0.3
	rollDrag     = 1.7
	leastBounce  = 130.0 // slower than this, it stays down and rolls
	leastRolling = 14.0
)

const (
	// The ball is put away this long after the last throw, and fades by itself if that has not happened in the grace.
	playTime, putAwayGrace = time.Minute, 10 * time.Second
	flightTick             = 50 * time.Millisecond // so that it comes to rest even if no frame is drawn
	squashTime             = 50 * time.Millisecond
	fadeTime               = 320 * time.Millisecond
	// The cells of its clips in the pack of props.
	turnCells, fadeCells = 8, 4
)

// Stage is where the ball is in a game.
type Stage int

// The stages.
const (
	Lying  Stage = iota // it has been brought out or back, and waits for a throw
	InHand              // the user's
	Loose               // it is to be fetched
	Taken               // a creature has it
	Fading
)

// Player is a creature that takes part.
type Player struct {
	Name string
	terrain.Spot
}

// Ball is the one ball.
type Ball struct {
	motion.Body
	Stage Stage
	// Holder has taken it, or while it is loose is the one that it was passed to.
	Holder  string
	Players []Player
	Passes  int          // since the last throw
	From    terrain.Vec  // where the user let go of it
	Under   terrain.Spot // the ground beneath it
	// Turns grows whenever it goes another way, and Bounces whenever it hits the ground hard on its way from the user.
	Turns, Bounces int

	creature int // the size that it goes with
	flight   motion.Flight
	flies    bool
	byUser   bool    // the user began this flight
	rolled   float64 // in turns

	appeared, thrown, bounced, fadesAt time.Duration
	// A creature's pounce and toss take a moment. Until then the ball stays as it is.
	waitsUntil time.Duration
	toss       func()
}

// NewBall drops a ball that goes with a creature of that size from a point.
func NewBall(desktop *terrain.Desktop, c *clock.Clock, creature int, at terrain.Vec) *Ball {
	b := &Ball{creature: creature, appeared: c.Now, thrown: c.Now, bounced: clock.LongAgo, fadesAt: clock.Never}
	b.Body = motion.Body{Clock: c, Ground: terrain.NewGround(desktop, b)}
	b.Ground.Fit("")
	b.At = at
	b.launch(terrain.Vec{})
	b.byUser = true
	return b
}

// BoxOn gives its size. It lands on no window that has no room above it for a creature to follow.
func (b *Ball) BoxOn(edge terrain.Edge) terrain.Box {
	size := float64(sizeBeside(b.creature, edge.Output.Scale))
	if edge.Owner == terrain.Frame {
		return terrain.Box{Half: size / 2, Height: float64(b.creature)}
	}
	return terrain.Box{Half: size / 2, Height: size}
}

func (b *Ball) launch(velocity terrain.Vec) {
	at := b.Ground.Confine(b.At)
	at.Y = min(at.Y, b.Ground.Below(at, motion.LedgeSnap).At.Y)
	b.Slide(b.At.Sub(at))
	b.Put(terrain.Spot{At: at})
	physics := motion.Physics{Gravity: motion.Gravity, MaxFall: maxThrow, Drag: terrain.Vec{X: airDrag}, Bounce: wallBounce}
	b.flight, b.flies, b.toss = motion.Flight{Physics: physics, Velocity: velocity.AtMost(maxThrow), Reached: b.Clock.Now}, true, nil
	b.Under = b.Ground.Below(b.At, 0)
	b.Turns++
	b.byUser = false
}

// Refit takes in a change of the desktop. If the ground beneath it has changed, it falls anew.
func (b *Ball) Refit() {
	b.Ground.Fit("")
	switch under := b.Ground.Below(b.At, 0); {
	case len(b.Ground.Outputs) == 0:
		b.flies, b.Stage, b.fadesAt = false, Fading, clock.LongAgo
	case b.Stage == InHand || b.Stage == Taken || b.Stage == Fading:
	case under.At == b.At && !b.flies:
		b.Put(under)
		b.Under = under
	default:
		byUser := b.byUser && b.flies
		b.launch(b.flight.Velocity)
		b.byUser = byUser
	}
}

// Hold has the user's hand carry it to a point.
func (b *Ball) Hold(at terrain.Vec) {
	b.Stage, b.Holder, b.flies, b.toss, b.fadesAt = InHand, "", false, nil, clock.Never
	b.Put(terrain.Spot{At: at})
}

// Throw is the user's hand letting go.
func (b *Ball) Throw(velocity terrain.Vec) {
	b.Stage, b.Passes, b.From, b.thrown = Loose, 0, b.At, b.Clock.Now
	b.launch(velocity)
	b.byUser = true
}

// Take gives it to a creature, who has reached it after that time. One that is spent fades then.
func (b *Ball) Take(holder string, after time.Duration) {
	b.Stage, b.Holder, b.flies, b.waitsUntil = Taken, holder, false, b.Clock.Now+after
	b.flight.Velocity = terrain.Vec{}
	if b.Spent() {
		b.fadesAt = b.waitsUntil + motion.SlideTime
	}
}

// Ride keeps a ball that has been taken at a point on its holder.
func (b *Ball) Ride(at terrain.Vec) {
	if b.Clock.Now < b.waitsUntil && b.toss == nil {
		return
	}
	if b.toss == nil && b.waitsUntil != 0 {
		b.waitsUntil = 0
		b.Slide(b.At.Sub(at))
	}
	b.Put(terrain.Spot{At: at})
}

// Toss has its holder send it off after that time: to another player, or with "" to wait for the next throw.
func (b *Ball) Toss(to string, velocity terrain.Vec, after time.Duration) {
	b.waitsUntil = b.Clock.Now + after
	b.toss = func() {
		b.Stage, b.Holder, b.waitsUntil = Loose, to, 0
		b.Passes++
		if to == "" {
			b.Stage = Lying
		}
		b.launch(velocity)
	}
}

// Drop is its holder, or the one that it was passed to, leaving the game.
func (b *Ball) Drop() {
	b.Holder = ""
	if b.Stage == Taken {
		b.Stage, b.waitsUntil = Loose, 0
		b.launch(terrain.Vec{})
	}
}

// Fade takes it away, unless the user has it.
func (b *Ball) Fade() { b.fadesAt = min(b.fadesAt, b.Clock.Now) }

// Busy reports that it is in the middle of being taken or tossed.
func (b *Ball) Busy() bool { return b.Clock.Now < b.waitsUntil || b.fadesAt != clock.Never }

// Spent reports that it has not been thrown for so long that it is to be put away.
func (b *Ball) Spent() bool { return b.Stage != InHand && b.Clock.Now >= b.thrown+playTime }

// Gone reports that it has faded.
func (b *Ball) Gone() bool { return b.Clock.Now >= clock.Later(b.fadesAt, fadeTime) }

// Flies reports that it flies or rolls.
func (b *Ball) Flies() bool { return b.flies }

// Flow moves it up to the present.
func (b *Ball) Flow() {
	f, from, way := &b.flight, b.At.X, b.flight.Velocity.X
	for b.flies {
		ground, hits := f.Fly(&b.Body)
		if !hits {
			break
		}
		switch speed := f.Velocity.Y; {
		case speed > leastBounce:
			f.Velocity.Y, f.Drag.X, b.bounced = -floorBounce*speed, airDrag, f.Reached
			if b.byUser {
				b.Bounces++
			}
		case math.Abs(f.Velocity.X) > leastRolling:
			f.Velocity.Y, f.Drag.X = 0, rollDrag
		default:
			b.Slide(b.At.Sub(ground.At))
			b.Put(ground)
			f.Velocity, b.flies = terrain.Vec{}, false
		}
	}
	if b.flies || way != 0 {
		b.Under = b.Ground.Below(b.At, 0)
		b.rolled += (b.At.X - from) / (math.Pi * 2 * b.Box().Half)
	}
	if way*f.Velocity.X < 0 {
		b.Turns++
	}
}

// Advance does what has come due. The players must be up to date.
func (b *Ball) Advance() {
	now := b.Clock.Now
	if b.toss != nil && b.waitsUntil <= now {
		b.toss()
	}
	if b.Spent() && (len(b.Players) == 0 || now >= b.thrown+playTime+putAwayGrace) {
		b.Fade()
	}
	if b.fadesAt <= now {
		b.Stage, b.flies, b.toss = Fading, false, nil
	}
}

// Deadline gives when it next needs the loop. At rest that is only when its time is up.
func (b *Ball) Deadline() time.Duration {
	now, due := b.Clock.Now, clock.Never
	for _, t := range [...]time.Duration{b.waitsUntil, b.fadesAt, b.thrown + playTime, b.thrown + playTime + putAwayGrace} {
		if t > now {
			due = min(due, t)
		}
	}
	if b.glides() {
		due = min(due, now.Truncate(flightTick)+flightTick)
	}
	return due
}

func (b *Ball) glides() bool {
	return b.flies || b.Sliding() || b.Stage == Fading || b.Clock.Now < b.appeared+fadeTime
}

// View gives its picture.
func (b *Ball) View() figure.View {
	now := b.Clock.Now
	v := figure.View{
		ID: BallID, Species: Species, Feet: b.At.Add(b.Lag()).Point(), Size: sizeBeside(b.creature, b.Output.Scale),
		Clip: "ball", Cell: int(math.Floor(b.rolled*turnCells)) & (turnCells - 1), Gliding: b.glides(), ClickThrough: b.Stage == Fading,
	}
	v.Moving = v.Gliding || b.Stage == InHand || b.Stage == Taken
	switch {
	case b.Stage == Fading:
		v.Clip, v.Cell = "ball_fade", min(int((now-b.fadesAt)*fadeCells/fadeTime), fadeCells-1)
	case now < b.appeared+fadeTime:
		v.Clip, v.Cell = "ball_fade", fadeCells-1-int((now-b.appeared)*fadeCells/fadeTime)
	case now < b.bounced+squashTime && b.flies:
		v.Clip, v.Cell = "ball_squash", 0
	}
	return v
}
