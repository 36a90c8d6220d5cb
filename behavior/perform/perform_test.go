package perform_test

import (
	"strings"
	"testing"
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/figure/figuretest"
	"mochi/behavior/graph"
	"mochi/behavior/mind"
	"mochi/behavior/perform"
	"mochi/behavior/place"
	"mochi/behavior/routine"
	"mochi/behavior/routine/routinetest"
	"mochi/behavior/terrain"
)

// solo is a performer with one routine, and no world around it.
type solo struct {
	*perform.Performer
	routine *routine.Routine
	figure  *figure.Figure
	mind    *mind.Mind
	born    []*place.Place
}

func newSolo(t *testing.T, steps ...routine.Step) *solo {
	f, crowd := figuretest.New("sit", "walk"), &place.Crowd{}
	s := &solo{figure: f, routine: &routine.Routine{Name: "Test", Steps: steps}}
	f.Art.Routines = &routine.Set{Routines: []*routine.Routine{s.routine}}
	f.Art.Routines.Link()
	senses, stay := mind.NewSenses(mind.Settings{}, f.Clock, func() time.Time { return time.Unix(1e9, 0) }), place.New(f, crowd)
	s.mind = mind.New("square", senses, f, stay, &mind.Bond{})
	s.Performer = perform.New("square", perform.Host{
		Senses: senses, Budget: routine.NewBudget(func(_ string, err error) { t.Error(err) }),
		Think:    func() *mind.Mind { return s.mind },
		Ducks:    func() bool { return false },
		Pointer:  func() (terrain.Vec, bool) { return terrain.Vec{}, false },
		Kin:      func() (int, bool) { return 1, true },
		Multiply: func(at *place.Place, _ *routine.Birth) { s.born = append(s.born, at) },
	}, f, graph.New(f), s.mind, stay)
	s.Learn(routine.Diary{})
	return s
}

func (s *solo) play(t *testing.T) {
	t.Helper()
	if err := s.Order(s.routine); err != nil || !s.Start(s.mind.Take(s.mind.Next()).Intent, terrain.Vec{}) {
		t.Fatalf("it does not start: %v", err)
	}
}

func TestWhatWaitsDecidesWhenARoutineEnds(t *testing.T) {
	for waits, want := range map[mind.Priority]time.Duration{mind.EmotePriority: 0, mind.StandingPriority: 10 * time.Second, mind.IdlePriority: time.Minute} {
		s := newSolo(t, routinetest.Sit(routine.Floor, "60"))
		s.play(t)
		began := s.figure.Clock.Now
		for s.Steer(mind.Intent{Priority: waits}); s.Performs(); s.Steer(mind.Intent{Priority: waits}) {
			s.figure.Clock.Now, s.Stale = s.Deadline(), true
		}
		if took := s.figure.Clock.Now - began; took != want {
			t.Errorf("with priority %d waiting it takes %v, want %v", waits, took, want)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for cause, step := range map[string]routine.Step{
		"pointer": routinetest.Move(routine.Floor, "pointer.x", ""), "climb": routinetest.Sit(routine.Wall, "1"), "where it is": routinetest.Move(routine.Floor, "x", ""),
	} {
		s := newSolo(t, step)
		if err := s.Order(s.routine); err == nil || !strings.Contains(err.Error(), cause) || s.mind.Next().Aim != mind.Nothing {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestOneIsBornOnceAndAheadOfItsParent(t *testing.T) {
	s := newSolo(t, routine.Step{Kind: routine.Multiply, X: routinetest.Expr("50")}, routinetest.Sit(routine.Floor, "1"))
	s.play(t)
	if len(s.born) != 1 || s.born[0].Feet.X != 600 {
		t.Errorf("born: %+v", s.born)
	}
}
