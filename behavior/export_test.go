package behavior

import (
	"image"
	"time"
)

// LastMove gives the id of the move that last answered a trigger.
func (c *Companion) LastMove(trigger Trigger) string { return c.lastMove[trigger] }

// Played gives when a move was last played, or a negative time.
func (c *Companion) Played(id string) time.Duration {
	for _, m := range c.moves {
		if m.ID == id {
			return m.played
		}
	}
	return longAgo
}

// Canvas gives where the canvas stands.
func (c *Companion) Canvas() image.Rectangle { return c.canvas(c.at, c.output) }
