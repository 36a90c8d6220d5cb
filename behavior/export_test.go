package behavior

import (
	"image"
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/mind"
	"mochi/behavior/prop"
)

// Played gives when a move was last played, or a negative time.
func (c *Companion) Played(id string) time.Duration { return c.mind.Moves.Played(id) }

// Canvas gives where the canvas stands.
func (c *Companion) Canvas() image.Rectangle {
	return c.figure.Ground.Bounds(c.figure.At, c.figure.Output)
}

// Orders is what a companion has accepted and not yet carried out, by kind.
type Orders struct{ Act, Place, Sleep bool }

// Orders gives what stands on its agenda.
func (c *Companion) Orders() Orders {
	a := &c.mind.Agenda
	return Orders{Act: a.Act.Aim != mind.Nothing, Place: a.Place.Aim != mind.Nothing, Sleep: a.Sleep}
}

// ID gives its id, also once it has gone.
func (c *Companion) ID() string { return c.id }

// Outline gives the box around its resting pose.
func (c *Companion) Outline() image.Rectangle { return c.figure.Outline() }

// OnOuting reports whether it is away on an outing, and whether it sits there.
func (c *Companion) OnOuting() (out, sits bool) { return c.mind.Travel.Out(), c.mind.Travel.Sits() }

// Figure gives its body and picture, for a test to read.
func (c *Companion) Figure() *figure.Figure { return c.figure }

// BringScene skips the hours before a scene, unless it has been asked for something else.
func (c *Companion) BringScene() {
	defer c.world.decide()
	m := c.think()
	if next := m.Next(); next.Aim != mind.Nothing && !next.WaitsForScene() || c.performer.Performs() || c.state.Moves || c.state.Asleep {
		return
	}
	c.performer.DrawScene()
}

// Ball gives the ball, or nil.
func (w *World) Ball() *prop.Ball { return w.senses.Ball }
