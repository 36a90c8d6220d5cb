package behavior_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"time"

	. "mochi/behavior"
	"mochi/behavior/figure"
	"mochi/behavior/graph"
	. "mochi/behavior/species"
)

// A path is sampled on fixed beats, so that a trace does not depend on when the world wakes.
const (
	airBeat  = 250 * ms
	edgeBeat = 10 * time.Second
)

// recorder writes down what happens on a desk, one line for each change.
type recorder struct {
	desk  *desk
	began time.Duration
	lines []string
	seen  map[string]*sighting
	figures
}

// sighting is what the recorder last saw of a companion.
type sighting struct {
	look        string
	status      Status
	at, written image.Point
}

// figures sum up a trace. They stay comparable when another random number has changed every line.
type figures struct {
	out, resting, tucked time.Duration
	distance             float64
	wakeUps, blinks      int
	clips, routines      map[string]bool
}

func newFigures() figures { return figures{clips: map[string]bool{}, routines: map[string]bool{}} }

func (f *figures) add(other figures) {
	f.out, f.resting, f.tucked = f.out+other.out, f.resting+other.resting, f.tucked+other.tucked
	f.distance += other.distance
	f.wakeUps, f.blinks = f.wakeUps+other.wakeUps, f.blinks+other.blinks
	for clip := range other.clips {
		f.clips[clip] = true
	}
	for name := range other.routines {
		f.routines[name] = true
	}
}

func (f figures) String() string {
	return fmt.Sprintf("%.0f s, %d%% at rest, %d%% tucked, %d clips, %d routines, %.0f px, %d blinks, %d wake-ups",
		f.out.Seconds(), 100*f.resting/f.out, 100*f.tucked/f.out, len(f.clips), len(f.routines), f.distance, f.blinks, f.wakeUps)
}

func (d *desk) record() *recorder {
	d.recorder = &recorder{desk: d}
	d.recorder.restart()
	return d.recorder
}

// restart forgets all that came before.
func (r *recorder) restart() {
	*r = recorder{desk: r.desk, began: r.desk.now, seen: map[string]*sighting{}, figures: newFigures()}
}

func (r *recorder) write(format string, args ...any) {
	r.lines = append(r.lines, fmt.Sprintf("%.3f ", (r.desk.now-r.began).Seconds())+fmt.Sprintf(format, args...))
}

// pass is the desk's own, with a look at every deadline and every beat.
func (r *recorder) pass(span time.Duration) {
	d := r.desk
	r.look()
	for end := d.now + span; d.now < end; {
		next := d.next(min(end, d.now.Truncate(airBeat)+airBeat))
		if due, wakes := d.Deadline(); wakes && due == next {
			r.wakeUps++
		}
		for _, last := range r.seen {
			r.count(last.status, next-d.now)
		}
		d.now = next
		d.Advance(d.now)
		r.look()
	}
}

func (r *recorder) count(s Status, span time.Duration) {
	r.out += span
	if !slices.Contains([]graph.State{graph.Walking, graph.Jumping, graph.Falling, graph.Pickup, graph.Held}, s.State) {
		r.resting += span
	}
	if s.Tucked {
		r.tucked += span
	}
}

func (r *recorder) look() {
	d := r.desk
	for _, view := range d.Views(nil) {
		if c := d.Companion(view.ID); c != nil {
			r.see(c.Status(), view)
		} else {
			r.seeLeaving(view)
		}
	}
	for id := range r.seen {
		if !d.Has(id) {
			r.write("%sgone", r.name(id))
			delete(r.seen, id)
		}
	}
	for range d.visits {
		r.write("asks to go to the work")
	}
	for _, err := range d.warnings {
		r.write("warns: %v", err)
	}
	d.changes, d.visits, d.warnings = nil, 0, nil
}

// seeLeaving is see for one who has been dismissed, and so has no status any more.
func (r *recorder) seeLeaving(view figure.View) {
	r.see(Status{ID: view.ID, State: "leaving", Clip: view.Clip, Pose: view.Clip, X: view.Feet.X, Y: view.Feet.Y, On: "-"}, view)
}

func (r *recorder) see(s Status, view figure.View) {
	at, last := image.Pt(s.X, s.Y), r.seen[s.ID]
	if last == nil {
		last = &sighting{at: at}
		r.seen[s.ID] = last
	}
	blinks := strings.HasSuffix(s.Pose, ClipBlink)
	if blinks && s.Pose != last.status.Pose {
		r.blinks++
	}
	r.distance += math.Hypot(float64(at.X-last.at.X), float64(at.Y-last.at.Y))
	r.clips[s.Pose] = true
	if s.Routine != "" {
		r.routines[s.Routine] = true
	}
	last.at, last.status = at, s

	beat := edgeBeat
	if s.State == graph.Jumping || s.State == graph.Falling {
		beat = airBeat
	}
	doing, holding := describe(s, view)
	if !blinks && doing+holding != last.look || at != last.written && r.desk.now%beat == 0 {
		r.write("%s%s %d,%d %s", r.name(s.ID), doing, s.X, s.Y, holding)
		last.look, last.written = doing+holding, at
	}
}

// name is left out for the one whom the file is about.
func (r *recorder) name(id string) string {
	if id != friendID {
		return ""
	}
	return id + ": "
}

func describe(s Status, view figure.View) (doing, holding string) {
	doing, holding = string(s.State)+" "+s.Clip, s.On
	if s.Pose != s.Clip {
		doing += "/" + s.Pose
	}
	if view.Mirror {
		doing += "<"
	}
	if s.Tucked {
		holding += " tucked"
	}
	if s.Paused {
		holding += " paused"
	}
	if s.Routine != "" {
		holding += " " + s.Routine
	}
	return doing, holding
}
