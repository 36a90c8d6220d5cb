package importer

import (
	"maps"
	"slices"

	"mochi/assets/internal/manifest"
	"mochi/behavior/routine"
)

// writeRoutines gives a draft's finish: it writes the routines whose clips are in the pack.
func writeRoutines(d *draft, set *routine.Set) func(*manifest.Manifest, map[string][]byte) error {
	return func(m *manifest.Manifest, files map[string][]byte) error {
		lacks := func(clip string) bool { return !m.HasClip(clip) }
		unknown := func(name string) bool { return set.Find(name) == nil }
		set.Routines = slices.DeleteFunc(set.Routines, func(r *routine.Routine) (broken bool) {
			routine.Walk(r.Steps, func(step *routine.Step) { broken = broken || slices.ContainsFunc(step.Clips(), lacks) })
			return broken
		})
		if len(set.Routines) == 0 {
			return nil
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
		set.Hotspots, set.Scale = first(set.Hotspots, manifest.MaxHotspots), d.scale

		// Reading it back finds what is over a limit. The creature is worth having without.
		data := manifest.EncodeRoutines(set)
		_, faults := manifest.ParseRoutines(data, m, nil)
		if err := manifest.FirstError(faults); err != nil {
			d.warn("it has no routines: %v", err)
			return nil
		}
		files[manifest.RoutinesFile], d.routines = data, len(set.Routines)
		return nil
	}
}

// expr compiles an expression of our own, which the tests show to be sound.
func expr(source string) *routine.Expr {
	e, err := routine.Parse(source)
	if err != nil {
		panic(err)
	}
	return e
}
