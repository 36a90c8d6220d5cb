package behavior

import (
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/motion"
	"mochi/behavior/place"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

const fatalHeight = 0.7 // of the output's height

func (c *Companion) carryTo(at terrain.Vec) {
	if ground := &c.figure.Ground; len(ground.Allowed) == 1 && len(ground.Outputs) > 1 {
		at = ground.Inside(at, ground.Allowed[0], ground.Allowed[0].Bounds)
	}
	c.figure.MoveTo(terrain.Spot{At: at})
	c.state.SetTooHigh(c.tooHigh())
}

// release lets go of a companion that the hand carries.
func (c *Companion) release(velocity terrain.Vec, shaken bool) {
	f := c.figure
	to, holds := c.holdInReach()
	holds = holds && (!c.choices.Gravity || velocity.Length() <= motion.GentleSpeed)
	willStand := !holds || f.Art.PostureOn(&to.Edge) == figure.Standing
	c.think().LetGo(willStand)
	if shaken && willStand {
		c.mind.Moves.Shaken()
	}
	_, falls := c.dropFrom(f.At, velocity)
	switch fatal := c.tooHigh(); {
	case holds:
		c.state.SetDown(to, motion.SlideTime)
		c.mind.Settle(place.AsHome, false)
	case falls && !fatal && c.performer.Start(mind.Intent{Aim: mind.BeThrown, Priority: mind.AmbientPriority, Keep: place.AsHome}, velocity):
	default:
		c.letGoAt(f.At, velocity, fatal)
	}
}

// put carries out an order to be somewhere at once.
func (c *Companion) put(order mind.Intent) {
	if !order.Goal.Configured {
		c.letGoAt(order.At, terrain.Vec{}, false)
		return
	}
	c.stay.Set(order.Goal) // a walk or a fall may have ended since the order
	if order.Keep == place.AsHome {
		c.stay.Home = order.Goal
	}
	to, _ := c.stay.Find(order.Goal)
	c.state.SetDown(to, motion.SlideTime)
	c.stay.Settled = true
}

// dropFrom gives where it is set down if it is let go at a point, or else where its fall begins.
func (c *Companion) dropFrom(at, velocity terrain.Vec) (to terrain.Spot, falls bool) {
	ground := &c.figure.Ground
	to = ground.SpotAt(ground.Confine(at), terrain.Below)
	if !c.choices.Gravity || !c.figure.Placed() {
		return to, false
	}
	below := ground.Below(to.At, motion.LedgeSnap)
	if below.At.Y-to.At.Y <= motion.ShortDrop && velocity.Length() <= motion.GentleSpeed {
		return below, false
	}
	return terrain.Spot{At: terrain.Vec{X: to.At.X, Y: min(to.At.Y, below.At.Y)}}, true
}

// letGoAt leaves it exactly at a point, from where gravity may take it further.
func (c *Companion) letGoAt(at, velocity terrain.Vec, fatal bool) {
	to, falls := c.dropFrom(at, velocity)
	if falls {
		c.state.Fall(graph.Drop{From: to.At, Velocity: velocity, Keep: place.AsHome, Fatal: fatal, ByGravity: true})
	} else {
		c.state.SetDown(to, motion.SlideTime)
	}
	c.mind.Settle(place.AsHome, falls)
}

// tooHigh reports whether to let go here would be fatal.
func (c *Companion) tooHigh() bool {
	f := c.figure
	if !c.choices.Gravity || !f.Art.Has(species.ClipPuff) || !f.Placed() ||
		f.Ground.Below(f.At, motion.LedgeSnap).At.Y-f.At.Y <= fatalHeight*float64(f.Output.Bounds.Dy()) {
		return false
	}
	_, holds := c.holdInReach()
	return !holds
}

func (c *Companion) holdInReach() (terrain.Spot, bool) {
	f := c.figure
	// In the hand it is taller than it stands.
	outline := f.OutlineAt(f.At, figure.Standing).Union(f.OutlineAt(f.At, figure.Posture{Clip: species.ClipHeld}))
	return f.HoldInReach(outline, c.world.hand.At)
}
