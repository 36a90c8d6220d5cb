// Package routine is the life that a pack declares for itself: weighted routines,
// built from steps, with expressions over the situation. A situation goes in, and the next
// act comes out; it moves nothing. docs/routines.md describes the format.
package routine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mochi/behavior/terrain"
)

// The limits of routines, as docs/routines.md states them.
const (
	MaxRoutines = 512
	MaxSteps    = 512 // in one routine
	MaxDepth    = 12
	// maxInstantSteps is how many steps may begin with no time passing.
	maxInstantSteps = 1024
	// longestRun ends a routine that would go on for ever.
	longestRun = 10 * time.Minute
)

// Set is all the routines of a species. After Link it never changes.
type Set struct {
	Routines []*Routine
	// Fall names the routine for lost ground, and Thrown that for being let go. Either may be empty.
	Fall, Thrown string
	// Scale is the art pixels for each unit of length in the routines. 0 counts as 1.
	Scale float64
	// Velocity gives, by clip, the units a second forward and down: for each frame, or one for all.
	Velocity map[string][]terrain.Vec
	Hotspots []Hotspot

	clips                     map[string]bool
	scenes, everyday, invites bool
}

// Routine is one thing that a creature does.
type Routine struct {
	Name   string
	Weight float64 // 0 for one that runs only as a follow-up or on request
	If     *Expr
	Hidden bool // left out of the menu
	AtCalm bool // it may travel at calm without an outing
	// Scene says that it is drawn apart from the others, a few times a day.
	Scene bool
	// ForTwo says that it is a part of an act for two, which is drawn apart from the others.
	ForTwo bool
	Gap    time.Duration // the least time between two runs of its own accord
	Steps  []Step
	// Then is drawn from next: beside the other routines, or with OnlyThen instead of them.
	Then     []FollowUp
	OnlyThen bool

	travels, multiplies, chases, watches, needsEdge bool
	offers, seeks                                   string
}

// FollowUp is a routine that may come next.
type FollowUp struct {
	Routine string
	Weight  float64
	If      *Expr

	routine *Routine
}

// Step is one part of a routine. An expression that is left out is nil.
type Step struct {
	Kind    Kind
	Clip    string
	Instead []Variant // the first whose condition holds replaces Clip
	Turning string    // plays first, if a move has to turn round
	// On is what it must be on, and for a jump what it must arrive on.
	On Side

	If, While, For *Expr
	// X and Y are a target, a fall's first velocity, or a distance.
	X, Y   *Expr
	Follow bool // the target is worked out anew as it goes

	Speed, Gravity, DragX, DragY *Expr
	Right                        *Expr  // the way to turn
	Routine                      string // what a newcomer does first, or what it does itself after a meeting

	Offer    string // the act for two that it offers while the step lasts
	Theirs   string // the offer that it seeks, or the partner's routine after a meeting
	SameEdge bool   // it seeks only along its own edge
	Face     bool   // the partner turns to it as they meet

	Steps []Step
	Loop  bool
}

// Variant is a clip for one circumstance.
type Variant struct {
	Clip string
	If   *Expr
}

// Kind is what a step does.
type Kind string

// The kinds of step.
const (
	Stay     Kind = "stay"
	Play     Kind = "play"
	Move     Kind = "move"
	Jump     Kind = "jump"
	Fall     Kind = "fall"
	Turn     Kind = "turn"
	Offset   Kind = "offset"
	Multiply Kind = "multiply"
	Seek     Kind = "seek"
	Meet     Kind = "meet"
	Sequence Kind = "sequence"
	Choice   Kind = "choice"
)

// Kinds lists every Kind.
func Kinds() []Kind {
	return []Kind{Stay, Play, Move, Jump, Fall, Turn, Offset, Multiply, Seek, Meet, Sequence, Choice}
}

// Side is the kind of edge that a creature touches.
type Side string

// The sides. A window's top is a floor, and its bottom a ceiling.
const (
	Air     Side = ""
	Floor   Side = "floor"
	Wall    Side = "wall"
	Ceiling Side = "ceiling"
)

// Hotspot is a part of a clip's picture where a click starts a routine.
type Hotspot struct {
	Clip string
	// Min and Max are forward of and below the anchor, in units.
	Min, Max terrain.Vec
	Round    bool
	Routine  string
}

// Link makes the set ready to run.
func (s *Set) Link() {
	s.clips = map[string]bool{}
	for _, r := range s.Routines {
		s.scenes, s.everyday = s.scenes || r.Scene, s.everyday || r.everyday()
		Walk(r.Steps, func(step *Step) {
			for _, name := range step.Clips() {
				s.clips[name] = true
				r.travels = r.travels || s.drifts(name)
			}
			r.travels = r.travels || slices.Contains([]Kind{Move, Jump, Fall, Offset}, step.Kind)
			r.multiplies = r.multiplies || step.Kind == Multiply
			r.chases = r.chases || (step.Kind == Move || step.Kind == Jump) && step.aimsAt(pointerX, pointerY)
			r.watches = r.watches || step.usesPointer()
			r.needsEdge = r.needsEdge || step.On != Air
			r.offers = cmp.Or(r.offers, step.Offer)
			if step.Kind == Seek {
				r.seeks = cmp.Or(r.seeks, step.Theirs)
			}
		})
		s.invites = s.invites || r.Invites()
	}
	for _, r := range s.Routines {
		for i := range r.Then {
			r.Then[i].routine = s.Find(r.Then[i].Routine)
		}
	}
}

func (s *Set) drifts(clip string) bool {
	return slices.ContainsFunc(s.Velocity[clip], func(v terrain.Vec) bool { return v != terrain.Vec{} })
}

func (s *Set) rises(clip string) bool {
	return slices.ContainsFunc(s.Velocity[clip], func(v terrain.Vec) bool { return v.Y < 0 })
}

// unit gives the logical pixels for each unit of length, at a zoom.
func (s *Set) unit(zoom float64) float64 { return zoom * cmp.Or(s.Scale, 1) }

// Hotspot gives the routine that a click starts, or nil. The click is that far forward of and below the anchor.
func (s *Set) Hotspot(clip string, zoom float64, click terrain.Vec) *Routine {
	for _, h := range s.Hotspots {
		size, off := h.Max.Sub(h.Min), click.Times(1/s.unit(zoom)).Sub(h.Min.Add(h.Max).Times(0.5))
		off = terrain.Vec{X: 2 * off.X / size.X, Y: 2 * off.Y / size.Y}
		if h.Clip == clip && within(off.X, -1, 1) && within(off.Y, -1, 1) && (!h.Round || off.Length() <= 1) {
			return s.Find(h.Routine)
		}
	}
	return nil
}

// Uses reports whether some routine shows that clip.
func (s *Set) Uses(clip string) bool { return s != nil && s.clips[clip] }

// HasScenes reports whether some routine is a scene. The set may be nil.
func (s *Set) HasScenes() bool { return s != nil && s.scenes }

// Everyday reports whether some routine is not a scene. Only those change how a creature spends its day. The set may be nil.
func (s *Set) Everyday() bool { return s != nil && s.everyday }

// Find gives the routine of that name in any letter case, or nil.
func (s *Set) Find(name string) *Routine {
	if s == nil {
		return nil
	}
	for _, r := range s.Routines {
		if strings.EqualFold(r.Name, name) {
			return r
		}
	}
	return nil
}

// Visible lists the names of the routines for the menu. The set may be nil.
func (s *Set) Visible() []string {
	if s == nil {
		return nil
	}
	var names []string
	for _, r := range s.Routines {
		if !r.Hidden && r.everyday() {
			names = append(names, r.Name)
		}
	}
	return names
}

func (r *Routine) everyday() bool { return !r.Scene && !r.ForTwo }

// Chases reports whether the routine goes after the pointer.
func (r *Routine) Chases() bool { return r.chases }

// Watches reports whether any of its steps reads where the pointer is.
func (r *Routine) Watches() bool { return r.watches }

// Needs gives the edge that its first step must be on, if any.
func (r *Routine) Needs() Side {
	for steps := r.Steps; len(steps) > 0; steps = steps[0].Steps {
		if first := steps[0]; first.On != Air && first.Kind != Jump {
			return first.On
		}
	}
	return Air
}

// aimsAt reports whether its target reads one of the variables from first to last.
func (s *Step) aimsAt(first, last variable) bool {
	return s.X.reads(first, last) || s.Y.reads(first, last)
}

func (s *Step) usesPointer() bool {
	return slices.ContainsFunc([]*Expr{s.If, s.While, s.X, s.Y, s.Right}, (*Expr).usesPointer) ||
		slices.ContainsFunc(s.Instead, func(v Variant) bool { return v.If.usesPointer() })
}

// Clips lists the clips that the step itself names.
func (s *Step) Clips() []string {
	names := []string{s.Clip, s.Turning}
	for _, v := range s.Instead {
		names = append(names, v.Clip)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Walk visits the steps and all those within them.
func Walk(steps []Step, visit func(*Step)) {
	for i := range steps {
		visit(&steps[i])
		Walk(steps[i].Steps, visit)
	}
}
