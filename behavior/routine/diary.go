package routine

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

const (
	// keptScenes is more than come in a day at calm.
	keptScenes = 6
	// fullyFresh is how long a scene takes to get its whole weight back.
	fullyFresh = 7 * 24 * time.Hour
)

// Diary is what a pack's routines remember through a restart. Its times are Unix seconds.
// Copies share the map and the slice, so those are replaced and never changed.
type Diary struct {
	Met    int64            `json:"met"`              // when the pack was first out
	Ran    map[string]int64 `json:"ran,omitempty"`    // by name, for scenes and for routines with a gap
	Scenes []int64          `json:"scenes,omitempty"` // when the last few were seen, oldest first
}

// Join gives a diary that knows all that both do.
func (d Diary) Join(other Diary) Diary {
	ran := map[string]int64{}
	maps.Copy(ran, d.Ran)
	for name, at := range other.Ran {
		ran[name] = max(ran[name], at)
	}
	scenes := slices.Compact(slices.Sorted(slices.Values(slices.Concat(d.Scenes, other.Scenes))))
	return Diary{Met: min(cmp.Or(d.Met, other.Met), cmp.Or(other.Met, d.Met)), Ran: ran, Scenes: scenes[max(len(scenes)-keptScenes, 0):]}
}

// Note records a run of a routine.
func (d *Diary) Note(r *Routine, now time.Time) {
	// What lies ahead was written while the computer's clock was wrong.
	past := Diary{Met: d.Met, Ran: d.Ran, Scenes: slices.DeleteFunc(slices.Clone(d.Scenes), func(at int64) bool { return at > now.Unix() })}
	var run Diary
	if r.Scene {
		run.Scenes = []int64{now.Unix()}
	}
	*d = past.Join(run)
	d.Ran[r.Name] = now.Unix()
}

// Apart gives the time between a diary's entry and now. An entry ahead of now counts like one behind,
// so that a clock which was once wrong does not block anything for years.
func Apart(entry int64, now time.Time) time.Duration { return now.Sub(time.Unix(entry, 0)).Abs() }

// sinceRun is decades for a routine that has never run.
func (s *Situation) sinceRun(r *Routine) time.Duration { return Apart(s.Diary.Ran[r.Name], s.Date) }

// days counts the local midnights since the pack was first out.
func (s *Situation) days() float64 {
	if s.Diary.Met == 0 {
		return 0
	}
	midnight := func(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC) }
	return max(midnight(s.Date).Sub(midnight(time.Unix(s.Diary.Met, 0).In(s.Date.Location()))).Hours()/24, 0)
}
