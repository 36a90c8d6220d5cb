package graph

import (
	"slices"
	"testing"
	"time"

	"mochi/behavior/figure/figuretest"
	"mochi/behavior/mind"
	"mochi/behavior/species"
	"mochi/behavior/terrain"
)

// runUntil goes from deadline to deadline, and gives how long that took.
func (m *Machine) runUntil(t *testing.T, reached func() bool) time.Duration {
	t.Helper()
	began := m.now()
	for !reached() {
		elapsed := m.Deadline() - m.now()
		if elapsed > time.Minute || m.now() > began+time.Minute {
			t.Fatalf("it stays in %s", m.Name)
		}
		m.f.Clock.Now += elapsed
		m.Flow(elapsed)
		m.Advance()
	}
	return m.now() - began
}

func (m *Machine) hasEnded() bool { return m.Ended }

func TestEveryStateIsReachedFromIdleAndLeadsBackByItself(t *testing.T) {
	// These end any state from outside, and so prove nothing.
	forced := []event{grab, setDown, drop, relocate, reload, overdue, vanish, click}
	reached, returns := map[*Node]bool{idle: true}, map[*Node]bool{idle: true, held: true}
	for range table {
		for _, way := range Ways() {
			reached[way.To] = reached[way.To] || way.From == nil || reached[way.From]
			returns[way.From] = returns[way.From] || returns[way.To] && !slices.Contains(forced, event(way.On))
		}
	}
	for _, way := range Ways() {
		for _, node := range []*Node{way.From, way.To} {
			if node != nil && (!reached[node] || !returns[node] && !node.Final) {
				t.Errorf("%s is reached: %v, and leads back: %v", node.Name, reached[node], returns[node])
			}
		}
	}
}

func TestAWayThatIsNotInTheTableIsRefused(t *testing.T) {
	m := New(figuretest.New())
	m.HurryOut(m.now() + time.Second)
	m.PickUp("")
	if m.Node != goodbye || m.Refused == nil || m.Changes != 1 {
		t.Errorf("it is %s, after %v", m.Name, m.Refused)
	}
}

func TestAReactionHurriesOnlyForWhatRanksAsHigh(t *testing.T) {
	for waits, want := range map[mind.Priority]time.Duration{mind.AmbientPriority: 400 * time.Millisecond, mind.EmotePriority: 180 * time.Millisecond} {
		m := New(figuretest.New("wave"))
		m.Start(mind.Plan{Action: mind.React, Intent: mind.Intent{Clip: "wave", Priority: mind.EmotePriority}})
		m.Yield(waits)
		if took := m.runUntil(t, m.hasEnded); took != want {
			t.Errorf("with priority %d waiting it takes %v, want %v", waits, took, want)
		}
	}
}

func TestAWalkEndsAtItsGoalOrIfHaltedOnAPlantedFoot(t *testing.T) {
	for halts, want := range map[bool]float64{false: 700, true: 540} {
		f := figuretest.New(species.ClipWalk)
		for i := range 4 {
			f.Art.Clips[species.ClipWalk].Frames[i].Step = 5
		}
		m := New(f)
		m.Start(mind.Plan{Action: mind.Walk, To: f.Ground.Below(terrain.Vec{X: 700}, 0)})
		m.runUntil(t, func() bool { return f.Play.Frame == 1 })
		if halts {
			m.Halt()
		}
		m.runUntil(t, m.hasEnded)
		if f.At.X != want || f.Play.Frame != 0 {
			t.Errorf("it ends at %v on frame %d, want %v", f.At, f.Play.Frame, want)
		}
	}
}

func TestAFallEndsInALandingOrIfFatalInAPuff(t *testing.T) {
	for fatal, want := range map[bool]*Node{false: puttingDown, true: puffed} {
		m := New(figuretest.New())
		m.Fall(Drop{From: terrain.Vec{X: 300, Y: 200}, Fatal: fatal})
		m.runUntil(t, m.hasEnded)
		m.Land(true)
		if m.Node != want || m.f.At != (terrain.Vec{X: 300, Y: 800}) {
			t.Errorf("it is %s at %v", m.Name, m.f.At)
		}
		m.runUntil(t, m.hasEnded)
		m.Finish()
		if m.Node != idle {
			t.Errorf("it ends as %s", m.Name)
		}
	}
}

func TestAPickupThatHasHardlyBegunIsUndone(t *testing.T) {
	m := New(figuretest.New(species.ClipPickup, species.ClipPutDown))
	m.PickUp("")
	m.runUntil(t, func() bool { return m.f.Play.Frame == 1 })
	m.SetDown(m.f.Spot, time.Millisecond)
	if play := m.f.Play; m.Node != puttingDown || play.Clip.Name != species.ClipPickup || play.Frame != 1 || !play.Backwards {
		t.Errorf("it is %s, with %+v", m.Name, play)
	}
}

func TestASleeperSleepsThroughAReload(t *testing.T) {
	m := New(figuretest.New(species.ClipDoze, species.ClipSleep))
	m.Start(mind.Plan{Action: mind.Doze})
	m.runUntil(t, m.Dreams)
	m.Reload()
	if m.Node != sleeping || m.BreakOff() {
		t.Errorf("it is %s", m.Name)
	}
}
