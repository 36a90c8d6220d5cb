package behavior

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"
)

// Played gives when a move was last played, or a negative time.
func (c *Companion) Played(id string) time.Duration {
	for _, m := range c.moves.all {
		if m.ID == id {
			return m.played
		}
	}
	return longAgo
}

// Canvas gives where the canvas stands.
func (c *Companion) Canvas() image.Rectangle { return c.canvas(c.at, c.output) }

// Orders is what a companion has accepted and not yet carried out, by kind.
type Orders struct{ Act, Place, Sleep bool }

// Orders gives what stands on its agenda.
func (c *Companion) Orders() Orders {
	return Orders{Act: c.agenda.act.aim != nothing, Place: c.agenda.place.aim != nothing, Sleep: c.agenda.sleep}
}

// ID gives its id, also once it has gone.
func (c *Companion) ID() string { return c.id }

// Outline gives the box around its resting pose.
func (c *Companion) Outline() image.Rectangle { return c.outline() }

// OnOuting reports whether it is away on an outing, and whether it sits there.
func (c *Companion) OnOuting() (out, sits bool) {
	return c.agenda.outing.stage != atHome, c.agenda.outing.stage == sitting
}

// Leads reports whether the table has a way from one reported state to another.
// A click passes through idle unreported, and nobody hears of a routine that takes no time.
func (w *World) Leads(from, to State) bool {
	for _, start := range w.graph.nodes() {
		for _, row := range w.graph {
			if start.told() != from || w.graph.next(start, row.on) != row.to {
				continue
			}
			if row.to.told() == to || row.on == click && from != Idle && w.Leads(Idle, to) || row.on == perform && to == Idle {
				return true
			}
		}
	}
	return false
}

// InRoutine stands for whatever state a routine reports.
const InRoutine State = "routine"

func (n *node) told() State {
	if n == inRoutine {
		return InRoutine
	}
	return n.reports
}

func (g graph) nodes() (nodes []*node) {
	for _, row := range g {
		for _, n := range append(slices.Clone(row.from), row.to) {
			if !slices.Contains(nodes, n) {
				nodes = append(nodes, n)
			}
		}
	}
	return nodes
}

// Diagram draws the table as a Mermaid state diagram.
func Diagram() string {
	var b strings.Builder
	name := func(n *node) string { return strings.ReplaceAll(n.name, " ", "_") }
	fmt.Fprintf(&b, "stateDiagram-v2\n    [*] --> %s\n", name(firstNode()))
	for _, row := range newGraph() {
		if row.from == nil {
			fmt.Fprintf(&b, "    anywhere --> %s: %s\n", name(row.to), row.on)
		}
		for _, from := range row.from {
			fmt.Fprintf(&b, "    %s --> %s: %s\n", name(from), name(row.to), row.on)
		}
	}
	return b.String()
}
