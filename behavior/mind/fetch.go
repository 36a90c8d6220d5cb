package mind

import (
	"math"
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/motion"
	"mochi/behavior/prop"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

// Lengths at the default size.
const (
	pounceReach  = 80.0
	pounceHeight = 22.0
	longestDash  = 200.0 // after which it looks again where the ball is
	// It passes to a friend who is within these distances.
	minPass, maxPass = 110.0, 700.0
	maxPasses        = 2
)

// These are the moments at which the built-in clips reach the ball, and strike it.
const pounceTime, tossTime = 430 * time.Millisecond, 150 * time.Millisecond

// Fetch is a creature's part in a game with the ball.
type Fetch struct{ mind *Mind }

// Plays reports whether there is a ball, and nothing that outranks it.
func (p *Fetch) Plays() bool {
	m := p.mind
	return m.senses.Ball != nil && m.figure.Art.Has(species.ClipWalk) && m.Travel.MayRoam() && !m.Unseen &&
		!m.Agenda.Sleep && !m.Agenda.Leaving() && m.senses.Work.Live != work.Waiting
}

// Keeps reports that it goes on with a ball that it has taken, or that was passed to it.
func (p *Fetch) Keeps() bool {
	return p.Plays() && p.mind.Doing.Priority < DirectPriority && p.mind.Next().Priority <= StandingPriority
}

// wanted reports that the game has all its attention, and gives its intent unless it only watches.
func (p *Fetch) wanted() (in Intent, absorbed bool) {
	ball := p.mind.senses.Ball
	if !p.Plays() || ball.Stage == prop.Fading || ball.Stage == prop.Lying && !ball.Spent() {
		return in, false
	}
	goal, reachable := p.goal()
	mine := ball.Holder == p.mind.name
	switch {
	case ball.Stage == prop.InHand, ball.Busy(), ball.Holder != "" && !mine:
	case ball.Stage == prop.Taken, reachable && (!p.reaches(goal) || p.canCatch()):
		in = Intent{Aim: PlayBall, Priority: StandingPriority, Serial: ball.Turns}
	}
	return in, true
}

// goal gives the spot beneath the ball, or with the ball the one beneath where it was thrown from.
func (p *Fetch) goal() (terrain.Spot, bool) {
	ball, ground := p.mind.senses.Ball, &p.mind.figure.Ground
	if ball.Stage == prop.Taken {
		return ground.Below(ball.From, motion.LedgeSnap), true
	}
	track, fits := ground.Track(&ball.Under.Edge)
	return track.Spot(ball.At), fits
}

func (p *Fetch) reaches(goal terrain.Spot) bool {
	f, reach := p.mind.figure, pounceReach*p.mind.figure.Art.Pace()
	if p.mind.senses.Ball.Stage == prop.Taken {
		reach /= 2
	}
	return goal.Edge.Same(f.Edge) && goal.At.Sub(f.At).Length() <= reach
}

// canCatch reports a ball that is low enough to pounce on.
func (p *Fetch) canCatch() bool {
	ball := p.mind.senses.Ball
	return ball.Under.At.Y-ball.At.Y <= pounceHeight
}

// advance has it watch the ball, and go home once the game is over or it is in the way.
func (p *Fetch) advance() {
	m, ball := p.mind, p.mind.senses.Ball
	if p.Plays() && ball.Holder != m.name && (ball.Flies() || ball.Stage == prop.InHand || ball.Stage == prop.Taken) {
		m.Habits.PutOff()
		m.figure.LookAt(ball.At, 2*figure.GlanceTime)
	}
	if m.Travel.outing.stage == playing && (!p.Plays() || p.idlesInTheWay()) {
		m.Travel.TurnHome(true)
	}
}

// idlesInTheWay reports that it waits for the next throw where the user types.
func (p *Fetch) idlesInTheWay() bool {
	m := p.mind
	_, absorbed := p.wanted()
	return !absorbed && m.Manners.Ducks() && m.disturbs(m.figure.Spot, lineStarts)
}

// plan gives the next thing to do with the ball.
func (p *Fetch) plan(in Intent) Plan {
	m, f, ball := p.mind, p.mind.figure, p.mind.senses.Ball
	if leg := p.leg(in); leg.Action != Skip {
		return leg
	}
	plan := Plan{Intent: Intent{Priority: EmotePriority}, Aimed: true}
	if ball.Stage != prop.Taken {
		ball.Take(m.name, pounceTime)
		plan.Action, plan.Clip, plan.Height = Jump, p.clip(species.ClipBallPounce, species.ClipIdle), pounceHeight
		own := f.Track()
		plan.To, m.stay.Settled = own.Spot(ball.At), false
		return plan
	}
	plan.Action, plan.Clip = React, p.clip(species.ClipBallToss, species.RoleClick)
	if friend, found := p.friend(); found {
		// The lob comes down just short of the friend.
		const up, share = 620, 0.8
		way := friend.At.X - f.At.X
		f.FacesLeft = way < 0
		ball.Toss(friend.Name, terrain.Vec{X: share * way * motion.Gravity / (2 * up), Y: -up}, tossTime)
	} else {
		f.FacesLeft = f.Room(terrain.Vec{X: towardSide(f.FacesLeft)}) < minPass != f.FacesLeft
		ball.Toss("", terrain.Vec{X: towardSide(f.FacesLeft) * 85 * f.Art.Pace(), Y: -260}, tossTime)
		m.Travel.NoteCrowding()
	}
	return plan
}

// leg gives the next run or leap toward its goal, unless it is there or is to pass the ball.
func (p *Fetch) leg(in Intent) Plan {
	f, carries := p.mind.figure, p.mind.senses.Ball.Stage == prop.Taken
	p.mind.Touched() // a game keeps it up, as the hand does
	p.mind.Travel.stayOut()
	goal, _ := p.goal()
	if _, passes := p.friend(); p.reaches(goal) || carries && passes {
		return Plan{}
	}
	p.mind.stay.Settled = false
	own := f.Track()
	way := own.Spot(goal.At).At.Sub(f.At)
	if !f.HasCover() || f.Edge.Side != terrain.Below || way.Length() < shortLeg {
		track, _ := f.Ground.Track(&goal.Edge)
		return Plan{Intent: in, Action: Turn, To: track.Spot(f.At)}
	}
	in.Clip = p.clip(species.ClipBallRun, "")
	if carries {
		in.Clip = p.clip(species.ClipBallCarry, "")
	} else if goal.Edge.Same(f.Edge) {
		way = way.AtMost(min(way.Length()-pounceReach*f.Art.Pace()/2, longestDash*f.Art.Pace()))
	}
	in.Hurried = in.Clip == ""
	return Plan{Intent: in, Action: Walk, To: terrain.Spot{At: f.At.Add(way), Edge: f.Edge}}
}

// friend gives a player to pass the ball to.
func (p *Fetch) friend() (prop.Player, bool) {
	f, ball := p.mind.figure, p.mind.senses.Ball
	for _, other := range ball.Players {
		if gap := math.Abs(other.At.X-f.At.X) / f.Art.Pace(); ball.Passes < maxPasses && other.Edge.Same(f.Edge) && gap >= minPass && gap <= maxPass {
			return other, true
		}
	}
	return prop.Player{}, false
}

// clip gives the pack's own clip for the ball, or else another.
func (p *Fetch) clip(own, otherwise string) string {
	if p.mind.figure.Art.Role(own) != nil {
		return own
	}
	return otherwise
}

// Perch gives where a ball rests on it.
func (p *Fetch) Perch() terrain.Vec {
	f := p.mind.figure
	head := f.Head()
	at := terrain.Vec{X: float64(head.Min.X+head.Max.X) / 2, Y: float64(head.Min.Y)}
	if f.Art.Role(species.ClipBallCarry) != nil { // which holds it at the middle of the canvas
		at = f.Drawn().Sub(terrain.Vec{Y: f.Zoom() * float64(f.Art.Canvas.Y) / 2})
	}
	return at
}

// stayOut makes an outing of the game, so that it knows where to go back to. It stays until it turns home.
func (t *Travel) stayOut() { t.outing = outing{stage: playing, from: t.origin()} }
