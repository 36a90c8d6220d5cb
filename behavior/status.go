package behavior

import (
	"mochi/behavior/graph"
	"mochi/behavior/routine"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

// Status is one companion as scripts see it.
type Status struct {
	// ID is the pack's id, and for a second of its kind that with ":2".
	ID    string      `json:"id"`
	Pack  string      `json:"pack"`
	State graph.State `json:"state"`
	Clip  string      `json:"clip"`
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
	// Mark is the word of the mark beside its head, or "".
	Mark work.Status `json:"mark"`
}

// Report is the whole program as scripts see it.
type Report struct {
	Hidden     bool        `json:"hidden"`
	Work       work.Status `json:"work"`
	Companions []Status    `json:"companions"`
	Ball       *BallStatus `json:"ball"`
}

// BallStatus is where the bottom centre of the ball is.
type BallStatus struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Status describes the companion.
func (c *Companion) Status() Status {
	f := c.figure
	feet := f.Feet().Point()
	status := Status{
		ID: c.id, Pack: f.Art.ID, State: c.state.Reports, Clip: f.Play.Role, Pose: c.view().Clip,
		X: feet.X, Y: feet.Y, Output: f.Output.Name, On: string(f.Edge.Hold()), Tucked: f.Tucked(), Paused: c.paused(),
		Size: c.choices.Size, Gravity: c.choices.Gravity, StayPut: c.choices.StayPut, ClickThrough: c.choices.ClickThrough,
		Bond: c.mind.Moves.Bond.Rank(), Mark: c.mind.Mark(),
	}
	switch {
	case c.state.Airborne:
		status.On = string(terrain.HoldNothing)
	case f.Edge.Side.IsWall():
		status.On = "wall"
	case f.Edge.Side == terrain.Above:
		status.On = "ceiling"
	}
	status.Perched = status.On == string(terrain.HoldWindowTop)
	if c.performer.Performs() {
		status.Routine = c.state.Doing.Routine.Name
	}
	return status
}

// CanGo reports whether it has the edge that a goal of Go names.
func (c *Companion) CanGo(goal string) bool { return c.mind.CanGo(goals[goal]) }

// told is what scripts last heard of a companion.
type told struct {
	state   graph.State
	role    string
	routine *routine.Routine
}

// tell lets the host know of what has changed.
func (c *Companion) tell() {
	s := c.state
	if now := (told{s.Reports, c.figure.Play.Role, s.Doing.Routine}); now != c.told && !s.Gone {
		c.told = now
		c.world.host.Changed(c.Status())
	}
	if s.Refused != nil {
		c.world.host.Warn("", s.Refused)
		s.Refused = nil
	}
}

// Report describes everyone who is out.
func (w *World) Report() Report {
	report := Report{Companions: []Status{}}
	w.FillReport(&report)
	return report
}

// FillReport is Report into a value that is used again, and allocates nothing.
func (w *World) FillReport(report *Report) {
	report.Hidden, report.Work, report.Companions = w.sight.hidden, w.work.Top(), report.Companions[:0]
	for _, c := range w.companions {
		if !c.mind.Agenda.Leaving() {
			report.Companions = append(report.Companions, c.Status())
		}
	}
	if !w.HasBall() {
		report.Ball = nil
		return
	}
	if report.Ball == nil {
		report.Ball = &BallStatus{}
	}
	at := w.senses.Ball.At.Point()
	*report.Ball = BallStatus{at.X, at.Y}
}

// Needs says what the companions want to be told of the desktop.
type Needs struct {
	Windows  bool // someone is shown, or has its place on a window
	Perched  bool // someone rides a floating window, which may move without an event
	Tiled    bool // someone holds on to a tile
	Drowsy   bool // and all of those are asleep
	Airborne bool // someone is carried, falls, or is about to aim at a window
	Cursor   bool // someone is awake who would answer a cursor nearby
}

// Needs gives what is worth asking the compositor for right now.
func (w *World) Needs() Needs {
	needs := Needs{Drowsy: true, Airborne: w.HasBall() && w.senses.Ball.Flies()}
	for _, c := range w.companions {
		s, edge := c.state, &c.figure.Edge
		onWindow := edge.Owner == terrain.Frame
		needs.Windows = needs.Windows || !w.sight.hidden || onWindow || c.stay.Place.Window != 0
		if c.frozen() || c.paused() {
			continue
		}
		if onWindow {
			needs.Perched = needs.Perched || edge.Window.Floating
			needs.Tiled = needs.Tiled || !edge.Window.Floating
			needs.Drowsy = needs.Drowsy && s.Asleep
		}
		needs.Airborne = needs.Airborne || s.Carried || s.Airborne || c.performer.Looks()
		if f := c.figure; !s.Asleep && (!f.Tucked() || f.CanShrink()) {
			needs.Cursor = needs.Cursor || c.performer.WatchesPointer(w.pointer.known) || !f.Tucked() && !c.choices.ClickThrough && c.mind.Moves.Has(species.CursorNearby)
		}
	}
	return needs
}
