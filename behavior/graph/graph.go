// Package graph has a creature's states, and the table of every way from one to another.
// A new state is one file and its rows in that table.
package graph

import "slices"

// State is what scripts are told that a companion is doing.
type State string

// The states.
const (
	Idle          State = "idle"
	Reacting      State = "reacting"
	Typing        State = "typing"
	Walking       State = "walking"
	Pickup        State = "pickup"
	Held          State = "held"
	PutDown       State = "put_down"
	FallingAsleep State = "falling_asleep"
	Sleeping      State = "sleeping"
	Waking        State = "waking"
	Jumping       State = "jumping"
	Falling       State = "falling"
	Puffed        State = "puffed"
	Working       State = "working"
	Waiting       State = "waiting"
)

// Node is one state of the graph. Other code asks for its traits, and never which one it is.
type Node struct {
	Name    string
	Reports State

	Free     bool // anything can start from it
	Rests    bool // it can go on for ever, so its clock stops while nobody sees it
	Asleep   bool
	Moves    bool // it does not stay in one place
	Travels  bool // it is a leg of a journey
	Carried  bool // the hand decides where it is
	Airborne bool // it holds on to nothing, and a press catches it
	Final    bool // it is on its way out, and cannot be touched
	Gone     bool

	looks bool // it shows a press or a gaze
	loops bool // the frames of its own clip are worth keeping
}

// event is what makes a creature leave one state for another.
type event string

const (
	done event = "done" // its clip or its way has ended

	// From idle, for a plan or a routine's step.
	react  event = "react"
	pose   event = "pose"
	jump   event = "jump"
	leap   event = "leap"
	write  event = "type"
	doze   event = "doze"
	busy   event = "busy"
	wait   event = "wait"
	shift  event = "shift" // to another posture on the same edge
	leave  event = "leave"
	burrow event = "burrow"
	step   event = "step" // a routine goes on to its next step, or ends

	// The legs of a journey.
	walk event = "walk" // along an edge
	turn event = "turn" // round a corner, or over to another edge

	// The user's hand.
	click   event = "click" // ends what it does, so that the answer can start
	grab    event = "grab"
	setDown event = "set down"
	wake    event = "wake"

	// The ground.
	drop     event = "drop"
	land     event = "land"
	burn     event = "burn"
	relocate event = "relocate" // its output has changed or gone

	reload  event = "reload"  // its pack has changed
	overdue event = "overdue" // it must go, whatever it is doing
	vanish  event = "vanish"  // with no goodbye to show, or nobody to see it
)

// row is one way. With no states to come from, it leads from every state that can be touched.
type row struct {
	from []*Node
	on   event
	to   *Node
}

func from(nodes ...*Node) []*Node { return nodes }

// table is every way in which a state can change. The first row that fits counts.
var table = []row{
	// IDLE → one act → IDLE
	{from(idle), react, reacting},
	{from(idle), jump, jumping},
	{from(idle), write, typing},
	{from(idle), shift, shifting},
	{from(idle), burrow, burrowing},
	{from(reacting, jumping, typing, shifting, burrowing), done, idle},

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
	{from(idle), busy, working},
	{from(idle), wait, waiting},
	{from(working, waiting), done, idle},

	// A routine's steps are ordinary states. Between two, it passes through idle in no time.
	{from(idle), pose, posing},
	{from(idle), leap, leaping},
	{from(idle, reacting, posing, walking, leaping, falling, pickingUp, held), step, idle},

	// A click is answered at once, unless it is asleep or off its feet.
	{from(idle, reacting, typing, burrowing, walking, working, waiting, waking, puttingDown), click, idle},

	// PICKUP → HELD → PUT_DOWN → IDLE
	{nil, grab, pickingUp},
	{from(pickingUp), done, held},
	{nil, setDown, puttingDown},
	{from(puttingDown), done, idle},

	// With nothing to hold on to, it falls.
	{nil, drop, falling},
	{from(falling), land, puttingDown},
	{from(falling), burn, puffed},
	{from(puffed), done, idle},
	{from(reacting, posing, jumping, leaping, typing, shifting, burrowing, walking, turning, falling, puffed), relocate, idle},

	// A pack that has changed shows at once.
	{from(pickingUp, held), reload, held},
	{from(dozing, sleeping), reload, sleeping},
	{nil, reload, idle},

	// The end.
	{from(idle), leave, goodbye},
	{nil, overdue, goodbye},
	{from(goodbye), vanish, gone},
	{nil, vanish, gone},
}

// next gives the state to which an event leads, or nil.
func (n *Node) next(on event) *Node {
	for i := range table {
		if row := &table[i]; row.on == on && (row.from == nil && !n.Final || slices.Contains(row.from, n)) {
			return row.to
		}
	}
	return nil
}

// Way is one way through the graph. From is nil for a way from every state that can be touched.
type Way struct {
	From, To *Node
	On       string
}

// Ways lists the table.
func Ways() (ways []Way) {
	for _, row := range table {
		if row.from == nil {
			ways = append(ways, Way{nil, row.to, string(row.on)})
		}
		for _, from := range row.from {
			ways = append(ways, Way{from, row.to, string(row.on)})
		}
	}
	return ways
}
