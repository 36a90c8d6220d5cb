package state

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"mochi/behavior"
	"mochi/behavior/routine"
)

func TestAnOlderFileGainsADiaryThatAllOfAKindShare(t *testing.T) {
	for format := 1; format <= 2; format++ {
		doc, err := decode(fixture(t, format))
		must(t, err)
		s := doc.state()
		before := s.Recall("ember")
		diff := cmp.Diff(routine.Diary{}, before.Diary)

		want := before
		want.Diary = routine.Diary{Met: 100, Ran: map[string]int64{"moth": 200}, Scenes: []int64{200}}
		s.Remember("ember:2", behavior.Memory{Diary: want.Diary})
		s.Remember("ember:3", behavior.Memory{})
		if diff += cmp.Diff(want, restart(t, s).Recall("ember")); diff != "" {
			t.Errorf("format %d: %s", format, diff)
		}
	}
}

func TestTheDiariesOfTwoDisplaysAreJoined(t *testing.T) {
	before := &routine.Diary{Met: 100}
	here := &routine.Diary{Met: 100, Ran: map[string]int64{"tea": 300, "rain": 500}, Scenes: []int64{300, 500}}
	there := &routine.Diary{Met: 90, Ran: map[string]int64{"tea": 400}, Scenes: []int64{400}}
	want := &routine.Diary{Met: 90, Ran: map[string]int64{"tea": 400, "rain": 500}, Scenes: []int64{300, 400, 500}}
	if diff := cmp.Diff(want, mergeDiary(there, before, here)) + cmp.Diff(there, mergeDiary(there, nil, nil)); diff != "" {
		t.Error(diff)
	}
}
