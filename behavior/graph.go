package behavior

import (
	"cmp"
	"slices"
)

// event is what makes a companion leave one state for another.
type event string

const (
	done event = "done" // its clip or its way has ended

	// From idle, for an intent or a habit.
	react    event = "react"
	jump     event = "jump"
	typeOn   event = "type"
	doze     event = "doze"
	getBusy  event = "busy"
	getStuck event = "waiting"
	shift    event = "shift"   // to another posture on the same edge
	perform  event = "perform" // a routine; also from the hand, when it is thrown
	leave    event = "leave"

	// The legs of a journey.
	walk event = "walk" // along an edge
	turn event = "turn" // round a corner, or over to another edge

	// The user's hand.
	click   event = "click" // ends what it does, so that the answer can start
	grab    event = "grab"
	catch   event = "catch" // a press that cannot wait for the hand to move
	setDown event = "set down"
	wake    event = "wake"

	// The ground.
	drop     event = "drop"
	land     event = "land"
	burn     event = "burn"
	relocate event = "relocate" // its output has changed or gone

	reload event = "reload" // its pack has changed

	overdue event = "overdue" // it must go, whatever it is doing
	vanish  event = "vanish"  // with no goodbye to show, or nobody to see it
)

// transition is one row of the graph. With no states to come from, it leads from every state that can be touched.
type transition struct {
	from []*node
	on   event
	to   *node
}

// graph is every way in which a companion's state can change. Nothing else changes it.
type graph []transition

// firstNode is where every companion begins.
func firstNode() *node { return idle }

func newGraph() graph {
	from := func(nodes ...*node) []*node { return nodes }
	var anywhere []*node
	return graph{
		// IDLE → one act → IDLE
		{from(idle), react, reacting},
		{from(idle), jump, jumping},
		{from(idle), typeOn, typing},
		{from(idle), shift, shifting},
		{from(reacting, jumping, typing, shifting), done, idle},

		// IDLE → WALK, along edges and round their corners → IDLE
		{from(idle, walking, turning), walk, walking},
		{from(idle, walking, turning), turn, turning},
		{from(walking, turning), done, idle},

		// IDLE → falling asleep → SLEEP → WAKE → IDLE
		{from(idle), doze, dozing},
		{from(dozing), done, sleeping},
		{from(dozing, sleeping), wake, waking},
		{from(waking), done, idle},

		// IDLE → WORK → IDLE
		{from(idle), getBusy, working},
		{from(idle), getStuck, waiting},
		{from(working, waiting), done, idle},

		// IDLE → the pack's own routines → IDLE
		{from(idle, pickingUp, held), perform, inRoutine},
		{from(inRoutine), done, idle},

		// A click is answered at once, unless it is asleep or off its feet.
		{from(idle, reacting, typing, walking, working, waiting, waking, puttingDown), click, idle},

		// PICKUP → HELD → PUT_DOWN → IDLE
		{anywhere, grab, pickingUp},
		{from(falling), catch, pickingUp},
		{from(pickingUp), done, held},
		{anywhere, setDown, puttingDown},
		{from(puttingDown), done, idle},

		// With nothing to hold on to, it falls.
		{anywhere, drop, falling},
		{from(falling), land, puttingDown},
		{from(falling), burn, puffed},
		{from(puffed), done, idle},
		{from(reacting, jumping, typing, shifting, walking, turning, falling, puffed, inRoutine), relocate, idle},

		// A pack that has changed shows at once. The first row that fits counts.
		{from(pickingUp, held), reload, held},
		{from(dozing, sleeping), reload, sleeping},
		{anywhere, reload, idle},

		// The end.
		{from(idle), leave, goodbye},
		{anywhere, overdue, goodbye},
		{from(goodbye), done, gone},
		{anywhere, vanish, gone},
	}
}

// next gives the state to which an event leads from another, or nil.
func (g graph) next(from *node, on event) *node {
	from = cmp.Or(from.phaseOf, from)
	for i := range g {
		if row := &g[i]; row.on == on && (row.from == nil && !from.final || slices.Contains(row.from, from)) {
			return row.to
		}
	}
	return nil
}
