package manifest

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"mochi/behavior/routine"
)

// EncodeRoutines writes routines.toml as an artist would, leaving the defaults out.
func EncodeRoutines(s *routine.Set) []byte {
	var w writer
	w.text("fall", s.Fall)
	w.text("thrown", s.Thrown)
	if s.Scale != 1 {
		setUnlessZero(&w, "scale", s.Scale)
	}
	if len(s.Velocity) > 0 {
		w.WriteString("\n[velocity]\n")
	}
	for _, clip := range slices.Sorted(maps.Keys(s.Velocity)) {
		var pairs []image.Point
		for _, v := range s.Velocity[clip] {
			whole := func(n float64) int { return int(math.Round(min(max(n, -maxReach), maxReach))) }
			pairs = append(pairs, image.Pt(whole(v.X), whole(v.Y)))
		}
		w.pairs(clip, pairs)
	}
	for _, r := range s.Routines {
		w.routine(r)
	}
	for _, h := range s.Hotspots {
		w.WriteString("\n[[hotspots]]\n")
		w.text("clip", h.Clip)
		w.list("box", []int{int(h.Min.X), int(h.Min.Y), int(h.Max.X - h.Min.X), int(h.Max.Y - h.Min.Y)})
		setUnlessZero(&w, "round", h.Round)
		w.text("routine", h.Routine)
	}
	return w.Bytes()
}

func (w *writer) routine(r *routine.Routine) {
	w.WriteString("\n[[routines]]\n")
	w.text("name", r.Name)
	set(w, "weight", r.Weight)
	if r.If != nil {
		set(w, "if", exprValue(r.If))
	}
	setUnlessZero(w, "hidden", r.Hidden)
	setUnlessZero(w, "at_calm", r.AtCalm)
	setUnlessZero(w, "scene", r.Scene)
	setUnlessZero(w, "for_two", r.ForTwo)
	setUnlessZero(w, "gap_hours", r.Gap.Hours())
	set(w, "steps", stepsValue(r.Steps, ""))
	var next []string
	for _, f := range r.Then {
		var t inline
		t.text("routine", f.Routine)
		t.add("weight", fmt.Sprint(f.Weight))
		t.expr("if", f.If)
		next = append(next, t.String())
	}
	if next != nil {
		set(w, "then", listValue(next, ""))
		setUnlessZero(w, "only_then", r.OnlyThen)
	}
}

// inline is a table on one line.
type inline []string

func (t *inline) add(key, value string) { *t = append(*t, key+" = "+value) }

func (t *inline) text(key, value string) {
	if value != "" {
		t.add(key, strconv.Quote(value))
	}
}

func (t *inline) expr(key string, e *routine.Expr) {
	if e != nil {
		t.add(key, exprValue(e))
	}
}

func (t *inline) flag(key string, on bool) {
	if on {
		t.add(key, "true")
	}
}

func (t *inline) String() string { return "{ " + strings.Join(*t, ", ") + " }" }

func exprValue(e *routine.Expr) string {
	if e == nil {
		return "0"
	}
	if n, err := strconv.ParseFloat(e.String(), 64); err == nil {
		return fmt.Sprint(n)
	}
	return strconv.Quote(strings.Join(strings.Fields(e.String()), " "))
}

func listValue(items []string, indent string) string {
	return "[\n" + indent + "  " + strings.Join(items, ",\n"+indent+"  ") + ",\n" + indent + "]"
}

func stepsValue(steps []routine.Step, indent string) string {
	var items []string
	for _, s := range steps {
		items = append(items, stepValue(s, indent+"  "))
	}
	return listValue(items, indent)
}

func stepValue(s routine.Step, indent string) string {
	var t inline
	kind, x, y := string(s.Kind), "x", "y"
	switch s.Kind {
	case routine.Sequence, routine.Choice:
	case routine.Offset:
		t.add(kind, "["+exprValue(s.X)+", "+exprValue(s.Y)+"]")
		s.X, s.Y = nil, nil
	case routine.Multiply:
		t.add(kind, strconv.Quote(s.Routine))
	case routine.Seek, routine.Meet:
		t.add(kind, strconv.Quote(s.Theirs))
		t.text("routine", s.Routine)
		t.flag("same_edge", s.SameEdge)
		t.flag("face", s.Face)
	case routine.Turn:
		if s.Right == nil {
			t.text(kind, "around")
		}
		t.expr(kind, s.Right)
		t.text("clip", s.Clip)
	case routine.Fall:
		x, y = "vx", "vy"
		fallthrough
	default:
		t.text(kind, s.Clip)
	}
	t.text("on", string(s.On))
	t.expr(x, s.X)
	t.expr(y, s.Y)
	t.flag("follow", s.Follow)
	t.expr("speed", s.Speed)
	t.expr("gravity", s.Gravity)
	t.expr("drag_x", s.DragX)
	t.expr("drag_y", s.DragY)
	t.text("turning", s.Turning)
	t.text("offer", s.Offer)
	t.expr("for", s.For)
	t.expr("if", s.If)
	t.expr("while", s.While)
	t.flag("loop", s.Loop)
	var variants []string
	for _, v := range s.Instead {
		var variant inline
		variant.text("clip", v.Clip)
		variant.expr("if", v.If)
		variants = append(variants, variant.String())
	}
	if variants != nil {
		t.add("instead", listValue(variants, indent))
	}
	if s.Steps != nil {
		t.add(kind, stepsValue(s.Steps, indent))
	}
	return t.String()
}
