package app

import (
	"testing"
	"time"

	"mochi/behavior"
)

func TestPollingSlowsDownAsTheWindowsStayStill(t *testing.T) {
	for _, row := range []struct {
		needs       behavior.Needs
		still, want time.Duration
	}{
		{behavior.Needs{Perched: true}, time.Second, ridingPoll},
		{behavior.Needs{Perched: true}, 5 * time.Second, waryPoll},
		{behavior.Needs{Perched: true}, time.Minute, perchedPoll},
		{behavior.Needs{Perched: true, Drowsy: true}, time.Minute, drowsyPoll},
		{behavior.Needs{Floor: true}, 0, floorPoll},
		{behavior.Needs{}, 0, 0},
	} {
		if got := pollInterval(row.needs, row.still); got != row.want {
			t.Errorf("%+v, still for %v: every %v, want %v", row.needs, row.still, got, row.want)
		}
	}
}

func TestOnlyAStirredPerchSpeedsUpThePolling(t *testing.T) {
	const now = time.Hour
	for stir, want := range map[behavior.Stir]time.Duration{
		behavior.Unstirred: perchedPoll, behavior.PerchFocused: waryPoll, behavior.PerchMoved: ridingPoll,
	} {
		var w windows
		w.noteStir(stir, now)
		if got := pollInterval(behavior.Needs{Perched: true}, now-w.moved); got != want {
			t.Errorf("stir %d: every %v, want %v", stir, got, want)
		}
	}
}
