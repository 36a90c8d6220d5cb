package manifest

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"mochi/assets/plain"
	"mochi/behavior/routine"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// RoutinesFile is the name of a pack's routines, beside its manifest.
const RoutinesFile = "routines.toml"

// The limits of that file, as docs/routines.md states them.
const (
	MaxRoutinesBytes = 512 << 10
	MaxHotspots      = 256
	MaxWeight        = 1_000_000_000
	MaxVariants      = 32
	// maxRoutinesMarks is like maxMarks, but a dot is mostly part of an expression here.
	maxRoutinesMarks = 20_000
	maxReach         = 100_000
	maxGapHours      = 366 * 24
	maxScale         = 64
)

// routinesReader reads routines.toml.
type routinesReader struct {
	pack  *Manifest
	set   *routine.Set
	steps int // in the routine being read
	// parsed lets the many expressions that are alike share their memory.
	parsed map[string]*routine.Expr
	// named holds each name of a routine that is given, to be checked once all are known.
	named []reference
}

type reference struct {
	in        *table
	key, name string
}

// ParseRoutines reads a pack's routines, and lists every fault. clips has the
// pack's sound clips. The set is nil if the file cannot be read at all.
func ParseRoutines(data []byte, pack *Manifest, clips map[string]*species.Clip) (*routine.Set, []Fault) {
	if len(data) > MaxRoutinesBytes {
		return nil, []Fault{{File: RoutinesFile, Cause: fmt.Sprintf("larger than the limit of %d KiB", MaxRoutinesBytes>>10)}}
	}
	if bytes.Count(data, []byte("="))+bytes.Count(data, []byte("[")) > maxRoutinesMarks {
		return nil, []Fault{{File: RoutinesFile, Cause: fmt.Sprintf("more than the limit of %d keys and tables", maxRoutinesMarks)}}
	}
	values, unreadable := decode(RoutinesFile, plain.UTF8(data))
	if unreadable != nil {
		return nil, unreadable
	}

	var faults []Fault
	top := newTable("", values, &faults)
	r := &routinesReader{pack: pack, set: &routine.Set{}, parsed: map[string]*routine.Expr{}}
	r.set.Fall, r.set.Thrown = r.routineName(top, "fall"), r.routineName(top, "thrown")
	if r.set.Scale = top.number("scale", maxScale); r.set.Scale != 0 && r.set.Scale < 1.0/maxScale {
		top.fail("scale must be at least 1/%d", maxScale)
	}
	r.velocities(newTable("velocity", take[map[string]any](top, "velocity", "a [velocity] table"), &faults), clips)
	for _, t := range top.tables("routines", "routine number", routine.MaxRoutines) {
		r.set.Routines = append(r.set.Routines, r.routine(t))
	}
	for _, t := range top.tables("hotspots", "hotspot", MaxHotspots) {
		r.hotspot(t)
	}
	for _, ref := range r.named {
		if r.set.Find(ref.name) == nil {
			ref.in.fail("%s: there is no routine %q", ref.key, ref.name)
		}
	}
	top.finish()
	for i := range faults {
		faults[i].File = RoutinesFile
	}
	return r.set, faults
}

// tables reads a list of tables, and calls each by what it is and its number.
func (t *table) tables(key, what string, limit int) []*table {
	items := take[[]any](t, key, "a list of tables")
	if len(items) > limit {
		t.fail("%s has %d entries, more than the limit of %d", key, len(items), limit)
		return nil
	}
	var tables []*table
	for i, item := range items {
		values, ok := item.(map[string]any)
		if !ok {
			t.fail("%s must be a list of tables, each in { }", key)
			return nil
		}
		subject := strings.TrimPrefix(fmt.Sprintf("%s, %s %d", t.subject, what, i+1), ", ")
		tables = append(tables, newTable(subject, values, t.faults))
	}
	return tables
}

// RoutineName gives a name as routines.toml keeps it.
func RoutineName(name string) string { return plain.Line(name, MaxName) }

func (r *routinesReader) routineName(t *table, key string) string {
	name := RoutineName(t.text(key))
	if name != "" {
		r.named = append(r.named, reference{t, key, name})
	}
	return name
}

func (r *routinesReader) requiredRoutine(t *table) string {
	name := r.routineName(t, "routine")
	if name == "" {
		t.fail("routine is missing")
	}
	return name
}

func (r *routinesReader) clipName(t *table, key string, required bool) string {
	name := fold(t.text(key))
	if name == "" && required {
		t.fail("%s must name a clip", key)
	} else if name != "" && !r.pack.HasClip(name) {
		t.fail("%s: the pack has no clip %q", key, name)
	}
	return name
}

func (r *routinesReader) routine(t *table) *routine.Routine {
	name := RoutineName(t.text("name"))
	if name == "" {
		t.fail("name is missing")
	} else if t.subject = "routine " + name; r.set.Find(name) != nil {
		t.fail("another routine has this name")
	}
	r.steps = 0
	result := &routine.Routine{
		Name: name, Weight: weight(t), If: r.expr(t, "if"), Hidden: t.flag("hidden"), AtCalm: t.flag("at_calm"),
		Steps: r.stepList(t, "steps", 0), OnlyThen: t.flag("only_then"),
	}
	if t.since(3, r.pack.Format, "scene") {
		result.Scene = t.flag("scene")
	}
	if t.since(3, r.pack.Format, "for_two") {
		result.ForTwo = t.flag("for_two")
	}
	if t.since(3, r.pack.Format, "gap_hours") {
		result.Gap = time.Duration(t.number("gap_hours", maxGapHours) * float64(time.Hour))
	}
	if r.steps > routine.MaxSteps {
		t.fail("%d steps are more than the limit of %d", r.steps, routine.MaxSteps)
	}
	for _, next := range t.tables("then", "follow-up", routine.MaxRoutines) {
		result.Then = append(result.Then, routine.FollowUp{Routine: r.requiredRoutine(next), Weight: weight(next), If: r.expr(next, "if")})
		next.finish()
	}
	t.finish()
	return result
}

func weight(t *table) float64 {
	if !t.has("weight") {
		return 1
	}
	return t.number("weight", MaxWeight)
}

// expr reads a number, true or false, or an expression in quotes.
func (r *routinesReader) expr(t *table, key string) *routine.Expr {
	if !t.has(key) {
		return nil
	}
	return r.parse(t, key, fmt.Sprint(take[any](t, key, "")))
}

func (r *routinesReader) parse(t *table, key, source string) *routine.Expr {
	if r.parsed[source] == nil {
		e, err := routine.Parse(source)
		if err != nil {
			t.fail("%s: %v", key, err)
		}
		r.parsed[source] = e
	}
	return r.parsed[source]
}

func (r *routinesReader) stepList(t *table, key string, depth int) []routine.Step {
	if depth >= routine.MaxDepth {
		t.fail("steps are nested deeper than the limit of %d", routine.MaxDepth)
		delete(t.unread, key)
		return nil
	}
	before := len(*t.faults)
	tables := t.tables(key, "step", routine.MaxSteps)
	if len(tables) == 0 && len(*t.faults) == before {
		t.fail("%s must list at least one step", key)
	}
	steps := make([]routine.Step, len(tables))
	for i, step := range tables {
		steps[i] = r.step(step, depth)
	}
	r.steps += len(steps)
	return steps
}

// step reads a table whose kind is one of its keys, such as { move = "walk", x = 100 }.
func (r *routinesReader) step(t *table, depth int) routine.Step {
	kinds := slices.DeleteFunc(routine.Kinds(), func(k routine.Kind) bool { return !t.has(string(k)) })
	if len(kinds) != 1 {
		t.fail("a step needs exactly one of the keys %s", join(routine.Kinds()))
		return routine.Step{}
	}
	key := string(kinds[0])
	s := routine.Step{Kind: kinds[0], If: r.expr(t, "if"), While: r.expr(t, "while"), For: r.expr(t, "for")}
	if t.since(3, r.pack.Format, "offer") {
		s.Offer = RoutineName(t.text("offer"))
	}
	switch s.Kind {
	case routine.Seek, routine.Meet:
		r.forTwo(t, &s)
	case routine.Sequence, routine.Choice:
		s.Steps, s.Loop = r.stepList(t, key, depth+1), s.Kind == routine.Sequence && t.flag("loop")
	case routine.Offset:
		pair := take[[]any](t, key, "[x, y]")
		if len(pair) != 2 {
			t.fail("offset must be [x, y]")
			break
		}
		s.X, s.Y = r.parse(t, key, fmt.Sprint(pair[0])), r.parse(t, key, fmt.Sprint(pair[1]))
	case routine.Multiply:
		s.Routine, s.X, s.Y = r.routineName(t, key), r.expr(t, "x"), r.expr(t, "y")
	case routine.Turn:
		switch way := fmt.Sprint(take[any](t, key, "")); fold(way) {
		case "around":
		case "left", "right":
			s.Right = r.parse(t, key, fmt.Sprint(fold(way) == "right"))
		default:
			s.Right = r.parse(t, key, way)
		}
		s.Clip = r.clipName(t, "clip", false)
	default:
		s.Clip = r.clipName(t, key, true)
		r.motion(t, &s)
	}
	if s.Clip != "" {
		if s.Kind != routine.Fall {
			s.On = choice(t, "on", []routine.Side{routine.Floor, routine.Wall, routine.Ceiling})
		}
		for _, v := range t.tables("instead", "clip", MaxVariants) {
			s.Instead = append(s.Instead, routine.Variant{Clip: r.clipName(v, "clip", true), If: r.expr(v, "if")})
			v.finish()
		}
	}
	t.finish()
	return s
}

// forTwo reads a seek or a meet. The name that it gives is looked up in the partner's pack, so it cannot be checked here.
func (r *routinesReader) forTwo(t *table, s *routine.Step) {
	s.Theirs = RoutineName(t.text(string(s.Kind)))
	if s.Kind == routine.Meet {
		s.Routine, s.Face = r.routineName(t, "routine"), t.flag("face")
	} else if s.SameEdge = t.flag("same_edge"); s.Theirs == "" {
		t.fail("seek must name an offer")
	}
	if r.pack.Format < 3 {
		t.fail("%s needs format = 3", s.Kind)
	}
}

func (r *routinesReader) motion(t *table, s *routine.Step) {
	switch s.Kind {
	case routine.Move, routine.Jump:
		if !t.has("x") && !t.has("y") {
			t.fail("%s needs a target: x, y or both", s.Kind)
		}
		s.X, s.Y, s.Follow, s.Speed = r.expr(t, "x"), r.expr(t, "y"), t.flag("follow"), r.expr(t, "speed")
		if s.Kind == routine.Move {
			s.Turning = r.clipName(t, "turning", false)
		}
	case routine.Fall:
		s.X, s.Y, s.Gravity = r.expr(t, "vx"), r.expr(t, "vy"), r.expr(t, "gravity")
		s.DragX, s.DragY = r.expr(t, "drag_x"), r.expr(t, "drag_y")
	default:
	}
}

func (r *routinesReader) velocities(t *table, clips map[string]*species.Clip) {
	r.set.Velocity = map[string][]terrain.Vec{}
	for _, name := range slices.Sorted(maps.Keys(t.unread)) {
		pairs := t.pairs(name, maxReach)
		if !r.pack.HasClip(name) {
			t.fail("the pack has no clip %q", name)
		} else if clip := clips[name]; clip != nil && len(pairs) > 1 && len(pairs) != len(clip.Frames) {
			t.fail("%s has %d pairs for %d frames; give one for each, or one for all", name, len(pairs), len(clip.Frames))
		}
		for _, p := range pairs {
			r.set.Velocity[name] = append(r.set.Velocity[name], terrain.Vec{X: float64(p.X), Y: float64(p.Y)})
		}
	}
}

func (r *routinesReader) hotspot(t *table) {
	h := routine.Hotspot{Clip: r.clipName(t, "clip", true), Round: t.flag("round"), Routine: r.requiredRoutine(t)}
	box := t.wholes("box", -maxReach, maxReach)
	if len(box) != 4 || box[2] < 1 || box[3] < 1 {
		t.fail("box must be [x, y, width, height]")
		return
	}
	h.Min, h.Max = terrain.Vec{X: float64(box[0]), Y: float64(box[1])}, terrain.Vec{X: float64(box[0] + box[2]), Y: float64(box[1] + box[3])}
	r.set.Hotspots = append(r.set.Hotspots, h)
	t.finish()
}
