package behavior

import (
	"image"
	"slices"
	"strings"

	"mochi/behavior/routine"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// life is what a companion keeps for its routines.
type life struct {
	runner *routine.Runner // nil for a species without any
	born   bool            // a routine brought it out
}

// Birth is how a companion that a routine brings out begins.
type Birth struct {
	Routine string
	Left    bool // the way it faces
}

// beginLife readies the runner, and has a newcomer start as its parent's routine says.
func (c *Companion) beginLife(birth *Birth) {
	set, w := c.species.Routines, c.world
	if set == nil {
		return
	}
	c.life = life{runner: routine.NewRunner(set, w.random), born: birth != nil}
	c.life.runner.Born = c.giveBirth
	c.life.runner.Failed = func(err error) { w.host.Warn(c.species.ID, err) }
	if birth != nil {
		if c.facesLeft = birth.Left; set.Find(birth.Routine) != nil {
			c.agenda.act = intent{aim: playRoutine, routine: set.Find(birth.Routine), priority: emotePriority}
		}
	}
}

func (c *Companion) giveBirth(at routine.Vec, right bool, first string) {
	bounds := c.output.Bounds
	c.world.host.Multiply(c.id, Memory{
		Place: &Place{Output: c.output.Name, Feet: vec{at.X, at.Y}.point().Sub(bounds.Min), Extent: bounds.Size(), Hold: HoldNothing},
		Birth: &Birth{Routine: first, Left: !right},
	})
}

// setScene tells the runner how things stand.
func (c *Companion) setScene() {
	w, s := c.world, &c.life.runner.Scene
	half, height := c.reach(c.output)
	*s = routine.Scene{
		Screen: c.output.Bounds, Area: w.layout.WorkArea(c.output), Windows: s.Windows[:0], Throw: s.Throw,
		// The body is the canvas, so that it goes where the other states would.
		Zoom: c.zoom(), Body: routine.Vec{X: 2 * half, Y: height}, Floats: !c.choices.Gravity, Hour: w.host.Hour(),
	}
	s.Pointer, s.PointerKnown = c.pointerSeen()
	for _, window := range w.layout.Windows {
		s.Windows = append(s.Windows, routine.Window{ID: window.ID, Frame: window.Frame, Focused: window.Focused})
	}
	born := 0
	for _, other := range w.companions {
		if other.species.ID == c.species.ID && !other.leaving() {
			if s.Count++; other.life.born {
				born++
			}
		}
	}
	s.MayMultiply = born < c.choices.Multiply && len(w.companions) < MaxCompanions
}

// pointerSeen gives where the pointer was last seen, if that was on the companion's output.
func (c *Companion) pointerSeen() (routine.Vec, bool) {
	if p := &c.world.pointer; p.known && p.seen.In(c.output.Bounds) {
		return routine.Vec{X: float64(p.seen.X), Y: float64(p.seen.Y)}, true
	}
	return routine.Vec{}, false
}

func (c *Companion) pointerMoved() bool {
	at, _ := c.pointerSeen()
	return at != c.life.runner.Scene.Pointer
}

// placeRunner puts the runner where the companion is. It reports false where no routine can run.
func (c *Companion) placeRunner() bool {
	r := c.life.runner
	if r == nil || !c.placed() || c.edge.Owner == terrain.Bar {
		return false
	}
	c.setScene()
	pose := c.restingPose()
	r.Scene.Throw = routine.Vec{}
	r.Place(pose.Anchor, pose.Side, pose.Right)
	// The other states let its head reach into a bar, and its feet below a window's side.
	return r.On() != routine.Air || c.edge.Owner == terrain.Nobody
}

// restingPose says where it touches its edge, and what it shows.
func (c *Companion) restingPose() routine.Pose {
	half, height := c.reach(c.output)
	pose := routine.Pose{Side: routine.Floor, Right: !c.facesLeft, Clip: strings.TrimSuffix(c.play.clip.Name, species.LeftSuffix)}
	at := c.at
	if side := c.edge.Side; side.IsWall() {
		at.x += float64(side.Toward().X) * half
		pose.Side, pose.Right = routine.Wall, side == terrain.Right
	} else if side == terrain.Above {
		at.y -= height
		pose.Side = routine.Ceiling
	}
	pose.Anchor = routine.Vec{X: at.x, Y: at.y}
	return pose
}

func sideOf(pose routine.Pose) terrain.Side {
	switch {
	case pose.Side == routine.Ceiling:
		return terrain.Above
	case pose.Side != routine.Wall:
		return terrain.Below
	case pose.Right:
		return terrain.Right
	}
	return terrain.Left
}

// spotOf gives the runner's pose as the other states would have it.
func (c *Companion) spotOf(pose routine.Pose) spot {
	r, side := c.life.runner, sideOf(pose)
	to := spot{at: vec{pose.Anchor.X, pose.Anchor.Y}}
	if to.at.x -= float64(side.Toward().X) * r.Scene.Body.X / 2; side == terrain.Above {
		to.at.y += r.Scene.Body.Y
	}
	if r.Airborne() || r.On() != pose.Side {
		return to
	}
	perch := r.Perch()
	for i := range c.world.edges {
		edge := &c.world.edges[i]
		if edge.Owner != terrain.Bar && edge.Side == side && edge.Window.ID == perch && edge.Output == c.output &&
			(to.edge.Owner == terrain.Nobody || edge.Spans(side.Along(to.at.point()))) {
			to.edge = *edge
		}
	}
	return to
}

// hotspot gives the routine that a click at that point starts, or nil.
func (c *Companion) hotspot(at image.Point) *routine.Routine {
	if c.life.runner == nil || c.tuck.down || c.edge.Owner == terrain.Bar {
		return nil
	}
	return c.species.Routines.Hotspot(c.restingPose(), c.zoom(), routine.Vec{X: float64(at.X), Y: float64(at.Y)})
}

// watchesPointer reports whether its routines need to know where the pointer is.
func (c *Companion) watchesPointer() bool {
	if c.life.runner == nil || c.node.asleep || c.tuck.down {
		return false
	}
	// One look serves a chase that is only ever asked for.
	return c.doing.routine != nil && c.doing.routine.Watches() || slices.ContainsFunc(c.species.Routines.Routines, func(r *routine.Routine) bool {
		return r.Chases() && (!c.world.pointer.known || r.Weight > 0 && c.mayRun(r))
	})
}
