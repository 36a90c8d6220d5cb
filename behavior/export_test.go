package behavior

import (
	"image"
	"time"
)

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
