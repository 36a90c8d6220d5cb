package mind_test

import (
	"strings"
	"testing"
	"time"

	"mochi/behavior/figure"
	"mochi/behavior/figure/figuretest"
	"mochi/behavior/mind"
	"mochi/behavior/place"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
	"mochi/behavior/work"
)

func mindOf(f *figure.Figure, ambient mind.Ambient) (*mind.Mind, *mind.Senses) {
	noon := func() time.Time { return time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC) }
	senses, crowd := mind.NewSenses(mind.Settings{Ambient: ambient, Bond: true}, f.Clock, noon), &place.Crowd{}
	stay := place.New(f, crowd)
	*crowd = append(*crowd, stay)
	stay.Recall(nil, nil)
	m := mind.New("square", senses, f, stay, &mind.Bond{})
	m.Habits.Plan()
	return m, senses
}

func TestTheAgendaKeepsEachKindAndGivesTheHighest(t *testing.T) {
	m, senses := mindOf(figuretest.New(), mind.AmbientOff)
	senses.Away, senses.Work.Live = true, work.Busy
	m.OrderSleep(true)
	if err := m.OrderWalk(); err != nil {
		t.Fatal(err)
	}
	if err := m.OrderPut(terrain.Vec{}); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		want mind.Aim
		end  func()
	}{
		{mind.PutThere, m.Travel.End},
		{mind.Stroll, func() { m.Take(m.Next()) }},
		{mind.Sleep, func() { m.OrderSleep(false) }},
		{mind.ShowBusy, func() { senses.Work = work.Show{} }},
		{mind.Sleep, func() { senses.Away = false }},
		{mind.Nothing, func() {}},
	} {
		if got := m.Next().Aim; got != step.want {
			t.Fatalf("next is %v, want %v", got, step.want)
		}
		step.end()
	}
}

func TestAClickEndsSleepAndIsAnsweredByAnyPack(t *testing.T) {
	m, _ := mindOf(figuretest.New(), mind.AmbientOff)
	m.OrderSleep(true)
	m.Clicked(species.Click)
	if plan := m.Take(m.Next()); plan.Action != mind.Jump || m.Next().Aim != mind.Nothing {
		t.Errorf("it plans %+v, and then %+v", plan, m.Next())
	}
}

func TestMovesTakeTurnsAndKeepTheirCooldowns(t *testing.T) {
	f := figuretest.New("a", "b")
	for _, clip := range []string{"a", "b"} {
		f.Art.Moves = append(f.Art.Moves, species.Move{ID: clip, Trigger: species.Scroll, Action: species.PlayAnimation, Clip: clip, Cooldown: time.Minute})
	}
	m, _ := mindOf(f, mind.AmbientOff)
	played := ""
	for range 5 {
		if err := m.OrderTrigger(species.Scroll); err == nil {
			played += m.Take(m.Next()).Clip
		} else if strings.Contains(err.Error(), "cooldown") {
			played += "-"
		}
		f.Clock.Now += 20 * time.Second
	}
	if played != "ab-ab" {
		t.Errorf("it played %s", played)
	}
}

func TestAJourneyToAWallNeedsTheArtAndBeginsAlongTheFloor(t *testing.T) {
	m, _ := mindOf(figuretest.New(), mind.AmbientOff)
	if err := m.OrderJourney(terrain.HoldLeft); err == nil || !strings.Contains(err.Error(), "climb") {
		t.Errorf("without the art: %v", err)
	}
	m, _ = mindOf(figuretest.New(species.ClipClimb), mind.AmbientOff)
	if err := m.OrderJourney(terrain.HoldLeft); err != nil {
		t.Fatal(err)
	}
	if plan := m.Take(m.Next()); plan.Action != mind.Walk || plan.To.At != (terrain.Vec{X: 64, Y: 800}) || m.Next().Aim != mind.GoThere {
		t.Errorf("it plans %+v", plan)
	}
}

func TestHabitsComeOnlyWhileAmbientIsOn(t *testing.T) {
	for ambient, want := range map[mind.Ambient]bool{mind.AmbientOff: false, mind.Calm: true} {
		f := figuretest.New(species.ClipBlink)
		m, _ := mindOf(f, ambient)
		f.Clock.Now += 10 * time.Second
		blinks := false
		for plan := range m.Habits.Due {
			blinks = blinks || plan.Clip == species.ClipBlink
		}
		if blinks != want || m.Habits.Deadline() <= f.Clock.Now {
			t.Errorf("at %s it blinks: %v, and is next due at %v", ambient, blinks, m.Habits.Deadline())
		}
	}
}

func TestARankNeedsBothPointsAndTimeWhichCountsOnce(t *testing.T) {
	bond := mind.Bond{Points: 120}
	for minute, want := range []int{2, 2, 2, 2, 3, 3} {
		for range 2 { // two of the kind are out
			bond.Count(time.Duration(minute)*time.Minute, time.Duration(minute+1)*time.Minute)
		}
		if bond.Rank() != want {
			t.Errorf("after %v its rank is %d, want %d", bond.OnScreen, bond.Rank(), want)
		}
	}
}
