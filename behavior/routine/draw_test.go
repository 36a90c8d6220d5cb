package routine_test

import (
	"testing"
	"time"

	. "mochi/behavior/routine"
)

func TestCirclesAndEndlessStaysMakeNoStatue(t *testing.T) {
	s := newStage(t, &Set{Routines: []*Routine{
		{Name: "free", Weight: 1, Steps: []Step{sit(Floor, "1")}},
		{Name: "stuck", Steps: []Step{{Kind: Stay, Clip: "sit"}}, Then: []FollowUp{{Routine: "stuck", Weight: 1}}, OnlyThen: true},
	}})
	if s.Start(s.set.Find("stuck"), 0); s.finish().now != 10*time.Minute {
		t.Errorf("asked to stay, it did for %v", s.now)
	}
	s.Start(s.set.Find("stuck"), s.now)
	began := s.now
	for s.Draw(s.now, Free) && s.Running().Name == "stuck" && s.now < time.Hour {
		s.finish()
	}
	if s.now-began != 2*time.Minute {
		t.Errorf("it went round for %v", s.now-began)
	}
}

func TestItChasesOnlyAPointerThatIsKnown(t *testing.T) {
	s := newStage(t, &Set{Routines: []*Routine{{Name: "chase", Weight: 1, Steps: []Step{move(Floor, "pointer.x", ""), sit(Floor, "1")}}}})
	if s.Draw(0, Free) {
		t.Error("it chases nothing")
	}
	if s.Scene.PointerKnown, s.Scene.Pointer = true, (Vec{1800, 700}); !s.Draw(0, Free) {
		t.Error("it does not chase")
	}
}

func TestWithNothingToDoOnAWindowItComesDown(t *testing.T) {
	s := staged(t, nil, sit(Floor, "1"))
	if s.Place(Vec{1500, 300}, Floor, true); s.Draw(0, InPlace) || !s.Draw(0, Free) {
		t.Fatal("it is to come down only if it may travel")
	}
	s.finish().want(Vec{1500, 800}, Floor)
}
