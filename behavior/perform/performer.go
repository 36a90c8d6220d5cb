// Package perform has the states carry out the steps that a creature's routines choose,
// and ends a routine when something else is wanted.
package perform

import (
	"slices"
	"time"

	"mochi/behavior/clock"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/terrain"
)

const (
	// A routine that was asked for runs this long before work or manners may end it.
	routineGrace, sceneGrace = 10 * time.Second, 20 * time.Second
	// One that must end has this long to come down.
	landingTime = 1500 * time.Millisecond
)

// Host is what a Performer needs from around it.
type Host struct {
	Senses *mind.Senses
	Budget *routine.Budget
	// Think gives the mind, with the situation as it is now.
	Think func() *mind.Mind
	Ducks func() bool
	// Pointer gives where the pointer was last seen, if that was on the creature's output.
	Pointer func() (terrain.Vec, bool)
	// Kin gives how many of its kind are out, and whether its routines may bring out one more.
	Kin      func() (count int, mayMultiply bool)
	Multiply func(*place.Place, *routine.Birth)
}

// Performer belongs to one creature.
type Performer struct {
	// Stale says that something has changed that the step's conditions may read.
	Stale   bool
	Unsaved bool // the diary has changed

	name   string
	host   Host
	figure *figure.Figure
	state  *graph.Machine
	mind   *mind.Mind
	stay   *place.Stay
	runner *routine.Runner // nil for a species without routines

	sleepy    bool // the user's Sleep stood before the routine began
	graceEnds time.Duration
	landBy    time.Duration // Never, unless it is to end once it is down
}

// New gives the performer of the creature with that name. It knows no routines until Learn.
func New(name string, host Host, f *figure.Figure, state *graph.Machine, m *mind.Mind, stay *place.Stay) *Performer {
	return &Performer{name: name, host: host, figure: f, state: state, mind: m, stay: stay}
}

// Learn takes up the routines of its pack as that is now, and what was remembered of them.
func (p *Performer) Learn(diary routine.Diary) {
	p.runner = nil
	if art := &p.figure.Art; art.Routines != nil {
		p.runner = routine.NewRunner(art.ID, art.Routines, p.figure.Clock, p.host.Budget)
	}
	p.mind.Pair.Open(&p.state.Doing, p.runner, func() bool { return p.readyRunner(terrain.Vec{}) })
	if p.mind.Scenes.Open(diary) {
		p.Unsaved = true
	}
}

// Performs reports that a routine is under way.
func (p *Performer) Performs() bool { return p.state.Doing.Routine != nil }

// Looks reports that it waits to be told where a floating window is.
func (p *Performer) Looks() bool { return p.Performs() && p.runner.Act().Kind == routine.Look }

// situation gives how things stand, for the runner.
func (p *Performer) situation() routine.Situation {
	f := p.figure
	f.Ground.Grips = [4]bool{true, true, true, true}
	s := routine.Situation{Ground: &f.Ground, Output: f.Output, Right: !f.FacesLeft, Zoom: f.FullZoom(), Floats: !p.stay.Gravity}
	s.Date, s.Diary = p.host.Senses.Date(), p.mind.Scenes.Saved()
	s.Others, s.Partner = p.mind.Pair.Describe()
	s.Spot, s.Velocity = p.state.Course()
	s.Pointer, s.PointerKnown = p.host.Pointer()
	s.Count, s.MayMultiply = p.host.Kin()
	if p.Performs() {
		s.Throw = p.runner.Situation.Throw
	}
	return s
}

// KeepGrips lets it hold on to any edge while a routine runs, which brings its own clips for that.
func (p *Performer) KeepGrips() {
	if f := p.figure; p.runner != nil && !p.Performs() {
		f.Ground.Grips = f.Art.Grips()
	}
}

// readyRunner shows the runner the situation. It reports false where no routine can run.
func (p *Performer) readyRunner(throw terrain.Vec) bool {
	r := p.runner
	if r == nil || !p.figure.Placed() || p.figure.Edge.Owner == terrain.Bar {
		return false
	}
	if situation := p.situation(); p.Performs() {
		r.See(situation)
	} else {
		situation.Throw = throw
		r.Reset(situation)
	}
	return true
}

// OfferScene puts a scene on the agenda, if this is a moment for one.
func (p *Performer) OfferScene(atRest bool) {
	if p.mind.Scenes.Due(atRest) {
		p.DrawScene()
	}
}

// DrawScene puts a scene on the agenda, if one can start here.
func (p *Performer) DrawScene() {
	if p.readyRunner(terrain.Vec{}) {
		p.mind.Scenes.Offer(p.runner.DrawScene(p.mind.Habits.Freedom()))
	}
}

func (p *Performer) noteRun(r *routine.Routine) {
	p.mind.Scenes.Diary.Note(r, p.host.Senses.Date())
	p.Unsaved = true
}

// Deadline gives when Steer is needed at the latest.
func (p *Performer) Deadline() time.Duration {
	if !p.Performs() {
		return clock.Never
	}
	return min(p.runner.Deadline(), p.graceEnds, p.landBy)
}

// WatchesPointer reports whether its routines need to know where the pointer is. One look serves a chase that is only ever asked for.
func (p *Performer) WatchesPointer(everSeen bool) bool {
	return p.Performs() && p.state.Doing.Routine.Watches() || p.runner != nil && slices.ContainsFunc(p.figure.Art.Routines.Routines, func(r *routine.Routine) bool {
		return r.Chases() && (!everSeen || r.Weight > 0 && p.mind.Habits.Freedom().Allows(r))
	})
}
