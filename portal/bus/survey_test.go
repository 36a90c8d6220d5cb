package bus

import (
	"strings"
	"testing"

	"mochi/portal/internal/bustest"
)

func TestSurvey(t *testing.T) {
	const present, absent = "org.mochi.Present", "org.mochi.Absent"
	daemon := bustest.Prepare(t)
	if _, err := Survey(present); err == nil || !strings.Contains(err.Error(), "no session bus") {
		t.Errorf("with no bus: %v", err)
	}
	daemon.Run()
	daemon.StandIn(present, "/", present, nil)
	if owned, err := Survey(absent, present); err != nil || !owned[present] || owned[absent] {
		t.Errorf("got %v, %v", owned, err)
	}
}
