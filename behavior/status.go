package behavior

import (
	"mochi/behavior/terrain"

	"mochi/behavior/work"
)

// State is what a companion is doing.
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

// Status is one companion as scripts see it.
type Status struct {
	// ID is the pack's id, and for a second of its kind that with ":2".
	ID    string `json:"id"`
	Pack  string `json:"pack"`
	State State  `json:"state"`
	Clip  string `json:"clip"`
	// X, Y is the bottom centre of the canvas in global logical coordinates.
	X       int    `json:"x"`
	Y       int    `json:"y"`
	Output  string `json:"output"`
	Size    int    `json:"size"`
	Bond    int    `json:"bond"`
	Perched bool   `json:"perched"`
	// Pose is the strip on screen: Clip, or a variant such as gaze or held_left.
	Pose         string `json:"pose"`
	Gravity      bool   `json:"gravity"`
	StayPut      bool   `json:"stay_put"`
	ClickThrough bool   `json:"click_through"`
	// Paused is true while nobody can see it: hidden, or under a fullscreen window.
	Paused bool `json:"paused"`
	// On is floor, wall, ceiling, window, bar or air.
	On string `json:"on"`
	// Tucked is true while it has ducked behind its edge.
	Tucked  bool   `json:"tucked"`
	Routine string `json:"routine"`
}

// Report is the whole program as scripts see it.
type Report struct {
	Hidden     bool        `json:"hidden"`
	Work       work.Status `json:"work"`
	Companions []Status    `json:"companions"`
}

// Status describes the companion.
func (c *Companion) Status() Status {
	feet, routine := c.feet().point(), ""
	if c.doing.routine != nil {
		routine = c.doing.routine.Name
	}
	return Status{
		ID:           c.id,
		Pack:         c.species.ID,
		State:        c.node.reports,
		Clip:         c.play.role,
		X:            feet.X,
		Y:            feet.Y,
		Output:       c.output.Name,
		Size:         c.choices.Size,
		Bond:         c.bond.rank(),
		Perched:      c.perched(),
		Pose:         c.view().Clip,
		Gravity:      c.choices.Gravity,
		StayPut:      c.choices.StayPut,
		ClickThrough: c.choices.ClickThrough,
		Paused:       c.paused(),
		On:           on(c.edge),
		Tucked:       c.tuck.down,
		Routine:      routine,
	}
}

func on(edge terrain.Edge) string {
	switch hold := holdOf(edge); {
	case edge.Side.IsWall():
		return "wall"
	case edge.Side == terrain.Above:
		return "ceiling"
	default:
		return string(hold)
	}
}
