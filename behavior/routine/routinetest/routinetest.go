// Package routinetest makes up routines for tests.
package routinetest

import (
	"fmt"
	"math/rand/v2"

	"mochi/behavior/routine"
	"mochi/behavior/terrain"
)

// Expr compiles an expression that is known to be sound.
func Expr(source string) *routine.Expr {
	e, err := routine.Parse(source)
	if err != nil {
		panic(err)
	}
	return e
}

// Move gives a step that walks to a target. Either coordinate may be empty.
func Move(on routine.Side, x, y string) routine.Step {
	step := routine.Step{Kind: routine.Move, Clip: "walk", On: on}
	if x != "" {
		step.X = Expr(x)
	}
	if y != "" {
		step.Y = Expr(y)
	}
	return step
}

// Sit gives a step that stays in the clip sit.
func Sit(on routine.Side, seconds string) routine.Step {
	return routine.Step{Kind: routine.Stay, Clip: "sit", On: on, For: Expr(seconds)}
}

// Count is how many routines Random makes.
const Count = 6

// Name names one of them.
func Name(n int) string { return fmt.Sprint("Routine", n) }

type maker struct {
	*rand.Rand
	clips []string
}

func oneOf[T any](m maker, values ...T) T { return values[m.IntN(len(values))] }

// Random gives a set that a pack could declare, sensible or not. It is not yet linked.
func Random(seed uint64, clips []string) *routine.Set {
	m := maker{rand.New(rand.NewPCG(seed, 1)), clips}
	set := &routine.Set{Fall: oneOf(m, "", Name(0)), Thrown: oneOf(m, "", Name(0), Name(1)), Velocity: map[string][]terrain.Vec{
		oneOf(m, clips...): {{X: oneOf(m, -90.0, 0, 50, 9000), Y: oneOf(m, -40.0, 0, 0, 70)}},
	}}
	for n := range Count {
		r := &routine.Routine{Name: Name(n), Weight: oneOf(m, 0.0, 1, 5), If: m.condition(), Steps: m.steps(0), OnlyThen: m.IntN(4) == 0}
		r.Scene = n == Count-1
		r.Then = []routine.FollowUp{{Routine: Name(m.IntN(Count)), Weight: 1, If: m.condition()}}
		set.Routines = append(set.Routines, r)
	}
	if m.IntN(3) > 0 {
		set.Routines[0].Steps[0] = routine.Step{Kind: routine.Fall, Clip: clips[0], X: Expr("pointer.dx"), Y: Expr("pointer.dy")}
	}
	return set
}

func (m maker) maybe(sources ...string) *routine.Expr {
	if m.IntN(3) == 0 {
		return nil
	}
	return Expr(oneOf(m, sources...))
}

func (m maker) condition() *routine.Expr {
	if m.IntN(2) == 0 {
		return nil
	}
	return m.maybe("on.floor", "!on.floor", "random() < 0.9", "window.visible", "pointer.x > x", "on.left || on.right", "count < 3")
}

func (m maker) steps(depth int) []routine.Step {
	steps := make([]routine.Step, 1+m.IntN(4))
	for i := range steps {
		s := routine.Step{
			Kind: oneOf(m, routine.Kinds()...), Clip: oneOf(m, m.clips...), If: m.condition(), While: m.condition(),
			On:  oneOf(m, routine.Air, routine.Floor, routine.Floor, routine.Floor, routine.Wall, routine.Ceiling),
			For: m.maybe("0.001", "1", "random() * 8", "20", "-1"), Follow: m.IntN(3) == 0,
			X:     m.maybe("area.left", "area.right", "window.left", "window.right", "pointer.x", "partner.x", "random() * area.width", "-1e9", "x", "30"),
			Y:     m.maybe("area.top", "area.bottom", "window.top", "window.bottom", "pointer.y", "y", "1e9", "-30"),
			Speed: m.maybe("0", "40", "300", "1e9"), Gravity: m.maybe("-5", "900"), DragY: m.maybe("0", "1e6"),
		}
		s.Offer, s.Theirs, s.SameEdge, s.Face = oneOf(m, "", "hug"), "hug", m.IntN(2) == 0, m.IntN(2) == 0
		if s.Kind == routine.Meet {
			s.Theirs, s.Routine = oneOf(m, "", "Missing", Name(0), Name(1), Name(2)), oneOf(m, "", "", Name(3))
		}
		if s.Kind == routine.Fall {
			s.On = routine.Air
		}
		if s.Kind == routine.Sequence || s.Kind == routine.Choice {
			if depth == 2 {
				s.Kind = routine.Stay
			} else {
				s.Steps, s.Loop = m.steps(depth+1), s.Kind == routine.Sequence && m.IntN(2) == 0
			}
		}
		steps[i] = s
	}
	return steps
}
