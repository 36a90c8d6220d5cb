package clock_test

import (
	"testing"
	"time"

	"mochi/behavior/clock"
)

func TestADeadlineThatStaysDueLetsTimePassAndIsReportedOnce(t *testing.T) {
	var brake clock.Brake
	reports, turns := 0, 0
	for now := time.Hour; now < time.Hour+time.Second; now = max(now, brake.Until) {
		if turns++; turns > 10_000 {
			t.Fatal("time stands still")
		}
		if brake.Turn(now) {
			reports++
		}
	}
	if reports != 1 {
		t.Errorf("%d reports, want 1", reports)
	}
}

func TestManyEventsAtOneInstantDoNotBrake(t *testing.T) {
	var brake clock.Brake
	for range 1000 {
		if brake.Turn(time.Hour) || brake.Until != 0 {
			t.Fatal("it brakes")
		}
		brake.Release()
	}
}
