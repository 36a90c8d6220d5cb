package draft

import (
	"maps"
	"slices"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/internal/manifest"
	"mochi/behavior/routine"
)

// WriteRoutines has the pack get those of the routines whose clips it has.
func (d *Draft) WriteRoutines(set *routine.Set) {
	d.Finish = func(m *manifest.Manifest, files map[string][]byte) {
		lacks := func(clip string) bool { return !m.HasClip(clip) }
		unknown := func(name string) bool { return set.Find(name) == nil }
		set.Routines = slices.DeleteFunc(set.Routines, func(r *routine.Routine) (broken bool) {
			routine.Walk(r.Steps, func(step *routine.Step) { broken = broken || slices.ContainsFunc(step.Clips(), lacks) })
			return broken
		})
		if len(set.Routines) == 0 {
			return
		}
		names := []*string{&set.Fall, &set.Thrown}
		for _, r := range set.Routines {
			r.Then = slices.DeleteFunc(r.Then, func(next routine.FollowUp) bool { return unknown(next.Routine) })
			routine.Walk(r.Steps, func(step *routine.Step) { names = append(names, &step.Routine) })
		}
		for _, name := range names {
			if unknown(*name) {
				*name = ""
			}
		}
		maps.DeleteFunc(set.Velocity, func(clip string, _ []routine.Vec) bool { return lacks(clip) })
		set.Hotspots = slices.DeleteFunc(set.Hotspots, func(h routine.Hotspot) bool { return lacks(h.Clip) || unknown(h.Routine) })
		set.Hotspots, set.Scale = lists.First(set.Hotspots, manifest.MaxHotspots), d.scale

		// Reading it back finds what is over a limit. The creature is worth having without.
		data := manifest.EncodeRoutines(set)
		_, faults := manifest.ParseRoutines(data, m, nil)
		if err := manifest.FirstError(faults); err != nil {
			d.Warn("it has no routines: %v", err)
			return
		}
		files[manifest.RoutinesFile], d.routines = data, len(set.Routines)
	}
}

// Expr compiles an expression of our own, which the tests show to be sound.
func Expr(source string) *routine.Expr {
	e, err := routine.Parse(source)
	if err != nil {
		panic(err)
	}
	return e
}

// RoutineClip begins the name of each clip that only routines show.
const RoutineClip = "do_"
