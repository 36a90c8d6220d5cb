package draft

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"mochi/assets/importer/internal/lists"
	"mochi/behavior/routine"
	"mochi/behavior/terrain"

	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// Habit says how a clip is used when the creature is left to itself.
type Habit struct {
	Travels bool
	Speed   float64 // in the source's pixels a second; 0 for a stroll that suits the creature's size
	pace    float64 // of a gait that has no speed, in strolls; 0 is 1
	Rarity  float64 // multiplies its cooldown; 0 is 1
	Shy     bool    // it plays only when asked
}

// addHabits lets the emotes play and the spare gaits travel now and then. A
// pack's own ambient moves replace the default ones, so those are spelled out.
func (d *Draft) addHabits(m *manifest.Manifest) {
	var own []species.Move
	for _, declared := range m.Clips {
		name, c := declared.Name, d.Clips[declared.Name]
		showsWork := slices.Contains([]string{species.ClipWork, species.ClipWait, species.ClipCheer, species.ClipSad}, name)
		if c == nil || c.Shy || showsWork || c.Edge != floor || name == species.ClipWalk || strings.HasSuffix(name, species.LeftSuffix) {
			continue
		}
		move := species.Move{Action: species.PlayAnimation, Clip: name}
		move.Cooldown = time.Duration(min(cmp.Or(c.Rarity, 1), 100)) * manifest.EmoteCooldown
		if c.Travels {
			move.Action = species.Walk
		}
		if c.Travels || declared.Emote {
			own = append(own, move)
		}
	}
	usual := []species.Move{
		{Action: species.PlayAnimation, Clip: species.ClipLookAround},
		{Action: species.ChangeState, Clip: species.ClipTyping},
		{Action: species.Walk, Clip: species.ClipWalk},
	}
	for _, move := range append(usual, own...) {
		if c := d.Clips[move.Clip]; c != nil && !c.Shy {
			move.Trigger = species.AmbientAct
			m.AddMove(move)
		}
	}
}

// WriteRoutines has the pack get those of the routines whose clips it has.
func (d *Draft) WriteRoutines(set *routine.Set) {
	d.Finish = func(m *manifest.Manifest) {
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
		maps.DeleteFunc(set.Velocity, func(clip string, _ []terrain.Vec) bool { return lacks(clip) })
		set.Hotspots = slices.DeleteFunc(set.Hotspots, func(h routine.Hotspot) bool { return lacks(h.Clip) || unknown(h.Routine) })
		set.Hotspots, set.Scale = lists.First(set.Hotspots, manifest.MaxHotspots), cmp.Or(set.Scale, 1)*d.scale

		// Reading it back finds what is over a limit. The creature is worth having without.
		data := manifest.EncodeRoutines(set)
		m.Format = manifest.Format
		_, faults := manifest.ParseRoutines(data, m, nil)
		if err := manifest.FirstError(faults); err != nil {
			d.Warn("it has no routines: %v", err)
			return
		}
		d.Files[manifest.RoutinesFile], d.Routines = data, len(set.Routines)
	}
}

// RoutineClip begins the name of each clip that only routines show.
const RoutineClip = "do_"
