package behavior

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"mochi/behavior/routine"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// An outing leaves one who has routines to them for this long.
const minRoam, maxRoam = 2 * time.Minute, 4 * time.Minute

// restAfterOuting is longer for one who roams, so that it still rests four fifths of the time.
func (c *Companion) restAfterOuting() time.Duration {
	if c.life.runner != nil {
		return 5 * maxRoam
	}
	return outingRest
}

// freedom says which routines it may choose for itself.
func (c *Companion) freedom() routine.Freedom {
	settings := c.world.settings
	switch {
	case c.choices.StayPut || settings.ReducedMotion:
		return routine.InPlace
	case settings.Ambient == Lively || c.agenda.outing.stage == sitting:
		return routine.Free
	}
	return routine.Calm
}

// mayRun reports whether it may choose that routine as things stand.
func (c *Companion) mayRun(r *routine.Routine) bool {
	return c.world.settings.Ambient != AmbientOff && c.freedom().Allows(r)
}

// drawRoutine starts the runner on a routine of its own choice.
func (c *Companion) drawRoutine() bool {
	if c.world.settings.Ambient == AmbientOff || c.tuck.down || !c.life.runner.Draw(c.world.now, c.freedom()) {
		return false
	}
	if c.world.settings.Ambient == Lively {
		c.agenda.outing = outing{} // it is at home anywhere
	}
	return true
}

// takeUpRoutines is the habit of a species that has routines.
func (c *Companion) takeUpRoutines() bool {
	if c.tuck.down && c.world.settings.Ambient == Lively {
		return c.goOut() // to where it is not in the way
	}
	return c.placeRunner() && c.drawRoutine() && c.runRoutine(intent{priority: ambientPriority})
}

// runRoutine enters the state, once the runner has started.
func (c *Companion) runRoutine(in intent) bool {
	in.routine = c.life.runner.Running() // so that its end is reported, even if that comes at once
	if !c.pass(perform, in) {
		return false
	}
	c.state.advance(c) // takes the phase of the first step, and reports it
	return true
}

// habitComesFirst reports a habit that is due, and worth a break between two routines.
func (c *Companion) habitComesFirst() bool {
	due, now := &c.habits.due, c.world.now
	first := min(due[helloHabit], due[danceHabit]) <= now || c.world.settings.Ambient == Calm && slices.Min(due[:routineHabit]) <= now
	if first {
		due[routineHabit] = now
	}
	return first
}

// roam begins an outing on which its routines take it about, if it is not in the way where it is.
func (c *Companion) roam(from site) bool {
	if c.life.runner == nil || c.tuck.shy || c.coversAt(c.spot) || c.edge.Owner == terrain.Bar {
		return false
	}
	c.agenda.outing = outing{stage: sitting, from: from, stops: maxStops, until: c.world.now + c.world.between(minRoam, maxRoam)}
	return c.takeUpRoutines()
}

// findRoutine gives the routine that Play means by a name. A clip that is spelled exactly so comes before one that is not.
func (c *Companion) findRoutine(name string) *routine.Routine {
	if r := c.species.Routines.Find(name); r != nil && (r.Name == name || !c.species.Has(name)) {
		return r
	}
	return nil
}

// askRoutine has a routine start on request. For one that begins on a wall or a ceiling, it goes there first.
func (c *Companion) askRoutine(r *routine.Routine) error {
	side := r.Needs()
	switch {
	case !c.placed() || c.edge.Owner == terrain.Bar:
		return fmt.Errorf("%s has no room for %s; it must be on a screen, and out of the bar", c.id, r.Name)
	case side == routine.Ceiling && c.edge.Side != terrain.Above:
		if err := c.goTo(GoCeiling); err != nil {
			return err
		}
	case side == routine.Wall && !c.edge.Side.IsWall():
		wall, bounds := GoRight, c.output.Bounds
		if 2*c.at.x < float64(bounds.Min.X+bounds.Max.X) {
			wall = GoLeft
		}
		if err := c.goTo(wall); err != nil {
			return err
		}
	case !c.node.moves && c.agenda.place.aim == nothing && !c.couldStart(r):
		if _, known := c.pointerSeen(); r.Chases() && !known {
			return fmt.Errorf("%s has not seen the pointer yet, and %s goes after it", c.id, r.Name)
		}
		return fmt.Errorf("%s cannot do %s where it is", c.id, r.Name)
	}
	c.agenda.act = intent{aim: playRoutine, routine: r, priority: emotePriority, keep: asPlace}
	return nil
}

func (c *Companion) couldStart(r *routine.Routine) bool {
	if c.node.ownFooting {
		c.setScene()
	} else if !c.placeRunner() {
		return false
	}
	return c.life.runner.CanStart(r, c.world.now)
}

// startRoutine starts one that was asked for, from idle.
func (c *Companion) startRoutine(in intent) bool {
	c.agenda.outing = outing{}
	return c.placeRunner() && c.life.runner.Start(in.routine, c.world.now) && c.runRoutine(in)
}

// throw lets the pack's own routine take over from the hand, if it has one and there is a way to fall.
func (c *Companion) throw(velocity vec) bool {
	set := c.species.Routines
	if set == nil || set.Thrown == "" || !c.choices.Gravity || c.tooHigh() || !c.placeRunner() ||
		c.groundBelow(c.at, ledgeSnap).at.y-c.at.y <= shortDrop && velocity.length() <= gentleSpeed {
		return false
	}
	c.life.runner.Scene.Throw = routine.Vec{X: velocity.x, Y: velocity.y}
	return c.life.runner.Start(set.Find(set.Thrown), c.world.now) && c.runRoutine(intent{aim: beThrown, priority: ambientPriority, keep: asHome})
}

// playable lists what Play takes, but for the clips and the routines that are only parts of others.
func (c *Companion) playable() []string {
	set := c.species.Routines
	return append(slices.DeleteFunc(c.species.ClipNames(), func(name string) bool {
		clip := strings.TrimSuffix(name, species.LeftSuffix)
		return (species.IsPostureRole(clip) || set.Uses(clip)) && !c.species.Clips[name].Emote
	}), set.Visible()...)
}
