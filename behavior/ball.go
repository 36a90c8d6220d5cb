package behavior

import (
	"errors"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/gesture"
	"mochi/behavior/graph"
	"mochi/behavior/prop"
	"mochi/behavior/terrain"
)

// HasBall reports whether the ball is out.
func (w *World) HasBall() bool { return w.senses.Ball != nil && w.senses.Ball.Stage != prop.Fading }

// SetBall brings the ball out beside the first companion, or takes it away.
func (w *World) SetBall(out bool) error {
	defer w.decide()
	switch {
	case out == w.HasBall():
	case !out:
		w.letGoOfBall()
		w.senses.Ball.Fade()
	case len(w.desktop.Outputs) == 0:
		return errors.New("the ball cannot come out while there is no output")
	default:
		output, size := w.desktop.Outputs[0], DefaultSize
		at := terrain.VecOf(output.Bounds.Min.Add(output.Bounds.Max)).Times(0.5)
		if len(w.companions) > 0 {
			f := w.companions[0].figure
			middle := terrain.VecOf(f.Output.Bounds.Min.Add(f.Output.Bounds.Max)).Times(0.5)
			size, at = f.Art.Size, f.At.Add(terrain.Vec{X: middle.X - f.At.X}.AtMost(2*f.Box().Half))
			at.Y += terrain.Clamp(middle.Y-at.Y, -2*f.Box().Height, 0)
		}
		w.senses.Ball = prop.NewBall(&w.desktop, w.clock, size, at)
	}
	return nil
}

func (w *World) letGoOfBall() {
	if w.hand.Target == prop.BallID {
		w.onGesture(w.hand.End(w.clock.Now))
	}
}

// handleBall passes on what the hand does to the ball. A press catches it at once, so there are no clicks.
func (w *World) handleBall(g gesture.Gesture) {
	ball := w.senses.Ball
	if g.Kind != gesture.Carry {
		ball.Throw(g.Way)
		return
	}
	if ball.Stage != prop.InHand {
		w.pointer.carried = ball.At
	}
	ball.Hold(w.pointer.carried.Add(g.Way))
}

// decideBall tells the ball who plays, and takes it from one who no longer does.
func (w *World) decideBall() {
	ball := w.senses.Ball
	if ball == nil {
		return
	}
	ball.Players = ball.Players[:0]
	for _, c := range w.companions {
		if c.think().Fetch.Plays() {
			ball.Players = append(ball.Players, prop.Player{Name: c.id, Spot: c.figure.Spot})
		}
	}
	if c := w.Companion(ball.Holder); ball.Holder != "" && (c == nil || !c.mind.Fetch.Keeps()) {
		ball.Drop()
	}
	ball.Advance()
	if ball.Gone() {
		w.letGoOfBall()
		w.senses.Ball = nil
	}
}

// flowBall moves the ball, by itself or with its holder.
func (w *World) flowBall() {
	ball := w.senses.Ball
	if ball == nil {
		return
	}
	bounces := ball.Bounces
	ball.Flow()
	if ball.Bounces != bounces && w.shows(ball.Output.Name) && w.host.Sound != nil {
		w.host.Sound(prop.BallID, graph.Sound{BuiltIn: "bounce"})
	}
	if c := w.Companion(ball.Holder); c != nil && (ball.Stage == prop.Taken || ball.Stage == prop.Fading) {
		ball.Ride(c.mind.Fetch.Perch())
	}
}

func (w *World) ballDeadline() time.Duration {
	if w.senses.Ball == nil {
		return clock.Never
	}
	return w.senses.Ball.Deadline()
}

func (w *World) appendBall(views []figure.View) []figure.View {
	if w.senses.Ball == nil {
		return views
	}
	return append(views, w.senses.Ball.View())
}
